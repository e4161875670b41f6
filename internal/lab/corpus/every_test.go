package corpus_test

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/terrain"
)

const (
	visitSeconds = 120
	sampleEvery  = 12 // under -short
)

var (
	meadow = geom.Vec3{X: 0.5, Z: 0.5}
	pond   = geom.Vec3{X: 0.5, Y: -4, Z: 16.5}
	shore  = geom.Vec3{X: 0.5, Z: 7.5}

	unsupported = regexp.MustCompile(`(?i)unsupported|not (supported|simulated|implemented)`)
	// Of what is not simulated, these are things of the wider game, and not builders.
	beyondBuilders = regexp.MustCompile(`^(armour|an attack with a held item|a combat action's|PredictabilityRange)`)
	standIn        = regexp.MustCompile(`^the (\S+) .* comes from a plug-in`)
)

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func open(t *testing.T, o content.Options) *content.Content {
	t.Helper()
	c := must(content.Open(o))(t)
	t.Cleanup(func() {
		if err := c.Close(); err != nil {
			t.Error(err)
		}
	})
	return c
}

// yard has steps to the west of the meadow, walls to the north and east, and a pond to the south.
func yard(t *testing.T) *terrain.Terrain {
	ground := terrain.New(terrain.Grass)
	stone, water := terrain.Block{Name: "Rock_Stone", Solid: true}, terrain.Block{Name: "Water", Water: true}
	for _, box := range []struct {
		from, to [3]int32
		block    terrain.Block
	}{
		{[3]int32{-12, 0, -5}, [3]int32{-3, 0, 4}, stone},
		{[3]int32{-12, 1, -4}, [3]int32{-5, 1, 3}, stone},
		{[3]int32{-12, 2, -3}, [3]int32{-7, 2, 2}, stone},
		{[3]int32{-2, 0, -6}, [3]int32{7, 2, -6}, stone},
		{[3]int32{7, 0, -6}, [3]int32{7, 11, 1}, stone},
		{[3]int32{3, 2, -5}, [3]int32{6, 2, -3}, stone}, // a low roof in the corner
		{[3]int32{-13, -1, 8}, [3]int32{13, -1, 33}, water},
		{[3]int32{-12, -8, 9}, [3]int32{12, -1, 32}, water},
		{[3]int32{4, -8, 20}, [3]int32{6, 0, 22}, stone}, // an island
	} {
		from, to := geom.Cell{X: box.from[0], Y: box.from[1], Z: box.from[2]}, geom.Cell{X: box.to[0], Y: box.to[1], Z: box.to[2]}
		if err := ground.Fill(from, to, box.block); err != nil {
			t.Fatal(err)
		}
	}
	return ground
}

// travels is how far a body went through each element, in blocks, and how many ticks it spent there.
type travels struct {
	flown, swum         float64
	aloft, wet, elapsed int
}

// visit runs one role beside a player who comes, hits it and goes. Nothing may go wrong on the way.
func visit(t *testing.T, c *content.Content, official map[string]bool, id string) (went travels) {
	w := must(engine.New(c, world.Config{Seed: 1, Workers: 1, Terrain: yard(t)}))(t)
	party := must(engine.Gather(c, jsondoc.Name{Text: id}, jsondoc.Name{}))(t)
	start, beside := meadow, meadow.Add(geom.Vec3{X: 2})
	if party.Role.Species[0].Drives[terrain.InWater] != (world.Drive{}) {
		start, beside = pond, shore
	}
	npc := must(w.Spawn(party, world.Arrival{At: start}, engine.Namer(id, false)))(t)[0]
	ada := must(w.World.Spawn(world.Players, world.Arrival{Name: "ada", At: geom.Vec3{X: 30, Z: 4}, Health: 1e9}))(t)
	script := map[int64]world.Input{
		w.Ticks(10): world.Walk{Who: ada, To: beside, Speed: 4},
		w.Ticks(25): world.Hit{Who: npc, By: ada, Damage: 1},
		w.Ticks(45): world.Walk{Who: ada, To: geom.Vec3{X: 150, Z: 4}, Speed: 7},
	}
	last := w.Body(npc).Pos
	for end := w.Ticks(visitSeconds); w.Tick() < end; {
		in := script[w.Tick()]
		if _, hit := in.(world.Hit); hit && (w.Body(npc) == nil || !w.Body(npc).Alive) {
			in = nil
		}
		if in != nil {
			if err := w.Apply(in); err != nil {
				t.Fatal(err)
			}
		}
		checkTick(t, w, w.Step())
		if b := w.Body(npc); b != nil && b.Alive {
			went.elapsed++
			switch {
			case w.Terrain().At(b.Pos.Up(0.1).Cell()).Water:
				went.wet++
				went.swum += b.Pos.Dist(last)
			case b.Gait != world.Falling && w.Terrain().Altitude(b.Pos, 2) >= 1.5:
				went.aloft++
				went.flown += b.Pos.Dist(last)
			}
			last = b.Pos
		}
	}
	for _, a := range w.Approximations() {
		plugin := standIn.FindStringSubmatch(a.Text)
		if unsupported.MatchString(a.Text) && !beyondBuilders.MatchString(a.Text) || plugin != nil && official[plugin[1]] {
			t.Errorf("%v: %s", a.Roles, a.Text)
		}
	}
	return went
}

