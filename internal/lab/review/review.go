// Package review answers the ten questions that a schedule should pass before it ships.
//
// What the files can tell comes from the check of the whole calendar. The rest
// is measured on the NPC itself, which lives through one day twice: with a body,
// and far from every player.
package review

import (
	"context"
	"slices"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/lab/timeline"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/prose"
)

// Options says which day is run.
type Options struct {
	// Circumstances has the day, weather, seed, facts and friendships. The rest of it is ignored.
	schedule.Circumstances
	// Everyone has the report list the errors of schedule files that no schedule could be read from, too.
	Everyone   bool
	OnProgress func(done, total int64)
}

// Report is the answers for some schedules.
type Report struct {
	Date      string    `json:"date"`
	Weather   string    `json:"weather"`
	Seed      uint64    `json:"seed"`
	Passed    bool      `json:"passed"`
	Lines     []Line    `json:"lines"` // of all the schedules together
	Schedules []*Review `json:"schedules"`
	// Other has the faults that belong to no line. An error among them fails the review.
	Other []Reason `json:"other"`
}

// Review is the answers for one schedule.
type Review struct {
	Schedule string `json:"schedule"`
	NPC      string `json:"npc"`
	Passed   bool   `json:"passed"`
	Lines    []Line `json:"lines"`

	schedule *schedule.Schedule
}

// The verdicts.
const (
	Passed     = "passed"
	Failed     = "failed"
	NotChecked = "notChecked"
)

// Line is the answer to one question.
type Line struct {
	ID       string         `json:"id"`
	Title    string         `json:"title"`
	Verdict  string         `json:"verdict"`
	Evidence string         `json:"evidence"` // the figures, in words
	Figures  map[string]int `json:"figures"`
	Reasons  []Reason       `json:"reasons"` // why it failed
	// Unchecked has the parts of the question that the verdict does not cover.
	Unchecked []string `json:"unchecked"`

	open bool // too much is unchecked for it to pass
}

// Reason is one fault.
type Reason struct {
	timeline.Source
	Severity string `json:"severity"`
	Code     string `json:"code"` // of the check, or "run" for what the day showed
	Message  string `json:"message"`
}

func reasonOf(d *diag.Diagnostic) Reason {
	return Reason{timeline.SourceOf(d.Span), d.Severity.String(), string(d.Code), d.WholeMessage()}
}

// Run reviews some schedules of the content, which may be broken.
func Run(ctx context.Context, c *content.Content, list []*schedule.Schedule, o Options) (*Report, error) {
	return run(ctx, c, list, o, func(*rehearsal) {})
}

// run lets a test spoil each rehearsal before it is played, to see that the review notices.
func run(ctx context.Context, c *content.Content, list []*schedule.Schedule, o Options, spoil func(*rehearsal)) (*Report, error) {
	if err := c.SettingsErr(); err != nil { // the check would pass the calendar by
		return nil, err
	}
	report := &Report{Date: c.Calendar().Date(o.Day).String(), Weather: o.Weather, Seed: o.Seed, Other: []Reason{}}
	for _, s := range list {
		r := &Review{Schedule: s.ID, NPC: s.NpcID, schedule: s}
		for _, q := range questions {
			r.Lines = append(r.Lines, newLine(q))
		}
		report.Schedules = append(report.Schedules, r)
	}
	report.readFiles(c, o.Everyone)
	casts := castsOf(report.Schedules)
	for i, cast := range casts {
		r, err := newRehearsal(c, cast, o)
		if err != nil {
			return nil, err
		}
		spoil(r)
		err = r.play(ctx, func(minute int) {
			if o.OnProgress != nil {
				o.OnProgress(int64(i*schedule.DayMinutes+minute), int64(len(casts)*schedule.DayMinutes))
			}
		})
		if err != nil {
			return nil, err
		}
	}
	report.conclude()
	return report, nil
}

// conclude gives the verdicts, and sums the schedules up.
func (report *Report) conclude() {
	report.Passed = !slices.ContainsFunc(report.Other, func(r Reason) bool { return r.Severity == diag.Error.String() })
	for _, r := range report.Schedules {
		r.Passed = !r.schedule.Broken
		for i, q := range questions {
			r.Lines[i].conclude(q)
			r.Passed = r.Passed && r.Lines[i].Verdict != Failed
		}
		report.Passed = report.Passed && r.Passed
	}
	for i, q := range questions {
		sum, said := newLine(q), map[Reason]bool{}
		sum.open = true
		var parts []string
		whose := map[string][]string{}
		for _, r := range report.Schedules {
			line := &r.Lines[i]
			sum.open = sum.open && line.open
			for key, value := range line.Figures {
				sum.count(key, value)
			}
			for _, reason := range line.Reasons {
				if !said[reason] {
					said[reason], sum.Reasons = true, append(sum.Reasons, reason)
				}
			}
			for _, part := range line.Unchecked {
				if whose[part] = append(whose[part], r.NPC); len(whose[part]) == 1 {
					parts = append(parts, part)
				}
			}
		}
		for _, part := range parts {
			if len(whose[part]) < len(report.Schedules) {
				part += " (" + prose.Few(whose[part], mostNamed) + ")"
			}
			sum.Unchecked = append(sum.Unchecked, part)
		}
		sum.conclude(q)
		report.Lines = append(report.Lines, sum)
	}
}
