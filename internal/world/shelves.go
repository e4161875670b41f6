package world

import (
	"math"
	"slices"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world/terrain"
)

// shelvesAcross is how many shelves span the wake radius. With more, a player looks at fewer sleepers and at more shelves.
const shelvesAcross = 4

// shelves finds sleepers by place.
type shelves struct {
	lists    map[geom.Cell][]located
	places   []int32     // by slot: where a sleeper is in its list
	searched []geom.Vec3 // where the players stood when they last woke all that they could
	waking   []int32
}

func (w *World) shelfSide() float64 { return float64(max(w.wakeRadius(), 1) / shelvesAcross) }

func (w *World) shelfOf(at geom.Vec3) geom.Cell {
	side := w.shelfSide()
	return geom.Cell{X: int32(math.Floor(at.X / side)), Z: int32(math.Floor(at.Z / side))}
}

func (w *World) shelve(b *Body) {
	s, cell, slot := &w.shelves, w.shelfOf(b.Pos), w.SlotOf(b.ID)
	s.places = extend(s.places, max(0, int(slot)+1-len(s.places)))
	s.places[slot], s.lists[cell] = int32(len(s.lists[cell])), append(s.lists[cell], located{pos: b.Pos, slot: slot})
}

func (w *World) unshelve(b *Body) {
	s, cell := &w.shelves, w.shelfOf(b.Pos)
	list, i := s.lists[cell], s.places[w.SlotOf(b.ID)]
	list[i] = list[len(list)-1]
	s.places[list[i].slot], s.lists[cell] = i, list[:len(list)-1]
}

// wakeNearPlayers passes over a player who has not moved: nobody falls asleep within its reach, but on ground that is unknown.
func (w *World) wakeNearPlayers() {
	s, radius, side := &w.shelves, w.wakeRadius(), w.shelfSide()
	for i, player := range w.players {
		at := w.bodies[player].Pos
		if i == len(s.searched) {
			s.searched = append(s.searched, at)
		} else if s.searched[i] == at {
			continue
		}
		s.searched[i] = at
		low, high := w.shelfOf(at.Shift(geom.Vec2{X: -radius, Z: -radius})), w.shelfOf(at.Shift(geom.Vec2{X: radius, Z: radius}))
		for z := low.Z; z <= high.Z; z++ {
			for x := low.X; x <= high.X; x++ {
				corner := geom.Vec3{X: float64(x), Z: float64(z)}.Scale(side)
				if at.Toward((geom.Box{Min: corner, Max: corner.Shift(geom.Vec2{X: side, Z: side})}).Nearest(at)).Len() > radius+1e-6 {
					continue
				}
				for _, sleeper := range s.lists[geom.Cell{X: x, Z: z}] {
					if sleeper.pos.DistSq(at) <= radius*radius && w.terrain.Known(sleeper.pos) {
						s.waking = append(s.waking, sleeper.slot)
					}
				}
			}
		}
	}
	s.searched = s.searched[:len(w.players)]
	w.wakeListed()
}

// wakeListed goes by slot, since the order on a shelf is no part of the state, and waking may emit events.
func (w *World) wakeListed() {
	s := &w.shelves
	slices.Sort(s.waking)
	for _, slot := range slices.Compact(s.waking) {
		w.wake(&w.bodies[slot])
	}
	s.waking = s.waking[:0]
}

// wakeLoaded wakes those who slept only because their ground was unknown, after an edit between two corners. Players wake the others.
func (w *World) wakeLoaded(a, b geom.Cell) {
	if !w.terrain.ChangedWholeStacks() || !w.terrain.Known(a.Floor()) {
		return
	}
	s := &w.shelves
	if s.searched = s.searched[:0]; w.settings.WakeRadius > 0 {
		return
	}
	box := geom.Box{Min: geom.Cell{X: min(a.X, b.X), Z: min(a.Z, b.Z)}.Floor(), Max: geom.Cell{X: max(a.X, b.X), Z: max(a.Z, b.Z)}.Floor()}.
		Grow(geom.Vec3{X: terrain.StackSide, Z: terrain.StackSide})
	low, high := w.shelfOf(box.Min), w.shelfOf(box.Max)
	for z := low.Z; z <= high.Z; z++ {
		for x := low.X; x <= high.X; x++ {
			for _, sleeper := range s.lists[geom.Cell{X: x, Z: z}] {
				if w.isSleepless(&w.bodies[sleeper.slot]) && w.terrain.Known(sleeper.pos) {
					s.waking = append(s.waking, sleeper.slot)
				}
			}
		}
	}
	w.wakeListed()
}
