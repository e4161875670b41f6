package combat

import (
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/schema"
)

// A memory of hostile targets exists only with a combat action evaluator. For a
// role without one the builders that fill it rightly do nothing, and a role with
// one says that it is not simulated.

var combatTargets = role.Define(schema.Collector, "CombatTargets", "Tells the combat action evaluator of the bodies that a sensor finds.",
	func(*role.Attrs) any { return nil })

var addHostile = role.DefineAction("AddToHostileTargetMemory", "Tells the combat action evaluator of whom the sensor found.", func(a *role.Attrs) *role.Action {
	a.Needs(schema.Living)
	return role.DoIf(role.FoundLiving, func(*role.NPC) {})
})

var hasHostile = role.DefineSensor("HasHostileTargetMemory", "Matches while the combat action evaluator remembers an enemy.", (*role.Attrs).AskHost)

var evaluatorSensor = role.DefineSensor("CombatActionEvaluator", "Matches if the evaluator's target is in the range that it wants, or if it is not.",
	func(a *role.Attrs) role.Sensor {
		a.Provides(schema.Living)
		a.MayLeaveState()
		a.Bool("TargetInRange", "Which of the two.").Required()
		a.Number("AllowableDeviation", "How many blocks farther still count.").Above(0).Or(0.5)
		return a.AskHost()
	})

var combatAbility = role.DefineAction("CombatAbility", "Launches the attack that the combat action evaluator has chosen.", func(a *role.Attrs) *role.Action { return role.Do(a.HostEvent()) })

var toggleStateEvaluator = role.DefineAction("ToggleStateEvaluator", "Switches the role's StateEvaluator on or off.", func(a *role.Attrs) *role.Action {
	a.Bool("Enabled", "Whether it is on.").Fixed().Required()
	return role.Do(a.HostEvent())
})
