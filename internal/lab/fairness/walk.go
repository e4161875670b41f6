package fairness

import (
	"math"

	"github.com/throng/throng/internal/geom"
)

// tile is what a column of blocks is to a player at some height. Most walks meet only the plain sorts, which spares asking the terrain.
type tile uint8

const (
	unseen tile = iota
	level
	wall
	uneven // a step, a drop or water
)

// storey is the tiles around an arena at one height.
type storey struct {
	corner geom.Cell
	side   int32
	tiles  []tile
}

// mostStoreys bounds their memory.
const mostStoreys = 64

func (g *ground) storeyAt(y int32) *storey {
	for _, s := range g.storeys {
		if s.corner.Y == y {
			return s
		}
	}
	if len(g.storeys) == mostStoreys {
		return &storey{}
	}
	half, centre := int32(g.Radius)+outskirts, g.At.Cell()
	s := &storey{geom.Cell{X: centre.X - half, Y: y, Z: centre.Z - half}, 2 * half, make([]tile, 4*half*half)}
	g.storeys = append(g.storeys, s)
	return s
}

func (g *ground) tileAt(s *storey, x, z int32) tile {
	across, down := x-s.corner.X, z-s.corner.Z
	if min(across, down) < 0 || max(across, down) >= s.side {
		return uneven
	}
	t := &s.tiles[down*s.side+across]
	if *t == unseen {
		switch feet := g.Terrain.At(geom.Cell{X: x, Y: s.corner.Y, Z: z}); {
		case g.Terrain.At(geom.Cell{X: x, Y: s.corner.Y + 1, Z: z}).Solid:
			*t = wall
		case !feet.Solid && !feet.Water && g.Terrain.At(geom.Cell{X: x, Y: s.corner.Y - 1, Z: z}).Solid:
			*t = level
		default:
			*t = uneven
		}
	}
	return *t
}

// swept returns the hardest sort of tile that a player's outline passes over.
func (g *ground) swept(from geom.Vec3, move geom.Vec2) tile {
	s, hardest := g.storeyAt(int32(from.Y)), level
	r := player.Radius - 1e-6 // as for the terrain, to touch a block is not to be in it
	for x := math.Floor(min(from.X, from.X+move.X) - r); x <= max(from.X, from.X+move.X)+r; x++ {
		a, b := from.Z, from.Z+move.Z
		if move.X != 0 {
			a, b = geom.Lerp(a, b, geom.Clamp((x-r-from.X)/move.X, 0, 1)), geom.Lerp(a, b, geom.Clamp((x+1+r-from.X)/move.X, 0, 1))
		}
		for z, last := int32(math.Floor(min(a, b)-r)), int32(math.Floor(max(a, b)+r)); z <= last; z++ {
			if hardest = max(hardest, g.tileAt(s, int32(x), z)); hardest == uneven {
				return uneven
			}
		}
	}
	return hardest
}

// walk goes straight as a player does. It reports whether that is possible, and if so where it ends.
func (g *ground) walk(from geom.Vec3, direction geom.Vec2, length float64) (geom.Vec3, bool) {
	if g.open() {
		return from.Shift(direction.Scale(length)), true
	}
	// Most walks that fail do so at once, so the first stretch is short.
	for stretch := 1.0; length > 0; stretch, length = 4, length-stretch {
		switch move := direction.Scale(min(length, stretch)); g.swept(from, move) {
		case level:
			from = from.Shift(move)
		case wall:
			return from, false
		default:
			var whole bool
			if from, whole = g.Terrain.Wade(from, move, player); !whole {
				return from, false
			}
		}
	}
	return from, true
}

func (g *ground) joins(from, to geom.Vec3) bool {
	line := from.Toward(to)
	end, whole := g.walk(from, line.Unit(axes[0]), line.Len())
	return whole && end.Y == to.Y
}
