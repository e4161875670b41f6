package scenario_test

import (
	"fmt"
	"testing"

	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/testkit"
)

func TestVerbs(t *testing.T) {
	const fromThen = `{"Event": "log", "Within": 0.9, "Never": true}, {"Event": "log", "Within": 1.5}`
	const untilThen = `{"Event": "log", "Within": 0.9}, {"Event": "log", "After": 1.5, "Never": true}`
	for _, tt := range []struct{ role, player, step, expect, told string }{
		{"Dummy", ``, `"Do": "Hit", "Who": "ada", "Target": "npc"`, `{"Event": "damage", "By": "ada", "Amount": 10, "After": 1, "Within": 1}`, "ada hits npc"},
		{"Dummy", ``, `"do": "hit", "target": "ADA", "damage": 100`, `{"Event": "death", "Who": "ada"}`, "something hits ADA"},
		{"Dummy", ``, `"Do": "Move", "Who": "ada", "To": [50, 0, 0]`, `{"Event": "final", "Who": "ada", "Near": [8, 0, 0], "Distance": 0.01}`, "ada walks to [50, 0, 0]"},
		{"Dummy", ``, `"Do": "Move", "Who": "ada", "To": [9, 0, 0], "Speed": 50`, `{"Event": "final", "Who": "ada", "Near": [9, 0, 0], "Distance": 0.01}`, "ada walks to"},
		{"Dummy", ``, `"Do": "Teleport", "Who": "npc", "To": [70, 0, 7]`, `{"Who": "npc", "Near": [70, 0, 7], "Distance": 0, "Within": 1.1}`, "npc teleports to [70, 0, 7]"},
		{"Dummy", ``, `"Do": "Interact", "Who": "ada", "Target": "npc", "Context": "Shear"`, `{"Event": "refuse", "Who": "npc", "By": "ada"}`, "ada interacts with npc: Shear"},
		{"Rabbit", ``, `"Do": "Hold", "Who": "ada", "Item": "Carrot"`, fromThen, "ada holds Carrot"},
		{"Rabbit", `, "Holding": "Carrot"`, `"Do": "Hold", "Who": "ada"`, untilThen, "ada holds nothing"},
		{"Magpie", ``, `"Do": "Drop", "Who": "ada", "Item": "Ring"`, fromThen, "ada puts down Ring"},
		{"Magpie", ``, `"Do": "Drop", "At": [0, 0, 1], "Item": "Ring"`, fromThen, "Ring appears at [0, 0, 1]"},
		{"Cat", ``, `"Do": "Crouch", "Who": "ada"`, fromThen, "ada crouches"},
		{"Cat", `, "Crouching": true`, `"Do": "Stand", "Who": "ada"`, untilThen, "ada stands up"},
		{"Dummy", ``, `"Do": "SetHealth", "Who": "npc", "Health": 7`, `{"Event": "final", "Who": "npc", "Health": 7}`, "npc is set to 7 health"},
		{"Dummy", ``, `"Do": "Remove", "Who": "npc"`, `{"Event": "despawn", "Who": "npc"}, {"Event": "final", "Count": 1}`, "npc leaves the world"},
		{"Owl", ``, `"Do": "SetTime", "To": "11:30 pm"`, fromThen, "the clock is set to 23:30"},
		{"Frog", ``, `"Do": "SetWeather", "To": "Rain"`, fromThen, "the weather turns to Rain"},
	} {
		t.Run(tt.told, func(t *testing.T) {
			_, r := testkit.Run(t, files, fmt.Sprintf(`{"Duration": 3, "NPCs": [{"Name": "npc", "Role": %q}], "Players": [{"Name": "ada", "At": [2, 0, 0]%s}],
				"Script": [{"Second": 1, %s}], "Expect": [%s]}`, tt.role, tt.player, tt.step, tt.expect), scenario.Options{})
			if !r.Passed() || len(r.Skipped) > 0 {
				t.Error((&scenario.Trial{First: r}).Details())
			}
			wantIn(t, summary(t, r), "1.0 s "+tt.told)
		})
	}
}

