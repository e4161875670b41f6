package lsp

import (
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
	for _, change := range p.ContentChanges {
		if whole, ok := change.(*protocol.TextDocumentContentChangeWholeDocument); ok && s.documents[p.TextDocument.URI] != nil {
			s.typed(s.documents[p.TextDocument.URI], whole.Text, p.TextDocument.Version)
		}
	}
	return nil
}

// typed tells every project that has the file, since one's pack may be another's base.
func (s *server) typed(d *document, text string, version int32) {
	if d.text, d.version = typedText(text), version; len(text) > pack.MaxFileSize {
		d.project = nil // a check says why
	}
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
			return p
		} else if holds && base {
			found = p
		}
	}
	if root == "" || found != nil && !isWritten(root) {
		return found
	}
	o := s.Content
	if !slices.ContainsFunc(o.Packs, func(p content.Source) bool { return strings.HasPrefix(path, p.Place+string(filepath.Separator)) }) {
		o.Packs = append(slices.Clip(o.Packs), content.Source{Place: root})
	}
	p := s.start(desk.New(o))
	for _, d := range s.documents {
		if holds, _ := p.Holds(d.path); holds {
			p.Type(d.path, d.whole)
		}
	}
	return p
}

// isWritten tells a base that is worked on, and so wants a check of its own, from the game's files.
func isWritten(root string) bool {
	p, err := pack.Open(root)
	return err == nil && p.Has(pack.SettingsFile)
}

// Path returns a place as the paths of an editor's files spell it.
func Path(place string) string {
	if absolute, err := filepath.Abs(place); err == nil && place != pack.Game {
		return uri.File(absolute).FsPath()
	}
	return place
}
