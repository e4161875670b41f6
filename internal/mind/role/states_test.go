package role_test

import (
	"testing"

	"github.com/throng/throng/internal/testkit"
)

func inState(name string) string { return `{Type: State, State: ` + name + `}` }

// toState is written like the sensor.
var toState = inState

func TestStateChanges(t *testing.T) {
	const start = `StartState: A`
	playAll(t, []play{
		{rule: "a change is seen at once, and does not stop the walk", role: start, show: "state",
			do: doIf(inState("A"), toState("B")+", <rest>") + logIf(inState("B"), "b"), want: "state(B.Default)@0 rest@0 b@0-5"},
		{rule: "a change of sub-state resets too", role: start,
			do: doFirst("<once>") + `{Sensor: ` + inState("A") + `, Instructions: [` + onceAt(3, toState(".Two")) + logIf(inState(".Two"), "two") + `]}`, want: "once@0,4 two@3-5"},
		{rule: "the same state again resets, but is no event", role: start, show: "state", do: doFirst("<once>") + onceAt(3, toState("A")) + doIf(inState("A"), ""), want: "once@0,4"},
		{rule: "the default sub-state can be renamed", role: start + `, DefaultSubState: Calm`, show: "state",
			do: doIf(inState("A.Calm"), toState("B")) + doIf(inState("B"), ""), want: "state(B.Calm)"},
		{rule: "a bare busy state covers its sub-states", role: start + `, BusyStates: [B]`,
			do: doIf(inState("A"), "") + onceAt(3, toState("B.Deep")) + doIf(inState("B.Deep"), "") + logIf(`{Type: IsBusy}`, "busy"), want: "busy@3-5"},
	})
}

func TestTransitions(t *testing.T) {
	on := func(from, to, actions string) string {
		return `{States: [{From: [` + from + `], To: [` + to + `]}], Actions: [` + actions + `]},`
	}
	role := func(entries string) string { return `StartState: A, StateTransitions: [` + entries + `]` }
	aToB := logIf(inState("B"), "b") + doIf(inState("A"), toState("B"))
	playAll(t, []play{
		{rule: "one action a tick, and the instructions resume with the last", role: role(on("A", "B", "<x>, <y>")), do: aToB, want: "x@1 y@2 b@2-5"},
		{rule: "an empty list is every state, and all that fit run", role: role(on("", "B", "<x>") + on("B", "", "<back>") + on("A", "", "<y>")), do: aToB, want: "x@1 y@2 b@2-5"},
		{rule: "a Timeout holds it", role: role(on("A", "B", "~0.1")), do: aToB, want: "b@4-5"},
		{rule: "a sub-state is no transition", role: role(on("", "", "<x>")), do: logIf(inState("A.Two"), "two") + doIf(inState("A.Default"), toState("A.Two")), want: "two@1-5"},
		{rule: "a further change replaces it", ada: nearAda, do: aToB + logIf(inState("C"), "c"),
			role: role(on("A", "B", "<x>, ~9, <never>")+on("B", "C", "<y>")) + `, InteractionInstruction: {Instructions: [` + onceAt(2, toState("C")) + `]}`, want: "x@1 y@3 c@3-5"},
		{rule: "it starts from its first action each time", role: role(on("A", "B", "<x>, <y>")), do: `{Sensor: ` + inState("B") + `, Actions: [` + toState("A") + `]},` + aToB, want: "x@1,4 y@2,5"},
		{rule: "nothing moves meanwhile", seconds: 1, role: role(on("A", "B", "~9")), do: aToB + `{BodyMotion: {Type: Wander}}`,
			expect: `{Event: final, Who: me, Near: [0, 0, 0], Distance: 0.2}`},
	})
}

func TestComponentStates(t *testing.T) {
	steps := func(members string) testkit.Files {
		return testkit.Files{"Steps": `{Type: Component, Class: Instruction, DefaultState: .One, ` + members + ` Content: {Continue: true, Instructions: [` +
			doIf(inState(".Two"), "") + doIf(inState(".One"), "<one>, "+toState(".Two")) + `]}}`}
	}
	do := `{Reference: Steps},` + doIf(inState("A"), "") + onceAt(3, toState("A"))
	playAll(t, []play{
		{rule: "a private state outlasts a reset", role: `StartState: A`, files: steps(""), do: do, want: "one@0"},
		{rule: "unless it asks not to", role: `StartState: A`, files: steps(`ResetOnStateChange: true,`), do: do, want: "one@0,4"},
		{rule: "ResetInstructions is no state reset", files: steps(`ResetOnStateChange: true,`), do: `{Reference: Steps},` + onceAt(3, `{Type: ResetInstructions}`), want: "one@0"},
		{rule: "an alias can be passed on", role: `StartState: A`, show: "state", files: testkit.Files{
			"Outer": `{Type: Component, Class: Instruction, Parameters: {_ImportStates: [Up]}, Content: {Reference: Inner, Modify: {_ExportStates: [Up]}}}`,
			"Inner": `{Type: Component, Class: Instruction, Parameters: {_ImportStates: [Out]}, Content: {Actions: [{Type: ParentState, State: Out}]}}`},
			do: doIf(inState("B.Far"), "") + `{Sensor: ` + inState("A") + `, Instructions: [{Reference: Outer, Modify: {_ExportStates: [B.Far]}}]}`, want: "state(B.Far)@0"},
	})
}

