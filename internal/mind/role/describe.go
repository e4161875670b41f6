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
	Causes     map[Change]Cause

	values map[*source.Field]*expr.Value // of the sensors, as last built
	waited [2]float64                    // by the Timeouts so far in the instruction being built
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

// Cause is what a change's When words, as data.
type Cause struct {
	Sensors []string // the types that it tests, through And, Or and Not. A component stands for itself, as ""
	// OnLeash says that it hangs on a Leash sensor alone, with no wait. Blocks is then that one's range.
	OnLeash bool
	Blocks  float64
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
		change := Change{from.String(), c.program.states.name(to), c.when(), at}
		d.Changes, d.Causes[change] = append(d.Changes, change), c.cause()
	}
}

func (c *compiler) describeStates() {
	if d, states := c.description, &c.program.states; d != nil {
		d.Start, d.States = states.name(c.program.start), states.names
	}
}

// known returns the value of a sensor's field for this role, or nil.
func (d *Description) known(f *source.Field) *expr.Value { return cmp.Or(literal(f), d.values[f]) }

// cause tells what leads to the action being built.
func (c *compiler) cause() (cause Cause) {
	sensors := tested(c.within.cause, 0)
	for _, n := range sensors {
		cause.Sensors = append(cause.Sensors, n.JSON.Get("Type").Text())
	}
	if len(sensors) == 1 && sensors[0].Is("Leash") && sensors[0].Field("Range") != nil && c.wait()[1] <= 0 {
		if blocks := c.description.known(sensors[0].Field("Range")); blocks != nil {
			cause.OnLeash, cause.Blocks = true, blocks.Num
		}
	}
	return cause
}

// when words what leads to the action being built: the nearest sensor, and any wait before it.
func (c *compiler) when() string {
	words := []string{sketch(c.within.cause, 0, c.description.known)}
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
