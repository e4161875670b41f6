package replay

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/throng/throng/internal/archive"
	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/world"
)

// Player plays a recording, and compares what happens with what did.
type Player struct {
	World *engine.World
	// Changes is how the content differs from that of the recording.
	Changes *engine.Changes
	// Parted is where the replay first went another way, or nil.
	Parted *Parting
	// How many checksums of events, and hashes of the world, have matched.
	Checksums, Hashes int
	// Comparable is false if hashes are not compared: other content, or another release, gives others for the same run.
	Comparable bool

	recording *Recording
	next      int // the span under way
	span      *span
	tally     tally
}

// Parting is the ticks within which a replay left its recording.
type Parting struct {
	From, To int64
	Events   bool // else only the hash of the world differs
}

// ErrEnd says that there is no more to play.
var ErrEnd = errors.New("the recording ends here")

// Seek returns a player whose world stands before a tick. It plays there from the last snapshot or, with other content, from the first:
// the later ones hold what the old content did.
func (r *Recording) Seek(c *content.Content, tick int64, workers int) (*Player, error) {
	if tick < r.First || tick > r.Last {
		return nil, fmt.Errorf("the recording runs from %.6g s to %.6g s", r.Seconds(r.First), r.Seconds(r.Last))
	}
	part := r.snapshots[countUpTo(r.snapshots, tick)-1]
	if len(r.Content.Changes(c.Fingerprint())) > 0 {
		part = r.snapshots[0]
	}
	var saved engine.Saved
	hash, _, err := r.hashAt(part.Tick)
	if err = cmp.Or(err, r.file.Read(part, &saved)); err != nil {
		return nil, err
	}
	w, changes, err := engine.Load(c, &saved, r.Content, workers)
	if err != nil {
		return nil, err
	} else if w.Tick() != part.Tick {
		return nil, errOrder
	}
	p := &Player{World: w, Changes: changes, Comparable: len(changes.Files) == 0 && w.Hash() == hash, recording: r, next: countUpTo(r.spans, part.Tick)}
	for w.Tick() < tick {
		if _, err := p.Step(); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// countUpTo returns how many of some parts were written by a tick.
func countUpTo(parts []archive.Part, tick int64) int {
	count, _ := slices.BinarySearchFunc(parts, tick, func(p archive.Part, tick int64) int {
		if p.Tick <= tick {
			return -1
		}
		return 1
	})
	return count
}

// Step applies the inputs of the coming tick, and takes it. A replay that has parted from its recording goes on with the recorded inputs.
func (p *Player) Step() ([]world.Event, error) {
	r, w := p.recording, p.World
	if p.next == len(r.spans) {
		return nil, ErrEnd
	}
	if p.span == nil {
		s := new(span)
		if err := r.file.Read(r.spans[p.next], s); err != nil {
			return nil, err
		}
		p.span = s
	}
	for s := p.span; len(s.inputs) > 0 && s.inputs[0].Tick <= w.Tick(); s.inputs = s.inputs[1:] {
		s.inputs[0].apply(w)
	}
	events := w.Step()
	if p.tally.add(events); w.Tick() < r.spans[p.next].Tick {
		return events, nil
	}
	return events, p.endSpan()
}

func (p *Player) endSpan() error {
	r, now, from := p.recording, p.World.Tick(), p.recording.First
	if p.next > 0 {
		from = r.spans[p.next-1].Tick
	}
	same := p.tally.take() == p.span.events
	switch p.next, p.span = p.next+1, nil; {
	case p.Parted != nil:
		return nil
	case !same:
		p.Parted = &Parting{from, now, true}
		return nil
	}
	if p.Checksums++; !p.Comparable {
		return nil
	}
	hash, earlier, err := r.hashAt(now)
	if hash != "" && hash == p.World.Hash() {
		p.Hashes++
	} else if hash != "" {
		p.Parted = &Parting{From: earlier, To: now}
	}
	return err
}
