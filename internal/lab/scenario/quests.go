package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/lab/bot"
	"github.com/throng/throng/internal/prose"
	"github.com/throng/throng/internal/quest"
	"github.com/throng/throng/internal/quest/journal"
	"github.com/throng/throng/internal/world"
)

// questKeys are those of a step that concern quests.
type questKeys struct {
	Quest jsondoc.Name `refers:"quest" doc:"Its id."`
	Count int          `check:"min=-1000000,max=1000000" doc:"How many. Below 0, they are taken. Default: 1."`

	position journal.Position
}

// questFields is what the fields of the events of quests must be.
type questFields struct {
	Quest   jsondoc.Name               `refers:"quest" doc:"The event's quest must fit this. * stands for any text."`
	Text    jsondoc.Name               `doc:"The event's text must fit this. * stands for any text."`
	Speaker jsondoc.Name               `doc:"The event's speaker must fit this. * stands for any text."`
	Gesture jsondoc.Name               `doc:"The event's gesture must fit this. * stands for any text."`
	Npc     jsondoc.Name               `refers:"npc" doc:"The event's npc must fit this. * stands for any text."`
	Marker  jsondoc.Name               `doc:"The event's marker must fit this. * stands for any text."`
	Colour  jsondoc.Name               `doc:"The event's colour must fit this. * stands for any text."`
	Needed  *bounds                    `doc:"The event's needed must be this, or from [least, most]."`
	XP      *bounds                    `doc:"The event's xp must be this, or from [least, most]."`
	Choices *jsondoc.OneOrMore[string] `doc:"The texts of the whole menu."`
}

// The places in a quest that are not steps.
const (
	questDone  = "Done"
	questFresh = "NotBegun"
)

func feeds(input func(*step, world.ID) engine.Input) func(*step, *run, world.ID) error {
	return func(s *step, r *run, who world.ID) error { return r.world.Feed(input(s, who)) }
}

func says(text string) func(*step) string { return func(*step) string { return text } }

var questVerbs = []*verb{
	{name: "SkipLine", needs: "Who", playersOnly: true, words: says("skips"),
		direct: feeds(func(_ *step, who world.ID) engine.Input { return engine.SkipLine{Who: who} })},
	{name: "Listen", needs: "Who", playersOnly: true, words: says("listens"), direct: func(_ *step, r *run, who world.ID) error { return listen(r.world, who) }},
	{name: "Choose", needs: "Who To", playersOnly: true, direct: choose, check: checkChoice,
		words: func(s *step) string { return "chooses " + s.To.Span.File.Text[s.To.Span.Start:s.To.Span.End] }},
	{name: "EndTalk", needs: "Who", playersOnly: true, words: says("leaves the conversation"),
		direct: feeds(func(_ *step, who world.ID) engine.Input { return engine.EndTalk{Who: who} })},
	{name: "SetQuest", needs: "Who Quest To", playersOnly: true, to: func(s *step) any { return &s.state }, check: (*Scenario).checkPosition,
		words:  func(s *step) string { return fmt.Sprintf("has %s set to %s", s.Quest.Text, s.state.Text) },
		direct: feeds(func(s *step, who world.ID) engine.Input { return engine.SetQuest{Who: who, At: s.position} })},
	{name: "SetQuestFlag", needs: "Who Flag", may: "To", playersOnly: true, to: func(s *step) any { return &s.truth },
		check: func(s *Scenario, st *step, log *diag.Log) {
			checkKnown(st.Flag, "the quests have no flag", s.quests.Names(quest.FlagVar), log)
		},
		words: func(s *step) string {
			return fmt.Sprintf("has the flag %s set to %v", s.Flag.Text, s.To == nil || s.truth)
		},
		direct: feeds(func(s *step, who world.ID) engine.Input {
			return engine.SetQuestFlag{Who: who, Flag: s.Flag.Text, On: s.To == nil || s.truth}
		})},
	{name: "Give", needs: "Who Item", may: "Count", input: func(s *step, who *world.Body, _ world.ID) world.Input {
		return world.Give{Who: who.ID, Item: s.Item, Count: s.Count}
	}, words: func(s *step) string {
		if s.Count < 0 {
			return fmt.Sprint("loses ", -s.Count, " ", s.Item)
		}
		return fmt.Sprint("gets ", max(s.Count, 1), " ", s.Item)
	}},
	{name: "PickUp", needs: "Who", may: "Item", direct: pickUp, words: func(s *step) string { return "reaches for " + cmp.Or(s.Item, "what lies there") }},
}

