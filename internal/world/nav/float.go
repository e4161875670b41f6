package nav

import (
	"math"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world/terrain"
)

// floatingMoves are the steps of a flier or a swimmer. Smoothing makes slopes of them.
var floatingMoves = [...]geom.Vec3{{X: 1}, {X: -1}, {Z: 1}, {Z: -1}, {Y: 1}, {Y: -1},
	{X: 1, Z: 1}, {X: 1, Z: -1}, {X: -1, Z: 1}, {X: -1, Z: -1}}

// greed is how much the search in three dimensions favours places near the
// goal. Open air has so many equal ways that an exact search would drown in them.
const greed = 2

// SearchFloating finds a way through air or water, and writes it to path.
func (s *Searcher) SearchFloating(t *terrain.Terrain, w *terrain.Walker, m terrain.Medium, from geom.Vec3, goal *Goal, path *Path) Result {
	s.reset(node{at: from, parent: -1, closed: true})
	try := func(parent int32, to geom.Vec3) {
		start := &s.nodes[parent]
		cost := start.cost + start.at.Dist(to)
		if _, seen := s.known[to.Cell()]; seen {
			return
		}
		if _, whole := t.Float(start.at, to.Sub(start.at), w, m); whole {
			s.known[to.Cell()] = int32(len(s.nodes))
			s.open.push(cost+float64(greed*to.Dist(goal.At)), int32(len(s.nodes)))
			s.nodes = append(s.nodes, node{at: to, cost: cost, parent: parent})
		}
	}
	offset := gridOffset(w)
	nearest := geom.Vec3{X: math.Round(from.X-offset) + offset, Y: math.Floor(from.Y), Z: math.Round(from.Z-offset) + offset}
	try(0, nearest)
	for _, move := range floatingMoves {
		try(0, nearest.Add(move))
	}
	best, bestLeft, found := int32(0), from.Dist(goal.At), false
	for len(s.open) > 0 && !found {
		index := s.open.pop()
		at := s.nodes[index].at
		found = goal.Reached(at, max(0, offGrid-goal.Within))
		if left := at.Dist(goal.At); found || left < bestLeft {
			best, bestLeft = index, left
		}
		if !found && len(s.nodes)+len(floatingMoves) <= MaxNodes {
			for _, move := range floatingMoves {
				try(index, at.Add(move))
			}
		}
	}
	*path = Path{}
	s.trace(best, path.add, func(start geom.Vec3, _, next *node) bool {
		_, whole := t.Float(start, next.at.Sub(start), w, m)
		return whole
	})
	return Result{found, from.Dist(goal.At) - bestLeft, len(s.nodes)}
}
