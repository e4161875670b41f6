package motion

import (
	"math"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/terrain"
)

var takeOff = role.DefineMotion(schema.BodyMotion, "TakeOff", "Changes from walking to flying, and ends.", func(a *role.Attrs) *role.Motion {
	needsControllers(a, "the TakeOff body motion", "Walk", "Fly")
	a.Float("JumpSpeed", "How fast it leaps up, in blocks a second. Here it rises as its wings allow.").Fixed().AtLeast(0).Or(0)
	wings := a.Role().Controller("Fly")
	return &role.Motion{Step: func(n *role.NPC) bool {
		if wings != nil && n.Medium != terrain.InAir {
			wings.Take(n)
		}
		return false
	}}
})

var land = role.DefineMotion(schema.BodyMotion, "Land", "Flies to what the sensor found, and changes to walking there.", func(a *role.Attrs) *role.Motion {
	needsControllers(a, "the Land body motion", "Walk", "Fly")
	lenience, legs := a.Number("GoalLenience", "How many blocks above the ground it may fold its wings.").Above(0).Or(2), a.Role().Controller("Walk")
	approach := buildSeek(a)
	return &role.Motion{Step: func(n *role.NPC) bool {
		if legs == nil || n.Medium != terrain.InAir || !n.Found.Some {
			return false
		}
		t, walker := n.Terrain(), n.Species.Walker()
		n.Found.At = t.Lift(n.Found.At, walker)
		if y, ok := t.FloorBelow(n.Found.At, walker, terrain.MaxReach); ok && t.WaterAt(geom.Vec3{X: n.Found.At.X, Y: y, Z: n.Found.At.Z}) == terrain.Dry {
			n.Found.At.Y = y
		}
		if approach.Step(n) || n.Intent.Move != world.Arrived {
			return n.Intent.Move == world.Travel
		}
		if y, near := t.FloorBelow(n.Pos, walker, max(lenience.Of(n), 1e-6)); near && t.WaterAt(geom.Vec3{X: n.Pos.X, Y: y, Z: n.Pos.Z}) != terrain.Deep {
			legs.Take(n)
			return false
		}
		// It is near enough to the side, and comes down on the very spot.
		n.Intent.Move, n.Intent.Speed, n.Intent.Goal.Within, n.Intent.Goal.Below, n.Intent.Goal.Above = world.Travel, 3*creep, 0.1, -0.1, 0.1
		return true
	}}
})

var overrideAltitude = role.DefineAction("OverrideAltitude", "Changes the height at which a flier likes to be, for this tick.", func(a *role.Attrs) *role.Action {
	heights := a.Range("DesiredAltitudeRange", "The least and the greatest height, in blocks.").AtLeast(0).Required()
	return role.Do(func(n *role.NPC) {
		n.Intent.HasBand, n.Intent.Band = true, [2]float32{float32(min(heights.Low.Of(n), math.MaxInt32)), float32(min(heights.High.Of(n), math.MaxInt32))}
	})
})
