package content_test

import (
	"testing"

	"github.com/throng/throng/internal/testkit"
)

const (
	seek    = `"BodyMotion": {"Type": »"Seek", "StopDistance": 1}`
	nothing = `"Content": {"Actions": []}`
	roots   = "Server/Item/RootInteractions/"
)

func TestFaultsOfAFile(t *testing.T) {
	checkRules(t, []rule{
		{"a sound role", one(twoStates), ""},
		{"comments, a last comma and remarks pass", one(`/* a */ "$Title": 1, "Comment": [], "$Label": "x", // b` + "\n"), ""},
		{"bad JSON", files{"R": `{"Type": "Generic" »"A": 1}`}, "error syntax: comma"},
		{"no object", files{"R": `»[]`}, "error wrong-type: must be an object"},
		{"no Type", files{"R": `»{"type": "Generic"}`}, `error missing-attribute: write "Type", not "type"`},
		{"unknown file Type", files{"R": `{"Type": »"Variat"}`}, `error unknown-type: did you mean "Variant"?`},
		{"unknown Class", files{"C": `{"Type": "Component", "Class": »"Sensr", "Content": {}}`}, `error unknown-type: did you mean "Sensor"?`},
		{"no Content", files{"C": `{"Type": »"Component", "Class": "Sensor"}`}, "error missing-attribute: a Class and a Content"},
		{"unknown Type", sensing(`{"Type": »"Leesh", "Range": 3}`), `error unknown-type: did you mean "Leash"?`},
		{"Type minds case", sensing(`{"Type": »"ANY"}`), `error unknown-type: did you mean "Any"?`},
		{"missing attribute", sensing(`{"Type": »"Leash"}`), "error missing-attribute: the Leash sensor needs Range"},
		{"wrong type", one(`"MaxHealth": »"ten"`), "error wrong-type: MaxHealth must be a number, not text"},
		{"a fraction for a count", one(`"HotbarSize": »3.5`), "error wrong-type: a whole number"},
		{"enum value", one(`"DefaultNPCAttitude": »"Hostil"`), `error bad-value: did you mean "Hostile"?`},
		{"enums ignore case", one(`"DefaultNPCAttitude": "hOSTILE"`), ""},
		{"length", one(`"HeadPitchAngleRange": »[1]`), "error bad-value: must have 2 entries, not 1"},
		{"order", one(`"HeadPitchAngleRange": »[2, 1]`), "error bad-value: from the smaller to the larger"},
		{"not computable", one(`"Inertia": {"Compute": »"2"}`), "error not-computable: Inertia cannot be computed"},
		{"Compute in a list", one(`"HeadPitchAngleRange": [1, »{"Compute": "2"}]`), "error wrong-type: a list cannot hold a Compute"},
		{"bare string for a reference", sensing(`»"Near"`), `error wrong-type: write {"Reference": "Near"}`},
		{"disabled parts count", doing(`{"Enabled": false, "Sensor": {"Type": "Leash", "Range": »-1}}`), "error bad-value: Range must be above 0, not -1"},
		{"a rule", sensing(`{"Type": »"Mob", "MinRange": 5, "Range": 2}`), "error broken-rule: MinRange (5) must not be above Range (2)"},
		{"a rule on defaults", doing(`{"Sensor": {"Type": "Target"}, "BodyMotion": {"Type": »"Seek"}}`), "error broken-rule: StopDistance (10 by default)"},
		{"actions beside instructions", doing(`»{"Actions": [], "Instructions": [{"Actions": []}]}`), "error broken-rule: Actions or Instructions but not both"},
		{"expression syntax", one(`"MaxHealth": {"Compute": "1 + »* 2"}`), "error expression: expected a value, not *"},
		{"unknown name", one(`"Parameters": {"Health": {"Value": 3}}, "MaxHealth": {"Compute": "2 * »Helth"}`), `error expression: did you mean "Health"?`},
		{"expression of another type", one(`"MaxHealth": {"Compute": »"1 < 2"}`), "error wrong-type: must be a number, not true or false"},
		{"bad Eval", sensing(`{"Type": "Eval", "Expression": "»mana > 1"}`), "error expression: mana"},
		{"unknown attribute", sensing(`{"Type": "Any", »"$Note": 1, »"Onse": true}`), "warning unknown-attribute: $Note\nwarning unknown-attribute: did you mean \"Once\"?"},
		{"deprecated", acting(`{"Type": »"Test", "Int": 1, "Boolean": true}`), "warning deprecated: the Test action is deprecated"},
		{"text for a list", one(`"DisplayNames": »"Pip"`), `warning wrong-type: write ["Pip"]`},
		{"text for a computable list", one(`"FlockSpawnTypes": »"R"`), "error wrong-type: a list of texts"},
		{"the last duplicate key wins", one(`»"Inertia": -1, "Inertia": 1`), "warning duplicate-key: only the last one counts"},
	})
}

