package drill

import (
	"math"
	"slices"

	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/mind/monster/brain"
	"github.com/throng/throng/internal/mind/monster/lair"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/terrain"
)

const bossHasNoElite = "a boss has no elite"

// elite holds one that has been spawned against the plain monster.
func (d *drill) elite() {
	if d.m.AsElite == nil {
		d.skipped = bossHasNoElite
		return
	}
	b, classes := d.begin(d.m.AsElite, 0, "as an elite"), d.m.Bestiary.Combat.WeightClasses
	switch e, class := b.saw(world.SpawnEvent), classes[min(d.m.WeightClass+1, len(classes)-1)]; {
	case e == nil:
		b.fail("it did not spawn")
	case e.Health != d.m.HP*monster.EliteHP || b.body().MaxHealth != e.Health:
		b.fail("it has %s HP, and not %d times %s", number(e.Health), monster.EliteHP, number(d.m.HP))
	case classes[b.status().Monster.WeightClass] != class:
		b.fail("its weight class is %s, and not %s", classes[b.status().Monster.WeightClass], class)
	case detail(e, "nameplate") != "★ "+d.m.Name || detail(e, "aura") != monster.EliteAura:
		b.fail("its nameplate is %q and its aura %v", detail(e, "nameplate"), detail(e, "aura"))
	}
}

const (
	layouts = 3 // of an area, for each seed
	// longestRespawn is the most seconds that a test waits for the next elite.
	longestRespawn = 24 * 3600
)

// placement opens each area that has the monster as its elite, and kills that once.
func (d *drill) placement() {
	if d.m.AsElite == nil {
		d.skipped = bossHasNoElite
		return
	}
	areas := slices.DeleteFunc(slices.Clone(d.m.Bestiary.Areas), func(a *monster.Area) bool { return a.Elite != d.m.AsElite })
	made := len(areas) == 0
	if made {
		areas = append(areas, d.crossroads())
	}
	for _, a := range areas {
		for layout := uint64(0); layout < layouts && !d.over(); layout++ {
			config := world.Config{Seed: d.seed*layouts + layout, TickRate: 1}
			if a.Map != "" || made {
				config.Terrain = a.Terrain
			}
			w := d.world(config)
			if made {
				d.check(w.Open([]lair.Site{{Area: a}}))
			} else {
				d.check(w.OpenAreas([]jsondoc.Name{{Text: a.ID}}))
			}
			if elite := d.oneElite(w, a, "when it opened"); elite != world.Nobody && a.EliteRespawn > 0 && a.EliteRespawn <= longestRespawn {
				d.check(w.Apply(world.SetHealth{Who: elite}))
				for range w.Ticks(a.EliteRespawn) - 1 {
					w.Step()
				}
				d.oneElite(w, a, "after its eliteRespawnS")
			}
		}
	}
}

// crossroads makes an area for a monster that is the elite of none. Most of it is too near a road.
func (d *drill) crossroads() *monster.Area {
	const radius = 40
	ground, road := terrain.New(terrain.Block{Name: "Grass", Solid: true}), terrain.Block{Name: "Road", Solid: true, Road: true}
	d.check(ground.Fill(geom.Cell{X: -2 * radius, Y: -1}, geom.Cell{X: 2 * radius, Y: -1}, road))
	d.check(ground.Fill(geom.Cell{Y: -1, Z: -2 * radius}, geom.Cell{Y: -1, Z: 2 * radius}, road))
	return &monster.Area{ID: "crossroads", Place: monster.Place{Terrain: ground, Radius: radius}, Elite: d.m.AsElite, EliteRespawn: 10}
}

// oneElite takes a step, and returns the area's elite.
func (d *drill) oneElite(w *engine.World, a *monster.Area, when string) (elite world.ID) {
	if events := w.Step(); d.spoil != nil {
		d.spoil(w, events)
	}
	count := 0
	for body := range w.Bodies {
		if m := brain.MonsterOf(w.SpeciesOf(&body.View)); body.Alive && m != nil && m.Elite {
			elite, count = body.ID, count+1
		}
	}
	if count != 1 {
		d.fail("the area %s had %d elites %s", a.ID, count, when)
		return world.Nobody
	}
	at := w.Body(elite).Pos
	if road, gap := nearestRoad(w.Terrain(), at); gap < monster.EliteRoadGap {
		d.fail("the area %s had its elite at [%s, %s, %s] %s, %s blocks from the road at [%d, %d, %d]", a.ID,
			jsondoc.FormatNumber(at.X), jsondoc.FormatNumber(at.Y), jsondoc.FormatNumber(at.Z), when, number(gap), road.X, road.Y, road.Z)
	}
	return elite
}

// nearestRoad looks at every block near a place, and so owes nothing to how the spot was picked.
func nearestRoad(t *terrain.Terrain, at geom.Vec3) (road geom.Cell, gap float64) {
	const reach, height = monster.EliteRoadGap + 1, 32
	centre, built := at.Cell(), t.Around(at, at, 0)
	gap = math.Inf(1)
	for y := max(centre.Y-height, int32(built.Min.Y)-1); y <= min(centre.Y+height, int32(built.Max.Y)); y++ {
		for z := centre.Z - reach; z <= centre.Z+reach; z++ {
			for x := centre.X - reach; x <= centre.X+reach; x++ {
				if c := (geom.Cell{X: x, Y: y, Z: z}); t.At(c).Road {
					offset := at.Toward(c.Centre())
					if to := (geom.Vec2{X: max(0, math.Abs(offset.X)-0.5), Z: max(0, math.Abs(offset.Z)-0.5)}).Len(); to < gap {
						road, gap = c, to
					}
				}
			}
		}
	}
	return road, gap
}
