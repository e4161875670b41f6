package world

import (
	"math"
	"slices"
	"testing"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world/terrain"
)

func TestWalkingStraightAhead(t *testing.T) {
	for _, tt := range []struct {
		rule    string
		build   func(stage)
		x, y    float64 // where it is after 5 s; an x of 0 means well past
		blocked bool
	}{
		{"it climbs a step", func(s stage) { s.fill(5, 0, -9, 40, 0, 9, rock) }, 0, 1, false},
		{"a wall stops it", func(s stage) { s.fill(5, 0, -9, 5, 1, 9, rock) }, 4.6, 0, true},
		{"so does a step without headroom", func(s stage) { s.fill(5, 0, -9, 9, 0, 9, rock); s.fill(0, 2, -9, 9, 2, 9, rock) }, 4.6, 0, true},
		{"it passes under a roof", func(s stage) { s.fill(5, 2, -9, 9, 2, 9, rock) }, 0, 0, false},
		{"it drops three blocks", func(s stage) { s.fill(5, -3, -9, 40, -1, 9, terrain.Block{}) }, 0, -3, false},
		{"but not four", func(s stage) { s.fill(5, -4, -9, 40, -1, 9, terrain.Block{}) }, 5.4, 0, true},
		{"it wades", func(s stage) { s.fill(5, -1, -9, 40, -1, 9, water) }, 0, -1, false},
		{"not from a ford into the deep", func(s stage) { s.fill(2, -1, -9, 40, -1, 9, water); s.fill(5, -2, -9, 40, -2, 9, water) }, 5.4, -1, true},
		{"nor from the bank", func(s stage) { s.fill(5, -2, -9, 40, -1, 9, water) }, 5.4, 0, true},
	} {
		t.Run(tt.rule, func(t *testing.T) {
			s := newStage(t, Config{})
			tt.build(s)
			id := s.put(creature(steerEast), at(0.5, 0, 0.5))
			s.run(5, "")
			b := s.Body(id)
			if b.Pos.Y != tt.y || b.Blocked != tt.blocked || tt.x == 0 && b.Pos.X < 15 || tt.x != 0 && math.Abs(b.Pos.X-tt.x) > 0.15 {
				t.Errorf("it is at %v, blocked %v", b.Pos, b.Blocked)
			}
		})
	}
}

func TestRatesLimitTurningAndSpeed(t *testing.T) {
	s := newStage(t, Config{})
	west := s.put(creature(func(a *Actor, _ []uint32) { a.Intent = Intent{Move: Steer, Direction: geom.Vec2{X: -1}, Speed: 1} },
		func(s *Species) { s.Legs.TurnRate = 90 }), at(0, 0, 0))
	slow := s.put(creature(steerEast, func(s *Species) { s.Legs.Acceleration = 2 }), at(0, 0, 9))
	s.run(1, "")
	if b := s.Body(west); math.Abs(b.Heading.X) > 1e-6 || b.Pos.Dist(geom.Vec3{}) > 1e-6 {
		t.Errorf("after a quarter turn it heads %v and is at %v", b.Heading, b.Pos)
	}
	if b := s.Body(slow); math.Abs(b.Pos.X-1) > 0.05 || b.Gait != Walking {
		t.Errorf("gaining 2 blocks a second each second, it got to %v with gait %v", b.Pos, b.Gait)
	}
}

func TestGravityAndTerrainEdits(t *testing.T) {
	s := newStage(t, Config{})
	id := s.put(creature(nil), at(0.5, 20, 0.5))
	if s.Body(id).OnGround() {
		t.Error("it stands on the air")
	}
	if s.run(1, ""); math.Abs(s.Body(id).Pos.Y-15) > 0.2 || s.Body(id).Gait != Falling {
		t.Errorf("after a second it is at %v", s.Body(id).Pos)
	}
	for _, tt := range []struct {
		rule  string
		block terrain.Block
		y     float64
	}{{"it lands", terrain.Block{}, 0}, {"blocks put where it stands lift it", rock, 4}, {"it falls when they go", terrain.Block{}, 0}} {
		s.fill(0, 0, 0, 0, 3, 0, tt.block)
		if s.run(2, ""); s.Body(id).Pos.Y != tt.y || !s.Body(id).OnGround() {
			t.Errorf("%s: it is at %v", tt.rule, s.Body(id).Pos)
		}
	}
}

