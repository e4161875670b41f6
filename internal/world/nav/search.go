package nav

import (
	"math"
	"slices"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world/terrain"
)

// Distances in blocks.
const (
	closeBy  = 16   // nearer than this, jumping is not worth its pages
	nearBy   = 64   // nearer than this, going by gates would be a noticeable detour
	farthest = 1024 // farther than this, no beacon is used and no cheapest way is sought
	widest   = 48   // of a goal's radius, the part in which a place to stand is sought
)

// How many places the search of near goals may come to.
const (
	maxNearNodes     = 6144
	maxApproachNodes = 1024
)

type outcome uint8

const (
	going outcome = iota
	arrived
	lost
)

// stage is one of the searches. They are tried in this order, each if it suits.
type stage uint8

const (
	starting stage = iota
	byBeacon
	closeUp
	onLevel
	nearAtHand
	byGates
	inLane // mends the detours of a way by gates
	approaching
	ended
)

// Request is a search as plain data. It can be put aside between two calls of [Chart.Search], and saved.
type Request struct {
	From  geom.Vec3
	Goal  Goal
	Nodes int32 // that it has taken, apart from a beacon's
}

// search is the request that a chart has in hand.
type search struct {
	chart  *Chart
	walker terrain.Walker
	Request
	edition       uint32
	beacon        *Beacon
	left          Beacon // as it was left
	stage         stage
	start, target spot
	best          int32 // the cheapest way that the field knows
	found, gaveUp bool
	trail         []waypoint

	near  nearSearch
	level levelSearch
	own   field
	field *field
	costs []int32
}

// makeRoom spares the usual searches from growing their lists.
func (s *search) makeRoom() {
	const room = 2 * maxNearNodes
	s.trail = slices.Grow(s.trail, room)
	s.near.nodes, s.near.open = slices.Grow(s.near.nodes, room), slices.Grow(s.near.open, room)
	s.level.nodes, s.level.open = slices.Grow(s.level.nodes, room), slices.Grow(s.level.open, room)
	s.level.equal = slices.Grow(s.level.equal, room)
	s.own.nodes, s.own.open = slices.Grow(s.own.nodes, room), slices.Grow(s.own.open, room)
}

// Search works on a request for about a budget of nodes, and returns how many it took. The beacon may be nil.
// Once it is done, [Chart.Path] has the result.
func (c *Chart) Search(w *terrain.Walker, r *Request, b *Beacon, budget int) (spent int, done bool) {
	s := &c.search
	if r.Nodes == 0 || s.Request != *r || s.walker != *w || s.edition != c.edition || c.version != c.terrain.Version() || s.beacon != b ||
		b != nil && *b != s.left || s.stage == byBeacon {
		// Whatever an edit or a restored snapshot has lost is done again, outside the budget.
		c.refresh()
		s.walker, s.Request, s.edition, s.beacon = *w, Request{From: r.From, Goal: r.Goal}, c.edition, b
		s.stage, s.found, s.gaveUp, s.trail = starting, false, false, s.trail[:0]
		for s.Nodes < r.Nodes && s.stage != ended && s.stage != byBeacon {
			s.advance()
		}
	}
	for ; spent < budget && s.stage != ended; spent++ {
		s.advance()
	}
	if r.Nodes = s.Nodes; b != nil {
		s.left = *b
	}
	return spent, s.stage == ended
}

// Measure searches to the end.
func (c *Chart) Measure(from geom.Vec3, goal *Goal) Result {
	c.Search(&c.search.walker, &Request{From: from, Goal: *goal}, nil, math.MaxInt)
	return c.search.result()
}

// Way searches to the end, and returns the corners after the start.
func (c *Chart) Way(from geom.Vec3, goal *Goal) (corners []geom.Vec3, r Result) {
	r = c.Measure(from, goal)
	c.search.smooth(func(corner geom.Vec3) bool {
		corners = append(corners, corner)
		return true
	})
	return corners, r
}

// Path writes the way that the last search found.
func (c *Chart) Path(path *Path) Result {
	*path = Path{}
	c.search.smooth(path.add)
	return c.search.result()
}

func (s *search) result() Result {
	r := Result{Found: s.found, GaveUp: s.gaveUp && !s.found, Nodes: int(s.Nodes)}
	if len(s.trail) == 0 {
		return r
	}
	var straight, diagonal int32
	for i, to := range s.trail[1:] {
		dx, dz := abs(to.X-s.trail[i].X), abs(to.Z-s.trail[i].Z)
		straight, diagonal = straight+abs(dx-dz), diagonal+min(dx, dz)
	}
	end := s.trail[len(s.trail)-1]
	r.Length = s.From.Toward(s.chart.position(s.trail[0].Cell)).Len() + float64(straight) + float64(float64(diagonal)*math.Sqrt2)
	r.Cost, r.Gain = float64(end.cost)/straightCost, s.From.Dist(s.Goal.At)-s.chart.position(end.Cell).Dist(s.Goal.At)
	return r
}

