package schedule_test

import (
	"strings"
	"testing"

	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/testkit"
)

const ordinary = "04:00 rest@home 08:00 work@shop 17:00 rest@home"

func TestFeatureVariation(t *testing.T) {
	vary := func(members string) files {
		return ann(usual + `"Variations": [{"RuleId": "variation.a", "Chance": 0.25, ` + members + `}]`)
	}
	table(t, []row{
		{"it keeps the id", vary(`"Blocks": [<work @inn>]`), nil},
		{"it adds a block within another", vary(`"Blocks": [<nap 12:00-13:00 @home Sleep>]`), nil},
		{"it takes one out, and lengthens another", vary(`"Suppress": "*", "Blocks": [<rest 00:00-24:00>]`), nil},
		{"it renames one", vary(`"Blocks": [<play | "Replaces": "block.work">]`), want("warning dropped-id `block.play` …block.work is gone")},
		{"it swaps one", vary(`"Suppress": "block.work", "Blocks": [<play 9:00-12:00 @inn Idle>]`), want("warning dropped-id")},
		{"it covers one", vary(`"Blocks": [<play 8:00-17:00 @inn Idle>]`), want("warning dropped-id")},
		{"it renames one to another's id", vary(`"Blocks": [<rest | "Replaces": "block.work">]`), want("error duplicate-id")},
		{"it changes one that is not there", vary(`"Blocks": [<worx @inn>]`), want("missing-reference `block.worx` …\"block.work\"?")},
		{"or that is like none", vary(`"Blocks": [<stargazing -23:00>]`), want("missing-reference")},
		{"it adds one without an end", vary(`"Blocks": [<nap 12:00- @home Sleep>]`), want(`block.nap needs "EndTime"`)},
		{"it takes out one that is not there", vary(`"Suppress": "block.play.*"`), want("missing-reference")},
		{"it does nothing", vary(""), want(`needs "Blocks" or "Suppress"`)},
		{"it has no chance", edit(vary(`"Suppress": "*"`), `"Chance": 0.25,`, ""), want(`needs "Chance"`)},
		{"a percentage", edit(vary(`"Suppress": "*"`), "0.25", "25"), want("bad-value `25`")},
	})
	draws := func(s *schedule.Schedule, seed uint64) (days string) {
		for day := range 1000 {
			days += map[bool]string{true: "x", false: "."}[strings.Contains(dayOf(s, schedule.Circumstances{Day: day, Seed: seed}), "work@inn")]
		}
		return days
	}
	pack := vary(`"Blocks": [<work @inn>]`)
	first := draws(mustSchedule(t, pack), 1)
	if count := strings.Count(first, "x"); count < 200 || count > 300 {
		t.Errorf("a quarter of 1000 days are %d", count)
	}
	if draws(mustSchedule(t, edit(pack, `"Variations": [`, `"Variations": [{"RuleId": "variation.b", "Chance": 0.5, "Suppress": "block.rest"},`)), 1) != first {
		t.Error("another variation moves this one's days")
	}
	if draws(mustSchedule(t, pack), 2) == first {
		t.Error("another seed has the same days")
	}
}

func TestFeatureDayOfWeek(t *testing.T) {
	const calendar = `{"Calendar": {"MarketDays": "Wed", "Holidays": [{"Name": "Lantern Night", "Days": "Spring 9"}, {"Name": "Fair", "Days": "Summer 1-2"}]}}`
	for _, tt := range []struct{ when, days string }{
		{`"Days": "Monday"`, "x......x......"}, {`"Days": ["tues", "Thursdays"]`, ".x.x....x.x..."}, {`"Days": "Weekday"`, "xxxxx..xxxxx.."},
		{`"Days": "Weekend"`, ".....xx.....xx"}, {`"Days": "Market"`, "..x......x...."}, {`"Days": "lantern night"`, "........x....."},
		{`"Days": "Holiday"`, "........x....."}, {`"Days": [13, "Spring 2-4"]`, ".xxx........x."}, {`"Seasons": "Fall"`, ".............."},
		{`"Days": "Weekday", "Seasons": "Spring", "Unless": [{"Days": "Market"}, {"Days": "Holiday"}]`, "xx.xx..x..xx.."},
	} {
		s, got := mustSchedule(t, ann(usual+`"DayPatterns": [{"RuleId": "pattern.a", "Suppress": "block.work", `+tt.when+`}]`, "throng.json", calendar)), ""
		for day := range 14 {
			got += map[bool]string{true: "x", false: "."}[dayOf(s, schedule.Circumstances{Day: day}) != ordinary]
		}
		if got != tt.days {
			t.Errorf("%s holds on %s, want %s", tt.when, got, tt.days)
		}
	}
	on := func(when string, more ...string) files {
		return ann(usual+`"DayPatterns": [{"RuleId": "pattern.a", `+when+`}]`, more...)
	}
	table(t, []row{
		{"no such day", on(`"Days": "Munday"`), want(`did you mean "Monday"?`)},
		{"no such date", on(`"Days": "Spring 29"`), want("Spring has 28 days")},
		{"no such season", on(`"Seasons": "Sumer"`), want(`did you mean "Summer"?`)},
		{"a calendar with an error is one fault", on(`"Days": "Moonday"`, "throng.json", `{"Calendar": {"Weekdays": ["Moonday"], "SeasonLength": 0}}`), want("SeasonLength")},
		{"a holiday with a weekday's name", on("", "throng.json", `{"Calendar": {"Holidays": [{"Name": "Monday", "Days": 1}]}}`), want("duplicate-id")},
		{"a year too long", on("", "throng.json", `{"Calendar": {"SeasonLength": 251}}`), want("limit")},
	})
}

