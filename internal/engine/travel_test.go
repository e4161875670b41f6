package engine_test

import (
	"bytes"
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/world"
)

func bring(t *testing.T, w *engine.World, in engine.Bring) world.ID {
	t.Helper()
	return must(w.Bring(t.Context(), in))[0]
}

// The pilgrim sets out at once. Its timer ends 3 s later, and its alarm 5 game minutes, which are 5 s.
var pilgrim = testkit.Role(`"StartState": "Home", "Instructions": [
	{"Sensor": {"Type": "State", "State": "Home"}, "Actions": [{"Type": "SetFlag", "Name": "Blessed"}, {"Type": "SetAlarm", "Name": "Bell", "DurationRange": ["PT5M", "PT5M"]},
		{"Type": "TimerStart", "Name": "Candle", "StartValueRange": [3, 3]}, {"Type": "State", "State": "Away"}]},
	{"Sensor": {"Type": "State", "State": "Away"}, "Instructions": [
		{"Continue": true, "Sensor": {"Type": "Timer", "Name": "Candle", "State": "Stopped"}, "Actions": [{"Type": "Log", "Message": "candle", "Once": true}]},
		{"Continue": true, "Sensor": {"Type": "Alarm", "Name": "Bell", "State": "Passed"}, "Actions": [{"Type": "Log", "Message": "bell", "Once": true}]},
		{"Sensor": {"Type": "Flag", "Name": "Blessed", "Set": false}, "Actions": [{"Type": "State", "State": "Home"}]}]}]`)

func TestATravellerCarriesOnWhereItWas(t *testing.T) {
	c := testkit.Open(t, testkit.Files{"Pilgrim": pilgrim})
	here, there := must(engine.New(c, world.Config{})), must(engine.New(c, world.Config{}))
	apply(t, there, world.SetDay{Day: 40})
	apply(t, there, world.Drop{Item: "Stone"}) // so that the two worlds number their words differently
	play(t, there, 500)
	id := bring(t, here, engine.Bring{Role: "Pilgrim", Name: "pia", Health: 70})
	apply(t, here, world.Hit{Who: id, Damage: 20})
	apply(t, here, world.Hold{Who: id, Item: "Staff"})
	apply(t, here, world.Give{Who: id, Item: "Bread", Count: 3})
	apply(t, here, world.Afflict{Who: id, Status: &world.Status{Name: "Haste", Seconds: 4, Pace: 2}})
	play(t, here, 60)

	before := here.Hash()
	arrived := must(there.Arrive(engine.Arrive{Traveller: must(here.Pack(id)), At: &geom.Vec3{X: 9}}))
	if here.Hash() != before {
		t.Error("packing has changed the world")
	}
	b := there.Body(arrived)
	if there.Name(arrived) != "pia" || b.Pos.X != 9 || b.Health != 50 || b.MaxHealth != 70 || there.StateOf(b) != "Away.Default" ||
		there.Word(b.Hand) != "Staff" || there.Carried(&b.View, "Bread") != 3 {
		t.Errorf("%s has arrived in %s with %v of %v and a %s", there.Name(arrived), there.StateOf(b), b.Health, b.MaxHealth, there.Word(b.Hand))
	}
	// What is to come comes as many ticks later in either world, give or take the first, which a new NPC spends setting up.
	future := func(w *engine.World) map[string]int64 {
		after, start := map[string]int64{}, w.Tick()
		for range 150 {
			for _, e := range w.Step() {
				if e.Kind == world.LogEvent || e.Kind == world.EffectEndEvent || e.Kind == world.StateEvent {
					after[e.Text+e.To] = e.Tick - start
				}
			}
		}
		return after
	}
	want, got := future(here), future(there)
	if len(want) != 3 || !maps.EqualFunc(want, got, func(a, b int64) bool { return a-b <= 1 && b-a <= 1 }) {
		t.Errorf("the future is %v, and at home %v", got, want)
	}
}

