package role_test

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/world"
)

func scoreOf(x float64) string {
	return fmt.Sprintf(`{Type: Randomiser, MinValue: %v, MaxValue: %v}`, x, x)
}

// scoreFrom returns a condition that scores 1 from a quantity on.
func scoreFrom(kind string, point float64) string {
	return fmt.Sprintf(`{Type: %s, Curve: {Type: Switch, SwitchPoint: %v}}`, kind, point)
}

func evaluatorFiles(more ...testkit.Files) testkit.Files {
	files := testkit.Files{
		"Server/ResponseCurves/Rise.json":                  `{Type: Exponential}`,
		"Server/ResponseCurves/Fall.json":                  `{Type: Exponential, Slope: -1, VerticalShift: 1}`,
		"Server/NPC/DecisionMaking/Conditions/Bleeds.json": `{Type: OwnStatPercent, Stat: Health, Curve: Fall}`,
	}
	for i, name := range []string{"Jab", "Hook", "Slam"} {
		files["Server/Item/RootInteractions/"+name+".json"] = `{Interactions: [` + stabOf(i+1) + `, {Type: Simple, RunTime: 0.1}]}`
	}
	for _, m := range more {
		maps.Copy(files, m)
	}
	return files
}

// aOrB returns the members of a role that starts in A, which scores a half, and may choose B.
func aOrB(optionB, settings string) string {
	return `StartState: A, StateEvaluator: {Options: [{State: A, Conditions: [` + scoreOf(0.5) + `]}, {State: B, ` + optionB + `}], ` + settings + `}`
}

var sensesAOrB = doIf(inState("A"), "") + doIf(inState("B"), "")

func hitAt(second float64, damage int) string {
	return fmt.Sprintf(`{Second: %v, Who: ada, Do: Hit, Target: me, Damage: %d},`, second, damage)
}

