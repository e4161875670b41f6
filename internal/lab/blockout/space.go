package blockout

import (
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/gltf"
)

type (
	vec  = geom.Vec3
	quat = [4]float64
)

// A body's own directions. A positive turn about them puts its nose down, takes its nose left, and lifts its left side.
var (
	left  = vec{X: 1}
	up    = vec{Y: 1}
	ahead = vec{Z: 1}
)

var unturned = gltf.Rest.Rotation

func xyz(x, y, z float64) vec { return vec{X: x, Y: y, Z: z} }
func unit(v vec) vec          { return v.Scale(1 / v.Len()) }

// mul is a product that is safe to add to: see package geom.
func mul(a, b float64) float64 { return float64(a * b) }

func stretched(v, by vec) vec         { return xyz(mul(v.X, by.X), mul(v.Y, by.Y), mul(v.Z, by.Z)) }
func between(a, b vec, t float64) vec { return a.Add(b.Sub(a).Scale(t)) }

// squareTo returns the direction of what v has at a right angle to another direction.
func squareTo(v, direction vec) vec { return unit(v.Sub(direction.Scale(v.Dot(direction)))) }

func undo(q quat) quat { return quat{-q[0], -q[1], -q[2], q[3]} }

func turned(v vec, q quat) vec {
	axis := xyz(q[0], q[1], q[2])
	t := axis.Cross(v).Scale(2)
	return v.Add(t.Scale(q[3])).Add(axis.Cross(t))
}

// arc returns the least turn that takes the direction of one offset to that of another. They must not be opposite.
func arc(from, to vec) quat {
	from = unit(from)
	half := unit(from.Add(unit(to)))
	axis := from.Cross(half)
	return quat{axis.X, axis.Y, axis.Z, from.Dot(half)}
}

// place is where a joint is, and how far it is turned from rest.
type place struct {
	at   vec
	turn quat
}

// outer returns a place that is given within p, and inner does the reverse.
func (p place) outer(in place) place {
	return place{p.at.Add(turned(in.at, p.turn)), gltf.Compose(p.turn, in.turn)}
}

func (p place) inner(out place) place {
	return place{turned(out.at.Sub(p.at), undo(p.turn)), gltf.Compose(undo(p.turn), out.turn)}
}
