package review

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/mind/schedule/town"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/terrain"
)

var village = testkit.Files{
	"throng.json": `{"World": {"DayLength": 240}}`,
	"Locations/L.json": `{"Locations": [
 {"LocationId": "location.bed", "At": [0, 0, 0], "Capacity": 1},
 {"LocationId": "location.shop", "At": [12, 0, 0], "Capacity": 1, "Activities": ["Work"]},
 {"LocationId": "location.green", "At": [0, 0, 12]}]}`,
	"Schedules/Asha.json": `{"ScheduleId": "schedule.asha", "NpcId": "npc.asha", "bRequireFullDayCoverage": true, "Blocks": [
 {"BlockId": "block.work", "Activity": "Work", "LocationId": "location.shop", "StartTime": "08:00", "EndTime": "17:00", "Priority": 200},
 {"BlockId": "block.rest", "Activity": "Sit", "LocationId": "location.green", "StartTime": "17:00", "EndTime": "22:00"},
 {"BlockId": "block.sleep", "Activity": "Sleep", "LocationId": "location.bed", "StartTime": "22:00", "EndTime": "08:00"}],
 "WeatherRules": [{"RuleId": "weather.rain", "Weather": "Rain", "Blocks": [{"BlockId": "block.rest", "LocationId": "location.bed"}]}],
 "Interruptions": [{"InterruptionId": "interruption.bell", "Resume": false}, {"InterruptionId": "interruption.fire", "LocationId": "location.green"}]}`,
	"Schedules/Bram.json": `{"ScheduleId": "schedule.bram", "NpcId": "npc.bram",
 "Blocks": [{"BlockId": "block.stand", "Activity": "Idle", "LocationId": "location.green", "StartTime": "00:00", "EndTime": "24:00"}],
 "SocialRules": [{"RuleId": "social.chat", "Participants": "npc.asha", "LocationId": "location.green", "StartTime": "18:00", "EndTime": "19:00"}]}`,
}

// reviewAsha replaces some texts in the village, in pairs, and reviews her.
func reviewAsha(t *testing.T, spoil func(*rehearsal), edits ...string) (report *Report, text string) {
	t.Helper()
	files := testkit.Files{}
	for name, text := range village {
		files[name] = strings.NewReplacer(edits...).Replace(text)
	}
	c := testkit.Open(t, files)
	report, err := run(t.Context(), c, c.Book().Schedules[:1], Options{Circumstances: schedule.Circumstances{Weather: "Clear", Seed: 1}}, spoil)
	var written strings.Builder
	if err != nil || report.WriteText(&written) != nil {
		t.Fatal(err)
	}
	return report, strings.Join(strings.Fields(written.String()), " ")
}

func with(report *Report, verdict string) string {
	var ids []string
	for _, line := range report.Lines {
		if line.Verdict == verdict {
			ids = append(ids, line.ID)
		}
	}
	return strings.Join(ids, " ")
}

func unspoilt(*rehearsal) {}

func TestSoundSchedulePasses(t *testing.T) {
	for _, settings := range []string{`"DayLength": 240`, `"DayLength": 100, "WakeRadius": 30`} {
		report, text := reviewAsha(t, unspoilt, `"DayLength": 240`, settings, `"NpcId": "npc.asha",`, `"NpcId": "npc.asha", "WalkSpeed": 8,`)
		if !report.Passed || len(strings.Fields(with(report, Passed))) != 10 {
			t.Fatalf("%s: %s", settings, text)
		}
		figures := func(line int) map[string]int { return report.Lines[line].Figures }
		if figures(paths)["arrived"] != 3 || figures(detail)["jumps"] != 3 || figures(views)["minutes"] != 1440 || figures(activities)["atPlace"] < 5 ||
			figures(interruptions)["gaveWay"] == 0 || figures(interruptions)["returns"]+figures(interruptions)["gaveWay"] != trials ||
			len(report.Lines[views].Unchecked) > 0 {
			t.Errorf("%s: %s", settings, text)
		}
	}
}

