//go:build outages && unix

package outages

import (
	"context"
	"fmt"
	"slices"
	"syscall"
	"testing"
	"time"

	api "github.com/throng/throng/api/throng/v1"
	"github.com/throng/throng/internal/cluster"
	"github.com/throng/throng/internal/server/wire"
)

const rest = 150 * time.Millisecond

// spread waits until every node lists some worlds as shared out evenly, and returns who has each.
func spread(t *testing.T, worlds int, nodes ...*node) (owners map[string]*node) {
	t.Helper()
	eventually(t, func() error {
		owners = map[string]*node{}
		for _, asked := range nodes {
			list, err := asked.ListWorlds(t.Context(), new(api.ListWorldsRequest))
			if err != nil {
				return err
			}
			loads := make([]int, len(nodes))
			for _, w := range list.GetWorlds() {
				i := slices.IndexFunc(nodes, func(n *node) bool { return n.name == w.GetNode() })
				if known := owners[w.GetName()]; i < 0 || known != nil && known != nodes[i] {
					return fmt.Errorf("%s lists %s on %q", asked.name, w.GetName(), w.GetNode())
				}
				owners[w.GetName()] = nodes[i]
				loads[i]++
			}
			if len(list.GetWorlds()) != worlds || slices.Max(loads) > slices.Min(loads)+1 {
				return fmt.Errorf("%s lists the loads %v", asked.name, loads)
			}
		}
		return nil
	})
	return owners
}

// begin makes worlds through one node, of which every other is stepped.
func begin(t *testing.T, via *node, count int) (games []*game) {
	for i := range count {
		games = append(games, newGame(t, via, fmt.Sprint("world", i), i%2 == 1))
	}
	return games
}

// goOn waits until every client of some games has had an answer, and returns the longest wait for one.
func goOn(games ...*game) (pause time.Duration) {
	for _, g := range games {
		g.advance(6)
		pause = max(pause, g.pause())
	}
	return pause
}

// unbroken checks that one stream has carried each watch, whatever has become of its world's node.
func unbroken(t *testing.T, games ...*game) {
	t.Helper()
	for _, g := range games {
		g.mutex.Lock()
		if g.watches != 1 {
			t.Errorf("watching %s took %d streams", g.world, g.watches)
		}
		g.mutex.Unlock()
	}
}

// playThrough starts the games of one node's worlds, through another.
func playThrough(via, owner *node, owners map[string]*node, games []*game) (playing []*game) {
	for _, g := range games {
		if g.via.Store(via); owners[g.world] == owner {
			playing = append(playing, g.watch().play(rest))
		}
	}
	goOn(playing...)
	return playing
}

func TestAnyNodeAnswersAndADeadOnesWorldsResume(t *testing.T) {
	t.Parallel()
	nodes := startNATS(t, 3).join(t, "a", "b", "c")
	games := begin(t, nodes[0], 6)
	owners := spread(t, len(games), nodes...)
	for _, n := range nodes {
		for _, g := range games {
			g.via.Store(n)
			check(t, g.do(byFeed, g.next()))
			check(t, g.do(g.byStream(), g.next()))
			ctx, hangUp := context.WithCancel(t.Context())
			frames, err := n.Watch(ctx, &api.WatchRequest{World: g.world})
			check(t, err)
			if !frames.Receive() || len(frames.Msg().GetFrame().GetEntered()) != g.done() {
				t.Fatalf("%s shows %s as %v, %v", n.name, g.world, frames.Msg(), frames.Err())
			}
			if hangUp(); g.get().GetWorld().GetNode() != owners[g.world].name {
				t.Errorf("%s does not pass a call about %s on to %s", n.name, g.world, owners[g.world].name)
			}
		}
	}

	playing := playThrough(nodes[0], nodes[1], owners, games)
	killed := time.Now()
	nodes[1].kill()
	for _, g := range playing {
		check(t, g.do(byFeed, g.next()))
	}
	if took := since(killed); took > 10*time.Second {
		t.Errorf("the worlds of a dead node took %v to resume", took)
	} else {
		t.Logf("%d worlds took inputs again %v after their node was killed", len(playing), took)
	}
	goOn(playing...)
	spread(t, len(games), nodes[0], nodes[2])
	audit(t, games...)
	unbroken(t, playing...)
}

