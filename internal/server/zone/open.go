// Package zone runs one served world on its journal.
//
// A command is written to the journal, then applied, then answered. So the journal always explains all that any client has seen,
// and whoever replays it carries on exactly. One goroutine owns the world; everything else queues for it, or works on a copy.
package zone

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"log/slog"
	"time"

	api "github.com/throng/throng/api/throng/v1"

	"golang.org/x/time/rate"
	"google.golang.org/protobuf/proto"

	"github.com/throng/throng/internal/cluster"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/server/ledger"
	"github.com/throng/throng/internal/server/wire"
)

// Host is what the worlds of one node share.
type Host struct {
	Store   *cluster.Store
	Library *Library
	Log     *slog.Logger
	Metrics *Metrics
	// Steady is [cluster.Roll.Steady].
	Steady func() (since time.Time, ok bool)

	Workers       int
	SnapshotEvery time.Duration // of a world's own time, as is the next
	Keep          time.Duration
	MaxRate       int // requests a second, for each world

	// Reached, if set, is told of each step of a hand-over, so that a test can cut it there.
	Reached func(step string)

	// Replays holds a token for each replay that is running, and Resumes for each that a watch has open, with its copy of a world.
	Replays, Resumes chan struct{}
}

// ErrMoved says that this node no longer runs the world. A command that fails so may or may not have been applied.
var ErrMoved = errors.New("the world has left this node")

// Found writes a new world to a journal, for any node to take. It does nothing if the same request, with the same save if any, has done so before.
func (h *Host) Found(ctx context.Context, name string, r *api.CreateWorldRequest, save []byte, w *engine.World, packs *Packs) error {
	settings, _ := proto.Marshal(&api.CreateWorldRequest{Stepped: r.GetStepped(), Config: r.GetConfig()}) // it has been read so
	key, sum := keyOf("request", r.GetRequestId()), crc32.Update(crc32.ChecksumIEEE(settings), crc32.IEEETable, save)
	s := &state{world: w, packs: packs, stepped: r.GetStepped(), origin: binary.BigEndian.AppendUint32(key, sum)}
	data, err := s.capture()()
	if err != nil {
		return wire.Typed(err)
	} else if err := h.Library.Stock(ctx, packs); err != nil {
		return err
	}
	j, err := h.Store.Create(ctx, name)
	if err != nil {
		return Stored(err)
	}
	if _, err = j.Last(ctx); errors.Is(err, cluster.ErrMissing) {
		mark := &ledger.Mark{Tick: w.Tick()}
		if mark.Blob, err = j.PutBlob(ctx, data); err == nil {
			_, err = appendRecord(ctx, j, 0, &ledger.Record{Tick: w.Tick(), Until: w.Tick(), Marks: []*ledger.Mark{mark}, Origin: s.origin})
		}
		if !errors.Is(err, cluster.ErrFenced) {
			return Stored(err)
		}
	}
	if origin, err := originOf(ctx, j); err != nil {
		return Stored(err)
	} else if !bytes.HasPrefix(origin, key) {
		return wire.Errorf(wire.WorldExists, "there is a world called %s already", name)
	} else if !bytes.Equal(origin, s.origin) {
		return errIDReused()
	}
	return nil
}

func originOf(ctx context.Context, j *cluster.Journal) ([]byte, error) {
	e, err := j.Last(ctx)
	if err != nil {
		return nil, err
	}
	_, at, err := marksOf(ctx, j, e)
	if err == nil {
		e, err = j.At(ctx, at)
	}
	if err != nil {
		return nil, err
	}
	r, err := decode(e)
	return r.GetOrigin(), err
}

func appendRecord(ctx context.Context, j *cluster.Journal, after uint64, r *ledger.Record) (uint64, error) {
	r.Format = Format
	data, err := proto.Marshal(r)
	if err != nil {
		return 0, err
	}
	return j.Append(ctx, after, data, len(r.GetCommands()) == 0)
}

// Take fences off whoever has had a journal, replays it, and runs its world. Claimed is told the epoch as soon as there is one.
// It fails with [cluster.ErrMissing] if there is no such world, and with the reason Fault if trying again would not help.
func (h *Host) Take(ctx context.Context, name string, claimed func(epoch uint64)) (_ *Zone, err error) {
	j, err := h.Store.Open(ctx, name)
	if err != nil {
		return nil, err
	}
	last, err := j.Last(ctx)
	if err != nil {
		return nil, err
	}
	epoch := last.Number
	defer func() { // what looks like damage may be the work of another node, which has trimmed or deleted the journal meanwhile
		if wire.ReasonOf(err) != wire.Fault {
			return
		} else if now, unread := j.Last(ctx); unread != nil || now.Number != epoch {
			err = cmp.Or(unread, cluster.ErrFenced)
		}
	}()
	marks, marksAt, err := marksOf(ctx, j, last)
	if err != nil {
		return nil, err
	}
	r, _ := decode(last) // as marksOf has
	began := time.Now()
	// On a store of its own there is nobody to fence off, so a full one keeps no world from running, or from being deleted.
	if claim, err := appendRecord(ctx, j, last.Number, &ledger.Record{Tick: r.GetUntil(), Until: r.GetUntil(), MarksAt: marksAt}); err == nil {
		epoch = claim
	} else if h.Store.Shared() || !errors.Is(err, cluster.ErrFull) {
		return nil, err
	}
	claimed(epoch)
	p, err := openPast(ctx, j, h.Library, marks[len(marks)-1], h.Workers)
	if err == nil {
		err = p.toEnd(ctx, epoch, r.GetUntil())
	}
	if errors.Is(err, cluster.ErrTrimmed) {
		return nil, damaged(errors.New("a part of it is missing"))
	} else if err != nil {
		return nil, err
	}
	z := &Zone{state: p.state, host: h, journal: j, log: h.Log.With("world", name), meters: h.Metrics.of(name), last: epoch, until: r.GetUntil(), confirmed: began,
		marks: marks, marksAt: marksAt, limiter: rate.NewLimiter(rate.Limit(h.MaxRate), h.MaxRate),
		wake: make(chan struct{}, 1), done: make(chan struct{}), couriers: map[uint64]chan struct{}{}}
	z.ctx, z.cancel = context.WithCancel(context.Background())
	if z.deafen, err = j.Listen(z.receive); err != nil {
		z.cancel()
		return nil, err
	}
	z.publish()
	go z.run()
	return z, nil
}
