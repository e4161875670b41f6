package throng_test

import (
	"errors"
	"math"
	"testing"

	"github.com/throng/throng"
	"github.com/throng/throng/internal/testkit"
)

func TestTheGameSteersAMind(t *testing.T) {
	type ids struct{ npc, ada throng.ID }
	for sensor, input := range map[string]func(ids) throng.Input{
		`{"Type": "State", "State": "Up"}`: func(i ids) throng.Input { return throng.SetState{Who: i.npc, State: "Up"} },
		`{"Type": "Flag", "Name": "Fed"}`:  func(i ids) throng.Input { return throng.SetFlag{Who: i.npc, Flag: "Fed", On: true} },
		`{"Type": "Target", "Range": 9}`:   func(i ids) throng.Input { return throng.SetTarget{Who: i.npc, Target: i.ada} },
		`{"Type": "IsTaxed"}`:              func(i ids) throng.Input { return throng.Answer{Who: i.npc, Sensor: "IsTaxed", Matches: true} },
		`{"Type": "ReadPosition", "Slot": "Well", "Range": 2}`: func(i ids) throng.Input {
			return throng.StorePosition{Who: i.npc, Slot: "Well", At: throng.Vec3{X: 51}}
		},
		`{"Type": "BlockChange", "BlockSet": "Soil", "Range": 9, "EventType": "Destruction"}`: func(i ids) throng.Input {
			return throng.TouchBlock{By: i.ada, At: throng.Cell{X: 53, Y: -1}, Touch: throng.DestroyBlock}
		},
		`{"Type": "Path", "Path": "Round", "PathType": "WorldPath", "Range": 9}`: func(ids) throng.Input {
			return throng.AddPath{Name: "Round", Stops: []throng.PathStop{{At: throng.Vec3{X: 52}}}}
		},
	} {
		w := newWorld(loader(testkit.Files{"Server/Item/Block/Sets/Soil.json": `{"IncludeBlockTypes": ["Soil*"]}`,
			"Clerk": testkit.Role(`"StartState": "Down", "Instructions": [
				{"Sensor": {"Type": "Damage"}, "Actions": [{"Type": "State", "State": "Up"}]},
				{"Continue": true, "Sensor": {"Type": "State", "State": "Up"}}, {"Continue": true, "Sensor": {"Type": "State", "State": "Down"}},
				{"Sensor": ` + sensor + `, "Actions": [{"Type": "Log", "Message": "yes"}]}]`)}))
		who := ids{must(w.SpawnCreature(throng.Creature{Role: "Clerk", At: throng.Vec3{X: 50}})), must(w.AddPlayer(throng.Player{At: throng.Vec3{X: 55}}))}
		before := len(steps(w, 5, throng.LogEvent))
		if err := w.Feed(input(who)); err != nil || before > 0 || len(steps(w, 5, throng.LogEvent)) == 0 {
			t.Errorf("%s must match after %T, and only then; it did %d times before, and the error is %v", sensor, input(who), before, err)
		}
	}
}

func TestTheGamePutsDoorsAndHazardsAndDropsThem(t *testing.T) {
	w, cell := newWorld(loader(testkit.Files{"Rat": testkit.Role("")})), throng.Cell{X: 40, Z: 8}
	must(w.AddPlayer(throng.Player{At: throng.Vec3{X: 40.5, Z: 8.5}}))
	if err := w.Feed(throng.FillBlocks{From: cell, To: cell, Block: throng.Block{Door: true, Harm: 4}}); err != nil {
		t.Fatal(err)
	}
	if doors := steps(w, 1, throng.DoorEvent); len(doors) != 1 || doors[0].Field("open") != true || doors[0].At != (throng.Vec3{X: 40, Z: 8}) {
		t.Errorf("got %+v", doors)
	}
	if hits := steps(w, 30, throng.DamageEvent); len(hits) != 2 || hits[0].Amount != 2 {
		t.Errorf("got %+v", hits)
	}
	if err := w.Feed(throng.DropBlocks{From: cell, To: cell}); err != nil {
		t.Fatal(err)
	}
	if doors := steps(w, 1, throng.DoorEvent); len(doors) != 1 || doors[0].Field("open") != false {
		t.Errorf("got %+v", doors)
	}
}

