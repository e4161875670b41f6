// Package terrain is the blocks of a world: what can be stood on, seen through
// and found nearby.
//
// Wherever nothing was put, there is open flat ground whose surface is y = 0.
// Any number of goroutines may read a Terrain while none edits it.
package terrain

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/throng/throng/internal/geom"
)

// Block is a type of block. The zero Block is air.
type Block struct {
	Name  string
	Solid bool // bodies stand on it, and cannot enter it
	Clear bool // solid, but sight and daylight pass
	Water bool
	Road  bool  // path search prefers to walk on it
	Light uint8 // how far it shines, up to MaxLight blocks
}

// Grass is what the ground is made of unless a map says otherwise.
var Grass = Block{Name: "Soil_Grass", Solid: true}

// Limits of a terrain.
const (
	MaxLight  = 15
	MaxChunks = 1 << 17 // of 16³ blocks, a gibibyte in all
	maxTypes  = math.MaxUint16
)

const (
	chunkBits  = 4
	chunkSize  = 1 << chunkBits
	chunkMask  = chunkSize - 1
	chunkCells = chunkSize * chunkSize * chunkSize
)

type typeID uint16

const (
	air typeID = iota
	ground
)

type blockType struct {
	Block
	id string // the name in lower case, for block sets
}

type chunk struct {
	blocks [chunkCells]typeID
	counts []typeCount // which types it has, so that a search can pass it by
	owner  *owner
}

type typeCount struct {
	id    typeID
	count int32
}

// owner marks the chunks that a terrain shares with no clone, and may change in place.
type owner struct{ _ byte }

// Terrain is a world's blocks.
type Terrain struct {
	types     []blockType
	ids       map[Block]typeID
	chunks    map[uint64]*chunk
	levels    map[uint64][]int32 // of each stack's chunks
	low, high geom.Cell          // the box around all chunks; high is exclusive
	version   uint32
	paved     bool
	owner     *owner
	mark      *byte // new with every edit, and kept by clones
}

// New returns open flat ground made of the given solid block.
func New(floor Block) *Terrain {
	floor.Solid = true
	return &Terrain{
		types:  []blockType{air: {id: "empty"}, ground: {floor, strings.ToLower(floor.Name)}},
		ids:    map[Block]typeID{{}: air, floor: ground},
		chunks: map[uint64]*chunk{},
		paved:  floor.Road,
		mark:   new(byte),
		levels: map[uint64][]int32{},
	}
}

// Clone returns a copy that shares each chunk until either side edits it. A
// terrain that was not edited since its last Clone is only read.
func (t *Terrain) Clone() *Terrain {
	if t.owner != nil {
		t.owner = nil
	}
	c := *t
	c.types, c.ids, c.chunks = slices.Clone(t.types), maps.Clone(t.ids), maps.Clone(t.chunks)
	c.levels = maps.Clone(t.levels)
	return &c
}

// Version changes with every edit.
func (t *Terrain) Version() uint32 { return t.version }

// IsCopyOf reports whether two terrains are clones, of which neither was edited since.
func (t *Terrain) IsCopyOf(other *Terrain) bool { return t != nil && t.mark == other.mark }

// At returns the block in a cell.
func (t *Terrain) At(c geom.Cell) Block { return t.at(c.X, c.Y, c.Z).Block }

func (t *Terrain) at(x, y, z int32) *blockType {
	if t.covers(x, y, z) {
		if c := t.chunks[chunkKey(x, y, z)]; c != nil {
			return &t.types[c.blocks[cellIndex(x, y, z)]]
		}
	}
	return &t.types[untouched(y)]
}

// covers reports whether a cell lies in the box around all chunks. Beyond it, keys wrap round.
func (t *Terrain) covers(x, y, z int32) bool {
	return x >= t.low.X && x < t.high.X && z >= t.low.Z && z < t.high.Z && y >= t.low.Y && y < t.high.Y
}

func untouched(y int32) typeID {
	if y < 0 {
		return ground
	}
	return air
}

// isFlat reports whether nothing was put within margin of the line between two places, at any height.
func (t *Terrain) isFlat(a, b geom.Vec3, margin float64) bool {
	return len(t.chunks) == 0 ||
		max(a.X, b.X)+margin < float64(t.low.X) || min(a.X, b.X)-margin > float64(t.high.X) ||
		max(a.Z, b.Z)+margin < float64(t.low.Z) || min(a.Z, b.Z)-margin > float64(t.high.Z)
}

