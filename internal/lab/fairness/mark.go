package fairness

import (
	"math"

	"github.com/throng/throng/internal/geom"
)

// past is how far beyond an edge a way ends, since the edge itself is hit.
const past = 1e-7

// mark is a figure on the ground.
type mark struct {
	*geom.Figure
	at       geom.Vec3
	toward   geom.Vec2
	lands    float64 // seconds after the mark under test shows
	sin, cos float64 // of half a cone's angle
}

func markOf(f *geom.Figure, at geom.Vec3, toward geom.Vec2) mark {
	m := mark{Figure: f, at: at, toward: toward}
	if m.sided() {
		m.sin, m.cos = geom.SinCos(float64(f.Angle / 2))
	}
	return m
}

// sided reports whether it is a cone that is less than a whole circle.
func (m *mark) sided() bool { return m.Outline == geom.Cone && m.Angle < 360 }

// local turns a vector so that X is along the mark and Z to its left.
func (m *mark) local(v geom.Vec2) geom.Vec2 {
	return geom.Vec2{X: m.toward.Dot(v), Z: m.toward.Left().Dot(v)}
}

func (m *mark) global(v geom.Vec2) geom.Vec2 {
	return m.toward.Scale(v.X).Add(m.toward.Left().Scale(v.Z))
}

// holds is [geom.Figure.Holds], without working out a cone's cosine each time.
func (m *mark) holds(p geom.Vec3) bool {
	offset := m.at.Toward(p)
	if !m.sided() {
		return m.Holds(m.toward, offset)
	}
	return offset.LenSq() <= m.Radius*m.Radius && geom.Sector(m.cos).Holds(m.toward, offset)
}

func covered(marks []mark, p geom.Vec3) bool {
	for i := range marks {
		if marks[i].holds(p) {
			return true
		}
	}
	return false
}

// deepest returns the point that is farthest from the edge, and how far that is.
func (m *mark) deepest() (geom.Vec3, float64) {
	along, depth := 0.0, m.Radius
	switch {
	case m.Outline == geom.Line:
		along, depth = m.Length/2, min(m.Length, m.Width)/2
	case m.Outline == geom.Ring:
		along, depth = (m.Radius+m.Inner)/2, (m.Radius-m.Inner)/2
	case m.sided() && m.Angle >= 180: // the nearest part of either side is the tip
		along, depth = m.Radius/2, m.Radius/2
	case m.sided():
		along = m.Radius / (1 + m.sin)
		depth = along * m.sin
	}
	return m.at.Shift(m.toward.Scale(along)), depth
}

// nearestEdge returns the distance and the direction from a point in the mark to its edge.
func (m *mark) nearestEdge(from geom.Vec3) (float64, geom.Vec2) {
	p := m.local(m.at.Toward(from))
	best, way := math.Inf(1), geom.Vec2{}
	try := func(distance float64, direction geom.Vec2) {
		if distance < best {
			best, way = distance, direction
		}
	}
	side, out := math.Copysign(1, p.Z), p.Unit(geom.Vec2{X: 1})
	if m.Outline == geom.Line {
		try(float64(m.Width/2)-math.Abs(p.Z), geom.Vec2{Z: side})
		try(p.X, geom.Vec2{X: -1})
		try(m.Length-p.X, geom.Vec2{X: 1})
		return best, m.global(way)
	}
	if try(m.Radius-p.Len(), out); m.Inner > 0 {
		try(p.Len()-m.Inner, out.Scale(-1))
	}
	if normal := (geom.Vec2{X: -m.sin, Z: side * m.cos}); m.sided() && p.Dot(geom.Vec2{X: m.cos, Z: side * m.sin}) > 0 {
		try(-p.Dot(normal), normal)
	} else if m.sided() {
		// It passes just behind the tip, since a line through the tip may stay in a wide cone.
		try(p.Len(), geom.Vec2{X: -1e-4}.Sub(p).Unit(geom.Vec2{X: -1}))
	}
	return best, m.global(way)
}

// leave returns how far a ray from a point in the mark stays in it.
func (m *mark) leave(from geom.Vec3, direction geom.Vec2) float64 {
	p, d := m.local(m.at.Toward(from)), m.local(direction)
	if m.Outline == geom.Line {
		return min(slab(p.X, d.X, 0, m.Length), slab(p.Z, d.Z, float64(-m.Width/2), float64(m.Width/2)))
	}
	b := p.Dot(d)
	aside := p.LenSq() - float64(b*b)
	t := math.Sqrt(max(0, float64(m.Radius*m.Radius)-aside)) - b
	if hole := float64(m.Inner*m.Inner) - aside; m.Inner > 0 && hole > 0 && b < 0 {
		t = -b - math.Sqrt(hole)
	}
	if m.sided() {
		for _, side := range [...]float64{1, -1} {
			normal := geom.Vec2{X: -m.sin, Z: side * m.cos}
			if rate := d.Dot(normal); rate > 1e-12 {
				if s := -p.Dot(normal) / rate; s > -past && p.Add(d.Scale(s)).Dot(geom.Vec2{X: m.cos, Z: side * m.sin}) > -past {
					t = min(t, s)
				}
			}
		}
	}
	return max(t, 0)
}

func slab(at, rate, low, high float64) float64 {
	switch {
	case rate > 0:
		return (high - at) / rate
	case rate < 0:
		return (low - at) / rate
	}
	return math.Inf(1)
}

// leaveAll returns how far a ray goes until no mark holds it. It stops counting at a limit.
func leaveAll(marks []mark, from geom.Vec3, direction geom.Vec2, limit float64) float64 {
	t, at, step := 0.0, from, past
	for i, clear := 0, 0; clear < len(marks) && t < limit; i = (i + 1) % len(marks) {
		if clear++; marks[i].holds(at) {
			// The step grows, so that a ray which grazes an edge comes to an end.
			t += marks[i].leave(at, direction) + step
			at, clear, step = from.Shift(direction.Scale(t)), 0, float64(step*1.25)
		}
	}
	return t
}

// depthIn returns a length that no way out of the marks is shorter than.
func depthIn(marks []mark, p geom.Vec3) (depth float64) {
	for i := range marks {
		if marks[i].holds(p) {
			d, _ := marks[i].nearestEdge(p)
			depth = max(depth, d)
		}
	}
	return depth
}