// maxLines is how many lines a step listens to, since a dialogue may go round for ever.
const maxLines = 1000

// listen skips to the next menu, or to the end.
func listen(w *engine.World, player world.ID) error {
	for range 2 * maxLines {
		if err := w.Feed(engine.SkipLine{Who: player}); err != nil {
			return err
		} else if window, talking := journal.WindowOf(w.World, player); !talking || window.Choices != nil {
			break
		}
	}
	return nil
}

func checkChoice(_ *Scenario, st *step, log *diag.Log) {
	if to := st.To; to != nil && to.Kind != jsondoc.String && (to.Kind != jsondoc.Number || to.Num < 1 || to.Num != float64(int32(to.Num))) {
		log.Error(diag.BadValue, to.Span, "a choice is its text, or its number from 1")
	}
}

func choose(st *step, r *run, player world.ID) error {
	before, _ := journal.WindowOf(r.world.World, player)
	if err := listen(r.world, player); err != nil {
		return err
	}
	window, _ := journal.WindowOf(r.world.World, player)
	if before.Choices == nil || window.Choices == nil {
		r.effects++
	}
	i := slices.IndexFunc(window.Choices, func(text string) bool { return fits(text, st.To.Str) })
	if st.To.Kind == jsondoc.Number {
		i = int(st.To.Num) - 1
	}
	if window.Choices == nil {
		return errors.New("the conversation came to no menu")
	} else if i < 0 || i >= len(window.Choices) {
		return fmt.Errorf("the menu has only %q", window.Choices)
	}
	return r.world.Feed(engine.Choose{Who: player, Choice: i})
}

func pickUp(st *step, r *run, who world.ID) (err error) {
	w, at := r.world, r.world.Body(who).Pos
	var items []world.ID
	for b := range w.Bodies {
		if b.Class == world.Item && b.Pos.Dist(at) <= world.PickUpRange && fits(w.Word(b.Hand), cmp.Or(st.Item, "*")) {
			items = append(items, b.ID)
		}
	}
	if items == nil {
		return fmt.Errorf("no %s lies within %d blocks", cmp.Or(st.Item, "item"), world.PickUpRange)
	}
	for _, item := range items {
		if problem := w.Apply(world.PickUp{Who: who, Item: item}); problem != nil {
			err = cmp.Or(err, problem)
		} else {
			r.effects++
		}
	}
	return err
}

// linkQuests reads the quests if anyone may talk or have one, and reports whether they are sound.
func (s *Scenario) linkQuests() bool {
	book, err := s.content.PlayableQuests()
	if s.quests = book; err == nil {
		return true
	}
	// A fault in them does not stop a scenario that has no use for them.
	return !slices.ContainsFunc(s.Script, func(st step) bool {
		return s.schedules() != nil || strings.HasPrefix(strings.ToLower(st.Do.Text), "setquest")
	}) && !slices.ContainsFunc(s.Players, func(p player) bool { return p.Bot != nil && p.Bot.Do == bot.Quest })
}

func checkKnown(name jsondoc.Name, problem string, known []string, log *diag.Log) {
	if name.Span.File != nil && !prose.Has(known, name.Text) {
		log.Error(diag.BadValue, name.Span, "%s %q", problem, name.Text).Suggest(name.Text, known)
	}
}

func (s *Scenario) checkPosition(st *step, log *diag.Log) {
	q := s.quests.Quest(st.Quest.Text)
	if checkKnown(st.Quest, "there is no quest", s.quests.QuestIDs(), log); q == nil {
		return
	}
	checkKnown(st.state, q.ID+" has no step", append(q.StepIDs(), questDone, questFresh), log)
	if st.position = (journal.Position{Quest: q.ID}); q.Step(st.state.Text) != nil {
		st.position.Step = st.state.Text
	} else {
		st.position.Done = strings.EqualFold(st.state.Text, questDone)
	}
}

