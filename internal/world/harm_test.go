package world

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world/nav"
	"github.com/throng/throng/internal/world/terrain"
)

var (
	fire  = terrain.Block{Name: "Fire", Harm: 6}
	magma = terrain.Block{Name: "Magma", Solid: true, Harm: 2}
	crops = terrain.Block{Name: "Crops", Avoid: true}
)

func flier(s *Species) {
	s.Drives[terrain.InAir] = Drive{Acceleration: 100, TurnRate: 720, RiseSpeed: 4, SinkSpeed: 4, High: 50}
}

func flyTo(goal geom.Vec3) func(*Actor, []uint32) {
	return func(a *Actor, m []uint32) {
		if a.Medium != terrain.InAir {
			a.Enter(terrain.InAir, 4)
		}
		travelTo(goal)(a, m)
	}
}

func TestBlocksHurtAtTheirRate(t *testing.T) {
	for _, rate := range []int{30, 5} {
		s := newStage(t, Config{TickRate: rate})
		s.fill(0, 0, 0, 0, 0, 0, fire)
		s.fill(0, -1, 0, 4, -1, 0, magma)
		var felt Cause
		idler := creature(func(a *Actor, _ []uint32) { felt |= a.Hurt.Causes })
		want := map[ID]float64{s.put(idler, at(0.5, 0, 0.5)): 64, s.put(idler, at(5.3, 0, 0.5)): 88, s.put(idler, at(5.4, 0, 0.5)): 100, s.put(Players, at(3, 0, 0.5)): 88}
		s.run(6, DamageEvent)
		for id, health := range want {
			if b := s.Body(id); math.Abs(b.Health-health) > 1e-9 || felt != ByEnvironment {
				t.Errorf("at %d ticks a second, the one at %v has %v health and felt %v", rate, b.Pos, b.Health, felt)
			}
		}
	}
}

func TestWhoGetsPastAWallOfFire(t *testing.T) {
	goal := at(10, 0, 0)
	for _, tt := range []struct {
		rule           string
		think          func(*Actor, []uint32)
		passes, enters bool
	}{
		{"one who only steers stops", steerEast, false, false},
		{"a walker goes round", travelTo(goal), true, false},
		{"and so does a flier", flyTo(goal), true, false},
		{"the reckless go through", func(a *Actor, m []uint32) { travelTo(goal)(a, m); a.Intent.Reckless = true }, true, true},
		{"knockback pushes one in", func(a *Actor, _ []uint32) { a.push.X = float64(5 * oneIf(a.Pos.X < 5)) }, false, true},
	} {
		s := newStage(t, Config{})
		s.fill(4, 0, -6, 7, 5, 6, fire)
		id := s.put(creature(tt.think, flier), at(0, 0, 0))
		if hurt := s.run(12, DamageEvent); len(hurt) > 0 != tt.enters || s.Body(id).Pos.X > 9 != tt.passes {
			t.Errorf("%s: it is at %v, and was hurt %d times", tt.rule, s.Body(id).Pos, len(hurt))
		}
	}
}

func TestASearchLeadsOutOfHarmByTheNearestEdge(t *testing.T) {
	for _, goal := range []geom.Vec3{at(24, 0, 1.5), at(10, 0, 5)} {
		s := newStage(t, Config{})
		s.fill(0, -1, 0, 20, -1, 20, magma)
		id := s.put(creature(travelTo(goal)), at(3.5, 0, 1.5))
		if goal.X < 20 {
			s.fill(9, 0, 4, 11, 5, 6, rock) // so that there is no way
		}
		if hurt := s.run(10, DamageEvent); len(hurt) > 2 || goal.X > 20 && s.Body(id).Pos.Dist(goal) > 1 {
			t.Errorf("bound for %v, it is at %v and was hurt %d times", goal, s.Body(id).Pos, len(hurt))
		}
	}
}

