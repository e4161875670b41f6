// Package logic is the builders that combine, delay and choose among others.
package logic

import (
	"slices"

	"github.com/throng/throng/internal/expr"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/trace"
	"github.com/throng/throng/internal/world"
)

// Builders returns the family.
func Builders() []*schema.Builder {
	return []*schema.Builder{
		anySensor, switchSensor, andSensor, orSensor, notSensor, evalSensor, randomSensor, adjustPosition, valueWrapper, valueMapping,
		andFilter, orFilter, notFilter,
		nothing, sequence, randomAction, weightedAction, timeout, logAction, testAction,
	}
}

var anySensor = role.DefineSensor("Any", "Always matches.", func(*role.Attrs) role.Sensor {
	return func(*role.NPC) bool { return true }
})

var switchSensor = role.DefineSensor("Switch", "Matches if a value is true.", func(a *role.Attrs) role.Sensor {
	on := a.Bool("Switch", "The value.").Required()
	return func(*role.NPC) bool { return on }
})

func unlockSlot(a *role.Attrs) role.Slot {
	return a.Slot("AutoUnlockTargetSlot", "A target slot to empty when it does not match.").Optional()
}

// joined declares And or Or. Both hand on what the first of their matching members does.
func joined(name, doc string, all bool) *schema.Builder {
	return role.DefineSensor(name, doc, func(a *role.Attrs) role.Sensor {
		members, unlock := a.Sensors("Sensors", "Its members. Those that are disabled drop out.").NonEmpty().Required(), unlockSlot(a)
		if len(members) == 0 {
			return nil
		}
		return func(n *role.NPC) (matched bool) {
			var found role.Found
			for _, member := range members {
				n.Found.Body, n.Found.Some = nil, false
				if member(n) {
					if matched = true; !found.Some && n.Found.Some {
						found.Set(&n.Found)
					}
				} else if all {
					matched = false
					break
				}
			}
			if n.Found.Set(&found); !matched {
				unlock.Set(n, world.Nobody)
			}
			return matched
		}
	})
}

var (
	andSensor = joined("And", "Matches if all its members do. It stops at the first that does not.", true)
	orSensor  = joined("Or", "Matches if any of its members does. It tests them all.", false)
)

var notSensor = role.DefineSensor("Not", "Matches if its sensor does not.", func(a *role.Attrs) role.Sensor {
	inner := a.Sensor("Sensor", "The sensor to turn round.").Required()
	handed, unlock := a.Slot("UseTargetSlot", "A target slot whose occupant it hands on.").Optional(), unlockSlot(a)
	if handed != 0 {
		a.Provides(schema.AnEntity)
	}
	if inner == nil {
		return nil
	}
	return func(n *role.NPC) bool {
		if inner(n) {
			unlock.Set(n, world.Nobody)
			return false
		}
		n.Found = role.Found{}
		n.Hand(handed.Get(n))
		return true
	}
})

// liveVariables are what an Eval sensor can read.
type liveVariables struct{}

func (liveVariables) Names() []string { return []string{"health", "blocked"} }

func (v liveVariables) Lookup(name string) (int, expr.Type) {
	i := slices.Index(v.Names(), name)
	return i, [...]expr.Type{expr.Invalid, expr.Number, expr.Bool}[i+1]
}

var evalSensor = role.DefineSensor("Eval", "Matches if an expression is true.", func(a *role.Attrs) role.Sensor {
	condition := a.Condition("Expression", "It can read health, as a fraction, and blocked, but no parameter.", liveVariables{})
	a.Explain(func(t *role.Telling) {
		t.Say("health is %v and blocked is %v, %v", trace.Setting(t.Health/t.MaxHealth), t.Blocked, t.Is("Expression"))
	})
	return func(n *role.NPC) bool {
		n.Variables[0], n.Variables[1] = expr.NumberOf(n.Health/n.MaxHealth), expr.BoolOf(n.Blocked)
		result := condition.Eval(n.Variables[:], &n.Dice)
		return result.True()
	}
})

var randomSensor = role.DefineSensor("Random", "Matches for a while, then not for a while. Its time runs only while it is tested.", func(a *role.Attrs) role.Sensor {
	on := a.Range("TrueDurationRange", "Seconds for which it matches.").Above(0).Required()
	off := a.Range("FalseDurationRange", "Seconds for which it does not.").Above(0).Required()
	phase, left := a.Remember(1), a.Remember(1) // the phase is 0 until the first test, then 1 for off or 2 for on
	a.Explain(func(t *role.Telling) {
		if t.Cite("TrueDurationRange", "FalseDurationRange"); *t.Word(left) == 0 {
			t.Say("a new spell begins")
		} else {
			t.Say("this spell lasts %v s more", t.Seconds(*t.Word(left)))
		}
	})
	return func(n *role.NPC) bool {
		if *n.Word(left) == 0 {
			if *n.Word(phase) == 0 {
				*n.Word(phase) = 1 + uint32(n.Dice.Intn(2))
			}
			*n.Word(phase) = 3 - *n.Word(phase)
			*n.Word(left) = uint32(max(1, n.World().Ticks([...]role.Range{1: off, 2: on}[*n.Word(phase)].Draw(n))))
		}
		n.CountDown(n.Word(left))
		return *n.Word(phase) == 2
	}
})

var adjustPosition = role.DefineSensor("AdjustPosition", "Matches as its sensor does, and shifts the position that it hands on.", func(a *role.Attrs) role.Sensor {
	a.Provides(schema.APosition)
	inner, offset := a.Sensor("Sensor", "The sensor that finds the position.").Required(), a.Offset("Offset", "The shift, in blocks.").Required()
	if inner == nil {
		return nil
	}
	return func(n *role.NPC) bool {
		if !inner(n) || !n.Found.Some {
			return false
		}
		n.HandPlace(n.Found.At.Add(offset))
		return n.Found.At.Valid()
	}
})

var valueWrapper = role.DefineSensor("ValueProviderWrapper", "Matches as its sensor does, and passes stored values to motions.", func(a *role.Attrs) role.Sensor {
	a.Approximate("passes no values")
	a.Bool("PassValues", "Whether to pass them.").Or(true)
	role.Many[any](a, "ValueToParameterMappings", "Which value goes to which parameter.", schema.ValueMapping).NonEmpty().Required()
	return a.Sensor("Sensor", "The sensor that decides.").Required()
})

var valueMapping = role.Define(schema.ValueMapping, "ValueToParameterMapping", "Names a stored value and the parameter that gets it.", func(a *role.Attrs) any {
	a.Enum("ValueType", "The value's type.", "Double", "Int", "String").Fixed().Required()
	a.Text("FromValue", "The value's name.").Fixed().NonEmpty().Required()
	a.Text("ToParameter", "The parameter's name.").Fixed().NonEmpty().Required()
	return nil
})