func TestStates(t *testing.T) {
	const (
		set   = `{"Continue": true, "Actions": [{"Type": "State", "State": »"Run"}]}`
		sense = `{"Sensor": {"Type": "State", "State": "Run"}, "Actions": []}`
	)
	transition := func(edges string) files {
		return one(twoStates + `, "StateTransitions": [{"States": [` + edges + `], "Actions": []}]`)
	}
	own := func(members string) files { return files{"C": component("Instruction", members)} }
	checkRules(t, []rule{
		{"sensed, never set", sensing(`{"Type": "State", "State": »"Run"}`), "error state-never-set: the state Run is sensed, but nothing sets it"},
		{"set, never sensed", doing(set), "error state-never-sensed: the state Run is set"},
		{"so too a sub-state", one(`"StartState": "Run", ` + list(in(`"Run"`, `»".Fast"`))), "error state-never-sensed: Run.Fast"},
		{"StartState sets", one(`"StartState": "Run", ` + list(sense)), ""},
		{"IgnoreMissingSetState sets", sensing(`{"Type": "State", "State": "Run", "IgnoreMissingSetState": true}`), ""},
		{"an evaluator's option sets", one(`"StateEvaluator": {"Options": [{"State": "Run"}]}, ` + list(sense)), ""},
		{"FlockState does not", doing(`{"Sensor": {"Type": "State", "State": »"Run"}, "Actions": [{"Type": "FlockState", "State": "Run"}]}`), "error state-never-set: Run"},
		{"start and default sub-states are exempt", sensing(`{"Type": "State", "State": "start.Default"}`), ""},
		{"BusyStates", one(twoStates + `, "BusyStates": [»"Rum"]`), `error state-never-sensed: did you mean "Run"?`},
		{"a transition's state", transition(`{"From": [], "To": [»"Nap"]}`), "error state-never-sensed: Nap is named here"},
		{"in From and To", transition(`{"From": ["Run"], "To": [»"Run"]}`), "error bad-state: in both From and To"},
		{"an edge twice", transition(`{"From": ["Run"], "To": ["Idle"]}, »{"From": ["Run"], "To": []}`), "error bad-state: the same change of state twice"},
		{"a sub-state of nothing", acting(`{"Type": "State", "State": »".Fast"}`), "error bad-state: whose sub-state it is"},
		{"a component's main state", own(`"Content": {"Sensor": {"Type": "State", "State": »"Run"}}`), "error bad-state: cannot use the main state Run"},
		{"its own without DefaultState", own(`"Content": ` + in(`»".A"`, `".A"`)), "error bad-state: needs a DefaultState"},
		{"DefaultState sets", own(`"DefaultState": ".A", "Content": {"Sensor": {"Type": "State", "State": ".A"}}`), ""},
		{"_ImportStates senses", own(`"Parameters": {"_ImportStates": [»"Out"]}, ` + nothing), "error state-never-set: no ParentState sets it"},
		{"ParentState sets", own(`"Content": {"Actions": [{"Type": "ParentState", "State": »"Out"}]}`), "error state-never-sensed: not among the component's _ImportStates"},
		{"no evaluator to toggle", acting(`{"Type": »"ToggleStateEvaluator", "Enabled": true}`), "error broken-rule: no StateEvaluator"},
	})
}

