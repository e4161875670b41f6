package terrain

import (
	"math"
	"slices"

	"github.com/throng/throng/internal/geom"
)

// Sky is the ceiling of a gap that has none.
const Sky = math.MaxInt32 / 2

// Gap is a run of blocks that are not solid, with a solid one under it.
type Gap struct{ Floor, Ceiling int32 }

// Stack is the chunks that lie above one another.
type Stack struct {
	t      *Terrain
	levels []int32 // the lowest y of each, upward
	chunks []*chunk
}

// Read makes s the stack around a column. It holds until the next edit.
func (s *Stack) Read(t *Terrain, x, z int32) {
	s.t, s.levels, s.chunks = t, nil, s.chunks[:0]
	if t.covers(x, t.low.Y, z) {
		s.levels = t.levels[chunkKey(x, 0, z)]
	}
	for _, y := range s.levels {
		s.chunks = append(s.chunks, t.chunks[chunkKey(x, y, z)])
	}
}

// Untouched reports whether nothing was put in the stack.
func (s *Stack) Untouched() bool { return len(s.chunks) == 0 }

// Gaps appends those of one of the stack's columns, upward.
func (s *Stack) Gaps(x, z int32, gaps []Gap) []Gap {
	solid, done := true, int32(-Sky)
	enter := func(y int32, now bool) {
		if now == solid {
			return
		}
		if solid = now; solid {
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
	for i, c := range s.chunks {
		low := s.levels[i]
		passTo(low)
		for y := low; y < low+chunkSize; y++ {
			enter(y, s.t.types[c.blocks[cellIndex(x, y, z)]].Solid)
		}
		done = low + chunkSize
	}
	passTo(Sky)
	return gaps
}

// Footing returns what it is like to stand at a height in one of the stack's columns.
func (s *Stack) Footing(x, y, z int32) Footing {
	f := Footing{Y: float64(y), Road: s.at(x, y-1, z).Road}
	if s.at(x, y, z).Water {
		if f.Water = Shallow; s.at(x, y+1, z).Water {
			f.Water = Deep
		}
	}
	return f
}

func (s *Stack) at(x, y, z int32) *blockType {
	if i, found := slices.BinarySearch(s.levels, y&^chunkMask); found {
		return &s.t.types[s.chunks[i].blocks[cellIndex(x, y, z)]]
	}
	return &s.t.types[untouched(y)]
}

// Built yields the lowest corner of each stack in which something was put, in no fixed order. Its Y is 0.
func (t *Terrain) Built(yield func(geom.Cell) bool) {
	for key := range t.levels {
		// The shifts restore the signs that the key dropped.
		if !yield(geom.Cell{X: int32(key>>42) << 11 >> 7, Z: int32(key) << 11 >> 7}) {
			return
		}
	}
}

// stack notes a new chunk. Clones share the lists, so none is changed in place.
func (t *Terrain) stack(corner geom.Cell) {
	key := chunkKey(corner.X, 0, corner.Z)
	i, _ := slices.BinarySearch(t.levels[key], corner.Y)
	t.levels[key] = slices.Insert(slices.Clip(t.levels[key]), i, corner.Y)
}
