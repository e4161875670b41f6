package audit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/quest"
)

// Blame says whose dialogue each fault lies in, by NpcId in lower case.
type Blame map[string][]*diag.Diagnostic

type checker struct {
	*Explorer
	log     *diag.Log
	blame   Blame
	trapped map[*quest.Op]bool
	reached map[*quest.Quest]int32 // the last stage; -1 if it is never on offer
	unsure  bool                   // a search stopped short
}

// Check reports what goes wrong for some player of a book that is not broken.
func Check(book *quest.Book, supply *quest.Supply, log *diag.Log) Blame {
	c := &checker{Explorer: NewExplorer(book, supply), log: log, blame: Blame{}, trapped: map[*quest.Op]bool{}, reached: map[*quest.Quest]int32{}}
	before := log.Raised()
	for _, q := range book.Quests {
		c.checkQuest(q)
	}
	for _, q := range book.Quests {
		c.checkOffered(q)
	}
	for _, d := range c.ofQuest[nil] {
		if d.Speaker != nil && !d.Plain && !d.mute {
			c.explore([]*scene{d}, d.Span, "this dialogue")
		}
	}
	if !c.unsure && log.Raised() == before {
		c.checkUnheard()
	}
	c.checkSupply(supply)
	c.checkPlaces(supply, book.Schedules)
	return c.blame
}

func (c *checker) fault(of *quest.Speaker, d *diag.Diagnostic) *diag.Diagnostic {
	if of != nil {
		key := strings.ToLower(of.NpcID)
		c.blame[key] = append(c.blame[key], d)
	}
	return d
}

// findings is what a search has found of its scenes.
type findings struct {
	*search
	furthest int32
	offered  bool
	leads    map[*scene]bool    // it moves its quest on in some state
	idle     map[*scene][]*Move // the way to a state in which it shows a marker, and does not
	unmarked map[*scene]bool
}

func (c *checker) explore(targets []*scene, at diag.Span, subject string) *findings {
	f := &findings{search: c.newSearch(targets), leads: map[*scene]bool{}, idle: map[*scene][]*Move{}, unmarked: map[*scene]bool{}}
	f.run(c.book.NewState(), func(node int) bool {
		for _, d := range targets {
			if d.Quest != nil {
				f.furthest = max(f.furthest, f.state[d.Quest.Var])
			}
			if d.Speaker != nil && !d.Plain && d.Open.Holds(f.state) {
				c.judge(f, d, node)
			}
		}
		return true
	})
	if f.partial && (!c.unsure || c.work <= maxWork) {
		c.log.Warn(diag.Limit, at, "what %s depends on combines in too many ways to try all, so a fault may be missed", subject).
			Help("let fewer flags, items and other quests' steps bear on one dialogue")
	}
	c.unsure = c.unsure || f.partial
	return f
}

func (c *checker) judge(f *findings, d *scene, node int) {
	v := f.look(d)
	if v.trap != nil && !c.trapped[v.trap] {
		c.trapped[v.trap] = true
		problem, help := "this dialogue can go round for ever", `give the loop a way out, such as a choice with "goto": "end"`
		if v.empty {
			problem, help = "this menu can have no choice to show", `add one without "if"`
		} else if v.trap.Do == quest.Ask {
			problem = "this menu can have no exit: every choice that it shows leads back"
		}
		c.explain(c.fault(d.Speaker, c.log.Error(diag.NoExit, v.trap.Span, "%s", problem).Help("%s", help)), append(f.path(node), v.trapped))
	}
	switch {
	case d.Marker().Quest == nil:
		c.checkUnmarked(f, d, v, node)
	case c.leadsOn(d, f.state):
		f.leads[d] = true
	case f.idle[d] == nil:
		f.idle[d] = append([]*Move{}, f.path(node)...)
	}
	f.offered = f.offered || d.Kind == quest.OfferScene
}

