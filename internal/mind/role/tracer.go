package role

import (
	"slices"

	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/mind/role/source"
	"github.com/throng/throng/internal/trace"
	"github.com/throng/throng/internal/world"
)

// Tracer is the twin of a program: it has the same layout and behaviour, and notes what each of its parts does.
// It serves one NPC at a time. The program itself knows nothing of it, and so pays nothing.
type Tracer struct {
	twin       *Program
	name       string
	root       *part
	open       *part // being built
	count      int
	setters    []*part
	evaluators []*part

	// Of the turn under way.
	npc     *NPC
	turn    int
	wording bool // parts say what they find
	mute    bool // nothing is noted
	trying  bool // filters are noted
	changer *part
}

// part is one use of a builder.
type part struct {
	id        int
	node      *source.Node
	scope     *scope
	values    []value
	section   schema.Section
	parent    *part
	parts     []*part
	words     func(*Telling)
	in        *instruction
	senses    *stateRef
	sets      []stateRef
	evaluator string // its name, if it is one. That is no builder, and lies in no other part
	decisive  bool   // a state is set somewhere inside it

	note
	untried *trace.Step // how an instruction's sensor would have come out
}

// note is what came of a part.
type note struct {
	turn    int
	outcome trace.Outcome
	says    string
	cited   []string
}

func (p *part) kind() schema.Kind { return p.node.Builder.Kind }

// Tracer compiles the twin of one of the role's minds, from the file that the role came from. It returns nil for any other mind.
func (r *Role) Tracer(files *source.Library, file *source.File, mind world.Mind) *Tracer {
	version := slices.IndexFunc(r.Species, func(s *world.Species) bool { return s.Minds[0] == mind })
	if version < 0 {
		return nil
	}
	c := newCompiler(files, Options{})
	if len(r.Species) > 1 {
		c.dice, c.perNPC = &evenDice{version: version}, false
	}
	c.tracer = &Tracer{twin: c.program, name: file.ID}
	if !c.compile(file) {
		return nil
	}
	return c.tracer
}

// construct runs a builder's function.
func (c *compiler) construct(a *Attrs) any {
	build, t := a.builder.Build.(func(*Attrs) any), c.tracer
	if t == nil || a.builder.Kind == schema.ActionList || a.builder.Kind == schema.WeightedAction {
		return build(a)
	}
	t.count++
	p := &part{id: t.count, node: a.node, scope: c.scope, values: slices.Clone(a.values), section: c.place.Section, parent: t.open}
	t.open = p
	setters := len(t.setters)
	built := build(a)
	switch t.open = p.parent; {
	case built == nil:
		t.setters = t.setters[:setters]
		return nil
	case p.parent == nil:
		t.root = p
	default:
		p.parent.parts = append(p.parent.parts, p)
	}
	t.findSetter(c, p)
	p.decisive = len(t.setters) > setters
	return t.watch(p, built)
}

func (t *Tracer) findSetter(c *compiler, p *part) {
	switch {
	case p.kind() != schema.Action:
	case p.node.Is(stateAction.Name):
		p.sets = []stateRef{c.bind(p.node.Field("State").States[0])}
	case p.node.Is(parentState.Name):
		ref, _ := c.imported(p.node.Field("State").States[0])
		p.sets = []stateRef{ref}
	}
	if p.sets != nil || p.node.Is("FlockState") {
		t.setters = append(t.setters, p)
	}
}

// watch returns what a builder made, with a note taken whenever it runs.
func (t *Tracer) watch(p *part, built any) any {
	switch b := built.(type) {
	case *instruction:
		t.watchInstruction(p, b)
	case *builtSensor:
		match := b.match
		p.senses, b.match = b.state, func(n *NPC) bool {
			told := t.tell(p, nil)
			matches := match(n)
			t.record(p, trace.Verdict(matches), told)
			return matches
		}
	case *builtFilter:
		pass := b.pass
		b.pass = func(n *NPC, other *world.View) bool {
			if !t.trying {
				return pass(n, other)
			}
			told := t.tell(p, other)
			passes := pass(n, other)
			t.record(p, trace.Verdict(passes), told)
			return passes
		}
	case *Action:
		return t.watchAction(p, b)
	case *Motion:
		watched := *b
		watched.Step = func(n *NPC) bool {
			t.record(p, trace.Ran, t.tell(p, nil))
			return b.Step(n)
		}
		return &watched
	}
	return built
}

