package content_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/mind/role/builtin"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/testkit"
)

// FuzzLoad checks a role R, a second role file C and an asset A of every sort, and runs the roles that compile.
func FuzzLoad(f *testing.F) {
	sensor := component("Sensor", `"Interface": "I", "Parameters": {"D": {"Value": 1}}, "Content": {"Type": "Leash", "Range": {"Compute": "D"}}`)
	f.Add(testkit.Role(twoStates+`, "StateTransitions": [{"States": [{"From": [], "To": ["Run"]}], "Actions": []}]`), variant("R", ""), "{}")
	f.Add(sensing(`{"Reference": {"Compute": "'C'"}, "Interfaces": ["I"], "Modify": {"D": {"Compute": "randomInRange(1, 2)"}}}`)["R"], sensor, "[")
	f.Add(locals(2, 2)["R"], "", "")
	f.Add(testkit.Role(`"Appearance": "A", "DropList": "A", "DisableDamageGroups": ["A"], `+list(`{"Actions": [{"Type": "Attack", "Attack": "A"}]}`)), "{}",
		`{"Tags": {"Attack": ["Melee"]}, "IncludeRoles": ["*"], "HitBox": {"Max": {"X": 1, "Y": 1}}, "Container": {"Item": {"ItemId": "Bone"}},
		"Interactions": [{"Type": "Selector", "RunTime": 0.1, "Selector": {"Id": "AOECircle", "Range": 9},
		"HitEntity": {"Interactions": [{"DamageCalculator": {"BaseDamage": {"Physical": 500}}}]}}]}`)
	for _, seed := range builderSeeds() {
		f.Add(seed, sensor, "{}")
	}
	f.Fuzz(func(t *testing.T, first, second, asset string) {
		pack := files{"R": first, "C": second}
		for _, folder := range []string{groups, roots, "Server/Models/", "Server/Drops/", "Server/Item/Interactions/", "Server/Item/Block/Sets/"} {
			pack[folder+"A.json"] = asset
		}
		c := testkit.Open(t, pack)
		tally := c.Check()
		if text := diag.Failure(c.Diagnostics()).Error(); strings.Contains(text, " could not be built: ") {
			t.Fatal(text)
		}
		if len(tally.Failed) > 0 && c.Err() == nil {
			t.Fatalf("%v failed without an error", tally.Failed)
		}
		for _, id := range tally.Roles {
			text := fmt.Sprintf(`{"Duration": 0.3, "NPCs": [{"Name": "n", "Role": %q, "At": [0, 0, 0], "Count": 2, "Spread": 2}], "Players": [{"Name": "p", "At": [1, 0, 0]}]}`, id)
			if _, result := testkit.Run(t, pack, text, scenario.Options{Workers: 1}); len(result.Faults) > 0 {
				t.Fatal(result.Faults)
			}
		}
	})
}

// builderSeeds returns two roles for each sensor, filter, action and motion: with what it requires, and bare.
func builderSeeds() (seeds []string) {
	const found = `"Sensor": {"Type": "Player", "Range": 9`
	catalog := builtin.Catalog()
	for _, place := range [][2]string{
		{"Sensor", `{"Sensor": %s, "Actions": []}`}, {"Filter", `{` + found + `, "Filters": [%s]}, "Actions": []}`},
		{"Action", `{` + found + `}, "Actions": [%s]}`}, {"BodyMotion", `{` + found + `}, "BodyMotion": %s}`}, {"HeadMotion", `{` + found + `}, "HeadMotion": %s}`},
	} {
		kind := schema.Kind(place[0])
		for _, name := range catalog.Names(kind) {
			text := fmt.Sprintf(`{"Type": %q`, name)
			seeds = append(seeds, doing(fmt.Sprintf(place[1], text+"}"))["R"])
			for _, a := range catalog.Find(kind, name).Attrs {
				if a.Required {
					text += fmt.Sprintf(", %q: %s", a.Name, sample(a))
				}
			}
			seeds = append(seeds, doing(fmt.Sprintf(place[1], text+"}"))["R"])
		}
	}
	return seeds
}

func sample(a *schema.Attr) string {
	text := map[schema.Type]string{schema.Boolean: "true", schema.Integer: "1", schema.Double: "1", schema.Duration: `"PT1S"`, schema.Object: `{"Type": "Nothing"}`}[a.Type]
	switch {
	case a.Type == schema.Enum:
		text = fmt.Sprintf("%q", a.Enum[0])
	case a.Kind == schema.Sensor:
		text = `{"Reference": "C"}`
	case text == "":
		text = `"A"`
	}
	if a.List || a.Kind == schema.ActionList {
		return "[" + strings.Repeat(text+",", max(1, a.MinItems)) + "]"
	}
	return text
}
