package fairness

import (
	"math"
	"slices"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/terrain"
)

// outskirts is how many blocks around an arena are surveyed too, since an escape may lead there.
const outskirts = 16

var player = world.Players.Walker()

// lattice is the points of a square grid that a body can walk to. A column may have one on each storey.
type lattice struct {
	pitch  float64
	points []geom.Vec3
	next   [][4]int32 // where a step along each axis leads, or -1
	index  map[geom.Cell]int32
}

var axes = [4]geom.Vec2{{X: 1}, {Z: 1}, {X: -1}, {Z: -1}}

// key names the point nearest to a place. The middle of each block is a point.
func (l *lattice) key(p geom.Vec3) geom.Cell {
	return geom.Cell{X: int32(math.Floor((p.X-0.5)/l.pitch + 0.5)), Y: int32(math.Round(p.Y)), Z: int32(math.Floor((p.Z-0.5)/l.pitch + 0.5))}
}

func (l *lattice) snap(p geom.Vec3) geom.Vec3 {
	k := l.key(p)
	return geom.Vec3{X: 0.5, Y: p.Y, Z: 0.5}.Shift(geom.Vec2{X: float64(k.X), Z: float64(k.Z)}.Scale(l.pitch))
}

func (l *lattice) add(p geom.Vec3) int32 {
	i, known := l.index[l.key(p)]
	if !known {
		i = int32(len(l.points))
		l.points, l.index[l.key(p)] = append(l.points, p), i
	}
	return i
}

// flood adds all that can be walked to from a place, within a circle.
func (l *lattice) flood(t *terrain.Terrain, w *terrain.Walker, from, centre geom.Vec3, radius float64) {
	from, _ = t.Wade(from, from.Toward(l.snap(from)), w)
	for l.add(l.snap(from)); len(l.next) < len(l.points); {
		p, next := l.points[len(l.next)], [4]int32{-1, -1, -1, -1}
		for i, axis := range axes {
			if to, whole := t.Wade(p, axis.Scale(l.pitch), w); whole && centre.Toward(to).Len() <= radius {
				next[i] = l.add(to)
			}
		}
		l.next = append(l.next, next)
	}
}

// keep forgets all but the first points.
func (l *lattice) keep(count int) {
	for _, p := range l.points[count:] {
		delete(l.index, l.key(p))
	}
	l.points, l.next = l.points[:count], l.next[:count]
}

// near returns the point in a place's column that is nearest to its height, and no farther than a blast reaches.
func (l *lattice) near(p geom.Vec3) (geom.Vec3, bool) {
	for _, up := range [...]float64{0, 1, -1, 2, -2, 3, -3, 4, -4} {
		if i, ok := l.index[l.key(p.Up(up))]; ok {
			return l.points[i], true
		}
	}
	return p, false
}

// ground is where a fight takes place. The zero ground is open, flat and endless.
type ground struct {
	monster.Place
	boss    *terrain.Walker
	entered bool // the entrance leads to the centre

	cells   lattice // where a player can be, the outskirts included
	floor   []geom.Vec3
	stands  lattice // where the boss can be
	storeys []*storey
	corners []corner
	links   map[[2]int32]bool // whether a player can walk straight from one corner to another
}

// corner is a place at which a shortest way may bend.
type corner struct {
	at geom.Vec3
	// For each of the rays, the longest walk that has worked and the shortest that has not.
	known *[rayCount][2]float64
}

func (g *ground) open() bool { return g.Terrain == nil }

func (g *ground) inside(p geom.Vec3) bool { return g.open() || g.At.Toward(p).Len() <= g.Radius }

// standAt returns where a body stands that is put at a place, give or take a block of height.
func standAt(t *terrain.Terrain, p geom.Vec3, w *terrain.Walker) (geom.Vec3, bool) {
	for _, up := range [...]float64{0, 1} {
		if at := p.Up(up); t.Fits(at, w) {
			y, ok := t.FloorBelow(at, w, 1+up)
			at.Y = y
			return at, ok && t.WaterAt(at) != terrain.Deep
		}
	}
	return p, false
}

