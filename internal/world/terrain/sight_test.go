package terrain

import (
	"math/rand/v2"
	"testing"

	"github.com/throng/throng/internal/geom"
)

func TestSightAndLight(t *testing.T) {
	land := mustMap(t, `{"Legend": [{"Key": "g", "Stack": ["Glass", "Glass"]}], "Rows": ["*.#.", "..g.", "..h."]}`)
	for _, tt := range []struct {
		rule  string
		holds bool
	}{
		{"a wall hides", !land.Sees(vec(0.5, 1, 0.5), vec(3.5, 1, 0.5))},
		{"one can look over it", land.Sees(vec(0.5, 3.5, 0.5), vec(3.5, 3.5, 0.5))},
		{"glass hides nothing", land.Sees(vec(0.5, 1, 1.5), vec(3.5, 1, 1.5))},
		{"nor does hay", land.Sees(vec(0.5, 0.5, 2.5), vec(3.5, 0.5, 2.5))},
		{"a block can itself be seen", land.Sees(vec(0.5, 1, 0.5), vec(2.5, 1, 0.5))},
		{"untouched ground hides", !land.Sees(vec(99, 1, 99), vec(99, -5, 99))},
		{"daylight passes glass", land.UnderSky(cell(2, -1, 1))},
		{"but not stone", !land.UnderSky(cell(2, -1, 0))},
		{"nor the ground", !New(Grass).UnderSky(cell(0, -2, 0))},
		{"a torch lights its cell", land.Glow(cell(0, 0, 0)) == 14},
		{"light fades by one a block", land.Glow(cell(-3, 0, -4)) == 9},
		{"down to none", land.Glow(cell(-15, 0, 0)) == 0},
		{"a wall casts a shadow", land.Glow(cell(3, 0, 0)) == 0},
	} {
		if !tt.holds {
			t.Errorf("broken: %s", tt.rule)
		}
	}
}

func TestSightIsMutualAndAgreesWithBoxes(t *testing.T) {
	dice, land := rand.New(rand.NewPCG(1, 1)), New(Grass)
	anyCell := func() geom.Cell { return cell(dice.IntN(12)-6, dice.IntN(4), dice.IntN(12)-6) }
	var blocks []geom.Cell
	for range 40 {
		c := anyCell()
		blocks = append(blocks, c)
		must(t, land.Fill(c, c, stone))
	}
	for range 5000 {
		a, b := anyCell().Centre(), anyCell().Centre()
		if land.Sees(a, b) != land.Sees(b, a) {
			t.Fatalf("only one of %v and %v sees the other", a, b)
		}
		a, b = a.Add(vec(dice.Float64(), dice.Float64(), dice.Float64())), b.Add(vec(dice.Float64(), dice.Float64(), dice.Float64()))
		want := true
		for _, c := range blocks {
			box := geom.Box{Min: c.Centre(), Max: c.Centre()}.Grow(vec(0.5, 0.5, 0.5))
			want = want && (c == a.Cell() || c == b.Cell() || !box.Crosses(a, b))
		}
		if land.Sees(a, b) != want {
			t.Fatalf("Sees(%v, %v) is not %v", a, b, want)
		}
	}
}
