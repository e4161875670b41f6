package motion

import (
	"cmp"
	"math"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/world"
)

// leg is one leg of a path that MakePath lays out.
type leg struct{ turn, length float64 }

// plan is such a path, as offsets from an NPC that faces north.
type plan []geom.Vec2

// routes is the patrol path that an NPC is on: one of the world's, or one that it laid out.
type routes struct {
	world   role.Cell // which of the world's, plus 1
	made    role.Cell // which plan, plus 1
	origin  role.Cell // where that was laid out
	heading role.Cell
	chosen  role.Cell // the sensor has handed on the plan, and not the world's path
	plans   *[]plan
}

func declareRoutes(a *role.Attrs) *routes {
	c := a.Named("patrol", "path", 3+role.PlaceWords+role.HeadingWords)
	return &routes{c, c + 1, c + 3, c + 3 + role.PlaceWords, c + 2, role.Shared[[]plan](a)}
}

// count returns how many stops the chosen path has.
func (r *routes) count(n *role.NPC) int {
	if made := *n.Word(r.made); *n.Word(r.chosen) != 0 && made != 0 {
		return len((*r.plans)[made-1])
	}
	if i := *n.Word(r.world); *n.Word(r.chosen) == 0 && i != 0 {
		return len(n.World().Patrols()[i-1].Stops)
	}
	return 0
}

func (r *routes) stop(n *role.NPC, i int) world.Stop {
	if *n.Word(r.chosen) == 0 {
		return n.World().Patrols()[*n.Word(r.world)-1].Stops[i]
	}
	offset, ahead := (*r.plans)[*n.Word(r.made)-1][i], n.Direction(r.heading)
	return world.Stop{At: n.Place(r.origin).Shift(ahead.Scale(-offset.Z).Sub(ahead.Left().Scale(offset.X)))}
}

// nearest returns the chosen path's stop that is nearest to the NPC, and how far that is.
func (r *routes) nearest(n *role.NPC) (index int, distance float64) {
	distance = math.Inf(1)
	for i := range r.count(n) {
		if d := n.Pos.Dist(r.stop(n, i).At); d < distance {
			index, distance = i, d
		}
	}
	return index, distance
}

var pathSensor = role.DefineSensor("Path", "Finds a patrol path, and hands on its nearest point. It keeps to one that it has found, at any distance.", func(a *role.Attrs) role.Sensor {
	const current, transient = 1, 2
	a.Provides(schema.APosition | schema.APath)
	name := a.Text("Path", "The path's name. Without one, any will do.").Optional()
	reach := a.Number("Range", "The greatest distance to its nearest point, in blocks.").Above(0).Or(10)
	sort := a.Enum("PathType", "Where the path comes from: MakePath, or the world.", "AnyPrefabPath", "CurrentPrefabPath", "TransientPath", "WorldPath").Or("AnyPrefabPath")
	a.RuleIf("PathType", "WorldPath", schema.Present, "Path")
	if sort == current {
		a.Approximate("knows no prefabs: any of the world's paths counts as the current one's")
	}
	r := declareRoutes(a)
	fits := func(n *role.NPC, i uint32) bool {
		return i != 0 && (name == "" || strings.EqualFold(n.World().Patrols()[i-1].Name, name))
	}
	find := func(n *role.NPC) bool {
		if held := *n.Word(r.world); sort != transient && !fits(n, held) {
			best, least := uint32(0), reach.Of(n)
			for i := range uint32(len(n.World().Patrols())) {
				*n.Word(r.world) = i + 1
				if _, d := r.nearest(n); d <= least && fits(n, i+1) {
					best, least = i+1, d
				}
			}
			if *n.Word(r.world) = cmp.Or(best, held); best == 0 {
				return false
			}
		}
		i, _ := r.nearest(n)
		if r.count(n) == 0 {
			return false
		}
		n.HandPlace(r.stop(n, i).At)
		return n.Found.At.Valid()
	}
	return func(n *role.NPC) bool {
		before := *n.Word(r.chosen)
		n.SetFlag(r.chosen, sort == transient)
		found := find(n)
		if !found { // a motion that has won already keeps its path
			*n.Word(r.chosen) = before
		}
		return found
	}
})

var makePath = role.DefineAction("MakePath", "Lays out a patrol path from where the NPC stands, once until it is reset.", func(a *role.Attrs) *role.Action {
	layout, r, done := role.One[plan](a, "Path", "The path.", schema.Path).Required(), declareRoutes(a), a.UntilReset(1)
	*r.plans = append(*r.plans, layout)
	number := uint32(len(*r.plans))
	return role.Do(func(n *role.NPC) {
		if *n.Word(done) == 0 {
			*n.Word(done), *n.Word(r.made) = 1, number
			n.SetPlace(r.origin, n.Pos)
			n.SetDirection(r.heading, n.Heading)
		}
	})
})

var resetPath = role.DefineAction("ResetPath", "Has the NPC forget which of the world's patrol paths it found.", func(a *role.Attrs) *role.Action {
	r := declareRoutes(a)
	return role.Do(func(n *role.NPC) { *n.Word(r.world) = 0 })
})

var transientPath = role.Define(schema.Path, "Path", "A patrol path, as turns and distances. Where the NPC stands is its first point.", func(a *role.Attrs) any {
	legs, scale := role.Many[leg](a, "Waypoints", "Its legs.", schema.Waypoint).Required(), a.Float("Scale", "What every distance is multiplied by.").Above(0).Or(1)
	points, heading := plan{{}}, geom.North
	for _, l := range legs {
		heading = heading.Turn(l.turn)
		next := points[len(points)-1].Add(heading.Scale(min(l.length*scale, geom.MaxCoordinate)))
		if points = append(points, next); next.Len() > geom.MaxCoordinate/2 {
			a.Refuse(diag.Limit, "", "the path leads out of the world")
		}
	}
	return points
})

var waypoint = role.Define(schema.Waypoint, "RelativeWaypointDefinition", "One leg of a patrol path.", func(a *role.Attrs) any {
	return leg{a.Float("Rotation", "By how many degrees it turns left first.").Fixed().Above(-360).Below(360).Or(0),
		a.Float("Distance", "How many blocks it then goes.").Fixed().Above(0).Required()}
})
