package scenario

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/throng/throng/internal/lab/batch"
	"github.com/throng/throng/internal/world"
)

// MaxSeeds is how many seeds a trial may have.
const MaxSeeds = 1_000_000

// Trial is a scenario judged over some seeds.
type Trial struct {
	Name, Path string
	Err        error // why it could not be run
	Untested   bool  // it expects nothing

	Runs        int
	FailedSeeds []uint64
	First       *Result // of those that failed
	Interrupted bool
	Took        time.Duration
}

// Passed reports whether every run met every expectation.
func (t *Trial) Passed() bool { return t.Err == nil && !t.Interrupted && len(t.FailedSeeds) == 0 }

// Try runs the scenario once for each of some seeds in a row, several at a time. Progress
// is told how many of all the ticks are done, by one goroutine at a time.
func (s *Scenario) Try(ctx context.Context, firstSeed uint64, seeds int, progress func(done, total int64)) *Trial {
	t, started := &Trial{Name: s.Name, Path: s.Path, Untested: !s.Tests()}, time.Now()
	runners := min(seeds, runtime.GOMAXPROCS(0))
	workers, advance := min(runtime.GOMAXPROCS(0)/runners, world.MaxWorkers), batch.Counter(progress)
	onTick := func(_, ticks int64) { advance(ticks * int64(seeds)) }
	var mutex sync.Mutex
	batch.Each(ctx, seeds, runners, func(i int) {
		result, err := s.Run(ctx, Options{Seed: new(firstSeed + uint64(i)), Workers: workers, OnTick: onTick})
		mutex.Lock()
		defer mutex.Unlock()
		t.add(result, err)
	})
	slices.Sort(t.FailedSeeds)
	t.Interrupted, t.Took = t.Err == nil && t.Runs < seeds, time.Since(started)
	return t
}

func (t *Trial) add(r *Result, err error) {
	if t.Err = cmp.Or(t.Err, err); err != nil || r.Interrupted {
		return
	}
	if t.Runs++; !r.Passed() {
		t.FailedSeeds = append(t.FailedSeeds, r.Seed)
		if t.First == nil || r.Seed < t.First.Seed {
			t.First = r
		}
	}
}

// Headline sums the trial up in a few words.
func (t *Trial) Headline() string {
	switch passed := t.Runs - len(t.FailedSeeds); {
	case t.Err != nil:
		return "it could not be run"
	case t.Interrupted && t.First == nil:
		return "interrupted"
	case t.Untested && t.First == nil:
		return "it has no Expect"
	case t.Runs > 1:
		return fmt.Sprintf("%d of %d seeds passed (%d%%)", passed, t.Runs, 100*passed/t.Runs)
	case t.First != nil:
		return fmt.Sprintf("seed %d", t.First.Seed)
	}
	return ""
}

// Details says what went wrong, in lines, and is "" if nothing did.
func (t *Trial) Details() string {
	if t.Err != nil {
		return t.Err.Error() + "\n"
	}
	if t.First == nil {
		return ""
	}
	var text strings.Builder
	if t.Runs > 1 {
		text.WriteString(ListSeeds(t.FailedSeeds))
	}
	for _, fault := range t.First.Faults[:min(len(t.First.Faults), storyLines)] {
		fmt.Fprintf(&text, "fault: %s\n", fault)
	}
	for _, v := range t.First.Verdicts {
		if !v.Met {
			fmt.Fprintf(&text, "%s: expected %s\n  instead:\n    %s\n", v.At, v.Expected, strings.Join(v.Instead, "\n    "))
		}
	}
	for _, skipped := range t.First.Skipped {
		fmt.Fprintln(&text, skipped)
	}
	var clean strings.Builder
	_ = writeLines(&clean, text.String()) // a Builder cannot fail
	return clean.String()
}

// ListSeeds returns the lines that come before what went wrong with the first of some failing seeds.
func ListSeeds(failed []uint64) string {
	const listed = 30
	seeds := strings.Trim(fmt.Sprint(failed[:min(len(failed), listed)]), "[]")
	if more := len(failed) - listed; more > 0 {
		seeds += fmt.Sprintf(" and %d more", more)
	}
	return fmt.Sprintf("failing seeds: %s\nwith --seed %d:\n", seeds, failed[0])
}
