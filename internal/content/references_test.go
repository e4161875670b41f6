package content_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/testkit"
)

var healthy = files{"T": template(`"Parameters": {"H": {"Value": 10}, "Fixed": {"Value": 1, "Private": true},
	"Kin": {"Value": [], "TypeHint": "sTRING"}}, "MaxHealth": {"Compute": "H * Fixed"}, "FlockSpawnTypes": {"Compute": "Kin"}`)}

func TestParameters(t *testing.T) {
	declaring := func(entries string) files { return one(`"Parameters": {` + entries + `}`) }
	setting := func(modify string) files { return with(healthy, "V", variant("T", modify)) }
	checkRules(t, []rule{
		{"a constant Compute, and other keys", declaring(`"A": {"Value": {"Compute": "2 * PI"}, "Description": "x", "Mine": 1, "Validate": "?"}`), ""},
		{"no parameter in a default", declaring(`"A": {"Value": 1}, "B": {"Value": {"Compute": "»A"}}`), "error expression: A"},
		{"an empty list needs a hint", declaring(`"A": {"Value": »[]}`), "error bad-parameter: needs a TypeHint"},
		{"Validate with Confine", declaring(`"A": {"Value": 1, "Validate": "", »"Confine": ""}`), "error bad-parameter: but not both"},
		{"a comment among them", declaring(`»"$Comment": "x"`), `error bad-parameter: takes "$Comment" for a parameter`},
		{"a component does not see its user's", with(one(`"Parameters": {"A": {"Value": true}}, `+list(`{"Reference": "C"}`)),
			"C", component("Instruction", `"Content": {"Enabled": {"Compute": "»A"}}`)), "error expression: A"},
		{"nor a variant its template's", setting(`"H": {"Compute": "»Fixed"}`), "error expression: Fixed"},
		{"entries do not see each other", setting(`"H": 2, "Kin": {"Compute": "[»H]"}`), "error expression: H"},
		{"an empty list fits any", setting(`"Kin": []`), ""},
		{"a list of another type", setting(`"Kin": »[1]`), "error wrong-type: is a list of texts, not a list of numbers"},
		{"private", setting(`»"Fixed": 2`), "error private-parameter: the parameter Fixed of T is private"},
		{"an attribute", setting(`»"Inertia": 2`), "error unknown-parameter: Modify sets only parameters"},
		{"null", setting(`»"H": null`), "error wrong-type: Modify cannot set H to null"},
		{"instructions", setting(`»"Instructions": [{"Type": "Random"}]`), "error wrong-type: Modify cannot set Instructions"},
		{"a comment in Modify", setting(`»"$Comment": "x"`), "error unknown-parameter: move it out"},
		{"a bound is blamed on who sets the value", with(one(""), "T", template(`"Parameters": {"H": {"Value": 1}}, "MaxHealth": {"Compute": "H"}`),
			"V", variant("T", `"H": »0`)), "error bad-value: MaxHealth must be above 0, not 0"},
		{"a rule on computed values", one(`"Parameters": {"A": {"Value": 1}}, ` + list(`{"Sensor": {"Type": »"Mob", "MinRange": 2, "Range": {"Compute": "A"}}}`)), "error broken-rule: Range (1)"},
		{"past a variant that does not forward", with(setting(""), "W", variant("V", `»"H": 2`)), "error unknown-parameter: T has it, but V must declare it too"},
		{"a variant's Reference is literal", files{"V": `{"Type": "Variant", "Reference": {"Compute": »"'T'"}}`}, "error not-computable: cannot be computed"},
	})
}

func TestEffectiveValues(t *testing.T) {
	const own = `{"Type": "Variant", "Reference": "T", "Parameters": {"H": {"Value": 70}}, "Modify": {"H": `
	c := testkit.Open(t, with(healthy, "Plain", variant("t", ""), "Literal", own+`103}}`, "Forwards", own+`{"Compute": "H + 0.9"}}}`,
		"Through", variant("Forwards", `"H": 5`), "Final", variant("Literal", `"H": 5`), "R", testkit.Role(""), "OfGeneric", variant("R", "")))
	for id, want := range map[string]float64{"Plain": 10, "Literal": 103, "Forwards": 70, "Through": 5, "Final": 103, "OfGeneric": 100} {
		if r, err := c.Describe(id); err != nil {
			t.Error(err)
		} else if got := r.Species[0].MaxHealth; got != want {
			t.Errorf("%s has %v health, want %v", id, got, want)
		}
	}
}

