package throng

import (
	"iter"
	"slices"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/world"
)

// Sensor reports whether it matches for an NPC.
//
// Like an [Action], it may run for many NPCs at once, so it keeps its state in
// a [Variable]. If it panics, that NPC stands down with a fault event, and the
// rest go on. To keep a world deterministic, it must depend on nothing but its Actor.
type Sensor func(Actor) bool

// Action does something for an NPC.
type Action func(Actor)

// DefineSensor adds a type of sensor, or replaces one, for what this loader loads.
//
// Build asks for the sensor's attributes and returns its behaviour. It runs once
// now, with zero values, to learn the attributes, and then once for each place
// where a role uses the type. So it must ask for the same ones every time.
// Enabled and Once come without asking.
func (l *Loader) DefineSensor(name string, build func(*Attrs) Sensor) {
	l.plugins = append(l.plugins, role.DefineSensor(name, "", func(a *role.Attrs) role.Sensor {
		a.Provides(schema.AnyPlace)
		match := build(&Attrs{a})
		return func(n *role.NPC) bool { return match(Actor{n}) }
	}))
}

// DefineAction adds a type of action, as [Loader.DefineSensor] does a sensor.
func (l *Loader) DefineAction(name string, build func(*Attrs) Action) {
	l.plugins = append(l.plugins, role.DefineAction(name, "", func(a *role.Attrs) *role.Action {
		run := build(&Attrs{a})
		return role.Do(func(n *role.NPC) { run(Actor{n}) })
	}))
}

// Attrs gives a plug-in the attributes that a role wrote for it. All of them can
// be computed. It holds only while the build function runs.
type Attrs struct{ attrs *role.Attrs }

// Number declares a number, and returns it.
func (a *Attrs) Number(name, doc string, fallback float64) float64 {
	return a.attrs.Float(name, doc).Or(fallback)
}

// Text declares a text, and returns it.
func (a *Attrs) Text(name, doc, fallback string) string { return a.attrs.Text(name, doc).Or(fallback) }

// Bool declares true or false, and returns it.
func (a *Attrs) Bool(name, doc string, fallback bool) bool {
	return a.attrs.Bool(name, doc).Or(fallback)
}

// Require makes it an error for a role to leave out attributes that have been declared.
func (a *Attrs) Require(names ...string) { a.attrs.Require(names...) }

// Refuse reports, as an error in the role's file, why an attribute's value will not do.
func (a *Attrs) Refuse(attribute, reason string) {
	a.attrs.Refuse(diag.BadValue, attribute, "%s %s", attribute, reason)
}

// Variable is a number that each NPC has for itself. It starts at 0, and is part of snapshots.
type Variable struct{ cell role.Cell }

// Variable declares state. All plug-ins of a role that give the same name share it.
func (a *Attrs) Variable(name string) Variable {
	return Variable{a.attrs.Named("variable", name, role.FloatWords)}
}

// Actor is the NPC that a plug-in is running for. It holds only during that call.
type Actor struct{ npc *role.NPC }

// Self returns the NPC.
func (a Actor) Self() Body {
	body := describe(a.npc.World(), &a.npc.View)
	body.Facing, body.State = flat(a.npc.Heading), a.npc.StateName()
	return body
}

// Nearby yields the living players and NPCs within some blocks, as they stood
// when the tick began. Their State is hidden, and their Facing is their head's.
func (a Actor) Nearby(radius float64) iter.Seq[Body] {
	return func(yield func(Body) bool) {
		for _, class := range [...]world.Class{world.Player, world.NPC} {
			// A copy, since the loop's body may search again.
			for _, near := range slices.Clone(a.npc.Near(class, radius)) {
				if near.DistSq <= radius*radius && !yield(describe(a.npc.World(), a.npc.ViewAt(near.Slot))) {
					return
				}
			}
		}
	}
}

// Get returns a variable.
func (a Actor) Get(v Variable) float64 { return a.npc.Float(v.checked()) }

// Set changes a variable.
func (a Actor) Set(v Variable, value float64) { a.npc.SetFloat(v.checked(), value) }

func (v Variable) checked() role.Cell {
	if v.cell == 0 {
		panic("the variable does not come from Attrs.Variable")
	}
	return v.cell
}

// Random draws from the NPC's own stream, from 0 to below 1.
func (a Actor) Random() float64 { return a.npc.Dice.Float() }

// Tick returns the world's tick.
func (a Actor) Tick() int64 { return a.npc.World().Tick() }

// Hour returns the game's time of day.
func (a Actor) Hour() float64 { return a.npc.World().Hour() }

// Hand has a sensor hand a living body to its instruction's actions and motions. It reports whether there is one.
func (a Actor) Hand(id ID) bool { return a.npc.Hand(a.npc.Find(id.inner())) }

// HandPlace has a sensor hand on a place. It reports whether that is within the world.
func (a Actor) HandPlace(at Vec3) bool {
	valid := geom.Vec3(at).Valid()
	if valid {
		a.npc.HandPlace(geom.Vec3(at))
	}
	return valid
}

// Found gives an action what its instruction's sensor handed on. The id is 0 for a mere place.
func (a Actor) Found() (id ID, at Vec3, ok bool) {
	return idOf(a.npc.FoundID()), Vec3(a.npc.Found.At), a.npc.Found.Some
}

// Log reports a message as a log event.
func (a Actor) Log(message string) { a.npc.Emit(world.Event{Kind: world.LogEvent, Text: message}) }
