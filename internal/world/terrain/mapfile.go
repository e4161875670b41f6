package terrain

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/jsondoc"
)

// MaxMapBlocks is how many blocks a map file may put.
const MaxMapBlocks = 64 << 20

type mapFile struct {
	jsondoc.Source
	Origin [3]int `check:"min=-1000000,max=1000000" doc:"Where the first character of the first row lies. Default: [0, 0, 0]."`
	Scale  int    `check:"min=1,max=64" doc:"How many blocks one character or pixel covers along x and z. Default: 1."`
	Ground string `doc:"The block of the endless ground. Default: Soil_Grass."`

	Heights    jsondoc.Name `doc:"The name of a PNG file in the same folder, whose brightness is the ground's height."`
	MovingAI   jsondoc.Name `doc:"The name of a Moving AI .map file in the same folder, in place of Heights."`
	MaxHeight  int          `check:"min=1,max=4096" doc:"The height of white in Heights. Default: 32."`
	WaterLevel int          `check:"min=0,max=4096" doc:"Water covers the ground of Heights up to this height."`

	Blocks []struct {
		jsondoc.Source
		Name  string  `check:"required" doc:"What the legend and Fill call it."`
		Solid *bool   `doc:"Bodies stand on it and cannot enter it. Default: true, unless Water."`
		Clear bool    `doc:"Sight and daylight pass, although it is solid."`
		Water bool    `doc:"Bodies wade through one block of it, and keep out of more."`
		Road  bool    `doc:"Path search prefers it."`
		Door  bool    `doc:"A closed door, which players, townsfolk and some monsters walk through."`
		Avoid bool    `doc:"Path search keeps off it where it can."`
		Light int     `check:"min=0,max=15" doc:"The light that it casts."`
		Harm  float64 `check:"min=0,max=1e12" doc:"Hit points a second, to a body on it or in it."`
	} `doc:"Types of block to add or redefine."`
	Legend []column       `doc:"Characters to add or redefine."`
	Rows   []jsondoc.Name `doc:"One character for each column of blocks. Along a row x grows, and from row to row z does."`
	Floors []struct {
		Y    int            `check:"required,min=-4096,max=4096" doc:"How far these rows are raised."`
		Rows []jsondoc.Name `check:"required" doc:"One character for each column of blocks."`
	} `doc:"More rows, each set at its own height."`
	Fill []struct {
		jsondoc.Source
		From  [3]int `check:"required,min=-1000000,max=1000000" doc:"One corner: [x, y, z]."`
		To    [3]int `check:"required,min=-1000000,max=1000000" doc:"The opposite corner, which is filled too."`
		Block string `check:"required" doc:"What it is filled with."`
	} `doc:"Boxes of one block, drawn last."`
}

// column is what one character of a row stands for: blocks from Y upward.
type column struct {
	Key   jsondoc.Name `check:"required" doc:"The character."`
	Y     int          `check:"min=-4096,max=4096" doc:"The height of the first block. Default: 0."`
	Stack []string     `doc:"Its blocks, upward."`
}

func standardBlocks() map[string]Block {
	blocks := map[string]Block{"": {}, "empty": {}, "air": {}}
	for _, b := range []Block{
		{Name: "Water", Water: true},
		{Name: "Soil_Pathway", Solid: true, Road: true},
		{Name: "Glass", Solid: true, Clear: true},
		{Name: "Torch", Light: 14},
		{Name: "Hay"},
		{Name: "Door", Solid: true, Door: true},
		{Name: "Fire", Harm: 10, Light: MaxLight},
		{Name: "Crops", Avoid: true},
	} {
		blocks[strings.ToLower(b.Name)] = b
	}
	return blocks
}

func standardLegend(ground string) map[rune]column {
	legend := map[rune]column{
		'.': {}, ' ': {},
		'#': {Stack: slices.Repeat([]string{"Rock_Stone"}, 3)},
		'T': {Stack: slices.Repeat([]string{"Wood_Oak_Trunk"}, 4)},
		'=': {Y: -1, Stack: []string{"Soil_Pathway"}},
		'_': {Y: -1, Stack: []string{"Wood_Planks"}},
		'~': {Y: -1, Stack: []string{"Water"}},
		'w': {Y: -3, Stack: slices.Repeat([]string{"Water"}, 3)},
		'*': {Stack: []string{"Torch"}},
		'h': {Stack: []string{"Hay"}},
		'+': {Stack: []string{"Door", "Door", "Rock_Stone"}},
		'^': {Stack: []string{"Fire"}},
		',': {Stack: []string{"Crops"}},
	}
	for height := 1; height <= 9; height++ {
		legend[rune('0'+height)] = column{Stack: slices.Repeat([]string{ground}, height)}
	}
	return legend
}

// fill is one box of one block, and the text that asked for it.
type fill struct {
	from, to geom.Cell
	block    Block
	at       diag.Span
}

type mapReader struct {
	mapFile
	log    *diag.Log
	blocks map[string]Block
	used   map[string]bool
	legend map[rune]column
}

// ReadMap builds the terrain that a map file draws. If it cannot, it reports why and returns nil.
func ReadMap(root *jsondoc.Value, log *diag.Log) *Terrain { return ReadMapWith(root, nil, log) }

