package server_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	api "github.com/throng/throng/api/throng/v1"
	"github.com/throng/throng/internal/server"
	"github.com/throng/throng/internal/server/wire"
	"github.com/throng/throng/internal/testkit"
)

func sameEvents(a, b []*api.Event) bool {
	return slices.EqualFunc(a, b, func(a, b *api.Event) bool { return proto.Equal(a, b) })
}

func TestAWatchResumesFromAnyTickWithNoGapAndNoRepeat(t *testing.T) {
	t.Parallel()
	n, ctx := start(t, "", server.Options{SnapshotEvery: 2 * time.Second}), t.Context()
	n.create("vale", true, nil)
	ada := n.feed("vale", `{"addPlayer": {"name": "ada", "health": 9999}}`, herd, raid)[0]
	interest := &api.Interest{Circles: []*api.Circle{{Around: ada, Radius: 10}}}
	const last = 400
	var all []*api.Event
	stepTo := func(tick int64) {
		for now := n.get("vale").GetWorld().GetTick(); now < tick; now += 10 {
			all = append(all, must(n.Step(ctx, &api.StepRequest{World: "vale", Ticks: 10, Interest: interest,
				Inputs: inputs(fmt.Sprintf(`{"place": {"who": %d, "at": {"x": %d}}}`, ada, now/40), `{"drop": {"item": "Coin"}}`)})).GetFrame().GetEvents()...)
		}
	}
	stepTo(300)
	told := make(chan error)
	watches := []*api.WatchRequest{{FromTick: new(int64(0))}, {FromTick: new(int64(60)), Every: 7}, {FromTick: new(int64(133))}, {FromTick: new(int64(299))}, {FromTick: new(int64(300))}}
	got := make([][]*api.Event, len(watches))
	for i, w := range watches {
		w.World, w.Interest = "vale", interest
		go func() {
			frames, tick := must(n.Watch(ctx, w)), int64(0)
			for tick < last && frames.Receive() {
				tick, got[i] = frames.Msg().GetFrame().GetTick(), append(got[i], frames.Msg().GetFrame().GetEvents()...)
			}
			told <- frames.Err()
		}()
	}
	stepTo(last + 10) // while they catch up
	for waiting := len(watches); waiting > 0; {
		select {
		case err := <-told:
			waiting--
			must(0, err)
		case <-time.After(10 * time.Millisecond):
			n.step("vale", 1)
		}
	}
	for i, w := range watches {
		outside := func(e *api.Event) bool { return e.GetTick() < w.GetFromTick() || e.GetTick() >= last }
		want := slices.DeleteFunc(slices.Clone(all), outside)
		if got := slices.DeleteFunc(got[i], func(e *api.Event) bool { return e.GetTick() >= last }); len(want) < 10 || !sameEvents(got, want) {
			t.Errorf("from tick %d there are %d events, and not %d", w.GetFromTick(), len(got), len(want))
		}
	}
	frames := must(n.Watch(ctx, &api.WatchRequest{World: "vale", FromTick: new(int64(1e6))}))
	frames.Receive()
	wantReason(t, frames.Err(), wire.NoTick)
}

func TestASlowWatcherIsCutOffAndHoldsUpNoTick(t *testing.T) {
	t.Parallel()
	n, ctx := start(t, "", server.Options{Open: opening(testkit.Files{"Crier": crier("a")})}), t.Context()
	n.create("town", true, nil)
	n.feed("town", `{"spawn": {"role": "Crier", "count": 200}}`)
	frames := must(n.Watch(ctx, &api.WatchRequest{World: "town"}))
	frames.Receive()
	nowhere := &api.Interest{Circles: []*api.Circle{{At: &api.Vec3{X: 1000}, Radius: 1}}}
	must(n.Step(ctx, &api.StepRequest{World: "town", Ticks: 600, Interest: nowhere})) // which returns, though nothing has been read
	for frames.Receive() {
	}
	wantReason(t, frames.Err(), wire.TooSlow)
	if _, metrics := n.http("GET", "/metrics", ""); !strings.Contains(metrics, `throng_slow_watchers_total{world="town"} 1`) {
		t.Error("it is not counted")
	}
}

