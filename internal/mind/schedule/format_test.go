package schedule_test

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/testkit"
)

// spelt is a block that names no activity, and so gives every key.
const spelt = `"Blocks": [<work 08:00-17:00 @shop | "ActivityType": "Work", "ActivityTag": "Schedule.Activity.Sell", "BehaviorTag": "Behavior.Schedule.Till",
	"InteractionTag": "Interaction.Till", "Priority": 10>]`

func TestFeatureDataFormat(t *testing.T) {
	const full = `"bRequireFullDayCoverage": true, `
	table(t, []row{
		{"a block with every key", ann(spelt), nil},
		{"keys and ids in any letter case", edit(edit(ann(usual), `"Blocks"`, `"blocks"`), "location.shop", "Location.SHOP"), nil},
		{"a schedule's prefix", edit(ann(usual), "schedule.ann", "ann"), want("error bad-id `ann` …did you mean \"schedule.ann\"?")},
		{"an NPC's", edit(ann(usual), "npc.ann", "person.ann"), want(`bad-id …must start with "npc."`)},
		{"a block's", edit(ann(usual), "block.work", "block."), want(`bad-id …must start with "block." and a name`)},
		{"an activity tag's", edit(ann(spelt), "Schedule.Activity.Sell", "Sell"), want("bad-id `Sell` ActivityTag")},
		{"a behaviour tag's", edit(ann(spelt), "Behavior.Schedule.Till", "Behavior.Till"), want("bad-id …BehaviorTag")},
		{"an interaction tag's", edit(ann(spelt), "Interaction.Till", ""), want("bad-id …InteractionTag")},
		{"a rule's", ann(usual + `"DayPatterns": [{"RuleId": "variation.a"}]`), want(`bad-id …"pattern."`)},
		{"a space in an id", edit(ann(usual), "block.work", "block.my work"), want(`bad-id …not ' '`)},
		{"letters of any script", edit(ann(usual), "block.work", "block.työ"), nil},
		{"no ScheduleId", edit(ann(usual), `"ScheduleId": "schedule.ann",`, ""), want(`missing-attribute …"ScheduleId"`)},
		{"no NpcId", edit(ann(usual), `"NpcId": "npc.ann",`, ""), want(`missing-attribute …"NpcId"`)},
		{"no BlockId, though a rule names it", edit(ann(usual+`"DayPatterns": [{"RuleId": "pattern.a", "Suppress": "block.work"}]`), `"BlockId": "block.work",`, ""), want(`missing-attribute …"BlockId"`)},
		{"no blocks", ann(`"Blocks": []`), want("bad-value …at least one block")},
		{"all that a block lacks is one fault", ann(`"Blocks": [<work 8:00- Work>]`), want(`block.work needs "LocationId", "EndTime";`)},
		{"without an activity it needs the tags", edit(ann(spelt), `"Priority": 10`, ""), want(`block.work needs "Priority"`)},
		{"a misspelt key is one fault", edit(ann(usual), "StartTime", "StarTime"), want(`unknown-attribute …did you mean "StartTime"?`)},
		{"so is a block that is no object", ann(`"Blocks": ["work"]`), want("wrong-type")},
		{"one id twice", ann(`"Blocks": [<work 8:00-9:00 @shop Work>, <WORK 9:00-10:00 @shop Work>]`), want("error duplicate-id `block.WORK`")},
		{"a meeting with a block's id", ann(usual+`"SocialRules": [{"RuleId": "social.a", "BlockId": "block.work", "Participants": "npc.bob", "LocationId": "location.inn", "StartTime": "9:00", "EndTime": "10:00"}]`,
			"Schedules/Bob.json", testkit.Day("bob", usual)), want("duplicate-id")},
		{"a negative priority", edit(ann(spelt), `"Priority": 10`, `"Priority": -1`), want("bad-value `-1`")},
		{"half a priority", edit(ann(spelt), `"Priority": 10`, `"Priority": 1.5`), want("wrong-type `1.5`")},
		{"a full day, overnight", ann(full + usual), nil},
		{"a full day in one block", ann(full + `"Blocks": [<all 00:00-24:00 @home Idle>]`), nil},
		{"a minute short", edit(ann(full+usual), `"EndTime": "17:00"`, `"EndTime": "16:59"`), want("error gap …16:59 to 17:00 (1 minute)")},
		{"a gap through midnight and the day's start", ann(full + spelt), want("error gap …17:00 to 08:00 (900 minutes)")},
		{"an overlap, whatever the priorities", ann(full + `"Blocks": [<work 7:00-17:00 @shop Work | "Priority": 9>, <rest 17:00-08:00 @home Sleep>]`), want("error overlap …07:00 to 08:00 (60 minutes)")},
		{"a bad time leaves no gap besides", edit(ann(full+usual), `"8:00"`, `"8h"`), want("bad-time")},
		{"too many rules", ann(usual + `"DayPatterns": [` + strings.Repeat(`{"RuleId": "pattern.a"},`, schedule.MaxRules+1) + `]`), want("error limit")},
		{"too many blocks", ann(`"Blocks": [` + strings.Repeat(`<a>,`, schedule.MaxBlocks+1) + `]`), want("error limit")},
		{"a role's keys without one", ann(usual + `"RoleMinutes": 5`), want(`needs a "Role"`)},
	})
}

