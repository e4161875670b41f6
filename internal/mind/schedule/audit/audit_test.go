package audit_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/throng/throng/internal/mind/schedule/audit"
	"github.com/throng/throng/internal/testkit"
)

type files = testkit.Files

// From home, the mill is 107 minutes away, and all else less than ten.
const places = `{"Locations": [
	{"LocationId": "location.home", "At": [0, 0, 0]}, {"LocationId": "location.shop", "At": [9, 0, 0]},
	{"LocationId": "location.inn", "At": [0, 0, 9]}, {"LocationId": "location.mill", "At": [300, 0, 0]},
	{"LocationId": "location.anvil", "At": [5, 0, 5], "Capacity": 1, "Activities": "Work"},
	{"LocationId": "location.bench", "At": [-5, 0, 5], "Capacity": 2}]}`

const usual = `"Blocks": [<work 8:00-17:00 @shop Work>, <rest 17:00-08:00 @home Sleep>], `

// town returns a pack in which ann, bob and cy have some schedules.
func town(members ...string) files {
	pack := files{"Locations/All.json": places}
	for i, text := range members {
		name := [...]string{"ann", "bob", "cy"}[i]
		pack["Schedules/"+name+".json"] = testkit.Day(name, text)
	}
	return pack
}

func with(pack files, path, text string) files {
	pack = maps.Clone(pack)
	pack[path] = text
	return pack
}

type row struct {
	rule string
	pack files
	want []string
}

func want(texts ...string) []string { return texts }

func table(t *testing.T, rows []row) {
	for _, tt := range rows {
		t.Run(tt.rule, func(t *testing.T) { testkit.Faults(t, testkit.Check(t, tt.pack), tt.want...) })
	}
}

func pattern(id, members string) string {
	return fmt.Sprintf(`{"RuleId": "pattern.%s", %s},`, id, members)
}

func patterns(list ...string) string { return `"DayPatterns": [` + strings.Join(list, "") + `], ` }

// variations takes an id and some members, in turn.
func variations(list ...string) string {
	text := `"Variations": [`
	for i := 0; i < len(list); i += 2 {
		text += fmt.Sprintf(`{"RuleId": "variation.%s", "Chance": 0.01, %s},`, list[i], list[i+1])
	}
	return text + "], "
}

func rain(members string) string {
	return `"WeatherRules": [{"RuleId": "weather.rain", "Weather": "Rain", ` + members + `}], `
}

func tea(members string) string {
	return `"SocialRules": [{"RuleId": "social.tea", "Participants": "npc.bob", "LocationId": "location.inn", "StartTime": "15:00", "EndTime": "16:00", ` + members + `}], `
}

func TestGuarantee7RareDaysAreChecked(t *testing.T) {
	const full = `"bRequireFullDayCoverage": true, ` + usual
	table(t, []row{
		{"a sound schedule is silent", town(full + variations("long", `"Blocks": [<work -18:00>, <rest 18:00->]`) + rain(`"Blocks": [<work @home>]`)), nil},
		{"one day of the year", town(full + patterns(pattern("eve", `"Days": "Winter 28", "Blocks": [<work -12:00>]`))),
			want("error gap `pattern.eve` no block covers 12:00 to 17:00 (300 minutes) on Sunday, Winter 28;")},
		{"a weekday that meets a date only in a later year", with(town(full+patterns(pattern("odd", `"Days": "Monday", "Unless": {"Days": "2-30"}, "Seasons": "Summer", "Suppress": "block.work"`))),
			"throng.json", `{"Calendar": {"SeasonLength": 30}}`), want("error gap … on Monday, Summer 1, year 6;")},
		{"a day, a chance and a weather together", town(full + patterns(pattern("nap", `"Days": "Wednesday", "Blocks": [<nap 13:00-15:00 @home Sleep>]`)) +
			variations("lie_in", `"Blocks": [<nap 14:00->]`) + rain(`"Blocks": [<nap -14:00>]`)),
			want("error bad-time `14:00` this leaves block.nap no length…on Wednesday, Spring 3, in Rain, with variation.lie_in;")},
		{"a block that two changes turn inside out", town(usual + variations("late", `"Blocks": [<work 13:00->, <rest -13:00>]`) + rain(`"Blocks": [<work -12:00>, <rest 12:00->]`)),
			want("warning bad-time `12:00` this has block.work end before it starts…in Rain, with variation.late")},
		{"an end that is meant for the afternoon", town(usual + rain(`"Blocks": [<work -3:00>]`)), want("warning bad-time `3:00` …from 08:00 to 03:00 the next day")},
		{"a fact", town(full + patterns(pattern("ill", `"Facts": "Ill", "Suppress": "block.work"`))), want(`error gap … on Monday, Spring 1, with the fact "ill";`)},
		{"a friendship", town(full + patterns(pattern("fond", `"Friendship": {"player": 6}, "Blocks": [<work -18:00>]`))),
			want("error overlap `block.work` …17:00 to 18:00…with a friendship of 6 between npc.ann and player;")},
		{"a weather that no rule names", town(full + patterns(pattern("fine", `"Weather": "Clear"`), pattern("other", `"Suppress": "block.work"`))), want("error gap …in Fog;")},
		{"but not if the calendar lists them all", with(town(full+patterns(pattern("any", `"Weather": ["Clear", "Rain"]`), pattern("other", `"Suppress": "block.work"`))),
			"throng.json", `{"Calendar": {"Weathers": ["Clear", "Rain"]}}`), want("never-applies `pattern.other`")},
		{"a partner who is not in the world", town(`"Blocks": [<work 08:00-15:00 @shop Work>, <rest 16:00-08:00 @home Sleep>], `+tea(""), usual),
			want("warning gap `schedule.ann` no block covers 15:00 to 16:00…, without npc.bob")},
	})
}

