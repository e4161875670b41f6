package audit_test

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/rng"
	"github.com/throng/throng/internal/testkit"
)

// author writes small packs at random.
type author struct {
	rng.Stream
	chances int
}

func (a *author) pick(choices ...string) string { return choices[a.Intn(len(choices))] }

func (a *author) place() string {
	return a.pick("home", "shop", "inn", "mill", "anvil", "bench", "bench")
}

func (a *author) hours() string {
	start := a.Intn(24)
	return fmt.Sprintf("%02d:00-%02d:00", start, (start+1+a.Intn(6))%24)
}

func (a *author) block(id, hours string) string {
	return fmt.Sprintf(`<%s %s @%s %s | "Priority": %s, "LeaveEarly": %s>`, id, hours, a.place(), a.pick("Work", "Work", "Sit", "Idle"), a.pick("0", "1", "2", "60"), a.pick("true", "true", "false"))
}

func (a *author) when(depth int) string {
	text := a.pick("", "", `"Days": "Weekend", `, `"Days": "Ash", `, `"Days": ["Birch", "Wet 1"], `, `"Seasons": "Dry", `) +
		a.pick("", "", "", `"Facts": "war", `, `"Weather": "Rain", `, `"Friendship": {"npc.bob": 20}, `, `"Friendship": {"npc.bob": 40}, `)
	if depth < 2 && a.Intn(4) == 0 {
		text += `"Unless": {` + a.when(depth+1) + `}, `
	}
	return text
}

func (a *author) chance() string {
	if a.chances == 3 || a.Intn(2) == 0 {
		return `"Chance": 1, `
	}
	a.chances++
	return `"Chance": 0.5, `
}

func (a *author) rule(id, when string) string {
	target := a.pick("a", "b", "c")
	return fmt.Sprintf(`{"RuleId": %q, %s%s%s}`, id, a.chance(), when, a.pick(`"Suppress": "block.`+target+`"`,
		`"Blocks": [<`+target+` @`+a.place()+`>]`, `"Blocks": [<`+target+` `+a.hours()+`>]`, `"Blocks": [`+a.block(id, a.hours())+`]`))
}

// pack returns three schedules. Padding gives the first so many rules more, all harmless, that not all can be combined.
func (a *author) pack(padded bool) files {
	var members []string
	for _, name := range []string{"ann", "bob", "cy"} {
		blocks, pads := a.block("a", "22:00-08:00")+","+a.block("b", "08:00-15:00")+","+a.block("c", a.pick("15:00-22:00", a.hours())), ""
		for i := 0; i < 11 && padded && name == "ann"; i++ {
			blocks += fmt.Sprintf(`, <pad_%c 01:%02d-01:%02d @home Idle | "Priority": 99>`, 'a'+i, i, i+1)
			pads += fmt.Sprintf(`, {"RuleId": "variation.pad_%c", "Chance": 0.1, "Blocks": [<pad_%[1]c | "Dialogue": "hm">]}`, 'a'+i)
		}
		text := fmt.Sprintf(`"Blocks": [%s], "DayPatterns": [%s, %s], "Variations": [%s%s], "WeatherRules": [%s], %s`, blocks,
			a.rule("pattern.x_"+name, a.when(0)), a.rule("pattern.y_"+name, a.when(0)), a.rule("variation."+name, a.when(0)), pads,
			a.rule("weather."+name, `"Weather": "Rain", `), a.pick("", `"Fallback": {}, `, `"Fallback": {"LocationId": "location.bench", "Activity": "Sit"}, `))
		if start, end, _ := strings.Cut(a.hours(), "-"); name != "bob" && a.Intn(2) == 0 {
			text += fmt.Sprintf(`"SocialRules": [{"RuleId": "social.%s", "Participants": "npc.bob", "LocationId": "location.%s", "StartTime": %q, "EndTime": %q, "SuppressCommands": %s, %s%s}], `,
				name, a.place(), start, end, a.pick("true", "false", "false"), a.chance(), a.when(0))
		}
		// So few friendships differ that all can be tried.
		members = append(members, strings.ReplaceAll(text, `{"npc.bob":`, map[string]string{"ann": `{"npc.bob":`, "bob": `{"npc.ann":`, "cy": `{"npc.cy":`}[name]))
	}
	members[0] += `"Friends": {"npc.bob": 30}`
	members[2] = strings.NewReplacer(`"Friendship": {"npc.cy": 20}, `, "", `"Friendship": {"npc.cy": 40}, `, "").Replace(members[2])
	return with(town(members...), "throng.json", `{"Calendar": {"Weekdays": ["Ash", "Birch", "Cedar"], "Seasons": ["Wet", "Dry"], "SeasonLength": 2}}`)
}

type findings map[string]bool

func (f findings) add(words ...any) { f[strings.TrimSpace(fmt.Sprintln(words...))] = true }