// leadsOn reports whether a scene can move its quest on, if need be by being played again.
func (c *checker) leadsOn(d *scene, from quest.State) bool {
	start := keyOf(from, d.inner)
	queue, seen := []string{start}, map[string]bool{start: true}
	defer restore(start, from, d.inner)
	for ; len(queue) > 0 && len(seen) < maxStates; queue = queue[1:] {
		if restore(queue[0], from, d.inner); !d.Open.Holds(from) {
			continue
		}
		v := c.visit(d, from)
		for _, m := range v.moves {
			restore(queue[0], from, d.inner)
			for _, set := range m.Result {
				from[set.Var] = set.Value
			}
			if from[d.Quest.Var] > stageOf(d.Scene) {
				return true
			} else if key := keyOf(from, d.inner); !seen[key] {
				seen[key], queue = true, append(queue, key)
			}
		}
		if v.partial {
			return true // it may
		}
	}
	return len(queue) > 0
}

// checkUnmarked finds a quest that begins where no marker said that one would.
func (c *checker) checkUnmarked(f *findings, d *scene, v *visit, node int) {
	for _, m := range v.moves {
		for _, set := range m.Result {
			if c.book.Variables[set.Var].Kind != quest.QuestVar || f.state[set.Var] != 0 || f.unmarked[d] {
				continue
			}
			q, severity := c.book.Quest(c.book.Variables[set.Var].Name), diag.Error
			problem := fmt.Sprintf("%s can be accepted from %s here, but its ! stands over %s", q.ID, d.Speaker.NpcID, q.Giver.NpcID)
			if !q.Offer.Open.Holds(f.state) {
				severity, problem = diag.Warning, fmt.Sprintf("%s can be accepted here while %s shows no marker for it", q.ID, d.Speaker.NpcID)
			} else if q.Giver == d.Speaker {
				continue
			}
			at := slices.IndexFunc(d.Reach, func(at int) bool { return c.book.Ops[at].Do == quest.Accept && c.book.Ops[at].Quest == q })
			f.unmarked[d] = true
			c.explain(c.fault(d.Speaker, c.log.Report(severity, diag.WrongMarker, c.book.Ops[d.Reach[at]].Span, "%s", problem)), append(f.path(node), m))
		}
	}
}

// maxNotes is how many of the last moves on the way to a fault are told.
const maxNotes = 4

func (c *checker) explain(d *diag.Diagnostic, path []*Move) {
	first := max(0, len(path)-maxNotes)
	for i, m := range path[first:] {
		lead, text := "then", c.Words(m)
		if i == 0 && first > 0 {
			lead = fmt.Sprintf("after %d other moves", first)
		} else if i == 0 {
			lead = "as a new player"
		}
		if m.Leaves && len(m.Result) > 0 && (d.Code != diag.NoExit || first+i < len(path)-1) {
			text += "; walk away before it is over"
		}
		if outcome := c.Outcome(&Move{Scene: m.Scene, Result: m.Result}); outcome != "" {
			text += " -> " + outcome
		}
		places := []diag.Span{m.Scene.Span, c.book.Ops[m.Scene.Entry].Span}
		if len(m.Choices) > 0 {
			places[0] = m.Choices[len(m.Choices)-1].Span
		}
		if m.Scene.Speaker != nil {
			places = append(places, m.Scene.Speaker.Span)
		}
		if m.Scene.Quest != nil {
			places = append(places, m.Scene.Quest.Span)
		}
		// A note at the place of the fault itself would be dropped.
		d.Note(places[max(0, slices.IndexFunc(places, func(at diag.Span) bool { return at != d.Span && at.File != nil }))], "%s: %s", lead, text)
	}
}

func (c *checker) checkQuest(q *quest.Quest) {
	f, before := c.explore(c.ofQuest[q], q.Span, "this quest"), c.log.Raised()
	if c.reached[q] = f.furthest; f.partial {
		c.reached[q] = q.Done()
	} else if !f.offered && f.furthest == 0 {
		c.reached[q] = -1
	}
	for _, d := range c.ofQuest[q] {
		stuck := d.Kind != quest.ReminderScene && stageOf(d.Scene) == c.reached[q]
		if path := f.idle[d]; path != nil && !stuck {
			c.explain(c.fault(d.Speaker, c.log.Error(diag.WrongMarker, d.Span, "%s can show a %s %s for the quest %q while nothing in this dialogue moves the quest on",
				d.Speaker.NpcID, q.Colour(), d.Marker().Symbol, q.ID)), path)
		}
		if stuck {
			c.reportStuck(q, d)
		}
		if d.Marker().Quest != nil && q.Own {
			c.checkGifts(d.Scene)
		}
	}
	if at := f.locked(q); at >= 0 && !f.partial && c.reached[q] == q.Done() && c.log.Raised() == before {
		restore(f.nodes[at].values, f.state, f.vars)
		step := q.Current(f.state)
		c.explain(c.fault(q.Giver, c.log.Warn(diag.SoftLock, step.Span, "a player can be at %s with no way left to finish the quest", step)), f.path(at))
	}
}

