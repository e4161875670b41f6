package terrain

import "github.com/throng/throng/internal/geom"

// tallestDoor bounds the search for the foot of one, in blocks.
const tallestDoor = 64

// Doorway returns the lowest block of a door that a body reaches into. Of several, it is the one nearest to a given place.
func (t *Terrain) Doorway(at geom.Vec3, w *Walker, near geom.Vec3) (foot geom.Cell, found bool) {
	if !t.traits.has(door) || t.isFlat(at, at, w.Radius) {
		return foot, false
	}
	var s shaft
	s.around(t, at, w)
	low, high := heightsOf(at.Y, w)
	if !s.has(solid, low, high) {
		return foot, false
	}
	for c, b := range s.cells(low, high) {
		if !b.Door {
			continue
		}
		for i := 0; i < tallestDoor && t.at(c.X, c.Y-1, c.Z).Door; i++ {
			c.Y--
		}
		if !found || c.Floor().DistSq(near) < foot.Floor().DistSq(near) {
			foot, found = c, true
		}
	}
	return foot, found
}