func TestInteractionInstruction(t *testing.T) {
	section := func(children string) string {
		return `InteractionInstruction: {Sensor: ` + sensorNo + `, Instructions: [` + children + `]}`
	}
	const use, used = `{Second: 0.1, Who: ada, Do: Interact, Target: me}`, `{Type: HasInteracted}`
	playAll(t, []play{
		{rule: "it runs first, whatever its own sensor says", ada: nearAda, role: section(logIf(sensorYes, "guest")), do: logIf(sensorYes, "a"), want: "guest@0-5 a@0-5"},
		{rule: "and only for players nearby", ada: `At: [40, 0, 0]`, role: section(logIf(sensorYes, "guest")), do: logIf(sensorYes, "a"), want: "a"},
		{rule: "a use is consumed", ada: nearAda, script: use, role: section(logIf(used, "used") + logIf(used, "again")), want: "used@3"},
		{rule: "a context is a use of its own", ada: nearAda, script: `{Second: 0.1, Who: ada, Do: Interact, Target: me, Context: Comb}`,
			role: section(logIf(used, "plain") + logIf(`{Type: InteractionContext, Context: Comb}`, "combed")), want: "combed@3"},
		{rule: "the player can be locked on", ada: nearAda, script: use, role: section(doIf(used, `{Type: LockOnInteractionTarget}`)), do: logIf(`{Type: Target}`, "locked"), want: "locked@3-5"},
		{rule: "a prompt is offered and withdrawn", ada: nearAda, script: use, show: "prompt unprompt refuse",
			role: section(doFirst(`{Type: SetInteractable}`) + onceAt(2, `{Type: SetInteractable, Interactable: false}`) + logIf(used, "used")), want: "prompt(ada)@0 unprompt(ada)@2 refuse(not offered,ada)@3"},
		{rule: "a busy NPC refuses", ada: nearAda, script: use, show: "refuse", role: `StartState: A, BusyStates: [A], ` + section(logIf(used, "used")), do: doIf(inState("A"), ""), want: "refuse(busy,ada)"},
		{rule: "CanInteract tests attitude and view", ada: `At: [-3, 0, 0]`, role: section(logIf(`{Type: CanInteract}`, "friend") +
			logIf(`{Type: CanInteract, Attitudes: [Hostile]}`, "foe") + logIf(`{Type: CanInteract, Attitudes: [Hostile], ViewSector: 180}`, "ahead")), want: "foe"},
		{rule: "shops and tasks are left to the host", ada: nearAda, show: "action", role: section(doFirst(`{Type: OpenShop, Shop: S}, {Type: OpenBarterShop, Shop: S},
			{Type: StartObjective, Objective: O}, {Type: CompleteTask, Slot: Action}, {Type: Mount, AnchorX: 0, AnchorY: 1, AnchorZ: 0, MovementConfig: M}`)),
			want: "action(OpenShop,ada) action(OpenBarterShop,ada) action(StartObjective,ada) action(CompleteTask,ada) action(Mount,ada)"},
	})
}

func TestLifeAndDeath(t *testing.T) {
	playAll(t, []play{
		{rule: "a corpse runs only its DeathInstruction, until it is removed", seconds: 0.5, show: "despawn", do: logIf(sensorYes, "alive") + onceAt(1, `{Type: Die}`),
			role: `DeathAnimationTime: 0.1, DeathInstruction: {Sensor: ` + sensorNo + `, Actions: [<dead>]}`, want: "alive@0-1 dead@2-5 despawn()@5"},
		{rule: "Despawn is no death", show: "death despawn", do: onceAt(2, `{Type: Despawn}`), want: "despawn()@2"},
		{rule: "Remove takes its target, but never a player", ada: nearAda, npcs: `{Role: Rock, At: [5, 0, 0]}`, show: "despawn",
			do: doIf(seesAda, `{Type: Remove}`) + doIf(seesMob, `{Type: Remove}`), want: "Rock:despawn()@0"},
		{rule: "or the NPC itself", show: "despawn", do: doFirst(`{Type: Remove, UseTarget: false}`), want: "despawn()@0"},
	})
}

func TestWhatTheHostShows(t *testing.T) {
	playAll(t, []play{
		{rule: "a setting is told only when it changes", show: "action", do: doIf(sensorYes, `{Type: PlayAnimation, Slot: Status, Animation: Nap},
			{Type: Appearance, Appearance: Pale}, {Type: DisplayName, DisplayName: Bo}, {Type: ModelAttachment, Slot: Hat, Attachment: ""}`),
			role: `Appearance: Dark`, want: "action(PlayAnimation)@0 action(Appearance)@0 action(DisplayName)@0 action(ModelAttachment)@0"},
		{rule: "an effect is told every time", show: "action", do: doIf(sensorYes, `{Type: PlayAnimation, Slot: Action, Animation: Wave}, {Type: SpawnParticles, ParticleSystem: Dust}`),
			want: "action(PlayAnimation)@0-5 action(SpawnParticles)@0-5"},
		{rule: "an animation can be sensed until it is cleared", do: doFirst(`{Type: PlayAnimation, Slot: Face, Animation: Grin}`) + onceAt(2, `{Type: PlayAnimation, Slot: Face}`) +
			logIf(`{Type: Animation, Slot: Face, Animation: Grin}`, "grins"), want: "grins@0-1"},
	})
}
