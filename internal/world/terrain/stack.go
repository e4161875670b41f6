package terrain

import (
	"cmp"
	"math/bits"
	"slices"
)

// stack is the chunks that lie above one another.
type stack struct {
	x, z    int32 // in chunks
	tiers   []tier
	owner   *owner // of tiers
	used    bool   // as a slot of the table
	unknown bool
}

// tier is a chunk and its height, in chunks. A stack lists them upward.
type tier struct {
	level int32
	chunk *chunk
}

// The stacks that stand in where the table has none. Nothing changes them.
var (
	untouchedStack = &stack{}
	unknownStack   = &stack{unknown: true}
)

func (s *stack) find(level int32) (int, bool) {
	return slices.BinarySearchFunc(s.tiers, level, func(t tier, level int32) int { return cmp.Compare(t.level, level) })
}

// stackAt returns the stack around a column, which is never nil. It holds until the next edit.
func (t *Terrain) stackAt(x, z int32) *stack {
	if s := t.stacks.slot(x>>chunkBits, z>>chunkBits); s.used {
		return s
	}
	return t.absent
}

// chunkIn returns a stack's chunk at a level, or the one that stands in for it.
func (t *Terrain) chunkIn(s *stack, level int32) *chunk {
	if tiers := s.tiers; len(tiers) > 0 {
		// Most stacks have no level missing between their lowest and their highest.
		if i := uint(level - tiers[0].level); i < uint(len(tiers)) && tiers[i].level == level {
			return tiers[i].chunk
		}
		if level > tiers[0].level && level <= tiers[len(tiers)-1].level {
			if i, found := s.find(level); found {
				return tiers[i].chunk
			}
		}
	}
	switch {
	case s.unknown:
		return unknownChunk
	case level < 0:
		return t.bedrock
	}
	return airChunk
}

func (t *Terrain) chunkAt(x, y, z int32) *chunk { return t.chunkIn(t.stackAt(x, z), y>>chunkBits) }

// stackTable is a hash table that is at most half full. A Go map takes several times as long to answer.
type stackTable struct {
	slots []stack // a power of two
	shift uint8
	count int
}

func newStackTable(size int) stackTable {
	return stackTable{slots: make([]stack, size), shift: uint8(64 - bits.TrailingZeros(uint(size)))}
}

func (t *stackTable) home(x, z int32) int {
	const golden = 0x9e3779b97f4a7c15
	return int((uint64(x)<<32 | uint64(uint32(z))) * golden >> (t.shift & 63))
}

// slot returns that of a stack, or the unused one that it would get.
func (t *stackTable) slot(x, z int32) *stack {
	for i := t.home(x, z); ; i = (i + 1) & (len(t.slots) - 1) {
		if s := &t.slots[i]; s.x == x && s.z == z || !s.used {
			return s
		}
	}
}

// need returns a stack, which is added if it is not there.
func (t *stackTable) need(x, z int32) *stack {
	if s := t.slot(x, z); s.used {
		return s
	}
	if 2*t.count >= len(t.slots) {
		t.rebuild(2*len(t.slots), func(*stack) bool { return true })
	}
	s := t.slot(x, z)
	*s, t.count = stack{x: x, z: z, used: true}, t.count+1
	return s
}

func (t *stackTable) rebuild(size int, keep func(*stack) bool) {
	fresh := newStackTable(size)
	for s := range t.all {
		if keep(s) {
			*fresh.slot(s.x, s.z), fresh.count = *s, fresh.count+1
		}
	}
	*t = fresh
}

// remove takes out a stack that is there, and puts back those that were pushed past it.
func (t *stackTable) remove(x, z int32) {
	gone, i := t.slot(x, z), t.home(x, z)
	for &t.slots[i] != gone {
		i = (i + 1) & (len(t.slots) - 1)
	}
	*gone, t.count = stack{}, t.count-1
	for {
		i = (i + 1) & (len(t.slots) - 1)
		s := t.slots[i]
		if !s.used {
			return
		}
		t.slots[i] = stack{}
		*t.slot(s.x, s.z) = s
	}
}

// all yields the stacks in an order that depends on how they were added.
func (t *stackTable) all(yield func(*stack) bool) {
	for i := range t.slots {
		if s := &t.slots[i]; s.used && !yield(s) {
			return
		}
	}
}
