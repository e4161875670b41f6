package terrain

import (
	"maps"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/throng/throng/internal/archive"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/pack"
)

var (
	stone = Block{Name: "Rock_Stone", Solid: true}
	hay   = Block{Name: "Hay"}
)

func vec(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func state(t *testing.T, land *Terrain) string {
	t.Helper()
	loaded, err := land.Saved().Load()
	if must(t, err); archive.Digest(loaded.Saved()) != archive.Digest(land.Saved()) {
		t.Error("the terrain is another once it is saved and loaded")
	}
	saved := land.Saved()
	saved.version = 0
	return archive.Digest(saved)
}

func found(land *Terrain, set *Set, centre geom.Cell, reach, height int32) map[geom.Cell]bool {
	cells := map[geom.Cell]bool{}
	land.Find(set, centre, reach, height, func(c geom.Cell) { cells[c] = true })
	return cells
}

func named(patterns ...string) *Set { return &Set{Include: pack.NewPatterns(patterns)} }

func TestEditsClonesAndSearchesAgreeWithAPlainMap(t *testing.T) {
	dice, palette := rand.New(rand.NewPCG(1, 1)), []Block{{}, stone, hay, Grass}
	anywhere := func() geom.Cell { return cell(dice.IntN(10)-5, dice.IntN(10)-5, dice.IntN(10)+11) }
	lands, models := []*Terrain{New(Grass)}, []map[geom.Cell]Block{{}}
	for range 200 {
		i := dice.IntN(len(lands))
		if dice.IntN(15) == 0 {
			lands, models = append(lands, lands[i].Clone()), append(models, maps.Clone(models[i]))
		}
		a, b, block := anywhere(), anywhere(), palette[dice.IntN(len(palette))]
		must(t, lands[i].Fill(a, b, block))
		for x := min(a.X, b.X); x <= max(a.X, b.X); x++ {
			for y := min(a.Y, b.Y); y <= max(a.Y, b.Y); y++ {
				for z := min(a.Z, b.Z); z <= max(a.Z, b.Z); z++ {
					models[i][geom.Cell{X: x, Y: y, Z: z}] = block
				}
			}
		}
	}
	for i, land := range lands {
		hits := found(land, named("hay", "Empty"), cell(0, 0, 16), 6, 6)
		for n := range 15 * 15 * 15 {
			c := cell(n%15-7, n/15%15-7, n/225+9)
			want, put := models[i][c]
			if !put && c.Y < 0 {
				want = Grass
			}
			inReach := max(c.X, -c.X, c.Y, -c.Y, c.Z-16, 16-c.Z) <= 6
			if land.At(c) != want || hits[c] != (inReach && !want.Solid) {
				t.Fatalf("clone %d at %v: got %v (found: %v), want %v", i, c, land.At(c), hits[c], want)
			}
		}
	}
}

func TestAClonePaysOnlyForTheChunksThatItEdits(t *testing.T) {
	land := New(Grass)
	must(t, land.Fill(cell(0, 0, 0), cell(16, 0, 0), stone))
	clone := land.Clone()
	if state(t, clone) != state(t, land) {
		t.Error("a clone's state differs")
	}
	must(t, clone.Fill(cell(0, 0, 0), cell(0, 0, 0), Grass))
	if clone.chunkAt(16, 0, 0) != land.chunkAt(16, 0, 0) || clone.chunkAt(0, 0, 0) == land.chunkAt(0, 0, 0) {
		t.Error("only the edited chunk may be copied")
	}
	if state(t, clone) == state(t, land) || clone.Version() == land.Version() {
		t.Error("an edit must change state and version")
	}
}

func TestPutGoesAlongXThenZThenY(t *testing.T) {
	land := New(Grass)
	must(t, land.Put(cell(-1, 0, -1), [3]int{2, 2, 2}, []Block{{}, stone, hay, Grass}, []uint16{0, 1, 2, 0, 3, 0, 0, 0}))
	for c, want := range map[geom.Cell]Block{cell(-1, 0, -1): {}, cell(0, 0, -1): stone, cell(-1, 0, 0): hay, cell(-1, 1, -1): Grass} {
		if got := land.At(c); got != want {
			t.Errorf("At(%v) = %v, want %v", c, got, want)
		}
	}
}

func TestARefusedEditChangesNothing(t *testing.T) {
	land, here := New(Grass), geom.Cell{}
	for want, err := range map[string]error{
		"within 16777216":     land.Fill(here, cell(geom.MaxCoordinate, 0, 0), stone),
		"131,072 chunks":      land.Fill(here, cell(1e6, 1e6, 1e6), stone),
		"light goes up to 15": land.Fill(here, here, Block{Light: 16}),
		"water is not solid":  land.Fill(here, here, Block{Solid: true, Water: true}),
		"cannot have 1 cells": land.Put(here, [3]int{-1, -1, 1}, []Block{stone}, []uint16{0}),
		"a cell has block 1":  land.Put(here, [3]int{1, 1, 1}, []Block{stone}, []uint16{1}),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if land.Version() != 0 || state(t, land) != state(t, New(Grass)) {
		t.Error("the terrain changed")
	}
}

func TestBlockSets(t *testing.T) {
	land := mustMap(t, `{"Rows": ["#Th"]}`)
	for _, tt := range []struct {
		rule string
		set  *Set
		want int
	}{
		{"no set is empty", nil, 0},
		{"patterns ignore letter case", named("ROCK_*", "hay"), 2},
		{"a set adds to its parent", &Set{Parent: named("Hay"), Include: pack.Patterns{"wood*"}}, 2},
		{"and may take from it", &Set{Parent: named("*"), Exclude: pack.Patterns{"empty", "hay"}}, 2},
	} {
		if got := found(land, tt.set, geom.Cell{}, 2, 0); len(got) != tt.want || land.In(cell(2, 0, 0), tt.set) != got[cell(2, 0, 0)] {
			t.Errorf("%s: found %v, want %d", tt.rule, got, tt.want)
		}
	}
	if got := found(land, named("hay"), cell(MaxReach+3, 0, 0), 1000, 0); len(got) != 0 {
		t.Errorf("found %v beyond MaxReach", got)
	}
}

func TestTheWorldDoesNotWrapRound(t *testing.T) {
	land, west := New(Grass), cell(-geom.MaxCoordinate, 0, 0)
	must(t, land.Fill(west, west, hay))
	if got := found(land, named("hay"), cell(geom.MaxCoordinate-1, 0, 0), 4, 4); len(got) != 0 {
		t.Errorf("found %v at the eastern edge", got)
	}
}
