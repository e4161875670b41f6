package nav

import (
	"math"
	"slices"
)

// nearSearch is A* from place to place. It finds the cheapest way to a near goal, and the closest approach to one out of reach.
type nearSearch struct {
	chart    *Chart
	goal     *Goal
	x, z     int32  // of the goal
	spare    int32  // the cost that its radius may save
	guess    ground // that estimates assume
	limit    int
	lane     uint32 // if not 0, it keeps to the columns that are marked with it
	nodes    []nearNode
	open     queue
	closest  int32
	distance float64
}

type nearNode struct {
	spot
	cost, parent int32
	closed       bool
}

func (s *nearSearch) begin(c *Chart, start spot, goal *Goal, guess ground, limit int) {
	at := c.nearest(goal.At)
	*s = nearSearch{chart: c, goal: goal, x: at.X, z: at.Z, guess: guess, limit: limit, nodes: s.nodes[:0], open: s.open[:0], distance: math.Inf(1)}
	s.spare = int32(min(goal.Within, 1<<20) * float64(rates[guess][0]))
	s.reach(start, 0, -1)
}

func (s *nearSearch) advance(trail *[]waypoint) outcome {
	if len(s.open) == 0 || len(s.nodes) >= s.limit {
		return lost
	}
	index := s.open.pop()
	n := s.nodes[index]
	if n.closed {
		return going
	}
	s.nodes[index].closed = true
	at := s.chart.position(n.cell())
	if s.goal.holds(at) {
		s.trace(index, trail)
		return arrived
	}
	from := n.place()
	if distance := at.DistSq(s.goal.At); distance < s.distance && from.ground < harm { // it would wait there
		s.closest, s.distance = index, distance
	}
	for move, layer := range &from.to {
		if layer != closed {
			to := s.chart.step(n.spot, move)
			s.reach(to, n.cost+moveCost(from, to.place(), move), index)
		}
	}
	return going
}

func (s *nearSearch) reach(to spot, cost, parent int32) {
	if p := to.place(); s.lane != 0 && (to.tile.laid != s.lane || to.tile.lane[p.z()]>>p.x()&1 == 0) {
		return
	}
	slot := &to.tile.slots[to.index]
	if int(*slot) >= len(s.nodes) || s.nodes[*slot].spot != to {
		*slot, s.nodes = int32(len(s.nodes)), append(s.nodes, nearNode{to, cost, parent, false})
	} else if n := &s.nodes[*slot]; cost < n.cost && !n.closed {
		n.cost, n.parent = cost, parent
	} else {
		return
	}
	at := to.cell()
	s.open.push(cost+max(0, leastCost(s.guess, s.x-at.X, s.z-at.Z)-s.spare), *slot)
}

func (s *nearSearch) trace(end int32, trail *[]waypoint) {
	for ; end >= 0; end = s.nodes[end].parent {
		*trail = append(*trail, waypoint{s.nodes[end].cell(), s.nodes[end].cost})
	}
	slices.Reverse(*trail)
}

// laneWidth is how far to each side of a way by gates a cheaper one is sought.
const laneWidth = 3

// keepTo confines the search to a lane along a way of single moves.
func (s *nearSearch) keepTo(trail []waypoint) {
	c := s.chart
	c.lanes++
	s.lane = c.lanes
	t := c.tileAt(trail[0].X, trail[0].Z)
	for i, at := range trail {
		if t = c.beside(t, at.X-t.x, at.Z-t.z); i%2 == 1 {
			continue
		}
		x := at.X - t.x
		row := uint64(1<<(2*laneWidth+1)-1) << (tileSize + x - laneWidth) // over three tiles
		for z := at.Z - t.z - laneWidth; z <= at.Z-t.z+laneWidth; z++ {
			for side := (x - laneWidth) >> tileBits; side <= (x+laneWidth)>>tileBits; side++ {
				part := c.beside(t, side*tileSize, z)
				if part.laid != s.lane {
					part.laid, part.lane = s.lane, [tileSize]uint16{}
				}
				part.lane[z&tileMask] |= uint16(row >> ((side + 1) * tileSize))
			}
		}
	}
}
