package brain

import (
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/world"
)

// threshold returns the health at which a phase begins. It is 0 past the last.
func (b *beast) threshold(phase int) float64 {
	if phases := b.mind.Boss.Phases; phase < len(phases) {
		return b.MaxHealth * phases[phase].HP / 100
	}
	return 0
}

// floor returns the least health that a hit can leave a boss with: no burst takes it past the start of a mandatory phase, or out of one too soon.
func (b *beast) floor() float64 {
	phases, now := b.mind.Boss.Phases, int(b.phase)
	if least := phases[now].Least; least > 0 && (now == 0 && !b.is(engaged) || b.Age < b.phaseSince+uint32(b.World().Ticks(least))) {
		return min(b.threshold(now+1)+1, b.threshold(now))
	}
	for next := now + 1; next < len(phases); next++ {
		if phases[next].Mandatory {
			return b.threshold(next)
		}
	}
	return 0
}

// crossThresholds enters, in order, each phase that the boss's health has come down to.
func (b *beast) crossThresholds() {
	boss := b.mind.Boss
	// The slack is for a hit that was cut down to end on the threshold.
	for boss != nil && int(b.phase)+1 < len(boss.Phases) && b.Health <= float64(b.threshold(int(b.phase)+1)*(1+1e-12)) {
		b.phase++
		phase := &boss.Phases[b.phase]
		if b.Emit(world.Event{Kind: PhaseEvent, From: boss.Phases[b.phase-1].ID, To: phase.ID}); b.Health == 0 {
			continue
		}
		b.mind.Tree.NewPhase(b.branch)
		if b.unsummoned |= 1 << b.phase; phase.Transition > 0 {
			b.stun(monster.Unstoppable, Changing, phase.Transition)
		}
		b.phaseSince = b.After(phase.Transition)
	}
}

func (b *beast) pressureNow() float64 {
	return max(0, float64(b.pressure)-float64(b.mind.Boss.Break.Decay*b.Seconds(b.Age-b.pressedAt)))
}

// press adds a hit's pressure. A break interrupts anything.
func (b *beast) press(weight world.Weight) {
	if b.mind.Boss == nil || b.mind.Boss.Break.Pressure == 0 || b.Age < b.immuneEnds {
		return
	}
	k := &b.mind.Boss.Break
	if b.pressure, b.pressedAt = float32(b.pressureNow()+k.ByHit[weight]), b.Age; float64(b.pressure) >= k.Pressure {
		b.pressure, b.immuneEnds = 0, b.After(k.Seconds+k.Immune)
		b.Emit(world.Event{Kind: BreakEvent, Amount: k.Seconds})
		b.stun(monster.Broken, Broken, k.Seconds)
	}
}
