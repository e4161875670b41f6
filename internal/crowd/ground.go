package crowd

import (
	"fmt"
	"math"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/world/terrain"
)

// heightSlack is the blocks by which a point's height may be off: the side of a wide route may lie a step above its middle.
const heightSlack = 2

// ground walks a lane as a townsperson would, and gives each node its height. It reports the first place where that fails.
func (d *drawing) ground(c *Crowd, f *crowdFile, log *diag.Log) bool {
	land, walker := c.Ground, &schedule.Walker
	if land == nil {
		land = terrain.New(terrain.Grass)
	}
	first := d.knots[0]
	at := first.at
	if _, given := first.height(); !given {
		at = land.Top(at)
	}
	start := land.Lift(at, walker)
	floor, stands := land.FloorBelow(start, walker, heightSlack)
	if start.Y = floor; !stands || floor-at.Y > walker.Climb || land.WaterAt(start) == terrain.Deep || land.Shuns(start, walker) {
		report := log.Error(diag.NotWalkable, first.span, "the crowd cannot start here: it meets %s", obstacle(land, at, at))
		if f.Map.Text == "" {
			report.Help(`without "Map" the ground is flat, at y = 0; if the game supplies the terrain, set "HostTerrain": true`)
		}
		return false
	}
	d.nodes[0].at, at = start, start
	for i, to := range d.knots[1:] {
		from := d.knots[i]
		for n := from.node + 1; n <= to.node; n++ {
			next := &d.nodes[n].at
			reached, whole := land.Wade(at, at.Toward(*next), walker)
			if !whole {
				report := log.Error(diag.NotWalkable, to.span, "on the way to this point the crowd meets %s", obstacle(land, reached, *next)).
					Help("the route is a curve, with a Width of %v here: move a point, add one, or make it narrower", max(from.Width, to.Width))
				if from.point != to.point {
					report.Note(from.span, "it comes from here")
				}
				return false
			}
			next.Y = reached.Y
			at = *next
		}
		if y, given := to.height(); given && math.Abs(y-at.Y) > heightSlack {
			log.Error(diag.NotWalkable, to.span, "the crowd comes to this point at y = %v, and not %v", at.Y, y).Help("to follow the ground, write [x, z]")
			return false
		}
	}
	if d.closed && at.Y != start.Y {
		log.Error(diag.NotWalkable, first.span, "the crowd sets off from here at y = %v, and comes back at y = %v", start.Y, at.Y)
		return false
	}
	return true
}

// obstacle words what keeps someone who stands at one place from a place nearby.
func obstacle(land *terrain.Terrain, from, to geom.Vec3) string {
	to.Y = from.Y
	var worst string
	var where geom.Cell
	rank, reach := 0, schedule.Walker.Radius-1e-6
	meet := func(r int, what string, c geom.Cell) {
		if r > rank {
			rank, worst, where = r, what, c
		}
	}
	for _, corner := range [...]geom.Vec2{{}, {X: -1, Z: -1}, {X: 1, Z: -1}, {X: -1, Z: 1}, {X: 1, Z: 1}} {
		for _, up := range [...]float64{1, 0, -1, 2} {
			c := to.Shift(corner.Scale(reach)).Up(up).Cell()
			switch b := land.At(c); {
			case b.Solid && !b.Door && up == 1:
				meet(4, "a wall of "+b.Name, c)
			case b.Harm > 0 && up < 2:
				meet(3, b.Name+", which hurts,", c)
			case b.Water && land.At(geom.Cell{X: c.X, Y: c.Y - 1, Z: c.Z}).Water:
				meet(2, "deep water", c)
			case b.Solid && !b.Door && up == 2:
				meet(1, "a low roof of "+b.Name, c)
			}
		}
	}
	if rank == 0 {
		worst, where = "a drop", to.Cell()
	}
	return fmt.Sprintf("%s at [%d, %d, %d]", worst, where.X, where.Y, where.Z)
}
