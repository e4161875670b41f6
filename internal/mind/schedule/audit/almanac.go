package audit

import (
	"encoding/binary"
	"maps"
	"slices"
	"strings"

	"github.com/throng/throng/internal/mind/schedule"
)

// almanac sorts dates and weathers into the kinds that some rules can tell apart.
type almanac struct {
	book      *schedule.Book
	weathers  []string       // the first is Clear
	byWeather map[string]int // in lower case
	byDays    map[schedule.Days]int
	sorted    map[string]*dates
}

// dates is the days of the calendar's period, sorted into kinds.
type dates struct {
	kind   []uint16 // of each day
	firsts []int    // the first day of each kind
}

func newAlmanac(book *schedule.Book, schedules []*schedule.Schedule) *almanac {
	a := &almanac{book: book, byWeather: map[string]int{}, byDays: map[schedule.Days]int{}, sorted: map[string]*dates{}}
	a.weatherIndex(schedule.CommonWeathers[0])
	for _, name := range book.Calendar.Weathers {
		a.weatherIndex(name)
	}
	for _, s := range schedules {
		eachCondition(s.Rules, func(when *schedule.Condition) {
			for _, name := range when.Weather {
				a.weatherIndex(name)
			}
		})
	}
	// Unless the calendar lists them all, the host may have a weather that no rule names.
	for other, named := "Fog", len(a.weathers); book.Calendar.Weathers == nil && len(a.weathers) == named; other += "2" {
		a.weatherIndex(other)
	}
	return a
}

func eachCondition(rules []*schedule.Rule, visit func(*schedule.Condition)) {
	var walk func(*schedule.Condition)
	walk = func(when *schedule.Condition) {
		visit(when)
		for i := range when.Unless {
			walk(&when.Unless[i])
		}
	}
	for _, rule := range rules {
		walk(&rule.Condition)
	}
}

func (a *almanac) weatherIndex(name string) int {
	i, known := a.byWeather[strings.ToLower(name)]
	if !known {
		i = len(a.weathers)
		a.byWeather[strings.ToLower(name)], a.weathers = i, append(a.weathers, name)
	}
	return i
}

// weathersOf returns Clear, the weathers that some rules name, and one that they do not.
func (a *almanac) weathersOf(rules []*schedule.Rule) []int {
	named := map[int]bool{}
	eachCondition(rules, func(when *schedule.Condition) {
		for _, name := range when.Weather {
			named[a.weatherIndex(name)] = true
		}
	})
	for other := range a.weathers {
		if !named[other] {
			named[other] = true
			break
		}
	}
	return slices.Sorted(maps.Keys(named))
}

// datesOf sorts the days by which of some rules' Days and Seasons they are among.
func (a *almanac) datesOf(rules []*schedule.Rule) *dates {
	sets := map[int]*schedule.Days{}
	eachCondition(rules, func(when *schedule.Condition) {
		for _, days := range []*schedule.Days{when.Days, when.Seasons} {
			if days != nil {
				if _, known := a.byDays[*days]; !known {
					a.byDays[*days] = len(a.byDays)
				}
				sets[a.byDays[*days]] = days
			}
		}
	})
	key := keyOf(slices.Sorted(maps.Keys(sets)))
	if a.sorted[key] == nil {
		d := &dates{make([]uint16, a.book.Calendar.Period()), []int{0}}
		for _, days := range sets { // kinds are numbered by their first days, whatever the order
			d.split(a.book.Calendar, days)
		}
		a.sorted[key] = d
	}
	return a.sorted[key]
}

func (d *dates) split(calendar *schedule.Calendar, days *schedule.Days) {
	halves := make([]uint16, 2*len(d.firsts))
	d.firsts = d.firsts[:0]
	for day, kind := range d.kind {
		half := 2 * int(kind)
		if calendar.Has(days, day) {
			half++
		}
		if halves[half] == 0 {
			d.firsts = append(d.firsts, day)
			halves[half] = uint16(len(d.firsts))
		}
		d.kind[day] = halves[half] - 1
	}
}

// of returns the kind of any day from 0 on.
func (d *dates) of(day int) uint16 { return d.kind[day%len(d.kind)] }

// mornings returns the first day of each kind that follows each kind.
func (d *dates) mornings() (days []int) {
	seen := map[[2]uint16]bool{}
	for day := 1; day <= len(d.kind); day++ {
		if pair := [2]uint16{d.of(day - 1), d.of(day)}; !seen[pair] {
			seen[pair], days = true, append(days, day)
		}
	}
	return days
}

func keyOf(numbers []int) string {
	key := make([]byte, 0, 32)
	for _, n := range numbers {
		key = binary.AppendUvarint(key, uint64(n))
	}
	return string(key)
}
