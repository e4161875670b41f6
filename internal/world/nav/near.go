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
	if distance := at.DistSq(s.goal.At); distance < s.distance {
		s.closest, s.distance = index, distance
	}
	from := n.place()
	for move, layer := range &from.to {
		if layer != closed {
			to := s.chart.step(n.spot, move)
			s.reach(to, n.cost+moveCost(from, to.place(), move), index)
		}
	}
	return going
}

func (s *nearSearch) reach(to spot, cost, parent int32) {
	if to.tile.slots == nil {
		to.tile.slots = make([]int32, len(to.tile.places))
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
