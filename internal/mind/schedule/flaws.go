package schedule

import (
	"fmt"
	"strings"

	"github.com/throng/throng/internal/diag"
)

// Flaw is some minutes of a plan that no block covers, or that two do which nothing ranks.
type Flaw struct {
	Start, End int   // End may lie in the next day
	A, B       *Laid // both nil for a gap
	// OpenedBy is the rule that a gap is blamed on. Flaws leaves it nil.
	OpenedBy *Rule
}

// Flaws lists a plan's gaps and overlaps. A block that a rule adds lies over the others on purpose, so that is no overlap.
func (p *Plan) Flaws() (flaws []Flaw) {
	// Of many on top of each other, the next shows once the first is mended.
	others := make([]*Laid, len(p.leads))
	for i, b := range p.covers {
		if winner := p.leads[i].winner(); others[i] == nil && b != winner && b.AddedBy == winner.AddedBy && (p.Schedule.FullDay || b.Priority == winner.Priority) {
			others[i] = b
		}
	}
	for i, other := range others {
		f := Flaw{Start: p.edges[i], End: p.edges[i+1], A: p.leads[i].winner(), B: other}
		switch last := len(flaws) - 1; {
		case f.A != nil && f.B == nil:
		case last >= 0 && flaws[last].A == f.A && flaws[last].B == f.B && flaws[last].End == f.Start:
			flaws[last].End = f.End
		default:
			flaws = append(flaws, f)
		}
	}
	// One that runs through the start of the day is one flaw, and not two.
	if last := len(flaws) - 1; last > 0 && flaws[0].Start == 0 && flaws[last].End == DayMinutes && flaws[0].A == flaws[last].A && flaws[0].B == flaws[last].B {
		flaws[last].End += flaws[0].End
		flaws = flaws[1:]
	}
	return flaws
}

// ReportFlaw reports a gap or an overlap, unless the schedule allows it. The occasion ends the message, as in " on Monday, Spring 1".
func (s *Schedule) ReportFlaw(f Flaw, occasion string, log *diag.Log) *diag.Diagnostic {
	minutes := fmt.Sprintf("%s (%d minutes)%s", s.Book.Calendar.Range(f.Start, f.End), f.End-f.Start, occasion)
	switch f.End - f.Start {
	case DayMinutes:
		minutes = "the whole day (1440 minutes)" + occasion
	case 1:
		minutes = strings.Replace(minutes, "minutes", "minute", 1)
	}
	blame := func(key string) diag.Span {
		if f.OpenedBy != nil {
			return f.OpenedBy.Source.Span("RuleId")
		}
		return s.Source.Span(key)
	}
	switch {
	case f.A == nil && s.FullDay:
		return log.Error(diag.Gap, blame("bRequireFullDayCoverage"), "no block covers %s", minutes).Help("the schedule requires the full day")
	case f.A == nil && s.HasFallback:
		return nil
	case f.A == nil:
		return log.Warn(diag.Gap, blame("ScheduleId"), "no block covers %s, so the NPC idles where it was", minutes).
			Help(`add a block, or say what it does in gaps with "Fallback"`)
	case s.FullDay:
		return log.Error(diag.Overlap, f.A.Source.Span("BlockId"), "%s and %s both cover %s", f.A.ID, f.B.ID, minutes).
			Help("with bRequireFullDayCoverage each minute has one block").Note(f.B.Source.Span("BlockId"), "here is the other")
	}
	return log.Warn(diag.Overlap, f.A.Source.Span("BlockId"), "%s and %s have the same Priority, and both cover %s", f.A.ID, f.B.ID, minutes).
		Help("this one wins; give it the higher Priority if that is meant").Note(f.B.Source.Span("BlockId"), "here is the other")
}
