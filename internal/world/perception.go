package world

import "github.com/throng/throng/internal/geom"

// Neighbour is a living body near an actor.
type Neighbour struct {
	DistSq     float64
	FlatDistSq float64
	Slot       int32
	Mark
}

// Neighbour returns a body as a search would.
func (a *Actor) Neighbour(v *View) Neighbour {
	return Neighbour{a.Pos.DistSq(v.Pos), a.Pos.Toward(v.Pos).LenSq(), a.world.SlotOf(v.ID), v.Mark()}
}

// nearby is the widest search that the actor's body has made this turn. Narrower ones reuse it.
type nearby struct {
	radius float64
	found  []Neighbour
}

// Near returns the other bodies of a class that are within a horizontal radius
// of the actor, and maybe farther ones. A wider search overwrites the list.
func (a *Actor) Near(class Class, radius float64) []Neighbour {
	n, c := &a.nearby[class], &a.world.census[class]
	if len(c.bodies) == 0 {
		return nil
	}
	if radius > n.radius {
		n.radius, n.found = radius, c.grid(radius).around(a.Pos, radius, a.world.SlotOf(a.ID), n.found[:0])
	}
	return n.found
}

// ViewAt returns the body in a neighbour's slot.
func (a *Actor) ViewAt(slot int32) *View { return &a.world.views[slot] }

// ViewOf returns a body, which may be a corpse, or nil.
func (a *Actor) ViewOf(id ID) *View {
	slot := a.world.SlotOf(id)
	if id == a.ID {
		return &a.View
	} else if id == Nobody || uint(slot) >= uint(len(a.world.views)) || a.world.views[slot].ID != id {
		return nil
	}
	a.glanced = slot
	return &a.world.views[slot]
}

// Find returns a living body, or nil.
func (a *Actor) Find(id ID) *View {
	if v := a.ViewOf(id); v != nil && v.Alive {
		return v
	}
	return nil
}

// Sees reports whether nothing opaque lies between the actor's eyes and another's.
func (a *Actor) Sees(other *View) bool {
	// Sensors of one turn tend to ask about the same body.
	line, t := sightLine{a.Pos.Up(a.Species.Shape.EyeHeight), a.world.Eyes(other)}, a.world.terrain
	if !a.sight.known || a.sight.line != line {
		a.sight = sight{line, true, t.Sees(line.from, line.to)}
	}
	return a.sight.free
}

// sight is the last test of sight in a turn.
type sight struct {
	line        sightLine
	known, free bool
}

type sightLine struct{ from, to geom.Vec3 }

// Reserve claims a block for the actor alone, in place of any that it held.
// From the next tick on, [Actor.Reserver] tells who got it.
func (a *Actor) Reserve(block geom.Cell) {
	a.queue(effect{at: block.Centre(), apply: func(w *World, e *effect) {
		if b, block := w.body(e.from), e.at.Cell(); b != nil && b.Alive && w.reserved[block] == Nobody {
			w.release(b)
			w.extras.need(&b.extras).seat, b.hasSeat, w.reserved[block] = block, true, b.ID
		}
	}})
}

// Release gives up the block that the actor holds.
func (a *Actor) Release() {
	if a.hasSeat {
		a.queue(effect{apply: func(w *World, e *effect) { w.release(w.body(e.from)) }})
	}
}

// Reserver returns who holds a block.
func (a *Actor) Reserver(block geom.Cell) ID { return a.world.reserved[block] }

func (w *World) release(b *Body) {
	if b != nil && b.hasSeat {
		delete(w.reserved, w.extrasOf(b).seat)
		b.hasSeat = false
	}
}