func TestOutermostInteractionVarsWinWhole(t *testing.T) {
	hurts := func(amount string) string {
		return `{"V` + amount + `": {"Interactions": [{"DamageCalculator": {"BaseDamage": {"Physical": ` + amount + `}}}]}}`
	}
	c := testkit.Open(t, files{"R": testkit.Role(`"InteractionVars": ` + hurts("1") + "," + list(`{"Actions": [{"Type": "Attack", "Attack": "Bite"}]}`)),
		"A": variant("R", `"_InteractionVars": `+hurts("2")), "B": variant("A", `"_InteractionVars": `+hurts("3")), "C": variant("A", "")})
	for id, want := range map[string]float64{"R": 1, "A": 2, "B": 3, "C": 2} {
		if r, err := c.Describe(id); err != nil {
			t.Error(err)
		} else if got := r.Species[0].Attacks[0].Swings[0].Strikes[0].Wounds[0].Amount; got != want {
			t.Errorf("%s hits for %v, want %v", id, got, want)
		}
	}
}

func TestReferences(t *testing.T) {
	parts := func(pack files) files {
		return with(pack, "Act", component("Action", `"Content": {"Type": "Nothing"}`), "Acts", component("ActionList", `"Content": [{"Reference": "Act"}]`),
			"Far", component("Sensor", `"Interface": "I", "Parameters": {"D": {"Value": 1}}, "Content": {"Type": "Leash", "Range": {"Compute": "D"}}`),
			"Leave", component("Action", `"Parameters": {"_ImportStates": ["Out"]}, "Content": {"Type": "ParentState", "State": "Out"}`))
	}
	choosing := func(id, members string) files {
		return parts(one(`"Parameters": {"P": {"Value": ` + id + `}}, ` + list(`{"Sensor": {"Reference": {"Compute": "P"}, `+members+`}, "Actions": []}`)))
	}
	local := func(definition, use string) files {
		return one(`"Parameters": {"A": {"Value": 1}}, ` + list(`{"Type": "Reference", "Name": "L", `+definition+`}, {"Local": true, `+use+`}`))
	}
	const (
		takesI = `"Interfaces": ["I"]`
		reads  = `"Parameters": {"B": {"Value": 1}}, "Sensor": {"Type": "Leash", "Range": {"Compute": »"A + B"}}, "Actions": []`
	)
	sound := strings.ReplaceAll(reads, mark, "")
	checkRules(t, []rule{
		{"missing", parts(sensing(`{"Reference": »"Fat"}`)), `error missing-reference: did you mean "Far"?`},
		{"ids ignore case", parts(sensing(`{"Reference": "fAR"}`)), ""},
		{"wrong class", parts(sensing(`{"Reference": »"Act"}`)), "error bad-reference: Act is of class Action, but this place takes Sensor"},
		{"a list in a list", parts(acting(`{"Reference": »"Acts"}`)), "error bad-reference: in place of the list"},
		{"an action for a list", parts(doing(`{"Actions": {"Reference": »"Act"}}`)), "error bad-reference: put [ ] around"},
		{"Content may be a reference", with(parts(doing(`{"Actions": {"Reference": "Too"}}`)), "Too", component("ActionList", `"Content": {"Reference": "Acts"}`)), ""},
		{"a literal one is not held to Interfaces", parts(sensing(`{"Reference": "Far", "Interfaces": ["J"]}`)), ""},
		{"computed", choosing(`"Far"`, takesI), ""},
		{"computed without Interfaces", sensing(`{"Reference": {"Compute": »"'Far'"}, "Interfaces": []}`), "error bad-reference: needs Interfaces"},
		{"another interface", choosing(`»"Far"`, `"Interfaces": ["J"]`), `error bad-reference: Far has the Interface "I", but the reference takes J`},
		{"computed and missing", choosing(`»"Gone"`, takesI), `error missing-reference: no component "Gone"`},
		{"null", choosing(`»""`, takesI), `error bad-reference: not "Nullable"`},
		{"Nullable", choosing(`"$Null"`, takesI+`, "Nullable": true`), ""},
		{"an interface's entry beats a plain one", choosing(`"Far"`, takesI+`, "Modify": {"_InterfaceParameters": {"I": {"D": »-2}}, "D": 3}`), "error bad-value: not -2"},
		{"another's is not used", choosing(`"Far"`, takesI+`, "Modify": {"_InterfaceParameters": {"J": {"D": -2, "E": 1}}}`), ""},
		{"a bad Modify where no role gets", parts(doing(`{"Enabled": false, "Sensor": {"Reference": "Far", "Modify": {»"Zed": 1}}}`)), "warning unknown-parameter: an error for any role that gets here"},
		{"_ExportStates sets, also through a component", with(parts(one(`"StartState": "Idle", `+list(in(`"Run"`, `"Idle"`)+
			`, {"Sensor": {"Type": "State", "State": "Idle"}, "Actions": [{"Reference": "Pass", "Modify": {"_ExportStates": ["Run"]}}]}`))),
			"Pass", component("Action", `"Parameters": {"_ImportStates": ["X"]}, "Content": {"Reference": "Leave", "Modify": {"_ExportStates": ["X"]}}`)), ""},
		{"counts differ", parts(acting(`{"Reference": »"Leave"}`)), "error bad-state: but _ExportStates gives it 0"},
		{"a local one sees the file's and its own", local(reads, `"Reference": "L", "Modify": {"B": -4}`), "error bad-value: not -3"},
		{"Modify sets only its own", local(sound, `"Reference": "L", "Modify": {»"A": 2}`), `error unknown-parameter: L has no parameter "A"`},
		{"which may not shadow", local(`"Parameters": {»"A": {"Value": 2}}`, `"Reference": "L"`), "error bad-parameter: since the file has one"},
		{"unknown local", local(sound, `"Reference": »"M"`), `error bad-reference: named "M"`},
	})
}