func TestStateEvaluatorScores(t *testing.T) {
	const chosen = "state(B.Default)"
	const twoRocks = `{Role: Rock, At: [2, 0, 0]}, {Name: far, Role: Rock, At: [0, 0, 6]}`
	hourly := func(curve, hours string) string {
		return `{Type: TimeOfDay, Curve: {ResponseCurve: ` + curve + `, XRange: ` + hours + `}}`
	}
	plays := []play{
		{rule: "a higher score wins", role: scoreOf(0.6), want: chosen},
		{rule: "the first wins a tie", role: scoreOf(0.5)},
		{rule: "two scores of 0.6 are lifted to 0.518", role: scoreOf(0.6) + ", " + scoreOf(0.6), want: chosen},
		{rule: "two of 0.58 only to 0.493", role: scoreOf(0.58) + ", " + scoreOf(0.58)},
		{rule: "a condition by id", role: "Bleeds", script: hitAt(0, 60), want: chosen},
		{rule: "a fraction that is too small", role: "Bleeds", script: hitAt(0, 40)},
		{rule: "an absolute stat", role: scoreFrom("OwnStatAbsolute, Stat: Health", 100), want: chosen},
		{rule: "an absolute stat below the switch", role: scoreFrom("OwnStatAbsolute, Stat: Health", 101)},
		{rule: "a switch the other way", role: `{Type: TimeOfDay, Curve: {Type: Switch, SwitchPoint: 13, InitialState: 1, FinalState: 0}}`, want: chosen},
		{rule: "the hour, past the middle of a range", role: hourly("Rise", "[0, 20]"), want: chosen},
		{rule: "the hour, before it", role: hourly("Rise", "[10, 20]")},
		{rule: "a power bends the curve", role: hourly("{Type: Exponential, Exponent: 2}", "[0, 20]")},
		{rule: "input is clamped", role: hourly("{Type: Exponential, Slope: 0.4}", "[0, 1]")},
		{rule: "an undefined result is 0", role: hourly("{Type: Exponential, Exponent: 0.5, HorizontalShift: 0.9, VerticalShift: 1}", "[0, 24]")},
		{rule: "a falling logistic curve", role: hourly("{Type: Logistic, Ceiling: -1, VerticalShift: 1}", "[0, 25]"), want: chosen},
		{rule: "SimpleLogistic needs no file", role: hourly("SimpleLogistic", "[0, 23]"), want: chosen},
		{rule: "SimpleLogistic below its middle", role: hourly("SimpleLogistic", "[0, 25]")},
		{rule: "any other missing curve scores 0", role: hourly("Absent", "[0, 1]")},
		{rule: "so does a plug-in's condition", role: `{Type: MoonIsBlue}`},
		{rule: "and one about a target", role: scoreFrom("TargetDistance", 0)},
		{rule: "an empty slot", role: `{Type: HasTarget}`},
		{rule: "a full slot", role: `{Type: HasTarget}`, do: doIf(`{Type: Player, Range: 9, LockOnTarget: true}`, "{Type: Nothing}"), want: chosen},
		{rule: "the state that it is in", role: `{Type: IsInState, State: A, SubState: Default}`, want: chosen},
		{rule: "another sub-state", role: `{Type: IsInState, State: A, SubState: Other}`},
		{rule: "a test's own scores", role: `{Type: IsInState, State: B, FalseValue: 0.7}`, want: chosen},
		{rule: "members in range count", role: scoreFrom("NearbyCount, NPCGroup: Rocks, Range: 7", 2), npcs: twoRocks, want: chosen},
		{rule: "others do not", role: scoreFrom("NearbyCount, NPCGroup: Rocks, Range: 5", 2), npcs: twoRocks},
		{rule: "total damage adds up", role: scoreFrom("TotalSustainedDamage", 10), script: hitAt(0.05, 6) + hitAt(0.25, 6), want: chosen},
		{rule: "recent damage does not", role: scoreFrom("RecentSustainedDamage", 10), script: hitAt(0.05, 6) + hitAt(0.25, 6)},
		{rule: "but one hard hit is enough", role: scoreFrom("RecentSustainedDamage", 10), script: hitAt(0.05, 10), want: chosen},
	}
	for i := range plays {
		p := &plays[i]
		p.role, p.do, p.files = aOrB("Conditions: ["+p.role+"]", ""), p.do+sensesAOrB, evaluatorFiles()
		p.ada, p.show, p.seconds = nearAda, "state", 0.5
	}
	playAll(t, plays)
}

func TestStateEvaluatorTiming(t *testing.T) {
	const whileInA, quick = `Conditions: [{Type: IsInState, State: A}]`, `StateChangeCooldown: 0.2`
	toggle := func(on bool) string { return fmt.Sprintf(`{Type: ToggleStateEvaluator, Enabled: %v}`, on) }
	neverB := aOrB("Conditions: ["+scoreOf(0)+"]", "")
	plays := []play{
		{rule: "a weight multiplies", role: aOrB("WeightCoefficient: 3, Conditions: ["+scoreOf(0.2)+"]", ""), want: "state(B.Default)@0"},
		{rule: "but not what is below the minimum", role: aOrB("WeightCoefficient: 30, Conditions: ["+scoreOf(0.09)+"]", "")},
		{rule: "an option has a sub-state", role: aOrB("SubState: Two", ""), do: doIf(inState("B.Two"), ""), want: "state(B.Two)@0"},
		{rule: "it looks only so often", role: aOrB("Conditions: [Bleeds]", "ExecutionFrequency: 0.3"), ada: nearAda, script: hitAt(0.1, 90), want: "state(B.Default)@9"},
		{rule: "a change is followed by the cooldown", role: aOrB(whileInA, quick), want: "state(B.Default)@0,12 state(A.Default)@6"},
		{rule: "it pauses in a transition", role: aOrB(whileInA, quick) + `, StateTransitions: [{States: [{From: [A], To: [B]}], Actions: [~0.2]}]`,
			want: "state(B.Default)@0 state(A.Default)@12"},
		{rule: "the new state's Once runs once", role: aOrB("", ""), do: doFirst("<once>"), want: "state(B.Default)@0 once@0"},
		{rule: "State is muted", role: neverB, do: doFirst(toState("B") + ", <on>"), want: "on@0"},
		{rule: "so is ParentState", role: neverB, do: `{Reference: Part, Modify: {_ExportStates: [B]}},`, want: "on",
			files: testkit.Files{"Part": `{Type: Component, Class: Instruction, Parameters: {_ImportStates: [Out]}, Content: {Actions: [{Type: ParentState, State: Out}, <on>]}}`}},
		{rule: "switched off it yields, until it is switched on", role: neverB,
			do:   doIf(inState("A"), `{Type: Sequence, Once: true, Actions: [`+toggle(false)+`]}, `+toState("B")) + onceAt(8, toggle(true)),
			want: "state(B.Default)@0,10 state(A.Default)@10"},
	}
	for i := range plays {
		p := &plays[i]
		p.do, p.files, p.show, p.seconds = sensesAOrB+p.do, evaluatorFiles(p.files), "state", 0.5
	}
	playAll(t, plays)
}