func TestStepsAreTakenByTimeAndTheDeadTakeNone(t *testing.T) {
	_, r := testkit.Run(t, files, `{"Duration": 3, "NPCs": [{"Role": "Dummy"}], "Players": [{"Name": "ada"}], "Script": [
		{"Second": 2, "Do": "Hit", "Who": "ada", "Target": "Dummy"},
		{"Second": 1, "Do": "Hit", "Target": "ada", "Damage": 999}],
		"Expect": [{"Event": "damage", "Who": "Dummy", "Never": true}]}`, scenario.Options{})
	if !r.Passed() {
		t.Error("the dead player hit")
	}
	wantIn(t, summary(t, r), "Skipped", "Test.json:2:23: this Hit did not happen: ada is dead or gone")
}

func TestSettings(t *testing.T) {
	for rule, text := range map[string]string{
		"Time sets the clock":         `"Time": "23:00", "NPCs": [{"Role": "Owl"}], "Expect": [{"Event": "log", "Within": 0.1}]`,
		"DayLength sets its pace":     `"DayLength": 2.4, "NPCs": [{"Role": "Owl"}], "Expect": [{"Event": "log", "Within": 0.9, "Never": true}, {"Event": "log", "Within": 1.1}]`,
		"Weather":                     `"Weather": "Rain", "NPCs": [{"Role": "Frog"}], "Expect": [{"Event": "log"}]`,
		"Health replaces the maximum": `"NPCs": [{"Role": "Dummy", "Health": 500}], "Expect": [{"Event": "spawn", "Role": "dummy", "Health": 500}]`,
		"LookAt turns the head": `"Players": [{"Name": "ada", "At": [5, 0, 0]}],
			"NPCs": [{"Name": "to", "Role": "Guard", "LookAt": [9, 0, 0]}, {"Name": "away", "Role": "Guard", "LookAt": [-9, 0, 0]}],
			"Expect": [{"Event": "log", "Who": "to"}, {"Event": "log", "Who": "away", "Never": true}]`,
		"Spread scatters them": `"NPCs": [{"Role": "Dummy", "At": [30, 0, 0], "Count": 40, "Spread": 10}], "Expect": [
			{"Event": "spawn", "Near": [30, 0, 0], "Distance": 10, "Count": 40}, {"Event": "spawn", "Near": [30, 0, 0], "Distance": [5, 10]}]`,
	} {
		t.Run(rule, func(t *testing.T) { testkit.Expect(t, files, `{"Duration": 2, `+text+`}`, 2) })
	}
}

func TestNames(t *testing.T) {
	for name, count := range map[string]int{"sheep": 12, "SHEEP#1": 1, "sheep#1*": 4, "pack": 6, "pack#6": 1, "Dummy": 1, "*": 20, "*#2": 2, "a?a": 1} {
		t.Run(name, func(t *testing.T) {
			testkit.Expect(t, files, fmt.Sprintf(`{"Duration": 1, "Players": [{"Name": "ada"}],
				"NPCs": [{"Name": "sheep", "Role": "Dummy", "Count": 12}, {"Name": "pack", "Role": "Dummy", "Flock": "Trio", "Count": 2}, {"Role": "Dummy"}],
				"Script": [{"Second": 0, "Do": "Hit", "Target": %[1]q}],
				"Expect": [{"Event": "spawn", "Who": %[1]q, "Count": %[2]d}, {"Event": "damage", "Count": %[2]d}]}`, name, count), 1)
		})
	}
}

func TestOnlyNumberedEntriesAnswerToANumber(t *testing.T) {
	testkit.Expect(t, files, `{"Duration": 1, "NPCs": [{"Name": "one", "Role": "Dummy"}, {"Name": "many", "Role": "Dummy", "Count": 2}],
		"Script": [{"Second": 0, "Do": "Hit", "Target": "*#1"}], "Expect": [{"Event": "damage", "Count": 1}]}`, 1)
}
