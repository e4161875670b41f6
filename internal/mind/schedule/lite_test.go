package schedule_test

import (
	"testing"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/testkit"
)

func shortPack(text string) testkit.Files {
	return testkit.Files{"Schedules/Folk.json": text, "Maps/Yard.json": `{"Rows": ["......###", "...#..#.#", "......###"]}`,
		"Locations/All.json": `{"Locations": [{"LocationId": "location.well", "Map": "Yard", "At": [1, 0, 1]}, {"LocationId": "location.flat", "At": [0, 0, 0]},
			{"LocationId": "location.park", "Map": "Yard", "Spots": ["location.well", [5, 0, 4]]}]}`}
}

func TestFaultsOfShortSchedules(t *testing.T) {
	const ann = `{"NpcId": "npc.ann", `
	for text, want := range map[string][]string{
		ann + `"Spots": [[0, 0, 0]]}`: nil,
		`{"npcid": "npc.ann", "LOOP": [[0, 0, 0], {"at": [5, 0, 0]}, [0, 0, 0],]}`: nil,
		ann + `"Spots": ["location.well", [5, 0, 4]], "Pause": "1m"}`:              nil,
		ann + `"Spots": ["location.wel"]}`:                                         {"error missing-reference `location.wel` …did you mean \"location.well\""},
		ann + `"Spots": ["location.well", [3.5, 0, 1.5]]}`:                         {"error not-walkable `[3.5, 0, 1.5]`"},
		ann + `"Map": "Yard", "Loop": [[0, 0, 0], [1, 0, 4], [7.5, 0, 1.5]]}`:      {"error no-way `[7.5, 0, 1.5]`"},
		ann + `"Map": "Yadr", "Spots": [[0, 0, 0]]}`:                               {"error missing-reference `Yadr`"},
		ann + `"Spots": ["location.well", "location.flat"]}`:                       {"error no-way `location.flat`"},
		ann + `"Spots": ["location.park"]}`:                                        {"error bad-reference `location.park`"},
		ann + `"Spots": ["location.well", "location.well"]}`:                       {"error bad-value `location.well` the spot before"},
		ann + `"Spots": []}`:                                                 {"error missing-attribute `[]`"},
		ann + `"Loop": [[0, 0, 0]]}`:                                         {"a loop needs at least 2 points"},
		ann + `"Spots": [[0, 0]]}`:                                           {"error bad-value `[0, 0]` At must have 3 entries"},
		ann + `"Spots": [null]}`:                                             {"a spot needs either"},
		ann + `"Spots": [{"Pause": 3}]}`:                                     {"a spot needs either"},
		ann + `"Spot": [[0, 0, 0]]}`:                                         {`unknown-attribute …did you mean "Spots"`},
		ann + `"Spots": [[0, 0, 0]], "Loop": [[0, 0, 0], [1, 0, 1]]}`:        {"error broken-rule"},
		ann + `"Spots": [[0, 0, 0]], "Blocks": []}`:                          {"unknown-attribute `Blocks` …give the spots a LocationId"},
		ann + `"Loop": [[0, 0, 0], {"At": [5, 0, 0], "Animation": "Wave"}]}`: {"warning ignored-key `Wave`"},
		`{"NpcId": "ann", "Spots": [[0, 0, 0]]}`:                             {"error bad-id `ann`"},
		`{"Spots": [[0, 0, 0]]}`:                                             {`needs "NpcId"`},
		`{"Npcs": [3]}`:                                                      {"error wrong-type `3` an entry of Npcs"},
		`{"Npcs": [` + ann + `"Spots": [[0, 0, 0]]}, ` + ann + `"Spots": [[1, 0, 0]]}]}`: {"duplicate-id `npc.ann`"},
		ann + `"Spots": ["location.park"], "ScheduleId": "ann"}`:                         {"error bad-reference", "error bad-id"},
		ann + `"Spots": ["location.well"], "WeatherRules": [{"RuleId": "weather.wet", "Weather": "Rain",
			"Blocks": [{"BlockId": "block.stroll", "LocationId": "location.park"}]}]}`: nil,
	} {
		t.Run(text, func(t *testing.T) { testkit.Faults(t, testkit.Check(t, shortPack(text)), want...) })
	}
}

func TestOneFaultyEntrySparesTheOthers(t *testing.T) {
	c := testkit.Open(t, shortPack(`{"Map": "Yard", "Npcs": [{"NpcId": "npc.ann", "Spots": [[3.5, 0, 1.5]]}, {"NpcId": "npc.bob", "Spots": [[1, 0, 4]]}]}`))
	if _, err := c.Schedule(jsondoc.Name{Text: "npc.ann"}); err == nil {
		t.Error("one who stands in a wall loads")
	}
	if s, err := c.Schedule(jsondoc.Name{Text: "schedule.bob"}); err != nil || s.Locations[0].Map != "Yard" {
		t.Errorf("the other does not load on the file's map: %v", err)
	}
}

func TestALaterPackReplacesAShortScheduleWithItsSpots(t *testing.T) {
	base := content.Source{Place: "base", Files: shortPack(`{"NpcId": "npc.ann", "Loop": [[0, 0, 0], [5, 0, 0], [5, 0, 5]]}`).FS()}
	c := testkit.Open(t, testkit.Files{"Schedules/Mine.json": `{"NpcId": "npc.ann", "Spots": [[9, 0, 9]]}`}, base)
	c.Check()
	testkit.Faults(t, c.Diagnostics(), "warning replaced-id `npc.ann`")
	if book := c.Book(); book.Location("location.ann.stroll").At.X != 9 || book.Location("location.ann.stroll.2") != nil {
		t.Errorf("the locations are %v", book.LocationIDs())
	}
}
