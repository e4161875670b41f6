package nav

import (
	"math"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world/terrain"
)

// A tile is 16 by 16 columns of places, over one stack of chunks.
const (
	tileBits = 4
	tileSize = 1 << tileBits
	tileMask = tileSize - 1
	// maxTiles is how many a chart draws before it starts afresh.
	maxTiles = 1 << 15
)

// Build is all that a chart knows of a walker, in whole blocks. Walkers of one build share a chart.
type Build struct {
	Span, Height, Climb, Drop int32
	Opens, Reckless           bool
}

// BuildOf returns a walker's.
func BuildOf(w *terrain.Walker) Build {
	const slack = 1e-6
	up := func(x float64) int32 { return max(1, -int32(math.Floor(slack-x))) }
	return Build{up(float64(2 * w.Radius)), up(w.Height), int32(w.Climb + slack), int32(w.Drop + slack), w.Opens, w.Reckless}
}

// offset returns where in a block the places lie. A body that spans an even number of blocks goes along their edges.
func (b Build) offset() float64 { return float64(float64(b.Span&1) / 2) }

// Chart is the places where walkers of one build can stand, and the moves between them. One goroutine uses it at a time.
type Chart struct {
	terrain  *terrain.Terrain
	build    Build
	version  uint32 // of the terrain
	cheapest ground // that the terrain may have

	tiles     map[[2]int32]*tile
	pages     map[geom.Cell]*page
	untouched *layout // shared by all tiles of open ground
	drawn     int32   // tiles, counting those forgotten
	edition   uint32  // changes when tiles are forgotten

	lanes   uint32 // laid so far
	drafter drafter
	reach   reach
	search  search
	shared  []*field
	scratch queue
}

// NewChart returns an empty chart. Tell it of each edit with [Chart.Forget], or it starts afresh.
func NewChart(t *terrain.Terrain, w *terrain.Walker) *Chart {
	c := &Chart{terrain: t, build: BuildOf(w), tiles: map[[2]int32]*tile{}, pages: map[geom.Cell]*page{}}
	c.search.chart, c.search.walker = c, *w
	c.forgetAll()
	return c
}

// Prepare draws all that is built and the ground around it now, so that no search there has to.
func (c *Chart) Prepare() {
	c.refresh()
	c.search.makeRoom()
	shares := map[int32]int{}
	for corner := range c.terrain.Built {
		for i := int32(0); i < 9 && c.drawn < maxTiles/2; i++ {
			if t := c.tileAt(corner.X+(i%3-1)*tileSize, corner.Z+(i/3-1)*tileSize); !t.prepared {
				c.prepare(t, shares)
			}
		}
	}
}

func (c *Chart) prepare(t *tile, shares map[int32]int) {
	t.prepared = true
	c.costsOf(t.layout)
	c.entriesOf(t)
	for _, g := range t.gates {
		c.cross(spot{t, g.place}, g.move)
	}
	clear(shares)
	for i, p := range t.places {
		if p.smooth {
			// A level that is worth its page has a fair share of some tile.
			if shares[p.y]++; shares[p.y] == tileSize {
				c.pageAt(spot{t, int32(i)}.cell())
			}
		}
	}
}

// Forget takes note of one edit, between two corners.
func (c *Chart) Forget(a, b geom.Cell) {
	margin := c.build.Span/2 + 1
	if c.terrain.ChangedWholeStacks() {
		a, b = geom.Cell{X: min(a.X, b.X) &^ tileMask, Z: min(a.Z, b.Z) &^ tileMask}, geom.Cell{X: max(a.X, b.X) | tileMask, Z: max(a.Z, b.Z) | tileMask}
	}
	x0, x1 := (min(a.X, b.X)-margin)>>tileBits, (max(a.X, b.X)+margin)>>tileBits
	z0, z1 := (min(a.Z, b.Z)-margin)>>tileBits, (max(a.Z, b.Z)+margin)>>tileBits
	if c.version+1 != c.terrain.Version() || int64(x1-x0+1)*int64(z1-z0+1) > maxTiles {
		c.forgetAll()
		return
	}
	c.noteEdit()
	for z := z0; z <= z1; z++ {
		for x := x0; x <= x1; x++ {
			c.forgetTile(x, z)
		}
	}
	c.forgetPages(x0<<tileBits-1, z0<<tileBits-1, (x1+1)<<tileBits, (z1+1)<<tileBits)
}

