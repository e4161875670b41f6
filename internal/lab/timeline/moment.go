package timeline

import (
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/clock"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/trace"
)

// Moment is one minute of a day, in the steps of `throng why`.
type Moment struct {
	day      *Day
	occasion Occasion
	schedule *schedule.Schedule
}

// DescribeMoment returns what a schedule that is not broken has due.
func DescribeMoment(s *schedule.Schedule, q Query) *Moment {
	return &Moment{describe(s, &q), occasion(s.Book.Calendar, &q), s}
}

func (s Source) traced() *trace.Source { return &trace.Source{File: s.File, Line: s.Line} }

// Due returns the block that the plan has now.
func (m *Moment) Due() *trace.Step {
	s := &m.day.Segments[m.day.Current.Segment]
	step := &trace.Step{Kind: trace.Block, Name: s.Block, Outcome: trace.Ran, Source: s.Why.Source.traced(),
		Says: fmt.Sprintf("%s to %s at %s", s.Start.Clock, s.End.Clock, s.Location)}
	if s.Why.Stage == fallbackStage {
		step.Says += ", as the fallback, since no block covers this"
	} else if s.Why.Rule != "" {
		step.Says += ", added by " + s.Why.Rule
	}
	for _, c := range s.Why.Changes {
		step.Steps = append(step.Steps, &trace.Step{Kind: trace.Rule, Name: c.Rule, Outcome: trace.Passed, Says: c.keyWords(), Source: c.Source.traced()})
	}
	for _, r := range s.Why.Beat {
		step.Steps = append(step.Steps, &trace.Step{Kind: trace.Block, Name: r.Block, Outcome: trace.Failed, Says: "it loses, since " + r.Reason, Source: r.Source.traced()})
	}
	return step
}

// Turn returns the block that is due, and what each rule did.
func (m *Moment) Turn() *trace.Turn {
	o := &m.occasion
	turn := &trace.Turn{Mind: "schedule", Of: m.day.Schedule, Steps: []*trace.Step{m.Due()},
		Notes: []string{fmt.Sprintf("It is %s on %s, and the weather is %s. Next: %s.", o.Time.Clock, o.Date, o.Weather, m.day.nextWords())}}
	for i := range m.day.Rules {
		turn.Steps = append(turn.Steps, m.day.Rules[i].step())
	}
	return turn
}

func (r *Rule) step() *trace.Step {
	s := &trace.Step{Kind: trace.Rule, Name: r.Rule, Outcome: trace.Verdict(r.Applied), Source: r.Source.traced(), Says: r.effects()}
	if !r.Applied {
		s.Says = r.hindrance()
	}
	return s
}

// Goal says what would have made a block the one that is due.
func (m *Moment) Goal(block string) *trace.Goal {
	d, now := m.day, &m.day.Segments[m.day.Current.Segment]
	g := &trace.Goal{Name: block, Reached: now.Block == block, Routes: []*trace.Route{}}
	for i := range m.schedule.Blocks {
		if b := &m.schedule.Blocks[i]; b.ID == block {
			g.Routes = append(g.Routes, m.route("the ordinary day", b))
		}
	}
	for i, rule := range m.schedule.Rules {
		for _, c := range rule.Changes {
			// A change to what something else brings is a route only if it would move the block, or raise it.
			moves := !d.Rules[i].Applied && slices.ContainsFunc([]string{"StartTime", "EndTime", "Priority"}, c.Source.Has)
			if c.ID != block || c.Target == block && !moves {
				continue
			}
			r := m.route(rule.ID, &c.Block)
			if ruling := &d.Rules[i]; !ruling.Applied {
				r.Obstacle, r.Says, r.Step = trace.Condition, "its condition was tested, and failed", ruling.step()
				if ruling.HiddenBy != "" {
					r.Obstacle, r.Says = trace.Preempted, "only the first day pattern that applies is taken"
				}
			} else if slices.Contains(ruling.Misses, c.Target) {
				r.Obstacle, r.Says, r.Step = trace.Condition, "the day has no "+c.Target+" for it to change", ruling.step()
			}
			g.Routes = append(g.Routes, r)
		}
	}
	if len(g.Routes) == 0 && block == m.schedule.Fallback.ID {
		r := &trace.Route{By: "the fallback", Obstacle: trace.Preempted, Says: "a block covers this minute", Step: m.Due()}
		if g.Routes = append(g.Routes, r); g.Reached {
			r.Obstacle, r.Says = trace.None, "no block covers this minute"
		}
	}
	return g
}

// route says what became of a block that the day was given.
func (m *Moment) route(by string, b *schedule.Block) *trace.Route {
	d, now := m.day, &m.day.Segments[m.day.Current.Segment]
	r := &trace.Route{By: by, Source: trace.At(b.Source.Span("BlockId")), Obstacle: trace.Preempted}
	ruleStep := func(id string) *trace.Step {
		return d.Rules[slices.IndexFunc(d.Rules, func(r Rule) bool { return r.Rule == id })].step()
	}
	var times []string
	for _, s := range d.Segments {
		if s.Block == b.ID {
			times = append(times, s.Start.Clock+" to "+s.End.Clock)
		}
	}
	minute := (m.occasion.dayStart + m.occasion.Time.Minute) % schedule.DayMinutes
	covers := ((minute-b.Start)%schedule.DayMinutes+schedule.DayMinutes)%schedule.DayMinutes < b.Length()
	beaten := slices.IndexFunc(now.Why.Beat, func(r Rival) bool { return r.Block == b.ID })
	suppressed := slices.IndexFunc(d.Suppressed, func(s Suppressed) bool { return s.Block == b.ID })
	changer := slices.IndexFunc(d.Rules, func(r Rule) bool { return slices.Contains(r.Changes, b.ID) })
	switch {
	case now.Block == b.ID:
		r.Obstacle, r.Says, r.Step = trace.None, "it is due", m.Due()
	case suppressed >= 0 && times == nil:
		r.Says, r.Step = "a rule takes it out of the day", ruleStep(d.Suppressed[suppressed].By.Rule)
	case beaten >= 0 && (covers || changer >= 0):
		r.Says, r.Step = fmt.Sprintf("it loses to %s, since %s", now.Block, now.Why.Beat[beaten].Reason), m.Due()
		r.Step.Steps = r.Step.Steps[:len(now.Why.Changes)]
	case times == nil && changer >= 0:
		r.Says, r.Step = "a rule has changed it", d.Rules[changer].step()
	case times == nil:
		r.Obstacle, r.Says = trace.Condition, fmt.Sprintf("it is %s, and the block is for %s to %s, when others lie over it",
			m.occasion.Time.Clock, clock.FormatMinute(b.Start), clock.FormatMinute(b.End))
	default:
		r.Obstacle, r.Says = trace.Condition, fmt.Sprintf("it is %s, and today the block has %s", m.occasion.Time.Clock, strings.Join(times, " and "))
		if changer >= 0 {
			r.Step = d.Rules[changer].step()
		}
	}
	return r
}