func TestTravellersArrive(t *testing.T) {
	for _, tt := range []struct {
		rule  string
		goal  geom.Vec3
		build func(stage)
	}{
		{"round a wall", at(20, 0, 0), func(s stage) { s.fill(10, 0, -15, 10, 2, 15, rock) }},
		{"out of a room by a door behind", at(20, 0, 0), func(s stage) {
			s.fill(-5, 0, -5, 5, 2, 5, rock)
			s.fill(-4, 0, -4, 4, 2, 4, terrain.Block{})
			s.fill(-5, 0, 3, -5, 1, 3, terrain.Block{})
		}},
		{"up stairs to a floor overhead", at(0, 3, 0), func(s stage) {
			s.fill(-3, 2, -3, 6, 2, 3, rock)
			s.fill(7, 0, 0, 7, 1, 0, rock)
			s.fill(8, 0, 0, 8, 0, 0, rock)
		}},
		{"over a bridge", at(20, 0, 0), func(s stage) {
			s.fill(8, -3, -40, 12, -1, 40, water)
			s.fill(8, -1, 9, 12, -1, 9, rock)
		}},
		{"through more bends than a path holds", at(60, 0, 0), func(s stage) {
			s.fill(-3, 0, -6, 63, 2, 6, rock)
			s.fill(-2, 0, -5, 62, 2, 5, terrain.Block{})
			for x := int32(3); x < 57; x += 3 {
				s.fill(x, 0, -5+x%2*2, x, 2, 3+x%2*2, rock)
			}
		}},
	} {
		for _, separates := range []float64{0, 2} {
			t.Run(tt.rule, func(t *testing.T) {
				s := newStage(t, Config{})
				tt.build(s)
				species := creature(travelTo(tt.goal), func(s *Species) { s.Separation = Separation{Distance: separates, Weight: 1} })
				ids := []ID{s.put(species, at(0, 0, 0)), s.put(species, at(0.3, 0, 1)), s.put(species, at(-1, 0, 0))}
				for range 90 {
					s.run(1, "")
					ids = slices.DeleteFunc(ids, func(id ID) bool { return s.Body(id).Pos.Dist(tt.goal) < 2 })
				}
				for _, id := range ids {
					t.Errorf("separation %v: one is still at %v", separates, s.Body(id).Pos)
				}
			})
		}
	}
}

func TestAWayThatIsShutDefersAndKeepsItsGoal(t *testing.T) {
	s := newStage(t, Config{})
	s.fill(8, 0, -2, 12, 3, 2, rock)
	s.fill(9, 0, -1, 11, 3, 1, terrain.Block{})
	id := s.put(creature(travelTo(at(10.5, 0, 0.5))), at(0, 0, 0))
	var states []NavState
	for range 300 {
		s.Step()
		states = append(states, s.Body(id).route.state)
	}
	if want := []NavState{NavProgressing, NavBlocked, NavDefer}; !slices.Equal(slices.Compact(states), want) {
		t.Errorf("states %v, want %v", slices.Compact(states), want)
	}
	s.fill(12, 0, 0, 12, 3, 0, terrain.Block{})
	if s.run(10, ""); s.Body(id).route.state != NavAtGoal {
		t.Errorf("with a door, it is at %v", s.Body(id).Pos)
	}
}

func TestSearchesThatWaitReadProgressing(t *testing.T) {
	s := newStage(t, Config{})
	s.fill(3, 0, -60, 3, 2, 60, rock)
	species := creature(travelTo(at(6, 0, 0)))
	for range 40 {
		s.put(species, at(0, 0, 0))
	}
	if s.run(3.0/30, ""); len(s.searches) == 0 || len(s.searches) == 40 {
		t.Fatalf("%d searches wait", len(s.searches))
	}
	for b := range s.Bodies {
		if b.route.state != NavProgressing {
			t.Fatalf("state %v", b.route.state)
		}
	}
}

func TestBodiesOnOneSpotPart(t *testing.T) {
	s := newStage(t, Config{})
	species := creature(nil, func(s *Species) { s.Separation = Separation{Distance: 2, Weight: 1} })
	ids := []ID{s.put(species, at(0, 0, 0)), s.put(species, at(0, 0, 0)), s.put(species, at(0, 0, 0))}
	s.run(5, "")
	for i, id := range ids {
		if d := s.Body(id).Pos.Dist(s.Body(ids[(i+1)%3]).Pos); d < DefaultShape.Width || d > 2 {
			t.Errorf("two are %v apart", d)
		}
	}
}

func TestAPlayersGaitFollowsTheirSpeed(t *testing.T) {
	for speed, want := range map[float64]Gait{0: Idle, 2: Walking, 5: Running, 7: Sprinting} {
		s := newStage(t, Config{})
		placed, sent := s.put(Players, at(0, 0, 0)), s.put(Players, at(0, 0, 5))
		s.feed(Place{Who: placed, At: at(speed/30, 0, 0)})
		s.feed(Walk{Who: sent, To: at(50, 0, 5), Speed: speed})
		if s.Step(); s.Body(placed).Gait != want || s.Body(sent).Gait != want {
			t.Errorf("at %v blocks a second: %v and %v, want %v", speed, s.Body(placed).Gait, s.Body(sent).Gait, want)
		}
	}
}

func TestAScriptedPlayerEndsExactlyThere(t *testing.T) {
	for _, to := range []geom.Vec3{at(12.3, 0, 1), at(3, 20, 0)} {
		s := newStage(t, Config{})
		s.fill(6, 0, -4, 6, 2, 4, rock)
		ada := s.put(Players, at(0, 0, 0))
		s.feed(Walk{Who: ada, To: to, Speed: 6})
		if s.run(8, ""); s.Body(ada).Pos.Dist(to) > 1e-5 || s.Body(ada).Gait != Idle {
			t.Errorf("sent to %v, she is at %v with gait %v", to, s.Body(ada).Pos, s.Body(ada).Gait)
		}
	}
}
