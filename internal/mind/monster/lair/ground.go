package lair

import (
	"fmt"
	"math"
	"slices"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/mind/monster/tree"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/terrain"
)

const (
	// finestRadius is the largest for which a survey looks at every block. A larger area has as many spots, farther apart.
	finestRadius = 64
	// An area's centre may miss the ground by this many blocks, to the side and in height.
	centreSlack, heightSlack = 3, 2
)

// Species returns that of a monster.
type Species func(*monster.Monster) *world.Species

// Ground is where the monsters of an area can be put. It never changes.
type Ground struct {
	spots   [][]geom.Vec3 // for each of the area's dwellers, and then for its elite
	roadGap float64       // that the elite's spots keep
	version uint32        // of the terrain
}

// Fault is why an area or an arena cannot be filled.
type Fault struct{ Key, Problem, Help string }

func (f *Fault) Error() string { return f.Problem }

// Survey finds the dry spots from which each of an area's monsters can walk to its centre.
func Survey(t *terrain.Terrain, a *monster.Area, species Species) (*Ground, *Fault) {
	g, known := &Ground{version: t.Version()}, map[terrain.Walker][]geom.Vec3{}
	for i := 0; kindOf(a, i) != nil; i++ {
		m := kindOf(a, i)
		walker := species(m).Walker()
		if known[*walker] == nil {
			known[*walker] = flood(t, &a.Place, walker)
		}
		if g.spots = append(g.spots, known[*walker]); len(g.spots[i]) == 0 {
			return nil, &Fault{"at", fmt.Sprintf("the area %s has no dry ground at its centre for %s to stand on", a.ID, m.ID), groundHint(t, a.At, walker)}
		}
	}
	if a.Elite != nil {
		if fault := g.keepFromRoads(t, a); fault != nil {
			return nil, fault
		}
	}
	return g, nil
}

// kindOf returns one of an area's dwellers, then its elite, and then nil.
func kindOf(a *monster.Area, i int) *monster.Monster {
	switch {
	case i < len(a.Dwellers):
		return a.Dwellers[i].Monster
	case i == len(a.Dwellers):
		return a.Elite
	}
	return nil
}

// keepFromRoads leaves the elite the spots from which no stroll takes it near a road, or else the best that there are.
func (g *Ground) keepFromRoads(t *terrain.Terrain, a *monster.Area) *Fault {
	wanted := float64(monster.EliteRoadGap)
	for _, leaf := range a.Elite.Tree.Leaves {
		if leaf.Kind == tree.Wander {
			wanted = max(wanted, monster.EliteRoadGap+leaf.Radius+1)
		}
	}
	all, roads := g.spots[len(a.Dwellers)], t.Roads(a.At, a.Radius+wanted)
	gaps := make([]float64, len(all))
	for i, at := range all {
		gaps[i] = roads.Gap(at, wanted)
	}
	if g.roadGap = slices.Max(gaps); g.roadGap < monster.EliteRoadGap {
		return &Fault{"elite", fmt.Sprintf("the area %s has no spot for its elite: that must be %d blocks from any road, and the farthest is %s",
			a.ID, monster.EliteRoadGap, jsondoc.FormatNumber(math.Floor(10*g.roadGap)/10)), "move the area, or make it larger"}
	}
	var far []geom.Vec3
	for i, at := range all {
		if gaps[i] == g.roadGap {
			far = append(far, at)
		}
	}
	g.spots[len(a.Dwellers)] = far
	return nil
}

// flood walks outward from a place's centre, through shallow water too, and returns the dry spots.
func flood(t *terrain.Terrain, p *monster.Place, w *terrain.Walker) []geom.Vec3 {
	start, ok := footingNear(t, p, w)
	if !ok {
		return nil
	}
	pitch := math.Ceil(p.Radius / finestRadius)
	half := int((p.Radius+centreSlack+1)/pitch) + 2
	side := 2*half + 1
	seen, spots, cells := make([]bool, side*side), []geom.Vec3{start}, []int{half*side + half}
	seen[cells[0]] = true
	ways := [...]struct {
		cells int
		move  geom.Vec2
	}{{1, geom.Vec2{X: pitch}}, {-1, geom.Vec2{X: -pitch}}, {side, geom.Vec2{Z: pitch}}, {-side, geom.Vec2{Z: -pitch}}}
	for i := 0; i < len(spots); i++ {
		for _, way := range ways {
			cell := cells[i] + way.cells
			if seen[cell] || p.At.Toward(spots[i].Shift(way.move)).Len() > p.Radius {
				continue
			}
			if to, whole := t.Wade(spots[i], way.move, w); whole && to.Valid() {
				seen[cell], spots, cells = true, append(spots, to), append(cells, cell)
			}
		}
	}
	return slices.DeleteFunc(spots, func(at geom.Vec3) bool { return t.WaterAt(at) != terrain.Dry })
}

// footingNear returns the middle of the block nearest to a centre on which a walker can stand, at the nearest height that has one.
func footingNear(t *terrain.Terrain, p *monster.Place, w *terrain.Walker) (best geom.Vec3, found bool) {
	centre := p.At.Cell().Floor()
	for _, rise := range [2*heightSlack + 1]float64{0, 1, -1, 2, -2} {
		for z := -centreSlack; z <= centreSlack; z++ {
			for x := -centreSlack; x <= centreSlack; x++ {
				at := centre.Add(geom.Vec3{X: float64(x), Y: rise, Z: float64(z)})
				if (!found || at.DistSq(p.At) < best.DistSq(p.At)) && p.At.Toward(at).Len() <= p.Radius && stands(t, at, w) && t.WaterAt(at) != terrain.Deep {
					best, found = at, true
				}
			}
		}
		if found {
			break
		}
	}
	return best, found
}

func stands(t *terrain.Terrain, at geom.Vec3, w *terrain.Walker) bool {
	if !at.Valid() || !t.Fits(at, w) {
		return false
	}
	_, ok := t.FloorBelow(at, w, 0)
	return ok
}

func groundHint(t *terrain.Terrain, at geom.Vec3, w *terrain.Walker) string {
	ground := t.Lift(at, w)
	if ground.Y, _ = t.FloorBelow(ground, w, math.Inf(1)); t.WaterAt(ground) != terrain.Dry {
		return "there is water"
	}
	return "there it would stand at y = " + jsondoc.FormatNumber(ground.Y)
}

// Throne returns where a boss stands in its arena.
func Throne(t *terrain.Terrain, m *monster.Monster, species Species) (geom.Vec3, *Fault) {
	at, walker := m.Boss.Arena.At, species(m).Walker()
	if t.Fits(at, walker) {
		if y, ok := t.FloorBelow(at, walker, 1); ok && t.WaterAt(at.Up(y-at.Y)) != terrain.Deep {
			return geom.Vec3{X: at.X, Y: y, Z: at.Z}, nil
		}
	}
	return at, &Fault{"at", fmt.Sprintf("%s, which is %s blocks wide and %s high, cannot stand at the centre of its arena", m.ID,
		jsondoc.FormatNumber(m.Shape.Width), jsondoc.FormatNumber(m.Shape.Height)), groundHint(t, at, walker)}
}

// holds reports whether a spot is still good, on a terrain that may have been edited since the survey.
func (g *Ground) holds(t *terrain.Terrain, at geom.Vec3, m *monster.Monster, w *terrain.Walker) bool {
	return t.Version() == g.version ||
		stands(t, at, w) && t.WaterAt(at) == terrain.Dry && (!m.Elite || t.Roads(at, g.roadGap).Gap(at, g.roadGap) >= g.roadGap)
}
