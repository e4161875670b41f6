package role_test

import (
	"maps"
	"testing"

	"github.com/throng/throng/internal/testkit"
)

func merged(parts ...testkit.Files) testkit.Files {
	all := testkit.Files{}
	for _, part := range parts {
		maps.Copy(all, part)
	}
	return all
}

func flier(members string) string {
	return `MotionControllerList: [{Type: Fly, Acceleration: 100, ` + members + `}]`
}

func bird(initial string) string {
	return `InitialMotionController: ` + initial + `, MotionControllerList: [{Type: Walk}, {Type: Fly, MinHeightOverGround: 5, MaxHeightOverGround: 7}]`
}

const (
	fish      = `BreathesInAir: false, BreathesInWater: true, MotionControllerList: [{Type: Dive}]`
	wandering = `{BodyMotion: {Type: Wander, RelativeSpeed: 1}}`
	pond      = `{From: [-6, -6, -6], To: [6, -1, 6], Block: Water}`
)

func startAt(place string) string { return `{Second: 0, Who: me, Do: Teleport, To: [` + place + `]},` }

func logIfMe(filter, word string) string {
	return logIf(`{Type: Self, Filters: [`+filter+`]}`, word)
}

// never expects no such log after some seconds.
func never(word, after string) string {
	return `{Event: log, Message: ` + word + `, After: ` + after + `, Never: true}`
}

// cage is a closed room around the origin, with a hole in its east wall.
func cage(hole string) testkit.Files {
	return yardOf(`{From: [-4, 0, -4], To: [4, 9, 4], Block: Rock_Stone}, {From: [-3, 0, -3], To: [3, 8, 3], Block: Air}, {` + hole + `, Block: Air}`)
}

func TestFlying(t *testing.T) {
	astray := logIf(`{Type: Not, Sensor: {Type: Self, Filters: [{Type: Altitude, AltitudeRange: [4.9, 7.1]}]}}`, "astray")
	using := func(name string) string { return logIf(`{Type: MotionController, MotionController: `+name+`}`, name) }
	wide := testkit.Files{"Server/Models/Thing.json": `{HitBox: {Min: {X: -0.8, Y: 0, Z: -0.8}, Max: {X: 0.8, Y: 1, Z: 0.8}}}`}
	landing := func(members string) string {
		return using("Fly") + using("Walk") + moveByAda(`{Type: Land, StopDistance: 3, `+members+`}`)
	}
	playAll(t, []play{
		{rule: "a wanderer keeps its band", role: bird("Fly"), seconds: 20, do: astray + logIf(`{Type: Leash, Range: 12}`, "far") + wandering,
			expect: never("astray", "3") + `, {Event: log, Message: far}`},
		{rule: "it sinks into it from above", role: bird("Fly"), seconds: 5, script: startAt("0, 20, 0"), expect: endsAt("0, 7, 0", 0, 0.1)},
		{rule: "the band lies over water too", role: bird("Fly"), seconds: 6, scene: onMap, files: yardOf(pond), script: startAt("0, -4, 0"), expect: endsAt("0, 5, 0", 0, 0.1)},
		{rule: "a least height above the greatest wins", role: flier(`MinHeightOverGround: 9, MaxHeightOverGround: 3`), seconds: 6, expect: endsAt("0, 9, 0", 0, 0.1)},
		{rule: "OverrideAltitude moves the band", role: bird("Fly"), seconds: 5, do: doIf(sensorYes, `{Type: OverrideAltitude, DesiredAltitudeRange: [11, 12]}`), expect: endsAt("0, 11, 0", 0, 0.1)},
		{rule: "a low ceiling does not block it", role: bird("Fly"), seconds: 3, scene: onMap, files: yardOf(`{From: [-40, 3, -40], To: [40, 3, 40], Block: Rock_Stone}`),
			do: logIf(`{Type: Eval, Expression: blocked}`, "stuck") + logIf(`{Type: Leash, Range: 3}`, "far") + `{BodyMotion: {Type: Wander, RelativeSpeed: 0.3}}`, want: "far"},
		{rule: "it stays at a goal below its band", role: bird("Fly"), ada: `At: [9, 0, 0]`, seconds: 6,
			do: moveByAda(seekClose) + logIf(`{Type: Nav, NavStates: [Progressing]}`, "seeks"), expect: never("seeks", "4") + ", " + endsAt("9, 0, 0", 0, 1.5)},
		{rule: "it rises to a goal in the air", role: flier(""), ada: `At: [5, 30, 0]`, seconds: 8, do: moveByAda(seekClose), expect: endsAt("5, 30, 0", 0, 1.5)},
		{rule: "it finds a window", role: flier(""), ada: `At: [9, 0, 0]`, seconds: 8, scene: onMap, files: cage(`From: [4, 5, 2], To: [4, 6, 2]`),
			do: moveByAda(seekClose), expect: endsAt("9, 0, 0", 0, 1.5)},
		{rule: "so does one that is two blocks wide", role: flier(""), ada: `At: [9, 0, 0]`, seconds: 8, scene: onMap, files: merged(wide, cage(`From: [4, 5, 1], To: [4, 6, 2]`)),
			do: moveByAda(seekClose), expect: endsAt("9, 0, 0", 0, 1.5)},
		{rule: "one too small keeps it in", role: flier(""), ada: `At: [9, 0, 0]`, seconds: 3, scene: onMap, files: cage(`From: [4, 5, 2], To: [4, 5, 2]`),
			do: moveByAda(seekClose) + logIf(`{Type: Nav, NavStates: [Blocked]}`, "caged"), want: "caged", expect: endsAt("9, 0, 0", 5, 9)},
		{rule: "with a goal it still gets out of the water", role: flier(""), ada: `At: [9, 0, 0]`, seconds: 6, scene: onMap, files: yardOf(pond), script: startAt("0, -5, 0"),
			do: moveByAda(seekClose), expect: endsAt("9, 0, 0", 0, 1.5)},
		{rule: "TakeOff changes to flying", role: bird("Walk"), seconds: 4, do: using("Walk") + using("Fly") + logIf(`{Type: InAir}`, "aloft") + `{BodyMotion: {Type: TakeOff}}`,
			want: "Walk Fly aloft", expect: endsAt("0, 5, 0", 0, 0.1)},
		{rule: "Land changes to walking", role: bird("Fly"), ada: `At: [12, 0, 0]`, script: startAt("0, 7, 0"), seconds: 9, do: landing("") + logIf(`{Type: OnGround}`, "down"),
			want: "Fly Walk down", expect: endsAt("12, 0, 0", 0, 3.01)},
		{rule: "without lenience on the very spot", role: bird("Fly"), ada: `At: [12, 0, 0]`, script: startAt("0, 7, 0"), seconds: 12, do: landing(`GoalLenience: 1e-300`),
			want: "Fly Walk", expect: endsAt("12, 0, 0", 0, 0.2)},
		{rule: "but never in deep water", role: bird("Fly"), ada: `At: [2, 0, 0]`, scene: onMap, files: yardOf(pond), script: startAt("0, 7, 0"), seconds: 6, do: landing(""), want: "Fly"},
		{rule: "a dead one falls", role: bird("Fly") + `, DeathInstruction: {Instructions: [` + logIf(`{Type: Not, Sensor: {Type: Leash, Range: 0.1}}`, "fallen") + `]}`, seconds: 5,
			do: onceAt(60, `{Type: Die}`), expect: `{Event: log, Within: 2.5, Never: true}, {Event: log}`},
	})
}