func TestFeatureWeatherResponse(t *testing.T) {
	pack := ann(usual + `"WeatherRules": [{"RuleId": "weather.wet", "Weather": ["Rain", "Storm"], "Blocks": [<work @inn>]},
		{"RuleId": "weather.storm", "Weather": "Storm", "Suppress": "block.work"}, {"RuleId": "weather.ash", "Weather": "Ashfall", "Blocks": [<sweep 12:00-13:00 @home Work>]}]`)
	s := mustSchedule(t, pack)
	for weather, want := range map[string]string{
		"Clear": ordinary, "Heat": ordinary, "rain": "04:00 rest@home 08:00 work@inn 17:00 rest@home", "Storm": "04:00 rest@home 08:00 idle@home 17:00 rest@home",
		"Ashfall": "04:00 rest@home 08:00 work@shop 12:00 sweep@home 13:00 work@shop 17:00 rest@home",
	} {
		if got := dayOf(s, schedule.Circumstances{Weather: weather}); got != want {
			t.Errorf("in %s the day is %s, want %s", weather, got, want)
		}
	}
	listed := edit(pack, "", "")
	listed["throng.json"] = `{"Calendar": {"Weathers": ["Rain", "Storm"]}}`
	table(t, []row{
		{"any name will do", pack, nil},
		{"even one like another", edit(pack, "Ashfall", "Hail"), nil},
		{"but not a slip", edit(pack, "Ashfall", "Rian"), want(`warning matches-nothing …"Rain"?`)},
		{"nor one that the calendar lacks", listed, want("warning never-applies `Ashfall`")},
		{"it always has Clear", edit(listed, "Ashfall", "Clear"), nil},
		{"a rule needs one", edit(pack, `"Weather": "Ashfall",`, ""), want(`needs "Weather"`)},
		{"an empty list is none", edit(pack, `"Ashfall"`, "[]"), want("error bad-value")},
	})
}

func TestPrecedence(t *testing.T) {
	rule := func(list, id, members string) string {
		return `"` + list + `": [{"RuleId": "` + id + `", ` + members + `}], `
	}
	pattern := func(members string) string { return rule("DayPatterns", "pattern.a", members) }
	variation := func(members string) string { return rule("Variations", "variation.a", `"Chance": 1, `+members) }
	rain := func(members string) string { return rule("WeatherRules", "weather.a", `"Weather": "Rain", `+members) }
	tea := rule("SocialRules", "social.tea", `"Participants": "npc.bob", "LocationId": "location.inn", "StartTime": "12:00", "EndTime": "13:00"`)
	for _, tt := range []struct{ rule, members, want string }{
		{"the higher priority wins", `"Blocks": [<a 9:00-11:00 @inn Idle>, <b 8:00-10:00 @shop Idle | "Priority": 1>]`, "04:00 idle@inn 08:00 b@shop 10:00 a@inn 11:00 idle@inn"},
		{"then the shorter block", `"Blocks": [<a 04:00-12:00 @inn Idle>, <b 8:00-12:00 @shop Idle>], "Fallback": {"LocationId": "location.home"}`, "04:00 a@inn 08:00 b@shop 12:00 idle@home"},
		{"then the earlier in the file", `"Blocks": [<a 00:00-24:00 @inn Idle>, <b 00:00-24:00 @shop Idle>]`, "04:00 a@inn"},
		{"only the first pattern applies", usual + pattern(`"Days": "Sunday", "Suppress": "*"}, {"RuleId": "pattern.b"}, {"RuleId": "pattern.c", "Suppress": "*"`), ordinary},
		{"a change gives only what differs", usual + pattern(`"Blocks": [<work -12:00>]`), "04:00 rest@home 08:00 work@shop 12:00 idle@shop 17:00 rest@home"},
		{"each stage works on the last", usual + pattern(`"Blocks": [<work 9:00- | "Priority": 1>]`) + variation(`"Blocks": [<work @home>]`) + rain(`"Blocks": [<work @inn>]`), "04:00 rest@home 08:00 idle@home 09:00 work@inn 17:00 rest@home"},
		{"a block that is out is not changed", usual + pattern(`"Suppress": "block.w*"`) + rain(`"Blocks": [<work @inn>]`), "04:00 rest@home 08:00 idle@home 17:00 rest@home"},
		{"one that is put back is the ordinary day's", usual + pattern(`"Blocks": [<work @inn>]`) + rain(`"Suppress": "*", "Blocks": [<work -12:00>]`), "04:00 idle@shop 08:00 work@shop 12:00 idle@shop"},
		{"Replaces gives a new id", usual + pattern(`"Blocks": [<market @inn | "Replaces": "block.work">]`) + rain(`"Blocks": [<market -17:00 @home>, <work @shop>]`), "04:00 rest@home 08:00 market@home 17:00 rest@home"},
		{"a later stage beats any priority", usual + pattern(`"Blocks": [<a 8:00-17:00 @inn Idle | "Priority": 99>]`) + rain(`"Blocks": [<b 8:00-17:00 @home Idle>]`), "04:00 rest@home 08:00 b@home 17:00 rest@home"},
		{"a meeting beats a priority of 50", usual + rain(`"Blocks": [<work | "Priority": 50>]`) + tea, "04:00 rest@home 08:00 work@shop 12:00 social.tea@inn 13:00 work@shop 17:00 rest@home"},
		{"and gives way to 51", usual + rain(`"Blocks": [<work | "Priority": 51>]`) + tea, ordinary},
		{"all facts must be set", usual + pattern(`"Facts": ["War", "Siege"], "Suppress": "*"`), ordinary},
		{"a friendship starts where Friends says", usual + `"Friends": {"npc.bob": 60}, ` + pattern(`"Facts": "War", "Friendship": {"npc.bob": 60}, "Blocks": [<work @inn>]`), "04:00 rest@home 08:00 work@inn 17:00 rest@home"},
	} {
		t.Run(tt.rule, func(t *testing.T) {
			s := mustSchedule(t, ann(tt.members, "Schedules/Bob.json", testkit.Day("bob", usual)))
			if got := dayOf(s, schedule.Circumstances{Weather: "Rain", Facts: map[string]bool{"war": true}}); got != tt.want {
				t.Errorf("the day is %s, want %s", got, tt.want)
			}
		})
	}
}