func TestSurroundings(t *testing.T) {
	const (
		sound = `"BodyMotion": {"Type": "Seek", "StopDistance": 1}`
		sight = `{"Type": "LineOfSight"}`
		again = `{"Type": »"LineOfSight"}`
	)
	bite := acting(`{"Type": "Attack", "Attack": »"Bite"}`)
	checkRules(t, []rule{
		{"no target", doing(`{` + seek + `}`), "error needs-target: from the sensor of its own instruction"},
		{"children inherit none", doing(`{"Sensor": {"Type": "Target"}, ` + list(`{`+seek+`}`) + `}`), "error needs-target: hands nothing down"},
		{"any member supplies it", doing(`{"Sensor": {"Type": "Or", "Sensors": [{"Type": "Any"}, {"Type": "Not", "Sensor": {"Type": "Target"}}]}, ` + sound + `}`), ""},
		{"a reference supplies it", with(doing(`{"Sensor": {"Reference": "S"}, `+sound+`}`), "S", component("Sensor", `"Content": {"Type": "Target"}`)), ""},
		{"or fails to", with(doing(`{"Sensor": {"Reference": "S"}, `+seek+`}`), "S", component("Sensor", `"Content": {"Type": "Any"}`)), "error needs-target: Seek"},
		{"outside its section", sensing(`{"Type": »"HasInteracted"}`), "error wrong-section: belongs under InteractionInstruction, not Instructions"},
		{"so too through a component", with(sensing(`{"Reference": "S"}`), "S", component("Sensor", `"Content": {"Type": »"HasInteracted"}`)), "error wrong-section: InteractionInstruction"},
		{"not in Self", sensing(`{"Type": "Self", "Filters": [` + again + `]}`), "error wrong-section: cannot be in a Self sensor"},
		{"Once with a motion", doing(`{"Sensor": {"Type": "Any", »"Once": true}, "BodyMotion": {"Type": "Nothing"}}`), "error once-with-motion: cannot drive a motion"},
		{"role checks skip what is disabled", doing(`{"Enabled": false, "Sensor": {"Type": "Any", "Once": true}, "BodyMotion": {"Type": "Nothing"}}`), ""},
		{"and a template without variants", files{"T": template(`"FlockSpawnTypes": ["Nobody"]`)}, ""},
		{"a filter twice", filtering(sight + "," + again), "error duplicate-filter: of type LineOfSight already"},
		{"under Not it counts in the list", filtering(sight + `, {"Type": "Not", "Filter": ` + again + `}`), "error duplicate-filter: LineOfSight"},
		{"And and Or are lists of their own", filtering(sight + `, {"Type": "Or", "Filters": [` + sight + `]}, {"Type": "Or", "Filters": [` + sight + `]}`), ""},
		{"Attitude beside its prioritiser", sensing(`{"Type": "Mob", "Range": 9, "Prioritiser": {"Type": "Attitude", "AttitudesByPriority": ["Hostile"]},
			"Filters": [{"Type": »"Attitude", "Attitudes": ["Hostile"]}]}`), "error duplicate-filter: Attitude"},
		{"absent controller", doing(`{"BodyMotion": {"Type": »"TakeOff"}}`), "error needs-controller: of type Fly"},
		{"absent initial controller", one(`"InitialMotionController": »"Fly"`), "error needs-controller: no motion controller of type Fly"},
		{"slot beyond the inventory", acting(`{"Type": "Inventory", "Operation": "EquipHotbar", "UseTarget": false, "Slot": »3}`), "error bad-value: HotbarSize is 3"},
		{"unknown companion", one(`"FlockSpawnTypes": ["r", »"Nobody"]`), `error missing-reference: there is no role "Nobody"`},
		{"FlockAllowedNPC minds case", one(`"FlockAllowedNPC": [»"r"]`), `error missing-reference: did you mean "R"?`},
		{"nothing to reset", acting(`{"Type": "ResetInstructions", "Instructions": »["Nap"]}`), `error bad-value: no enabled instruction named "Nap"`},
		{"an attack without its tag", with(bite, roots+"Bite.json", `{"Interactions": []}`), `error bad-attack: has no "Attack" among its Tags`},
		{"an attack of two styles", with(bite, roots+"Bite.json", `{"Tags": {"Attack": ["Melee", "Block"]}}`), "error bad-attack: more than one of"},
		{"missing animation", with(acting(`{"Type": "PlayAnimation", "Slot": "Status", "Animation": »"Slep"}`),
			"Server/Models/Thing.json", `{"AnimationSets": {"Sleep": {}}}`), `warning missing-asset: did you mean "Sleep"?`},
	})
}