func TestErrorSpoilsOnlyWhatRefersToIt(t *testing.T) {
	c := testkit.Open(t, with(sensing(`{"Reference": "Bad"}`), "Bad", component("Sensor", `"Content": {"Type": "Leash"}`),
		"Child", variant("R", ""), "Fine", testkit.Role(""), "Unread", "{", "Orphan", variant("Unread", ""),
		"Disabled", testkit.Role(list(`{"Enabled": false, "Sensor": {"Reference": "Bad"}}`))))
	tally := c.Check()
	if !slices.Equal(tally.Roles, []string{"Fine"}) || !slices.Equal(tally.Failed, []string{"Child", "Disabled", "Orphan", "R"}) || len(c.Diagnostics()) != 2 {
		t.Errorf("got %+v\n%v", tally, c.Err())
	}
}

func TestNotesLeadFromTheFaultToTheRole(t *testing.T) {
	got := testkit.Check(t, files{
		"Far": component("Sensor", `"Parameters": {"D": {"Value": 1}}, "Content": {"Type": "Leash", "Range": {"Compute": "D"}}`),
		"T":   template(`"Parameters": {"P": {"Value": 1}}, ` + list(`{"Sensor": {"Reference": "Far", "Modify": {"D": {"Compute": "P"}}}, "Actions": []}`)),
		"Fox": variant("T", `"P": -1`), "Kit": variant("Fox", ""),
	})
	if len(got) != 1 || !strings.HasSuffix(got[0].Span.Path(), "Fox.json") {
		t.Fatalf("got %v", got)
	}
	want := []string{"Far.json: the Leash sensor gets it here", "T.json: T uses Far here", "Fox.json: Fox inherits from T here"}
	if notes := notesOf(got[0]); !slices.Equal(notes, want) {
		t.Errorf("got the notes %q, want %q", notes, want)
	}
}
