package drill

import (
	"fmt"
	"math"
	"slices"

	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/mind/monster/brain"
	"github.com/throng/throng/internal/mind/monster/tree"
	"github.com/throng/throng/internal/world"
)

// cooldowns has the monster use each ability, and ends that cast in each way. The audit does the judging.
func (d *drill) cooldowns() {
	if len(d.m.Abilities) == 0 {
		d.skipped = "it has no abilities"
	}
	for i, a := range d.m.Abilities {
		found := d.findCast(d.m, a)
		if found.problem != "" {
			d.fail("%s", found.problem)
		}
		cast := found.cast
		if cast == nil {
			d.never("it never uses %s (%s): %s", a.ID, a.Source.Span("id"), whyUnused(d.m, i))
			continue
		}
		cast.resume("in a fight").finishCast(i)
		if b := cast.resume("after an interruption"); b.interrupt() {
			b.endsAs(a, brain.Interrupted)
			b.wait(a.InterruptedCooldown + 1)
		}
		b := cast.resume("when its target left during a cast")
		b.gap = -1
		b.check(b.w.Apply(world.Remove{Who: b.dummy}))
		b.endsAs(a, brain.Failed)
	}
}

func (b *bout) finishCast(index int) {
	a := b.m.Abilities[index]
	b.audit.steps = a
	landed := func() bool { return b.audit.accounts[index].landed }
	b.until(a.Track+a.Fill+1, func() bool { return landed() || b.saw(brain.LeashEvent) != nil })
	if !landed() {
		why := "it was not there when the telegraph ended"
		if e := b.saw(brain.LeashEvent); e != nil {
			why = "the monster gave up first, for the cause " + e.Text
		}
		b.fail("%s never hit a player who stepped into its mark: %s", a.ID, why)
	}
	b.wait(a.Cooldown + a.Recovery + 1)
}

func (b *bout) endsAs(a *monster.Ability, outcome string) {
	if e := b.await(0, brain.CastEndEvent); e == nil {
		b.fail("its cast of %s went on", a.ID)
	} else if e.To != outcome {
		b.fail("its cast of %s was %s, and should have been %s", a.ID, e.To, outcome)
	}
}

// interrupt stuns the monster, or breaks it, or moves it to its next phase. It reports whether one of those can be done.
func (b *bout) interrupt() bool {
	if b.stun() > 0 {
		return true
	}
	if b.m.Boss == nil {
		return false
	}
	for _, p := range b.m.Boss.Phases[b.audit.phase+1:] {
		if p.Transition > 0 && b.m.Boss.Phases[b.audit.phase].Least == 0 {
			b.hit(world.Light, b.body().Health-float64(b.m.HP*p.HP/100))
			return b.status().State == brain.States[brain.Changing]
		}
	}
	return false
}

// mostHits is how many a test spends on breaking a boss.
const mostHits = 20_000

// stun lands the first hit that the data says stuns, or else breaks a boss. It returns for how many seconds, or 0.
func (b *bout) stun() float64 {
	seconds := b.stunByHit()
	if seconds > 0 && b.saw(brain.BreakEvent) != nil || seconds == 0 && b.breakDown() {
		return b.m.Boss.Break.Seconds
	}
	return seconds
}

func (b *bout) stunByHit() float64 {
	for weight := range world.Weight(len(world.Weights)) {
		if r, _ := b.m.Reaction(weight, b.status().CombatState); r.Stun > 0 {
			b.hit(weight, 0)
			return r.Stun
		}
	}
	return 0
}

// breakDown hits a boss until it breaks, all in one tick.
func (b *bout) breakDown() bool {
	if b.m.Boss == nil || b.m.Boss.Break.Pressure == 0 {
		return false
	}
	k := &b.m.Boss.Break
	weight := slices.Index(k.ByHit[:], slices.Max(k.ByHit[:]))
	hits := math.Ceil(k.Pressure / k.ByHit[weight])
	if hits > mostHits {
		return false
	}
	for range int(1.01*hits) + 1 { // pressure is summed with less precision
		if b.hit(world.Weight(weight), 0); b.saw(brain.BreakEvent) != nil {
			return true
		}
	}
	b.fail("%s %s hits at once did not break it, though its pressure is %s", number(hits), world.Weight(weight), number(k.Pressure))
	return false
}

// whyUnused gives the likeliest reason.
func whyUnused(m *monster.Monster, index int) string {
	a := m.Abilities[index]
	switch {
	case !slices.ContainsFunc(m.Tree.Leaves, func(l *tree.Bound) bool { return l.Kind == tree.UseAbility && l.Index == index }):
		return "its tree has no UseAbility for it"
	case a.Phases == 0:
		return "it is in no phase"
	case m.Leash.Refresh == 0 && a.Opening >= m.Leash.NoProgress:
		return fmt.Sprintf("nothing refreshes its leash, so each fight ends after %s s, before the ability's opening of %s s", number(m.Leash.NoProgress), number(a.Opening))
	case m.Boss != nil && a.MinRange > 2*m.LeashRadius-m.Shape.Width || a.MinRange > m.LeashRadius+monster.WakeRadius-m.Shape.Width:
		return fmt.Sprintf("it keeps no target that is as far away as its minRange of %s", number(a.MinRange))
	}
	return fmt.Sprintf("with a player %s to %s blocks away, at any health that the ability's phases allow, its tree chose something else each time. "+
		"Look for a condition that cannot hold there, or an earlier node that is always ready", number(a.MinRange), number(a.Range))
}
