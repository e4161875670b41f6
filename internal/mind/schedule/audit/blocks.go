package audit

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/mind/schedule"
)

// blockCheck judges the blocks as the rules leave them.
type blockCheck struct {
	*auditor
	y       *year
	gaps    map[*schedule.Rule]*minutes // that are reported, by the rule that opened them
	scratch schedule.Plan
}

func newBlockCheck(a *auditor, y *year) *blockCheck {
	return &blockCheck{auditor: a, y: y, gaps: map[*schedule.Rule]*minutes{}}
}

// insideOut is the length from which a short block that is given one new time is taken to end before it starts.
// Half a day is enough if that is an end such as "5:00", which may mean the afternoon.
const insideOut = 20 * 60

var looseTime = regexp.MustCompile(`^"?([1-9]|1[01])(:\d\d)?"?$`)

// checkLengths reports whether every block still has a range of time.
func (c *blockCheck) checkLengths(p *schedule.Plan, d *day) bool {
	type badLength struct{ start, end *schedule.Block }
	sound := true
	for i := range p.Blocks {
		b := &p.Blocks[i]
		if b.SuppressedBy != nil || b.ChangedBy == nil && b.AddedBy == nil || b.Length() > 0 && (b.Length() <= dayMinutes/2 || b.End > b.Start) {
			continue
		}
		start, end, last := origin(p, b, "StartTime"), origin(p, b, "EndTime"), origin(p, b, "StartTime", "EndTime")
		at, other := end.Source.Span("EndTime"), start.Source.Span("StartTime")
		loose := last == end && b.Start < 13*60 && looseTime.MatchString(at.File.Text[at.Start:at.End])
		if start == end || b.Length() > 0 && (b.Length() < insideOut && !loose || origin(p, b).Length() > dayMinutes/2) {
			continue
		}
		if sound = false; !c.first(badLength{start, end}) {
			continue
		}
		if last == start {
			at, other = other, at
		}
		hours := c.book.Calendar.Range(p.Minute(b.Start), p.Minute(b.End))
		var fault *diag.Diagnostic
		if b.Length() == 0 {
			fault = c.log.Error(diag.BadTime, at, "this leaves %s no length, from %s,%s", b.ID, hours, c.words(d.example)).
				Help(`change its other time too, or take it out with "Suppress"`)
		} else {
			fault = c.log.Warn(diag.BadTime, at, "this has %s end before it starts, so that it lasts from %s the next day,%s", b.ID, hours, c.words(d.example)).
				Help("give both StartTime and EndTime")
		}
		fault.Note(other, "here is its other time")
	}
	return sound
}

func (c *blockCheck) checkFlaws(p *schedule.Plan, d *day, uses *useCheck) {
	// Two blocks overlap from one's start to one's end. Other changes to them make no new fault.
	type overlap struct{ start, end *schedule.Block }
	var opened *[dayMinutes]*schedule.Rule
	for _, f := range p.Flaws() {
		if f.A == nil {
			if c.y.HasFallback && !c.y.FullDay {
				continue
			}
			if opened == nil {
				opened = c.openers(d)
			}
			c.checkGap(f, opened, d)
			continue
		}
		uses.excuseBlock(p, f.B)
		starts, ends := f.B, f.B
		if f.B.Covers(f.A.Start) {
			starts = f.A
		}
		if f.B.Covers(f.A.End - 1) {
			ends = f.A
		}
		if c.y.FullDay && f.A.ChangedBy == nil && f.B.ChangedBy != nil {
			f.A, f.B = f.B, f.A
		}
		if c.first(overlap{origin(p, starts, "StartTime"), origin(p, ends, "EndTime")}) {
			c.y.ReportFlaw(f, c.words(d.example), c.log)
		}
	}
}

// openers returns for each minute the last rule that took its blocks away, or nil.
func (c *blockCheck) openers(d *day) *[dayMinutes]*schedule.Rule {
	var opened [dayMinutes]*schedule.Rule
	for i, rule := range d.rules {
		c.y.Lay(&c.scratch, d.rules[:i], "")
		for _, segment := range c.scratch.Segments {
			for minute := segment.Start; segment.Laid != nil && minute < segment.End; minute++ {
				opened[minute] = rule
			}
		}
	}
	return &opened
}

