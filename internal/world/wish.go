package world

import (
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world/terrain"
)

// WishedVelocity returns the straight way that a body's intent takes, in blocks a second, for a host that moves it.
func (b *Body) WishedVelocity() geom.Vec3 {
	in := &b.Intent
	var way geom.Vec3
	switch in.Move {
	case Steer:
		way = geom.Vec3{Y: float64(in.Slope)}.Shift(in.Direction)
	case Travel:
		way = in.Goal.At.Sub(b.Pos)
	}
	if b.Medium == terrain.OnFoot {
		way.Y = 0
	}
	length := way.Dist(geom.Vec3{})
	if length == 0 {
		return geom.Vec3{}
	}
	return geom.Vec3{X: way.X / length, Y: way.Y / length, Z: way.Z / length}.Scale(in.Speed * b.Speed)
}