func TestGuarantee8DeadRulesAreReported(t *testing.T) {
	const move = `"Blocks": [<work @inn>]`
	table(t, []row{
		{"no chance", town(usual + patterns(pattern("a", `"Chance": 0, `+move))), want("never-applies `0` pattern.a never applies: its Chance is 0")},
		{"days outside its seasons", town(usual + patterns(pattern("a", `"Days": "Spring 4", "Seasons": "Winter", `+move))), want("`Winter` …none of its Days lies in its Seasons")},
		{"no market", town(usual + patterns(pattern("a", `"Days": "Market", `+move))), want("`Market` …has no MarketDays")},
		{"an Unless that always holds", town(usual + patterns(pattern("a", `"Friendship": {"player": 6}, "Unless": {"Friendship": {"player": 4}}, `+move))), want("so does its Unless")},
		{"a band of friendship", town(usual + patterns(pattern("a", `"Friendship": {"player": 4}, "Unless": {"Friendship": {"player": 4.5}}, `+move))), nil},
		{"a pattern behind a wider one", town(usual + patterns(pattern("other", `"Days": "Monday", `+move), pattern("weekend", `"Days": "Weekend", `+move), pattern("sunday", `"Days": "Sunday", `+move))),
			want("`pattern.sunday` pattern.sunday never applies: it is always hidden by pattern.weekend, as on Sunday, Spring 7")},
		{"a pattern behind two", town(usual + patterns(pattern("ill", `"Facts": "ill", `+move), pattern("sat", `"Days": "Saturday", `+move), pattern("sun", `"Days": "Sunday", `+move), pattern("weekend", `"Days": "Weekend", `+move))),
			want("hidden by pattern.sat and pattern.sun")},
		{"a higher friendship behind a lower", town(usual + patterns(pattern("six", `"Friendship": {"player": 6}, `+move), pattern("eight", `"Friendship": {"player": 8}, `+move))), want("`pattern.eight` …hidden by pattern.six")},
		{"a pattern behind a chance", town(usual + patterns(pattern("maybe", `"Chance": 0.99, `+move), pattern("else", move))), nil},
		{"an empty pattern that shields", town(usual + patterns(pattern("monday", `"Days": "Monday"`), pattern("else", move))), nil},
		{"a pattern that shields by repeating the ordinary day", town(usual + patterns(pattern("monday", `"Days": "Monday", "Blocks": [<work @shop>]`), pattern("else", move))), nil},
		{"a friendship that the host has yet to raise", town(usual+tea(`"MinFriendship": 80`), usual), nil},
		{"a change to what is there already", town(usual + rain(`"Blocks": [<work @shop>]`)), want("`weather.rain` weather.rain never has any effect")},
		{"a change that is always undone", town(usual + variations("a", `"Weather": "Rain", `+move) + rain(`"Blocks": [<work @home>]`)), want("`variation.a` …never has any effect")},
		{"a change to a block that its days lack", town(usual + patterns(pattern("sun", `"Days": "Sunday", "Blocks": [<pray 10:00-11:00 @inn Sit>]`)) + rain(`"Days": "Monday", "Blocks": [<pray @home>]`)),
			want("`weather.rain` …none of its days has block.pray")},
		{"one such change among others", town(usual + patterns(pattern("sun", `"Days": "Sunday", "Blocks": [<pray 10:00-11:00 @inn Sit>]`)) + rain(`"Days": "Monday", "Blocks": [<pray @home>, <work @home>]`)),
			want("`block.pray` no day of this rule has block.pray")},
		{"a block under another, and not what changes it", town(`"Blocks": [<all 00:00-24:00 @home Idle | "Priority": 5>, <lunch 12:00-13:00 @inn Eat>], ` + rain(`"Blocks": [<lunch @shop>]`)),
			want("`block.lunch` block.lunch never wins a minute: it is hidden by block.all")},
		{"a block that shows only in the rain", town(`"Blocks": [<all 00:00-24:00 @home Idle | "Priority": 5>, <lunch 12:00-13:00 @inn Eat>], "Fallback": {}, ` + rain(`"Suppress": "block.all"`)), nil},
		{"a block that is always taken out", town(usual + `"Fallback": {}, ` + patterns(pattern("always", `"Suppress": "block.work"`))), want("`block.work` …hidden by pattern.always")},
		{"a block that is always put back", town(usual + patterns(pattern("always", `"Suppress": "*", "Blocks": [<work @inn>, <rest>]`))), nil},
		{"twins are an overlap, and no more", town(`"Blocks": [<a 00:00-24:00 @home Idle>, <b 00:00-24:00 @inn Idle>]`), want("warning overlap")},
		{"a meeting that nobody can keep", town(`"Blocks": [<all 00:00-24:00 @home Idle | "Priority": 60>], `+tea(""), `"Blocks": [<all 00:00-24:00 @home Idle | "Priority": 60>]`),
			want("`social.tea` social.tea never has any effect: its block is hidden by block.all")},
	})
}

