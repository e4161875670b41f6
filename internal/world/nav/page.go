package nav

import "github.com/throng/throng/internal/geom"

// A page is 64 by 64 columns, so that a line of it is one word.
const (
	pageBits = 6
	pageSize = 1 << pageBits
	pageMask = pageSize - 1
	pageRow  = pageSize + 2 // with a column of each neighbour
)

// What a column has at a page's height.
const (
	wall = iota
	smooth
	rough
)

// page is one height of the chart as bits, along which a search can jump.
type page struct {
	// By straight move, then by row or column. Bits count in the direction of the move.
	lines [4][pageSize]struct {
		stops, turns uint64
		opens        [2]uint64 // by side
	}
	diagonal [4][pageSize]uint64 // by move, then by row: whether it is open
	next     [4]*page
	corner   geom.Cell
	hasRough bool
	cells    [pageRow * pageRow]uint8
	slots    [pageSize * pageSize]int32 // each column's node, counted through all searches
}

func pageCell(x, z int32) int32 { return (z&pageMask+1)*pageRow + x&pageMask + 1 }

// isRough spares most pages the look at their cells, which are seldom in the cache.
func (p *page) isRough(x, z int32) bool { return p.hasRough && p.cells[pageCell(x, z)] == rough }

// pitches is how far each straight move goes in a page's cells.
var pitches = [4]int32{east: 1, west: -1, south: pageRow, north: -pageRow}

// sides lists the moves at right angles to each straight one.
var sides = [4][2]int{{south, north}, {south, north}, {east, west}, {east, west}}

// onLine returns the line of a column for a straight move, and its bit in that.
func onLine(move int, x, z int32) (line, bit int32) {
	if line, bit = z, x; move >= south {
		line, bit = x, z
	}
	return line & pageMask, (bit ^ -int32(move&1)) & pageMask
}

// opens reports whether a walker who moves straight into a cell has just passed a wall's end on one side.
func (p *page) opens(cell int32, move, side int) bool {
	return p.cells[cell+pitches[side]] != wall && p.cells[cell+pitches[side]-pitches[move]] == wall
}

func (c *Chart) pageAt(at geom.Cell) *page {
	at.X, at.Z = at.X&^pageMask, at.Z&^pageMask
	p := c.pages[at]
	if p == nil {
		p = &page{corner: at}
		c.readCells(p)
		p.findStops()
		c.pages[at], c.drawn = p, c.drawn+2 // it takes the memory of two tiles
	}
	return p
}

func (c *Chart) pageBeside(p *page, move int) *page {
	if p.next[move] == nil {
		p.next[move] = c.pageAt(geom.Cell{X: p.corner.X + moveX[move]*pageSize, Y: p.corner.Y, Z: p.corner.Z + moveZ[move]*pageSize})
	}
	return p.next[move]
}

func (c *Chart) readCells(p *page) {
	var t *tile
	for i := range int32(len(p.cells)) {
		at := geom.Cell{X: p.corner.X + i%pageRow - 1, Y: p.corner.Y, Z: p.corner.Z + i/pageRow - 1}
		if t == nil || t.x != at.X&^tileMask || t.z != at.Z&^tileMask {
			t = c.tileAt(at.X, at.Z)
		}
		// What cannot be entered from plain ground is as good as a wall, whose corners are not cut.
		if index := t.find(at); index >= 0 && t.places[index].ground.admits(plain) {
			if p.cells[i] = rough; t.places[index].smooth {
				p.cells[i] = smooth
			} else {
				p.hasRough = true
			}
		}
	}
}

func (p *page) findStops() {
	for i := range int32(pageSize * pageSize) {
		x, z := i&pageMask, i>>pageBits
		cell := pageCell(x, z)
		kind := p.cells[cell]
		for move := range 4 {
			row, bit := onLine(move, x, z)
			switch line := &p.lines[move][row]; {
			case kind == wall:
				line.stops |= 1 << bit
			case kind == rough || p.opens(cell, move, sides[move][0]) || p.opens(cell, move, sides[move][1]):
				line.stops |= 1 << bit
				line.turns |= 1 << bit
				for i, side := range sides[move] {
					if p.opens(cell, move, side) {
						line.opens[i] |= 1 << bit
					}
				}
			}
			across, down := partsOf(southEast + move)
			if a, b := pitches[across], pitches[down]; p.cells[cell+a] != wall && p.cells[cell+b] != wall && p.cells[cell+a+b] != wall {
				p.diagonal[move][z] |= 1 << x
			}
		}
	}
}

// forgetPages drops those of all heights that have a column between two corners.
func (c *Chart) forgetPages(x0, z0, x1, z1 int32) {
	for at := range c.pages {
		if at.X > x1 || at.X+pageMask < x0 || at.Z > z1 || at.Z+pageMask < z0 {
			continue
		}
		delete(c.pages, at)
		c.edition++
		for move := range 4 {
			if p := c.pages[geom.Cell{X: at.X + moveX[move]*pageSize, Y: at.Y, Z: at.Z + moveZ[move]*pageSize}]; p != nil {
				p.next[opposite[move]] = nil
			}
		}
	}
}
