package studio

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/lab/session"
	"github.com/throng/throng/internal/prose"
	"github.com/throng/throng/internal/watch"
)

// places are where the files are that the studio reads again when they change.
func (s *Studio) places() watch.Places {
	return append(slices.Clone(s.options.Folders), s.options.Loose)
}

func (s *Studio) watchFiles() {
	go func() {
		for seen := s.places().Wait(s.ctx, nil); seen != nil; seen = s.places().Wait(s.ctx, seen) {
			s.reload()
		}
	}()
}

// reload reads the packs again if a file has changed, and has the world carry on with them if it can.
func (s *Studio) reload() {
	s.changing.Lock()
	defer s.changing.Unlock()
	if s.opened == nil {
		return
	}
	files := s.places().Stamp().Changes(s.stamp)
	if len(files) == 0 {
		return
	}
	defer s.release()
	changes, err := s.carryOn()
	errs, _ := diag.Count(s.packs().problems)
	switch faults, broken := errors.AsType[diag.Failure](err); {
	case errors.Is(err, session.ErrRecording):
		s.tell(errs > 0, "The packs are read again. The recording plays with them as they were.")
	case broken && len(faults) > 0:
		s.tell(true, fmt.Sprintf("The world keeps the last files that worked. %s: %s", filepath.Base(faults[0].Span.String()), faults[0].Message))
	case err != nil:
		s.tell(true, "The world keeps the last files that worked: "+err.Error())
	default:
		s.tell(errs > 0 || len(changes.Missing) > 0, reloaded(files, changes, s.world().Status().Name, errs > 0))
	}
}

func (s *Studio) carryOn() (_ *engine.Changes, err error) {
	defer survive(&err)
	if err := s.read(); err != nil {
		return nil, err
	}
	// A base's file would stand in for one that is half written, so the world waits for any that it has seen whole.
	var running []diag.Diagnostic
	s.world().Look(func(w *engine.World) { running = w.Content.Diagnostics() })
	for _, d := range s.packs().problems {
		if d.Code == diag.Syntax && d.Severity == diag.Error &&
			!slices.ContainsFunc(running, func(old diag.Diagnostic) bool { return old.Code == d.Code && old.Span.Path() == d.Span.Path() }) {
			return nil, diag.Failure{d}
		}
	}
	return s.world().Reload(s.packs().Content)
}

// reloaded words how it went.
func reloaded(files []string, changes *engine.Changes, scenario string, faulty bool) string {
	text := "Reloaded " + prose.First(files, 3)
	for _, m := range changes.Missing {
		text += "; " + m.String()
	}
	if faulty {
		text += ". The packs have errors: see Problems"
	} else if slices.ContainsFunc(files, func(name string) bool { return strings.EqualFold(path.Base(name), scenario+".json") }) {
		text += ". Start again to see the scenario as it is now"
	}
	return text + "."
}
