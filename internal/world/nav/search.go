// Package nav finds ways for walkers over a terrain.
//
// A search is bounded by a count of nodes, never by time, and allocates
// nothing after the first.
package nav

import (
	"math"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world/terrain"
)

// How many places one search may consider.
const (
	MaxNodes    = 8192
	MaxFarNodes = 1 << 19 // if the searcher is Far
)

// offGrid is the farthest that a goal can lie from a place of the grid. It is
// rounded up, since a goal in whole numbers lies exactly that far.
const offGrid = math.Sqrt2/2 + 1e-6

// The cost of a block walked, by what is underfoot.
const (
	roadCost   = 0.8
	wadingCost = 4
	climbCost  = 0.5 // more, for each block up or down
)

// Goal is where a walker wants to be.
type Goal struct {
	At     geom.Vec3
	Within float64 // horizontal distance that counts as there
	// Below and Above bound how much higher than the walker At may then be.
	Below, Above float64
}

// Reached reports whether a place counts as there, given some slack to the side.
func (g *Goal) Reached(at geom.Vec3, slack float64) bool {
	rise, within := g.At.Y-at.Y, g.Within+slack
	return at.Toward(g.At).LenSq() <= within*within && rise >= g.Below && rise <= g.Above
}

// Result is how a search ended.
type Result struct {
	Found bool    // else the path leads to the closest place seen
	Gain  float64 // how much closer to the goal that end is than the start
	Nodes int
}

type node struct {
	at     geom.Vec3
	cost   float64
	parent int32
	water  terrain.Depth
	road   bool
	closed bool
}

// Searcher holds the room that searches work in. The zero Searcher is ready to use.
type Searcher struct {
	// Far lets a search on foot go on for long, but not out into the open ground around what is built.
	Far bool

	nodes []node
	known map[geom.Cell]int32
	open  queue
	trail []int32
}

var directions = [...]geom.Vec2{{X: 1}, {X: -1}, {Z: 1}, {Z: -1}, {X: 1, Z: 1}, {X: 1, Z: -1}, {X: -1, Z: 1}, {X: -1, Z: -1}}

// Search finds a way from a place to a goal with A*, and writes it to path.
func (s *Searcher) Search(t *terrain.Terrain, w *terrain.Walker, from geom.Vec3, goal *Goal, path *Path) Result {
	if goal.Reached(from, 0) {
		*path = Path{}
		return Result{Found: true, Nodes: 1}
	}
	best, result := s.explore(t, w, from, goal)
	*path = Path{}
	s.trace(best, path.add, walksStraight(t, w))
	return result
}

// Way is Search for whoever needs all of the way at once. It returns the corners after the start, or false if there is none.
func (s *Searcher) Way(t *terrain.Terrain, w *terrain.Walker, from geom.Vec3, goal *Goal) (corners []geom.Vec3, found bool) {
	best, result := s.explore(t, w, from, goal)
	if result.Found {
		s.trace(best, func(corner geom.Vec3) bool {
			corners = append(corners, corner)
			return true
		}, walksStraight(t, w))
	}
	return corners, result.Found
}

func walksStraight(t *terrain.Terrain, w *terrain.Walker) func(start geom.Vec3, here, next *node) bool {
	return func(start geom.Vec3, here, next *node) bool {
		end, whole := t.Stride(start, start.Toward(next.at), w)
		return whole && end.Y == next.at.Y && here.road == next.road
	}
}

// explore returns the node at the goal, or else the one closest to it.
func (s *Searcher) explore(t *terrain.Terrain, w *terrain.Walker, from geom.Vec3, goal *Goal) (int32, Result) {
	s.begin(t, w, from, goal)
	best, bestLeft, found := int32(0), from.Dist(goal.At), false
	limit, area := MaxNodes, t.Around(from, goal.At, w.Radius+2)
	if s.Far {
		limit = MaxFarNodes
	}
	for len(s.open) > 0 && !found {
		index := s.open.pop()
		n := &s.nodes[index]
		if n.closed {
			continue
		}
		n.closed = true
		found = goal.Reached(n.at, max(0, offGrid-goal.Within))
		if left := n.at.Dist(goal.At); found || left < bestLeft {
			best, bestLeft = index, left
		}
		if !found && len(s.nodes)+len(directions) <= limit && (!s.Far || area.Nearest(n.at).Flat() == n.at.Flat()) {
			for _, move := range directions {
				s.try(t, w, index, move, goal)
			}
		}
	}
	return best, Result{found, from.Dist(goal.At) - bestLeft, len(s.nodes)}
}

