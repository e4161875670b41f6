package atlas

import (
	"errors"
	"image"
	"math/bits"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world/terrain"
)

const (
	tileSide = 64 // columns
	tileRim  = 4  // more columns on every side, whose shadows may fall in it
)

// Chart says which tiles a terrain has.
type Chart struct {
	Box       [4]int `json:"box"`    // the least x and z of all that is built, and then the greatest
	Ground    string `json:"ground"` // the block that lies around it
	Side      int    `json:"side"`   // the columns along a tile
	Rim       int    `json:"rim"`    // and those that it has beyond each edge
	MaxStride int    `json:"maxStride"`
}

// Key names a tile, which starts at the block X × Side × Stride.
type Key struct {
	X      int `json:"x"`
	Z      int `json:"z"`
	Stride int `json:"stride"` // blocks from one column to the next: a power of two
}

// Tile is some columns as plain data, row by row with its rim, for a viewer to paint at any size.
type Tile struct {
	Sorts   []Sort  `json:"sorts"`
	Cells   []int   `json:"cells"`   // each an index of Sorts
	Heights []int32 `json:"heights"` // at which one stands
}

// Sort is what some columns look like from above.
type Sort struct {
	Use   Use    `json:"use"`
	Block string `json:"block"`           // that one stands on
	Cover string `json:"cover,omitempty"` // and in, such as a plant
	Light uint8  `json:"light,omitempty"`
}

// ChartOf returns that of a terrain.
func ChartOf(t *terrain.Terrain) Chart {
	var area image.Rectangle
	if f := frameOf(t, nil); !t.IsBare() {
		area = f.area.Inset(margin)
	}
	tiles := uint(max(area.Dx(), area.Dy(), 1)-1) / (2 * tileSide)
	return Chart{[4]int{area.Min.X, area.Min.Y, area.Max.X, area.Max.Y}, t.Ground().Name, tileSide, tileRim, 1 << bits.Len(tiles)}
}

// Keys yields those of the tiles that show all that is built, the coarsest first.
func (c Chart) Keys(yield func(Key) bool) {
	for stride := c.MaxStride; stride > 0 && c.Box[0] < c.Box[2]; stride /= 2 {
		shift := bits.TrailingZeros(uint(tileSide * stride))
		for z := c.Box[1] >> shift; z <= (c.Box[3]-1)>>shift; z++ {
			for x := c.Box[0] >> shift; x <= (c.Box[2]-1)>>shift; x++ {
				if !yield(Key{x, z, stride}) {
					return
				}
			}
		}
	}
}

// Check fails for a key that no terrain has.
func (k Key) Check() error {
	const farthest = int(geom.MaxCoordinate)
	if k.Stride < 1 || k.Stride > farthest/tileSide*2 || k.Stride&(k.Stride-1) != 0 {
		return errors.New("a tile's stride is a power of two")
	} else if most := farthest/(tileSide*k.Stride) + 1; min(k.X, k.Z) < -most || max(k.X, k.Z) > most {
		return errors.New("that tile lies outside the world")
	}
	return nil
}

// TileOf returns one of a terrain's.
func TileOf(t *terrain.Terrain, k Key) Tile {
	f := frame{image.Rect(k.X, k.Z, k.X+1, k.Z+1), k.Stride, 1}
	f.area = image.Rectangle{f.area.Min.Mul(tileSide * k.Stride), f.area.Max.Mul(tileSide * k.Stride)}.Inset(-tileRim * k.Stride)
	var tile Tile
	numbers := map[Sort]int{}
	for i, top := range survey(t, f) {
		x, z := f.column(i)
		sort := Sort{Use: Unknown}
		if top.use != Unknown {
			under, in := t.At(geom.Cell{X: x, Y: top.sill - 1, Z: z}), t.At(geom.Cell{X: x, Y: top.sill, Z: z})
			sort = Sort{top.use, under.Name, in.Name, max(under.Light, in.Light)}
		}
		number, known := numbers[sort]
		if !known {
			number, numbers[sort] = len(tile.Sorts), len(tile.Sorts)
			tile.Sorts = append(tile.Sorts, sort)
		}
		tile.Cells, tile.Heights = append(tile.Cells, number), append(tile.Heights, top.sill)
	}
	return tile
}