func TestTimes(t *testing.T) {
	for _, tt := range []struct{ start, end, want string }{
		{`"8:00"`, `"17:00"`, "480 540"}, {`"08:00"`, `"24:00"`, "480 960"}, {`"8:30 pm"`, `"6 AM"`, "1230 570"}, {`"noon"`, `"midnight"`, "720 720"},
		{`"12 am"`, `"12:30pm"`, "0 750"}, {`8`, `17`, "480 540"}, {`" 22:00 "`, `"6:00"`, "1320 480"}, {`"24:00"`, `"01:00"`, "0 60"},
		{`"00:00"`, `"24:00"`, "0 1440"}, {`"08:00"`, `"5 pm"`, "480 540"}, {`"9:00"`, `"05:00"`, "540 1200"},
		{`"9:00"`, `"5:00"`, `warning bad-time …20 h…"17:00" for the afternoon`}, {`"8:00"`, `"5 pm"`, "error bad-time `8:00` …am or pm"},
		{`"8 pm"`, `"11"`, "error bad-time `11`"}, {`"8:00"`, `"08:00"`, "error bad-time …same time"}, {`"8:00"`, `"25:00"`, "error bad-time `25:00`"},
		{`"8:60"`, `"17:00"`, "error bad-time"}, {`"13 pm"`, `"17:00"`, "error bad-time"}, {`"8:00:30"`, `"17:00"`, "error bad-time …seconds"},
		{`8.5`, `17`, "error bad-time"}, {`""`, `"17:00"`, "error bad-time"}, {`true`, `"17:00"`, "error wrong-type"},
	} {
		t.Run(tt.start+" to "+tt.end, func(t *testing.T) {
			c := testkit.Open(t, ann(fmt.Sprintf(`"Blocks": [<work @shop Work | "StartTime": %s, "EndTime": %s>]`, tt.start, tt.end)))
			b := c.Book().Schedules[0].Blocks[0]
			if tt.want[0] > '9' {
				testkit.Faults(t, c.Diagnostics(), tt.want)
			} else if got := fmt.Sprint(b.Start, b.Length()); got != tt.want || len(c.Diagnostics()) > 0 {
				t.Errorf("its start and length are %s, want %s: %v", got, tt.want, diag.Failure(c.Diagnostics()))
			}
		})
	}
}

func TestOrderedIDs(t *testing.T) {
	for ids, warnings := range map[string]int{
		"1": 1, "01_wake": 1, "work.2": 1, "step1": 1, "work.part_2": 1, "first": 1, "work.second": 1, "work.9am": 1, "work_0800": 1,
		"work1 work2": 2, "work work_2": 1, "first_shift second_shift": 2, "2nd.shift": 1,
		"first_aid": 0, "second_breakfast": 0, "clean.room_12": 0, "clean.room_101 clean.room_102": 0, "work.morning work.evening": 0,
		"play.mp3": 0, "fix.r2d2": 0, "seconds": 0, "at.mine1.gate at.mine2.gate": 0, "at.x5y0 at.x5y1.down": 0, "fair.1851": 0,
	} {
		blocks := ""
		for i, id := range strings.Fields(ids) {
			blocks += fmt.Sprintf("<%s %02d:00-%02d:00 @home Idle>,", id, i, i+1)
		}
		c := testkit.Open(t, ann(`"Blocks": [`+blocks+`]`))
		if c.Book(); len(c.Diagnostics()) != warnings || warnings > 0 && c.Diagnostics()[0].Code != diag.OrderedID {
			t.Errorf("%s: want %d ordered-id, got %v", ids, warnings, diag.Failure(c.Diagnostics()))
		}
	}
}

