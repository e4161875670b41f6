package sight_test

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	api "github.com/throng/throng/api/throng/v1"
	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/server/sight"
	"github.com/throng/throng/internal/server/wire"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/packs"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type known struct {
	at     geom.Vec3
	health float64
}

// client keeps what frames tell it, as a game would.
type client struct {
	interest *api.Interest
	viewer   *sight.Viewer
	every    int64 // or 0 for one who has a new viewer in each tick, as a caller of Step has
	bodies   map[uint64]known
	events   int
}

func (c *client) take(t *testing.T, f *api.Frame) {
	if c.events += len(f.GetEvents()); f.GetWhole() {
		c.bodies = map[uint64]known{}
	}
	for _, b := range f.GetEntered() {
		c.bodies[b.GetId()] = known{wire.Place(b.GetAt()), b.GetHealth()}
	}
	for _, m := range f.GetMoves() {
		if _, has := c.bodies[m.GetId()]; !has {
			t.Fatalf("tick %d: %d moves, and has not entered", f.GetTick(), m.GetId())
		}
		c.bodies[m.GetId()] = known{geom.Vec3{X: m.GetX(), Y: m.GetY(), Z: m.GetZ()}, m.GetHealth()}
	}
	for _, id := range f.GetLeft() {
		if _, has := c.bodies[id]; !has {
			t.Fatalf("tick %d: %d leaves, and has not entered", f.GetTick(), id)
		}
		delete(c.bodies, id)
	}
}

// sees works out the same by looking at every body.
func (c *client) sees(w *engine.World, at geom.Vec3) bool {
	near := func(centre geom.Vec3, radius float64) bool { return centre.Toward(at).Len() <= radius }
	for p := range w.Players {
		if c.interest.GetAroundPlayers() > 0 && near(p.Pos, c.interest.GetAroundPlayers()) {
			return true
		}
	}
	return c.interest == nil || slices.ContainsFunc(c.interest.GetCircles(), func(circle *api.Circle) bool {
		if b := w.Body(world.Numbered(circle.GetAround())); circle.GetAround() != 0 {
			return b != nil && near(b.Pos, circle.GetRadius())
		}
		return near(wire.Place(circle.GetAt()), circle.GetRadius())
	})
}

func TestFramesKeepAClientInStepWithTheWorld(t *testing.T) {
	c := must(content.Open(content.Options{Packs: []content.Source{{Place: "valley", Files: packs.Valley()}}}))
	w, dice := must(wire.NewWorld(c, &api.WorldConfig{Map: "Valley", WakeRadius: 25})), rand.New(rand.NewPCG(4, 4))
	anywhere := func() geom.Vec3 { return geom.Vec3{X: dice.Float64() * 110, Y: 6, Z: dice.Float64() * 150} }
	var everyone, players []world.ID
	for _, id := range c.Check().Schedules {
		everyone = append(everyone, must(w.Bring(t.Context(), engine.Bring{Schedule: id}))...)
	}
	for range 2 {
		players = append(players, must(w.Bring(t.Context(), engine.Bring{Name: "ada", At: anywhere()}))...)
	}
	var clients []*client
	for _, interest := range []*api.Interest{nil, {AroundPlayers: 40},
		{Circles: []*api.Circle{{At: &api.Vec3{X: 40, Z: 80}, Radius: 30}, {Around: players[0].Number(), Radius: 20}, {Around: 12345, Radius: 500}}},
		{Circles: []*api.Circle{{At: &api.Vec3{X: -900}, Radius: 960}}}} {
		for _, every := range []int64{0, 1, 7} {
			clients = append(clients, &client{interest: interest, viewer: must(sight.NewViewer(interest)), every: every})
		}
	}
	mirror, all, deltas := sight.NewMirror(w), 0, 0
	for range 600 {
		switch anyone := everyone[dice.IntN(len(everyone))]; dice.IntN(12) { // an input that fails does no harm
		case 0:
			everyone = append(everyone, must(w.Bring(t.Context(), engine.Bring{Role: "Sheep", Count: 3, Spread: 5, At: anywhere()}))...)
		case 1:
			_ = w.Apply(world.Place{Who: players[dice.IntN(2)], At: anywhere(), Teleport: true})
		case 2, 3:
			_ = w.Apply(world.Place{Who: anyone, At: anywhere(), Teleport: true})
		case 4:
			_ = w.Apply(world.Hit{Who: anyone, Damage: float64(dice.IntN(30))})
		case 5:
			_ = w.Apply(world.Remove{Who: anyone})
		case 6:
			_ = w.Apply(world.Drop{Item: "Coin", At: anywhere()})
		case 7:
			mirror.Sync()
		}
		if w.Tick()%200 == 100 {
			must(w.Reload(c))
			mirror.Upset()
		}
		for _, c := range clients {
			if c.every == 0 {
				c.viewer = must(sight.NewViewer(c.interest))
				c.viewer.CatchUp(mirror)
			}
		}
		events := w.Step()
		all += len(events)
		mirror.Stepped(events)
		for i, c := range clients {
			if c.viewer.See(mirror); w.Tick()%max(c.every, 1) != 0 {
				continue
			}
			frame, want := c.viewer.Frame(mirror), map[uint64]known{}
			if c.take(t, frame); c.every == 0 && !frame.GetWhole() {
				deltas++
			}
			for b := range w.Bodies {
				if w.SlotOf(b.ID) >= 0 && c.sees(w, b.Pos) {
					want[b.ID.Number()] = known{b.Pos, b.Health}
				}
			}
			if !maps.Equal(c.bodies, want) {
				t.Fatalf("tick %d: client %d knows %d bodies, and there are %d, or they differ", w.Tick(), i, len(c.bodies), len(want))
			}
			for _, e := range events {
				if b := w.Body(e.Who); c.every < 2 && b != nil && e.Kind != world.VanishEvent && c.sees(w, b.Pos) &&
					!slices.ContainsFunc(frame.GetEvents(), func(got *api.Event) bool { return got.GetWho() == e.Who.Number() && got.GetKind() == string(e.Kind) }) {
					t.Fatalf("tick %d: client %d has missed %v", w.Tick(), i, e)
				}
			}
		}
	}
	if everywhere, circles := clients[1].events, clients[7].events; everywhere != all || circles == 0 || circles >= all || deltas < 2000 {
		t.Errorf("of %d events, %d are seen everywhere and %d in the circles; %d frames of steps are not whole", all, everywhere, circles, deltas)
	}
}

func TestAnInterestThatMakesNoSenseIsRefused(t *testing.T) {
	for _, interest := range []*api.Interest{
		{AroundPlayers: -1}, {AroundPlayers: math.NaN()}, {Circles: []*api.Circle{{}}}, {Circles: []*api.Circle{{Radius: math.Inf(1)}}},
		{Circles: []*api.Circle{{Radius: 1, At: &api.Vec3{X: math.NaN()}}}}, {Circles: []*api.Circle{{Radius: 1, At: &api.Vec3{}, Around: 1}}},
		{Circles: slices.Repeat([]*api.Circle{{Radius: 1}}, sight.MaxCircles+1)},
	} {
		if _, err := sight.NewViewer(interest); wire.ReasonOf(err) == 0 {
			t.Errorf("%.80v: %v", interest, err)
		}
	}
}
