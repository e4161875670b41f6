package nav

import (
	"math"
	"math/bits"
	"slices"

	"github.com/throng/throng/internal/geom"
)

const (
	maxLevelNodes = 1 << 17
	// longestJump is in pages. The ground is endless, so a jump must end somewhere.
	longestJump = 3
)

// levelSearch is jump point search. It finds the shortest way on level ground, and gives up
// as soon as a way over anything else could be cheaper.
type levelSearch struct {
	chart  *Chart
	target geom.Cell
	nodes  []levelNode
	first  int32 // the slot that stands for its first node. Lower ones are of earlier searches
	open   queue
	least  int32   // the estimate of the node in hand
	equal  []int32 // nodes with that estimate, which are many and need no heap
	rough  int32   // the least that a way through a rough place could cost
}

// levelNode is reached from its parent by diagonal moves, and then by straight ones.
type levelNode struct {
	page          *page
	x, z          int32
	cost, parent  int32
	wanted, tried uint8 // the moves to go on with
}

func (s *levelSearch) begin(c *Chart, start, target geom.Cell) {
	s.chart, s.target, s.rough = c, target, never
	if s.first += int32(len(s.nodes)) + 1; s.first > math.MaxInt32/2 {
		for _, p := range c.pages {
			clear(p.slots[:])
		}
		s.first = 1
	}
	s.nodes, s.open, s.equal, s.least = s.nodes[:0], s.open[:0], s.equal[:0], -1
	s.reach(c.pageAt(start), start.X, start.Z, 0, -1, 0xff)
}

func (s *levelSearch) advance(trail *[]waypoint) outcome {
	last := len(s.equal) - 1
	if last < 0 {
		s.least = s.open.least()
	}
	if s.least >= s.rough || len(s.nodes) > maxLevelNodes {
		return lost
	}
	var index int32
	if last < 0 {
		index = s.open.pop()
	} else {
		index, s.equal = s.equal[last], s.equal[:last]
	}
	n := s.nodes[index]
	if n.x == s.target.X && n.z == s.target.Z {
		s.trace(index, trail)
		return arrived
	}
	s.nodes[index].tried = n.wanted
	for moves := n.wanted &^ n.tried; moves != 0; moves &= moves - 1 {
		if move := bits.TrailingZeros8(moves); move < southEast {
			s.jump(n.page, n.x, n.z, n.cost, index, move)
		} else {
			s.sweep(n.page, n.x, n.z, n.cost, index, move)
		}
	}
	return going
}

// jump goes straight on to the next place where a way may turn.
func (s *levelSearch) jump(p *page, x, z, cost, parent int32, move int) {
	row, bit := onLine(move, x, z)
	line := &p.lines[move&3][row&pageMask]
	// end is the bit at which the jump stops, and length+end how far that is.
	end, length := int32(bits.TrailingZeros64(line.stops&(^uint64(1)<<(bit&pageMask)))), -bit
	for pages := 0; end == pageSize && pages < longestJump; pages++ {
		p, length = s.chart.pageBeside(p, move), length+pageSize
		line = &p.lines[move&3][row&pageMask]
		end = int32(bits.TrailingZeros64(line.stops))
	}
	turns := end == pageSize || line.turns>>(end&pageMask)&1 != 0
	length += min(end, pageMask)
	dx, dz := moveX[move&3], moveZ[move&3]
	if toX, toZ := s.target.X-x, s.target.Z-z; toX*dz == toZ*dx {
		if ahead := toX*dx + toZ*dz; ahead > 0 && ahead <= length {
			s.reach(s.chart.pageAt(s.target), s.target.X, s.target.Z, cost+ahead*straightCost, parent, 1)
			return
		}
	}
	if !turns {
		return
	}
	x, z = x+length*dx, z+length*dz
	end = min(end, pageMask) & pageMask
	s.reach(p, x, z, cost+length*straightCost, parent, movesAfter[move&3][line.opens[0]>>end&1|line.opens[1]>>end&1<<1])
}

