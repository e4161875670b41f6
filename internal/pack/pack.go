// Package pack opens folders, zips and jars of content, and layers their files by id.
//
// Opening a pack and listing its folders reads no file, so that an archive of
// gigabytes costs only the entries that are asked for.
package pack

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// SettingsFile is the name of a pack's optional settings.
const SettingsFile = "throng.json"

// landmarks are what the root of a pack is known by.
var landmarks = []string{"Server", "Schedules", "Locations", "Activities", "Monsters", "Crowds", "Quests", "Art", "Maps", "Scenarios", SettingsFile}

// ErrNoPack says that a place exists, but holds no pack.
var ErrNoPack = errors.New("is not a pack: it has no Server, Maps or Scenarios folder, nor another that Throng reads")

// Pack is one layer of content.
type Pack struct {
	Place string // as the user named it
	Base  bool   // loaded for others to build on
	// Spare marks a base that only fills what the other packs leave open.
	Spare bool

	files   fs.FS
	root    string // within files
	archive io.Closer
}

// Open opens the folder, zip or jar at place.
func Open(place string) (*Pack, error) {
	info, err := os.Stat(place)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("pack %s: no such folder or file", place)
	} else if err != nil {
		return nil, fmt.Errorf("pack %s: %w", place, err)
	}
	if info.IsDir() {
		return FromFS(place, os.DirFS(place))
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("pack %s: a pack is a folder, a .zip or a .jar", place)
	}
	archive, err := zip.OpenReader(place)
	if err != nil {
		return nil, fmt.Errorf("pack %s: a pack is a folder, a .zip or a .jar (%w)", place, err)
	}
	archive.File = tidy(archive.File)
	p, err := FromFS(place, archive)
	if err != nil {
		return nil, errors.Join(err, archive.Close())
	}
	p.archive = archive
	return p, nil
}

// tidy mends what would keep package zip from listing a whole folder: a name
// given twice, as build tools do, and a folder's name that ends in a backslash.
func tidy(files []*zip.File) []*zip.File {
	last := make(map[string]*zip.File, len(files))
	for _, f := range files {
		f.Name = strings.ReplaceAll(f.Name, `\`, "/")
		last[path.Clean(f.Name)] = f
	}
	return slices.DeleteFunc(files, func(f *zip.File) bool { return last[path.Clean(f.Name)] != f })
}

// FromFS opens the pack in files. Diagnostics name its files as lying under place.
func FromFS(place string, files fs.FS) (*Pack, error) {
	p := &Pack{Place: place, files: files}
	roots := []string{".", "Assets", "src/main/resources"}
	if _, zipped := files.(*zip.ReadCloser); zipped {
		// Zipping a folder, instead of what is in it, is an easy slip.
		for _, top := range p.entries(".") {
			roots = append(roots, top.Name(), top.Name()+"/Assets", top.Name()+"/src/main/resources")
		}
	}
	// The game's folder outranks the rest: a project may have an Art folder of its own beside src.
	for _, marks := range [][]string{landmarks[:1], landmarks[1:]} {
		for _, root := range roots {
			found, ok := p.find(".", root)
			if p.root = found; ok && slices.ContainsFunc(marks, p.isLandmark) {
				return p, nil
			}
		}
	}
	return nil, fmt.Errorf("%s %w", place, ErrNoPack)
}

// isLandmark keeps a Go project's "server" or "maps" package from passing for a pack's folder.
func (p *Pack) isLandmark(name string) bool {
	if found := p.Has(name); !found || name == SettingsFile {
		return found
	}
	// Only a listing tells the spelling where the file system ignores letter case.
	spelled := slices.ContainsFunc(p.entries(p.root), func(e fs.DirEntry) bool { return e.Name() == name && !e.Type().IsRegular() })
	return spelled || p.Has("Server/NPC") || len(p.List(name)) > 0
}

// Close releases the archive, if the pack is one.
func (p *Pack) Close() error {
	if p.archive == nil {
		return nil
	}
	return p.archive.Close()
}

// IsFolder reports whether the pack is a folder on disk, in which files can be written.
func (p *Pack) IsFolder() bool {
	info, err := os.Stat(p.Place)
	return err == nil && info.IsDir()
}

// Folder returns the folder on disk that paths in the pack's settings start from.
func (p *Pack) Folder() string {
	if p.archive != nil {
		return filepath.Dir(p.Place)
	}
	return filepath.Join(p.Place, filepath.FromSlash(p.root))
}

// Has reports whether the pack has a file or folder at the path under its root.
func (p *Pack) Has(name string) bool {
	_, ok := p.find(p.root, name)
	return ok
}

// File returns the file at the path under the pack's root.
func (p *Pack) File(name string) (Entry, bool) {
	found, ok := p.find(p.root, name)
	return p.entry(found), ok
}

// List returns the JSON files in and below a folder of the pack, ordered by path.
func (p *Pack) List(folder string) []Entry {
	found, ok := p.find(p.root, folder)
	if !ok {
		return nil
	}
	var list []Entry
	for _, name := range p.below(found, ".json") {
		list = append(list, p.entry(name))
	}
	return list
}

// below returns the names of the files with some endings in and below a folder, in order.
func (p *Pack) below(found string, endings ...string) (list []string) {
	var walk func(folder string, linked bool)
	walk = func(folder string, linked bool) {
		entries, err := fs.ReadDir(p.files, folder)
		if err != nil && (folder != found || p.hasFolder(folder)) {
			list = append(list, folder) // reading it reports why
		}
		for _, e := range entries {
			name := path.Join(folder, e.Name())
			switch {
			case strings.HasPrefix(e.Name(), "."): // editors' and file managers' own files
			case e.IsDir():
				walk(name, linked)
			case slices.Contains(endings, strings.ToLower(path.Ext(name))):
				list = append(list, name)
			case e.Type()&fs.ModeSymlink != 0 && !linked && p.hasFolder(name): // one link deep, so never in a circle
				walk(name, true)
			}
		}
	}
	walk(found, false)
	slices.Sort(list)
	return list
}

func (p *Pack) hasFolder(name string) bool {
	info, err := fs.Stat(p.files, name)
	return err == nil && info.IsDir()
}

// find follows a path in any letter case, as Windows does.
func (p *Pack) find(from, name string) (string, bool) {
	for part := range strings.SplitSeq(name, "/") {
		if _, err := fs.Stat(p.files, path.Join(from, part)); err != nil {
			entries := p.entries(from)
			i := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return strings.EqualFold(e.Name(), part) })
			if i < 0 {
				return "", false
			}
			part = entries[i].Name()
		}
		from = path.Join(from, part)
	}
	return from, true
}

func (p *Pack) entries(folder string) []fs.DirEntry {
	entries, _ := fs.ReadDir(p.files, folder) // what cannot be listed holds nothing to find
	return entries
}

// Holding returns the folder of the pack that a file lies in, or "".
func Holding(file string) string {
	folder := filepath.Dir(file)
	absolute, err := filepath.Abs(folder)
	if err != nil {
		return ""
	}
	for own := true; absolute != filepath.Dir(absolute); own = false {
		if strings.EqualFold(filepath.Base(absolute), "Scenarios") {
			return filepath.Join(folder, "..")
		}
		if _, err := FromFS(folder, os.DirFS(folder)); own && err == nil {
			return folder
		}
		folder, absolute = filepath.Join(folder, ".."), filepath.Dir(absolute)
	}
	return ""
}