func TestSwimming(t *testing.T) {
	dry := logIf(`{Type: Not, Sensor: {Type: InWater}}`, "dry")
	bend := yardOf(`{From: [-1, -4, -1], To: [9, -1, 1], Block: Water}, {From: [7, -4, -1], To: [9, -1, 9], Block: Water}, {From: [-1, -4, 7], To: [9, -1, 9], Block: Water}`)
	const both = `BreathesInWater: true, MotionControllerList: [{Type: Walk}, {Type: Dive}]`
	dives := logIf(`{Type: MotionController, MotionController: Dive}`, "dives")
	playAll(t, []play{
		{rule: "a wanderer stays in a column of water", role: fish, scene: onMap, files: yardOf(`{From: [-5, 0, -5], To: [5, 5, 5], Block: Water}`), seconds: 30,
			do: dry + logIf(`{Type: Leash, Range: 4}`, "far") + wandering, expect: never("dry", "0") + `, {Event: log, Message: far}, {Event: damage, Never: true}`},
		{rule: "it keeps off the bottom", role: fish, scene: onMap, files: yardOf(pond), script: startAt("0, -6, 0"), seconds: 3, expect: endsAt("0, -5, 0", 0, 0.1)},
		{rule: "and under the surface", role: fish, scene: onMap, files: yardOf(pond), seconds: 4, expect: endsAt("0, -2, 0", 0, 0.1)},
		{rule: "it reaches a goal round a bend", role: fish, scene: onMap, files: bend, script: startAt("0, -3, 0"), ada: `At: [0, -3, 8]`, seconds: 14,
			do: dry + moveByAda(seekClose), expect: never("dry", "0") + ", " + endsAt("0, -3, 8", 0, 1.5)},
		{rule: "but none on land", role: fish, scene: onMap, files: yardOf(pond), script: startAt("0, -3, 0"), ada: `At: [12, 0, 0]`, seconds: 6,
			do: dry + moveByAda(seekClose), expect: never("dry", "0") + ", " + endsAt("12, 0, 0", 5, 7)},
		{rule: "on land it falls, lies still and suffocates", role: fish, script: startAt("0, 5, 0"), seconds: 18, do: logIf(`{Type: Damage, Combat: false, Drowning: true}`, "gasps") + wandering,
			want: "gasps", expect: endsAt(origin, 0, 0) + `, {Event: damage, Within: 16, Never: true}, {Event: damage, Amount: 5}`},
		{rule: "it falls when the water goes", role: fish, scene: onMap, files: yardOf(pond), seconds: 4,
			script: startAt("0, -3, 0") + `{Second: 1, Do: PutBlocks, Block: Air, At: [-6, -6, -6], To: [6, -1, 6]}`, expect: endsAt("0, -6, 0", 0, 0)},
		{rule: "one that can also walk does so on land", role: both, do: dives, expect: never("dives", "0")},
		{rule: "and swims in water", role: both, scene: onMap, files: yardOf(`{From: [-5, 0, -5], To: [5, 5, 5], Block: Water}`), do: dives, expect: `{Event: log}`},
	})
}
