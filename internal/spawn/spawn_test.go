package spawn_test

import (
	"maps"
	"os"
	"strings"
	"testing"

	"github.com/throng/throng/internal/testkit"
)

const (
	rules        = "Server/NPC/Spawn/World/"
	beacons      = "Server/NPC/Spawn/Beacons/"
	markers      = "Server/NPC/Spawn/Markers/"
	suppressions = "Server/NPC/Spawn/Suppression/"
	flocks       = "Server/NPC/Flocks/"
)

func does(actions string) string {
	return testkit.Role(`"Instructions": [{"Sensor": {"Type": "Any", "Once": true}, "Actions": [` + actions + `]}]`)
}

// files has roles that stand still, so that they are found where they spawned.
var files = testkit.Files{
	"Rat": testkit.Role(""), "Owl": testkit.Role(""), "Pup": testkit.Role(""),
	"Ewe":    testkit.Role(`"FlockCanLead": true, "FlockSpawnTypes": ["Pup"]`),
	"Worker": testkit.Role(`"StartState": "Work", "BusyStates": ["Work"], "Instructions": [{"Sensor": {"Type": "State", "State": "Work"}}]`),
	"Guard": testkit.Role(`"StartState": "Idle", "Instructions": [
		{"Sensor": {"Type": "State", "State": "Idle"}, "Instructions": [{"Sensor": {"Type": "Damage"}, "Actions": [{"Type": "State", "State": "Chase"}]}]},
		{"Sensor": {"Type": "State", "State": "Chase"}, "Instructions": [{"Sensor": {"Type": "Target", "Range": 99}, "Actions": [{"Type": "Log", "Message": "seen", "Once": true}]}]}]`),
	"Lingerer": does(`{"Type": "DelayDespawn", "Time": 50}`),

	flocks + "Trio.json":               `{"Size": [3, 3]}`,
	flocks + "Growing.json":            `{"Size": [2, 2], "MaxGrowSize": 5}`,
	flocks + "Lone.json":               `{"Size": [1, 1], "MaxGrowSize": 3}`,
	"Server/NPC/Groups/Rats.json":      `{"IncludeRoles": ["Rat"]}`,
	"Server/Item/Block/Sets/Soil.json": `{"IncludeBlockTypes": ["Soil_*"]}`,
	"Server/Item/Block/Sets/Rock.json": `{"IncludeBlockTypes": ["Rock_*"]}`,
	rules + "Meadow.json":              `{"Environments": ["Meadow"], "NPCs": [{"Id": "Rat", "Weight": 1}]}`,
	beacons + "Nest.json":              `{"Environments": ["Cave"], "NPCs": [{"Id": "Rat"}], "MaxSpawnedNPCs": 3, "ConcurrentSpawnsRange": [2, 2], "SpawnAfterGameTimeRange": ["PT5M", "PT5M"]}`,
	markers + "Post.json":              `{"NPCs": [{"Name": "Owl", "SpawnAfterGameTime": "PT10M"}], "ExclusionRadius": 5, "MaxDropHeight": 4}`,
	markers + "Trap.json":              `{"NPCs": [{"Name": "Owl"}], "ManualTrigger": true}`,
	suppressions + "Camp.json":         `{"SuppressSpawnMarkers": true}`,
	suppressions + "Ratproof.json":     `{"SuppressionRadius": 200, "SuppressedGroups": ["Rats"]}`,
}

func with(more testkit.Files) testkit.Files {
	all := maps.Clone(files)
	maps.Copy(all, more)
	return all
}

func rule(members string) testkit.Files {
	return testkit.Files{rules + "Meadow.json": `{"Environments": ["Meadow"], ` + members + `}`}
}

