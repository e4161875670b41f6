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

// inert returns the behaviour of a plug-in's type that no code defines, and has a run say so.
func inert(a *Attrs) any {
	const why = "comes from a plug-in"
	switch a.builder.Kind {
	case schema.Sensor:
		a.Approximate(why + ": it matches only when it is told to")
		return a.AskHost()
	case schema.Filter:
		a.Approximate(why + ": nobody passes it")
		return Filter(func(*NPC, *world.View) bool { return false })
	case schema.Action:
		a.Approximate(why + ": it is only an event")
		return Do(a.HostEvent())
	case schema.BodyMotion, schema.HeadMotion:
		a.Approximate(why + ": it stands still")
		return &Motion{Step: func(*NPC) bool { return true }}
	case schema.Controller:
		a.Approximate(why + ": it walks")
		return Walking(a.builder.Name)
	}
	a.Approximate(why + ": it is ignored")
	return nil
}

// StandIn returns the builder for a plug-in's type that no code defines.
func StandIn(kind schema.Kind, name string) (b *schema.Builder) {
	const doc = "A plug-in's type."
	switch kind {
	case schema.Sensor:
		b = DefineSensor(name, doc, func(a *Attrs) Sensor {
			a.Provides(schema.Everything)
			return inert(a).(Sensor)
		})
	case schema.Filter:
		b = DefineFilter(name, doc, func(a *Attrs) Filter { return inert(a).(Filter) })
	case schema.Action:
		b = DefineAction(name, doc, func(a *Attrs) *Action {
			a.MayLeaveState()
			return inert(a).(*Action)
		})
	default:
		b = Define(kind, name, doc, func(a *Attrs) any { return inert(a) })
	}
	b.Open = true
	return b
}
