package atlas_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/lab/atlas"
	"github.com/throng/throng/internal/world/terrain"
)

func TestTilesShowAllThatIsBuilt(t *testing.T) {
	land := terrain.New(terrain.Grass)
	if keys := slices.Collect(atlas.ChartOf(land).Keys); keys != nil {
		t.Errorf("flat ground has the tiles %v", keys)
	}
	stone := terrain.Block{Name: "Stone", Solid: true}
	put := func(x, low, high int32, b terrain.Block) error {
		return land.Fill(geom.Cell{X: x, Y: low, Z: -3}, geom.Cell{X: x, Y: high, Z: -3}, b)
	}
	if err := errors.Join(put(-70, 0, 2, stone), put(5, 0, 2, stone), put(5, 0, 1, terrain.Block{Name: "Gate", Solid: true, Door: true}), put(200, 0, 0, terrain.Block{Name: "Lamp", Light: 9})); err != nil {
		t.Fatal(err)
	}
	type column struct {
		x, z, height int
		atlas.Sort
	}
	var found []column
	chart := atlas.ChartOf(land)
	across := chart.Side + 2*chart.Rim
	for key := range chart.Keys {
		tile := atlas.TileOf(land, key)
		for i, cell := range tile.Cells {
			x, z := i%across-chart.Rim, i/across-chart.Rim
			if sort := tile.Sorts[cell]; key.Check() == nil && key.Stride == 1 && min(x, z) >= 0 && max(x, z) < chart.Side && (sort.Use != atlas.Ground || sort.Light > 0) {
				found = append(found, column{key.X*chart.Side + x, key.Z*chart.Side + z, int(tile.Heights[i]), sort})
			}
		}
	}
	if want := []column{{-70, -3, 3, atlas.Sort{Use: atlas.Wall, Block: "Stone"}}, {5, -3, 0, atlas.Sort{Use: atlas.Door, Block: "Soil_Grass", Cover: "Gate"}},
		{200, -3, 0, atlas.Sort{Use: atlas.Ground, Block: "Soil_Grass", Cover: "Lamp", Light: 9}}}; !slices.Equal(found, want) {
		t.Errorf("the tiles show %+v, want %+v", found, want)
	}
	for _, key := range []atlas.Key{{}, {Stride: 3}, {Stride: -2}, {Stride: 1 << 30}, {X: 1 << 30, Stride: 1}, {Z: -1 << 20, Stride: 64}} {
		if key.Check() == nil {
			t.Errorf("%+v passes for a key", key)
		}
	}
}
