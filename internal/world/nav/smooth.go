package nav

import "github.com/throng/throng/internal/geom"

// longestLeg is how many blocks of a way one straight leg may replace. It bounds the cost of smoothing.
const longestLeg = 64

// waypoint is a place on a way, and the cost of getting there. From one to the next, all moves are the same.
type waypoint struct {
	geom.Cell
	cost int32
}

// smooth yields the corners of the trail, with each run that can be walked straight at no more cost as one leg.
func (s *search) smooth(yield func(geom.Vec3) bool) {
	c, trail := s.chart, s.trail
	if len(trail) == 0 {
		return
	}
	nextTurn := func(i int) int {
		heading := func(i int) [2]int32 {
			return [2]int32{sign(trail[i+1].X - trail[i].X), sign(trail[i+1].Z - trail[i].Z)}
		}
		first := heading(i)
		for i++; i+1 < len(trail) && heading(i) == first; {
			i++
		}
		return i
	}
	legFrom := func(from int) int {
		start, to := c.spotAt(trail[from].Cell), nextTurn(from)
		for to+1 < len(trail) {
			next := nextTurn(to)
			if max(abs(trail[next].X-trail[from].X), abs(trail[next].Z-trail[from].Z)) > longestLeg ||
				c.lineCost(start, trail[next].Cell) > trail[next].cost-trail[from].cost {
				break
			}
			to = next
		}
		return to
	}
	at := 0
	if len(trail) > 1 {
		at = legFrom(0)
	}
	if first := c.position(trail[0].Cell); first != s.From && (at == 0 || !s.canSkipTo(c.position(trail[at].Cell))) && !yield(first) {
		return
	}
	for at > 0 && yield(c.position(trail[at].Cell)) && at+1 < len(trail) {
		at = legFrom(at)
	}
}

// canSkipTo reports whether the walker can go to a corner from where it stands, and not by way of the grid.
func (s *search) canSkipTo(corner geom.Vec3) bool {
	end, whole := s.chart.terrain.Stride(s.From, s.From.Toward(corner), &s.walker)
	return whole && end.Y == corner.Y
}

// lineCost returns that of a straight line, or never. Each square of four places that it cuts must be open diagonally.
func (c *Chart) lineCost(at spot, to geom.Cell) int32 {
	from := at.cell()
	dx, dz := to.X-from.X, to.Z-from.Z
	across, down := int(uint32(dx)>>31), south+int(uint32(dz)>>31)
	diagonal := diagonalOf(across, down)
	dx, dz = abs(dx), abs(dz)
	var rate, climbs, steps int32
	for x, z := int32(0), int32(0); x < dx || z < dz; steps++ {
		move, lead := diagonal, (x+1)*dz-(z+1)*dx
		if dz == 0 || dx != 0 && lead < 0 {
			move = across
		} else if dx == 0 || lead > 0 {
			move = down
		}
		p := at.place()
		if p.to[move] == closed || dx != 0 && dz != 0 && p.to[diagonal] == closed {
			return never
		}
		at, x, z = c.step(at, move), x+abs(moveX[move]), z+abs(moveZ[move])
		rate, climbs = rate+rates[at.place().ground][0], climbs+abs(at.place().y-p.y)
	}
	if steps == 0 || at.place().y != to.Y {
		return never
	}
	return int32(geom.Vec2{X: float64(dx), Z: float64(dz)}.Len()*float64(rate)/float64(steps)) + climbs*climbCost
}