// brute goes through every date, weather, fact, friendship, draw and absence.
type brute struct {
	book      *schedule.Book
	must, may findings // what the check has to report, and what it can besides
	plans     map[string]*schedule.Plan
	seen      map[any]bool
}

func (b *brute) first(key any) bool {
	defer func() { b.seen[key] = true }()
	return !b.seen[key]
}

func (b *brute) plan(s *schedule.Schedule, c *schedule.Circumstances) *schedule.Plan {
	rules, key := s.Choose(nil, c), s.ID
	for _, rule := range rules {
		key, b.seen[rule] = key+rule.ID, true
	}
	if b.plans[key] == nil {
		b.plans[key] = new(schedule.Plan)
		s.Lay(b.plans[key], rules, "")
		b.day(b.plans[key])
	}
	return b.plans[key]
}

func (b *brute) run() {
	var chancy []*schedule.Rule
	luck := map[*schedule.Rule]bool{}
	for _, s := range b.book.Schedules {
		for _, rule := range s.Rules {
			if luck[rule] = false; rule.Owner == s && rule.Chance == 0.5 {
				chancy = append(chancy, rule)
			}
		}
	}
	for n := range 2 * 2 * 3 * 5 {
		c := &schedule.Circumstances{Weather: [...]string{"Clear", "Rain"}[n%2], Facts: map[string]bool{"war": n/2%2 == 1}, Luck: luck, Present: map[string]int{},
			Friendships: map[schedule.Pair]float64{schedule.PairOf("npc.ann", "npc.bob"): float64(10 + n/4%3*20)}}
		for i, s := range b.book.Schedules {
			if [...]int{7, 3, 5, 6, 2}[n/12]>>i&1 != 0 {
				c.Present[s.ID], c.Present[s.NpcID] = 1, 1
			}
		}
		var before [][3]*schedule.Plan
		for c.Day = 0; c.Day <= b.book.Calendar.Period(); c.Day++ {
			var today [][3]*schedule.Plan
			for draws := range 1 << len(chancy) {
				for i, rule := range chancy {
					luck[rule] = draws>>i&1 != 0
				}
				var plans [3]*schedule.Plan
				for i, s := range b.book.Schedules {
					if c.Present[s.ID] > 0 {
						plans[i] = b.plan(s, c)
					}
				}
				if !slices.Contains(today, plans) {
					today = append(today, plans)
					b.together(plans, before)
				}
			}
			before = today
		}
	}
	for rule := range luck {
		if !b.seen[rule] && rule.Chance != 0.1 {
			b.must.add("dead", rule.ID)
		}
	}
	for _, s := range b.book.Schedules {
		for _, block := range s.Blocks {
			if !b.seen[s.ID+block.ID] && !b.may["overlap "+s.NpcID+" "+block.ID] {
				b.must.add("hidden", s.NpcID, block.ID)
			}
		}
	}
}

func (b *brute) day(p *schedule.Plan) {
	s := p.Schedule
	for _, segment := range p.Segments {
		for minute := segment.Start; segment.Laid == nil && !s.HasFallback && minute < segment.End; minute++ {
			b.must.add("gap", s.NpcID, b.book.Calendar.Clock(minute)[:2])
		}
		if b.seen[s.ID+segment.Block.ID] = true; !segment.Location.Supports(&segment.Block.Activity) {
			b.must.add("unsupported", segment.Block.Name)
		}
	}
	for _, f := range p.Flaws() {
		if f.A != nil {
			b.must.add("overlap", s.NpcID)
			b.may.add("overlap", s.NpcID, f.B.ID)
		}
	}
}

func (b *brute) together(plans [3]*schedule.Plan, before [][3]*schedule.Plan) {
	for _, yesterday := range before {
		for i, p := range plans {
			if p != nil && b.first([2]*schedule.Plan{yesterday[i], p}) {
				b.walks(yesterday[i], p)
			}
		}
	}
	for minute := 0; minute < schedule.DayMinutes && (minute > 0 || b.first(plans)); minute += 30 {
		for _, p := range plans {
			if p != nil {
				b.minute(p, plans, minute)
			}
		}
	}
}

func (b *brute) minute(p *schedule.Plan, plans [3]*schedule.Plan, minute int) {
	mine, seated := p.Segments[p.At(minute)], 0
	for _, q := range plans {
		if q == nil {
			continue
		}
		theirs := q.Segments[q.At(minute)]
		if theirs.Location == mine.Location && theirs.Block.Reserves() {
			seated++
		}
		if l := mine.Laid; l != nil && l.Stage() == schedule.SocialRule && theirs.Location != mine.Location && slices.Contains(l.AddedBy.Participants, q.Schedule.NpcID) {
			b.must.add("absent", l.AddedBy.ID, q.Schedule.NpcID)
		}
	}
	if l := mine.Location; l.Capacity > 0 && seated > l.Capacity && mine.Block.Reserves() {
		b.must.add("booked", l.ID, p.Schedule.NpcID)
	}
}

