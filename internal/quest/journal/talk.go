package journal

import (
	"errors"
	"fmt"
	"slices"

	"github.com/throng/throng/internal/mind/schedule/town"
	"github.com/throng/throng/internal/quest"
	"github.com/throng/throng/internal/world"
)

// The events of a conversation. Each is about the NPC, and has the player in Other.
const (
	TalkEvent    world.EventKind = "talk"
	SayEvent     world.EventKind = "say"      // From says Text, which takes Amount seconds to appear; To is the gesture
	RevealEvent  world.EventKind = "reveal"   // the player has the whole line shown at once
	MenuEvent    world.EventKind = "menu"     // with the detail "choices"
	ChooseEvent  world.EventKind = "choose"   // the player takes the choice Text
	TalkEndEvent world.EventKind = "talk-end" // for the reason Text
)

// The reasons for which a conversation ends, beside [town.Busy] and [town.Asleep].
const (
	Finished = "finished"
	Left     = "left"
	TooFar   = "too far"
	Gone     = "gone"
	Silence  = "silence"
	Edited   = "edited"
)

// Reasons lists them all.
var Reasons = []string{Finished, Left, TooFar, Gone, Silence, Edited, town.Busy, town.Asleep}

const (
	// partingRange is a little more than it takes to begin, so that a shuffle ends nothing.
	partingRange = quest.TalkRange + 1
	patience     = 120 // seconds for which an NPC waits for the player
)

// talk is a conversation. Its lists are replaced, and never changed.
type talk struct {
	player, npc world.ID
	speaker     *quest.Speaker // nil if the content has changed under it
	agenda      []*quest.Scene // while the player chooses among them
	play        quest.Play
	menu        []*quest.Choice

	line         int   // the op of the last one, or 0
	began, typed int64 // the ticks at which that begins to appear, and has
	waitsSince   int64
	greeted      bool
	asksNext     bool
}

func (j *Journal) talkOf(player world.ID) *talk {
	if j != nil {
		for _, t := range j.talks {
			if t.player == player {
				return t
			}
		}
	}
	return nil
}

// SpeakerOf returns what a body has to say, or nil.
func SpeakerOf(w *world.World, book *quest.Book, npc world.ID) *quest.Speaker {
	if b := w.Body(npc); b != nil && b.Alive {
		if s := town.ScheduleOf(w.SpeciesOf(&b.View)); s != nil {
			return book.Speaker(s.NpcID)
		}
	}
	return nil
}

// Begin has a player talk to an NPC, who may refuse. It returns false, and does nothing, if the NPC has nothing to say to it.
func Begin(w *world.World, book *quest.Book, npc, id world.ID) bool {
	sp := SpeakerOf(w, book, npc)
	refusal, dialogue, err := town.Ear(w, npc)
	if sp == nil || err != nil || checkPlayer(w, id) != nil {
		return false
	}
	agenda := sp.Agenda(StateOf(w, book, id), dialogue)
	switch {
	case agenda == nil:
		return false
	case !w.Body(id).Alive:
		refusal = "dead"
	case distance(w, npc, id) > quest.TalkRange:
		refusal = TooFar
	}
	if refusal != "" {
		w.Emit(npc, world.Event{Kind: world.RefuseEvent, Other: id, Text: refusal})
		return true
	}
	j := open(w, book)
	if old := j.talkOf(id); old != nil && old.npc == npc && old.speaker != nil {
		return true // the key was pressed twice
	} else if old != nil {
		j.end(w, old, Left)
	}
	t := &talk{player: id, npc: npc, speaker: sp, agenda: agenda, play: quest.Play{Book: book}}
	j.talks = append(j.talks, t)
	t.emit(w, world.Event{Kind: world.InteractEvent})
	t.emit(w, world.Event{Kind: TalkEvent})
	_ = town.Attend(w, npc, id) // it has just answered
	if len(agenda) > 1 {
		t.ask(w)
	} else {
		j.enter(w, t, agenda[0])
	}
	return true
}

func distance(w *world.World, a, b world.ID) float64 {
	at := w.Body(a).Pos // the body of one who is distant holds only until the next
	return at.Dist(w.Body(b).Pos)
}

func (t *talk) emit(w *world.World, e world.Event) {
	e.Other = t.player
	w.Emit(t.npc, e)
}

func (j *Journal) enter(w *world.World, t *talk, s *quest.Scene) {
	t.agenda, t.play.Scene = nil, s
	j.goOn(w, t, t.play.Begin)
}

// goOn plays up to the next line or menu, and shows it.
func (j *Journal) goOn(w *world.World, t *talk, play func(quest.State)) {
	p := j.player(w, t.player, t.npc)
	t.play.Changed, t.menu = p.changed, nil
	play(p.state)
	t.play.Changed = nil
	switch p.close(); t.play.Op().Do {
	case quest.Say:
		t.say(w, p.state)
	case quest.Ask:
		if t.menu = t.play.Shown(nil, p.state); t.menu != nil {
			t.ask(w)
			return
		}
		fallthrough
	default:
		j.end(w, t, Finished)
	}
}

// words returns the last line as the player sees it, and who says it.
func (t *talk) words(w *world.World) (line *quest.Line, text, by string) {
	line = t.play.Book.Ops[t.line].Line
	switch by = line.By; by {
	case "":
		by = t.speaker.Name
	case quest.Player:
		by = w.Name(t.player)
	}
	return line, quest.Spell(line.Text, w.Name(t.player)), by
}

