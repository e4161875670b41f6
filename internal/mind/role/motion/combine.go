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
			*ticks--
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
	return &role.Motion{
		Start: func(n *role.NPC) {
			if rewinds || *n.Word(current) == count {
				*n.Word(current) = 0
			}
			steps[*n.Word(current)].Restart(n)
		},
		Step: func(n *role.NPC) bool {
			// Each gets one try in a tick, so a loop of motions that all end at once ends too.
			for i, tries := n.Word(current), count; *i < count && tries > 0; tries-- {
				if steps[*i].Step(n) {
					return true
				}
				if *i++; loops {
					*i %= count
				}
				if *i < count {
					steps[*i].Restart(n)
				}
			}
			return loops
		},
	}
}
