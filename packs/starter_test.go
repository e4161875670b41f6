package packs_test

import (
	"encoding/json"
	"fmt"
	"os"
	"reflect"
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
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/packs"
)

const seeds = 3

var (
	starter = content.Source{Place: "starter", Files: packs.Starter()}
	trials  = content.Source{Place: "testdata/starter-trials"} // the starter fills in what it lacks

	templates = []string{"Template_Predator", "Template_Animal_Neutral", "Template_Birds_Passive",
		"Template_Swimming_Aggressive", "Template_Aggressive_Zombies", "Template_Humanoid_Armed"}
)

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func open(t *testing.T, pack content.Source) *content.Content {
	t.Helper()
	return must(content.Open(content.Options{Packs: []content.Source{pack}}))(t)
}

func describe(t *testing.T, c *content.Content, id string) *role.Description {
	t.Helper()
	return must(c.Describe(id))(t).Description
}

func TestStarterHasNoFaults(t *testing.T) {
	for _, pack := range []content.Source{starter, trials} {
		c := open(t, pack)
		if len(c.Check().Roles) == 0 {
			t.Errorf("%s has no roles", pack.Place)
		}
		for _, d := range c.Diagnostics() {
			t.Errorf("%s: %s", d.Span, d.Message)
		}
	}
}

func TestStarterScenariosPassAndReachEveryState(t *testing.T) {
	reached := map[[2]string]bool{} // by template and state
	for _, pack := range []content.Source{starter, trials} {
		c, templateOfRole := open(t, pack), map[string]string{}
		for _, id := range c.Check().Roles {
			chain := describe(t, c, id).Chain
			templateOfRole[id] = chain[len(chain)-1].ID
		}
		for _, entry := range c.Scenarios() {
			s, templateOf := must(scenario.Load(c, entry))(t), map[world.ID]string{}
			if !s.Tests() {
				t.Errorf("%s expects nothing", entry.ID)
			}
			note := func(e *world.Event) error {
				switch e.Kind {
				case world.SpawnEvent:
					templateOf[e.Who] = templateOfRole[e.Text]
				case world.StateEvent:
					reached[[2]string{templateOf[e.Who], e.From}], reached[[2]string{templateOf[e.Who], e.To}] = true, true
				}
				return nil
			}
			for seed := range uint64(seeds) {
				result := must(s.Run(t.Context(), scenario.Options{Seed: new(seed + 1), Workers: 1, OnEvent: note}))(t)
				if !result.Passed() {
					t.Errorf("%s, seed %d:\n%s", entry.ID, seed+1, (&scenario.Trial{First: result}).Details())
				}
			}
		}
	}
	c := open(t, starter)
	for _, template := range templates {
		for _, state := range describe(t, c, template).States {
			if !reached[[2]string{template, state}] {
				t.Errorf("no scenario reaches %s of %s", state, template)
			}
		}
	}
}

func TestEveryStarterFighterLandsABlow(t *testing.T) {
	c, fighters := open(t, starter), 0
	for _, id := range c.Check().Roles {
		if !slices.Contains(describe(t, c, id).States, "Combat.Chase") || id == "Kweebec" { // a Kweebec never hits a player
			continue
		}
		fighters++
		where := `"NPCs": [{"Name": "npc", "Role": %q}], "Players": [{"Name": "ada", "At": [4, 0, 0], "Health": 5000}]`
		if id == "Pike" || id == "Shark" {
			where = `"Map": "Pond", "NPCs": [{"Name": "npc", "Role": %q, "At": [0, -3, 0]}], "Players": [{"Name": "ada", "At": [4, -2, 0], "Health": 5000}]`
		}
		t.Run(id, func(t *testing.T) {
			testkit.Expect(t, nil, fmt.Sprintf(`{"Duration": 10, `+where+`,
				"Script": [{"Second": 1, "Who": "ada", "Do": "Hit", "Target": "npc", "Damage": 1}],
				"Expect": [{"Event": "damage", "Who": "ada", "By": "npc"}]}`, id), seeds)
		})
	}
	if fighters == 0 {
		t.Error("no role fights")
	}
}

// page is a reference page on the role format.
type page string

func readPage(t *testing.T, name string) page {
	t.Helper()
	return page(must(os.ReadFile(testkit.Shared(t, "reference/"+name)))(t))
}

