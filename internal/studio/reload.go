package studio

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/lab/session"
)

// stamp is the size and the time of each file of the packs.
type stamp map[stamped][2]int64

// stamped is a file's name in a pack's folder.
type stamped struct{ folder, name string }

// changes names the files in which two stamps differ.
func (s stamp) changes(other stamp) []string {
	names := map[string]bool{}
	for _, side := range [...]stamp{s, other} {
		for file := range side {
			if s[file] != other[file] {
				names[file.name] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(names))
}

// readTypes are those of the files that a pack is made of. An editor's backups are none of them.
var readTypes = []string{".json", ".png", ".map", ".glb", ".gltf", ".bin", ".jpg", ".jpeg", ".webp", ".gif", ".mp4", ".webm"}

// survey stamps the files, and calls a function with each folder. What cannot be read is for the check to report.
func (s *Studio) survey(folder func(string)) stamp {
	all, seen := stamp{}, map[string]bool{}
	var walk func(top, within string, linked bool)
	walk = func(top, within string, linked bool) {
		place := resolved(filepath.Join(top, within))
		if seen[place] {
			return
		}
		seen[place] = true
		folder(place)
		entries, _ := os.ReadDir(place)
		for _, e := range entries {
			read := slices.Contains(readTypes, strings.ToLower(path.Ext(e.Name())))
			if strings.HasPrefix(e.Name(), ".") || !read && e.Type()&(fs.ModeDir|fs.ModeSymlink) == 0 {
				continue
			} else if info, err := os.Stat(filepath.Join(place, e.Name())); err == nil && info.IsDir() && (e.IsDir() || !linked) {
				walk(top, path.Join(within, e.Name()), linked || !e.IsDir()) // one link deep, as packs are read
			} else if err == nil && read {
				all[stamped{top, path.Join(within, e.Name())}] = [2]int64{info.Size(), info.ModTime().UnixNano()}
			}
		}
	}
	for _, top := range s.options.Folders {
		walk(top, "", false)
	}
	if info, err := os.Stat(s.options.Loose); err == nil && !seen[resolved(filepath.Dir(s.options.Loose))] {
		folder(filepath.Dir(s.options.Loose))
		all[stamped{name: info.Name()}] = [2]int64{info.Size(), info.ModTime().UnixNano()}
	}
	return all
}

// watchFiles reloads once the packs' folders have been quiet for a moment, since an editor saves in several steps.
// It also looks now and then, for what the system does not report: a shared disk, a link's file, a folder that was replaced whole.
func (s *Studio) watchFiles() {
	const quiet, rest = 150 * time.Millisecond, 2 * time.Second
	var events <-chan fsnotify.Event
	var lost <-chan error
	watch, stop := func(string) {}, func() error { return nil }
	if watcher, err := fsnotify.NewWatcher(); err == nil {
		events, lost, stop = watcher.Events, watcher.Errors, watcher.Close
		watch = func(folder string) { _ = watcher.Add(folder) } // or else it is only looked at
	}
	s.survey(watch)
	go func() {
		defer func() { _ = stop() }() // the studio is over
		for due := time.NewTimer(quiet); ; {
			select {
			case <-s.ctx.Done():
				return
			case e := <-events:
				// Another kind of file, such as a log, may never be quiet.
				if kind := strings.ToLower(filepath.Ext(e.Name)); !e.Has(fsnotify.Write) || slices.Contains(readTypes, kind) {
					due.Reset(quiet)
				}
			case <-lost: //nolint:errcheck,nolintlint // whichever events those were, the survey finds what changed
				due.Reset(quiet)
			case <-due.C:
				began := time.Now()
				now := s.survey(watch) // a folder may be new
				due.Reset(max(rest, 50*time.Since(began)))
				s.reloadUnless(now)
			}
		}
	}()
}

// reload reads the packs again if a file has changed, and has the world carry on with them if it can.
func (s *Studio) reload() { s.reloadUnless(nil) }

// reloadUnless does nothing if a stamp is that of the last reading.
func (s *Studio) reloadUnless(same stamp) {
	s.changing.Lock()
	defer s.changing.Unlock()
	if s.opened == nil || same != nil && maps.Equal(same, s.stamp) {
		return
	}
	files := s.survey(func(string) {}).changes(s.stamp)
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
	const named = 3
	text := "Reloaded " + strings.Join(files[:min(len(files), named)], ", ")
	if len(files) > named {
		text += fmt.Sprintf(" and %d more", len(files)-named)
	}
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
