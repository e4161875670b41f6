package main

import (
	"math"
	"math/bits"

	"github.com/throng/throng/internal/geom"
)

// Whole costs make ties exact. Their ratio is within 1e-7 of the root of two.
const (
	gridStraight = 5741
	gridDiagonal = 8119
)

// gridStar is A* on a flat grid with a blocked rim, without corner cutting.
type gridStar struct {
	frontier
	stride int32
	moves  []uint8 // of each cell, a bit for each of gridSteps
}

var gridSteps = [8]struct {
	x, z int32
	cost uint32
}{
	{1, 0, gridStraight}, {-1, 0, gridStraight}, {0, 1, gridStraight}, {0, -1, gridStraight},
	{1, 1, gridDiagonal}, {-1, 1, gridDiagonal}, {1, -1, gridDiagonal}, {-1, -1, gridDiagonal},
}

func newGridStar(walls [][]bool) *gridStar {
	s := &gridStar{stride: int32(len(walls[0]) + 2)}
	free := make([]bool, int(s.stride)*(len(walls)+2))
	for z, line := range walls {
		for x, wall := range line {
			free[s.node(geom.Cell{X: int32(x), Z: int32(z)})] = !wall
		}
	}
	s.marks, s.moves = make([]mark, len(free)), make([]uint8, len(free))
	for node := range int32(len(free)) {
		for i, step := range gridSteps {
			if free[node] && free[node+step.x] && free[node+step.z*s.stride] && free[node+step.z*s.stride+step.x] {
				s.moves[node] |= 1 << i
			}
		}
	}
	return s
}

func (s *gridStar) node(c geom.Cell) int32 { return (c.Z+1)*s.stride + c.X + 1 }

// search returns the length of the shortest way, which is infinite if there is none.
func (s *gridStar) search(from, to geom.Cell) float64 {
	goal := s.node(to)
	for s.begin(s.node(from)); len(s.open) > 0; {
		node, g := s.open.pop()
		if g != s.marks[node].g {
			continue
		}
		if node == goal {
			s.trace(goal)
			return float64(g) / gridStraight
		}
		dx, dz := node%s.stride-1-to.X, node/s.stride-1-to.Z
		for moves := s.moves[node]; moves != 0; moves &= moves - 1 {
			step := &gridSteps[bits.TrailingZeros8(moves)&7]
			if next := node + step.z*s.stride + step.x; s.improve(next, node, g+step.cost) {
				s.open.push(next, g+step.cost, octile(dx+step.x, dz+step.z, gridStraight, gridDiagonal))
			}
		}
	}
	return math.Inf(1)
}
