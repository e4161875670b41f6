package brain

import (
	"cmp"
	"math"
	"slices"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/world"
)

// overtake is by how much another's threat must exceed the target's for the monster to turn, so that it does not dither.
const overtake = 1.1

// The names of the signals that monsters hear.
const (
	joinSignal     = "join"     // fight the one that it is about
	leashSignal    = "leash"    // give up too
	progressSignal = "progress" // the fight is getting somewhere
	dismissSignal  = "dismiss"  // the one that it is about has reset
	masterSignal   = "master"   // the one that it is about has summoned it
	threatSignal   = "threat"   // add Lasts to the threat of the one that it is about
)

// Hear implements [world.Thinker].
func (b *beast) Hear(block []uint32, m *world.Message) {
	if b.take(block); m.Topic == world.Use {
		b.Emit(world.Event{Kind: world.RefuseEvent, Other: m.About, Text: "not offered"})
	}
	switch {
	case m.Topic != world.Signal:
	case m.Name == masterSignal:
		b.master = m.About
	case m.Name == dismissSignal && m.About == b.master:
		b.set(dismissed, true)
	case m.Name == leashSignal && b.is(engaged):
		b.set(calledOff, true)
	case m.Name == progressSignal && b.is(engaged) && !b.is(thwarted):
		b.refreshed = b.Age
	case m.Name == threatSignal:
		b.provoke(m.About, m.Lasts, 0)
	case m.Name == joinSignal && !slices.ContainsFunc(b.table, func(t threat) bool { return t.who == m.About && t.threat > 0 }):
		if t := b.provoke(m.About, 1, 0); t != nil {
			t.untold = 0
		}
	}
}

// AddThreat returns the input that changes someone's threat, as a heal or a taunt does. Below 0 it lowers it.
func AddThreat(who, from world.ID, amount float64) world.Input {
	return world.Tell{Who: who, Message: world.Message{Topic: world.Signal, Name: threatSignal, About: from, Lasts: amount}}
}

// Enlist makes a new monster another's summons: it fights whom that fights, and goes when that resets or dies.
func Enlist(w *world.World, summons, master world.ID) error {
	w.Unite(master, summons)
	err := w.Apply(world.Tell{Who: summons, Message: world.Message{Topic: world.Signal, Name: masterSignal, About: master}})
	status, _ := StatusOf(w, master)
	for _, t := range status.Threats {
		err = cmp.Or(err, w.Apply(world.Tell{Who: summons, Message: world.Message{Topic: world.Signal, Name: joinSignal, About: t.Who}}))
	}
	return err
}

// provoke adds to someone's entry, and starts the fight if there is none. One who is returning gains no threat.
func (b *beast) provoke(who world.ID, amount, damage float64) *threat {
	if who == world.Nobody || who == b.ID || b.is(returning) || amount <= 0 && !b.is(engaged) {
		return nil
	}
	if !b.is(engaged) {
		b.set(engaged, true)
		b.phaseSince = b.Age
		b.progress()
		for i, a := range b.mind.Abilities {
			b.ready[1+i] = b.After(a.Opening)
		}
	}
	t := b.entry(who)
	if t.threat == 0 {
		t.untold = 1
	}
	t.threat, t.damage = float32(geom.Clamp(float64(t.threat)+amount, 0, math.MaxFloat32)), float32(min(float64(t.damage)+damage, math.MaxFloat32))
	return t
}

// entry finds someone's, or else takes the one that matters least.
func (b *beast) entry(who world.ID) *threat {
	least := &b.table[0]
	for i := range b.table {
		t := &b.table[i]
		if t.who == who {
			return t
		} else if least.who == b.target && b.target != world.Nobody || t.threat+t.damage < least.threat+least.damage && (t.who != b.target || t.who == world.Nobody) {
			least = t
		}
	}
	// The newcomer takes over the threat too. Else two who each hit lightly would keep pushing each other out.
	*least = threat{who: who, threat: least.threat, untold: 1}
	return least
}

// nextThreat returns the entry that follows another, given with its threat, in the order of threat and then of the table. It is -1 at the end.
func (b *beast) nextThreat(below float32, after int) int {
	best := -1
	for i, t := range b.table {
		if t.threat > 0 && (t.threat < below || t.threat == below && i > after) && (best < 0 || t.threat > b.table[best].threat) {
			best = i
		}
	}
	return best
}

// pickTarget forgets those who are dead or far away, and turns to the greatest threat. It returns why, if there is nobody left.
func (b *beast) pickTarget() Cause {
	var best, current *threat
	cause, far := Gone, b.mind.LeashRadius+monster.WakeRadius
	for i := range b.table {
		t := &b.table[i]
		if t.threat == 0 {
			continue
		}
		switch v := b.ViewOf(t.who); {
		case v != nil && !v.Alive:
			t.threat, cause = 0, Wipe
		case v == nil || b.Home.DistSq(v.Pos) > far*far:
			t.threat = 0
		case t.who == b.target:
			current = t
			fallthrough
		default:
			if best == nil || t.threat > best.threat {
				best = t
			}
			b.tellMates(t)
		}
	}
	if best == nil {
		return cause
	}
	if current == nil || float64(best.threat) > overtake*float64(current.threat) {
		b.target, b.closest, b.lostSince = best.who, math.MaxFloat32, 0
		b.Emit(world.Event{Kind: TargetEvent, Other: b.target})
		b.set(sees, b.Sees(b.Find(b.target)))
	}
	if b.foe = b.Find(b.target); b.glances() {
		b.set(sees, b.Sees(b.foe))
	}
	return NoCause
}

func (b *beast) tellMates(t *threat) {
	if t.untold != 0 {
		t.untold = 0
		b.signal(joinSignal, t.who)
	}
}

// signal tells those that it is linked to.
func (b *beast) signal(name string, about world.ID) {
	if flock := b.World().FlockOf(&b.View); flock != nil {
		for mate := range b.World().Members(flock) {
			if mate.ID != b.ID {
				b.Tell(mate.ID, world.Message{Topic: world.Signal, Name: name, About: about})
			}
		}
	}
}

// awardXP shares the monster's among the players who hurt it, by their damage.
func (b *beast) awardXP() {
	w, total := b.World(), 0.0
	earns := func(t *threat) bool {
		return t.damage > 0 && w.Body(t.who) != nil && w.Body(t.who).Class == world.Player
	}
	for i := range b.table {
		if earns(&b.table[i]) {
			total += float64(b.table[i].damage)
		}
	}
	// Rounding the running sum makes the shares add up.
	counted, paid := 0.0, 0.0
	for i := range b.table {
		if t := &b.table[i]; earns(t) {
			counted += float64(t.damage)
			if share := math.Round(b.mind.XP*counted/total) - paid; share > 0 {
				paid += share
				b.EmitAbout(t.who, world.Event{Kind: XPEvent, Other: b.ID, Text: b.mind.ID, Amount: share})
			}
		}
	}
}
