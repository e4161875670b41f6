//go:build outages && unix

package outages

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"connectrpc.com/connect"
	"google.golang.org/protobuf/proto"

	api "github.com/throng/throng/api/throng/v1"
	"github.com/throng/throng/internal/server/wire"
)

const dummyHealth = 1e6

// lost reports whether a call has had no answer, and so is to be made again.
func lost(err error) bool {
	return err != nil && (!connect.IsWireError(err) || wire.ReasonOf(err) == wire.Unavailable)
}

// insist makes a call until it is answered, as a game server should.
func insist[R any](ctx context.Context, call func(context.Context) (R, error)) (R, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for ; ; time.Sleep(10 * time.Millisecond) {
		if answer, err := call(ctx); !lost(err) || ctx.Err() != nil {
			return answer, err
		}
	}
}

func spawn(name string, x float64) *api.Input {
	return &api.Input{Input: &api.Input_Spawn{Spawn: &api.Spawn{Role: "Sheep", Name: name, At: &api.Vec3{X: x, Z: 5}}}}
}

func addPlayer(name string, x float64) *api.Input {
	return &api.Input{Input: &api.Input_AddPlayer{AddPlayer: &api.AddPlayer{Name: name, At: &api.Vec3{X: x}, Health: dummyHealth}}}
}

// deed is a request that has been acknowledged. Each adds one body, and none is ever removed, so ids tell their order.
type deed struct {
	name   string
	inputs []*api.Input
	tick   int64
	id     uint64
}

// game plays in one world, and remembers all that it has been told.
type game struct {
	t       *testing.T
	world   string
	stepped bool
	via     atomic.Pointer[node]
	dummy   uint64 // a player, whom each request hits for 1
	asked   atomic.Int64
	stop    chan struct{}
	clients sync.WaitGroup

	mutex   sync.Mutex
	deeds   []deed
	longest time.Duration // of the waits for an answer
	watched bool
	seen    int64 // the tick of the last frame
	events  []*api.Event
	watches int // how many have had frames
}

func newGame(t *testing.T, via *node, world string, stepped bool) *game {
	t.Helper()
	g := &game{t: t, world: world, stepped: stepped, stop: make(chan struct{})}
	g.via.Store(via)
	_, err := via.CreateWorld(t.Context(), &api.CreateWorldRequest{World: world, Stepped: stepped})
	check(t, err)
	first := &api.FeedRequest{World: world, RequestId: "dummy", Inputs: []*api.Input{addPlayer("dummy", -100)}}
	answer, err := via.Feed(t.Context(), first)
	check(t, err)
	check(t, g.note(first, answer))
	g.dummy = g.deeds[0].id
	t.Cleanup(g.clients.Wait)
	return g
}

// next returns a request whose effect can be counted: a body with a name of its own, and a hit.
func (g *game) next() *api.FeedRequest {
	n := g.asked.Add(1)
	name, add := fmt.Sprint("body", n), addPlayer
	if n%4 == 0 {
		add = spawn
	}
	return &api.FeedRequest{World: g.world, RequestId: name, Inputs: []*api.Input{add(name, float64(3*n)), {Input: &api.Input_Hit{Hit: &api.Hit{Who: g.dummy, Damage: 1}}}}}
}

func (g *game) note(r *api.FeedRequest, answer *api.FeedResponse) error {
	if len(answer.GetFailures()) > 0 || len(answer.GetSpawned()) != 1 {
		return fmt.Errorf("%s in %s was answered with %v", r.GetRequestId(), g.world, answer)
	}
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.deeds = append(g.deeds, deed{r.GetRequestId(), r.GetInputs(), answer.GetTick(), answer.GetSpawned()[0].GetIds()[0]})
	return nil
}

// way is one of the calls that take inputs.
type way func(context.Context, *node, *api.FeedRequest) (*api.FeedResponse, error)

func byFeed(ctx context.Context, n *node, r *api.FeedRequest) (*api.FeedResponse, error) {
	return n.Feed(ctx, r)
}

func byStep(ctx context.Context, n *node, r *api.FeedRequest) (*api.FeedResponse, error) {
	answer, err := n.Step(ctx, &api.StepRequest{World: r.GetWorld(), RequestId: r.GetRequestId(), Inputs: r.GetInputs(), Ticks: 2})
	return &api.FeedResponse{Tick: answer.GetFrame().GetTick() - 2, Spawned: answer.GetSpawned(), Failures: answer.GetFailures()}, err
}

