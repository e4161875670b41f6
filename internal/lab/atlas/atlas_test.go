package atlas

import (
	"errors"
	"image/color"
	"testing"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world/terrain"
	"github.com/throng/throng/internal/world/terrain/movingai"
)

func TestColours(t *testing.T) {
	land, err := movingai.ReadMap("width 5\nheight 2\nmap\n.....\n@W...")
	if err != nil {
		t.Fatal(err)
	}
	at := func(x, z int32) geom.Vec3 { return geom.Cell{X: x, Z: z}.Floor() }
	routes := []Route{{at(0, 0), at(4, 0), []geom.Vec3{at(4, 0)}}}
	picture, f := Draw(land, routes), frameOf(land, routes)
	for place, want := range map[geom.Vec3]color.Color{
		at(0, 0): startInk, at(2, 0): routeInk, at(4, 0): goalInk, at(0, 1): wall, at(1, 1): depths,
	} {
		x, y := f.pixel(place)
		if got := picture.At(int(x), int(y)); got != color.RGBAModel.Convert(want) {
			t.Errorf("%v is %v, want %v", place, got, want)
		}
	}
}

func TestPicturesHaveABoundedSize(t *testing.T) {
	for _, routes := range [][]Route{nil, {{To: geom.Vec3{X: 900000, Z: -5}}}} {
		if box := Draw(terrain.New(terrain.Grass), routes).Bounds(); box.Empty() || box.Dx() > longestSide {
			t.Errorf("%v gives a picture of %v", routes, box)
		}
	}
}

func TestDoorsAndHazardsShowUnderARoof(t *testing.T) {
	land := terrain.New(terrain.Grass)
	for x, b := range []terrain.Block{{Door: true}, {Harm: 1}, {Solid: true, Harm: 1}, {Avoid: true}} {
		at := geom.Cell{X: int32(x)}
		if err := land.Fill(at, at, b); err != nil {
			t.Fatal(err)
		}
	}
	if err := errors.Join(land.Fill(geom.Cell{Y: 3}, geom.Cell{X: 2, Y: 3}, terrain.Grass), land.Drop(geom.Cell{X: -1}, geom.Cell{X: -1})); err != nil {
		t.Fatal(err)
	}
	picture, f := Draw(land, nil), frameOf(land, nil)
	for i, want := range []color.RGBA{shadow, door, hazard, hazard, avoided} {
		x, y := f.pixel(geom.Cell{X: int32(i - 1)}.Floor())
		if got := picture.At(int(x), int(y)); got != want {
			t.Errorf("column %d is %v, want %v", i-1, got, want)
		}
	}
}
