package motion

import (
	"math"

	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/world/terrain"
)

var teleport = role.DefineMotion(schema.BodyMotion, "Teleport", "Puts the NPC on the ground near what the sensor found, and ends.", func(a *role.Attrs) *role.Motion {
	const towardsTarget, useTarget = 1, 2
	a.Needs(schema.AnyPlace)
	distance := a.Range("OffsetRange", "How many blocks from it.").Fixed().AtLeast(0).Or(0, 0)
	height := min(a.Float("MaxYOffset", "How many blocks above or below it.").Fixed().Above(0).Or(5), terrain.MaxReach)
	sector := a.Float("OffsetSector", "The full angle, in degrees, around the way from it to the NPC.").Fixed().Between(0, 360).Or(0)
	facing := a.Enum("Orientation", "Which way the NPC faces afterwards.", "Unchanged", "TowardsTarget", "UseTarget").Fixed().Or("Unchanged")
	a.NeedsIf("Orientation", "UseTarget", schema.AnEntity)
	done := a.Scratch(1)
	return &role.Motion{
		Start: func(n *role.NPC) { *n.Word(done) = 0 },
		Step: func(n *role.NPC) bool {
			if *n.Word(done) != 0 || !n.Found.Some {
				return false
			}
			side := n.Found.At.Toward(n.Pos).Unit(n.Heading).Turn(float64(n.Dice.Between(-sector, sector) / 2))
			to := n.Found.At.Shift(side.Scale(min(distance.Draw(n), terrain.MaxReach)))
			to = n.Terrain().Lift(to, n.Species.Walker())
			y, ok := n.Terrain().FloorBelow(to, n.Species.Walker(), 2*height)
			if to.Y = y; !ok || math.Abs(y-n.Found.At.Y) > height {
				return true // it tries another spot in the next tick
			}
			if facing == towardsTarget {
				n.Heading = side.Scale(-1)
			} else if facing == useTarget && n.Found.Body != nil {
				n.Heading = n.Found.Body.Head
			}
			n.Teleport(to)
			*n.Word(done) = 1
			return false
		},
	}
})

var leave = role.DefineMotion(schema.BodyMotion, "Leave", "Walks some way off from where it starts.", func(a *role.Attrs) *role.Motion {
	declareSearch(a)
	a.Number("Distance", "How many blocks.").Above(0).Required()
	return role.Inert[*role.Motion](a)
})

var flock = role.DefineMotion(schema.BodyMotion, "Flock", "Moves with the flock, as the role's flock weights say.", role.Inert[*role.Motion])

var testProbe = role.DefineMotion(schema.BodyMotion, "TestProbe", "The game tests its movement with it.", func(a *role.Attrs) *role.Motion {
	for _, name := range [...]string{"AdjustX", "AdjustZ", "AdjustDistance", "SnapAngle"} {
		a.Float(name, "Forces this part of the probe, unless below 0.").Fixed().Or(-1)
	}
	a.Bool("AvoidBlockDamage", avoidDamageDoc).Fixed().Or(true)
	a.Bool("RelaxedMoveConstraints", relaxedDoc).Fixed().Or(false)
	return role.Inert[*role.Motion](a)
})
