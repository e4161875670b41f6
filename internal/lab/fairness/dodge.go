package fairness

import (
	"math"
	"slices"

	"github.com/throng/throng/internal/geom"
)

// waypoint is where a player is, some seconds after a mark shows.
type waypoint struct {
	at   geom.Vec3
	time float64
}

// plan is how a player gets to safety. It is never empty, and ends at an infinite time if there is no way.
type plan []waypoint

func (p plan) end() waypoint { return p[len(p)-1] }

func (p plan) at(time float64) geom.Vec3 {
	for i, to := range p {
		if from := p[max(i-1, 0)]; time < to.time && i > 0 {
			return from.at.Add(to.at.Sub(from.at).Scale((time - from.time) / (to.time - from.time)))
		} else if time < to.time {
			return to.at
		}
	}
	return p.end().at
}

func (p plan) then(w way, speed float64) plan {
	if math.IsInf(w.length, 1) {
		return append(p, waypoint{p.end().at, w.length})
	}
	for _, at := range w.points[1:] {
		p = append(p, waypoint{at, p.end().time + p.end().at.Toward(at).Len()/speed})
	}
	return p
}

func (p plan) length() (blocks float64) {
	for i := range p[1:] {
		blocks += p[i].at.Toward(p[i+1].at).Len()
	}
	return blocks
}

// dodge returns the quicker of two plans for a player who is at a place when the escape starts to count: to run clear of
// all marks, if no earlier one lands on the way; or to keep clear of the earlier ones until they land, and then run.
// The first fresh of the marks have just shown. It settles for any plan that takes no more than enough seconds.
func (g *ground) dodge(o *Options, from geom.Vec3, marks []mark, fresh int, enough float64) plan {
	start := func() plan { return append(make(plan, 0, 4), waypoint{from, o.lag()}) }
	earlier := marks[fresh:]
	run := start().then(g.escape(from, marks, (enough-o.lag())*o.Speed), o.Speed)
	caught := func(m mark) bool { return m.holds(run.at(m.lands)) }
	if len(earlier) == 0 || run.end().time <= enough && !slices.ContainsFunc(earlier, caught) {
		return run
	}
	if run.end().time <= enough {
		run = start().then(g.escape(from, marks, 0), o.Speed)
	}
	best := run
	if slices.ContainsFunc(earlier, caught) {
		// A longer run may keep clear.
		best = plan{{from, o.lag()}, {from, math.Inf(1)}}
		for _, ray := range rays {
			length := leaveAll(marks, from, ray, math.Inf(1))
			run = append(run[:1], waypoint{from.Shift(ray.Scale(length)), o.lag() + length/o.Speed})
			if run.end().time >= best.end().time || slices.ContainsFunc(earlier, caught) {
				continue
			}
			if end, whole := g.walk(from, ray, length); whole {
				best[1] = waypoint{end, run.end().time}
			}
		}
	}
	for _, awaited := range earlier {
		if awaited.lands >= best.end().time || best.end().time <= enough {
			continue
		}
		first, rest := []mark(nil), slices.Clone(marks[:fresh])
		for _, m := range earlier {
			if m.lands <= awaited.lands {
				first = append(first, m)
			} else {
				rest = append(rest, m)
			}
		}
		p := start().then(g.escape(from, first, 0), o.Speed)
		p = append(p, waypoint{p.end().at, max(p.end().time, awaited.lands)})
		if p = p.then(g.escape(p.end().at, rest, 0), o.Speed); p.end().time < best.end().time {
			best = p
		}
	}
	return best
}
