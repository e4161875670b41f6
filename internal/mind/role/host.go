package role

import (
	"slices"
	"strings"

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

// Inert returns the behaviour of a builder that Throng accepts and does not
// simulate, and has a run say so: a sensor or a filter never matches, an action
// is an event, and a motion stands still.
func Inert[T Sensor | Filter | *Action | *Motion](a *Attrs) T {
	return inert(a, "is not simulated").(T)
}

func inert(a *Attrs, why string) any {
	switch a.builder.Kind {
	case schema.Sensor:
		a.Approximate(why + ": it never matches")
		return Sensor(func(*NPC) bool { return false })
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
	const doc, why = "A plug-in's type.", "comes from a plug-in"
	switch kind {
	case schema.Sensor:
		b = DefineSensor(name, doc, func(a *Attrs) Sensor {
			a.Provides(schema.Everything)
			return inert(a, why).(Sensor)
		})
	case schema.Filter:
		b = DefineFilter(name, doc, func(a *Attrs) Filter { return inert(a, why).(Filter) })
	case schema.Action:
		b = DefineAction(name, doc, func(a *Attrs) *Action {
			a.MayLeaveState()
			return inert(a, why).(*Action)
		})
	default:
		b = Define(kind, name, doc, func(a *Attrs) any { return inert(a, why) })
	}
	b.Open = true
	return b
}

// Controller is a way of moving.
type Controller struct {
	Type  string
	Legs  world.Legs
	Speed Number
	// Any marks a plug-in's controller, which may be able to do anything.
	Any bool
}

// Walking returns the controller that stands in for a plug-in's: a walker with the format's defaults.
func Walking(name string) *Controller {
	return &Controller{Type: name, Any: true, Speed: Number{value: 3}, Legs: world.Legs{Acceleration: 3, TurnRate: 360, HeadTurnRate: 360,
		Gravity: 10, FallSpeed: 8, SinkSpeed: 4, Climb: 1.3, Drop: 3, ClimbSpeed: 5, RunsAbove: 0.7}}
}

// HasController reports whether the role has a controller of some type.
func (t *Traits) HasController(name string) bool {
	return slices.ContainsFunc(t.controllers, func(c *Controller) bool { return c.Any || strings.EqualFold(c.Type, name) })
}
