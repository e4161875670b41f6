package terrain

import (
	"math"
	"slices"

	"github.com/throng/throng/internal/geom"
)

const (
	chunkBits    = 4
	chunkSize    = 1 << chunkBits
	chunkMask    = chunkSize - 1
	chunkColumns = chunkSize * chunkSize
	chunkCells   = chunkColumns * chunkSize
)

type chunk struct {
	traits traits      // of every block that it ever had
	counts []typeCount // which types it has, so that a search can pass it by
	owner  *owner
	// layers has, for the traits that moving and seeing ask for, a word for each column with a bit for each height.
	layers [harmful + 1][chunkColumns]uint16
	blocks [chunkCells]typeID
}

type typeCount struct {
	id    typeID
	count int32
}

// owner marks what a terrain shares with no clone, and may change in place.
type owner struct{ _ byte }

// The chunks that stand in where a stack has none. Nothing changes them.
var (
	airChunk     = chunkOf(air, 0)
	unknownChunk = chunkOf(unknown, unknownType.traits)
)

func chunkOf(id typeID, has traits) *chunk {
	c := &chunk{traits: has, counts: []typeCount{{id, chunkCells}}}
	for i := range c.blocks {
		c.blocks[i] = id
	}
	for t := range c.layers {
		for i := 0; i < chunkColumns && has.has(trait(t)); i++ {
			c.layers[t][i] = math.MaxUint16
		}
	}
	return c
}

func columnIndex(x, z int32) int32 { return (z&chunkMask)<<chunkBits | x&chunkMask }

func cellIndex(x, y, z int32) int32 { return (y&chunkMask)<<(2*chunkBits) | columnIndex(x, z) }

// is reports whether the block in a cell has one of the traits that are kept in layers.
func (c *chunk) is(t trait, x, y, z int32) bool {
	return c.layers[t][columnIndex(x, z)]>>(y&chunkMask)&1 != 0
}

func (c *chunk) set(cell int32, id typeID, types []blockType) {
	old := c.blocks[cell]
	if old == id {
		return
	}
	c.blocks[cell], c.traits = id, c.traits|types[id].traits
	c.count(old, -1)
	c.count(id, 1)
	changed := types[old].traits ^ types[id].traits
	for t := range c.layers {
		c.layers[t][cell&(chunkColumns-1)] ^= uint16(changed>>t&1) << (cell >> (2 * chunkBits) & chunkMask)
	}
}

func (c *chunk) count(id typeID, change int32) {
	i := slices.IndexFunc(c.counts, func(n typeCount) bool { return n.id == id })
	if i < 0 {
		c.counts = append(c.counts, typeCount{id, change})
	} else if c.counts[i].count += change; c.counts[i].count == 0 {
		c.counts = slices.Delete(c.counts, i, i+1)
	}
}

// chunksBetween yields the lowest corner of each chunk that a box touches.
func chunksBetween(low, high geom.Cell) func(func(geom.Cell) bool) {
	return func(yield func(geom.Cell) bool) {
		for y := low.Y &^ chunkMask; y <= high.Y; y += chunkSize {
			for z := low.Z &^ chunkMask; z <= high.Z; z += chunkSize {
				for x := low.X &^ chunkMask; x <= high.X; x += chunkSize {
					if !yield(geom.Cell{X: x, Y: y, Z: z}) {
						return
					}
				}
			}
		}
	}
}