func TestEveryKindOfNPCTravels(t *testing.T) {
	c := testkit.Open(t, testkit.Hamlet(`{"quests": []}`))
	here, there := must(engine.New(c, world.Config{WakeRadius: 30})), must(engine.New(c, world.Config{}))
	boar, ann := bring(t, here, engine.Bring{Monster: "boar", Name: "tusk", Elite: true, HostMoved: true}), bring(t, here, engine.Bring{Schedule: "npc.ann"})
	most, player := here.Body(boar).MaxHealth, bring(t, here, engine.Bring{Name: "ada", At: geom.Vec3{X: 500}})
	play(t, here, 30) // by when one sleeps, and the other is distant

	if _, err := there.Arrive(engine.Arrive{Traveller: must(here.Pack(boar))}); err == nil {
		t.Error("a monster has arrived nowhere")
	}
	b := there.Body(must(there.Arrive(engine.Arrive{Traveller: must(here.Pack(boar)), At: &geom.Vec3{X: 3}})))
	if b.MaxHealth != most || !b.HostMoved {
		t.Errorf("the elite has %v health, and had %v", b.MaxHealth, most)
	}
	must(there.Arrive(engine.Arrive{Traveller: must(here.Pack(ann))}))
	if events := play(t, there, 2); !strings.Contains(events, `"elite":true`) || !strings.Contains(events, `"who":"npc.ann","block":"block.rest"`) {
		t.Errorf("they arrive as\n%s", events)
	}
	if _, err := here.Pack(player); err == nil {
		t.Error("a player can be packed")
	}
	bare := must(engine.New(testkit.Open(t, testkit.Files{}), world.Config{}))
	if _, err := bare.Arrive(engine.Arrive{Traveller: must(here.Pack(ann))}); !errors.Is(err, content.ErrNotFound) {
		t.Errorf("in a world without her schedule: %v", err)
	}
	data := must(here.Pack(boar))
	if _, err := there.Arrive(engine.Arrive{Traveller: data[:len(data)/2], At: &geom.Vec3{}}); err == nil {
		t.Error("half a traveller has arrived")
	}
}

func TestWithHostDamageOnlyAHitTakesHealth(t *testing.T) {
	c := testkit.Open(t, busyPack)
	w := must(engine.New(c, world.Config{HostDamage: true}))
	hunter, player := spawn(t, w, "Hunter", "", geom.Vec3{})[0], addPlayer(t, w, geom.Vec3{Z: -2})
	apply(t, w, world.Afflict{Who: hunter, Status: &world.Status{Name: "Poison", Seconds: 1, Damage: 5, Pace: 1}})
	events := play(t, w, 120)
	if !strings.Contains(events, `"event":"strike"`) || !strings.Contains(events, `"cause":"combat"`) || !strings.Contains(events, `"amount":5,"cause":"other"`) ||
		strings.Contains(events, `"damage"`) || w.Body(player).Health != w.Body(player).MaxHealth || w.Body(hunter).Health != 100 {
		t.Errorf("the player has %v health after\n%s", w.Body(player).Health, events)
	}
	if apply(t, w, world.Hit{Who: hunter, By: player, Damage: 7}); w.Body(hunter).Health != 93 {
		t.Errorf("a hit leaves %v", w.Body(hunter).Health)
	}
}

func TestMeteringChangesNothing(t *testing.T) {
	c := testkit.Open(t, busyPack)
	plain := busyWorld(t, c, world.Config{Seed: 3, Workers: 1}, "Hunter", "Grazer", "Few")
	metered := busyWorld(t, c, world.Config{Seed: 3, Workers: 1}, "Hunter", "Grazer", "Few")
	for range 60 {
		var clock int64
		read := metered.Meter(func() int64 { clock++; return clock })
		if want, got := play(t, plain, 1), play(t, metered, 1); got != want {
			t.Fatalf("the events are\n%s\nand not\n%s", got, want)
		}
		if !slices.ContainsFunc(read(), func(u world.Usage) bool { return u.Species.Name == "Grazer" && u.Awake > 0 && u.Time > 0 }) {
			t.Fatal("the grazers have taken no time")
		}
	}
	if plain.Hash() != metered.Hash() {
		t.Error("the worlds differ")
	}
}

func TestEveryRoleOfTheBaseTravels(t *testing.T) {
	c := must(content.Open(content.Options{Packs: []content.Source{testkit.Base(t)}}))
	here, there := must(engine.New(c, world.Config{})), must(engine.New(c, world.Config{}))
	var ids []world.ID
	for i, role := range c.Check().Roles {
		ids = append(ids, bring(t, here, engine.Bring{Role: role, Name: role, At: geom.Vec3{X: float64(200 * i)}}))
	}
	play(t, here, 120)
	travelled := 0
	for _, id := range ids {
		if b := here.Body(id); b != nil && b.Alive {
			arrived := there.Body(must(there.Arrive(engine.Arrive{Traveller: must(here.Pack(id)), At: &b.Pos})))
			if travelled++; there.StateOf(arrived) != here.StateOf(b) || arrived.Health != b.Health || there.Word(arrived.Hand) != here.Word(b.Hand) {
				t.Errorf("%s has left in %s, and arrived in %s", here.Name(id), here.StateOf(b), there.StateOf(arrived))
			}
		}
	}
	if events := play(t, there, 120); travelled < 400 || strings.Contains(events, `"event":"fault"`) {
		t.Errorf("%d have travelled, or one has faulted", travelled)
	}
	var save bytes.Buffer
	must(0, there.Save(&save, nil))
	if must(load(c, save.Bytes())).Hash() != there.Hash() {
		t.Error("their world does not load as it was")
	}
}
