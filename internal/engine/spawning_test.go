package engine_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/jsondoc"
	spawning "github.com/throng/throng/internal/spawn"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/world"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func once(action string) string {
	return testkit.Role(`"FlockCanLead": true, "Instructions": [{"Actions": [{"Type": "Log", "Message": "first", "Once": true}, ` + action + `]}]`)
}

func TestRolesSummonAndChange(t *testing.T) {
	const summon = `{"Type": "Spawn", "Once": true, "CountRange": [1, 1], "DelayRange": [0, 0], "Kind": `
	files := maps.Clone(busyPack)
	files["Bad"] = testkit.Role(`"MaxHealth": "much"`)
	files["Dam"] = testkit.Role(`"FlockSpawnTypes": ["Bad"]`)
	for action, wants := range map[string][]string{
		summon + `"Hunter", "Flock": "Few", "JoinFlock": true, "SpawnState": "Hunt"}`: {
			`"message":"first"`, `"event":"join","who":"Hunter#2","leader"`, `"tick":1,"event":"state","who":"Hunter#2","from":"Prowl.Default","to":"Hunt.Default"`},
		`{"Type": "Role", "Role": "Hunter", "State": "Hunt"}`: {`"event":"role","who":"Witch"`, `"to":"Hunt.Default"`},
		summon + `"Dam", "Flock": "Few"}`:                     {`"event":"log","who":"Witch","message":"cannot spawn Dam with the flock Few`},
	} {
		files["Witch"] = once(action)
		w := must(engine.New(testkit.Open(t, files), world.Config{}))
		spawn(t, w, "Witch", "", geom.Vec3{})
		got := play(t, w, 10)
		for _, want := range wants {
			if strings.Count(got, want) != 1 {
				t.Errorf("%s: want %s once in\n%s", action, want, got)
			}
		}
	}
}

// teeming returns what makes worlds in which every sort of spawning goes on.
func teeming(t *testing.T) func(world.Config) *engine.World {
	files := maps.Clone(busyPack)
	maps.Copy(files, testkit.Files{
		"Server/NPC/Spawn/World/Wild.json": `{"Environments": ["Wild"], "Despawn": {"MoonPhaseRange": [1, 4]},
			"NPCs": [{"Id": "Grazer", "Weight": 5, "Flock": {"Size": [6, 9], "MaxGrowSize": 12}}, {"Id": "Hunter"}]}`,
		"Server/NPC/Spawn/Beacons/Den.json":  `{"Environments": ["Wild"], "NPCs": [{"Id": "Hunter"}], "MaxSpawnedNPCs": 3, "SpawnAfterRealTimeRange": ["PT1S", "PT4S"]}`,
		"Server/NPC/Spawn/Markers/Post.json": `{"NPCs": [{"Name": "Grazer", "Flock": "Few"}], "DeactivationDistance": 20}`,
	})
	c := testkit.Open(t, files)
	return func(config world.Config) *engine.World {
		config.Terrain, config.DayLength = roughGround(t), 20
		w := must(engine.New(c, config))
		w.Spawner.Growth = true
		w.Spawner.SetEnvironment(must(c.Environment("Wild")), spawning.Everywhere)
		must(0, w.Spawner.Start(spawning.Natural{MostNear: 80, Most: 110}))
		must(0, w.Spawner.AddMarker(must(c.Marker(jsondoc.Name{Text: "Post"})), geom.Vec3{X: -45}))
		apply(t, w, world.Walk{Who: addPlayer(t, w, geom.Vec3{X: -55}), To: geom.Vec3{X: 70}, Speed: 4})
		return w
	}
}

func TestSpawningIsTheSameForAnyWorkersAndAfterARestore(t *testing.T) {
	newWorld := teeming(t)
	w, other := newWorld(world.Config{Seed: 2, Workers: 1}), newWorld(world.Config{Seed: 2, Workers: 4})
	if play(t, w, 400) != play(t, other, 400) {
		t.Fatal("4 workers give other events or another hash than 1")
	}
	snapshot, want := w.Snapshot(), play(t, w, 600)
	if !strings.Contains(want, `"event":"spawn"`) || !strings.Contains(want, `"event":"despawn"`) {
		t.Error("nobody comes or goes, so the run proves too little")
	}
	for _, restored := range []*engine.World{w, must(engine.New(w.Content, world.Config{Workers: 3}))} {
		if restored.Restore(snapshot); play(t, restored, 600) != want {
			t.Error("a restored world went another way")
		}
	}
	if before := w.Hash(); w.Spawner.SetMoonPhase((w.Spawner.MoonPhase()+1)%spawning.MoonPhases) != nil || w.Hash() == before {
		t.Error("the hash does not cover the moon")
	}
}

func TestSpawnersWithNothingToSpawnAllocateNothing(t *testing.T) {
	c := testkit.Open(t, testkit.Files{"Rat": testkit.Role(""),
		"Server/NPC/Spawn/World/Wild.json":   `{"Environments": ["Wild"], "NPCs": [{"Id": "Rat"}], "LightRanges": {"Light": [0, 1]}}`,
		"Server/NPC/Spawn/Beacons/Den.json":  `{"Environments": ["Wild"], "NPCs": [{"Id": "Rat"}]}`,
		"Server/NPC/Spawn/Markers/Post.json": `{"NPCs": [{"Name": "Rat"}]}`})
	w := must(engine.New(c, world.Config{Workers: 1}))
	w.Spawner.SetEnvironment(must(c.Environment("Wild")), spawning.Everywhere)
	must(0, w.Spawner.Start(spawning.Natural{}))
	must(0, w.Spawner.AddMarker(must(c.Marker(jsondoc.Name{Text: "Post"})), geom.Vec3{X: 5}))
	addPlayer(t, w, geom.Vec3{})
	if got := strings.Count(play(t, w, 100), `"role":"Rat"`); got != 2 {
		t.Fatalf("%d rats spawned, want 2", got)
	}
	if count := testkit.Allocations(nil, func() {
		for range 1000 {
			w.Step()
		}
	}); count > 0 {
		t.Errorf("1,000 ticks made %d allocations", count)
	}
}
