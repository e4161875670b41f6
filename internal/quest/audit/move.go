package audit

import (
	"slices"

	"github.com/throng/throng/internal/quest"
)

// Move is a scene, played in one way.
type Move struct {
	Scene   *quest.Scene
	Choices []*quest.Choice
	Leaves  bool      // the player then walks away, before it is over
	Needs   []Setting // what the world must be like, where that is not as usual
	Result  []Setting // what it changes
}

// Setting is the value of a variable.
type Setting struct {
	quest.Var
	Value int32
}

// Works reports whether a move's choices bring about its result from a state, with the world as that has it.
func (m *Move) Works(book *quest.Book, from quest.State) bool {
	return m.replay(book, slices.Clone(from))
}

// Play makes a move on a state, with the world as the move needs it. The rewards stay, and what it needed does not.
func (m *Move) Play(book *quest.Book, s quest.State) {
	before := slices.Clone(s)
	for _, set := range m.Needs {
		s[set.Var] = set.Value
	}
	m.replay(book, s)
	for _, set := range m.Needs {
		s[set.Var] = before[set.Var]
	}
	for _, set := range m.Result {
		s[set.Var] = set.Value
	}
}

func (m *Move) replay(book *quest.Book, s quest.State) (works bool) {
	choices := m.Choices
	met := func() bool {
		return !slices.ContainsFunc(m.Result, func(set Setting) bool {
			return s[set.Var] != set.Value && (book.Variables[set.Var].Kind != quest.ItemVar || s[set.Var] < set.Value)
		})
	}
	p := quest.Play{Book: book, Scene: m.Scene}
	p.Begin(s)
	for lines := 0; !p.Over() && lines < maxMoments && (!m.Leaves || len(choices) > 0 || !met()); lines++ {
		switch {
		case p.Op().Do == quest.Say:
			p.Next(s)
		case len(choices) == 0 || !slices.Contains(p.Shown(nil, s), choices[0]):
			return false
		default:
			p.Choose(choices[0], s)
			choices = choices[1:]
		}
	}
	return met()
}
