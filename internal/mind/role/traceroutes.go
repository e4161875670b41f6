package role

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/trace"
)

// tryAll rehearses, before the turn, each sensor on the way to a change of state, in case the turn does not come to it.
func (t *Tracer) tryAll(p *part) {
	if p.untried = nil; p.in != nil && p.sensor() != nil && p.section == schema.InInstructions && t.npc.Alive {
		t.turn++
		t.rehearse(func() { p.in.sensor(t.npc) })
		p.untried = t.step(p.sensor())
	}
	for _, inner := range p.parts {
		if inner.decisive {
			t.tryAll(inner)
		}
	}
}

// goals returns what would have led to a state, and then to each state that those routes lie under, the nearest first.
func (t *Tracer) goals(name string, before uint32) (goals []*trace.Goal) {
	states := &t.twin.states
	i := slices.IndexFunc(states.names, func(known string) bool { return known == name || strings.HasPrefix(known, name+".") })
	if i < 0 {
		return nil
	}
	first := stateRef{mask: mainMask}
	if first.value, _ = states.find(states.names[i]); states.names[i] == name {
		first.mask = ^uint32(0)
	}
	queue := []stateRef{first}
	for k := 0; k < len(queue); k++ {
		wanted := queue[k]
		goal := &trace.Goal{Name: t.goalName(wanted), Reached: wanted.holds(t.npc), Routes: []*trace.Route{}}
		for _, p := range slices.Concat(t.evaluators, t.setters) {
			if !t.leadsTo(p, wanted) {
				continue
			}
			route, needs := t.route(p, before)
			if goal.Routes = append(goal.Routes, route); needs != nil && !slices.ContainsFunc(queue, needs.same) {
				queue = append(queue, *needs)
			}
		}
		order := []trace.Obstacle{trace.None, trace.Delay, trace.Condition, trace.Preempted, trace.Outside, trace.OtherState}
		slices.SortStableFunc(goal.Routes, func(a, b *trace.Route) int {
			return cmp.Compare(slices.Index(order, a.Obstacle), slices.Index(order, b.Obstacle))
		})
		goals = append(goals, goal)
	}
	return goals
}

// goalName tells a component's own state from those of other components.
func (t *Tracer) goalName(ref stateRef) string {
	if ref.cell != stateCell {
		return fmt.Sprintf("%s (of %s)", t.stateName(ref), trace.At(ref.state.Span).Base())
	}
	return t.stateName(ref)
}

func (r *stateRef) same(other stateRef) bool { return r.mask == other.mask && r.covers(other) }

// covers reports whether setting another state has this one's sensor match.
func (r *stateRef) covers(set stateRef) bool {
	return r.cell == set.cell && (r.value^set.value)&r.mask == 0
}

// leadsTo reports whether a part enters a state from outside it.
func (t *Tracer) leadsTo(p *part, wanted stateRef) bool {
	if p.sets == nil && p.evaluator == "" { // it sets the state of flock mates, as theirs does this one's
		word, known := t.twin.states.find(t.plain(p, "State"))
		return known && wanted.covers(stateRef{value: word})
	}
	for _, outer := range p.path() {
		if slices.ContainsFunc(outer.guards(), func(g *part) bool { return wanted.covers(*g.senses) && g.senses.mask >= wanted.mask }) {
			return false
		}
	}
	return slices.ContainsFunc(p.sets, wanted.covers)
}

