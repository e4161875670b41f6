package engine_test

import (
	"maps"
	"math"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/rng"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/terrain"
)

// busyPack makes NPCs use as much of the world as a small pack can: they chase
// round walls, bite, die, drop and pick up items, flock, and send messages.
var busyPack = testkit.Files{
	"Server/NPC/Groups/Hunters.json": `{"IncludeRoles": ["Hunter"]}`,
	"Server/NPC/Flocks/Few.json":     `{"Size": [2, 4]}`,
	"Server/Drops/Bones.json":        `{"Container": {"Type": "Single", "Item": {"ItemId": "Bone", "QuantityMin": 1, "QuantityMax": 3}}}`,
	"Server/Item/RootInteractions/Bite.json": `{"Tags": {"Attack": ["Melee"]}, "Interactions": [{"Type": "Selector", "RunTime": 0.3,
		"Selector": {"Id": "Horizontal", "EndDistance": 2.5, "Length": 90, "YawStartOffset": -45},
		"HitEntity": {"Interactions": [{"Type": "DamageEntity", "DamageCalculator": {"BaseDamage": {"Physical": 30}, "RandomPercentageModifier": 0.2},
			"DamageEffects": {"Knockback": {"Type": "Point", "Force": 4, "VelocityY": 3}}}]}}]}`,
	"Hunter": testkit.Role(`"ApplySeparation": true, "DisableDamageGroups": ["Hunters"], "StartState": "Prowl", "Instructions": [
		{"Sensor": {"Type": "State", "State": "Prowl"}, "Instructions": [
			{"Sensor": {"Type": "Beacon", "Message": "Prey", "TargetSlot": "LockedTarget"}, "Actions": [{"Type": "State", "State": "Hunt"}]},
			{"Sensor": {"Type": "Mob", "Range": {"Compute": "randomInRange(8, 16)"}, "GetPlayers": true, "LockOnTarget": true}, "Actions": [
				{"Type": "FlockBeacon", "Message": "Prey", "SendTargetSlot": "LockedTarget"}, {"Type": "State", "State": "Hunt"}]},
			{"Sensor": {"Type": "DroppedItem", "Range": 10}, "BodyMotion": {"Type": "Seek", "StopDistance": 0.5}, "Actions": [{"Type": "PickUpItem"}]},
			{"BodyMotion": {"Type": "Wander"}}]},
		{"Sensor": {"Type": "State", "State": "Hunt"}, "Instructions": [
			{"Continue": true, "Sensor": {"Type": "Target", "Range": 2.5}, "HeadMotion": {"Type": "Aim"}, "Actions": [
				{"Type": "Attack", "Attack": "Bite", "AttackPauseRange": [1, 2]}, {"Type": "OverrideAttitude", "Attitude": "Hostile"}]},
			{"Sensor": {"Type": "Target", "Range": 25}, "BodyMotion": {"Type": "Seek", "StopDistance": 1.5, "SlowDownDistance": 2}},
			{"Actions": [{"Type": "State", "State": "Prowl"}]}]}]`),
	"Grazer": testkit.Role(`"ApplySeparation": true, "SeparationDistance": 1.5, "DropList": "Bones", "DeathAnimationTime": 1, "Instructions": [
		{"Continue": true, "Sensor": {"Type": "Mob", "Range": 6, "ExcludeOwnType": false, "Filters": [
			{"Type": "NPCGroup", "ExcludeGroups": ["Hunters"]}, {"Type": "Flock", "FlockStatus": "NotMember"}]}, "Actions": [{"Type": "JoinFlock"}]},
		{"Sensor": {"Type": "Mob", "Range": 7, "Filters": [{"Type": "LineOfSight"}]}, "BodyMotion": {"Type": "Flee", "RelativeSpeed": 0.7}},
		{"BodyMotion": {"Type": "WanderInCircle"}}]`),
}

// roughGround has walls, steps and ponds within 60 blocks of the origin.
func roughGround(t testing.TB) *terrain.Terrain {
	ground, dice := terrain.New(terrain.Grass), rng.New(7, 7)
	for i := range int32(120) {
		from := geom.Cell{X: int32(dice.Intn(120) - 60), Z: int32(dice.Intn(120) - 60)}
		to, block := geom.Cell{X: from.X + int32(dice.Intn(7)), Y: i % 3, Z: from.Z + int32(dice.Intn(4))}, terrain.Block{Name: "Rock_Stone", Solid: true}
		if i%10 == 0 {
			from.Y, to.Y, block = -1-i%3, -1, terrain.Block{Name: "Water", Water: true}
		}
		if err := ground.Fill(from, to, block); err != nil {
			t.Fatal(err)
		}
	}
	return ground
}

