package scenario_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/testkit"
)

func does(action string) string {
	return testkit.Role(`"Instructions": [{"Sensor": {"Type": "Damage"}, "Actions": [` + action + `]}]`)
}

func init() {
	maps.Copy(files, testkit.Files{
		"Flagged":  says(`{"Type": "Flag", "Name": "Fed"}`),
		"Hunter":   says(`{"Type": "Target"}`),
		"Homer":    says(`{"Type": "ReadPosition", "Slot": "Nest", "Range": 10}`),
		"Modded":   says(`{"Type": "HasErrand"}`),
		"Mole":     says(`{"Type": "Block", "Range": 5, "Blocks": "Straw"}`),
		"Larva":    does(`{"Type": "Role", "Role": "Dummy"}`),
		"Summoner": does(`{"Type": "Spawn", "Kind": "Dummy", "CountRange": [2, 2], "DelayRange": [0, 0]}`),

		"Server/Item/Block/Sets/Straw.json": `{"IncludeBlockTypes": ["Hay"]}`,
	})
}

func scripted(role, step, expect string) string {
	return fmt.Sprintf(`{"Duration": 4, "NPCs": [{"Name": "npc", "Role": %q}], "Players": [{"Name": "ada", "At": [2, 0, 0]}],
		"Script": [{"Second": 1, %s}], "Expect": [%s]}`, role, step, expect)
}

func TestVerbsForMindsAndBlocks(t *testing.T) {
	const fromThen = `{"Event": "log", "Within": 0.9, "Never": true}, {"Event": "log"}`
	const hit = `"Do": "Hit", "Who": "ada", "Target": "npc"`
	for _, tt := range []struct{ role, step, expect, told string }{
		{"Dummy", `"Do": "SetState", "Who": "npc", "To": "angry.very"`, `{"Event": "final", "State": "Angry.Very"}`, "npc is put in the state Angry.Very"},
		{"Flagged", `"Do": "SetFlag", "Who": "npc", "Flag": "fed"`, fromThen, "npc has the flag Fed set"},
		{"Flagged", `"Do": "SetFlag", "Who": "npc", "Flag": "Fed", "To": false`, `{"Event": "log", "Never": true}`, "npc has the flag Fed cleared"},
		{"Hunter", `"Do": "SetTarget", "Who": "npc", "Target": "ada"`, fromThen, "npc gets ada as its LockedTarget"},
		{"Homer", `"Do": "StorePosition", "Who": "npc", "Slot": "Nest", "To": [3, 0, 0]`, fromThen, "npc gets [3, 0, 0] as its Nest"},
		{"Modded", `"Do": "Answer", "Who": "npc", "Sensor": "HasErrand"`, fromThen, "npc has its HasErrand sensor match"},
		{"Mole", `"Do": "PutBlocks", "Block": "hay", "At": [3, 0, 3]`, fromThen, "Hay is put at [3, 0, 3]"},
		{"Dummy", `"Do": "DestroyBlock", "Who": "ada", "At": [0, -1, 0]}, {"Second": 1, "Do": "PutBlocks", "Block": "Air", "At": [-1, -1, -1], "To": [0, -1, -1]},
			{"Second": 1, "Do": "DestroyBlock", "Who": "ada", "At": [-1, -1, 0]`,
			`{"Event": "final", "Who": "npc", "Near": [0, -1, 0], "Distance": 0.1}`, "ada destroys the block at [0, -1, 0]"},
		{"Dummy", `"Do": "PutBlocks", "Block": "Door", "At": [2, 0, 0]`,
			`{"Event": "door", "Who": "ada", "Open": true, "Count": 1}, {"Event": "door", "Open": false, "Never": true}`, "Door is put at [2, 0, 0]"},
		{"Mole", `"Do": "PutBlocks", "Block": "Hay", "At": [-3, 0, 3]}, {"Second": 1, "Do": "DropBlocks", "At": [-3, 0, 3]`,
			`{"Event": "log", "Never": true}`, "the chunks at [-3, 0, 3] are dropped"},
		{"Larva", hit, `{"Event": "role", "Who": "npc", "From": "Larva", "To": "Dum*"}, {"Event": "final", "Who": "npc", "State": "Calm"}`, "npc changes its role to Dummy"},
		{"Summoner", hit + `}, {"Second": 3, "Do": "Hit", "Who": "ada", "Target": "Dummy#2"`, `{"Event": "spawn", "Who": "Dummy", "Count": 2},
			{"Event": "state", "Who": "Dummy#2", "To": "Angry"}, {"Who": "Dummy", "Near": "npc", "Distance": 3}`, "Dummy Dummy 2 of 2 - 1 for 10"},
	} {
		t.Run(tt.told, func(t *testing.T) {
			_, r := testkit.Run(t, files, scripted(tt.role, tt.step, tt.expect), scenario.Options{})
			if !r.Passed() || len(r.Skipped) > 0 {
				t.Error((&scenario.Trial{First: r}).Details())
			}
			wantIn(t, summary(t, r), tt.told)
		})
	}
}

func TestWhatCouldDoNothingIsRefused(t *testing.T) {
	const idle = `"Do": "Crouch", "Who": "ada"`
	for want, text := range map[string]string{
		`npc has no state "Cross"`:                   scripted("Dummy", `"Do": "SetState", "Who": "npc", "To": "Cross"`, ``),
		`ada has no flag "Fed"`:                      scripted("Flagged", `"Do": "SetFlag", "Who": "ada", "Flag": "Fed"`, ``),
		`npc has no target slot "Prey"`:              scripted("Hunter", `"Do": "SetTarget", "Who": "npc", "Slot": "Prey"`, ``),
		`did you mean "Nest"?`:                       scripted("Homer", `"Do": "StorePosition", "Who": "npc", "Slot": "Nets", "To": [0, 0, 0]`, ``),
		`npc has no plug-in or host sensor "Target"`: scripted("Hunter", `"Do": "Answer", "Who": "npc", "Sensor": "Target"`, ``),
		`a sensor that fails hands nothing on`:       scripted("Modded", `"Do": "Answer", "Who": "npc", "Sensor": "HasErrand", "To": false, "Target": "ada"`, ``),
		`the box passes the limit`:                   scripted("Dummy", `"Do": "PutBlocks", "Block": "Hay", "At": [0, 0, 0], "To": [999, 999, 999]`, ``),
		`nobody in the scenario is called "Owl"`:     scripted("Summoner", idle, `{"Event": "spawn", "Who": "Owl"}`),
		`npc has no role "Owl"`:                      scripted("Larva", idle, `{"Event": "role", "Who": "npc", "To": "Owl"}`),
		`a path needs a point`:                       `{"Paths": [{"Points": []}]}`,
		`two paths are called "Round"`:               `{"Paths": [{"Name": "round", "Points": [[0, 0, 0]]}, {"Name": "Round", "Points": [{"At": [1, 0, 0], "Pause": 2}]}]}`,
	} {
		if _, err := load(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestPathsAreWalked(t *testing.T) {
	testkit.Expect(t, testkit.Files{"Sentry": testkit.Role(`"Instructions": [{"Sensor": {"Type": "Path", "Range": 10}, "BodyMotion": {"Type": "Path"}}]`)},
		`{"Duration": 30, "NPCs": [{"Role": "Sentry"}], "Paths": [{"Name": "Round", "Points": [[1, 0, 0], {"At": [9, 0, 9], "Pause": 1}]}],
		"Expect": [{"Who": "Sentry", "Near": [9, 0, 9], "Distance": 1}]}`, 2)
}
