package role

import (
	"cmp"
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/expr"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/mind/role/source"
)

// Description is what a role resolves to, for people.
type Description struct {
	Chain      []*source.File // from the role to its last template
	Attributes []Setting      // of the role and its controllers, as far as they are given
	Parameters []Setting      // of the last template
	Start      string
	States     []string // as Main.Sub
	Changes    []Change

	values map[*source.Field]*expr.Value // of the sensors, as last built
	waited [2]float64                    // by the Timeouts so far in the instruction being built
}

// Kin is the other roles that a role's actions name.
type Kin struct {
	Becomes, Spawns []string
	Triggers        bool // it sets off beacons or markers, which may spawn anyone
}

func (k *Kin) note(a *Attrs) {
	if a.builder.Kind != schema.Action {
		return
	}
	add := func(ids *[]string, attribute string) {
		if a.Given(attribute) && !slices.Contains(*ids, a.TextOf(attribute)) {
			*ids = append(*ids, a.TextOf(attribute))
		}
	}
	switch a.builder.Name {
	case "Role":
		add(&k.Becomes, "Role")
	case "Spawn":
		add(&k.Spawns, "Kind")
	case "TriggerSpawnBeacon", "TriggerSpawners":
		k.Triggers = true
	}
}

// Parts lists the names of one sort in the role's layout, such as its flags.
func (r *Role) Parts(sort string) (names []string) {
	for _, s := range r.Species {
		for _, entry := range s.Minds[0].(*Program).layout {
			if entry.Sort == sort {
				names = append(names, entry.Name)
			}
		}
	}
	return names
}

// SettableStates lists the names by which a message can set the role's states.
func (r *Role) SettableStates() (names []string) {
	for _, s := range r.Species {
		states := &s.Minds[0].(*Program).states
		for _, name := range states.names {
			main, _, _ := strings.Cut(name, ".")
			if _, has := states.find(main); has {
				names = append(names, main)
			}
			names = append(names, name)
		}
	}
	return names
}

// Setting is an effective value, and where it was set.
type Setting struct {
	Name, Value string
	At          diag.Span
}

// Change is one way from a state to another.
type Change struct {
	From, To string // Main or Main.Sub; From is "" for any state
	When     string // the sensor that leads to it, or ""
	At       diag.Span
}

func (v *value) setting(name string) Setting {
	text := v.Format()
	if v.draw != 0 {
		text = "about " + text + ", drawn for each NPC"
	}
	return Setting{name, text, v.at}
}

func (c *compiler) describeNode(a *Attrs) {
	c.kin.note(a)
	d, prefix := c.description, ""
	if d == nil {
		return
	}
	switch d.observe(a); {
	case a.builder.Kind == schema.Controller:
		prefix = a.builder.Name + "."
	case a.builder.Kind != schema.Role:
		return
	default:
		for s := c.scope; s != nil; s = s.caller {
			d.Chain = slices.Insert(d.Chain, 0, s.file)
		}
		for i, p := range c.scope.params.List {
			d.Parameters = append(d.Parameters, (&value{&c.scope.values[i], c.scope.origins[i]}).setting(p.Name))
		}
	}
	for i, f := range a.node.Fields {
		if f.Attr.Type != schema.Object && f.Attr.Type != schema.Embedded {
			d.Attributes = append(d.Attributes, a.values[i].setting(prefix+f.Attr.Name))
		}
	}
}

func (c *compiler) describeChange(to uint32, at diag.Span) {
	d, guard := c.description, c.within.guard
	if d == nil {
		return
	}
	if guard == nil {
		guard = []source.State{{}}
	}
	for _, from := range guard {
		d.Changes = append(d.Changes, Change{from.String(), c.program.states.name(to), c.cause(), at})
	}
}

func (c *compiler) describeStates() {
	if d, states := c.description, &c.program.states; d != nil {
		d.Start, d.States = states.name(c.program.start), states.names
	}
}

// sketch names a sensor in a few words. Known gives the value of a field, or nil.
func sketch(n *source.Node, depth int, known func(*source.Field) *expr.Value) string {
	switch {
	case n == nil:
		return ""
	case n.Ref != nil && n.Ref.ID.Expr != nil:
		return n.Ref.ID.Expr.Source
	case n.Ref != nil:
		return strings.TrimPrefix(n.Ref.ID.Value.Str, "Component_Sensor_")
	}
	var members []string
	for _, f := range n.Fields {
		for i := 0; f.Attr.Kind == schema.Sensor && i < len(f.Children); i++ {
			if depth == 0 && n.Is("And") && len(f.Children) > 1 && sensesRoleState(f.Children[i]) {
				continue // a change names the state that it leaves anyway
			}
			if member := sketch(f.Children[i], depth+1, known); member != "" && !slices.Contains(members, member) {
				members = append(members, member)
			}
		}
	}
	name := n.JSON.Get("Type").Text()
	switch {
	case n.Is("Not"):
		return "not " + strings.Join(members, "")
	case !n.Is("And") && !n.Is("Or"):
		return sketchLeaf(n, name, known)
	}
	// Two sensors that differ only in what a sketch leaves out would read as a contradiction.
	all := slices.Clone(members)
	members = slices.DeleteFunc(members, func(m string) bool {
		positive, negated := strings.CutPrefix(m, "not ")
		return negated && slices.Contains(all, positive)
	})
	text := strings.Join(members, " "+strings.ToLower(name)+" ")
	if depth > 0 && len(members) > 1 {
		return "(" + text + ")"
	}
	return text
}

