package zone

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	api "github.com/throng/throng/api/throng/v1"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/server/ledger"
	"github.com/throng/throng/internal/server/sight"
	"github.com/throng/throng/internal/server/wire"
	"github.com/throng/throng/internal/world"
)

// The limits of one request.
const (
	MaxInputs = 100_000 // and as many spawns
	MaxTicks  = 1800
	// MaxFeeds is the most requests that [Zone.FeedAll] takes at once.
	MaxFeeds = 256
)

func (z *Zone) checkInputs(inputs []*api.Input) error {
	z.mutex.Lock()
	packs := z.running.content
	z.mutex.Unlock()
	spawns := 0
	for _, in := range inputs {
		if s := in.GetSpawn(); s != nil {
			size := 1
			if s.GetFlock() != "" {
				if flock, _ := packs.Flock(jsondoc.Name{Text: s.GetFlock()}); flock != nil { // or else the input fails
					size = flock.Largest()
				}
			}
			spawns += min(size, MaxInputs+1) * min(max(1, int(s.GetCount())), MaxInputs+1)
		}
	}
	if len(inputs) > MaxInputs || spawns > MaxInputs {
		return wire.Errorf(wire.TooLarge, "a request has at most 100,000 inputs, and spawns at most as many, with each flock at its largest")
	}
	return nil
}

func (z *Zone) add(r *request, requestID string, c *ledger.Command) error {
	size, err := NewCommand(requestID, c)
	r.commands, r.size = append(r.commands, c), r.size+size
	return cmp.Or(z.checkInputs(c.GetInputs()), err)
}

// do submits one command.
func (z *Zone) do(ctx context.Context, requestID string, c *ledger.Command, r *request) (*ledger.Outcome, error) {
	if err := z.add(r, requestID, c); err != nil {
		return nil, err
	} else if err := z.submit(ctx, r); err != nil {
		return nil, err
	}
	return r.outcomes[0], wire.Refused(r.outcomes[0].GetRefusal())
}

// Feed applies one request.
func (z *Zone) Feed(ctx context.Context, f *api.FeedRequest) (*api.FeedResponse, error) {
	o, err := z.do(ctx, f.GetRequestId(), &ledger.Command{Inputs: f.GetInputs()}, new(request))
	return fed(o), err
}

func fed(o *ledger.Outcome) *api.FeedResponse {
	return &api.FeedResponse{Tick: o.GetTick(), Spawned: o.GetSpawned(), Failures: o.GetFailures()}
}

// FeedAll applies a stream's requests in order. With an error, it returns the answers to those before the one that has failed.
func (z *Zone) FeedAll(ctx context.Context, feeds []*api.FeedRequest) (answers []*api.FeedResponse, refusal error) {
	r := &request{paced: true}
	for i, f := range feeds {
		if refusal = z.add(r, f.GetRequestId(), &ledger.Command{Inputs: f.GetInputs()}); refusal != nil {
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
		answers = append(answers, fed(o))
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
		for left := ticks; left > 0; left-- {
			z.step(viewer, left > 1)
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

// Reload has the world go on with other packs. A retry does not read them, since they may have errors by now.
func (z *Zone) Reload(ctx context.Context, requestID string, read func() (*Packs, error)) (*api.ReloadWorldResponse, error) {
	c := &ledger.Command{Reload: new(ledger.Content)}
	_, _ = NewCommand(requestID, c) // it is empty
	if o, err := ask(ctx, z, func() (*ledger.Outcome, error) { return z.memo.recall(c.GetKey(), c.GetSum()), nil }); o != nil || err != nil {
		return &api.ReloadWorldResponse{Changes: o.GetChanges()}, cmp.Or(err, wire.Refused(o.GetRefusal()))
	}
	packs, err := read()
	if err != nil {
		return nil, wire.Errorf(wire.BadContent, "%v", err)
	} else if err := z.host.Library.Stock(ctx, packs); err != nil {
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
