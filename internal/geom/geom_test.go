package geom

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestSinCosAgreesWithMath(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 1))
	for range 20000 {
		degrees := (dice.Float64() - 0.5) * math.Pow(10, float64(dice.IntN(10)))
		sin, cos := SinCos(degrees)
		wantSin, wantCos := math.Sincos(math.Mod(degrees, 360) * math.Pi / 180)
		if !(math.Abs(sin-wantSin) <= 1e-11 && math.Abs(cos-wantCos) <= 1e-11) {
			t.Fatalf("SinCos(%v) = %v, %v, want %v, %v", degrees, sin, cos, wantSin, wantCos)
		}
	}
}

func TestRightAnglesAreExact(t *testing.T) {
	for degrees, want := range map[float64][2]float64{0: {0, 1}, 90: {1, 0}, 180: {0, -1}, -90: {-1, 0}, 630: {-1, 0}} {
		if sin, cos := SinCos(degrees); [2]float64{sin, cos} != want {
			t.Errorf("SinCos(%v) = %v, %v, want %v", degrees, sin, cos, want)
		}
	}
}

func TestPowAgreesWithMath(t *testing.T) {
	dice := rand.New(rand.NewPCG(2, 2))
	for i := range 20000 {
		x, y := math.Exp(dice.NormFloat64()*3), dice.NormFloat64()*5
		if i%2 == 0 {
			x, y = -x, math.Round(y)
		}
		if got, want := Pow(x, y), math.Pow(x, y); !(math.Abs(got/want-1) <= 2e-12) {
			t.Fatalf("Pow(%v, %v) = %v, want %v", x, y, got, want)
		}
	}
}

func TestPowExactly(t *testing.T) {
	inf, nan := math.Inf(1), math.NaN()
	for _, tt := range []struct {
		rule       string
		x, y, want float64
	}{
		{"whole powers multiply", 2, 10, 1024},
		{"negative powers divide", 2, -2, 0.25},
		{"anything to the 0 is 1", 0, 0, 1},
		{"a cube root can be whole", 27, 1.0 / 3, 3},
		{"a huge odd power keeps the sign", -1, 1<<31 + 1, -1},
		{"a huge even power loses it", -1, 1 << 32, 1},
		{"a negative number has no root", -4, 0.5, nan},
		{"the root of 0 is 0", 0, 0.5, 0},
		{"0 to a negative power is infinite", 0, -0.5, inf},
		{"too large is infinite", 10, 400.5, inf},
		{"too small is 0", 10, -400.5, 0},
		{"a fraction to no end vanishes", 0.5, inf, 0},
		{"not a number stays so", nan, 1.5, nan},
	} {
		if got := Pow(tt.x, tt.y); got != tt.want && (!math.IsNaN(got) || !math.IsNaN(tt.want)) {
			t.Errorf("%s: Pow(%v, %v) = %v, want %v", tt.rule, tt.x, tt.y, got, tt.want)
		}
	}
	for n := 1.0; n <= 1000; n++ {
		if got := Pow(n*n, 0.5); got != n {
			t.Fatalf("Pow(%v, 0.5) = %v, want %v", n*n, got, n)
		}
	}
}

func TestHeadings(t *testing.T) {
	west, east, south := Vec2{-1, 0}, Vec2{1, 0}, Vec2{0, 1}
	for _, tt := range []struct {
		rule      string
		got, want Vec2
	}{
		{"left of north is west", North.Left(), west},
		{"a positive turn goes left", North.Turn(90), west},
		{"a negative turn goes right", North.Turn(-90), east},
		{"a turn stops at its target", North.TurnToward(east, 100), east},
		{"a turn takes the shorter way", North.TurnToward(east, 30), North.Turn(-30)},
		{"an about-turn starts to the left", North.TurnToward(south, 90), west},
		{"a heading has length 1", Vec2{3, 4}.Unit(North), Vec2{0.6, 0.8}},
		{"no offset gives the fallback", Vec2{}.Unit(east), east},
	} {
		if !(tt.got.Sub(tt.want).Len() <= 1e-10) {
			t.Errorf("%s: got %v, want %v", tt.rule, tt.got, tt.want)
		}
	}
}

func TestSectorsBoxesAndCells(t *testing.T) {
	box := Box{Max: Vec3{1, 1, 1}}
	for _, tt := range []struct {
		rule  string
		holds bool
	}{
		{"a sector holds its edge", SectorOf(90).Holds(North, Vec2{5, -5})},
		{"and nothing past it", !SectorOf(90).Holds(North, Vec2{5.01, -5})},
		{"a full circle sees behind", SectorOf(360).Holds(North, Vec2{0, 1e6})},
		{"any sector holds its own place", SectorOf(0).Holds(North, Vec2{})},
		{"a segment crosses a box", box.Crosses(Vec3{-1, 0.5, 0.5}, Vec3{2, 0.5, 0.5})},
		{"unless it stops short", !box.Crosses(Vec3{-2, 0.5, 0.5}, Vec3{-1, 0.5, 0.5})},
		{"or passes over", !box.Crosses(Vec3{-1, 2, 0.5}, Vec3{2, 2, 0.5})},
		{"a grown box reaches farther", box.Grow(Vec3{Y: 1}).Crosses(Vec3{-1, 2, 0.5}, Vec3{2, 2, 0.5})},
		{"the nearest point is on the box", box.Nearest(Vec3{5, 0.5, -5}) == Vec3{1, 0.5, 0}},
		{"cells round down, below 0 too", Vec3{-0.1, 0, 1.9}.Cell() == Cell{-1, 0, 1}},
		{"a cell's centre is half a block in", Cell{-1, 0, 1}.Centre() == Vec3{-0.5, 0.5, 1.5}},
		{"distance is straight", Vec3{1, 1, 1}.Dist(Vec3{3, 4, 7}) == 7},
		{"the edge of the world is valid", Vec3{X: -MaxCoordinate}.Valid()},
		{"beyond it is not", !Vec3{Z: MaxCoordinate + 1}.Valid()},
		{"nor is not a number", !Vec3{Y: math.NaN()}.Valid()},
	} {
		if !tt.holds {
			t.Errorf("broken: %s", tt.rule)
		}
	}
}
