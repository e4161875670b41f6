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

	Opens    bool // doors are as air to it
	Reckless bool // it does not mind blocks that hurt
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
	Y       float64
	Water   Depth
	Road    bool
	Avoided bool // by the block that it stands on or in
}

// skin keeps a body that exactly touches a block from counting as inside it.
const skin = 1e-6

func floor(x float64) int32 { return int32(math.Floor(x)) }

// Fits reports whether a walker with its feet at a place touches no block that stops it.
func (t *Terrain) Fits(at geom.Vec3, w *Walker) bool {
	if t.isFlat(at, at, w.Radius) {
		return at.Y >= 0
	}
	var s shaft
	s.around(t, at, w)
	return s.fits(at.Y, w)
}

// Lift returns the lowest place at or above the given one where the walker fits.
// One that reaches into what is unknown stays where it is.
func (t *Terrain) Lift(at geom.Vec3, w *Walker) geom.Vec3 {
	if t.Fits(at, w) {
		return at
	}
	var s shaft
	if s.around(t, at, w); s.unknown() {
		return at
	}
	for {
		if at.Y = max(math.Floor(at.Y)+1, float64(min(t.low.Y, 0))); s.fits(at.Y, w) {
			return at
		}
	}
}

// FloorBelow returns the height of the ground under a walker that fits where it
// is, if that is at most the given distance down. What is unknown bears it at any height.
func (t *Terrain) FloorBelow(at geom.Vec3, w *Walker, within float64) (y float64, ok bool) {
	if t.isFlat(at, at, w.Radius) {
		return 0, at.Y <= within
	}
	var s shaft
	if s.around(t, at, w); s.unknown() {
		return at.Y, true
	}
	return s.floorBelow(at.Y, within)
}

// WaterAt returns how deep the water is around feet at a place.
func (t *Terrain) WaterAt(at geom.Vec3) Depth {
	if !t.traits.has(wet) {
		return Dry
	}
	c := at.Up(skin).Cell()
	return t.waterIn(t.stackAt(c.X, c.Z), c.X, c.Y, c.Z)
}

func (t *Terrain) waterIn(s *stack, x, y, z int32) Depth {
	switch {
	case !t.chunkIn(s, y>>chunkBits).is(wet, x, y, z):
		return Dry
	case t.chunkIn(s, (y+1)>>chunkBits).is(wet, x, y+1, z):
		return Deep
	}
	return Shallow
}

// footings are the traits that make one differ from another.
const footings traits = 1<<wet | 1<<paved | 1<<avoided

func (t *Terrain) footingIn(s *stack, x, y, z int32) Footing {
	f, feet := Footing{Y: float64(y)}, t.chunkIn(s, y>>chunkBits)
	under := feet
	if y&chunkMask == 0 {
		under = t.chunkIn(s, y>>chunkBits-1)
	}
	if (feet.traits|under.traits)&footings == 0 {
		return f
	}
	in, on := t.types[feet.blocks[cellIndex(x, y, z)]].traits, t.types[under.blocks[cellIndex(x, y-1, z)]].traits
	if f.Road, f.Avoided = on.has(paved), (in | on).has(avoided); in.has(wet) {
		f.Water = t.waterIn(s, x, y, z)
	}
	return f
}

// Step returns where a walker would stand after a short move, climbing or
// dropping as far as it can. It does not go into harm, unless it is in harm already.
func (t *Terrain) Step(from geom.Vec3, move geom.Vec2, w *Walker) (Footing, bool) {
	to := from.Shift(move)
	if t.isFlat(from, to, w.Radius) {
		return Footing{Road: t.types[ground].Road}, from.Y >= 0 && from.Y <= w.Drop
	}
	var s, start shaft
	for s.around(t, to, w); !s.fits(to.Y, w); {
		if start.t == nil {
			start.around(t, from, w)
		}
		to.Y = math.Floor(to.Y+skin) + 1
		if to.Y-math.Floor(from.Y+skin) > w.Climb+skin || !start.fits(to.Y, w) {
			return Footing{}, false
		}
	}
	y, ok := s.floorBelow(to.Y, w.Drop)
	if !ok {
		return Footing{}, false
	}
	// All that it climbs or falls through counts.
	if t.MayHarm() && !w.Reckless && (s.harm(y, to.Y, w) > 0 || start.t != nil && start.harm(from.Y, to.Y, w) > 0) && t.Harm(from, w) == 0 {
		return Footing{}, false
	}
	if t.traits&footings == 0 {
		return Footing{Y: y}, true
	}
	x, z := floor(to.X), floor(to.Z)
	return t.footingIn(s.stackOf(x, z), x, int32(y), z), true
}
