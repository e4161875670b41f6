// Package drill tests any monster with no scenario written.
//
// Each [Kind] of test puts the monster in real worlds with a dummy player, and holds what happens against
// the bestiary. [Try] runs them. The same content and seeds give the same results.
package drill

import (
	"context"
	"fmt"
	"time"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/prose"
	"github.com/throng/throng/internal/world"
)

// Kind is one of the tests that every monster gets.
type Kind struct {
	Name string
	run  func(*drill)
}

// Kinds lists them.
var Kinds = []Kind{
	{"leash", (*drill).leash}, {"reset", (*drill).reset}, {"cooldowns", (*drill).cooldowns}, {"stuck", (*drill).stuck},
	{"reactions", (*drill).reactions}, {"elite", (*drill).elite}, {"placement", (*drill).placement},
}

// Result is how one kind of test went for a monster, over some seeds.
type Result struct {
	Kind        string
	Runs        int
	FailedSeeds []uint64
	Problem     string // with the first of those
	Skipped     string // why it does not apply, or could not be judged
	Took        time.Duration
}

// Options says what to run.
type Options struct {
	Kinds     []Kind
	FirstSeed uint64
	Seeds     int
	// Progress, if set, is told how many of the seeds are done.
	Progress func(done, total int64)

	spoil func(*engine.World, []world.Event) // lets a test of the tests tamper with each tick
}

// Try tests a monster that has no errors. If the context ends first, the results have fewer runs than there are seeds.
func Try(ctx context.Context, c *content.Content, m *monster.Monster, o Options) []Result {
	results := make([]Result, len(o.Kinds))
	for i, kind := range o.Kinds {
		results[i].Kind = kind.Name
	}
	for n := range o.Seeds {
		d := &drill{ctx: ctx, content: c, m: m, seed: o.FirstSeed + uint64(n), spoil: o.spoil, found: map[*monster.Ability]*finding{}}
		for i, kind := range o.Kinds {
			r, started := &results[i], time.Now()
			d.problem, d.skipped = "", ""
			if kind.run(d); ctx.Err() != nil {
				return results
			}
			if d.problem != "" {
				if r.FailedSeeds = append(r.FailedSeeds, d.seed); r.Problem == "" {
					r.Problem = d.problem
				}
			}
			if r.Runs, r.Took = r.Runs+1, r.Took+time.Since(started); r.Skipped == "" {
				r.Skipped = d.skipped
			}
		}
		if o.Progress != nil {
			o.Progress(int64(n+1), int64(o.Seeds))
		}
	}
	return results
}

// drill is the tests of one monster with one seed. After the first problem, the test under way takes no more steps.
type drill struct {
	ctx     context.Context
	content *content.Content
	m       *monster.Monster
	seed    uint64
	spoil   func(*engine.World, []world.Event)
	found   map[*monster.Ability]*finding

	problem, skipped string
}

func (d *drill) over() bool { return d.problem != "" || d.ctx.Err() != nil }

func (d *drill) fail(format string, args ...any) {
	if d.problem == "" {
		d.problem = fmt.Sprintf(format, args...)
	}
}

func (d *drill) check(err error) {
	if err != nil {
		d.fail("%v", err)
	}
}

// never fails for something that the monster did not do, unless a missing plug-in may be why.
func (d *drill) never(format string, args ...any) {
	if missing := d.content.MonsterSpecies(d.m).Approximations; len(missing) > 0 {
		d.skipped = missing[0]
	} else {
		d.fail(format, args...)
	}
}

// number writes one as a designer would, to a hundredth.
func number(x float64) string {
	if x >= 0.1 {
		return prose.Round(x, 2)
	}
	return jsondoc.FormatNumber(x)
}
