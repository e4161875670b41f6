package role

import (
	"slices"

	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/world"
)

// inert returns the behaviour of a plug-in's type that no code defines, and has a run say so.
func inert(a *Attrs) any {
	const why = "comes from a plug-in"
	a.c.species.Gaps |= world.LacksPlugin
	switch a.builder.Kind {
	case schema.Sensor:
		a.Approximate(why + ": it matches only when it is told to")
		return a.AskHost()
	case schema.Filter:
		a.Approximate(why + ": nobody passes it")
		return Filter(func(*NPC, *world.View) bool { return false })
	case schema.Action:
		a.Approximate(why + ": it is only an event")
		if s := a.c.species; !slices.Contains(s.IdleActions, a.builder.Name) {
			s.IdleActions = append(s.IdleActions, a.builder.Name)
		}
		return Do(a.HostEvent())
	case schema.BodyMotion, schema.HeadMotion:
		a.Approximate(why + ": it stands still")
		a.c.species.Gaps |= world.LacksMotion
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
