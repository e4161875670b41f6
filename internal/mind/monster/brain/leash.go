package brain

import (
	"math"
	"math/bits"

	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/mind/monster/tree"
	"github.com/throng/throng/internal/world"
)

// Cause is why a monster gave up.
type Cause uint32

// The causes.
const (
	NoCause    Cause = iota
	TooFar           // from home
	NoPath           // to any target
	NoProgress       // none of the events that refresh its leash has happened for too long
	Wipe             // its last target has died
	Gone             // or has left
	Linked           // one that it is linked to gave up
)

// Causes names them.
var Causes = []string{"", "distance", "no-path", "no-progress", "wipe", "gone", "linked"}

func (c Cause) String() string { return Causes[c] }

const (
	returnSpeed = 1.5 // of its top speed
	// stride is how many blocks it must go, or get nearer, for that to count.
	stride = 1
	// shareEvery is the least seconds between two reports of progress. With them, one who hangs back does not call off a pack that is fighting.
	shareEvery = 0.5
	// stallsAfter is the seconds of chasing on the spot after which it counts as stuck.
	stallsAfter = 1
)

// keepFighting picks the target, and gives up if it is time to.
func (b *beast) keepFighting() {
	cause := b.pickTarget()
	if cause == NoCause {
		cause = b.judgeFight()
	}
	if b.is(calledOff) {
		cause = Linked
	}
	if cause != NoCause {
		b.leash(cause)
		return
	}
	if b.is(unshared) && b.Seconds(b.Age-b.sharedAt) >= shareEvery {
		b.set(unshared, false)
		b.sharedAt = b.Age
		b.signal(progressSignal, b.ID)
	}
	b.crossThresholds() // the host may have set its health
	for ; b.unsummoned != 0; b.unsummoned &= b.unsummoned - 1 {
		for _, s := range b.mind.Boss.Phases[bits.TrailingZeros32(b.unsummoned)].Summons {
			b.Ask(world.Request{Errand: world.Call, Name: s.Monster.ID, Count: s.Count, At: b.Pos})
		}
	}
}

func (b *beast) judgeFight() Cause {
	leash, gap := &b.mind.Leash, b.gap(b.foe)
	inReach := gap <= b.mind.reach && b.is(sees)
	if inReach {
		b.set(thwarted|forsook, false)
	}
	dealt, _ := b.Blows()
	if b.closest == math.MaxFloat32 {
		b.closest = float32(gap)
	}
	// Its own abilities count for nothing: not their hits, and not a dash.
	if leash.Refresh&monster.OnHit != 0 && b.Felt(dealt) && !dealt.Blast ||
		leash.Refresh&monster.OnClosing != 0 && gap <= float64(b.closest)-stride && b.casting == 0 && !b.is(thwarted) {
		b.progress()
	}
	if b.casting != 0 {
		b.closest = min(b.closest, float32(gap))
	}
	if leaf := b.mind.Tree.RunningLeaf(b.branch); inReach || b.away().Sub(unpack(b.stalledAt)).Len() >= min(stride, b.Speed*stallsAfter/4) {
		b.stalled, b.stalledAt = 0, pack(b.away())
	} else if leaf != nil && leaf.Kind == tree.Chase {
		b.stalled++
	}
	state, _, _ := b.Navigation()
	outside := b.outside(b.foe)
	switch lost := state == world.NavBlocked || state == world.NavDefer || outside; {
	case inReach || !outside && b.lostSince != 0 && b.away().Sub(unpack(b.lostAt)).Len() > 2*stride:
		b.lostSince = 0
	case lost && b.lostSince == 0:
		b.lostSince, b.lostAt = b.Age, pack(b.away())
		b.set(thwarted, b.is(thwarted) || !outside)
	}
	switch {
	case b.strayed() > b.mind.LeashRadius:
		return TooFar
	case b.Seconds(b.Age-b.refreshed) >= leash.NoProgress && b.is(forsook):
		return NoPath
	case b.Seconds(b.Age-b.refreshed) >= leash.NoProgress:
		return NoProgress
	case b.lostSince != 0 && b.Seconds(b.Age-b.lostSince) >= leash.NoPath:
		// One player on a pillar must not reset a raid: the monster turns to the next.
		// Nor may two of them pass it back and forth, so from here on only reaching someone is progress.
		b.set(thwarted|forsook, true)
		if b.entry(b.target).threat = 0; b.pickTarget() != NoCause {
			return NoPath
		}
	}
	return NoCause
}

// outside reports whether someone is outside a boss's arena.
func (b *beast) outside(v *world.View) bool {
	return b.mind.Boss != nil && b.Home.Toward(v.Pos).Len() > b.mind.LeashRadius
}

// strayed returns the distance that its leash measures. Summons have none: their master's ends their fight.
func (b *beast) strayed() float64 {
	if b.master != world.Nobody {
		return 0
	}
	return b.away().Len()
}

// progress restarts the leash's clock.
func (b *beast) progress() {
	b.refreshed, b.closest = b.Age, math.MaxFloat32
	b.set(unshared, true)
}

// noteDamage counts a hit as progress, unless the monster is stuck and being shot at.
func (b *beast) noteDamage(by world.ID) {
	attacker := b.World().Body(by)
	if attacker == nil || b.mind.Leash.Refresh&monster.OnDamaged == 0 || !b.is(engaged) {
		return
	}
	if stuck := b.lostSince != 0 || b.is(thwarted) || b.outside(&attacker.View) || b.Seconds(b.stalled) >= stallsAfter; !stuck || b.gap(&attacker.View) <= b.mind.Basic.Range {
		b.progress()
	}
}

// leash gives up the fight. From now until the reset nothing hurts the monster, and nobody gains threat.
func (b *beast) leash(cause Cause) {
	b.cutOff(Failed)
	b.CancelTelegraphs(world.AnyBlast, 0)
	b.Emit(world.Event{Kind: LeashEvent, Text: cause.String()})
	if cause != Linked && b.master == world.Nobody && b.is(engaged) {
		b.signal(leashSignal, b.ID)
	}
	if b.mind.Boss != nil {
		b.signal(dismissSignal, b.ID)
	}
	clear(b.rest)
	b.fight, b.cause, b.foe = fight{flags: returning, homeBy: b.After(b.mind.Leash.Return)}, cause, nil
	b.show(Returning)
}

// goHome walks there, or is put there once its time is up, and resets.
func (b *beast) goHome() {
	if b.travel(b.Home, 0.3, returnSpeed); b.Intent.Move != world.Arrived && b.Age < b.homeBy {
		return
	}
	b.Intent = world.Intent{Move: world.Stand}
	b.Teleport(b.Home)
	b.Refresh(unpack(b.facing))
	clear(b.rest)
	b.fight = fight{}
	b.Emit(world.Event{Kind: ResetEvent, Text: b.cause.String(), At: b.Pos, Health: b.Health})
	b.show(Standing)
}
