package brain

import (
	"slices"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/mind/monster/tree"
	"github.com/throng/throng/internal/trace"
)

// Change is one way from a main state to another.
type Change struct {
	From, To, When string
	Source         *trace.Source
}

// Whole returns the tree, untested, with the ids that its turns have, the files that it is in, and how its monsters go from state to state.
func (t *Tracer) Whole() (turn *trace.Turn, files []*diag.File, changes []Change) {
	w, m, steps := &witness{Tracer: t}, t.mind, map[*tree.Bound]*trace.Step{}
	turn = &trace.Turn{Mind: Sort, Of: m.ID}
	change := func(from, to, when string, at *trace.Source) { changes = append(changes, Change{from, to, when, at}) }
	away := []string{"Combat"}
	for _, n := range t.nodes {
		s := &trace.Step{ID: t.ids[n], Kind: trace.Node, Name: n.String(), Outcome: trace.Untested, Source: w.sourceOf(n)}
		if steps[n] = s; t.parents[n] == nil {
			turn.Steps = append(turn.Steps, s)
		} else {
			steps[t.parents[n]].Steps = append(steps[t.parents[n]].Steps, s)
		}
		if s.Source != nil && !slices.Contains(files, n.At.File) {
			files = append(files, n.At.File)
		}
		switch {
		case n.Kind == tree.Aggro && !m.Neutral:
			change("Idle", "Combat", "it sees a player within "+trace.Setting(n.Radius), s.Source)
		case n.Kind == tree.Flee:
			change("Combat", "Flee", n.String(), s.Source)
			away = []string{"Combat", "Flee"}
		case n.Kind == tree.Leash:
			change("Combat", "Return", n.String(), s.Source)
		}
	}
	change("Idle", "Combat", "a hit on it, or on one that it is linked to", nil)
	if len(away) > 1 {
		change("Flee", "Combat", "its flight is over", nil)
	}
	for _, from := range away {
		for _, cause := range givingUp[TooFar:] {
			change(from, "Return", cause, nil)
		}
	}
	change("Return", "Idle", "it is home, or is put there, and is reset", nil)
	return turn, files, changes
}
