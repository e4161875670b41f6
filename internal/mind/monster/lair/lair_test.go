package lair_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/monster/brain"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/terrain"
)

const common = `"level": 1, "nature": "neutral", "hp": 100, "xp": 1, "bodyFamily": "quadruped", "weightClass": "light", "reactionSet": "beast",
	"hitMaterial": "fur", "basicAttack": {"damage": 1}, "abilities": [
	{"id": "a", "shape": "circle", "radius": 3, "telegraphS": 1, "damage": 1, "cooldownS": 5},
	{"id": "b", "shape": "circle", "radius": 3, "telegraphS": 1, "damage": 1, "cooldownS": 5}]`

// vale has a road along x = -21, a wall with no way round at z = 10, and a pond.
func vale(areas, arena string) testkit.Files {
	return testkit.Files{
		"Maps/Vale.json": `{"Fill": [{"From": [-21, -1, -60], "To": [-21, -1, 60], "Block": "Soil_Pathway"},
			{"From": [-60, 0, 10], "To": [60, 5, 10], "Block": "Rock"}, {"From": [4, -3, -14], "To": [14, -1, -4], "Block": "Water"}]}`,
		"Monsters/bestiary.json": `{"monsters": [{"id": "hare", "size": "small", "wanderRadius": 4, ` + common + `},
			{"id": "king", "size": "boss", ` + common + `, "boss": {"respawnS": "4h", "arena": {"map": "Vale", "radius": 20, "at": ` + arena + `}}}],
			"areas": [` + areas + `]}`,
	}
}

const (
	field = `{"id": "field", "map": "Vale", "at": [0, 0, 0], "radius": 20, "elite": "hare", "respawnS": 30, "eliteRespawnS": 90,
		"monsters": [{"monster": "hare", "count": 20}, {"monster": "hare", "groupSize": 3}]}`
	throne = "[0, 0, -40]"
)

type game struct {
	*engine.World
	t *testing.T
}

