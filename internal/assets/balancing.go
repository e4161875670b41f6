package assets

import (
	"slices"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/world"
)

// CombatEvaluator chooses what an NPC does in a fight.
type CombatEvaluator struct {
	Reading
	// Present is false for a configuration that is missing, or holds no evaluator.
	Present           bool
	Memory            float64 // seconds for which a target is remembered
	RunConditions     []Condition
	MinRun, MinAction float64
	Actions           []CombatAction // those that some set has
	Sets              []ActionSet
}

// Whom is the sort of target that a combat action is for.
type Whom uint8

// The sorts of target.
const (
	AnEnemy Whom = iota
	AnAlly
	Itself
)

// CombatAction is an ability if it has one, else a change of state if it has one, else the mere choice of a target.
type CombatAction struct {
	Option
	Name   string
	Target Whom
	// Range is the distance, in blocks, that it wants before, and After that which it wants then. Either may be nil.
	Range, After *[2]float64

	Ability, Vars    *jsondoc.Value
	Hold, Patience   float64 // seconds
	Aims, Friendlies bool
}

// ActionSet is what can be done in one sub-state.
type ActionSet struct {
	SubState string
	Actions  []int
	Basic    BasicAttacks
}

// BasicAttacks are made whenever an enemy is near and nothing else is to be done.
type BasicAttacks struct {
	jsondoc.Source
	Attacks                                           []*jsondoc.Value `check:"required"`
	MaxRange                                          float64          `check:"required,above=0"`
	Timeout                                           float64          `check:"min=0"`
	CooldownRange                                     [2]float64       `check:"min=0"`
	Randomise, UseProjectedDistance, DamageFriendlies bool
	InteractionVars                                   *jsondoc.Value
}

type balancingFile struct {
	Type, Parent                              string
	TargetMemoryDuration                      float64 `check:"above=0"`
	CombatActionEvaluator, EntityEffect, Tags *jsondoc.Value
}

type evaluatorFile struct {
	RunConditions                   []*jsondoc.Value
	MinRunUtility, MinActionUtility float64 `check:"min=0"`
	AvailableActions, ActionSets    *jsondoc.Value
	PredictabilityRange             *[2]float64
}

type actionFile struct {
	jsondoc.Source
	Type, Description, SubState, AbilityType                     string
	State, Target, Positioning                                   jsondoc.Name
	Conditions                                                   []*jsondoc.Value
	WeightCoefficient, ChargeFor, ChargeDistance, FailureTimeout float64     `check:"min=0"`
	AttackDistanceRange, PostExecuteDistanceRange                *[2]float64 `check:"min=0"`
	Ability, InteractionVars                                     *jsondoc.Value
	WeaponSlot, OffhandSlot                                      int
	RequireAiming, PositionFirst, DamageFriendlies               bool
}

// CombatEvaluator reads the evaluator of a combat configuration, by id or written out.
func (l *Library) CombatEvaluator(config *jsondoc.Value) *CombatEvaluator {
	r := l.decisionReader()
	fields := r.resolve(Balancing, config, "no combat action is chosen")
	if fields == nil {
		return &CombatEvaluator{Reading: r.finish()}
	}
	return remembered(&l.evaluators.combat, fields, func() *CombatEvaluator {
		e, f := &CombatEvaluator{}, balancingFile{TargetMemoryDuration: 15}
		known := fields.Get("Type") == nil || r.typeOf(fields, Balancing.Noun, []string{"CombatActionEvaluator", "Default"}, "no combat action is chosen") != ""
		if known && r.decode(fields, &f, "the combat configuration") && f.CombatActionEvaluator != nil {
			e.Present, e.Memory = true, f.TargetMemoryDuration
			r.combatEvaluator(e, f.CombatActionEvaluator)
		}
		e.Reading = r.finish()
		return e
	})
}

