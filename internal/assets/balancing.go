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
	Attacks              []*jsondoc.Value `check:"required" as:"root or id" doc:"Root interactions, by id or written out."`
	MaxRange             float64          `check:"required,above=0" doc:"The enemy must be within this many blocks."`
	Timeout              float64          `check:"min=0" doc:"Seconds after which an attack that cannot be made is given up. Default: 2."`
	CooldownRange        [2]float64       `check:"min=0" doc:"The least and the most seconds between two."`
	Randomise            bool             `doc:"They are drawn by chance, and not taken in turn."`
	UseProjectedDistance bool             `doc:"The range is measured on the ground."`
	DamageFriendlies     bool             `doc:"They hurt allies too."`
	InteractionVars      *jsondoc.Value   `doc:"What the attacks' Replace interactions are filled with."`
}

var (
	balancingTypes    = []string{"CombatActionEvaluator", "Default"}
	combatActionTypes = []string{"Ability", "State", "SelectBasicAttackTarget"}
	aimedAt           = []string{"Hostile", "Friendly", "Self"}
	positionings      = []string{"Any", "Front", "Behind", "Flank"}
)

type balancingFile struct {
	Type                  string         `as:"balancing type" doc:"What the file holds."`
	Parent                string         `refers:"combat configuration" doc:"The configuration whose keys it inherits."`
	TargetMemoryDuration  float64        `check:"above=0" doc:"Seconds for which a target is remembered. Default: 15."`
	CombatActionEvaluator *jsondoc.Value `as:"combat evaluator" doc:"Chooses what the NPC does in a fight."`
	EntityEffect          *jsondoc.Value `refers:"effect" doc:"The effect that the NPC spawns with."`
	Tags                  *jsondoc.Value `doc:"For the game."`
}

type evaluatorFile struct {
	RunConditions       []*jsondoc.Value `as:"condition or id" doc:"They score whether to choose at all."`
	MinRunUtility       float64          `check:"min=0" doc:"The least score for that. Default: 0.8."`
	MinActionUtility    float64          `check:"min=0" doc:"The least score of an action that is chosen. Default: 0.1."`
	AvailableActions    *jsondoc.Value   `as:"combat actions" doc:"The actions, by name."`
	ActionSets          *jsondoc.Value   `as:"action sets" doc:"What can be done in each sub-state."`
	PredictabilityRange *[2]float64      `doc:"For the game: in Throng the best action always wins."`
}

type actionFile struct {
	jsondoc.Source
	Type                     string           `as:"combat action type" doc:"What the action does."`
	Description              string           `doc:"For the reader."`
	SubState                 string           `doc:"The sub-state that it enters."`
	AbilityType              string           `doc:"For the game."`
	State                    jsondoc.Name     `doc:"The main state that a State action enters."`
	Target                   jsondoc.Name     `as:"aimed at" doc:"Whom it is for. Default: Hostile."`
	Positioning              jsondoc.Name     `as:"positioning" doc:"For the game: in Throng it attacks from any side."`
	Conditions               []*jsondoc.Value `as:"condition or id" doc:"They give its score."`
	WeightCoefficient        float64          `check:"min=0" doc:"A factor on its score. Default: 1."`
	ChargeFor                float64          `check:"min=0" doc:"Seconds for which the attack is held."`
	ChargeDistance           float64          `check:"min=0" doc:"For the game: in Throng it attacks from where it stands."`
	FailureTimeout           float64          `check:"min=0" doc:"Seconds after which it is given up. Default: 10."`
	AttackDistanceRange      *[2]float64      `check:"min=0" doc:"The least and the most blocks from the target that it wants before."`
	PostExecuteDistanceRange *[2]float64      `check:"min=0" doc:"The least and the most blocks that it wants afterwards."`
	Ability                  *jsondoc.Value   `as:"root or id" doc:"The root interaction of an Ability action, by id or written out."`
	InteractionVars          *jsondoc.Value   `doc:"What the ability's Replace interactions are filled with."`
	WeaponSlot               int              `doc:"For the game: in Throng the items in hand stay."`
	OffhandSlot              int              `doc:"For the game: in Throng the items in hand stay."`
	RequireAiming            bool             `doc:"It must face the target first. Default: true."`
	PositionFirst            bool             `doc:"For the game."`
	DamageFriendlies         bool             `doc:"It hurts allies too."`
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
		known := fields.Get("Type") == nil || r.typeOf(fields, Balancing.Noun, balancingTypes, "no combat action is chosen") != ""
		if known && r.decode(fields, &f, "the combat configuration") && f.CombatActionEvaluator != nil {
			e.Present, e.Memory = true, f.TargetMemoryDuration
			r.combatEvaluator(e, f.CombatActionEvaluator)
		}
		e.Reading = r.finish()
		return e
	})
}

type actionSetFile struct {
	Actions      []jsondoc.Name `doc:"Names of AvailableActions."`
	BasicAttacks BasicAttacks   `doc:"They are made whenever an enemy is near and nothing else is to be done."`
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
		var s actionSetFile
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
	kind := r.typeOf(v, "combat action", combatActionTypes, "it is never chosen")
	f := actionFile{WeightCoefficient: 1, FailureTimeout: 10, RequireAiming: true}
	if kind == "" || !r.decode(v, &f, "the action "+v.Key) {
		return nil
	}
	a := &CombatAction{Name: v.Key, Option: Option{Conditions: r.conditions(f.Conditions), Weight: f.WeightCoefficient},
		Target: Whom(r.choice(f.Target, "Target", aimedAt...)), After: f.PostExecuteDistanceRange}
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
	if r.choice(f.Positioning, "Positioning", positionings...) != 0 {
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
