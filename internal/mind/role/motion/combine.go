package motion

import (
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/schema"
)

// combinators returns the motions that are made of others, which body and head both have.
func combinators(kind schema.Kind) []*schema.Builder {
	return []*schema.Builder{
		role.DefineMotion(kind, "Nothing", "Keeps still, and never ends. It still keeps later motions from running.", func(*role.Attrs) *role.Motion {
			return &role.Motion{Step: func(*role.NPC) bool { return true }}
		}),
		role.DefineMotion(kind, "Timer", "Runs a motion for a time, or until that ends.", func(a *role.Attrs) *role.Motion { return timer(a, kind) }),
		role.DefineMotion(kind, "Sequence", "Runs motions one after another.", func(a *role.Attrs) *role.Motion { return sequence(a, kind) }),
	}
}

func timer(a *role.Attrs, kind schema.Kind) *role.Motion {
	lasts := a.Range("Time", "For how many seconds.").AtLeast(0).Or(1, 1)
	inner, left := role.One[*role.Motion](a, "Motion", "The motion.", kind).Required(), a.Remember(1)
	if inner == nil {
		return nil
	}
	return &role.Motion{
		Rewind: inner.Rewind,
		Start: func(n *role.NPC) {
			*n.Word(left) = uint32(n.World().Ticks(lasts.Draw(n)))
			inner.Restart(n)
		},
		Step: func(n *role.NPC) bool {
			ticks := n.Word(left)
			if *ticks == 0 || !inner.Step(n) {
				*ticks = 0
				return false
			}
			n.CountDown(ticks)
			return true
		},
	}
}

func sequence(a *role.Attrs, kind schema.Kind) *role.Motion {
	loops := a.Bool("Looped", "Start over after the last.").Fixed().Or(true)
	rewinds := a.Bool("RestartOnActivate", "Start from the first each time that it takes over, and not where it left off.").Fixed().Or(false)
	steps, current := role.Many[*role.Motion](a, "Motions", "The motions.", kind).NonEmpty().Required(), a.Remember(1)
	if len(steps) == 0 {
		return nil
	}
	count := uint32(len(steps))
	goTo := func(n *role.NPC, step uint32) {
		if *n.Word(current) = step; step < count && steps[step].Rewind != nil {
			steps[step].Rewind(n)
		}
	}
	start := func(n *role.NPC) {
		if step := *n.Word(current); step < count {
			steps[step].Restart(n)
		}
	}
	return &role.Motion{
		Rewind: func(n *role.NPC) { goTo(n, 0) },
		Start: func(n *role.NPC) {
			if rewinds {
				goTo(n, 0)
			}
			start(n)
		},
		Step: func(n *role.NPC) bool {
			// One round and back to the same step at most, since the motions may all end at once.
			for i, tries := n.Word(current), count+1; *i < count && tries > 0; tries-- {
				if steps[*i].Step(n) {
					return true
				}
				if kind == schema.BodyMotion {
					n.Intent.Reckless = false // the next may have no say in that
				}
				next := *i + 1
				if loops {
					next %= count
				}
				goTo(n, next)
				start(n)
			}
			return loops
		},
	}
}