func TestFeatureLocationBinding(t *testing.T) {
	at := func(members string) files {
		return ann(`"Blocks": [<all 00:00-24:00 @spot Idle>]`, "Maps/Yard.json", `{"Rows": ["###1", "#.#.", "###."], "Fill": [{"From": [6, -3, 0], "To": [8, -1, 2], "Block": "Water"}]}`,
			"Locations/More.json", `{"Locations": [{"LocationId": "location.spot", `+members+`}]}`)
	}
	table(t, []row{
		{"the nearest name is suggested", edit(ann(usual), "location.shop", "location.shpo"), want("error missing-reference `location.shpo` …did you mean \"location.shop\"?")},
		{"so is the prefix", edit(ann(usual), "location.shop", "shop"), want(`did you mean "location.shop"?`)},
		{"a registry that cannot be read is one fault", ann(usual, "Locations/All.json", "{"), want("syntax")},
		{"so is one without its list", ann(usual, "Locations/All.json", "{}"), want(`needs "Locations"`)},
		{"on flat ground", at(`"At": [3, 0, 3], "Facing": "south-west"`), nil},
		{"above it", at(`"At": [3, 64, 3]`), want("error not-walkable …in the air…HostTerrain")},
		{"on the host's terrain", at(`"At": [3, 64, 3], "HostTerrain": true`), nil},
		{"inside a wall", at(`"Map": "Yard", "At": [0.5, 0, 0.5]`), want("not-walkable …inside a block…y = 3")},
		{"whole numbers beside a wall", at(`"Map": "Yard", "At": [1, 0, 1]`), nil},
		{"on a step", at(`"Map": "Yard", "At": [3, 1, 0]`), nil},
		{"under water", at(`"Map": "Yard", "At": [7.5, -3, 1.5]`), want("not-walkable …in deep water")},
		{"on no known map", at(`"Map": "Yrad", "At": [1, 0, 1]`), want(`missing-reference …"Yard"`)},
		{"on a map and the host's terrain", at(`"Map": "Yard", "HostTerrain": true, "At": [1, 0, 1]`), want("broken-rule")},
		{"two numbers", at(`"At": [3, 3]`), want("must have 3 entries")},
		{"no such facing", at(`"At": [3, 0, 3], "Facing": "Nroth"`), want(`did you mean "North"?`)},
		{"more seats than room", at(`"Map": "Yard", "At": [1, 0, 1], "Capacity": 2`), want("room for only 1")},
		{"more Seats than Capacity", at(`"At": [0, 0, 0], "Capacity": 1, "Seats": [{"At": [1, 0, 0]}, {"At": [2, 0, 0]}]`), want("more than the Capacity")},
		{"a seat far off", at(`"At": [0, 0, 0], "Seats": [{"At": [40, 0, 0]}]`), want("within 16 blocks")},
		{"a seat behind a wall", at(`"Map": "Yard", "At": [4, 0, 1], "Seats": [{"At": [1, 0, 1]}]`), want("no-way")},
		{"two seats in a block", at(`"At": [0, 0, 0], "Seats": [{"At": [1, 0, 0]}, {"At": [1.5, 0, 0]}]`), want("two seats")},
		{"one location's error hides no other's", at(`"At": "here"}, {"LocationId": "location.cloud", "At": [0, 9, 0]`), want("wrong-type", "not-walkable")},
		{"one id twice", at(`"At": [0, 0, 0]}, {"LocationId": "location.Spot", "At": [1, 0, 0]`), want("error duplicate-id")},
		{"a schedule on two maps", edit(at(`"Map": "Yard", "At": [4, 0, 1]`), `"Blocks": [`, `"Fallback": {"LocationId": "location.home"}, "Blocks": [`), want("error no-way …a world has one map")},
	})
}

