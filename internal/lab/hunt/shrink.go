package hunt

import (
	"context"
	"math"
	"slices"

	"github.com/throng/throng/internal/lab/scenario"
)

// shrinker holds the smallest trial yet that shows a flaw.
type shrinker struct {
	sighting
	ctx context.Context
}

// shrink takes out of a trial whatever the flaw shows without. If the context ends, it stops at what it has.
func shrink(ctx context.Context, s sighting) sighting {
	k := &shrinker{s, ctx}
	k.trial = s.trial.clone()
	k.trial.Expect = []expectation{s.expectation}
	k.try(func(t *trial) {
		x := &t.Expect[0]
		x.Attack, x.Ability, x.Block = s.flaw.Attack, s.flaw.Ability, s.flaw.Block
		if x.State == "" {
			x.State = s.flaw.State
		}
	})
	for before := ""; before != k.trial.text() && ctx.Err() == nil; {
		before = k.trial.text()
		k.cutShort()
		k.dropSteps()
		k.dropCast()
		k.startLater()
		k.simplify()
	}
	return k.sighting
}

// try keeps a change if the flaw still shows.
func (k *shrinker) try(change func(*trial)) {
	t := k.trial.clone()
	t.Expect = slices.Clone(t.Expect)
	change(t)
	t.Script = slices.DeleteFunc(t.Script, func(s step) bool { return s.Second >= t.Duration })
	if t.text() == k.trial.text() {
		return
	}
	o, err := k.prey.run(k.ctx, t)
	if err != nil {
		return // such as a run too short for its expectation
	}
	if i := slices.IndexFunc(o.sightings, func(s sighting) bool { return s.flaw.Same(k.flaw) }); i >= 0 {
		k.sighting = o.sightings[i]
	}
}

func (k *shrinker) cutShort() {
	if end := math.Floor(k.flaw.Second) + 1; end < k.trial.Duration {
		k.try(func(t *trial) { t.Duration = end })
	}
}

// dropSteps tries long stretches first, which spares runs.
func (k *shrinker) dropSteps() {
	for size := len(k.trial.Script); size > 0; size /= 2 {
		for end := len(k.trial.Script); end > 0; end -= size {
			k.try(func(t *trial) {
				from := max(0, end-size)
				vital := slices.DeleteFunc(slices.Clone(t.Script[from:end]), func(s step) bool { return !s.vital })
				t.Script = slices.Replace(t.Script, from, end, vital...)
			})
		}
	}
}

func (k *shrinker) dropCast() {
	for _, m := range slices.Concat(k.trial.NPCs[1:], k.trial.Players) {
		if k.prey.monster != nil && m.Name == player {
			continue // it would sleep
		}
		k.try(func(t *trial) {
			named := func(other member) bool { return other.Name == m.Name }
			t.NPCs, t.Players = slices.DeleteFunc(t.NPCs, named), slices.DeleteFunc(t.Players, named)
			t.Script = slices.DeleteFunc(t.Script, func(s step) bool { return s.Who == m.Name })
		})
	}
}

// startLater skips the start of a day, by ever fewer minutes. It goes no farther than midnight, which would change the date.
func (k *shrinker) startLater() {
	if k.prey.schedule == nil {
		return
	}
	for minutes := 1024; minutes >= 8; minutes /= 2 {
		seconds := math.Floor(float64(minutes) * k.prey.content.DayLength() / dayMinutes)
		if seconds < 1 || seconds >= k.flaw.Second || k.trial.minute+minutes >= dayMinutes {
			continue
		}
		k.try(func(t *trial) {
			t.minute, t.Duration = t.minute+minutes, t.Duration-seconds
			for i := range t.Script {
				t.Script[i].Second = max(0, t.Script[i].Second-seconds)
			}
		})
	}
}

// simplify puts back the defaults, and brings the script's steps closer together.
func (k *shrinker) simplify() {
	if k.prey.schedule == nil {
		k.try(func(t *trial) { t.minute = noon })
	}
	k.try(func(t *trial) { t.Date = "" })
	k.try(func(t *trial) { t.Weather = "" })
	k.try(func(t *trial) { t.Facts = nil })
	k.try(func(t *trial) { t.NPCs[0].LookAt = nil })
	for i := 1; i < len(k.trial.Script) && k.flaw.Kind != scenario.NoShow; i++ {
		if spare := math.Floor((k.trial.Script[i].Second - k.trial.Script[i-1].Second) / 2); spare > 2 {
			k.try(func(t *trial) {
				for j := i; j < len(t.Script); j++ {
					t.Script[j].Second -= spare
				}
			})
		}
	}
}
