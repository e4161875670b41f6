package replay

import (
	"cmp"
	"io"

	"github.com/throng/throng/internal/archive"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/world"
)

// Recorder writes a recording while a world runs. From its start on, the world must change only by inputs and steps.
type Recorder struct {
	world   *engine.World
	file    *archive.Writer
	span    span
	written int64 // the tick up to which spans are
	hashed  int64
	tally   tally
	err     error
}

// Record begins with the world as it is.
func Record(w *engine.World, to io.Writer, origin Origin) (*Recorder, error) {
	r := &Recorder{world: w, file: archive.NewWriter(to, archive.Recording), written: w.Tick()}
	if err := cmp.Or(r.file.Write(headPart, 0, &head{w.Seed(), w.TickRate()}), r.file.Write(OriginPart, 0, &origin),
		r.file.Write(engine.ContentPart, 0, new(w.Content.Fingerprint())), r.snapshot()); err != nil {
		return nil, err
	}
	w.Journal(func(input any) {
		r.span.inputs = append(r.span.inputs, entry{Tick: w.Tick()})
		r.err = cmp.Or(r.err, r.span.inputs[len(r.span.inputs)-1].set(input))
	})
	return r, nil
}

func (r *Recorder) snapshot() error {
	return cmp.Or(r.hash(), r.file.Write(snapshotPart, r.world.Tick(), r.world.Saved()))
}

func (r *Recorder) hash() error {
	r.hashed = r.world.Tick()
	return r.file.Write(hashPart, r.hashed, new(r.world.Hash()))
}

// See must be shown the events of each step, and of each flush, at once.
func (r *Recorder) See(events []world.Event) error {
	span := r.world.Ticks(spanSeconds)
	if r.tally.add(events); r.world.Tick()-r.hashed >= snapshotEvery*span {
		r.endSpan()
		r.err = cmp.Or(r.err, r.snapshot())
	} else if r.world.Tick()-r.written >= span {
		r.endSpan()
	}
	return r.err
}

// Flush writes all up to the last step, so that it can be read while the run goes on.
func (r *Recorder) Flush() error {
	if r.world.Tick() > r.written {
		r.endSpan()
	}
	return r.err
}

func (r *Recorder) endSpan() {
	r.span.events, r.written = r.tally.take(), r.world.Tick()
	all, taken := r.span.inputs, len(r.span.inputs)
	for taken > 0 && all[taken-1].Tick >= r.written { // it waits for the next step, and so belongs to the next span
		taken--
	}
	r.span.inputs = all[:taken]
	r.err = cmp.Or(r.err, r.file.Write(spanPart, r.written, &r.span))
	r.span.inputs = append(all[:0], all[taken:]...)
}

// Close ends the recording, after a step and before any further input. It leaves the writer open.
func (r *Recorder) Close() error {
	r.world.Journal(nil)
	if r.err = r.Flush(); r.hashed < r.written {
		r.err = cmp.Or(r.err, r.hash())
	}
	return cmp.Or(r.err, r.file.Close())
}
