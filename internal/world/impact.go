package world

import (
	"slices"

	"github.com/throng/throng/internal/geom"
)

// Weight is how hard a hit is, apart from its damage.
type Weight uint8

// The weights.
const (
	Light Weight = iota
	Heavy
	Launching
)

// Weights names them.
var Weights = []string{"light", "heavy", "launch"}

func (w Weight) String() string { return Weights[w] }

// Impact is one hit, as its victim's mind meets it.
type Impact struct {
	By     ID        // may be Nobody
	Away   geom.Vec2 // from the attacker
	Amount float64
	Weight Weight
	Push   geom.Vec3
}

// Victim is a thinker that has a say in each hit on its body. A species has one as its first mind if it Feels.
// Its methods run outside the parallel phases. They may change their own body and emit events, but must queue nothing.
type Victim interface {
	Thinker
	// Brace may change the amount and the push. If it returns false, the hit does nothing.
	Brace(memory []uint32, hit *Impact) bool
	// Feel follows the damage. If the health is then 0, the death follows that.
	Feel(memory []uint32, hit *Impact)
}

// victim returns a body's first mind, if that feels.
func (w *World) victim(b *Body) (Victim, []uint32) {
	if !w.species[b.species].Feels || b.Faulted {
		return nil, nil
	}
	thinker, memory := w.FirstMind(b)
	return thinker.(Victim), memory
}

// FirstMind gives the turn to a body outside the parallel phases, and returns its first mind with its block.
func (w *World) FirstMind(b *Body) (Thinker, []uint32) {
	a := w.actors[0]
	a.become(b)
	first := a.thinkers[b.species][0]
	return first.thinker, w.memory[b.memory:][:first.words]
}

// StopAttack cuts the actor's attack short.
func (a *Actor) StopAttack() { a.attack.running = false }

// Refresh leaves the actor as a spawn would: whole, still, and under no effect.
func (a *Actor) Refresh(facing geom.Vec2) {
	a.Health, a.Heading, a.Head, a.push, a.pace, a.fight.readyAt = a.MaxHealth, facing, facing, geom.Vec2{}, 0, 0
	if a.statuses == 0 {
		return
	}
	a.queue(effect{apply: func(w *World, e *effect) {
		for i := range MaxStatuses {
			if b := w.body(e.from); b != nil && b.statuses != 0 {
				w.endStatus(b, i)
			}
		}
	}})
}

// Velocity returns how a player moved in the last tick, in blocks a second. It is zero for anyone else.
func (a *Actor) Velocity(v *View) geom.Vec2 {
	if i, found := slices.BinarySearch(a.world.players, a.world.SlotOf(v.ID)); found {
		return a.world.strides[i]
	}
	return geom.Vec2{}
}

// noteStrides must come before players move again.
func (w *World) noteStrides() {
	w.strides = w.strides[:0]
	for _, slot := range w.players {
		b := &w.bodies[slot]
		stride := b.Pos.Flat().Sub(b.lastPos).Scale(w.settings.Rate)
		if !b.HostMoved {
			stride = b.Heading.Scale(b.pace)
		}
		w.strides = append(w.strides, stride)
	}
}