func TestLenientReadings(t *testing.T) {
	checkRules(t, []rule{
		{"LineOfSight as a sensor", doing(`{"Sensor": {"Type": "And", "Sensors": [{"Type": »"LineOfSight"}]}, "HeadMotion": {"Type": "Watch"}}`), "warning game-refuses: only as a filter"},
		{"Weight outside Random", doing(`{"Weight": 2.5, "Actions": []}`), ""},
		{"a template's parameter on a role", one(`»"ViewRange": 24`), "warning unknown-attribute: it belongs under Parameters"},
		{"Enabled as text", one(`"Parameters": {"On": {"Value": false}}, ` + list(`{"Enabled": »"On", "BodyMotion": {"Type": "TakeOff"}}`)), `warning game-refuses: write {"Compute": "On"}`},
		{"no RestartValueRange", acting(`{"Type": »"TimerStart", "Name": "T", "StartValueRange": [1, 2]}`), "warning game-refuses: takes StartValueRange in its place"},
		{"a flock of type Range", files{"Server/NPC/Flocks/F.json": `{"Type": "Range", "Size": [2, 3]}`}, ""},
	})
}

func TestWhatDoesNothing(t *testing.T) {
	const (
		idle  = `{"Sensor": {"Type": "Flag", "Name": "F"}, "Actions": []}`
		never = mark + `{"Actions": []}`
	)
	base := files{"T": template(`"Parameters": {"Size": {"Value": 1}}`)}
	checkRules(t, []rule{
		{"a variant's parameter", with(base, "V", `{"Type": "Variant", "Reference": "T", "Parameters": {»"Size": {"Value": 2}}}`), "warning unused-parameter: nothing reads the parameter Size"},
		{"a setting that is never read, once", with(base, "V", variant("T", `»"Size": 2`), "W", variant("T", `"Size": 3`)), "warning unused-parameter: T never reads it"},
		{"an attribute in a variant", with(base, "V", `{"Type": "Variant", "Reference": "T", »"MaxHealth": 2}`), "warning ignored-key: does nothing in a variant"},
		{"a key beside Reference", with(doing(`{"Reference": "C", »"Continue": true}`), "C", component("Instruction", nothing)), "warning ignored-key: Continue does nothing beside a Reference"},
		{"Actions in a sensor", sensing(`{"Type": "Any", »"Actions": []}`), "warning ignored-key: Actions does nothing inside the Any sensor"},
		{"Once on an inner sensor", sensing(`{"Type": "Not", "Sensor": {"Type": "Any", »"Once": true}}`), "warning ignored-key: outermost sensor"},
		{"after one that always matches", doing(`{"Actions": []},` + never + `, {"Actions": []}`), "warning unreachable: never reached"},
		{"after the same sensor", doing(idle + "," + mark + idle), "warning unreachable: never reached"},
		{"unless one between may change it", doing(idle + `, {"Continue": true, "Actions": [{"Type": "SetFlag", "Name": "F"}]},` + idle), ""},
		{"Continue goes on", doing(`{"Continue": true, "Actions": []}, {"Actions": []}`), ""},
		{"an empty one is removed", doing(`{"Instructions": []}, {"Actions": []}`), ""},
		{"so is one whose child loses its sensor", doing(`{` + list(`{"Sensor": {"Type": "Not", "Sensor": {"Type": "Any", "Enabled": false}}, "Actions": []}`) + `}, {"Actions": []}`), ""},
		{"and one whose motion may be null", doing(`{"BodyMotion": {"Reference": {"Compute": "''"}, "Interfaces": ["I"], "Nullable": true}}, {"Actions": []}`), ""},
		{"no way out", one(`"StartState": "Idle", ` + list(in(`"Idle"`, `"Run"`)+`, {"Sensor": {"Type": "State", "State": »"Run"}, "Actions": []}`)), "warning dead-end-state: the state Run has no way out"},
		{"a draw that may break a bound", one(`"MaxHealth": {"Compute": »"randomInRange(-1, 9)"}`), "warning bad-value: for some NPCs"},
	})
}

