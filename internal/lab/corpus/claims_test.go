package corpus_test

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/testkit"
)

const (
	seeds = 3
	idler = "Test_Idler" // does nothing, and is in the same groups as the game's test roles

	benchmark = "Test_Benchmark_Sensor_80"
	failing   = "Test_Fail_ItemInHand"
)

// claim is what one of the game's test roles is there to show. Its NPC is called "it".
// It starts at the origin, faces east, and first acts after a second and a half.
type claim struct {
	role, rule string
	seconds    float64 // 15 by default
	self       string  // more members of its entry in NPCs
	others     string  // more entries
	ada        string  // the members of a player's entry, if there is one
	setting    string  // more members of the scenario
	script     list
	expect     list
}

type list []string

func (l list) String() string { return "[" + strings.Join(l, ", ") + "]" }

func (c *claim) scenario(roleID string) string {
	players := ""
	if c.ada != "" {
		players = `{"Name": "ada", "Health": 1000, ` + c.ada + `}`
	}
	return fmt.Sprintf(`{"Duration": %v, "NPCs": [{"Name": "it", "Role": %q, "LookAt": [1000, 0, 0], %s}, %s],
		"Players": [%s], "Script": %s, "Expect": %s, %s}`,
		cmp.Or(c.seconds, 15), roleID, c.self, c.others, players, c.script, c.expect, c.setting)
}

// props are the roles, maps and other files that claims use.
var props = testkit.Files{
	idler: testkit.Role(`"Instructions": []`),
	"Guard": testkit.Role(`"Instructions": [{"Actions": [{"Type": "Log", "Message": "armed"}],
		"Sensor": {"Type": "Mob", "Range": 5, "Filters": [{"Type": "ItemInHand", "Items": ["Weapon_*"]}]}}]`),

	"Maps/Wall.json":   `{"Fill": [{"From": [4, 0, -5], "To": [4, 3, 5], "Block": "Rock_Stone"}]}`,
	"Maps/Lake.json":   `{"Fill": [{"From": [-20, -6, -20], "To": [20, -1, 20], "Block": "Water"}]}`,
	"Maps/Roof.json":   `{"Fill": [{"From": [-3, 2, -3], "To": [3, 2, 3], "Block": "Rock_Stone"}]}`,
	"Maps/Gold.json":   `{"Fill": [{"From": [-9, -1, 0], "To": [-9, -1, 0], "Block": "Ore_Gold_Stone"}]}`,
	"Maps/Statue.json": `{"Fill": [{"From": [8, 0, 0], "To": [8, 0, 0], "Block": "Furniture_Temple_Light_Statue"}]}`,
	"Maps/Hay.json":    `{"Fill": [{"From": [6, 0, 6], "To": [6, 0, 6], "Block": "Hay_Bale"}]}`,

	"Server/NPC/Flocks/Trio.json":      `{"Size": [3, 3]}`,
	"Server/Models/Trork_Warrior.json": `{"HitBox": {"Min": {"X": -0.4, "Z": -0.4}, "Max": {"X": 0.4, "Y": 2.5, "Z": 0.4}}}`,
}

// play runs a scenario, unless it does not load.
func play(t *testing.T, c *content.Content, id string, seed uint64) (*scenario.Result, error) {
	for _, entry := range c.Scenarios() {
		if entry.ID == id {
			s, err := scenario.Load(c, entry)
			if err != nil {
				return nil, err
			}
			return must(s.Run(t.Context(), scenario.Options{Seed: &seed, Workers: 1}))(t), nil
		}
	}
	t.Fatalf("no scenario %s", id)
	return nil, nil
}

// stage opens the base with the props, and a scenario for each claim, named by its index.
func stage(t *testing.T, cast func(*claim) string) *content.Content {
	scenes := testkit.Files{}
	for i := range claims {
		scenes[fmt.Sprintf("Scenarios/%d.json", i)] = claims[i].scenario(cast(&claims[i]))
	}
	packs := []content.Source{{Place: "props", Files: props.FS()}, {Place: "scenes", Files: scenes.FS()}}
	return open(t, content.Options{Packs: packs, Bases: []content.Source{testkit.Base(t)}, WithTests: true})
}

