// Package motion is the builders that move an NPC's body and head, and the controllers that say how it can move.
//
// A motion only states an intent. The world, or the host, carries it out.
package motion

import (
	"slices"

	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/world/terrain"
)

// Builders returns the family.
func Builders() []*schema.Builder {
	return slices.Concat([]*schema.Builder{
		walk, fly, dive, controllerSensor, navSensor, backingAway, crouch, recomputePath, ignoreForAvoidance,
		seek, flee, maintainDistance, aimCharge, matchLook, teleport, leave, flock, testProbe,
		wander, wanderInCircle, wanderInRect, watch, aim, observe,
		takeOff, land, overrideAltitude, pathMotion, pathSensor, makePath, resetPath, transientPath, waypoint,
	}, combinators(schema.BodyMotion), combinators(schema.HeadMotion))
}

// declareController declares what all controllers have.
func declareController(a *role.Attrs, name string) *role.Controller {
	c := role.Walking(name)
	c.Any = false
	c.Legs.HeadTurnRate = a.Float("MaxHeadRotationSpeed", "How fast the head turns, in degrees a second.").Between(0, 360).Or(360)
	c.Legs.RunsAbove = a.Float("RunThreshold", "The fraction of the top speed from which it counts as running.").Between(0, 1).Or(0.7)
	a.Float("RunThresholdRange", "The margin around that in which the gait stays as it was.").Fixed().Between(0, 1).Or(0.15)
	a.Float("EpsilonSpeed", "The speed that counts as none.").Fixed().Above(0).Or(1e-5)
	a.Float("EpsilonAngle", "The angle that counts as none.").Fixed().Above(0).Or(3)
	a.Float("ForceVelocityDamping", "How fast a push wears off.").Fixed().Above(0).Or(0.5)
	return c
}

const (
	accelerationDoc = "How fast it gains speed, in blocks a second each second."
	gravityDoc      = "How fast it gains speed when falling."
	fallDoc         = "Its top speed when falling."
	sinkDoc         = "Its top speed when sinking in water."
	turnDoc         = "How fast the body turns, in degrees a second."
)

var walk = role.Define(schema.Controller, "Walk", "Moves over the ground.", func(a *role.Attrs) any {
	c := declareController(a, "Walk")
	c.Speed = a.Number("MaxWalkSpeed", "Its top speed, in blocks a second.").Above(0).Or(3)
	c.Legs.Acceleration = a.Float("Acceleration", accelerationDoc).Above(0).Or(3)
	c.Legs.TurnRate = a.Float("MaxRotationSpeed", turnDoc).Above(0).Or(360)
	c.Legs.Gravity = a.Float("Gravity", gravityDoc).Fixed().Above(0).Or(10)
	c.Legs.FallSpeed = a.Float("MaxFallSpeed", fallDoc).Fixed().Above(0).Or(8)
	c.Legs.SinkSpeed = a.Float("MaxSinkSpeedFluid", sinkDoc).Fixed().Above(0).Or(4)
	c.Legs.Climb = a.Float("MaxClimbHeight", "The highest step that it climbs, in blocks.").Above(0).Or(1.3)
	c.Legs.Drop = a.Float("MaxDropHeight", "The deepest step that it takes down, in blocks.").Above(0).Or(3)
	c.Legs.ClimbSpeed = a.Float("ClimbSpeedConst", "How fast it climbs, in blocks a second.").Above(0).Or(5)
	declareGait(a)
	declareHover(a)
	return c
})

