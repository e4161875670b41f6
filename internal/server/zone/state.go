package zone

import (
	"bytes"
	"context"
	"slices"

	"google.golang.org/protobuf/proto"

	api "github.com/throng/throng/api/throng/v1"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/server/ledger"
	"github.com/throng/throng/internal/server/wire"
	"github.com/throng/throng/internal/world"
)

// state is all that follows from a journal. It changes only by commands and steps, alike where it is live and where it is replayed.
type state struct {
	world   *engine.World
	packs   *Packs
	stepped bool
	origin  []byte
	memo    memo

	departures []*ledger.Departure // by ticket; they never change
	tickets    uint64
	arrivals   map[string]*ledger.Arrivals
}

// apply needs the packs of a reload.
func (s *state) apply(c *ledger.Command, packs *Packs) *ledger.Outcome {
	o := &ledger.Outcome{Tick: s.world.Tick()}
	var err error
	switch {
	case c.GetReload() != nil:
		var changes *engine.Changes
		if changes, err = s.world.Reload(packs.content); err == nil {
			s.packs, o.Changes = packs, wire.Changes(changes)
		}
	case c.GetDepart() != nil:
		o.Number, err = s.depart(c.GetDepart())
	case c.GetArrive() != nil:
		return s.arrive(c.GetArrive())
	case c.GetSettle() != nil:
		s.settle(c.GetSettle())
	}
	if err != nil {
		o.Refusal = wire.FailureOf(err)
	}
	for i, input := range c.GetInputs() {
		ids, err := wire.Apply(s.world, input)
		if len(ids) > 0 {
			spawned := &api.Spawned{Input: int32(i)}
			for _, id := range ids {
				spawned.Ids = append(spawned.Ids, id.Number())
			}
			o.Spawned = append(o.Spawned, spawned)
		}
		if err != nil {
			failure := wire.FailureOf(err)
			failure.Input, o.Failures = int32(i), append(o.Failures, failure)
		}
	}
	if c.GetKey() != nil {
		s.memo.remember(c.GetKey(), c.GetSum(), o, s.world.TickRate())
	}
	return o
}

// capture copies the state, and returns what encodes that copy on any goroutine.
func (s *state) capture() (encode func() ([]byte, error)) {
	c := &ledger.Checkpoint{Content: s.packs.ref, Stepped: s.stepped, Origin: s.origin, Memories: slices.Clone(s.memo.order),
		Departures: slices.Clone(s.departures), Tickets: s.tickets, Arrivals: map[string]*ledger.Arrivals{}}
	for from, arrivals := range s.arrivals {
		c.Arrivals[from] = proto.CloneOf(arrivals)
	}
	copied := copyOf(s.world)
	return func() (_ []byte, err error) {
		if c.Save, err = saveOf(copied()); err != nil {
			return nil, err
		}
		return proto.Marshal(c)
	}
}

// copyOf takes only the copying of memory from the world's goroutine. What it returns does the rest.
func copyOf(w *engine.World) func() *engine.World {
	snapshot, content := w.Snapshot(), w.Content
	return func() *engine.World {
		copied, _ := engine.New(content, world.Config{Workers: 1}) // the original has had these settings
		copied.Restore(snapshot)
		return copied
	}
}

func saveOf(w *engine.World) ([]byte, error) {
	var save bytes.Buffer
	err := w.Save(&save, nil)
	return save.Bytes(), err
}

// Load returns the world of a save, on some packs.
func Load(save []byte, packs *Packs, workers int) (*engine.World, *engine.Changes, error) {
	file, err := engine.OpenSave(bytes.NewReader(save), int64(len(save)))
	if err != nil {
		return nil, nil, err
	}
	return engine.LoadSave(packs.content, file, workers)
}

func restore(ctx context.Context, data []byte, library *Library, workers int) (*state, error) {
	var c ledger.Checkpoint
	if err := proto.Unmarshal(data, &c); err != nil {
		return nil, damaged(err)
	}
	packs, err := library.fetch(ctx, c.GetContent())
	if err != nil {
		return nil, err
	}
	s := &state{packs: packs, stepped: c.GetStepped(), origin: c.GetOrigin(), departures: c.GetDepartures(), tickets: c.GetTickets(), arrivals: c.GetArrivals()}
	for _, memory := range c.GetMemories() {
		s.memo.add(memory)
	}
	if s.world, _, err = Load(c.GetSave(), packs, workers); err != nil {
		return nil, damaged(err)
	}
	return s, nil
}

func damaged(cause error) error {
	return wire.Errorf(wire.Fault, "the world's journal does not open: %v", cause)
}
