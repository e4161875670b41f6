// Package studio serves the workbench to a browser: a live world, an inspector, a timeline and editors.
//
// The page is the ES modules under web, as they are. It calls /api/NAME with JSON, and is sent what changes over
// websockets. Each file here serves one part of the page, and holds no game rules.
package studio

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/lab/problems"
	"github.com/throng/throng/internal/lab/replay"
	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/lab/session"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/watch"
)

// Options says what a studio is opened on.
type Options struct {
	// Open opens the packs as they are now. It is called again when a file has changed.
	Open func() (*content.Content, error)
	// Folders are those of the packs, but not of their bases or of archives. They are watched, and nothing else is written to.
	Folders []string

	Scenario  string // its name; default: Demo, or the first, or else an empty world
	Loose     string // the path of a scenario's file, in place of that
	Recording string // the path of one, in place of both
	Origin    replay.Origin
	Paused    bool
}

// Studio is the packs, and one world that runs them.
type Studio struct {
	options Options
	ctx     context.Context
	mux     *http.ServeMux
	// starts are called with each new session, before it runs.
	starts []func(*session.Session)

	writing  sync.Mutex
	asking   sync.Mutex // held while a status is made
	asked    int
	changing sync.Mutex // held while the packs or the session are replaced
	mutex    sync.Mutex
	shelf    *shelf
	session  *session.Session
	end      func() error // of the session
	sessions int          // counts them
	notice   notice
	opened   []*content.Content // the shelf's, and those that the session has a past with; nil once it is closed
	stamp    watch.Stamp        // of the files, before they were last read
}

// shelf is the packs as they were when last read. It never changes.
type shelf struct {
	*content.Content
	revision int
	tally    content.Tally
	problems []diag.Diagnostic

	name            string // of the last pack
	scenarios, maps []string

	ctx    context.Context // ends when they are read again, or the studio closes
	cancel context.CancelCauseFunc
}

// notice is the last thing that the studio has to tell, such as how a reload went.
type notice struct {
	Number int    `json:"number"`
	Text   string `json:"text"`
	Bad    bool   `json:"bad"`
}

// New opens the packs and starts the world, which runs until the context ends. Packs with errors open too, so that those can be mended.
func New(ctx context.Context, o Options) (_ *Studio, err error) {
	s := &Studio{options: o, ctx: ctx, mux: http.NewServeMux(), end: func() error { return nil }}
	for _, serve := range []func(){
		s.servePage,
		s.serveWorld,

		s.serveMap,

		s.servePlay,

		s.serveInspector,

		s.serveTimeline,

		s.serveSchedules,

		s.serveBestiary,
		s.serveProblems,
	} {
		serve()
	}
	if err = s.read(); err == nil && o.Recording != "" {
		err = s.openRecording(o.Recording)
	} else if err == nil {
		err = s.startFirst()
	}
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	s.watchFiles()
	return s, nil
}

// Why work on the packs has ended early.
var (
	errClosed = errors.New("the studio has closed")
	errReread = errors.New("the packs have changed, so this is being worked out again")
)

// Close ends the session, and releases the packs.
func (s *Studio) Close() error {
	s.changing.Lock()
	defer s.changing.Unlock()
	if packs := s.packs(); packs != nil {
		packs.cancel(errClosed)
	}
	err := s.end()
	for _, c := range s.opened {
		err = errors.Join(err, c.Close())
	}
	s.end, s.opened = func() error { return nil }, nil
	return err
}

// packs returns them as they were last read, errors and all. The world may still run with older ones.
func (s *Studio) packs() *shelf {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.shelf
}

// world returns the session. Another takes its place when a scenario is started.
func (s *Studio) world() *session.Session {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.session
}

func (s *Studio) tell(bad bool, text string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.notice = notice{s.notice.Number + 1, text, bad}
}

// read opens and checks the packs. The check also reads all their files, so that the past can be played after they have changed.
func (s *Studio) read() error {
	s.stamp = s.places().Stamp()
	c, err := s.options.Open()
	if err != nil {
		return err
	}
	next := &shelf{Content: c, tally: problems.Check(c), name: c.Name(), scenarios: []string{}, maps: append([]string{}, c.MapIDs()...)}
	if s.options.Loose != "" {
		_, _ = scenario.Load(c, pack.Loose(s.options.Loose)) // its faults are in the log
		next.scenarios = append(next.scenarios, pack.Loose(s.options.Loose).ID)
	}
	for _, entry := range c.Scenarios() {
		next.scenarios = append(next.scenarios, entry.ID)
	}
	slices.Sort(next.scenarios)
	next.scenarios = slices.Compact(next.scenarios)
	c.Fingerprint()
	next.problems = c.Diagnostics()
	next.ctx, next.cancel = context.WithCancelCause(s.ctx)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.shelf != nil {
		next.revision = s.shelf.revision + 1
		s.shelf.cancel(errReread)
	}
	s.shelf, s.opened = next, append(s.opened, c)
	return nil
}

// release closes the contents that neither the shelf nor the session has a use for.
func (s *Studio) release() {
	used := append(s.world().Contents(), s.packs().Content)
	s.opened = slices.DeleteFunc(s.opened, func(c *content.Content) bool {
		if slices.Contains(used, c) {
			return false
		}
		_ = c.Close() // it was only read
		return true
	})
}

// startFirst falls back on an empty world if the scenario has errors.
func (s *Studio) startFirst() error {
	name := s.options.Scenario
	if known := s.packs().scenarios; name == "" && len(known) > 0 {
		name = known[max(0, slices.IndexFunc(known, func(id string) bool { return strings.EqualFold(id, "Demo") }))]
	}
	err := s.start(choice{Scenario: name, loose: s.options.Loose})
	if _, broken := errors.AsType[diag.Failure](err); broken {
		s.tell(true, "The scenario has errors, so the world is empty: see Problems.")
		return s.start(choice{})
	}
	return err
}

// adopt has a session take the place of the last.
func (s *Studio) adopt(next *session.Session) error {
	if s.opened == nil {
		return errors.Join(errClosed, next.Close())
	}
	defer s.release()
	for _, start := range s.starts {
		start(next)
	}
	ctx, cancel := context.WithCancel(s.ctx)
	var running sync.WaitGroup
	running.Go(func() { next.Run(ctx) })
	s.mutex.Lock()
	end := s.end
	s.session, s.sessions, s.end = next, s.sessions+1, func() error {
		cancel()
		running.Wait()
		return next.Close()
	}
	s.mutex.Unlock()
	return end()
}
