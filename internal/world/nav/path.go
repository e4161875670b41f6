package nav

import "github.com/throng/throng/internal/geom"

// Path is the corners of a way, as plain data. A way with more corners than
// fit is cut short, and searched again from its end.
type Path struct {
	corners    [24]geom.Cell // in half blocks to the side
	count, due int32
}

// Next returns the corner to walk to, if one is left.
func (p *Path) Next() (geom.Vec3, bool) { return p.corner(p.due) }

// AfterNext returns the corner after that.
func (p *Path) AfterNext() (geom.Vec3, bool) { return p.corner(p.due + 1) }

// Last returns the corner that was passed last.
func (p *Path) Last() (geom.Vec3, bool) { return p.corner(p.due - 1) }

func (p *Path) corner(i int32) (geom.Vec3, bool) {
	if i < 0 || i >= p.count {
		return geom.Vec3{}, false
	}
	c := p.corners[i]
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

// IsSound reports whether a path that was read from a file can be walked.
func (p *Path) IsSound() bool { return p.due >= 0 && p.count >= 0 && int(p.count) <= len(p.corners) }