const (
	collects     = `{Continue: true, Sensor: {Type: Mob, Range: 20, GetPlayers: true, Collector: {Type: CombatTargets}}, Actions: [{Type: Nothing}]},`
	foeInRange   = `{Type: CombatActionEvaluator, TargetInRange: true}`
	foeTooFar    = `{Type: CombatActionEvaluator, TargetInRange: false}`
	strikesFoe   = `{Continue: true, Sensor: ` + foeInRange + `, Actions: [{Type: CombatAbility}]},`
	remembersFoe = `{Type: HasHostileTargetMemory}`
	keepsToFoe   = `{Sensor: {Type: Or, Sensors: [` + foeInRange + `, ` + foeTooFar + `]}, BodyMotion: {Type: MaintainDistance, DesiredDistanceRange: [20, 20], MoveThreshold: 0.1}},`
)

// fightsWith returns a CombatConfig whose evaluator always runs.
func fightsWith(actions, sets string) string {
	return `CombatConfig: {Type: CombatActionEvaluator, TargetMemoryDuration: 0.2, CombatActionEvaluator: {AvailableActions: {` + actions + `}, ActionSets: {` + sets + `}}}`
}

// slamsOnce returns one with a single ability, which is used once.
func slamsOnce(members, conditions string) string {
	return fightsWith(`Big: {Type: Ability, Ability: Slam, Conditions: [`+commas(scoreFrom("TimeSinceLastUsed", 99), conditions)+`], `+members+`}`, `Default: {Actions: [Big]}`)
}

func basicsWith(members string) string {
	return fightsWith("", `Default: {BasicAttacks: {Attacks: [Jab, Hook], MaxRange: 2.5, `+members+`}}`)
}

