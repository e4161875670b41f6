package terrain

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/throng/throng/internal/geom"
)

// touching visits the blocks of one height that lie within a walker's outline, one by one.
func touching(land *Terrain, at geom.Vec3, y float64, w *Walker, visit func(b Block, stops bool)) {
	for x := math.Floor(at.X - w.Radius); x < at.X+w.Radius; x++ {
		for z := math.Floor(at.Z - w.Radius); z < at.Z+w.Radius; z++ {
			b := land.At(vec(x, y, z).Cell())
			visit(b, b.Solid && (!b.Door || !w.Opens))
		}
	}
}

func TestLookupsAgreeWithReadingEveryBlock(t *testing.T) {
	dice, land := rand.New(rand.NewPCG(7, 7)), New(Grass)
	palette := []Block{{}, stone, {Door: true}, {Harm: 2}, {Solid: true, Harm: 3}, {Solid: true, Clear: true}}
	for range 400 {
		x, y, z := dice.IntN(50)-25, dice.IntN(70)-20, dice.IntN(50)-25
		must(t, land.Fill(cell(x, y, z), cell(x+dice.IntN(6), y+dice.IntN(3), z+dice.IntN(6)), palette[dice.IntN(len(palette))]))
	}
	fitting, hurt := 0, 0
	for range 4000 {
		w := &Walker{Radius: []float64{0.25, 0.4, 0.9, 2.2}[dice.IntN(4)], Height: []float64{0.5, 1.8, 18}[dice.IntN(3)], Opens: dice.IntN(2) == 0}
		at := vec(dice.Float64()*60-30, float64(dice.IntN(120)-20)/2, dice.Float64()*60-30)
		fits, harm := true, 0.0
		for y := math.Floor(at.Y); y < at.Y+w.Height; y++ {
			touching(land, at, y, w, func(b Block, stops bool) { fits, harm = fits && !stops, max(harm, b.Harm) })
		}
		if land.Fits(at, w) != fits {
			t.Fatalf("%+v fits at %v: want %v", *w, at, fits)
		}
		if !fits {
			continue
		}
		floor := math.Floor(at.Y) + 1
		for borne := false; !borne; {
			floor--
			touching(land, at, floor-1, w, func(b Block, stops bool) {
				if borne = borne || stops; stops && floor == at.Y {
					harm = max(harm, b.Harm)
				}
			})
		}
		if y, ok := land.FloorBelow(at, w, 20); ok != (at.Y-floor <= 20) || ok && y != floor || land.Harm(at, w) != harm {
			t.Fatalf("%+v at %v: the floor is %v, %v and the harm %v; want %v and %v", *w, at, y, ok, land.Harm(at, w), floor, harm)
		}
		if fitting++; harm > 0 {
			hurt++
		}
	}
	if fitting < 1000 || hurt < 100 {
		t.Errorf("only %d places had room, and %d hurt", fitting, hurt)
	}
}
