package world

import (
	"errors"
	"slices"

	"github.com/throng/throng/internal/geom"
)

// Routine is a thinker that can tell where its NPC is without simulating it. A species has
// one as its first mind if it has Haunts. Far from every player such an NPC does not sleep,
// but goes on with no body and at no cost.
type Routine interface {
	Thinker
	// Locate returns where the NPC is, if it is distant. It changes nothing.
	Locate(memory []uint32) Whereabouts
	// Report emits what has changed for a distant NPC.
	Report(memory []uint32)
	// Recede is called before the body is taken away, and may refuse.
	Recede(memory []uint32) bool
	// End is called when the NPC dies or is removed. The actor may stand for another.
	End(ID)
}

// HauntReach is how far from one of its species' Haunts a routine may place an NPC.
const HauntReach = 16

// Whereabouts is where a routine has a distant NPC.
type Whereabouts struct {
	At     geom.Vec3
	Facing geom.Vec2
	Lasts  int64 // ticks, unless the world is stirred
	// If Strays, the NPC is or may come to be at Stray, which need not be near a haunt.
	Strays bool
	Stray  geom.Vec3
}

// routine gives the turn to a resident's body, outside the parallel phases.
func (w *World) routine(b *Body) (Routine, []uint32) {
	thinker, memory := w.FirstMind(b)
	return thinker.(Routine), memory
}

// ErrNoRoutine says that an input needs a schedule, and the body has none.
var ErrNoRoutine = errors.New("it follows no schedule")

// Consult runs something on a resident's routine between two steps, without giving it a body. That must change nothing.
func (w *World) Consult(id ID, run func(Routine, []uint32)) error {
	index, b := w.resident(id), w.body(id)
	switch {
	case index < 0 && b == nil:
		return ErrGone
	case index < 0:
		return ErrNoRoutine
	case b == nil:
		b = &w.standIn
		w.picture(index, b)
	}
	run(w.routine(b))
	return nil
}

// Instruct is [World.Consult] for something that changes the routine, or emits events.
func (w *World) Instruct(id ID, run func(Routine, []uint32)) error {
	if err := w.Consult(id, run); err != nil {
		return err
	}
	w.applyEffects() // a snapshot holds none that wait
	if index := w.resident(id); w.residents[index].Slot == distant {
		r := &w.residents[index]
		if r.Alarm = 0; !w.followed(r) {
			r.Pos, r.Polled = w.standIn.Pos, uint32(w.settings.Tick) // if it has been sent into sight, it walks from here
		}
		where := w.picture(index, &w.standIn)
		w.noteStray(index, &where)
	}
	return nil
}

// Recede makes a new resident distant at once, if no player is near. A step would too, but a million would not all have had a body.
func (w *World) Recede(id ID) {
	if b := w.body(id); b != nil && id.isResident() && w.settings.WakeRadius > 0 && !w.inSight(b.Pos, 1) {
		w.recede(b, 1)
	}
}

// recede folds a resident that is out of sight, unless it is bound for a place in sight and has ground to walk there on.
func (w *World) recede(b *Body, margin float64) (folded bool) {
	routine, memory := w.routine(b)
	where := routine.Locate(memory)
	if folded = (!w.inSight(where.At, margin) || !w.terrain.Known(b.Pos)) && routine.Recede(memory); folded {
		w.fold(b, &where)
	}
	return folded
}

// burst returns how many routines may all have news in one tick, as they do on the hour.
func (w *World) burst() int { return min(len(w.awake), len(w.residents)) }

// endRoutine tells a living resident's routine that it is over.
func (w *World) endRoutine(b *Body) {
	if b.ID.isResident() && b.Alive {
		w.actors[0].thinkers[b.species][0].thinker.(Routine).End(b.ID)
	}
}

// Watch has a resident emit its routine's events even while it is distant, or stop that.
type Watch struct {
	Who ID
	On  bool
}

func (in Watch) apply(w *World) error {
	return w.Instruct(in.Who, func(Routine, []uint32) { w.watch(w.resident(in.Who), in.On) })
}

// Watched reports whether a resident is.
func (w *World) Watched(id ID) bool {
	return w.resident(id) >= 0 && w.residents[w.resident(id)].Watched
}

func (w *World) watch(index int32, on bool) {
	w.residents[index].Watched = on
	if i, listed := slices.BinarySearch(w.haunts.watched, index); on && !listed {
		w.haunts.watched = slices.Insert(w.haunts.watched, i, index)
	} else if listed && !on {
		w.haunts.watched = slices.Delete(w.haunts.watched, i, i+1)
	}
}

// Stir has every routine look again at what is due, since something that it depends on has changed.
func (w *World) Stir() { w.settings.Stirs++ }

// Stirs counts how often that has happened.
func (w *World) Stirs() uint32 { return w.settings.Stirs }

// FellowState returns the state of the actor's second mind, or "".
func (a *Actor) FellowState() string {
	if minds := a.thinkers[a.species]; len(minds) > 1 {
		return minds[1].thinker.State(a.world.memory[a.memory+minds[0].words:][:minds[1].words])
	}
	return ""
}
