package avatar

import (
	"fmt"
	"slices"

	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/prose"
	"github.com/throng/throng/internal/quest"
	"github.com/throng/throng/internal/quest/journal"
	"github.com/throng/throng/internal/world"
)

// View is what a player knows of itself.
type View struct {
	Health    float64 `json:"health"`
	MaxHealth float64 `json:"maxHealth"`
	Alive     bool    `json:"alive"`
	Walking   bool    `json:"walking"`
	Crouching bool    `json:"crouching"`
	Holding   string  `json:"holding"`
	Carried   []Stack `json:"carried"`
	Underfoot string  `json:"underfoot"` // an item that it can pick up
	Quests    []Quest `json:"quests"`    // those under way come first
	Talk      *Talk   `json:"talk"`

	// Target is whom it would hit or use: one within reach, or else the one who is selected.
	Target world.ID `json:"-"`
}

// Stack is how many of an item are carried.
type Stack struct {
	Item  string `json:"item"`
	Count int64  `json:"count"`
}

// Quest is one that has been accepted.
type Quest struct {
	Title   string   `json:"title"`
	Colour  string   `json:"colour"`
	Done    bool     `json:"done"`
	Steps   []Step   `json:"steps"` // up to the current one
	Rewards []string `json:"rewards"`
}

// Step is one of a quest.
type Step struct {
	Text   string `json:"text"`
	Done   bool   `json:"done"`
	Count  int    `json:"count"`
	Needed int    `json:"needed"`
}

// Talk is a dialogue window, as in [journal.Window].
type Talk struct {
	NpcID   string    `json:"npc"` // of who says the line, if that is known
	By      string    `json:"by"`
	Topic   string    `json:"topic"`
	Text    string    `json:"text"`
	Shown   int       `json:"shown"`
	Times   []float64 `json:"times"`
	Choices []string  `json:"choices"`
}

// ViewOf returns that of a player, or nil if there is no such player.
func ViewOf(w *engine.World, player, selected world.ID) *View {
	b := w.Body(player)
	if b == nil || b.Class != world.Player {
		return nil
	}
	v := &View{Health: b.Health, MaxHealth: b.MaxHealth, Alive: b.Alive, Walking: isWalking(b), Crouching: b.Crouching, Holding: w.Word(b.Hand), Carried: []Stack{}, Quests: []Quest{}}
	for _, s := range slices.Concat(w.Slots(&b.View, world.Hotbar), w.Slots(&b.View, world.Storage)) {
		if i := slices.IndexFunc(v.Carried, func(other Stack) bool { return other.Item == w.Word(s.Item) }); i >= 0 {
			v.Carried[i].Count += int64(s.Count)
		} else if s.Item != 0 {
			v.Carried = append(v.Carried, Stack{w.Word(s.Item), int64(s.Count)})
		}
	}
	v.lookAround(w, b, selected)
	book, state := w.QuestState(player)
	var done []Quest
	for _, q := range book.Quests {
		if stage := state[q.Var]; stage == q.Done() {
			done = append(done, entryOf(w, book, state, player, q))
		} else if stage > 0 {
			v.Quests = append(v.Quests, entryOf(w, book, state, player, q))
		}
	}
	v.Quests, v.Talk = append(v.Quests, done...), talkOf(w, book, player)
	return v
}

func (v *View) lookAround(w *engine.World, player *world.Body, selected world.ID) {
	const arm = 4
	nearest, at := float64(arm*arm), player.Pos
	for b := range w.Bodies {
		switch far := b.Pos.DistSq(at); {
		case b.Class == world.Item && far <= world.PickUpRange*world.PickUpRange:
			v.Underfoot = w.Word(b.Hand)
		case b.Class != world.NPC || !b.Alive:
		case b.ID == selected && far <= arm*arm:
			v.Target, nearest = b.ID, -1
		case far <= nearest:
			v.Target, nearest = b.ID, far
		case b.ID == selected && v.Target == world.Nobody:
			v.Target = b.ID
		}
	}
}

func entryOf(w *engine.World, book *quest.Book, state quest.State, player world.ID, q *quest.Quest) Quest {
	entry := Quest{Title: q.Title, Colour: q.Colour(), Done: state[q.Var] == q.Done(), Steps: []Step{}, Rewards: rewardsOf(book, q)}
	for _, s := range q.Steps {
		step := Step{Text: s.Text, Done: s.Stage < state[q.Var], Needed: int(s.Count)}
		switch {
		case s.Stage > state[q.Var]:
			continue
		case step.Done:
			step.Count = step.Needed
		case s.Task == quest.Collect:
			step.Count = int(min(state[s.Item], s.Count))
		default:
			step.Count = journal.CountOf(w.World, player, q)
		}
		entry.Steps = append(entry.Steps, step)
	}
	return entry
}

func rewardsOf(book *quest.Book, q *quest.Quest) []string {
	rewards := []string{}
	if q.XP > 0 {
		rewards = append(rewards, prose.Round(q.XP, 2)+" XP")
	}
	for _, op := range q.Rewards {
		if v := book.Variables[op.Var]; v.Kind == quest.ItemVar {
			rewards = append(rewards, fmt.Sprint(op.Amount, " ", v.Name))
		}
	}
	return rewards
}

func talkOf(w *engine.World, book *quest.Book, player world.ID) *Talk {
	window, talking := journal.WindowOf(w.World, player)
	if !talking {
		return nil
	}
	t := &Talk{NpcID: window.Speaker.NpcID, By: window.By, Text: window.Text, Shown: window.Shown, Times: append([]float64{}, window.Times...), Choices: append([]string{}, window.Choices...)}
	if window.Scene != nil && window.Scene.Quest != nil {
		t.Topic = window.Scene.Quest.Title
	}
	if t.By != window.Speaker.Name {
		t.NpcID = ""
		if i := slices.IndexFunc(book.Speakers, func(sp *quest.Speaker) bool { return sp.Name == t.By }); i >= 0 {
			t.NpcID = book.Speakers[i].NpcID
		}
	}
	return t
}
