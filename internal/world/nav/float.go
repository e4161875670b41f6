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

// flight is all that a search through air or water depends on.
type flight struct {
	terrain *terrain.Terrain
	version uint32
	walker  terrain.Walker
	medium  terrain.Medium
	Request
}

// Floater seeks ways through air and water. Like a [Chart], it is no part of a world's state. The zero Floater is ready to use.
type Floater struct {
	flight
	nodes []floatingNode
	known map[geom.Cell]bool
	open  queue
	trail []int32

	best          int32 // the node that is nearest to the goal
	left          float64
	found, gaveUp bool
}

// Search works on a request for about a budget of nodes, and returns how many it took.
// Once it is done, [Floater.Path] has the result.
func (s *Floater) Search(t *terrain.Terrain, w *terrain.Walker, m terrain.Medium, r *Request, budget int) (spent int, done bool) {
	if wanted := (flight{t, t.Version(), *w, m, *r}); r.Nodes == 0 || s.flight != wanted {
		// Whatever an edit or a restored snapshot has lost is done again, outside the budget.
		s.flight = wanted
		for s.begin(); s.Nodes < r.Nodes && !s.ended(); {
			s.advance()
		}
	}
	before := s.Nodes
	for int(s.Nodes-before) < budget && !s.ended() {
		s.advance()
	}
	r.Nodes = s.Nodes
	return int(s.Nodes - before), s.ended()
}

// Path writes the way that the last search found.
func (s *Floater) Path(path *Path) Result {
	*path = Path{}
	s.trace(s.best, path.add)
	return Result{Found: s.found, GaveUp: s.gaveUp && !s.found, Gain: s.From.Dist(s.Goal.At) - s.nodes[s.best].at.Dist(s.Goal.At), Nodes: int(s.Nodes)}
}

func (s *Floater) begin() {
	if s.known == nil {
		s.known = map[geom.Cell]bool{}
	}
	clear(s.known)
	s.nodes, s.open = append(s.nodes[:0], floatingNode{at: s.From, parent: -1}), s.open[:0]
	s.Nodes, s.best, s.left, s.found, s.gaveUp = 0, 0, s.From.Dist(s.Goal.At), false, false
	if s.terrain.Shuns(s.From, &s.walker) {
		s.left = math.Inf(1) // any place out of harm is better
	}
}

func (s *Floater) ended() bool { return s.found || s.Nodes > 0 && len(s.open) == 0 }

// advance goes on from one place. That counts as a node for each new place that it sees, and as one at least.
func (s *Floater) advance() {
	seen := len(s.nodes)
	if s.Nodes == 0 {
		offset := BuildOf(&s.walker).offset()
		nearest := geom.Vec3{X: math.Round(s.From.X-offset) + offset, Y: math.Floor(s.From.Y), Z: math.Round(s.From.Z-offset) + offset}
		s.try(0, nearest)
		s.spread(0, nearest)
	} else {
		index := s.open.pop()
		at := s.nodes[index].at
		s.found = s.Goal.holds(at)
		if left := at.Dist(s.Goal.At); s.found || left < s.left && !s.terrain.Shuns(at, &s.walker) {
			s.best, s.left = index, left
		}
		if s.gaveUp = seen+len(floatingMoves) > maxFloatingNodes; !s.found && !s.gaveUp {
			s.spread(index, at)
		}
	}
	s.Nodes += int32(max(1, len(s.nodes)-seen))
}

func (s *Floater) spread(parent int32, around geom.Vec3) {
	for _, move := range floatingMoves {
		s.try(parent, around.Add(move))
	}
}

func (s *Floater) try(parent int32, to geom.Vec3) {
	if start := &s.nodes[parent]; !s.known[to.Cell()] && s.straight(start.at, to) {
		cost := start.cost + start.at.Dist(to)
		s.known[to.Cell()] = true
		s.open.push(int32(min((cost+float64(greed*to.Dist(s.Goal.At)))*straightCost, never)), int32(len(s.nodes)))
		s.nodes = append(s.nodes, floatingNode{at: to, cost: cost, parent: parent})
	}
}

func (s *Floater) straight(start, end geom.Vec3) bool {
	_, whole := s.terrain.Float(start, end.Sub(start), &s.walker, s.medium)
	return whole
}

// trace yields the way to a node, with each run that can be taken straight as one leg.
func (s *Floater) trace(end int32, yield func(geom.Vec3) bool) {
	s.trail = s.trail[:0]
	for i := end; i >= 0; i = s.nodes[i].parent {
		s.trail = append(s.trail, i)
	}
	slices.Reverse(s.trail)
	for from := 0; from < len(s.trail)-1; {
		start, to := s.nodes[s.trail[from]].at, from+1
		for ; to+1 < len(s.trail) && to-from < maxLeg; to++ {
			if !s.straight(start, s.nodes[s.trail[to+1]].at) {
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
