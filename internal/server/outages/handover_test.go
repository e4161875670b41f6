//go:build outages && unix

package outages

import (
	"context"
	"testing"
	"time"

	api "github.com/throng/throng/api/throng/v1"
)

// journey is the hand-over of a hurt sheep, which is called after the step at which it is cut.
type journey struct {
	t       *testing.T
	request *api.HandOverRequest
}

func newJourney(t *testing.T, n *node, name, from, to string) journey {
	t.Helper()
	answer, err := n.Feed(t.Context(), &api.FeedRequest{World: from, Inputs: []*api.Input{spawn(name, 0)}})
	check(t, err)
	who := answer.GetSpawned()[0].GetIds()[0]
	_, err = n.Feed(t.Context(), &api.FeedRequest{World: from, Inputs: []*api.Input{{Input: &api.Input_SetHealth{SetHealth: &api.SetHealth{Who: who, Health: 3}}}}})
	check(t, err)
	return journey{t, &api.HandOverRequest{World: from, ToWorld: to, Who: who, RequestId: name}}
}

// cut begins it through one node, and waits until another, or the same, has died at a step.
func (j journey) cut(via, victim *node, step string) {
	j.t.Helper()
	victim.dieAt(j.t, step)
	ctx, cancel := context.WithCancel(j.t.Context())
	defer cancel()                  // so that nothing but the journals carries it on
	go via.HandOver(ctx, j.request) //nolint:errcheck // at the last step it may be answered, or not
	victim.awaitEnd(j.t)
}

func (j journey) find(n *node, world string) (found []*api.Body) {
	j.t.Helper()
	list, err := insist(j.t.Context(), func(ctx context.Context) (*api.ListBodiesResponse, error) {
		return n.ListBodies(ctx, &api.ListBodiesRequest{World: world})
	})
	check(j.t, err)
	for _, b := range list.GetBodies() {
		if b.GetName() == j.request.GetRequestId() {
			found = append(found, b)
		}
	}
	return found
}

// finish checks that there is one NPC without any retry, and that retries then give its id.
func (j journey) finish(n *node, departed bool) {
	t, r := j.t, j.request
	t.Helper()
	eventually(t, func() error {
		answer, err := n.GetWorld(t.Context(), &api.GetWorldRequest{World: r.GetWorld()})
		return unless(err == nil && answer.GetWorld().GetDepartures() == 0, "the departure is not settled: %v, %v", answer, err)
	})
	if here, there := j.find(n, r.GetWorld()), j.find(n, r.GetToWorld()); len(here)+len(there) != 1 || departed != (len(there) == 1) {
		t.Fatalf("%s: %d NPCs have stayed, and %d have arrived", r.GetRequestId(), len(here), len(there))
	}
	for range 2 {
		answer, err := insist(t.Context(), func(ctx context.Context) (*api.HandOverResponse, error) { return n.HandOver(ctx, r) })
		check(t, err)
		if here, there := j.find(n, r.GetWorld()), j.find(n, r.GetToWorld()); len(here) != 0 || len(there) != 1 || there[0].GetId() != answer.GetId() || there[0].GetHealth() != 3 {
			t.Fatalf("%s: a retry gives the id %d, and leaves %v here and %v there", r.GetRequestId(), answer.GetId(), here, there)
		}
	}
}

func TestAHandOverCutAtAnyStepLeavesOneNPC(t *testing.T) {
	t.Parallel()
	flags := []string{"--data", t.TempDir(), "--snapshot-every", "100ms"}
	n := serve(t, "first", flags...)
	games := begin(t, n, 2)
	for i, step := range []string{"asked", "departed", "received", "arrived", "answered", "settled"} {
		j := newJourney(t, n, step, games[i%2].world, games[1-i%2].world)
		j.cut(n, n, step)
		n = serve(t, "after-"+step, flags...)
		j.finish(n, step != "asked")
	}
}

func TestAHandOverCutBetweenNodesLeavesOneNPC(t *testing.T) {
	t.Parallel()
	nats := startNATS(t, 3)
	nodes := nats.join(t, "a", "b", "c")
	games := begin(t, nodes[0], 3)
	from, to, other := games[0].world, games[1].world, games[2].world
	for _, cut := range []struct{ step, world string }{{"departed", from}, {"arrived", to}, {"answered", from}} {
		owners := spread(t, len(games), nodes...)
		j, began := newJourney(t, owners[other], cut.step, from, to), time.Now()
		j.cut(owners[other], owners[cut.world], cut.step)
		for i, n := range nodes {
			if !n.alive() {
				nodes[i] = nats.join(t, "after-"+cut.step)[0]
			}
		}
		j.finish(owners[other], true)
		t.Logf("cut when %s, it took %v", cut.step, since(began))
	}
}