var spawnFiles = testkit.Files{
	"Rat": testkit.Role(""), "Owl": testkit.Role(""), "Bat": testkit.Role(""),
	"Server/NPC/Flocks/Pair.json":            `{"Size": [2, 2], "MaxGrowSize": 3}`,
	"Server/NPC/Spawn/World/Wood.json":       `{"Environments": ["Wood"], "NPCs": [{"Id": "Rat"}], "MoonPhaseRange": [3, 3]}`,
	"Server/NPC/Spawn/Beacons/Roost.json":    `{"NPCs": [{"Id": "Bat"}]}`,
	"Server/NPC/Spawn/Markers/Post.json":     `{"NPCs": [{"Name": "Owl"}]}`,
	"Server/NPC/Spawn/Suppression/Camp.json": `{"SuppressionRadius": 500, "SuppressSpawnMarkers": true}`,
}

func TestSpawningByRules(t *testing.T) {
	c := must(loader(spawnFiles).Load())
	wood := throng.SetEnvironment{Environment: "Wood", From: throng.Cell{X: -99, Y: -9, Z: -99}, To: throng.Cell{X: 99, Y: 9, Z: 99}}
	for config, want := range map[*throng.Spawning]int{nil: 2, {MaxNPCs: 3}: 5} {
		w := must(c.NewWorld(throng.Config{Spawning: config}))
		must(w.AddPlayer(throng.Player{}))
		w.Step()
		camp := throng.Vec3{X: 100}
		must(0, w.Feed(wood, throng.SetMoonPhase{Phase: 3}, throng.AddBeacon{Beacon: "Roost"}, throng.AddMarker{Marker: "Post"}, throng.AddSuppressor{Suppression: "Camp", At: camp}))
		suppressed := len(steps(w, 150, throng.SpawnEvent))
		must(0, w.Feed(throng.RemoveSpawners{At: camp}))
		if got := len(steps(w, 300, throng.SpawnEvent)); suppressed != 0 || got != want {
			t.Errorf("with %v, %d spawned while suppressed and %d after, want 0 and %d", config, suppressed, got, want)
		}
	}
	w := must(c.NewWorld(throng.Config{DayLength: 5, FlockGrowth: new(true)}))
	if must(w.SpawnFlock(throng.Creature{Role: "Rat"}, "Pair")); len(steps(w, 300, throng.SpawnEvent)) != 3 {
		t.Error("a pair did not grow to 3")
	}
}

func TestBadSpawningInputsChangeNothing(t *testing.T) {
	c := must(loader(spawnFiles).Load())
	if _, err := c.NewWorld(throng.Config{Spawning: &throng.Spawning{MinDistance: 9, MaxDistance: 8}}); err == nil {
		t.Error("distances in the wrong order were accepted")
	}
	w, nowhere := must(c.NewWorld(throng.Config{})), throng.Vec3{X: math.NaN()}
	rat := must(w.SpawnCreature(throng.Creature{Role: "Rat"}))
	before := w.Hash()
	for _, in := range []throng.Input{throng.SetMoonPhase{Phase: 5}, throng.AddBeacon{Beacon: "Roost", At: nowhere}, throng.AddMarker{}, throng.AddPath{},
		throng.AddSuppressor{Suppression: "Kamp"}, throng.RemoveSpawners{Radius: -1}, throng.SetTarget{Who: rat, Target: 99 << 32}, throng.TouchBlock{By: rat, Touch: 9}} {
		if w.Feed(in) == nil || w.Hash() != before {
			t.Errorf("%#v was accepted, or changed the world", in)
		}
	}
	if err := w.Feed(throng.AddMarker{Marker: "Pots"}); !errors.Is(err, throng.ErrNotFound) {
		t.Errorf("a missing marker gives %v", err)
	}
}