func checkTick(t *testing.T, w *engine.World, events []world.Event) {
	for i := range events {
		e := &events[i]
		if e.Kind == world.FaultEvent || math.IsNaN(e.Amount+e.Health) || !e.At.Valid() || !e.Push.Valid() {
			t.Fatalf("%+v", *e)
		}
	}
	for b := range w.Bodies {
		if !b.Pos.Valid() || math.IsNaN(b.Health+b.Pitch+b.Head.Len()+b.Heading.Len()) {
			t.Fatalf("tick %d: %s has a number that is none: %+v", w.Tick(), w.Name(b.ID), *b)
		}
		if b.Class != world.Item && !w.Terrain().Fits(b.Pos, w.SpeciesOf(&b.View).Walker()) {
			t.Fatalf("tick %d: %s is inside the terrain, at %v", w.Tick(), w.Name(b.ID), b.Pos)
		}
	}
}

func officialBuilders(t *testing.T) map[string]bool {
	var spec struct{ Builders []struct{ Name string } }
	if err := json.Unmarshal(must(os.ReadFile(testkit.Shared(t, "spec/builders.json")))(t), &spec); err != nil || len(spec.Builders) == 0 {
		t.Fatalf("no builders: %v", err)
	}
	names := map[string]bool{}
	for _, b := range spec.Builders {
		names[b.Name] = true
	}
	return names
}

// visitAll visits each role in a test of its own, or a sample of them under -short.
func visitAll(t *testing.T, c *content.Content, ids []string, judge func(t *testing.T, id string, went travels)) {
	official := officialBuilders(t)
	for i, id := range ids {
		if testing.Short() && i%sampleEvery != 0 {
			continue
		}
		t.Run(id, func(t *testing.T) {
			t.Parallel()
			if went := visit(t, c, official, id); judge != nil {
				judge(t, id, went)
			}
		})
	}
}

// filesUnder returns the ids of the base game's role files under a folder, at any depth.
func filesUnder(t *testing.T, folder string) (ids []string) {
	root := filepath.Join(testkit.Base(t).Place, "Server", "NPC", "Roles", filepath.FromSlash(folder))
	err := filepath.WalkDir(root, func(_ string, entry os.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			ids = append(ids, strings.TrimSuffix(entry.Name(), ".json"))
		}
		return err
	})
	if err != nil || len(ids) == 0 {
		t.Fatalf("no roles under %s: %v", folder, err)
	}
	return ids
}

func TestEveryBaseRoleRuns(t *testing.T) {
	t.Parallel()
	c := open(t, content.Options{Packs: []content.Source{testkit.Base(t)}, WithTests: true})
	tally := c.Check()
	if len(tally.Roles) != 688 {
		t.Errorf("%d roles compile, want 688; these do not: %v", len(tally.Roles), tally.Failed)
	}
	birds, fish := filesUnder(t, "Avian"), filesUnder(t, "Aquatic")
	walkers := []string{"Flamingo", "Penguin", "Tetrabird", "Crab", "Lobster"} // filed with those, but built as land animals
	visitAll(t, c, tally.Roles, func(t *testing.T, id string, went travels) {
		switch {
		case slices.Contains(walkers, id):
		case slices.Contains(birds, id) && (went.flown < 100 || went.aloft < went.elapsed*9/10):
			t.Errorf("it should fly, and stay in the air: %+v", went)
		case slices.Contains(fish, id) && (went.swum < 100 || went.wet < went.elapsed):
			t.Errorf("it should swim, and stay in the water: %+v", went)
		}
	})
}

func TestEveryModRoleRuns(t *testing.T) {
	t.Parallel()
	folder, total := testkit.Shared(t, "corpus/mods"), 0
	for _, mod := range must(os.ReadDir(folder))(t) {
		c := open(t, content.Options{Packs: []content.Source{{Place: filepath.Join(folder, mod.Name())}}, Bases: []content.Source{testkit.Base(t)}})
		ids := c.Check().Roles
		total += len(ids)
		t.Run(mod.Name(), func(t *testing.T) {
			t.Parallel()
			visitAll(t, c, ids, nil)
		})
	}
	if total < 442 {
		t.Errorf("%d of the mods' roles compile, want at least 442", total)
	}
}
