package content_test

import (
	"os"
	"regexp"
	"testing"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/testkit"
)

func TestBaseGame(t *testing.T) {
	for withTests, want := range map[bool]int{false: 462, true: 688} {
		c := open(t, content.Options{Packs: []content.Source{testkit.Base(t)}, WithTests: withTests})
		if got := len(c.Check().Roles); got != want || c.Err() != nil {
			t.Errorf("with tests %v: %d roles, want %d\n%v", withTests, got, want, c.Err())
		}
	}
	// Over an empty base, the starter library cannot fill a gap.
	c := open(t, content.Options{Packs: []content.Source{testkit.Base(t)}, WithTests: true,
		Bases: []content.Source{{Place: "empty", Files: testkit.Files{"throng.json": "{}"}.FS()}}})
	if got := len(c.Check().Roles); got != 688 || c.Err() != nil || len(c.FromStarter()) > 0 {
		t.Errorf("%d roles on their own; from the starter %v\n%v", got, c.FromStarter(), c.Err())
	}
}

func TestMods(t *testing.T) {
	want := map[string]struct {
		roles, errors int
		about         string // what each error mentions
	}{
		// One of the 29 has a bad Modify only in a disabled instruction, which role checks skip.
		"AlecsAnimalHusbandry":          {29, 64, `no component "Component_Tamework_|no parameter "RelativeSpeed"`},
		"Cellys-Baby-Animals":           {4, 14, `no role "Template_Livestock"|no parameter "(AttractiveItemSet|IsTameable|TameRoleChange)`},
		"HytaleModding":                 {2, 1, `no parameter "NextTargetRange"`},
		"AdventureMod":                  {roles: 17},
		"AlecsTamework":                 {roles: 2},
		"ClayFactoria":                  {roles: 3},
		"Endless-Leveling-Hytale":       {roles: 5},
		"Hytale-Colonies-Plugin":        {roles: 4},
		"Hytale-ModJam-The-Forerunner":  {roles: 7},
		"WraithBusters":                 {roles: 18},
		"hytale-animal-husbandry":       {roles: 34},
		"hytale-bud-plugin":             {roles: 3},
		"hytale-portable-monstrosities": {roles: 314},
	}
	mods, err := os.ReadDir(testkit.Shared(t, "corpus/mods"))
	if err != nil || len(mods) != len(want) {
		t.Fatalf("found %d mods, want %d: %v", len(mods), len(want), err)
	}
	for _, mod := range mods {
		t.Run(mod.Name(), func(t *testing.T) {
			c := open(t, content.Options{Packs: []content.Source{{Place: testkit.Shared(t, "corpus/mods/"+mod.Name())}}, Bases: []content.Source{testkit.Base(t)}})
			roles, want := len(c.Check().Roles), want[mod.Name()]
			if errors, _ := diag.Count(c.Diagnostics()); roles != want.roles || errors != want.errors {
				t.Errorf("got %d roles and %d errors, want %d and %d", roles, errors, want.roles, want.errors)
			}
			about := regexp.MustCompile(want.about)
			for _, d := range c.Diagnostics() {
				if d.Severity == diag.Error && !about.MatchString(d.Message) {
					t.Error(diag.Failure{d})
				}
			}
		})
	}
}