// route says what kept a part from setting its state, and which other state it needs first, if any.
func (t *Tracer) route(p *part, before uint32) (r *trace.Route, needs *stateRef) {
	if p.evaluator != "" {
		s := t.evaluatorStep(p)
		return &trace.Route{By: s.Name, ID: s.ID, Source: s.Source, Obstacle: trace.Condition, Says: "it takes the option that scores best", Step: s}, nil
	}
	r = &trace.Route{By: t.title(p), ID: p.id, Source: trace.At(p.node.Span), Obstacle: trace.Outside}
	if p.sets == nil {
		r.Says = "a flock mate that runs this sets the state of the others"
		return r, nil
	}
	path := p.path()
	joint := ", on "
	for _, outer := range path {
		if sensor := outer.sensor(); sensor != nil && sensor.senses == nil && !sensor.node.Is("Any") {
			r.By, joint = r.By+joint+t.outline(sensor, 0), ", then "
		}
	}
	for _, outer := range path {
		for _, g := range outer.guards() {
			held := g.senses.holds(t.npc) || g.senses.covers(stateRef{value: before})
			if outcome := t.outcome(g); outcome == trace.Failed || outcome == trace.Untested && !held {
				r.Obstacle, r.Needs = trace.OtherState, t.goalName(*g.senses)
				r.Says = "it lies under the state " + r.Needs
				return r, g.senses
			}
		}
	}
	for i, outer := range path {
		if outcome := t.head(outer).Outcome; outcome != trace.Passed && outcome != trace.Ran {
			t.blame(r, outer)
			if t.outcome(outer) == trace.Untested && r.Obstacle == trace.Preempted {
				r.Untried = untried(path[i:])
			}
			return r, nil
		}
	}
	if r.Obstacle, r.Says = trace.None, "it ran in this tick"; t.twin.unmuted != 0 && *t.npc.Word(t.twin.unmuted) == 0 {
		r.Obstacle, r.Says = trace.Preempted, "it ran, but State actions do nothing while the StateEvaluator is on"
	} else if t.changer != nil && t.changer.evaluator == "" && t.changer.id > p.id {
		r.Obstacle, r.Says, r.Step = trace.Preempted, "it ran, but a later action set another state in the same tick", t.head(t.changer)
	}
	return r, nil
}

// untried returns the first sensor of a path that would have failed, or else the last that would have matched.
func untried(path []*part) (s *trace.Step) {
	for _, p := range path {
		if p.untried != nil && p.untried.Outcome == trace.Failed {
			return p.untried
		} else if p.untried != nil && p.sensor().senses == nil && !p.sensor().node.Is("Any") {
			s = p.untried
		}
	}
	return s
}

// blame says why the turn did not get through a part, though it got through all around it.
func (t *Tracer) blame(r *trace.Route, p *part) {
	head, other := t.head(p), t.preemptor(p)
	r.Obstacle = trace.Preempted
	switch {
	case t.outcome(p) == trace.Failed:
		r.Obstacle, r.Says, r.Step = trace.Condition, "its condition was tested, and failed", t.step(p.sensor())
	case head.Outcome == trace.Failed:
		r.Obstacle, r.Says, r.Step = trace.Condition, "it has had its one match", head
	case head.Outcome == trace.Waiting:
		r.Obstacle, r.Says, r.Step = trace.Delay, "its instruction matched, but the action is not ready", head
	case p.section == schema.InDeath:
		r.Says = "it runs only in a corpse"
	case !t.npc.Alive:
		r.Says = "it was never tested, because the NPC is dead"
	case p.isTop():
		r.Obstacle, r.Says = trace.Condition, "it runs only for a player who is near enough to interact, and none is"
	case p.parent == t.root && !t.walked():
		r.Says = "it was never tested, because a transition runs in place of the instructions"
	case p.in == nil:
		r.Obstacle, r.Says = trace.Delay, "its instruction matched, but another action has the turn"
		for _, action := range p.parent.parts {
			if action.kind() == schema.Action && t.outcome(action) != trace.Untested {
				r.Step = t.head(action)
			}
		}
	case other != nil && p.parent.in != nil && p.parent.in.random != nil:
		r.Says, r.Step = "it was never tested, because the Random around it picked another", t.head(other)
	case other != nil:
		r.Says, r.Step = "it was never tested, because an earlier instruction matched", t.head(other)
		if sensor := other.sensor(); sensor != nil {
			r.Step.Steps = []*trace.Step{t.step(sensor)}
		}
	default:
		r.Says = "it was never tested"
	}
}
