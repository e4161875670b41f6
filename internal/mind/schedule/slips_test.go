package schedule_test

import (
	"maps"
	"regexp"
	"slices"
	"testing"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/testkit"
)

// TestOneSlipIsOneFault spoils each key and each plain value of a sound pack in turn.
func TestOneSlipIsOneFault(t *testing.T) {
	pack := files{
		"throng.json": `{"Calendar": {"SeasonLength": 7, "DayStart": "05:00", "MarketDays": "Friday", "Holidays": [{"Name": "Fair", "Days": "Summer 2"}], "Weathers": ["Rain"]}}`,
		"Activities/A.json": `{"Activities": [{"Name": "Bake", "ActivityType": "Work", "Animation": "Knead",
			"Steps": [{"Do": "Reserve"}, {"Do": "Animate", "Minutes": 5}, {"Do": "Idle"}]}]}`,
		"Locations/A.json": `{"HostTerrain": false, "Locations": [{"LocationId": "location.home", "At": [0, 0, 0], "Facing": "North"},
			{"LocationId": "location.shop", "At": [9, 0, 0], "Capacity": 2, "Seats": [{"At": [9, 0, 1]}], "Activities": ["Work"]}]}`,
		"Schedules/Bob.json": testkit.Day("bob", `"Blocks": [<all 00:00-24:00 @home Idle>], "Fallback": {"Activity": "Custom", "Animation": "Yawn"}`),
		"Schedules/Ann.json": testkit.Day("ann", `"bRequireFullDayCoverage": true, "Blocks": [<work 08:00-17:00 @shop Bake>, <rest 17:00-08:00 @home Sleep>],
			"DayPatterns": [{"RuleId": "pattern.fair", "Days": ["Fair", "Market"], "Unless": {"Seasons": "Winter"}, "Blocks": [<sell 09:00-10:00 @shop Work>]}],
			"Variations": [{"RuleId": "variation.home", "Chance": 0.5, "Facts": "ill", "Friendship": {"npc.bob": 3}, "Blocks": [<work @home>]}],
			"WeatherRules": [{"RuleId": "weather.rain", "Weather": "Rain", "Suppress": "block.sell", "Blocks": [<mend @home | "Replaces": "block.work">]}],
			"SocialRules": [{"RuleId": "social.tea", "Participants": "npc.bob", "MinFriendship": 5, "LocationId": "location.home", "StartTime": "15:00", "EndTime": "16:00"}],
			"Interruptions": [{"InterruptionId": "interruption.bell", "Minutes": 5, "Resume": false}], "Friends": {"npc.bob": 9}`),
	}
	testkit.Faults(t, testkit.Check(t, pack))
	token := regexp.MustCompile(`"[^"]*":?|[\d.]+|true|false`)
	for _, path := range slices.Sorted(maps.Keys(pack)) {
		text := pack[path]
		for _, at := range token.FindAllStringIndex(text, -1) {
			slips := []string{`{"x": 1}`, `[[]]`}
			if text[at[0]:at[1]] == `"Calendar":` { // without it, the schedules have faults of their own
				continue
			} else if text[at[1]-1] == ':' {
				slips = []string{text[at[0]:at[1]-2] + `x":`}
			}
			for _, slip := range slips {
				spoilt := maps.Clone(pack)
				spoilt[path] = text[:at[0]] + slip + text[at[1]:]
				// A key that is required is also said to be missing.
				faults := slices.DeleteFunc(testkit.Check(t, spoilt), func(d diag.Diagnostic) bool {
					return slip[0] == '"' && d.Code == diag.MissingAttribute && d.Span.File.Text[d.Span.Start] == '{'
				})
				if len(faults) != 1 || faults[0].Severity != diag.Error {
					t.Errorf("with %s for %s in %s:\n%v", slip, text[at[0]:at[1]], path, diag.Failure(faults))
				}
			}
		}
	}
}
