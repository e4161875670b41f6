package studio

import (
	"context"
	"encoding/json"
	"errors"
	"sync"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/lab/inspect"
	"github.com/throng/throng/internal/trace"
	"github.com/throng/throng/internal/world"
)

// inspection is what the inspector's socket is asked: whom to follow in which session, and what to ask "why not" about.
type inspection struct {
	ID      bodyID `json:"id"`
	Session int    `json:"session"`
	Not     string `json:"not"`
}

func (s *Studio) serveInspector() {
	var seat sync.Mutex
	stream(s, "inspect", func(ctx context.Context, socket *websocket.Conn) { s.inspect(ctx, socket, &seat) })
	answer(s, "inspect-census", func(context.Context, nothing) (list []inspect.Tally, _ error) {
		s.world().Look(func(w *engine.World) { list = inspect.Census(w) })
		return list, nil
	})
	answer(s, "inspect-source", func(_ context.Context, in struct {
		ID bodyID
		trace.Source
	}) (*inspect.Excerpt, error) {
		var c *content.Content
		var species *world.Species
		s.world().Look(func(w *engine.World) {
			if b := w.Body(world.ID(in.ID)); b != nil {
				c, species = w.Content, w.SpeciesOf(&b.View)
			}
		})
		if species == nil {
			return nil, errors.New("it is not in the world at this moment")
		}
		return inspect.DesignOf(c, species).Excerpt(in.Source)
	})
}

// inspect serves one selection. The page opens another socket for the next, and has none while nobody is selected.
func (s *Studio) inspect(ctx context.Context, socket *websocket.Conn, seat *sync.Mutex) {
	var asked inspection
	if wsjson.Read(ctx, socket, &asked) != nil {
		return
	}
	s.mutex.Lock()
	session, current := s.session, s.sessions == asked.Session
	s.mutex.Unlock()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	nots := make(chan string)
	go func() {
		defer cancel()
		for next := (inspection{}); wsjson.Read(ctx, socket, &next) == nil && current; {
			select {
			case nots <- next.Not:
			case <-ctx.Done():
			}
		}
	}()
	if !current { // the page is about to learn of that
		<-ctx.Done()
		return
	}
	inspect.New(session, world.ID(asked.ID), seat).Run(ctx, asked.Not, nots, func(v *inspect.View) {
		data, err := json.Marshal(v)
		if err != nil {
			data, _ = json.Marshal(inspect.View{Error: err.Error()}) // text always can be
		}
		if socket.Write(ctx, websocket.MessageText, data) != nil {
			cancel()
		}
	})
}
