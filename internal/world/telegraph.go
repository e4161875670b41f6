package world

import (
	"math"
	"slices"

	"github.com/throng/throng/internal/geom"
)

// Blast is an attack that marks the ground first.
type Blast struct {
	Name              string
	Figure            geom.Figure
	Fill              float64 // seconds from the mark to the hit
	Damage, Knockback float64
}

// BlastHeight is how many blocks above or below a mark feet may be, and still be in it.
const BlastHeight = 4

// Telegraph is a blast that has been marked. It never changes, so what its event told is what the world tests.
type Telegraph struct {
	Serial       uint32 // later ones have higher numbers
	By           ID
	At           geom.Vec3
	Toward       geom.Vec2
	Begins, Hits int64 // ticks. It hits whoever is in it once everyone has moved in that tick

	species, blast int32
}

// How a telegraph ends, as the To of its last event.
const (
	TelegraphHit       = "hit"
	TelegraphCancelled = "cancelled"
)

// Telegraphs returns those that are filling, oldest first.
func (w *World) Telegraphs() []Telegraph { return w.telegraphs }

// BlastOf returns what a telegraph is of.
func (w *World) BlastOf(t *Telegraph) *Blast { return w.species[t.species].Blasts[t.blast] }

// Covers reports whether feet at a place are in a blast that is marked somewhere.
func (b *Blast) Covers(at geom.Vec3, toward geom.Vec2, feet geom.Vec3) bool {
	return math.Abs(feet.Y-at.Y) <= BlastHeight && b.Figure.Holds(toward, at.Toward(feet))
}

// Telegraph marks one of the species' blasts.
func (a *Actor) Telegraph(blast int, at geom.Vec3, toward geom.Vec2) {
	a.queue(effect{at: at, message: Message{At: geom.Vec3{}.Shift(toward), Lasts: float64(blast)}, apply: func(w *World, e *effect) {
		b := w.body(e.from)
		if b == nil || !b.Alive {
			return
		}
		w.settings.Marked++
		t := Telegraph{w.settings.Marked, b.ID, e.at, e.message.At.Flat(), w.settings.Tick, 0, b.species, int32(e.message.Lasts)}
		blast := w.BlastOf(&t)
		t.Hits = t.Begins + w.Ticks(blast.Fill)
		w.telegraphs = append(w.telegraphs, t)
		w.emit(b.ID, Event{Kind: TelegraphEvent, Text: blast.Name, Amount: float64(t.Serial), Health: float64(t.Hits), At: t.At, Push: e.message.At,
			Details: w.species[t.species].marks[t.blast : t.blast+1]})
	}})
}

// BlastIn returns the blast of a telegraph's event.
func BlastIn(e *Event) *Blast {
	if len(e.Details) == 0 {
		return new(Blast) // someone has made the event up
	}
	return e.Details[0].Value.(*Blast)
}

// AnyBlast stands for all of a species' blasts.
const AnyBlast = -1

// CancelTelegraphs takes back the actor's marks of one blast that were made since some age.
func (a *Actor) CancelTelegraphs(blast int, since uint32) {
	a.queue(effect{at: geom.Vec3{X: float64(blast), Y: float64(a.born + int64(since) - 1)}, apply: func(w *World, e *effect) {
		w.cancelTelegraphs(e.from, int32(e.at.X), int64(e.at.Y))
	}})
}

func (w *World) cancelTelegraphs(by ID, blast int32, since int64) {
	w.telegraphs = slices.DeleteFunc(w.telegraphs, func(t Telegraph) bool {
		cancelled := t.By == by && (blast == AnyBlast || t.blast == blast) && t.Begins >= since
		if cancelled {
			w.endTelegraph(&t, TelegraphCancelled)
		}
		return cancelled
	})
}

func (w *World) endTelegraph(t *Telegraph, outcome string) {
	w.emit(t.By, Event{Kind: TelegraphEndEvent, Text: w.BlastOf(t).Name, Amount: float64(t.Serial), To: outcome})
}

// advanceTelegraphs lands those that are full. They spare the caster's own sort.
func (w *World) advanceTelegraphs() {
	if len(w.telegraphs) == 0 {
		return
	}
	// A death may cancel others, so these leave the list first.
	w.landing = w.landing[:0]
	w.telegraphs = slices.DeleteFunc(w.telegraphs, func(t Telegraph) bool {
		if t.Hits <= w.settings.Tick {
			w.landing = append(w.landing, t)
		}
		return t.Hits <= w.settings.Tick
	})
	for i := range w.landing {
		t := &w.landing[i]
		blast := w.BlastOf(t)
		w.endTelegraph(t, TelegraphHit)
		// Players may have jumped since the grid was built.
		reach := blast.Figure.Reach() + gridSlack
		w.touched = w.census[NPC].grid(reach).around(t.At, reach, -1, w.touched[:0])
		for _, slot := range w.players {
			w.touched = append(w.touched, Neighbour{Slot: slot})
		}
		for _, n := range w.touched {
			if b := &w.bodies[n.Slot]; b.Alive && b.Class != Item && b.Kind != w.species[t.species].Kind && blast.Covers(t.At, t.Toward, b.Pos) {
				push := geom.Vec3{}.Shift(t.At.Toward(b.Pos).Unit(t.Toward).Scale(blast.Knockback))
				w.hurt(b, hit{by: t.By, cause: ByCombat, amount: blast.Damage, push: push, weight: Heavy, ability: blast.Name, inTick: true})
			}
		}
	}
}