func TestCombatEvaluator(t *testing.T) {
	const foes, twoRocks = `, DefaultNPCAttitude: Hostile`, `{Name: near, Role: Rock, At: [1, 0, 0]}, {Name: far, Role: Rock, At: [0, 0, 9]}`
	const leaves = `{Second: 0.1, Who: ada, Do: Teleport, To: [99, 0, 0]}`
	const slammed = "attack(Slam,ada)"
	plays := []play{
		{rule: "a collected enemy is remembered for a time", role: basicsWith(""), do: collects + logIf(remembersFoe, "foe"), script: leaves, want: "foe@0-8"},
		{rule: "a neutral is not", role: basicsWith("") + `, DefaultPlayerAttitude: Neutral`, do: collects + logIf(remembersFoe, "foe")},
		{rule: "an action adds anybody", role: basicsWith("") + `, DefaultPlayerAttitude: Neutral`, script: hitAt(0.1, 1),
			do: doIf(`{Type: Damage}`, `{Type: AddToHostileTargetMemory}`) + logIf(remembersFoe, "foe"), want: "foe@3-9"},
		{rule: "without an evaluator nothing is remembered", do: collects + doIf(seesAda, `{Type: AddToHostileTargetMemory}, <seen>`) + logIf(remembersFoe, "foe") + strikesFoe, want: "seen"},
		{rule: "basic attacks take turns, a cooldown apart", role: basicsWith("CooldownRange: [0.1, 0.1]"), want: "attack(Jab,ada)@1,13 attack(Hook,ada)@7"},
		{rule: "only within MaxRange", role: basicsWith(""), ada: "At: [2.6, 0, 0]"},
		{rule: "which may be measured along the ground", role: basicsWith("UseProjectedDistance: true, CooldownRange: [9, 9]"), ada: "At: [1, 9, 0]", want: "attack(Jab,ada)",
			do: collects + doIf(foeTooFar, "{Type: CombatAbility}")},
		{rule: "only in the state around the sensor", role: basicsWith("CooldownRange: [9, 9]") + `, StartState: A`,
			do: collects + `{Sensor: ` + inState("A") + `, Instructions: [` + onceAt(5, toState("B")) + `]}, {Sensor: ` + inState("B") + `, Instructions: [` + strikesFoe + `]}`, want: "attack(Jab,ada)@6"},
		{rule: "a configuration by id", role: `CombatConfig: Brawl`, want: slammed,
			files: testkit.Files{"Server/NPC/Balancing/Brawl.json": strings.TrimPrefix(slamsOnce("", ""), "CombatConfig: ")}},
		{rule: "an ability reads its own variables", show: "damage", want: "ada:damage(7)",
			role:  slamsOnce(`InteractionVars: {Blow: {Interactions: [`+stabOf(7)+`]}}`, "") + `, InteractionVars: {Blow: Jab}`,
			files: testkit.Files{"Server/Item/RootInteractions/Slam.json": `{Interactions: [{Type: Replace, Var: Blow}]}`}},
		{rule: "one may be written out", role: strings.Replace(slamsOnce("", ""), "Slam", `{Interactions: [`+stabOf(8)+`]}`, 1), show: "damage", want: "ada:damage(8)"},
		{rule: "the deviation widens the range", role: slamsOnce("AttackDistanceRange: [1, 1.6]", ""), want: slammed},
		{rule: "beyond it the other sensor matches, until the ability is given up", want: "far@1-6",
			role: strings.Replace(slamsOnce("AttackDistanceRange: [1, 1.4], FailureTimeout: 0.2", ""), "AvailableActions", "RunConditions: ["+scoreFrom("TimeSinceLastUsed", 9)+"], AvailableActions", 1),
			do:   collects + strikesFoe + logIf(foeTooFar, "far")},
		{rule: "with an Aim it turns first", role: slamsOnce("", ""), ada: "At: [-2, 0, 0]", seconds: 2, show: "damage", want: "ada:damage(3)",
			do: collects + `{Sensor: ` + foeInRange + `, HeadMotion: {Type: Aim}, Actions: [{Type: CombatAbility}]}`},
		{rule: "an ability for itself needs no action", role: slamsOnce("Target: Self", ""), do: doIf(foeTooFar, ""), want: "attack(Slam,me)@0"},
		{rule: "one for a friend", role: slamsOnce("Target: Friendly", "") + `, DefaultNPCAttitude: Friendly`, npcs: twoRocks, want: "attack(Slam,near)"},
		{rule: "each enemy is scored", role: slamsOnce("", scoreFrom("TargetDistance", 5)) + foes, npcs: twoRocks, want: "attack(Slam,far)"},
		{rule: "by their stats", role: slamsOnce("", scoreFrom("TargetStatAbsolute, Stat: Health", 500)) + foes, npcs: twoRocks, ada: "At: [2, 0, 0], Health: 500", want: slammed},
		{rule: "or their fractions", role: slamsOnce("", `{Type: TargetStatPercent, Stat: Health, Curve: Fall}`) + foes, npcs: twoRocks,
			script: `{Second: 0, Who: ada, Do: Hit, Target: far, Damage: 50}`, want: "attack(Slam,far)"},
		{rule: "or how they move", role: slamsOnce("", `{Type: TargetMovementState, State: Crouching}`) + foes, npcs: twoRocks, ada: "At: [2, 0, 0], Crouching: true", want: slammed},
		{rule: "nobody moves that way", role: slamsOnce("", `{Type: TargetMovementState, State: Crouching}`)},
		{rule: "enemies are counted", role: slamsOnce("", scoreFrom("KnownTargetCount", 3)) + foes, npcs: twoRocks, want: slammed},
		{rule: "apart from friends", role: slamsOnce("", scoreFrom("KnownTargetCount, TargetType: Friendly", 1)) + foes, npcs: twoRocks},
		{rule: "of a crowd it remembers the nearest", role: basicsWith("CooldownRange: [9, 9]") + foes + `, DefaultPlayerAttitude: Neutral`,
			npcs: `{Role: Rock, At: [12, 0, 0], Count: 12, Spread: 3}, {Name: near, Role: Rock, At: [2, 0, 0]}`, want: "attack(Jab,near)"},
		{rule: "an ability sets its sub-state", role: slamsOnce("SubState: Wild", ""), show: "state attack", want: "state(start.Wild) " + slammed,
			do: collects + `{Sensor: ` + inState("start") + `, Instructions: [` + strikesFoe + `]}`},
		{rule: "a State action brings the next set", show: "state attack", want: "state(start.Wild) attack(Hook,ada)",
			role: fightsWith(`Go: {Type: State, State: start, SubState: Wild}`, `Default: {Actions: [Go]}, Wild: {BasicAttacks: {Attacks: [Hook], MaxRange: 3}}`),
			do:   collects + `{Sensor: ` + inState("start") + `, Instructions: [` + strikesFoe + `]}`},
		{rule: "one to a state that the role lacks is passed over", show: "state attack", want: "attack(Hook,ada)",
			role: fightsWith(`Go: {Type: State, State: Elsewhere}`, `Default: {Actions: [Go], BasicAttacks: {Attacks: [Hook], MaxRange: 3}}`)},
		{rule: "a chosen target is in the slot", role: fightsWith(`Pick: {Type: SelectBasicAttackTarget}`, `Default: {Actions: [Pick]}`), script: leaves,
			do: collects + strikesFoe + logIf(`{Type: Target, TargetSlot: CAETargetSlot}`, "held"), want: "held@1-8"},
		{rule: "MaintainDistance keeps the ability's range, and then the later one", role: slamsOnce("AttackDistanceRange: [2, 2], PostExecuteDistanceRange: [6, 6]", ""),
			do: collects + strikesFoe + keepsToFoe, ada: "At: [9, 0, 0]", seconds: 5,
			expect: `{Event: damage, Who: ada, Amount: 3}, {Event: final, Who: me, Near: ada, Distance: [5.7, 6.3]}`},
	}
	for i := range plays {
		p := &plays[i]
		p.do, p.files, p.ada = cmp.Or(p.do, collects+strikesFoe), evaluatorFiles(p.files), cmp.Or(p.ada, "At: [2, 0, 0]")
		p.show, p.seconds = cmp.Or(p.show, "attack"), cmp.Or(p.seconds, 0.5)
	}
	playAll(t, plays)
}

