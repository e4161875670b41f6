package role_test

import (
	"math"
	"regexp"
	"strings"
	"testing"

	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/terrain"
)

// zoo flies, swims, patrols, shoots, poisons, builds, summons and changes roles. A number after = may be any above 0.
func zoo(silly string) testkit.Files {
	const prey = `{Type: Mob, Range: 20}`
	files := merged(bowOf(`MuzzleVelocity: =20, Gravity: =10`), charmOf(poison+`, ApplicationEffects: {HorizontalSpeedMultiplier: =0.5}`), yardOf(""), testkit.Files{
		"Bird": shortRole(`{Type: Random, ExecuteFor: [1, 2], Instructions: [{BodyMotion: {Type: TakeOff}}, {BodyMotion: {Type: Flock}}, {BodyMotion: {Type: Leave, Distance: =9}}, `+wandering+`,
			{Sensor: `+prey+`, BodyMotion: {Type: Land, StopDistance: 1, GoalLenience: =2}}]}`, `FlockInfluenceRange: =9, FlockWeightCohesion: =1, ApplySeparation: true,
			MotionControllerList: [{Type: Walk}, {Type: Fly, MinAirSpeed: 0, MaxHorizontalSpeed: =8, Acceleration: =4, MaxTurnSpeed: =180, MaxClimbSpeed: =6, MaxSinkSpeed: =9, MinHeightOverGround: =2}]`),
		"Fish": shortRole(`{Sensor: {Type: Mob, Range: 4}, BodyMotion: `+seekClose+`},`+wandering,
			`BreathesInWater: true, MotionControllerList: [{Type: Dive, MaxSwimSpeed: =3, Acceleration: =3, MaxDiveSpeed: =8, MinDepthAboveGround: =1, MinDepthBelowSurface: =1}]`),
		"Guard": shortRole(doIf(`{Type: EntityEvent, Range: =9, NPCGroup: All, SearchType: NpcOnly}`, `{Type: ApplyEntityEffect, EntityEffect: Charm}`) +
			patrolling(`{Type: Path, Range: =99}`, `Shape: Points, NodeWidth: =1`) + `{Sensor: ` + prey + `, HeadMotion: {Type: Aim}, Actions: [` + biteAction(`AttackPauseRange: [1, 2]`) + `]}`),
		"Mason": shortRole(doFirst(`{Type: SetBlockToPlace, Block: Clover}, {Type: Spawn, Kind: Bird, CountRange: [2, 2], DelayRange: [=1, =1]}`) + onceAt(80, `{Type: Role, Role: Guard}`) +
			doIf(`{Type: CanPlaceBlock, RetryDelay: =1}`, `{Type: PlaceBlock, Range: =3}`) + logIf(`{Type: SearchRay, Name: R, Angle: 30, Range: 9, Blocks: Fodder}`, "ray") + wandering),
	})
	for name, text := range files {
		files[name] = regexp.MustCompile(`=([\d.]+)`).ReplaceAllString(text, silly)
	}
	return (&play{files: files}).pack()
}

func zooWorld(t *testing.T, pack testkit.Files, workers, each int) *engine.World {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	w, err := engine.New(testkit.Open(t, pack), world.Config{Seed: 3, Workers: workers})
	must(err)
	must(w.Apply(world.FillBlocks{From: geom.Cell{X: -9, Y: -5, Z: 8}, To: geom.Cell{X: 70, Y: -1, Z: 14}, Block: terrain.Block{Name: "Water", Water: true}}))
	must(w.Apply(world.FillBlocks{From: geom.Cell{X: 9, Y: -5, Z: -9}, To: geom.Cell{X: 9, Y: 4, Z: 11}, Block: terrain.Grass}))
	must(w.Apply(world.Patrol{Stops: []world.Stop{{}, {At: geom.Vec3{X: 20}}, {At: geom.Vec3{X: 40, Z: -9}}}}))
	for row, kind := range [][2]string{{"Mason"}, {"Guard"}, {"Bird", "Trio"}, {"Fish"}} {
		party, err := engine.Gather(w.Content, jsondoc.Name{Text: kind[0]}, jsondoc.Name{Text: kind[1]})
		must(err)
		for i := range each {
			_, err := w.Spawn(party, world.Arrival{At: geom.Vec3{X: float64(i * 3 / 2), Y: -2, Z: float64(row*7 - 10)}}, engine.Namer(kind[0], false))
			must(err)
		}
	}
	return w
}

// watchZoo returns the events of some ticks and the hash after them. It fails on a fault, and on a body that is nowhere or in a block.
func watchZoo(t *testing.T, w *engine.World, ticks int) string {
	t.Helper()
	var stream []byte
	for range ticks {
		for _, e := range w.Step() {
			if stream = engine.AppendJSON(stream, &e); e.Kind == world.FaultEvent || !e.Push.Valid() {
				t.Fatalf("%+v", e)
			}
		}
		for b := range w.Bodies {
			if !b.Pos.Valid() || !(math.Abs(b.Heading.Len()-1) < 1e-6) || !(b.Health >= 0) || !w.Terrain().Fits(b.Pos, w.SpeciesOf(&b.View).Walker()) {
				t.Fatalf("tick %d: %s is at %v, facing %v, with health %v", w.Tick(), w.Name(b.ID), b.Pos, b.Heading, b.Health)
			}
		}
	}
	return string(stream) + w.Hash()
}

func TestAMixedWorldIsDeterministic(t *testing.T) {
	const each = 44 // enough bodies for eight workers
	pack := zoo("$1")
	w := zooWorld(t, pack, 1, each)
	early, snapshot := watchZoo(t, w, 50), w.Snapshot()
	late := watchZoo(t, w, 50)
	for _, kind := range []string{"shoot", "damage", "effect", "effect-end", "build", "role", "log"} {
		if !strings.Contains(early+late, `"event":"`+kind+`"`) {
			t.Errorf("the run has no %s event, so it proves too little", kind)
		}
	}
	for _, workers := range []int{2, 8} {
		if other := zooWorld(t, pack, workers, each); watchZoo(t, other, 50) != early || watchZoo(t, other, 50) != late {
			t.Errorf("%d workers give other events or another hash than 1", workers)
		}
	}
	if w.Restore(snapshot); watchZoo(t, w, 50) != late {
		t.Error("the restored world went another way")
	}
}

func TestAMixedWorldAllocatesNothing(t *testing.T) {
	w := zooWorld(t, zoo("$1"), 1, 8)
	watchZoo(t, w, 100) // by then the masons, who add bodies and chunks, are guards
	// Lists grow when a world first needs more room, so the same ticks are played twice.
	snapshot := w.Snapshot()
	watchZoo(t, w, 150)
	if count := testkit.Allocations(func() { w.Restore(snapshot) }, func() {
		for range 150 {
			w.Step()
		}
	}); count > 0 {
		t.Errorf("150 ticks made %d allocations", count)
	}
}

func TestSillyNumbersBreakNothing(t *testing.T) {
	for _, number := range []string{"1e308", "1e-320"} {
		t.Run(number, func(t *testing.T) { watchZoo(t, zooWorld(t, zoo(number), 1, 4), 150) })
	}
}
