package nav

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/world/terrain"
)

func walker(width float64) *terrain.Walker {
	return &terrain.Walker{Radius: width / 2, Height: 1.8, Climb: 1, Drop: 3}
}

// yard is a drawn map inside a high wall, with a start, S, and a goal, G or, on a pile of three, P.
type yard struct {
	land *terrain.Terrain
	from geom.Vec3
	goal Goal
}

func draw(t *testing.T, origin int, drawing string) (y yard) {
	t.Helper()
	rows := strings.Fields(drawing)
	wall := strings.Repeat("9", len(rows[0]))
	rows = slices.Concat([]string{wall}, rows, []string{wall})
	for z := range rows {
		rows[z] = "9" + rows[z] + "9"
		for x, key := range rows[z] {
			switch at := (geom.Cell{X: int32(origin + x), Z: int32(origin + z)}).Floor(); key {
			case 'S':
				y.from = at
			case 'G':
				y.goal.At = at
			case 'P':
				y.goal.At = at.Up(3)
			}
		}
	}
	text := fmt.Sprintf(`{"Origin": [%d, 0, %[1]d], "Rows": ["%s"],
		"Legend": [{"Key": "S"}, {"Key": "G"}, {"Key": "P", "Stack": ["a", "a", "a"]}]}`, origin, strings.Join(rows, `","`))
	var log diag.Log
	if y.land = terrain.ReadMap(jsondoc.Parse(&diag.File{Text: text}, &log), &log); y.land == nil {
		t.Fatal(log.Err())
	}
	return y
}

// follow walks each leg of a path, and returns the start and the corners.
func follow(t *testing.T, land *terrain.Terrain, w *terrain.Walker, from geom.Vec3, path Path) []geom.Vec3 {
	t.Helper()
	way := []geom.Vec3{from}
	for corner, ok := path.Next(); ok; corner, ok = path.Next() {
		if end, whole := land.Wade(from, from.Toward(corner), w); !whole || end.Dist(corner) > 1e-6 {
			t.Fatalf("%+v: the leg from %v to %v ends at %v", *w, from, corner, end)
		}
		from, way = corner, append(way, corner)
		path.Advance()
	}
	return way
}

func TestWhichGoalsAreReached(t *testing.T) {
	door := func(wall string) string { return "....... ...S... ....... " + wall + " ....... ...G... ......." }
	for _, tt := range []struct {
		rule, drawing string
		width         float64
		want          bool
	}{
		{"a maze is solved", "S#...#G .#.#.#. .#.#.#. ...#...", 0.8, true},
		{"a wall is not passed", "S#G", 0.8, false},
		{"nor the crack between two corners", "S# #G", 0.5, false},
		{"a door of one takes a body of one", door("#.#####"), 1, true},
		{"but no wider one", door("#.#####"), 1.1, false},
		{"a door of two takes a body of two", door("#..####"), 2, true},
		{"but no wider one", door("#..####"), 2.1, false},
		{"a door of three takes a body of three", door("...####"), 3, true},
		{"stairs are climbed", "S12P", 0.8, true},
		{"a step of two is not", "S1P", 0.8, false},
		{"standing below a goal is not being there", "S.P", 0.8, false},
		{"a drop of three is taken", "S123G", 0.8, true},
		{"a drop of four is not", "S1234G", 0.8, false},
		{"shallow water is waded", "S~~~G", 0.8, true},
		{"deep water is not", "S~w~G", 0.8, false},
	} {
		t.Run(tt.rule, func(t *testing.T) {
			for _, origin := range []int{0, -3, -999_999} {
				y, w := draw(t, origin, tt.drawing), walker(tt.width)
				var path Path
				got := find(y.land, w, y.from, &y.goal, &path)
				way := follow(t, y.land, w, y.from, path)
				if got.Found != tt.want || y.goal.Reached(way[len(way)-1], 0.71) != tt.want {
					t.Errorf("at %d: got %+v, by %v", origin, got, way)
				}
			}
		})
	}
}

