package role

import (
	"cmp"
	"strings"

	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/mind/role/source"
	"github.com/throng/throng/internal/world"
)

// Extension builds a role's evaluators, before its instructions. Either value may be nil.
// What it returns, the role's builders get from [Attrs.Extended].
type Extension func(a *Attrs, stateEvaluator, combatConfig *jsondoc.Value) any

// Extend returns some builders with an extension on those that build roles.
func Extend(builders []*schema.Builder, e Extension) []*schema.Builder {
	for i, b := range builders {
		if b.Kind == schema.Role {
			extended := *b
			extended.Extension, builders[i] = e, &extended
		}
	}
	return builders
}

func (a *Attrs) extend(stateEvaluator *jsondoc.Value) {
	t := &a.c.traits
	if e, ok := a.builder.Extension.(Extension); ok {
		t.extended = e(a, stateEvaluator, t.combatConfig)
	}
}

// Extended returns what the role's [Extension] made, or nil.
func (a *Attrs) Extended() any { return a.c.traits.extended }

// Library returns the assets, for an [Extension] to read.
func (a *Attrs) Library() *assets.Library { return a.c.files.Assets() }

// Adopt makes the faults and the approximations of what was read the role's own.
func (a *Attrs) Adopt(r assets.Reading) {
	a.c.failed = a.c.failed || r.Broken
	a.c.species.Gaps |= r.Gaps
	for _, note := range r.Approximations {
		a.Note(note)
	}
}

// Ability is [Attrs.Attack] for a root that may be written out, under a name, and needs no tag.
func (a *Attrs) Ability(root, vars *jsondoc.Value, name string) int {
	return a.arm(a.Library().Ability(root, cmp.Or(vars, a.c.traits.interactionVars), name))
}

// BeforeInstructions has an evaluator decide at the start of a living NPC's every tick. Its words are as for [Attrs.Explain].
func (a *Attrs) BeforeInstructions(evaluator string, decide func(*NPC), words func(*Telling)) {
	if t := a.c.tracer; t != nil {
		decide = t.watchEvaluator(t.evaluator(evaluator, a), decide, words)
	}
	a.c.program.deciders = append(a.c.program.deciders, decide)
}

// decide runs before the resets, so that a state which it enters starts afresh in the same tick.
func (n *NPC) decide() {
	for _, decide := range n.program.deciders {
		if n.Alive {
			decide(n)
		}
	}
}

// MuteStateActions returns a cell. While that is 0, the actions that set the role's state do nothing.
func (a *Attrs) MuteStateActions() Cell {
	a.c.program.unmuted = a.Remember(1)
	return a.c.program.unmuted
}

// MainsAround returns the main states that what is being declared runs in, or nil if it may be any.
func (a *Attrs) MainsAround() (mains []string) {
	for _, s := range a.c.within.guard {
		mains = append(mains, s.Main)
	}
	return mains
}

// AddState lets an evaluator enter, by [NPC.EnterState], a state that no instruction names.
func (a *Attrs) AddState(evaluator, main, sub string) {
	ref := a.c.bind(source.State{Main: main, Sub: sub, Span: a.Span("")})
	if t := a.c.tracer; t != nil {
		p := t.evaluator(evaluator, a)
		p.sets = append(p.sets, ref)
	}
}

// HasState reports whether the role has a state. Without a sub-state it means the default.
func (n *NPC) HasState(main, sub string) bool {
	_, known := n.program.states.words[[2]string{main, cmp.Or(sub, n.program.states.defaultSub)}]
	return known
}

// EnterState changes to a state of the role, and reports whether that is a change.
func (n *NPC) EnterState(main, sub string) bool {
	states := &n.program.states
	word, known := states.words[[2]string{main, cmp.Or(sub, states.defaultSub)}]
	if !known || word == *n.Word(stateCell) {
		return false
	}
	n.setState(word, true)
	return true
}

// StateParts returns the NPC's main state and its sub-state.
func (n *NPC) StateParts() (main, sub string) {
	main, sub, _ = strings.Cut(n.StateName(), ".")
	return main, sub
}

// InTransition reports whether a transition's actions run in place of the instructions.
func (n *NPC) InTransition() bool { return *n.Word(transitionCell) != 0 }

// Collector learns of every body that passes a sensor's search, and not only of the best.
type Collector func(*NPC, *world.View)

// Wanted returns the distance to keep from what the sensor found: the one that it hands on, or else the given one.
func (n *NPC) Wanted(own Range) (low, high float64) {
	if c := n.Found.Wanted; c != 0 {
		return n.Float(c), n.Float(c + FloatWords)
	}
	return own.Low.Of(n), own.High.Of(n)
}
