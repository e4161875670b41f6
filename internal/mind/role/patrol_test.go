package role_test

import (
	"strings"
	"testing"
)

const (
	// beat has its points under the rocks a, b and c. The NPC starts nearest to b.
	beat      = `Paths: [{Name: Beat, Points: [[-4, 0, 3], [0, 0, 2], [4, 0, 3]]}]`
	beatRocks = `{Name: a, Role: Rock, At: [-4, 0, 3]}, {Name: b, Role: Rock, At: [0, 0, 2]}, {Name: c, Role: Rock, At: [4, 0, 3]}`
	anyPath   = `{Type: Path}`
)

func patrolling(sensor, members string) string {
	return `{Continue: true, Sensor: ` + sensor + `, BodyMotion: {Type: Path, MinRelSpeed: 1, MaxRelSpeed: 1, ` + members + `}},`
}

// visits returns the rocks at which a patroller stops, in order.
func visits(t *testing.T, p play) (names string) {
	t.Helper()
	p.do += tellWhom(`{Type: And, Sensors: [{Type: Nav, NavStates: [At_Goal]}, {Type: Mob, Range: 0.5}]}`)
	for _, e := range p.events(t) {
		if !strings.HasSuffix(names, e.OtherName) {
			names += e.OtherName
		}
	}
	return names
}

func TestPatrolShapes(t *testing.T) {
	const first = `StartAtNearestNode: false, `
	for members, want := range map[string]string{
		`Shape: Loop`:                               "bcabca",
		`Shape: Loop, Direction: Backward`:          "bacbac",
		`Shape: Line`:                               "bcbabcba",
		`Shape: Chain`:                              "bc",
		`Shape: Chain, NodeWidth: 1e-300`:           "bc",
		first + `Shape: Chain`:                      "abc",
		first + `Shape: Chain, Direction: Backward`: "cba",
	} {
		got := visits(t, play{scene: beat, npcs: beatRocks, seconds: 14, do: patrolling(anyPath, members)})
		if !strings.HasPrefix(got, want) || strings.Contains(members, "Chain") && got != want {
			t.Errorf("with %s it visits %s, want %s", members, got, want)
		}
	}
	// No other shape goes from one end straight to the other in both directions.
	if got := visits(t, play{scene: beat, npcs: beatRocks, seconds: 60, do: patrolling(anyPath, `Shape: Points`)}); !strings.Contains(got, "ac") || !strings.Contains(got, "ca") {
		t.Errorf("in any order, it visits %s", got)
	}
}

