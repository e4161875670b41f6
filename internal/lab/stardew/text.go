package stardew

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/schedule"
)

// dayStart is the minute at which the pack's day begins: between the game's last, 02:00, and its first, 06:00.
const dayStart = 4 * 60

var (
	rains    = []string{"Rain", "Storm", "GreenRain"}
	weathers = slices.Concat([]string{"Clear", "Wind", "Snow"}, rains)
)

// start returns the minutes from the midnight before the day.
func (s stop) start() int { return max(s.time/100*60+s.time%100, dayStart) }

func endOf(stops []stop, i int) int {
	if i+1 < len(stops) {
		return stops[i+1].start()
	}
	return dayStart + schedule.DayMinutes
}

func clock(minute int) string { return fmt.Sprintf("%02d:%02d", minute/60%24, minute%60) }

// oneOrMore writes a list, without its brackets if it has one item.
func oneOrMore(items []string) string {
	if len(items) == 1 {
		return items[0]
	}
	return "[" + strings.Join(items, ", ") + "]"
}

func quoted(texts []string) string {
	var items []string
	for _, text := range texts {
		items = append(items, jsondoc.Compact(text))
	}
	return oneOrMore(items)
}

// comment keeps a user's text on the comment's line.
func comment(indent, text string) string {
	return indent + "// " + strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.In(r, unicode.Zl, unicode.Zp) {
			return ' '
		}
		return r
	}, text) + "\n"
}

func writeSettings() string {
	var holidays []string
	for _, f := range festivals {
		holidays = append(holidays, fmt.Sprintf(`      { "Name": %q, "Days": "%s %d-%d" }`, f.name, seasons[f.season], f.first, f.first+f.days-1))
	}
	return fmt.Sprintf(`{
  "World": { "DayLength": %d },
  "Calendar": {
    "Weekdays": %s,
    "Seasons": %s,
    "SeasonLength": %d,
    "Holidays": [
%s
    ],
    "Weathers": %s,
    "DayStart": %q
  }
}
`, dayLength, quoted(weekdays), quoted(seasons), seasonDays, strings.Join(holidays, ",\n"), quoted(weathers), clock(dayStart))
}

func writeLocations(g *ground) string {
	var sections []string
	for _, m := range g.maps {
		title := fmt.Sprintf("The map %s, whose tile 0, 0 is the block at x = %d, z = %d.", jsondoc.Compact(m.name), m.origin[0], m.origin[1])
		if m.homeOf != nil {
			title = fmt.Sprintf("The home of %s, which the files do not locate.", m.homeOf.name)
		}
		var lines []string
		for _, s := range slices.SortedFunc(maps.Keys(m.spots), func(a, b spot) int { return cmp.Or(a.x-b.x, a.y-b.y, a.facing-b.facing) }) {
			lines = append(lines, fmt.Sprintf(`    { "LocationId": %s, "At": [%d.5, 0, %d.5], "Facing": %q }`,
				jsondoc.Compact(m.locationID(s)), m.origin[0]+s.x, m.origin[1]+s.y, compass[s.facing]))
		}
		sections = append(sections, comment("    ", title)+strings.Join(lines, ",\n"))
	}
	return "{\n  \"Locations\": [\n" + strings.Join(sections, ",\n\n") + "\n  ]\n}\n"
}

// scheduleWriter writes one character's file.
type scheduleWriter struct {
	*character
	ground  *ground
	ruleIDs map[string]int
	onMap   map[string][]string // the ids of the blocks on each map
	size    int                 // as the limit on blocks counts it
}

func writeSchedule(c *character, g *ground, log *diag.Log) string {
	w := &scheduleWriter{character: c, ground: g, ruleIDs: map[string]int{}, onMap: map[string][]string{}}
	tooLarge := func() bool {
		if w.size > schedule.MaxBlocks || len(c.patterns)+len(c.swaps) > schedule.MaxRules {
			log.Error(diag.Limit, c.at, "the plans of %s come to more than the %d blocks or %d rules that a schedule can have", c.name, schedule.MaxBlocks, schedule.MaxRules)
			return true
		}
		return false
	}
	var patterns, swaps []string
	for _, p := range c.patterns {
		if patterns = append(patterns, w.pattern(p)); tooLarge() {
			return ""
		}
	}
	for _, sw := range c.swaps {
		if swaps = append(swaps, w.swap(sw)); tooLarge() {
			return ""
		}
	}
	var b strings.Builder
	fmt.Fprintf(&b, `{
  "ScheduleId": %s,
  "NpcId": %s,
  "WalkSpeed": %d,
  // At home before the first stop, and on a day without a plan.
  "Fallback": { "BlockId": "block.home", "LocationId": %s },
  "Blocks": []`, jsondoc.Compact(schedule.SchedulePrefix+c.id()), jsondoc.Compact(schedule.NpcPrefix+c.id()), g.walkSpeed(c), jsondoc.Compact(g.locationID(c, c.home)))
	if patterns != nil {
		fmt.Fprintf(&b, ",\n  // In the game's order of precedence: the first that applies is the day.\n  \"DayPatterns\": [\n%s\n  ]", strings.Join(patterns, ",\n"))
	}
	if swaps != nil {
		fmt.Fprintf(&b, ",\n  \"Variations\": [\n%s\n  ]", strings.Join(swaps, ",\n"))
	}
	b.WriteString("\n")
	for _, p := range c.needless {
		b.WriteString(comment("  ", "Where "+keysOf(p.path, " -> ")+" gives no plan, no pattern is needed."))
	}
	for _, e := range c.entries {
		for _, v := range e.versions {
			if v.unread() || e.outcome != "" && v.plan != nil {
				b.WriteString(comment("  ", "Left out, since "+cmp.Or(e.outcome, "only Content Patcher knows its token's value")+":"))
				b.WriteString(comment("  ", jsondoc.Compact(e.key)+": "+jsondoc.Compact(v.value.Str)))
			}
		}
	}
	return b.String() + "}\n"
}