func TestAPausedOwnersWritesAreRefused(t *testing.T) {
	t.Parallel()
	nodes := startNATS(t, 3).join(t, "a", "b", "c")
	games := begin(t, nodes[0], 6)
	owners, paused := spread(t, len(games), nodes...), nodes[1]
	playing := playThrough(nodes[0], paused, owners, games)
	before := paused.metric(t, "throng_fenced_writes_total")

	stopped := time.Now()
	paused.signal(syscall.SIGSTOP)
	// These wait in its socket. It is to believe that it has the worlds when it reads them.
	late := make(chan error, len(playing))
	for _, g := range playing {
		go func() {
			r := g.next()
			answer, err := paused.Feed(t.Context(), r)
			if err == nil {
				err = g.note(r, answer)
			}
			late <- err
		}()
	}
	for _, g := range playing {
		eventually(t, func() error { return unless(g.get().GetWorld().GetNode() != paused.name, "%s has not moved", g.world) })
	}
	t.Logf("%d worlds ran elsewhere %v after their node was paused", len(playing), since(stopped))
	goOn(playing...)

	paused.signal(syscall.SIGCONT)
	for range playing {
		check(t, <-late) // by way of the new owner
	}
	eventually(t, func() error {
		refused := paused.metric(t, "throng_fenced_writes_total") - before
		return unless(refused >= float64(len(playing)), "%v writes were refused", refused)
	})
	spread(t, len(games), nodes...) // it gets a share again, and so replays what is in the journals
	goOn(playing...)
	audit(t, playing...)
	unbroken(t, playing...)
}

func TestServiceOutlivesANATSServer(t *testing.T) {
	t.Parallel()
	nats := startNATS(t, 3)
	nodes := nats.join(t, "a", "b", "c")
	games := begin(t, nodes[0], 3)
	owners := spread(t, len(games), nodes...)
	for i, g := range games {
		g.via.Store(nodes[i])
		g.watch().play(rest)
	}
	goOn(games...)

	killed := time.Now()
	nats.leaderOf(t, games[0].world).kill()
	added := newGame(t, nodes[1], "added", false)
	t.Logf("a new world took inputs %v after a NATS server was killed", since(killed))
	check(t, games[0].do(byFeed, games[0].next()))
	t.Logf("the longest wait for an answer was %v", goOn(games...))
	unbroken(t, games...)

	// Two servers are enough for a world to move, and to be deleted.
	owner := owners[games[0].world]
	left := slices.DeleteFunc(slices.Clone(nodes), func(n *node) bool { return n == owner })
	games = append(games, added)
	for _, g := range games {
		g.via.Store(left[0])
	}
	owner.drain(t)
	audit(t, games...)
	_, err := left[0].DeleteWorld(t.Context(), &api.DeleteWorldRequest{World: added.world})
	check(t, err)
	_, err = left[1].GetWorld(t.Context(), &api.GetWorldRequest{World: added.world})
	refused(t, err, wire.NoWorld)
}

func TestANodeDrainsAndANewOneGetsAShare(t *testing.T) {
	t.Parallel()
	nats := startNATS(t, 3)
	nodes := nats.join(t, "a", "b", "c")
	games := begin(t, nodes[0], 6)
	playing := playThrough(nodes[0], nodes[1], spread(t, len(games), nodes...), games)

	began := time.Now()
	nodes[1].drain(t)
	took, pause := since(began), goOn(playing...)
	if t.Logf("a node drained in %v, and the longest wait for an answer was %v", took, pause); pause >= cluster.Lease {
		t.Error("its worlds have waited for its lease to end")
	}
	spread(t, len(games), nodes[0], nodes[2])

	began = time.Now()
	nodes[1] = nats.join(t, "d")[0]
	spread(t, len(games), nodes...)
	t.Logf("a new node had its share %v after its start", since(began))
	audit(t, games...)
	unbroken(t, playing...)
}
