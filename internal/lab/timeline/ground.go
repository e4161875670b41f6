package timeline

import (
	"math"
	"slices"
	"strings"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/world/terrain"
)

// Ground is the terrain around a day's paths, seen from above with the roofs off.
type Ground struct {
	Map         string `json:"map"` // "" for open flat ground
	HostTerrain bool   `json:"hostTerrain,omitempty"`
	X           int    `json:"x"` // of the north-west corner
	Z           int    `json:"z"`
	Step        int    `json:"step"` // blocks that a character covers each way
	// Rows run from north to south, and their characters from west to east.
	Rows []string `json:"rows"`
}

// The characters of [Ground]. Where one covers several blocks, the later of these shows.
const (
	open    = '.'
	rise    = '^'
	floor   = '_' // under a roof, or made of something else than the ground
	road    = '='
	water   = '~'
	wall    = '#'
	grounds = ".^_=~#"
)

const (
	mostColumns = 160
	leastSpan   = 32 // blocks
	samples     = 3  // each way, for one character
	soundings   = 24 // blocks up and down that a column is searched
)

func survey(s *schedule.Schedule, d *Day) *Ground {
	var points []Point
	for _, l := range d.Locations {
		points = append(points, l.At)
	}
	for _, w := range d.Walks {
		points = append(points, w.Corners...)
	}
	if d.Path != nil {
		points = append(points, d.Path.Corners...)
	}
	low, high := points[0], points[0]
	for _, p := range points {
		low, high = Point{min(low[0], p[0]), 0, min(low[2], p[2])}, Point{max(high[0], p[0]), 0, max(high[2], p[2])}
	}
	span := max(high[0]-low[0], high[2]-low[2])
	margin := max(6, span/10)
	// It is never much longer one way than the other, so that labels have room.
	width := max(high[0]-low[0]+margin+margin, leastSpan, span)
	depth := max(high[2]-low[2]+margin+margin, width/1.6)
	step := math.Ceil(max(width, depth) / mostColumns)
	g := &Ground{Map: s.Locations[0].Map, HostTerrain: s.Locations[0].OnHostTerrain, Step: int(step),
		X: int(math.Floor((low[0] + high[0] - width) / 2)), Z: int(math.Floor((low[2] + high[2] - depth) / 2))}

	// Each column is cut at the height of the nearest place that the NPC comes to.
	slices.SortFunc(points, func(a, b Point) int { return slices.Compare(a[:], b[:]) })
	points = slices.Compact(points)
	if !slices.ContainsFunc(points, func(p Point) bool { return p[1] != points[0][1] }) {
		points = points[:1]
	}
	blocks, row := s.Ground().Terrain(), make([]byte, int(width/step)+1)
	for z := range int(depth/step) + 1 {
		for x := range row {
			west, north := g.X+x*g.Step, g.Z+z*g.Step
			y, kind, n := heightNear(points, west, north), 0, min(g.Step, samples)
			for i := range n * n {
				cell := geom.Cell{X: int32(west + i%n*g.Step/n), Y: y, Z: int32(north + i/n*g.Step/n)}
				kind = max(kind, strings.IndexByte(grounds, column(blocks, cell)))
			}
			row[x] = grounds[kind]
		}
		g.Rows = append(g.Rows, string(row))
	}
	return g
}

func heightNear(points []Point, x, z int) (y int32) {
	least := math.Inf(1)
	for _, p := range points {
		if distance := math.Abs(p[0]-float64(x)) + math.Abs(p[2]-float64(z)); distance < least {
			least, y = distance, int32(math.Floor(p[1]))
		}
	}
	return y
}

// column says what someone meets whose feet are in a cell.
func column(t *terrain.Terrain, feet geom.Cell) byte {
	at := func(dy int32) terrain.Block { return t.At(geom.Cell{X: feet.X, Y: feet.Y + dy, Z: feet.Z}) }
	earth := t.At(geom.Cell{Y: math.MinInt32}) // far below all that can be built
	if slices.ContainsFunc([]terrain.Block{at(0), at(1)}, func(b terrain.Block) bool { return b.Solid && b != earth && !b.Road }) {
		return wall
	}
	top := int32(1)
	for ; top > -soundings && !at(top).Solid && !at(top).Water; top-- {
	}
	for ; top < soundings && at(top+1).Solid; top++ {
	}
	switch block := at(top); {
	case block.Water:
		return water
	case block.Road:
		return road
	case block == earth && top >= 0:
		return rise
	case block != earth && block.Solid && top != -1 && at(top-1).Solid && at(top-1) != earth: // on a slope, above or below the cut
		return wall
	case block != earth || !t.UnderSky(geom.Cell{X: feet.X, Y: feet.Y + top + 1, Z: feet.Z}):
		return floor
	}
	return open
}
