package role_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/world"
)

func TestNoticingWhatHappens(t *testing.T) {
	hay := yardOf(`{From: [2, 0, 2], To: [2, 0, 2], Block: Hay}`)
	event := func(members string) string {
		return tellWhom(`{Type: EntityEvent, Range: 4, NPCGroup: Rocks, ` + members + `}`)
	}
	hit := func(who, target, damage string) string {
		return `{Second: 0.1, Who: ` + who + `, Do: Hit, Target: ` + target + `, Damage: ` + damage + `},`
	}
	change := func(kind string) string {
		return logIf(`{Type: BlockChange, Range: 9, BlockSet: Fodder, EventType: `+kind+`}`, kind)
	}
	plays := []play{
		{rule: "a hit nearby is noticed once", script: hit("ada", "near", "1"), do: event(""), want: toldAda + "@3"},
		{rule: "not one farther off, or on a stranger", script: hit("ada", "far", "1") + hit("ada", "me", "1"), do: event("")},
		{rule: "nor one outside its flock, if it asks so", script: hit("ada", "near", "1"), do: event(`FlockOnly: true`)},
		{rule: "SearchType says whose deed comes first", script: hit("far", "near", "1") + hit("ada", "near", "1"), do: event(`SearchType: NpcFirst`), want: toldFar + "@3"},
		{rule: "a death is another event", script: hit("ada", "near", "1") + `{Second: 0.15, Who: ada, Do: Hit, Target: near, Damage: 999}`, do: event(`EventType: Death`), want: toldAda + "@5"},
		{rule: "each deed to a block of the set", scene: onMap, files: hay, do: change("Damage") + change("Interaction") + change("Destruction"),
			script: `{Second: 0, Who: ada, Do: DamageBlock, At: [2, 0, 2]}, {Second: 0.05, Who: ada, Do: UseBlock, At: [2, 0, 2]},
				{Second: 0.1, Who: ada, Do: DestroyBlock, At: [2, 0, 2]}, {Second: 0.15, Who: ada, Do: DamageBlock, At: [2, 0, 2]}`, want: "Damage@0 Interaction@2 Destruction@3"},
	}
	for i := range plays {
		plays[i].ada, plays[i].npcs, plays[i].show = `At: [0, 0, 9]`, twoRocks, "action"
	}
	playAll(t, plays)
}

func TestBuildingAndRays(t *testing.T) {
	choose := doFirst(`{Type: SetBlockToPlace, Block: Clover}`)
	place := func(members string) string { return doIf(`{Type: CanPlaceBlock, `+members+`}`, `{Type: PlaceBlock}`) }
	const ray = `{Type: SearchRay, Name: Down, Angle: 30, Range: 9, Blocks: Fodder}`
	clover := `{From: [2, -1, 0], To: [2, -1, 0], Block: Clover}`
	playAll(t, []play{
		{rule: "it builds ahead, once", scene: onMap, files: yardOf(""), show: "build", do: choose + place("") + logIf(`{Type: Block, Range: 3, Blocks: Fodder}`, "there"),
			seconds: 2, want: "build(Clover) there", expect: `{Event: build, Count: 1}`},
		{rule: "not before a block is chosen", show: "build", do: place("")},
		{rule: "nor in the air", show: "build", do: choose + place(`Offset: HeadPosition`)},
		{rule: "nor where someone stands", ada: `At: [1.5, 0, 0.5]`, show: "build", do: choose + place("")},
		{rule: "but on another side", ada: `At: [1.5, 0, 0.5]`, show: "build", do: choose + place(`Direction: Left`), want: "build(Clover)"},
		{rule: "of two builders one gets the cell", npcs: `{Name: twin, Role: Me, At: [3, 0, 0], LookAt: [0, 0, 0]}`, show: "build", do: choose + place(""), want: "build(Clover)@0"},
		{rule: "a ray hands on its block", scene: onMap, files: yardOf(clover), seconds: 2, do: `{Sensor: ` + ray + `, BodyMotion: {Type: Seek, StopDistance: 0.2, SlowDownDistance: 0.2}}`,
			expect: endsAt("2.5, 0, 0.5", 0, 0.2)},
		{rule: "a wall stops it", scene: onMap, files: yardOf(clover + `, {From: [1, 0, 0], To: [1, 2, 0], Block: Rock_Stone}`), do: logIf(ray, "found")},
		{rule: "it keeps its block until ResetSearchRays", scene: onMap, files: yardOf(clover), script: `{Second: 0.05, Who: me, Do: Teleport, To: [9, 0, 9]}`,
			do: onceAt(2, `{Type: ResetSearchRays, Names: [Other]}`) + onceAt(4, `{Type: ResetSearchRays, Names: [Down]}`) + logIf(ray, "found"), want: "found@0-3"},
	})
}