func (s *search) advance() {
	if s.stage != byBeacon {
		s.Nodes++
	}
	var o outcome
	switch s.stage {
	case starting:
		o = s.findEnds()
	case onLevel:
		o = s.level.advance(&s.trail)
	case byBeacon, byGates:
		o = s.advanceField()
	default:
		o = s.near.advance(&s.trail)
	}
	switch {
	case o == arrived && s.stage == byGates:
		s.stage = inLane
		s.near.begin(s.chart, s.start, &s.Goal, s.chart.cheapest, math.MaxInt)
		s.near.keepTo(s.trail)
		s.trail = s.trail[:0]
	case o == arrived:
		s.stage, s.found = ended, true
	case o == lost && s.stage == approaching:
		s.stage = ended
		s.near.trace(s.near.closest, &s.trail)
	case o == lost:
		for s.stage++; !s.enter(); {
			s.stage++
		}
	}
}

// enter begins the stage, if it suits.
func (s *search) enter() bool {
	c := s.chart
	if s.start.tile == nil {
		return s.stage == ended
	}
	if s.stage == approaching {
		s.near.begin(c, s.start, &s.Goal, plain, maxApproachNodes)
		return true
	}
	if s.target.tile == nil {
		return false
	}
	from, to := s.start.cell(), s.target.cell()
	switch away := max(abs(to.X-from.X), abs(to.Z-from.Z)); {
	case s.stage == byBeacon && away > closeBy && away <= farthest && s.beacon != nil && s.beacon.Nodes < maxFieldNodes:
		goal := c.spotAt(s.beacon.At)
		if goal.tile == nil || goal.region() != s.target.region() {
			return false
		}
		s.field = c.fieldOf(s.beacon, goal)
		s.best, _ = s.field.bestFrom(s.start)
	case s.stage == closeUp && away <= closeBy, s.stage == nearAtHand && away > closeBy && away <= nearBy:
		s.near.begin(c, s.start, &s.Goal, c.cheapest, maxNearNodes)
	case s.stage == onLevel && from.Y == to.Y && s.start.place().smooth && s.target.place().smooth:
		s.level.begin(c, from, to)
	case s.stage == byGates:
		s.field = &s.own
		s.field.begin(c, s.target, from, true)
		s.best, _ = s.field.bestFrom(s.start)
	default:
		return false
	}
	return true
}

func (s *search) advanceField() outcome {
	f := s.field
	switch {
	case s.best != never && f.open.least() >= s.best:
		last := f.costs
		if s.target != f.goal {
			s.costs = s.chart.appendCosts(s.costs[:0], s.target.tile.layout, s.target.index)
			last = s.costs
		}
		f.trace(s.start, last, &s.trail)
		return arrived
	case len(f.open) == 0 || f.steps >= maxFieldNodes:
		s.gaveUp = len(f.open) > 0
		return lost
	}
	if f.settle() == s.start.tile {
		s.best, _ = f.bestFrom(s.start)
	}
	if s.stage == byBeacon {
		s.beacon.Nodes = f.steps
	}
	return going
}

func (s *search) findEnds() outcome {
	if s.Goal.Reached(s.From, 0) {
		return arrived
	}
	if s.start, s.target = (spot{}), (spot{}); s.From.Valid() && s.Goal.At.Valid() {
		s.findStart()
	}
	if s.start.tile != nil {
		s.findTarget()
	}
	return lost
}

// findStart steps to one of the four nearest places: one at the walker's own height if it can, since a step down may be for good.
func (s *search) findStart() {
	c, least := s.chart, math.Inf(1)
	if at := c.nearest(s.From); c.position(at) == s.From {
		if s.start = c.spotAt(at); s.start.tile != nil {
			return
		}
	}
	corner := c.nearest(s.From.Shift(geom.Vec2{X: -0.5, Z: -0.5}))
	for i := range int32(4) {
		at := geom.Cell{X: corner.X + i&1, Z: corner.Z + i>>1}
		move := s.From.Toward(c.position(at))
		if move.LenSq() >= least {
			continue
		}
		end, whole := c.terrain.Wade(s.From, move, &s.walker)
		if at.Y = int32(math.Round(end.Y)); !whole {
			continue
		}
		if start, cost := c.spotAt(at), move.LenSq()+float64(4*math.Abs(end.Y-s.From.Y)); start.tile != nil && cost < least {
			s.start, least = start, cost
		}
	}
}

// findTarget looks outward from the middle of the goal, for a place in it that can be reached.
func (s *search) findTarget() {
	c := s.chart
	centre := c.nearest(s.Goal.At)
	var refused *region
	for ring := int32(0); float64(ring) <= min(s.Goal.Within, widest)+1; ring++ {
		for z := -ring; z <= ring; z++ {
			pitch := 2 * ring
			if abs(z) == ring {
				pitch = 1
			}
			for x := -ring; x <= ring; x += pitch {
				t, column := c.tileAt(centre.X+x, centre.Z+z), columnOf(centre.X+x, centre.Z+z)
				for i := t.first[column]; i < t.first[column+1]; i++ {
					if at := (spot{t, int32(i)}); at.region() != refused && s.Goal.holds(c.position(at.cell())) {
						if refused = at.region(); c.reaches(s.start.region(), refused) {
							s.target = at
							return
						}
					}
				}
			}
		}
	}
	s.gaveUp = s.Goal.Within > widest // not all of it was looked at
}
