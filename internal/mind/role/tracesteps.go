package role

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/trace"
)

var stepKinds = map[schema.Kind]trace.Kind{schema.Instruction: trace.Instruction, schema.Transition: trace.Transition, schema.Sensor: trace.Sensor,
	schema.Filter: trace.Filter, schema.Action: trace.Action, schema.BodyMotion: trace.Motion, schema.HeadMotion: trace.Motion}

var sectionNames = map[schema.Section]string{schema.InInteraction: "InteractionInstruction", schema.InDeath: "DeathInstruction"}

// describe fills in the turn that was just taken.
func (t *Tracer) describe(turn *trace.Turn, inTransition bool) {
	for _, p := range t.evaluators {
		turn.Steps = append(turn.Steps, t.evaluatorStep(p))
	}
	for _, p := range t.root.parts {
		if stepKinds[p.kind()] != "" && (p.section == schema.InInstructions || t.touched(p)) {
			turn.Steps = append(turn.Steps, t.step(p))
		}
	}
	if t.npc.Alive && !t.walked() && (inTransition || t.npc.InTransition()) {
		turn.Notes = append(turn.Notes, "It is in a transition between two states, whose actions run in place of its instructions.")
	}
}

// walked reports whether the role's instructions had their turn.
func (t *Tracer) walked() bool {
	return slices.ContainsFunc(t.root.parts, func(p *part) bool { return p.section == schema.InInstructions && t.touched(p) })
}

func (t *Tracer) touched(p *part) bool {
	return t.outcome(p) != trace.Untested || slices.ContainsFunc(p.parts, t.touched)
}

// isTop reports whether a part is a whole section, which runs without a test.
func (p *part) isTop() bool {
	return p.parent != nil && p.parent.parent == nil && p.section != schema.InInstructions
}

func (t *Tracer) evaluatorStep(p *part) *trace.Step {
	s := &trace.Step{ID: p.id, Kind: trace.Evaluator, Name: p.evaluator, Outcome: t.outcome(p), Source: trace.At(p.node.Span)}
	if f := p.node.Field(p.evaluator); f != nil {
		s.Source = trace.At(f.At)
	}
	if s.Outcome == trace.Ran {
		s.Says = p.says
	}
	return s
}

// head returns a part's step without those inside it.
func (t *Tracer) head(p *part) *trace.Step {
	s := &trace.Step{ID: p.id, Kind: stepKinds[p.kind()], Name: t.title(p), Outcome: t.outcome(p), Source: trace.At(p.node.Span)}
	switch {
	case p.isTop() && t.touched(p):
		s.Outcome = trace.Passed
	case s.Outcome == trace.Untested && t.spent(p):
		s.Outcome, s.Says = trace.Failed, "its sensor has Once, and has matched since the last reset"
	case s.Outcome == trace.Untested && s.Kind == trace.Motion && p.parent.in != nil && t.outcome(p.parent) == trace.Passed:
		s.Outcome, s.Says = trace.Waiting, "an earlier instruction, or its schedule, has said how it moves"
	case s.Outcome == trace.Untested:
	case p.in != nil:
		if s.Outcome == trace.Failed && slices.ContainsFunc(p.guards(), func(g *part) bool { return t.outcome(g) == trace.Failed }) {
			s.Outcome = trace.Elsewhere
		}
	default:
		s.Says, s.Values = p.says, t.cited(p)
		if p.senses != nil {
			s.Values = nil
		} else if p.words == nil && s.Outcome == trace.Waiting && p.node.JSON.Get("Once").IsTrue() {
			s.Says = "it has Once"
		}
	}
	return s
}

func (t *Tracer) step(p *part) *trace.Step {
	s := t.head(p)
	if !t.touched(p) || s.Outcome == trace.Elsewhere {
		return s
	}
	for _, inner := range p.parts {
		if stepKinds[inner.kind()] != "" && (s.Outcome != trace.Failed || p.in == nil || inner == p.sensor()) {
			s.Steps = append(s.Steps, t.step(inner))
		}
	}
	return s
}

// spent reports whether the walk came to an instruction, and passed it over for its Once.
func (t *Tracer) spent(p *part) bool {
	return p.in != nil && p.in.once != 0 && *t.npc.Word(p.in.once) != 0 && t.touched(p.parent) && t.preemptor(p) == nil
}

