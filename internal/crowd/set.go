package crowd

import (
	"cmp"
	"math"
	"slices"

	"github.com/throng/throng/internal/geom"
)

// stretchNodes is how many steps of a lane the index takes as one.
const stretchNodes = 32

// Set is the crowds of one map, indexed by where their lanes lie. It never changes. The nil Set is empty.
type Set struct {
	// A tree: the middle one of a run has the bounds of all the run, whose two sides are runs again.
	stretches []stretch
}

type stretch struct {
	crowd    *Crowd
	lane     *lane
	from, to float64 // along the lane
	own, run geom.Box
}

// NewSet indexes some crowds.
func NewSet(crowds []*Crowd) *Set {
	s := new(Set)
	for _, c := range crowds {
		for _, l := range c.lanes {
			for first := 0; first < len(l.nodes)-1; first += stretchNodes {
				nodes := l.nodes[first:min(first+stretchNodes+1, len(l.nodes))]
				own := geom.Box{Min: nodes[0].at, Max: nodes[0].at}
				for _, n := range nodes {
					own = around(own, geom.Box{Min: n.at, Max: n.at})
				}
				s.stretches = append(s.stretches, stretch{c, l, nodes[0].along, nodes[len(nodes)-1].along, own.Grow(geom.Vec3{X: 1e-6, Z: 1e-6}), own})
			}
		}
	}
	arrange(s.stretches)
	return s
}

func around(a, b geom.Box) geom.Box {
	return geom.Box{Min: geom.Vec3{X: min(a.Min.X, b.Min.X), Z: min(a.Min.Z, b.Min.Z)}, Max: geom.Vec3{X: max(a.Max.X, b.Max.X), Z: max(a.Max.Z, b.Max.Z)}}
}

func arrange(run []stretch) {
	if len(run) == 0 {
		return
	}
	all := run[0].own
	for i := range run {
		all = around(all, run[i].own)
	}
	size, axis := all.Max.Sub(all.Min), geom.Vec3{X: 1}
	if size.Z > size.X {
		axis = geom.Vec3{Z: 1}
	}
	slices.SortFunc(run, func(a, b stretch) int { return cmp.Compare(a.own.Min.Dot(axis), b.own.Min.Dot(axis)) })
	middle := len(run) / 2
	run[middle].run = all
	arrange(run[:middle])
	arrange(run[middle+1:])
}

// Near visits each member who is out and, seen from above, within a radius of a place. It allocates nothing.
// The order is the same on every machine, and means nothing. It returns how many members it had to work out.
func (s *Set) Near(t Time, centre geom.Vec3, radius float64, visit func(Member)) (tried int) {
	if s == nil || !(radius >= 0) {
		return 0
	}
	q := query{time: t, centre: geom.Vec3{X: centre.X, Z: centre.Z}, radiusSq: radius * radius}
	q.search(s.stretches, visit)
	return q.tried
}

type query struct {
	time     Time
	centre   geom.Vec3
	radiusSq float64
	tried    int
}

func (q *query) reaches(place geom.Vec3) bool { return q.centre.Toward(place).LenSq() <= q.radiusSq }

func (q *query) search(run []stretch, visit func(Member)) {
	middle := len(run) / 2
	if len(run) == 0 || !q.reaches(run[middle].run.Nearest(q.centre)) {
		return
	}
	q.search(run[:middle], visit)
	if s := &run[middle]; q.reaches(s.own.Nearest(q.centre)) {
		for i := range s.lane.paces {
			table := s.crowd.timetable(s.lane, &s.lane.paces[i], q.time)
			q.onStretch(s, &table, visit)
		}
	}
	q.search(run[middle+1:], visit)
}

// onStretch visits those of one pace who are on a stretch.
func (q *query) onStretch(s *stretch, t *timetable, visit func(Member)) {
	c := s.crowd
	try := func(index int, day float64) {
		q.tried++
		if w, out := t.walker(index); out && w.along >= s.from && w.along < s.to && (c.Caravan || w.day == day) {
			if m := t.show(&w); q.reaches(m.At) {
				visit(m)
			}
		}
	}
	switch {
	case c.Caravan:
		for index := range c.Count {
			try(index, 0)
		}
	case t.daily:
		// Yesterday's may still be out.
		today, since := t.split(t.now)
		for _, back := range [...]float64{1, 0} {
			if ago := since + float64(back*t.day); c.hours.has(today-back) && ago <= t.open()+t.period+t.slack() {
				t.passing(s, ago, func(index int) { try(index, today-back) })
			}
		}
	default:
		t.passing(s, t.now, func(index int) { try(index, 0) })
	}
}

// slack is more seconds than rounding can lose.
func (t *timetable) slack() float64 { return 1e-6 + float64(1e-13*math.Abs(t.now)) }

// passing lists those of the pace who may be on a stretch, some seconds after the first trip could begin.
func (t *timetable) passing(s *stretch, since float64, try func(index int)) {
	c, speed := t.crowd, t.pace.speed
	earliest := s.from/speed + t.lane.halted(s.from-c.drift-1e-6) - t.slack()
	latest := s.to/speed + t.lane.halted(s.to+c.drift+1e-6) + t.slack()
	// A member is there if its delay lies within that span after least, give or take whole periods.
	least := since - latest
	least -= float64(math.Floor(least/t.period) * t.period)
	next := t.pace.first
	for _, low := range [...]float64{least - t.period, least} {
		index := func(delay float64) float64 { return float64(geom.Clamp(delay/t.stagger, -1, 2) * float64(c.Count)) }
		if skipped := int(math.Ceil(index(low)-jitter)) - next; skipped > 0 {
			next += (skipped + c.paces - 1) / c.paces * c.paces
		}
		for last := min(int(math.Floor(index(low+latest-earliest))), c.Count-1); next <= last; next += c.paces {
			try(next)
		}
	}
}
