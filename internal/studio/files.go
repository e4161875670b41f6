package studio

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/lab/session"
)

// The reasons for which nothing is written.
var (
	errOutside = errors.New("the studio writes only inside a pack that is a folder, and not to a base or an archive")
	errChanged = errors.New("the file has changed on disk since it was read, so it is left as it is")
	errExists  = errors.New("there is a file of that name already")
)

// within opens the pack's folder that a path lies in. No link leads out of that.
func (s *Studio) within(path string) (*os.Root, string, error) {
	whole, err := filepath.Abs(path)
	for _, folder := range s.options.Folders {
		base, problem := filepath.Abs(folder)
		if name, outside := filepath.Rel(base, whole); cmp.Or(err, problem, outside) == nil && filepath.IsLocal(name) {
			root, err := os.OpenRoot(base)
			return root, name, err
		}
	}
	return nil, "", errOutside
}

// write replaces a file of a pack, whole or not at all, if it still holds what it held. With nil for that, it makes a new one.
// The packs are read again before it returns.
func (s *Studio) write(path string, held, data []byte) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	root, name, err := s.within(path)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }() // it holds nothing to lose
	draft, mode := filepath.Join(filepath.Dir(name), "."+filepath.Base(name)+".new"), fs.FileMode(0o666)
	if info, err := root.Lstat(name); err == nil && held == nil {
		return errExists
	} else if err == nil && (!info.Mode().IsRegular() || info.Mode().Perm()&0o200 == 0) {
		return errors.New("the file is read-only, or a link, so it is left as it is")
	} else if err == nil {
		mode = info.Mode().Perm()
	}
	if err := cmp.Or(root.MkdirAll(filepath.Dir(name), 0o777), root.WriteFile(draft, data, mode)); err != nil {
		return errors.Join(err, ignoreAbsence(root.Remove(draft)))
	}
	// As late as can be, so that an editor has no time to save in between.
	if now, err := root.ReadFile(name); held != nil && (err != nil || !bytes.Equal(now, held)) {
		return errors.Join(errChanged, root.Remove(draft))
	}
	if err := root.Rename(draft, name); err != nil {
		return errors.Join(err, root.Remove(draft))
	}
	s.reload()
	return nil
}

func ignoreAbsence(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// stamp tells by names, sizes and times whether anything in the packs has changed. It calls a function with each folder.
func (s *Studio) stamp(folder func(string)) string {
	var all strings.Builder
	for _, top := range s.options.Folders {
		_ = fs.WalkDir(os.DirFS(top), ".", func(name string, e fs.DirEntry, err error) error { // what cannot be read is for the check to report
			switch {
			case err != nil:
			case name != "." && strings.HasPrefix(e.Name(), ".") && e.IsDir():
				return fs.SkipDir
			case e.IsDir():
				folder(filepath.Join(top, name))
			case slices.Contains(readTypes, strings.ToLower(filepath.Ext(name))) && !strings.HasPrefix(e.Name(), "."):
				if info, err := os.Stat(filepath.Join(top, name)); err == nil {
					fmt.Fprintln(&all, name, info.Size(), info.ModTime().UnixNano())
				}
			}
			return nil
		})
	}
	return all.String()
}

// readTypes are those of the files that a pack is made of. An editor's backups are none of them.
var readTypes = []string{".json", ".png", ".map", ".glb", ".gltf", ".bin", ".jpg", ".jpeg", ".webp", ".gif", ".mp4", ".webm"}

// watchFiles reloads once the packs' folders have been quiet for a moment, since an editor saves in several steps.
func (s *Studio) watchFiles() {
	const quiet = 150 * time.Millisecond
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		s.tell(true, "Saved files will not be reloaded: "+err.Error())
		return
	}
	watch := func(folder string) {
		if err := watcher.Add(folder); ignoreAbsence(err) != nil {
			s.tell(true, fmt.Sprintf("Files that are saved in %s will not be reloaded: %v", folder, err))
		}
	}
	s.stamp(watch)
	go func() {
		defer func() { _ = watcher.Close() }() // the studio is over
		for settled := (<-chan time.Time)(nil); ; {
			select {
			case <-s.ctx.Done():
				return
			case <-watcher.Events:
				settled = time.After(quiet)
			case <-watcher.Errors: // some events were lost
				settled = time.After(quiet)
			case <-settled:
				s.stamp(watch) // a folder may be new
				s.reload()
			}
		}
	}()
}

// reload reads the packs again if a file has changed, and has the world carry on with them if it can.
func (s *Studio) reload() {
	s.changing.Lock()
	defer s.changing.Unlock()
	before := s.packs()
	if s.opened == nil || s.stamp(func(string) {}) == before.stamp {
		return
	} else if err := s.read(); err != nil {
		s.tell(true, "The packs cannot be opened: "+err.Error())
		return
	}
	now := s.packs()
	errs, _ := diag.Count(now.problems)
	changes, err := s.world().Reload(now.Content)
	switch faults, broken := errors.AsType[diag.Failure](err); {
	case errors.Is(err, session.ErrRecording):
		s.tell(errs > 0, "The packs are read again. The recording plays with them as they were.")
	case broken && len(faults) > 0:
		s.tell(true, fmt.Sprintf("The world keeps the last files that worked. %s: %s", faults[0].Span, faults[0].Message))
	case err != nil:
		s.tell(true, "The world keeps the last files that worked: "+err.Error())
	default:
		text := "Reloaded " + cmp.Or(strings.Join(changes.Files[:min(len(changes.Files), 3)], ", "), "the packs")
		for _, m := range changes.Missing {
			text += "; " + m.String()
		}
		if errs > 0 {
			text += ". The packs have errors: see Problems"
		}
		s.tell(errs > 0 || changes.Missing != nil, text+".")
	}
}
