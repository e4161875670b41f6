package lsp

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/lsp/desk"
	"github.com/throng/throng/internal/pack"
)

// document is a file that the editor has open.
type document struct {
	*text
	path    string // as its pack has it
	version int32
	project *project // that answers for it, or nil
}

func (s *server) didOpen(p *protocol.DidOpenTextDocumentParams) any {
	address := p.TextDocument.URI
	if !address.IsFile() || !strings.EqualFold(filepath.Ext(address.FsPath()), ".json") {
		return nil
	}
	d := &document{path: address.FsPath()}
	if copied, is := s.copies.byCopy[d.path]; is {
		d.path, d.project = copied.path, copied.project
	} else {
		d.project = s.projectOf(d.path)
	}
	s.documents[address] = d
	s.typed(d, p.TextDocument.Text, p.TextDocument.Version)
	return nil
}

func (s *server) didChange(p *protocol.DidChangeTextDocumentParams) any {
	d := s.documents[p.TextDocument.URI]
	for i := 0; d != nil && i < len(p.ContentChanges); i++ {
		switch change := p.ContentChanges[i].(type) {
		case *protocol.TextDocumentContentChangeWholeDocument:
			s.typed(d, change.Text, p.TextDocument.Version)
		case *protocol.TextDocumentContentChangePartial: // which was not asked for
			start := d.offset(change.Range.Start)
			s.typed(d, d.whole[:start]+change.Text+d.whole[max(start, d.offset(change.Range.End)):], p.TextDocument.Version)
		}
	}
	return nil
}

// typed tells every project that has the file, since one's pack may be another's base.
func (s *server) typed(d *document, text string, version int32) {
	d.text, d.version = typedText(text), version
	for _, p := range s.projects {
		if holds, _ := p.Holds(d.path); holds {
			p.Type(d.path, d.whole)
			p.wake()
		}
	}
}

func (s *server) didClose(p *protocol.DidCloseTextDocumentParams) any {
	if d := s.documents[p.TextDocument.URI]; d != nil {
		delete(s.documents, p.TextDocument.URI)
		for _, p := range s.projects {
			if holds, _ := p.Holds(d.path); holds {
				p.Drop(d.path)
				p.wake()
			}
		}
	}
	return nil
}

// projectOf returns the project whose pack has a file, or else one whose base has it, or else a new one. It is nil outside any pack.
func (s *server) projectOf(path string) (found *project) {
	root := pack.Around(path)
	for _, p := range s.projects {
		if holds, base := p.Holds(path); holds && !base && (root == "" || p.HasRoot(root)) {
			return cmp.Or(found, p)
		} else if holds && base {
			found = p
		}
	}
	game, _ := pack.FindGame() // it need not be installed
	isRoot := func(p content.Source) bool { return sameFolder(p.Place, root) }
	if root == "" || slices.ContainsFunc(s.Content.Bases, isRoot) || sameFolder(game, root) {
		return found
	}
	o := s.Content
	if o.Packs = slices.Clone(o.Packs); !slices.ContainsFunc(o.Packs, isRoot) {
		o.Packs = append(o.Packs, content.Source{Place: root})
	} else {
		o.Packs[slices.IndexFunc(o.Packs, isRoot)].Place = root // as the editor spells it
	}
	p := s.start(desk.New(o))
	for _, d := range s.documents {
		if holds, _ := p.Holds(d.path); holds {
			p.Type(d.path, d.whole)
		}
	}
	return cmp.Or(found, p) // a base gets a check of its own, and its answers take in the pack that builds on it
}

// sameFolder reports whether a pack has some root, by whatever links.
func sameFolder(place, root string) bool {
	if info, err := os.Stat(place); err != nil || !info.IsDir() {
		return false
	}
	p, err := pack.Open(place)
	if err != nil {
		return false
	}
	a, errA := os.Stat(p.Folder())
	b, errB := os.Stat(root)
	return errA == nil && errB == nil && os.SameFile(a, b)
}

// Path returns a place as the paths of an editor's files spell it.
func Path(place string) string {
	if absolute, err := filepath.Abs(place); err == nil && place != pack.Game {
		return uri.File(absolute).FsPath()
	}
	return place
}
