package scenario_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/testkit"
)

// Package hunt has a planted fault for each flaw. These are the limits that a designer can set.
func TestFreeOf(t *testing.T) {
	pack := maps.Clone(files)
	pack["Runner"] = testkit.Role(`"StartState": "Run", "Instructions": [{"Sensor": {"Type": "State", "State": "Run"}, "Instructions": [
		{"Sensor": {"Type": "Player", "Range": 90}, "BodyMotion": {"Type": "Seek", "SlowDownDistance": 2, "StopDistance": 1}}]}]`)
	const chase = `{"Duration": 10, "NPCs": [{"Name": "npc", "Role": "Runner"}], "Players": [{"At": [30, 0, 0], "Name": "ada"}], "Expect": [`
	const left = `{"Duration": 10, "NPCs": [{"Name": "npc", "Role": "Dummy"}], "Players": [{"Name": "ada"}], "Script": [
		{"Second": 1, "Do": "Hit", "Who": "ada", "Target": "npc"}, {"Second": 5, "Do": "Remove", "Who": "ada"}], "Expect": [`
	for _, tt := range []struct{ rule, play, met, unmet, want string }{
		{"Count is allowed", play, `"Flicker", "Count": 3`, `"flicker", "Count": 2`, "npc: free of Flicker | 3.0 s npc changes state over 2 times in 3 s"},
		{"Seconds is the window", play, `"Flicker", "Count": 2, "Seconds": 1.9`, `"Flicker", "Count": 2, "Seconds": 2`, "over 2 times in 2 s"},
		{"State narrows it", play, `"Flicker", "Count": 2, "State": "Calm"`, `"Flicker", "Count": 2, "State": "Angry"`, "free of Flicker, state Angry"},
		{"only time alone counts", left, `"DeadEnd", "Seconds": 6`, `"DeadEnd", "Seconds": 4`, "npc never leaves Angry"},
		{"a dead end in another state", left, `"DeadEnd", "Seconds": 4, "State": "Calm"`, `"DeadEnd", "Seconds": 4, "State": "Angry"`, "never leaves Angry"},
		{"a leash has some give", chase, `"Straying", "Distance": 20`, `"Straying", "Distance": 15`, "from its leash point in Run"},
	} {
		t.Run(tt.rule, func(t *testing.T) {
			const entry = `{"Who": "npc", "FreeOf": `
			_, r := testkit.Run(t, pack, tt.play+entry+tt.met+"}, "+entry+tt.unmet+"}]}", scenario.Options{})
			met, unmet := r.Verdicts[0], r.Verdicts[1]
			if !met.Met || unmet.Met {
				t.Errorf("want only the first met: %+v", r.Verdicts)
			}
			wantIn(t, unmet.Expected+" | "+strings.Join(unmet.Instead, " "), tt.want)
		})
	}
}

func TestAFlawThatCouldNeverBeFoundIsRefused(t *testing.T) {
	for entry, want := range map[string]string{
		`{"Who": "npc", "FreeOf": "Flickr"}`:                     `did you mean "Flicker"?`,
		`{"Who": "npc", "FreeOf": 3}`:                            "FreeOf",
		`{"FreeOf": "Flicker"}`:                                  `FreeOf needs "Who"`,
		`{"Who": "ada", "FreeOf": "Flicker"}`:                    "Flicker needs an NPC",
		`{"Who": "npc", "FreeOf": "Flicker", "Never": true}`:     "Flicker takes only Who, State, Count, Seconds",
		`{"Who": "npc", "FreeOf": "Flicker", "Count": [1, 2]}`:   "Count is one number",
		`{"Who": "npc", "FreeOf": "Flicker", "State": "Sad"}`:    `npc has no state "Sad"`,
		`{"Who": "npc", "FreeOf": "Straying"}`:                   `Straying needs "Distance"`,
		`{"Who": "npc", "FreeOf": "DeadEnd"}`:                    "DeadEnd takes 120 s to show",
		`{"Who": "npc", "FreeOf": "YoYo"}`:                       "YoYo needs a monster",
		`{"Who": "npc", "FreeOf": "NoShow"}`:                     "NoShow needs a schedule",
		`{"Who": "npc", "FreeOf": "Misses", "Attack": "Nibble"}`: "npc has no attack",
		`{"InOrder": [{"Who": "npc", "FreeOf": "Flicker"}]}`:     "cannot be a step of InOrder",
	} {
		if _, err := load(t, play+entry+"]}"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: want %q, got %v", entry, want, err)
		}
	}
}
