package assets

import (
	"slices"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/world"
)

// evaluators is what a library has read, by the object that it was read from.
type evaluators struct {
	state     map[*jsondoc.Value]*StateEvaluator
	combat    map[*jsondoc.Value]*CombatEvaluator
	abilities map[[2]*jsondoc.Value]*Attack // by root and variables
}

func remembered[K comparable, V any](known *map[K]*V, key K, read func() *V) *V {
	if *known == nil {
		*known = map[K]*V{}
	}
	if (*known)[key] == nil {
		(*known)[key] = read()
	}
	return (*known)[key]
}

// Option is something that an evaluator can choose.
type Option struct {
	Conditions      []Condition
	Weight          float64
	State, SubState string // what it enters; either may be ""
}

// StateEvaluator chooses a role's state.
type StateEvaluator struct {
	Reading
	Options         []Option
	Every, Cooldown float64 // seconds
	MinUtility      float64
}

type stateEvaluatorFile struct {
	Options                  []*jsondoc.Value `check:"required" as:"option" doc:"The states to choose from."`
	ExecutionFrequency       float64          `check:"min=0" doc:"Seconds between choices. Default: 0.1."`
	StateChangeCooldown      float64          `check:"min=0" doc:"Seconds until the next choice, after a change. Default: 2."`
	MinimumConsideredUtility float64          `check:"min=0" doc:"An option that scores less is never chosen. Default: 0.1."`
}

type optionFile struct {
	State             jsondoc.Name     `check:"required" refers:"state" doc:"The main state to enter."`
	SubState          string           `doc:"And its sub-state."`
	Description       string           `doc:"For the reader."`
	Conditions        []*jsondoc.Value `as:"condition or id" doc:"What its score is made of."`
	WeightCoefficient float64          `check:"min=0" doc:"A factor on its score. Default: 1."`
}

// StateEvaluator reads the one that a role holds.
func (l *Library) StateEvaluator(v *jsondoc.Value) *StateEvaluator {
	return remembered(&l.evaluators.state, v, func() *StateEvaluator {
		r := l.decisionReader()
		f := stateEvaluatorFile{ExecutionFrequency: 0.1, StateChangeCooldown: 2, MinimumConsideredUtility: 0.1}
		r.decode(v, &f, "the StateEvaluator")
		e := &StateEvaluator{Every: f.ExecutionFrequency, Cooldown: f.StateChangeCooldown, MinUtility: f.MinimumConsideredUtility}
		for _, written := range f.Options {
			o := optionFile{WeightCoefficient: 1}
			if r.decode(written, &o, "the option") {
				e.Options = append(e.Options, Option{r.conditions(o.Conditions), o.WeightCoefficient, r.mainState(o.State), o.SubState})
			}
		}
		e.Reading = r.finish()
		return e
	})
}

func (r *decisionReader) mainState(name jsondoc.Name) string {
	if name.Text == "" || slices.Contains([]byte(name.Text), '.') {
		r.Log.Error(diag.BadState, name.Span, "State must name a main state here, not %q", name.Text).Help("a sub-state goes in SubState")
	}
	return name.Text
}

// Ability lays out a root interaction that a combat action names or writes out. Unlike an Attack action's, it needs no tag.
func (l *Library) Ability(root, vars *jsondoc.Value, name string) *Attack {
	if root.Kind == jsondoc.String {
		return l.Attack(nameOf(root), vars)
	}
	return remembered(&l.evaluators.abilities, [2]*jsondoc.Value{root, vars}, func() *Attack {
		a, before := &Attack{Attack: world.Attack{Name: name}}, l.Log.Raised()
		a.readTags(l.inherit(RootInteraction, root, 0))
		// A chain tells an attack with a held item by its root's empty text.
		named := *root
		named.Str = name
		c := chain{Library: l, attack: a, vars: vars, turns: 1}
		c.layOut(&named)
		a.Swings, a.Broken = []world.Swing{c.swing}, a.Broken || l.Log.Raised() > before
		return a
	})
}

func textOf(id jsondoc.Name) *jsondoc.Value {
	return &jsondoc.Value{Kind: jsondoc.String, Str: id.Text, Span: id.Span}
}

func (l *Library) checkBalancing(id jsondoc.Name) { l.CombatEvaluator(textOf(id)) }
func (l *Library) checkCurve(id jsondoc.Name)     { l.decisionReader().curve(textOf(id)) }
func (l *Library) checkCondition(id jsondoc.Name) {
	l.decisionReader().conditions([]*jsondoc.Value{textOf(id)})
}
