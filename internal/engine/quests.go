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
	if w.journal != nil {
		w.journal(in)
		defer w.unjournalled()()
	}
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
