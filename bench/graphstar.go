package main

import (
	"cmp"
	"math"
	"slices"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world/nav"
)

const (
	graphUnit = 1 << 16 // the cost of a plain block
	roadCost  = 0.8     // no move is cheaper for its length, so A* may count on it
)

// graphStar is A* over a chart's moves, laid out beforehand as adjacency arrays.
type graphStar struct {
	frontier
	cells []geom.Cell
	nodes map[geom.Cell]int32
	first []int32 // where each node's edges begin
	edges []edge
}

type edge struct {
	to   int32
	cost uint32
}

// newGraphStar takes all places that can be reached from one, which must be fenced in.
func newGraphStar(c *nav.Chart, start geom.Cell) *graphStar {
	s := &graphStar{nodes: map[geom.Cell]int32{start: 0}, cells: []geom.Cell{start}, first: []int32{0}}
	for i := 0; i < len(s.cells); i++ {
		c.Moves(s.cells[i], func(to geom.Cell, _ float64) {
			if _, known := s.nodes[to]; !known {
				s.nodes[to], s.cells = 0, append(s.cells, to)
			}
		})
	}
	// Row by row, neighbours lie close in memory.
	slices.SortFunc(s.cells, func(a, b geom.Cell) int { return int(cmp.Or(a.Z-b.Z, a.X-b.X, a.Y-b.Y)) })
	for i, cell := range s.cells {
		s.nodes[cell] = int32(i)
	}
	for _, cell := range s.cells {
		c.Moves(cell, func(to geom.Cell, cost float64) {
			s.edges = append(s.edges, edge{s.nodes[to], uint32(math.Round(cost * graphUnit))})
		})
		s.first = append(s.first, int32(len(s.edges)))
	}
	s.marks = make([]mark, len(s.cells))
	return s
}

// search returns the cost of the cheapest way, which is infinite if there is
// none. It expects each block ahead to cost least: with 0 it is Dijkstra's search.
func (s *graphStar) search(from, to geom.Cell, least float64) float64 {
	straight, diagonal := uint32(least*graphUnit), uint32(least*graphUnit*math.Sqrt2)
	goal := s.nodes[to]
	for s.begin(s.nodes[from]); len(s.open) > 0; {
		node, g := s.open.pop()
		if g != s.marks[node].g {
			continue
		}
		if node == goal {
			s.trace(goal)
			return float64(g) / graphUnit
		}
		for _, e := range s.edges[s.first[node]:s.first[node+1]] {
			if s.improve(e.to, node, g+e.cost) {
				at := &s.cells[e.to]
				s.open.push(e.to, g+e.cost, octile(at.X-to.X, at.Z-to.Z, straight, diagonal))
			}
		}
	}
	return math.Inf(1)
}
