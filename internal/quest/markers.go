package quest

import "strings"

// The symbols and colours of markers.
const (
	OnOffer = "!" // a quest can be accepted here
	Awaited = "?" // a step can be taken here
	Gold    = "gold"
	Jade    = "jade" // for side content
)

// Marker is what floats over an NPC's head for one player. The zero Marker is none.
type Marker struct {
	Symbol string
	Quest  *Quest
}

// Colour returns that of the quest, or "".
func (m Marker) Colour() string {
	if m.Quest == nil {
		return ""
	}
	return m.Quest.Colour()
}

// Colour returns that of the quest's markers and pins.
func (q *Quest) Colour() string {
	if q.Main {
		return Gold
	}
	return Jade
}

// Marker returns the one that a scene calls for while it is open.
func (s *Scene) Marker() Marker {
	switch s.Kind {
	case OfferScene:
		return Marker{OnOffer, s.Quest}
	case StepScene:
		return Marker{Awaited, s.Quest}
	}
	return Marker{}
}

func (m Marker) rank() (rank int) {
	if m.Quest == nil {
		return 0
	}
	if rank = 1; m.Symbol == Awaited {
		rank += 2
	}
	if m.Quest.Main {
		rank++
	}
	return rank
}

// Marker returns the one over a speaker. Of several, ? wins over !, and then gold over jade.
func (sp *Speaker) Marker(s State) (best Marker) {
	for _, topic := range sp.Topics {
		if m := topic.Marker(); m.rank() > best.rank() && topic.Open.Holds(s) {
			best = m
		}
	}
	return best
}

// Agenda lists what a speaker has to talk about. With more than one, the player chooses. A greeting that
// is only lines gives way to a quest; any other is always there, so that no quest can hide it.
func (sp *Speaker) Agenda(s State, blockDialogue string) (scenes []*Scene) {
	for _, topic := range sp.Topics {
		if topic.Open.Holds(s) {
			scenes = append(scenes, topic)
		}
	}
	chat := sp.AtWork[strings.ToLower(blockDialogue)]
	if chat == nil {
		chat = sp.Greeting
	}
	if chat != nil && (!chat.Plain || len(scenes) == 0) {
		scenes = append(scenes, chat)
	}
	return scenes
}

// Label returns a scene's entry in the menu of an agenda.
func (b *Book) Label(s *Scene) string {
	if s.Quest == nil {
		return b.Words.Chat
	}
	return s.Quest.Title
}
