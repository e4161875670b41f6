package schedule_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/testkit"
)

type files = testkit.Files

const (
	places = `{"Locations": [{"LocationId": "location.home", "At": [0, 0, 0]}, {"LocationId": "location.shop", "At": [9, 0, 0]}, {"LocationId": "location.inn", "At": [0, 0, 9]}]}`
	usual  = `"Blocks": [<work 8:00-17:00 @shop Work>, <rest 17:00-08:00 @home Sleep>], `
)

// ann returns a pack with her schedule, and more files: a path and a text, in turn.
func ann(members string, more ...string) files {
	pack := files{"Locations/All.json": places, "Schedules/Ann.json": testkit.Day("ann", members)}
	for i := 0; i < len(more); i += 2 {
		pack[more[i]] = more[i+1]
	}
	return pack
}

// edit replaces some text in her schedule.
func edit(pack files, old, with string) files {
	pack = maps.Clone(pack)
	pack["Schedules/Ann.json"] = strings.Replace(pack["Schedules/Ann.json"], old, with, 1)
	return pack
}

type row struct {
	rule string
	pack files
	want []string
}

func want(texts ...string) []string { return texts }

// table judges what reading reports, without the check of the whole calendar.
func table(t *testing.T, rows []row) {
	for _, tt := range rows {
		t.Run(tt.rule, func(t *testing.T) {
			c := testkit.Open(t, tt.pack)
			c.Book()
			testkit.Faults(t, c.Diagnostics(), tt.want...)
		})
	}
}

func mustSchedule(t *testing.T, pack files) *schedule.Schedule {
	t.Helper()
	c := testkit.Open(t, pack)
	s := c.Book().Schedule("schedule.ann")
	if errors, _ := diag.Count(c.Diagnostics()); errors > 0 || s == nil || s.Broken {
		t.Fatal(diag.Failure(c.Diagnostics()))
	}
	return s
}

// dayOf words a day as "04:00 rest@home 08:00 work@shop".
func dayOf(s *schedule.Schedule, c schedule.Circumstances) string {
	var plan schedule.Plan
	var words []string
	s.Lay(&plan, s.Choose(nil, &c), "")
	for _, segment := range plan.Segments {
		words = append(words, fmt.Sprintf("%s %s@%s", s.Book.Calendar.Clock(segment.Start), segment.Block.ID, segment.Location.ID))
	}
	return strings.NewReplacer("block.", "", "location.", "").Replace(strings.Join(words, " "))
}
