package terrain

import (
	"math"

	"github.com/throng/throng/internal/geom"
)

// Medium is what a body moves in.
type Medium uint8

// The media.
const (
	OnFoot Medium = iota
	InAir
	InWater
)

// Floats reports whether a flier or a swimmer can be at a place: clear of
// blocks, and out of the water or in it.
func (t *Terrain) Floats(at geom.Vec3, w *Walker, m Medium) bool {
	if m == InAir {
		return t.Fits(at, w) && t.WaterAt(at) == Dry
	}
	// A swimmer keeps at least its lower part under the surface.
	return t.WaterAt(at) != Dry && t.WaterAt(at.Up(min(w.Height, 1)-2*skin)) != Dry && t.Fits(at, w)
}

// Float follows a straight line through a medium, and not into harm unless it is in harm already.
// It returns where that ends, and whether it went the whole way.
func (t *Terrain) Float(from, line geom.Vec3, w *Walker, m Medium) (geom.Vec3, bool) {
	if to := from.Add(line); m == InAir && to.Y >= 0 && t.isFlat(from, to, w.Radius) {
		return to, true
	}
	steps := math.Floor(line.Dist(geom.Vec3{})/MinRadius) + 1
	step := line.Scale(1 / steps)
	hurts := t.Shuns(from, w)
	for range int(steps) {
		to, hurt := from.Add(step), hurts
		if hurts = t.Shuns(to, w); hurts && !hurt || !t.Floats(to, w, m) {
			return from, false
		}
		from = to
	}
	return from, true
}

// Altitude returns how far a place is above the ground or the water under it, up to a most.
func (t *Terrain) Altitude(at geom.Vec3, most float64) float64 {
	if t.isFlat(at, at, 0) {
		return min(at.Y, most)
	}
	if !t.Known(at) {
		return 0
	}
	c := at.Up(skin).Cell()
	for y := min(c.Y, max(t.high.Y, 0)); at.Y-float64(y) < most; y-- {
		if b := t.at(c.X, y-1, c.Z); b.Solid || b.Water {
			return max(0, at.Y-float64(y))
		}
	}
	return most
}

// Soundings returns how much water there is above and below a place, each up to a most.
func (t *Terrain) Soundings(at geom.Vec3, most float64) (above, below float64) {
	c := at.Up(skin).Cell()
	top, bottom := c.Y, c.Y
	for float64(top-c.Y) <= most && t.at(c.X, top, c.Z).Water {
		top++
	}
	for float64(c.Y-bottom) <= most && t.at(c.X, bottom-1, c.Z).Water {
		bottom--
	}
	return float64(top) - at.Y, at.Y - float64(bottom)
}

// Has reports whether a block of some name belongs to the set.
func (s *Set) Has(lowerName string) bool { return s.has(&blockType{id: lowerName}) }
