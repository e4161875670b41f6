package audit

import (
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/mind/schedule"
)

// meeting is what becomes of a social rule, on the days when it applies.
type meeting struct {
	there, kept []*spell // in which its block wins, and in which another does
	unsure      bool     // not all days of those who take part were tried
}

func (a *auditor) meeting(rule *schedule.Rule) *meeting {
	if a.meetings[rule] == nil {
		a.meetings[rule] = new(meeting)
	}
	return a.meetings[rule]
}

func (a *auditor) checkMeetings() {
	for _, s := range a.book.Schedules {
		for _, rule := range s.Rules {
			if m := a.meetings[rule]; m != nil && rule.Owner == s && !s.Broken {
				a.checkMeeting(rule, m)
			}
		}
	}
}

func (a *auditor) checkMeeting(rule *schedule.Rule, m *meeting) {
	if m.there == nil && m.kept != nil && !m.unsure {
		var ids []string
		for _, s := range m.kept {
			ids = append(ids, s.id)
		}
		a.log.Warn(diag.NeverApplies, rule.Source.Span("RuleId"), "%s never has any effect: its block is hidden by %s", rule.ID, all(unique(ids))).
			Help("move it, or raise its Priority")
	}
	type absence struct{ npc, block string }
	said := map[absence]bool{}
	a.effort = maxEffort
	for _, kept := range m.kept {
		fault := absence{kept.npc(), kept.id}
		for _, there := range m.there {
			if a.effort--; said[fault] || kept.at == there.at || a.spent() {
				break
			}
			if there.npc() == kept.npc() || there.start >= kept.end || kept.start >= there.end || !there.y.Own && !kept.y.Own {
				continue
			}
			rules := rulesOf(kept, there)
			demands := a.demands(a.demands(nil, kept.y, kept.d, kept.part, false), there.y, there.d, there.part, false)
			a.effort -= 10 * len(rules)
			if e := a.simplest(demands, a.datesOf(rules).firsts, a.weathersOf(rules)); e != nil {
				said[fault] = true
				a.reportAbsent(rule, there, kept, e)
			}
		}
	}
	if a.spent() {
		a.log.Warn(diag.Limit, rule.Source.Span("RuleId"), "those who take part have too many different days to try all, so an absent partner may be missed")
	}
}

func (a *auditor) reportAbsent(rule *schedule.Rule, there, kept *spell, e *example) {
	var waits, stays schedule.Plan
	a.lay(&waits, there.y.Schedule, e)
	a.lay(&stays, kept.y.Schedule, e)
	minute := max(there.start, kept.start)
	winner := stays.Segments[stays.At(minute)].Block
	at, other, note := rule.Source.Span("RuleId"), nameOf(winner), "this keeps it"
	if !rule.Owner.Own {
		at, other, note = other, at, "here is the rule"
	}
	a.log.Warn(diag.AbsentPartner, at, "%s is at %s without %s %s%s: %s keeps that one at %s",
		there.y.NpcID, rule.ID, kept.y.NpcID, a.hours(around(minute, &waits, &stays)), a.words(e), winner.ID, kept.at.ID).
		Help("move one of them, leave those days out with Unless, or give the rule a Priority above %d", winner.Priority).Note(other, "%s", note)
}