// Around returns a box around two places and all that is built, with a margin to the sides.
func (t *Terrain) Around(a, b geom.Vec3, margin float64) geom.Box {
	low, high := a, a
	if len(t.chunks) > 0 {
		low, high = t.low.Floor(), t.high.Floor()
	}
	box := geom.Box{
		Min: geom.Vec3{X: min(a.X, b.X, low.X), Y: min(a.Y, b.Y, low.Y), Z: min(a.Z, b.Z, low.Z)},
		Max: geom.Vec3{X: max(a.X, b.X, high.X), Y: max(a.Y, b.Y, high.Y), Z: max(a.Z, b.Z, high.Z)},
	}
	return box.Grow(geom.Vec3{X: margin, Z: margin})
}

func chunkKey(x, y, z int32) uint64 {
	const mask = 1<<21 - 1
	return uint64(x>>chunkBits&mask)<<42 | uint64(y>>chunkBits&mask)<<21 | uint64(z>>chunkBits&mask)
}

func cellIndex(x, y, z int32) int32 {
	return (y&chunkMask)<<(2*chunkBits) | (z&chunkMask)<<chunkBits | x&chunkMask
}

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
	t.version, t.mark = t.version+1, new(byte)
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
				c.set(cellIndex(x, y, z), id)
			}
		}
	}
	return nil
}

func (t *Terrain) admit(low, high geom.Cell, palette []Block) error {
	if !low.Centre().Valid() || !high.Centre().Valid() {
		return fmt.Errorf("blocks must lie within %d of the origin", geom.MaxCoordinate)
	}
	fresh := 0
	for _, b := range palette {
		if b.Light > MaxLight || b.Solid && b.Water {
			return fmt.Errorf("block %q: light goes up to %d, and water is not solid", b.Name, MaxLight)
		}
		if _, known := t.ids[b]; !known {
			fresh++
		}
	}
	if len(t.types)+fresh > maxTypes {
		return fmt.Errorf("the terrain would pass the limit of %d block types", maxTypes)
	}
	chunks := len(t.chunks)
	for corner := range chunksBetween(low, high) {
		if t.chunks[chunkKey(corner.X, corner.Y, corner.Z)] == nil {
			if chunks++; chunks > MaxChunks {
				return errTooManyChunks
			}
		}
	}
	return nil
}

var errTooManyChunks = errors.New("the terrain would pass the limit of 131,072 chunks of 16 blocks a side")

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

func (t *Terrain) intern(b Block) typeID {
	id, known := t.ids[b]
	if !known {
		id, t.paved = typeID(len(t.types)), t.paved || b.Road
		t.ids[b], t.types = id, append(t.types, blockType{b, strings.ToLower(b.Name)})
	}
	return id
}

// editable returns the chunk around a cell, made or copied so that it is t's alone.
func (t *Terrain) editable(x, y, z int32) *chunk {
	if t.owner == nil {
		t.owner = new(owner)
	}
	key := chunkKey(x, y, z)
	old := t.chunks[key]
	if old != nil && old.owner == t.owner {
		return old
	}
	c := &chunk{owner: t.owner}
	if old != nil {
		c.blocks, c.counts = old.blocks, slices.Clone(old.counts)
	} else {
		c.counts = []typeCount{{untouched(y), chunkCells}}
		for i := range c.blocks {
			c.blocks[i] = untouched(y)
		}
		t.include(geom.Cell{X: x &^ chunkMask, Y: y &^ chunkMask, Z: z &^ chunkMask})
	}
	t.chunks[key] = c
	return c
}

func (t *Terrain) include(corner geom.Cell) {
	if len(t.chunks) == 0 {
		t.low, t.high = corner, corner
	}
	t.low = geom.Cell{X: min(t.low.X, corner.X), Y: min(t.low.Y, corner.Y), Z: min(t.low.Z, corner.Z)}
	t.stack(corner)
	t.high = geom.Cell{X: max(t.high.X, corner.X+chunkSize), Y: max(t.high.Y, corner.Y+chunkSize), Z: max(t.high.Z, corner.Z+chunkSize)}
}

func (c *chunk) set(cell int32, id typeID) {
	if old := c.blocks[cell]; old != id {
		c.blocks[cell] = id
		c.count(old, -1)
		c.count(id, 1)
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

// WriteState writes all that the terrain holds, the same way on every machine.
func (t *Terrain) WriteState(w io.Writer) error {
	var data []byte
	for _, b := range t.types {
		data = fmt.Appendf(data, "%#v", b.Block)
	}
	for _, key := range slices.Sorted(maps.Keys(t.chunks)) {
		if _, err := w.Write(data); err != nil {
			return err
		}
		data = binary.LittleEndian.AppendUint64(data[:0], key)
		for _, id := range &t.chunks[key].blocks {
			data = binary.LittleEndian.AppendUint16(data, uint16(id))
		}
	}
	_, err := w.Write(data)
	return err
}
