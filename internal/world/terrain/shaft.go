package terrain

import (
	"math"
	"math/bits"

	"github.com/throng/throng/internal/geom"
)

// shaft is the columns that a walker's outline covers. It answers for 16 heights at a time.
type shaft struct {
	t              *Terrain
	stack          *stack // that holds all of them, or nil
	x0, x1, z0, z1 int32
	barrier        trait // what stops the walker

	// The level that was last asked for, and its barriers.
	level    int32
	barriers uint16
}

// around makes s the shaft of a walker at a place.
func (s *shaft) around(t *Terrain, at geom.Vec3, w *Walker) {
	s.t, s.stack, s.barrier, s.level = t, nil, barrierTo(w.Opens), math.MinInt32
	s.x0, s.x1 = floor(at.X-w.Radius+skin), floor(at.X+w.Radius-skin)
	s.z0, s.z1 = floor(at.Z-w.Radius+skin), floor(at.Z+w.Radius-skin)
	if ((s.x0^s.x1)|(s.z0^s.z1))>>chunkBits == 0 {
		s.stack = t.stackAt(s.x0, s.z0)
	}
}

func barrierTo(opens bool) trait {
	if opens {
		return wall
	}
	return solid
}

// layers returns a bit for each height of a level at which some block has a trait.
func (s *shaft) layers(level int32, of trait) (found uint16) {
	if s.stack != nil {
		return s.t.chunkIn(s.stack, level).gather(of, s.x0, s.x1, s.z0, s.z1)
	}
	for z := s.z0; z <= s.z1; z = (z | chunkMask) + 1 {
		for x := s.x0; x <= s.x1; x = (x | chunkMask) + 1 {
			found |= s.t.chunkIn(s.t.stackAt(x, z), level).gather(of, x, min(s.x1, x|chunkMask), z, min(s.z1, z|chunkMask))
		}
	}
	return found
}

func (c *chunk) gather(of trait, x0, x1, z0, z1 int32) (found uint16) {
	columns := &c.layers[of]
	if (x1-x0)|(z1-z0) <= 1 { // most bodies, without a branch to guess
		return columns[columnIndex(x0, z0)] | columns[columnIndex(x1, z0)] | columns[columnIndex(x0, z1)] | columns[columnIndex(x1, z1)]
	}
	for z := z0; z <= z1; z++ {
		for x := x0; x <= x1; x++ {
			found |= columns[columnIndex(x, z)]
		}
	}
	return found
}

func (s *shaft) barriersAt(level int32) uint16 {
	if level != s.level {
		s.level, s.barriers = level, s.layers(level, s.barrier)
	}
	return s.barriers
}

// between returns the bits of the heights from low to high that lie in the level of low.
func between(low, high int32) uint16 {
	return uint16(2<<(min(high, low|chunkMask)&chunkMask) - 1<<(low&chunkMask))
}

// heightsOf returns the lowest and the highest blocks that a body with its feet at some height reaches into.
func heightsOf(feet float64, w *Walker) (low, high int32) {
	return floor(feet + skin), floor(feet + w.Height - skin)
}

func (s *shaft) fits(feet float64, w *Walker) bool {
	for y, high := heightsOf(feet, w); y <= high; y = (y | chunkMask) + 1 {
		if s.barriersAt(y>>chunkBits)&between(y, high) != 0 {
			return false
		}
	}
	return true
}

// has reports whether a block from one height to another has a trait.
func (s *shaft) has(of trait, low, high int32) bool {
	for y := low; y <= high; y = (y | chunkMask) + 1 {
		if s.layers(y>>chunkBits, of)&between(y, high) != 0 {
			return true
		}
	}
	return false
}

func (s *shaft) floorBelow(feet, within float64) (y float64, ok bool) {
	for top := min(floor(feet+skin), max(s.t.high.Y, 0)) - 1; feet-float64(top+1) <= within+skin; top = top&^chunkMask - 1 {
		if below := s.barriersAt(top>>chunkBits) << (^top & chunkMask); below != 0 {
			if y = float64(top + 1 - int32(bits.LeadingZeros16(below))); feet-y <= within+skin {
				return y, true
			}
			break
		}
	}
	return 0, false
}

// unknown reports whether any of the columns is.
func (s *shaft) unknown() bool {
	const aboveAll = Sky >> chunkBits
	return !s.t.AllKnown() && s.layers(aboveAll, solid) != 0
}

// stackOf returns the stack around one of the columns.
func (s *shaft) stackOf(x, z int32) *stack {
	if s.stack != nil {
		return s.stack
	}
	return s.t.stackAt(x, z)
}

// cells yields those from one height to another, upward.
func (s *shaft) cells(low, high int32) func(func(geom.Cell, *blockType) bool) {
	return func(yield func(geom.Cell, *blockType) bool) {
		for y := low; y <= high; y++ {
			for z := s.z0; z <= s.z1; z++ {
				for x := s.x0; x <= s.x1; x++ {
					if !yield(geom.Cell{X: x, Y: y, Z: z}, s.t.at(x, y, z)) {
						return
					}
				}
			}
		}
	}
}