func (s *Scenario) checkQuestBot(t *tactics, log *diag.Log) {
	if t.Do == bot.Quest && len(s.quests.Quests) == 0 {
		log.Error(diag.BadValue, t.span, "the packs have no quest for this bot to go on")
		return
	}
	for _, name := range t.quests {
		checkFits(name, "there is no quest", s.quests.QuestIDs(), log)
	}
}

// checkTalk refuses what no quest or conversation can bring about.
func (s *Scenario) checkTalk(x *expectation, log *diag.Log) {
	var steps, npcs, speakers, texts []string
	for _, q := range s.quests.Quests {
		if texts = append(texts, q.Title); x.Quest.Text == "" || fits(q.ID, x.Quest.Text) {
			steps = append(steps, q.StepIDs()...)
		}
		for _, step := range q.Steps {
			texts = append(texts, step.Text)
		}
	}
	for _, sp := range s.quests.Speakers {
		npcs, speakers = append(npcs, sp.NpcID), append(speakers, sp.Name)
	}
	checkFits(x.Quest, "there is no quest", s.quests.QuestIDs(), log)
	checkFits(x.Npc, "the quests have no speaker", npcs, log)
	checkAmongFew(x.Colour, "colour", []string{quest.Gold, quest.Jade}, log)
	checkKnown(x.Marker, `a marker is "!", "?" or "" for none, and not`, []string{quest.OnOffer, quest.Awaited, ""}, log)
	switch x.kind() {
	case journal.StepEvent, journal.ProgressEvent:
		if steps != nil {
			checkFits(x.Step, cmp.Or(x.Quest.Text, "no quest")+" has no step", steps, log)
		}
	case journal.TalkEndEvent:
		checkAmongFew(x.Reason, "reason", journal.Reasons, log)
	}
	if x.Text.Span.File == nil && x.Speaker.Span.File == nil {
		return
	}
	words := s.quests.Words
	texts = append(texts, words.Chat, words.Goodbye)
	for _, p := range s.Players {
		speakers = append(speakers, p.Name, p.Name+"#1")
		for _, op := range s.quests.Ops {
			if op.Line != nil {
				texts = append(texts, quest.Spell(op.Line.Text, p.Name))
			}
			for _, c := range op.Choices {
				texts = append(texts, quest.Spell(c.Text, p.Name))
			}
		}
	}
	if !strings.Contains(x.Text.Text+x.Speaker.Text, "#") { // a player's number may be in it
		checkFits(x.Text, "no line, choice or step has the text", texts, log)
		checkFits(x.Speaker, "nobody speaks as", speakers, log)
	}
}

// seeQuest tells how quests go, and the first conversation with each.
func (s *story) seeQuest(e *world.Event) {
	switch e.Kind {
	case journal.TalkEvent:
		s.tellFirst(1, e, "", "talks with %s", e.OtherName)
	case journal.StartEvent:
		s.tellFirst(1, e, e.Text, "accepts the quest %s", e.Text)
	case journal.EndEvent:
		s.tellFirst(1, e, e.Text, "finishes the quest %s", e.Text)
	}
}

// questLogs tells, for the first few players, how many quests are done, and where the others stand.
func (r *run) questLogs() (rows []string) {
	const mostPlayers = 5
	w, told := r.world, 0
	for b := range w.Players {
		if told == mostPlayers || len(r.Scenario.quests.Quests) == 0 {
			break
		}
		book, state := w.QuestState(b.ID)
		done, open := 0, []string(nil)
		for _, q := range book.Quests {
			if state[q.Var] == q.Done() {
				done++
			} else if step, ahead := q.Current(state), r.crew.Ahead(b.ID, q); step != nil {
				open = append(open, fmt.Sprintf("\t%s, %d of %d\t%s", step, journal.CountOf(w.World, b.ID, q), step.Count, ahead))
			} else if ahead != "" {
				open = append(open, fmt.Sprintf("\t%s is not begun\t%s", q.ID, ahead))
			}
		}
		if done+len(open) > 0 {
			told, rows = told+1, slices.Concat(rows, []string{fmt.Sprintf("%s\t%d of %d done\t", w.Name(b.ID), done, len(book.Quests))}, open[:min(len(open), storyLines)])
		}
	}
	return rows
}