func (r *decisionReader) combatEvaluator(e *CombatEvaluator, v *jsondoc.Value) {
	f := evaluatorFile{MinRunUtility: 0.8, MinActionUtility: 0.1}
	r.decode(v, &f, "the CombatActionEvaluator")
	e.RunConditions, e.MinRun, e.MinAction = r.conditions(f.RunConditions), f.MinRunUtility, f.MinActionUtility
	if f.PredictabilityRange != nil {
		r.note("PredictabilityRange is not simulated: the best combat action always wins")
	}
	var names []string
	available, placed := map[string]*CombatAction{}, map[string]int{}
	for _, written := range r.members(f.AvailableActions) {
		names, available[written.Key] = append(names, written.Key), r.combatAction(written)
	}
	for _, written := range r.members(f.ActionSets) {
		var s struct {
			Actions      []jsondoc.Name
			BasicAttacks BasicAttacks
		}
		s.BasicAttacks.Timeout = 2
		if !r.decode(written, &s, "the action set") {
			continue
		}
		set := ActionSet{SubState: written.Key, Basic: s.BasicAttacks}
		r.ascending(set.Basic.Source, "CooldownRange", &set.Basic.CooldownRange)
		r.checkRoots(set.Basic.InteractionVars, set.Basic.Attacks...)
		for _, name := range s.Actions {
			action := available[name.Text]
			if !slices.Contains(names, name.Text) {
				r.Log.Error(diag.MissingReference, name.Span, "AvailableActions has no action %q", name.Text).Suggest(name.Text, names)
			}
			if action == nil {
				continue
			}
			if _, known := placed[name.Text]; !known {
				placed[name.Text], e.Actions = len(e.Actions), append(e.Actions, *action)
			}
			set.Actions = append(set.Actions, placed[name.Text])
		}
		e.Sets = append(e.Sets, set)
	}
}

// members returns the entries of a table, which may be nil.
func (r *decisionReader) members(table *jsondoc.Value) (list []*jsondoc.Value) {
	if table == nil || !r.isObject(table, table.Key) {
		return nil
	}
	for i := range table.Items {
		if m := &table.Items[i]; !jsondoc.IsRemark(m.Key) && r.isObject(m, m.Key) {
			list = append(list, m)
		}
	}
	return list
}

func (r *decisionReader) ascending(in jsondoc.Source, key string, ends *[2]float64) {
	if ends != nil && ends[0] > ends[1] {
		r.Log.Error(diag.BadValue, in.Span(key), "%s must go from the smaller to the larger", key)
	}
}

// checkRoots finds what is wrong with some attacks whatever role makes them.
func (r *decisionReader) checkRoots(vars *jsondoc.Value, roots ...*jsondoc.Value) {
	if vars != nil {
		r.isObject(vars, vars.Key)
	}
	for _, root := range roots {
		r.Broken = r.inherit(RootInteraction, root, 0).broken || r.Broken
	}
}

// combatAction returns nil for one that can never be chosen.
func (r *decisionReader) combatAction(v *jsondoc.Value) *CombatAction {
	kind := r.typeOf(v, "combat action", []string{"Ability", "State", "SelectBasicAttackTarget"}, "it is never chosen")
	f := actionFile{WeightCoefficient: 1, FailureTimeout: 10, RequireAiming: true}
	if kind == "" || !r.decode(v, &f, "the action "+v.Key) {
		return nil
	}
	a := &CombatAction{Name: v.Key, Option: Option{Conditions: r.conditions(f.Conditions), Weight: f.WeightCoefficient},
		Target: Whom(r.choice(f.Target, "Target", "Hostile", "Friendly", "Self")), After: f.PostExecuteDistanceRange}
	r.ascending(f.Source, "AttackDistanceRange", f.AttackDistanceRange)
	r.ascending(f.Source, "PostExecuteDistanceRange", f.PostExecuteDistanceRange)
	switch {
	case kind == "SelectBasicAttackTarget":
	case !f.Has(kind):
		r.Log.Error(diag.MissingAttribute, v.Span, "the action %s needs %q", v.Key, kind)
		return nil
	case kind == "State":
		a.State, a.SubState = r.mainState(f.State), f.SubState
	default:
		a.Ability, a.Vars, a.SubState, a.Range = f.Ability, f.InteractionVars, f.SubState, f.AttackDistanceRange
		a.Hold, a.Patience, a.Aims, a.Friendlies = f.ChargeFor, f.FailureTimeout, f.RequireAiming, f.DamageFriendlies
		r.checkRoots(a.Vars, a.Ability)
	}
	if r.choice(f.Positioning, "Positioning", "Any", "Front", "Behind", "Flank") != 0 {
		r.note("a combat action's Positioning is not simulated: it attacks from any side")
	}
	if f.ChargeDistance > 0 {
		r.note("a combat action's ChargeDistance is not simulated: it attacks from where it stands")
		r.Gaps |= world.LacksCharge
	}
	if f.WeaponSlot > 0 || f.Has("OffhandSlot") {
		r.note("a combat action's WeaponSlot and OffhandSlot are not simulated: the items in hand stay")
	}
	return a
}
