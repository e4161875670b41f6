// Package hunt looks for misbehaving NPCs with no test written.
//
// A trial is a generated scenario, and what it looks for is that scenario's Expect. So a
// finding is a file that fails as any test does, and shrinking is running smaller ones.
//
// [Subjects] lists what some packs have, and [Run] hunts in those. The same content
// and seeds give the same findings for any number of workers.
package hunt

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/lab/batch"
	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/world"
)

// Fault is the kind of a finding in which a mind or a plug-in fails.
const Fault scenario.FlawKind = "Fault"

// Options says how hard to hunt.
type Options struct {
	FirstSeed uint64
	Seeds     int
	Workers   int // 0: one for each processor
	// Progress, if set, is told how much of the work is done, by one goroutine at a time.
	Progress func(done, total int64)
}

// Report is how a hunt went.
type Report struct {
	Hunted      []Subject // to the end
	Trials      int
	Findings    []*Finding
	Interrupted bool
}

// Run hunts in some subjects. If the context ends first, it reports what it has found by then.
func Run(ctx context.Context, c *content.Content, subjects []Subject, o Options) (*Report, error) {
	outcomes, errs := make([]*outcome, len(subjects)), make([]error, len(subjects))
	count := batch.Counter(o.Progress)
	advance := func() { count(int64(len(subjects)) * int64(o.Seeds)) }
	batch.Each(ctx, len(subjects), o.Workers, func(i int) { outcomes[i], errs[i] = chase(ctx, c, subjects[i], o, advance) })
	r := &Report{}
	var sightings []sighting
	for i, found := range outcomes {
		if errs[i] != nil && ctx.Err() == nil {
			return nil, fmt.Errorf("%s %s: %w", subjects[i].Sort, subjects[i].ID, errs[i])
		}
		if found == nil {
			continue
		}
		if r.Trials, sightings = r.Trials+found.trials, append(sightings, found.sightings...); errs[i] == nil {
			r.Hunted = append(r.Hunted, subjects[i])
		}
	}
	r.Findings = merge(sightings)
	// Every finding is settled, shrunk or not.
	batch.Each(context.WithoutCancel(ctx), len(r.Findings), o.Workers, func(i int) { r.Findings[i].settle(shrink(ctx, r.Findings[i].first)) })
	r.Interrupted = ctx.Err() != nil
	return r, nil
}

// chase runs the trials of one subject, and keeps the first sighting of each flaw that no other trial explains.
// With an error it also returns what the trials until then showed.
func chase(ctx context.Context, c *content.Content, s Subject, o Options, advance func()) (*outcome, error) {
	p, err := study(c, s)
	if err != nil {
		return nil, err
	}
	all := &outcome{}
	defer all.sift(p)
	for i := range o.Seeds {
		for _, t := range p.trials(o.FirstSeed+uint64(i), i == 0) {
			t.Expect = append(t.Expect, expectation{Who: quarry, Event: string(world.FaultEvent), Never: true})
			slices.SortStableFunc(t.Script, func(a, b step) int { return cmp.Compare(a.Second, b.Second) })
			one, err := p.run(ctx, t)
			if err != nil {
				return all, err
			}
			all.add(one)
		}
		advance()
	}
	return all, nil
}