// declareGait declares what shapes the look of a walk in the game, and not where it leads.
func declareGait(a *role.Attrs) {
	a.Float("MinWalkSpeed", "The speed below which it stands.").Fixed().AtLeast(0).Or(0.1)
	a.Float("MaxWalkTurnAngle", "The sharpest turn, in degrees, that it makes without stopping.").Between(0, 180).Or(90)
	a.Float("BlendRestTurnAngle", "The turn from which it slows down.").Between(0, 180).Or(60)
	a.Float("BlendRestRelativeSpeed", "The fraction of its speed that it slows to.").Between(0, 1).Or(0.2)
	a.Float("MinHitSlowdown", "The least that a hit slows it.").Fixed().Between(0, 1).Or(0.1)
	a.Float("ClimbSpeedMult", "How much its walking speed adds to its climbing speed.").Or(0)
	a.Float("ClimbSpeedPow", "The power that the walking speed is raised to for that.").Or(1)
	a.Enum("AscentAnimationType", "How going up looks.", "Walk", "Jump", "Climb", "Fly", "Idle").Or("Walk")
	a.Float("JumpHeight", "How far above a step a jump goes.").AtLeast(0).Or(0.5)
	a.Float("MinJumpHeight", "The lowest step that it jumps.").AtLeast(0).Or(0.6)
	a.Float("MinJumpDistance", "The shortest jump.").Above(0).Or(0.2)
	a.Float("JumpForce", "How strongly it pushes off.").Above(0).Or(1.5)
	a.Float("JumpBlending", "How round the way up is.").Between(0, 1).Or(1)
	a.Float("JumpDescentBlending", "How round the way down is.").AtLeast(0).Or(1)
	a.Float("JumpDescentSteepness", "How steep the way down is.").Above(0).Or(1)
	a.Range("JumpRange", "How many blocks before a step it takes off.").Between(0, 10).Or(0, 0)
	a.Enum("DescentAnimationType", "How going down looks.", "Fall", "Walk", "Idle").Or("Fall")
	a.Float("MinDescentAnimationHeight", "The least drop that looks so.").AtLeast(0).Or(1)
	a.Float("DescendFlatness", "How much it moves ahead while going down.").Between(0, 1).Or(0.7)
	a.Float("DescendSpeedCompensation", "How much of its speed it keeps then.").Between(0, 1).Or(0.9)
	a.Float("DescentSteepness", "How steeply it goes down.").Above(0).Or(1.4)
	a.Float("DescentBlending", "How round that curve is.").AtLeast(0).Or(1.8)
	a.Asset("FenceBlockSet", "Blocks that it does not climb.", assets.BlockSet).Fixed().Or("Fence")
	a.Rule(schema.NotAbove, "MinWalkSpeed", "MaxWalkSpeed")
}

func declareHover(a *role.Attrs) {
	a.Float("MinHover", "The least height at which it floats.").Fixed().AtLeast(0).Or(0)
	if a.Float("MaxHover", "The greatest such height.").Fixed().AtLeast(0).Or(0) > 0 {
		a.Approximate("does not hover")
	}
	a.Float("MinHoverClimb", "The least such height when going up.").Fixed().AtLeast(0).Or(0)
	a.Float("MinHoverDrop", "The least such height when going down.").Fixed().AtLeast(0).Or(0)
	a.Float("HoverFreq", "How often a second it bobs.").Fixed().AtLeast(0).Or(0)
	a.Bool("FloatsDown", "It floats down, and does not fall.").Fixed().Or(true)
	a.Rule(schema.NotAbove, "MinHover", "MaxHover")
	a.Rule(schema.NotAbove, "MinHoverClimb", "MinHover")
	a.Rule(schema.NotAbove, "MinHoverDrop", "MinHover")
}

