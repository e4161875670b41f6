package world

import (
	"testing"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world/terrain"
)

func sociable(s *Species) { s.Separation = Separation{Distance: 1.2, Weight: 1} }

func polite(s *Species) { s.Separation = Separation{Distance: 1.2, Weight: 1, Avoids: true} }

func TestCrowdsFromBothSidesGetThrough(t *testing.T) {
	for _, tt := range []struct {
		rule         string
		count        int
		length, wide int32 // of the passage
		manners      func(*Species)
		detail       float64
		seconds      float64
		// For how many seconds each may be within a quarter of a block of another, on average.
		overlap float64
	}{
		{"200 pass a door of two blocks", 200, 1, 2, sociable, 0, 60, 0.25},
		{"and do so when they have few turns", 200, 1, 2, sociable, 1, 120, 3},
		{"40 squeeze through a door of one", 40, 1, 1, sociable, 0, 30, 0.3},
		{"in a corridor they keep to lanes", 40, 21, 2, polite, 0, 25, 0.02},
		{"two who meet head on in the open both step aside", 2, 1, 100, polite, 0, 5, 0},
	} {
		t.Run(tt.rule, func(t *testing.T) {
			s, half := newStage(t, Config{DetailRadius: tt.detail}), tt.length/2
			s.fill(-half, 0, -200, half, 3, 200, rock)
			s.fill(-half, 0, -tt.wide/2, half, 1, tt.wide-tt.wide/2-1, terrain.Block{})
			goals := map[ID]geom.Vec3{}
			for i := range tt.count {
				from := at(float64(i%2*2-1)*float64(6+int(half)+i/20*2), 0, float64(i%20/2*2)-10)
				goal := at(-from.X, 0, from.Z)
				goals[s.put(creature(travelTo(goal), tt.manners), from)] = goal
			}
			overlaps := 0
			for range s.Ticks(tt.seconds) {
				s.run(1.0/30, "")
				for i := range s.bodies {
					for j := range i {
						overlaps += oneIf(s.bodies[i].Pos.DistSq(s.bodies[j].Pos) < 0.25*0.25)
					}
				}
			}
			for id, goal := range goals {
				if b := s.Body(id); b.Pos.Dist(goal) > 1 {
					t.Errorf("one who is bound for %v is at %v", goal, b.Pos)
				}
			}
			if each := float64(overlaps) / 30 / float64(tt.count); each > tt.overlap {
				t.Errorf("each overlapped another for %.2f s", each)
			}
		})
	}
}

func TestBodiesWithNothingToSpareGetThrough(t *testing.T) {
	for _, width := range []int32{1, 2} {
		s, goal := newStage(t, Config{}), at(30, 0, 0)
		s.fill(0, 0, -50, 1, 3, 50, rock)
		s.fill(0, 0, 0, 1, 3, width-1, terrain.Block{})
		species := creature(travelTo(goal), func(s *Species) {
			s.Shape.Width, s.Separation = float64(width), Separation{Distance: float64(width) + 0.3, Weight: 1}
		})
		for i := range 16 {
			s.put(species, at(-8-float64(i/4*3), 0, float64(i%4*3)-5))
		}
		s.run(45, "")
		for b := range s.Bodies {
			if b.Pos.X < 5 {
				t.Errorf("one of width %d is still at %v", width, b.Pos)
			}
		}
	}
}

func TestACrowdPushesNobodyOffABridge(t *testing.T) {
	s := newStage(t, Config{})
	s.fill(0, -2, -100, 9, -1, 100, terrain.Block{})
	s.fill(0, -2, 0, 9, -1, 0, rock)
	goals := map[ID]geom.Vec3{}
	for i := range 30 {
		side := float64(i%2*2 - 1)
		from := at(5+side*float64(8+i/10*2), 0, float64(i%10)-5)
		goals[s.put(creature(travelTo(at(10-from.X, 0, from.Z)), sociable), from)] = at(10-from.X, 0, from.Z)
	}
	s.run(40, "")
	for id, goal := range goals {
		if b := s.Body(id); b.Pos.Dist(goal) > 1 {
			t.Errorf("one who is bound for %v is at %v", goal, b.Pos)
		}
	}
}

func TestTwoAbreastDoNotJamANarrowDoor(t *testing.T) {
	for offset := range 10 {
		s, goal := newStage(t, Config{}), at(8.5, 0, 0.5)
		s.fill(0, 0, -50, 1, 3, 50, rock)
		s.fill(0, 0, 0, 1, 1, 0, terrain.Block{})
		pair := []ID{s.put(creature(travelTo(goal), polite), at(-6, 0, 5+0.1*float64(offset))), s.put(creature(travelTo(goal), polite), at(-6, 0, -4))}
		s.run(6, "")
		for _, id := range pair {
			if s.Body(id).Pos.X < 6 {
				t.Errorf("offset %d: one is still at %v", offset, s.Body(id).Pos)
			}
		}
	}
}

func TestGuarantee6GettingUnstuckKeepsTheGoal(t *testing.T) {
	s, goal := newStage(t, Config{}), at(30.5, 0, 0.5)
	s.fill(20, 0, -3, 20, 3, 40, rock)
	// The world alone holds the goal of a player who is sent walking.
	walkers := []ID{s.put(creature(travelTo(goal)), at(0, 0, 0)), s.put(Players, at(0, 0, 1))}
	s.feed(Walk{Who: walkers[1], To: goal, Speed: 4})
	s.run(1, "")
	// A pocket closes round the path that they have. Its only way out leads back.
	s.fill(10, 0, -12, 10, 3, 12, rock)
	s.fill(0, 0, -12, 10, 3, -12, rock)
	s.fill(0, 0, 12, 10, 3, 12, rock)
	blocked := map[ID]bool{}
	for range s.Ticks(25) {
		s.run(1.0/30, "")
		for _, id := range walkers {
			blocked[id] = blocked[id] || s.Body(id).Blocked
		}
	}
	for _, id := range walkers {
		if b := s.Body(id); !blocked[id] || b.Pos.Dist(goal) > 0.5 {
			t.Errorf("%s ran into the wall: %v, and is at %v", s.Name(id), blocked[id], b.Pos)
		}
	}
}

func TestARushOfLooksIsSpreadAndServesAll(t *testing.T) {
	const count = 2000
	s := newStage(t, Config{})
	s.fill(-5, 0, -5, -5, 0, -5, rock)
	species := creature(func(a *Actor, m []uint32) { travelTo(a.Home.Shift(east.Scale(100)))(a, m) })
	for i := range count {
		s.put(species, at(0, 0, float64(i)))
	}
	walking := func() (total int) {
		for b := range s.Bodies {
			total += oneIf(b.Pos.X > 0)
		}
		return total
	}
	if s.Step(); walking() == 0 || walking() > count/4 {
		t.Errorf("%d set off in the first tick", walking())
	}
	if s.run(1, ""); walking() != count {
		t.Errorf("only %d have set off after a second", walking())
	}
}