func TestBasicAttacksAtRandom(t *testing.T) {
	p := play{role: basicsWith("Randomise: true"), do: collects + strikesFoe, files: evaluatorFiles(), ada: "At: [2, 0, 0], Health: 999", seconds: 8}
	order := ""
	for _, e := range p.events(t) {
		if e.Kind == world.AttackEvent {
			order += e.Text
		}
	}
	if !strings.Contains(order, "JabJab") || !strings.Contains(order, "HookHook") {
		t.Errorf("they came as %s", order)
	}
}

func TestEvaluatorFaults(t *testing.T) {
	condition := func(text string) string { return aOrB("Conditions: ["+text+"]", "") }
	for _, tt := range []struct{ members, want string }{
		{condition(`{Type: HasTarjet}`), `warning: the condition type "HasTarjet" is unknown: it may come from a plug-in or a newer game`},
		{condition(`Bleed`), `warning: the packs have no condition "Bleed"`},
		{condition(`{Stat: Health}`), `error: the condition needs "Type"`},
		{condition(`{Type: OwnStatPercent, Stat: Health}`), `error: the OwnStatPercent condition needs "Curve"`},
		{condition(`{Type: TimeOfDay, Curve: Rise}`), `error: this Curve must be an object, not the text "Rise"`},
		{condition(`{Type: TimeOfDay, Curve: {ResponseCurve: Rise, XRange: [2, 2]}}`), `error: XRange must go from the smaller to the larger`},
		{condition(scoreFrom("NearbyCount, Range: 1, NPCGroup: Gone", 1)), `error: there is no group "Gone"`},
		{aOrB("", "Frequency: 1"), `warning: the StateEvaluator has no key "Frequency"`},
		{fightsWith("", `Default: {Actions: [Big]}`), `error: AvailableActions has no action "Big"`},
		{fightsWith(`Big: {Type: Ability}`, ""), `error: the action Big needs "Ability"`},
		{fightsWith(`Big: {Type: Dance}`, `Default: {Actions: [Big]}`), `warning: the combat action type "Dance" is unknown: it may come from a plug-in or a newer game`},
		{slamsOnce("Target: Foe", ""), `error: Target must be Hostile, Friendly or Self, not "Foe"`},
		{slamsOnce("AttackDistanceRange: [3, 1]", ""), `error: AttackDistanceRange must go from the smaller to the larger`},
	} {
		t.Run(tt.want, func(t *testing.T) {
			p := play{role: tt.members, do: strikesFoe, files: evaluatorFiles()}
			if strings.Contains(tt.members, "StateEvaluator") {
				p.do = sensesAOrB
			}
			c := testkit.Open(t, p.pack())
			failed := slices.Contains(c.Check().Failed, "Me")
			var got []string
			for _, d := range c.Diagnostics() {
				got = append(got, d.Severity.String()+": "+d.Message)
			}
			if !slices.Equal(got, []string{tt.want}) || failed != strings.HasPrefix(tt.want, diag.Error.String()) {
				t.Errorf("got %q, and the role failed: %v", got, failed)
			}
		})
	}
}

