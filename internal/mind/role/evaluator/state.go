package evaluator

import (
	"slices"
	"strings"

	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/role"
)

// stateEvaluator puts an NPC in the state that scores best.
type stateEvaluator struct {
	*assets.StateEvaluator
	scorer
	options    []option
	off, dueAt role.Cell
}

func newStateEvaluator(a *role.Attrs, written *jsondoc.Value, known *fighter) *stateEvaluator {
	e := &stateEvaluator{StateEvaluator: a.Library().StateEvaluator(written), scorer: scorer{known: known}, off: a.MuteStateActions(), dueAt: a.Remember(1)}
	a.Adopt(e.Reading)
	a.MayLeaveAnyState()
	for _, o := range e.Options {
		a.AddState(stateName, o.State, o.SubState)
		e.options = append(e.options, e.option(a, o.Conditions, o.Weight))
		if slices.ContainsFunc(o.Conditions, func(c assets.Condition) bool { return strings.HasPrefix(c.Type, "Target") }) {
			a.Note("the StateEvaluator has no target: conditions about one score 0")
		}
	}
	a.BeforeInstructions(stateName, e.decide, e.explain)
	return e
}

func (e *stateEvaluator) decide(n *role.NPC) {
	e.tally(n)
	dueAt := n.Word(e.dueAt)
	if n.InTransition() && *dueAt >= n.Age {
		*dueAt++ // its clock pauses too
	}
	if n.InTransition() || *n.Word(e.off) != 0 || n.Age < *dueAt {
		return
	}
	best, most := -1, 0.0
	for i := range e.options {
		if utility := e.options[i].utility(n, nil, e.MinUtility); utility > most {
			best, most = i, utility
		}
	}
	forget(n, e.recent)
	if *dueAt = n.After(e.Every); best >= 0 && n.EnterState(e.Options[best].State, e.Options[best].SubState) {
		e.options[best].use(n)
		*dueAt = n.After(e.Cooldown)
	}
}
