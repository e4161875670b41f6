package zone

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	api "github.com/throng/throng/api/throng/v1"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/server/ledger"
	"github.com/throng/throng/internal/server/sight"
	"github.com/throng/throng/internal/server/wire"
	"github.com/throng/throng/internal/world"
)

// The limits of one request.
const (
	MaxInputs = 100_000 // and as many spawns
	MaxTicks  = 1800
	// MaxFeeds is the most requests that [Zone.Feed] takes at once.
	MaxFeeds = 256
)

func checkInputs(inputs []*api.Input) error {
	spawns := 0
	for _, in := range inputs {
		spawns += max(0, int(in.GetSpawn().GetCount()))
	}
	if len(inputs) > MaxInputs || spawns > MaxInputs {
		return wire.Errorf(wire.TooLarge, "a request has at most 100,000 inputs, and spawns at most as many")
	}
	return nil
}

func (r *request) add(requestID string, c *ledger.Command) error {
	size, err := NewCommand(requestID, c)
	r.commands, r.size = append(r.commands, c), r.size+size
	return cmp.Or(checkInputs(c.GetInputs()), err)
}

// do submits one command.
func (z *Zone) do(ctx context.Context, requestID string, c *ledger.Command, r *request) (*ledger.Outcome, error) {
	if err := r.add(requestID, c); err != nil {
		return nil, err
	} else if err := z.submit(ctx, r); err != nil {
		return nil, err
	}
	return r.outcomes[0], wire.Refused(r.outcomes[0].GetRefusal())
}

// Feed applies some requests in order. With an error, it returns the answers to those before the one that has failed.
func (z *Zone) Feed(ctx context.Context, feeds ...*api.FeedRequest) (answers []*api.FeedResponse, refusal error) {
	r := new(request)
	for i, f := range feeds {
		if refusal = r.add(f.GetRequestId(), &ledger.Command{Inputs: f.GetInputs()}); refusal != nil {
			r.commands = r.commands[:i]
			break
		}
	}
	if err := z.submit(ctx, r); err != nil {
		return nil, err
	}
	for _, o := range r.outcomes {
		if o.GetRefusal() != nil {
			return answers, wire.Refused(o.GetRefusal())
		}
		answers = append(answers, &api.FeedResponse{Tick: o.GetTick(), Spawned: o.GetSpawned(), Failures: o.GetFailures()})
	}
	return answers, refusal
}

// Step advances a stepped world.
func (z *Zone) Step(ctx context.Context, s *api.StepRequest) (*api.StepResponse, error) {
	ticks := cmp.Or(s.GetTicks(), 1)
	viewer, err := sight.NewViewer(s.GetInterest())
	if err != nil {
		return nil, err
	} else if ticks < 0 || ticks > MaxTicks {
		return nil, wire.Errorf(wire.Invalid, "a step takes 1 to 1,800 ticks, not %d", ticks)
	} else if !z.Info().GetStepped() {
		return nil, wire.Errorf(wire.NotStepped, "%s runs in real time: feed it and watch it, or create one that is stepped", z.journal.Name)
	}
	var frame *api.Frame
	r := &request{run: func() error {
		if mirror := z.look(); !s.GetWhole() {
			viewer.CatchUp(mirror)
		}
		for range ticks {
			z.step(viewer)
		}
		frame = viewer.Frame(z.mirror)
		return nil
	}}
	o, err := z.do(ctx, s.GetRequestId(), &ledger.Command{Inputs: s.GetInputs(), Ticks: ticks}, r)
	if err != nil {
		return nil, err
	}
	if r.repeated { // the caller has missed its frame
		err = z.retell(ctx, viewer, o.GetTick(), func(t *teller) error {
			err := t.advance(ctx, o.GetTick()+int64(ticks), t.see)
			frame = viewer.Frame(t.mirror)
			return err
		})
	}
	return &api.StepResponse{Spawned: o.GetSpawned(), Failures: o.GetFailures(), Frame: frame}, err
}

// Reload has the world go on with other packs.
func (z *Zone) Reload(ctx context.Context, requestID string, packs *Packs) (*api.ReloadWorldResponse, error) {
	if err := z.host.Library.Stock(ctx, packs); err != nil {
		return nil, err
	}
	o, err := z.do(ctx, requestID, &ledger.Command{Reload: packs.ref}, &request{packs: packs})
	return &api.ReloadWorldResponse{Changes: o.GetChanges()}, err
}

// Get tells how the world stands.
func (z *Zone) Get(ctx context.Context, withHash bool) (*api.GetWorldResponse, error) {
	var copied func() *engine.World
	answer, err := ask(ctx, z, func() (*api.GetWorldResponse, error) {
		if z.publish(); withHash {
			copied = copyOf(z.world)
		}
		answer := &api.GetWorldResponse{World: z.Info()}
		for _, a := range z.world.Approximations() {
			answer.Approximations = append(answer.Approximations, fmt.Sprintf("%s (%s)", a.Text, strings.Join(a.Roles, ", ")))
		}
		return answer, nil
	})
	if err == nil && withHash {
		answer.Hash = copied().Hash()
	}
	return answer, err
}

// Save returns the world as a save, and its tick.
func (z *Zone) Save(ctx context.Context) (save []byte, tick int64, err error) {
	copied, err := ask(ctx, z, func() (func() *engine.World, error) { return copyOf(z.world), nil })
	if err != nil {
		return nil, 0, err
	}
	w := copied()
	save, err = saveOf(w)
	return save, w.Tick(), err
}

// Bodies returns some as they are now.
func (z *Zone) Bodies(ctx context.Context, l *api.ListBodiesRequest) (*api.ListBodiesResponse, error) {
	viewer, err := sight.NewViewer(l.GetInterest())
	if err != nil {
		return nil, err
	} else if len(l.GetIds()) > MaxInputs {
		return nil, wire.Errorf(wire.TooLarge, "a request names at most 100,000 bodies")
	}
	return ask(ctx, z, func() (*api.ListBodiesResponse, error) {
		answer := &api.ListBodiesResponse{Tick: z.world.Tick()}
		for _, id := range l.GetIds() {
			b := z.world.Body(world.Numbered(id))
			if b == nil {
				return nil, wire.Errorf(wire.NoBody, "no body has the id %d", id)
			}
			answer.Bodies = append(answer.Bodies, wire.Body(z.world, b))
		}
		if len(l.GetIds()) == 0 {
			z.look().Sync()
			answer.Bodies, answer.Crowd = viewer.Frame(z.mirror).GetEntered(), viewer.Crowd(z.mirror)
		}
		return answer, nil
	})
}

// Player returns one's conversation and quests.
func (z *Zone) Player(ctx context.Context, who uint64) (*api.GetPlayerResponse, error) {
	return ask(ctx, z, func() (*api.GetPlayerResponse, error) { return wire.Player(z.world, world.Numbered(who)) })
}
