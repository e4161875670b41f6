package assets_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/world/terrain"
)

func encoded(t *testing.T, picture image.Image) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// mapBeside reads a map that has some pictures and grids beside it.
func mapBeside(t *testing.T, text string) (*terrain.Terrain, error) {
	t.Helper()
	ramp := image.NewGray16(image.Rect(0, 0, 3, 1))
	ramp.SetGray16(1, 0, color.Gray16{Y: 0x8080 - 0x40}) // between two levels of 8 bits
	ramp.SetGray16(2, 0, color.Gray16{Y: 0xffff})
	folder := fstest.MapFS{
		"Maps/a.json":   {Data: []byte(text)},
		"Maps/ramp.png": {Data: encoded(t, ramp)},
		"Maps/cut.png":  {Data: encoded(t, ramp)[:40]},
		"Maps/den.map":  {Data: []byte("width 3\nheight 1\nmap\n.@W")},
		"Maps/bad.map":  {Data: []byte("width 3\nheight 1\nmap\n.")},
	}
	if strings.Contains(text, "vast") {
		folder["Maps/vast.png"] = &fstest.MapFile{Data: encoded(t, image.NewGray(image.Rect(0, 0, 4097, 4096)))}
	}
	p, err := pack.FromFS("pack", folder)
	if err != nil {
		t.Fatal(err)
	}
	var log diag.Log
	land, _ := assets.New([]*pack.Pack{p}, &log).Map(a)
	return land, log.Err()
}

func TestMapsFromFiles(t *testing.T) {
	for _, tt := range []struct {
		rule, text string
		x, z, from int32
		want       string // upward
	}{
		{"white is MaxHeight", `{"Heights": "RAMP.png", "MaxHeight": 4}`, 2, 0, 0, "####."},
		{"all 16 bits count", `{"Heights": "ramp.png", "MaxHeight": 4096}`, 1, 0, 2050, "##."},
		{"water lies on low ground", `{"Heights": "ramp.png", "MaxHeight": 4, "WaterLevel": 3}`, 1, 0, 0, "##w."},
		{"a low origin digs", `{"Heights": "ramp.png", "Origin": [0, -3, 0], "WaterLevel": 2}`, 0, 0, -4, "#ww.."},
		{"heights are moved and scaled", `{"Heights": "ramp.png", "MaxHeight": 4, "Origin": [10, 1, 5], "Scale": 2}`, 13, 6, 0, "###."},
		{"rows come after", `{"MovingAI": "den.map", "Rows": ["1"]}`, 0, 0, 0, "#."},
		{"a grid is moved and scaled", `{"MovingAI": "den.map", "Origin": [10, 0, 5], "Scale": 2}`, 15, 6, -4, "#www."},
	} {
		t.Run(tt.rule, func(t *testing.T) {
			land, err := mapBeside(t, tt.text)
			if err != nil {
				t.Fatal(err)
			}
			for up, want := range tt.want {
				at := geom.Cell{X: tt.x, Y: tt.from + int32(up), Z: tt.z}
				if b := land.At(at); b.Solid != (want == '#') || b.Water != (want == 'w') {
					t.Errorf("%v is %q, want %q", at, b.Name, want)
				}
			}
		})
	}
}

func TestFaultsOfMapsFromFiles(t *testing.T) {
	for text, want := range map[string]string{
		`{"Heights": "lost.png"}`:    "no such file beside a.json",
		`{"Heights": "../ramp.png"}`: "without a folder",
		`{"Heights": ""}`:            "without a folder",
		`{"Heights": "den.map"}`:     "not a sound PNG",
		`{"Heights": "cut.png"}`:     "not a sound PNG",
		`{"Heights": "vast.png"}`:    "4097 by 4096 passes the limit",
		`{"MovingAI": "bad.map"}`:    "bad.map: line 4",
		`{"WaterLevel": 2}`:          "WaterLevel needs Heights",

		`{"Heights": "ramp.png", "MovingAI": "den.map"}`:                "not both",
		`{"Heights": "ramp.png", "Scale": 64, "Origin": [0, 99999, 0]}`: "passes the limit",
	} {
		if _, err := mapBeside(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", text, err, want)
		}
	}
}
