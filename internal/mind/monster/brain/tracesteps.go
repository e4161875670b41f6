package brain

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/monster/tree"
	"github.com/throng/throng/internal/trace"
	"github.com/throng/throng/internal/world"
)

var outcomes = [...]trace.Outcome{tree.Unvisited: trace.Untested, tree.Behind: trace.Untested, tree.Passed: trace.Passed, tree.Failed: trace.Failed,
	tree.Cooling: trace.Failed, tree.Chosen: trace.Ran}

func (w *witness) step(n *tree.Bound) *trace.Step {
	s := w.head(n)
	for _, child := range n.Children {
		s.Steps = append(s.Steps, w.step(child))
	}
	return s
}

// head returns a node's step without those below it.
func (w *witness) head(n *tree.Bound) *trace.Step {
	verdict := w.decided.Verdicts[n]
	s := &trace.Step{ID: w.ids[n], Kind: trace.Node, Name: n.String(), Outcome: outcomes[verdict], Source: w.sourceOf(n)}
	switch {
	case verdict == tree.Cooling:
		s.Says = trace.Beside(w.beast.Seconds(w.decided.CoolsFor(n)), 0) + " s are left"
	case s.Outcome == trace.Untested:
	case n == w.decided.Leaf && w.decided.Resumes:
		s.Says = "it began " + trace.Beside(w.beast.Seconds(w.senses.Now-w.before.leafSince), 0) + " s ago, and goes on"
		if n.Kind == tree.Chase {
			w.word(s, n)
		}
	case n == w.decided.Ended && verdict != tree.Chosen && w.decided.Leaf != nil && w.ids[w.decided.Leaf] > w.ids[n] && w.parents[n] != nil &&
		(verdict == tree.Passed) == (w.senses.Result == tree.Success):
		s.Says = "it has just ended"
	default:
		w.word(s, n)
	}
	return s
}

// sourceOf returns nil for a node of the standard tree, which no file has.
func (w *witness) sourceOf(n *tree.Bound) *trace.Source {
	if w.mind.TreeID == "" && n.Kind != tree.Flee && n.Kind != tree.UseAbility {
		return nil
	}
	return trace.At(n.At)
}

func say(s *trace.Step, format string, args ...any) {
	if s.Says != "" {
		s.Says += "; "
	}
	s.Says += fmt.Sprintf(format, args...)
}

// cite lists a key of the bestiary under a step, and returns words such as "range is 4".
func cite(s *trace.Step, source jsondoc.Source, key string, value float64) string {
	v := trace.Value{Name: key, Value: trace.Setting(value), Set: trace.Default}
	if source.Has(key) {
		v.Set, v.Source = trace.Written, trace.At(source.Span(key))
	}
	s.Values = append(s.Values, v)
	return key + " is " + v.Value
}

// citeRadius cites a node's own radius, or the monster's where the node has taken that.
func citeRadius(s *trace.Step, n *tree.Bound, source jsondoc.Source, key string) string {
	if !n.OwnRadius {
		return cite(s, source, key, n.Radius)
	}
	return "its radius is " + trace.Setting(n.Radius)
}

func (w *witness) name(v *world.View) string { return w.beast.World().Name(v.ID) }

// word says what a condition or an action finds.
func (w *witness) word(s *trace.Step, n *tree.Bound) {
	m, senses := w.mind, &w.senses
	switch n.Kind {
	case tree.Aggro:
		w.wordAggro(s, n)
	case tree.HealthBelow, tree.Flee:
		say(s, "its health is %s%%", trace.Beside(float64(senses.Health), n.HP))
		if n.Kind == tree.Flee && senses.Fled {
			say(s, "it has fled once in this fight")
		} else if n.Kind == tree.Flee && !senses.Engaged {
			say(s, "it has no target")
		}
	case tree.InPhase:
		say(s, "it is in the phase %s", m.Boss.Phases[senses.Phase].ID)
	case tree.Leash:
		source, key := w.leashRadius()
		say(s, "it is %s from home, %s", trace.Beside(float64(senses.FromHome), n.Radius), citeRadius(s, n, source, key))
	case tree.Wander:
		say(s, "%s", citeRadius(s, n, m.Source, "wanderRadius"))
	case tree.TargetWithin, tree.Chase, tree.BasicAttack, tree.UseAbility:
		if w.foe == nil {
			say(s, "it has no target")
		} else {
			w.wordReach(s, n)
		}
	case tree.Plugin:
		if m.nodes[n.Leaf] == nil {
			say(s, "it comes from a plug-in, and always fails here")
		}
	}
}

func (w *witness) leashRadius() (jsondoc.Source, string) {
	if boss := w.mind.Boss; boss != nil && boss.Arena != nil {
		return boss.Arena.Source, "radius"
	}
	return w.mind.Source, "leashRadius"
}

