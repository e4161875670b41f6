package render_test

import (
	"image"
	"math"
	"testing"

	"github.com/throng/throng/internal/gltf"
	"github.com/throng/throng/internal/lab/render"
)

// cards has a red triangle in front of a larger blue one, and to the model's left.
func cards() *gltf.Model {
	card := func(material int, x, z float32) gltf.Part {
		return gltf.Part{Material: material, Positions: [][3]float32{{x, 0, z}, {1, 0, z}, {1, 2, z}}, Triangles: [][3]uint32{{0, 1, 2}}}
	}
	return &gltf.Model{
		Roots: []int{0}, Nodes: []gltf.Node{{Skin: gltf.None, Transform: gltf.Rest}},
		Materials: []gltf.Material{{Colour: [4]float64{1, 0, 0, 1}}, {Colour: [4]float64{0, 0, 1, 1}}},
		Meshes:    []gltf.Mesh{{Parts: []gltf.Part{card(0, 0, 0.5), card(1, -1, 0)}}},
	}
}

func TestTheNearerSurfaceShows(t *testing.T) {
	for _, tt := range []struct {
		around float64
		x      int
		want   string
	}{{0, 75, "red"}, {0, 45, "blue"}, {0, 5, "nothing"}, {180, 25, "blue"}} {
		picture, camera := image.NewRGBA(image.Rect(0, 0, 100, 100)), render.From(tt.around, 0)
		camera.Scale, camera.X, camera.Y = 40, 50, 90
		render.Posed(cards(), cards().RestPose()).Draw(picture, picture.Rect, camera)
		got, c := "nothing", picture.RGBAAt(tt.x, 80)
		if c.R > 100 {
			got = "red"
		} else if c.B > 100 {
			got = "blue"
		}
		if got != tt.want {
			t.Errorf("from %v degrees, pixel %d is %s, want %s", tt.around, tt.x, got, tt.want)
		}
	}
}

func TestAPortraitOfAnyModel(t *testing.T) {
	scaled := func(by float64) *gltf.Model {
		m := cards()
		m.Nodes[0].Scale = [3]float64{by, by, by}
		return m
	}
	for _, tt := range []struct {
		name  string
		model *gltf.Model
		shows bool
	}{
		{"metres", scaled(1), true}, {"tiny", scaled(1e-5), true}, {"huge", scaled(1e5), true},
		{"a point", scaled(0), false}, {"not finite", scaled(math.Inf(1)), false}, {"empty", &gltf.Model{}, false},
	} {
		picture, coloured := render.Portrait(tt.model, 64), 0
		for i := range 64 * 64 {
			if _, green, _, _ := picture.At(i%64, i/64).RGBA(); green < 0x4000 {
				coloured++
			}
		}
		if picture.Bounds().Dx() != 64 || tt.shows != (coloured > 500) {
			t.Errorf("%s: %d pixels of %v show the model", tt.name, coloured, picture.Bounds())
		}
	}
}
