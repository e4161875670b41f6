package terrain

import (
	"errors"
	"math"

	"github.com/throng/throng/internal/geom"
)

// StackSide is the blocks along each side of a stack of chunks.
const StackSide = chunkSize

// MaxDropped is how many stacks can be unknown in a terrain that is not streamed, which has to list them.
const MaxDropped = 1 << 20

var errTooManyDropped = errors.New("the terrain would pass the limit of 1,048,576 dropped stacks of chunks; a streamed one has no such limit")

// unknownType fills an unknown stack, at every height.
var unknownType = typeOf(Block{Name: "Unknown", Solid: true})

// Streamed returns a copy in which every stack of chunks is unknown until something is put in it.
func (t *Terrain) Streamed() *Terrain {
	c := t.Clone()
	c.beginEdit()
	c.stacks.rebuild(len(c.stacks.slots), func(s *stack) bool { return !s.unknown })
	c.absent, c.dropped, c.uneven = unknownStack, 0, area{math.Inf(-1), math.Inf(1), math.Inf(-1), math.Inf(1)}
	return c
}

// Known reports whether the terrain knows what is at a place. What it does not know is a wall of endless height.
func (t *Terrain) Known(at geom.Vec3) bool {
	return t.AllKnown() || !t.stackAt(floor(at.X), floor(at.Z)).unknown
}

// AllKnown reports whether no place is unknown.
func (t *Terrain) AllKnown() bool { return t.dropped == 0 && !t.absent.unknown }

// Drop frees every stack of chunks that a box touches, whatever its heights. They are unknown until
// something is put in them; the rest of such a stack is then untouched ground. It changes nothing if it fails.
func (t *Terrain) Drop(a, b geom.Cell) error {
	if a.Y, b.Y = 0, 0; !a.Centre().Valid() || !b.Centre().Valid() {
		return errTooFar
	}
	low := geom.Cell{X: min(a.X, b.X) &^ chunkMask, Z: min(a.Z, b.Z) &^ chunkMask}
	high := geom.Cell{X: max(a.X, b.X), Z: max(a.Z, b.Z)}
	if !t.absent.unknown && !t.canList(low, high) {
		return errTooManyDropped
	}
	t.beginEdit()
	t.wholeStacks = true
	// A box may have far more stacks than the terrain.
	if touched := int64((high.X-low.X)>>chunkBits+1) * int64((high.Z-low.Z)>>chunkBits+1); t.absent.unknown && touched > int64(t.stacks.count) {
		t.stacks.rebuild(len(t.stacks.slots), func(s *stack) bool {
			x, z := s.x<<chunkBits, s.z<<chunkBits
			if x < low.X || x > high.X || z < low.Z || z > high.Z {
				return true
			}
			t.chunks -= len(s.tiers)
			return false
		})
		return nil
	}
	for corner := range chunksBetween(low, high) {
		t.unload(corner.X, corner.Z)
	}
	return nil
}

func (t *Terrain) canList(low, high geom.Cell) bool {
	dropped := t.dropped
	for corner := range chunksBetween(low, high) {
		if !t.stackAt(corner.X, corner.Z).unknown {
			if dropped++; dropped > MaxDropped {
				return false
			}
		}
	}
	return true
}

func (t *Terrain) unload(x, z int32) {
	s := t.stackAt(x, z)
	if s.unknown {
		return
	}
	if t.chunks -= len(s.tiers); t.absent.unknown {
		t.stacks.remove(s.x, s.z)
		return
	}
	s = t.stacks.need(x>>chunkBits, z>>chunkBits)
	s.tiers, s.unknown, t.dropped = nil, true, t.dropped+1
	t.uneven.include(x, z)
}

// load returns the stack around a column, for a chunk to be put in.
func (t *Terrain) load(x, z int32) *stack {
	s := t.stacks.need(x>>chunkBits, z>>chunkBits)
	if s.unknown {
		s.unknown, t.dropped, t.wholeStacks = false, t.dropped-1, true
	} else if t.absent.unknown && len(s.tiers) == 0 {
		t.wholeStacks = true
	}
	return s
}

// ChangedWholeStacks reports whether the last edit loaded or dropped any, and so reached beyond its box.
func (t *Terrain) ChangedWholeStacks() bool { return t.wholeStacks }