func spawn(t testing.TB, w *engine.World, role, flock string, at geom.Vec3) []world.ID {
	t.Helper()
	party, err := engine.Gather(w.Content, jsondoc.Name{Text: role}, jsondoc.Name{Text: flock})
	if err != nil {
		t.Fatal(err)
	}
	ids, err := w.Spawn(party, world.Arrival{At: at}, engine.Namer(role, false))
	if err != nil {
		t.Fatal(err)
	}
	return ids
}

func addPlayer(t testing.TB, w *engine.World, at geom.Vec3) world.ID {
	t.Helper()
	id, err := w.World.Spawn(world.Players, world.Arrival{Name: "ada", At: w.Terrain().Lift(at, world.Players.Walker()), Health: 1e9, HostMoved: true})
	if err != nil {
		t.Fatal(err)
	}
	return id
}

func apply(t testing.TB, w *engine.World, in world.Input) {
	t.Helper()
	if err := w.Apply(in); err != nil {
		t.Fatal(err)
	}
}

// checkTick fails on a fault, on a body that is nowhere, and on one inside the terrain.
func checkTick(t testing.TB, w *engine.World, events []world.Event) {
	t.Helper()
	for _, e := range events {
		if e.Kind == world.FaultEvent {
			t.Fatalf("%s: %s", e.WhoName, e.Text)
		}
	}
	for b := range w.Bodies {
		if !b.Pos.Valid() || math.Abs(b.Head.Len()-1) > 1e-6 || !b.HostMoved && !w.Terrain().Fits(b.Pos, w.SpeciesOf(&b.View).Walker()) {
			t.Fatalf("tick %d: %s is at %v, looking %v", w.Tick(), w.Name(b.ID), b.Pos, b.Head)
		}
	}
}

func busyWorld(t testing.TB, c *content.Content, config world.Config, hunter, grazer, flock string) *engine.World {
	config.Terrain = roughGround(t)
	w, err := engine.New(c, config)
	if err != nil {
		t.Fatal(err)
	}
	dice := rng.New(1, 2)
	for i := range 300 {
		at := geom.Vec3{X: dice.Between(-60, 60), Z: dice.Between(-60, 60)}
		if i%15 == 0 {
			spawn(t, w, hunter, flock, at)
		} else {
			spawn(t, w, grazer, "", at)
		}
	}
	apply(t, w, world.Walk{Who: addPlayer(t, w, geom.Vec3{X: -55}), To: geom.Vec3{X: 70}, Speed: 5})
	return w
}

// play returns the event stream of some ticks, and the world's hash after them.
func play(t testing.TB, w *engine.World, ticks int) string {
	var stream []byte
	for range ticks {
		events := w.Step()
		checkTick(t, w, events)
		for i := range events {
			stream = engine.AppendJSON(stream, &events[i])
		}
	}
	return string(stream) + w.Hash()
}

// eachCast runs a test on the pack above and, where it is at hand, on the base game's wolves and sheep.
func eachCast(t *testing.T, test func(t *testing.T, newWorld func(world.Config) *engine.World)) {
	t.Run("own", func(t *testing.T) {
		c := testkit.Open(t, busyPack)
		test(t, func(config world.Config) *engine.World { return busyWorld(t, c, config, "Hunter", "Grazer", "Few") })
	})
	t.Run("base", func(t *testing.T) {
		c := testkit.Open(t, nil, testkit.Base(t))
		test(t, func(config world.Config) *engine.World {
			return busyWorld(t, c, config, "Wolf_Black", "Sheep", "Pack_Small")
		})
	})
}

func TestAnyNumberOfWorkersGivesTheSameWorld(t *testing.T) {
	radii, counts := []float64{70, 0}, []int{8, 2}
	if testing.Short() {
		radii, counts = radii[:1], counts[:1]
	}
	eachCast(t, func(t *testing.T, newWorld func(world.Config) *engine.World) {
		for _, radius := range radii {
			want := play(t, newWorld(world.Config{Seed: 3, Workers: 1, WakeRadius: radius}), 450)
			for _, kind := range []string{"state", "attack", "damage", "death", "drop", "join", "leave"} {
				if !strings.Contains(want, `"event":"`+kind+`"`) {
					t.Errorf("the run has no %s event, so it proves too little", kind)
				}
			}
			for _, workers := range counts {
				if play(t, newWorld(world.Config{Seed: 3, Workers: workers, WakeRadius: radius}), 450) != want {
					t.Errorf("with a wake radius of %v, %d workers give other events or another hash than 1", radius, workers)
				}
			}
		}
		if play(t, newWorld(world.Config{Seed: 3}), 90) == play(t, newWorld(world.Config{Seed: 4}), 90) {
			t.Error("two seeds give the same run")
		}
	})
}

// The hash is the same on every machine. A change of behaviour changes the hash: pin the new one.
func TestThePinnedHash(t *testing.T) {
	const want = "9b0de099ddb5cb6a"
	w := busyWorld(t, testkit.Open(t, busyPack), world.Config{Seed: 3}, "Hunter", "Grazer", "Few")
	if play(t, w, 600); w.Hash() != want {
		t.Errorf("the hash is %s, want %s", w.Hash(), want)
	}
}