func TestCropsAreCrossedOnlyIfTheDetourIsLong(t *testing.T) {
	for half, want := range map[int32]bool{3: false, 40: true} {
		s, crossed := newStage(t, Config{}), false
		s.fill(4, 0, -half, 6, 0, half, crops)
		id := s.put(creature(travelTo(at(10, 0, 0))), at(0, 0, 0))
		for range 150 {
			s.Step()
			b := s.Body(id)
			crossed = crossed || s.terrain.At(b.Pos.Cell()) == crops && math.Abs(b.Pos.Z) < 2
		}
		if crossed != want || s.Body(id).Pos.X < 9 {
			t.Errorf("a field of %d to each side: crossed %v, to %v", half, crossed, s.Body(id).Pos)
		}
	}
}

// litter fills a walled yard with steps, pits, doors, hazards and crops.
func litter(s stage, dice *rand.Rand) {
	const half = 14
	for range 70 {
		x, z := dice.Int32N(2*half)-half, dice.Int32N(2*half)-half
		kind := []struct {
			low, high int32
			block     terrain.Block
		}{{0, 0, rock}, {0, 1, rock}, {0, 4, rock}, {-1, -1, terrain.Block{}}, {0, 2, door}, {0, 2, door}, {0, 0, fire}, {2, 2, fire}, {-1, -1, fire},
			{-1, -1, magma}, {0, 0, magma}, {0, 0, crops}}[dice.IntN(12)]
		s.fill(x, kind.low, z, x+dice.Int32N(3), kind.high, z+dice.Int32N(3), kind.block)
	}
	for _, side := range []int32{-half - 1, half} {
		s.fill(side, 0, -half, side, 12, half, rock)
		s.fill(-half, 0, side, half, 12, side, rock)
	}
}

func TestSearchesProbesAndWalkingAgreeAmongDoorsAndHazards(t *testing.T) {
	dice, found, missing := rand.New(rand.NewPCG(9, 9)), 0, 0
	for round := range 30 {
		s := newStage(t, Config{Workers: 1})
		litter(s, dice)
		type trip struct {
			id     ID
			goal   geom.Vec3
			walker *terrain.Walker
			found  bool
		}
		var trips []trip
		for range 12 {
			width, opens := []float64{0.6, 0.8, 1.4}[dice.IntN(3)], dice.IntN(2) == 0
			build := func(s *Species) { s.Shape.Width, s.OpensDoors, s.Legs.Drop = width, opens, 1.3 } // so that no step is for good
			w := creature(nil, build).Walker()
			anywhere := func() geom.Vec3 {
				for {
					offset := 0.5 * float64(oneIf(width < 1))
					if p := s.terrain.Lift(at(float64(dice.IntN(24)-12)+offset, -1, float64(dice.IntN(24)-12)+offset), w); s.terrain.Harm(p, w) == 0 {
						return p
					}
				}
			}
			from, goal := anywhere(), anywhere()
			corners, result := s.chartOf(w).Way(from, &nav.Goal{At: goal, Within: 0.5, Below: -1, Above: 1})
			last := from
			for _, corner := range corners {
				if end, whole := s.terrain.Wade(last, last.Toward(corner), w); !whole || end.Dist(corner) > 1e-6 {
					t.Fatalf("round %d: the leg from %v to %v ends at %v", round, last, corner, end)
				}
				last = corner
			}
			if end, whole := s.terrain.Wade(from, from.Toward(goal), w); whole && end.Y == goal.Y && !result.Found {
				t.Errorf("round %d: from %v a probe reaches %v, and no search does", round, from, goal)
			}
			trips = append(trips, trip{s.put(creature(travelTo(goal), build), from), goal, w, result.Found})
		}
		for range 40 * 30 {
			s.Step()
			for _, trip := range trips {
				if p := s.Body(trip.id).Pos; s.terrain.Harm(p, trip.walker) > 0 || !s.terrain.Fits(p, trip.walker) {
					t.Fatalf("round %d: %+v has walked to %v", round, *trip.walker, p)
				}
			}
		}
		for _, trip := range trips {
			if b := s.Body(trip.id); trip.found && b.Intent.Move != Arrived {
				t.Errorf("round %d: %+v has a way to %v, and is at %v", round, *trip.walker, trip.goal, b.Pos)
			}
			found, missing = found+oneIf(trip.found), missing+oneIf(!trip.found)
		}
	}
	if found < 150 || missing < 30 {
		t.Errorf("%d goals could be reached, and %d not", found, missing)
	}
}
