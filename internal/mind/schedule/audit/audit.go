// Package audit checks schedules on every day of the calendar, in every weather and variation.
//
// A schedule has far fewer distinct days than there are dates, weathers and
// draws. So the check finds each set of rules that can apply together, with the
// simplest example of it, and lays that out once. Faults that take several NPCs,
// or two days, are reported only if one example brings about all of their parts.
//
// Its effort is bounded by counts, never by time, and it says when it stops short.
package audit

import (
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/mind/schedule"
)

type auditor struct {
	*logic
	book      *schedule.Book
	dayLength float64
	log       *diag.Log

	said     map[any]bool
	claims   map[*schedule.Location][]*spell
	meetings map[*schedule.Rule]*meeting
}

// Check reports what goes wrong on some day, for the schedules of the packs. A game day takes dayLength seconds.
func Check(book *schedule.Book, dayLength float64, log *diag.Log) {
	a := &auditor{logic: newLogic(book, book.Schedules...), book: book, dayLength: dayLength, log: log,
		said: map[any]bool{}, claims: map[*schedule.Location][]*spell{}, meetings: map[*schedule.Rule]*meeting{}}
	a.checkWays()
	for _, s := range book.Schedules {
		if !s.Broken {
			a.checkSchedule(a.explore(s))
		}
	}
	a.checkMeetings()
	a.checkSeats()
	a.checkActivityLists()
	a.checkDoorways()
}

// Tried is how far the check goes for one schedule.
type Tried struct {
	Days  int  // that differ in their rules, and are each laid out
	Whole bool // if not, the check stops short, with a limit warning
}

// Try returns how far [Check] goes for a schedule that is not broken.
func Try(s *schedule.Schedule) Tried {
	y := newLogic(s.Book, s).explore(s)
	return Tried{len(y.days), y.exact && y.paired}
}

// checkSchedule lays out each day, the simplest first, so that the first example of a fault is the best.
// A base's schedule is not judged, but its NPC takes seats and meets others.
func (a *auditor) checkSchedule(y *year) {
	var plan schedule.Plan
	blocks, uses, walks, spells := newBlockCheck(a, y), newUseCheck(a, y), newWalkCheck(a, y), map[spellKey]bool{}
	for _, d := range y.days {
		y.Lay(&plan, d.rules, "")
		if y.Own {
			uses.see(&plan)
			if !blocks.checkLengths(&plan, d) {
				uses.excuse(&plan)
				continue // all else that is wrong with this day may follow from that
			}
			blocks.checkFlaws(&plan, d, uses)
			blocks.checkSupport(&plan, d)
			walks.see(&plan, d)
		}
		a.gatherSpells(y, &plan, d, spells)
	}
	for _, rule := range y.Rules {
		if rule.Stage == schedule.SocialRule && !y.exact {
			a.meeting(rule).unsure = true
		}
	}
	if !y.Own {
		return
	}
	blocks.checkAsides()
	explained, handOvers := uses.report(), walks.report()
	switch at := y.Source.Span("ScheduleId"); {
	case !y.exact:
		a.log.Warn(diag.Limit, at, "these rules combine in too many ways to try all, so %d days were tried: single rules and pairs first", len(y.days)).
			Help("let fewer rules with a Chance, Facts or a Friendship touch the same hours")
	case !y.paired || !handOvers:
		a.log.Warn(diag.Limit, at, "this schedule has too many different days to try the walks of all, so a late arrival may be missed")
	case !explained:
		a.log.Warn(diag.Limit, at, "so many of these rules never apply that not all are listed")
	}
}

// first reports whether a fault is new. Each kind of fault has its own type of key.
func (a *auditor) first(fault any) bool {
	said := a.said[fault]
	a.said[fault] = true
	return !said
}

// nameOf returns where a block's entry names it. That of a social rule may have only the rule's id.
func nameOf(b *schedule.Block) diag.Span {
	for _, key := range []string{"BlockId", "RuleId", "InterruptionId"} {
		if b.Source.Has(key) {
			return b.Source.Span(key)
		}
	}
	return b.Source.Span("LocationId")
}

// origin returns the entry from which a block has one of some keys.
func origin(p *schedule.Plan, l *schedule.Laid, keys ...string) (entry *schedule.Block) {
	for entry = range p.Entries(l) {
		for _, key := range keys {
			if entry.Source.Has(key) {
				return entry
			}
		}
	}
	return entry
}