func TestGuarantee9GapsAndActivities(t *testing.T) {
	const work = `"Blocks": [<work 8:00-17:00 @anvil Work>], `
	table(t, []row{
		{"a gap needs a fallback", town(work), want("warning gap `schedule.ann` no block covers 17:00 to 08:00 (900 minutes) on Monday, Spring 1…Fallback")},
		{"with one it is fine", town(work + `"Fallback": {"LocationId": "location.home"}`), nil},
		{"a rule's gap is laid at its door", town(usual + rain(`"Suppress": "block.work"`)), want("warning gap `weather.rain` no block covers 08:00 to 17:00")},
		{"one fault is one message, whatever else varies", town(usual + variations("a", `"Blocks": [<work @inn>]`, "b", `"Blocks": [<work -16:00>]`, "c", `"Blocks": [<rest Idle | "StartTime": "17:00">]`)),
			want("gap `variation.b`…on Monday, Spring 1, with variation.b,")},
		{"a block", town(`"Blocks": [<all 00:00-24:00 @anvil Sleep>], ` + rain(`"Blocks": [<all | "Animation": "Snore">]`)), want("error unsupported-activity `location.anvil` location.anvil does not support Sleep")},
		{"a rule moves it", town(usual + rain(`"Blocks": [<rest @anvil>]`)), want("unsupported-activity `location.anvil` …in Rain")},
		{"one rule moves it, and another changes it", town(usual + variations("forge", `"Blocks": [<work @anvil>]`) + rain(`"Blocks": [<work Sit>]`)), want("unsupported-activity `Sit` …in Rain, with variation.forge")},
		{"but never on one day", town(usual + variations("forge", `"Weather": "Clear", "Blocks": [<work @anvil>]`) + rain(`"Blocks": [<work Sit>]`)), nil},
		{"idling can be done anywhere", town(work + `"Fallback": {"ActivityType": "idle"}`), nil},
		{"a fallback with a place", town(work + `"Fallback": {"LocationId": "location.anvil", "Activity": "Sit"}`), want("unsupported-activity …block.idle")},
		{"a fallback that stays", town(work + `"Fallback": {"Activity": "Sit"}`), want("unsupported-activity `Sit` location.anvil")},
		{"an interruption", town(usual + `"Interruptions": [{"InterruptionId": "interruption.faint", "LocationId": "location.anvil", "Activity": "Sleep"}]`), want("unsupported-activity …interruption.faint")},
		{"an entry that names nothing", with(town(usual), "Locations/More.json", `{"Locations": [{"LocationId": "location.cot", "At": [1, 0, 1], "Activities": ["Slepp", "socialize", "Schedule.Activity.Eat"]}]}`),
			want(`warning matches-nothing …"Slepp"; did you mean "Sleep"?`)},
		{"a meeting, once for all", town(usual+strings.Replace(tea(""), "inn", "anvil", 1), usual), want("double-booked", "unsupported-activity")},
	})
}

