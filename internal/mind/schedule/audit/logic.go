package audit

import (
	"math"
	"slices"

	"github.com/throng/throng/internal/mind/schedule"
)

type inputKind uint8

const (
	luck inputKind = iota
	fact
	friendship
	presence
)

// inputName names something that the day seed or the host decides.
type inputName struct {
	kind      inputKind
	rule      *schedule.Rule // of luck
	yesterday bool           // only luck differs from one day to the next
	name      string         // of a fact or an NPC
	pair      schedule.Pair
}

// input is a number; for all but a friendship, 1 is yes and 0 is no. The search narrows it to at least low, and below high.
type input struct {
	inputName
	usual, low, high float64
}

// value is as near to the usual as it may be.
func (in *input) value() float64 {
	if in.usual >= in.high {
		return max(in.low, min(in.high-1, math.Nextafter(in.high, in.low)))
	}
	return max(in.usual, in.low)
}

// atom asks that an input be at least so much.
type atom struct {
	*input
	least float64
}

func (a atom) holds() bool { return a.value() >= a.least }

// test is a condition, in the form in which it is searched.
type test struct {
	never    bool
	daysBack int
	dates    []*schedule.Days
	weathers []int
	atoms    []atom
	unless   []*test
	open     bool // the date and the weather alone may not settle it
}

// demand is a test with the outcome that it must have.
type demand struct {
	*test
	want bool
}

type testName struct {
	rule      *schedule.Rule
	yesterday bool
	npc       string
}

type narrowing struct {
	*input
	low, high float64
}

// logic finds circumstances in which some rules apply and others do not.
type logic struct {
	*almanac
	inputs map[inputName]*input
	tests  map[testName]*test

	day, weather int
	trail        []narrowing // what to undo
	effort       int         // tests that may still be made. Once it is spent, nothing is found
}

// maxEffort bounds each of the searches: for one schedule's days, its hand-overs, one meeting, or some seats.
const maxEffort = 30_000_000

func newLogic(book *schedule.Book, schedules ...*schedule.Schedule) *logic {
	return &logic{almanac: newAlmanac(book, schedules), inputs: map[inputName]*input{}, tests: map[testName]*test{}}
}

func (l *logic) spent() bool { return l.effort < 0 }

func (l *logic) atom(name inputName, usual, least float64) atom {
	if l.inputs[name] == nil {
		l.inputs[name] = &input{name, usual, math.Inf(-1), math.Inf(1)}
	}
	return atom{l.inputs[name], least}
}

// testOf returns all that a rule asks, of today or of the day before.
func (l *logic) testOf(rule *schedule.Rule, yesterday bool) *test {
	name := testName{rule: rule, yesterday: yesterday}
	if t := l.tests[name]; t != nil {
		return t
	}
	t := l.compile(&rule.Condition, yesterday)
	if t.never = rule.Chance == 0; rule.Chance < 1 {
		t.atoms = slices.Insert(t.atoms, 0, l.atom(inputName{kind: luck, rule: rule, yesterday: yesterday}, 0, 1))
	}
	for _, npc := range rule.Participants {
		t.atoms = append(t.atoms, l.alive(npc).atoms...)
	}
	t.open, l.tests[name] = t.open || len(t.atoms) > 0, t
	return t
}

// alive asks that an NPC be in the world.
func (l *logic) alive(npc string) demand {
	name := testName{npc: npc}
	if l.tests[name] == nil {
		l.tests[name] = &test{atoms: []atom{l.atom(inputName{kind: presence, name: npc}, 1, 1)}, open: true}
	}
	return demand{l.tests[name], true}
}

func (l *logic) compile(when *schedule.Condition, yesterday bool) *test {
	t := new(test)
	if yesterday {
		t.daysBack = 1
	}
	for _, days := range []*schedule.Days{when.Days, when.Seasons} {
		if days != nil {
			t.dates = append(t.dates, days)
		}
	}
	for _, name := range when.Weather {
		t.weathers = append(t.weathers, l.weatherIndex(name))
	}
	for _, name := range when.Facts {
		t.atoms = append(t.atoms, l.atom(inputName{kind: fact, name: name}, 0, 1))
	}
	for _, f := range when.Friendships {
		t.atoms = append(t.atoms, l.atom(inputName{kind: friendship, pair: f.Pair}, l.book.Friendship(&schedule.Circumstances{}, f.Pair), f.Least))
	}
	t.open = len(t.atoms) > 0
	for i := range when.Unless {
		t.unless = append(t.unless, l.compile(&when.Unless[i], yesterday))
		t.open = t.open || t.unless[i].open
	}
	return t
}

// inSeason reports whether the date and the weather are those of a test.
func (l *logic) inSeason(t *test) bool {
	l.effort--
	for _, days := range t.dates {
		if !l.book.Calendar.Has(days, l.day-t.daysBack) {
			return false
		}
	}
	return !t.never && (t.weathers == nil || slices.Contains(t.weathers, l.weather))
}

func (l *logic) holds(t *test) bool {
	if !l.inSeason(t) {
		return false
	}
	l.effort -= len(t.atoms)
	for _, a := range t.atoms {
		if !a.holds() {
			return false
		}
	}
	return !slices.ContainsFunc(t.unless, l.holds)
}

// culprits appends atoms of which one must turn, if a test is to turn.
func (l *logic) culprits(list []atom, t *test, holds bool) []atom {
	switch {
	case holds:
		list = append(list, t.atoms...)
		for _, u := range t.unless {
			list = l.culprits(list, u, false)
		}
		return list
	case !l.inSeason(t):
		return list
	}
	for _, a := range t.atoms {
		if !a.holds() {
			return append(list, a)
		}
	}
	return l.culprits(list, t.unless[slices.IndexFunc(t.unless, l.holds)], true)
}

func (l *logic) settle(a atom, holds bool) {
	if l.trail = append(l.trail, narrowing{a.input, a.low, a.high}); holds {
		a.low = a.least
	} else {
		a.high = a.least
	}
}

func (l *logic) undo(length int) {
	for _, n := range slices.Backward(l.trail[length:]) {
		n.input.low, n.input.high = n.low, n.high
	}
	l.trail = l.trail[:length]
}

// solve meets some demands on the present day and weather, changing little. The inputs stay so until the next call.
func (l *logic) solve(demands []demand) bool {
	l.undo(0)
	return l.mend(demands, 0)
}

// mend turns what is to blame for a demand that is not met, and goes on from there.
func (l *logic) mend(demands []demand, from int) bool {
	for n := range demands {
		i := (from + n) % len(demands)
		d := demands[i]
		if l.holds(d.test) == d.want {
			continue
		}
		start := len(l.trail)
		var room [8]atom
		for _, a := range l.culprits(room[:0], d.test, !d.want) {
			if a.least <= a.low || a.least >= a.high || l.spent() {
				continue
			}
			was, mark := a.holds(), len(l.trail)
			if l.settle(a, !was); l.mend(demands, i) {
				return true
			}
			l.undo(mark)
			l.settle(a, was)
		}
		l.undo(start)
		return false
	}
	return !l.spent()
}

// simplest returns the simplest example that meets some demands, on one of some days and in one of some weathers.
func (l *logic) simplest(demands []demand, days, weathers []int) (best *example) {
	for _, l.weather = range weathers {
		for _, l.day = range days {
			if l.solve(demands) && l.simplerThan(best) {
				if best = l.example(); best.cost == 0 {
					return best
				}
			}
		}
	}
	return best
}
