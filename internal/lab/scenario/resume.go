package scenario

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/throng/throng/internal/archive"
	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/lab/bot"
	"github.com/throng/throng/internal/mind/schedule/town"
	"github.com/throng/throng/internal/world"
)

// runPart is the part of a save that holds a [savedRun].
const runPart archive.Name = "run."

// savedRun is what a run has beside its world: whom its script's names mean, and what its bots know.
type savedRun struct {
	entries []savedEntry
	late    []arrival
	crew    *bot.Saved
}

type savedEntry struct {
	name     string
	ids      []world.ID
	numbered bool
}

// Save writes the run as it ended, for [Scenario.Resume]. More is as for [engine.World.Save].
func (r *Result) Save(to io.Writer, more func(*archive.Writer) error) error {
	c := r.run.cast
	saved := savedRun{late: c.late, crew: r.run.crew.Saved()}
	for _, name := range c.names {
		saved.entries = append(saved.entries, savedEntry{name, c.ids[name], c.numbered[name]})
	}
	return r.run.world.Save(to, func(file *archive.Writer) error {
		if err := file.Write(runPart, 0, &saved); err != nil || more == nil {
			return err
		}
		return more(file)
	})
}

// Unscripted returns a scenario in which nothing is done, for resuming a world that has none.
func Unscripted(c *content.Content, name string) *Scenario {
	return &Scenario{file: file{Duration: DefaultDuration}, Name: name, content: c, quests: c.Quests()}
}

// Resume carries on with a world that was loaded from a save: with the rest of the script, and the bots as they were.
// It runs for the options' Duration, or else to the scenario's end or, if that has passed, for as long again. Expect is not judged.
func (s *Scenario) Resume(ctx context.Context, w *engine.World, save *archive.Reader, o Options) (*Result, error) {
	r := &run{Result: &Result{Scenario: s, Seed: w.Seed()}, options: o, world: w, crew: bot.NewCrew(w.World),
		cast: &cast{ids: map[string][]world.ID{}, numbered: map[string]bool{}}}
	var saved savedRun
	found, err := save.Find(runPart, &saved)
	if err != nil {
		return nil, err
	} else if !found {
		saved.entries = entriesOf(w)
	} else if saved.crew != nil {
		if r.crew, err = saved.crew.Load(w.World, r.wanted); err != nil {
			return nil, fmt.Errorf("%w: %w", archive.ErrDamaged, err)
		}
	}
	r.crew.Guide(w)
	for _, e := range saved.entries {
		r.cast.names, r.cast.ids[e.name], r.cast.numbered[e.name] = append(r.cast.names, e.name), e.ids, e.numbered
	}
	r.cast.late, r.story = saved.late, newStory(w, r.cast)
	r.story.catchUp(saved.late)
	end := w.Ticks(float64(s.Duration))
	if o.Duration != nil || end <= w.Tick() {
		end = w.Tick() + w.Ticks(*cmp.Or(o.Duration, new(float64(s.Duration))))
	}
	return r.toEnd(ctx, end)
}

// entriesOf makes up a cast from the names in a world that no scenario has saved.
func entriesOf(w *engine.World) (entries []savedEntry) {
	numbers := map[string]int{}
	for b := range w.Bodies {
		if b.Class == world.Item {
			continue
		}
		name, _, numbered := strings.Cut(w.Name(b.ID), "#")
		if _, known := numbers[name]; !known {
			numbers[name], entries = len(entries), append(entries, savedEntry{name: name, numbered: numbered})
		}
		entries[numbers[name]].ids = append(entries[numbers[name]].ids, b.ID)
	}
	return entries
}

// catchUp learns what the events from before a save would have told.
func (s *story) catchUp(late []arrival) {
	w := s.world
	for _, a := range slices.DeleteFunc(slices.Clone(late), func(a arrival) bool { return !w.Has(a.id) || s.members[a.id] != nil }) {
		s.admit(a.id, a.name, w.SpeciesOf(&w.Body(a.id).View).Name, w.Tick())
	}
	for id, m := range s.members {
		if status, err := town.StatusOf(w.World, id); err == nil && m.day != nil {
			if m.begin(cmp.Or(status.Interruption, status.Block.ID), w.Tick()); status.Interruption != "" {
				m.doing.interruptions = 1
			}
		}
	}
}
