package motion

import (
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/schema"
)

// keeper is one MaintainDistance motion.
type keeper struct {
	wanted                        role.Range
	factor, threshold             role.Number
	forward, backward, slowWithin role.Number
	strafes, rests                role.Range

	closing  role.Cell // 0 while the distance is fine, else one of the two below
	side     role.Cell // 0 between strafes, else 1 for left or 2 for right
	switchAt role.Cell
}

const (
	advancing = 1 + iota
	retreating
)

var maintainDistance = role.DefineMotion(schema.BodyMotion, "MaintainDistance", "Faces what the sensor found and keeps at a distance from it, maybe circling it.",
	func(a *role.Attrs) *role.Motion {
		a.Needs(schema.AnyPlace)
		needsControllers(a, "the MaintainDistance body motion", "Walk")
		k := &keeper{
			wanted:     a.Range("DesiredDistanceRange", "The distance, in blocks.").Required(),
			factor:     a.Number("TargetDistanceFactor", "How far into that range it moves, from the end that it passed.").Between(0, 1).Or(0.5),
			threshold:  a.Number("MoveThreshold", "By how many blocks the distance may be off before it moves.").Above(0).Or(1),
			forward:    relativeSpeed(a, "RelativeForwardsSpeed", 1),
			backward:   relativeSpeed(a, "RelativeBackwardsSpeed", 1),
			slowWithin: a.Number("MoveTowardsSlowdownThreshold", "Over how many blocks it slows when closing in.").AtLeast(0).Or(2),
			strafes:    a.Range("StrafingDurationRange", "Seconds for which it steps sideways.").AtLeast(0).Or(0, 0),
			rests:      a.Range("StrafingFrequencyRange", "Seconds between two such times.").Above(0).Or(2, 2),
			closing:    a.Scratch(1), side: a.Scratch(1), switchAt: a.Scratch(1),
		}
		return &role.Motion{Step: k.step, Start: func(n *role.NPC) {
			*n.Word(k.closing), *n.Word(k.side), *n.Word(k.switchAt) = 0, 0, n.After(k.rests.Draw(n))
		}}
	})

func (k *keeper) step(n *role.NPC) bool {
	if !n.Found.Some {
		return false
	}
	offset := n.Pos.Toward(n.Found.At)
	toward := offset.Unit(n.Heading)
	velocity := toward.Scale(k.approach(n, offset.Len())).Add(toward.Left().Scale(k.strafe(n)))
	n.Intent.Face, n.Intent.Target = toward, n.FoundID()
	if speed := velocity.Len(); speed > 0 {
		steer(n, velocity.Scale(1/speed), min(speed, max(k.forward.Of(n), k.backward.Of(n))))
	}
	return true
}

// approach returns the fraction of the top speed toward the target, which is below 0 for backing off.
func (k *keeper) approach(n *role.NPC, distance float64) float64 {
	low, high := n.Wanted(k.wanted)
	closing := n.Word(k.closing)
	if distance > high+k.threshold.Of(n) {
		*closing = advancing
	} else if distance < low-k.threshold.Of(n) {
		*closing = retreating
	}
	if left := distance - geom.Lerp(high, low, k.factor.Of(n)); *closing == advancing && left > 0 {
		const slowest = 0.3
		return k.forward.Of(n) * geom.Clamp(left/max(k.slowWithin.Of(n), 1e-9), slowest, 1)
	}
	if *closing == retreating && distance < geom.Lerp(low, high, k.factor.Of(n)) {
		return -k.backward.Of(n)
	}
	*closing = 0
	return 0
}

// strafe returns the fraction of the top speed to the left.
func (k *keeper) strafe(n *role.NPC) float64 {
	if k.strafes.High.Of(n) == 0 {
		return 0
	}
	side := n.Word(k.side)
	if n.Age >= *n.Word(k.switchAt) || *side != 0 && n.Blocked {
		if *side == 0 {
			*side, *n.Word(k.switchAt) = 1+uint32(n.Dice.Intn(2)), n.After(k.strafes.Draw(n))
		} else {
			*side, *n.Word(k.switchAt) = 0, n.After(k.rests.Draw(n))
		}
	}
	return k.forward.Of(n) * [...]float64{0, 0.5, -0.5}[*side]
}
