package world

import (
	"testing"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world/terrain"
)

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

func TestFliersSearchUnderTheBudgetAndThroughSnapshots(t *testing.T) {
	aviary := func() stage {
		s := newStage(t, Config{})
		s.fill(5, 0, -14, 5, 14, 16, rock)
		for i := range 4 {
			s.put(creature(flyTo(at(10, 0, 0)), flier), at(0, 0, float64(i)))
		}
		return s
	}
	steady, restored, putAside := aviary(), aviary(), 0
	for tick := range int32(12) {
		for _, s := range []stage{steady, restored} {
			if tick%4 == 3 {
				s.fill(2, 3, tick, 2, 3, tick, rock)
			}
			s.Step()
		}
		putAside += oneIf(steady.searching.Who != Nobody)
		saved := restored.Snapshot()
		restored.Step()
		if restored.Restore(saved); steady.Hash() != restored.Hash() {
			t.Fatalf("the worlds part in tick %d", tick)
		}
	}
	steady.run(30, FaultEvent)
	for b := range steady.Bodies {
		if b.Pos.X < 9 || putAside < 3 {
			t.Errorf("a flier is at %v, and %d ticks put a search aside", b.Pos, putAside)
		}
	}
}

func TestAWayLeadsRoundWhatIsDroppedUntilItIsLoaded(t *testing.T) {
	s, goal := newStage(t, Config{}), at(40, 0, 8)
	caught := s.put(creature(steerEast), at(24, 3, 8))
	s.feed(DropBlocks{From: geom.Cell{X: 16}, To: geom.Cell{X: 16}})
	if s.Apply(TouchBlock{By: caught, At: geom.Cell{X: 16}, Deed: Destroyed}) == nil {
		t.Error("a block that is not loaded was destroyed")
	}
	others := []ID{s.put(creature(travelTo(goal)), at(8, 0, 8)), s.put(creature(flyTo(goal), flier), at(8, 0, 8))}
	for range 600 {
		s.Step()
		if !s.terrain.Known(s.Body(others[0]).Pos) || !s.terrain.Known(s.Body(others[1]).Pos) || s.Body(caught).Pos != at(24, 3, 8) {
			t.Fatalf("in tick %d someone moves in the dropped stack", s.Tick())
		}
	}
	s.fill(16, 0, 0, 16, 0, 0, terrain.Block{})
	s.run(3, FaultEvent)
	for _, id := range append(others, caught) {
		if p := s.Body(id).Pos; p.X < 32 || p.Y > 1 {
			t.Errorf("one is at %v", p)
		}
	}
}
