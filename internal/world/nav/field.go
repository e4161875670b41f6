package nav

import (
	"slices"

	"github.com/throng/throng/internal/geom"
)

const (
	maxFieldNodes = 1 << 18
	keptFields    = 8
)

// field is a search from gate to gate, backward from a goal. Aimed at one walker it is A*.
// Without an aim it spreads evenly, and serves everyone who is bound there.
type field struct {
	chart   *Chart
	goal    spot
	aim     geom.Cell
	aimed   bool
	hasty   bool // the way is so long that an exact search would drown in open ground
	edition uint32
	steps   int32
	nodes   []fieldNode
	open    queue
	turn    uint32
	tiles   []struct {
		turn  uint32
		first int32 // the node of its first gate
	}
	costs []int32 // of walking to the goal inside its tile
}

type fieldNode struct {
	tile       *tile
	gate       int32
	cost, next int32 // to the goal, and the next gate on the way or -1
	closed     bool
}

func (f *field) begin(c *Chart, goal spot, aim geom.Cell, aimed bool) {
	f.chart, f.goal, f.aim, f.aimed, f.edition, f.steps = c, goal, aim, aimed, c.edition, 0
	f.hasty = max(abs(aim.X-goal.tile.x), abs(aim.Z-goal.tile.z)) > farthest
	f.nodes, f.open, f.turn = f.nodes[:0], f.open[:0], f.turn+1
	f.costs = c.appendCosts(f.costs[:0], goal.tile.layout, goal.index)
	f.spread(goal.tile, f.costs, 0, -1)
}

// firstNode returns that of a tile's first gate, or -1 if the field has not come to it.
func (f *field) firstNode(t *tile) int32 {
	if int(t.number) >= len(f.tiles) || f.tiles[t.number].turn != f.turn {
		return -1
	}
	return f.tiles[t.number].first
}

func (f *field) spread(t *tile, costs []int32, rest, next int32) {
	entries := f.chart.entriesOf(t)
	for i := range entries {
		e := &entries[i]
		if costs[e.place] == never {
			continue
		}
		first := f.firstNode(e.from)
		if first < 0 {
			first = f.enter(e.from)
		}
		if n, cost := &f.nodes[first+e.gate], rest+costs[e.place]+e.cost; cost < n.cost && !n.closed {
			if n.cost, n.next = cost, next; f.aimed {
				cost += f.estimate(e.x-f.aim.X, e.z-f.aim.Z)
			}
			f.open.push(cost, first+e.gate)
		}
	}
}

func (f *field) estimate(dx, dz int32) int32 {
	switch {
	case f.hasty:
		cost := leastCost(plain, dx, dz)
		return cost + cost/8
	case f.chart.cheapest == road:
		// Hardly any way is all road. To assume a little less spares much of the search, and the lane mends most of what that costs.
		cost := leastCost(road, dx, dz)
		return cost + cost/12
	}
	return leastCost(f.chart.cheapest, dx, dz)
}

func (f *field) enter(t *tile) (first int32) {
	if more := int(t.number) + 1 - len(f.tiles); more > 0 {
		f.tiles = slices.Grow(f.tiles, more)[:t.number+1]
	}
	first = int32(len(f.nodes))
	f.tiles[t.number].turn, f.tiles[t.number].first = f.turn, first
	for gate := range int32(len(t.gates)) {
		f.nodes = append(f.nodes, fieldNode{tile: t, gate: gate, cost: never})
	}
	return first
}

// settle takes one step, and returns the tile of the gate whose cost that made sure.
func (f *field) settle() *tile {
	f.steps++
	for len(f.open) > 0 {
		if index := f.open.pop(); !f.nodes[index].closed {
			n := &f.nodes[index]
			t := n.tile
			n.closed = true
			f.spread(t, f.chart.costsToGate(t.layout, n.gate), n.cost, index)
			return t
		}
	}
	return nil
}

// bestFrom returns the cheapest way known from a place: its cost, and its first gate or -1.
func (f *field) bestFrom(start spot) (cost, node int32) {
	if cost, node = never, -1; start.tile == f.goal.tile {
		cost = f.costs[start.index]
	}
	for first, gate := f.firstNode(start.tile), int32(0); first >= 0 && int(gate) < len(start.tile.gates); gate++ {
		if n, walk := &f.nodes[first+gate], f.chart.costsToGate(start.tile.layout, gate)[start.index]; n.closed && walk != never && walk+n.cost < cost {
			cost, node = walk+n.cost, first+gate
		}
	}
	return cost, node
}

// trace follows the gates from a start, and then the costs of the last tile.
func (f *field) trace(at spot, last []int32, trail *[]waypoint) {
	c := f.chart
	*trail = append(*trail, waypoint{at.cell(), 0})
	_, node := f.bestFrom(at)
	for move := 0; ; node = f.nodes[node].next {
		costs := last
		if node >= 0 {
			costs = c.costsToGate(at.tile.layout, f.nodes[node].gate)
		}
		for costs[at.index] != 0 {
			move = downhill(at, costs, move)
			at = c.follow(at, move, trail)
		}
		if node < 0 {
			return
		}
		move = at.tile.gates[f.nodes[node].gate].move
		at = c.follow(at, move, trail)
	}
}

// downhill returns a move on a cheapest way, and the same as before if that is one.
func downhill(at spot, costs []int32, move int) int {
	for from := at.place(); ; move = (move + 1) & 7 {
		if to := at.tile.inside(from, move); to >= 0 && costs[to] == costs[at.index]-moveCost(from, &at.tile.places[to], move) {
			return move
		}
	}
}

func (c *Chart) follow(from spot, move int, trail *[]waypoint) spot {
	to := c.step(from, move)
	*trail = append(*trail, waypoint{to.cell(), (*trail)[len(*trail)-1].cost + moveCost(from.place(), to.place(), move)})
	return to
}

// Beacon is a search that all who are bound for one place share, as plain data.
type Beacon struct {
	At    geom.Cell
	Nodes int32 // how far it has got
}

// fieldOf returns a beacon's search. If the chart does not have it as it stood, it searches that far again.
func (c *Chart) fieldOf(b *Beacon, goal spot) *field {
	i := slices.IndexFunc(c.shared, func(f *field) bool { return f.goal == goal })
	if i < 0 {
		if len(c.shared) < keptFields {
			c.shared = append(c.shared, new(field))
		}
		i = len(c.shared) - 1
	}
	f := c.shared[i]
	copy(c.shared[1:], c.shared[:i])
	if c.shared[0] = f; f.goal != goal || f.edition != c.edition || f.steps > b.Nodes {
		f.begin(c, goal, geom.Cell{}, false)
	}
	for f.steps < b.Nodes {
		f.settle()
	}
	return f
}