func TestALongStepCutsOffNoWatcher(t *testing.T) {
	t.Parallel()
	n, ctx := start(t, "", server.Options{}), t.Context()
	n.create("vale", true, nil)
	n.feed("vale", `{"spawn": {"role": "Sheep", "count": 500, "spread": 60, "hostMoved": true}}`) // every frame has their intents
	frames := must(n.Watch(ctx, &api.WatchRequest{World: "vale"}))
	frames.Receive()
	want := n.step("vale", 400).GetEvents()
	var got []*api.Event
	for frames.Msg().GetFrame().GetTick() < 400 && frames.Receive() {
		got = append(got, frames.Msg().GetFrame().GetEvents()...)
	}
	if frames.Err() != nil || !sameEvents(got, want) {
		t.Errorf("%d of %d events came: %v", len(got), len(want), frames.Err())
	}
}

func TestAStreamWaitsForTheRateAndEndsAtARefusal(t *testing.T) {
	t.Parallel()
	n, ctx := start(t, "", server.Options{MaxRate: 200}), t.Context()
	n.create("vale", true, nil)
	const count = 250
	feeds := must(n.FeedStream(ctx))
	for i := range count + 20 {
		_ = feeds.Send(&api.FeedRequest{World: "vale", RequestId: fmt.Sprint(map[bool]int{false: i, true: 0}[i == count]), Inputs: inputs(fmt.Sprintf(`{"addPlayer": {"name": "%d"}}`, i))})
	}
	for range count {
		must(feeds.Receive())
	}
	wantReason(t, errOf(feeds.Receive()), wire.IDReused)
	if next := must(n.FeedStream(ctx)); next.Send(&api.FeedRequest{World: "vale"}) != nil || errOf(next.Receive()) != nil {
		t.Error("a new stream fails")
	} else if players := must(n.ListWorlds(ctx, new(api.ListWorldsRequest))).GetWorlds()[0].GetPlayers(); players != count {
		t.Errorf("%d requests were applied", players)
	}
}