func TestLate(t *testing.T) {
	const night = `<rest 17:00-08:00 @home Sleep>`
	table(t, []row{
		{"a long way with time for it", town(`"Blocks": [<work 8:00-17:00 @mill Work>, ` + night + `]`), nil},
		{"a long way without", town(`"Blocks": [<eat 8:00-9:00 @home Eat>, <buy 9:00-10:00 @shop Idle>, <work 10:00-17:00 @mill Work>, ` + night + `]`),
			want("warning late `block.work` npc.ann is 43 min late for block.work at 10:00 on Monday, Spring 1: the way from location.shop to location.mill is 291 blocks and takes 1 h 43 min; bring the places nearer, raise WalkSpeed, or start it well after 10:43")},
		{"a longer day mends it", with(town(`"Blocks": [<buy 8:00-9:00 @shop Idle>, <work 9:00-17:00 @mill Work>, `+night+`]`), "throng.json", `{"World": {"DayLength": 2880}}`), nil},
		{"one delay is not handed on", town(`"Blocks": [<buy 8:00-9:00 @shop Idle>, <work 9:00-11:00 @mill Work>, <eat 11:00-17:00 @inn Eat>, ` + night + `]`), want("late `block.work`")},
		{"who sets off at the start is not late", town(`"Blocks": [<work 8:00-17:00 @mill Work | "LeaveEarly": false>, ` + night + `]`), nil},
		{"unless the block is over by then", town(`"Blocks": [<work 8:00-9:00 @mill Work | "LeaveEarly": false>, <rest 9:00-08:00 @home Sleep | "LeaveEarly": false>]`),
			want("late `block.work` npc.ann cannot get to block.work before it ends at 09:00")},
		{"a block goes on past the day's start", town(`"Blocks": [<work 03:30-9:00 @mill Work | "LeaveEarly": false>, <rest 9:00-03:30 @home Sleep>]`), nil},
		{"a far fallback that is never walked to", town(`"Blocks": [<work 8:00-12:00 @shop Work>, <rest 12:10-08:00 @home Sleep>], "Fallback": {"LocationId": "location.mill"}`), nil},
		{"from one day's end to the next one's start", town(`"Blocks": [<rest 00:00-24:00 @home Sleep>], ` + patterns(
			pattern("dance", `"Days": "Friday", "Blocks": [<dance 03:30-04:00 @inn Idle>]`), pattern("grind", `"Days": "Saturday", "Blocks": [<grind 04:00-9:00 @mill Work>]`))),
			want("late `block.grind` …on Saturday, Spring 6: the way from location.inn")},
		{"but only if they follow each other", town(`"Blocks": [<rest 00:00-24:00 @home Sleep>], ` + patterns(
			pattern("dance", `"Days": "Friday", "Blocks": [<dance 03:30-04:00 @inn Idle>]`), pattern("grind", `"Days": "Sunday", "Blocks": [<grind 04:00-9:00 @mill Work>]`))), nil},
		{"luck differs from day to day", town(`"Blocks": [<rest 00:00-24:00 @home Sleep>], ` + patterns(
			pattern("dance", `"Chance": 0.5, "Blocks": [<dance 03:30-04:00 @inn Idle>]`), pattern("grind", `"Days": "Sunday", "Blocks": [<grind 04:00-9:00 @mill Work>]`))),
			want("on Sunday, Spring 7, after a day with pattern.dance:")},
		{"a scene in the middle of a block", town(usual+tea(`"SuppressCommands": true`), usual), nil},
		{"a scene up to the next block", town(usual+strings.Replace(tea(`"SuppressCommands": true`), "16:00", "17:00", 1), `"Blocks": [<all 00:00-24:00 @inn Idle>]`),
			want("late `block.rest` …SuppressCommands keeps the NPC until 17:00")},
	})
}

