package role_test

import (
	"math"
	"testing"

	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/world"
)

func TestWalkingTheList(t *testing.T) {
	playAll(t, []play{
		{rule: "the first match ends the list, every tick", do: `{Sensor: ` + sensorNo + `, Actions: [<a>]}, {Actions: [<b>]}, {Actions: [<c>]}`, want: "b@0-5"},
		{rule: "a child's Continue is for its siblings alone",
			do: `{Instructions: [{Continue: true, Actions: [<a>]}, {Continue: true, Actions: [<b>]}]}, {Actions: [<c>]}`, want: "a b"},
		{rule: "a parent's Continue goes on after a child that ended its list",
			do: `{Continue: true, Instructions: [{Actions: [<a>]}, {Actions: [<b>]}]}, {Actions: [<c>]}`, want: "a c"},
		{rule: "an instruction with nothing to do is removed", do: `{Sensor: ` + sensorYes + `}, {Instructions: []}, {Actions: [<a>]}`, want: "a"},
		{rule: "so is a parent whose children all are", do: `{Instructions: [{Enabled: false, Actions: [<a>]}]}, {Actions: [<b>]}`, want: "b"},
		{rule: "empty actions keep it", do: logIf(sensorYes, "a") + `{Actions: []}, {Actions: [<b>]}`, want: "a"},
		{rule: "an emptied Or is disabled, and so not required",
			do: logIf(`{Type: And, Sensors: [{Type: Or, Sensors: [`+sensorOff+`]}, {Type: Not, Sensor: `+sensorOff+`}, `+sensorYes+`]}`, "a") + logIf(sensorOff, "b"), want: "a"},
		{rule: "a disabled action takes no turn", do: `{ActionsBlocking: true, Actions: [{Type: Log, Message: a, Enabled: false}, <b>]}`, want: "b@0-5"},
		{rule: "children inherit no target", ada: nearAda, show: "action",
			do: `{Sensor: ` + seesAda + `, Instructions: [` + tellWhom(sensorYes) + `]}`, want: "action(PlaySound)"},
		{rule: "nothing runs during the spawn lock", role: `SpawnLockTime: 0.1`, do: logIf(sensorYes, "a"), want: "a@3-5"},
	})
}

func TestTreeMode(t *testing.T) {
	tree := func(members, children string) string {
		return `{TreeMode: true, ` + members + ` Instructions: [` + children + `]},`
	}
	const hit, miss, next = `{Actions: [<hit>]}`, `{Sensor: ` + sensorNo + `, Actions: [<miss>]}`, `{Actions: [<next>]}`
	const invert = `InvertTreeModeResult: true,`
	playAll(t, []play{
		{rule: "a success ends the list", do: tree("", hit) + next, want: "hit"},
		{rule: "without one it goes on", do: tree("", miss) + next, want: "next"},
		{rule: "a match with Continue is no success", do: tree("", logIf(sensorYes, "a")) + next, want: "a next"},
		{rule: "one below it is", do: tree("", `{Continue: true, Instructions: [`+hit+`]}`) + next, want: "hit"},
		{rule: "a matching parent is a success though its children fail", do: tree("", `{Instructions: [`+miss+`]}`) + logIf(sensorYes, "a"), want: ""},
		{rule: "an inverted leaf is no success", do: tree("", `{`+invert+` Actions: [<a>]}`) + next, want: "a next"},
		{rule: "its own actions are no success", do: `{TreeMode: true, Actions: [<a>]},` + next, want: "a next"},
		{rule: "a nested tree reports its success", do: tree("", tree("", hit)) + next, want: "hit"},
		{rule: "inverting flips the report, but still ends the inner list", do: tree("", tree(invert, hit)+`{Actions: [<inner>]}`) + next, want: "hit next"},
		{rule: "an inverted failure goes on inside, and succeeds outside", do: tree("", tree(invert, miss)+logIf(sensorYes, "inner")) + next, want: "inner"},
		{rule: "a success is not undone by a later failure", do: tree("", `{Continue: true, Instructions: [`+hit+`]},`+tree("", miss)) + next, want: "hit"},
	})
}

