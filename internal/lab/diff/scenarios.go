package diff

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/world"
)

func (s *side) scenarios() map[string]*pack.Entry {
	found := map[string]*pack.Entry{}
	for _, e := range s.Scenarios() {
		found[fold(e.ID)] = &e
	}
	return found
}

func (c *comparison) runScenarios(ctx context.Context, o Options) {
	before, after := c.old.scenarios(), c.new.scenarios()
	all := maps.Clone(before)
	maps.Copy(all, after)
	for _, key := range slices.Sorted(maps.Keys(all)) {
		if ctx.Err() == nil && o.Runs != nil && o.Runs(all[key].ID) {
			c.Scenarios = append(c.Scenarios, c.runScenario(ctx, before[key], after[key], o))
		}
	}
}

// attempt is a scenario on one side.
type attempt struct {
	*scenario.Scenario // nil if it is absent, or cannot be loaded
	result             *scenario.Result
	err                error
}

func (s *side) load(e *pack.Entry) (a attempt) {
	if e != nil {
		if a.err = s.SettingsErr(); a.err == nil {
			a.Scenario, a.err = scenario.Load(s.Content, *e)
		}
		s.traced[e.Path()] = true
	}
	return a
}

func (c *comparison) runScenario(ctx context.Context, old, next *pack.Entry, o Options) Run {
	if next == nil {
		c.old.traced[old.Path()] = true
		return Run{Name: old.ID, Outcome: Removed}
	}
	r := Run{Name: next.ID, FileDiffers: old != nil && c.new.pairs[next.Path()].edited()}
	a, b := c.old.load(old), c.new.load(next)
	if b.Scenario != nil {
		r.Seed = b.FirstSeed()
		r.Parting = race(ctx, &a, &b, func(done, total int64) {
			if o.Progress != nil {
				o.Progress(r.Name, done, total)
			}
		})
	}
	switch {
	case b.err != nil && a.err != nil:
		r.Outcome, r.Fault, r.Parting = StillBroken, c.new.scenarioFault(b.err, next), nil
	case b.err != nil:
		r.Outcome, r.Fault, r.Parting = Broken, c.new.scenarioFault(b.err, next), nil
	case a.err != nil:
		r.Outcome, r.Fault, r.Parting = Mended, c.old.scenarioFault(a.err, old), nil
	case old == nil:
		r.Outcome = Added
	case r.Parting != nil:
		r.Outcome = Parts
	default:
		r.Outcome = Same
	}
	if b.err == nil {
		r.Verdicts = c.flips(a.result, b.result)
	}
	return r
}

// scenarioFault returns the first error that keeps a scenario from running.
func (s *side) scenarioFault(err error, e *pack.Entry) *Fault {
	// The content's log has every error of the pack by now, and a fresh one only those that the scenario meets.
	if fresh, failed := s.open(); failed == nil {
		defer func() { _ = fresh.Close() }() // it was only read
		_, own := scenario.Load(fresh, *e)
		err = cmp.Or(fresh.SettingsErr(), own, err)
	}
	if all, ok := errors.AsType[diag.Failure](err); ok {
		return s.fault(firstOf(all, func(d diag.Diagnostic) bool { return d.Span.Path() == e.Path() }))
	}
	return &Fault{Error: err.Error()}
}

// told is an event as a run writes it.
type told struct {
	tick int64
	line []byte
}

// lead is how many events one side may run ahead of the comparison.
const lead = 1024

// race runs both sides to their ends with the new side's seed, and returns where their events first part.
func race(ctx context.Context, a, b *attempt, progress func(done, total int64)) (parting *Parting) {
	seed := b.FirstSeed()
	start := func(side *attempt, onTick func(done, total int64)) <-chan told {
		events := make(chan told, lead)
		go func() {
			defer close(events)
			if side.Scenario == nil {
				return
			}
			side.result, side.err = side.Run(ctx, scenario.Options{Seed: &seed, Workers: 1, OnTick: onTick, OnEvent: func(e *world.Event) error {
				events <- tell(*e)
				return nil
			}})
		}()
		return events
	}
	before, after := start(a, nil), start(b, progress)
	for {
		x, moreBefore := <-before
		y, moreAfter := <-after
		if !moreBefore && !moreAfter {
			return parting
		}
		// A whole run ends with done, so the shorter one has parted by then.
		if parting == nil && moreBefore && moreAfter && !bytes.Equal(x.line, y.line) {
			parting = &Parting{float64(min(x.tick, y.tick)) / world.DefaultTickRate, x.line, y.line}
		}
	}
}

func tell(e world.Event) told {
	if e.Kind == engine.DoneEvent {
		e.Text = "" // the hash follows the numbering of roles, which any new file shifts
	}
	return told{e.Tick, bytes.TrimSpace(engine.AppendJSON(nil, &e))}
}

// flips pairs expectations by their words. The old result may be nil.
func (c *comparison) flips(old, next *scenario.Result) (flips []Flip) {
	earlier := map[string][]bool{}
	for _, v := range verdicts(old) {
		earlier[v.Expected] = append(earlier[v.Expected], v.Met)
	}
	for _, v := range verdicts(next) {
		was := earlier[v.Expected]
		if len(was) > 0 {
			earlier[v.Expected] = was[1:]
		}
		if len(was) == 0 && !v.Met || len(was) > 0 && was[0] != v.Met {
			flips = append(flips, Flip{v.Expected, c.new.place(v.At), v.Met, len(was) == 0, strings.TrimSpace(cmp.Or(v.Instead...))})
		}
	}
	return flips
}

// verdicts adds the one that every scenario has.
func verdicts(r *scenario.Result) []scenario.Verdict {
	if r == nil {
		return nil
	}
	return append(slices.Clone(r.Verdicts), scenario.Verdict{Expected: "no NPC faults", Met: len(r.Faults) == 0, Instead: r.Faults})
}