func (c *Chart) forgetTile(x, z int32) {
	if c.tiles[[2]int32{x, z}] == nil {
		return
	}
	delete(c.tiles, [2]int32{x, z})
	c.edition++
	for i := range int32(9) {
		if t := c.tiles[[2]int32{x + i%3 - 1, z + i/3 - 1}]; t != nil {
			t.around[8-i], t.entries, t.entered = nil, t.entries[:0], false
		}
	}
}

func (c *Chart) forgetAll() {
	clear(c.tiles)
	clear(c.pages)
	c.drawn, c.edition = 0, c.edition+1
	c.noteEdit()
}

func (c *Chart) noteEdit() {
	was := c.cheapest
	if c.version, c.cheapest = c.terrain.Version(), plain; c.terrain.MayHaveRoads() {
		c.cheapest = road
	}
	if c.cheapest != was {
		c.edition++ // estimates have changed
	}
}

func (c *Chart) refresh() {
	if c.version != c.terrain.Version() || c.drawn > maxTiles {
		c.forgetAll()
	}
}

// tile is a layout at its place in the world.
type tile struct {
	*layout
	x, z     int32 // its lowest corner
	number   int32
	around   [9]*tile // those that were asked for, row by row
	entries  []entry
	entered  bool // entries are listed
	prepared bool
	regions  []region
	laid     uint32 // which lane it has
	lane     [tileSize]uint16
	slots    []int32 // by place: its node in the search of near goals, if that node says so too
}

// tileAt returns the tile around a column.
func (c *Chart) tileAt(x, z int32) *tile {
	key := [2]int32{x >> tileBits, z >> tileBits}
	t := c.tiles[key]
	if t == nil {
		t = &tile{x: x &^ tileMask, z: z &^ tileMask, number: c.drawn}
		t.layout, t.around[4] = c.draft(t.x, t.z), t
		t.regions, t.slots = make([]region, t.regionCount), make([]int32, len(t.places))
		for i := range t.regions {
			t.regions[i] = region{tile: t, number: uint16(i)}
		}
		c.tiles[key], c.drawn = t, c.drawn+1
	}
	return t
}

// beside returns the tile of a column that is given from another tile's corner, and lies in it or next to it.
func (c *Chart) beside(t *tile, x, z int32) *tile {
	other := &t.around[4+x>>tileBits+3*(z>>tileBits)]
	if *other == nil {
		*other = c.tileAt(t.x+x, t.z+z)
	}
	return *other
}

// spot is a place of a tile. The zero spot is none.
type spot struct {
	tile  *tile
	index int32
}

func (s spot) place() *place { return &s.tile.places[s.index] }

func (s spot) cell() geom.Cell {
	p := s.place()
	return geom.Cell{X: s.tile.x + p.x(), Y: p.y, Z: s.tile.z + p.z()}
}

// step returns where a move leads, which must be open.
func (c *Chart) step(s spot, move int) spot {
	p := s.place()
	x, z := p.x()+moveX[move], p.z()+moveZ[move]
	t := c.beside(s.tile, x, z)
	return spot{t, int32(t.first[columnOf(x, z)]) + int32(p.to[move])}
}

func (c *Chart) spotAt(at geom.Cell) spot {
	t := c.tileAt(at.X, at.Z)
	if i := t.find(at); i >= 0 {
		return spot{t, i}
	}
	return spot{}
}

// position returns where a walker stands at a place.
func (c *Chart) position(at geom.Cell) geom.Vec3 {
	return geom.Vec3{X: float64(at.X) + c.build.offset(), Y: float64(at.Y), Z: float64(at.Z) + c.build.offset()}
}

// nearest returns the cell of the grid that is nearest to a position.
func (c *Chart) nearest(at geom.Vec3) geom.Cell {
	shift := 0.5 - c.build.offset()
	return at.Add(geom.Vec3{X: shift, Z: shift}).Cell()
}

// Moves visits those from the place in a cell, if there is one. A plain block costs 1.
func (c *Chart) Moves(at geom.Cell, visit func(to geom.Cell, cost float64)) {
	c.refresh()
	if from := c.spotAt(at); from.tile != nil {
		for move, layer := range from.place().to {
			if layer != closed {
				to := c.step(from, move)
				visit(to.cell(), float64(moveCost(from.place(), to.place(), move))/straightCost)
			}
		}
	}
}