// preemptor returns the instruction beside one that took the turn from it, or nil.
func (t *Tracer) preemptor(p *part) (last *part) {
	random := p.parent.in != nil && p.parent.in.random != nil
	for _, other := range p.parent.parts {
		switch {
		case other.in == nil || other == p || other.section != p.section || t.outcome(other) == trace.Untested:
		case random:
			return other
		case other.id > p.id:
			return nil // the walk went past it
		case t.outcome(other) == trace.Passed && !other.in.continues:
			last = other
		default:
			last = nil
		}
	}
	return last
}

// guards returns the State sensors without which an instruction or a sensor cannot match.
func (p *part) guards() (list []*part) {
	switch {
	case p.senses != nil:
		return []*part{p}
	case p.in != nil && p.sensor() != nil:
		return p.sensor().guards()
	case p.node.Is("And") && p.kind() == schema.Sensor:
		for _, member := range p.parts {
			list = append(list, member.guards()...)
		}
	}
	return list
}

// title names a part in a few words.
func (t *Tracer) title(p *part) string {
	name := cmp.Or(p.node.JSON.Get("Type").Text(), p.node.Builder.Name)
	switch {
	case p.kind() == schema.Transition:
		return "StateTransition"
	case p.isTop():
		return sectionNames[p.section]
	case p.senses != nil:
		return "State " + t.stateName(*p.senses)
	case p.sets != nil:
		return name + " " + t.stateName(p.sets[0])
	case p.in == nil:
		return name
	}
	text := "always"
	if sensor := p.sensor(); sensor != nil && sensor.senses != nil {
		text = "in " + t.stateName(*sensor.senses)
	} else if sensor != nil && !sensor.node.Is("Any") {
		text = "on " + t.outline(sensor, 0)
	}
	if p.in.random != nil {
		text += ", one at random"
	}
	if p.in.continues {
		text += ", and goes on"
	}
	if own := p.node.JSON.Get("Name").Text(); own != "" {
		return own + ": " + text
	}
	return text
}

// outline names a sensor and its members.
func (t *Tracer) outline(p *part, depth int) string {
	var members []string
	for _, member := range p.parts {
		if member.kind() == schema.Sensor && depth < 2 {
			members = append(members, t.outline(member, depth+1))
		}
	}
	switch members = slices.Compact(members); {
	case len(members) == 0:
		for _, attribute := range [...]string{"Message", "Name"} {
			if p.senses == nil && p.node.Field(attribute) != nil {
				return t.title(p) + " " + t.plain(p, attribute)
			}
		}
		return t.title(p)
	case p.node.Is("Not"):
		return "not(" + t.outline(p.sensor(), 0) + ")"
	case len(members) == 1:
		return members[0]
	case depth > 0:
		return fmt.Sprintf("(%s)", strings.Join(members, " "+strings.ToLower(p.node.Builder.Name)+" "))
	}
	return strings.Join(members, " "+strings.ToLower(p.node.Builder.Name)+" ")
}

func (t *Tracer) stateName(ref stateRef) string {
	if ref.cell != stateCell {
		return "." + ref.state.Sub
	}
	name := t.twin.states.name(ref.value)
	if ref.mask == mainMask {
		name, _, _ = strings.Cut(name, ".")
	}
	return name
}

// path returns the parts from the top of a section down to one.
func (p *part) path() (list []*part) {
	for ; p.parent != nil; p = p.parent {
		list = append(list, p)
	}
	slices.Reverse(list)
	return list
}

// cause returns the instructions that led to the turn's last change of state, with their sensors, any wait, and the action that made it.
func (t *Tracer) cause() (steps []*trace.Step) {
	if t.changer == nil {
		return nil
	} else if t.changer.evaluator != "" {
		return []*trace.Step{t.evaluatorStep(t.changer)}
	}
	for _, p := range t.changer.path() {
		holdsBack := slices.ContainsFunc([]string{"ActionsBlocking", "ActionsAtomic", "Blocking", "Atomic"}, func(key string) bool { return p.parent.node.JSON.Get(key).IsTrue() })
		for _, other := range p.parent.parts {
			if other.node.Is("Timeout") && (other == p || holdsBack && other.id < p.id) {
				steps = append(steps, &trace.Step{ID: other.id, Kind: trace.Action, Name: "Timeout", Outcome: trace.Ran, Says: "its time was up",
					Source: trace.At(other.node.Span), Values: t.values(other, "Delay")})
			}
		}
		if p.in == nil && p != t.changer {
			continue
		}
		s := t.head(p)
		if sensor := p.sensor(); sensor != nil {
			s.Steps = []*trace.Step{t.step(sensor)}
		}
		steps = append(steps, s)
	}
	return steps
}
