package content_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/testkit"
)

const groups = "Server/NPC/Groups/"

func TestPluginTypes(t *testing.T) {
	declaring := func(pack files, plugins string) files { return with(pack, "throng.json", `{"plugins": [`+plugins+`]}`) }
	checkRules(t, []rule{
		{"undeclared", acting(`{"Type": »"Juggle", "Balls": 3}`), "warning plugin-type: a plug-in or a newer game"},
		{"two edits from a known type", sensing(`{"Type": »"Laesh", "Range": 3, "Mine": 1}`), `error unknown-type: did you mean "Leash"?`},
		{"unless all its attributes are foreign", sensing(`{"Type": »"Leach", "Blood": 3}`), "warning plugin-type: Leach"},
		{"of another kind", sensing(`{"Type": »"WanderInCircle"}`), "warning plugin-type: is a type of body motion"},
		{"it may supply a target and set states", doing(`{"Sensor": {"Type": »"Smells", "Then": "Run"}, "HeadMotion": {"Type": "Watch"}},
			{"Sensor": {"Type": "State", "State": "Run"}, "Actions": []}`), "warning plugin-type: Smells"},
		{"declared", declaring(sensing(`{"Type": "Leesh"}`), `"Leesh"`), ""},
		{"declared for another kind", declaring(sensing(`{"Type": »"Juggle"}`), `{"Type": "Juggle", "Kind": "action"}`), "warning plugin-type: Juggle"},
		{"an alias is checked as its original", declaring(sensing(`{"Type": "Tether", "Range": »0, "Mine": 1}`), `{"Type": "Tether", "AliasOf": "Leash"}`), "error bad-value: Range"},
		{"an alias of nothing", declaring(files{}, `{"Type": "Tether", "AliasOf": »"Leesh"}`), `error unknown-type: did you mean "Leash"?`},
		{"an unknown Kind", declaring(files{}, `{"Type": "Tether", "Kind": »"Senser"}`), `error bad-value: did you mean "Sensor"?`},
	})
}

func TestMissingAssets(t *testing.T) {
	checkRules(t, []rule{
		{"a group is vital", one(`"DisableDamageGroups": [»"Foxes"]`), `error missing-reference: there is no group "Foxes"`},
		{"an empty id is absent", one(`"AttitudeGroup": ""`), ""},
		{"no models, no warning", one(`"Appearance": "Vixen"`), ""},
		{"a slip for the starter's warns", one(`"DropList": »"Drop_Wolf_Blak"`), `warning missing-asset: the packs have no drop list "Drop_Wolf_Blak"`},
		{"but not a model's", one(`"Appearance": "Sow"`), ""},
		{"one warning for each id", files{"A": testkit.Role(`"Appearance": »"Vixen"`), "B": testkit.Role(`"Appearance": "VIXEN"`), "Server/Models/Ox.json": "{}"},
			`warning missing-asset: the packs have no model "Vixen"`},
		{"a group's unknown names warn", files{groups + "G.json": `{"IncludeGroups": [»"Gone"], "IncludeRoles": [»"r", "R"]}`, "R": testkit.Role("")},
			"warning matches-nothing: no group \"Gone\"\nwarning matches-nothing: no role is called \"r\""},
	})
}

func TestStarterFillsOnlyWhatIsOpen(t *testing.T) {
	pack := with(one(`"DisableDamageGroups": ["Self", "Player"]`), groups+"Player.json", "{}")
	c := testkit.Open(t, pack)
	if tally := c.Check(); len(tally.Roles) != 1 || len(c.Diagnostics()) != 0 || !slices.Equal(c.FromStarter(), []string{"Self"}) {
		t.Errorf("got %+v, %v from the starter, and %v", tally, c.FromStarter(), c.Diagnostics())
	}
	pack, places := unmark("pack", one(`"DisableDamageGroups": [»"Self"]`))
	expect(t, testkit.Check(t, pack, source("base", files{})), places, "error missing-reference: Self")
}

func TestModWithoutItsBase(t *testing.T) {
	checkRules(t, []rule{
		{"one error explains", with(one(`"DisableDamageGroups": [»"Self"]`), "V", variant("Gone", ""), "manifest.json", "{}"), "error needs-base: add --base game"},
		{"other faults stay", with(one(`"Inertia": »0, "DisableDamageGroups": [»"Self"]`), "manifest.json", "{}"), "error bad-value: Inertia\nerror needs-base: --base"},
		{"a whole mod needs none", with(one(""), "manifest.json", "{}"), ""},
	})
}

