package zone

import (
	"context"
	"errors"
	"fmt"

	"google.golang.org/protobuf/proto"

	"github.com/throng/throng/internal/cluster"
	"github.com/throng/throng/internal/server/ledger"
	"github.com/throng/throng/internal/server/wire"
	"github.com/throng/throng/internal/world"
)

// Format is the version of the records that this release writes.
const Format = 1

// past is a replay of a journal. Taking a world over, resuming a watch and asking why are all this.
type past struct {
	*state
	journal *cluster.Journal
	library *Library
	after   uint64         // the last record that it has applied
	next    *ledger.Record // has been read, and is not due yet
	nextAt  uint64
	// reloaded, if set, is called after a reload.
	reloaded func()
}

func decode(e cluster.Entry) (*ledger.Record, error) {
	r := new(ledger.Record)
	if err := proto.Unmarshal(e.Data, r); err != nil {
		return nil, damaged(err)
	} else if r.GetFormat() > Format {
		return nil, damaged(fmt.Errorf("it has the format %d of a later release", r.GetFormat()))
	}
	return r, nil
}

// marksOf returns the checkpoints that were kept as of a record, and the number of the record that lists them.
func marksOf(ctx context.Context, j *cluster.Journal, last cluster.Entry) ([]*ledger.Mark, uint64, error) {
	r, err := decode(last)
	if err == nil && len(r.GetMarks()) == 0 {
		if last, err = j.At(ctx, r.GetMarksAt()); errors.Is(err, cluster.ErrTrimmed) || errors.Is(err, cluster.ErrMissing) {
			return nil, 0, damaged(errors.New("a part of it is missing"))
		} else if err == nil {
			r, err = decode(last)
		}
	}
	if err == nil && len(r.GetMarks()) == 0 {
		err = damaged(errors.New("it has no checkpoint"))
	}
	return r.GetMarks(), last.Number, err
}

func openPast(ctx context.Context, j *cluster.Journal, library *Library, from *ledger.Mark, workers int) (*past, error) {
	data, err := j.Blob(ctx, from.GetBlob())
	if err != nil {
		return nil, err
	}
	s, err := restore(ctx, data, library, workers)
	return &past{state: s, journal: j, library: library, after: from.GetAfter()}, err
}

// advance plays up to a tick, and shows each step to a function. The live world must have got that far, so that no record for an earlier tick can still come.
func (p *past) advance(ctx context.Context, to int64, see func([]world.Event) error) (err error) {
	for more := true; p.world.Tick() < to && err == nil; {
		if more {
			more, err = p.applyDue(ctx)
		}
		if err = errors.Join(err, ctx.Err()); err == nil {
			if events := p.world.Step(); see != nil {
				err = see(events)
			}
		}
	}
	return err
}

// applyDue applies the records of the coming tick, and reports whether there is a later one.
func (p *past) applyDue(ctx context.Context) (more bool, err error) {
	for {
		if p.next == nil {
			e, err := p.journal.Next(ctx, p.after)
			if errors.Is(err, cluster.ErrMissing) {
				return false, nil
			} else if err != nil {
				return false, err
			} else if p.next, err = decode(e); err != nil {
				return false, err
			}
			p.nextAt = e.Number
		}
		if p.next.GetTick() > p.world.Tick() {
			return true, nil
		}
		for _, c := range p.next.GetCommands() {
			var packs *Packs
			if c.GetReload() != nil {
				if packs, err = p.library.fetch(ctx, c.GetReload()); err != nil {
					return false, err
				}
			}
			if p.apply(c, packs); packs != nil && p.reloaded != nil {
				p.reloaded()
			}
		}
		p.after, p.next = p.nextAt, nil
	}
}

// toEnd plays as far as a journal's last record has promised.
func (p *past) toEnd(ctx context.Context, last uint64, until int64) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = wire.Errorf(wire.Fault, "a fault in Throng: %v", fault)
		}
	}()
	if err = p.advance(ctx, until, nil); err == nil {
		_, err = p.applyDue(ctx)
	}
	if err == nil && p.after != last {
		return cluster.ErrFenced
	}
	return err
}

// Replay plays all that is kept of a journal in one go, from its oldest checkpoint, and returns the ticks that this spans and the world's hash.
func Replay(ctx context.Context, j *cluster.Journal, library *Library) (from, to int64, hash string, err error) {
	last, err := j.Last(ctx)
	if err != nil {
		return 0, 0, "", err
	}
	marks, _, err := marksOf(ctx, j, last)
	if err != nil {
		return 0, 0, "", err
	}
	p, err := openPast(ctx, j, library, marks[0], 1)
	if err != nil {
		return 0, 0, "", err
	}
	r, _ := decode(last) // as marksOf has
	err = p.toEnd(ctx, last.Number, r.GetUntil())
	return marks[0].GetTick(), p.world.Tick(), p.world.Hash(), err
}
