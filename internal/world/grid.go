package world

import (
	"math/bits"
	"slices"

	"github.com/throng/throng/internal/geom"
)

// grid finds bodies by place. It is sorted by cell, so that a row of cells is one run of memory.
// The world wraps around it, which keeps its size in step with the bodies however far apart they are.
type grid struct {
	sorted       []located
	starts       []int32 // where each cell's bodies begin in sorted
	width, depth int32   // powers of two
	per          geom.Vec2
	bounds       bounds
}

// The cells in a block, of the grids for different ranges. A row costs a search more than a cell does, so cells are deep.
var (
	touchCells  = geom.Vec2{X: 1, Z: 1.0 / 4}
	senseCells  = geom.Vec2{X: 1.0 / 8, Z: 1.0 / 16}
	sparseCells = geom.Vec2{X: 1.0 / 16, Z: 1.0 / 32}
)

type located struct {
	pos  geom.Vec3
	slot int32
	mark Mark
}

type bounds struct{ low, high geom.Vec2 }

var noBounds = bounds{geom.Vec2{X: geom.MaxCoordinate, Z: geom.MaxCoordinate}, geom.Vec2{X: -geom.MaxCoordinate, Z: -geom.MaxCoordinate}}

func (b *bounds) include(at *geom.Vec3) {
	// These branches are all but never taken, which makes them quicker than min and max.
	if at.X < b.low.X {
		b.low.X = at.X
	}
	if at.X > b.high.X {
		b.high.X = at.X
	}
	if at.Z < b.low.Z {
		b.low.Z = at.Z
	}
	if at.Z > b.high.Z {
		b.high.Z = at.Z
	}
}

// cellOf rounds down without math.Floor, by way of a number that is never negative.
func cellOf(x, per float64) int32 { return int32(float64(x*per) + 2*geom.MaxCoordinate) }

// build sorts bodies that lie within some bounds.
func (g *grid) build(bodies []located, within bounds, per geom.Vec2) {
	count := len(bodies)
	if count > cap(g.sorted) {
		g.sorted = extend(g.sorted[:0], count)
	}
	g.sorted, g.per, g.bounds = g.sorted[:count], per, within
	if count == 0 {
		return
	}
	span := func(low, high, per float64) int { return bits.Len32(uint32(cellOf(high, per) - cellOf(low, per))) }
	across, down, most := span(within.low.X, within.high.X, per.X), span(within.low.Z, within.high.Z, per.Z), bits.Len(uint(count))+1
	for across+down > most {
		if across > down {
			across--
		} else {
			down--
		}
	}
	g.width, g.depth = 1<<across, 1<<down
	// Room for the largest grid, so that a herd that spreads allocates nothing.
	g.starts = slices.Grow(g.starts[:0], 1<<most+2)[:g.width*g.depth+2]
	starts, sorted, width, depth := g.starts, g.sorted, g.width, g.depth
	cell := func(at *geom.Vec3) int32 { return cellOf(at.Z, per.Z)&(depth-1)*width + cellOf(at.X, per.X)&(width-1) }
	clear(starts)
	for i := range bodies {
		starts[cell(&bodies[i].pos)+2]++
	}
	total := int32(0)
	for i, inCell := range starts {
		total += inCell
		starts[i] = total
	}
	for i := range bodies {
		next := &starts[cell(&bodies[i].pos)+1]
		sorted[*next] = bodies[i]
		*next++
	}
}

// runs yields stretches of bodies that include all within a radius of a place, each once.
func (g *grid) runs(at geom.Vec3, radius float64) func(func([]located) bool) {
	return func(yield func([]located) bool) {
		if len(g.sorted) == 0 {
			return
		}
		low, high := &g.bounds.low, &g.bounds.high
		x0, x1 := cellOf(geom.Clamp(at.X-radius, low.X, high.X), g.per.X), cellOf(geom.Clamp(at.X+radius, low.X, high.X), g.per.X)
		z0, z1 := cellOf(geom.Clamp(at.Z-radius, low.Z, high.Z), g.per.Z), cellOf(geom.Clamp(at.Z+radius, low.Z, high.Z), g.per.Z)
		first, length := x0&(g.width-1), min(x1-x0+1, g.width)
		wrapped := max(0, first+length-g.width)
		for z, last := z0, min(z1, z0+g.depth-1); z <= last; z++ {
			row := g.starts[z&(g.depth-1)*g.width:]
			if !yield(g.sorted[row[first]:row[first+length-wrapped]]) || wrapped > 0 && !yield(g.sorted[row[0]:row[wrapped]]) {
				return
			}
		}
	}
}

// around appends the bodies within a horizontal radius of a place, except the one in a slot.
func (g *grid) around(at geom.Vec3, radius float64, except int32, found []Neighbour) []Neighbour {
	for run := range g.runs(at, radius) {
		// Each is written, and kept or not by the count: a branch here would be guessed wrong half the time.
		count := len(found)
		found = slices.Grow(found, len(run))[:count+len(run)]
		for i := range run {
			other := &run[i]
			flat, rise := at.Toward(other.pos).LenSq(), other.pos.Y-at.Y
			found[count] = Neighbour{flat + float64(rise*rise), flat, other.slot, other.mark}
			count += oneIf(flat <= radius*radius) & oneIf(other.slot != except)
		}
		found = found[:count]
	}
	return found
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
