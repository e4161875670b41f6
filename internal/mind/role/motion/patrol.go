package motion

import (
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/schema"
)

var pathSensor = role.DefineSensor("Path", "Finds a patrol path nearby.", func(a *role.Attrs) role.Sensor {
	a.Provides(schema.APosition | schema.APath)
	a.Text("Path", "The path's name.").Optional()
	a.Number("Range", "The greatest distance to its nearest point, in blocks.").Above(0).Or(10)
	a.Enum("PathType", "Where the path comes from.", "AnyPrefabPath", "CurrentPrefabPath", "TransientPath", "WorldPath").Or("AnyPrefabPath")
	a.RuleIf("PathType", "WorldPath", schema.Present, "Path")
	return role.Inert[role.Sensor](a)
})

var pathMotion = role.DefineMotion(schema.BodyMotion, "Path", "Walks the patrol path that the sensor found.", func(a *role.Attrs) *role.Motion {
	a.Needs(schema.APath)
	a.Enum("Shape", "In which order its points are visited.", "Loop", "Line", "Chain", "Points").Or("Loop")
	a.Enum("Direction", "Which way it goes along it.", "Forward", "Backward", "Random", "Any").Fixed().Or("Forward")
	a.Bool("StartAtNearestNode", "Start at the nearest point, and not at the first.").Fixed().Or(true)
	a.Float("PathWidth", "By how many blocks it may stray from the line.").Fixed().AtLeast(0).Or(0)
	a.Float("NodeWidth", "How near a point counts as there.").Fixed().Above(0).Or(0.2)
	a.Float("MinRelSpeed", "The least fraction of the top speed.").Fixed().Above(0).AtMost(1).Or(0.5)
	a.Float("MaxRelSpeed", "The greatest such fraction.").Fixed().Above(0).AtMost(1).Or(0.5)
	a.Float("MinWalkDistance", "The least blocks between two changes of speed.").Fixed().AtLeast(0).Or(0)
	a.Float("MaxWalkDistance", "The most such blocks.").Fixed().AtLeast(0).Or(0)
	a.Float("MinNodeDelay", "The least seconds that it waits at a point.").Fixed().AtLeast(0).Or(0)
	a.Float("MaxNodeDelay", "The most such seconds.").Fixed().AtLeast(0).Or(0)
	a.Bool("UseNodeViewDirection", "It looks the way that a point says.").Fixed().Or(false)
	a.Range("NodePauseScaleRange", "The fraction of a point's pause that each look takes.").Above(0).Or(0.2, 0.4)
	a.Range("NodePauseExtraPercentRange", "The fraction that is added to that.").Between(0, 1).Or(0, 0.2)
	a.Bool("PickRandomAngle", "It looks anywhere in a point's sector, and not along it in turn.").Fixed().Or(false)
	a.Int("ViewSegments", "Into how many steps that sector is cut.").Above(0).Or(1)
	for _, name := range [...]string{"RelSpeed", "WalkDistance", "NodeDelay"} {
		a.Rule(schema.NotAbove, "Min"+name, "Max"+name)
	}
	return role.Inert[*role.Motion](a)
})

var makePath = role.DefineAction("MakePath", "Lays out a patrol path from where the NPC stands.", func(a *role.Attrs) *role.Action {
	role.One[any](a, "Path", "The path.", schema.Path).Required()
	return role.Inert[*role.Action](a)
})

var resetPath = role.DefineAction("ResetPath", "Has the NPC forget its patrol path.", role.Inert[*role.Action])

var transientPath = role.Define(schema.Path, "Path", "A patrol path, as turns and distances.", func(a *role.Attrs) any {
	role.Many[any](a, "Waypoints", "Its legs.", schema.Waypoint).Required()
	a.Float("Scale", "What every distance is multiplied by.").Above(0).Or(1)
	return nil
})

var waypoint = role.Define(schema.Waypoint, "RelativeWaypointDefinition", "One leg of a patrol path.", func(a *role.Attrs) any {
	a.Float("Rotation", "By how many degrees it turns first.").Fixed().Above(-360).Below(360).Or(0)
	a.Float("Distance", "How many blocks it then goes.").Fixed().Above(0).Required()
	return nil
})
