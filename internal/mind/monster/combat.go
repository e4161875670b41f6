package monster

import (
	"cmp"

	"github.com/throng/throng/internal/world"
)

// State is what a monster is doing when a hit lands.
type State uint8

// The combat states.
const (
	Idle State = iota
	Moving
	Attacking   // with its basic attack, or recovering from an ability
	Casting     // an ability that can be interrupted
	Unstoppable // one that cannot; or it is changing its phase, or has been stunned for long enough
	Staggered
	Airborne
	Broken
)

// States names the combat states.
var States = []string{"idle", "moving", "attacking", "casting", "unstoppable", "staggered", "airborne", "broken"}

func (s State) String() string { return States[s] }

// Combat is what combat-states.json says.
type Combat struct {
	WeightClasses []string // the lightest first
	Reactions     []*Reaction
	Sets          []*ReactionSet
	Materials     []*HitMaterial
	// After MaxStun seconds of one stun upon another, a monster is unstoppable for Poise seconds.
	MaxStun, Poise float64

	matrix [][8][3]*Reaction // by weight class, state and the hit's weight
}

// Reaction is what a hit does to a monster.
type Reaction struct {
	ID              string
	Stun            float64 // seconds; any at all interrupts what it is doing
	Knockback, Lift float64 // blocks a second
}

// ReactionSet is how one sort of body shows reactions and deaths.
type ReactionSet struct {
	ID      string
	Clips   map[*Reaction]string    // by default the reaction's id
	Instead map[*Reaction]*Reaction // for those that the body cannot show
	Deaths  [3]string               // by the weight of the last hit
}

// HitMaterial is what a hit looks and sounds like.
type HitMaterial struct {
	ID      string
	Impacts [3]string // by the hit's weight
}

// Reaction returns how a monster reacts to a hit in a state, and the clip that shows it.
func (m *Monster) Reaction(hit world.Weight, state State) (r *Reaction, clip string) {
	r = m.Bestiary.Combat.matrix[m.WeightClass][state][hit]
	if instead := m.ReactionSet.Instead[r]; instead != nil && (state != Unstoppable || instead.Stun == 0) {
		r = instead
	}
	return r, cmp.Or(m.ReactionSet.Clips[r], r.ID)
}
