package zone

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/throng/throng/internal/cluster"
	"github.com/throng/throng/internal/server/ledger"
)

// Beside the time, these bring on a checkpoint, since they too make a replay long.
const (
	mostRecords = 2000
	mostBytes   = 64 << 20
	mostMarks   = 1000
)

// unsaved is what has been written since the last checkpoint was begun.
type unsaved struct {
	since                    int64
	records, commands, bytes int
	begun                    time.Time
}

func (u *unsaved) add(r *ledger.Record) {
	u.records, u.commands, u.bytes = u.records+1, u.commands+len(r.GetCommands()), u.bytes+proto.Size(r)
}

type saved struct {
	mark *ledger.Mark
	err  error
}

func (z *Zone) checkpointDue() bool {
	u := &z.unsaved
	if z.full && time.Since(u.begun) > time.Second && z.host.Store.HasRoom(z.refused) { // made by another world, or on the disk
		z.full = false
	}
	return z.world.Tick()-max(u.since, z.marks[len(z.marks)-1].GetTick()) >= max(1, z.world.Ticks(z.host.SnapshotEvery.Seconds())) ||
		u.records >= mostRecords || u.bytes >= mostBytes ||
		z.full && (len(z.marks) > 1 || z.last > z.marksAt) && time.Since(u.begun) > time.Second // only a checkpoint lets the journal be trimmed
}

// beginCheckpoint holds the world only for a copy of its memory.
func (z *Zone) beginCheckpoint() {
	began, result := time.Now(), make(chan saved, 1)
	mark, encode := &ledger.Mark{Tick: z.world.Tick(), After: z.last}, z.capture()
	z.saving, z.unsaved = result, unsaved{since: mark.GetTick(), begun: began}
	go func() {
		var err error
		defer func() {
			if fault := recover(); fault != nil {
				err = fmt.Errorf("a fault in Throng: %v", fault)
			}
			result <- saved{mark, err}
		}()
		var data []byte
		if data, err = encode(); err == nil {
			mark.Blob, err = z.journal.PutBlob(z.ctx, data)
		}
		if err == nil {
			z.meters.snapshot.Set(time.Since(began).Seconds())
			z.meters.snapshotBytes.Set(float64(len(data)))
		}
	}()
}

// noteCheckpoint lists a checkpoint in the journal, and trims what is no longer needed.
func (z *Zone) noteCheckpoint(s saved) {
	z.saving = nil
	marks := append(slices.Clone(z.marks), s.mark)
	for keep := z.world.Ticks(z.host.Keep.Seconds()); len(marks) > mostMarks || len(marks) > 1 && z.world.Tick()-marks[1].GetTick() >= keep; {
		marks = marks[1:]
	}
	if s.err == nil {
		s.err = z.list(marks)
	}
	if s.err != nil && !errors.Is(s.err, ErrMoved) {
		z.log.Warn("a snapshot was not written", "error", s.err)
	}
	if (z.full || errors.Is(s.err, cluster.ErrFull)) && len(z.marks) > 1 && z.ending == nil { // the past gives way to the present
		z.log.Warn("the world gives up its past to make room")
		z.marks = z.marks[len(z.marks)-1:]
		z.trimBefore(z.marks[0])
		// If this fails, the next checkpoint lists them. The next input tells whether that has made room.
		if z.list(z.marks) == nil && s.err == nil {
			z.full = false
		}
	}
}

func (z *Zone) list(marks []*ledger.Mark) error {
	if err := z.write(&ledger.Record{Marks: marks, Origin: z.origin}); err != nil {
		return err
	}
	older := z.marks[0] != marks[0]
	if z.marks, z.marksAt = marks, z.last; older {
		go z.trimBefore(marks[0])
	}
	return nil
}

func (z *Zone) trimBefore(oldest *ledger.Mark) {
	if err := z.journal.Trim(z.ctx, oldest.GetAfter()); err != nil && z.ctx.Err() == nil {
		z.log.Warn("the journal was not trimmed", "error", err)
	}
}
