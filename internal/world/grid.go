package world

import (
	"math"
	"math/bits"
	"slices"

	"github.com/throng/throng/internal/geom"
)

// gridCell is the side of a cell in blocks: about half the range at which creatures notice each other.
const gridCell = 8

// gridSlack is how many blocks a body may have moved since the grid was built.
const gridSlack = 4

// grid finds bodies by place. It is built anew each tick, sorted by cell, so
// that a row of cells is one run of memory. The world wraps around it, which
// keeps its size in step with the bodies however far apart they are.
type grid struct {
	added        []int32 // slots
	sorted       []located
	cells        []int32 // of each added body
	starts       []int32 // where each cell's bodies begin in sorted
	width, depth int32   // powers of two
	low, high    geom.Vec2
}

type located struct {
	pos  geom.Vec3
	slot int32
	mark Mark
}

func gridIndex(x float64) int32 { return int32(math.Floor(x * (1.0 / gridCell))) }

func (g *grid) add(v *View, slot int32) {
	if len(g.added) == 0 {
		g.low, g.high = v.Pos.Flat(), v.Pos.Flat()
	}
	if x := v.Pos.X; x < g.low.X {
		g.low.X = x
	} else if x > g.high.X {
		g.high.X = x
	}
	if z := v.Pos.Z; z < g.low.Z {
		g.low.Z = z
	} else if z > g.high.Z {
		g.high.Z = z
	}
	g.added = append(g.added, slot)
}

// build sorts what was added since the last build.
func (g *grid) build(views []View) {
	count := len(g.added)
	g.sorted = slices.Grow(g.sorted[:0], count)[:count]
	if count == 0 {
		return
	}
	span := func(low, high float64) int { return bits.Len32(uint32(gridIndex(high) - gridIndex(low))) }
	across, down, most := span(g.low.X, g.high.X), span(g.low.Z, g.high.Z), bits.Len(uint(count))+1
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
	clear(g.starts)
	g.cells = slices.Grow(g.cells[:0], count)[:count]
	for i, slot := range g.added {
		pos := &views[slot].Pos
		g.cells[i] = gridIndex(pos.Z)&(g.depth-1)*g.width + gridIndex(pos.X)&(g.width-1)
		g.starts[g.cells[i]+2]++
	}
	for i := 2; i < len(g.starts); i++ {
		g.starts[i] += g.starts[i-1]
	}
	for i, cell := range g.cells {
		v := &views[g.added[i]]
		g.sorted[g.starts[cell+1]] = located{v.Pos, g.added[i], v.Mark()}
		g.starts[cell+1]++
	}
	g.added = g.added[:0]
}

// runs yields stretches of bodies that include all within a radius of a place, each once.
func (g *grid) runs(at geom.Vec3, radius float64) func(func([]located) bool) {
	return func(yield func([]located) bool) {
		if len(g.sorted) == 0 {
			return
		}
		x0, x1 := gridIndex(geom.Clamp(at.X-radius, g.low.X, g.high.X)), gridIndex(geom.Clamp(at.X+radius, g.low.X, g.high.X))
		z0, z1 := gridIndex(geom.Clamp(at.Z-radius, g.low.Z, g.high.Z)), gridIndex(geom.Clamp(at.Z+radius, g.low.Z, g.high.Z))
		first, length := x0&(g.width-1), min(x1-x0+1, g.width)
		wrapped := max(0, first+length-g.width)
		for z := z0; z <= min(z1, z0+g.depth-1); z++ {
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