func TestFaultsInTheFilesFailTheirLines(t *testing.T) {
	const unrun = "paths activities rules interruptions views detail"
	for _, tt := range []struct{ from, to, failed, open, want string }{
		{`"block.work"`, `"work"`, "ids", "coverage " + unrun, `Asha.json:2: error: BlockId must start with "block."`},
		{`"block.work"`, `"block.1"`, "ids", "", "Asha.json:2: warning:"},
		{`"block.sleep"`, `"block.work"`, "uniqueBlocks", "coverage " + unrun, "Asha.json:4: error: there is another block"},
		{`"EndTime": "17:00"`, `"EndTime": "16:00"`, "coverage", unrun, "16:00 to 17:00 (60 minutes)"},
		{`"location.shop", "Start`, `"location.shpo", "Start`, "locations", "coverage " + unrun, `did you mean "location.shop"?`},
		{`[12, 0, 0]`, `[12, 9, 0]`, "locations", "coverage " + unrun, "L.json:3: error: nobody can stand here"},
		{`[0, 0, 12]}]}`, `[0, 0, 12]}]`, "locations", "coverage " + unrun, "Other faults pack/Locations/L.json:4"},
		{`[12, 0, 0]`, `[500, 0, 0]`, "paths rules", "activities", "[run]"},
		{`["Work"]`, `["Sit"]`, "activities", "", "does not support Work"},
		{`"Idle", "LocationId": "location.green"`, `"Sleep", "LocationId": "location.bed"`, "activities rules", "", "[double-booked]"},
		{`"Weather": "Rain",`, `"Weather": "Rain", "Suppress": "block.work",`, "coverage rules", "", "Asha.json:5: error: no block covers 08:00 to 17:00"},
		{`"Resume": false`, `"Minutes": -1`, "interruptions", "coverage paths activities rules views detail", "Asha.json:6: error:"},
		{`"NpcId": "npc.asha",`, `"NpcId": "npc.asha", "Role": "Nobody_Such",`, "", "coverage " + unrun, "Other faults pack/Schedules/Asha.json:1"},
	} {
		report, text := reviewAsha(t, unspoilt, tt.from, tt.to)
		if report.Passed || with(report, Failed) != tt.failed || with(report, NotChecked) != tt.open || !strings.Contains(text, tt.want) {
			t.Errorf("with %s, %q failed and %q are not checked; want %q, %q and %q in:\n%s", tt.to, with(report, Failed), with(report, NotChecked), tt.failed, tt.open, tt.want, text)
		}
	}
}

func TestAnotherSchedulesFaultIsNotHers(t *testing.T) {
	if report, text := reviewAsha(t, unspoilt, `"block.stand"`, `"stand"`); !report.Passed {
		t.Error(text)
	}
}

// The files are sound here, so only the run can tell.
func TestFaultsInTheRunFailTheirLines(t *testing.T) {
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	rain := func(s *stage) { must(s.Apply(world.SetWeather{Weather: "Rain"})) }
	for _, tt := range []struct {
		line  int
		want  string
		spoil func(*rehearsal)
	}{
		{paths, "has not got there by", func(r *rehearsal) { must(town.DryRun(r.near.World.World, r.near.ids[0], true)) }},
		{paths, "late for block.work", func(r *rehearsal) {
			for i := range r.actors[0].day.Walks {
				r.actors[0].day.Walks[i].Due.Minute -= 20
			}
		}},
		{paths, "[run]", func(r *rehearsal) {
			must(r.near.Apply(world.FillBlocks{From: geom.Cell{X: 9, Z: -3}, To: geom.Cell{X: 15, Y: 3, Z: 3}, Block: terrain.Grass}))
		}},
		{activities, "blocks from location.green", func(r *rehearsal) { rain(r.near); rain(r.far) }},
		{views, "and the timeline shows block.rest at location.green", func(r *rehearsal) { rain(r.near); rain(r.far) }},
		{interruptions, "and loads in", func(r *rehearsal) {
			r.loaded = func(s *stage) { must(town.EndInterruption(s.World.World, s.ids[0], "")) }
		}},
		{interruptions, "and a load, and should be in block.rest", func(r *rehearsal) { r.loaded = rain }},
		{detail, "bound for location.bed when far", func(r *rehearsal) { rain(r.far) }},
		{detail, "emits activity", func(r *rehearsal) { r.far, _ = r.populate(false) }},
	} {
		report, text := reviewAsha(t, tt.spoil)
		if !slices.Contains(strings.Fields(with(report, Failed)), questions[tt.line].id) || !strings.Contains(text, tt.want) || report.Passed {
			t.Errorf("want %s to fail with %q:\n%s", questions[tt.line].id, tt.want, text)
		}
	}
}

// All of these are on the host's terrain. Places high above the flat ground that stands in for it are no fault.
func TestWhatCannotBeRunIsNotChecked(t *testing.T) {
	for _, tt := range [][3]string{
		{`"DayLength": 240`, `"DayLength": 1e9`, "paths activities interruptions views detail"},
		{`, 0, `, `, 0, `, "paths"},
		{`, 0, `, `, 64, `, "paths"},
	} {
		if report, text := reviewAsha(t, unspoilt, tt[0], tt[1], `{"Locations"`, `{"HostTerrain": true, "Locations"`); with(report, NotChecked) != tt[2] || with(report, Failed) != "" {
			t.Errorf("with %s: %s", tt[1], text)
		}
	}
}

func TestReviewEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	c := testkit.Open(t, village)
	if _, err := Run(ctx, c, c.Book().Schedules, Options{Circumstances: schedule.Circumstances{Weather: "Clear"}}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
