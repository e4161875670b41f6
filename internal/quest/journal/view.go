package journal

import (
	"slices"
	"strings"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/schedule/town"
	"github.com/throng/throng/internal/quest"
	"github.com/throng/throng/internal/world"
)

// None of what follows changes the world.

func recordOf(w *world.World, player world.ID) *record {
	if j := of(w); j != nil && checkPlayer(w, player) == nil {
		return j.records[keyOf(w, player)]
	}
	return nil
}

// StateOf returns a copy of a player's state, with what the world decides as it is now.
func StateOf(w *world.World, book *quest.Book, player world.ID) quest.State {
	s := book.NewState()
	if r := recordOf(w, player); r != nil {
		copy(s, r.state)
	}
	if w.Has(player) {
		lookAround(w, book, player, s)
	}
	return s
}

// CountOf returns how far a player is with the current step of a quest.
func CountOf(w *world.World, player world.ID, q *quest.Quest) int {
	if r := recordOf(w, player); r != nil {
		return int(r.counts[q])
	}
	return 0
}

// Window is a conversation as the player sees it.
type Window struct {
	NPC     world.ID
	Speaker *quest.Speaker
	Scene   *quest.Scene // nil while the player chooses what to talk about
	// Text is the last line, which stays while a menu follows. Of its characters, Shown have appeared.
	By, Text string
	Shown    int
	Times    []float64 // the seconds at which each does
	AsksNext bool      // a menu comes once they have
	Choices  []string
	// Agenda or Menu has what each choice stands for. The agenda lacks the last, which is to leave.
	Agenda []*quest.Scene
	Menu   []*quest.Choice
}

// WindowOf returns that of a player who is talking.
func WindowOf(w *world.World, player world.ID) (v Window, talking bool) {
	t := of(w).talkOf(player)
	if t == nil || t.speaker == nil {
		return v, false
	}
	v = Window{NPC: t.npc, Speaker: t.speaker, Scene: t.play.Scene, By: t.speaker.Name, AsksNext: t.asksNext, Choices: t.choices(w), Agenda: t.agenda, Menu: t.menu}
	if t.line != 0 {
		var line *quest.Line
		line, v.Text, v.By = t.words(w)
		v.Times = t.play.Book.Typewriter.Times(v.Text, line.Speed)
		if v.Shown = len(v.Times); w.Tick() < t.typed {
			v.Shown, _ = slices.BinarySearch(v.Times, float64(w.Tick()-t.began)/w.TickRate()+1e-9)
		}
	}
	return v, true
}

// Find returns a living NPC with an NpcId, or nobody.
func Find(w *world.World, npcID string) world.ID {
	has := func(id world.ID) bool {
		b := w.Body(id)
		return b != nil && b.Alive && town.ScheduleOf(w.SpeciesOf(&b.View)) != nil && strings.EqualFold(town.ScheduleOf(w.SpeciesOf(&b.View)).NpcID, npcID)
	}
	j := of(w)
	switch {
	case town.Population(w, npcID) == 0:
		return world.Nobody
	case j != nil && town.Population(w, npcID) == 1 && has(j.found[npcID]): // with several, the answer must not depend on what was asked before
		return j.found[npcID]
	}
	for id := range w.Residents {
		if has(id) {
			if j != nil {
				j.found[npcID] = id
			}
			return id
		}
	}
	return world.Nobody
}

// Pin is a mark on a player's map.
type Pin struct {
	Symbol string // that of a marker, or the task of a step
	Quest  *quest.Quest
	Step   *quest.Step // nil for an offer
	NPC    world.ID    // under a marker
	At     geom.Vec3
	Radius float64
}

// Pins lists a player's: one for each marker whose NPC is in the world, and one for each place where a current step can be done.
// Here tells which of the supply's homes are in this world.
func Pins(w *world.World, book *quest.Book, player world.ID, supply *quest.Supply, here func(*quest.Home) bool) (pins []Pin) {
	s := StateOf(w, book, player)
	for _, sp := range book.Speakers {
		if m := sp.Marker(s); m.Quest != nil {
			if id := Find(w, sp.NpcID); id != world.Nobody {
				pins = append(pins, Pin{Symbol: m.Symbol, Quest: m.Quest, Step: m.Quest.Current(s), NPC: id, At: w.Body(id).Pos})
			}
		}
	}
	for _, q := range book.Quests {
		step := q.Current(s)
		if step == nil {
			continue
		} else if step.Task == quest.Reach {
			pins = append(pins, Pin{Symbol: string(step.Task), Quest: q, Step: step, At: step.At, Radius: step.Radius})
		}
		for _, home := range supply.Homes(step.Task, step.Target.Text) {
			if here(&home) {
				pins = append(pins, Pin{Symbol: string(step.Task), Quest: q, Step: step, At: home.At, Radius: home.Radius})
			}
		}
	}
	return pins
}
