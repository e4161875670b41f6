package stardew

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/throng/throng/internal/mind/schedule"
)

const (
	maxMaps = 10_000
	margin  = 8 // blocks between two maps
	// dayLength is in seconds. It is long, so that crossing several maps in ten minutes needs no absurd speed.
	dayLength = 7200
)

// ground is the maps, side by side. The files do not have them, so each is just the tiles that are used.
type ground struct {
	maps   []*gameMap
	byName map[string]*gameMap
	named  int // how many of them are the game's
}

type gameMap struct {
	name, slug string
	homeOf     *character // if it stands in for a home that no file locates
	spots      map[spot]bool
	low, high  [2]int // the corners of its tiles
	origin     [2]int // where tile 0, 0 lies
}

// mapKey has a space for a home, which no map's name has.
func mapKey(c *character, s spot) string { return cmp.Or(fold(s.onMap), "~ "+c.id()) }

func survey(cast []*character) *ground {
	g := &ground{byName: map[string]*gameMap{}}
	for _, c := range cast {
		g.add(c, c.home)
		for _, p := range c.patterns {
			for _, s := range p.stops {
				g.add(c, s.spot)
			}
		}
		for _, sw := range c.swaps {
			g.add(c, sw.stops[0].spot)
		}
	}
	var taken slugs
	for _, key := range slices.Sorted(maps.Keys(g.byName)) {
		m := g.byName[key]
		if m.slug, g.maps = taken.of(m.name), append(g.maps, m); m.homeOf == nil {
			g.named++
		}
	}
	g.shelve()
	return g
}

func (g *ground) add(c *character, s spot) {
	m, tile := g.byName[mapKey(c, s)], [2]int{s.x, s.y}
	if m == nil {
		m = &gameMap{name: s.onMap, spots: map[spot]bool{}, low: tile, high: tile}
		if g.byName[mapKey(c, s)] = m; s.onMap == "" {
			m.name, m.homeOf = "home."+c.slug, c
		}
	}
	for i := range tile {
		m.low[i], m.high[i] = min(m.low[i], tile[i]), max(m.high[i], tile[i])
	}
	s.onMap = ""
	m.spots[s] = true
}

func (m *gameMap) size(axis int) int { return m.high[axis] - m.low[axis] + 1 + margin }

// shelve lays the maps in rows, the deepest first, to fill about a square.
func (g *ground) shelve() {
	area := int64(0)
	for _, m := range g.maps {
		area += int64(m.size(0)) * int64(m.size(1))
	}
	width, x, z, depth := int(math.Sqrt(float64(area))), 0, 0, 0
	for _, m := range slices.SortedStableFunc(slices.Values(g.maps), func(a, b *gameMap) int { return b.size(1) - a.size(1) }) {
		if x > 0 && x+m.size(0) > width {
			x, z, depth = 0, z+depth, 0
		}
		m.origin = [2]int{x - m.low[0], z - m.low[1]}
		x, depth = x+m.size(0), max(depth, m.size(1))
	}
}

var (
	facings = []string{"up", "right", "down", "left"}
	compass = []string{"North", "East", "South", "West"}
)

func (s spot) tile() string { return fmt.Sprintf("x%dy%d.%s", s.x, s.y, facings[s.facing]) }

func (m *gameMap) locationID(s spot) string {
	if m.homeOf != nil && s == (spot{facing: down}) {
		return schedule.LocationPrefix + m.slug
	}
	return schedule.LocationPrefix + m.slug + "." + s.tile()
}

func (g *ground) locationID(c *character, s spot) string { return g.byName[mapKey(c, s)].locationID(s) }

func (g *ground) distance(c *character, a, b spot) float64 {
	from, to := g.byName[mapKey(c, a)].origin, g.byName[mapKey(c, b)].origin
	dx, dz := int64(from[0]+a.x-to[0]-b.x), int64(from[1]+a.y-to[1]-b.y)
	return math.Sqrt(float64(dx*dx + dz*dz))
}

// walkSpeed returns a speed at which each of a character's walks ends before the next must begin.
func (g *ground) walkSpeed(c *character) int {
	const (
		fastest = 1000
		// What a walk takes beyond its length: more than [schedule.Roads] allows for.
		detours, extraBlocks, extraSeconds = 1.1, 12, 2
	)
	speed := float64(schedule.DefaultWalkSpeed)
	places := func(s spot) []spot {
		list := []spot{s}
		for _, sw := range c.swaps {
			if fold(sw.onMap) == fold(s.onMap) {
				list = append(list, sw.stops[0].spot)
			}
		}
		return list
	}
	walk := func(a, b spot, minutes int) {
		for _, from := range places(a) {
			for _, to := range places(b) {
				if blocks := float64(g.distance(c, from, to)*detours) + extraBlocks; from != to {
					speed = max(speed, blocks/float64(max(minutes*dayLength/schedule.DayMinutes-extraSeconds, 1)))
				}
			}
		}
	}
	ends, starts := map[spot]bool{c.home: true}, map[spot]bool{c.home: true}
	for _, p := range c.patterns {
		before := stop{spot: c.home}
		for i, s := range p.stops {
			minutes := endOf(p.stops, i) - s.start()
			if s.arrive {
				minutes = (s.start() - before.start()) / 2 // the other half is for the walk before
			} else if i+1 < len(p.stops) && p.stops[i+1].arrive {
				minutes /= 2
			}
			if walk(before.spot, s.spot, minutes); s.time == 0 {
				starts[s.spot] = true
			}
			before = s
		}
		ends[before.spot] = true
	}
	for end := range ends {
		for start := range starts {
			walk(end, start, (stop{time: firstTime}.start()-dayStart)/2)
		}
	}
	return int(min(math.Ceil(speed), fastest))
}
