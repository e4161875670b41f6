package terrain

import (
	"math/bits"

	"github.com/throng/throng/internal/geom"
)

// tread is how far over a block feet still stand on it. A host's own physics is not exact.
const tread = 1.0 / 64

// MayHarm reports whether a block that hurts was ever put.
func (t *Terrain) MayHarm() bool { return t.traits.has(harmful) }

// Harm returns the hit points a second that a body loses at a place: those of the worst block that it stands on or is in.
func (t *Terrain) Harm(at geom.Vec3, w *Walker) float64 {
	if !t.MayHarm() || t.isFlat(at, at, w.Radius) {
		return 0
	}
	var s shaft
	s.around(t, at, w)
	return s.harm(at.Y, at.Y, w)
}

// Shuns reports whether a place would hurt a walker that minds that.
func (t *Terrain) Shuns(at geom.Vec3, w *Walker) bool {
	return t.MayHarm() && !w.Reckless && t.Harm(at, w) > 0
}

// harm is the worst that a body meets while its feet go from one height to another.
func (s *shaft) harm(lowest, highest float64, w *Walker) (worst float64) {
	low, high := floor(lowest+skin), floor(highest+w.Height-skin)
	under := floor(lowest - tread)
	if !s.has(harmful, under, high) {
		return 0
	}
	for c, b := range s.cells(under, high) {
		if c.Y >= low || b.traits.has(s.barrier) {
			worst = max(worst, b.Harm)
		}
	}
	return worst
}

// Harm returns the height of the lowest block that hurts a walker in a gap of one of the stack's columns,
// which may be the one that it stands on. Without any, that is the Sky.
func (s *Stack) Harm(x, z int32, gap Gap, opens bool) int32 {
	if under, y := s.t.chunkIn(s.stack, (gap.Floor-1)>>chunkBits), gap.Floor-1; under.is(harmful, x, y, z) && under.is(barrierTo(opens), x, y, z) {
		return y
	}
	for _, tier := range s.stack.tiers {
		if low := max(gap.Floor, tier.level<<chunkBits); low>>chunkBits == tier.level && low < gap.Ceiling {
			if found := tier.chunk.layers[harmful][columnIndex(x, z)] & between(low, gap.Ceiling-1); found != 0 {
				return tier.level<<chunkBits + int32(bits.TrailingZeros16(found))
			}
		}
	}
	return Sky
}
