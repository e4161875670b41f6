package terrain

import (
	"cmp"
	"errors"
	"slices"

	"github.com/throng/throng/internal/geom"
)

// Saved is a terrain as plain data.
type Saved struct {
	streamed  bool
	version   uint32
	types     []Block
	low, high geom.Cell
	stacks    []savedStack
}

// savedStack is a dropped one if it has no chunks.
type savedStack struct {
	x, z   int32
	chunks []savedChunk
}

type savedChunk struct {
	level  int32
	blocks *[chunkCells]typeID
}

// Saved returns what holds until the next edit.
func (t *Terrain) Saved() *Saved {
	saved := &Saved{streamed: t.absent.unknown, version: t.version, low: t.low, high: t.high}
	for _, b := range t.types {
		saved.types = append(saved.types, b.Block)
	}
	for _, s := range slices.SortedFunc(t.stacks.all, func(a, b *stack) int { return cmp.Or(cmp.Compare(a.x, b.x), cmp.Compare(a.z, b.z)) }) {
		chunks := make([]savedChunk, len(s.tiers))
		for i, tier := range s.tiers {
			chunks[i] = savedChunk{tier.level, &tier.chunk.blocks}
		}
		saved.stacks = append(saved.stacks, savedStack{s.x, s.z, chunks})
	}
	return saved
}

var errUnsound = errors.New("its terrain is not one that a world can have")

// Load returns the terrain that was saved.
func (saved *Saved) Load() (*Terrain, error) {
	const farthest = geom.MaxCoordinate >> chunkBits
	within := func(numbers ...int32) bool {
		return slices.Min(numbers) >= -farthest && slices.Max(numbers) <= farthest+1
	}
	low, high := saved.low, saved.high
	if len(saved.types) <= int(unknown) || len(saved.types) > maxTypes+1 || len(saved.stacks) > MaxChunks+MaxDropped ||
		!within(low.X>>chunkBits, low.Y>>chunkBits, low.Z>>chunkBits, high.X>>chunkBits, high.Y>>chunkBits, high.Z>>chunkBits) ||
		saved.types[ground].check() != nil || low.X > high.X || low.Y > high.Y || low.Z > high.Z {
		return nil, errUnsound
	}
	t := New(saved.types[ground])
	if saved.streamed {
		t = t.Streamed()
	}
	for i, b := range saved.types[unknown+1:] {
		if b.check() != nil || t.intern(b) != unknown+1+typeID(i) {
			return nil, errUnsound
		}
	}
	if t.low, t.high = low, high; low != high {
		t.uneven.include(low.X, low.Z)
		t.uneven.include(high.X-1, high.Z-1)
	}
	for _, s := range saved.stacks {
		if !within(s.x, s.z) {
			return nil, errUnsound
		}
		if len(s.chunks) == 0 {
			t.unload(s.x<<chunkBits, s.z<<chunkBits)
		}
		for _, c := range s.chunks {
			if !within(c.level) || c.blocks == nil || int(slices.Max(c.blocks[:])) >= len(t.types) || t.chunks == MaxChunks {
				return nil, errUnsound
			}
			chunk := t.editable(s.x<<chunkBits, c.level<<chunkBits, s.z<<chunkBits)
			for cell, id := range c.blocks {
				chunk.set(int32(cell), id, t.types)
			}
		}
	}
	t.version = saved.version
	return t.Clone(), nil
}
