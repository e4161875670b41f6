// Package role is the mind that runs Hytale's role format.
//
// Each sensor, filter, action and motion is declared once, by a function that
// asks an [Attrs] for its attributes and returns its behaviour. That function
// runs once with no values, which gives the builder's [schema.Builder], and then
// once for each place where a role uses it. So it must ask for the same
// attributes every time, and cope with zero values.
//
// [Compile] turns a role into a species whose [Program] all its NPCs share.
// Behaviour keeps no state of its own: what it remembers lives in a [Cell] of
// the NPC's block. The families of builders are in the packages below this one.
package role

import (
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/mind/role/source"
	"github.com/throng/throng/internal/world"
)

// Sensor reports whether it matches. It may hand something to its instruction through [NPC.Found].
type Sensor func(*NPC) bool

// Filter reports whether a body passes. It has no side effects.
type Filter func(*NPC, *world.View) bool

// Action is something that an instruction does.
type Action struct {
	Ready func(*NPC) bool // nil: always
	Run   func(*NPC) (done bool)
	// Prepares says that it does nothing until it is done, so that only then its Once is spent.
	Prepares bool
}

// Do returns an action that is always ready, and done at once.
func Do(run func(*NPC)) *Action { return DoIf(nil, run) }

// DoIf returns an action that is done at once whenever it is ready.
func DoIf(ready func(*NPC) bool, run func(*NPC)) *Action {
	return &Action{Ready: ready, Run: func(n *NPC) bool { run(n); return true }}
}

// IsReady reports whether the action can run.
func (a *Action) IsReady(n *NPC) bool { return a.Ready == nil || a.Ready(n) }

// Motion sets the body's or the head's part of an NPC's intent.
type Motion struct {
	Start func(*NPC) // when it takes over; may be nil
	Step  func(*NPC) (running bool)
	// Rewind forgets the progress that outlasts a Start, for a new round of the sequence around it. It may be nil.
	Rewind func(*NPC)
}

// Restart starts the motion afresh.
func (m *Motion) Restart(n *NPC) {
	if m.Start != nil {
		m.Start(n)
	}
}

// Define declares a builder of any kind. Its function returns nil where it
// should be removed, as if disabled.
func Define(kind schema.Kind, name, doc string, build func(*Attrs) any) *schema.Builder {
	b := &schema.Builder{Kind: kind, Name: name, Doc: doc, Build: build}
	build(&Attrs{c: newCompiler(nil, Options{}), builder: b})
	return b
}

// DefineSensor declares a sensor. It gets Enabled and Once without asking.
func DefineSensor(name, doc string, build func(*Attrs) Sensor) *schema.Builder {
	return Define(schema.Sensor, name, doc, func(a *Attrs) any {
		a.Switch()
		once := a.Bool("Once", "Match only until the instruction has run, and again after a reset.").Fixed().Or(false)
		sensor := build(a)
		if sensor == nil {
			return nil
		}
		return &builtSensor{match: sensor, once: once, node: a.node, state: a.sensed}
	})
}

// builtSensor is a sensor with what its instruction needs to know about it.
type builtSensor struct {
	match Sensor
	once  bool
	node  *source.Node
	state *stateRef // if all that it does is test this
}

// DefineFilter declares a filter. It gets Enabled without asking.
func DefineFilter(name, doc string, build func(*Attrs) Filter) *schema.Builder {
	return Define(schema.Filter, name, doc, func(a *Attrs) any {
		a.Switch()
		if filter := build(a); filter != nil {
			return &builtFilter{filter, a.costly, a.sieve}
		}
		return nil
	})
}

type builtFilter struct {
	pass   Filter
	costly bool
	sieve  world.Sieve
}

// DefineAction declares an action. It gets Once without asking, and Enabled unless it declares its own.
func DefineAction(name, doc string, build func(*Attrs) *Action) *schema.Builder {
	return Define(schema.Action, name, doc, func(a *Attrs) any {
		once := a.Bool("Once", "Run only once, and again after a reset.").Fixed().Or(false)
		inSequence := a.c.inSequence
		a.c.inSequence = false
		action := build(a)
		a.c.inSequence = inSequence
		if a.Describing() && a.builder.Attr("Enabled") == nil {
			a.Switch()
		}
		switch {
		case action == nil:
			return nil
		case !once:
			return action
		case inSequence:
			return &Action{Ready: func(*NPC) bool { return false }, Run: action.Run}
		}
		spent := a.UntilReset(1)
		return &Action{
			Ready: func(n *NPC) bool { return *n.Word(spent) == 0 && action.IsReady(n) },
			Run: func(n *NPC) bool {
				done := action.Run(n)
				n.SetFlag(spent, done || !action.Prepares)
				return done
			},
		}
	})
}

// DefineMotion declares a body motion or a head motion.
func DefineMotion(kind schema.Kind, name, doc string, build func(*Attrs) *Motion) *schema.Builder {
	return Define(kind, name, doc, func(a *Attrs) any {
		a.Only(schema.InInstructions)
		if motion := build(a); motion != nil {
			return motion
		}
		return nil
	})
}

// Core returns the builders that the rest hang from: roles, instructions, states and transitions.
func Core() []*schema.Builder {
	return []*schema.Builder{
		generic, abstract, plainInstruction, randomInstruction, localInstruction, actionList, resetInstructions,
		stateSensor, busySensor, stateAction, parentState, transitionEntry, transitionEdges,
	}
}
