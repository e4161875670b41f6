package throng

import (
	"slices"

	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/quest/journal"
	"github.com/throng/throng/internal/world"
)

// Quests lists the ids of the packs' quests. Those of a base can be played too, but are not listed.
func (c *Content) Quests() []string { return slices.Clone(c.quests) }

// Conversation is what a player's dialogue window shows. [Interact] begins one, within 3 blocks of a townsperson who has something to say.
type Conversation struct {
	NPC     ID
	NpcID   string
	Speaker string // the name of who says the line
	Text    string // the last line, which stays while a menu follows it
	Shown   int    // how many of its runes have appeared
	Choices []string
}

// Conversation returns that of a player who is in one.
func (w *World) Conversation(player ID) (Conversation, bool) {
	v, talking := w.world.Window(player.inner())
	if !talking {
		return Conversation{}, false
	}
	return Conversation{idOf(v.NPC), v.Speaker.NpcID, v.By, v.Text, v.Shown, v.Choices}, true
}

// QuestProgress is where a player stands in a quest that it has accepted.
type QuestProgress struct {
	Quest, Title  string
	Main, Done    bool
	Step, Text    string // the id and the words of the current step, unless it is done
	Count, Needed int    // of its kills or items
}

// QuestLog returns a player's quests, in the order of the files. It belongs to the player's name, and is there again when that comes back.
func (w *World) QuestLog(player ID) (log []QuestProgress) {
	for _, p := range w.world.QuestLog(player.inner()) {
		log = append(log, QuestProgress(p))
	}
	return log
}

// QuestFlags lists those that are set for a player.
func (w *World) QuestFlags(player ID) []string { return w.world.QuestFlags(player.inner()) }

// Pin is a mark on a player's minimap. One with an NPC is also the marker over that NPC's head.
type Pin struct {
	Symbol      string // "!" for an offer and "?" for a step to be taken with an NPC; else "kill", "collect" or "reach"
	Colour      string // "gold", or "jade" for a side quest
	Quest, Step string
	NPC         ID
	At          Vec3
	Radius      float64 // of an area or a place
}

// Pins returns a player's. Which there are follows from its quests and flags alone; a [MarkerEvent] tells when a marker changes.
func (w *World) Pins(player ID) (pins []Pin) {
	for _, p := range w.world.Pins(player.inner()) {
		pin := Pin{Symbol: p.Symbol, Colour: p.Quest.Colour(), Quest: p.Quest.ID, NPC: idOf(p.NPC), At: Vec3(p.At), Radius: p.Radius}
		if p.Step != nil {
			pin.Step = p.Step.ID
		}
		pins = append(pins, pin)
	}
	return pins
}

// SkipLine shows the whole of the line that is appearing to a player or, if it is whole, goes on. At a menu it does nothing.
type SkipLine struct{ Who ID }

func (in SkipLine) feed(w *engine.World) error { return w.Feed(engine.SkipLine{Who: in.Who.inner()}) }

// Choose takes a choice of a player's menu.
type Choose struct {
	Who    ID
	Choice int // counted from 0
}

func (in Choose) feed(w *engine.World) error {
	return w.Feed(engine.Choose{Who: in.Who.inner(), Choice: in.Choice})
}

// EndTalk has a player leave its conversation. What has happened in it stays.
type EndTalk struct{ Who ID }

func (in EndTalk) feed(w *engine.World) error { return w.Feed(engine.EndTalk{Who: in.Who.inner()}) }

// SetQuest puts a player somewhere in a quest, with no reward: to bring its log from another world, or to abandon the quest.
// With neither Step nor Done, the quest is not begun.
type SetQuest struct {
	Who         ID
	Quest, Step string
	Count       int // of the step's kills
	Done        bool
}

func (in SetQuest) feed(w *engine.World) error {
	return public(w.Feed(engine.SetQuest{Who: in.Who.inner(), At: journal.Position{Quest: in.Quest, Step: in.Step, Count: in.Count, Done: in.Done}}))
}

// SetQuestFlag sets or clears one of a player's flags.
type SetQuestFlag struct {
	Who  ID
	Flag string
	On   bool
}

func (in SetQuestFlag) feed(w *engine.World) error {
	return public(w.Feed(engine.SetQuestFlag{Who: in.Who.inner(), Flag: in.Flag, On: in.On}))
}

// Give adds to what a body carries or, with a count below 0, takes from it. What it has no room for falls to the ground.
// A game that keeps inventories itself feeds this for the items that quests ask for.
type Give struct {
	Who   ID
	Item  string
	Count int // default: 1
}

func (in Give) feed(w *engine.World) error {
	return w.Apply(world.Give{Who: in.Who.inner(), Item: in.Item, Count: in.Count})
}

// PickUp has a body take a dropped item that lies within 3 blocks.
type PickUp struct{ Who, Item ID }

func (in PickUp) feed(w *engine.World) error {
	return w.Apply(world.PickUp{Who: in.Who.inner(), Item: in.Item.inner()})
}
