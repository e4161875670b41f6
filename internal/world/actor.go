package world

import (
	"iter"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world/terrain"
)

// Actor is a worker's view of the world through the body whose turn it is.
//
// A mind changes that body at once. It reads the others as they stood when the
// tick began, and what it does to them is queued until every mind has decided.
type Actor struct {
	*Body
	Species *Species
	Age     uint32 // ticks since the body was spawned, counted from 1
	Elapsed uint32 // ticks since its last turn: 1, unless it is far from players or has slept

	*share
	world    *World
	thinkers [][]binding // by species
	work     func()

	// Of the turn under way.
	stride       uint32 // the ticks that the move is for
	jostling     [crowdLimit]jostler
	sight        sight
	glanced      int32 // the slot of the last view that it asked for
	sift         int   // that the sifted search was for
	overriding   bool
	newOverrides overrides

	_ [64]byte // keeps workers off each other's cache lines
}

type binding struct {
	thinker Thinker
	words   int32
}

// effect is a change to the world that waits for its turn.
type effect struct {
	apply    func(*World, *effect)
	from, to ID
	message  Message
	at       geom.Vec3
	status   *Status
	drops    *Drops
	change   ItemChange
	override override
}

func newActor(w *World) *Actor {
	a := &Actor{world: w, share: w.shares[0]}
	// Made once, so that starting the goroutine allocates nothing.
	a.work = func() {
		defer w.working.Done()
		a.takeShares()
	}
	return a
}

// become gives the turn to a body.
func (a *Actor) become(b *Body) {
	a.Body, a.Species, a.Age = b, a.world.species[b.species], uint32(a.world.settings.Tick-b.born)+1
	a.Elapsed = a.Age - b.turnAt
	for i := range a.nearby {
		a.nearby[i].radius = -1
	}
	a.sift, a.overriding, a.sight.known = -1, false, false
}

// minds gives the turn to a body, and yields its thinkers with their blocks.
func (a *Actor) minds(b *Body) iter.Seq2[Thinker, []uint32] {
	return func(yield func(Thinker, []uint32) bool) {
		a.become(b)
		at := b.memory
		for _, m := range a.thinkers[b.species] {
			if !yield(m.thinker, a.world.memory[at:at+m.words:at+m.words]) {
				return
			}
			at += m.words
		}
	}
}

func (a *Actor) queue(e effect) {
	e.from = a.ID
	a.effects.add(e)
}

// World returns the world, for the methods that do not touch bodies: time, weather, names and species.
func (a *Actor) World() *World { return a.world }

// Terrain returns the blocks, for reading.
func (a *Actor) Terrain() *terrain.Terrain { return a.world.terrain }

// After returns the body's age once some seconds have passed.
func (a *Actor) After(seconds float64) uint32 { return a.Age + uint32(a.world.Ticks(seconds)) }

// Seconds returns a number of ticks in seconds.
func (a *Actor) Seconds(ticks uint32) float64 { return float64(ticks) / a.world.settings.Rate }

// Tell sends a message to a body. If that is gone by then, the message is dropped.
func (a *Actor) Tell(to ID, m Message) {
	a.queue(effect{to: to, message: m, apply: func(w *World, e *effect) { w.tell(w.body(e.to), &e.message) }})
}

func (w *World) tell(b *Body, m *Message) {
	if b == nil || !b.Alive || b.Faulted {
		return
	}
	if w.prompt(b); w.species[b.species].Sleeps {
		w.wake(b) // the news may be of a fight
	}
	w.serially(b, func(thinker Thinker, memory []uint32) { thinker.Hear(memory, m) })
}

// serially runs something on a body's minds outside the parallel phases.
func (w *World) serially(b *Body, run func(Thinker, []uint32)) {
	a := w.actors[0]
	defer a.survive()
	for thinker, memory := range a.minds(b) {
		run(thinker, memory)
	}
}

// Kill ends a body's life. The actor's own death is by nobody.
func (a *Actor) Kill(id ID) {
	a.queue(effect{to: id, apply: func(w *World, e *effect) {
		if b := w.body(e.to); b != nil && b.Alive && b.Class != Item {
			if e.from == e.to {
				e.from = Nobody
			}
			w.die(b, e.from)
		}
	}})
}

// Remove takes an NPC or an item out of the world, without a death.
func (a *Actor) Remove(id ID) {
	a.queue(effect{to: id, apply: func(w *World, e *effect) {
		if b := w.body(e.to); b != nil && b.Class != Player {
			w.remove(b)
		}
	}})
}

// SetHealth sets the actor's health, within its maximum. At 0 it dies.
func (a *Actor) SetHealth(health float64) {
	if !a.Alive {
		return
	}
	if a.Health = max(0, min(health, a.MaxHealth)); a.Health == 0 {
		a.Kill(a.ID)
	}
}
