package brain

import (
	"cmp"
	"slices"

	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/mind/monster/tree"
	"github.com/throng/throng/internal/world"
)

// State is what a monster shows that it is doing.
type State uint32

// The states.
const (
	Standing State = iota
	Wandering
	Chasing
	Attacking
	Casting
	Recovering
	Staggered
	Airborne
	Broken
	Changing
	Fleeing
	Returning
)

// States names them, as Main.Sub.
var States = []string{"Idle.Stand", "Idle.Wander", "Combat.Chase", "Combat.Attack", "Combat.Cast", "Combat.Recover",
	"Combat.Staggered", "Combat.Airborne", "Combat.Broken", "Combat.Transition", "Flee.Run", "Return.Home"}

func (b *beast) show(s State) {
	if s != b.shown {
		b.Emit(world.Event{Kind: world.StateEvent, From: States[b.shown], To: States[s]})
		b.shown = s
	}
}

// State implements [world.Thinker].
func (b *beast) State(block []uint32) string {
	b.take(block)
	return States[b.shown]
}

// Busy implements [world.Thinker]. A monster does not fall asleep before it has reset.
func (b *beast) Busy(block []uint32) bool {
	b.take(block)
	return b.is(engaged|returning) || b.master != world.Nobody || b.Age < b.stunEnds
}

// combatState returns the state that a hit would find it in.
func (b *beast) combatState() monster.State {
	switch stunned := b.Age < b.stunEnds; {
	case stunned && monster.State(b.stunned) == monster.Broken:
		return monster.Broken
	case b.Age < b.poiseEnds:
		return monster.Unstoppable
	case stunned:
		return monster.State(b.stunned)
	case b.casting != 0 && b.stage < recovering && b.ability().Interruptible:
		return monster.Casting
	case b.casting != 0 && b.stage < recovering:
		return monster.Unstoppable
	case b.shown == Attacking || b.shown == Recovering:
		return monster.Attacking
	case b.Gait != world.Idle:
		return monster.Moving
	}
	return monster.Idle
}

func (b *beast) stunLeft() float64 { return b.Seconds(max(b.stunEnds, b.Age) - b.Age) }

// Status is how a monster stands.
type Status struct {
	Monster     *monster.Monster
	State       string
	CombatState monster.State
	StunLeft    float64 // seconds
	Target      world.ID
	Threats     []Threat // the highest first
	Leaf        *tree.Bound
	Ability     *monster.Ability // that it is casting, or nil
	// ReadyIn is the seconds until its basic attack, and then each ability, can be used.
	ReadyIn   []float64
	Phase     string
	Pressure  float64
	Master    world.ID // who summoned it
	LastCause Cause    // of its last leash
	// Fresh says that it remembers nothing of any fight, as after a spawn or a reset.
	Fresh bool
}

// Threat is an entry of a monster's table.
type Threat struct {
	Who            world.ID
	Threat, Damage float64
}

// StatusOf returns a monster's status, or false if the body is none. It changes nothing.
func StatusOf(w *world.World, id world.ID) (s Status, ok bool) {
	body := w.Body(id)
	if body == nil || MonsterOf(w.SpeciesOf(&body.View)) == nil {
		return s, false
	}
	thinker, block := w.FirstMind(body)
	b := thinker.(*beast)
	b.take(block)
	s = Status{Monster: b.mind.Monster, State: States[b.shown], CombatState: b.combatState(), StunLeft: b.stunLeft(), Target: b.target, Leaf: b.mind.Tree.RunningLeaf(b.branch),
		Master: b.master, LastCause: b.cause, Fresh: b.fight == fight{} && !slices.ContainsFunc(b.rest, func(word uint32) bool { return word != 0 })}
	if b.casting != 0 {
		s.Ability = b.ability()
	}
	if boss := b.mind.Boss; boss != nil {
		s.Phase, s.Pressure = boss.Phases[b.phase].ID, b.pressureNow()
	}
	for _, at := range b.ready {
		s.ReadyIn = append(s.ReadyIn, b.Seconds(max(at, b.Age)-b.Age))
	}
	for _, t := range b.table {
		if t.threat > 0 {
			s.Threats = append(s.Threats, Threat{t.who, float64(t.threat), float64(t.damage)})
		}
	}
	slices.SortStableFunc(s.Threats, func(a, b Threat) int { return cmp.Compare(b.Threat, a.Threat) })
	return s, true
}
