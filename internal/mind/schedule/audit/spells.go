package audit

import (
	"slices"

	"github.com/throng/throng/internal/mind/schedule"
)

// spell is some minutes in which an NPC has one block, on those days that have certain rules.
// It is what one schedule's check leaves for those that look at several.
type spell struct {
	spellKey
	y    *year
	d    *day     // the simplest that has it
	part *stretch // whose rules it depends on; nil for all
}

type spellKey struct {
	start, end int
	id         string
	at         *schedule.Location
	rules      string
	meeting    *schedule.Rule // nil if it is about a seat
}

func (s *spell) has(minute int) bool { return s.start <= minute && minute < s.end }

func (s *spell) npc() string {
	_, npc := s.y.Keys()
	return npc
}

func takesSeat(s *schedule.Segment) bool { return s.Location.Capacity > 0 && s.Block.Reserves() }

// gatherSpells notes when a day takes seats, and where it has the NPC during its meetings.
func (a *auditor) gatherSpells(y *year, p *schedule.Plan, d *day, known map[spellKey]bool) {
	keys := map[*stretch]string{} // of the day's rules that bear on each
	for i := range p.Segments {
		segment := &p.Segments[i]
		cut := func(start, end int, meeting *schedule.Rule, list []*spell) []*spell {
			for j := 0; j < len(y.stretches) && start < end; j++ {
				part := &y.stretches[j]
				if part.end <= start {
					continue
				}
				key := spellKey{start, min(end, part.end), segment.Block.ID, segment.Location, "", meeting}
				if segment.Block.Location == nil { // it is where the rest of the day left it
					part = nil
				}
				if _, made := keys[part]; !made {
					keys[part] = keyOf(slices.DeleteFunc(slices.Clone(d.indexes), func(i int) bool {
						return part != nil && y.Rules[i].Stage != schedule.DayPattern && !among(part.rules, i)
					}))
				}
				if start, key.rules = key.end, keys[part]; !known[key] {
					known[key], list = true, append(list, &spell{key, y, d, part})
				}
			}
			return list
		}
		if takesSeat(segment) {
			a.claims[segment.Location] = cut(segment.Start, segment.End, nil, a.claims[segment.Location])
		}
		for _, rule := range d.rules {
			if rule.Stage != schedule.SocialRule {
				continue
			}
			b, m := &rule.Changes[0].Block, a.meeting(rule)
			for _, start := range [...]int{p.Minute(b.Start) - dayMinutes, p.Minute(b.Start)} {
				from, to := max(start, segment.Start), min(start+b.Length(), segment.End)
				switch {
				case from >= to:
				case segment.Laid.AddedBy == rule:
					m.there = cut(from, to, rule, m.there)
				default:
					m.kept = cut(from, to, rule, m.kept)
				}
			}
		}
	}
}

// rulesOf returns the rules of all who have some spells.
func rulesOf(spells ...*spell) (rules []*schedule.Rule) {
	seen := map[*year]bool{}
	for _, s := range spells {
		if !seen[s.y] {
			seen[s.y], rules = true, append(rules, s.y.Rules...)
		}
	}
	return rules
}

// around returns the minutes around one in which none of some plans changes its block. The end may lie in the next day.
func around(minute int, plans ...*schedule.Plan) (start, end int) {
	start, end = minute-dayMinutes, minute+dayMinutes
	for _, p := range plans {
		s, first, last := p.Segments[p.At(minute)], p.Segments[0], p.Segments[len(p.Segments)-1]
		switch {
		case len(p.Segments) == 1:
			continue
		case first.Laid != last.Laid:
		case s.Start == 0:
			s.Start = last.Start - dayMinutes
		case s.End == dayMinutes:
			s.End += first.End
		}
		start, end = max(start, s.Start), min(end, s.End)
	}
	if end-start >= dayMinutes {
		return 0, dayMinutes
	}
	return start, end
}

// hours words some minutes of a plan.
func (a *auditor) hours(start, end int) string {
	if end-start == dayMinutes {
		return "all day"
	}
	return "from " + a.book.Calendar.Range(start, end)
}