func (s *Searcher) reset(start node) {
	if s.known == nil {
		s.nodes, s.known = make([]node, 0, MaxNodes), make(map[geom.Cell]int32, MaxNodes)
		// A node is queued again for each cheaper way to it.
		s.open, s.trail = make(queue, 0, 4*MaxNodes), make([]int32, 0, MaxNodes)
	}
	clear(s.known)
	s.nodes, s.open = append(s.nodes[:0], start), s.open[:0]
}

// gridOffset returns where in a block the places of the grid lie. A body that spans an even number of blocks goes along their edges.
func gridOffset(w *terrain.Walker) float64 {
	if span := -math.Floor(-2 * w.Radius); math.Mod(span, 2) == 0 {
		return 0
	}
	return 0.5
}

// begin steps from wherever the walker stands to the four nearest places of the grid.
func (s *Searcher) begin(t *terrain.Terrain, w *terrain.Walker, from geom.Vec3, goal *Goal) {
	s.reset(node{at: from, parent: -1, water: t.WaterAt(from), closed: true})
	offset := gridOffset(w)
	corner := geom.Vec2{X: math.Floor(from.X-offset) + offset, Z: math.Floor(from.Z-offset) + offset}
	for _, d := range [...]geom.Vec2{{}, {X: 1}, {Z: 1}, {X: 1, Z: 1}} {
		move := corner.Add(d).Sub(from.Flat())
		if end, whole := t.Wade(from, move, w); whole {
			footing, _ := t.Step(end, geom.Vec2{}, w) // it stands there already
			s.reach(0, move, footing, goal)
		}
	}
}

// try takes a move between two places of the grid.
func (s *Searcher) try(t *terrain.Terrain, w *terrain.Walker, parent int32, move geom.Vec2, goal *Goal) {
	from, half := &s.nodes[parent], move.Scale(0.5)
	// Halfway, the outline covers every column that the move touches.
	middle, ok := t.Step(from.at, half, w)
	if !ok {
		return
	}
	at := from.at.Shift(half)
	at.Y = middle.Y
	footing, ok := t.Step(at, half, w)
	if !ok || max(middle.Water, footing.Water) == terrain.Deep && from.water != terrain.Deep {
		return
	}
	s.reach(parent, move, footing, goal)
}

// reach queues the place where a move ends, unless a way to it as cheap is known.
func (s *Searcher) reach(parent int32, move geom.Vec2, footing terrain.Footing, goal *Goal) {
	from := &s.nodes[parent]
	// Rounding to the grid keeps the first step's error out of the cell's name.
	at := from.at.Shift(move)
	at = geom.Vec3{X: float64(math.Round(at.X*2) / 2), Y: footing.Y, Z: float64(math.Round(at.Z*2) / 2)}
	rate := 1.0
	if footing.Water != terrain.Dry {
		rate = wadingCost
	} else if footing.Road {
		rate = roadCost
	}
	cost := from.cost + float64(move.Len()*rate) + float64(math.Abs(at.Y-from.at.Y)*climbCost)
	index, seen := s.known[at.Cell()]
	if !seen {
		index = int32(len(s.nodes))
		s.known[at.Cell()], s.nodes = index, append(s.nodes, node{})
	} else if s.nodes[index].closed || s.nodes[index].cost <= cost {
		return
	}
	s.nodes[index] = node{at: at, cost: cost, parent: parent, water: footing.Water, road: footing.Road}
	dx, dz := math.Abs(goal.At.X-at.X), math.Abs(goal.At.Z-at.Z)
	// The slight overestimate settles ties in favour of the place nearer the goal.
	s.open.push(cost+float64(1.001*(max(dx, dz)+float64((math.Sqrt2-1)*min(dx, dz)))), index)
}
