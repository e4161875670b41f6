package role

import (
	"slices"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/trace"
)

// Whole returns every part of the role, untested, with the ids that its turns have and all the values that its files give.
// It also returns those files, and the changes of state that no action of the NPC's own makes.
func (t *Tracer) Whole() (turn *trace.Turn, files []*diag.File, changes []Change) {
	t.npc = &NPC{program: t.twin, memory: make([]uint32, t.twin.Words()), origin: t.twin.transient}
	turn = &trace.Turn{Mind: "role", Of: t.name}
	for _, p := range t.evaluators {
		s := t.evaluatorStep(p)
		s.Outcome, s.Says = trace.Untested, ""
		turn.Steps = append(turn.Steps, s)
		for _, ref := range p.sets {
			changes = append(changes, Change{To: t.stateName(ref), When: "the " + p.evaluator + " picks it", At: p.node.Span})
		}
	}
	for _, p := range t.setters {
		if p.sets != nil {
			continue
		} else if word, known := t.twin.states.find(t.plain(p, "State")); known {
			changes = append(changes, Change{To: t.twin.states.name(word), When: "a flock mate's FlockState", At: p.node.Span})
		}
	}
	turn.Steps = append(turn.Steps, t.wholeInside(t.root, &files)...)
	return turn, files, changes
}

func (t *Tracer) wholeInside(outer *part, files *[]*diag.File) (steps []*trace.Step) {
	for s := outer.scope; s != nil; s = s.caller {
		if file := s.file.Root.Span.File; !slices.Contains(*files, file) {
			*files = append(*files, file)
		}
	}
	for _, p := range outer.parts {
		inner := t.wholeInside(p, files)
		if stepKinds[p.kind()] == "" {
			continue
		}
		s := &trace.Step{ID: p.id, Kind: stepKinds[p.kind()], Name: t.title(p), Outcome: trace.Untested, Source: trace.At(p.node.Span), Steps: inner}
		for i, f := range p.node.Fields {
			if f.Attr.Type == schema.Object || f.Attr.Type == schema.Embedded || f.Attr == p.node.Builder.Switch {
				continue
			}
			v := t.values(p, f.Attr.Name)[0]
			if v.Drawn {
				v.Value = "about " + plainly(p.values[i].Value)
			}
			s.Values = append(s.Values, v)
		}
		steps = append(steps, s)
	}
	return steps
}

// Recall lists the named parts of a block, and has the NPC read that block.
func (n *NPC) Recall(memory []uint32) []Entry {
	n.memory = memory
	return n.program.layout
}

// Waiting reports whether an entry is a mailbox, and whether a message waits there. It changes nothing.
func (n *NPC) Waiting(e Entry) (isMailbox, waits bool) {
	return e.Sort == mailboxSort, e.Sort == mailboxSort && n.Age <= *Mailbox(e.Cell).until(n) && *Mailbox(e.Cell).until(n) != 0
}