// ruleID names a rule after the keys that it goes through.
func (w *scheduleWriter) ruleID(stage schedule.Stage, name string) string {
	id := stage.Prefix() + slug(name)
	for w.ruleIDs[fold(id)]++; w.ruleIDs[fold(id)] > 1; w.ruleIDs[fold(id)]++ {
		id = fmt.Sprint(id, ".case", w.ruleIDs[fold(id)])
	}
	return jsondoc.Compact(id)
}

// conditions writes the keys that say when a branch holds, each after a comma.
func (w *scheduleWriter) conditions(o *occasion, b branch) string {
	var keys, unless []string
	if o.days != nil {
		keys = append(keys, `"Days": `+quoted(o.days))
	}
	if b.seasons != allSeasons && !o.dated {
		keys = append(keys, `"Seasons": `+quoted(b.seasons.names()))
	}
	switch o.sky {
	case dry:
		unless = append(unless, `{ "Weather": `+quoted(rains)+` }`)
	case wet:
		keys = append(keys, `"Weather": `+quoted(rains))
	case greenRain:
		keys = append(keys, `"Weather": "GreenRain"`)
	}
	if o.rank == onHalfOfRain {
		keys = append(keys, `"Chance": 0.5`)
	}
	if o.rank.married() {
		b.facts = append([]string{marriedFact + w.slug}, b.facts...)
	}
	if b.facts != nil {
		keys = append(keys, `"Facts": `+quoted(b.facts))
	}
	if b.least > 0 {
		keys = append(keys, fmt.Sprintf(`"Friendship": { "player": %d }`, b.least))
	}
	if b.below <= maxHearts {
		unless = append(unless, fmt.Sprintf(`{ "Friendship": { "player": %d } }`, b.below))
	}
	for _, fact := range b.lacks {
		unless = append(unless, `{ "Facts": `+jsondoc.Compact(fact)+` }`)
	}
	if unless != nil {
		keys = append(keys, `"Unless": `+oneOrMore(unless))
	}
	return strings.Join(append([]string{""}, keys...), ", ")
}

func (w *scheduleWriter) pattern(p pattern) string {
	name, title := "married", "The keys below are not for a spouse, who has no plan on other days."
	if p.path != nil {
		name, title = keysOf(p.path, "."), "From "+keysOf(p.path, " -> ")
		if p.occasion.rank == onWeekdayOfAnySeason {
			name, title = name+".anyseason", title+", in the other seasons"
		}
		if p.stops == nil {
			title += ": no plan"
		}
	}
	text := comment("    ", title) + `    { "RuleId": ` + w.ruleID(schedule.DayPattern, name) + w.conditions(p.occasion, p.branch) + `, "Suppress": "*"`
	if w.size += 1 + len(p.stops); p.stops == nil {
		return text + " }"
	}
	var lines []string
	taken := map[string]bool{}
	for i, s := range p.stops {
		// The id says where the stop is. Without separators, no part of a map's name can pass for an order.
		id := schedule.BlockPrefix + "at" + separators.Replace(w.ground.byName[mapKey(w.character, s.spot)].slug) + "." + s.tile()
		activity := "Idle"
		if s.bed {
			id, activity = schedule.BlockPrefix+"bed", "Sleep"
		} else if s.animation != "" {
			activity = "Custom"
		}
		if taken[id] {
			id += fmt.Sprintf(".from%dh", s.time)
		}
		if taken[id] = true; !s.bed {
			w.onMap[fold(s.onMap)] = append(w.onMap[fold(s.onMap)], id)
		}
		start, end := clock(s.start()), clock(endOf(p.stops, i))
		if start == end {
			start, end = "00:00", "24:00"
		}
		lines = append(lines, fmt.Sprintf(`      { "StartTime": %q, "EndTime": %q, "LeaveEarly": %t, "BlockId": %s, "Activity": %q, %s }`,
			start, end, s.arrive, jsondoc.Compact(id), activity, w.doing(s)))
	}
	return text + ", \"Blocks\": [\n" + strings.Join(lines, ",\n") + "\n    ] }"
}

func (w *scheduleWriter) doing(s stop) string {
	text := `"LocationId": ` + jsondoc.Compact(w.ground.locationID(w.character, s.spot))
	if s.animation != "" {
		text += `, "Animation": ` + jsondoc.Compact(s.animation)
	}
	if s.dialogue != "" {
		text += `, "Dialogue": ` + jsondoc.Compact(s.dialogue)
	}
	return text
}

func (w *scheduleWriter) swap(sw swap) string {
	var lines []string
	doing := w.doing(sw.stops[0])
	if sw.stops[0].animation != "" {
		doing = `"Activity": "Custom", ` + doing
	}
	for _, id := range slices.Compact(slices.Sorted(slices.Values(w.onMap[fold(sw.onMap)]))) {
		lines = append(lines, fmt.Sprintf(`      { "BlockId": %s, %s }`, jsondoc.Compact(id), doing))
	}
	w.size += len(lines)
	return comment("    ", "From "+sw.entry.key) + fmt.Sprintf("    { \"RuleId\": %s%s, \"Chance\": 1, \"Blocks\": [\n%s\n    ] }",
		w.ruleID(schedule.Variation, sw.entry.key), w.conditions(new(occasion), sw.branch), strings.Join(lines, ",\n"))
}
