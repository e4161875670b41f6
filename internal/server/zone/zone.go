package zone

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	api "github.com/throng/throng/api/throng/v1"
	"github.com/throng/throng/internal/cluster"
	"github.com/throng/throng/internal/server/ledger"
	"github.com/throng/throng/internal/server/sight"
	"github.com/throng/throng/internal/server/wire"
)

const (
	// mostBehind is how late a world may be and still hurry to catch up.
	mostBehind = 250 * time.Millisecond
	// recordBytes is where a record stops taking more requests.
	recordBytes = 256 << 10
)

// Zone is a world that this node runs.
type Zone struct {
	host    *Host
	journal *cluster.Journal
	log     *slog.Logger
	meters  *meters
	limiter *rate.Limiter
	ctx     context.Context // ends when it has stopped
	cancel  func()
	deafen  func()
	wake    chan struct{}
	done    chan struct{}
	doubted atomic.Bool

	mutex   sync.Mutex
	queue   []*request
	queued  int // bytes
	stopped error
	info    *api.World
	kept    []*ledger.Mark
	running *Packs

	// The rest belongs to the world's goroutine.
	*state
	last      uint64    // the journal's last record
	until     int64     // as that has it
	confirmed time.Time // when a write last showed that the world is this node's
	full      bool      // the last write found no room
	refused   int       // and its bytes
	ending    error

	marks   []*ledger.Mark
	marksAt uint64
	unsaved unsaved
	saving  chan saved // nil unless a checkpoint is being written

	mirror   *sight.Mirror // nil while nobody looks
	lookedAt int64
	watchers []*watcher
	couriers map[uint64]chan struct{} // by ticket; each is closed when that is settled
}

// Done is closed once the world has stopped on this node.
func (z *Zone) Done() <-chan struct{} { return z.done }

// Err says why it has.
func (z *Zone) Err() error {
	z.mutex.Lock()
	defer z.mutex.Unlock()
	return z.stopped
}

// Info returns how the world stood after its last tick or request. It must not be changed.
func (z *Zone) Info() *api.World {
	z.mutex.Lock()
	defer z.mutex.Unlock()
	return z.info
}

func (z *Zone) publish() {
	w := z.world
	npcs, awake, players := w.Population()
	info := &api.World{Name: z.journal.Name, Stepped: z.stepped, Tick: w.Tick(), TickRate: int32(w.TickRate()), Npcs: int32(npcs), AwakeNpcs: int32(min(awake, npcs)),
		Players: int32(players), Day: int32(w.Day()), Hour: w.Hour(), Weather: w.Word(w.Weather()), OldestTick: z.marks[0].GetTick(),
		Content: z.packs.digest, Departures: int32(len(z.departures))}
	z.meters.show(info, len(z.watchers))
	z.mutex.Lock()
	defer z.mutex.Unlock()
	z.info, z.kept, z.running = info, z.marks, z.packs
}

// Doubt has it find out by a write whether it still owns its journal.
func (z *Zone) Doubt() {
	z.doubted.Store(true)
	z.rouse()
}

func (z *Zone) run() {
	defer z.stop()
	period := time.Duration(float64(time.Second) / z.world.TickRate())
	due, alarm := time.Now(), time.NewTimer(0)
	if z.stepped {
		alarm.Stop()
	}
	for z.dispatch(); z.ending == nil; z.publish() {
		select {
		case <-z.wake:
		case <-alarm.C:
		case s := <-z.saving:
			z.noteCheckpoint(s)
		}
		if z.doubted.Swap(false) {
			_ = z.write(new(ledger.Record)) // a refusal ends it
		}
		z.serve(z.takeQueue())
		if late := time.Since(due); !z.stepped && late >= 0 && z.ending == nil {
			if z.promise(); z.ending == nil {
				z.step(nil, false)
			}
			if due = due.Add(period); late > mostBehind {
				z.meters.dropped.Add(float64(late / period))
				due = due.Add(late)
			}
			alarm.Reset(time.Until(due))
		}
		if z.ending == nil && z.saving == nil && z.checkpointDue() {
			z.beginCheckpoint()
		}
	}
}

func (z *Zone) stop() {
	if fault := recover(); fault != nil {
		z.log.Error("a fault has stopped the world", "fault", fmt.Sprint(fault), "stack", string(debug.Stack()))
		z.ending = ErrMoved // it is replayed from its journal
	}
	z.mutex.Lock()
	z.stopped = z.ending
	z.mutex.Unlock()
	z.cancel()
	z.deafen()
	for _, r := range z.takeQueue() {
		r.finish(z.ending)
	}
	for _, w := range z.watchers {
		w.end(z.ending)
	}
	z.host.Metrics.forget(z.journal.Name)
	close(z.done)
}

// step takes one tick, and shows it to the watchers and perhaps to one more viewer. If it is hurried, another follows at once.
func (z *Zone) step(also *sight.Viewer, hurried bool) {
	began, read := time.Now(), z.meters.sample(z.world)
	events := z.world.Step()
	z.meters.stepped(time.Since(began), events, read)
	if len(z.watchers) > 0 || also != nil {
		z.lookedAt = z.world.Tick()
	} else if z.world.Tick()-z.lookedAt > z.world.Ticks(10) {
		z.mirror = nil
	}
	if z.mirror == nil {
		return
	}
	if z.mirror.Stepped(events); also != nil {
		also.See(z.mirror)
	}
	z.tellWatchers(hurried)
}

// look returns the mirror, which follows the world from then on until nobody has looked for a while.
func (z *Zone) look() *sight.Mirror {
	if z.lookedAt = z.world.Tick(); z.mirror == nil {
		z.mirror = sight.NewMirror(z.world)
	}
	return z.mirror
}

var errReleased = fmt.Errorf("%w, which has let it go", ErrMoved)

// Release stops the world with a last checkpoint, so that its next node has nothing to replay. What is queued before it is still done.
func (z *Zone) Release(ctx context.Context) {
	_ = z.await(ctx, &request{run: func() error { // it fails only if the world has stopped already
		if z.saving != nil {
			z.noteCheckpoint(<-z.saving)
		}
		if z.ending != nil {
			return nil
		}
		if z.ending = errReleased; z.unsaved.commands > 0 || z.world.Tick() > z.marks[len(z.marks)-1].GetTick() {
			z.beginCheckpoint()
			z.noteCheckpoint(<-z.saving)
		}
		if z.until != z.world.Tick() && errors.Is(z.ending, errReleased) {
			_ = z.write(new(ledger.Record)) // which takes back the promise
		}
		return nil
	}})
	select {
	case <-z.done:
	case <-ctx.Done():
	}
}

// Delete stops the world, and removes its journal.
func (z *Zone) Delete(ctx context.Context) error {
	err := z.submit(ctx, &request{run: func() error {
		for _, d := range z.departures {
			if !d.GetStranded() {
				return wire.Errorf(wire.Unavailable, "an NPC is still on its way from here to %s", d.GetTo())
			}
		}
		if err := z.journal.Delete(z.ctx); err != nil {
			z.ending = ErrMoved
			return Stored(err)
		}
		z.ending = ErrDeleted
		return nil
	}})
	if err == nil {
		<-z.done
	}
	return err
}

// ErrDeleted is why a world that has been deleted has stopped.
var ErrDeleted = errors.New("the world has been deleted")
