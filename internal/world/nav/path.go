package nav

import (
	"slices"

	"github.com/throng/throng/internal/geom"
)

// maxLeg is how many nodes one straight leg may replace. It bounds the cost of smoothing.
const maxLeg = 24

// Path is the corners of a way, as plain data. A way with more corners than
// fit is cut short, and searched again from its end.
type Path struct {
	corners    [24]geom.Cell // in half blocks to the side
	count, due int32
}

// Next returns the corner to walk to, if one is left.
func (p *Path) Next() (geom.Vec3, bool) {
	if p.due >= p.count {
		return geom.Vec3{}, false
	}
	c := p.corners[p.due]
	return geom.Vec3{X: float64(c.X), Y: float64(c.Y) * 2, Z: float64(c.Z)}.Scale(0.5), true
}

// Advance passes the corner that Next returned.
func (p *Path) Advance() { p.due++ }

// Drop forgets the rest of the way.
func (p *Path) Drop() { p.due = p.count }

// add appends a corner, and reports whether there is room for another.
func (p *Path) add(corner geom.Vec3) bool {
	p.corners[p.count] = geom.Cell{X: int32(corner.X * 2), Y: int32(corner.Y), Z: int32(corner.Z * 2)}
	p.count++
	return int(p.count) < len(p.corners)
}

// trace yields the way to a node, with each run that can be walked straight as one leg.
func (s *Searcher) trace(end int32, yield func(geom.Vec3) bool, straight func(start geom.Vec3, here, next *node) bool) {
	s.trail = s.trail[:0]
	for i := end; i >= 0; i = s.nodes[i].parent {
		s.trail = append(s.trail, i)
	}
	slices.Reverse(s.trail)
	for from := 0; from < len(s.trail)-1; {
		start, to := s.nodes[s.trail[from]].at, from+1
		for ; to+1 < len(s.trail) && to-from < maxLeg; to++ {
			if !straight(start, &s.nodes[s.trail[to]], &s.nodes[s.trail[to+1]]) {
				break
			}
		}
		// The walker may stand on the first place of the grid already.
		if corner := s.nodes[s.trail[to]].at; corner != start && !yield(corner) {
			return
		}
		from = to
	}
}