func (w *witness) wordReach(s *trace.Step, n *tree.Bound) {
	m, gap, ready := w.mind, float64(w.senses.ToTarget), w.senses.Now
	basic := m.Source.Within("basicAttack")
	away := func(bound float64, words string) {
		say(s, "%s is %s away, edge to edge, %s", w.name(w.foe), trace.Beside(gap, bound), words)
	}
	if n.Kind != tree.UseAbility {
		away(n.Radius, citeRadius(s, n, basic, "range"))
	}
	if n.Kind == tree.BasicAttack && w.senses.Ready[0] > ready {
		say(s, "it is ready in %s s, %s", trace.Beside(w.beast.Seconds(w.senses.Ready[0]-ready), 0), cite(s, basic, "cooldownS", m.Basic.Cooldown))
	}
	if n.Kind == tree.UseAbility {
		a := m.Abilities[n.Index]
		if gap < a.MinRange {
			away(a.MinRange, cite(s, a.Source, "minRange", a.MinRange))
		} else {
			away(a.Range, cite(s, a.Source, "range", a.Range))
		}
		if at := w.senses.Ready[1+n.Index]; at > ready {
			say(s, "it is ready in %s s, %s and %s", trace.Beside(w.beast.Seconds(at-ready), 0),
				cite(s, a.Source, "openingS", a.Opening), cite(s, a.Source, "cooldownS", a.Cooldown))
		}
		if a.Phases>>w.senses.Phase&1 == 0 {
			var phases []string
			for i, id := range m.Boss.PhaseIDs() {
				if a.Phases>>i&1 != 0 {
					phases = append(phases, id)
				}
			}
			say(s, "it is not for the phase %s", m.Boss.Phases[w.senses.Phase].ID)
			s.Values = append(s.Values, trace.Value{Name: "phases", Value: strings.Join(phases, ", "), Set: trace.Written, Source: trace.At(a.Source.Span("phases"))})
		}
	}
	if n.Kind != tree.TargetWithin && !w.senses.Sees {
		say(s, "a block hides %s", w.name(w.foe))
	}
}

func (w *witness) wordAggro(s *trace.Step, n *tree.Bound) {
	b, m := w.beast, w.mind
	if w.foe != nil {
		say(s, "it is fighting %s, whose threat is %s", w.name(w.foe), trace.Number(float64(w.threat)))
		return
	}
	if m.Neutral {
		say(s, "it is neutral, and nobody has hit it")
		s.Values = append(s.Values, trace.Value{Name: "nature", Value: "neutral", Set: trace.Written, Source: trace.At(m.Source.Span("nature"))})
		return
	}
	const looked = 200
	var player *world.View
	least := math.Inf(1)
	for _, near := range b.Near(world.Player, looked) {
		v, rank := b.ViewAt(near.Slot), math.Sqrt(near.DistSq)
		if rank > n.Radius || !b.Sees(v) || b.Home.Toward(v.Pos).Len() > m.LeashRadius {
			rank += looked // one who passes comes before any who does not
		}
		if rank < least {
			player, least = v, rank
		}
	}
	if player == nil {
		say(s, "there is no player within %d blocks, %s", looked, citeRadius(s, n, m.Source, "aggroRadius"))
		return
	}
	distance, fromHome := b.Pos.Dist(player.Pos), b.Home.Toward(player.Pos).Len()
	say(s, "%s is %s away, %s", w.name(player), trace.Beside(distance, n.Radius), citeRadius(s, n, m.Source, "aggroRadius"))
	switch source, key := w.leashRadius(); {
	case distance > n.Radius:
	case fromHome > m.LeashRadius:
		say(s, "but %s from its home, and %s", trace.Beside(fromHome, m.LeashRadius), cite(s, source, key, m.LeashRadius))
	case !b.Sees(player):
		say(s, "but a block hides them")
	case w.senses.ToPlayer > float32(n.Radius):
		say(s, "but it looks for players only every %v s, and not in this tick", glanceEvery)
	}
}

// leashStep says how the rules stand that send a monster home, whatever its tree says.
func (w *witness) leashStep() *trace.Step {
	b, m := w.beast, w.mind
	s := &trace.Step{Kind: trace.Rule, Name: "the leash", Outcome: trace.Verdict(b.is(returning))}
	cause := NoCause
	if b.is(returning) {
		cause = b.cause
		say(s, "%s", givingUp[cause])
	}
	source, key := w.leashRadius()
	if cmp.Or(cause, TooFar) == TooFar {
		say(s, "it is %s from home, %s", trace.Beside(b.strayed(), m.LeashRadius), cite(s, source, key, m.LeashRadius))
	}
	leash := m.Source.Within("leash")
	if w.before.is(engaged) && cmp.Or(cause, NoProgress) == NoProgress {
		say(s, "its last progress was %s s ago, %s", trace.Number(b.Seconds(b.Age-w.before.refreshed)), cite(s, leash, "noProgressS", m.Leash.NoProgress))
	}
	if w.before.lostSince != 0 && cmp.Or(cause, NoPath) == NoPath {
		say(s, "it has found no way for %s s, %s", trace.Number(b.Seconds(b.Age-w.before.lostSince)), cite(s, leash, "noPathS", m.Leash.NoPath))
	}
	return s
}