func TestTheGamesTestRolesDoWhatTheySay(t *testing.T) {
	t.Parallel()
	c := stage(t, func(c *claim) string { return c.role })
	for i, claim := range claims {
		t.Run(claim.role, func(t *testing.T) {
			for seed := range uint64(seeds) {
				result := must(play(t, c, fmt.Sprint(i), seed+1))(t)
				if !result.Passed() || len(result.Skipped) > 0 {
					t.Fatalf("%s, but with seed %d:\n%s%s", claim.rule, seed+1, (&scenario.Trial{First: result}).Details(), result.Skipped)
				}
			}
		})
	}
}

func TestNoClaimHoldsOfARoleThatDoesNothing(t *testing.T) {
	t.Parallel()
	c := stage(t, func(*claim) string { return idler })
	// The idler has no state or role to change to, so a scenario that expects one is refused.
	namesAChange := regexp.MustCompile(`"Event": "(state|role)", "To"`)
	for i, claim := range claims {
		result, err := play(t, c, fmt.Sprint(i), 1)
		switch {
		case err != nil && !namesAChange.MatchString(claim.expect.String()):
			t.Errorf("%s: %v", claim.role, err)
		case err == nil && result.Passed():
			t.Errorf("%s: an idler meets it too: %s", claim.role, claim.rule)
		}
	}
}

func TestTheClaimsSpanTheGamesTestRoles(t *testing.T) {
	t.Parallel()
	tested := map[string]bool{benchmark: true, failing: true}
	for _, claim := range claims {
		tested[claim.role] = true
	}
	all := filesUnder(t, "_Core/Tests")
	for id := range tested {
		if !slices.Contains(all, id) {
			t.Errorf("%s is not among the game's test roles", id)
		}
	}
	if len(tested) < 100 {
		t.Errorf("%d roles are tested, want at least 100", len(tested))
	}
	t.Logf("%d roles are tested", len(tested))
	// Each of the folders holds a role that can be spawned.
	for _, entry := range must(os.ReadDir(filepath.Join(testkit.Base(t).Place, "Server/NPC/Roles/_Core/Tests")))(t) {
		if entry.IsDir() && !slices.ContainsFunc(filesUnder(t, path.Join("_Core/Tests", entry.Name())), func(id string) bool { return tested[id] }) {
			t.Errorf("no role under %s is tested", entry.Name())
		}
	}
}

// The corpus has no items, and an item is only missed where the packs hold some.
func TestTheFailingRoleIsFaultedForItsItem(t *testing.T) {
	t.Parallel()
	items := testkit.Files{"Server/Item/Items/Weapon_Mace_Crude.json": `{}`}
	c := open(t, content.Options{Packs: []content.Source{testkit.Base(t), {Place: "items", Files: items.FS()}}, WithTests: true})
	faulted := func(id string) bool {
		must(c.Role(jsondoc.Name{Text: id}))(t)
		return slices.ContainsFunc(c.Diagnostics(), func(d diag.Diagnostic) bool {
			return d.Code == diag.MissingAsset && strings.HasSuffix(d.Span.Path(), id+".json")
		})
	}
	if faulted("Test_ItemInHand") || !faulted(failing) {
		t.Errorf("want a missing item in %s alone, got %v", failing, c.Diagnostics())
	}
}

