package audit

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/schedule"
)

// example is a date and a weather, with the inputs that are not as usual.
type example struct {
	day, weather int
	settings     []setting
	cost         int // how much there is to say besides the date
}

type setting struct {
	*input
	to float64
}

// costs make an example in which someone is missing the last choice.
var costs = [...]int{luck: 2, fact: 2, friendship: 3, presence: 8}

func (e *example) compare(other *example) int {
	return cmp.Or(cmp.Compare(e.cost, other.cost), cmp.Compare(e.day, other.day), cmp.Compare(e.weather, other.weather))
}

// changed yields each input that the last solution has moved, once.
func (l *logic) changed(yield func(*input) bool) {
	for _, n := range l.trail {
		if math.IsInf(n.low, -1) && math.IsInf(n.high, 1) && n.value() != n.usual && !yield(n.input) {
			return
		}
	}
}

func (l *logic) cost() int {
	cost := min(l.weather, 1)
	for in := range l.changed {
		cost += costs[in.kind]
	}
	return cost
}

func (l *logic) simplerThan(e *example) bool {
	return e == nil || (&example{day: l.day, weather: l.weather, cost: l.cost()}).compare(e) < 0
}

// example returns the last solution.
func (l *logic) example() *example {
	e := &example{day: l.day, weather: l.weather, cost: l.cost()}
	for in := range l.changed {
		e.settings = append(e.settings, setting{in, in.value()})
	}
	return e
}

// lay lays out a schedule's day in an example, and reports whether its NPC is in the world then.
func (l *logic) lay(p *schedule.Plan, s *schedule.Schedule, e *example) bool {
	l.undo(0)
	l.day, l.weather = e.day, e.weather
	for _, set := range e.settings {
		l.trail = append(l.trail, narrowing{set.input, set.low, set.high})
		set.low, set.high = set.to, set.to
	}
	var rules []*schedule.Rule
	for _, rule := range s.Rules {
		if (rule.Stage != schedule.DayPattern || rules == nil) && l.holds(l.testOf(rule, false)) {
			rules = append(rules, rule)
		}
	}
	s.Lay(p, rules, "")
	_, npc := s.Keys()
	return l.holds(l.alive(npc).test)
}

// words returns an example as the end of a message: " on Wednesday, Spring 3, in Rain, with variation.lie_in".
func (l *logic) words(e *example) string {
	text := " on " + l.book.Calendar.Date(e.day).String()
	if e.weather != 0 {
		text += ", in " + l.weathers[e.weather]
	}
	var with, without, before []string
	for _, set := range slices.SortedStableFunc(slices.Values(e.settings), func(a, b setting) int { return cmp.Compare(a.kind, b.kind) }) {
		switch {
		case set.yesterday:
			before = append(before, set.rule.ID)
		case set.kind == luck:
			with = append(with, set.rule.ID)
		case set.kind == fact:
			with = append(with, fmt.Sprintf("the fact %q", set.name))
		case set.kind == friendship:
			with = append(with, fmt.Sprintf("a friendship of %s between %s and %s", jsondoc.FormatNumber(set.to), set.pair[0], set.pair[1]))
		default:
			without = append(without, set.name)
		}
	}
	for i, names := range [][]string{with, without, before} {
		if names != nil {
			text += [...]string{", with ", ", without ", ", after a day with "}[i] + all(names)
		}
	}
	return text
}

func unique(words []string) []string {
	slices.Sort(words)
	return slices.Compact(words)
}

// maxNamed is how many names a message lists.
const maxNamed = 8

// all joins words as "a, b and c".
func all(words []string) string {
	if len(words) > maxNamed+1 {
		words = append(words[:maxNamed:maxNamed], fmt.Sprintf("%d more", len(words)-maxNamed))
	}
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " and " + words[len(words)-1]
}
