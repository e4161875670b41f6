package motion

import (
	"math"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/schema"
)

func turnSpeed(a *role.Attrs) role.Number {
	return a.Number("RelativeTurnSpeed", "The fraction of its top rate of turning.").Above(0).AtMost(2).Or(1)
}

func lookAt(n *role.NPC, at geom.Vec3, rate float64) {
	n.Intent.Look, n.Intent.LookAt, n.Intent.LookRate = true, at, rate
}

func buildWatch(a *role.Attrs) *role.Motion {
	a.Needs(schema.AnyPlace)
	rate := turnSpeed(a)
	return &role.Motion{Step: func(n *role.NPC) bool {
		if n.Found.Body != nil {
			lookAt(n, n.World().Eyes(n.Found.Body), rate.Of(n))
		} else if n.Found.Some {
			lookAt(n, n.Found.At, rate.Of(n))
		}
		return n.Found.Some
	}}
}

var watch = role.DefineMotion(schema.HeadMotion, "Watch", "Turns the head to what the sensor found.", buildWatch)

var aim = role.DefineMotion(schema.HeadMotion, "Aim", "Turns the head to what the sensor found, and lines up the instruction's Attack.", func(a *role.Attrs) *role.Motion {
	a.Aims(role.Aim{
		Spread: a.Float("Spread", "By how many blocks, at most, a shot that is not aimed true is off.").Between(0, 5).Or(1),
		Misses: 1 - a.Float("HitProbability", "The chance that a shot is aimed true.").Between(0, 1).Or(0.33),
	})
	a.Bool("Deflection", "A shot leads a moving target. Here none does.").Or(true)
	return buildWatch(a)
})

var aimCharge = role.DefineMotion(schema.BodyMotion, "AimCharge", "Turns the body to what the sensor found, and lines up the instruction's Attack.", func(a *role.Attrs) *role.Motion {
	a.Needs(schema.AnyPlace)
	a.Aims(role.Aim{})
	turnSpeed(a)
	return &role.Motion{Step: func(n *role.NPC) bool {
		if n.Found.Some {
			n.Intent.Face = n.Pos.Toward(n.Found.At).Unit(n.Heading)
		}
		return n.Found.Some
	}}
})

var matchLook = role.DefineMotion(schema.BodyMotion, "MatchLook", "Turns the body the way that the head points.", func(*role.Attrs) *role.Motion {
	return &role.Motion{Step: func(n *role.NPC) bool {
		n.Intent.Face = n.Head
		return true
	}}
})

var observe = role.DefineMotion(schema.HeadMotion, "Observe", "Looks from side to side.", func(a *role.Attrs) *role.Motion {
	angles := a.Range("AngleRange", "From how many degrees to the left of the body, to how many.").Between(-180, 180).Required()
	pauses := a.Range("PauseTimeRange", "Seconds for which each look is held.").AtLeast(0).Or(2, 2)
	random := a.Bool("PickRandomAngle", "Look anywhere in the range, and not along it in turn.").Or(false)
	segments := a.Int("ViewSegments", "Into how many steps the range is cut.").Above(0).Or(1)
	rate := turnSpeed(a)
	angle, step, until := a.Remember(role.FloatWords), a.Remember(1), a.Remember(1)
	return &role.Motion{
		Start: func(n *role.NPC) { *n.Word(until) = 0 },
		Step: func(n *role.NPC) bool {
			if n.Age >= *n.Word(until) {
				next := angles.Draw(n)
				if !random {
					*n.Word(step) = (*n.Word(step) + 1) % uint32(2*segments)
					there := 1 - math.Abs(float64(*n.Word(step))/float64(segments)-1) // out and back again
					next = geom.Lerp(angles.Low.Of(n), angles.High.Of(n), there)
				}
				turning := math.Abs(next-n.Float(angle)) / max(1, n.Species.Legs.HeadTurnRate*rate.Of(n))
				*n.Word(until) = n.After(turning + pauses.Draw(n))
				n.SetFloat(angle, next)
			}
			lookAt(n, n.World().Eyes(&n.View).Shift(n.Heading.Turn(n.Float(angle))), rate.Of(n))
			return true
		},
	}
})