// walks has an agenda go through two days, by giving the first one's rules to the weekday and the second one's to the weekend.
func (b *brute) walks(yesterday, today *schedule.Plan) {
	s, calendar := *today.Schedule, b.book.Calendar
	weekend := schedule.Condition{Days: &calendar.Weekend}
	s.Rules = nil
	for i, rule := range slices.Concat(yesterday.Rules, today.Rules) {
		fixed := *rule
		if fixed.Chance, fixed.Condition = 1, weekend; i < len(yesterday.Rules) {
			fixed.Condition = schedule.Condition{Unless: []schedule.Condition{weekend}}
		}
		s.Rules = append(s.Rules, &fixed)
	}
	agenda, roads := schedule.Agenda{Schedule: &s}, schedule.Roads{Ground: s.Ground(), DayLength: 1440}
	walks := slices.Concat(agenda.Walks(schedule.Circumstances{Day: 0}, roads), agenda.Walks(schedule.Circumstances{Day: 1}, roads))
	for i, w := range walks {
		if day, _ := calendar.Split(w.Due); day != 1 || w.Block.ID == schedule.FallbackID {
			continue
		}
		missed := !w.Punctual && w.Arrive >= w.BlockEnds
		if missed || w.Late() > 0 {
			b.may.add("late", s.NpcID, w.From.ID, w.To.ID)
		}
		punctual := i > 0 && walks[i-1].Punctual && walks[i-1].Late() == 0 && walks[i-1].Due > calendar.Time(0, 0)
		if w.Late() > 0 && punctual && (w.Leave < w.Due || w.Due%schedule.DayMinutes == w.Block.Start) || missed && w.BlockEnds < calendar.Time(2, 0) {
			b.must.add("late", s.NpcID, w.From.ID, w.To.ID)
		}
	}
}

// findingsOf puts diagnostics in the words of the brute.
func findingsOf(list []diag.Diagnostic) findings {
	found := findings{}
	for _, d := range list {
		owner := "npc." + strings.TrimSuffix(d.Span.Path()[strings.LastIndexAny(d.Span.Path(), `/\`)+1:], ".json")
		match := func(pattern string) []string { return regexp.MustCompile(pattern).FindStringSubmatch(d.Message) }
		if m := match(`^no block covers (\d\d):.*?\((\d+) minutes`); m != nil {
			hour, _ := strconv.Atoi(m[1])
			length, _ := strconv.Atoi(m[2])
			for i := 0; i < length; i += 30 {
				found.add("gap", owner, fmt.Sprintf("%02d", (hour+i/60)%24))
			}
		} else if m := match(`^(\S+) never applies`); m != nil {
			found.add("dead", m[1])
		} else if m := match(`^(block\.\w+) never wins`); m != nil && !strings.Contains(d.Span.File.Text[:d.Span.Start], "DayPatterns") {
			found.add("hidden", owner, m[1])
		} else if m := match(`does not support (\w+)`); m != nil {
			found.add("unsupported", m[1])
		} else if m := match(`is at (\S+) without (\S+)`); m != nil {
			found.add("absent", m[1], m[2])
		} else if m := match(`^(\S+) .* the way from (\S+) to (\S+)`); m != nil {
			found.add("late", m[1], m[2], m[3])
		} else if m := match(`^(.*) need \d seats at (\S+),`); m != nil {
			for _, npc := range regexp.MustCompile(`npc\.\w+`).FindAllString(m[1], -1) {
				found.add("booked", m[2], npc)
			}
		} else if d.Code != diag.NeverApplies && d.Code != diag.DroppedID && match(`next to no time|falls on the morning before`) == nil {
			found.add(d.Code, owner)
		}
	}
	return found
}

func TestAgainstBruteForce(t *testing.T) {
	kinds := findings{}
	for seed := range uint64(48) {
		a, padded := author{Stream: rng.New(seed, 0)}, seed%6 == 0
		pack := a.pack(padded)
		c := testkit.Open(t, pack)
		c.Check()
		b := brute{c.Book(), findings{}, findings{}, map[string]*schedule.Plan{}, map[any]bool{}}
		b.run()
		found := findingsOf(c.Diagnostics())
		for _, f := range slices.Sorted(maps.Keys(b.must)) {
			kind, _, _ := strings.Cut(f, " ")
			// With padding, a walk is tried only for pairs of rules.
			if kinds.add(kind); !found[f] && (!padded || kind != "late") {
				t.Errorf("seed %d: the check misses %s", seed, f)
			}
		}
		for _, f := range slices.Sorted(maps.Keys(found)) {
			if !b.must[f] && !b.may[f] {
				t.Errorf("seed %d: no day has %s", seed, f)
			}
		}
		if t.Failed() {
			t.Fatal(pack, diag.Failure(c.Diagnostics()))
		}
	}
	if len(kinds) != 8 {
		t.Errorf("the packs have only the faults %v", kinds)
	}
}
