package motion

import (
	"math"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/nav"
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
			if to.Y = y; !ok || math.Abs(y-n.Found.At.Y) > height || !n.Terrain().Fits(to, n.Species.Walker()) || n.Terrain().Shuns(to, n.Species.Walker()) {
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

var leave = role.DefineMotion(schema.BodyMotion, "Leave", "Goes some way off from where it starts, wherever there is room, and ends.", func(a *role.Attrs) *role.Motion {
	speed, reckless := declareSearch(a)
	distance := a.Number("Distance", "How many blocks.").Above(0).Required()
	from, heading := a.Scratch(role.HeadingWords), a.Scratch(role.HeadingWords)
	return &role.Motion{
		Start: func(n *role.NPC) {
			n.SetDirection(from, n.Pos.Flat())
			n.SetDirection(heading, n.Heading)
		},
		Step: func(n *role.NPC) bool {
			far := min(distance.Of(n), geom.MaxCoordinate/2)
			if n.Pos.Flat().Sub(n.Direction(from)).Len() >= far {
				n.Intent.Move = world.Arrived
				return false
			}
			if state, _, _ := n.Navigation(); state == world.NavBlocked || state == world.NavDefer {
				n.SetDirection(heading, n.Dice.Heading())
				return true // standing for a tick ends that way
			}
			goal := geom.Vec3{Y: n.Pos.Y}.Shift(n.Direction(from).Add(n.Direction(heading).Scale(far + 2)))
			n.Intent.Move, n.Intent.Speed, n.Intent.Reckless = world.Travel, speed.Of(n), reckless
			n.Intent.Goal = nav.Goal{At: goal, Within: 1, Below: -terrain.MaxReach, Above: terrain.MaxReach}
			return true
		},
	}
})

var flock = role.DefineMotion(schema.BodyMotion, "Flock", "Keeps with the flock: toward its members, the way that they look, and not too close.", func(a *role.Attrs) *role.Motion {
	const slowest, easeIn = 0.3, 4 // its speed rises to the top over that many blocks from the others
	weights := a.Role().Flock
	return &role.Motion{Step: func(n *role.NPC) bool {
		own := n.World().FlockOf(&n.View)
		if own == nil {
			return false
		}
		var middle, looks, apart geom.Vec2
		count := 0.0
		for _, near := range n.Near(world.NPC, weights.Range) {
			if mate := n.ViewAt(near.Slot); near.DistSq <= weights.Range*weights.Range && near.InFlock() && n.World().FlockOf(mate) == own {
				offset := n.Pos.Toward(mate.Pos)
				middle, looks, count = middle.Add(offset), looks.Add(mate.Head), count+1
				apart = apart.Sub(offset.Scale(1 / max(offset.LenSq(), 0.25)))
			}
		}
		if leader := n.Find(own.Leader); count == 0 && leader != nil {
			middle, count = n.Pos.Toward(leader.Pos), 1 // a straggler
		}
		middle = middle.Scale(1 / max(count, 1))
		pull := min(middle.Len()/easeIn, 1)
		looks = looks.Scale(1 - float64(pull/2)) // or mates who face it would hold it off
		way := middle.Unit(geom.Vec2{}).Scale(pull * min(weights.Cohesion, 1e6)).Add(looks.Scale(min(weights.Alignment, 1e6) / max(count, 1))).
			Add(apart.Scale(min(weights.Separation, 1e6)))
		return steer(n, way.Unit(n.Heading), max(slowest, pull))
	}}
})

var testProbe = role.DefineMotion(schema.BodyMotion, "TestProbe", "Goes straight to what the sensor found, as far as the way is free. The game tests its movement with it.",
	func(a *role.Attrs) *role.Motion {
		a.Approximate("forces no part of its probe")
		for _, name := range [...]string{"AdjustX", "AdjustZ", "AdjustDistance", "SnapAngle"} {
			a.Float(name, "Forces this part of the probe, unless below 0.").Fixed().Or(-1)
		}
		reckless := !a.Bool("AvoidBlockDamage", avoidDamageDoc).Fixed().Or(true)
		a.Bool("RelaxedMoveConstraints", relaxedDoc).Fixed().Or(false)
		return &role.Motion{Step: func(n *role.NPC) bool {
			way := n.Pos.Toward(n.Found.At)
			n.Intent.Reckless = reckless
			return n.Found.Some && way.Len() > 1 && clearance(n, way.Unit(way), 0, 1) == 1 && steer(n, way.Unit(way), 1)
		}}
	})