func TestGuarantee7EveryVariantBinds(t *testing.T) {
	for _, members := range []string{
		`"DayPatterns": [{"RuleId": "pattern.a", "Days": "Winter 28", "Blocks": [<work @in>]}]`,
		`"Variations": [{"RuleId": "variation.a", "Chance": 0.0001, "Blocks": [<work @in>]}]`,
		`"WeatherRules": [{"RuleId": "weather.a", "Weather": "Hail", "Blocks": [<work @in>]}]`,
		`"SocialRules": [{"RuleId": "social.a", "Participants": "npc.bob", "LocationId": "location.in", "StartTime": "9:00", "EndTime": "10:00"}]`,
		`"Interruptions": [{"InterruptionId": "interruption.a", "LocationId": "location.in"}]`,
		`"Fallback": {"LocationId": "location.in"}`,
	} {
		testkit.Faults(t, testkit.Check(t, ann(usual+members, "Schedules/Bob.json", testkit.Day("bob", usual))), "error missing-reference `location.in` …\"location.inn\"?")
	}
}

func TestActivities(t *testing.T) {
	bake := func(members string) files {
		return ann(`"Blocks": [<all 00:00-24:00 @shop Bake>]`, "Activities/A.json", `{"Activities": [{"Name": "Bake", `+members+`}]}`)
	}
	table(t, []row{
		{"an unknown one", edit(ann(usual), `"Work"`, `"Worx"`), want(`missing-reference …did you mean "Work"?`)},
		{"an unknown type only idles", edit(ann(spelt), `"Work"`, `"Juggle"`), want("warning unknown-type")},
		{"either spelling", edit(ann(usual), `"Work"`, `"socialize"`), nil},
		{"a custom one needs its animation", edit(ann(usual), `"Work"`, `"Custom"`), want(`needs "Animation"`)},
		{"a step that hides the next", bake(`"Steps": [{"Do": "Work"}, {"Do": "Idle"}]`), want(`needs "Minutes"`)},
		{"Reserve out of place", bake(`"Steps": [{"Do": "Work", "Minutes": 5}, {"Do": "Reserve"}]`), want("Reserve comes first")},
		{"no such step", bake(`"Steps": [{"Do": "Slepp"}]`), want(`did you mean "Sleep"?`)},
		{"a file that cannot be read is one fault", bake(`]`), want("syntax")},
	})
	s := mustSchedule(t, bake(`"ActivityType": "Work", "Animation": ["Knead", "Roll"]`))
	if b := s.Blocks[0]; !b.Reserves() || b.Type != "Work" || b.ActivityTag != "Schedule.Activity.Bake" || b.InteractionTag != "Interaction.Workstation" || len(b.Animations) != 2 {
		t.Errorf("the block has %+v", b.Activity)
	}
}

func TestLayers(t *testing.T) {
	base := func(pack files) content.Source { return content.Source{Place: "base", Files: pack.FS()} }
	mine := files{"Schedules/Bob.json": testkit.Day("bob", usual)}
	t.Run("a later schedule and location replace the earlier whole", func(t *testing.T) {
		c := testkit.Open(t, ann(`"Blocks": [<all 00:00-24:00 @shop Idle>]`, "Locations/All.json", `{"Locations": [{"LocationId": "location.shop", "At": [70, 0, 0]}]}`), base(ann(usual)))
		if s := c.Book().Schedule("schedule.ann"); len(s.Blocks) != 1 || s.Blocks[0].Location.At.X != 70 {
			t.Errorf("it has %+v", s.Blocks)
		}
		testkit.Faults(t, c.Diagnostics(), "warning replaced-id `location.shop`", "warning replaced-id `schedule.ann`")
	})
	t.Run("a base's fault shows only when its schedule is asked for", func(t *testing.T) {
		c := testkit.Open(t, mine, base(edit(ann(usual, "Locations/Odd.json", `{"Locations": [{"LocationId": "location.sky", "At": [0, 9, 0]}]}`), `"Work"`, `"Worx"`)))
		c.Check()
		testkit.Faults(t, c.Diagnostics())
		if _, err := c.Schedule(jsondoc.Name{Text: "npc.ann"}); err == nil || !strings.Contains(err.Error(), "Worx") {
			t.Errorf("the error is %v", err)
		}
	})
	t.Run("or a pack uses its location", func(t *testing.T) {
		testkit.Faults(t, testkit.Check(t, mine, base(files{"Locations/All.json": strings.Replace(places, "[9, 0, 0]", "[9, 9, 0]", 1)})), "not-walkable")
	})
	t.Run("or meets its NPC", func(t *testing.T) {
		meets := testkit.Day("bob", usual+`"SocialRules": [{"RuleId": "social.a", "Participants": "npc.ann", "LocationId": "location.inn", "StartTime": "9:00", "EndTime": "10:00"}]`)
		testkit.Faults(t, testkit.Check(t, files{"Schedules/Bob.json": meets}, base(edit(ann(usual), `"Work"`, `"Worx"`))), "missing-reference `Worx`")
	})
	t.Run("a base's NPC takes a seat", func(t *testing.T) {
		testkit.Faults(t, testkit.Check(t, mine, base(ann(usual, "Locations/All.json", strings.Replace(places, "[9, 0, 0]", `[9, 0, 0], "Capacity": 1`, 1)))), "double-booked")
	})
}

