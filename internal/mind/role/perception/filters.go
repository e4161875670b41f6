package perception

import (
	"math"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/world"
)

var attitude = role.DefineFilter("Attitude", "Passes those toward whom the NPC has one of some attitudes.", func(a *role.Attrs) role.Filter {
	a.NotInSelf()
	wanted := a.Attitudes("Attitudes", "The attitudes.").Required()
	a.Explain(func(t *role.Telling) {
		t.Say("the attitude to %v is %v, %v", t.Other, attitudeTo(t.NPC, t.Other), t.Is("Attitudes"))
	})
	return func(n *role.NPC, other *world.View) bool {
		return wanted[n.AttitudeTo(n.World().SlotOf(other.ID), other.Kind)] != 0
	}
})

var group = role.DefineFilter("NPCGroup", "Passes bodies by the groups that they are in.", func(a *role.Attrs) role.Filter {
	groups := declareGroups(a, false)
	a.Explain(explainGroups)
	a.Sift(groups)
	a.Rule(schema.AtLeastOne, "IncludeGroups", "ExcludeGroups")
	return func(n *role.NPC, other *world.View) bool { return groups.Passes(n.Kind, other.Mark()) }
})

var lineOfSight = role.DefineFilter("LineOfSight", "Passes those with no opaque block between their eyes and the NPC's.", func(a *role.Attrs) role.Filter {
	a.NotInSelf()
	a.Costly()
	a.Explain(explainSight)
	return func(n *role.NPC, other *world.View) bool { return n.Sees(other) }
})

var viewSector = role.DefineFilter("ViewSector", "Passes those in front of the NPC's head.", func(a *role.Attrs) role.Filter {
	a.NotInSelf()
	sees := a.Sector("ViewSector")
	a.Explain(explainSector)
	return func(n *role.NPC, other *world.View) bool { return sees.Holds(n, other.Pos) }
})

var spotsMe = role.DefineFilter("SpotsMe", "Passes those who can see the NPC.", func(a *role.Attrs) role.Filter {
	const anyAngle, sector, cone = 0, 1, 2
	a.NotInSelf()
	a.Costly()
	view := geom.SectorOf(a.Float("ViewAngle", "The full angle of their view, in degrees.").Fixed().Between(0, 360).Or(90))
	test := a.Enum("ViewTest", "Whether that angle is ignored, horizontal, or all round their gaze.", "None", "View_Sector", "View_Cone").Fixed().Or("View_Sector")
	needsSight := a.Bool("TestLineOfSight", "No opaque block may lie between.").Fixed().Or(true)
	a.Explain(explainSpotting)
	return func(n *role.NPC, other *world.View) bool {
		heading, offset := other.Head, other.Pos.Toward(n.Pos)
		if test == cone {
			// Seen from the side of the gaze, a cone is a sector.
			line := n.World().Eyes(&n.View).Sub(n.World().Eyes(other))
			ahead := offset.Dot(heading)
			heading, offset = geom.Vec2{X: 1}, geom.Vec2{X: ahead, Z: math.Sqrt(max(0, line.Dot(line)-float64(ahead*ahead)))}
		}
		return (test == anyAngle || view.Holds(heading, offset)) && (!needsSight || n.Sees(other))
	}
})

var heightDifference = role.DefineFilter("HeightDifference", "Passes those who are some height above or below the NPC.", func(a *role.Attrs) role.Filter {
	a.NotInSelf()
	rise := a.Range("HeightDifference", "How many blocks higher they are.").Or(-schema.Unbounded, schema.Unbounded)
	byEyes := a.Bool("UseEyePosition", "Compare the eyes, and not the feet.").Or(true)
	higher := func(n *role.NPC, other *world.View) float64 {
		if byEyes {
			return n.World().Eyes(other).Y - n.World().Eyes(&n.View).Y
		}
		return other.Pos.Y - n.Pos.Y
	}
	a.Explain(func(t *role.Telling) {
		t.Say("%v is %v higher, %v", t.Other, higher(t.NPC, t.Other), t.Is("HeightDifference"))
	})
	return func(n *role.NPC, other *world.View) bool { return rise.Holds(n, higher(n, other)) }
})

var altitude = role.DefineFilter("Altitude", "Passes those who are some height above the ground.", func(a *role.Attrs) role.Filter {
	heights := a.Range("AltitudeRange", "The least and the greatest height, in blocks.").Length(0, 0).AtLeast(0).Required()
	return func(n *role.NPC, other *world.View) bool {
		ground, within := n.Terrain().FloorBelow(other.Pos, n.World().SpeciesOf(other).Walker(), heights.High.Of(n))
		return within && heights.Holds(n, other.Pos.Y-ground)
	}
})

// movementStates starts with the gaits, in their order.
var movementStates = []string{"Idle", "Walking", "Running", "Sprinting", "Climbing", "Jumping", "Falling", "Flying", "Crouching", "Any"}

var movementState = role.DefineFilter("MovementState", "Passes those who move in some way.", func(a *role.Attrs) role.Filter {
	state := a.Enum("State", "The way.", movementStates...).Fixed().Required()
	a.Explain(explainGait)
	switch movementStates[state] {
	case "Any":
		return func(*role.NPC, *world.View) bool { return true }
	case "Crouching":
		return func(_ *role.NPC, other *world.View) bool { return other.Crouching }
	}
	return func(_ *role.NPC, other *world.View) bool { return other.Gait == world.Gait(state) }
})