func TestARoleChangeIsAnEvent(t *testing.T) {
	w := newWorld(loader(testkit.Files{"Frog": testkit.Role(""), "Tadpole": testkit.Role(`"Instructions": [{"Actions": [{"Type": "Role", "Role": "Frog"}]}]`)}))
	id := must(w.SpawnCreature(throng.Creature{Role: "Tadpole"}))
	if got := steps(w, 5, throng.RoleEvent); len(got) != 1 || got[0].From != "Tadpole" || got[0].To != "Frog" || body(t, w, id).Role != "Frog" {
		t.Errorf("the events are %v, and the role is %s", got, body(t, w, id).Role)
	}
}

func TestAFliersIntentRises(t *testing.T) {
	w := newWorld(loader(testkit.Files{"Hawk": testkit.Role(`"MotionControllerList": [{"Type": "Fly", "MaxHorizontalSpeed": 5}],
		"Instructions": [{"Sensor": {"Type": "Player", "Range": 50}, "BodyMotion": {"Type": "Seek", "StopDistance": 1, "SlowDownDistance": 1}}]`)}))
	hawk := must(w.SpawnCreature(throng.Creature{Role: "Hawk", At: throng.Vec3{Y: 3}, HostMoved: true}))
	must(w.AddPlayer(throng.Player{At: throng.Vec3{X: 10, Y: 13}}))
	steps(w, 3, throng.LogEvent)
	if v := w.Intent(hawk).Velocity; v.X <= 0 || math.Abs(v.Y/v.X-1) > 0.3 || math.Hypot(v.X, v.Y) > 5.01 {
		t.Errorf("the velocity is %v, want at most 5 toward the player above", v)
	}
}

func TestShotsEffectsAndBuildingAreEvents(t *testing.T) {
	w := newWorld(loader(testkit.Files{
		"Server/Item/RootInteractions/Throw.json": `{"Tags": {"Attack": ["Ranged"]}, "Interactions": [{"Type": "LaunchProjectile", "ProjectileId": "Stone"}]}`,
		"Server/Entity/Effects/Glow.json":         `{"Duration": 0.5}`,
		"Imp": testkit.Role(`"Instructions": [
			{"Continue": true, "Actions": [{"Type": "SetBlockToPlace", "Block": "Brick", "Once": true}, {"Type": "ApplyEntityEffect", "EntityEffect": "Glow", "UseTarget": false, "Once": true}]},
			{"Continue": true, "Sensor": {"Type": "CanPlaceBlock", "Direction": "Backward"}, "Actions": [{"Type": "PlaceBlock", "Once": true}]},
			{"Sensor": {"Type": "Player", "Range": 20}, "HeadMotion": {"Type": "Aim"}, "Actions": [{"Type": "Attack", "Attack": "Throw"}]}]`)}))
	must(w.SpawnCreature(throng.Creature{Role: "Imp", Facing: throng.Vec3{X: 1}}))
	must(w.AddPlayer(throng.Player{At: throng.Vec3{X: 8}}))
	last := map[throng.EventKind]throng.Event{}
	for range 90 {
		for _, e := range w.Step() {
			last[e.Kind] = e
		}
	}
	for kind, want := range map[throng.EventKind]string{throng.EffectEvent: "Glow", throng.EffectEndEvent: "Glow", throng.BuildEvent: "Brick"} {
		if got := last[kind].Text; got != want {
			t.Errorf("the %s event is about %q, want %q", kind, got, want)
		}
	}
	if shot := last[throng.ShootEvent]; shot.Velocity.X <= 0 || shot.Knockback != (throng.Vec3{}) {
		t.Errorf("the shot has the velocity %v and the knockback %v", shot.Velocity, shot.Knockback)
	}
}