// between returns the text from one line to another.
func (p page) between(t *testing.T, first, last string) string {
	t.Helper()
	_, rest, found := strings.Cut(string(p), "\n"+first+"\n")
	text, _, closed := strings.Cut(rest, "\n"+last+"\n")
	if !found || !closed {
		t.Fatalf("the page has nothing between %q and %q", first, last)
	}
	return text
}

// snippet returns the first JSON under a heading, as it is printed.
func (p page) snippet(t *testing.T, heading string) string {
	t.Helper()
	text := p.between(t, heading, "}")
	return text[strings.Index(text, "{"):] + "\n}"
}

func TestStarterHasWhatThePageLists(t *testing.T) {
	p, c := readPage(t, "roles.txt"), open(t, starter)
	files := regexp.MustCompile(`(\w+)\.json`).FindAllStringSubmatch(p.between(t, "Asset Location", "Role Types"), -1)
	if len(files) == 0 {
		t.Fatal("the page's tree names no file")
	}
	for _, file := range files {
		describe(t, c, file[1])
	}

	rows := func(template, first, last string) (rows [][]string, values map[string]string) {
		for line := range strings.Lines(p.between(t, first, last)) {
			if cells := strings.Split(line, "\t"); len(cells) > 1 && cells[0] != "Field" && cells[0] != "State" {
				rows = append(rows, cells)
			}
		}
		if len(rows) == 0 {
			t.Fatalf("the page lists nothing under %q", first)
		}
		values = map[string]string{}
		for _, parameter := range describe(t, c, template).Parameters {
			values[parameter.Name] = parameter.Value
		}
		return rows, values
	}
	properties, values := rows("Template_Predator", "Attitude Configuration", "State Machine")
	for _, row := range properties {
		var got, want any
		gotErr, wantErr := json.Unmarshal([]byte(values[row[0]]), &got), json.Unmarshal([]byte(strings.ReplaceAll(row[2], "—", `""`)), &want)
		if gotErr != nil || wantErr != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s is %s by default, and the page says %s", row[0], values[row[0]], row[2])
		}
	}
	properties, values = rows("Template_Animal_Neutral", "Livestock/Neutral Behavior Properties", "Harvestable NPCs")
	for _, row := range properties {
		if values[row[0]] == "" {
			t.Errorf("the animal has no parameter %s", row[0])
		}
	}
	common, _ := rows("Template_Predator", "Common States", "State Transitions")
	states := describe(t, c, "Template_Predator").States
	for _, row := range common {
		if !slices.Contains(states, row[0]) && !slices.Contains(states, row[0]+".Default") {
			t.Errorf("the predator has no state %s", row[0])
		}
	}
}

func TestStarterFlocksHaveTheListedSizes(t *testing.T) {
	c := open(t, starter)
	rows := regexp.MustCompile(`(?m)^(\w+)\t(Weighted|Range)\t([\d-]+)\t`).FindAllStringSubmatch(string(readPage(t, "flocks.txt")), -1)
	if len(rows) != 8 {
		t.Fatalf("the page lists %d flocks", len(rows))
	}
	for _, row := range rows {
		rule := must(c.Flock(jsondoc.Name{Text: row[1]}))(t)
		sort, most := "Range", rule.MaxSize
		if len(rule.Weights) > 0 {
			sort, most = "Weighted", rule.MinSize+len(rule.Weights)-1
		}
		sizes := fmt.Sprint(rule.MinSize)
		if most != rule.MinSize {
			sizes += fmt.Sprint("-", most)
		}
		if sort != row[2] || sizes != row[3] {
			t.Errorf("%s is %s %s, and the page says %s %s", row[1], sort, sizes, row[2], row[3])
		}
	}
}