func start(t *testing.T, files testkit.Files, config world.Config) game {
	t.Helper()
	c := testkit.Open(t, files)
	ground, err := c.Map(jsondoc.Name{Text: "Vale"})
	must(t, err)
	config.Terrain, config.Workers = ground, 1
	w, err := engine.New(c, config)
	must(t, err)
	return game{w, t}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (g game) open(name string) game {
	g.t.Helper()
	must(g.t, g.OpenAreas([]jsondoc.Name{{Text: name}}))
	g.Flush()
	return g
}

// spawns runs for a time, and tells who came and when.
func (g game) spawns(seconds float64) (list []string) {
	for range g.Ticks(seconds) {
		for _, e := range g.Step() {
			if e.Kind == world.SpawnEvent || e.Kind == world.LogEvent {
				list = append(list, fmt.Sprint(e.WhoName, "@", float64(e.Tick)/g.TickRate()))
			}
		}
	}
	return list
}

func (g game) named(name string) *world.Body {
	for b := range g.Bodies {
		if b.Alive && g.Name(b.ID) == name {
			return b
		}
	}
	g.t.Fatalf("nobody is called %s", name)
	return nil
}

func (g game) kill(name string) { must(g.t, g.Apply(world.SetHealth{Who: g.named(name).ID})) }

func (g game) elite() (elite *world.Body) {
	for b := range g.Bodies {
		if m := brain.MonsterOf(g.SpeciesOf(&b.View)); b.Alive && m != nil && m.Elite {
			if elite != nil {
				g.t.Fatal("there are two elites")
			}
			elite = b
		}
	}
	return elite
}

func want(t *testing.T, got []string, wanted ...string) {
	t.Helper()
	if !slices.Equal(got, wanted) {
		t.Errorf("got %q, want %q", got, wanted)
	}
}

func TestSpotsAreDryConnectedAndSeeded(t *testing.T) {
	hashes := map[string]bool{}
	for _, seed := range []uint64{1, 2, 3, 4, 5, 1} {
		g, count := start(t, vale(field, throne), world.Config{Seed: seed}).open("field").open("f*"), 0
		for b := range g.Bodies {
			if count++; b.Pos.Y != 0 || b.Pos.Z > 10 || b.Pos.Flat().Len() > 20 || g.Terrain().WaterAt(b.Pos) != terrain.Dry {
				t.Errorf("seed %d: %s is at %v", seed, g.Name(b.ID), b.Pos)
			}
		}
		if f := g.FlockOf(&g.named("hare#21").View); count != 24 || f == nil || f.Size != 3 || g.FlockOf(&g.named("hare#20").View) != nil {
			t.Errorf("seed %d: %d monsters, and the group is %+v", seed, count, f)
		}
		hashes[fmt.Sprint(g.named("hare#1").Pos, g.elite().Pos)] = true
	}
	if len(hashes) != 5 {
		t.Errorf("five seeds gave %d layouts", len(hashes))
	}
}

func TestEachIsReplacedAfterItsTime(t *testing.T) {
	g := start(t, vale(field, throne), world.Config{TickRate: 10}).open("field")
	g.kill("hare#24")
	g.kill("hare#21")
	g.Flush() // whoever takes the events, the deaths count
	want(t, g.spawns(10))
	must(t, g.Apply(world.Remove{Who: g.named("hare#3").ID}))
	want(t, g.spawns(200), "hare#25@30", "hare#26@40", "hare#27@90")
	if b := g.named("hare#25"); g.FlockOf(&b.View) == nil || g.FlockOf(&b.View).Size != 3 || b.Home.Dist(g.named("hare#22").Home) > 6 {
		t.Error("the newcomer is not with its group")
	}
	if g.elite() != g.named("hare#27") {
		t.Error("the elite did not come back as one")
	}
}

func TestTheEliteKeepsFromRoads(t *testing.T) {
	g := start(t, vale(field, throne), world.Config{TickRate: 5, WakeRadius: 500}).open("field")
	_, err := g.World.World.Spawn(world.Players, world.Arrival{At: geom.Vec3{Z: 30}, HostMoved: true})
	must(t, err)
	strolled := 0.0
	for life := range 6 {
		road := math.Inf(1)
		if life >= 3 {
			road = -30 // from then on the host has paved the north
			must(t, g.Apply(world.FillBlocks{From: geom.Cell{X: -60, Y: -1, Z: -31}, To: geom.Cell{X: 60, Y: -1, Z: -31}, Block: terrain.Block{Name: "Cobbles", Solid: true, Road: true}}))
		}
		g.kill(g.Name(g.elite().ID))
		g.spawns(90)
		for range g.Ticks(40) {
			b := g.elite()
			if strolled = max(strolled, b.Pos.Dist(b.Home)); min(b.Pos.X+20, math.Abs(b.Pos.Z-road)) < 25 {
				t.Fatalf("in life %d it is at %v", life, b.Pos)
			}
			g.Step()
		}
	}
	if strolled < 2 {
		t.Errorf("it strolled only %v blocks", strolled)
	}
}

func TestABossIsBackAfterFourHours(t *testing.T) {
	g := start(t, vale("", throne), world.Config{TickRate: 1}).open("*")
	g.spawns(7)
	g.kill("king")
	want(t, g.spawns(7200))
	half, before := g.Snapshot(), g.Hash()
	want(t, g.open("king").spawns(30000), "king@14407")
	end := g.Hash()
	if g.Restore(half); g.Hash() != before {
		t.Error("the snapshot changed")
	}
	if want(t, g.spawns(30000), "king@14407"); g.Hash() != end {
		t.Error("the restored world went another way")
	}
	must(t, g.Apply(world.Remove{Who: g.named("king").ID}))
	want(t, g.spawns(15000))

	_, err := g.SpawnMonster(g.Content.Bestiary().Monster("king"), world.Arrival{Name: "Otto", At: geom.Vec3{X: 30}, Health: 7})
	must(t, err)
	g.kill("Otto")
	want(t, g.spawns(30000), "Otto@52207", "Otto@66607")
	if b := g.named("Otto"); b.Pos.X != 30 || b.Health != 7 {
		t.Errorf("it is back at %v with %v health", b.Pos, b.Health)
	}
}

func TestTheHashHoldsTheClocks(t *testing.T) {
	hashAfter := func(wait string) string {
		g := start(t, vale(strings.Replace(field, "30", wait, 1), throne), world.Config{}).open("field")
		g.kill("hare#1")
		g.Step()
		return g.Hash()
	}
	if first := hashAfter("30"); first != hashAfter("30.0") || first == hashAfter("31") {
		t.Error("the hash does not follow the time of a respawn")
	}
}

func TestAnIdleTickAllocatesNothing(t *testing.T) {
	var areas []string
	for i := range 200 {
		areas = append(areas, fmt.Sprintf(`{"id": "a%d", "map": "Vale", "at": [%d, 0, 200], "radius": 3, "monsters": [{"monster": "hare", "count": 2}]}`, i, 10*i))
	}
	g := start(t, vale(strings.Join(areas, ","), throne), world.Config{}).open("*")
	g.kill("hare#1")
	g.spawns(10)
	if n := testing.AllocsPerRun(100, func() { g.Step() }); n != 0 {
		t.Errorf("a tick makes %v allocations", n)
	}
}

func TestAFloodedAreaWaitsForGround(t *testing.T) {
	g := start(t, vale(field, throne), world.Config{TickRate: 1}).open("field")
	g.kill("hare#1")
	flood := world.FillBlocks{From: geom.Cell{X: -20, Y: -3, Z: -22}, To: geom.Cell{X: 22, Y: -1, Z: 22}, Block: terrain.Block{Name: "Water", Water: true}}
	must(t, g.Apply(flood))
	want(t, g.spawns(40), "@30") // a log event says why not
	flood.Block = terrain.Grass
	must(t, g.Apply(flood))
	want(t, g.spawns(100), "hare#25@90")
}

func TestCheck(t *testing.T) {
	for _, tt := range []struct{ from, to, arena, want string }{
		{`"radius": 20`, `"radius": 4`, throne, "the area field has no spot for its elite: that must be 25 blocks from any road, and the farthest is 23.5"},
		{"[0, 0, 0]", "[9, 0, -9]", throne, "the area field has no dry ground at its centre for hare"},
		{"[0, 0, 0]", "[0, 30, 0]", throne, "the area field has no dry ground at its centre for hare"},
		{"", "", "[0, 0, 9]", "king, which is 4 blocks wide and 4 high, cannot stand at the centre of its arena"},
		{"", "", "[9, 0, -9]", "cannot stand at the centre"},
	} {
		faults := testkit.Check(t, vale(strings.Replace(field, tt.from, tt.to, 1), tt.arena))
		if len(faults) != 1 || !strings.Contains(faults[0].WholeMessage(), tt.want) {
			t.Errorf("got %v, want %q", faults, tt.want)
		}
	}
}

func TestOpeningFailsWhole(t *testing.T) {
	g := start(t, vale(field+`, {"id": "plain", "at": [0, 0, 0], "radius": 5, "monsters": [{"monster": "hare"}]}`, throne), world.Config{})
	before := g.Hash()
	err := g.OpenAreas([]jsondoc.Name{{Text: "king"}, {Text: "feild"}})
	if err == nil || !strings.HasSuffix(err.Error(), `did you mean "field"?`) || g.Hash() != before {
		t.Errorf("got %v", err)
	}
	if g.open("*").Spawned() != 25 || g.open("plain").Spawned() != 26 {
		t.Error("an area without a map opens here by its id, and only so")
	}
	flat, err := engine.New(g.Content, world.Config{})
	must(t, err)
	if err := flat.OpenAreas([]jsondoc.Name{{Text: "field"}}); err == nil || !strings.Contains(err.Error(), "field is on Vale") {
		t.Errorf("got %v", err)
	}
}

func TestInAScenario(t *testing.T) {
	testkit.Expect(t, vale(field, throne), `{"Map": "Vale", "Areas": "*", "Duration": 32,
		"NPCs": [{"Monster": "hare", "Count": 2, "At": [40, 0, 0]}], "Players": [{"Name": "Ada"}],
		"Script": [{"Second": 1, "Do": "Hit", "Who": "Ada", "Target": "hare#3", "Damage": 500}],
		"Expect": [{"Who": "hare#27", "Event": "spawn", "After": 30}, {"Who": "king", "Event": "spawn"}]}`, 1)
}
