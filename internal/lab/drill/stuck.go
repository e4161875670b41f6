package drill

import (
	"math"
	"strings"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/monster/brain"
	"github.com/throng/throng/internal/mind/monster/tree"
	"github.com/throng/throng/internal/world"
)

// watchFor is the seconds for which a test lets a monster be, to see what it does.
const watchFor = 20

// stuck brings the monster into each sort of state, and sees that it gets on from there.
func (d *drill) stuck() {
	b := d.begin(d.m, max(slowest(d.m), round(d.m), phaseTime(d.m), d.m.Leash.Return), "left alone")
	b.watches = true
	b.staysIdle(func() {})
	idle := b.save()
	idle.resume("with a player beside it").meets()

	if b = idle.resume("in a fight").attack(); b == nil {
		d.never("it never attacks: at no distance up to %s blocks, and at no health, did its tree choose BasicAttack or an ability", number(farthest(d.m)))
		return
	}
	fight := b.save()
	b.gap = -1
	b.letBe(func() {})
	b.endsIdle()
	if b.doing = "after a return"; b.attack() == nil {
		b.never("after a return, it never attacks again")
	}

	b = fight.resume("after a stun")
	if seconds := b.stun(); seconds > 0 {
		stunned, state := b.save(), b.status().State
		if !b.until(seconds, func() bool { return b.status().State != state }) {
			b.fail("it is still in %s after %s s", state, number(seconds))
		}
		stunned.resume("when its target left during a stun").endsIdle()
	}
	for _, leaf := range d.m.Tree.Leaves {
		if leaf.Kind == tree.Flee {
			fight.resume("in a flight").flee(leaf)
		}
	}
}

// letBe runs for a while, and then for as long as a plug-in's leaf that has begun goes on.
func (b *bout) letBe(each func()) {
	b.until(watchFor, func() bool { each(); return false })
	first, since := b.leaf()
	b.until(2*pluginLimit, func() bool {
		each()
		leaf, seconds := b.leaf()
		return leaf == nil || leaf != first || leaf.Kind != tree.Plugin || seconds < since
	})
}

func (b *bout) staysIdle(each func()) {
	b.letBe(func() {
		// One that strolls over the edge of a small leash goes home, and has met nobody.
		if each(); b.saw(brain.TargetEvent) != nil || b.attacked() {
			b.fail("it started a fight, though nobody had hurt it")
		}
	})
}

func (b *bout) attacked() bool {
	return b.saw(world.AttackEvent) != nil || b.saw(brain.CastEvent) != nil
}

// meets keeps the dummy within the monster's notice, on the side of its home.
func (b *bout) meets() {
	near := b.touching()
	for _, n := range nodes(b.m.Tree.Root) {
		if n.Kind == tree.Aggro {
			near = min(near, n.Radius/2, b.m.LeashRadius/2)
		}
	}
	follow := func() {
		at := b.body().Pos
		b.put(b.dummy, at.Shift(at.Toward(home).Unit(geom.North).Scale(near)))
	}
	if follow(); b.m.Neutral {
		b.staysIdle(follow)
		if b.hit(world.Light, b.m.HP/1000); b.await(0, brain.TargetEvent) == nil && b.saw(brain.LeashEvent) == nil && b.status().State != brain.States[brain.Returning] {
			b.fail("it did not turn on the player who hit it")
		}
	} else if !b.until(float64(longRounds*round(b.m)), func() bool { follow(); return b.saw(brain.TargetEvent) != nil }) {
		b.never("it is hostile, but never attacks a player who stands beside it: its tree does not get to an Aggro node")
	}
}

// attack returns a fight in which the monster has just begun any attack, or nil.
func (b *bout) attack() *bout {
	q := quest{healths: healths(b.m, math.MaxUint32), gaps: gaps(b.m, 0, farthest(b.m)), done: (*bout).attacked}
	return b.save().search(q)
}

// endsIdle takes the dummy away.
func (b *bout) endsIdle() {
	b.gap = -1
	b.put(b.dummy, geom.Vec3{X: offstage})
	if !b.until(b.m.Leash.Return+b.seconds(2), func() bool { s := b.status(); return strings.HasPrefix(s.State, "Idle.") && len(s.Threats) == 0 }) {
		b.fail("it is still in %s, %s s after the last player has left", b.status().State, number(b.m.Leash.Return))
	}
}

func (b *bout) flee(leaf *tree.Bound) {
	fleeing := func() bool { return b.status().State == brain.States[brain.Fleeing] }
	if b.setHealth(min(float64(leaf.HP*0.99), 100*b.body().Health/b.m.HP)); !b.until(round(b.m)+phaseTime(b.m), fleeing) {
		return // its tree has something better to do
	}
	b.gap = -1
	running, _ := b.leaf()
	flight := b.save()
	if !b.until(running.Seconds, func() bool { return !fleeing() }) {
		b.fail("it is still running after %s s", number(running.Seconds))
	}
	b.endsIdle()
	flight.resume("when its target left during a flight").endsIdle()
}
