package terrain

import "github.com/throng/throng/internal/geom"

// Ground returns the block that the endless ground is made of.
func (t *Terrain) Ground() Block { return t.types[ground].Block }

// Top returns the place on the highest solid block over or under another.
func (t *Terrain) Top(at geom.Vec3) geom.Vec3 {
	var s Stack
	c := at.Cell()
	s.Read(t, c.X, c.Z)
	if gaps := s.Gaps(c.X, c.Z, false, nil); len(gaps) > 0 {
		at.Y = float64(gaps[len(gaps)-1].Floor)
	}
	return at
}

// Settle moves a place up out of a hill or down into a hollow, but not onto a wall.
func (t *Terrain) Settle(at geom.Vec3) geom.Vec3 {
	c := at.Cell()
	for t.At(c) == t.Ground() {
		c.Y++
	}
	for !t.at(c.X, c.Y, c.Z).Solid && !t.at(c.X, c.Y-1, c.Z).Solid {
		c.Y--
	}
	at.Y = float64(c.Y)
	return at
}

// IsBare reports whether the terrain is all flat ground, on which no test of a way takes any time.
func (t *Terrain) IsBare() bool { return t.chunks == 0 && t.AllKnown() }