// byStream keeps one stream for as long as that lasts.
func (g *game) byStream() way {
	var stream *connect.BidiStreamForClientSimple[api.FeedRequest, api.FeedResponse]
	return func(ctx context.Context, n *node, r *api.FeedRequest) (answer *api.FeedResponse, err error) {
		if stream == nil {
			if stream, err = n.FeedStream(g.t.Context()); err != nil {
				return nil, err
			}
		}
		open := stream
		hangUp := func() { _, _ = open.CloseRequest(), open.CloseResponse() }
		defer context.AfterFunc(ctx, hangUp)()
		_ = stream.Send(r) // Receive tells why it has failed
		if answer, err = stream.Receive(); err != nil {
			hangUp()
			stream = nil
		}
		return answer, err
	}
}

// do sends a request until it is answered.
func (g *game) do(by way, r *api.FeedRequest) error {
	began := time.Now()
	answer, err := insist(g.t.Context(), func(ctx context.Context) (*api.FeedResponse, error) { return by(ctx, g.via.Load(), r) })
	if err != nil {
		return fmt.Errorf("%s in %s: %w", r.GetRequestId(), g.world, err)
	}
	g.mutex.Lock()
	g.longest = max(g.longest, since(began))
	g.mutex.Unlock()
	return g.note(r, answer)
}

// play starts a client for each way, which rests for some time after each request.
func (g *game) play(rest time.Duration) *game {
	ways := []way{byFeed, g.byStream()}
	if g.stepped {
		ways = append(ways, byStep)
	}
	for _, by := range ways {
		g.clients.Go(func() {
			for {
				if err := g.do(by, g.next()); err != nil {
					g.fail(err)
					return
				}
				select {
				case <-g.stop:
					return
				case <-time.After(rest):
				}
			}
		})
	}
	return g
}

func (g *game) fail(err error) {
	if g.t.Context().Err() == nil {
		g.t.Error(err)
	}
}

// watch follows the world from its first tick, and resumes whenever its stream breaks.
func (g *game) watch() *game {
	g.watched = true
	ctx, cancel := context.WithCancel(g.t.Context())
	var watcher sync.WaitGroup
	g.t.Cleanup(func() { cancel(); watcher.Wait() })
	watcher.Go(func() {
		for ; ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
			if err := g.follow(ctx); err != nil && !lost(err) {
				g.fail(fmt.Errorf("watching %s: %w", g.world, err))
				return
			}
		}
	})
	return g
}

func (g *game) follow(ctx context.Context) error {
	frames, err := g.via.Load().Watch(ctx, &api.WatchRequest{World: g.world, FromTick: new(g.seen)})
	if err != nil {
		return err
	}
	defer frames.Close()
	for first := true; frames.Receive(); first = false {
		f := frames.Msg().GetFrame()
		if f.GetTick() != g.seen+1 && (f.GetTick() != g.seen || !f.GetWhole()) {
			g.fail(fmt.Errorf("in %s, the frame of tick %d follows that of %d", g.world, f.GetTick(), g.seen))
		}
		g.mutex.Lock()
		if g.seen, g.events = f.GetTick(), append(g.events, f.GetEvents()...); first {
			g.watches++
		}
		g.mutex.Unlock()
	}
	return frames.Err()
}

func (g *game) done() int {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	return len(g.deeds)
}

// advance waits until some more requests have been acknowledged.
func (g *game) advance(requests int) {
	g.t.Helper()
	goal := g.done() + requests
	eventually(g.t, func() error { return unless(g.done() >= goal, "%s takes no inputs", g.world) })
}

// pause returns the longest wait for an answer since it was last asked.
func (g *game) pause() (longest time.Duration) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	longest, g.longest = g.longest, 0
	return longest
}

func (g *game) get() *api.GetWorldResponse {
	g.t.Helper()
	answer, err := insist(g.t.Context(), func(ctx context.Context) (*api.GetWorldResponse, error) {
		return g.via.Load().GetWorld(ctx, &api.GetWorldRequest{World: g.world, WithHash: true})
	})
	check(g.t, err)
	return answer
}

func (g *game) awaitFrame(tick int64) {
	g.t.Helper()
	eventually(g.t, func() error {
		g.mutex.Lock()
		defer g.mutex.Unlock()
		return unless(g.seen >= tick, "the watcher of %s is at tick %d, and not %d", g.world, g.seen, tick)
	})
}

