// Package amend edits the times and locations of schedules' blocks in their authors' own text.
//
// A [Draft] is the files as they were read, and the values that are to differ. It is plain data, so whoever edits keeps it,
// and undoes an edit by going back to the draft before. [Editor.Open] reads and checks the packs as a draft would leave them,
// with the reader and the check that everything else uses. [Editor.Try] makes the next draft, or refuses. Nothing here writes a file.
package amend

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/lab/timeline"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/mind/schedule/audit"
	"github.com/throng/throng/internal/pack"
)

// The keys that can be edited.
const (
	startKey    = "StartTime"
	endKey      = "EndTime"
	locationKey = "LocationId"
)

// Draft is some edits that are not saved. The zero Draft has none.
type Draft struct {
	Held   map[string][]byte `json:"held"` // by path: what each edited file held when it was read
	Values []Value           `json:"values"`
}

// Value is one that an entry of a file is to have.
type Value struct {
	File string `json:"file"`
	// Entry is the way there from the file's root: keys, and the ids of lists' entries.
	Entry []string `json:"entry"`
	Key   string   `json:"key"`
	To    string   `json:"to"` // a time is as "08:30"

	// For people.
	Block string `json:"block"`
	Rule  string `json:"rule,omitempty"`
	From  string `json:"from"`
}

// Files returns what the edited files are to hold, by path.
func (d Draft) Files() (map[string][]byte, error) {
	files := map[string][]byte{}
	for _, v := range d.Values {
		if files[v.File] == nil {
			files[v.File] = d.Held[v.File]
		}
		t, err := parse(v.File, files[v.File])
		if err == nil {
			files[v.File], err = t.with(v)
		}
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

// Stale lists the edited files that no longer hold what they did.
func (e *Editor) Stale(d Draft) []string {
	stale := []string{}
	for _, path := range slices.Sorted(maps.Keys(d.Held)) {
		if now, err := e.read(path); err != nil || !bytes.Equal(now, d.Held[path]) {
			stale = append(stale, path)
		}
	}
	return stale
}

// Carry returns a draft with the same values, on the files as they are now.
func (e *Editor) Carry(d Draft) (Draft, error) {
	next := Draft{Held: map[string][]byte{}}
	for _, v := range d.Values {
		data, err := e.read(v.File)
		if err != nil {
			return d, err
		}
		t, err := parse(v.File, data)
		if err != nil {
			return d, err
		}
		if old := member(t.find(v.Entry), v.Key); old != nil {
			v.From = plain(old)
		}
		if !t.has(v) {
			next.Held[v.File], next.Values = data, append(next.Values, v)
		}
	}
	_, err := e.Accept(next)
	return next, err
}

// Accept returns the files to write for a draft, unless it brings a fault to the packs as they are now.
func (e *Editor) Accept(d Draft) (map[string][]byte, error) {
	saved, err := e.Open(Draft{})
	if err != nil {
		return nil, err
	}
	next, err := e.Open(d)
	if err != nil {
		return nil, err
	}
	if refused := next.refusals(saved); refused != nil {
		return nil, fmt.Errorf("with the edits, %s (%s)", refused[0].Message, refused[0].Source)
	}
	return d.Files()
}

// Editor tries drafts on some packs. It is safe for concurrent use.
type Editor struct {
	content *content.Content
	locked  func(*diag.File) string

	mutex  sync.Mutex
	saved  *State
	recent []*State
}

// New returns an editor. Locked says why a file cannot be written, or returns "".
func New(c *content.Content, locked func(*diag.File) string) *Editor {
	return &Editor{content: c, locked: locked}
}

// read returns what a file of a Schedules folder holds now. A draft can name no other.
func (e *Editor) read(path string) ([]byte, error) {
	for _, p := range e.content.Layers() {
		for _, entry := range p.List(schedule.SchedulesFolder) {
			if entry.Path() == path {
				return entry.Bytes()
			}
		}
	}
	return nil, fmt.Errorf("%s is no longer among the schedules", filepath.Base(path))
}

// State is the schedules as a draft would leave them. It never changes.
type State struct {
	Book *schedule.Book

	editor *Editor
	key    string
	faults []diag.Diagnostic
}

// Open reads and checks the schedules with a draft laid over their files.
func (e *Editor) Open(d Draft) (*State, error) {
	const kept = 6
	key, err := json.Marshal(d)
	if err = cmp.Or(e.content.SettingsErr(), err); err != nil {
		return nil, err
	}
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if len(d.Values) == 0 {
		if e.saved == nil {
			e.saved = e.judge(nil)
		}
		return e.saved, nil
	}
	i := slices.IndexFunc(e.recent, func(s *State) bool { return s.key == string(key) })
	if i < 0 {
		files, err := d.Files()
		if err != nil {
			return nil, err
		}
		i, e.recent = len(e.recent), append(e.recent, e.judge(files))
		e.recent[i].key = string(key)
	}
	s := e.recent[i]
	e.recent = slices.Insert(slices.Delete(e.recent, i, i+1), 0, s)
	e.recent = e.recent[:min(len(e.recent), kept)]
	return s, nil
}

func (e *Editor) judge(files map[string][]byte) *State {
	var packs []*pack.Pack
	for _, p := range e.content.Layers() {
		packs = append(packs, p.With(files))
	}
	var log diag.Log
	book := e.content.Book().Reread(packs, &log)
	audit.Check(book, e.content.DayLength(), &log)
	return &State{Book: book, editor: e, faults: log.Sorted()}
}

// Fault is something that the reader or the check finds.
type Fault struct {
	Error   bool            `json:"error"`
	Code    diag.Code       `json:"code"`
	Message string          `json:"message"`
	Source  timeline.Source `json:"source"`
}

func faultOf(d diag.Diagnostic) Fault {
	return Fault{d.Severity == diag.Error, d.Code, d.Message, timeline.SourceOf(d.Span)}
}

// beyond returns the faults that another state lacks. Words gives the part of a message by which a fault is known again.
func (s *State) beyond(other *State, words func(string) string) (faults []Fault) {
	known := map[Fault]int{}
	key := func(d diag.Diagnostic) Fault {
		return Fault{d.Severity == diag.Error, d.Code, words(d.Message), timeline.Source{File: d.Span.Path()}}
	}
	for _, d := range other.faults {
		known[key(d)]++
	}
	for _, d := range s.faults {
		if known[key(d)]--; known[key(d)] < 0 {
			faults = append(faults, faultOf(d))
		}
	}
	return faults
}

// refusals returns the errors and overlaps that another state lacks. One whose times alone differ is the same, so it can be mended in steps.
func (s *State) refusals(before *State) (refused []Fault) {
	timeless := func(message string) string {
		return strings.Join(slices.DeleteFunc(strings.Fields(message), func(word string) bool {
			return unicode.IsDigit([]rune(strings.TrimPrefix(word, "(") + " ")[0])
		}), " ")
	}
	for _, f := range s.beyond(before, timeless) {
		if f.Error || f.Code == diag.Overlap {
			refused = append(refused, f)
		}
	}
	return refused
}

// news returns the faults that another state lacks.
func (s *State) news(before *State) []Fault {
	return s.beyond(before, func(message string) string { return message })
}
