package engine

import (
	"github.com/throng/throng/internal/mind/schedule/town"
	"github.com/throng/throng/internal/quest"
	"github.com/throng/throng/internal/quest/journal"
	"github.com/throng/throng/internal/world"
)

// Apply is [world.World.Apply], but that the plain use of a townsperson who has something to say begins a conversation.
func (w *World) Apply(in world.Input) error {
	use, uses := in.(world.Interact)
	if !uses || use.Context != "" || !w.Has(use.Who) || town.ScheduleOf(w.SpeciesOf(&w.Body(use.Who).View)) == nil {
		return w.World.Apply(in)
	}
	defer w.note(in)()
	book, err := w.Content.PlayableQuests()
	if err != nil || journal.Begin(w.World, book, use.Who, use.By) {
		return err
	}
	return w.World.Apply(in)
}

// SkipLine shows the whole of the line that a player is being told or, if it has that, goes on.
type SkipLine struct{ Who world.ID }

func (in SkipLine) feed(w *World) error { return journal.Skip(w.World, in.Who) }

// Choose takes a choice of a player's menu, counted from 0.
type Choose struct {
	Who    world.ID
	Choice int
}

func (in Choose) feed(w *World) error { return journal.Choose(w.World, in.Who, in.Choice) }

// EndTalk has a player leave its conversation.
type EndTalk struct{ Who world.ID }

func (in EndTalk) feed(w *World) error { return journal.Leave(w.World, in.Who) }

// SetQuest puts a player somewhere in a quest.
type SetQuest struct {
	Who world.ID
	At  journal.Position
}

func (in SetQuest) feed(w *World) error {
	book, err := w.Content.PlayableQuests()
	if err != nil {
		return err
	}
	return journal.SetQuest(w.World, book, in.Who, in.At)
}

// SetQuestFlag sets or clears one of a player's flags.
type SetQuestFlag struct {
	Who  world.ID
	Flag string
	On   bool
}

func (in SetQuestFlag) feed(w *World) error {
	book, err := w.Content.PlayableQuests()
	if err != nil {
		return err
	}
	return journal.SetFlag(w.World, book, in.Who, in.Flag, in.On)
}

// QuestState returns the quests, and where a player stands in them. If they are broken, there are none.
func (w *World) QuestState(player world.ID) (*quest.Book, quest.State) {
	book := w.Content.Quests()
	if book.Broken {
		return new(quest.Book), nil
	}
	return book, journal.StateOf(w.World, book, player)
}

// Progress is where a player stands in a quest that it has accepted.
type Progress struct {
	Quest, Title  string
	Main, Done    bool
	Step, Text    string
	Count, Needed int
}

// QuestLog lists a player's, in the order of the files.
func (w *World) QuestLog(player world.ID) (log []Progress) {
	book, state := w.QuestState(player)
	for _, q := range book.Quests {
		p := Progress{Quest: q.ID, Title: q.Title, Main: q.Main, Done: state[q.Var] == q.Done()}
		if step := q.Current(state); step != nil {
			p.Step, p.Text, p.Count, p.Needed = step.ID, step.Text, journal.CountOf(w.World, player, q), int(step.Count)
		}
		if state[q.Var] > 0 {
			log = append(log, p)
		}
	}
	return log
}

// QuestFlags lists those that are set for a player.
func (w *World) QuestFlags(player world.ID) (flags []string) {
	book, state := w.QuestState(player)
	for i, v := range book.Variables {
		if v.Kind == quest.FlagVar && state[i] != 0 {
			flags = append(flags, v.Name)
		}
	}
	return flags
}

// Window returns what a player who is in a conversation is shown.
func (w *World) Window(player world.ID) (_ journal.Window, talking bool) {
	return journal.WindowOf(w.World, player)
}

// Pins lists the marks on a player's map. Those with an NPC are the markers over heads too.
func (w *World) Pins(player world.ID) []journal.Pin {
	book := w.Content.Quests()
	if book.Broken || len(book.Quests) == 0 {
		return nil
	}
	return journal.Pins(w.World, book, player, w.Content.Supply(), w.Holds)
}

// Holds reports whether an area or an arena can be in this world.
func (w *World) Holds(home *quest.Home) bool { return home.Map == "" || home.Terrain == w.origin }