func TestEveryFaultAndNoOther(t *testing.T) {
	const flying = `"BodyMotion": {"Type": "TakeOff"}`
	looks := files{"T": template(`"Parameters": {"Looks": {"Value": ""}}, "Appearance": {"Compute": "Looks"}`)}
	checkRules(t, []rule{
		{"faults of every stage in one run", one(`"MaxHealth": »0, "FlockSpawnTypes": [»"Nobody"], ` + list(
			`{"Sensor": {"Type": "State", "State": »"Run"}, "Actions": [{"Type": "ResetInstructions", "Instructions": »["Nap"]}]}`)),
			"error bad-value: MaxHealth\nerror missing-reference: Nobody\nerror state-never-set: Run\nerror bad-value: Nap"},
		{"a misspelt sensor supplies anything", doing(`{"Sensor": {"Type": »"Targt"}, "HeadMotion": {"Type": "Watch"}}`), "error unknown-type: Targt"},
		{"so does a missing one", doing(`{"Sensor": {"Reference": »"S"}, "HeadMotion": {"Type": "Watch"}}`), `error missing-reference: no component "S"`},
		{"and a garbled And", doing(`{"Sensor": {"Type": "And", "Sensors": »{"Type": "Target"}}, "HeadMotion": {"Type": "Watch"}}`), "error wrong-type: Sensors must be a list"},
		{"a misspelt State sensor keeps its sub-states", one(`"StartState": "Run", ` + list(`{"Sensor": {"Type": »"Stat", "State": "Run"}, `+list(in(`".A"`, `".A"`))+`}`)), "error unknown-type: Stat"},
		{"a State action without its state", sensingAnd(`{"Type": »"State"}`), "error missing-attribute: needs State"},
		{"a misspelt State action", sensingAnd(`{"Type": »"Stat", "State": "Run"}`), "error unknown-type: Stat"},
		{"a misspelt controller", one(`"MotionControllerList": [{"Type": "Walk"}, {"Type": »"Fli"}], ` + list(`{`+flying+`}`)), "error unknown-type: Fli"},
		{"a bad size has every slot", one(`"HotbarSize": »9, ` + list(`{"Actions": [{"Type": "Inventory", "Operation": "EquipHotbar", "UseTarget": false, "Slot": 5}]}`)), "error bad-value: HotbarSize"},
		{"an error enables nothing", one(`"MaxHealth": »0, ` + list(`{"Sensor": {"Type": "Any", "Enabled": false}, `+flying+`}`)), "error bad-value: MaxHealth"},
		{"the instruction to reset may be missing", doing(`{"Reference": »"C"}, {"Actions": [{"Type": "ResetInstructions", "Instructions": ["Nap"]}]}`), "error missing-reference: C"},
		{"a bad parameter is not unknown", one(`"Parameters": {»"H": 3}, "MaxHealth": {"Compute": "H"}`), "error bad-parameter: needs a Value"},
		{"a misspelt setting blames no default", with(looks, "V", variant("T", `»"Loks": "Fox"`)), `error unknown-parameter: did you mean "Looks"?`},
		{"nor does one of the wrong type", with(looks, "V", variant("T", `"Looks": »3`)), "error wrong-type: is text, not a number"},
		{"nor a bad expression", with(looks, "V", variant("T", `"Looks": {"Compute": "»Fox"}`)), "error expression: Fox"},
		{"nor a garbled Modify", with(looks, "V", `{"Type": "Variant", "Reference": "T", "Modify": »[]}`), "error wrong-type: Modify must be an object"},
		{"once for all variants", files{"T": template(`"Inertia": »0, ` + list(`{"BodyMotion": {"Type": »"TakeOff"}}`)), "A": variant("T", ""), "B": variant("T", "")},
			"error bad-value: Inertia\nerror needs-controller: Fly"},
	})
}

// sensingAnd is a role that senses Run, and has an action which should set it.
func sensingAnd(action string) files {
	return files{"R": testkit.Role(list(`{"Sensor": {"Type": "State", "State": "Run"}, "Actions": [` + action + `]}`))}
}