func TestFeatureAuthoringGuide(t *testing.T) {
	text, err := os.ReadFile("../../../docs/schedules.md")
	if err != nil {
		t.Fatal(err)
	}
	pack := files{}
	for _, example := range regexp.MustCompile("(?s)```jsonc\r?\n// (\\S+\\.json)\r?\n(.*?)```").FindAllStringSubmatch(string(text), -1) {
		pack[example[1]] = example[2]
	}
	c := testkit.Open(t, pack)
	if tally := c.Check(); len(tally.Schedules) == 0 || len(pack) < 4 {
		t.Errorf("the guide has %d files, and the schedules %v", len(pack), tally.Schedules)
	}
	testkit.Faults(t, c.Diagnostics())
}

func FuzzCheck(f *testing.F) {
	rules := `"DayPatterns": [{"RuleId": "pattern.a", "Days": ["Market", 3], "Unless": {"Facts": "x"}, "Suppress": "*", "Blocks": [<work -9:00>]}],
		"Variations": [{"RuleId": "variation.a", "Chance": 0.5, "Friendship": {"player": 1e308}, "Blocks": [<nap 9:00- | "Replaces": "block.work">]}],
		"WeatherRules": [{"RuleId": "weather.a", "Weather": "Rain", "Blocks": [<dry 03:00-05:00 @inn Sit>]}], "Fallback": {"Activity": "Sit"},
		"SocialRules": [{"RuleId": "social.a", "Participants": "npc.bob", "LocationId": "location.inn", "StartTime": "0:00", "EndTime": "24:00", "SuppressCommands": true}]`
	f.Add(testkit.Day("ann", usual+rules), strings.ReplaceAll(places, `"At"`, `"Capacity": 1, "At"`), `{"MarketDays": "Monday"}`)
	f.Add(testkit.Day("ann", usual+rules), strings.Replace(places, "[0, 0, 9]", `[0, 0, 9], "Capacity": 1, "Activities": "Sit"`, 1), `{"Weekdays": ["A"], "SeasonLength": 1, "DayStart": "24:00"}`)
	f.Add(testkit.Day("ann", spelt), `{"HostTerrain": true, "Locations": [{"LocationId": "location.shop", "At": [0, 9, 0], "Seats": [{"At": [0, 9, 1]}]}]}`, `{"Holidays": [{"Name": "x", "Days": "1-3"}]}`)
	f.Add(`{"Blocks": [1, {}], "SocialRules": [null], "DayPatterns": [{"Blocks": [[]]}]}`, `{"Locations": [3]}`, `[]`)
	f.Fuzz(func(t *testing.T, day, registry, calendar string) {
		c := testkit.Open(t, files{"Schedules/A.json": day, "Schedules/B.json": testkit.Day("bob", usual), "Locations/A.json": registry, "throng.json": `{"Calendar": ` + calendar + `}`})
		c.Check()
		for _, s := range c.Book().Schedules {
			if s.Broken && c.Err() == nil {
				t.Fatalf("%s is broken without an error", s.ID)
			}
			if !s.Broken {
				(&schedule.Agenda{Schedule: s}).Walks(schedule.Circumstances{Weather: "Rain"}, schedule.Roads{Ground: s.Ground(), DayLength: 1440})
			}
		}
	})
}