func TestDoubleBooked(t *testing.T) {
	const forge, sit = `"Blocks": [<work @anvil>]`, `"Blocks": [<work 8:00-17:00 @bench Sit>, <rest 17:00-08:00 @home Sleep>]`
	on := func(when string) string { return usual + patterns(pattern("forge", when+", "+forge)) }
	stools := func(second string) string {
		return `{"Locations": [{"LocationId": "location.bench", "At": [-5, 0, 5], "Capacity": 1}, {"LocationId": "location.stool", "Capacity": 1, "At": ` + second + `}, {"LocationId": "location.home", "At": [0, 0, 0]}]}`
	}
	table(t, []row{
		{"two on two seats", town(sit, sit), nil},
		{"three on two", town(sit, sit, strings.Replace(sit, "8:00-17:00 @bench Sit>", "12:00-17:00 @bench Sit>, <wait 8:00-12:00 @bench Idle>", 1)),
			want("warning double-booked `block.work` npc.ann, npc.bob and npc.cy need 3 seats at location.bench, which has 2, from 12:00 to 17:00 on Monday, Spring 1")},
		{"a night is one booking", town(`"Blocks": [<work 22:00-06:00 @anvil Work>], "Fallback": {}`, `"Blocks": [<work 23:00-07:00 @anvil Work>], "Fallback": {}`), want("from 23:00 to 06:00")},
		{"one after the other", town(`"Blocks": [<work 8:00-12:00 @anvil Work>], "Fallback": {}`, `"Blocks": [<work 12:00-17:00 @anvil Work>], "Fallback": {}`), nil},
		{"on different days", town(on(`"Days": "Weekday"`), on(`"Days": "Weekend"`)), nil},
		{"on days that meet", town(on(`"Days": "Tuesday"`), on(`"Seasons": "Autumn"`)), want("on Tuesday, Autumn 2")},
		{"in different weathers", town(on(`"Weather": "Rain"`), on(`"Unless": {"Weather": "Rain"}`)), nil},
		{"chances can coincide", town(on(`"Chance": 0.1`), usual+variations("smith", forge)), want("with pattern.forge and variation.smith")},
		{"facts are shared", town(on(`"Facts": "war"`), on(`"Unless": {"Facts": "war"}`)), nil},
		{"so are friendships", town(on(`"Friendship": {"npc.bob": 5}`), on(`"Unless": {"Friendship": {"npc.ann": 3}}`)), nil},
		{"one NPC with two schedules", with(town(on(`"Days": "Monday"`)), "Schedules/second.json", strings.Replace(testkit.Day("ann", on(`"Days": "Monday"`)), "schedule.ann", "schedule.other", 1)), nil},
		{"two locations on one block", with(town(sit, strings.Replace(sit, "bench", "stool", 1)), "Locations/All.json", stools("[-4.5, 0, 5.5]")), want("location.bench and location.stool, whose seats lie in the same blocks")},
		{"and on two", with(town(sit, strings.Replace(sit, "bench", "stool", 1)), "Locations/All.json", stools("[-4, 0, 5]")), nil},
	})
}

func TestAbsentPartner(t *testing.T) {
	busy := func(when string) string {
		return usual + patterns(pattern("busy", when+`, "Blocks": [<audit 15:30-17:00 @shop Work | "Priority": 70>]`))
	}
	table(t, []row{
		{"both come", town(usual+tea(""), usual), nil},
		{"one has something more pressing", town(usual+tea(""), busy(`"Days": "Friday"`)),
			want("warning absent-partner `social.tea` npc.ann is at social.tea without npc.bob from 15:30 to 16:00 on Friday, Spring 5: block.audit keeps that one at location.shop")},
		{"but on other days", town(usual+tea(`"Days": "Monday"`), busy(`"Days": "Friday"`)), nil},
		{"both have, on the same days", town(busy(`"Facts": "audit"`)+tea(""), busy(`"Facts": "audit"`)), nil},
		{"one has another meeting", town(usual+tea(""), usual, usual+strings.NewReplacer("tea", "chess", "inn", "home").Replace(tea(`"Priority": 60`))), want("`social.tea` …block.social.chess keeps")},
		{"one cannot get there", town(usual+tea(""), `"Blocks": [<fetch 14:50-15:00 @mill Idle | "Priority": 1>, <rest 00:00-24:00 @inn Idle | "LeaveEarly": false>]`), want("absent-partner `social.tea` npc.bob cannot get to social.tea before it ends")},
	})
}

