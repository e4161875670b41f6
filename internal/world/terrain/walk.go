package terrain

import (
	"math"

	"github.com/throng/throng/internal/geom"
)

// Walker is the size and reach of a body on foot, in blocks.
type Walker struct {
	Radius float64 // half its width; at least MinRadius
	Height float64
	Climb  float64 // the highest step up
	Drop   float64 // the deepest step down that it takes willingly
}

// MaxStep is the longest move that can be tested at its end alone, since a
// body is never narrower than that.
const (
	MaxStep   = 0.5
	MinRadius = MaxStep / 2
)

// Depth is how far under water a footing lies.
type Depth uint8

// The depths.
const (
	Dry Depth = iota
	Shallow
	Deep // two blocks or more
)

// Footing is a place to stand.
type Footing struct {
	Y     float64
	Water Depth
	Road  bool
}

// skin keeps a body that exactly touches a block from counting as inside it.
const skin = 1e-6

func floor(x float64) int32 { return int32(math.Floor(x)) }

// solidUnder reports whether a layer of blocks has a solid one within the walker's outline.
func (t *Terrain) solidUnder(at geom.Vec3, y int32, radius float64) bool {
	for z, lastZ := floor(at.Z-radius+skin), floor(at.Z+radius-skin); z <= lastZ; z++ {
		for x, lastX := floor(at.X-radius+skin), floor(at.X+radius-skin); x <= lastX; x++ {
			if t.at(x, y, z).Solid {
				return true
			}
		}
	}
	return false
}

// Fits reports whether a walker with its feet at a place touches no solid block.
func (t *Terrain) Fits(at geom.Vec3, w *Walker) bool {
	if t.isFlat(at, at, w.Radius) {
		return at.Y >= 0
	}
	for y, last := floor(at.Y+skin), floor(at.Y+w.Height-skin); y <= last; y++ {
		if t.solidUnder(at, y, w.Radius) {
			return false
		}
	}
	return true
}

// Lift returns the lowest place at or above the given one where the walker fits.
func (t *Terrain) Lift(at geom.Vec3, w *Walker) geom.Vec3 {
	for !t.Fits(at, w) {
		at.Y = max(math.Floor(at.Y)+1, float64(min(t.low.Y, 0)))
	}
	return at
}

// FloorBelow returns the height of the ground under a walker that fits where it
// is, if that is at most the given distance down.
func (t *Terrain) FloorBelow(at geom.Vec3, w *Walker, within float64) (y float64, ok bool) {
	if t.isFlat(at, at, w.Radius) {
		return 0, at.Y <= within
	}
	for level := min(floor(at.Y+skin), max(t.high.Y, 0)); at.Y-float64(level) <= within+skin; level-- {
		if t.solidUnder(at, level-1, w.Radius) {
			return float64(level), true
		}
	}
	return 0, false
}

// WaterAt returns how deep the water is around feet at a place.
func (t *Terrain) WaterAt(at geom.Vec3) Depth {
	if len(t.chunks) == 0 {
		return Dry
	}
	switch c := at.Up(skin).Cell(); {
	case !t.at(c.X, c.Y, c.Z).Water:
		return Dry
	case t.at(c.X, c.Y+1, c.Z).Water:
		return Deep
	}
	return Shallow
}

// Step returns where a walker would stand after a short move, climbing or
// dropping as far as it can.
func (t *Terrain) Step(from geom.Vec3, move geom.Vec2, w *Walker) (Footing, bool) {
	to := from.Shift(move)
	if t.isFlat(from, to, w.Radius) {
		return Footing{Road: t.types[ground].Road}, from.Y >= 0 && from.Y <= w.Drop
	}
	base := math.Floor(from.Y + skin)
	for !t.Fits(to, w) {
		to.Y = math.Floor(to.Y+skin) + 1
		if to.Y-base > w.Climb+skin || !t.Fits(geom.Vec3{X: from.X, Y: to.Y, Z: from.Z}, w) {
			return Footing{}, false
		}
	}
	y, ok := t.FloorBelow(to, w, w.Drop)
	to.Y = y
	return Footing{y, t.WaterAt(to), t.at(floor(to.X), int32(y)-1, floor(to.Z)).Road}, ok
}
