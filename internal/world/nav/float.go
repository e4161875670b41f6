package nav

import (
	"math"
	"slices"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world/terrain"
)

// floatingMoves are the steps of a flier or a swimmer. Smoothing makes slopes of them.
var floatingMoves = [...]geom.Vec3{{X: 1}, {X: -1}, {Z: 1}, {Z: -1}, {Y: 1}, {Y: -1},
	{X: 1, Z: 1}, {X: 1, Z: -1}, {X: -1, Z: 1}, {X: -1, Z: -1}}

// greed is how much the search in three dimensions favours places near the
// goal. Open air has so many equal ways that an exact search would drown in them.
const greed = 2

const (
	maxFloatingNodes = 8192
	// maxLeg is how many nodes one straight leg may replace. It bounds the cost of smoothing.
	maxLeg = 24
)

type floatingNode struct {
	at     geom.Vec3
	cost   float64
	parent int32
}

// Floater holds the room in which ways through air and water are sought. The zero Floater is ready to use.
type Floater struct {
	nodes []floatingNode
	known map[geom.Cell]bool
	open  queue
	trail []int32
}

// Search finds a way, and writes it to path.
func (s *Floater) Search(t *terrain.Terrain, w *terrain.Walker, m terrain.Medium, from geom.Vec3, goal *Goal, path *Path) Result {
	if s.known == nil {
		s.known = map[geom.Cell]bool{}
	}
	clear(s.known)
	s.nodes, s.open = append(s.nodes[:0], floatingNode{at: from, parent: -1}), s.open[:0]
	try := func(parent int32, to geom.Vec3) {
		start := &s.nodes[parent]
		cost := start.cost + start.at.Dist(to)
		if s.known[to.Cell()] {
			return
		}
		if _, whole := t.Float(start.at, to.Sub(start.at), w, m); whole {
			s.known[to.Cell()] = true
			s.open.push(int32(min((cost+float64(greed*to.Dist(goal.At)))*straightCost, never)), int32(len(s.nodes)))
			s.nodes = append(s.nodes, floatingNode{at: to, cost: cost, parent: parent})
		}
	}
	offset := BuildOf(w).offset()
	nearest := geom.Vec3{X: math.Round(from.X-offset) + offset, Y: math.Floor(from.Y), Z: math.Round(from.Z-offset) + offset}
	try(0, nearest)
	for _, move := range floatingMoves {
		try(0, nearest.Add(move))
	}
	best, bestLeft, found := int32(0), from.Dist(goal.At), false
	for len(s.open) > 0 && !found {
		index := s.open.pop()
		at := s.nodes[index].at
		found = goal.holds(at)
		if left := at.Dist(goal.At); found || left < bestLeft {
			best, bestLeft = index, left
		}
		if !found && len(s.nodes)+len(floatingMoves) <= maxFloatingNodes {
			for _, move := range floatingMoves {
				try(index, at.Add(move))
			}
		}
	}
	*path = Path{}
	s.trace(best, path.add, func(start, end geom.Vec3) bool {
		_, whole := t.Float(start, end.Sub(start), w, m)
		return whole
	})
	return Result{Found: found, Gain: from.Dist(goal.At) - bestLeft, Nodes: len(s.nodes)}
}

// trace yields the way to a node, with each run that can be taken straight as one leg.
func (s *Floater) trace(end int32, yield func(geom.Vec3) bool, straight func(start, end geom.Vec3) bool) {
	s.trail = s.trail[:0]
	for i := end; i >= 0; i = s.nodes[i].parent {
		s.trail = append(s.trail, i)
	}
	slices.Reverse(s.trail)
	for from := 0; from < len(s.trail)-1; {
		start, to := s.nodes[s.trail[from]].at, from+1
		for ; to+1 < len(s.trail) && to-from < maxLeg; to++ {
			if !straight(start, s.nodes[s.trail[to+1]].at) {
				break
			}
		}
		// The body may be at the first place of the grid already.
		if corner := s.nodes[s.trail[to]].at; corner != start && !yield(corner) {
			return
		}
		from = to
	}
}
