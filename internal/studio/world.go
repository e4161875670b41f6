package studio

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/lab/session"
	"github.com/throng/throng/internal/pack"
)

// status is what every part of the page goes by.
type status struct {
	session.Status
	Serial    int      `json:"serial"`   // tells the later of two that reach the page in the wrong order
	Session   int      `json:"session"`  // counts the worlds that have been started
	Revision  int      `json:"revision"` // counts how often the packs have been read
	Pack      string   `json:"pack"`
	Writable  bool     `json:"writable"`
	Scenarios []string `json:"scenarios"`
	Maps      []string `json:"maps"`
	Errors    int      `json:"errors"`
	Warnings  int      `json:"warnings"`
	Notice    notice   `json:"notice"`
}

func (s *Studio) status() status {
	s.asking.Lock()
	defer s.asking.Unlock()
	s.asked++
	s.mutex.Lock()
	packs, world := s.shelf, s.session
	now := status{Serial: s.asked, Session: s.sessions, Revision: packs.revision, Notice: s.notice, Writable: len(s.options.Folders) > 0, Scenarios: packs.scenarios, Maps: packs.maps}
	s.mutex.Unlock()
	now.Status, now.Pack = world.Status(), packs.name
	now.Errors, now.Warnings = diag.Count(packs.problems)
	return now
}

// choice is a scenario by its name or, without one, an empty world on a map or on flat ground.
type choice struct {
	Scenario string `json:"scenario"`
	Map      string `json:"map"`
	Area     string `json:"area"` // that is open in the empty world
	loose    string
}

func (s *Studio) serveWorld() {
	stream(s, "status", s.pushStatus)
	answer(s, "start", func(_ context.Context, in choice) (nothing, error) { return nothing{}, s.start(in) })
	answer(s, "pace", func(_ context.Context, in struct {
		Playing bool
		Speed   float64
	}) (status, error) {
		err := s.world().SetPace(in.Playing, in.Speed)
		return s.status(), err
	})
	answer(s, "step", func(context.Context, nothing) (status, error) {
		err := s.world().Step()
		return s.status(), err
	})
	answer(s, "seek", func(_ context.Context, in struct{ Tick int64 }) (status, error) {
		err := s.world().Show(in.Tick)
		return s.status(), err
	})
}

func (s *Studio) pushStatus(ctx context.Context, socket *websocket.Conn) {
	const every = 66 * time.Millisecond
	ctx = socket.CloseRead(ctx)
	for last := (status{}); ctx.Err() == nil; time.Sleep(every) {
		now := s.status()
		// If a call has had a status meanwhile, the page may hold that one.
		if last.Serial++; !reflect.DeepEqual(now, last) && wsjson.Write(ctx, socket, now) != nil {
			return
		}
		last = now
	}
}

func (s *Studio) load(c choice) (*scenario.Scenario, error) {
	packs := s.packs()
	if err := packs.SettingsErr(); err != nil && c.loose+c.Scenario != "" { // it would run with another calendar and other bases
		return nil, err
	} else if c.loose != "" || s.options.Loose != "" && c.Scenario == pack.Loose(s.options.Loose).ID {
		return scenario.Load(packs.Content, pack.Loose(s.options.Loose))
	} else if c.Scenario == "" {
		text, err := json.Marshal(struct {
			Map, Areas string `json:",omitempty"`
		}{c.Map, c.Area})
		if err != nil {
			return nil, err
		}
		return scenario.Parse(packs.Content, "", string(text))
	}
	for _, e := range slices.Backward(packs.Scenarios()) {
		if strings.EqualFold(e.ID, c.Scenario) {
			return scenario.Load(packs.Content, e)
		}
	}
	return nil, diag.NotFound("scenario", c.Scenario, packs.scenarios)
}

// start begins a world anew. If it fails, the last one goes on.
func (s *Studio) start(c choice) error {
	s.changing.Lock()
	defer s.changing.Unlock()
	chosen, err := s.load(c)
	if err != nil {
		return err
	}
	origin := s.options.Origin
	origin.Scenario = chosen.Name
	next, err := session.Play(s.ctx, chosen, scenario.Options{}, origin)
	if err != nil {
		return err
	}
	return errors.Join(s.adopt(next), next.SetPace(!s.options.Paused, 1))
}

// openRecording shows one in place of the world.
func (s *Studio) openRecording(path string) error {
	s.changing.Lock()
	defer s.changing.Unlock()
	next, err := session.Open(filepath.Base(path), path, s.packs().Content)
	if err != nil {
		return fmt.Errorf("cannot open %s: %w", filepath.Base(path), err)
	}
	return s.adopt(next)
}