// ReadMapWith is ReadMap for a map that may name other files.
func ReadMapWith(root *jsondoc.Value, files Files, log *diag.Log) *Terrain {
	before := log.Raised()
	r := mapReader{mapFile: mapFile{Scale: 1, Ground: Grass.Name, MaxHeight: DefaultMaxHeight}, log: log, blocks: standardBlocks(), used: map[string]bool{}}
	if !jsondoc.Decode(root, &r.mapFile, log, diag.Error) {
		return nil
	}
	r.define()
	volume, origin := 0.0, cell(r.Origin[0], r.Origin[1], r.Origin[2])
	base, named := r.base(files)
	if base != nil {
		if volume = base.Blocks(origin, r.Scale); volume > MaxMapBlocks {
			log.Error(diag.Limit, named, "%v", errTooManyBlocks).Help("it would put %.0f", volume)
			return nil
		}
	}
	r.eachFill(func(f fill) bool {
		side := func(a, b int32) float64 { return float64(max(a, b) - min(a, b) + 1) }
		if volume += float64(side(f.from.X, f.to.X) * side(f.from.Y, f.to.Y) * side(f.from.Z, f.to.Z)); volume > MaxMapBlocks {
			log.Error(diag.Limit, f.at, "%v", errTooManyBlocks)
		}
		return volume <= MaxMapBlocks
	})
	if log.Raised() > before {
		return nil
	}
	for _, b := range r.Blocks {
		if !r.used[strings.ToLower(b.Name)] {
			log.Warn(diag.MatchesNothing, b.Span("Name"), "the map never uses the block %q", b.Name).Suggest(b.Name, slices.Sorted(maps.Keys(r.used)))
		}
	}
	t := New(r.block(r.Ground))
	if base != nil {
		if err := base.Draw(t, origin, r.Scale); err != nil {
			log.Error(diag.Limit, named, "%v", err)
			return nil
		}
	}
	r.eachFill(func(f fill) bool {
		err := t.Fill(f.from, f.to, f.block)
		if err != nil {
			log.Error(diag.Limit, f.at, "%v", err)
		}
		return err == nil
	})
	if log.Raised() > before {
		return nil
	}
	return t.Clone()
}

func (r *mapReader) define() {
	for _, b := range r.Blocks {
		isSolid := b.Solid == nil && !b.Water || b.Solid != nil && *b.Solid
		switch {
		case isSolid && b.Water:
			r.log.Error(diag.BadValue, b.Span("Solid"), "%s is water, so it cannot be solid", b.Name)
		case b.Door && !isSolid:
			r.log.Error(diag.BadValue, b.Span("Door"), "%s is a door, so it is solid and no water", b.Name).Help("a door that stands open is air")
		}
		r.blocks[strings.ToLower(b.Name)] = Block{b.Name, isSolid, b.Clear, b.Water, b.Road, uint8(b.Light), b.Door, b.Avoid, b.Harm}
	}
	if soil := r.block(r.Ground); !soil.Solid {
		r.log.Error(diag.BadValue, r.Span("Ground"), "the ground must be a solid block, and %q is not", r.Ground)
	} else if soil.Door || soil.Avoid || soil.Harm > 0 {
		r.log.Error(diag.BadValue, r.Span("Ground"), "the ground is endless, so %q cannot have Door, Avoid or Harm", r.Ground)
	}
	r.legend = standardLegend(r.Ground)
	for _, c := range r.Legend {
		if utf8.RuneCountInString(c.Key.Text) != 1 {
			r.log.Error(diag.BadValue, c.Key.Span, "a legend's Key is one character")
			continue
		}
		r.legend[[]rune(c.Key.Text)[0]] = c
	}
}

// block returns the block with a name. One that nothing defines is plain and solid.
func (r *mapReader) block(name string) Block {
	r.used[strings.ToLower(name)] = true
	if b, defined := r.blocks[strings.ToLower(name)]; defined {
		return b
	}
	return Block{Name: name, Solid: true}
}

func (r *mapReader) eachFill(visit func(fill) bool) {
	if !r.draw(r.Rows, 0, visit) {
		return
	}
	for _, floor := range r.Floors {
		if !r.draw(floor.Rows, floor.Y, visit) {
			return
		}
	}
	for _, f := range r.Fill {
		if !visit(fill{cell(f.From[0], f.From[1], f.From[2]), cell(f.To[0], f.To[1], f.To[2]), r.block(f.Block), f.Span("To")}) {
			return
		}
	}
}

func cell(x, y, z int) geom.Cell { return geom.Cell{X: int32(x), Y: int32(y), Z: int32(z)} }

func (r *mapReader) draw(rows []jsondoc.Name, level int, visit func(fill) bool) bool {
	for down, row := range rows {
		for across, key := range []rune(row.Text) {
			c, known := r.legend[key]
			if !known {
				r.log.Error(diag.BadValue, row.Span, "the legend has no %q, which is character %d of this row", key, across+1).
					Help("it has %q", string(slices.Sorted(maps.Keys(r.legend))))
				break
			}
			x, z := r.Origin[0]+across*r.Scale, r.Origin[2]+down*r.Scale
			for up, name := range c.Stack {
				y := r.Origin[1] + level + c.Y + up
				if !visit(fill{cell(x, y, z), cell(x+r.Scale-1, y, z+r.Scale-1), r.block(name), row.Span}) {
					return false
				}
			}
		}
	}
	return true
}
