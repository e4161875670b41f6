package bot

import (
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/nav"
)

var walker = world.Players.Walker()

// Seconds for which a bot keeps to a way before it looks again.
const (
	keepsStraight = 0.3
	keepsPath     = 1
	keepsFailure  = 3 // a search that fails is the dearest
)

// route is how a bot is getting somewhere.
type route struct {
	until    int64
	straight bool
	found    bool
	path     nav.Path
}

func (c *Crew) ways() *nav.Chart {
	if t := c.world.Terrain(); c.charted != t {
		c.chart, c.charted = nav.NewChart(t, walker), t
	}
	return c.chart
}

// toward returns where a straight walk of at most some blocks ends, its length, and whether nothing was in the way.
func (b *bot) toward(to geom.Vec3, reach float64) (end geom.Vec3, walked float64, whole bool) {
	move := b.at.Toward(to)
	if walked = move.Len(); walked > reach {
		move, walked = move.Scale(reach/walked), reach
	}
	if walked == 0 {
		return b.at, 0, true
	}
	end, whole = b.crew.world.Terrain().Wade(b.at, move, walker)
	return end, walked, whole
}

// step is toward for a bot that is safe, and waits at the edge of a mark.
func (b *bot) step(to geom.Vec3, reach float64) (walked float64, whole bool) {
	end, walked, whole := b.toward(to, reach)
	if b.endangered(end) {
		return reach, true
	}
	b.at = end
	return walked, whole
}

// travel goes some blocks along the way to a place, or to as near as it can get.
func (b *bot) travel(to geom.Vec3, near, reach float64) {
	w, r := b.crew.world, &b.route
	if w.Tick() >= r.until {
		goal := nav.Goal{At: to, Within: near, Below: -2, Above: 2}
		end, whole := w.Terrain().Wade(b.at, b.at.Toward(to), walker)
		keeps := keepsStraight
		if r.straight = whole && goal.Reached(end, 0.01); !r.straight {
			chart := b.crew.ways()
			chart.Measure(b.at, &goal)
			if r.found, keeps = chart.Path(&r.path).Found, keepsFailure; r.found {
				keeps = keepsPath
			}
		}
		r.until = w.Tick() + w.Ticks(keeps)
	}
	if r.straight {
		if _, whole := b.step(to, reach); !whole {
			r.until = 0
		}
		return
	}
	for reach > 0 {
		corner, left := r.path.Next()
		if !left {
			if r.found {
				b.step(to, reach)
			}
			return
		}
		walked, whole := b.step(corner, reach)
		if !whole || walked == reach {
			return
		}
		reach -= walked
		r.path.Advance()
	}
}

// run goes along a heading, or the nearest to it that is open. It reports whether any was.
func (b *bot) run(heading geom.Vec2, reach float64) bool {
	const looksAhead = 1.5
	b.route.until = 0
	for _, turn := range [...]float64{0, 30, -30, 60, -60, 90, -90} {
		move := heading.Turn(turn).Scale(max(looksAhead, reach))
		if _, open := b.crew.world.Terrain().Wade(b.at, move, walker); open {
			b.step(b.at.Shift(move), reach)
			return true
		}
	}
	return false
}
