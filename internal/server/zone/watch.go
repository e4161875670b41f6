package zone

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	api "github.com/throng/throng/api/throng/v1"
	"github.com/throng/throng/internal/server/sight"
	"github.com/throng/throng/internal/server/wire"
	"github.com/throng/throng/internal/world"
)

// A watcher is cut off once its frames have waited so long, or take so much memory.
const (
	mostDelay    = 10 * time.Second
	mostBacklog  = 32 << 20
	mostWatchers = 1024
)

// watcher is the queue between the world and one client. The world never waits for it.
type watcher struct {
	viewer *sight.Viewer
	every  int64
	framed int64 // the tick of its last frame
	ready  chan struct{}

	mutex   sync.Mutex
	frames  []queued
	backlog int
	reading bool // else its client is still being told the past
	ended   error
}

type queued struct {
	frame  *api.Frame
	weight int
	since  time.Time
}

const eventWeight = 768

// weightOf estimates the bytes that a frame holds on to.
func weightOf(f *api.Frame) int {
	return 256 + 128*len(f.GetMoves()) + 8*len(f.GetLeft()) + 512*(len(f.GetEntered())+len(f.GetIntents())) + eventWeight*len(f.GetEvents())
}

// push reports whether the watcher goes on.
func (w *watcher) push(frame *api.Frame, cutOff func()) bool {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	defer w.signal()
	// The largest frame does not count, so that the whole of a large world can be watched.
	if len(w.frames) > 0 && w.ended == nil && (w.backlog-w.frames[0].weight > mostBacklog || w.reading && time.Since(w.frames[0].since) > mostDelay) {
		w.ended = wire.Errorf(wire.TooSlow, "the stream was read too slowly, and fell %d frames behind: watch again from the last tick that you have", len(w.frames))
		w.frames, w.backlog = nil, 0
		cutOff()
	}
	if w.ended == nil {
		q := queued{frame, weightOf(frame), time.Now()}
		w.frames, w.backlog = append(w.frames, q), w.backlog+q.weight
	}
	return w.ended == nil
}

func (w *watcher) signal() {
	select {
	case w.ready <- struct{}{}:
	default:
	}
}

func (w *watcher) end(why error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.ended = cmp.Or(w.ended, why)
	w.signal()
}

func (w *watcher) pop() (*api.Frame, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if !w.reading {
		for i := range w.frames {
			w.frames[i].since = time.Now()
		}
	}
	if w.reading = true; len(w.frames) == 0 {
		return nil, w.ended
	}
	first := w.frames[0]
	w.frames[0], w.frames, w.backlog = queued{}, w.frames[1:], w.backlog-first.weight
	return first.frame, nil
}

func (z *Zone) tellWatchers(hurried bool) {
	tick, backlog := z.world.Tick(), 0
	z.watchers = slices.DeleteFunc(z.watchers, func(w *watcher) bool {
		if w.viewer.See(z.mirror); tick-w.framed < w.every {
			return false
		} else if hurried && w.behind() { // no client reads as fast as a Step runs, so its next frame covers more
			return false
		}
		w.framed = tick
		goesOn := w.push(w.viewer.Frame(z.mirror), func() {
			z.meters.cutOff.Inc()
			z.log.Warn("a slow watcher was cut off", "tick", tick)
		})
		backlog += w.waiting()
		return !goesOn
	})
	z.meters.backlog.Set(float64(backlog))
}

// behind reports whether much waits for the client, and little for its next frame.
func (w *watcher) behind() bool {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.backlog > mostBacklog/4 && w.viewer.Events()*eventWeight < mostBacklog/4
}

func (w *watcher) waiting() int {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return len(w.frames)
}

// attach has a watcher told all from now on, and returns the tick. Its first frame is whole, and is queued at once.
func (z *Zone) attach(ctx context.Context, w *watcher) (int64, error) {
	return ask(ctx, z, func() (int64, error) {
		if len(z.watchers) >= mostWatchers {
			return 0, wire.Errorf(wire.TooMany, "a world has at most 1,024 watchers")
		}
		z.look().Sync()
		z.watchers, w.framed = append(z.watchers, w), z.world.Tick()
		w.push(w.viewer.Frame(z.mirror), nil)
		return w.framed, nil
	})
}

// Watch sends frames until the context ends, the world stops, or sending fails or is too slow.
func (z *Zone) Watch(ctx context.Context, r *api.WatchRequest, send func(*api.Frame) error) (err error) {
	w := &watcher{every: int64(cmp.Or(r.GetEvery(), 1)), ready: make(chan struct{}, 1)}
	if w.viewer, err = sight.NewViewer(r.GetInterest()); err != nil {
		return err
	} else if w.every < 0 || w.every > MaxTicks {
		return wire.Errorf(wire.Invalid, "a frame covers 1 to 1,800 ticks, not %d", w.every)
	}
	defer func() {
		w.end(context.Canceled)
		go z.await(z.ctx, &request{run: func() error { //nolint:errcheck // a world that has stopped has no watchers
			z.watchers = slices.DeleteFunc(z.watchers, func(other *watcher) bool { return other == w })
			return nil
		}})
	}()
	if r.FromTick == nil {
		_, err = z.attach(ctx, w)
	} else {
		err = z.resume(ctx, r, w, send)
	}
	for err == nil {
		var frame *api.Frame
		if frame, err = w.pop(); frame != nil {
			err = send(frame)
		} else if err == nil {
			select {
			case <-w.ready:
			case <-ctx.Done():
				return ctx.Err()
			}
		}
	}
	return err
}

// resume sends the frames that a client has missed, from a replay, and attaches it once that has nearly caught up.
func (z *Zone) resume(ctx context.Context, r *api.WatchRequest, w *watcher, send func(*api.Frame) error) (err error) {
	attached := int64(-1)
	if z.Info().GetTick() == r.GetFromTick() { // so it may have missed nothing
		if attached, err = z.attach(ctx, w); err != nil || attached == r.GetFromTick() {
			return err
		}
	}
	select {
	case z.host.Resumes <- struct{}{}:
		defer func() { <-z.host.Resumes }()
	case <-ctx.Done():
		return ctx.Err()
	}
	viewer, _ := sight.NewViewer(r.GetInterest()) // as the watcher's own
	return z.retell(ctx, viewer, r.GetFromTick(), func(t *teller) error {
		framed := r.GetFromTick()
		playTo := func(tick int64) error {
			return t.advance(ctx, tick, func(events []world.Event) error {
				_ = t.see(events) // it never fails
				if now := t.world.Tick(); now-framed >= w.every || now == attached {
					framed = now
					return z.whileSending(ctx, func() error { return send(viewer.Frame(t.mirror)) })
				}
				return nil
			})
		}
		for attached < 0 && err == nil {
			if head := z.Info().GetTick(); head-t.world.Tick() > t.world.Ticks(1) {
				err = playTo(head)
			} else if attached, err = z.attach(ctx, w); err == nil && attached == t.world.Tick() && framed < attached {
				err = send(viewer.Frame(t.mirror))
			}
		}
		if err != nil {
			return err
		}
		return playTo(attached)
	})
}

// whileSending gives up the turn to replay for as long as a client takes, so that a slow one holds up no other.
func (z *Zone) whileSending(ctx context.Context, send func() error) error {
	<-z.host.Replays
	err := send()
	z.host.Replays <- struct{}{}
	return cmp.Or(err, ctx.Err())
}
