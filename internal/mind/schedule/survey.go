package schedule

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world/nav"
	"github.com/throng/throng/internal/world/terrain"
)

// Walker is the size and reach of townsfolk. They step down no farther than they can climb back, so every way leads both ways.
var Walker = terrain.Walker{Radius: 0.4, Height: 1.8, Climb: 1.3, Drop: 1.3, Opens: true}

// Survey knows the ways and the spots on a terrain that no longer changes. It measures each when first asked, and is safe for concurrent use.
type Survey struct {
	terrain *terrain.Terrain

	mutex   sync.RWMutex
	routes  map[[2]geom.Vec3]*Route
	returns map[*Route]*Route
	layouts map[*Location]*Layout
	chart   *nav.Chart
}

// NewSurvey takes a terrain that nobody will edit.
func NewSurvey(ground *terrain.Terrain) *Survey {
	return &Survey{terrain: ground, routes: map[[2]geom.Vec3]*Route{}, returns: map[*Route]*Route{}, layouts: map[*Location]*Layout{}, chart: nav.NewChart(ground, &Walker)}
}

// Terrain returns the blocks, for reading.
func (s *Survey) Terrain() *terrain.Terrain { return s.terrain }

func remember[K comparable, V any](s *Survey, known map[K]*V, key K, measure func() *V) *V {
	s.mutex.RLock()
	value := known[key]
	s.mutex.RUnlock()
	if value != nil {
		return value
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if known[key] == nil {
		known[key] = measure()
	}
	return known[key]
}

// Route is the way between two places. If there is none, it is the straight line.
type Route struct {
	Corners []geom.Vec3 // both ends included
	Length  float64
	Found   bool
}

// Route returns the way between two locations. The way back is the same one, which saves a search.
func (s *Survey) Route(from, to *Location) *Route {
	if from.Number <= to.Number {
		return s.Between(from.At, to.At)
	}
	there := s.Between(to.At, from.At)
	return remember(s, s.returns, there, func() *Route {
		back := *there
		back.Corners = slices.Clone(there.Corners)
		slices.Reverse(back.Corners)
		return &back
	})
}

// Between returns the way between two places.
func (s *Survey) Between(from, to geom.Vec3) *Route {
	return remember(s, s.routes, [2]geom.Vec3{from, to}, func() *Route {
		r := &Route{Corners: []geom.Vec3{from}}
		start, starts := s.footing(from)
		end, ends := s.footing(to)
		goal := nav.Goal{At: end, Within: 1e-6, Below: -0.5, Above: 0.5}
		// As a body does, it goes straight if it can.
		if reached, _ := s.terrain.Stride(start, start.Toward(end), &Walker); goal.Reached(reached, 0) {
			r.Found = true
		} else if starts && ends {
			if corners, result := s.chart.Way(start, &goal); result.Found {
				r.Corners, r.Found = append(r.Corners, corners...), true
			}
		}
		r.Corners = slices.Compact(append(r.Corners, to))
		for i, corner := range r.Corners[1:] {
			r.Length += corner.Dist(r.Corners[i])
		}
		return r
	})
}

// Along returns the place that lies a fraction of the way along a route, on the ground.
func (s *Survey) Along(r *Route, fraction float64) geom.Vec3 {
	left := float64(r.Length * geom.Clamp(fraction, 0, 1))
	for i, corner := range r.Corners[1:] {
		start := r.Corners[i]
		leg := start.Dist(corner)
		if left < leg {
			at, _ := s.terrain.Wade(start, start.Toward(corner).Scale(left/leg), &Walker)
			return at
		}
		left -= leg
	}
	return r.Corners[len(r.Corners)-1]
}

// Moves returns the blocks to which someone can step from one.
func (s *Survey) Moves(from geom.Cell) (list []geom.Cell) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.chart.Moves(from, func(to geom.Cell, _ float64) { list = append(list, to) })
	return list
}

// Stands reports whether someone can stand at a place.
func (s *Survey) Stands(at geom.Vec3) bool {
	_, stands := s.footing(at)
	return stands
}

// footing returns where someone stands who is sent to a place. Whole numbers next to a wall mean the middle of that block.
func (s *Survey) footing(at geom.Vec3) (geom.Vec3, bool) {
	for _, spot := range [...]geom.Vec3{at, at.Cell().Floor()} {
		if s.terrain.Fits(spot, &Walker) {
			if y, stands := s.terrain.FloorBelow(spot, &Walker, 0.99); stands && s.terrain.WaterAt(spot) != terrain.Deep {
				return geom.Vec3{X: spot.X, Y: y, Z: spot.Z}, true
			}
		}
	}
	return at, false
}

// Layout is where NPCs stand at a location.
type Layout struct {
	Seats    []Spot
	Standing []Spot  // for those who hold no seat; at least one
	Reach    float64 // the longest walk from At to one of them
}

// The spots to stand on, beside the seats.
const (
	leastStanding = 4
	mostStanding  = 48
)

// Layout returns the spots of a location, nearest first.
func (s *Survey) Layout(l *Location) *Layout {
	return remember(s, s.layouts, l, func() *Layout { return s.lay(l) })
}

var sides = [...]geom.Vec2{{X: 1}, {X: -1}, {Z: 1}, {Z: -1}}

// lay floods outward from a location, a block at a time, so that no spot lies behind a wall.
func (s *Survey) lay(l *Location) *Layout {
	type place struct {
		at    geom.Vec3
		steps float64
	}
	layout, wanted := &Layout{Seats: slices.Clone(l.Seats)}, min(max(l.users, leastStanding), mostStanding)
	start, _ := s.footing(l.At)
	queue, seen := []place{{start, 0}}, map[geom.Cell]bool{start.Cell(): true}
	for _, seat := range l.Seats {
		layout.Reach = max(layout.Reach, seat.At.Dist(l.At))
	}
	for ; len(queue) > 0 && len(layout.Standing) < wanted; queue = queue[1:] {
		p := queue[0]
		spot := Spot{p.at, cmp.Or(l.Facing, p.at.Toward(start).Unit(geom.North))}
		switch {
		case slices.ContainsFunc(l.Seats, func(seat Spot) bool { return seat.At.Cell() == p.at.Cell() }):
		case len(layout.Seats) < l.Capacity:
			layout.Seats = append(layout.Seats, spot)
		default:
			layout.Standing = append(layout.Standing, spot)
		}
		layout.Reach = max(layout.Reach, p.steps)
		for _, side := range sides {
			next, whole := s.terrain.Stride(p.at, side, &Walker)
			if whole && !seen[next.Cell()] && p.steps < Spread && math.Abs(next.Y-start.Y) <= 1 {
				seen[next.Cell()], queue = true, append(queue, place{next, p.steps + 1})
			}
		}
	}
	if len(layout.Standing) == 0 {
		layout.Standing = []Spot{{start, l.Facing}}
	}
	return layout
}
