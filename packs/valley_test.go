package packs_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/mind/schedule/town"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/packs"
)

const villagers = 24

var valley = content.Source{Place: "valley", Files: packs.Valley()}

func TestValleyHasNoFaults(t *testing.T) {
	c := open(t, valley)
	if got := len(c.Check().Schedules); got != villagers {
		t.Errorf("%d schedules are sound, want %d", got, villagers)
	}
	for _, d := range c.Diagnostics() {
		t.Errorf("%s: %s", d.Span, d.Message)
	}
}

// The check goes by the lengths of the ways. Here the villagers walk them.
func TestVillagersAreOnTimeAndFindASeat(t *testing.T) {
	var cast []string
	for _, id := range open(t, valley).Book().ScheduleIDs() {
		cast = append(cast, fmt.Sprintf(`{"Schedule": %q}`, id))
	}
	for _, day := range []struct{ date, weather string }{
		{"Tuesday", "Clear"}, {"Market", "Clear"}, {"Lantern Night", "Rain"}, {"Winter 7", "Storm"},
	} {
		t.Run(day.date+", "+day.weather, func(t *testing.T) {
			t.Parallel()
			events, _ := testkit.Run(t, nil, fmt.Sprintf(`{"Map": "Valley", "Date": %q, "Weather": %q, "Time": "04:00", "Duration": "24m", "NPCs": [%s]}`,
				day.date, day.weather, strings.Join(cast, ",")), scenario.Options{Workers: 1}, valley)

			places, walks, begun := map[world.ID]string{}, map[world.ID]int{}, map[world.ID]bool{}
			for _, e := range events {
				fault := ""
				switch {
				case e.Kind == town.DepartEvent:
					places[e.Who], begun[e.Who] = "", false
					walks[e.Who]++
				case e.Kind == town.ArriveEvent:
					places[e.Who] = e.To
				case e.Kind == town.BlockEvent:
					// Nobody sets off early for a fallback.
					if begun[e.Who] = false; e.Tick > 0 && e.Text != "block.idle" && places[e.Who] != e.To {
						fault = "is late"
					}
				case e.Kind == town.ActivityEvent && !strings.HasPrefix(e.From, "Wait"):
					begun[e.Who] = true
				case e.From == town.WaitForSeat || e.From == town.WaitForCompany && !begun[e.Who]: // later, the company has gone home
					fault = "waits"
				case e.Kind == town.StuckEvent:
					fault = "is stuck"
				}
				if fault != "" {
					t.Errorf("tick %d: %s %s for %s at %s", e.Tick, e.WhoName, fault, e.Text, e.To)
				}
			}
			if len(walks) != villagers {
				t.Errorf("%d villagers went anywhere, want %d", len(walks), villagers)
			}
		})
	}
}
