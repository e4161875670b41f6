package brain

import (
	"math"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/monster/tree"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/nav"
)

const (
	strollSpeed   = 0.35 // of its top speed
	strollSeconds = 10   // after which it gives a stroll up
	fleeAhead     = 6    // blocks
)

// begin starts a leaf.
func (b *beast) begin(leaf *tree.Bound) {
	switch leaf.Kind {
	case tree.Idle: // a little more or less, so that a herd does not move as one
		b.leafEnds = b.After(leaf.Seconds * b.Dice.Between(0.75, 1.25))
	case tree.Wander:
		// It picks a place in the circle, and goes as far toward it as it can walk straight.
		want := b.Home.Shift(b.Dice.Heading().Scale(leaf.Radius * math.Sqrt(b.Dice.Float())))
		end, _ := b.Probe(geom.Vec3{}.Shift(b.Pos.Toward(want)))
		b.setGoal(end)
		b.leafEnds = b.After(strollSeconds)
	case tree.Flee:
		b.set(fled, true)
		b.leafEnds = b.After(leaf.Seconds)
		b.pickRefuge()
	case tree.BasicAttack:
		basic := &b.mind.Basic
		b.Attack(world.Launch{Target: b.target})
		b.leafEnds, b.ready[0] = b.After(basic.Windup)+1, b.After(basic.Windup+basic.Cooldown)
	case tree.UseAbility:
		b.beginCast(leaf.Index)
	case tree.Leash:
		b.leash(TooFar)
	}
}

// advance returns how the running leaf stands.
func (b *beast) advance(leaf *tree.Bound) tree.Status {
	done := b.Age >= b.leafEnds
	switch leaf.Kind {
	case tree.Plugin:
		return tree.Running // the tree asks it
	case tree.UseAbility:
		return b.advanceCast()
	case tree.Wander:
		done = done || b.Pos.Toward(b.goalAt()).Len() < 0.5
	case tree.Chase:
		if b.foe == nil {
			return tree.Failure
		}
		done = b.is(sees) && b.gap(b.foe) <= leaf.Radius
	}
	if done {
		return tree.Success
	}
	return tree.Running
}

// act states the intent of the running leaf.
func (b *beast) act(leaf *tree.Bound) {
	switch leaf.Kind {
	case tree.Idle:
		b.bide()
	case tree.Wander:
		if b.travel(b.goalAt(), 0.3, strollSpeed); b.is(engaged) {
			b.show(Chasing)
		} else {
			b.show(Wandering)
		}
	case tree.Chase:
		b.chase(leaf.Radius)
	case tree.Flee:
		if b.foe != nil && (b.glances() || b.Blocked) {
			b.pickRefuge()
		}
		b.travel(b.goalAt(), 0.3, 1)
		b.show(Fleeing)
	case tree.BasicAttack:
		if b.show(Attacking); b.foe != nil {
			b.Intent.Face = b.toFoe()
		}
	case tree.UseAbility:
		b.holdCast()
	case tree.Plugin:
		b.showMood()
	}
}

// abort ends a leaf that has not finished.
func (b *beast) abort(leaf *tree.Bound, outcome string) {
	switch node := b.mind.nodes[leaf.Leaf]; leaf.Kind {
	case tree.BasicAttack:
		b.StopAttack()
	case tree.UseAbility:
		b.abortCast(outcome)
	case tree.Plugin:
		if node != nil && node.Abort != nil {
			node.Abort(Call{b.Actor, leaf, b.foe, b.Seconds(b.Age - b.leafSince), false})
		}
	}
}

func (b *beast) runPlugin(leaf *tree.Bound, starts bool) tree.Status {
	node, since := b.mind.nodes[leaf.Leaf], b.leafSince
	if node == nil {
		return tree.Failure
	} else if starts {
		since = b.Age
	}
	return node.Tick(Call{b.Actor, leaf, b.foe, b.Seconds(b.Age - since), starts})
}

func (b *beast) setGoal(at geom.Vec3) {
	offset := at.Sub(b.Home)
	b.goal = [3]float32{float32(offset.X), float32(offset.Y), float32(offset.Z)}
}

func (b *beast) goalAt() geom.Vec3 {
	return b.Home.Add(geom.Vec3{X: float64(b.goal[0]), Y: float64(b.goal[1]), Z: float64(b.goal[2])})
}

func (b *beast) travel(to geom.Vec3, within, speed float64) {
	in := &b.Intent
	if in.Goal, in.Speed = (nav.Goal{At: to, Within: within, Below: -1.5, Above: 1.5}), speed; in.Goal.Reached(b.Pos, 0) {
		in.Move = world.Arrived
	} else {
		in.Move = world.Travel
	}
}

// leashed returns the place nearest to another that its own moves may take it to.
func (b *beast) leashed(at geom.Vec3) geom.Vec3 {
	offset, most := b.Home.Toward(at), max(b.mind.LeashRadius-1, 0)
	if length := offset.Len(); length > most {
		return geom.Vec3{X: b.Home.X, Y: at.Y, Z: b.Home.Z}.Shift(offset.Scale(most / length))
	}
	return at
}

func (b *beast) chase(reach float64) {
	if b.show(Chasing); b.foe == nil {
		return
	}
	to := b.foe.Pos
	if b.mind.Boss != nil { // it stays in its arena
		to = b.leashed(to)
	}
	// It aims a little inside its reach. Behind a wall, that near is not enough.
	within := float64((b.Species.Shape.Width+b.World().SpeciesOf(b.foe).Shape.Width)/2) + float64(0.7*reach)
	if !b.is(sees) || to != b.foe.Pos {
		within = min(within, 0.75)
	}
	b.travel(to, within, 1)
	if b.Intent.Target = b.target; b.Intent.Move == world.Arrived {
		b.Intent.Face = b.toFoe()
	}
}

// pickRefuge finds the most open way from its target that stays within the leash.
func (b *beast) pickRefuge() {
	if b.foe == nil {
		return
	}
	away, best := b.toFoe().Scale(-fleeAhead), -1.0
	for _, turn := range [...]float64{0, 45, -45, 90, -90} {
		end, _ := b.Probe(geom.Vec3{}.Shift(b.Pos.Toward(b.leashed(b.Pos.Shift(away.Turn(turn))))))
		if gain := end.Dist(b.foe.Pos); gain > best+0.5 {
			best = gain
			b.setGoal(end)
		}
	}
}
