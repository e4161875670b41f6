package audit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/throng/throng/internal/mind/schedule"
)

const dayMinutes = schedule.DayMinutes

// minutes is a set of a plan's minutes.
type minutes [dayMinutes/64 + 1]uint64

func (m *minutes) has(minute int) bool { return m[minute/64]>>(minute%64)&1 != 0 }

// add goes on at the day's beginning if it passes its end.
func (m *minutes) add(start, length int) {
	for length > 0 {
		start = schedule.WithinDay(start)
		n := min(length, 64-start%64, dayMinutes-start)
		m[start/64] |= ^uint64(0) >> (64 - n) << (start % 64)
		start, length = start+n, length-n
	}
}

func (m *minutes) join(other *minutes) {
	for i, bits := range other {
		m[i] |= bits
	}
}

func (m *minutes) meets(other *minutes) bool {
	for i, bits := range other {
		if m[i]&bits != 0 {
			return true
		}
	}
	return false
}

// lineage is the entries that can go into one block, under any of its ids.
type lineage struct {
	parent       *lineage
	starts, ends []int // all that they give
	mixed        bool  // one gives a time without the other, so any start may meet any end
	hours        minutes
}

func (l *lineage) root() *lineage {
	for l.parent != nil {
		l.parent = cmp.Or(l.parent.parent, l.parent)
		l = l.parent
	}
	return l
}

// lineagesOf returns, for each block's id, all the minutes that the block can cover.
func lineagesOf(s *schedule.Schedule) map[string]*lineage {
	byID, dayStart := map[string]*lineage{}, s.Book.Calendar.DayStart
	of := func(id string) *lineage {
		if id = strings.ToLower(id); byID[id] == nil {
			byID[id] = new(lineage)
		}
		return byID[id].root()
	}
	for _, rule := range s.Rules {
		for i := range rule.Changes {
			if c := &rule.Changes[i]; c.Target != "" && of(c.ID) != of(c.Target) {
				of(c.ID).parent = of(c.Target)
			}
		}
	}
	note := func(b *schedule.Block, start, end bool) {
		l := of(b.ID)
		if l.mixed = l.mixed || start != end; start {
			l.starts = append(l.starts, b.Start)
		}
		if end {
			l.ends = append(l.ends, b.End)
		}
		if start && end {
			l.hours.add(b.Start-dayStart, b.Length())
		}
	}
	for i := range s.Blocks {
		note(&s.Blocks[i], true, true)
	}
	for _, rule := range s.Rules {
		for i := range rule.Changes {
			c := &rule.Changes[i]
			note(&c.Block, c.Target == "" || c.Source.Has("StartTime"), c.Target == "" || c.Source.Has("EndTime"))
		}
	}
	for id, l := range byID {
		if byID[id] = l.root(); !l.mixed {
			continue
		}
		for _, start := range l.starts {
			longest := 0
			for _, end := range l.ends {
				longest = max(longest, (&schedule.Block{Start: start, End: end}).Length())
			}
			l.hours.add(start-dayStart, longest)
		}
	}
	return byID
}

// stretch is some minutes on which only certain rules bear, besides the day patterns.
type stretch struct {
	end   int
	rules []int // their indexes
}

// stretchesOf cuts up the day. Rules that share no stretch cannot alter what each other does.
func stretchesOf(s *schedule.Schedule) (stretches []stretch) {
	first := slices.IndexFunc(s.Rules, func(rule *schedule.Rule) bool { return rule.Stage != schedule.DayPattern })
	if first < 0 {
		return []stretch{{end: dayMinutes}}
	}
	lineages, reach := lineagesOf(s), make([]minutes, len(s.Rules))
	var cuts minutes // the last minute of each stretch
	for i := first; i < len(s.Rules); i++ {
		rule, hours := s.Rules[i], &reach[i]
		for j := range rule.Changes {
			hours.join(&lineages[strings.ToLower(rule.Changes[j].ID)].hours)
		}
		if len(rule.Suppress) > 0 {
			for id, l := range lineages {
				if rule.Suppress.Match(id) {
					hours.join(&l.hours)
				}
			}
		}
		for word, bits := range hours {
			cuts[word] |= bits ^ (bits>>1 | hours[(word+1)%len(hours)]<<63)
		}
	}
	for minute := range dayMinutes {
		if cuts.has(minute) || minute == dayMinutes-1 {
			st := stretch{end: minute + 1}
			for i := first; i < len(s.Rules); i++ {
				if reach[i].has(minute) {
					st.rules = append(st.rules, i)
				}
			}
			stretches = append(stretches, st)
		}
	}
	return stretches
}
