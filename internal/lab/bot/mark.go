package bot

import (
	"math"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world"
)

// mark is a telegraph, as its event gave it.
type mark struct {
	*world.Blast
	at         geom.Vec3
	toward     geom.Vec2
	hits       int64
	threatened []*bot `archive:"-"` // who have stood in it
}

func (m *mark) covers(feet geom.Vec3) bool { return m.Covers(m.at, m.toward, feet) }

// edge is a straight side of a mark, drawn out without end: the offsets whose product with the normal is the distance.
type edge struct {
	normal   geom.Vec2
	distance float64
}

func (m *mark) edges() []edge {
	switch f, left := &m.Figure, m.toward.Left(); f.Outline {
	case geom.Line:
		return []edge{{m.toward, 0}, {m.toward, f.Length}, {left, f.Width / 2}, {left, -f.Width / 2}}
	case geom.Cone:
		return []edge{{left.Turn(f.Angle / 2), 0}, {left.Turn(-f.Angle / 2), 0}}
	}
	return nil
}

// outline is a mark with its edges worked out.
type outline struct {
	*mark
	edges []edge
}

// normals appends the headings among which the shortest way out of the mark is, on open ground.
func (o *outline) normals(list []geom.Vec2, from geom.Vec3) []geom.Vec2 {
	out := o.at.Toward(from).Unit(o.toward.Unit(geom.North))
	list = append(list, out, out.Scale(-1))
	for _, e := range o.edges {
		list = append(list, e.normal, e.normal.Scale(-1))
	}
	return list
}

// crossings appends the distances along a ray at which it may enter or leave the mark. Some lie behind its start.
func (o *outline) crossings(list []float64, from geom.Vec3, heading geom.Vec2) []float64 {
	offset := o.at.Toward(from)
	along := offset.Dot(heading)
	for _, radius := range [...]float64{o.Figure.Radius, o.Figure.Inner} {
		if square := float64(along*along) + float64(radius*radius) - offset.LenSq(); radius > 0 && square >= 0 {
			list = append(list, -along-math.Sqrt(square), -along+math.Sqrt(square))
		}
	}
	for _, e := range o.edges {
		if rate := e.normal.Dot(heading); math.Abs(rate) > 1e-6 {
			list = append(list, (e.distance-e.normal.Dot(offset))/rate)
		}
	}
	return list
}