func TestEvaluatorsAllocateNothing(t *testing.T) {
	p := play{files: evaluatorFiles(), do: sensesAOrB + strings.Replace(collects, "Range", "ExcludeOwnType: false, Range", 1) + strikesFoe + keepsToFoe,
		role: aOrB(`Conditions: [{Type: IsInState, State: A}, `+scoreFrom("NearbyCount, NPCGroup: Kin, Range: 50", 0)+`]`, "") + `, Invulnerable: true, DefaultNPCAttitude: Hostile, ` +
			fightsWith(`Big: {Type: Ability, Ability: Slam, AttackDistanceRange: [1, 2], Conditions: [`+scoreFrom("TimeSinceLastUsed", 1)+`]}`,
				`Default: {Actions: [Big], BasicAttacks: {Attacks: [Jab], MaxRange: 3}}`)}
	allocations, attacks := runTrio(t, p, world.AttackEvent)
	// A buffer may still meet a new high now and then.
	if allocations > 5 || attacks < 100 {
		t.Errorf("900 ticks allocated %v times, with %d attacks", allocations, attacks)
	}
}

// expectOnBase judges scenarios on the base game with its test roles, which it opens once.
func expectOnBase(t *testing.T, scenarios map[string]string) {
	t.Helper()
	files := testkit.Files{}
	for name, text := range scenarios {
		files["Scenarios/"+name+".json"] = longhand(text)
	}
	c, err := content.Open(content.Options{Packs: []content.Source{{Place: "pack", Files: files.FS()}}, Bases: []content.Source{testkit.Base(t)}, WithTests: true})
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range c.Scenarios() {
		s, err := scenario.Load(c, file)
		if err != nil {
			t.Fatal(err)
		}
		for seed := range uint64(3) {
			result, err := s.Run(t.Context(), scenario.Options{Seed: new(seed + 1), Workers: 1})
			if err != nil {
				t.Fatal(err)
			}
			if len(result.Verdicts) == 0 || !result.Passed() {
				t.Errorf("%s, seed %d:\n%s", file.ID, seed+1, (&scenario.Trial{First: result}).Details())
				break
			}
		}
	}
}

