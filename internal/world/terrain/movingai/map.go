// Package movingai reads the maps and queries of the Moving AI path benchmarks.
//
// A map's cell x, y is the column at x and z = y. Errors name the line at fault.
package movingai

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world/terrain"
)

// tall is how high walls stand, and how deep water lies.
const tall = 3

// A cell's kind is its index in the palette.
const (
	open uint16 = iota
	wall
	tree
	water
)

var palette = []terrain.Block{
	open:  {},
	wall:  {Name: "Rock_Stone", Solid: true},
	tree:  {Name: "Wood_Oak_Trunk", Solid: true},
	water: {Name: "Water", Water: true},
}

// Grid is a .map file, with a wall all round it because the ground is endless.
type Grid struct {
	width, depth int // with the wall
	cells        []uint16
}

// ReadMap builds the terrain of a .map file.
func ReadMap(text string) (*terrain.Terrain, error) {
	g, err := Parse(text)
	if err != nil {
		return nil, err
	}
	return terrain.FromBase(g)
}

// Parse reads a .map file.
func Parse(text string) (*Grid, error) {
	var h header
	var g *Grid
	last, rows := 1, 0
	for number, line := range lines(text) {
		var err error
		switch last = number; {
		case g == nil:
			g, err = h.read(line)
		case rows == h.height:
			err = fmt.Errorf("the height is %d, but there are more rows", h.height)
		default:
			rows++
			err = g.readRow(rows, line)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
	}
	if g == nil {
		return nil, fmt.Errorf(`line %d: the file ends before the line "map"`, last)
	}
	if rows < h.height {
		return nil, fmt.Errorf("line %d: the file ends after %d of %d rows", last, rows, h.height)
	}
	return g, nil
}

// lines yields those that are not blank, trimmed, with their numbers.
func lines(text string) func(func(int, string) bool) {
	return func(yield func(int, string) bool) {
		number := 0
		for line := range strings.Lines(strings.TrimPrefix(text, "\uFEFF")) {
			number++
			if line = strings.TrimSpace(line); line != "" && !yield(number, line) {
				return
			}
		}
	}
}

type header struct{ width, height int }

// read takes one line. At the header's end it returns a grid of walls.
func (h *header) read(line string) (*Grid, error) {
	words := strings.Fields(strings.ToLower(line))
	switch key := words[0]; key {
	case "type":
		return nil, nil
	case "width", "height":
		size, err := strconv.Atoi(strings.Join(words[1:], " "))
		if err != nil || size < 1 || size > terrain.MaxMapBlocks {
			return nil, fmt.Errorf("the %s must be a whole number from 1 to %d", key, terrain.MaxMapBlocks)
		}
		if key == "width" {
			h.width = size
		} else {
			h.height = size
		}
		return nil, nil
	case "map":
		if h.width == 0 || h.height == 0 {
			return nil, fmt.Errorf("the width and the height must come before %q", key)
		}
		g := &Grid{width: h.width + 2, depth: h.height + 2}
		if g.Blocks(geom.Cell{}, 1) > terrain.MaxMapBlocks {
			return nil, fmt.Errorf("a map of %d by %d passes the limit of %d blocks", h.width, h.height, terrain.MaxMapBlocks)
		}
		g.cells = make([]uint16, g.width*g.depth)
		for i := range g.cells {
			g.cells[i] = wall
		}
		return g, nil
	}
	return nil, fmt.Errorf("expected type, width, height or map, not %.20q", line)
}

func (g *Grid) readRow(z int, line string) error {
	row := []rune(line)
	if len(row) != g.width-2 {
		return fmt.Errorf("the width is %d, but this row has %d characters", g.width-2, len(row))
	}
	for x, key := range row {
		switch cell := &g.cells[z*g.width+x+1]; key {
		case '.', 'G', 'S':
			*cell = open
		case 'T':
			*cell = tree
		case 'W':
			*cell = water
		case '@', 'O':
		default:
			return fmt.Errorf("character %d is %q, which is none of . G S W @ O T", x+1, key)
		}
	}
	return nil
}

// Blocks returns how many blocks the grid counts for at a scale.
func (g *Grid) Blocks(_ geom.Cell, scale int) float64 {
	return float64(float64(g.width) * float64(g.depth) * float64(scale*scale*tall))
}

// Draw puts the grid on t with its first cell at origin, each cell scale blocks a side.
func (g *Grid) Draw(t *terrain.Terrain, origin geom.Cell, scale int) error {
	corner := geom.Cell{X: origin.X - int32(scale), Y: origin.Y, Z: origin.Z - int32(scale)}
	width, depth := g.width*scale, g.depth*scale
	layer := make([]uint16, width*depth)
	for i := range layer {
		x, z := i%width, i/width
		if kind := g.cells[z/scale*g.width+x/scale]; kind != water {
			layer[i] = kind
			continue
		}
		top := geom.Cell{X: corner.X + int32(x), Y: corner.Y - 1, Z: corner.Z + int32(z)}
		if err := t.Fill(top, geom.Cell{X: top.X, Y: corner.Y - tall, Z: top.Z}, palette[water]); err != nil {
			return err
		}
	}
	for range tall {
		if err := t.Put(corner, [3]int{width, 1, depth}, palette, layer); err != nil {
			return err
		}
		corner.Y++
	}
	return nil
}
