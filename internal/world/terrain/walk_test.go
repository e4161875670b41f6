package terrain

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/throng/throng/internal/geom"
)

var person = &Walker{Radius: 0.4, Height: 1.8, Climb: 1, Drop: 3}

func TestWalkingAlongARow(t *testing.T) {
	for _, tt := range []struct {
		rule, row    string
		stride, wade bool
		y            float64 // where wading ends
	}{
		{"level ground is walked", ".=h*.", true, true, 0},
		{"stairs are climbed", ".123", true, true, 3},
		{"two blocks at once are not", ".2", false, false, 0},
		{"a drop of three is taken", "3.", true, true, 0},
		{"a drop of four is not", "4.", false, false, 4},
		{"a door of two blocks is passed", ".d.", true, true, 0},
		{"a step up needs headroom", "d1", false, false, 0},
		{"only wading enters shallow water", ".~", false, true, -1},
		{"any walker leaves it", "~~.", true, true, 0},
		{"none enters deep water", ".~w", false, false, -1},
		{"a narrow pit is not stepped over", "4.4", false, false, 4},
	} {
		t.Run(tt.rule, func(t *testing.T) {
			land := mustMap(t, `{"Legend": [{"Key": "d", "Y": 2, "Stack": ["Rock"]}], "Rows": ["`+tt.row+`"]}`)
			from, move := land.Lift(vec(0.5, -9, 0.5), person), geom.Vec2{X: float64(len(tt.row) - 1)}
			_, stride := land.Stride(from, move, person)
			if end, wade := land.Wade(from, move, person); stride != tt.stride || wade != tt.wade || end.Y != tt.y {
				t.Errorf("Stride: %v, Wade: %v, to %v", stride, wade, end)
			}
		})
	}
}

func TestStanding(t *testing.T) {
	land := mustMap(t, `{"Rows": ["#.#~w="]}`)
	floorBelow := func(at geom.Vec3, within float64) any {
		if y, ok := land.FloorBelow(at, person, within); ok {
			return y
		}
		return nil
	}
	road, _ := land.Step(vec(6.2, 0, 0.5), geom.Vec2{X: -0.5}, person)
	_, endless := land.Stride(vec(1.5, 0, 0.5), geom.Vec2{Z: math.Inf(1)}, person)
	for _, tt := range []struct {
		rule      string
		got, want any
	}{
		{"a body fits a gap of its own width", land.Fits(vec(1.5, 0, 0.5), &Walker{Radius: 0.5, Height: 2}), true},
		{"but no narrower one", land.Fits(vec(1.5, 0, 0.5), &Walker{Radius: 0.51, Height: 2}), false},
		{"a body in a wall is lifted onto it", land.Lift(vec(0.5, 0.3, 0.5), person).Y, 3.0},
		{"one in the ground too", land.Lift(vec(99, -1e6, 99), person).Y, 0.0},
		{"one in the air stays", land.Lift(vec(0.5, 7.5, 0.5), person).Y, 7.5},
		{"a toehold bears a body", floorBelow(vec(1.3, 100, 0.5), 100), 3.0},
		{"a floor may be too far down", floorBelow(vec(1.5, 5, 0.5), 4), nil},
		{"on open ground too", floorBelow(vec(99, 5, 99), 4), nil},
		{"one block of water is shallow", land.WaterAt(vec(3.5, -1, 0.5)), Shallow},
		{"two are deep", land.WaterAt(vec(4.5, -2, 0.5)), Deep},
		{"above it is dry", land.WaterAt(vec(4.5, 0, 0.5)), Dry},
		{"a footing knows a road", road, Footing{Road: true}},
		{"an endless stride is refused", endless, false},
	} {
		if tt.got != tt.want {
			t.Errorf("%s: got %v, want %v", tt.rule, tt.got, tt.want)
		}
	}
}

func TestAWideBodyCannotSlipBetweenTwoCorners(t *testing.T) {
	land := mustMap(t, `{"Rows": ["....", "...#", "....", ".#.."]}`)
	for radius, want := range map[float64]bool{0.5: true, 0.55: false} {
		if _, got := land.Stride(vec(2, 0, 2), geom.Vec2{X: 1, Z: 1}, &Walker{Radius: radius, Height: 2}); got != want {
			t.Errorf("with radius %v it passes: %v", radius, got)
		}
	}
}

func TestAStrideAmongWallsIsWholeOnlyIfItTouchesNone(t *testing.T) {
	dice, land := rand.New(rand.NewPCG(1, 1)), New(Grass)
	var walls []geom.Box
	for range 25 {
		c := cell(dice.IntN(20)-10, 0, dice.IntN(20)-10)
		must(t, land.Fill(c, c, stone))
		walls = append(walls, geom.Box{Min: c.Floor(), Max: c.Floor()})
	}
	anywhere := func() geom.Vec3 { return vec(dice.NormFloat64()*4, 0, dice.NormFloat64()*4) }
	for range 5000 {
		w, from, to := &Walker{Radius: MinRadius + dice.Float64(), Height: 2}, anywhere(), anywhere()
		want := true
		for _, wall := range walls {
			want = want && !wall.Grow(vec(w.Radius+0.5, 1, w.Radius+0.5)).Crosses(from, to)
		}
		if end, got := land.Stride(from, from.Toward(to), w); got != want || got && end.Dist(to) > 1e-9 {
			t.Fatalf("radius %v from %v to %v: got %v at %v", w.Radius, from, to, got, end)
		}
	}
}
