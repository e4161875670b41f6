package terrain

import (
	"slices"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/pack"
)

// MaxReach is the farthest, in blocks, that a search for blocks looks.
const MaxReach = 128

// Set picks block types by name. The nil Set is empty. Air is named "Empty".
type Set struct {
	Parent           *Set
	Include, Exclude pack.Patterns
}

func (s *Set) has(b *blockType) bool {
	return s != nil && (s.Include.Match(b.id) || s.Parent.has(b)) && !s.Exclude.Match(b.id)
}

// In reports whether the block in a cell belongs to a set. An unknown one is in none.
func (t *Terrain) In(c geom.Cell, set *Set) bool {
	b := t.at(c.X, c.Y, c.Z)
	return b != &t.types[unknown] && set.has(b)
}

// Find visits, in a fixed order, each block of a set that is at most reach
// cells to the side of the centre and height cells above or below it.
func (t *Terrain) Find(set *Set, centre geom.Cell, reach, height int32, visit func(geom.Cell)) {
	t.scan(centre, min(reach, MaxReach), min(height, MaxReach), set.has, func(c geom.Cell, _ *blockType) { visit(c) })
}

// scan reads only the chunks whose index has a wanted type.
func (t *Terrain) scan(centre geom.Cell, reach, height int32, wanted func(*blockType) bool, visit func(geom.Cell, *blockType)) {
	low := geom.Cell{X: centre.X - reach, Y: centre.Y - height, Z: centre.Z - reach}
	high := geom.Cell{X: centre.X + reach, Y: centre.Y + height, Z: centre.Z + reach}
	var room [16]typeID
	for corner := range chunksBetween(low, high) {
		ids, c := room[:0], t.chunkAt(corner.X, corner.Y, corner.Z)
		for _, n := range c.counts {
			if n.id != unknown && wanted(&t.types[n.id]) {
				ids = append(ids, n.id)
			}
		}
		for y := max(low.Y, corner.Y); len(ids) > 0 && y <= min(high.Y, corner.Y+chunkMask); y++ {
			for z := max(low.Z, corner.Z); z <= min(high.Z, corner.Z+chunkMask); z++ {
				for x := max(low.X, corner.X); x <= min(high.X, corner.X+chunkMask); x++ {
					if id := c.blocks[cellIndex(x, y, z)]; slices.Contains(ids, id) {
						visit(geom.Cell{X: x, Y: y, Z: z}, &t.types[id])
					}
				}
			}
		}
	}
}