var fly = role.Define(schema.Controller, "Fly", "Moves through the air.", func(a *role.Attrs) any {
	c := declareController(a, "Fly")
	c.Medium = terrain.InAir
	a.Approximate("hovers when nothing steers it, and knows no banking and no limit to its angle of climb")
	c.Speed = a.Number("MaxHorizontalSpeed", "Its top speed, in blocks a second.").Above(0).Or(8)
	c.Drive.Acceleration = a.Float("Acceleration", accelerationDoc).Fixed().Above(0).Or(4)
	c.Drive.TurnRate = a.Float("MaxTurnSpeed", turnDoc).Fixed().Above(0).Or(180)
	c.Legs.Gravity = a.Float("Gravity", gravityDoc).Fixed().Above(0).Or(40)
	c.Legs.FallSpeed = a.Float("MaxFallSpeed", fallDoc).Fixed().Above(0).Or(40)
	a.Float("MaxSinkSpeedFluid", sinkDoc).Fixed().AtLeast(0).Or(4)
	a.Float("Deceleration", "How fast it loses speed.").Fixed().Above(0).Or(4)
	a.Float("MinAirSpeed", "The slowest that it flies.").Fixed().AtLeast(0).Or(0.1)
	c.Drive.RiseSpeed = a.Float("MaxClimbSpeed", "Its top speed upward.").Fixed().Above(0).Or(6)
	c.Drive.SinkSpeed = a.Float("MaxSinkSpeed", "Its top speed downward.").Fixed().Above(0).Or(10)
	a.Float("MaxClimbAngle", "Its steepest climb, in degrees.").Fixed().Above(0).Or(45)
	a.Float("MaxSinkAngle", "Its steepest dive, in degrees.").Fixed().Above(0).Or(85)
	a.Float("MaxRollAngle", "How far it banks, in degrees.").Fixed().Above(0).Or(45)
	a.Float("MaxRollSpeed", "How fast it banks.").Fixed().Above(0).Or(180)
	a.Float("RollDamping", "How smoothly it banks.").Fixed().Between(0, 1).Or(0.9)
	c.Drive.Low = a.Float("MinHeightOverGround", "The lowest that it likes to fly, in blocks.").AtLeast(0).Or(1)
	c.Drive.High = a.Float("MaxHeightOverGround", "The highest that it likes to fly.").Above(0).Or(20)
	a.Float("DesiredAltitudeWeight", "How much those heights bend its way.").Fixed().Between(0, 1).Or(0)
	a.Float("FastFlyThreshold", "The fraction of the top speed from which it looks fast.").Fixed().Between(0, 1).Or(0.6)
	a.Bool("AutoLevel", "It levels out when nothing steers it.").Fixed().Or(true)
	return c
})

var dive = role.Define(schema.Controller, "Dive", "Moves through water.", func(a *role.Attrs) any {
	c := declareController(a, "Dive")
	c.Medium = terrain.InWater
	a.Approximate("keeps its depth when nothing steers it, and of its limits minds only those to the bottom and the surface")
	c.Speed = a.Number("MaxSwimSpeed", "Its top speed, in blocks a second.").Above(0).Or(3)
	c.Drive.Acceleration = a.Float("Acceleration", accelerationDoc).Fixed().Above(0).Or(3)
	c.Drive.TurnRate = a.Float("MaxRotationSpeed", turnDoc).Fixed().Above(0).Or(360)
	c.Legs.Gravity = a.Float("Gravity", gravityDoc).Fixed().Above(0).Or(10)
	c.Legs.FallSpeed = a.Float("MaxFallSpeed", fallDoc).Fixed().Above(0).Or(10)
	c.Legs.SinkSpeed = a.Float("MaxSinkSpeed", sinkDoc).Fixed().Above(0).Or(4)
	c.Drive.RiseSpeed = a.Float("MaxDiveSpeed", "Its top speed up and down.").Fixed().Above(0).Or(8)
	c.Drive.SinkSpeed = c.Drive.RiseSpeed
	a.Float("MaxSwimTurnAngle", "The sharpest turn, in degrees, that it makes without stopping.").Fixed().Between(0, 180).Or(90)
	a.Float("FastSwimThreshold", "The fraction of the top speed from which it looks fast.").Fixed().Between(0, 1).Or(0.6)
	a.Float("SwimDepth", "How much of its body is under water at the surface.").Fixed().Between(-1, 1).Or(0.4)
	a.Float("SinkRatio", "How readily it sinks when idle.").Fixed().AtLeast(0).Or(1)
	a.Float("MinDiveDepth", "The least depth that it likes, in blocks.").Fixed().AtLeast(0).Or(0)
	a.Float("MaxDiveDepth", "The greatest depth that it likes.").Fixed().Above(0).Or(schema.Unbounded)
	c.Drive.Low = a.Float("MinDepthAboveGround", "How far it keeps from the bottom.").Fixed().AtLeast(0).Or(1)
	c.Drive.High = a.Float("MinDepthBelowSurface", "How far it keeps from the surface.").Fixed().AtLeast(0).Or(1)
	a.Float("MinWaterDepth", "The shallowest water that it enters.").Fixed().AtLeast(0).Or(1)
	a.Float("MaxWaterDepth", "The deepest water that it enters, or 0 for any.").Fixed().AtLeast(0).Or(0)
	a.Float("DesiredDepthWeight", "How much those depths bend its way.").Fixed().Between(0, 1).Or(0)
	return c
})