func TestActionLists(t *testing.T) {
	const once = `{Type: Log, Message: once, Once: true}`
	playAll(t, []play{
		{rule: "a plain list skips what is not ready", do: `{Actions: [` + once + `, ~9, <b>]}`, want: "once@0 b@0-5"},
		{rule: "an atomic list runs all or none", do: `{ActionsAtomic: true, Actions: [<a>, ` + once + `]}`, want: "a@0 once@0"},
		{rule: "an action without its target is not ready",
			do: logIf(sensorYes, "a") + `{Sensor: {Type: Or, Sensors: [` + sensorYes + `, ` + seesAda + `]}, ActionsAtomic: true, Actions: [<b>, {Type: SetMarkedTarget}]}`, want: "a"},
		{rule: "a blocking list runs one a tick, wraps, and overrides atomic", do: `{ActionsBlocking: true, ActionsAtomic: true, Actions: [<a>, <b>, <c>]}`, want: "a@0,3 b@1,4 c@2,5"},
		{rule: "a spent Once stalls it", do: `{ActionsBlocking: true, Actions: [` + once + `, <b>]}`, want: "once@0 b@1"},
		{rule: "its place survives ticks without a match", do: onceAt(3, `{Type: SetFlag, Name: Wait, SetTo: false}`) +
			`{Sensor: {Type: Flag, Name: Wait, Set: false}, ActionsBlocking: true, Actions: [{Type: SetFlag, Name: Wait}, <b>]}`, want: "b@3"},
		{rule: "a blocking Sequence holds its place in a blocking list",
			do: `{ActionsBlocking: true, Actions: [{Type: Sequence, Blocking: true, Actions: [<a>, <b>]}, <c>]}`, want: "a@0,3 b@1,4 c@2,5"},
		{rule: "a plain Sequence is one step", do: `{ActionsBlocking: true, Actions: [{Type: Sequence, Actions: [<a>, <b>]}, <c>]}`, want: "a@0,2,4 b@0,2,4 c@1,3,5"},
		{rule: "an atomic Sequence waits for all", do: `{Actions: [{Type: Sequence, Atomic: true, Actions: [<a>, ~0.1]}]}`, want: "a@3"},
		{rule: "a Sequence never runs a child with Once", do: `{Actions: [{Type: Sequence, Actions: [` + once + `, <b>]}]}`, want: "b"},
		{rule: "an action's Once is spent when it runs, finished or not",
			do: `{Actions: [{Type: Sequence, Once: true, Blocking: true, Actions: [<a>, <b>]}]}`, want: "a@0"},
		{rule: "Random picks among the ready", do: `{Actions: [{Type: Random, Actions: [{Weight: 999, Action: ~9}, {Weight: 1, Action: <a>}]}]}`, want: "a@0-5"},
		{rule: "Random stays with its pick until that finishes", seconds: 3,
			do: `{Actions: [{Type: Random, Actions: [{Weight: 1, Action: {Type: Sequence, Blocking: true, Actions: [{Type: SetFlag, Name: Mid}, {Type: SetFlag, Name: Mid, SetTo: false}]}},
				{Weight: 1, Action: {Type: SetFlag, Name: Other}}]}], Continue: true},` +
				logIf(`{Type: And, Sensors: [{Type: Flag, Name: Mid}, {Type: Flag, Name: Other}]}`, "cut") + doIf(`{Type: Flag, Name: Other}`, `<other>, {Type: SetFlag, Name: Other, SetTo: false}`),
			want: "other"},
		{rule: "a sensor's Once waits for its instruction to run", ada: `At: [90, 0, 0]`, script: `{Second: 0.1, Who: ada, Do: Teleport, To: [2, 0, 0]}`,
			do: `{Sensor: {Type: Player, Range: 5, Once: true}, Actions: [<a>]}, {Actions: [<b>]}`, want: "b@0-2,4-5 a@3"},
		{rule: "it counts only on the outermost sensor", do: logIf(`{Type: And, Sensors: [{Type: Any, Once: true}]}`, "a"), want: "a@0-5"},
	})
}