// checkGap reports a gap, unless each of its minutes is reported with the same cause.
func (c *blockCheck) checkGap(f schedule.Flaw, opened *[dayMinutes]*schedule.Rule, d *day) {
	fresh := false
	for minute := f.Start; minute < f.End; minute++ {
		rule := opened[schedule.WithinDay(minute)]
		if c.gaps[rule] == nil {
			c.gaps[rule] = new(minutes)
		}
		if said := c.gaps[rule]; !said.has(schedule.WithinDay(minute)) {
			said.add(minute, 1)
			fresh, f.OpenedBy = true, cmp.Or(f.OpenedBy, rule)
		}
	}
	if fresh {
		c.y.ReportFlaw(f, c.words(d.example), c.log)
	}
}

type unsupported struct {
	place, doing *schedule.Block
	location     *schedule.Location
}

func (c *blockCheck) checkSupport(p *schedule.Plan, d *day) {
	for _, segment := range p.Segments {
		b, l := segment.Block, segment.Location
		if l.Supports(&b.Activity) || segment.Laid == nil && b.Location != nil {
			continue
		}
		fault, last := unsupported{b, b, l}, b
		if laid := segment.Laid; laid != nil {
			fault.place, fault.doing = origin(p, laid, "LocationId"), origin(p, laid, "Activity", "ActivityType")
			last = origin(p, laid, "LocationId", "Activity", "ActivityType")
		}
		if c.first(fault) {
			c.reportUnsupported(b, last, l, c.words(d.example))
		}
	}
}

// checkAsides judges what has a location and no hours.
func (c *blockCheck) checkAsides() {
	asides := []*schedule.Block{&c.y.Fallback}
	for i := range c.y.Interruptions {
		asides = append(asides, &c.y.Interruptions[i].Block)
	}
	for _, b := range asides {
		if b.Location != nil && !b.Location.Supports(&b.Activity) {
			c.reportUnsupported(b, b, b.Location, "")
		}
	}
}

func (c *blockCheck) reportUnsupported(b, entry *schedule.Block, l *schedule.Location, occasion string) {
	at := entry.Source.Span("ActivityType")
	for _, key := range []string{"Activity", "LocationId"} {
		if entry.Source.Has(key) {
			at = entry.Source.Span(key)
		}
	}
	activity := cmp.Or(b.Name, b.Type)
	c.said[l] = true
	c.log.Error(diag.Unsupported, at, "%s does not support %s, which %s does there%s", l.ID, activity, b.ID, occasion).
		Help("hold it elsewhere, or add %q to the location's Activities", activity).
		Note(l.Source.Span("Activities"), "it supports %s", strings.Join(l.Activities[:min(len(l.Activities), 2*maxNamed)], ", "))
}

// checkActivityLists warns of the entries in a location's Activities that name nothing, unless an error has led there already.
func (a *auditor) checkActivityLists() {
	known, names := map[string]bool{}, []string{}
	note := func(activity *schedule.Activity) {
		for _, name := range [...]string{activity.Name, activity.Type, activity.ActivityTag} {
			if !known[strings.ToLower(name)] {
				known[strings.ToLower(name)], names = true, append(names, name)
			}
		}
	}
	for _, activity := range a.book.Activities() {
		note(activity)
	}
	for _, s := range a.book.Schedules {
		if s.Broken { // it may be the one that has the name
			return
		}
		for b := range s.EachBlock {
			note(&b.Activity)
		}
	}
	comparisons := 0
	for _, l := range a.book.Locations {
		for _, name := range l.Activities {
			if !known[strings.ToLower(name)] && a.book.Activity(name) == nil && !a.said[l] {
				d := a.log.Warn(diag.MatchesNothing, l.Source.Span("Activities"), "no activity has the name, type or tag %q", name)
				if comparisons += len(names); comparisons < maxEffort/30 {
					d.Suggest(name, names)
				}
			}
		}
	}
}