// sketchLeaf adds to a sensor's type what tells it from others of that type.
func sketchLeaf(n *source.Node, name string, known func(*source.Field) *expr.Value) string {
	word := func(attribute string) string {
		f := n.Field(attribute)
		if f == nil || f.Attr.Type == schema.Object || f.Attr.Type == schema.Embedded {
			return ""
		}
		switch v := known(f); {
		case v == nil && f.Expr != nil:
			return f.Expr.Source
		case v == nil:
			return ""
		case v.Type == expr.String:
			return v.Str
		default:
			return v.Format()
		}
	}
	words := []string{name, word("Message"), word("Name"), word("Slot"), word("State"), word("Context"), word("NavStates"), word("Period")}
	switch {
	case n.Is("Flag") && word("Set") == "false":
		words = append(words, "unset")
	case n.Is("Leash") && word("Range") != "":
		words = append(words, "beyond", word("Range"))
	case (n.Is("Player") || n.Is("Mob") || n.Is("Target")) && word("Range") != "":
		words = append(words, "within", word("Range"))
	}
	if filters := n.Field("Filters"); filters != nil {
		var types []string
		for _, filter := range filters.Children {
			if filter != nil && filter.Builder != nil {
				name := filter.JSON.Get("Type").Text()
				if filter.Is("Not") {
					name = strings.TrimSpace("not " + filter.JSON.Get("Filter").Get("Type").Text())
				}
				types = append(types, name)
			}
		}
		if types = slices.Compact(types); len(types) > 0 {
			words = append(words, "by", strings.Join(types, ", "))
		}
	}
	return strings.Join(slices.DeleteFunc(words, func(w string) bool { return w == "" }), " ")
}

func sensesRoleState(n *source.Node) bool {
	return n.Is("State") && n.Field("State") != nil && slices.ContainsFunc(n.Field("State").States, func(s source.State) bool { return s.Main != "" })
}

func literal(f *source.Field) *expr.Value {
	if f.Expr != nil {
		return nil
	}
	return &f.Value
}

// sketchInstruction names an instruction as its file has it, whatever a role's values.
func sketchInstruction(n *source.Node) string {
	text := "always"
	if sensor := n.Field("Sensor"); sensor != nil && !sensor.Children[0].Is("Any") {
		text = "on " + sketch(sensor.Children[0], 1, literal)
	}
	if name := n.JSON.Get("Name").Text(); name != "" {
		return name + ", " + text
	}
	return text
}

// cause words what leads to the action being built: the nearest sensor, and any wait before it.
func (c *compiler) cause() string {
	words := []string{sketch(c.within.cause, 0, func(f *source.Field) *expr.Value { return cmp.Or(literal(f), c.description.values[f]) })}
	if wait := c.wait(); wait[1] > 0 {
		text := jsondoc.FormatNumber(wait[1])
		if wait[0] != wait[1] {
			text = jsondoc.FormatNumber(wait[0]) + " to " + text
		}
		words = append(words, "after "+text+" s")
	}
	return strings.Join(slices.DeleteFunc(words, func(w string) bool { return w == "" }), ", ")
}

// wait returns the least and the most seconds for which Timeouts hold back the action being built.
func (c *compiler) wait() (seconds [2]float64) {
	for depth := c.depth - 2; depth >= 0; depth-- {
		a := c.frames[depth]
		if a.builder.Kind != schema.Instruction {
			if a.node.Is("Timeout") {
				seconds = delayOf(a)
			}
			continue
		}
		if a.node.JSON.Get("ActionsBlocking").IsTrue() || a.node.JSON.Get("ActionsAtomic").IsTrue() {
			return c.description.waited
		}
		break
	}
	return seconds
}

// delayOf returns how long a Timeout waits before it runs.
func delayOf(a *Attrs) [2]float64 {
	delay := a.valueOf(a.builder.Attr("Delay"))
	if a.node.JSON.Get("DelayAfter").IsTrue() {
		return [2]float64{}
	}
	return [2]float64{itemOf(delay.Value, 0).Num, itemOf(delay.Value, 1).Num}
}

// observe keeps what a later change of state is worded with.
func (d *Description) observe(a *Attrs) {
	switch {
	case a.builder.Kind == schema.Instruction:
		d.waited = [2]float64{}
	case a.builder.Kind == schema.Action && a.node.Is("Timeout"):
		delay := delayOf(a)
		d.waited = [2]float64{d.waited[0] + delay[0], d.waited[1] + delay[1]}
	case a.builder.Kind == schema.Sensor:
		if d.values == nil {
			d.values = map[*source.Field]*expr.Value{}
		}
		for i := range a.node.Fields {
			d.values[&a.node.Fields[i]] = a.values[i].Value
		}
	}
}
