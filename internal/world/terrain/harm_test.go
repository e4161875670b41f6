package terrain

import (
	"math"
	"strings"
	"testing"

	"github.com/throng/throng/internal/geom"
)

func row(t *testing.T, keys string) *Terrain {
	t.Helper()
	return mustMap(t, `{"Blocks": [{"Name": "Magma", "Harm": 4}, {"Name": "Lava", "Water": true, "Harm": 9}, {"Name": "Gate", "Door": true, "Clear": true},
		{"Name": "Bed", "Avoid": true}],
		"Legend": [{"Key": "m", "Y": -1, "Stack": ["Magma"]}, {"Key": "l", "Y": -1, "Stack": ["Lava"]}, {"Key": "g", "Stack": ["Gate", "Gate"]},
		{"Key": "b", "Y": -1, "Stack": ["Bed"]}, {"Key": "f", "Y": 2, "Stack": ["Fire"]}], "Rows": ["`+keys+`"]}`)
}

func TestDoorsAndHazardsAlongARow(t *testing.T) {
	opener, reckless := *person, *person
	opener.Opens, reckless.Reckless = true, true
	for _, tt := range []struct {
		rule, row    string
		w            *Walker
		stride, wade bool
	}{
		{"a door stops a creature", ".+.", person, false, false},
		{"but not one who opens it", ".+.", &opener, true, true},
		{"fire is not entered", ".^.", person, false, false},
		{"nor lava", ".l.", person, false, false},
		{"nor is magma stood on", ".m.", person, false, false},
		{"unless by the reckless", ".^m.", &reckless, true, true},
		{"or by one who is in harm", "^m^.", person, true, true},
		{"who does not go back in", "^..^", person, false, false},
		{"fire overhead is passed under", ".f.", person, true, true},
		{"but not fallen through", "3f.", person, false, false},
		{"nor climbed through", "f1", person, false, false},
		{"only wading enters crops", ".,.", person, false, true},
		{"or a flower bed", ".b.", person, false, true},
		{"any walker leaves them", ",,b.", person, true, true},
	} {
		land := row(t, tt.row)
		from, move := land.Lift(vec(0.5, -9, 0.5), tt.w), geom.Vec2{X: float64(len(tt.row) - 1)}
		_, stride := land.Stride(from, move, tt.w)
		if _, wade := land.Wade(from, move, tt.w); stride != tt.stride || wade != tt.wade {
			t.Errorf("%s: Stride: %v, Wade: %v", tt.rule, stride, wade)
		}
	}
}

func TestWhatPassesDoorsAndFire(t *testing.T) {
	from, to := vec(0.5, 0, 0.5), vec(2.5, 0, 0.5)
	for keys, want := range map[string][3]bool{".+.": {}, ".g.": {true}, ".^.": {true, true}, ".,.": {true, true, true}} {
		land := row(t, keys)
		_, shot := land.Trace(from.Up(0.5), to.Up(0.5))
		_, flown := land.Float(from, to.Sub(from), person, InAir)
		if got := [3]bool{land.Sees(from.Up(0.5), to.Up(0.5)), shot, flown}; got != want {
			t.Errorf("%s: sight, shots and fliers pass: %v, want %v", keys, got, want)
		}
	}
	if _, whole := row(t, "~l~").Float(from.Up(-1), to.Sub(from), &Walker{Radius: 0.3, Height: 0.5}, InWater); whole {
		t.Error("a swimmer passes lava")
	}
}

func TestBadDoorsAndHazardsAreRefused(t *testing.T) {
	for _, b := range []Block{{Harm: -1}, {Harm: math.NaN()}, {Harm: math.Inf(1)}, {Door: true, Water: true}} {
		if New(Grass).Fill(geom.Cell{}, geom.Cell{}, b) == nil {
			t.Errorf("%+v was put", b)
		}
	}
	for text, want := range map[string]string{
		`{"Blocks": [{"Name": "a", "Door": true, "Solid": false}]}`: "a is a door, so it is solid",
		`{"Blocks": [{"Name": "a", "Harm": -1}]}`:                   "Harm",
		`{"Blocks": [{"Name": "a", "Harm": 1}], "Ground": "a"}`:     "the ground is endless",
	} {
		if _, err := readMap(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
