package audit

import (
	"fmt"
	"slices"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/mind/schedule"
)

// useCheck finds the rules and blocks that no day shows.
type useCheck struct {
	*auditor
	y                  *year
	applied, effective map[*schedule.Rule]bool
	shown              map[*schedule.Block]bool     // entries that went into a block that won a minute
	hiders             map[*schedule.Block][]string // of the others, on the simplest day that has them
	scratch            schedule.Plan
}

func newUseCheck(a *auditor, y *year) *useCheck {
	return &useCheck{auditor: a, y: y, applied: map[*schedule.Rule]bool{}, effective: map[*schedule.Rule]bool{},
		shown: map[*schedule.Block]bool{}, hiders: map[*schedule.Block][]string{}}
}

func (c *useCheck) see(p *schedule.Plan) {
	for _, segment := range p.Segments {
		if segment.Laid != nil {
			c.excuseBlock(p, segment.Laid)
		}
	}
	for i := range p.Blocks {
		for entry := range p.Entries(&p.Blocks[i]) {
			if !c.shown[entry] && c.hiders[entry] == nil {
				c.hiders[entry] = hidersOf(p, &p.Blocks[i])
			}
		}
	}
	for i, rule := range p.Rules {
		if c.applied[rule] = true; !c.effective[rule] && rule.Stage != schedule.SocialRule {
			c.y.Lay(&c.scratch, slices.Concat(p.Rules[:i], p.Rules[i+1:]), "")
			c.effective[rule] = !slices.EqualFunc(p.Segments, c.scratch.Segments, alike)
		}
	}
}

// excuseBlock counts a block as shown. One that is reported for something else needs no second message.
func (c *useCheck) excuseBlock(p *schedule.Plan, l *schedule.Laid) {
	for entry := range p.Entries(l) {
		c.shown[entry] = true
	}
}

func (c *useCheck) excuse(p *schedule.Plan) {
	for i := range p.Blocks {
		c.excuseBlock(p, &p.Blocks[i])
	}
	for _, rule := range p.Rules {
		if c.effective[rule] = true; rule.Stage == schedule.SocialRule {
			c.meeting(rule).unsure = true
		}
	}
}

func hidersOf(p *schedule.Plan, l *schedule.Laid) (ids []string) {
	if l.SuppressedBy != nil {
		return []string{l.SuppressedBy.ID}
	}
	for _, segment := range p.Segments {
		if segment.Laid != nil && l.Covers(segment.Start+p.Schedule.Book.Calendar.DayStart) || segment.Start <= p.Minute(l.Start) && p.Minute(l.Start) < segment.End {
			ids = append(ids, segment.Block.ID)
		}
	}
	return unique(ids)
}

// alike reports whether an NPC and its host can tell two segments apart by nothing.
func alike(s, t schedule.Segment) bool {
	a, b := s.Block, t.Block
	return s.End == t.End && s.Location == t.Location && a.ID == b.ID && a.Priority == b.Priority && a.LeaveEarly == b.LeaveEarly &&
		a.Dialogue == b.Dialogue && a.Name == b.Name && a.Type == b.Type && a.ActivityTag == b.ActivityTag && a.BehaviorTag == b.BehaviorTag &&
		a.InteractionTag == b.InteractionTag && slices.Equal(a.Animations, b.Animations) && slices.Equal(a.Steps, b.Steps)
}

// report reports whether it got through.
func (c *useCheck) report() bool {
	dead := map[string]bool{} // ids of blocks that are reported. What changes them is not
	if c.y.exact {
		for i := range c.y.Blocks {
			c.reportEntry(&c.y.Blocks[i], "", dead)
		}
	}
	c.effort = maxEffort
	for i, rule := range c.y.Rules {
		switch {
		case rule.Owner != c.y.Schedule:
		case !c.applied[rule]:
			c.reportUnapplied(i)
			for j := range rule.Changes {
				dead[rule.Changes[j].ID] = dead[rule.Changes[j].ID] || rule.Changes[j].Target == ""
			}
		case !c.y.exact || rule.Stage == schedule.SocialRule:
		case c.effective[rule] || c.shields(i):
			for j := range rule.Changes {
				c.reportEntry(&rule.Changes[j].Block, rule.Changes[j].Target, dead)
			}
		default:
			c.reportIdle(rule, dead)
		}
	}
	return !c.spent()
}

func (c *useCheck) reportEntry(b *schedule.Block, target string, dead map[string]bool) {
	switch hiders := c.hiders[b]; {
	case c.shown[b] || dead[target]:
		return
	case hiders != nil:
		c.log.Warn(diag.NeverApplies, nameOf(b), "%s never wins a minute: it is hidden by %s", b.ID, all(hiders)).
			Help("move it, rank it above that, or take it out")
	case target != "":
		c.log.Warn(diag.NeverApplies, nameOf(b), "no day of this rule has %s, so there is nothing to change", target).
			Help("to add a block, give it an id of its own")
	default:
		c.log.Warn(diag.NeverApplies, nameOf(b), "%s never wins a minute: a later rule always adds a block with the same id", b.ID)
	}
	dead[b.ID] = dead[b.ID] || target == ""
}

