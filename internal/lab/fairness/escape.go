package fairness

import (
	"cmp"
	"math"
	"slices"

	"github.com/throng/throng/internal/geom"
)

const (
	rayCount    = 64 // directions in which the last stretch of a way is tried, beside those straight to an edge
	mostCorners = 96 // that one way is sought among, the nearest first
)

var rays = func() (r [rayCount]geom.Vec2) {
	for i := range r {
		r[i] = axes[0].Turn(360 * float64(i) / rayCount)
	}
	return r
}()

// way is a walk to safe ground. If there is none, its length is infinite.
type way struct {
	length float64
	points []geom.Vec3
}

// dash returns the shortest straight walk out of the marks that is below a limit, or else the limit.
// It settles for any that is no longer than enough.
func (g *ground) dash(from corner, marks []mark, limit, enough float64) (float64, geom.Vec2) {
	best, heading := limit, geom.Vec2{}
	try := func(d geom.Vec2) {
		if t := leaveAll(marks, from.at, d, best); t < best {
			if _, whole := g.walk(from.at, d, t); whole {
				best, heading = t, d
			}
		}
	}
	for i := range marks {
		if marks[i].holds(from.at) {
			_, d := marks[i].nearestEdge(from.at)
			try(d)
		}
	}
	enough = max(enough, depthIn(marks, from.at)+float64(4*past))
	for n := 0; n < rayCount && best > enough; n++ {
		i := n * 27 % rayCount // far apart, so that a good one comes early and spares the walks along worse ones
		if t := leaveAll(marks, from.at, rays[i], best); t < best && g.walksRay(from, i, t) {
			best, heading = t, rays[i]
		}
	}
	// Where an edge meets another or a wall, the way out lies between two rays.
	for turn := 180.0 / rayCount; turn > 0.05 && best > enough && best < limit; turn /= 2 {
		for _, d := range [...]geom.Vec2{heading.Turn(turn), heading.Turn(-turn)} {
			try(d)
		}
	}
	return best, heading
}

func (g *ground) walksRay(from corner, ray int, length float64) bool {
	known := &[2]float64{}
	if from.known != nil {
		known = &from.known[ray]
	}
	if length <= known[0] || known[1] > 0 && length >= known[1] {
		return length <= known[0]
	}
	_, whole := g.walk(from.at, rays[ray], length)
	if whole {
		known[0] = length
	} else {
		known[1] = length
	}
	return whole
}

// bend is a corner in a search.
type bend struct {
	corner        int32
	walked, depth float64
	from          int // the bend before it, or -1
	done          bool
}

// escape returns the shortest way out of the marks, or any that is no longer than enough.
func (g *ground) escape(from geom.Vec3, marks []mark, enough float64) way {
	if !covered(marks, from) {
		return way{0, []geom.Vec3{from}}
	}
	best, heading := g.dash(corner{at: from}, marks, math.Inf(1), enough)
	last, stretch := -1, best
	var bends []bend
	if best > max(enough, depthIn(marks, from)+float64(4*past)) {
		bends = g.bendsFrom(from, marks, best)
	}
	for best > enough {
		i := -1
		for j, b := range bends {
			if !b.done && b.walked+b.depth < best && (i < 0 || b.walked+b.depth < bends[i].walked+bends[i].depth) {
				i = j
			}
		}
		if i < 0 {
			break
		}
		b, c := &bends[i], &g.corners[bends[i].corner]
		if b.done = true; c.known == nil {
			c.known = new([rayCount][2]float64)
		}
		if t, d := g.dash(*c, marks, best-b.walked, 0); d != (geom.Vec2{}) {
			best, heading, last, stretch = b.walked+t, d, i, t
		}
		for j := range bends {
			next := &bends[j]
			if walked := b.walked + c.at.Toward(g.corners[next.corner].at).Len(); walked < next.walked && walked+next.depth < best && g.linked(b.corner, next.corner) {
				next.walked, next.from = walked, i
			}
		}
	}
	if math.IsInf(best, 1) {
		return way{best, []geom.Vec3{from}}
	}
	var points []geom.Vec3
	for ; last >= 0; last = bends[last].from {
		points = append(points, g.corners[bends[last].corner].at)
	}
	points = append(points, from)
	slices.Reverse(points)
	end, _ := g.walk(points[len(points)-1], heading, stretch)
	return way{best, append(points, end)}
}

// bendsFrom lists the corners that could be on a way shorter than a limit. One outside the marks never is.
func (g *ground) bendsFrom(from geom.Vec3, marks []mark, limit float64) (bends []bend) {
	for i := range g.corners {
		at := g.corners[i].at
		if squared := from.Toward(at).LenSq(); squared < limit*limit && covered(marks, at) {
			if b := (bend{corner: int32(i), walked: math.Sqrt(squared), depth: depthIn(marks, at), from: -1}); b.walked+b.depth < limit {
				bends = append(bends, b)
			}
		}
	}
	if len(bends) > mostCorners {
		slices.SortStableFunc(bends, func(a, b bend) int { return cmp.Compare(a.walked, b.walked) })
		bends = bends[:mostCorners]
	}
	for i := range bends {
		if !g.joins(from, g.corners[bends[i].corner].at) {
			bends[i].walked = math.Inf(1)
		}
	}
	return bends
}

func (g *ground) linked(a, b int32) bool {
	joined, known := g.links[[2]int32{a, b}]
	if !known {
		joined = g.joins(g.corners[a].at, g.corners[b].at)
		g.links[[2]int32{a, b}] = joined
	}
	return joined
}
