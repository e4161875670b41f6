package role

import (
	"slices"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/mind/role/source"
)

// stateGraph is what a role's enabled instructions can do with its main states.
type stateGraph struct {
	sensed   []source.State       // the first sensor of each
	entered  map[string]diag.Span // the first way into each
	exits    map[string]bool      // those that have a way out; "" for all
	anywhere []string             // up to two that can be entered from any other
	seen     map[string]bool
}

func newStateGraph() stateGraph {
	return stateGraph{entered: map[string]diag.Span{}, exits: map[string]bool{}, seen: map[string]bool{}}
}

func (g *stateGraph) change(guard []source.State, to string, at diag.Span) {
	enters := guard == nil
	if enters && len(g.anywhere) < 2 && !slices.Contains(g.anywhere, to) {
		g.anywhere = append(g.anywhere, to)
	}
	for _, from := range guard {
		if from.Main != to {
			g.exits[from.Main], enters = true, true
		}
	}
	if _, known := g.entered[to]; enters && !known {
		g.entered[to] = at
	}
}

func (g *stateGraph) sense(s source.State, fromOutside bool) {
	if s.Main != "" && !g.seen[s.Main] {
		g.seen[s.Main], g.sensed = true, append(g.sensed, s)
	}
	if fromOutside {
		g.leave(nil) // what sets one state can end any
	}
}

func (g *stateGraph) leave(guard []source.State) {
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
	for _, s := range g.sensed {
		at, enters := g.entered[s.Main]
		if enters && !g.exits[""] && !g.exits[s.Main] && !slices.ContainsFunc(g.anywhere, func(to string) bool { return to != s.Main }) {
			d := c.log.Warn(diag.DeadEndState, s.Span, "the state %s has no way out", s.Main).Note(at, "it is entered here")
			if file := c.scope.file; file.Type == source.Variant {
				d.Note(file.Body.Span, "with the values of %s", file.ID)
			}
		}
	}
}