func TestSkippedFiles(t *testing.T) {
	pack := files{"Trial": testkit.Role(`"TestType": "x"`), "!Off": "{", "R": testkit.Role("")}
	for withTests, want := range map[bool][]string{false: {"R"}, true: {"R", "Trial"}} {
		c := open(t, content.Options{Packs: []content.Source{source("pack", pack)}, WithTests: withTests})
		if got := c.Check().Roles; !slices.Equal(got, want) || c.Err() != nil {
			t.Errorf("with tests %v: got %v, %v", withTests, got, c.Err())
		}
	}
	checkRules(t, []rule{{"a reference to one", with(pack, "V", `{"Type": "Variant", "Reference": »"Trial"}`), "error missing-reference: only with --with-tests"}})
}

func TestLayering(t *testing.T) {
	base := source("base", files{"T": testkit.Role(`"MaxHealth": 1`), "Child": variant("T", "")})
	for _, tt := range []struct {
		rule   rule
		health float64
	}{
		{rule{"a later id replaces, for every referrer", files{"t": mark + testkit.Role(`"MaxHealth": 2`)}, "warning replaced-id: whole"}, 2},
		{rule{"one that cannot be read leaves the earlier", files{"T": `{»]`}, "error syntax: invalid character"}, 1},
		{rule{"in one pack the later path wins", files{"Server/NPC/Roles/a/X.json": "{", "Server/NPC/Roles/b/X.json": mark + testkit.Role("")}, "warning duplicate-id: the id X twice"}, 1},
	} {
		t.Run(tt.rule.name, func(t *testing.T) {
			pack, places := unmark("pack", tt.rule.pack)
			c := testkit.Open(t, pack, base)
			if roles := c.Check().Roles; slices.Contains(roles, "Child") {
				t.Errorf("the base's roles are counted: %v", roles)
			}
			expect(t, c.Diagnostics(), places, tt.rule.want)
			if r, err := c.Role(jsondoc.Name{Text: "Child"}); err != nil || r.Species[0].MaxHealth != tt.health {
				t.Errorf("Child lacks %v health: %v", tt.health, err)
			}
		})
	}
}

func TestFaultsOfABaseShowOnlyWhereMet(t *testing.T) {
	base, places := unmark("base", files{"Met": template(`"Inertia": »0, "Odd": 1`), "Unmet": "{", groups + "Unmet.json": "["})
	got := testkit.Check(t, files{"V": variant("Met", "")}, source("base", base))
	expect(t, got, places, "error bad-value: Inertia")
	if notes := notesOf(got[0]); !slices.Equal(notes, []string{"V.json: Met is used here"}) {
		t.Errorf("got the notes %q", notes)
	}
}

func TestReplacementThatBreaksTheBase(t *testing.T) {
	base := source("base", with(sensing(`{"Reference": "S", "Modify": {"D": 2}}`), "S", component("Sensor", `"Parameters": {"D": {"Value": 1}}, "Content": {"Type": "Any"}`)))
	for name, replacement := range map[string]string{
		"it lacks a parameter": component("Sensor", `"Content": {"Type": "Any"}`),
		"it has another class": component("Action", `"Content": {"Type": "Nothing"}`),
	} {
		t.Run(name, func(t *testing.T) {
			pack, places := unmark("pack", files{"S": mark + mark + replacement})
			expect(t, testkit.Check(t, pack, base), places, "warning replaced-id: whole\nwarning breaks-base-role: such as R")
		})
	}
}

func TestSettings(t *testing.T) {
	folder := t.TempDir()
	for name, pack := range map[string]files{
		"lib": {"T": template(""), "throng.json": `{"World": {"DayLength": 60, "WakeRadius": 9}}`},
		"mod": {"V": variant("T", ""), "throng.json": `{"Bases": ["..\\lib"], "world": {"daylength": 120}}`},
	} {
		if err := os.CopyFS(filepath.Join(folder, name), pack.FS()); err != nil {
			t.Fatal(err)
		}
	}
	o := content.Options{Packs: []content.Source{{Place: filepath.Join(folder, "mod")}}}
	c := open(t, o)
	if roles := c.Check().Roles; len(roles) != 1 || c.Settings != (content.Settings{DayLength: 120, WakeRadius: 9}) {
		t.Errorf("got %v, %+v, %v", roles, c.Settings, c.Err())
	}
	o.Bases = []content.Source{source("other", files{})}
	if failed := open(t, o).Check().Failed; len(failed) != 1 {
		t.Error("a named base did not take the place of the settings' own")
	}
}
