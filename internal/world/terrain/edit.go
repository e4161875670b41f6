package terrain

import (
	"errors"
	"fmt"
	"slices"

	"github.com/throng/throng/internal/geom"
)

// MaxChunks is how many a terrain holds at once, each of 16³ blocks and 11 KiB.
const MaxChunks = 1 << 17

var (
	errTooManyChunks = errors.New("the terrain would pass the limit of 131,072 chunks of 16 blocks a side")
	errTooFar        = fmt.Errorf("blocks must lie within %d of the origin", geom.MaxCoordinate)
)

// Fill puts one block in every cell between two corners, both included.
func (t *Terrain) Fill(a, b geom.Cell, block Block) error {
	low := geom.Cell{X: min(a.X, b.X), Y: min(a.Y, b.Y), Z: min(a.Z, b.Z)}
	high := geom.Cell{X: max(a.X, b.X), Y: max(a.Y, b.Y), Z: max(a.Z, b.Z)}
	return t.write(low, high, []Block{block}, nil)
}

// Put writes a box of blocks whose lowest corner is at. Cells holds indexes
// into the palette, with x changing fastest, then z, then y.
func (t *Terrain) Put(at geom.Cell, size [3]int, palette []Block, cells []uint16) error {
	if min(size[0], size[1], size[2]) < 1 || float64(size[0])*float64(size[1])*float64(size[2]) != float64(len(cells)) {
		return fmt.Errorf("a box of %d by %d by %d blocks cannot have %d cells", size[0], size[1], size[2], len(cells))
	}
	if most := slices.Max(cells); int(most) >= len(palette) {
		return fmt.Errorf("a cell has block %d, but the palette has only %d blocks", most, len(palette))
	}
	return t.write(at, geom.Cell{X: at.X + int32(size[0]-1), Y: at.Y + int32(size[1]-1), Z: at.Z + int32(size[2]-1)}, palette, cells)
}

// write changes nothing if it fails. Without cells, all get the palette's first block.
func (t *Terrain) write(low, high geom.Cell, palette []Block, cells []uint16) error {
	if err := t.admit(low, high, palette); err != nil {
		return err
	}
	ids := make([]typeID, len(palette))
	for i, block := range palette {
		ids[i] = t.intern(block)
	}
	t.beginEdit()
	next := 0
	for y := low.Y; y <= high.Y; y++ {
		for z := low.Z; z <= high.Z; z++ {
			var c *chunk
			for x := low.X; x <= high.X; x++ {
				if c == nil || x&chunkMask == 0 {
					c = t.editable(x, y, z)
				}
				id := ids[0]
				if cells != nil {
					id = ids[cells[next]]
					next++
				}
				c.set(cellIndex(x, y, z), id, t.types)
			}
		}
	}
	return nil
}

func (t *Terrain) beginEdit() { t.version, t.mark, t.wholeStacks = t.version+1, new(byte), false }

func (t *Terrain) admit(low, high geom.Cell, palette []Block) error {
	if !low.Centre().Valid() || !high.Centre().Valid() {
		return errTooFar
	}
	fresh := 0
	for _, b := range palette {
		if err := b.check(); err != nil {
			return err
		}
		b.Solid = b.Solid || b.Door
		if _, known := t.ids[b]; !known {
			fresh++
		}
	}
	if len(t.types)+fresh > maxTypes {
		return fmt.Errorf("the terrain would pass the limit of %d block types", maxTypes)
	}
	chunks := t.chunks
	for corner := range chunksBetween(low, high) {
		if _, found := t.stackAt(corner.X, corner.Z).find(corner.Y >> chunkBits); !found {
			if chunks++; chunks > MaxChunks {
				return errTooManyChunks
			}
		}
	}
	return nil
}

func (t *Terrain) intern(b Block) typeID {
	b.Solid = b.Solid || b.Door
	id, known := t.ids[b]
	if !known {
		id = typeID(len(t.types))
		t.ids[b], t.types = id, append(t.types, typeOf(b))
		t.traits |= t.types[id].traits
	}
	return id
}

// editable returns the chunk around a cell, made or copied so that it is t's alone.
func (t *Terrain) editable(x, y, z int32) *chunk {
	if t.owner == nil {
		t.owner = new(owner)
	}
	s, level := t.load(x, z), y>>chunkBits
	old := t.chunkIn(s, level)
	if old.owner == t.owner {
		return old
	}
	c := new(*old)
	c.counts, c.owner = slices.Clone(old.counts), t.owner
	if s.owner != t.owner {
		s.tiers, s.owner = slices.Clone(s.tiers), t.owner
	}
	if i, found := s.find(level); found {
		s.tiers[i].chunk = c
	} else {
		s.tiers = slices.Insert(s.tiers, i, tier{level, c})
		t.include(geom.Cell{X: x &^ chunkMask, Y: y &^ chunkMask, Z: z &^ chunkMask})
	}
	return c
}

// include takes note of a new chunk.
func (t *Terrain) include(corner geom.Cell) {
	if t.low == t.high {
		t.low, t.high = corner, corner
	}
	t.low = geom.Cell{X: min(t.low.X, corner.X), Y: min(t.low.Y, corner.Y), Z: min(t.low.Z, corner.Z)}
	t.high = geom.Cell{X: max(t.high.X, corner.X+chunkSize), Y: max(t.high.Y, corner.Y+chunkSize), Z: max(t.high.Z, corner.Z+chunkSize)}
	t.uneven.include(corner.X, corner.Z)
	t.chunks++
}
