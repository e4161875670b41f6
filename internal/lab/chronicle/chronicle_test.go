package chronicle

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/mind/schedule/town"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/packs"
)

// follow runs a scenario of the demo, and calls a function after each step.
func follow(t *testing.T, name string, ticks int, limits Limits, each func(*Chronicle, *engine.World)) (*Chronicle, *engine.World) {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	valley, err := content.Open(content.Options{Packs: []content.Source{{Place: "valley", Files: packs.Valley()}}})
	must(err)
	var s *scenario.Scenario
	for _, e := range valley.Scenarios() {
		if e.ID == name {
			s, err = scenario.Load(valley, e)
			must(err)
		}
	}
	live, err := s.Start(t.Context(), scenario.Options{Workers: 1})
	must(err)
	c, w := New(limits), live.World()
	c.Jump(w)
	for range ticks {
		events, err := live.Step()
		must(err)
		if c.See(w, events); each != nil {
			each(c, w)
		}
	}
	return c, w
}

func TestLanesAgreeWithTheWorld(t *testing.T) {
	for _, name := range []string{"Demo", "Alarm_Bell", "A_Word_With_Maud", "Regent_Resets_After_A_Wipe"} {
		follow(t, name, 2600, Usual, func(c *Chronicle, w *engine.World) {
			if w.Tick()%30 != 20 { // a block is due on the minute, and told of in the next turn
				return
			}
			for _, l := range c.View(Window{From: w.Tick(), To: w.Tick(), Count: math.MaxInt}).Lanes {
				s, b := l.Stretches[0], w.Body(l.ID)
				got, want := s.Main+" "+s.Manner, " gone"
				if status, err := town.StatusOf(w.World, l.ID); err == nil && status.Interruption != "" {
					want = short(status.Interruption) + " interrupted"
				} else if err == nil {
					want = short(status.Block.ID) + " "
				} else if b != nil && b.Alive {
					want = inState(w.StateOf(b)).main + " "
				} else if b != nil {
					want = " dead"
				}
				if got != want {
					t.Fatalf("%s, tick %d: the lane of %s has %q, want %q", name, w.Tick(), l.Name, got, want)
				}
			}
		})
	}
}

func TestTheDemoIsTold(t *testing.T) {
	c, w := follow(t, "Demo", 2700, Usual, nil)
	c.Jump(w)
	v := c.View(Window{To: 2700, Count: 3, Pinned: w.Called("maud")})
	if len(v.Lanes) != 4 || v.Lanes[0].Name != "maud" || v.Lanes[1].Name != "boar" || v.Total != 35 || !slices.Equal(v.Reloads, []int64{2700}) {
		t.Errorf("the view is %+v", v)
	}
	if want := (Mark{Tick: 2094, Until: 2130, Sort: Telegraph, Text: "marks the ground for tusk_charge"}); !slices.Contains(v.Lanes[1].Marks, want) {
		t.Errorf("the boar's marks lack %v: %v", want, v.Lanes[1].Marks)
	}
	for want, search := range map[string]Search{
		"796 sheep#5 dies, killed by wolf#2; 2453 boar dies, killed by hunter": {Tick: 796, Count: 9, Sorts: []Sort{Death}},
		"2453 boar dies, killed by hunter":                                     {Count: 9, Words: "DIES", About: w.Called("hunter")},
		"2700  The packs are reloaded":                                         {Tick: 2700, Count: 1},
	} {
		var got []string
		for _, e := range c.Near(search) {
			got = append(got, fmt.Sprint(e.Tick, " ", e.Name, " ", e.Text))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%+v finds %q, want %q", search, got, want)
		}
	}
}

func TestEveryKindOfEventHasWords(t *testing.T) {
	for kind := range engine.Fields {
		if tellings[kind] == nil && kind != engine.FinalEvent && kind != engine.DoneEvent {
			t.Errorf("%s has none", kind)
		}
	}
}

func TestMemoryIsBounded(t *testing.T) {
	limits := Limits{Events: 500, Stretches: 4000, Gone: 4}
	c, w := follow(t, "Demo", 1, limits, nil)
	dice, lanes := rand.New(rand.NewPCG(1, 2)), slices.Clone(c.lanes)
	const last = 100_000
	for tick := int64(2); tick <= last; tick++ {
		l := lanes[dice.IntN(20)]
		c.enter(l, tick, doing{main: fmt.Sprint(tick)})
		c.note(l, &world.Event{Tick: tick - 1, Kind: [...]world.EventKind{world.LogEvent, world.StateEvent}[tick%2]})
		c.trim()
	}
	for _, l := range lanes[20:] {
		c.See(w, []world.Event{{Kind: world.DespawnEvent, Who: l.id, Tick: last}})
	}
	v, stretches := c.View(Window{To: last, Count: math.MaxInt}), 0
	for _, l := range v.Lanes[:20] {
		if stretches += len(l.Stretches); l.Stretches[0].Tick != 0 || !l.Stretches[0].Rough || l.Stretches[len(l.Stretches)-20].Rough {
			t.Errorf("%s is not rough at its start, and exact at its end", l.Name)
		}
	}
	events := c.Near(Search{Count: math.MaxInt})
	if stretches > limits.Stretches || len(events) > 2*limits.Events || len(events) < limits.Events || len(v.Lanes) > 20+limits.Gone {
		t.Errorf("it keeps %d stretches, %d events and %d lanes", stretches, len(events), len(v.Lanes))
	}
	if v.LostLanes+len(v.Lanes) != len(lanes) || min(v.LostMarks, v.LostEvents) >= events[0].Tick || min(v.LostMarks, v.LostEvents) < events[0].Tick-2 {
		t.Errorf("it owns up to %d lanes and the ticks %d and %d, and its first event is at %d", v.LostLanes, v.LostMarks, v.LostEvents, events[0].Tick)
	}
	if !slices.IsSortedFunc(events, func(a, b Event) int { return int(a.Number - b.Number) }) {
		t.Error("the events are out of order")
	}
}
