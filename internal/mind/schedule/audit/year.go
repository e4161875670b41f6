package audit

import (
	"slices"

	"github.com/throng/throng/internal/mind/schedule"
)

// How many distinct days of one schedule are laid out.
const (
	maxCombined = 1024 // up to here, all rules are combined with all others
	maxDays     = 8192 // beyond that, those that share hours are, up to here; and as many again for pairs
)

// year is the distinct days of a schedule.
type year struct {
	*schedule.Schedule
	dates     *dates
	weathers  []int
	stretches []stretch
	days      []*day // the simplest first
	exact     bool   // they show all that can happen at each minute
	paired    bool   // and every two rules together, wherever in the day they lie
}

// day is a set of rules that can apply together.
type day struct {
	*example
	rules   []*schedule.Rule
	indexes []int // of those, in the schedule's
}

func among(sorted []int, i int) bool {
	_, found := slices.BinarySearch(sorted, i)
	return found
}

// demands appends what brings a day about, or with a stretch only what brings that part of it about.
func (l *logic) demands(list []demand, y *year, d *day, part *stretch, yesterday bool) []demand {
	patterned := len(d.rules) > 0 && d.rules[0].Stage == schedule.DayPattern
	if patterned { // first, since it rules out most dates
		list = append(list, demand{l.testOf(d.rules[0], yesterday), true})
	}
	for i, rule := range y.Rules {
		bears := part == nil || among(part.rules, i)
		if rule.Stage == schedule.DayPattern {
			bears = !patterned || i < d.indexes[0]
		}
		if bears {
			list = append(list, demand{l.testOf(rule, yesterday), among(d.indexes, i)})
		}
	}
	_, npc := y.Keys()
	return append(list, l.alive(npc))
}

type explorer struct {
	*logic
	*year
	tests []*test
	found map[string]*day
	most  int

	stack            []demand
	live, open, keep []int // the rules that are in season; those of them that can go either way; room
}

// explore finds the days of a schedule.
func (l *logic) explore(s *schedule.Schedule) *year {
	y := &year{Schedule: s, dates: l.datesOf(s.Rules), weathers: l.weathersOf(s.Rules), stretches: stretchesOf(s)}
	x := &explorer{logic: l, year: y, found: map[string]*day{}}
	for _, rule := range s.Rules {
		x.tests = append(x.tests, l.testOf(rule, false))
	}
	y.exact = x.sweep(maxCombined, func() { x.branch(x.open) })
	if y.paired = y.exact; !y.exact {
		y.days, x.found = nil, map[string]*day{}
		x.sweep(maxDays, x.singles)
		y.paired = x.sweep(maxDays, x.pairs)
		y.exact = x.sweep(len(y.days)+maxDays, x.neighbours)
	}
	slices.SortStableFunc(y.days, func(a, b *day) int { return a.compare(b.example) })
	return y
}

func (x *explorer) full() bool { return x.spent() || len(x.days) > x.most }

// sweep calls vary for each weather, kind of date and day pattern, and reports whether it got through.
func (x *explorer) sweep(most int, vary func()) bool {
	x.effort, x.most = maxEffort, most
	_, npc := x.Keys()
	for _, x.weather = range x.weathers {
		for _, x.day = range x.dates.firsts {
			x.live, x.open, x.stack = x.live[:0], x.open[:0], append(x.stack[:0], x.alive(npc))
			for i, t := range x.tests {
				if x.inSeason(t) {
					if x.live = append(x.live, i); t.open && x.Rules[i].Stage != schedule.DayPattern {
						x.open = append(x.open, i)
					}
				}
			}
			if x.patterns(vary); x.full() {
				return false
			}
		}
	}
	return true
}

func (x *explorer) patterns(vary func()) {
	for _, i := range x.live {
		if x.Rules[i].Stage != schedule.DayPattern {
			break
		}
		if x.stack = append(x.stack, demand{x.tests[i], true}); x.solve(x.stack) {
			vary()
		}
		if x.stack[len(x.stack)-1].want = false; x.full() || !x.solve(x.stack) {
			return
		}
	}
	vary()
}

func (x *explorer) singles() {
	x.branch(nil)
	for i := range x.open {
		x.branch(x.open[i : i+1])
	}
}

func (x *explorer) pairs() {
	for i := 0; i < len(x.open) && !x.full(); i++ {
		for _, other := range x.open[:i] {
			x.branch([]int{other, x.open[i]})
		}
	}
}

// neighbours combines the rules of each stretch.
func (x *explorer) neighbours() {
	for i := 0; i < len(x.stretches) && !x.full(); i++ {
		x.effort -= len(x.stretches[i].rules)
		x.branch(slices.DeleteFunc(slices.Clone(x.stretches[i].rules), func(rule int) bool { return !among(x.open, rule) }))
	}
}

// branch tries every outcome of some rules. The others do as they then will.
func (x *explorer) branch(rules []int) {
	switch {
	case x.full() || !x.solve(x.stack):
	case len(rules) == 0:
		x.record()
	default:
		for _, want := range [...]bool{false, true} {
			x.stack = append(x.stack, demand{x.tests[rules[0]], want})
			x.branch(rules[1:])
			x.stack = x.stack[:len(x.stack)-1]
		}
	}
}

func (x *explorer) record() {
	x.keep = x.keep[:0]
	for _, i := range x.live {
		if (x.Rules[i].Stage != schedule.DayPattern || len(x.keep) == 0) && x.holds(x.tests[i]) {
			x.keep = append(x.keep, i)
		}
	}
	key := keyOf(x.keep)
	d := x.found[key]
	if d == nil {
		d = &day{indexes: slices.Clone(x.keep)}
		for _, i := range x.keep {
			d.rules = append(d.rules, x.Rules[i])
		}
		x.found[key], x.days = d, append(x.days, d)
		x.effort -= x.layingEffort(d.rules)
	}
	if x.simplerThan(d.example) {
		d.example = x.example()
	}
}

// layingEffort guesses what it takes to judge a day. It may be laid out once more for each of its rules.
func (y *year) layingEffort(rules []*schedule.Rule) int {
	blocks, edits, length := len(y.Blocks), 0, 0
	for i := range y.Blocks {
		length += y.Blocks[i].Length()
	}
	for _, rule := range rules {
		blocks, edits = blocks+len(rule.Changes), edits+len(rule.Changes)+len(rule.Suppress)
		for i := range rule.Changes {
			length += rule.Changes[i].Length()
		}
	}
	return (blocks*(20+edits/4) + length*min(2*blocks, dayMinutes)/dayMinutes) * (2 + len(rules)) / 2
}