func TestAStreamOfFeedsIsAppliedInOrderToARunningWorld(t *testing.T) {
	t.Parallel()
	n, ctx := start(t, "", server.Options{}), t.Context()
	n.create("a", false, nil)
	n.create("b", false, nil)
	frames, feeds := must(n.Watch(ctx, &api.WatchRequest{World: "a"})), must(n.FeedStream(ctx))
	frames.Receive()
	const count = 600
	go func() {
		for i := range count {
			r := &api.FeedRequest{World: map[bool]string{false: "a", true: "b"}[i%100 == 99], RequestId: fmt.Sprint(i), Inputs: inputs(fmt.Sprintf(`{"addPlayer": {"name": "%d"}}`, i))}
			must(0, feeds.Send(r))
			must(0, feeds.Send(r))
		}
		must(0, feeds.Send(&api.FeedRequest{World: "c"}))
	}()
	var want, got []string
	for i := range count {
		first, second := must(feeds.Receive()), must(feeds.Receive())
		if !proto.Equal(first, second) {
			t.Fatalf("%v is answered again as %v", first, second)
		} else if i%100 != 99 {
			want = append(want, fmt.Sprint(i, first.GetTick(), first.GetSpawned()[0].GetIds()[0]))
		}
	}
	wantReason(t, errOf(feeds.Receive()), wire.NoWorld)
	for len(got) < len(want) && frames.Receive() {
		for _, e := range frames.Msg().GetFrame().GetEvents() {
			got = append(got, fmt.Sprint(e.GetName(), " ", e.GetTick(), " ", e.GetWho()))
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("the spawns are %v, and not %v", got, want)
	}
}

func TestTheHostMovesAWolfAndDealsItsDamage(t *testing.T) {
	t.Parallel()
	n := start(t, "", server.Options{})
	n.create("vale", true, &api.WorldConfig{HostDamage: true})
	ids := n.feed("vale", `{"spawn": {"role": "Wolf", "hostMoved": true}}`, `{"addPlayer": {"at": {"x": 12}}}`)
	n.step("vale", 60)
	n.feed("vale", fmt.Sprintf(`{"hit": {"who": %d, "by": %d, "damage": 1}}`, ids[0], ids[1]))
	if n.step("vale", 30); n.bodies("vale")[0].GetAt().GetX() != 0 {
		t.Fatal("the world has moved it")
	}
	for x := 0.0; n.get("vale").GetWorld().GetTick() < 600; {
		frame := n.step("vale", 3)
		if slices.ContainsFunc(frame.GetEvents(), func(e *api.Event) bool {
			return e.GetKind() == "strike" && e.GetWho() == ids[1] && e.GetOther() == ids[0]
		}) {
			if health := n.bodies("vale")[1].GetHealth(); health != 100 || x < 8 {
				t.Errorf("the player has %v health, and the wolf is at %v", health, x)
			}
			return
		}
		x += frame.GetIntents()[0].GetVelocity().GetX() / 10
		n.feed("vale", fmt.Sprintf(`{"place": {"who": %d, "at": {"x": %v}}}`, ids[0], x))
	}
	t.Error("the wolf never strikes")
}

func TestWhyExplainsAnyTickThatIsKept(t *testing.T) {
	t.Parallel()
	n, ctx := start(t, "", server.Options{SnapshotEvery: time.Second}), t.Context()
	n.create("vale", true, nil)
	wantReason(t, errOf(n.Why(ctx, &api.WhyRequest{World: "vale", Who: 1})), wire.NoTick)
	n.step("vale", 40)
	ids := n.feed("vale", `{"spawn": {"role": "Wolf", "name": "fang"}}`, `{"addPlayer": {"name": "ada", "at": {"x": 5}}}`)
	n.step("vale", 60)
	n.feed("vale", fmt.Sprintf(`{"hit": {"who": %d, "by": %d, "damage": 1}}`, ids[0], ids[1]))
	n.step("vale", 20)
	hash, state := n.get("vale").GetHash(), n.bodies("vale")[0].GetState()
	now := must(n.Why(ctx, &api.WhyRequest{World: "vale", Who: ids[0]}))
	then := must(n.Why(ctx, &api.WhyRequest{World: "vale", Who: ids[0], Tick: new(int64(90)), WhyNot: strings.Split(state, ".")[0]}))
	if !strings.Contains(now.GetText(), "fang at 3.96 s (tick 119)") || now.GetAnswer().GetFields()["state"].GetStringValue() != state || !strings.Contains(now.GetText(), "ada") {
		t.Errorf("of now it says\n%s", now.GetText())
	}
	if then.GetAnswer().GetFields()["state"].GetStringValue() == state || !strings.Contains(then.GetText(), "nothing has hurt it") || n.get("vale").GetHash() != hash {
		t.Errorf("of before the hit it says\n%s", then.GetText())
	}
	wantReason(t, errOf(n.Why(ctx, &api.WhyRequest{World: "vale", Who: 77})), wire.NoBody)
	wantReason(t, errOf(n.Why(ctx, &api.WhyRequest{World: "vale", Who: ids[1]})), wire.Invalid)
	wantReason(t, errOf(n.Why(ctx, &api.WhyRequest{World: "vale", Who: ids[0], WhyNot: "Fly"})), wire.Invalid)
	wantReason(t, errOf(n.Why(ctx, &api.WhyRequest{World: "vale", Who: ids[0], Tick: new(int64(120))})), wire.NoTick)
}

func TestAPlayerTalksAndACrowdIsListed(t *testing.T) {
	t.Parallel()
	n, ctx := start(t, "", server.Options{}), t.Context()
	n.create("vale", true, &api.WorldConfig{Map: "Valley"})
	maud := n.feed("vale", `{"setDay": {"day": 2}}`, `{"setTime": {"hour": 10}}`, `{"spawn": {"schedule": "npc.maud"}}`)[0]
	at := must(n.ListBodies(ctx, &api.ListBodiesRequest{World: "vale", Ids: []uint64{maud}})).GetBodies()[0].GetAt()
	ada := n.feed("vale", fmt.Sprintf(`{"addPlayer": {"name": "ada", "at": {"x": %v, "y": %v, "z": %v}}}`, at.GetX()+1, at.GetY(), at.GetZ()))[0]
	player := func() *api.GetPlayerResponse {
		return must(n.GetPlayer(ctx, &api.GetPlayerRequest{World: "vale", Who: ada}))
	}
	if n.step("vale", 5); !slices.ContainsFunc(player().GetPins(), func(p *api.Pin) bool { return p.GetNpc() == maud && p.GetSymbol() == "!" }) {
		t.Errorf("she has no marker: %v", player())
	}
	n.feed("vale", fmt.Sprintf(`{"interact": {"who": %d, "by": %d}}`, maud, ada))
	if n.step("vale", 600); player().GetConversation().GetChoices()[0] != "Accept" {
		t.Fatal(player())
	}
	if n.feed("vale", fmt.Sprintf(`{"choose": {"who": %d}}`, ada)); player().GetQuests()[0].GetQuest() != "hares_in_the_greens" {
		t.Error(player())
	}
	wantReason(t, errOf(n.GetPlayer(ctx, &api.GetPlayerRequest{World: "vale", Who: maud})), wire.Invalid)
	wantReason(t, errOf(n.ListBodies(ctx, &api.ListBodiesRequest{World: "vale", Ids: []uint64{5}})), wire.NoBody)

	crowd := func(circles ...*api.Circle) int {
		return len(must(n.ListBodies(ctx, &api.ListBodiesRequest{World: "vale", Interest: &api.Interest{Circles: circles}})).GetCrowd())
	}
	if once := crowd(&api.Circle{Radius: 500}); once == 0 || crowd(&api.Circle{Radius: 500}, &api.Circle{Around: ada, Radius: 300}) != once {
		t.Errorf("the crowds have %d members, or some are listed twice", once)
	}
}

func TestAnNPCThatTheOtherWorldRefusesComesBack(t *testing.T) {
	t.Parallel()
	files, ctx := testkit.Files{}, t.Context()
	n := start(t, "", server.Options{Open: opening(files)})
	n.create("old", true, nil)
	n.create("new", true, nil)
	files["Crier"] = crier("a")
	must(n.ReloadWorld(ctx, &api.ReloadWorldRequest{World: "new"}))
	ids := n.feed("new", `{"spawn": {"role": "Crier", "name": "cal", "at": {"x": 4}}}`, `{"addPlayer": {}}`)
	wantReason(t, errOf(n.HandOver(ctx, &api.HandOverRequest{World: "new", Who: ids[0], ToWorld: "none"})), wire.NoWorld)
	wantReason(t, errOf(n.HandOver(ctx, &api.HandOverRequest{World: "new", Who: ids[1], ToWorld: "old"})), wire.Invalid)
	err := errOf(n.HandOver(ctx, &api.HandOverRequest{World: "new", Who: ids[0], ToWorld: "old", At: &api.Vec3{X: 50}}))
	back := n.bodies("new")[0]
	if wantReason(t, err, wire.NoContent); back.GetName() != "cal" || back.GetAt().GetX() != 4 || wire.DetailOf(err).GetId() != back.GetId() || len(n.bodies("old")) > 0 {
		t.Fatalf("%v, and the NPC is %v", err, back)
	}
	must(n.ReloadWorld(ctx, &api.ReloadWorldRequest{World: "old"}))
	handOver := &api.HandOverRequest{World: "new", RequestId: "go", Who: back.GetId(), ToWorld: "old", At: &api.Vec3{X: 50}}
	id := must(n.HandOver(ctx, handOver)).GetId()
	if there := n.bodies("old"); must(n.HandOver(ctx, handOver)).GetId() != id || len(there) != 1 || there[0].GetId() != id || there[0].GetAt().GetX() != 50 || len(n.bodies("new")) != 1 {
		t.Errorf("the other world has %v", there)
	}
}
