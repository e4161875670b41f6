package role

import (
	"cmp"
	"slices"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/mind/role/schema"
)

// edge is the changes of main state on which some actions run.
type edge struct {
	from, to []uint32 // empty: any
	priority int
	actions  *ActionList
	cells    stretch
	at       diag.Span
}

func among(mains []uint32, main uint32) bool { return len(mains) == 0 || slices.Contains(mains, main) }

var transitionEdges = Define(schema.Edges, "StateTransitionEdges", "Changes from some main states to others.", func(a *Attrs) any {
	mains := func(name, doc string) (list []uint32) {
		for _, s := range a.states(name, doc, schema.NamesState, true).EntriesNonEmpty().Required() {
			list = append(list, a.c.program.states.main(s.Main))
		}
		return list
	}
	a.Switch()
	return edge{
		priority: a.Int("Priority", "Of several transitions, the higher runs first.").Fixed().AtLeast(0).Or(0),
		from:     mains("From", "The states left. An empty list means any."),
		to:       mains("To", "The states entered. An empty list means any."),
		at:       a.Span(""),
	}
})

var transitionEntry = Define(schema.Transition, "StateTransition", "Actions that run, one a tick and in place of the instructions, when the main state changes.",
	func(a *Attrs) any {
		a.Switch()
		edges := Many[edge](a, "States", "The changes that it is for.", schema.Edges).Required()
		start := a.c.mark()
		a.c.place.Supplied = 0
		actions := a.Actions("Actions", "What it does.").Required().Arrange(a, true, false)
		for i := range edges {
			edges[i].actions, edges[i].cells = actions, a.c.since(start).cells
			if j := slices.IndexFunc(edges[:i], edges[i].overlaps); j >= 0 {
				a.c.report(a.c.log.Error(diag.BadState, edges[i].at, "the transition lists the same change of state twice").Note(edges[j].at, "here is the other"))
			}
		}
		if actions == nil {
			return nil
		}
		return edges
	})

// overlaps reports whether some change from one state to another is on both edges.
func (e edge) overlaps(other edge) bool {
	// common returns up to two states that both lists allow, with made-up ones for "any".
	common := func(a, b []uint32) (both []uint32) {
		if len(a)+len(b) == 0 {
			return []uint32{1, 2}
		}
		for _, s := range slices.Concat(a, b) {
			if len(both) < 2 && among(a, s) && among(b, s) && !slices.Contains(both, s) {
				both = append(both, s)
			}
		}
		return both
	}
	from, to := common(e.from, other.from), common(e.to, other.to)
	return len(from) > 0 && len(to) > 0 && (len(from)+len(to) > 2 || from[0] != to[0])
}

// transitions declares a role's transitions.
func (a *Attrs) transitions() {
	p := a.c.program
	p.edges = slices.Concat(Many[[]edge](a, "StateTransitions", "What happens between two main states.", schema.Transition).Optional()...)
	slices.SortStableFunc(p.edges, func(a, b edge) int { return cmp.Compare(b.priority, a.priority) })
}

// beginEdge starts the first edge, from an index on, that fits the last change of state.
func (n *NPC) beginEdge(index uint32) {
	from, to := *n.Word(transitionFromCell), *n.Word(stateCell)&mainMask
	for edges := n.program.edges; int(index) < len(edges); index++ {
		if e := &edges[index]; among(e.from, from) && among(e.to, to) {
			n.clear(e.cells)
			*n.Word(transitionCell) = index + 1
			return
		}
	}
	*n.Word(transitionCell) = 0
}

// runTransition takes one step, and reports whether that was the last.
func (n *NPC) runTransition() (over bool) {
	running := *n.Word(transitionCell)
	n.Found = Found{}
	if n.program.edges[running-1].actions.Run(n) {
		n.beginEdge(running)
	}
	return *n.Word(transitionCell) == 0
}
