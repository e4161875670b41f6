package world

import (
	"testing"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world/terrain"
)

func sociable(s *Species) { s.Separation = Separation{Distance: 1.2, Weight: 1} }

func TestTwoCrowdsPassThroughOneDoor(t *testing.T) {
	s := newStage(t, Config{})
	s.fill(0, 0, -200, 0, 3, 200, rock)
	s.fill(0, 0, 0, 0, 1, 1, terrain.Block{})
	goals := map[ID]geom.Vec3{}
	for i := range 200 {
		side := float64(i%2*2 - 1)
		from := at(side*float64(6+i/20*2), 0, float64(i%20)-10)
		goal := at(-from.X, 0, from.Z)
		goals[s.put(creature(travelTo(goal), sociable), from)] = goal
	}
	s.run(40, FaultEvent)
	for id, goal := range goals {
		if b := s.Body(id); b.Pos.Dist(goal) > 1 {
			t.Errorf("one who is bound for %v is at %v", goal, b.Pos)
		}
	}
}

// hedges is a field that takes the searches of many ticks, with a road so that it is not level ground.
func hedges(t *testing.T) stage {
	s := newStage(t, Config{})
	for x := int32(10); x < 200; x += 20 {
		s.fill(x, 0, -90+x%40, x, 3, 60+x%40, rock)
		s.fill(x+5, -1, -60, x+6, -1, 60, terrain.Block{Name: "Road", Solid: true, Road: true})
	}
	shared := creature(travelTo(at(210, 0, 0)))
	for i := range 30 {
		s.put(shared, at(0, 0, float64(i)))
		s.put(creature(travelTo(at(210, 0, float64(20*i-300)))), at(2, 0, float64(i)))
	}
	return s
}

func TestWhatIsChartedChangesNoOutcome(t *testing.T) {
	lazy, prepared, restored := hedges(t), hedges(t), hedges(t)
	prepared.PrepareWays()
	putAside := 0
	for tick := range int32(16) {
		for _, s := range []stage{lazy, prepared, restored} {
			if tick%3 == 2 {
				s.fill(30, 0, 4*tick, 30, 3, 4*tick, terrain.Block{})
			}
			s.Step()
		}
		putAside += oneIf(lazy.searching.Who != Nobody)
		clear(restored.charts)
		if restored.Restore(restored.Snapshot()); lazy.Hash() != prepared.Hash() || lazy.Hash() != restored.Hash() {
			t.Fatalf("the worlds part in tick %d", tick)
		}
	}
	if putAside < 10 {
		t.Errorf("only %d ticks put a search aside", putAside)
	}
}

func TestEditsInEveryTickStarveNoSearch(t *testing.T) {
	s := hedges(t)
	for tick := int32(0); tick == 0 || len(s.searches) > 0; tick++ {
		if s.fill(30, 4+tick%2, 0, 30, 4+tick%2, 0, rock); tick > 300 {
			t.Fatalf("%d still wait", len(s.searches))
		}
		s.Step()
	}
}