func TestTimeouts(t *testing.T) {
	const ring = `{Type: Timeout, Delay: [0.1, 0.1], Action: <ring>}`
	playAll(t, []play{
		{rule: "it repeats", seconds: 0.4, do: `{Actions: [` + ring + `]}`, want: "ring@3,7,11"},
		{rule: "DelayAfter runs first", seconds: 0.3, do: `{Actions: [{Type: Timeout, Delay: [0.1, 0.1], DelayAfter: true, Action: <ring>}]}`, want: "ring@0,4,8"},
		{rule: "it starts when a blocking list reaches it", do: `{ActionsBlocking: true, Actions: [<a>, ~0.1, <b>]}`, want: "a@0 b@5"},
		{rule: "it runs down while its instruction does not match", do: onceAt(4, `{Type: SetFlag, Name: Away, SetTo: false}`) +
			doIf(`{Type: Flag, Name: Away, Set: false}`, ring+`, {Type: SetFlag, Name: Away}`), want: "ring@4"},
		{rule: "it does not start until its action is ready", seconds: 0.3, ada: `At: [90, 0, 0]`, script: `{Second: 0.1, Who: ada, Do: Teleport, To: [2, 0, 0]}`,
			do:   doIf(`{Type: Or, Sensors: [`+sensorYes+`, `+seesAda+`]}`, `{Type: Timeout, Delay: [0.1, 0.1], Action: {Type: SetMarkedTarget}}`) + logIf(`{Type: Target}`, "locked"),
			want: "locked@6-8"},
		{rule: "setting a state every tick keeps it from finishing", role: `StartState: Idle`,
			do: doIf(`{Type: State, State: Idle}`, `<a>, `+ring+`, {Type: State, State: Idle}`), want: "a"},
	})
}

func TestResets(t *testing.T) {
	named := func(name string) string {
		return `{Name: ` + name + `, Continue: true, Instructions: [` + doFirst("<"+name+">") + `]},`
	}
	const first = `{Continue: true, Sensor: {Type: Flag, Name: Lost, Set: false}, `
	const loseAndWin = `{Continue: true, ActionsBlocking: true, Actions: [{Type: SetFlag, Name: Lost}, {Type: SetFlag, Name: Lost, SetTo: false}]}`
	const once = `Actions: [{Type: Log, Message: a, Once: true}]},`
	playAll(t, []play{
		{rule: "a reset by name comes next tick, to it and its descendants", do: onceAt(2, `{Type: ResetInstructions, Instructions: [A]}`) + named("A") + named("B"), want: "A@0,3 B@0"},
		{rule: "without names all are reset", do: onceAt(3, `{Type: ResetInstructions}`) + named("A") + named("B"), want: "A@0,4 B@0,4"},
		{rule: "a reset rewinds a blocking list", do: onceAt(3, `{Type: ResetInstructions}`) + `{ActionsBlocking: true, Actions: [<a>, ~9]}`, want: "a@0,4"},
		{rule: "it leaves flags alone", do: logIf(`{Type: Flag, Name: F}`, "set") + onceAt(3, `{Type: SetFlag, Name: F}, {Type: ResetInstructions}`), want: "set@4-5"},
		{rule: "it reaches the interaction instruction", ada: nearAda, role: `InteractionInstruction: {Instructions: [` + doFirst("<a>") + `]}`,
			do: onceAt(3, `{Type: ResetInstructions}`), want: "a@0,4"},
		{rule: "losing the body motion resets the actions", do: first + `BodyMotion: {Type: Nothing}, ` + once + loseAndWin, want: "a@0,2,4"},
		{rule: "so does losing the head motion", do: first + `HeadMotion: {Type: Nothing}, ` + once + loseAndWin, want: "a@0,2,4"},
		{rule: "unless they are blocking", do: first + `BodyMotion: {Type: Nothing}, ActionsBlocking: true, ` + once + loseAndWin, want: "a@0"},
		{rule: "one that never won loses nothing", do: `{Continue: true, BodyMotion: {Type: Nothing}},` + first + `BodyMotion: {Type: Nothing}, ` + once + loseAndWin, want: "a@0"},
	})
}

