package zone

import (
	"cmp"
	"context"
	"sync/atomic"
	"time"

	"github.com/throng/throng/internal/server/ledger"
	"github.com/throng/throng/internal/server/wire"
)

const (
	maxQueued      = 16384
	maxQueuedBytes = 64 << 20
)

// request waits for the world's goroutine. It has commands, or something to run.
type request struct {
	commands []*ledger.Command
	size     int
	packs    *Packs // of a reload
	outcomes []*ledger.Outcome
	paced    bool // it waits for the rate, and is not refused for it
	repeated bool // its last command had been applied before

	// run follows the commands, unless they had been applied before.
	run func() error

	taken atomic.Bool // by the world, or back by its caller
	err   error
	done  chan struct{}
}

func (r *request) finish(err error) {
	r.err = err
	close(r.done)
}

func (z *Zone) tooFast() error {
	return wire.Errorf(wire.TooFast, "a world takes %d requests a second", z.host.MaxRate)
}

// submit is [Zone.await] for a client's request, which counts toward the limits.
func (z *Zone) submit(ctx context.Context, r *request) error {
	for count := max(1, len(r.commands)); count > 0; count -= z.host.MaxRate {
		if n := min(count, z.host.MaxRate); r.paced && z.limiter.WaitN(ctx, n) != nil || !r.paced && !z.limiter.AllowN(time.Now(), n) {
			return cmp.Or(ctx.Err(), z.tooFast())
		}
	}
	z.mutex.Lock()
	full := len(z.queue) >= maxQueued || z.queued > 0 && z.queued+r.size > maxQueuedBytes
	z.mutex.Unlock()
	if full {
		return wire.Errorf(wire.TooFast, "too much is waiting for the world")
	}
	return z.await(ctx, r)
}

// await queues a request, and waits until it is done. If the context ends first, it is taken back or, if it has begun, goes on.
func (z *Zone) await(ctx context.Context, r *request) error {
	r.done = make(chan struct{})
	z.mutex.Lock()
	if z.stopped != nil {
		defer z.mutex.Unlock()
		return z.stopped
	}
	z.queue, z.queued = append(z.queue, r), z.queued+r.size
	z.meters.queue.Set(float64(len(z.queue)))
	z.mutex.Unlock()
	z.rouse()
	select {
	case <-r.done:
		return r.err
	case <-ctx.Done():
		r.taken.Store(true)
		return ctx.Err()
	}
}

func (z *Zone) rouse() {
	select {
	case z.wake <- struct{}{}:
	default:
	}
}

func (z *Zone) takeQueue() (queue []*request) {
	z.mutex.Lock()
	defer z.mutex.Unlock()
	queue, z.queue, z.queued = z.queue, nil, 0
	z.meters.queue.Set(0)
	return queue
}

// ask runs something on the world's goroutine, between two ticks, and returns its result.
func ask[T any](ctx context.Context, z *Zone, run func() (T, error)) (T, error) {
	var result, none T
	if err := z.submit(ctx, &request{run: func() (err error) {
		result, err = run()
		return err
	}}); err != nil {
		return none, err
	}
	return result, nil
}