func TestThePagesExamplesRunOnTheStarter(t *testing.T) {
	p := readPage(t, "roles.txt")
	// variant gives a template the Modify of an excerpt.
	variant := func(template, modify string) string {
		return fmt.Sprintf(`{"Type": "Variant", "Reference": %q, %s`, template, strings.TrimPrefix(modify, "{"))
	}
	const (
		provoked = `{"Duration": 14, "NPCs": [{"Name": "wolf", "Role": "Wolf_Black"}], "Players": [{"Name": "ada", "At": [6, 0, 0], "Health": 500}],
			"Script": [{"Second": 8, "Who": "ada", "Do": "Hit", "Target": "wolf"}],
			"Expect": [{"Event": "attack", "Within": 8, "Never": true}, {"Event": "state", "To": "Combat"}, %s]}`
		bites = `{"Event": "spawn", "Who": "wolf", "Health": 103}, {"Event": "attack", "Attack": "Root_NPC_Wolf_Attack"}, {"Event": "damage", "Who": "ada"}`
		seen  = `{"Duration": 12, "NPCs": [{"Name": "zombie", "Role": "Zombie", "LookAt": [1, 0, 0]}], "Players": [{"Name": "ada", "At": [10, 0, 0], "Health": 500}],
			"Expect": [{"Event": "spawn", "Who": "zombie", "Health": 49}, {"Event": "damage", "Who": "ada", "Amount": 18, "Count": [2, 6]}]}`
		tended = `{"Duration": 20, "NPCs": [{"Name": "sheep", "Role": "Sheep", "Flock": "EasterEgg_Pair"}],
			"Players": [{"Name": "ada", "At": [10, 0, 0], "Holding": "Plant_Crop_Lettuce_Item"}],
			"Script": [{"Second": 8, "Who": "ada", "Do": "Interact", "Target": "sheep#1", "Context": "Shear"},
				{"Second": 9, "Who": "ada", "Do": "Interact", "Target": "sheep#1", "Context": "Shear"},
				{"Second": 10, "Who": "ada", "Do": "Hit", "Target": "sheep#1"}],
			"Expect": [{"Event": "spawn", "Who": "sheep#1", "Health": 81}, {"Who": "sheep#1", "Near": "ada", "Distance": 3, "Within": 8},
				{"Event": "drop", "Item": "Ingredient_Wool", "Count": 1}, {"Event": "attack", "Never": true},
				{"InOrder": [{"Event": "state", "Who": "sheep#1", "To": "Flee"}, {"Who": "sheep#1", "Near": "ada", "Distance": [15, 50]}]}]}`
		sheared = `{"Duration": 5, "NPCs": [{"Name": "sheep", "Role": "Sheep"}], "Players": [{"Name": "ada", "At": [2, 0, 0]}],
			"Script": [{"Second": 3, "Who": "ada", "Do": "Interact", "Target": "sheep", "Context": "Shear"}],
			"Expect": [{"Event": "drop", "Item": "Ingredient_Wool"}, {"Event": "action", "Attributes": {"Slot": "Fleece", "Attachment": ""}}]}`
		nightfall = `{"Duration": 30, "Time": "23:00", "NPCs": [{"Role": "Wolf_Black"}],
			"Expect": [{"Event": "action", "Attributes": {"Animation": "Howl"}}, {"Event": "state", "To": "Sleep", "Never": true}]}`
	)
	wolf, zombie := p.snippet(t, "Neutral Predator (Wolf)"), p.snippet(t, "Hostile Undead (Zombie)")
	withVars := strings.Replace(wolf, `"Modify": {`, `"Modify": {`+strings.Trim(p.snippet(t, "Wolf_Black.json InteractionVars"), "{}")+",", 1)
	for _, example := range []struct {
		name     string
		files    testkit.Files
		scenario string
	}{
		{"wolf", testkit.Files{"Wolf_Black": wolf}, fmt.Sprintf(provoked, bites)},
		{"wolf at night", testkit.Files{"Wolf_Black": wolf}, nightfall},
		{"wolf with parameters", testkit.Files{"Wolf_Black": p.snippet(t, "Variant")}, fmt.Sprintf(provoked, bites)},
		{"wolf with variables", testkit.Files{"Wolf_Black": withVars}, fmt.Sprintf(provoked, `{"Event": "damage", "Who": "ada", "Amount": [24.3, 29.7]}`)},
		{"zombie", testkit.Files{"Zombie": zombie}, seen},
		{"zombie with its component", testkit.Files{"Zombie": zombie, "Component_Instruction_Attack_Sequence_Zombie": p.snippet(t, "Component")}, seen},
		{"sheep", testkit.Files{"Sheep": p.snippet(t, "Passive Livestock (Sheep)")}, tended},
		{"sheep with a fleece", testkit.Files{"Sheep": variant("Template_Animal_Neutral", p.snippet(t, "Harvestable NPCs"))}, sheared},
	} {
		t.Run(example.name, func(t *testing.T) {
			for _, d := range testkit.Check(t, example.files) {
				if d.Code != diag.UnusedParameter { // one wolf does declare two that nothing reads
					t.Errorf("%s: %s", d.Span, d.Message)
				}
			}
			testkit.Expect(t, example.files, example.scenario, seeds)
		})
	}
}