func TestBringingOthers(t *testing.T) {
	summon := func(members string) string { return doFirst(`{Type: Spawn, Kind: Rock, ` + members + `}`) }
	const one = `CountRange: [1, 1], SpawnAngle: 0, `
	rockAt := func(place string) string {
		return `{Event: final, Who: "Rock#*", Near: [` + place + `], Distance: 0.6}`
	}
	states := testkit.Files{"Rock": shortRole(doIf(inState("A"), toState("B")+", <a>")+logIf(inState("B"), "b"), `StartState: A`)}
	playAll(t, []play{
		{rule: "Spawn brings them one by one", seconds: 1, do: summon(`CountRange: [3, 3], DelayRange: [0.3, 0.3]`),
			expect: `{Event: spawn, Role: Rock, Count: 3}, {Event: spawn, Role: Rock, Within: 0.5, Count: 2}`},
		{rule: "to its left", do: summon(one + `SpawnDirection: 90, DistanceRange: [5, 5]`), expect: rockAt("0, 0, -5")},
		{rule: "fanned out", do: summon(`CountRange: [2, 2], DelayRange: [0, 0], FanOut: true, DistanceRange: [5, 5]`), expect: rockAt("0, 0, -5") + ", " + rockAt("0, 0, 5")},
		{rule: "never behind a wall", scene: onMap, files: walledYard, do: summon(one + `DistanceRange: [5, 5]`), expect: rockAt(origin)},
		{rule: "or on top of it", scene: onMap, files: walledYard, do: summon(one + `DistanceRange: [1.5, 1.5]`), expect: rockAt(origin)},
		{rule: "or thrown at a target", ada: farAda, do: doIf(`{Type: Player, Range: 50, Once: true}`, `{Type: Spawn, Kind: Rock, `+one+`LaunchAtTarget: true}`), expect: rockAt("40, 0, 0")},
		{rule: "into its flock", role: `FlockCanLead: true`, do: summon(one + `JoinFlock: true`), expect: `{Event: join, Who: "Rock#1", Leader: me}`},
		{rule: "with a flock of their own", do: summon(one + `Flock: Trio`), expect: `{Event: spawn, Role: Rock, Count: 3}`},
		{rule: "in a state", files: states, do: summon(one + `SpawnState: B`), want: "Rock#1:b"},
	})
}

func TestChangingRole(t *testing.T) {
	const become = `{Type: Role, Role: Rock}`
	const claim = `{Type: Block, Range: 5, Blocks: Fodder, Reserve: true}`
	playAll(t, []play{
		{rule: "it keeps its share of health", files: testkit.Files{"Rock": shortRole(logIf(sensorYes, "new"), `MaxHealth: 10`)}, script: halvedAt("0"), show: "role",
			do: logIf(sensorYes, "old") + onceAt(2, become), want: "old@0-2 role(Rock)@3 new@3-5", expect: endsWith("5")},
		{rule: "it may start in a state", files: testkit.Files{"Rock": shortRole(doIf(inState("A"), toState("B")+", <a>")+logIf(inState("B"), "b"), `StartState: A`)},
			do: doFirst(`{Type: Role, Role: Rock, State: B}`), want: "b"},
		{rule: "a flier that becomes a walker falls", role: bird("Fly"), seconds: 4, do: onceAt(60, become), expect: endsAt(origin, 0, 0)},
		{rule: "its stats start afresh", files: merged(manaOf("0.05"), testkit.Files{"Rock": shortRole(fullOfMana)}), seconds: 1.2, do: onceAt(18, become), want: "full@34-35"},
		{rule: "it gives up its reserved block", scene: onMap, npcs: `{Name: twin, Role: Other, At: [0, 0, 1]}`, seconds: 2,
			files: merged(yardOf(`{From: [2, 0, 0], To: [2, 0, 0], Block: Hay}`), testkit.Files{"Other": shortRole(logIf(claim, "mine"))}),
			do:    logIf(claim, "mine") + onceAt(5, become), want: "mine twin:mine"},
	})
}