func (t *talk) say(w *world.World, s quest.State) {
	t.line = t.play.At
	line, text, by := t.words(w)
	ticks, gesture := w.Ticks(t.play.Book.Typewriter.Seconds(text, line.Speed)), line.Gesture
	if gesture == "" && line.By == "" {
		if gesture = "talk"; !t.greeted {
			gesture = "greet"
		}
	}
	t.began, t.typed, t.greeted, t.asksNext = w.Tick(), w.Tick()+ticks, t.greeted || line.By == "", t.play.AsksNext(s)
	t.waitsSince = t.typed
	t.emit(w, world.Event{Kind: SayEvent, Text: text, From: by, To: gesture, Amount: t.play.Book.Typewriter.Seconds(text, line.Speed)})
}

func (t *talk) choices(w *world.World) (texts []string) {
	for _, s := range t.agenda {
		texts = append(texts, t.play.Book.Label(s))
	}
	if t.agenda != nil {
		return append(texts, t.play.Book.Words.Goodbye)
	}
	for _, c := range t.menu {
		texts = append(texts, quest.Spell(c.Text, w.Name(t.player)))
	}
	return texts
}

func (t *talk) ask(w *world.World) {
	var list []any
	for _, text := range t.choices(w) {
		list = append(list, text)
	}
	t.waitsSince = w.Tick()
	t.emit(w, world.Event{Kind: MenuEvent, Details: []world.Detail{{Key: "choices", Value: list}}})
}

func (t *talk) atMenu() bool { return t.agenda != nil || t.menu != nil }

// end also turns the NPC to the last of the others who talk to it, or back to its day.
func (j *Journal) end(w *world.World, t *talk, reason string) {
	j.talks = slices.DeleteFunc(j.talks, func(other *talk) bool { return other == t })
	t.emit(w, world.Event{Kind: TalkEndEvent, Text: reason})
	next := world.Nobody
	for _, other := range j.talks {
		if other.npc == t.npc {
			next = other.player
		}
	}
	_ = town.Attend(w, t.npc, next) // one who is gone has nothing to go back to
}

// hindrance returns why a conversation cannot go on, or "".
func (t *talk) hindrance(w *world.World) string {
	refusal, _, err := town.Ear(w, t.npc)
	switch player := w.Body(t.player); {
	case err != nil || player == nil || !player.Alive:
		return Gone
	case t.speaker == nil:
		return Edited
	case refusal == town.Busy: // bedtime waits
		return refusal
	case distance(w, t.npc, t.player) > partingRange:
		return TooFar
	case w.Tick()-t.waitsSince >= w.Ticks(patience):
		return Silence
	}
	return ""
}

func (j *Journal) tend(w *world.World, t *talk) {
	switch reason, hold := t.hindrance(w), j.book.Typewriter.HoldS; {
	case reason != "":
		j.end(w, t, reason)
	case t.atMenu() || w.Tick() < t.typed:
	case t.asksNext || hold > 0 && w.Tick() >= t.typed+w.Ticks(hold):
		j.goOn(w, t, t.play.Next)
	}
}

// ErrNotTalking says that an input needs a conversation, and the player is in none.
var ErrNotTalking = errors.New("the player is not talking to anyone")

// with runs an input on a player's conversation. One that cannot go on ends instead.
func with(w *world.World, id world.ID, run func(*Journal, *talk) error) error {
	j := of(w)
	t := j.talkOf(id)
	if err := checkPlayer(w, id); err != nil {
		return err
	} else if t == nil {
		return ErrNotTalking
	} else if reason := t.hindrance(w); reason != "" {
		j.end(w, t, reason)
		return nil
	}
	return run(j, t)
}

// Skip shows the whole of a line that is still appearing, and else goes on from it. At a menu it does nothing.
func Skip(w *world.World, id world.ID) error {
	return with(w, id, func(j *Journal, t *talk) error {
		if t.atMenu() {
			return nil
		} else if w.Tick() < t.typed {
			t.typed, t.waitsSince = w.Tick(), w.Tick()
			if t.emit(w, world.Event{Kind: RevealEvent}); !t.asksNext {
				return nil
			}
		}
		j.goOn(w, t, t.play.Next)
		return nil
	})
}

// Choose takes a choice of the menu, counted from 0. If its condition has lapsed since it was shown, the menu is shown anew.
func Choose(w *world.World, id world.ID, choice int) error {
	return with(w, id, func(j *Journal, t *talk) error {
		texts := t.choices(w)
		if !t.atMenu() {
			return errors.New("the conversation is not at a menu")
		} else if choice < 0 || choice >= len(texts) {
			return fmt.Errorf("the menu has %d choices, counted from 0", len(texts))
		}
		s := StateOf(w, j.book, id)
		switch {
		case t.menu != nil && !t.menu[choice].If.Holds(s):
			j.goOn(w, t, func(quest.State) {})
			return nil
		case choice < len(t.agenda) && !t.agenda[choice].Open.Holds(s):
			t.agenda = slices.Delete(slices.Clone(t.agenda), choice, choice+1)
			t.ask(w)
			return nil
		}
		switch t.emit(w, world.Event{Kind: ChooseEvent, Text: texts[choice]}); {
		case t.menu != nil:
			taken := t.menu[choice]
			j.goOn(w, t, func(s quest.State) { t.play.Choose(taken, s) })
		case choice < len(t.agenda):
			j.enter(w, t, t.agenda[choice])
		default:
			j.end(w, t, Finished)
		}
		return nil
	})
}

// Leave ends a player's conversation where it stands.
func Leave(w *world.World, id world.ID) error {
	return with(w, id, func(j *Journal, t *talk) error {
		j.end(w, t, Left)
		return nil
	})
}
