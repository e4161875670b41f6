package drill

import (
	"slices"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/monster/brain"
	"github.com/throng/throng/internal/world"
)

// reset wears the monster down to its last phase, and ends that fight in each way.
func (d *drill) reset() {
	b := d.begin(d.m, max(d.m.Leash.Return, phaseTime(d.m)), "worn down in a fight")
	fresh := b.status()
	b.gap, b.prolongs, b.keepsSummons = 0.1, true, true
	b.holdApart()
	b.hit(world.Heavy, b.m.HP/1000)
	health, summons, last := 50.0, 0, ""
	for _, p := range phasesOf(b.m) {
		health, last = p.HP/2, p.ID
		for _, s := range p.Summons {
			summons += s.Count
		}
	}
	b.setHealth(health)
	if b.wait(0.5); b.status().Phase != last || b.others() != summons {
		b.fail("at %s%% it is in the phase %q with %d summons, and should be in %q with %d", number(health), b.status().Phase, b.others(), last, summons)
	}
	b.gap = -1
	b.put(b.beast, geom.Vec3{X: min(b.leashRadius()/2, 4)})
	worn := b.save()
	for _, end := range []struct {
		doing string
		cause brain.Cause
		input world.Input
	}{
		{"after its target died", brain.Wipe, world.SetHealth{Who: b.dummy}},
		{"after its target left", brain.Gone, world.Remove{Who: b.dummy}},
		{"after it was put beyond its leash", brain.TooFar, world.Place{Who: b.beast, At: geom.Vec3{X: b.m.LeashRadius + 1}, Teleport: true}},
	} {
		b := worn.resume(end.doing)
		b.check(b.w.Apply(end.input))
		if e := b.await(0, brain.LeashEvent); e == nil || e.Text != end.cause.String() {
			b.fail("it did not give up for the cause %s", end.cause)
		}
		if end.cause == brain.TooFar && b.saw(brain.ResetEvent) == nil {
			before := b.body().Health
			if b.hit(world.Light, before); b.body().Health != before || len(b.status().Threats) > 0 {
				b.fail("it took damage or gained threat on its way home")
			}
		}
		b.isAsSpawned(b.comesHome(), end.cause, fresh)
	}
}

// others counts the monsters beside the bout's own.
func (b *bout) others() (count int) {
	for body := range b.w.Bodies {
		if body.Class == world.NPC && body.ID != b.beast {
			count++
		}
	}
	return count
}

func (b *bout) isAsSpawned(reset *world.Event, cause brain.Cause, fresh brain.Status) {
	const nudge = 0.5 // blocks that its summons may crowd it by, in the tick of the reset
	switch s, body := b.status(), b.body(); {
	case reset == nil:
	case reset.Text != cause.String() || s.LastCause != cause:
		b.fail("its reset records the cause %q, and not %q", reset.Text, cause)
	case body.Health != b.m.HP:
		b.fail("it reset with %s of its %s HP", number(body.Health), number(b.m.HP))
	case reset.At != home || b.away() > nudge:
		b.fail("it reset %s blocks from home", number(max(b.away(), reset.At.Dist(home))))
	case !s.Fresh || s.Phase != fresh.Phase || s.State != brain.States[brain.Standing]:
		b.fail("it still remembers the fight after its reset: it is in %s, with %d attackers in mind", s.State, len(s.Threats))
	case slices.ContainsFunc(b.w.Telegraphs(), func(t world.Telegraph) bool { return t.By == b.beast }):
		b.fail("one of its telegraphs outlived its reset")
	case !b.until(0, func() bool { return b.others() == 0 }):
		b.fail("%d of its summons outlived its reset", b.others())
	}
}
