package world

import (
	"math"

	"github.com/throng/throng/internal/geom"
)

// arcStep is the most degrees between two rays of a sweep.
const arcStep = 5

// touches reports whether a part of a volume, from one fraction of it to another, meets a body's hit box.
func (w *World) touches(attacker *Body, v *Volume, part [2]float64, other *Body) bool {
	eyes, box := w.Eyes(&attacker.View), w.Box(&other.View)
	ahead := geom.Vec3{Y: attacker.Pitch}.Shift(attacker.Head)
	ahead = ahead.Scale(1 / ahead.Dist(geom.Vec3{}))
	left := geom.Vec3{}.Shift(attacker.Head.Left())
	up := geom.Vec3{Y: ahead.Flat().Len()}.Shift(attacker.Head.Scale(-ahead.Y))

	met := false
	switch v.Form {
	case Reach:
		middle := attacker.Pos.Up(float64(w.species[attacker.species].Shape.Height * 0.5))
		if v.Height > 0 {
			middle.Y = geom.Clamp(other.Pos.Y, attacker.Pos.Y, attacker.Pos.Y+v.Height)
		}
		met = box.Nearest(middle).Dist(middle) <= v.Far
	case Ring:
		centre := attacker.Pos.Add(inFrame(v.Offset, attacker.Head))
		if nearest := box.Nearest(centre); v.Height > 0 {
			met = centre.Toward(nearest).Len() <= v.Far && box.Max.Y >= centre.Y && box.Min.Y <= centre.Y+v.Height
		} else {
			met = nearest.Dist(centre) <= v.Far
		}
	case Thrust:
		box = box.Grow(absolute(left).Scale(v.Side))
		met = crossesBlade(box, eyes, ahead, up, v, geom.Lerp(v.Near, v.Far, part[1]))
	case Arc:
		sin, cos := geom.SinCos(v.Roll)
		left, up = left.Scale(cos).Add(up.Scale(sin)), up.Scale(cos).Sub(left.Scale(sin))
		from, to := geom.Lerp(v.FromYaw, v.ToYaw, part[0]), geom.Lerp(v.FromYaw, v.ToYaw, part[1])
		steps := math.Floor(min(math.Abs(to-from), 360)/arcStep) + 1
		for i := 0.0; i <= steps && !met; i++ {
			sin, cos = geom.SinCos(geom.Lerp(from, to, i/steps))
			met = crossesBlade(box, eyes, ahead.Scale(cos).Add(left.Scale(sin)), up, v, v.Far)
		}
	}
	return met && (!v.NeedsSight || w.terrain.Sees(eyes, w.Eyes(&other.View)))
}

// crossesBlade tests a ray that is as thick along up as the volume says.
func crossesBlade(box geom.Box, eyes, ray, up geom.Vec3, v *Volume, length float64) bool {
	eyes = eyes.Add(up.Scale((v.Up - v.Down) / 2))
	return box.Grow(absolute(up).Scale((v.Up+v.Down)/2)).Crosses(eyes.Add(ray.Scale(v.Near)), eyes.Add(ray.Scale(length)))
}

func absolute(v geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: math.Abs(v.X), Y: math.Abs(v.Y), Z: math.Abs(v.Z)}
}
