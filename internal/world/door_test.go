package world

import (
	"fmt"
	"slices"
	"testing"

	"github.com/throng/throng/internal/world/terrain"
)

var door = terrain.Block{Name: "Door", Door: true}

func handy(s *Species) { s.OpensDoors = true }

// hut has its door at x = 5, z = 0, and its inside to the east of that.
func hut(t *testing.T, c Config) stage {
	s := newStage(t, c)
	s.fill(5, 0, -3, 11, 3, 3, rock)
	s.fill(6, 0, -2, 10, 2, 2, terrain.Block{})
	s.fill(5, 0, 0, 5, 1, 0, door)
	return s
}

func swings(events []Event) (words []string) {
	for _, e := range events {
		words = append(words, fmt.Sprint(e.Who.Slot, e.At, e.Details[0].Value))
	}
	return words
}

func TestOnlyThoseWhoOpenDoorsGetIn(t *testing.T) {
	s, goal := hut(t, Config{}), at(8, 0, 0)
	person, beast := s.put(creature(travelTo(goal), handy), at(0, 0, 6)), s.put(creature(travelTo(goal)), at(0, 0, 6))
	if got, want := swings(s.run(8, DoorEvent)), []string{"0 {5 0 0} true", "0 {5 0 0} false"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if s.Body(person).Pos.Dist(goal) > 1 || s.Body(beast).Pos.Dist(goal) < 3 {
		t.Errorf("the person is at %v, and the beast at %v", s.Body(person).Pos, s.Body(beast).Pos)
	}
	s.fill(5, 0, 0, 5, 1, 0, terrain.Block{})
	if events := s.run(12, DoorEvent); len(events) > 0 || s.Body(beast).Pos.Dist(goal) > 1 {
		t.Errorf("with the door open, the beast is at %v", s.Body(beast).Pos)
	}
}

func TestEveryDoorThatOpensCloses(t *testing.T) {
	for rule, leave := range map[string]func(ID) Input{
		"a teleport": func(id ID) Input { return Place{Who: id, At: at(90, 0, 0), Teleport: true} },
		"a removal":  func(id ID) Input { return Remove{id} },
		"an edit":    func(ID) Input { return FillBlocks{From: at(5, 0, 0).Cell(), To: at(5, 1, 0).Cell()} },
	} {
		s := hut(t, Config{})
		player := s.put(Players, at(5.5, 1.1, 0.5))
		events := s.run(1, DoorEvent)
		s.feed(leave(player))
		if got := swings(append(events, s.run(1, DoorEvent)...)); !slices.Equal(got, []string{"0 {5 0 0} true", "0 {5 0 0} false"}) {
			t.Errorf("with %s: %q", rule, got)
		}
	}
}

func TestDoorEventsDoNotDependOnTheWorkers(t *testing.T) {
	play := func(workers int) (ticks []int64, words []string) {
		s, person := hut(t, Config{Workers: workers}), creature(steerEast, handy)
		for i := range 4 * minShare {
			s.put(person, at(float64(i%4), 0, 0.5))
		}
		events := s.run(3, DoorEvent)
		for _, e := range events {
			ticks = append(ticks, e.Tick)
		}
		return ticks, swings(events)
	}
	ticks, words := play(1)
	if otherTicks, others := play(4); len(words) != 8*minShare || !slices.Equal(words, others) || !slices.Equal(ticks, otherTicks) {
		t.Errorf("one worker gives %d events, and four give others", len(words))
	}
}