// audit ends the play, and holds the world against what its clients were told. It returns a twin that stands at the same tick.
func (g *game) audit(fresh *node) *twin {
	t := g.t
	t.Helper()
	close(g.stop)
	g.clients.Wait()
	if g.stepped {
		check(t, g.do(byStep, g.next())) // which shows the last events
	}
	list, err := g.via.Load().ListBodies(t.Context(), &api.ListBodiesRequest{World: g.world})
	check(t, err)
	ids := map[string][]uint64{}
	for _, b := range list.GetBodies() {
		if ids[b.GetName()] = append(ids[b.GetName()], b.GetId()); b.GetId() == g.dummy && dummyHealth-b.GetHealth() != float64(len(g.deeds)-1) {
			t.Errorf("%s has had %v hits, and %d were acknowledged", g.world, dummyHealth-b.GetHealth(), len(g.deeds)-1)
		}
	}
	for _, d := range g.deeds {
		if !slices.Equal(ids[d.name], []uint64{d.id}) {
			t.Fatalf("%s was acknowledged with the id %d, and in %s it has %v", d.name, d.id, g.world, ids[d.name])
		}
	}
	if len(list.GetBodies()) != len(g.deeds) {
		t.Fatalf("%s has %d bodies, and %d were acknowledged", g.world, len(list.GetBodies()), len(g.deeds))
	}

	slices.SortFunc(g.deeds, func(a, b deed) int { return cmp.Or(cmp.Compare(a.tick, b.tick), cmp.Compare(a.id, b.id)) })
	var end *api.GetWorldResponse
	eventually(t, func() error {
		end = g.get()
		return unless(end.GetWorld().GetTick() > g.deeds[len(g.deeds)-1].tick, "%s does not tick", g.world)
	})
	tick, w := end.GetWorld().GetTick(), newTwin(t, fresh, g.world, g.deeds)
	if hash := w.hashAt(tick); hash != end.GetHash() {
		t.Errorf("at tick %d %s has the hash %s, and a world that was fed the acknowledged inputs has %s", tick, g.world, end.GetHash(), hash)
	}
	if g.watched {
		g.awaitFrame(tick)
		g.mutex.Lock()
		defer g.mutex.Unlock()
		seen := slices.DeleteFunc(slices.Clone(g.events), func(e *api.Event) bool { return e.GetTick() >= tick })
		for i := range min(len(seen), len(w.events)) {
			if !proto.Equal(seen[i], w.events[i]) {
				t.Fatalf("event %d of %s was seen as %v, and should be %v", i, g.world, seen[i], w.events[i])
			}
		}
		if len(seen) != len(w.events) || len(seen) < len(g.deeds) {
			t.Errorf("%d events of %s were seen, and there were %d", len(seen), g.world, len(w.events))
		}
	}
	return w
}

// twin is a world that has never been interrupted, and that knows nothing of the other's journal.
type twin struct {
	t      *testing.T
	node   *node
	world  string
	tick   int64
	events []*api.Event
}

func newTwin(t *testing.T, n *node, world string, deeds []deed) *twin {
	t.Helper()
	w := &twin{t: t, node: n, world: world}
	_, err := n.CreateWorld(t.Context(), &api.CreateWorldRequest{World: world, Stepped: true})
	check(t, err)
	for _, d := range deeds {
		w.stepTo(d.tick)
		_, err := n.Feed(t.Context(), &api.FeedRequest{World: world, Inputs: d.inputs})
		check(t, err)
	}
	return w
}

func (w *twin) stepTo(tick int64) {
	for w.tick < tick {
		answer, err := w.node.Step(w.t.Context(), &api.StepRequest{World: w.world, Ticks: int32(min(tick-w.tick, 1000))})
		check(w.t, err)
		w.tick, w.events = answer.GetFrame().GetTick(), append(w.events, answer.GetFrame().GetEvents()...)
	}
}

func (w *twin) hashAt(tick int64) string {
	w.stepTo(tick)
	answer, err := w.node.GetWorld(w.t.Context(), &api.GetWorldRequest{World: w.world, WithHash: true})
	check(w.t, err)
	return answer.GetHash()
}

func audit(t *testing.T, games ...*game) (twins []*twin) {
	t.Helper()
	fresh := serve(t, "twins", "--ephemeral", "--snapshot-every", "1h")
	for _, g := range games {
		twins = append(twins, g.audit(fresh))
	}
	return twins
}
