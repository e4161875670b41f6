package source

import (
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/mind/role/schema"
)

// notice applies what the format says about particular builders in a file.
func (r *reader) notice(n *Node, c context) {
	switch b := n.Builder; {
	case n.Params != nil:
		r.define(n)
	case b.Kind == schema.Edges:
		r.checkEdges(n)
	case b.Kind == schema.Action && b.Name == "ToggleStateEvaluator" && !c.InComponent && !r.hasEvaluator:
		r.log.Error(diag.BrokenRule, n.Span, "the role has no StateEvaluator to toggle")
	case b.Kind == schema.Sensor:
		r.spentInVain(n, schema.Sensor, "Once does nothing on a sensor inside another", "put it on the outermost sensor")
	case b.Kind == schema.Action && b.Name == "Sequence":
		if list := n.Field("Actions"); list != nil && list.Children[0] != nil {
			r.spentInVain(list.Children[0], schema.Action, "the game never runs an action with Once inside a Sequence", "put it on the Sequence")
		}
	}
	if list := n.Field("Instructions"); list != nil && list.Attr.Kind == schema.Instruction && !n.Is("Random") {
		r.file.lists = append(r.file.lists, list.Children)
	}
}

// spentInVain warns of each child of a kind that has Once.
func (r *reader) spentInVain(parent *Node, kind schema.Kind, message, hint string) {
	for i := range parent.Fields {
		for _, child := range parent.Fields[i].Children {
			if child != nil && parent.Fields[i].Attr.Kind == kind && child.isTrue("Once") {
				r.log.Warn(diag.IgnoredKey, child.Field("Once").JSON.KeySpan(), "%s", message).Hint = hint
			}
		}
	}
}

// isTrue reports whether a node has a literal true for an attribute.
func (n *Node) isTrue(name string) bool {
	f := n.Field(name)
	return f != nil && f.Expr == nil && f.Value.True()
}
