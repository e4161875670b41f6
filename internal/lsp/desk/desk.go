// Package desk answers an editor's questions about packs whose files are being typed: what may stand here, what is this, and where else is it used.
//
// It knows no protocol. Paths are absolute, places are offsets in bytes, and lines end in "\n".
// One goroutine at a time may use a [Desk]; what [Desk.Check] returns may run beside it.
package desk

import (
	"cmp"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/form"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/lab/formats"
	"github.com/throng/throng/internal/lab/problems"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/packs"
)

// Desk is some packs, with unsaved text laid over their files.
type Desk struct {
	options  content.Options
	typed    map[string]string // by path
	sound    map[string]string // the last of each that was JSON
	archives map[archive]*pack.Pack
	places   []string // that the last opening asked for
	shelf    *shelf   // nil until it is needed
	values   observations
}

// archive is one state of a zip. The game's takes too long to open at every keystroke.
type archive struct {
	place      string
	size, time int64
}

// New returns a desk for some packs.
func New(options content.Options) *Desk {
	return &Desk{options: options, typed: map[string]string{}, sound: map[string]string{}, values: observations{}, archives: map[archive]*pack.Pack{}}
}

// Close releases the archives.
func (d *Desk) Close() (err error) {
	for _, p := range d.archives {
		err = errors.Join(err, p.Close())
	}
	return err
}

// Type says what a file now holds.
func (d *Desk) Type(path, text string) {
	if d.typed[path], d.values = text, (observations{}); isJSON(text) {
		d.sound[path] = text
	}
	if d.shelf == nil {
		return
	} else if f := d.shelf.byPath[path]; f == nil || f.format.Files == pack.SettingsFile {
		d.shelf = nil
	} else {
		f.set(text)
	}
}

// Drop says that a file holds what is on the disk.
func (d *Desk) Drop(path string) {
	delete(d.typed, path)
	delete(d.sound, path)
	d.Refresh()
}

// Refresh says that files on the disk have changed.
func (d *Desk) Refresh() { d.shelf, d.values = nil, observations{} }

// HasRoot reports whether a folder is the root of one of the packs. Another pack may lie within one.
func (d *Desk) HasRoot(folder string) bool {
	return slices.ContainsFunc(d.files().layers, func(p *pack.Pack) bool { return p.Folder() == folder })
}

// Holds reports whether a file lies in one of the packs or their bases, and whether that is a base.
func (d *Desk) Holds(path string) (holds, base bool) {
	for _, p := range slices.Backward(d.files().layers) {
		if strings.HasPrefix(path, p.Place+string(filepath.Separator)) {
			return true, p.Base
		}
	}
	return false, false
}

// Places returns where the packs and their bases lie, or should.
func (d *Desk) Places() []string { return d.files().places }

// Check opens the packs as they now are, and returns the job of finding their faults.
// A file that is no JSON yet has that fault alone, and the others still find it as it last was.
func (d *Desk) Check() (func() []diag.Diagnostic, error) {
	texts, syntax, torn := d.mended(), new(diag.Log), map[string]bool{}
	for path, text := range d.typed {
		if f := d.files().byPath[path]; f == nil || f.Pack.Base {
			texts[path] = text // a check may never read it
		} else if torn[path] = d.sound[path] != text || text == ""; torn[path] {
			texts[path] = cmp.Or(d.sound[path], texts[path])
			jsondoc.Parse(&diag.File{Path: path, Text: text}, syntax)
		}
	}
	c, err := d.open(d.options, texts)
	return func() []diag.Diagnostic {
		problems.Check(c)
		isLeftOut := func(d diag.Diagnostic) bool { return d.Code == diag.NothingToCheck || torn[d.Span.Path()] }
		return append(slices.DeleteFunc(c.Diagnostics(), isLeftOut), syntax.Sorted()...)
	}, err
}

// open returns content that needs no closing.
func (d *Desk) open(o content.Options, texts map[string]string) (*content.Content, error) {
	overlay := map[string][]byte{}
	for path, text := range texts {
		overlay[path] = []byte(text)
	}
	o.Opener = func(place string) (*pack.Pack, error) {
		var key archive
		if info, err := os.Stat(place); err == nil && !info.IsDir() {
			key = archive{place, info.Size(), info.ModTime().UnixNano()}
		}
		if p := d.archives[key]; p != nil {
			return p.With(overlay), nil
		}
		p, err := pack.Open(place)
		if err != nil {
			return nil, err
		} else if key.place != "" {
			d.archives[key] = p
		}
		return p.With(overlay), nil
	}
	d.places = nil
	return content.Open(o.Noting(&d.places))
}

// openSomehow does without a base that is not there, since the packs' own files are still worth helping with.
func (d *Desk) openSomehow(texts map[string]string) *content.Content {
	o := d.options
	c, err := d.open(o, texts)
	defer func(wanted []string) { d.places = wanted }(d.places)
	if o.Bases = []content.Source{{Place: "starter", Files: packs.Starter()}}; err != nil {
		c, err = d.open(o, texts)
	}
	if o.Packs = nil; err != nil {
		c, _ = d.open(o, nil) // the starter is built in
	}
	return c
}

// shelf is the packs' files, which are read when first needed.
type shelf struct {
	layers []*pack.Pack
	places []string
	book   *form.Book
	all    []*file // that have a format, and that no later one replaces
	byPath map[string]*file
	byID   map[string]map[string]*file // by sort, and by id in lower case
}

func (d *Desk) files() *shelf {
	if d.shelf != nil {
		return d.shelf
	}
	c := d.openSomehow(d.mended())
	s := &shelf{layers: c.Layers(), places: d.places, book: formats.Describe(c), byPath: map[string]*file{}, byID: map[string]map[string]*file{}}
	for _, format := range formats.All {
		for _, p := range s.layers {
			for _, e := range format.In(p) {
				f := s.file(e)
				if f.format, f.form = format, s.book.Named(format.Noun); formats.Folders[format.Noun] == "" && !isOff(e) {
					s.all = append(s.all, f)
				}
			}
		}
		named := s.named(format.Noun)
		for _, id := range slices.Sorted(maps.Keys(named)) {
			s.all = append(s.all, named[id])
		}
	}
	for path, text := range d.typed {
		if f := s.byPath[path]; f != nil {
			f.set(text)
		}
	}
	d.shelf = s
	return s
}

func isOff(e pack.Entry) bool { return strings.HasPrefix(e.ID, "!") }

func (s *shelf) file(e pack.Entry) *file {
	if s.byPath[e.Path()] == nil {
		s.byPath[e.Path()] = &file{Entry: e}
	}
	return s.byPath[e.Path()]
}

// named returns the files of a sort whose ids are their names.
func (s *shelf) named(sort string) map[string]*file {
	if folder := formats.Folders[sort]; folder != "" && s.byID[sort] == nil {
		s.byID[sort] = map[string]*file{}
		for _, p := range s.layers {
			for _, e := range p.List(folder) {
				if !isOff(e) {
					s.byID[sort][strings.ToLower(e.ID)] = s.file(e)
				}
			}
		}
	}
	return s.byID[sort]
}
