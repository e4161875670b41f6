package talk

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/throng/throng/internal/clock"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/mind/schedule/town"
	"github.com/throng/throng/internal/quest"
	"github.com/throng/throng/internal/quest/journal"
	"github.com/throng/throng/internal/world"
)

// maxLines is how many may pass with nobody asked anything, since a dialogue may go round for ever.
const maxLines = 1000

// ErrChoice says that a choice of the options is not on the menu.
var ErrChoice = errors.New("--choose")

type player struct {
	*Session
	*screen
	lines int
	left  bool
}

// Play has the player talk, and talk again while that has changed something and the NPC shows a marker.
func (s *Session) Play(ctx context.Context, t Terminal) error {
	p, w := &player{Session: s, screen: newScreen(ctx, t)}, s.world
	status, err := town.StatusOf(w.World, s.npc)
	if err != nil {
		return err
	}
	p.aside("%s, %s, %s. %s is at %s (%s).", w.Content.Calendar().Date(w.Day()), clock.FormatHour(w.Hour()), w.Word(w.Weather()),
		s.speaker.Name, status.Location, status.Block.ID)
	for again := true; again; {
		_, before := w.QuestState(s.player)
		if m := s.speaker.Marker(before); m.Quest != nil {
			p.print(tints[m.Colour()], "%s %s (%s)\n", m.Symbol, m.Quest.Title, m.Colour())
		}
		if err := p.converse(); err != nil {
			return err
		}
		_, after := w.QuestState(s.player)
		again = !p.left && s.speaker.Marker(after).Quest != nil && slices.ContainsFunc(s.book.Quests, func(q *quest.Quest) bool { return before[q.Var] != after[q.Var] })
	}
	if len(s.choices) > 0 && !p.left {
		return fmt.Errorf("%w %q: the conversation ended before it came to a menu", ErrChoice, s.choices[0])
	}
	return cmp.Or(p.err, ctx.Err())
}

func (p *player) converse() error {
	w := p.world
	if err := cmp.Or(w.Apply(world.Place{Who: p.player, At: w.Body(p.npc).Pos, Teleport: true}), w.Apply(world.Interact{Who: p.npc, By: p.player})); err != nil {
		return err
	}
	events := slices.Clone(w.Flush())
	if i := slices.IndexFunc(events, func(e world.Event) bool { return e.Kind == world.RefuseEvent }); i >= 0 {
		return fmt.Errorf("%s is %s at this time", p.speaker.Name, events[i].Text)
	} else if !slices.ContainsFunc(events, func(e world.Event) bool { return e.Kind == journal.TalkEvent }) {
		p.aside("%s has nothing to say now.", p.speaker.Name)
	}
	for {
		for i := range events {
			p.show(&events[i])
		}
		window, talking := journal.WindowOf(w.World, p.player)
		if !talking {
			w.Step() // items that it has already count
			return nil
		}
		var in engine.Input = engine.SkipLine{Who: p.player}
		if window.Choices != nil {
			choice, err := p.ask(window.Choices)
			if err != nil {
				return err
			}
			in, p.lines = engine.Choose{Who: p.player, Choice: choice}, 0
		} else if p.lines > maxLines && !p.Live {
			return fmt.Errorf("this dialogue has gone on for %d lines without a menu or an end", maxLines)
		}
		if p.left {
			in = engine.EndTalk{Who: p.player}
		}
		if err := w.Feed(in); err != nil {
			return err
		}
		events = slices.Clone(w.Flush())
	}
}

func (p *player) show(e *world.Event) {
	switch q := p.book.Quest(e.Text); e.Kind {
	case journal.SayEvent:
		p.say(e)
	case journal.StartEvent:
		p.print(tints[q.Colour()], "* Quest accepted: %s\n", q.Title)
	case journal.StepEvent:
		if step := q.Step(e.From); step.Count > 1 {
			p.print(tints[q.Colour()], "* Next: %s (0/%d) [%s]\n", step.Text, step.Count, step)
		} else {
			p.print(tints[q.Colour()], "* Next: %s [%s]\n", step.Text, step)
		}
	case journal.EndEvent:
		p.print(tints[q.Colour()], "* Quest done: %s (%v XP)\n", q.Title, e.Amount)
	case world.InventoryEvent:
		p.aside("* %+g %s", e.Amount, e.Text)
	case journal.TalkEndEvent:
		if p.left {
			p.aside("You walk away.")
		}
	}
}

// say types a line. The world stands still meanwhile, so that a slow reader is not walked away from.
func (p *player) say(e *world.Event) {
	p.lines++
	if p.print(bold, "%s", e.From); e.To != "" && e.To != "talk" {
		p.print(faint, " (%s)", e.To)
	}
	if p.print("", ": "); !p.Live {
		p.print("", "%s\n", e.Text)
		return
	}
	window, _ := journal.WindowOf(p.world.World, p.player)
	restore, letters, began := p.Raw(), []rune(e.Text), time.Now()
	shown, key := 0, noKey
	for ; shown < len(letters) && key == noKey; shown++ {
		key = p.key(time.After(time.Until(began.Add(time.Duration(window.Times[shown] * float64(time.Second))))))
		p.print("", "%c", letters[shown])
	}
	if p.print("", "%s", string(letters[shown:])); !window.AsksNext && !quits(key) {
		p.print(faint, " ▸")
		key = p.key(nil)
		p.write("\b\b  ")
	}
	restore()
	p.left = quits(key)
	p.print("", "\n")
}

// ask returns the number of a choice, from 0, unless the player has left.
func (p *player) ask(choices []string) (int, error) {
	for i, text := range choices {
		p.print("", "  %d. %s\n", i+1, text)
	}
	for !p.left {
		if len(p.choices) > 0 {
			given := p.choices[0]
			i, err := pick(choices, given)
			if p.choices = p.choices[1:]; err != nil {
				return 0, fmt.Errorf("%w %q: %w", ErrChoice, given, err)
			}
			p.print(faint, "> %s\n", choices[i])
			return i, nil
		}
		if p.Live {
			p.print("", "> ")
		}
		typed, more := p.line()
		i, err := pick(choices, typed)
		switch {
		case strings.EqualFold(typed, "q") || typed == "" && !more:
			p.left = true
		case err == nil && !p.Live:
			p.print(faint, "> %s\n", choices[i])
			fallthrough
		case err == nil:
			return i, nil
		case typed != "":
			p.aside("%v; q walks away", err)
		}
	}
	return 0, nil
}

// pick finds a choice by its number, its words, or the first of them.
func pick(choices []string, typed string) (int, error) {
	if n, err := strconv.Atoi(typed); err == nil && n >= 1 && n <= len(choices) {
		return n - 1, nil
	}
	var found []int
	for i, text := range choices {
		if strings.EqualFold(text, typed) {
			return i, nil
		} else if strings.HasPrefix(strings.ToLower(text), strings.ToLower(typed)) && typed != "" {
			found = append(found, i)
		}
	}
	if len(found) != 1 {
		return 0, fmt.Errorf("give a number from 1 to %d, or the words with which just one choice begins", len(choices))
	}
	return found[0], nil
}
