package role

import (
	"iter"
	"slices"
	"strings"

	"github.com/throng/throng/internal/expr"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/mind/role/source"
)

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
	for inner := range membersOf(n, depth) {
		if member := sketch(inner, depth+1, known); member != "" && !slices.Contains(members, member) {
			members = append(members, member)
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

// membersOf yields the sensors inside one. It leaves out the state beside an outermost And, since a change names the state that it leaves anyway.
func membersOf(n *source.Node, depth int) iter.Seq[*source.Node] {
	return func(yield func(*source.Node) bool) {
		for _, f := range n.Fields {
			for _, member := range f.Children {
				named := depth == 0 && n.Is("And") && len(f.Children) > 1 && sensesRoleState(member)
				if f.Attr.Kind == schema.Sensor && !named && !yield(member) {
					return
				}
			}
		}
	}
}

// tested lists the sensors under And and Or that a [sketch] names. A Not is followed by what it denies.
func tested(n *source.Node, depth int) (list []*source.Node) {
	if n == nil {
		return nil
	} else if !n.Is("And") && !n.Is("Or") {
		if list = append(list, n); !n.Is("Not") {
			return list
		}
	}
	for member := range membersOf(n, depth) {
		list = append(list, tested(member, depth+1)...)
	}
	return list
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