func TestPatrolling(t *testing.T) {
	const (
		transient = `{Type: Path, PathType: TransientPath}`
		corner    = `{Type: MakePath, Path: {Scale: 2, Waypoints: [{Distance: 2}, {Rotation: 90, Distance: 1}]}}`
		two       = `Paths: [{Name: West, Points: [[-3, 0, 0]]}, {Name: East, Points: [[8, 0, 0]]}]`
		toEast    = `{Second: 1, Who: me, Do: Teleport, To: [7, 0, 0]}`
	)
	playAll(t, []play{
		{rule: "a path beyond Range is not found", scene: beat, do: logIf(`{Type: Path, Range: 1}`, "near") + logIf(`{Type: Path, Path: Other}`, "other"), expect: `{Event: log, Never: true}`},
		{rule: "a name picks one, in any case", scene: two, seconds: 3, do: patrolling(`{Type: Path, PathType: WorldPath, Path: east}`, ""), expect: endsAt("8, 0, 0", 0, 0.2)},
		{rule: "it keeps to the one that it found", scene: two, script: toEast, seconds: 5, do: patrolling(anyPath, ""), expect: endsAt("-3, 0, 0", 0, 0.2)},
		{rule: "until ResetPath", scene: two, script: toEast, seconds: 5, do: onceAt(32, `{Type: ResetPath}`) + patrolling(anyPath, ""), expect: endsAt("8, 0, 0", 0, 0.2)},
		{rule: "a later sensor that fails does not take the path away", scene: beat, seconds: 3, do: patrolling(anyPath, `Shape: Chain`) + logIf(transient, "made"), expect: endsAt("4, 0, 3", 0, 0.2)},
		{rule: "MakePath lays one out from its heading", seconds: 4, do: doIf(sensorYes, corner) + patrolling(transient, `Shape: Chain`), expect: endsAt("4, 0, -2", 0, 0.2)},
		{rule: "it waits at a point, and looks where that says", scene: `Paths: [{Points: [{At: [1, 0, 0], Pause: 2, LookAt: [1, 0, 9]}, [9, 0, 0]]}]`, ada: `At: [1, 0, 9]`, seconds: 2,
			do: patrolling(anyPath, `UseNodeViewDirection: true`) + logIfAda(`{Type: ViewSector, ViewSector: 10}`, "seen"), want: "seen", expect: endsAt("1, 0, 0", 0, 0.2)},
		{rule: "or for its own delay", scene: beat, seconds: 2, do: patrolling(anyPath, `MinNodeDelay: 2, MaxNodeDelay: 2`), expect: endsAt("0, 0, 2", 0, 0.2)},
		{rule: "it gives up a point that it cannot reach", scene: onMap + `, Paths: [{Points: [[3, 9, 0], [-9, 0, 0]]}]`, files: walledYard, seconds: 12,
			do: patrolling(anyPath, `Shape: Chain, StartAtNearestNode: false`), expect: endsAt("-9, 0, 0", 0, 0.2)},
		{rule: "a flier follows its heights", role: flier(""), scene: `Paths: [{Points: [[0, 3, 0], [5, 30, 0]]}]`, seconds: 8, do: patrolling(anyPath, `Shape: Chain`), expect: endsAt("5, 30, 0", 0, 2.1)},
	})
}

func TestLeavingAndFlocking(t *testing.T) {
	const leave = `{BodyMotion: {Type: Leave, Distance: 9}}`
	playAll(t, []play{
		{rule: "Leave goes its distance, and ends", seconds: 5, do: leave, expect: endsAt(origin, 9, 9.2)},
		{rule: "it finds the way out of a dead end", scene: onMap, files: yardOf(`{From: [2, 0, -30], To: [30, 3, 30], Block: Rock_Stone}`), seconds: 12, do: leave, expect: endsAt(origin, 9, 9.2)},
		{rule: "Flock stands without a flock", seconds: 1, do: `{BodyMotion: {Type: Flock}}`, expect: endsAt(origin, 0, 0)},
		{rule: "it brings a straggler back", npcs: `{Role: Rock, At: [0, 0, 30]}`, seconds: 12,
			do: doIf(`{Type: Mob, Range: 50, Once: true}`, `{Type: JoinFlock}`) + `{BodyMotion: {Type: Flock}}`, expect: `{Who: me, Near: Rock, Distance: 5}`},
		{rule: "it travels together, and not too close", me: `Flock: Trio`, seconds: 15, do: `{BodyMotion: {Type: Flock}}`,
			expect: `{Event: final, Who: "me#2", Near: "me#1", Distance: [0.8, 6]}, {Event: final, Who: "me#3", Near: "me#1", Distance: [0.8, 6]}, {Event: final, Who: "me#1", Near: [0, 0, 0], Distance: [8, 60]}`},
		{rule: "TestProbe goes straight", ada: `At: [6, 0, 0]`, seconds: 3, do: moveByAda(`{Type: TestProbe}`), expect: endsAt("6, 0, 0", 0.8, 1)},
		{rule: "and not round a wall", ada: `At: [6, 0, 0]`, scene: onMap, files: walledYard, seconds: 3, do: moveByAda(`{Type: TestProbe}`), expect: endsAt(origin, 0, 0)},
	})
}