func TestARestoredSnapshotContinuesIdentically(t *testing.T) {
	eachCast(t, func(t *testing.T, newWorld func(world.Config) *engine.World) {
		w, other := newWorld(world.Config{Seed: 5, WakeRadius: 70}), newWorld(world.Config{Seed: 6, Workers: 3})
		for _, ticks := range []int{0, 47, 101, 160} {
			play(t, w, ticks)
			snapshot := w.Snapshot()
			edit := world.FillBlocks{From: geom.Cell{X: int32(ticks / 4), Z: -20}, To: geom.Cell{X: int32(ticks / 4), Y: 1, Z: 20}, Block: terrain.Grass}
			apply(t, w, edit)
			want := play(t, w, 60)
			for _, restored := range []*engine.World{w, other} {
				restored.Restore(snapshot)
				if apply(t, restored, edit); play(t, restored, 60) != want {
					t.Fatalf("a world restored at tick %d went another way", restored.Tick()-60)
				}
			}
		}
	})
}

// Lists grow when a world first needs more room, so the same ticks are played
// twice. The count is exact: an average would round a rare allocation away.
func TestASteadyTickAllocatesNothing(t *testing.T) {
	// The runtime keeps goroutines for reuse by processor, and drops some when it collects.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	eachCast(t, func(t *testing.T, newWorld func(world.Config) *engine.World) {
		w := newWorld(world.Config{Seed: 5, Workers: 2})
		play(t, w, 200)
		// A world learns the name of each item once, which is no steady work.
		for b := range w.Bodies {
			if b.Kind >= world.FirstKind && b.ID.Slot%10 == 0 {
				apply(t, w, world.Hit{Who: b.ID, Damage: 1000})
			}
		}
		w.Step()
		snapshot, ticks := w.Snapshot(), func() {
			for range 200 {
				w.Step()
			}
		}
		ticks()
		if count := testkit.Allocations(func() { w.Restore(snapshot) }, ticks); count > 0 {
			t.Errorf("200 ticks made %d allocations", count)
		}
	})
}

func TestGuarantee5WanderersReachTheirTargetsAndStayAboveGround(t *testing.T) {
	files := testkit.Files{}
	for _, motion := range []string{"Wander", "WanderInCircle", "WanderInRect"} {
		files[motion] = testkit.Role(`"Instructions": [{"BodyMotion": {"Type": "` + motion + `", "RelativeSpeed": 1, "MinMoveDistance": 3}}]`)
	}
	w, err := engine.New(testkit.Open(t, files), world.Config{Terrain: roughGround(t)})
	if err != nil {
		t.Fatal(err)
	}
	dice, walked := rng.New(5, 5), map[world.ID]float64{}
	for i := range 150 {
		spawn(t, w, []string{"Wander", "WanderInCircle", "WanderInRect"}[i%3], "", geom.Vec3{X: dice.Between(-55, 55), Z: dice.Between(-55, 55)})
	}
	// A leg may end at a wall. One that meets a wall sooner than the shortest would end had a target beyond it.
	before, starts, headings := map[world.ID]geom.Vec3{}, map[world.ID]geom.Vec3{}, map[world.ID]geom.Vec2{}
	for range 900 {
		checkTick(t, w, w.Step())
		for b := range w.Bodies {
			if b.Intent.Direction != headings[b.ID] {
				starts[b.ID], headings[b.ID] = before[b.ID], b.Intent.Direction
			}
			if b.Blocked && starts[b.ID].Toward(b.Pos).Len() < 2.8 {
				t.Fatalf("tick %d: a leg leads %s into something at %v", w.Tick(), w.Name(b.ID), b.Pos)
			}
			walked[b.ID], before[b.ID] = walked[b.ID]+min(1, before[b.ID].Dist(b.Pos)), b.Pos
		}
	}
	if idle := len(slices.DeleteFunc(slices.Collect(maps.Values(walked)), func(blocks float64) bool { return blocks > 30 })); idle > 10 {
		t.Errorf("%d hardly moved", idle)
	}
	// Blocks are put where they stand, and pits dug under them.
	for tick := range int32(300) {
		if b := w.Body(world.ID{Slot: uint32(tick % 150), Generation: 1}); tick%2 == 0 {
			c := b.Pos.Cell()
			apply(t, w, world.FillBlocks{From: c, To: geom.Cell{X: c.X + 1, Y: c.Y + tick%5, Z: c.Z}, Block: terrain.Grass})
		} else {
			c := b.Pos.Cell()
			apply(t, w, world.FillBlocks{From: geom.Cell{X: c.X - 1, Y: c.Y - 3, Z: c.Z - 1}, To: geom.Cell{X: c.X + 1, Y: c.Y, Z: c.Z + 1}})
		}
		checkTick(t, w, w.Step())
	}
}
