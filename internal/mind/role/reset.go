package role

import (
	"maps"
	"slices"

	"github.com/throng/throng/internal/diag"
)

// The resets that can wait for the start of the next tick.
const (
	dueState = 1 << iota
	dueAll
	dueNamed
)

// resettable is the state of an instruction and all that is inside it.
type resettable struct {
	cells               stretch
	firstPick, lastPick int // among the program's picks
}

func (c *compiler) mark() resettable {
	return resettable{cells: stretch{high: c.program.transient}, firstPick: len(c.program.picks)}
}

func (c *compiler) since(start resettable) resettable {
	start.cells.low, start.lastPick = c.program.transient, len(c.program.picks)
	return start
}

// namedReset is what one ResetInstructions with names resets, and the cell that says it is due.
type namedReset struct {
	due   Cell
	parts []resettable
}

type pendingReset struct {
	due   Cell
	names []string
	at    diag.Span
	scope *scope
}

var resetInstructions = DefineAction("ResetInstructions", "Re-arms Once, rewinds blocking lists, and redraws timeouts and random picks, at the start of the next tick.",
	func(a *Attrs) *Action {
		names := a.Texts("Instructions", "The names of the instructions to reset. Without any, all are.").EntriesNonEmpty().Optional()
		if len(names) == 0 {
			return Do(func(n *NPC) { *n.Word(dueCell) |= dueAll })
		}
		due := a.Remember(1)
		a.c.resets = append(a.c.resets, pendingReset{due, names, a.Span("Instructions"), a.c.scope})
		return Do(func(n *NPC) {
			*n.Word(dueCell) |= dueNamed
			*n.Word(due) = 1
		})
	})

// linkResets finds the named instructions, once all are built.
func (c *compiler) linkResets() {
	for _, pending := range c.resets {
		reset := namedReset{due: pending.due}
		for _, name := range pending.names {
			if c.named[name] == nil {
				c.scope = pending.scope
				c.report(c.log.Error(diag.BadValue, pending.at, "the role has no enabled instruction named %q to reset", name).
					Suggest(name, slices.Sorted(maps.Keys(c.named))))
			}
			reset.parts = append(reset.parts, c.named[name]...)
		}
		c.program.namedReset = append(c.program.namedReset, reset)
	}
}

func (n *NPC) runResets() {
	p, due := n.program, *n.Word(dueCell)
	*n.Word(dueCell) = 0
	if due&dueState != 0 {
		n.clear(p.all.cells)
		for _, cell := range p.ownStates {
			*n.Word(cell) = 0
		}
	}
	if due&dueAll != 0 {
		n.reset(p.all)
	}
	for i := 0; due&dueNamed != 0 && i < len(p.namedReset); i++ {
		if r := &p.namedReset[i]; *n.Word(r.due) != 0 {
			*n.Word(r.due) = 0
			for _, part := range r.parts {
				n.reset(part)
			}
		}
	}
}

func (n *NPC) reset(r resettable) {
	n.clear(r.cells)
	for _, cell := range n.program.picks[r.firstPick:r.lastPick] {
		*n.Word(cell) = 0
	}
}
