package brain

import (
	"math"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/monster/tree"
	"github.com/throng/throng/internal/world"
)

// Start implements [world.Thinker].
func (b *beast) Start(block []uint32) {
	b.take(block)
	b.facing, b.seed = pack(b.Heading), uint32(b.Dice.Uint64())
}

// Think implements [world.Thinker].
func (b *beast) Think(block []uint32) {
	b.take(block)
	b.foe, b.senses.Now = nil, b.Age
	switch {
	case !b.Alive:
		b.cutOff(Interrupted)
		return
	case b.master != world.Nobody && (b.is(dismissed) || b.Find(b.master) == nil):
		b.cutOff(Failed)
		b.Remove(b.ID)
		return
	case b.is(cutShort):
		b.set(cutShort, false)
		b.cutOff(Interrupted)
	}
	b.Intent.Move = world.Stand
	if b.is(engaged) {
		b.keepFighting()
	} else if b.strayed() > b.mind.LeashRadius && !b.is(returning) {
		b.leash(TooFar) // it was pushed or put there
	}
	switch {
	case b.is(returning):
		b.goHome()
	case b.Age >= b.stunEnds:
		b.decide()
	}
}

// decide runs the tree, and the leaf that it chooses.
func (b *beast) decide() {
	t, s := b.mind.Tree, &b.senses
	running := t.RunningLeaf(b.branch)
	if s.Result = tree.Running; running != nil {
		s.Result = b.advance(running)
	}
	b.sense()
	if b.witness != nil {
		b.witness.look(b)
	}
	d := t.Decide(b.branch, s)
	if d.Aborted >= 0 {
		b.abort(t.Leaves[d.Aborted], Failed)
	}
	if d.Aggro {
		b.provoke(b.noticed, 1, 0)
	}
	if d.Leaf < 0 {
		b.bide()
		return
	}
	leaf := t.Leaves[d.Leaf]
	if d.Starts {
		b.leafSince = b.Age
		b.begin(leaf)
	}
	b.act(leaf)
}

// bide is what it does while its tree runs nothing.
func (b *beast) bide() {
	if b.foe != nil {
		b.Intent.Face = b.toFoe()
	}
	b.showMood()
}

// showMood shows only whether it is in a fight.
func (b *beast) showMood() {
	if b.is(engaged) {
		b.show(Chasing)
	} else {
		b.show(Standing)
	}
}

// glanceEvery is the seconds between two looks for players, and between two tests of sight.
const glanceEvery = 0.2

func (b *beast) glances() bool { return b.Every(uint32(b.World().Ticks(glanceEvery))) }

func (b *beast) sense() {
	s, m := &b.senses, b.mind
	s.Health, s.FromHome, s.ToPlayer = float32(100*b.Health/b.MaxHealth), float32(b.strayed()), math.MaxFloat32
	s.Engaged, s.Sees, s.Fled, s.Phase, s.Ready, s.Seed = b.foe != nil, b.is(sees), b.is(fled), uint8(b.phase), b.ready, uint64(b.seed)
	if b.foe != nil {
		s.ToTarget = float32(b.gap(b.foe))
	} else if !m.Neutral && !b.is(engaged) && b.glances() {
		b.notice()
	}
}

// notice finds the nearest player in sight whom it could reach within its leash.
func (b *beast) notice() {
	sight := b.mind.Tree.Sight
	for _, near := range b.Near(world.Player, sight) {
		player, distance := b.ViewAt(near.Slot), math.Sqrt(near.DistSq)
		if distance <= sight && float32(distance) < b.senses.ToPlayer && b.Home.Toward(player.Pos).Len() <= b.mind.LeashRadius && b.Sees(player) {
			b.senses.ToPlayer, b.noticed = float32(distance), player.ID
		}
	}
}

// gap returns the distance from the monster's edge to another's.
func (b *beast) gap(other *world.View) float64 {
	own, theirs := &b.Species.Shape, &b.World().SpeciesOf(other).Shape
	flat := max(0, b.Pos.Toward(other.Pos).Len()-float64((own.Width+theirs.Width)/2))
	return geom.Vec2{X: flat, Z: max(0, other.Pos.Y-b.Pos.Y-own.Height, b.Pos.Y-other.Pos.Y-theirs.Height)}.Len()
}

func (b *beast) toFoe() geom.Vec2 { return b.Pos.Toward(b.foe.Pos).Unit(b.Heading) }

// cutOff ends whatever the tree is running, from outside it.
func (b *beast) cutOff(outcome string) {
	if leaf := b.mind.Tree.Abort(b.branch, &b.senses); leaf != nil {
		b.abort(leaf, outcome)
	}
}