// movesAfter is those worth trying after a straight move, by which of its two sides have just opened.
var movesAfter = func() (table [4][4]uint8) {
	for move := range table {
		for opened := range table[move] {
			table[move][opened] = 1 << move
			for i, side := range sides[move] {
				if opened>>i&1 != 0 {
					table[move][opened] |= 1<<side | 1<<diagonalOf(min(move, side), max(move, side))
				}
			}
		}
	}
	return table
}()

// sweep goes diagonally to the edge of the page, jumping to both sides from each place.
func (s *levelSearch) sweep(p *page, x, z, cost, parent int32, move int) {
	across, down := partsOf(move)
	dx, dz, open := moveX[move], moveZ[move], &p.diagonal[move&3]
	rows, columns, flipX, flipZ := &p.lines[across], &p.lines[down], -int32(across&1), -int32(down&1)
	for open[z&pageMask]>>(x&pageMask)&1 != 0 {
		x, z, cost = x+dx, z+dz, cost+diagonalCost
		leftX, leftZ := (x^flipX)&pageMask == 0, (z^flipZ)&pageMask == 0
		if leftX {
			p = s.chart.pageBeside(p, across)
		}
		if leftZ {
			p = s.chart.pageBeside(p, down)
		}
		if leftX || leftZ || x == s.target.X || z == s.target.Z || p.isRough(x, z) {
			s.reach(p, x, z, cost, parent, 1<<move|1<<across|1<<down)
			return
		}
		// Most jumps end at a wall of this page, and are not worth the call.
		if line := &rows[z&pageMask]; !endsAtWall(line.stops, line.turns, x^flipX) {
			s.jump(p, x, z, cost, parent, across)
		}
		if line := &columns[x&pageMask]; !endsAtWall(line.stops, line.turns, z^flipZ) {
			s.jump(p, x, z, cost, parent, down)
		}
	}
}

func endsAtWall(stops, turns uint64, bit int32) bool {
	ahead := stops & (^uint64(1) << (bit & pageMask))
	return ahead&-ahead&^turns != 0
}

func (s *levelSearch) reach(p *page, x, z, cost, parent int32, moves uint8) {
	if p.isRough(x, z) {
		s.rough = min(s.rough, cost+leastCost(s.chart.cheapest, s.target.X-x, s.target.Z-z))
		return
	}
	slot := &p.slots[z&pageMask<<pageBits|x&pageMask]
	index := *slot - s.first
	if index < 0 {
		index, s.nodes = int32(len(s.nodes)), append(s.nodes, levelNode{p, x, z, cost, parent, moves, 0})
		*slot = s.first + index
	} else if n := &s.nodes[index]; cost < n.cost {
		n.cost, n.parent, n.wanted, n.tried = cost, parent, moves, 0
	} else if cost == n.cost && moves&^n.wanted != 0 {
		queued := n.tried == 0
		if n.wanted |= moves; queued {
			return
		}
	} else {
		return
	}
	if estimate := cost + leastCost(plain, s.target.X-x, s.target.Z-z); estimate == s.least {
		s.equal = append(s.equal, index)
	} else {
		s.open.push(estimate, index)
	}
}

func (s *levelSearch) trace(end int32, trail *[]waypoint) {
	for n := &s.nodes[end]; ; n = &s.nodes[n.parent] {
		*trail = append(*trail, waypoint{geom.Cell{X: n.x, Y: s.target.Y, Z: n.z}, n.cost})
		if n.parent < 0 {
			break
		}
		from := &s.nodes[n.parent]
		if dx, dz := n.x-from.x, n.z-from.z; dx != 0 && dz != 0 && abs(dx) != abs(dz) {
			steps := min(abs(dx), abs(dz))
			*trail = append(*trail, waypoint{geom.Cell{X: from.x + steps*sign(dx), Y: s.target.Y, Z: from.z + steps*sign(dz)}, from.cost + steps*diagonalCost})
		}
	}
	slices.Reverse(*trail)
}

func sign(n int32) int32 { return max(-1, min(n, 1)) }