func TestSpawning(t *testing.T) {
	const (
		ada    = `"Players": [{"Name": "ada"}], `
		meadow = ada + `"Spawning": {"Environment": "Meadow", "MaxNearPlayer": 4}, `
		nest   = ada + `"Spawning": {"Beacons": [{"Beacon": "Nest"}]}, `
		post   = ada + `"Spawning": {"Markers": [{"Marker": "Post", "At": [10, 3, 0]}]}, `
		rats   = `"NPCs": [{"Id": "Rat"}], `
		noRat  = `{"Event": "spawn", "Who": "Rat", "Never": true}`
		from10 = `{"Event": "spawn", "Who": "Rat", "Within": 9.9, "Never": true}, {"Event": "spawn", "Who": "Rat"}`
	)
	at := func(second, rest string) string { return `"Script": [{"Second": ` + second + `, ` + rest + `}], ` }
	leaves := at("10", `"Who": "ada", "Do": "Teleport", "To": [900, 0, 0]`)
	nightly := func(role string) testkit.Files {
		return rule(`"NPCs": [{"Id": "` + role + `"}], "DayTimeRange": [12, 12.02], "Despawn": {"DayTimeRange": [12.1, 20]}`)
	}
	for _, tt := range []struct {
		rule             string
		files            testkit.Files
		scenario, expect string
	}{
		{"nothing spawns unasked", nil, ada, `{"Event": "spawn", "Count": 1}`},
		{"world rules fill the ring around a player", nil, meadow,
			`{"Event": "spawn", "Who": "Rat", "Count": 4}, {"Event": "final", "Who": "Rat", "Near": "ada", "Distance": [24, 65], "Count": 4}`},
		{"the world's cap cuts a flock short", rule(`"NPCs": [{"Id": "Ewe", "Flock": {"Size": [3, 3]}}]`), ada + `"Spawning": {"Environment": "Meadow", "MaxNPCs": 5}, `,
			`{"Event": "spawn", "Role": "Ewe", "Count": 2}, {"Event": "spawn", "Role": "Pup", "Count": 3}`},
		{"a later area wins", nil, ada + `"Spawning": {"Environment": "Meadow", "Areas": [{"Environment": "", "From": [-99, -9, -99], "To": [99, 9, 99]}]}, `, noRat},
		{"hours wrap", rule(rats + `"DayTimeRange": [22, 4]`), meadow + at("10", `"Do": "SetTime", "To": "01:00"`), from10},
		{"darkness", rule(rats + `"LightRanges": {"Light": [0, 8]}`), meadow + at("10", `"Do": "SetTime", "To": "22:00"`), from10},
		{"phases wrap", rule(rats + `"MoonPhaseRange": [4, 0]`), ada + `"Spawning": {"Environment": "Meadow", "MoonPhase": 2}, ` + at("10", `"Do": "SetMoonPhase", "To": 4`), from10},
		{"the moon weighs, and turns at midnight", rule(rats + `"MoonPhaseWeightModifiers": [0, 1]`), meadow + `"Time": "23:50", `, from10},
		{"the block below", rule(`"NPCs": [{"Id": "Rat", "SpawnBlockSet": "Rock"}, {"Id": "Owl", "SpawnBlockSet": "Soil"}]`), meadow, noRat + `, {"Event": "spawn", "Who": "Owl"}`},
		{"water", rule(`"NPCs": [{"Id": "Rat", "SpawnFluidTag": "Water"}]`), meadow + at("10", `"Do": "PutBlocks", "Block": "Water", "At": [-70, -3, -70], "To": [70, -1, 70]`), from10},
		{"an empty weighted pick spawns nothing", testkit.Files{
			rules + "Meadow.json": `{"Environments": ["Meadow"], "NPCs": [{"Id": "Rat", "Weight": 0}]}`, beacons + "Nest.json": `{"NPCs": []}`,
			markers + "Post.json": `{"NPCs": [{"Name": "Rat", "Weight": 0}]}`, markers + "Trap.json": `{"NPCs": [{"Weight": 1}]}`},
			ada + `"Spawning": {"Environment": "Meadow", "Beacons": [{"Beacon": "Nest"}], "Markers": [{"Marker": "Post"}, {"Marker": "Trap"}]}, `, `{"Event": "spawn", "Count": 1}`},
		{"suppression goes by group", rule(`"NPCs": [{"Id": "Rat"}, {"Id": "Owl"}]`),
			ada + `"Spawning": {"Environment": "Meadow", "Suppressors": [{"Suppression": "Ratproof"}]}, `, noRat + `, {"Event": "spawn", "Who": "Owl"}`},

		{"despawning is tested every 30 seconds", nightly("Rat"), meadow, `{"Event": "despawn", "Who": "Rat#1", "After": 30, "Within": 31}`},
		{"the busy stay", nightly("Worker"), meadow, `{"Event": "spawn", "Who": "Worker"}, {"Event": "despawn", "Never": true}`},
		{"DelayDespawn", nightly("Lingerer"), meadow, `{"Event": "despawn", "Who": "Lingerer#1", "After": 50, "Within": 52}`},
		{"those left behind go", nil, meadow + leaves, `{"Event": "despawn", "Count": 4}, {"Event": "final", "Who": "Rat", "Count": 4}`},

		{"a beacon spawns in rounds up to its cap", nil, nest, `{"Event": "spawn", "Who": "Rat", "Within": 4.9, "Count": 2}, {"Event": "spawn", "Who": "Rat", "Count": 3},
			{"Event": "final", "Who": "Rat", "Near": "ada", "Distance": [5, 16], "Count": 3}`},
		{"its NPCs go once they are left alone", nil, nest + leaves, `{"Event": "despawn", "After": 19, "Within": 21, "Count": 3}, {"Event": "spawn", "After": 10, "Never": true}`},
		{"an environment raises its beacons", nil, ada + `"Spawning": {"Environment": "Cave"}, `, `{"Event": "spawn", "Who": "Rat", "Count": 3}`},
		{"a beacon sets its NPCs on the player", testkit.Files{beacons + "Nest.json": `{"NPCs": [{"Id": "Guard"}], "NPCSpawnState": "Chase", "InitialSpawnDelayRange": [3, 3]}`}, nest,
			`{"Event": "log", "Who": "Guard", "Message": "seen", "After": 3, "Within": 4}`},
		{"a manual beacon waits for its trigger", testkit.Files{"Caller": does(`{"Type": "TriggerSpawnBeacon", "BeaconSpawn": "Nest", "Range": 9}`)},
			ada + `"NPCs": [{"Role": "Caller"}], "Spawning": {"Beacons": [{"Beacon": "Nest", "Manual": true}]}, `, `{"Event": "spawn", "Who": "Rat", "Count": 2}`},

		{"a marker respawns after a death", nil, post + at("5", `"Do": "Hit", "Target": "Owl", "Damage": 999`),
			`{"Event": "spawn", "Who": "Owl", "Count": 2}, {"Event": "spawn", "Who": "Owl#2", "After": 15, "Within": 17}, {"Event": "final", "Who": "Owl", "Near": [10, 0, 0], "Distance": 0.1}`},
		{"but not beside a player", nil, ada + `"Spawning": {"Markers": [{"Marker": "Post"}]}, `, `{"Event": "spawn", "Who": "Owl", "Never": true}`},
		{"nor when suppressed", nil, ada + `"Spawning": {"Markers": [{"Marker": "Post", "At": [8, 0, 0]}], "Suppressors": [{"Suppression": "Camp"}]}, `, `{"Event": "spawn", "Who": "Owl", "Never": true}`},
		{"it puts its survivors away, and brings as many back", testkit.Files{markers + "Post.json": `{"NPCs": [{"Name": "Ewe", "Flock": "Trio"}]}`},
			post + `"Script": [{"Second": 2, "Who": "Pup#2", "Do": "Remove"}, {"Second": 10, "Who": "ada", "Do": "Teleport", "To": [900, 0, 0]}, {"Second": 30, "Who": "ada", "Do": "Teleport", "To": [0, 0, 0]}], `,
			`{"Event": "despawn", "After": 14, "Within": 16, "Count": 2}, {"Event": "spawn", "After": 30, "Count": 2}`},
		{"TriggerSpawners starts as many as it says", testkit.Files{"Caller": does(`{"Type": "TriggerSpawners", "Range": 9, "Count": 2}`)},
			ada + `"NPCs": [{"Role": "Caller"}], "Spawning": {"Markers": [{"Marker": "Trap"}, {"Marker": "Trap"}, {"Marker": "Trap"}]}, `, `{"Event": "spawn", "Who": "Owl", "Count": 2}`},

		{"a flock grows to MaxGrowSize", nil, `"DayLength": 20, "FlockGrowth": true, "NPCs": [{"Role": "Ewe", "Flock": "Growing"}], `,
			`{"Event": "final", "Count": 5}, {"Event": "join", "Leader": "Ewe#1", "After": 3, "Count": 3}, {"Event": "spawn", "Role": "Pup", "Count": 4}`},
		{"from one too, if the pack says so", testkit.Files{"throng.json": `{"World": {"FlockGrowth": true}}`}, `"DayLength": 20, "NPCs": [{"Role": "Ewe", "Flock": "Lone"}], `, `{"Event": "final", "Count": 3}`},
		{"not unless its file gives one", nil, `"DayLength": 20, "FlockGrowth": true, "NPCs": [{"Role": "Ewe", "Flock": "Trio"}], `, `{"Event": "final", "Count": 3}`},
		{"and not by default", nil, `"DayLength": 20, "NPCs": [{"Role": "Ewe", "Flock": "Growing"}], `, `{"Event": "final", "Count": 2}`},
	} {
		t.Run(tt.rule, func(t *testing.T) {
			testkit.Expect(t, with(tt.files), `{`+tt.scenario+`"Expect": [`+tt.expect+`]}`, 3)
		})
	}
}

func TestTheManualsExamplePasses(t *testing.T) {
	text, err := os.ReadFile("../../docs/spawning.md")
	if err != nil {
		t.Fatal(err)
	}
	_, example, _ := strings.Cut(string(text), "```jsonc")
	example, _, _ = strings.Cut(example, "```")
	testkit.Expect(t, files, example, 2)
}
