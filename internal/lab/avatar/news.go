package avatar

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/mind/monster/brain"
	"github.com/throng/throng/internal/prose"
	"github.com/throng/throng/internal/quest/journal"
	"github.com/throng/throng/internal/world"
)

const (
	keptNotes   = 200 // at least, of each player
	shownNotes  = 5
	noteSeconds = 8
)

// News is what has befallen the players of one world. The zero News is ready, and it is safe for concurrent use.
type News struct {
	mutex sync.Mutex
	notes map[world.ID][]Note
}

// Note is one thing that a player is told.
type Note struct {
	Tick int64  `json:"tick"`
	Text string `json:"text"`
	Bad  bool   `json:"bad"`

	gain, xp float64 // by this, and in all
}

// See takes the events of each step, once.
func (n *News) See(w *engine.World, events []world.Event) {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	for i := range events {
		player, note := noteOf(w, &events[i])
		if note.Text == "" {
			continue
		} else if n.notes == nil {
			n.notes = map[world.ID][]Note{}
		}
		list := n.notes[player]
		if note.Tick, note.xp = w.Tick(), note.gain; len(list) > 0 {
			note.xp += list[len(list)-1].xp
		}
		if len(list) == 2*keptNotes {
			list = slices.Delete(list, 0, keptNotes)
		}
		n.notes[player] = append(list, note)
	}
}

func noteOf(w *engine.World, e *world.Event) (player world.ID, note Note) {
	switch player = e.Who; e.Kind {
	case world.RefuseEvent, journal.TalkEndEvent:
		player = e.Other
	case journal.StartEvent, journal.StepEvent, journal.EndEvent, brain.XPEvent, world.InventoryEvent, world.PickUpEvent:
	default:
		return player, note
	}
	if b := w.Body(player); b == nil || b.Class != world.Player {
		return player, note
	}
	title := func() string {
		if q := w.Content.Quests().Quest(e.Text); q != nil {
			return q.Title
		}
		return e.Text
	}
	switch e.Kind {
	case world.RefuseEvent:
		note = Note{Text: e.WhoName + " refuses: " + e.Text, Bad: true}
	case journal.TalkEndEvent:
		if e.Text != journal.Finished && e.Text != journal.Left {
			note = Note{Text: "The conversation ends: " + e.Text, Bad: true}
		}
	case journal.StartEvent:
		note.Text = "Quest accepted: " + title()
	case journal.StepEvent:
		note.Text = "Next: " + e.To
	case journal.EndEvent:
		if note.Text, note.gain = "Quest done: "+title(), e.Amount; e.Amount > 0 {
			note.Text += ", +" + prose.Round(e.Amount, 2) + " XP"
		}
	case brain.XPEvent:
		note.Text, note.gain = "+"+prose.Round(e.Amount, 2)+" XP for "+e.Text, e.Amount
	default:
		note.Text = fmt.Sprintf("%+.0f %s", e.Amount, e.Text)
	}
	return player, note
}

// Latest returns a player's notes of the last few seconds of a world, which may be in the past, and all the XP that it had gained by then.
func (n *News) Latest(w *engine.World, player world.ID) (notes []Note, xp float64) {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	list := n.notes[player]
	before := func(tick int64) int {
		i, _ := slices.BinarySearchFunc(list, tick, func(note Note, tick int64) int { return cmp.Compare(note.Tick, tick) })
		return i
	}
	end := before(w.Tick() + 1)
	if end > 0 {
		xp = list[end-1].xp
	}
	return append([]Note{}, list[max(end-shownNotes, before(w.Tick()-w.Ticks(noteSeconds))):end]...), xp
}
