package brain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/mind/monster/tree"
	"github.com/throng/throng/internal/trace"
)

// Goals lists what can be asked about: the states, as Main.Sub, then the attacks and the phases.
func (t *Tracer) Goals() []string {
	names := append(slices.Clone(States), BasicAttack)
	for _, a := range t.abilities {
		names = append(names, a.ID)
	}
	if t.mind.Boss != nil {
		names = append(names, t.mind.Boss.PhaseIDs()...)
	}
	return names
}

// showing has the nodes that lead to each state.
var showing = map[string][]tree.Kind{
	"Idle": {tree.Idle, tree.Wander}, States[Standing]: {tree.Idle}, States[Wandering]: {tree.Wander},
	"Combat": {tree.Aggro}, States[Chasing]: {tree.Chase}, States[Attacking]: {tree.BasicAttack}, BasicAttack: {tree.BasicAttack},
	States[Casting]: {tree.UseAbility}, States[Recovering]: {tree.UseAbility},
	"Flee": {tree.Flee}, States[Fleeing]: {tree.Flee}, "Return": {tree.Leash}, States[Returning]: {tree.Leash},
}

func (w *witness) goal(name string) *trace.Goal {
	b, state := w.beast, States[w.beast.shown]
	g := &trace.Goal{Name: name, Routes: []*trace.Route{},
		Reached: state == name || strings.HasPrefix(state, name+".") || b.casting != 0 && b.ability().ID == name || name == BasicAttack && b.shown == Attacking}
	for _, n := range w.nodes {
		if slices.Contains(showing[name], n.Kind) || n.Kind == tree.UseAbility && n.ID == name {
			g.Routes = append(g.Routes, w.route(n))
		}
	}
	outside := func(by, says string) {
		g.Routes = append(g.Routes, &trace.Route{By: by, Obstacle: trace.Outside, Says: says})
	}
	tested := func(step *trace.Step) {
		r := &trace.Route{By: step.Name, Obstacle: trace.Condition, Says: "its condition was tested, and failed", Step: step}
		if g.Routes = append(g.Routes, r); step.Outcome == trace.Passed {
			r.Obstacle, r.Says = trace.None, "it holds"
		}
	}
	boss := w.mind.Boss
	switch name {
	case "Combat":
		outside("a hit", "a hit on it, or on one that it is linked to, starts a fight unless it is on its way home")
	case "Return", States[Returning]:
		tested(w.leashStep())
	case States[Staggered], States[Airborne]:
		outside("a hit", fmt.Sprintf("it takes a hit whose reaction stuns. A hit would now find it %v; 'throng show %s' has its reactions", b.combatState(), w.mind.ID))
	case States[Broken]:
		if boss != nil && boss.Break.Pressure > 0 {
			s := &trace.Step{Kind: trace.Rule, Name: "the break", Outcome: trace.Verdict(g.Reached)}
			say(s, "hits have brought it to %s, %s", trace.Number(b.pressureNow()), cite(s, w.mind.Source.Within("boss").Within("break"), "pressure", boss.Break.Pressure))
			if b.Age < b.immuneEnds {
				say(s, "it gains none for %s s more", trace.Number(b.Seconds(b.immuneEnds-b.Age)))
			}
			tested(s)
		}
	}
	for i := 0; boss != nil && i < len(boss.Phases); i++ {
		if phase := &boss.Phases[i]; phase.ID == name || name == States[Changing] && i == int(b.phase)+1 && phase.Transition > 0 {
			s := &trace.Step{Kind: trace.Rule, Name: "the phase " + phase.ID, Outcome: trace.Verdict(i == int(b.phase)), Source: trace.At(phase.Source.Span("id"))}
			say(s, "its health is %s%%, %s", trace.Beside(100*b.Health/b.MaxHealth, phase.HP), cite(s, phase.Source, "hp", phase.HP))
			if g.Reached = g.Reached || i == int(b.phase); i < int(b.phase) {
				say(s, "it has gone on to %s, and only a reset brings it back", boss.Phases[b.phase].ID)
			}
			tested(s)
		}
	}
	return g
}

// route says what kept the tree from choosing a node.
func (w *witness) route(goal *tree.Bound) *trace.Route {
	r := &trace.Route{By: goal.String(), ID: w.ids[goal], Source: w.sourceOf(goal), Obstacle: trace.Preempted}
	if !w.asked {
		r.Says = "it was never tested: " + w.whyNoTree()
		return r
	}
	verdicts := w.decided.Verdicts
	switch verdict := verdicts[goal]; {
	case verdict == tree.Chosen || verdict == tree.Passed && goal.Kind == tree.Aggro:
		r.Obstacle, r.Says, r.Step = trace.None, "it holds in this tick", w.head(goal)
		return r
	case outcomes[verdict] != trace.Untested:
		r.Obstacle, r.Says, r.Step = trace.Condition, "its condition was tested, and failed", w.head(goal)
		if verdict == tree.Passed {
			r.Says = "it was tested, and had nothing to do"
		}
		return r
	}
	top := goal // the outermost node around it that was not tested
	for outcomes[verdicts[w.parents[top]]] == trace.Untested {
		top = w.parents[top]
	}
	var last *tree.Bound // beside that one, and tested
	parent := w.parents[top]
	for _, other := range parent.Children {
		if outcomes[verdicts[other]] != trace.Untested && (last == nil || verdicts[last] != tree.Chosen) {
			last = other
		}
	}
	switch {
	case verdicts[parent] == tree.Cooling:
		r.Obstacle, r.Says, r.Step = trace.Delay, "it lies under a cooldown", w.head(parent)
	case verdicts[top] == tree.Behind && parent.Kind == tree.Selector:
		r.Says, r.Step = "it was never tested, because the tree does not cut an attack short", w.head(w.decider(last))
	case verdicts[top] == tree.Behind:
		r.Says, r.Step = "it was never tested, because its Sequence is past it", w.head(w.decider(last))
	case parent.Kind == tree.Sequence && verdicts[last] != tree.Chosen:
		r.Obstacle, r.Says, r.Step = trace.Condition, "a node before it in its Sequence was tested, and failed", w.step(last)
	case parent.Kind == tree.Sequence:
		r.Obstacle, r.Says, r.Step = trace.Delay, "a node before it in its Sequence has the turn", w.head(w.decider(last))
	case parent.Kind == tree.Random:
		r.Says, r.Step = "it was never tested, because the Random around it picked another", w.head(w.decider(last))
	default:
		r.Says, r.Step = "it was never tested, because an earlier node was taken", w.head(w.decider(last))
	}
	if goal.Kind != tree.Plugin && (w.foe != nil || r.Obstacle == trace.Preempted) {
		r.Untried = w.head(goal)
		r.Untried.Outcome = trace.Verdict(w.decided.Test(goal) != tree.Failed)
		w.word(r.Untried, goal)
	}
	return r
}

// decider returns the innermost node that gave another its verdict.
func (w *witness) decider(n *tree.Bound) *tree.Bound {
	for _, child := range slices.Backward(n.Children) {
		if w.decided.Verdicts[child] == w.decided.Verdicts[n] {
			return w.decider(child)
		}
	}
	return n
}
