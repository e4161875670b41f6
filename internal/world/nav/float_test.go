package nav

import (
	"math"
	"testing"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world/terrain"
)

func TestAFliersSearchGoesOnWhereItStopped(t *testing.T) {
	land, w := terrain.New(terrain.Grass), walker(0.8)
	put(t, land, 5, 0, -12, 1, 12, 25, rock)
	start := Request{Goal: Goal{At: geom.Vec3{X: 10}, Within: 1, Below: -1, Above: 1}}
	var whole Floater
	var want Path
	all, _ := whole.Search(land, w, terrain.InAir, new(start), math.MaxInt)
	if !whole.Path(&want).Found || all < 1000 {
		t.Fatalf("the search took %d nodes", all)
	}
	for _, forgets := range []bool{false, true} {
		s, request, spent := new(Floater), start, 0
		for done := false; !done; {
			if forgets {
				s = new(Floater)
			}
			var took int
			if took, done = s.Search(land, w, terrain.InAir, &request, 200); took > 200+len(floatingMoves) {
				t.Fatalf("it took %d nodes", took)
			}
			spent += took
		}
		var got Path
		if s.Path(&got); got != want || spent != all {
			t.Errorf("in slices it takes %d nodes, and whole %d", spent, all)
		}
	}
}

func TestGivingUpIsToldFromThereBeingNoWay(t *testing.T) {
	w := walker(0.8)
	pen := func(side int32) *terrain.Terrain {
		land := terrain.New(terrain.Grass)
		for _, edge := range []int32{0, side} {
			put(t, land, edge, 0, 0, 1, 4, side+1, rock)
			put(t, land, 0, 0, edge, side+1, 4, 1, rock)
		}
		put(t, land, 0, 4, 0, 7, 1, 7, rock)
		return land
	}
	inside, outside := geom.Vec3{X: 3.5, Z: 3.5}, geom.Vec3{X: -3.5, Z: 3.5}
	fly := func(from, to geom.Vec3) Result {
		var s Floater
		s.Search(pen(6), w, terrain.InAir, &Request{From: from, Goal: Goal{At: to}}, math.MaxInt)
		return s.Path(new(Path))
	}
	for _, tt := range []struct {
		rule   string
		got    Result
		gaveUp bool
	}{
		{"a walker sees all of a small pen", NewChart(pen(6), w).Measure(outside, &Goal{At: inside}), false},
		{"but not of a vast one", NewChart(pen(2600), w).Measure(outside, &Goal{At: inside}), true},
		{"a flier sees all of its cage", fly(inside, outside), false},
		{"but not all of the sky", fly(outside, inside), true},
	} {
		if tt.got.Found || tt.got.GaveUp != tt.gaveUp {
			t.Errorf("%s: got %+v", tt.rule, tt.got)
		}
	}
}