func TestTheBaseGamesEvaluatorsFight(t *testing.T) {
	scenarios := map[string]string{}
	fight := func(expect string, ids ...string) {
		for _, id := range ids {
			scenarios[id] = `{Duration: 40, NPCs: [{Name: foe, Role: ` + id + `, LookAt: [6, 0, 0]}], Players: [{Name: ada, At: [6, 0, 0], Health: 99999}],
				Expect: [{Event: attack, Who: foe, Count: [4, 200]}, {Event: fault, Never: true}, ` + expect + `]}`
		}
	}
	fight(`{Event: damage, Who: ada, By: foe}`, "Goblin_Scrapper", "Goblin_Miner", "Goblin_Ogre", "Goblin_Scavenger", "Goblin_Scavenger_Sword",
		"Hedera", "Test_Combat_Knight", "Test_Only_Basic_Attacks", "Test_Combat_Action_Evaluator")
	// The corpus lacks their chains, and they attack from farther than the stand-in reaches.
	fight("", "Goblin_Lobber", "Goblin_Duke", "Skeleton_Burnt_Praetorian")
	expectOnBase(t, scenarios)
}

func TestTheBaseGamesStateEvaluators(t *testing.T) {
	const wounded = `Players: [{Name: ada, At: [3, 0, 0]}], Script: [{Second: 3, Who: ada, Do: Hit, Target: me, Damage: 70}]`
	const calm = `{Event: state, Within: 2.9, Never: true}, `
	crowd := func(count int, expect string) string {
		return fmt.Sprintf(`{Duration: 3, NPCs: [{Name: me, Role: Test_State_Evaluator_Nearby, Count: %d, Spread: 2}], Expect: [%s]}`, count, expect)
	}
	expectOnBase(t, map[string]string{
		"Flees": `{Duration: 9, NPCs: [{Name: me, Role: Test_State_Evaluator, Health: 100}], ` + wounded + `,
			Expect: [` + calm + `{Event: state, To: Flee, Count: 1}, {Event: state, To: Idle, Never: true}]}`,
		"Toggles": `{Duration: 30, NPCs: [{Name: me, Role: Test_State_Evaluator_Toggle, Health: 100}], ` + strings.Replace(wounded, "[3,", "[30,", 1) + `,
			Expect: [` + calm + `{InOrder: [{Event: state, To: Flee2}, {Event: state, To: Flee3, After: 2.9}, {Event: state, From: Flee3, To: Flee, After: 2.9}]}]}`,
		"Sleeps": `{Duration: 30, NPCs: [{Name: me, Role: Test_State_Evaluator_Sleep}], Script: [{Second: 3, Do: SetTime, To: "23:00"}, {Second: 15, Do: SetTime, To: "09:00"}],
			Expect: [` + calm + `{Event: state, To: Sleep, Within: 4}, {Event: state, To: Idle, After: 15, Count: 1}]}`,
		"Few":  crowd(6, `{Event: state, Never: true}`),
		"Many": crowd(7, `{Event: state, To: Flee, Count: 7}`),
	})
}
