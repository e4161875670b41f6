package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/lab/drill"
	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/mind/monster"
)

// ownMonsters returns the packs' monsters, and the errors of a bestiary that has lost some, or an area.
func ownMonsters(c *content.Content) (own []*monster.Monster, err error) {
	sound := c.Err() == nil
	own = slices.DeleteFunc(slices.Clone(c.Bestiary().Monsters), func(m *monster.Monster) bool { return !m.Own })
	if sound && !slices.ContainsFunc(own, func(m *monster.Monster) bool { return m.Broken }) {
		err = c.Err()
	}
	return own, err
}

// drill runs a monster's generated tests, and reports them in one line unless some fail.
func (a *app) drill(ctx context.Context, c *content.Content, m *monster.Monster, f testFlags, r *testReport) {
	kinds := slices.DeleteFunc(slices.Clone(drill.Kinds), func(k drill.Kind) bool { return !f.only.fits(m.ID) && !f.only.fits(m.ID+"/"+k.Name) })
	if len(kinds) == 0 {
		return
	}
	path := m.Source.Span("id").Path()
	if _, err := c.Monster(jsondoc.Name{Text: m.ID}); err != nil {
		r.add(&scenario.Trial{Name: m.ID, Path: path, Err: err})
		return
	}
	bar := a.progress(m.ID)
	results := drill.Try(ctx, c, m, drill.Options{Kinds: kinds, FirstSeed: *cmp.Or(f.seed, new(uint64(1))), Seeds: f.seeds, Progress: bar.update})
	bar.end()
	line := scenario.Case{Name: m.ID, Outcome: scenario.Skipped}
	names, reasons := map[scenario.Outcome][]string{}, []string{}
	skips := map[string][]string{}
	for _, result := range results {
		one := drillCase(result, f.seeds)
		one.Name, one.Path = m.ID+"/"+result.Kind, path
		r.cases, names[one.Outcome] = append(r.cases, one), append(names[one.Outcome], result.Kind)
		switch one.Outcome {
		case scenario.Failed:
			line.Outcome = scenario.Failed
			line.Details += result.Kind + ": " + one.Headline + "\n"
			for text := range strings.Lines(one.Details) {
				line.Details += "  " + text
			}
		case scenario.Skipped:
			if skips[one.Headline] = append(skips[one.Headline], result.Kind); len(skips[one.Headline]) == 1 {
				reasons = append(reasons, one.Headline)
			}
		case scenario.Passed:
			if line.Outcome == scenario.Skipped {
				line.Outcome = scenario.Passed
			}
		}
	}
	var parts []string
	if listed := names[line.Outcome]; line.Outcome != scenario.Skipped {
		parts = append(parts, strings.Join(listed, ", "))
	}
	if line.Outcome == scenario.Passed && f.seeds > 1 {
		parts[0] += fmt.Sprintf(" (%d seeds)", f.seeds)
	}
	for _, reason := range reasons {
		parts = append(parts, fmt.Sprintf("skipped %s: %s", strings.Join(skips[reason], ", "), reason))
	}
	line.Headline = strings.Join(parts, "; ")
	r.show(line)
}

func drillCase(r drill.Result, seeds int) scenario.Case {
	c := scenario.Case{Took: r.Took}
	switch passed := r.Runs - len(r.FailedSeeds); {
	case passed < r.Runs:
		c.Outcome, c.Headline = scenario.Failed, fmt.Sprintf("seed %d", r.FailedSeeds[0])
		if r.Runs > 1 {
			c.Headline, c.Details = fmt.Sprintf("%d of %d seeds passed (%d%%)", passed, r.Runs, 100*passed/r.Runs), scenario.ListSeeds(r.FailedSeeds)
		}
		for text := range strings.Lines(r.Problem) {
			c.Details += diag.Printable(strings.TrimSuffix(text, "\n")) + "\n"
		}
	case r.Runs < seeds:
		c.Outcome, c.Headline = scenario.Skipped, "interrupted"
	case r.Skipped != "":
		c.Outcome, c.Headline = scenario.Skipped, diag.Printable(r.Skipped)
	}
	return c
}