// needsControllers refuses a builder in a role that cannot move as it asks.
func needsControllers(a *role.Attrs, what string, types ...string) {
	for _, t := range types {
		if !a.Role().HasController(t) {
			a.Refuse(diag.NeedsController, "", "%s needs a motion controller of type %s, and the role has none", what, t)
		}
	}
}

var controllerSensor = role.DefineSensor("MotionController", "Matches while a controller of some type moves the NPC.", func(a *role.Attrs) role.Sensor {
	name := a.Text("MotionController", "The type.").Fixed().NonEmpty().Required()
	needsControllers(a, "the MotionController sensor", name)
	c := a.Role().Controller(name)
	return func(n *role.NPC) bool { return c != nil && n.Medium == c.Medium }
})

var navStates = []string{"Init", "Progressing", "At_Goal", "Blocked", "Aborted", "Defer"}

var navSensor = role.DefineSensor("Nav", "Matches by how the way to the last motion's goal stands.", func(a *role.Attrs) role.Sensor {
	states := a.Enums("NavStates", "The states that count. Without any, all do.", navStates...).Or()
	failing := a.Number("ThrottleDuration", "The least seconds for which no way has been found.").AtLeast(0).Or(0)
	moved := a.Number("TargetDelta", "The least blocks that the goal has moved since the way was planned.").AtLeast(0).Or(0)
	a.Explain(func(t *role.Telling) {
		state, seconds, drift := t.Navigation()
		if t.Say("the way stands at %v, %v", navStates[state], t.Is("NavStates")); t.Gives("ThrottleDuration") {
			t.Say("none was found for %v s, %v", seconds, t.Is("ThrottleDuration"))
		}
		if t.Gives("TargetDelta") {
			t.Say("the goal has moved by %v, %v", drift, t.Is("TargetDelta"))
		}
	})
	return func(n *role.NPC) bool {
		state, seconds, drift := n.Navigation()
		return (len(states) == 0 || slices.Contains(states, int(state))) && seconds >= failing.Of(n) && drift >= moved.Of(n)
	}
})

var backingAway = role.DefineSensor("IsBackingAway", "Matches while the NPC walks backward.", func(*role.Attrs) role.Sensor {
	return func(n *role.NPC) bool { return n.BackingAway() }
})

var crouch = role.DefineAction("Crouch", "Has the NPC crouch or stand up.", func(a *role.Attrs) *role.Action {
	crouches := a.Bool("Crouch", "Which of the two.").Or(true)
	return role.Do(func(n *role.NPC) { n.Crouching = crouches })
})

var recomputePath = role.DefineAction("RecomputePath", "Has the way to the goal planned anew.", func(*role.Attrs) *role.Action {
	return role.Do(func(n *role.NPC) { n.Replan() })
})

var ignoreForAvoidance = role.DefineAction("IgnoreForAvoidance", "Stops the NPC from steering around a target.", func(a *role.Attrs) *role.Action {
	a.Approximate("changes nothing: separation already leaves out whom a motion is about")
	a.Slot("TargetSlot", "The target's slot.").Required()
	return role.Do(func(*role.NPC) {})
})
