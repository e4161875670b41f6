package terrain

import (
	"math"
	"math/bits"

	"github.com/throng/throng/internal/geom"
)

// Sky is the ceiling of a gap that has none.
const Sky = math.MaxInt32 / 2

// Gap is a run of blocks that do not stop a walker, with one that does under it.
type Gap struct{ Floor, Ceiling int32 }

// Stack reads the chunks that lie above one another.
type Stack struct {
	t     *Terrain
	stack *stack
}

// Read makes s the stack around a column. It holds until the next edit.
func (s *Stack) Read(t *Terrain, x, z int32) { s.t, s.stack = t, t.stackAt(x, z) }

// Untouched reports whether the stack is open flat ground in which nothing was put.
func (s *Stack) Untouched() bool { return s.stack == untouchedStack }

// Gaps appends those of one of the stack's columns, upward, for a walker that opens doors or not. An unknown stack has none.
func (s *Stack) Gaps(x, z int32, opens bool, gaps []Gap) []Gap {
	if s.stack.unknown {
		return gaps
	}
	closed, done := true, int32(-Sky)
	enter := func(y int32, now bool) {
		if now == closed {
			return
		}
		if closed = now; closed {
			gaps[len(gaps)-1].Ceiling = y
		} else {
			gaps = append(gaps, Gap{y, Sky})
		}
	}
	// Between chunks lies the untouched ground, or the air over it.
	passTo := func(y int32) {
		if done < y {
			enter(done, done < 0)
			enter(max(done, 0), y <= 0)
		}
	}
	for _, tier := range s.stack.tiers {
		low, barriers := tier.level<<chunkBits, tier.chunk.layers[barrierTo(opens)][columnIndex(x, z)]
		passTo(low)
		for changes := (barriers ^ barriers<<1) | 1; changes != 0; changes &= changes - 1 {
			y := bits.TrailingZeros16(changes)
			enter(low+int32(y), barriers>>y&1 != 0)
		}
		done = low + chunkSize
	}
	passTo(Sky)
	return gaps
}

// Footing returns what it is like to stand at a height in one of the stack's columns.
func (s *Stack) Footing(x, y, z int32) Footing { return s.t.footingIn(s.stack, x, y, z) }

// Built yields the lowest corner of each stack that has chunks, in no fixed order. Its Y is 0.
func (t *Terrain) Built(yield func(geom.Cell) bool) {
	for s := range t.stacks.all {
		if !s.unknown && !yield(geom.Cell{X: s.x << chunkBits, Z: s.z << chunkBits}) {
			return
		}
	}
}
