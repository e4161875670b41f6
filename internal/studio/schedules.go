package studio

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/lab/amend"
	"github.com/throng/throng/internal/lab/timeline"
	"github.com/throng/throng/internal/mind/schedule/town"
)

// scheduleCall is what the editor's calls take. The page keeps the draft, so edits outlast a reload of the packs.
type scheduleCall struct {
	Draft  amend.Draft
	On     amend.Occasion
	Follow bool // the world's moment takes the place of the occasion's
	Edit   amend.Edit
}

// scheduleTown is everyone's day, and the calendar to pick another from.
type scheduleTown struct {
	Rows  []amend.Row `json:"rows"`
	Dates []string    `json:"dates"` // names worth offering
	Stale []string    `json:"stale"` // edited files that have changed on disk
}

// scheduleSaving is how far a save came.
type scheduleSaving struct {
	Saved   []string `json:"saved"`
	Problem string   `json:"problem"`
}

func (s *Studio) serveSchedules() {
	editors := &memo[nothing, *amend.Editor]{most: 1}
	serve := func(name string, do func(*amend.Editor, *scheduleCall) (any, error)) {
		answer(s, "schedule-"+name, func(_ context.Context, in scheduleCall) (_ any, err error) {
			defer survive(&err)
			packs := s.packs()
			e, err := editors.get(packs, nothing{}, func() (*amend.Editor, error) { return amend.New(packs.Content, s.scheduleLock), nil })
			if err != nil {
				return nil, err
			}
			if in.Follow {
				in.On.Running = s.scheduleMoment(packs, in.On.Schedule)
			}
			return do(e, &in)
		})
	}
	serve("town", func(e *amend.Editor, in *scheduleCall) (any, error) {
		state, err := e.Open(in.Draft)
		if err != nil {
			return nil, err
		}
		rows, err := state.Rows(in.On)
		return scheduleTown{rows, state.Dates(), e.Stale(in.Draft)}, err
	})
	serve("day", func(e *amend.Editor, in *scheduleCall) (any, error) { return e.View(in.Draft, in.On) })
	serve("try", func(e *amend.Editor, in *scheduleCall) (any, error) { return e.Try(in.Draft, in.On, in.Edit) })
	serve("carry", func(e *amend.Editor, in *scheduleCall) (any, error) { return e.Carry(in.Draft) })
	serve("date", func(e *amend.Editor, in *scheduleCall) (any, error) {
		state, err := e.Open(amend.Draft{})
		if err != nil {
			return nil, err
		}
		return state.Date(in.On)
	})
	serve("save", func(e *amend.Editor, in *scheduleCall) (any, error) { return s.saveSchedules(e, in.Draft), nil })
}

// scheduleLock says why a file cannot be edited, or returns "".
func (s *Studio) scheduleLock(file *diag.File) string {
	if file.Base {
		return "it belongs to a base: copy its file into your pack's Schedules folder, and edit that"
	}
	root, name, err := s.within(file.Path)
	if err != nil {
		return "it lies in an archive: unpack that into a folder, and open the studio there"
	}
	defer func() { _ = root.Close() }() // it was only read
	if info, err := root.Lstat(name); err != nil || !info.Mode().IsRegular() || info.Mode().Perm()&0o200 == 0 {
		return "its file is read-only, or is reached through a link"
	}
	return ""
}

// scheduleMoment returns that of the world which is shown. If the schedule's NPC is there, its facts, friends and company count too.
func (s *Studio) scheduleMoment(packs *shelf, id string) (q *timeline.Query) {
	npc := id
	if found := packs.Book().Schedule(id); found != nil {
		npc = found.NpcID
	}
	s.world().Look(func(w *engine.World) {
		q = &timeline.Query{Minute: town.MinuteOfDay(w.World), DayLength: w.DayLength()}
		q.Day, q.Seed, q.Weather = w.Day(), w.Seed(), w.Word(w.Weather())
		who := w.Called(npc)
		for b := range w.Bodies {
			if own := town.ScheduleOf(w.SpeciesOf(&b.View)); !w.Has(who) && own != nil && strings.EqualFold(own.ID, id) {
				who = b.ID
			}
		}
		if c, minute, err := town.CircumstancesOf(w.World, who); err == nil {
			q.Circumstances, q.Minute = c, minute
		}
	})
	return q
}

// saveSchedules writes nothing if it can tell beforehand that one of the files cannot be written.
func (s *Studio) saveSchedules(e *amend.Editor, d amend.Draft) scheduleSaving {
	done := scheduleSaving{Saved: []string{}}
	files, err := e.Accept(d)
	if stale := e.Stale(d); len(stale) > 0 {
		err = fmt.Errorf("%s: %w", filepath.Base(stale[0]), errChanged)
	}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		if err != nil {
			break
		} else if err = s.write(path, d.Held[path], files[path]); err != nil {
			err = fmt.Errorf("%s: %w", filepath.Base(path), err)
		} else {
			done.Saved = append(done.Saved, path)
		}
	}
	if err != nil {
		done.Problem = err.Error()
	}
	return done
}
