// Package geom is the arithmetic of space, in blocks and degrees, with Y up.
//
// Every function gives the same bits on every processor. Go may fuse a*b+c
// into one instruction that rounds differently, so each product that feeds a
// sum is converted with float64(), here and in all code of the simulation.
package geom

import "math"

// MaxCoordinate is how far from the origin, in blocks, anything may be.
const MaxCoordinate = 1 << 24

// Vec3 is a place or an offset.
type Vec3 struct{ X, Y, Z float64 }

// FromArray returns the vector that a file writes as [x, y, z].
func FromArray(xyz [3]float64) Vec3 { return Vec3{xyz[0], xyz[1], xyz[2]} }

// Array is the reverse of [FromArray].
func (a Vec3) Array() [3]float64 { return [3]float64{a.X, a.Y, a.Z} }

// Add returns a+b.
func (a Vec3) Add(b Vec3) Vec3 { return Vec3{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }

// Sub returns a-b.
func (a Vec3) Sub(b Vec3) Vec3 { return Vec3{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }

// Scale returns a times k.
func (a Vec3) Scale(k float64) Vec3 {
	return Vec3{float64(a.X * k), float64(a.Y * k), float64(a.Z * k)}
}

// Dot returns the dot product of a and b.
func (a Vec3) Dot(b Vec3) float64 {
	return float64(a.X*b.X) + float64(a.Y*b.Y) + float64(a.Z*b.Z)
}

// Cross returns the cross product of a and b.
func (a Vec3) Cross(b Vec3) Vec3 {
	return Vec3{float64(a.Y*b.Z) - float64(a.Z*b.Y), float64(a.Z*b.X) - float64(a.X*b.Z), float64(a.X*b.Y) - float64(a.Y*b.X)}
}

// Len returns the length of a.
func (a Vec3) Len() float64 { return math.Sqrt(a.Dot(a)) }

// DistSq returns the square of the distance from a to b.
func (a Vec3) DistSq(b Vec3) float64 {
	d := a.Sub(b)
	return d.Dot(d)
}

// Dist returns the distance from a to b.
func (a Vec3) Dist(b Vec3) float64 { return math.Sqrt(a.DistSq(b)) }

// Up returns a raised by dy.
func (a Vec3) Up(dy float64) Vec3 { return Vec3{a.X, a.Y + dy, a.Z} }

// Flat returns a as seen from above.
func (a Vec3) Flat() Vec2 { return Vec2{a.X, a.Z} }

// Toward returns the horizontal offset from a to b.
func (a Vec3) Toward(b Vec3) Vec2 { return Vec2{b.X - a.X, b.Z - a.Z} }

// Shift returns a moved horizontally by d.
func (a Vec3) Shift(d Vec2) Vec3 { return Vec3{a.X + d.X, a.Y, a.Z + d.Z} }

// Cell returns the block that holds a.
func (a Vec3) Cell() Cell {
	return Cell{int32(math.Floor(a.X)), int32(math.Floor(a.Y)), int32(math.Floor(a.Z))}
}

// Valid reports whether a is finite and within [MaxCoordinate].
func (a Vec3) Valid() bool {
	return math.Abs(a.X) <= MaxCoordinate && math.Abs(a.Y) <= MaxCoordinate && math.Abs(a.Z) <= MaxCoordinate
}

// Vec2 is a horizontal offset or, at length 1, a heading.
type Vec2 struct{ X, Z float64 }

// North is the heading of a body that was told no other.
var North = Vec2{0, -1}

// Add returns a+b.
func (a Vec2) Add(b Vec2) Vec2 { return Vec2{a.X + b.X, a.Z + b.Z} }

// Sub returns a-b.
func (a Vec2) Sub(b Vec2) Vec2 { return Vec2{a.X - b.X, a.Z - b.Z} }

// Scale returns a times k.
func (a Vec2) Scale(k float64) Vec2 { return Vec2{float64(a.X * k), float64(a.Z * k)} }

// Dot returns the dot product of a and b.
func (a Vec2) Dot(b Vec2) float64 { return float64(a.X*b.X) + float64(a.Z*b.Z) }

// LenSq returns the square of a's length.
func (a Vec2) LenSq() float64 { return a.Dot(a) }

// Len returns a's length.
func (a Vec2) Len() float64 { return math.Sqrt(a.Dot(a)) }

// Unit returns a's heading, or fallback if a is too short to have one.
func (a Vec2) Unit(fallback Vec2) Vec2 {
	l := a.Len()
	if l < 1e-9 {
		return fallback
	}
	return a.Scale(1 / l)
}

// AtMost returns a, shortened to a length if it is longer.
func (a Vec2) AtMost(length float64) Vec2 {
	if square := a.LenSq(); square > length*length {
		return a.Scale(length / math.Sqrt(square))
	}
	return a
}

// Left returns a turned a quarter to the left.
func (a Vec2) Left() Vec2 { return Vec2{a.Z, -a.X} }

// Turn returns a turned to the left by the given degrees.
func (a Vec2) Turn(degrees float64) Vec2 {
	sin, cos := SinCos(degrees)
	return a.Scale(cos).Add(a.Left().Scale(sin))
}

// TurnToward turns heading a toward heading b by at most the given degrees.
func (a Vec2) TurnToward(b Vec2, degrees float64) Vec2 {
	// Most turns are slight, and a bound on the cosine tells so.
	if x := float64(degrees * (math.Pi / 180)); a == b || degrees >= 180 || x < 1 && a.Dot(b) >= 1-float64(0.45*x*x) {
		return b
	}
	sin, cos := SinCos(degrees)
	if a.Dot(b) >= cos {
		return b
	}
	if a.Left().Dot(b) < 0 {
		sin = -sin
	}
	return a.Scale(cos).Add(a.Left().Scale(sin)).Unit(b)
}

// Sector is a horizontal field of view, kept as the cosine of half its angle.
type Sector float64

// SectorOf returns the sector whose full angle is the given degrees.
func SectorOf(degrees float64) Sector {
	if degrees >= 360 {
		return -2 // below any cosine, whatever the rounding
	}
	_, cos := SinCos(degrees / 2)
	return Sector(cos)
}

// Holds reports whether offset lies in the sector centred on heading.
func (s Sector) Holds(heading, offset Vec2) bool {
	return heading.Dot(offset)+1e-9 >= float64(s)*offset.Len()
}

// Cell is one block of the terrain, named by its lowest corner.
type Cell struct{ X, Y, Z int32 }

// Floor returns the middle of c's underside, where a body in c stands.
func (c Cell) Floor() Vec3 { return Vec3{float64(c.X) + 0.5, float64(c.Y), float64(c.Z) + 0.5} }

// Centre returns the middle of c.
func (c Cell) Centre() Vec3 { return c.Floor().Up(0.5) }

// Box is the space between two corners.
type Box struct{ Min, Max Vec3 }

// Grow returns b, larger by margin on both sides of each axis.
func (b Box) Grow(margin Vec3) Box { return Box{b.Min.Sub(margin), b.Max.Add(margin)} }

// Nearest returns the point of b that is closest to p.
func (b Box) Nearest(p Vec3) Vec3 {
	return Vec3{Clamp(p.X, b.Min.X, b.Max.X), Clamp(p.Y, b.Min.Y, b.Max.Y), Clamp(p.Z, b.Min.Z, b.Max.Z)}
}

// Crosses reports whether the segment between two points touches b.
func (b Box) Crosses(from, to Vec3) bool {
	enter, leave := 0.0, 1.0
	for _, axis := range [...][4]float64{
		{from.X, to.X, b.Min.X, b.Max.X}, {from.Y, to.Y, b.Min.Y, b.Max.Y}, {from.Z, to.Z, b.Min.Z, b.Max.Z},
	} {
		start, step, low, high := axis[0], axis[1]-axis[0], axis[2], axis[3]
		if step == 0 {
			if start < low || start > high {
				return false
			}
			continue
		}
		t0, t1 := (low-start)/step, (high-start)/step
		enter, leave = max(enter, min(t0, t1)), min(leave, max(t0, t1))
	}
	return enter <= leave
}
