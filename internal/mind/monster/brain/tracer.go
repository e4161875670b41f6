package brain

import (
	"fmt"
	"slices"

	"github.com/throng/throng/internal/mind/monster/tree"
	"github.com/throng/throng/internal/trace"
	"github.com/throng/throng/internal/world"
)

// Tracer takes the turns of one monster, and says how its tree decided.
type Tracer struct {
	mind      *Mind
	ids       map[*tree.Bound]int
	parents   map[*tree.Bound]*tree.Bound
	nodes     []*tree.Bound
	abilities []tree.Ability
	provoked  []*trace.Step // how its last turn began a fight, which shows only in the next
}

// Tracer returns a new one for the mind's monsters.
func (m *Mind) Tracer() *Tracer {
	t := &Tracer{mind: m, ids: map[*tree.Bound]int{}, parents: map[*tree.Bound]*tree.Bound{}}
	t.number(m.Tree.Root)
	for _, a := range m.Abilities {
		t.abilities = append(t.abilities, tree.Ability{ID: a.ID, MinRange: a.MinRange, Range: a.Range, Phases: a.Phases})
	}
	return t
}

func (t *Tracer) number(n *tree.Bound) {
	t.nodes = append(t.nodes, n)
	t.ids[n] = len(t.nodes)
	for _, child := range n.Children {
		t.parents[child] = n
		t.number(child)
	}
}

// witness is one traced turn.
type witness struct {
	*Tracer
	beast   *beast
	before  life // as the turn began
	answers []tree.Status

	// As the tree was asked, if it was.
	asked   bool
	senses  tree.Senses
	state   []uint32
	foe     *world.View
	threat  float32
	decided *tree.Retracing
}

// look keeps what the tree is about to decide by.
func (w *witness) look(b *beast) {
	w.asked, w.senses, w.state, w.foe = true, b.senses, slices.Clone(b.branch), b.foe
	w.senses.Ready = slices.Clone(b.ready)
	if i := slices.IndexFunc(b.table, func(t threat) bool { return t.who == b.target }); i >= 0 {
		w.threat = b.table[i].threat
	}
	// A plug-in's node must run only once, so the retracing is given its answers.
	b.senses.Plugin = func(leaf *tree.Bound, starts bool) tree.Status {
		w.answers = append(w.answers, b.runPlugin(leaf, starts))
		return w.answers[len(w.answers)-1]
	}
	w.senses.Plugin = func(*tree.Bound, bool) tree.Status {
		status := w.answers[0]
		w.answers = w.answers[1:]
		return status
	}
}

// Think takes a monster's turn in place of its mind. Unless it is asked for all, it returns only the cause of
// a change of state, or nil. If one of [Tracer.Goals] is named, it also returns what would have led there.
func (t *Tracer) Think(a *world.Actor, block []uint32, all bool, not string) (turn *trace.Turn, goals []*trace.Goal) {
	b := t.mind.Bind(a).(*beast)
	b.take(block)
	w := &witness{Tracer: t, beast: b, before: *b.life}
	b.witness = w
	b.Think(block)
	provoked, changed := t.provoked, b.shown != w.before.shown
	if t.provoked = nil; !all && !changed && b.is(engaged) == w.before.is(engaged) {
		return nil, nil
	}
	turn = &trace.Turn{Mind: Sort, Of: t.mind.ID, Steps: []*trace.Step{}}
	a.Rehearse(block, func() {
		if w.asked {
			w.decided = t.mind.Tree.Retrace(w.state, &w.senses, t.abilities)
			turn.Steps = append(turn.Steps, w.step(t.mind.Tree.Root))
		}
		if turn.Notes = w.notes(); w.asked && w.decided.Aggro {
			t.provoked = w.cause()
		}
		if changed {
			turn.Cause = w.cause()
		}
		if changed && provoked != nil {
			turn.Cause = provoked
		}
		if all && not != "" {
			goals = []*trace.Goal{w.goal(not)}
		}
	})
	return turn, goals
}

// cause returns the nodes that passed on the way to the chosen one, and that one.
func (w *witness) cause() (steps []*trace.Step) {
	if b := w.beast; b.is(returning) && !w.before.is(returning) && !w.asked {
		return []*trace.Step{w.leashStep()}
	} else if !w.asked && w.before.is(returning) {
		return []*trace.Step{{Kind: trace.Rule, Name: "the reset", Outcome: trace.Ran, Says: "it is home"}}
	}
	for _, n := range w.nodes {
		if w.asked && len(n.Children) == 0 && (w.decided.Verdicts[n] == tree.Chosen || w.decided.Verdicts[n] == tree.Passed) {
			steps = append(steps, w.head(n))
		}
	}
	return steps
}

// notes says what the brain did around the tree, or in place of it.
func (w *witness) notes() (notes []string) {
	switch b := w.beast; {
	case w.asked && w.decided.Ended != nil && w.decided.Verdicts[w.decided.Ended] != tree.Passed && w.decided.Verdicts[w.decided.Ended] != tree.Failed:
		return []string{fmt.Sprintf("%v has just ended, so the tree starts over.", w.decided.Ended)}
	case w.asked || !b.Alive:
		return nil
	default:
		return []string{"Its tree did not run: " + w.whyNoTree() + "."}
	}
}

func (w *witness) whyNoTree() string {
	switch b := w.beast; {
	case !b.Alive:
		return "it is dead"
	case b.is(returning):
		return fmt.Sprintf("it has given up, since %s. It is %s from home, and is put there in %s s at the latest",
			givingUp[b.cause], trace.Number(b.away().Len()), trace.Number(b.Seconds(max(b.homeBy, b.Age)-b.Age)))
	case w.before.is(returning):
		return "it has just come home, and is reset"
	case b.Age < b.stunEnds:
		return fmt.Sprintf("it is in %s for %s s more", States[b.shown], trace.Beside(b.stunLeft(), 0))
	}
	return "it leaves, since its master has reset or died"
}

var givingUp = [...]string{TooFar: "it was too far from home", NoPath: "it found no way to a target", NoProgress: "the fight got nowhere for too long",
	Wipe: "its last target has died", Gone: "its last target has left", Linked: "one that it is linked to gave up"}
