package fairness

import (
	"fmt"
	"math"
	"slices"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/prose"
	"github.com/throng/throng/internal/world"
)

// FloorPerPlayer is the square blocks of an arena that each player of the raid needs.
const FloorPerPlayer = 4

func (g *ground) checkLayout(m *monster.Monster, o *Options) []Check {
	_, stands := standAt(g.Terrain, g.At, g.boss)
	var unreached, perches, pockets []geom.Vec3
	home := g.leadToCentre()
	for i, p := range g.cells.points {
		if !g.inside(p) {
			continue
		}
		if !home[i] {
			pockets = append(pockets, p)
		}
		if g.bossReaches(m, p) {
			continue
		} else if g.seesBoss(m, p) {
			perches = append(perches, p)
		}
		unreached = append(unreached, p)
	}
	checks := []Check{
		whether("centre", stands, g.At, "the boss can stand at the centre", "the boss cannot stand at the centre"),
		none("reach", unreached, "the boss can reach all of the floor", "of floor out of the boss's reach"),
		none("perches", perches, "nobody can shoot from out of its reach", "from which a player can shoot, out of its reach"),
		none("pockets", pockets, "no pocket traps a player", "from which a player cannot get back to the centre"),
	}
	if entrance := m.Boss.Arena.Entrance; entrance != nil {
		_, walkable := standAt(g.Terrain, g.cells.snap(*entrance), player)
		fault := "a player cannot stand at the entrance"
		if walkable {
			fault = "no way leads from the entrance to the centre"
		}
		checks = append(checks, whether("entrance", g.entered, *entrance, "the entrance leads in", fault))
	}
	room, needed := len(g.floor)-len(pockets), FloorPerPlayer*o.Players
	return append(checks, Check{ID: "room", OK: room >= needed, Value: Number(room), Limit: Number(needed),
		Text: fmt.Sprintf("%s of floor (at least %d for %s)", prose.Count(room, "block"), needed, prose.Count(o.Players, "player"))})
}

// whether and none both count faults.
func whether(id string, ok bool, at geom.Vec3, good, bad string) Check {
	if ok {
		return Check{ID: id, OK: true, Text: good}
	}
	return Check{ID: id, Value: 1, Text: bad, At: new(pointOf(at))}
}

func none(id string, faults []geom.Vec3, good, bad string) Check {
	if len(faults) == 0 {
		return Check{ID: id, OK: true, Text: good}
	}
	return Check{ID: id, Value: Number(len(faults)), Text: prose.Count(len(faults), "block") + " " + bad, At: new(pointOf(faults[0]))}
}

// leadToCentre returns, for each cell, whether a player can walk from it to the first.
func (g *ground) leadToCentre() []bool {
	into := make([][]int32, len(g.cells.points))
	for from, next := range g.cells.next {
		for _, to := range next {
			if to >= 0 {
				into[to] = append(into[to], int32(from))
			}
		}
	}
	leads := make([]bool, len(into))
	leads[0] = true
	for queue := []int32{0}; len(queue) > 0; queue = queue[1:] {
		for _, from := range into[queue[0]] {
			if !leads[from] {
				leads[from], queue = true, append(queue, from)
			}
		}
	}
	return leads
}

func (g *ground) inSight(m *monster.Monster, boss, feet geom.Vec3) bool {
	return g.Terrain.Sees(boss.Up(m.Shape.EyeHeight), feet.Up(world.DefaultShape.EyeHeight))
}

// bossReaches reports whether the boss can stand where its basic attack gets to a player.
func (g *ground) bossReaches(m *monster.Monster, feet geom.Vec3) bool {
	edges := float64((m.Shape.Width + world.DefaultShape.Width) / 2)
	hits := func(boss geom.Vec3) bool {
		middle := boss.Y + float64(m.Shape.Height/2)
		gap := geom.Vec2{X: max(0, boss.Toward(feet).Len()-edges), Z: max(0, feet.Y-middle, middle-feet.Y-world.DefaultShape.Height)}
		return gap.Len() <= m.Basic.Range && g.inSight(m, boss, feet)
	}
	if boss, ok := g.stands.near(feet); ok && hits(boss) {
		return true
	}
	reach := edges + m.Basic.Range
	return slices.ContainsFunc(g.stands.points, func(boss geom.Vec3) bool { return math.Abs(boss.X-feet.X) <= reach && hits(boss) })
}

// seesBoss reports whether a player sees any of some hundreds of the places where the boss can be.
func (g *ground) seesBoss(m *monster.Monster, feet geom.Vec3) bool {
	for i := 0; i < len(g.stands.points); i += 1 + len(g.stands.points)/300 {
		if g.inSight(m, g.stands.points[i], feet) {
			return true
		}
	}
	return false
}
