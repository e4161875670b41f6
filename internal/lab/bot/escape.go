package bot

import (
	"cmp"
	"math"
	"slices"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world/terrain"
)

const (
	clearance  = 1e-4 // blocks past an edge at which a bot stops, since the edge is in the mark
	fanRays    = 32
	refinings  = 10 // halvings of the angle between two rays
	maxMarks   = 64 // that one escape heeds: a bit each
	maxCorners = 48 // that it may go round
	cornerView = 24 // blocks
)

// price is what a way out costs. Less is better, in the order of the fields.
type price struct {
	// hits has a bit for each mark that would catch the bot, the highest for the first to land.
	// A later one may yet be dodged by a second move.
	hits uint64
	// stays says that the way ends in the first mark to land. So a bot that is too late still runs.
	stays  bool
	length float64
}

func (p price) below(q price) bool {
	if p.hits != q.hits {
		return p.hits < q.hits
	}
	if p.stays != q.stays {
		return q.stays
	}
	return p.length < q.length
}

// corner is a place at which a way may turn.
type corner struct {
	at     geom.Vec3
	length float64 // of the way to it
	before *corner
	done   bool
}

// along returns where one is after some blocks of the way that ends at the corner.
func (c *corner) along(length float64) geom.Vec3 {
	for c.before != nil && length < c.before.length {
		c = c.before
	}
	if c.before == nil || length >= c.length {
		return c.at
	}
	return c.before.at.Shift(c.before.at.Toward(c.at).Scale((length - c.before.length) / (c.length - c.before.length)))
}

// getaway is a search for the way out of some marks.
type getaway struct {
	terrain *terrain.Terrain
	marks   []outline
	reaches []float64 // how far the bot gets before each lands
	limit   float64   // no way is longer

	best    corner
	price   price
	blocked bool // a wall or water spoilt a better way
	stops   []float64
}

// wayOut returns the corners of the best way out of the marks, for a start at some time.
func (b *bot) wayOut(start float64) (way []geom.Vec3) {
	g := getaway{terrain: b.crew.world.Terrain()}
	for _, m := range b.marks {
		reach := float64((float64(m.hits) - start) * b.stride())
		if len(g.marks) < maxMarks && b.at.Toward(m.at).Len() <= m.Figure.Reach()+reach {
			g.marks, g.reaches = append(g.marks, outline{m, m.edges()}), append(g.reaches, reach)
			g.limit = max(g.limit, reach, float64(2*m.Figure.Reach())+1)
		}
	}
	here := &corner{at: b.at, done: true}
	g.best, g.price = *here, g.priceOf(here)
	if g.fan(here); g.blocked {
		g.goRound(here)
	}
	for c := &g.best; c.before != nil; c = c.before {
		way = append(way, c.at)
	}
	slices.Reverse(way)
	return way
}

func (g *getaway) priceOf(end *corner) price {
	p := price{length: end.length}
	for i, m := range g.marks {
		if m.covers(end.along(g.reaches[i])) {
			p.hits |= 1 << (maxMarks - 1 - i)
		}
		p.stays = p.stays || m.hits == g.marks[0].hits && m.covers(end.at)
	}
	return p
}

// bound returns the length from which no way can be better than the best.
func (g *getaway) bound() float64 {
	if g.price.hits == 0 && !g.price.stays {
		return g.price.length
	}
	return g.limit
}

// fan tries straight ways from a corner: those that are exact for one mark, then all round, and then closer and closer to the best.
func (g *getaway) fan(from *corner) {
	var headings []geom.Vec2
	for i := range g.marks {
		if g.marks[i].covers(from.at) {
			headings = g.marks[i].normals(headings, from.at)
		}
	}
	var best geom.Vec2
	for _, heading := range append(headings, compass...) {
		if g.ray(from, heading) {
			best = heading
		}
	}
	for i, turn := 0, 180.0/fanRays; i < refinings && best != (geom.Vec2{}); i, turn = i+1, turn/2 {
		for _, heading := range [...]geom.Vec2{best.Turn(turn), best.Turn(-turn)} {
			if g.ray(from, heading) {
				best = heading
			}
		}
	}
}

var compass = func() (headings []geom.Vec2) {
	for i := range fanRays {
		headings = append(headings, geom.North.Turn(360*float64(i)/fanRays))
	}
	return headings
}()

// ray tries stopping just past each edge along a heading, and reports whether that gave a better way.
func (g *getaway) ray(from *corner, heading geom.Vec2) (better bool) {
	g.stops = g.stops[:0]
	for i := range g.marks {
		g.stops = g.marks[i].crossings(g.stops, from.at, heading)
	}
	slices.Sort(g.stops)
	for _, stop := range g.stops {
		if stop += clearance; stop <= 0 {
			continue
		}
		end := corner{at: from.at.Shift(heading.Scale(stop)), length: from.length + stop, before: from}
		if end.length >= g.bound() {
			break
		}
		if !g.priceOf(&end).below(g.price) {
			continue
		}
		var whole bool
		if end.at, whole = g.terrain.Wade(from.at, heading.Scale(stop), walker); !whole {
			g.blocked = true
			break
		}
		if p := g.priceOf(&end); p.below(g.price) { // again, now that its height is known
			g.best, g.price, better = end, p, true
		}
	}
	return better
}

// goRound tries the ways that turn at the corners of what is in the way, the nearest first.
func (g *getaway) goRound(here *corner) {
	corners := g.corners(here.at, int(min(g.bound(), cornerView))+1)
	for from := here; ; {
		var next *corner
		for _, c := range corners {
			if c.done {
				continue
			}
			move := from.at.Toward(c.at)
			if length := from.length + move.Len(); length < min(c.length, g.bound()) {
				if at, whole := g.terrain.Wade(from.at, move, walker); whole {
					c.at.Y, c.length, c.before = at.Y, length, from
				}
			}
			if c.length < g.bound() && (next == nil || c.length < next.length) {
				next = c
			}
		}
		if next == nil {
			return
		}
		from, next.done = next, true
		g.fan(from)
	}
}

// corners returns the nearest places at which a player just clears an outer corner of the ground that it cannot enter.
func (g *getaway) corners(around geom.Vec3, view int) (list []*corner) {
	side, low := 2*view+1, geom.Vec3{X: math.Floor(around.X) - float64(view), Y: around.Y, Z: math.Floor(around.Z) - float64(view)}
	shut := make([]bool, side*side)
	for i := range shut {
		footing, ok := g.terrain.Step(low.Shift(geom.Vec2{X: float64(i%side) + 0.5, Z: float64(i/side) + 0.5}), geom.Vec2{}, walker)
		shut[i] = !ok || footing.Water == terrain.Deep
	}
	gap := 0.5 + walker.Radius + clearance
	for z := 1; z < side-1; z++ {
		for x := 1; x < side-1; x++ {
			for _, d := range [...][2]int{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}} {
				if i := z*side + x; shut[i] && !shut[i+d[0]] && !shut[i+d[1]*side] && !shut[i+d[0]+d[1]*side] {
					at := low.Shift(geom.Vec2{X: float64(x) + 0.5, Z: float64(z) + 0.5}).Shift(geom.Vec2{X: float64(d[0]), Z: float64(d[1])}.Scale(gap))
					list = append(list, &corner{at: at, length: math.Inf(1)})
				}
			}
		}
	}
	slices.SortStableFunc(list, func(a, b *corner) int { return cmp.Compare(a.at.DistSq(around), b.at.DistSq(around)) })
	return list[:min(len(list), maxCorners)]
}