// settle returns where a body ends up that is spawned at a place.
func settle(t *terrain.Terrain, p geom.Vec3, w *terrain.Walker) geom.Vec3 {
	p = t.Lift(p, w)
	p.Y, _ = t.FloorBelow(p, w, 2*geom.MaxCoordinate)
	return p
}

// standNear returns a place for a body at or near another, so that a blocked centre does not fail every other check too.
func standNear(t *terrain.Terrain, p geom.Vec3, w *terrain.Walker) geom.Vec3 {
	for blocks := range 8 {
		for _, axis := range axes {
			if at, ok := standAt(t, p.Shift(axis.Scale(float64(blocks))), w); ok {
				return at
			}
		}
	}
	return settle(t, p, w)
}

func survey(place monster.Place, entrance *geom.Vec3, boss *terrain.Walker) *ground {
	g := &ground{Place: place, boss: boss, links: map[[2]int32]bool{},
		cells: lattice{pitch: 1, index: map[geom.Cell]int32{}}, stands: lattice{pitch: 0.5, index: map[geom.Cell]int32{}}}
	t, around := g.Terrain, g.Radius+outskirts
	if entrance != nil {
		around = max(around, g.At.Toward(*entrance).Len()+outskirts)
	}
	g.cells.flood(t, player, standNear(t, g.cells.snap(g.At), player), g.At, around)
	if entrance != nil {
		if at, ok := standAt(t, g.cells.snap(*entrance), player); ok {
			inner := len(g.cells.points)
			g.cells.flood(t, player, at, g.At, around)
			// What lies around an entrance that leads nowhere is no part of the arena.
			if g.entered = g.leadToCentre()[g.cells.index[g.cells.key(at)]]; !g.entered {
				g.cells.keep(inner)
			}
		}
	}
	g.stands.flood(t, boss, standNear(t, g.At, boss), g.At, g.Radius-1)
	g.floor = slices.DeleteFunc(slices.Clone(g.cells.points), func(p geom.Vec3) bool { return !g.inside(p) })
	for _, p := range g.cells.points {
		if g.At.Toward(p).Len() < around-3 && (g.swept(p.Shift(diagonals[2]), diagonals[0].Scale(2)) != level ||
			g.swept(p.Shift(diagonals[1]), diagonals[3].Scale(2)) != level) {
			g.findCorners(p)
		}
	}
	return g
}

// atEdge reports whether a cell is next to a wall, a step or deep water.
func (l *lattice) atEdge(i int) bool {
	return slices.ContainsFunc(l.next[i][:], func(n int32) bool { return n < 0 || l.points[n].Y != l.points[i].Y })
}

var diagonals = [4]geom.Vec2{{X: 1, Z: 1}, {X: -1, Z: 1}, {X: -1, Z: -1}, {X: 1, Z: -1}}

// findCorners adds those of one cell: where a tiny diagonal step meets something that a step along either axis does not.
// A body stops short of a wall, but hangs over the edge of a pit or of deep water, so there are two distances to try.
func (g *ground) findCorners(cell geom.Vec3) {
	const gap = 1e-3
	height := func(from geom.Vec3, move geom.Vec2) float64 {
		if to, whole := g.Terrain.Wade(from, move.Scale(3*gap), player); whole {
			return to.Y
		}
		return math.Inf(1)
	}
	for _, d := range diagonals {
		for _, out := range [...]float64{0.5 - player.Radius - gap, 0.5 + player.Radius - gap} {
			at, whole := g.Terrain.Wade(cell, d.Scale(out), player)
			if y := height(at, d); whole && y != at.Y && y != height(at, geom.Vec2{X: d.X}) && y != height(at, geom.Vec2{Z: d.Z}) {
				g.corners = append(g.corners, corner{at: at})
			}
		}
	}
}
