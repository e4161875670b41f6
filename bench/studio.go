package main

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing/fstest"
	"time"

	"github.com/coder/websocket"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/studio"
)

// onlooker does what the studio's page does with everyone in view and a wolf selected, but asks for each frame of the map at once.
type onlooker struct {
	url    string
	frames atomic.Int64 // of the map
	sound  atomic.Bool  // one had the whole herd
}

// listen sends a stream a message, and again after each answer and a pause, unless that is below 0. It returns when the context ends.
func (o *onlooker) listen(ctx context.Context, name, message string, pause time.Duration) error {
	socket, _, err := websocket.Dial(ctx, o.url+"/api/"+name, nil) //nolint:bodyclose // Dial closes it
	if err != nil {
		return err
	}
	defer func() { _ = socket.CloseNow() }() // the context may have done so
	socket.SetReadLimit(-1)
	for asks := message != ""; err == nil; asks = pause >= 0 {
		var data []byte
		if asks {
			err = socket.Write(ctx, websocket.MessageText, []byte(message))
		}
		if err == nil {
			_, data, err = socket.Read(ctx)
		}
		if name == "map" && err == nil {
			const record = 32 // bytes
			o.frames.Add(1)
			o.sound.Store(len(data)-int(binary.LittleEndian.Uint32(data)) > record*herdSize)
		}
		time.Sleep(pause)
	}
	if ctx.Err() != nil {
		return nil
	}
	return fmt.Errorf("%s: %w", name, err)
}

// during runs something while it looks on.
func (o *onlooker) during(run func()) error {
	const wolf = "0.1"
	ctx, leave := context.WithCancel(context.Background())
	var streams sync.WaitGroup
	var errs [4]error
	streams.Go(func() { errs[0] = o.listen(ctx, "status", "", -1) })
	streams.Go(func() {
		errs[1] = o.listen(ctx, "map", `{"area": [-2000, -2000, 2000, 2000], "selected": "`+wolf+`"}`, 0)
	})
	streams.Go(func() { errs[2] = o.listen(ctx, "cast", `{}`, 200*time.Millisecond) })
	streams.Go(func() { errs[3] = o.listen(ctx, "inspect", `{"id": "`+wolf+`", "session": 1}`, -1) })
	run()
	leave()
	streams.Wait()
	if !o.sound.Load() {
		return errors.Join(append(errs[:], errors.New("the viewer was not sent the whole herd"))...)
	}
	return errors.Join(errs[:]...)
}

func measureStudio(base string, repeats int) (_ []row, err error) {
	const (
		settling = 2 * ticksASecond
		stretch  = 4 * ticksASecond
	)
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	s, err := studio.New(ctx, studio.Options{Open: func() (*content.Content, error) {
		return content.Open(content.Options{Bases: []content.Source{{Place: base}},
			Packs: []content.Source{{Place: "herd", Files: fstest.MapFS{"Scenarios/Herd.json": {Data: []byte(herdScenario)}}}}})
	}})
	if err != nil {
		return nil, err
	}
	server := httptest.NewServer(s)
	defer func() {
		server.Close()
		err = cmp.Or(err, s.Close())
	}()
	// play returns for how many microseconds the session is held, for each of some ticks.
	play := func(ticks int64) float64 {
		first, before := s.Busy()
		for end := time.Now().Add(time.Minute); time.Now().Before(end); time.Sleep(50 * time.Millisecond) {
			if tick, held := s.Busy(); tick >= first+ticks {
				return micros(held-before) / float64(tick-first)
			}
		}
		err = errors.New("the world has stopped")
		return 0
	}
	play(firstSecond * ticksASecond)
	var alone, watched, rates []float64
	for before := play(stretch); len(alone) < repeats && err == nil; {
		viewer := onlooker{url: server.URL}
		failure := viewer.during(func() {
			play(settling)
			start, frames := time.Now(), viewer.frames.Load()
			watched = append(watched, play(stretch))
			rates = append(rates, float64(viewer.frames.Load()-frames)/time.Since(start).Seconds())
		})
		after := play(stretch)
		alone, before, err = append(alone, (before+after)/2), after, cmp.Or(err, failure)
	}
	if err != nil {
		return nil, err
	}
	return []row{
		{"The herd in the studio, all in a viewer's sight: a tick", inMillis("", watched), inMillis("without a viewer, ", alone), ratio(watched, alone), 1.2, "×"},
		{"The frames that the viewer is sent", fmt.Sprintf("%.0f a second", median(rates)), "", median(rates), 0, " a second"},
	}, nil
}