func TestWhatItCarriedIsLeft(t *testing.T) {
	p := play{script: `{Second: 0, Do: Drop, Item: Fig, At: [0, 0, 0]}`, show: "drop", do: doIf(sensorYes, `{Type: PickUpItem, Hoover: true}`) + onceAt(3, `{Type: Die}`)}
	for members, want := range map[string]string{`PickupDropOnDeath: true`: ":drop(Fig) drop(Fig)", `PickupDropOnDeath: false`: ":drop(Fig)"} {
		p.role = members + `, HotbarItems: [Sword]`
		if got := p.transcript(p.events(t)); got != want {
			t.Errorf("with %s: got %s, want %s", members, got, want)
		}
	}
}

func TestRequestsReachWhoeverPopulates(t *testing.T) {
	p := play{do: doFirst(`{Type: DelayDespawn, Time: 7, Shorten: true}, {Type: TriggerSpawnBeacon, BeaconSpawn: Den, Range: 8}, {Type: TriggerSpawners, Range: 9, Count: 2}`),
		files: testkit.Files{"Server/NPC/Spawn/Beacons/Den.json": `{NPCs: [{Id: Rock, Weight: 1}]}`}}
	c := testkit.Open(t, p.pack())
	party, err := engine.Gather(c, jsondoc.Name{Text: "Me"}, jsondoc.Name{})
	if err != nil {
		t.Fatal(err)
	}
	w, err := world.New(world.Config{Workers: 1})
	if err != nil {
		t.Fatal(err)
	}
	me, err := w.Spawn(party.Role.Species[0], world.Arrival{})
	if err != nil {
		t.Fatal(err)
	}
	want := []world.Request{{Errand: world.DelayDespawn, From: me, Seconds: 7, Shorten: true},
		{Errand: world.TriggerBeacon, From: me, Name: "Den", Range: 8}, {Errand: world.TriggerMarkers, From: me, Range: 9, Count: 2}}
	if w.Step(); !slices.Equal(w.Requests(), want) {
		t.Errorf("got  %+v\nwant %+v", w.Requests(), want)
	}
}

func TestTheRarerBuilders(t *testing.T) {
	const drifted = `{Type: Nav, TargetDelta: 0.5}`
	nudge := `{Second: 0.1, Who: ada, Do: Teleport, To: [3, 0, 0.8]}`
	glance := motionFor(0.1, standStill) + `, {Type: Watch}`
	playAll(t, []play{
		{rule: "the host answers HasTask", ada: `At: [1, 0, 0]`, role: `InteractionInstruction: {Instructions: [` + logIf(`{Type: HasTask, TasksById: [Errand]}`, "task") + `]}`,
			script: `{Second: 0.05, Who: me, Do: Answer, Sensor: HasTask}, {Second: 0.12, Who: me, Do: Answer, Sensor: HasTask, To: false}`, want: "task@2-3"},
		{rule: "and a plug-in's sensor, with a place", seconds: 3, do: `{Sensor: {Type: SmellsTruffles}, BodyMotion: ` + seekClose + `}`,
			script: `{Second: 0, Who: me, Do: Answer, Sensor: SmellsTruffles, At: [0, 0, 6]}`, expect: endsAt("0, 0, 6", 0, 1)},
		{rule: "RecomputePath plans for where the goal is now", ada: nearAda, scene: onMap, files: walledYard, script: nudge, seconds: 1,
			do:     onceAt(20, `{Type: RecomputePath}`) + logIf(drifted, "stale") + moveByAda(seekClose),
			expect: `{Event: log, After: 0.5}, ` + never("stale", "0.8")},
		{rule: "IgnoreForAvoidance and Test are done at once", do: `{ActionsBlocking: true, Actions: [{Type: IgnoreForAvoidance, TargetSlot: LockedTarget}, {Type: Test}, <next>]}`, want: "next@2,5"},
		{rule: "head motions run in sequence", ada: `At: [5, 0, 3]`, seconds: 1, do: logIfAda(`{Type: ViewSector, ViewSector: 20}`, "seen") +
			`{Sensor: ` + seesAda + `, HeadMotion: {Type: Sequence, Motions: [` + glance + `]}}`, expect: `{Event: log, Within: 0.13, Never: true}, {Event: log}`},
		{rule: "a variant runs its template", want: "hi", files: testkit.Files{"Me": `{Type: Variant, Reference: Mould, Modify: {}}`,
			"Mould": strings.Replace(shortRole(logIf(sensorYes, "hi")), "Generic", "Abstract", 1)}},
		{rule: "a local definition runs where it is used", want: "first local",
			do: `{Type: Reference, Name: Part, Actions: [<local>]},` + logIf(sensorYes, "first") + `{Reference: Part, Local: true}`},
	})
}
