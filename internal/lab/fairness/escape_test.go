package fairness

import (
	"math"
	"testing"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/rng"
	"github.com/throng/throng/internal/world/terrain"
)

func fill(t *testing.T, land *terrain.Terrain, from, to geom.Cell, block terrain.Block) {
	t.Helper()
	if err := land.Fill(from, to, block); err != nil {
		t.Fatal(err)
	}
}

func TestEscapeBendsAtCorners(t *testing.T) {
	// The mark's near edge is at z = 4, and the obstacle, from x = -3 to 3 and z = 1 to 3, is in the way.
	marks := []mark{markOf(&geom.Figure{Outline: geom.Line, Length: 40, Width: 40}, geom.Vec3{Z: 4}, geom.Vec2{Z: -1})}
	for _, tt := range []struct {
		what      string
		low, high int32
		block     terrain.Block
		want      float64
	}{
		{"a wall", 0, 2, terrain.Grass, math.Hypot(3.4, 0.6) + 3.4},
		{"deep water, whose edge a player overhangs", -3, -1, terrain.Block{Name: "Water", Water: true}, math.Hypot(2.6, 1.4) + 2.6},
		{"shallow water", -1, -1, terrain.Block{Name: "Water", Water: true}, 4},
		{"a step", 0, 0, terrain.Grass, 4},
	} {
		land := terrain.New(terrain.Grass)
		fill(t, land, geom.Cell{X: -3, Y: tt.low, Z: 1}, geom.Cell{X: 2, Y: tt.high, Z: 2}, tt.block)
		g := survey(monster.Place{Terrain: land, Radius: 6}, nil, player)
		if got := g.escape(geom.Vec3{}, marks, 0); math.Abs(got.length-tt.want) > 0.01 {
			t.Errorf("%s: got %v, want a length of %.3f", tt.what, got, tt.want)
		}
	}
}

func TestWalkAgreesWithTheTerrain(t *testing.T) {
	land, dice := terrain.New(terrain.Grass), rng.New(1, 0)
	for range 40 {
		at := geom.Cell{X: int32(dice.Intn(24) - 12), Z: int32(dice.Intn(24) - 12)}
		fill(t, land, at, geom.Cell{X: at.X, Y: int32(dice.Intn(3)), Z: at.Z + 1}, terrain.Grass)
	}
	g := survey(monster.Place{Terrain: land, Radius: 12}, nil, player)
	for range 3000 {
		from, heading, length := g.floor[dice.Intn(len(g.floor))], dice.Heading(), dice.Between(0, 9)
		want, walkable := land.Wade(from, heading.Scale(length), player)
		if got, ok := g.walk(from, heading, length); ok != walkable || ok && got.Dist(want) > 1e-9 {
			t.Fatalf("from %v, %v along %v: got %v, %v; want %v, %v", from, length, heading, got, ok, want, walkable)
		}
	}
}