// shareOf runs a play with 400 NPCs, and returns the share of them that ever log each word.
func shareOf(t *testing.T, p play) map[string]float64 {
	t.Helper()
	p.me = "Count: 400"
	share, seen := map[string]float64{}, map[[2]string]bool{}
	for _, e := range p.events(t) {
		if key := [2]string{e.WhoName, e.Text}; e.Kind == world.LogEvent && !seen[key] {
			seen[key] = true
			share[e.Text] += 1.0 / 400
		}
	}
	return share
}

func TestChance(t *testing.T) {
	pick := func(members string) string {
		return `{Type: Random, ` + members + ` Instructions: [{Actions: [<a>]}, {Actions: [<b>]}]}`
	}
	stay := doIf(`{Type: State, State: Idle}`, "") + onceAt(3, `{Type: State, State: Idle}`)
	for _, tt := range []struct {
		play
		a float64 // the share who ever log it
	}{
		{play{rule: "Random picks by weight", do: `{Type: Random, Instructions: [{Weight: 4, Actions: [<a>]}, {Actions: [<b>]}]}`}, 0.8},
		{play{rule: "it ignores sensors, and has no second pick", do: `{Type: Random, Instructions: [{Sensor: ` + sensorNo + `, Actions: [<b>]}, {Actions: [<a>]}]}`}, 0.5},
		{play{rule: "it picks again after ExecuteFor", do: pick(`ExecuteFor: [0.1, 0.1],`)}, 0.75},
		{play{rule: "which counts only while it runs", seconds: 0.3, do: doAt(2, `{Type: SetFlag, Name: On}`) +
			`{Continue: true, Instructions: [` + pick(`Sensor: {Type: Flag, Name: On}, ExecuteFor: [0.1, 0.1],`) + `]}, {Actions: [{Type: SetFlag, Name: On, SetTo: false}]}`}, 0.5},
		{play{rule: "a state reset forgets the pick", role: `StartState: Idle`, do: stay + pick("")}, 0.75},
		{play{rule: "unless told not to", role: `StartState: Idle`, do: stay + pick(`ResetOnStateChange: false,`)}, 0.5},
		{play{rule: "ResetInstructions always does", do: onceAt(3, `{Type: ResetInstructions}`) + pick(`ResetOnStateChange: false,`)}, 0.75},
		{play{rule: "the Random action picks by weight", do: doFirst(`{Type: Random, Actions: [{Weight: 1, Action: <a>}, {Weight: 4, Action: <b>}]}`)}, 0.2},
		{play{rule: "a random Enabled is drawn once for each NPC", do: `{Enabled: {Compute: "random() < 0.3"}, Actions: [<a>]}`}, 0.3},
		{play{rule: "so is a random number", ada: nearAda, do: logIf(`{Type: Player, Range: {Compute: "randomInRange(2, 6)"}}`, "a")}, 0.75},
		{play{rule: "and one that a component is given", ada: nearAda, do: logIf(`{Reference: Sees, Modify: {Far: {Compute: "randomInRange(1, 3)"}}}`, "a"),
			files: testkit.Files{"Sees": `{Type: Component, Class: Sensor, Parameters: {Far: {Value: 1}}, Content: {Type: Player, Range: {Compute: "Far + 1"}}}`}}, 0.5},
		{play{rule: "Eval draws on every test", seconds: 0.1, do: logIf(`{Type: Eval, Expression: "random() < 0.5"}`, "a")}, 0.875},
	} {
		t.Run(tt.rule, func(t *testing.T) {
			if got := shareOf(t, tt.play)["a"]; math.Abs(got-tt.a) > 0.08 {
				t.Errorf("%.2f of the NPCs did it, want about %v", got, tt.a)
			}
		})
	}
}

func TestRandomHealthIsWholeAndEachNPCsOwn(t *testing.T) {
	p := play{me: "Count: 60", role: `MaxHealth: {Compute: "randomInRange(10, 13)"}`}
	seen := map[float64]bool{}
	for _, e := range p.events(t) {
		if e.Kind == world.SpawnEvent {
			seen[e.Health] = true
		}
	}
	if len(seen) != 3 || !seen[10] || !seen[11] || !seen[12] {
		t.Errorf("they were spawned with %v, want 10, 11 and 12", seen)
	}
}
