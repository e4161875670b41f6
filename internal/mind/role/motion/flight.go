package motion

import (
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/schema"
)

var takeOff = role.DefineMotion(schema.BodyMotion, "TakeOff", "Changes from walking to flying.", func(a *role.Attrs) *role.Motion {
	needsControllers(a, "the TakeOff body motion", "Walk", "Fly")
	a.Float("JumpSpeed", "How fast it leaps up, in blocks a second.").Fixed().AtLeast(0).Or(0)
	return role.Inert[*role.Motion](a)
})

var land = role.DefineMotion(schema.BodyMotion, "Land", "Flies to what the sensor found, and changes to walking there.", func(a *role.Attrs) *role.Motion {
	needsControllers(a, "the Land body motion", "Walk", "Fly")
	a.Approximate("walks there")
	a.Float("GoalLenience", "How many blocks from the goal it may come down.").Above(0).Or(2)
	return buildSeek(a)
})

var overrideAltitude = role.DefineAction("OverrideAltitude", "Changes the height at which a flier likes to be, for this tick.", func(a *role.Attrs) *role.Action {
	a.Range("DesiredAltitudeRange", "The least and the greatest height, in blocks.").AtLeast(0).Required()
	a.Approximate("does nothing, since nobody flies")
	return role.Do(func(*role.NPC) {})
})
