package geom

import "math"

// Outline is the kind of a figure.
type Outline uint8

// The outlines.
const (
	Circle Outline = iota
	Ring
	Cone
	Line
)

// Outlines names them.
var Outlines = []string{"circle", "ring", "cone", "line"}

func (o Outline) String() string { return Outlines[o] }

// Figure is a shape on the ground, in blocks and degrees. A cone and a line start at its origin, and the others lie around that.
type Figure struct {
	Outline       Outline
	Radius, Inner float64
	Angle         float64 // from one side of a cone to the other
	Length, Width float64
}

// Reach returns the farthest that the figure gets from its origin.
func (f *Figure) Reach() float64 { return max(f.Radius, Vec2{f.Length, f.Width / 2}.Len()) }

// Holds reports whether an offset from the origin lies in the figure, edge included, when that points along a heading.
func (f *Figure) Holds(heading, offset Vec2) bool {
	if f.Outline == Line {
		along := heading.Dot(offset)
		return along >= 0 && along <= f.Length && math.Abs(heading.Left().Dot(offset)) <= f.Width/2
	}
	squared := offset.LenSq()
	return squared <= f.Radius*f.Radius && squared >= f.Inner*f.Inner && (f.Outline != Cone || SectorOf(f.Angle).Holds(heading, offset))
}