// The benchmark never moves, so only the instructions that it reaches tell what it did.
func TestTheBenchmarkSearchesACrowdInVain(t *testing.T) {
	t.Parallel()
	files := testkit.Files{"Scenarios/Crowd.json": (&claim{seconds: 3, others: `{"Role": "Test_Walk_Stay", "Count": 40, "Spread": 70}`}).scenario(benchmark)}
	var coverage role.Coverage
	c := open(t, content.Options{Packs: []content.Source{{Place: "crowd", Files: files.FS()}}, Bases: []content.Source{testkit.Base(t)},
		WithTests: true, Plugins: coverage.Builders()})
	if result := must(play(t, c, "Crowd", 1))(t); !result.Passed() {
		t.Fatal(result.Faults)
	}
	var reached []bool
	for _, spot := range coverage.Spots() {
		if !spot.State && strings.HasSuffix(spot.At.Path(), benchmark+".json") {
			reached = append(reached, spot.Reached)
		}
	}
	if want := []bool{true, false, false, false, true}; !slices.Equal(reached, want) {
		t.Errorf("reached %v, want %v: none of its three searches, and then its last instruction", reached, want)
	}
}

// The words that claims are written in. Each gives a piece of a scenario.

const origin = "[0, 0, 0]"

func place(x, y, z float64) string { return fmt.Sprintf("[%v, %v, %v]", x, y, z) }

func east(x float64) string { return `"At": ` + place(x, 0, 0) }

func npc(name, roleID string, x float64) string {
	return fmt.Sprintf(`{"Name": %q, "Role": %q, %s},`, name, roleID, east(x))
}

func crowd(roleID string, count int, x float64) string {
	return fmt.Sprintf(`{"Name": "crowd", "Role": %q, "Count": %d, "Spread": 1, %s},`, roleID, count, east(x))
}

func step(second float64, who, verb, members string) string {
	return fmt.Sprintf(`{"Second": %v, "Who": %q, "Do": %q, %s}`, second, who, verb, members)
}

func jump(second, x float64) string { return step(second, "ada", "Teleport", `"To": `+place(x, 0, 0)) }

func hit(second float64, whom string) string {
	return step(second, "ada", "Hit", fmt.Sprintf(`"Target": %q, "Damage": 1`, whom))
}

func use(second float64) string { return step(second, "ada", "Interact", `"Target": "it"`) }

func with(object, members string) string { return "{" + members + ", " + object[1:] }

func event(who, kind, members string) string {
	return fmt.Sprintf(`{"Who": %q, "Event": %q, %s}`, who, kind, members)
}

func enters(state string) string { return event("it", "state", fmt.Sprintf(`"To": %q`, state)) }

func acts(who, kind, value string) string {
	return event(who, "action", fmt.Sprintf(`"Type": %q, "Attributes": {%[1]q: %q}`, kind, value))
}

func shows(name string) string { return acts("it", "DisplayName", name) }

func wears(model string) string { return acts("it", "Appearance", model) }

// is holds at a tick when "it" is that far from a place, or from someone.
func is(least, most float64, from string) string {
	if from[0] != '[' {
		from = `"` + from + `"`
	}
	return fmt.Sprintf(`{"Who": "it", "Near": %s, "Distance": [%v, %v]}`, from, least, most)
}

func ends(least, most float64, from string) string {
	return with(is(least, most, from), `"Event": "final"`)
}

func strays(blocks float64) string { return is(blocks, 1e5, origin) }

// between holds at a tick when its height is in a range, measured from so far overhead that x and z hardly count.
func between(low, high float64) string { return is(1e5-high, 1e5-low, place(0, 1e5, 0)) }

func above(height float64) string { return between(height, 1000) }

func stillUntil(second float64) string { return never(during(0, second, strays(0.05))) }

func during(from, to float64, e string) string {
	return with(e, fmt.Sprintf(`"After": %v, "Within": %v`, from, to))
}

func never(e string) string { return with(e, `"Never": true`) }

func times(least, most int, e string) string {
	return with(e, fmt.Sprintf(`"Count": [%d, %d]`, least, most))
}

func inOrder(steps ...string) string { return `{"InOrder": ` + list(steps).String() + `}` }

// first holds if something happens in that time, and not before.
func first(from, to float64, e string) string {
	return during(from, to, e) + ", " + never(during(0, from-0.05, e))
}
