// Package evaluator is the two deciders that choose by scores: the one for a
// role's state, and the one for its actions in a fight.
package evaluator

import (
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/world"
)

// Builders returns the family.
func Builders() []*schema.Builder {
	return []*schema.Builder{combatSensor, combatAbility, combatTargets, addHostile, hasHostile, toggle}
}

// What explanations call them.
const stateName, combatName = "StateEvaluator", "CombatActionEvaluator"

// evaluators is what one role has. Either may be nil.
type evaluators struct {
	state  *stateEvaluator
	combat *fighter
}

// Attach is the [role.Extension] that builds a role's evaluators.
func Attach(a *role.Attrs, stateEvaluator, combatConfig *jsondoc.Value) any {
	var e evaluators
	if combatConfig != nil && combatConfig.Kind != jsondoc.Null && (combatConfig.Kind != jsondoc.String || combatConfig.Str != "") {
		e.combat = newFighter(a, combatConfig)
	}
	if stateEvaluator != nil {
		e.state = newStateEvaluator(a, stateEvaluator, e.combat)
	}
	return e
}

func of(a *role.Attrs) evaluators {
	e, _ := a.Extended().(evaluators)
	return e
}

// Shared components use these builders in roles that have no evaluator, where they rightly do nothing.

func never(*role.NPC) bool { return false }

var toggle = role.DefineAction("ToggleStateEvaluator", "Switches the role's StateEvaluator on or off. While it is on, State actions do nothing.",
	func(a *role.Attrs) *role.Action {
		on, e := a.Bool("Enabled", "Whether it is on.").Fixed().Required(), of(a).state
		return role.Do(func(n *role.NPC) {
			if e != nil {
				n.SetFlag(e.off, !on)
			}
		})
	})

var combatTargets = role.Define(schema.Collector, "CombatTargets", "Has the combat action evaluator remember the enemies and friends that pass a sensor.",
	func(a *role.Attrs) any {
		f := of(a).combat
		if f == nil {
			return nil
		}
		return role.Collector(func(n *role.NPC, other *world.View) {
			if attitude := n.AttitudeTo(n.World().SlotOf(other.ID), other.Kind); attitude == world.Hostile {
				f.enemies.add(n, other, f.Memory)
			} else if attitude >= world.Friendly {
				f.allies.add(n, other, f.Memory)
			}
		})
	})

var addHostile = role.DefineAction("AddToHostileTargetMemory", "Has the combat action evaluator remember whom the sensor found as an enemy.", func(a *role.Attrs) *role.Action {
	a.Needs(schema.Living)
	f := of(a).combat
	return role.DoIf(role.FoundLiving, func(n *role.NPC) {
		if f != nil && n.Found.Body.ID != n.ID {
			f.enemies.add(n, n.Found.Body, f.Memory)
		}
	})
})

var hasHostile = role.DefineSensor("HasHostileTargetMemory", "Matches while the combat action evaluator remembers an enemy.", func(a *role.Attrs) role.Sensor {
	f := of(a).combat
	if f == nil {
		return never
	}
	return func(n *role.NPC) bool { return f.enemies.count(n) > 0 }
})

var combatSensor = role.DefineSensor("CombatActionEvaluator",
	"Matches if the evaluator's target is in the range that it wants, or if it is not. It hands on the target, and the range for MaintainDistance.",
	func(a *role.Attrs) role.Sensor {
		a.Provides(schema.Living)
		a.MayLeaveState()
		inRange := a.Bool("TargetInRange", "Which of the two.").Required()
		deviation := a.Number("AllowableDeviation", "How many blocks farther still count.").Above(0).Or(0.5)
		f := of(a).combat
		if f == nil {
			return never
		}
		f.workIn(a, a.MainsAround())
		return func(n *role.NPC) bool {
			if *n.Word(f.engaged) == 0 || !n.Hand(f.slot.Get(n)) {
				return false
			}
			if *n.Word(f.wants) == wantsNothing {
				return inRange
			}
			n.Found.Wanted = f.wanted
			return inRange == (n.Pos.Dist(n.Found.At) <= n.Float(f.wanted+role.FloatWords)+deviation.Of(n))
		}
	})

var combatAbility = role.DefineAction("CombatAbility", "Launches the attack that the combat action evaluator has chosen. With an Aim it waits to be lined up.",
	func(a *role.Attrs) *role.Action {
		f, aimed, aim := of(a).combat, a.Aimed(), a.Aim()
		if f == nil {
			return role.DoIf(never, func(*role.NPC) {})
		}
		return &role.Action{Ready: f.ready, Run: func(n *role.NPC) bool { return f.strike(n, aimed, aim) }, Prepares: true}
	})
