package brain

import (
	"math"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/mind/monster/tree"
	"github.com/throng/throng/internal/world"
)

// The outcomes of a cast. Each has its cooldown.
const (
	Finished    = "finished"    // its telegraphs were let go
	Interrupted = "interrupted" // by a hit, a break, a phase or its death
	Failed      = "failed"      // it lost its target or gave up the fight
)

// stage is how far a cast has come.
type stage uint32

const (
	tracking stage = iota
	posing
	recovering
)

func (b *beast) ability() *monster.Ability { return b.mind.Abilities[b.casting-1] }

func (b *beast) beginCast(index int) {
	b.casting, b.castSince, b.castAt = uint32(index)+1, b.Age, b.target
	a := b.ability()
	b.Emit(world.Event{Kind: CastEvent, Text: a.ID, Other: b.target})
	if b.stage, b.stageEnds = tracking, b.After(a.Track); a.Track == 0 {
		b.mark()
	}
}

// advanceCast moves a cast on to its next stage, when that is due.
func (b *beast) advanceCast() tree.Status {
	a := b.ability()
	switch {
	case b.stage == tracking && (b.foe == nil || !b.is(sees) || b.Find(b.castAt) == nil):
		b.abortCast(Failed)
		return tree.Failure
	case b.Age < b.stageEnds:
		return tree.Running
	case b.stage == tracking:
		b.mark()
		return tree.Running
	case b.stage == posing:
		b.endCast(Finished, a.Cooldown)
		if b.stage, b.stageEnds = recovering, b.After(a.Recovery); a.Dash {
			b.setGoal(b.dashEnd(a))
		}
		if a.Recovery > 0 {
			return tree.Running
		}
	}
	b.casting = 0
	return tree.Success
}

// dashEnd returns how far along its line it gets. Its own ability never takes it past its leash.
func (b *beast) dashEnd(a *monster.Ability) geom.Vec3 {
	line := unpack(b.aim).Scale(a.Figure.Length)
	for b.away().Add(line).Len() > max(b.mind.LeashRadius-1, b.away().Len()) && line.Len() > 0.5 {
		line = line.Scale(0.85)
	}
	if line.Len() <= 0.5 {
		return b.Pos
	}
	end, _ := b.Probe(geom.Vec3{}.Shift(line))
	return end
}

// mark fixes the aim, and shows the telegraphs.
func (b *beast) mark() {
	a := b.ability()
	// It stays in its pose through the tick of the hit, so that a hit on it before then still interrupts.
	b.stage, b.stageEnds, b.aim = posing, b.After(a.Cast)+1, pack(b.Heading)
	if a.AimLock == monster.Ahead {
		b.Telegraph(int(b.casting-1), b.Pos, b.Heading)
		return
	}
	b.aim = pack(b.markAt(a, b.foe))
	// The others are taken by threat, the highest first.
	below, after := float32(math.MaxFloat32), -1
	for marked := 1; marked < a.Count; {
		if after = b.nextThreat(below, after); after < 0 {
			return
		}
		below = b.table[after].threat
		if other := b.Find(b.table[after].who); other != nil && other.ID != b.target && b.gap(other) <= a.Range {
			b.markAt(a, other)
			marked++
		}
	}
}

// markAt shows one telegraph, and returns the way to it.
func (b *beast) markAt(a *monster.Ability, target *world.View) geom.Vec2 {
	at := target.Pos
	if a.AimLock == monster.Led {
		at, _ = b.Terrain().Stride(at, b.Velocity(target).Scale(a.Fill), world.Players.Walker())
	}
	toward := b.Pos.Toward(at).Unit(b.Heading)
	if !a.OnTarget {
		at = b.Pos
	}
	b.Telegraph(int(b.casting-1), at, toward)
	return toward
}

// holdCast states the intent of one who is casting.
func (b *beast) holdCast() {
	switch a := b.ability(); {
	case b.stage == tracking:
		b.show(Casting)
		b.Intent.Face = b.toFoe()
	case b.stage == posing:
		b.show(Casting)
		b.Intent.Face = unpack(b.aim)
	case a.Dash:
		b.show(Recovering)
		b.travel(b.goalAt(), 0.1, max(1, 2*a.Figure.Length/a.Recovery/b.Speed))
		b.Intent.Way = world.Direct
	default:
		b.show(Recovering)
	}
}

// abortCast ends one before its time. Telegraphs that were let go still land.
func (b *beast) abortCast(outcome string) {
	if b.casting == 0 {
		return
	}
	if a := b.ability(); b.stage != recovering {
		b.CancelTelegraphs(int(b.casting-1), b.castSince)
		cooldown := a.FailedCooldown
		if outcome == Interrupted {
			cooldown = a.InterruptedCooldown
		}
		b.endCast(outcome, cooldown)
	}
	b.casting = 0
}

func (b *beast) endCast(outcome string, cooldown float64) {
	b.ready[b.casting] = b.After(cooldown)
	b.Emit(world.Event{Kind: CastEndEvent, Text: b.ability().ID, To: outcome, Amount: cooldown})
}
