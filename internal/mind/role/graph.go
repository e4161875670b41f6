package role

import (
	"slices"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/mind/role/source"
)

// stateGraph is the changes of state that a role's enabled instructions can make.
type stateGraph struct {
	changes []change
	sensed  []source.State  // each main state's first sensor
	exits   map[string]bool // main states that are left in ways that no change shows; "" for all
}

type change struct {
	within surroundings
	to     source.State
	at     diag.Span
}

func (g *stateGraph) change(within surroundings, to source.State, at diag.Span) {
	g.changes = append(g.changes, change{within, to, at})
}

func (g *stateGraph) sense(s source.State, fromOutside bool) {
	if s.Main != "" {
		g.sensed = append(g.sensed, s)
	}
	if fromOutside {
		g.leave(nil) // what sets one state can end any
	}
}

func (g *stateGraph) leave(guard []source.State) {
	if g.exits == nil {
		g.exits = map[string]bool{}
	}
	if guard == nil {
		g.exits[""] = true
	}
	for _, s := range guard {
		g.exits[s.Main] = true
	}
}

// MayLeaveState says that what is being declared can end the state around it, though it sets none.
func (a *Attrs) MayLeaveState() { a.c.graph.leave(a.c.within.guard) }

// MayLeaveAnyState says that it can end any state of this role.
func (a *Attrs) MayLeaveAnyState() { a.c.graph.leave(nil) }

// warnOfDeadEnds finds main states that an NPC can enter and never leave.
func (c *compiler) warnOfDeadEnds() {
	g := &c.graph
	var anywhere []string // up to two states that can be entered from any other
	entered := map[string]diag.Span{}
	for _, ch := range slices.Backward(g.changes) {
		if ch.within.guard == nil && len(anywhere) < 2 && !slices.Contains(anywhere, ch.to.Main) {
			anywhere = append(anywhere, ch.to.Main)
		}
		for _, from := range ch.within.guard {
			if from.Main != ch.to.Main {
				g.leave([]source.State{from})
				entered[ch.to.Main] = ch.at
			}
		}
		if ch.within.guard == nil {
			entered[ch.to.Main] = ch.at
		}
	}
	for _, s := range g.sensed {
		at, enters := entered[s.Main]
		if enters && !g.exits[""] && !g.exits[s.Main] && !slices.ContainsFunc(anywhere, func(to string) bool { return to != s.Main }) {
			d := c.log.Warn(diag.DeadEndState, s.Span, "the state %s has no way out", s.Main).Note(at, "it is entered here")
			if file := c.scope.file; file.Type == source.Variant {
				d.Note(file.Body.Span, "with the values of %s", file.ID)
			}
		}
		delete(entered, s.Main)
	}
}
