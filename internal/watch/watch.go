// Package watch tells when the files of packs have changed on a disk.
package watch

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
)

// Places are folders, with all that is under them, and single files. What cannot be read is passed over: a check reports it.
type Places []string

// Stamp is the size and the time of each file.
type Stamp map[stamped][2]int64

// stamped is a file's name in one of the places.
type stamped struct{ place, name string }

// Changes names the files in which two stamps differ.
func (s Stamp) Changes(other Stamp) []string {
	names := map[string]bool{}
	for _, side := range [...]Stamp{s, other} {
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

func isRead(name string) bool { return slices.Contains(readTypes, strings.ToLower(filepath.Ext(name))) }

// Stamp stamps the files. Take it before they are read, so that no change falls between the two.
func (p Places) Stamp() Stamp { return p.survey(func(string) {}) }

// survey stamps the files, and calls a function with each folder.
func (p Places) survey(folder func(string)) Stamp {
	all, seen := Stamp{}, map[string]bool{}
	var walk func(top, within string, linked bool)
	walk = func(top, within string, linked bool) {
		place, err := filepath.EvalSymlinks(filepath.Join(top, within))
		if place, _ = filepath.Abs(place); err != nil || seen[place] {
			return
		}
		seen[place] = true
		folder(place)
		entries, _ := os.ReadDir(place)
		for _, e := range entries {
			read := isRead(e.Name())
			if strings.HasPrefix(e.Name(), ".") || !read && e.Type()&(fs.ModeDir|fs.ModeSymlink) == 0 {
				continue
			} else if info, err := os.Stat(filepath.Join(place, e.Name())); err == nil && info.IsDir() && (e.IsDir() || !linked) {
				walk(top, path.Join(within, e.Name()), linked || !e.IsDir()) // one link deep, as packs are read
			} else if err == nil && read {
				all[stamped{top, path.Join(within, e.Name())}] = [2]int64{info.Size(), info.ModTime().UnixNano()}
			}
		}
	}
	for _, top := range p {
		info, err := os.Stat(top)
		if err != nil {
			continue
		} else if info.IsDir() {
			walk(top, "", false)
		} else if around, _ := filepath.Abs(filepath.Dir(top)); !seen[around] || !isRead(top) {
			folder(around)
			all[stamped{top, info.Name()}] = [2]int64{info.Size(), info.ModTime().UnixNano()}
		}
	}
	return all
}

// Wait returns the files' stamp once it differs from an earlier one, or nil when the context ends.
// It waits until they have been quiet for a moment, since an editor saves in several steps.
// It also looks now and then, for what the system does not report: a shared disk, a link's file, a folder that was replaced whole.
func (p Places) Wait(ctx context.Context, since Stamp) Stamp {
	const quiet, rest = 150 * time.Millisecond, 2 * time.Second
	var events <-chan fsnotify.Event
	var lost <-chan error
	watch := func(string) {}
	if watcher, err := fsnotify.NewWatcher(); err == nil {
		defer func() { _ = watcher.Close() }() // nothing more is wanted of it
		events, lost = watcher.Events, watcher.Errors
		watch = func(folder string) { _ = watcher.Add(folder) } // or else it is only looked at
	}
	p.survey(watch)
	for due := time.NewTimer(quiet); ; {
		select {
		case <-ctx.Done():
			return nil
		case e := <-events:
			// Another kind of file, such as a log, may never be quiet.
			if !e.Has(fsnotify.Write) || isRead(e.Name) {
				due.Reset(quiet)
			}
		case <-lost: //nolint:errcheck,nolintlint // whichever events those were, the survey finds what changed
			due.Reset(quiet)
		case <-due.C:
			began := time.Now()
			if now := p.survey(watch); !maps.Equal(now, since) { // a folder may be new
				return now
			}
			due.Reset(max(rest, 50*time.Since(began)))
		}
	}
}
