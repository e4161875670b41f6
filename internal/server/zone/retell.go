package zone

import (
	"bytes"
	"context"
	"errors"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	api "github.com/throng/throng/api/throng/v1"
	"github.com/throng/throng/internal/lab/why"
	"github.com/throng/throng/internal/server/sight"
	"github.com/throng/throng/internal/server/wire"
	"github.com/throng/throng/internal/world"
)

// rewind runs something on a replay that begins by some tick, and if it can some ticks earlier. Only a few run at once, so that the live worlds keep their pace.
func (z *Zone) rewind(ctx context.Context, tick, earlier int64, use func(*past) error) (err error) {
	select {
	case z.host.Replays <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	defer func() {
		if <-z.host.Replays; z.Err() != nil && err != nil {
			err = z.Err()
		}
	}()
	z.mutex.Lock()
	marks, now := z.kept, z.info.GetTick()
	z.mutex.Unlock()
	if tick < marks[0].GetTick() || tick > now {
		return wire.Errorf(wire.NoTick, "the journal has the ticks from %d to %d, and not %d", marks[0].GetTick(), now, tick)
	}
	for len(marks) > 1 && marks[1].GetTick() <= tick-earlier {
		marks = marks[1:]
	}
	p, err := openPast(ctx, z.journal, z.host.Library, marks[0], 1)
	if err == nil {
		err = use(p)
	}
	return Stored(err)
}

// teller shows a replay to a viewer.
type teller struct {
	*past
	viewer *sight.Viewer
	mirror *sight.Mirror
}

// retell runs something on a replay that stands before a tick.
func (z *Zone) retell(ctx context.Context, viewer *sight.Viewer, tick int64, use func(*teller) error) error {
	return z.rewind(ctx, tick, 0, func(p *past) error {
		if err := p.advance(ctx, tick, nil); err != nil {
			return err
		}
		t := &teller{p, viewer, sight.NewMirror(p.world)}
		p.reloaded = t.mirror.Upset
		return use(t)
	})
}

func (t *teller) see(events []world.Event) error {
	t.mirror.Stepped(events)
	t.viewer.See(t.mirror)
	return nil
}

// Why explains what an NPC decided in a tick, by playing the time before it again.
func (z *Zone) Why(ctx context.Context, q *api.WhyRequest) (*api.WhyResponse, error) {
	const (
		lookBack = 5 // seconds, for how it came to its state
		lastTurn = 8 // ticks, for one who takes fewer turns
	)
	info, id := z.Info(), world.Numbered(q.GetWho())
	tick := info.GetTick() - 1
	if q.Tick != nil {
		tick = q.GetTick()
	}
	if !z.limiter.Allow() {
		return nil, z.tooFast()
	} else if tick >= info.GetTick() || tick < info.GetOldestTick() {
		return nil, wire.Errorf(wire.NoTick, "the world has taken %d ticks, and can explain those from %d on", info.GetTick(), info.GetOldestTick())
	}
	var answer *why.Answer
	name := ""
	if err := z.rewind(ctx, tick, lookBack*int64(info.GetTickRate()), func(p *past) error {
		watch := why.NewWatch(p.world, id)
		see := func(events []world.Event) (err error) {
			if p.world.Has(id) {
				name = p.world.Name(id)
			}
			answer, err = watch.See(events)
			return err
		}
		err := p.advance(ctx, tick-lastTurn, see)
		if watch.AskAt(tick, q.GetWhyNot()); err == nil {
			err = p.advance(ctx, tick+1, see)
		}
		if _, mistaken := errors.AsType[why.Mistake](err); mistaken {
			return wire.Typed(err)
		}
		return err
	}); err != nil {
		return nil, err
	} else if name == "" || answer == nil {
		return nil, wire.Errorf(wire.NoBody, "no body had the id %d in tick %d", q.GetWho(), tick)
	}
	answer.Who = name
	var text, data bytes.Buffer
	fields := new(structpb.Struct)
	if err := errors.Join(answer.WriteText(&text), answer.WriteJSON(&data), fields.UnmarshalJSON(data.Bytes())); err != nil {
		return nil, wire.Errorf(wire.Fault, "%v", err)
	}
	return &api.WhyResponse{Text: strings.ToValidUTF8(text.String(), "?"), Answer: fields}, nil
}
