// Package brain runs monsters in a world.
//
// A monster's tree chooses what it does. What must hold whatever the tree says is
// here: threat, the leash and the reset, casts and their cooldowns, reactions, and a boss's phases.
package brain

import (
	"strings"

	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/mind/monster/tree"
	"github.com/throng/throng/internal/world"
)

// The events of monsters.
const (
	TargetEvent   world.EventKind = "target"   // Who turns on Other
	LeashEvent    world.EventKind = "leash"    // Who gives up, for the cause Text
	ResetEvent    world.EventKind = "reset"    // Who is as it was spawned, for the cause Text
	EvadeEvent    world.EventKind = "evade"    // a hit by Other does nothing to Who, for the reason Text
	CastEvent     world.EventKind = "cast"     // Who begins the ability Text, at Other
	CastEndEvent  world.EventKind = "cast-end" // with the outcome To; it is ready again in Amount seconds
	ReactionEvent world.EventKind = "reaction" // to a hit by Other: the reaction Text, in the state From, with the clip To; Details; Amount is the stun
	PhaseEvent    world.EventKind = "phase"    // Who goes From one phase To the next
	BreakEvent    world.EventKind = "break"    // Who is broken for Amount seconds
	XPEvent       world.EventKind = "xp"       // Who, a player, gains Amount for Other, which was a Text
)

// EliteVariant is the variant of an elite's species.
const EliteVariant = 1

// Sort is the word for a monster in events.
const Sort = "monster"

// Node is a plug-in's leaf. Its functions may run for many monsters at once.
type Node struct {
	// Tick runs for each tick until it returns something other than [tree.Running].
	Tick func(Call) tree.Status
	// Abort, which may be nil, is called once if the leaf is ended before that.
	Abort func(Call)
}

// Call is one use of a plug-in's leaf.
type Call struct {
	*world.Actor
	Leaf    *tree.Bound
	Target  *world.View // nil out of a fight
	Seconds float64     // since the leaf started
	Starts  bool
}

// Mind is a monster as the mind of a species.
type Mind struct {
	*monster.Monster
	nodes   []*Node           // by leaf; nil for one that no code defines
	impacts [3][]world.Detail // by the weight of a hit
	reach   float64           // how near it needs to get: that of its basic attack, or of its widest Chase
	layout  world.Layout
	threats int // the size of its table
}

// How many attackers a monster keeps in mind.
const (
	usualThreats = 16
	bossThreats  = 64
)

// Species returns that of a monster. Nodes has the plug-ins' leaves, by their type in lower case.
func Species(m *monster.Monster, nodes map[string]*Node) *world.Species {
	mind := &Mind{Monster: m, reach: m.Basic.Range, threats: usualThreats}
	if m.Boss != nil {
		mind.threats = bossThreats
	}
	s := &world.Species{Name: m.ID, Sort: Sort, Kind: world.MonsterKind, Minds: []world.Mind{mind}, Feels: true, Sleeps: true,
		MaxHealth: m.HP, KnockbackScale: 1, DeathTime: 5, Shape: m.Shape, OpensDoors: m.OpensDoors, Drops: drops(m), Flocking: world.Flocking{CanLead: true},
		Legs: world.Legs{Speed: m.Speed, Acceleration: 40, TurnRate: 720, HeadTurnRate: 720, Gravity: 20, FallSpeed: 50, SinkSpeed: 4,
			Climb: 1.3, Drop: 1.3, ClimbSpeed: 8, RunsAbove: 0.6},
		Attacks: []*world.Attack{{Name: BasicAttack, Style: world.Melee, Swings: []world.Swing{{Seconds: m.Basic.Windup, Strikes: []world.Strike{{
			Start: m.Basic.Windup, End: m.Basic.Windup, Wounds: []world.Wound{{Amount: m.Basic.Damage}},
			Volume: world.Volume{Form: world.Reach, Far: float64(m.Shape.Width/2) + m.Basic.Range + lunge, Height: m.Shape.Height, NeedsSight: true}}}}}}},
		Details: []world.Detail{{Key: "nameplate", Value: m.Nameplate()}, {Key: "level", Value: float64(m.Level)}},
	}
	if m.Elite {
		s.Variant = EliteVariant
		s.Details = append(s.Details, world.Detail{Key: "elite", Value: true}, world.Detail{Key: "aura", Value: monster.EliteAura})
	}
	if m.Boss == nil {
		s.Separation = world.Separation{Distance: m.Shape.Width + 0.3, Weight: 1}
	}
	for _, a := range m.Abilities {
		s.Blasts = append(s.Blasts, &a.Blast)
	}
	for weight, name := range world.Weights {
		mind.impacts[weight] = []world.Detail{{Key: "hit", Value: name}, {Key: "material", Value: m.HitMaterial.ID}, {Key: "impact", Value: m.HitMaterial.Impacts[weight]}}
	}
	for _, leaf := range m.Tree.Leaves {
		if leaf.Kind == tree.Chase {
			mind.reach = max(mind.reach, leaf.Radius)
		}
		node := nodes[strings.ToLower(leaf.ID)]
		if mind.nodes = append(mind.nodes, node); leaf.Kind == tree.Plugin && node == nil {
			s.Approximations = append(s.Approximations, "the node "+leaf.ID+" comes from a plug-in: it always fails")
			s.Gaps |= world.LacksPlugin
		}
	}
	mind.describe()
	return s.Finish()
}

// BasicAttack is the name of that in attack events.
const BasicAttack = "basic"

// lunge is how many blocks a target may back off during a basic attack's wind-up, and still be hit.
const lunge = 0.6

func drops(m *monster.Monster) *world.Drops {
	list := new(world.Drops)
	for _, d := range m.Drops {
		list.Parts = append(list.Parts, world.DropPart{Drops: &world.Drops{Item: d.Item, Min: int32(d.Min), Max: int32(d.Max)}, Weight: 100 * d.Chance})
	}
	return list
}

// MonsterOf returns the monster that a species is, or nil.
func MonsterOf(s *world.Species) *monster.Monster {
	if s.Sort != Sort {
		return nil
	}
	return s.Minds[0].(*Mind).Monster
}

// Words implements [world.Mind].
func (m *Mind) Words() int {
	return lifeWords + 1 + len(m.Abilities) + m.Tree.Words() + m.threats*threatWords
}

// Bind implements [world.Mind].
func (m *Mind) Bind(a *world.Actor) world.Thinker {
	b := &beast{Actor: a, mind: m}
	b.senses.Rate, b.senses.Plugin = float32(a.World().TickRate()), b.runPlugin
	return b
}
