package role

import (
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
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
	d, prefix := c.description, ""
	switch {
	case d == nil:
		return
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
		d.Changes = append(d.Changes, Change{from.String(), c.program.states.name(to), sketch(c.within.cause, 0), at})
	}
}

func (c *compiler) describeStates() {
	if d, states := c.description, &c.program.states; d != nil {
		d.Start, d.States = states.name(c.program.start), states.names
	}
}

// sketch names a sensor in a few words.
func sketch(n *source.Node, depth int) string {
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
			if member := sketch(f.Children[i], depth+1); !slices.Contains(members, member) {
				members = append(members, member)
			}
		}
	}
	name := n.JSON.Get("Type").Text()
	switch {
	case n.Is("Not"):
		return "not " + strings.Join(members, "")
	case !n.Is("And") && !n.Is("Or"):
		return name
	case depth > 0 && len(members) > 1:
		return "(" + strings.Join(members, " "+strings.ToLower(name)+" ") + ")"
	}
	return strings.Join(members, " "+strings.ToLower(name)+" ")
}
