package studio

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"sync/atomic"

	"github.com/throng/throng/internal/lab/chronicle"
	"github.com/throng/throng/internal/lab/session"
	"github.com/throng/throng/internal/world"
)

// maxUpload is the most bytes of a recording that the page may open. timeline/files.js has it too.
const maxUpload = 512 << 20

// timelineView is a [chronicle.View] as the page has it.
type timelineView struct {
	chronicle.View
	Lanes  []timelineLane `json:"lanes"`
	Doubts []string       `json:"doubts"`
}

type timelineLane struct {
	chronicle.Lane
	ID bodyID `json:"id"`
}

type timelineEvent struct {
	chronicle.Event
	Who   bodyID `json:"who"`
	Other bodyID `json:"other"`
}

func timelineViewOf(v chronicle.View, doubts []string) timelineView {
	out := timelineView{v, []timelineLane{}, append([]string{}, doubts...)}
	for _, l := range v.Lanes {
		out.Lanes = append(out.Lanes, timelineLane{l, bodyID(l.ID)})
	}
	return out
}

func timelineEventsOf(events []chronicle.Event) []timelineEvent {
	out := make([]timelineEvent, len(events))
	for i, e := range events {
		out[i] = timelineEvent{e, bodyID(e.Who), bodyID(e.Other)}
	}
	return out
}

func (s *Studio) serveTimeline() {
	const most = 200 // lanes, or events on either side, in one answer
	var past atomic.Pointer[chronicle.Chronicle]
	s.starts = append(s.starts, func(next *session.Session) {
		c := chronicle.New(chronicle.Usual)
		next.Chronicle(session.Watcher{Jump: c.Jump, See: c.See})
		past.Store(c)
	})
	answer(s, "lanes", func(_ context.Context, in struct {
		chronicle.Window
		Selected bodyID
	}) (timelineView, error) {
		in.Pinned, in.Count = world.ID(in.Selected), min(in.Count, most)
		return timelineViewOf(past.Load().View(in.Window), s.world().Doubts()), nil
	})
	answer(s, "events", func(_ context.Context, in struct {
		chronicle.Search
		Selected bodyID
	}) ([]timelineEvent, error) {
		in.About, in.Count = world.ID(in.Selected), min(in.Count, most)
		return timelineEventsOf(past.Load().Near(in.Search)), nil
	})
	s.mux.HandleFunc("GET /api/recording", s.sendRecording)
	s.mux.HandleFunc("POST /api/recording", s.receiveRecording)
}

func (s *Studio) sendRecording(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/octet-stream")
	if shown := s.world(); shown.Copy(w, shown.Status().Tick) != nil {
		panic(http.ErrAbortHandler) // so that the browser keeps no half of a file
	}
}

// receiveRecording answers as a call does.
func (s *Studio) receiveRecording(w http.ResponseWriter, r *http.Request) {
	if r.Header.Get("Content-Type") != "application/octet-stream" { // which no form can send
		http.Error(w, "a recording is sent as it is", http.StatusUnsupportedMediaType)
		return
	}
	name, out := cmp.Or(r.URL.Query().Get("name"), "the recording"), map[string]any{"result": true}
	next, err := (*session.Session)(nil), error(&http.MaxBytesError{})
	s.changing.Lock()
	defer s.changing.Unlock()
	if r.ContentLength <= maxUpload {
		next, err = session.Receive(name, http.MaxBytesReader(w, r.Body, maxUpload), s.packs().Content)
	}
	if _, large := errors.AsType[*http.MaxBytesError](err); large {
		err = fmt.Errorf("it passes the limit of %d MiB: name it to throng studio instead", maxUpload>>20)
	} else if err == nil {
		err = s.adopt(next)
	}
	if err != nil {
		out = map[string]any{"error": fmt.Sprintf("Cannot open %s: %v", name, err)}
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(out) // the page has gone
}
