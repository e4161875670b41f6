package role

import (
	"github.com/throng/throng/internal/expr"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/world"
)

// ActionEvent is the event of an action that only the host can carry out. Its
// Text is the action's type, Other is the body that it is about, and its
// Details are the action's attributes.
const ActionEvent world.EventKind = "action"

// HostEvent returns what tells the host to carry out the action being declared.
func (a *Attrs) HostEvent() func(*NPC) {
	if a.Describing() {
		a.builder.Hosted = true
		return nil
	}
	var details []world.Detail
	for i, f := range a.node.Fields {
		switch v := &a.values[i]; {
		case f.Attr.Name == "Once" || f.Attr == a.builder.Switch:
		case f.Expr != nil:
			details = append(details, world.Detail{Key: f.Attr.Name, Value: plainValue(a.bake(v))})
		default:
			details = append(details, world.Detail{Key: f.Attr.Name, Value: f.JSON.Plain()})
		}
	}
	name := a.node.JSON.Get("Type").Text()
	return func(n *NPC) {
		other := n.FoundID()
		if other == world.Nobody && n.Guest != nil {
			other = n.Guest.ID
		}
		n.Emit(world.Event{Kind: ActionEvent, Text: name, Other: other, Details: details})
	}
}

func plainValue(v *expr.Value) any {
	switch v.Type {
	case expr.Number:
		return numberIn(v, -1, &schema.Attr{}) // JSON has no infinity
	case expr.String:
		return v.Str
	case expr.Bool:
		return v.True()
	}
	list := make([]any, len(v.Items))
	for i := range list {
		list[i] = plainValue(&v.Items[i])
	}
	return list
}