func (c *useCheck) can(demands ...demand) *example {
	return c.simplest(demands, c.y.dates.firsts, c.y.weathers)
}

// shields reports whether a rule is a day pattern that is there to keep later ones from applying.
func (c *useCheck) shields(i int) bool {
	rule := c.y.Rules[i]
	return rule.Stage == schedule.DayPattern && (len(rule.Changes)+len(rule.Suppress) == 0 ||
		slices.ContainsFunc(c.y.Rules[i+1:], func(later *schedule.Rule) bool {
			return later.Stage == schedule.DayPattern && (c.can(demand{c.testOf(rule, false), true}, demand{c.testOf(later, false), true}) != nil || c.spent())
		}))
}

// reportIdle reports a rule that applies, and makes no difference.
func (c *useCheck) reportIdle(rule *schedule.Rule, dead map[string]bool) {
	var hiders []string
	follows, met := len(rule.Changes) > 0, len(rule.Changes) == 0
	for i := range rule.Changes {
		change := &rule.Changes[i]
		follows, met = follows && dead[change.Target], met || change.Target == "" || c.shown[&change.Block]
		if !c.shown[&change.Block] {
			hiders = append(hiders, c.hiders[&change.Block]...)
			dead[change.ID] = dead[change.ID] || change.Target == ""
		}
	}
	why := "the day is the same without it, or a later rule undoes it"
	switch {
	case follows:
		return
	case hiders != nil:
		why = "its blocks are hidden by " + all(unique(hiders))
	case !met:
		why = "none of its days has " + rule.Changes[0].Target
	}
	c.log.Warn(diag.NeverApplies, rule.Source.Span("RuleId"), "%s never has any effect: %s", rule.ID, why)
}

// reportUnapplied says why no day has a rule.
func (c *useCheck) reportUnapplied(i int) {
	rule := c.y.Rules[i]
	demands := []demand{{c.testOf(rule, false), true}}
	e := c.can(demands...)
	if e == nil && !c.spent() {
		key, why := c.contradiction(rule)
		c.log.Warn(diag.NeverApplies, rule.Source.Span(key), "%s never applies: %s", rule.ID, why)
	}
	if e == nil || rule.Stage != schedule.DayPattern {
		return
	}
	var hiders []*schedule.Rule
	for _, earlier := range c.y.Rules[:i] {
		off := demand{c.testOf(earlier, false), false}
		if c.can(demands[0], off) == nil { // that one is enough
			hiders, demands = []*schedule.Rule{earlier}, []demand{demands[0], off}
			break
		}
		if c.can(append(demands, demand{off.test, true})...) != nil {
			hiders, demands = append(hiders, earlier), append(demands, off)
		}
	}
	if c.can(demands...) != nil {
		return
	}
	var ids []string
	for j := 0; j < len(hiders); {
		// Only those are named without which it would show.
		if fewer := slices.Concat(demands[:j+1], demands[j+2:]); c.can(fewer...) == nil {
			hiders, demands = slices.Delete(hiders, j, j+1), fewer
		} else {
			ids, j = append(ids, hiders[j].ID), j+1
		}
	}
	if c.spent() {
		return
	}
	d := c.log.Warn(diag.NeverApplies, rule.Source.Span("RuleId"), "%s never applies: it is always hidden by %s, as%s", rule.ID, all(ids), c.words(e)).
		Help("the first day pattern that applies is taken, so put the narrower one first")
	for _, earlier := range hiders[:min(len(hiders), maxNamed)] {
		d.Note(earlier.Source.Span("RuleId"), "this comes first")
	}
}

// contradiction returns the key that keeps a rule from ever applying, and why.
func (c *useCheck) contradiction(rule *schedule.Rule) (key, why string) {
	never := func(dates ...*schedule.Days) bool {
		return c.can(demand{&test{dates: slices.DeleteFunc(dates, func(d *schedule.Days) bool { return d == nil })}, true}) == nil
	}
	switch calendar := c.book.Calendar; {
	case rule.Chance == 0:
		return "Chance", "its Chance is 0"
	case never(rule.Days):
		why = "no day of the calendar is among its Days"
		for i, days := range []bool{never(&calendar.Market), len(calendar.Holidays) == 0} {
			if days {
				why += fmt.Sprintf("; the Calendar in throng.json has no %s", [...]string{"MarketDays", "Holidays"}[i])
			}
		}
		return "Days", why
	case never(rule.Seasons):
		return "Seasons", "it lists no season"
	case never(rule.Days, rule.Seasons):
		return "Seasons", "none of its Days lies in its Seasons"
	}
	return "Unless", "whenever its conditions hold, so does its Unless"
}