func TestNoWay(t *testing.T) {
	// A closed cell, and a wall with a way round it.
	pack := func(members ...string) files {
		return with(with(town(members...), "Maps/Yard.json", `{"Rows": ["#####..#.", "#...#..#.", "#####..#."]}`), "Locations/All.json", `{"Map": "Yard", "Locations": [
			{"LocationId": "location.cell", "At": [2.5, 0, 1.5]}, {"LocationId": "location.home", "At": [6, 0, 1]}, {"LocationId": "location.shop", "At": [9, 0, 1]}]}`)
	}
	table(t, []row{
		{"the one that is cut off is blamed, once", pack(usual+rain(`"Blocks": [<work @cell>]`), strings.Replace(usual, "shop", "cell", 1)), want("error no-way `[2.5, 0, 1.5]` no way leads to location.cell")},
		{"also when there are only two", with(pack(strings.Replace(usual, "shop", "cell", 1)), "Locations/All.json", `{"Map": "Yard", "Locations": [
			{"LocationId": "location.cell", "At": [2.5, 0, 1.5]}, {"LocationId": "location.home", "At": [6, 0, 1]}]}`), want("no way leads to location.cell")},
		{"an interruption's", pack(usual + `"Interruptions": [{"InterruptionId": "interruption.arrest", "LocationId": "location.cell"}]`), want("error no-way")},
		{"one that nobody uses", pack(usual), want("warning no-way …location.cell")},
		{"a prisoner needs no way", pack(usual, `"Blocks": [<all 00:00-24:00 @cell Idle>]`), nil},
		{"the host's terrain is not judged", with(town(usual), "Locations/All.json", `{"HostTerrain": true, "Locations": [
			{"LocationId": "location.home", "At": [0, 64, 0]}, {"LocationId": "location.shop", "At": [9, -30, 0]}]}`), nil},
	})
}

// hourly returns a day of 24 blocks, and a variation for each of some.
func hourly(count int, change func(hour int) string) string {
	var blocks, rules []string
	for hour := range 24 {
		blocks = append(blocks, fmt.Sprintf("<%c %02d:00-%02d:00 @home Idle>", 'a'+hour, hour, hour+1))
	}
	for hour := range count {
		rules = append(rules, fmt.Sprintf("%c", 'a'+hour), change(hour))
	}
	return `"Blocks": [` + strings.Join(blocks, ",") + "], " + variations(rules...)
}

func TestManyRules(t *testing.T) {
	apart := func(hour int) string { return fmt.Sprintf(`"Blocks": [<%c @shop>]`, 'a'+hour) }
	table(t, []row{
		{"rules for different hours need not be combined", town(hourly(24, apart)), nil},
		{"yet two of them can make a walk too long", town(`"WalkSpeed": 0.2, ` + hourly(24, func(hour int) string {
			return strings.Replace(apart(hour), "@shop", map[int]string{9: "@shop", 10: "@inn"}[hour]+" Sit", 1)
		})), want("late `block.j` …next to no time", "late `block.k` …with variation.j and variation.k", "late `block.k` …next to no time")},
		{"those for the same hours are, up to a limit", town(hourly(20, func(hour int) string { return fmt.Sprintf(`"Blocks": [<a | "Dialogue": "line%d">]`, hour) })),
			want("warning limit `schedule.ann` these rules combine in too many ways")},
	})
}

func TestTry(t *testing.T) {
	book := testkit.Open(t, town(usual+patterns(pattern("sun", `"Days": "Sunday"`), pattern("sat", `"Days": "Weekend"`))+
		variations("dry", `"Weather": "Clear", "Blocks": [<work @inn>]`)+rain(`"Blocks": [<work @home>]`))).Book()
	if got := audit.Try(book.Schedules[0]); got != (audit.Tried{Days: 9, Whole: true}) {
		t.Errorf("three kinds of date, each plain, dry or wet, are %+v", got)
	}
}