func (t *Tracer) watchInstruction(p *part, in *instruction) {
	// The walk tests a State sensor without a call, which would go unseen.
	cell, mask, is, own := in.stateCell, in.stateMask, in.stateIs, in.sensor
	p.in, in.stateMask, in.stateIs = in, 0, 0
	in.sensor = func(n *NPC) bool {
		wording := t.wording
		if !wording && p.decisive && own != nil {
			// In a turn that nobody asked about, words are spent only on what may explain a change of state.
			matches := false
			t.quietly(func() { t.rehearse(func() { matches = own(n) }) })
			t.wording = matches
		}
		matches := *n.Word(cell)&mask == is && (own == nil || own(n))
		if sensor := p.sensor(); own == nil && sensor != nil {
			t.record(sensor, trace.Verdict(matches), t.tell(sensor, nil))
		}
		t.wording = wording
		t.record(p, trace.Verdict(matches), note{})
		return matches
	}
}

func (t *Tracer) watchAction(p *part, action *Action) *Action {
	watched := *action
	if action.Ready != nil {
		watched.Ready = func(n *NPC) bool {
			ready := action.Ready(n)
			if !ready {
				t.record(p, trace.Waiting, t.tell(p, nil))
			}
			return ready
		}
	}
	watched.Run = func(n *NPC) bool {
		state, told := *n.Word(stateCell), t.tell(p, nil)
		done := action.Run(n)
		if t.record(p, trace.Ran, told); p.sets != nil && *n.Word(stateCell) != state {
			t.changer = p
		}
		return done
	}
	return &watched
}

// evaluator returns the part for one, which takes its place in the file from the builder that first names it.
func (t *Tracer) evaluator(name string, a *Attrs) *part {
	if i := slices.IndexFunc(t.evaluators, func(p *part) bool { return p.evaluator == name }); i >= 0 {
		return t.evaluators[i]
	}
	t.count++
	t.evaluators = append(t.evaluators, &part{id: t.count, node: a.node, evaluator: name})
	return t.evaluator(name, a)
}

func (t *Tracer) watchEvaluator(p *part, decide func(*NPC), words func(*Telling)) func(*NPC) {
	p.words = words
	return func(n *NPC) {
		state, wording := *n.Word(stateCell), t.wording
		t.wording = wording || p.sets != nil
		t.record(p, trace.Ran, t.tell(p, nil))
		t.wording = wording
		if decide(n); *n.Word(stateCell) != state {
			t.changer = p
		}
	}
}

func (t *Tracer) record(p *part, outcome trace.Outcome, told note) {
	// The interaction instruction runs for each player nearby, and a match for one says more than a miss for the next.
	if t.mute || p.section == schema.InInteraction && t.outcome(p) == trace.Passed {
		return
	}
	p.note, p.turn, p.outcome = told, t.turn, outcome
}

func (t *Tracer) outcome(p *part) trace.Outcome {
	if p.turn != t.turn {
		return trace.Untested
	}
	return p.outcome
}

func (t *Tracer) quietly(do func()) {
	defer func(was bool) { t.mute = was }(t.mute)
	t.mute = true
	do()
}

// rehearse asks something without leaving a mark on the NPC.
func (t *Tracer) rehearse(ask func()) {
	n := t.npc
	defer func(was NPC) { *n = was }(*n)
	n.Rehearse(n.memory, ask)
}

// sensor returns that of an instruction, or nil.
func (p *part) sensor() *part {
	if len(p.parts) > 0 && p.parts[0].kind() == schema.Sensor {
		return p.parts[0]
	}
	return nil
}

// Think takes an NPC's turn in place of the program. Unless it is asked for all, it returns only the cause of
// a change of state, or nil. If a state is named, one of [Tracer.Goals] or a main state, it also returns what would have led there.
func (t *Tracer) Think(a *world.Actor, memory []uint32, all bool, not string) (*trace.Turn, []*trace.Goal) {
	n := t.twin.Bind(a).(*NPC)
	n.memory = memory
	t.npc, t.wording, t.changer, t.mute, t.trying = n, all, nil, false, false
	if all && not != "" {
		t.tryAll(t.root)
	}
	t.turn++
	before, inTransition := *n.Word(stateCell), n.InTransition()
	n.Think(memory)
	if !all && *n.Word(stateCell) == before {
		return nil, nil
	}
	turn := &trace.Turn{Mind: "role", Of: t.name}
	if *n.Word(stateCell) != before {
		turn.Cause = t.cause()
	}
	if all {
		t.describe(turn, inTransition)
	}
	if all && not != "" {
		return turn, t.goals(not, before)
	}
	return turn, nil
}

// Goals lists the role's states, as Main.Sub.
func (t *Tracer) Goals() []string { return t.twin.states.names }