func (c *checker) reportStuck(q *quest.Quest, d *scene) {
	next := "the end of " + q.ID
	if stage := stageOf(d.Scene); int(stage) < len(q.Steps) {
		next = "the step " + q.Steps[stage].String()
	}
	fault := c.fault(d.Speaker, c.log.Error(diag.UnreachableStep, d.Span, "no player can reach %s: %s", next, map[quest.SceneKind]string{
		quest.OfferScene: "nothing in this offer accepts the quest",
		quest.StepScene:  "nothing in this dialogue advances the quest",
		quest.TaskScene:  "the dialogues and rewards that give the item do not give enough before this",
	}[d.Kind]))
	if d.curtailed {
		fault.Help("some of the hours that it tests are ones at which %s is never awake", d.Speaker.NpcID)
	}
	for _, at := range d.Reach {
		if op := &c.book.Ops[at]; op.Quest == q && d.Speaker != nil && len(fault.Notes) < maxNotes {
			fault.Note(op.Span, "no choices lead here, in any state that a player can be in")
		}
	}
}

// checkOffered reports a quest that is never on offer, unless that follows from one that is reported.
func (c *checker) checkOffered(q *quest.Quest) {
	if c.reached[q] >= 0 {
		return
	}
	cause := `its "if" never holds once what it requires is done`
	if len(q.If.Tests(nil)) == 0 {
		cause = "no player can finish all the quests that it requires"
	}
	// One in a circle comes back to itself. Only the first of them in the files is reported.
	for next, names := q, []string{q.ID}; len(names) <= len(c.book.Quests); {
		i := slices.IndexFunc(next.Requires, func(other *quest.Quest) bool { return c.reached[other] < other.Done() })
		if i < 0 && next == q {
			break
		} else if i < 0 || next.Requires[i].Var < q.Var || len(names) == len(c.book.Quests) && next.Requires[i] != q {
			return
		}
		next = next.Requires[i]
		if names = append(names, next.ID); next == q {
			cause = strings.Join(names, " requires ")
			break
		}
	}
	fault := c.fault(q.Giver, c.log.Error(diag.UnreachableStep, q.Span, "the quest %q is never on offer: %s", q.ID, cause))
	for _, d := range c.ofQuest[nil] {
		if d.mute && slices.ContainsFunc(q.If.Tests(nil), func(t quest.Test) bool { return slices.Contains(d.inner, t.Var) }) {
			fault.Note(d.Span, "%s never says this, being asleep, or in a block with another Dialogue", d.Speaker.NpcID)
		}
	}
}

// checkUnheard warns of the first line or choice of each stretch that no player comes to.
func (c *checker) checkUnheard() {
	for _, s := range c.book.Scenes {
		for i := 0; s.Plain && i < len(s.Reach); i++ {
			c.said[&c.book.Ops[s.Reach[i]]] = true
		}
	}
	heard := true
	for at := range c.book.Ops {
		op := &c.book.Ops[at]
		if op.Do == quest.Say {
			if !c.said[op] && heard && !op.Span.File.Base {
				c.log.Warn(diag.Unreachable, op.Span, "no player can hear this line")
			}
			heard = c.said[op]
		}
		for i := range op.Choices {
			if choice := &op.Choices[i]; !c.shown[choice] && heard && !choice.Span.File.Base && choice.Span != op.Span { // which those have that no file writes out
				c.log.Warn(diag.Unreachable, choice.Span, "no player is ever shown this choice")
				c.hush(op, i)
			}
		}
		heard = heard || op.Do == quest.End
	}
}

// hush keeps what follows from a choice that is never shown from being reported too.
func (c *checker) hush(menu *quest.Op, choice int) {
	for at := menu.Choices[choice].To; c.book.Ops[at].Do != quest.Jump && c.book.Ops[at].Do != quest.End; at++ {
		c.said[&c.book.Ops[at]] = true
	}
}
