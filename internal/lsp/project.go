package lsp

import (
	"slices"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/lsp/desk"
	"github.com/throng/throng/internal/watch"
)

// project is a pack that has been opened in the editor, and its checks.
type project struct {
	*desk.Desk
	due     chan struct{}
	edits   int // counts the changes, so that a check that one has overtaken is not shown
	checked int // the count at the check that is shown
	shown   map[uri.URI][]fault
}

func (p *project) wake() {
	p.edits++
	select {
	case p.due <- struct{}{}:
	default:
	}
}

func (s *server) start(d *desk.Desk) *project {
	p := &project{Desk: d, due: make(chan struct{}, 1)}
	s.projects = append(s.projects, p)
	places := watch.Places(p.Places())
	stamp := places.Stamp()
	s.working.Go(func() { s.watch(p, places, stamp) })
	s.working.Go(func() {
		const pause = 100 * time.Millisecond // of the typing
		for due := time.NewTimer(pause); ; {
			select {
			case <-s.ctx.Done():
				return
			case <-p.due:
				due.Reset(pause)
			case <-due.C:
				s.survive(func() { s.check(p) })
			}
		}
	})
	return p
}

// watch sees what another program does to the files. Not every editor tells.
func (s *server) watch(p *project, places watch.Places, stamp watch.Stamp) {
	for stamp = places.Wait(s.ctx, stamp); stamp != nil; stamp = places.Wait(s.ctx, stamp) {
		s.locked(func() {
			p.Refresh()
			if now := p.Places(); !slices.Equal(now, places) { // throng.json names other bases
				places, stamp = now, watch.Places(now).Stamp()
			}
			p.wake()
		})
	}
}

func (s *server) locked(job func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	job()
}

func (s *server) check(p *project) {
	var job func() []diag.Diagnostic
	var err error
	var edits int
	s.locked(func() { job, err = p.Check(); edits = p.edits })
	var list []diag.Diagnostic
	if err != nil {
		list = []diag.Diagnostic{{Severity: diag.Error, Code: diag.Unreadable, Message: err.Error()}}
	} else {
		list = job()
	}
	s.locked(func() {
		if edits == p.edits && !s.shutDown {
			p.checked = edits
			s.publish(p, s.faults(p, list))
		}
	})
}

// publish sends each file's faults, and for every open file sends them even if there are none.
func (s *server) publish(p *project, faults map[uri.URI][]fault) {
	files := map[uri.URI]bool{}
	for _, some := range []map[uri.URI][]fault{p.shown, faults} {
		for address := range some {
			files[address] = true
		}
	}
	for address, d := range s.documents {
		files[address] = files[address] || d.project == p
	}
	p.shown = faults
	for address, changed := range files {
		if !changed {
			continue
		}
		params := protocol.PublishDiagnosticsParams{URI: address, Diagnostics: []protocol.Diagnostic{}}
		if d := s.documents[address]; d != nil {
			params.Version = protocol.NewOptional(d.version)
		}
		for _, f := range s.shownIn(address) {
			params.Diagnostics = append(params.Diagnostics, f.Diagnostic)
		}
		s.notify(protocol.MethodTextDocumentPublishDiagnostics, &params)
	}
}

// shownIn returns a file's faults. Projects that share a pack find the same ones, so the first has the word.
func (s *server) shownIn(address uri.URI) []fault {
	for _, p := range s.projects {
		if list := p.shown[address]; list != nil {
			return list
		}
	}
	return nil
}
