package pack

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
)

// Index is one folder of several packs, by id. Ids ignore letter case.
type Index struct {
	// Skip tells which files to treat as absent, once read. It may be nil.
	Skip func(*jsondoc.Value) bool

	layers map[string][]Entry // earliest first
	read   map[string]*Document
	ahead  map[Entry]func() *jsondoc.Value
	ids    []string
	held   bool
}

// Document is the file that stands for an id.
type Document struct {
	Entry
	Root     *jsondoc.Value // nil if no file with the id could be read
	Replaces bool           // an earlier pack has the id too
}

// Layer indexes a folder of the packs, later ones over earlier ones. Files
// whose name starts with "!" are switched off.
func Layer(packs []*Pack, folder string) *Index {
	x := &Index{layers: map[string][]Entry{}, read: map[string]*Document{}}
	for _, p := range packs {
		for _, e := range p.List(folder) {
			if key := strings.ToLower(e.ID); !strings.HasPrefix(key, "!") {
				x.layers[key], x.held = append(x.layers[key], e), x.held || !p.Spare
			}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(x.layers)) {
		x.ids = append(x.ids, x.layers[key][len(x.layers[key])-1].ID)
	}
	return x
}

// IDs returns every id, in order.
func (x *Index) IDs() []string { return x.ids }

// Own returns the ids that a pack other than a base has, in order.
func (x *Index) Own() []string {
	return slices.DeleteFunc(slices.Clone(x.ids), func(id string) bool {
		return !slices.ContainsFunc(x.layers[strings.ToLower(id)], func(e Entry) bool { return !e.Pack.Base })
	})
}

// Has reports whether a file has the id.
func (x *Index) Has(id string) bool { return len(x.layers[strings.ToLower(id)]) > 0 }

// Held reports whether a pack other than a spare one has any file here.
func (x *Index) Held() bool { return x.held }

// SpareUsed returns the ids that were read from a spare pack, in order.
func (x *Index) SpareUsed() []string {
	return slices.DeleteFunc(slices.Clone(x.ids), func(id string) bool {
		doc := x.read[strings.ToLower(id)]
		return doc == nil || !doc.Pack.Spare
	})
}

// ReadAhead parses the files of some ids on another goroutine, for Get to find
// ready. Call wait before closing the packs.
func (x *Index) ReadAhead(ids []string) (wait func()) {
	x.ahead = map[Entry]func() *jsondoc.Value{}
	var reads []func() *jsondoc.Value
	for _, id := range ids {
		layers := x.layers[strings.ToLower(id)]
		if len(layers) == 0 {
			continue
		}
		e := layers[len(layers)-1]
		x.ahead[e] = sync.OnceValue(func() *jsondoc.Value {
			var log diag.Log
			if root := e.Read(&log); log.Len() == 0 {
				return root
			}
			return nil // Get reads it again, so that what it reports comes in its turn
		})
		reads = append(reads, x.ahead[e])
	}
	var reader sync.WaitGroup
	reader.Go(func() {
		for _, read := range reads {
			read()
		}
	})
	return func() {
		reader.Wait()
		x.ahead = nil
	}
}

// Get reads the last file with the id, once, or returns nil if there is none.
// A file that cannot be read is reported, and leaves the one before it standing.
func (x *Index) Get(id string, log *diag.Log) *Document {
	key := strings.ToLower(id)
	doc, done := x.read[key]
	if done {
		return doc
	}
	layers := x.layers[key]
	for i, e := range slices.Backward(layers) {
		var root *jsondoc.Value
		if early := x.ahead[e]; early != nil {
			root = early()
		}
		if root == nil {
			root = e.Read(log)
		}
		if root != nil && x.Skip != nil && x.Skip(root) {
			continue
		}
		doc = &Document{Entry: e, Root: root}
		if root != nil {
			doc.noteHidden(layers[:i], log)
			break
		}
	}
	x.read[key] = doc
	return doc
}

func (d *Document) noteHidden(earlier []Entry, log *diag.Log) {
	whole := diag.Span{File: d.Root.Span.File}
	for _, e := range earlier {
		if e.Pack == d.Pack {
			log.Warn(diag.DuplicateID, whole, "the pack has the id %s twice; this file wins over %s", d.ID, e.Path())
		} else if !e.Pack.Spare {
			d.Replaces = true
			log.Warn(diag.ReplacedID, whole, "this file replaces %s whole, for everything that refers to it", e.Path())
		}
	}
}