func TestWhichWayIsTaken(t *testing.T) {
	for _, tt := range []struct {
		rule, drawing string
		north         bool
	}{
		{"the shorter", "....... S#####G .#####. .......", true},
		{"a road to the north", "======= S#####G .......", true},
		{"a road to the south", "....... S#####G =======", false},
		{"a longer dry one", "..~~~.. S#####G .#####. .......", false},
		{"the level one", ".1.1.1. S#####G .......", false},
	} {
		y := draw(t, 0, tt.drawing)
		var path Path
		find(y.land, walker(0.8), y.from, &y.goal, &path)
		if way := follow(t, y.land, walker(0.8), y.from, path); (way[1].Z < y.from.Z) != tt.north {
			t.Errorf("%s: went by %v", tt.rule, way)
		}
	}
}

func TestAGoalBetweenPlacesOfTheGridIsFound(t *testing.T) {
	for within := range 100 {
		goal := Goal{At: geom.Vec3{X: 12, Z: -4}, Within: float64(within) / 100}
		var path Path
		if got := find(terrain.New(terrain.Grass), walker(0.8), geom.Vec3{}, &goal, &path); !got.Found || path.count != 1 {
			t.Fatalf("within %v: got %+v with %d legs, want one", goal.Within, got, path.count)
		}
	}
}

func TestAWalkerThatIsThereStays(t *testing.T) {
	path := Path{count: 1}
	got := find(terrain.New(terrain.Grass), walker(0.8), geom.Vec3{}, &Goal{Within: 1}, &path)
	if corner, more := path.Next(); !got.Found || more {
		t.Errorf("got %+v, by %v", got, corner)
	}
}

func TestAnUnreachableGoalIsApproachedWithinTheBudget(t *testing.T) {
	y := draw(t, 0, "G")
	from := y.goal.At.Shift(geom.Vec2{X: 20})
	var path Path
	got := find(y.land, walker(0.8), from, &y.goal, &path)
	way := follow(t, y.land, walker(0.8), from, path)
	if got.Found || got.Gain != 18 || got.Nodes > 2*maxApproachNodes || way[len(way)-1].Dist(y.goal.At) != 2 {
		t.Errorf("got %+v, by %v", got, way)
	}
	path.Drop()
	if _, more := path.Next(); more {
		t.Error("a dropped path has a corner left")
	}
}

func TestAWayWithManyCornersIsWalkedInParts(t *testing.T) {
	y := draw(t, 0, "S... "+strings.Repeat("###. .... .### .... ", 10)+"###G")
	searches := 0
	for ; y.from != y.goal.At && searches < 9; searches++ {
		var path Path
		find(y.land, walker(0.8), y.from, &y.goal, &path)
		way := follow(t, y.land, walker(0.8), y.from, path)
		y.from = way[len(way)-1]
	}
	if searches != 2 {
		t.Errorf("took %d searches, want 2", searches)
	}
}

func TestEveryLegCanBeWalked(t *testing.T) {
	dice, found := rand.New(rand.NewPCG(1, 1)), 0
	for range 60 {
		const ground = "..............................111122349~~~w=="
		var drawing strings.Builder
		for range 16 {
			for range 16 {
				drawing.WriteByte(ground[dice.IntN(len(ground))])
			}
			drawing.WriteByte(' ')
		}
		land := draw(t, -9, drawing.String()).land
		for range 30 {
			w := walker([]float64{0.5, 0.8, 1, 1.1, 1.6, 2, 2.5}[dice.IntN(7)])
			anywhere := func() geom.Vec3 {
				return land.Lift(geom.Vec3{X: dice.Float64()*12 - 6, Y: -9, Z: dice.Float64()*12 - 6}, w)
			}
			from, goal := anywhere(), Goal{At: anywhere(), Below: -1, Above: 1}
			var path Path
			if find(land, w, from, &goal, &path).Found {
				found++
			}
			follow(t, land, w, from, path)
		}
	}
	if found < 900 {
		t.Errorf("only %d of 1800 searches found a way", found)
	}
}

func find(land *terrain.Terrain, w *terrain.Walker, from geom.Vec3, goal *Goal, path *Path) Result {
	c := NewChart(land, w)
	c.Measure(from, goal)
	return c.Path(path)
}
