// Package terrain is the blocks of a world: what can be stood on, seen through
// and found nearby.
//
// Wherever nothing was put, there is open flat ground whose surface is y = 0,
// unless that place is unknown: see [Terrain.Drop] and [Terrain.Streamed].
// Any number of goroutines may read a Terrain while none edits it.
package terrain

import (
	"maps"
	"math"
	"slices"

	"github.com/throng/throng/internal/geom"
)

// Terrain is a world's blocks.
type Terrain struct {
	uneven  area // outside it there is only untouched ground
	stacks  stackTable
	absent  *stack // stands in for those that the table lacks
	bedrock *chunk // stands in for untouched ground
	types   []blockType
	traits  traits // of all the types
	version uint32

	ids             map[Block]typeID
	chunks, dropped int
	low, high       geom.Cell // the box around all chunks that it ever had; high is exclusive
	wholeStacks     bool      // the last edit loaded or dropped one
	owner           *owner
	mark            *byte // new with every edit, and kept by clones
}

// area is a rectangle seen from above.
type area struct{ west, east, north, south float64 }

var nowhere = area{math.Inf(1), math.Inf(-1), math.Inf(1), math.Inf(-1)}

// include widens the area to the stack around a column.
func (a *area) include(x, z int32) {
	west, north := float64(x&^chunkMask), float64(z&^chunkMask)
	*a = area{min(a.west, west), max(a.east, west+chunkSize), min(a.north, north), max(a.south, north+chunkSize)}
}

// New returns open flat ground made of the given block, which is taken to be solid, harmless and no door.
func New(floor Block) *Terrain {
	floor.Solid, floor.Door, floor.Avoid, floor.Harm = true, false, false, 0
	soil := typeOf(floor)
	return &Terrain{
		uneven:  nowhere,
		stacks:  newStackTable(8),
		absent:  untouchedStack,
		bedrock: chunkOf(ground, soil.traits),
		types:   []blockType{air: {id: "empty"}, ground: soil, unknown: unknownType},
		traits:  soil.traits,
		ids:     map[Block]typeID{{}: air, floor: ground},
		mark:    new(byte),
	}
}

// Clone returns a copy that shares each chunk until either side edits it. A
// terrain that was not edited since its last Clone is only read.
func (t *Terrain) Clone() *Terrain {
	if t.owner != nil {
		t.owner = nil
	}
	c := *t
	c.types, c.ids, c.stacks.slots = slices.Clone(t.types), maps.Clone(t.ids), slices.Clone(t.stacks.slots)
	return &c
}

// Version changes with every edit.
func (t *Terrain) Version() uint32 { return t.version }

// IsCopyOf reports whether two terrains are clones, of which neither was edited since.
func (t *Terrain) IsCopyOf(other *Terrain) bool { return t != nil && t.mark == other.mark }

// At returns the block in a cell.
func (t *Terrain) At(c geom.Cell) Block { return t.at(c.X, c.Y, c.Z).Block }

func (t *Terrain) at(x, y, z int32) *blockType {
	return &t.types[t.chunkAt(x, y, z).blocks[cellIndex(x, y, z)]]
}

// isFlat reports whether there is only untouched ground within margin of the line between two places.
func (t *Terrain) isFlat(a, b geom.Vec3, margin float64) bool {
	u := &t.uneven
	return a.X+margin < u.west && b.X+margin < u.west || a.X-margin > u.east && b.X-margin > u.east ||
		a.Z+margin < u.north && b.Z+margin < u.north || a.Z-margin > u.south && b.Z-margin > u.south
}

// Around returns a box around two places and all that was ever built, with a margin to the sides.
func (t *Terrain) Around(a, b geom.Vec3, margin float64) geom.Box {
	low, high := a, a
	if t.low != t.high {
		low, high = t.low.Floor(), t.high.Floor()
	}
	box := geom.Box{
		Min: geom.Vec3{X: min(a.X, b.X, low.X), Y: min(a.Y, b.Y, low.Y), Z: min(a.Z, b.Z, low.Z)},
		Max: geom.Vec3{X: max(a.X, b.X, high.X), Y: max(a.Y, b.Y, high.Y), Z: max(a.Z, b.Z, high.Z)},
	}
	return box.Grow(geom.Vec3{X: margin, Z: margin})
}