func TestParticipants(t *testing.T) {
	meets := func(who, bob string) files {
		return ann(usual+`"Friends": {"player": 1}, "SocialRules": [{"RuleId": "social.tea", "Participants": `+who+`, "LocationId": "location.inn", "StartTime": "12:00", "EndTime": "13:00"}]`, "Schedules/Bob.json", bob)
	}
	bob := testkit.Day("bob", usual)
	table(t, []row{
		{"one without a schedule", meets(`"npc.bop"`, bob), want(`missing-reference …"npc.bob"?`)},
		{"one without the prefix", meets(`"bob"`, bob), want(`did you mean "npc.bob"?`)},
		{"nobody else", meets(`"npc.ann"`, bob), want("2 to 200 participants")},
		{"one whose file cannot be read", meets(`"npc.bob"`, "{"), want("syntax")},
		{"a friendship that differs", edit(meets(`"npc.bob"`, testkit.Day("bob", usual+`"Friends": {"npc.ann": 5}`)), "player", "npc.bob"), want("broken-rule")},
	})
}

func calendarOf(t *testing.T, text string) *schedule.Calendar {
	c := testkit.Open(t, ann(usual, "throng.json", `{"Calendar": `+text+`}`))
	if err := c.SettingsErr(); err != nil {
		t.Fatal(err)
	}
	return c.Calendar()
}

func TestParseDate(t *testing.T) {
	calendar := calendarOf(t, `{"MarketDays": "Wednesday", "Holidays": [{"Name": "Harvest Market", "Days": "Market"}]}`)
	for text, want := range map[string]int{
		"Spring 4": 3, "4 spring": 3, "the 4th of Spring": 3, "Spring the 4th": 3, "spring_4": 3, "fall 1": 56, "Friday, Spring 5": 4, "Sat": 5, "Saturday, Winter": 89,
		"Market": 2, "Harvest Market": 2, "Winter 28, year 2": 223, "year 3": 224, "Tuesday y2": 113,
		"Spring 29": -1, "Spring 0": -1, "Tuesday, Spring 1": -1, "Spring 1, year 0": -1, "Smarch 3": -1, "Spring 99999999999999999999": -1,
	} {
		if day, err := calendar.ParseDate(text); (err != nil) != (want < 0) || err == nil && day != want {
			t.Errorf("%q is day %d (%v), want %d", text, day, err, want)
		}
	}
}

func TestDatesReadBack(t *testing.T) {
	for _, text := range []string{`{}`, `{"SeasonLength": [31, 30, 31, 1]}`, `{"Weekdays": ["Day"], "Seasons": ["Only"], "SeasonLength": 1}`,
		`{"Weekdays": ["High Day", "High", "Sunday", "Sol", "Sols"], "Seasons": ["New Year", "Sun", "Fall", "Autumn", "Été", "Time of the Wolf"], "SeasonLength": 3}`} {
		calendar := calendarOf(t, text)
		for day := range 2 * calendar.Period() {
			if got, err := calendar.ParseDate(calendar.Date(day).String()); got != day || err != nil {
				t.Fatalf("day %d is %q, which reads as %d (%v)", day, calendar.Date(day), got, err)
			}
		}
	}
}
