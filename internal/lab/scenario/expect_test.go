package scenario_test

import (
	"strings"
	"testing"

	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/testkit"
)

// play has ada hit the npc in seconds 1, 2 and 3, from 5 blocks away, and then leave.
const play = `{"Duration": 5, "NPCs": [{"Name": "npc", "Role": "Dummy"}, {"Name": "bell", "Role": "Bell", "At": [0, 0, 9]}],
	"Players": [{"Name": "ada", "At": [5, 0, 0]}], "Script": [
	{"Second": 1, "Do": "Hit", "Who": "ada", "Target": "npc", "Damage": 10},
	{"Second": 2, "Do": "Hit", "Who": "ada", "Target": "npc", "Damage": 20},
	{"Second": 3, "Do": "Hit", "Who": "ada", "Target": "npc", "Damage": 30},
	{"Second": 4, "Do": "Teleport", "Who": "ada", "To": [50, 0, 0]},
	{"Second": 4.5, "Do": "Remove", "Who": "bell"}], "Expect": [`

func TestExpect(t *testing.T) {
	const hits = "1.0 s npc: damage by ada amount 10 health 90 2.0 s npc: damage by ada amount 20 health 70 3.0 s npc: damage by ada amount 30 health 40"
	const angry, calm = `{"Event": "state", "To": "Angry"`, `{"Event": "state", "To": "Calm"`
	for _, tt := range []struct{ rule, met, unmet, want string }{
		{"an event", `{"Event": "DAMAGE"}`, `{"Event": "death"}`, "anyone: death | there was no death event at all"},
		{"whom it is about", `{"Event": "damage", "Who": "npc"}`, `{"Event": "damage", "Who": "ada"}`, "ada: damage | ada had no damage event at all"},
		{"states explain a missing event", `{"Event": "final", "Who": "npc"}`, `{"Event": "death", "Who": "npc"}`, "at all 1.0 s npc: state from Calm.Default to Angry.Default"},
		{"a name in a field", `{"Event": "damage", "By": "ada"}`, `{"Event": "damage", "By": "bell"}`, "anyone: damage by bell | " + hits},
		{"a number", `{"Event": "damage", "Health": 70}`, `{"Event": "damage", "Health": 71}`, "damage health 71 | " + hits},
		{"a range", `{"Event": "damage", "Amount": [30, 40]}`, `{"Event": "damage", "Amount": [31, 40]}`, "damage amount 31 to 40 | " + hits},
		{"a message minds case", `{"Event": "log", "Message": "Ou*"}`, `{"Event": "log", "Message": "ouch"}`, `log message "ouch" | 1.0 s npc: log message "Ouch"`},
		{"a sub-state", `{"Event": "state", "From": "Angry.Very", "To": "calm"}`, `{"Event": "state", "From": "Calm", "To": "Angry.Very"}`, "from Calm to Angry.Very | 1.0 s npc: state"},
		{"a main state is entered once", angry + `, "Count": 1}`, angry + `, "Count": 2}`, "to Angry, 2 times | it happened once 1.0 s"},
		{"the state at the end", `{"Event": "final", "State": "Calm"}`, `{"Event": "final", "Who": "npc", "State": "Angry"}`, "5.0 s npc: final at [0, 0, 0] health 40 state Calm.Default"},
		{"attributes", `{"Event": "action", "Type": "PlaySound", "Attributes": {"SoundEventId": "Ding"}}`,
			`{"Event": "action", "Attributes": {"SoundEventId": "Dong"}}`, `action SoundEventId "Dong" | 0.0 s bell: action type PlaySound SoundEventId Ding`},
		{"attributes take patterns", `{"Event": "action", "Attributes": {"SoundEventId": "di*"}}`,
			`{"Event": "action", "Attributes": {"SoundEventId": "Do*"}}`, `action SoundEventId "Do*" | 0.0 s bell: action type PlaySound SoundEventId Ding`},
		{"Within includes its second", `{"Event": "damage", "Within": 1}`, `{"Event": "damage", "Within": 0.9}`, "damage within 0.9 s | " + hits},
		{"so does After", `{"Event": "damage", "After": 3}`, `{"Event": "damage", "After": 3.1}`, "damage after 3.1 s | " + hits},
		{"Never", `{"Event": "damage", "After": 3.1, "Never": true}`, `{"Event": "damage", "After": 2.5, "Never": true}`, "after 2.5 s, never | 3.0 s npc: damage"},
		{"a range of counts", `{"Event": "damage", "Count": [3, 9]}`, `{"Event": "damage", "Count": [0, 2]}`, "0 to 2 times | it happened 3 times " + hits},
		{"an event's distance", `{"Event": "damage", "Near": "ada", "Distance": 5}`, `{"Event": "damage", "Near": "ada", "Distance": 4}`,
			"0 to 4 blocks from ada | 1.0 s npc: damage by ada amount 10 health 90, 5.0 blocks from ada"},
		{"a distance alone", `{"Who": "ada", "Near": "npc", "Distance": [40, 60]}`, `{"Who": "ada", "Near": "npc", "Distance": [60, 70]}`,
			"ada: 60 to 70 blocks from npc | 4.0 s 50.0 blocks from npc, which was the best"},
		{"a distance, never", `{"Who": "ada", "Near": [50, 0, 1], "Distance": 2, "Within": 3, "Never": true}`,
			`{"Who": "ada", "Near": [50, 0, 1], "Distance": 2, "Never": true}`, "never | 4.0 s 1.0 blocks from [50, 0, 1]"},
		{"a distance to one who is gone", `{"Who": "npc", "Near": "bell", "Distance": 9}`, `{"Who": "npc", "Near": "bell", "Distance": 9, "After": 4.8}`,
			"npc and bell were not both there at that time"},
		{"order", `{"InOrder": [` + angry + `}, ` + calm + `}]}`, `{"InOrder": [` + calm + `}, ` + angry + `}]}`,
			"anyone: state to Calm; then anyone: state to Angry | step 1 was met at 3 s step 2 did not follow (anyone: state to Angry): 1.0 s npc: state"},
		{"a step's time counts from the step before", `{"InOrder": [` + angry + `}, ` + calm + `, "Within": 2}]}`,
			`{"InOrder": [` + angry + `}, ` + calm + `, "Within": 1.9}]}`, "step 2 did not follow"},
		{"a later match of the step before will do", `{"InOrder": [{"Event": "damage"}, {"Event": "damage", "Amount": 30, "Within": 1}]}`,
			`{"InOrder": [{"Event": "damage"}, {"Event": "damage", "After": 2.1}]}`, "step 2 did not follow"},
		{"one event meets one step", `{"InOrder": [{"Event": "damage"}, {"Event": "damage"}, {"Event": "damage"}]}`,
			`{"InOrder": [{"Event": "log"}, {"Event": "log"}]}`, "step 2 did not follow"},
		{"a distance in an order", `{"InOrder": [` + calm + `}, {"Who": "ada", "Near": "npc", "Distance": [40, 60]}]}`,
			`{"InOrder": [{"Who": "ada", "Near": "npc", "Distance": [40, 60]}, ` + calm + `}]}`, "step 1 was met at 4 s step 2 did not follow"},
	} {
		t.Run(tt.rule, func(t *testing.T) {
			_, r := testkit.Run(t, files, play+tt.met+", "+tt.unmet+"]}", scenario.Options{})
			met, unmet := r.Verdicts[0], r.Verdicts[1]
			if !met.Met || unmet.Met || r.Passed() {
				t.Errorf("want only the first met: %+v", r.Verdicts)
			}
			wantIn(t, unmet.Expected+" | "+strings.Join(unmet.Instead, " "), tt.want)
		})
	}
}

func TestAFailureListsOnlyTheFirstEvents(t *testing.T) {
	_, r := testkit.Run(t, files, `{"Duration": 1, "NPCs": [{"Role": "Dummy", "Count": 25}], "Expect": [{"Event": "spawn", "Never": true}]}`, scenario.Options{})
	if got := r.Verdicts[0].Instead; len(got) != 11 || got[10] != "and 15 more" {
		t.Errorf("got %q", got)
	}
}

func wantRefused(t *testing.T, text, want string) {
	t.Helper()
	if _, err := load(t, text); err == nil {
		t.Errorf("it loads, and should say %q", want)
	} else {
		wantIn(t, err.Error(), want)
	}
}

func TestWhatCouldNeverMatchIsRefused(t *testing.T) {
	for _, tt := range [][2]string{
		{`{"Event": "deth"}`, `there is no event "deth"`},
		{`{"Event": "death", "Who": "nbc"}`, `nobody in the scenario is called "nbc"`},
		{`{"Event": "death", "By": "npc#1"}`, `nobody in the scenario is called "npc#1"`},
		{`{"Who": "npc", "Near": "bob", "Distance": 1}`, `nobody in the scenario is called "bob"`},
		{`{"Event": "state", "Who": "npc", "To": "Angry.Vary"}`, `npc has no state "Angry.Vary"`},
		{`{"Event": "state", "Who": "ada", "To": "Angry"}`, `ada has no state "Angry"`},
		{`{"Event": "death", "Amount": 3}`, `the event "death" has no amount`},
		{`{"Who": "npc", "Near": "ada", "Distance": 1, "Health": 3}`, "health is a field of an event, and this expectation has no Event"},
		{`{"Event": "done", "Who": "npc"}`, `the event "done" is about nobody`},
		{`{"Event": "final", "Within": 2}`, "comes at the end, which is second 5"},
		{`{"Who": "npc"}`, "an expectation needs an Event"},
		{`{"Event": "death", "Near": "ada"}`, "Near and Distance go together"},
		{`{"Event": "death", "Near": "ada", "Distance": -1}`, "a Distance cannot be below 0"},
		{`{"Event": "death", "After": 3, "Within": 2}`, "nothing can be both after 3 s and within 2 s"},
		{`{"Event": "death", "After": 6}`, "the scenario ends at second 5"},
		{`{"Event": "death", "Count": 1.5}`, "nothing happens 1.5 times"},
		{`{"Event": "death", "Count": 1, "Never": true}`, "Never and Count cannot be used together"},
		{`{"Event": "damage", "Amount": [9, 1]}`, "Amount must go from the smaller to the larger"},
		{`{"Event": "action", "Attributes": [1]}`, "Attributes must be an object"},
		{`{"Event": "death", "Nevr": true}`, `has no key "Nevr"`},
		{`{"InOrder": []}`, "InOrder stands alone"},
		{`{"InOrder": [{"Event": "death"}], "Never": true}`, "InOrder stands alone"},
		{`{"InOrder": [{"Event": "death", "Never": true}]}`, "it takes no Never or Count"},
	} {
		t.Run(tt[0], func(t *testing.T) { wantRefused(t, play+tt[0]+"]}", tt[1]) })
	}
}

func TestBadCastsAndScriptsAreRefused(t *testing.T) {
	const script = `"NPCs": [{"Name": "npc", "Role": "Dummy", "Flock": "Trio"}], "Script": [{"Second": 1, `
	for _, tt := range [][2]string{
		{`"NPCs": [{"Role": "Dummy", "Count": 5000001}]`, "the limit of 5,000,000 NPCs"},
		{`"NPCs": [{"Role": "Dummy", "Count": 2000000, "Flock": "Trio"}]`, "the limit of 5,000,000 NPCs"},
		{`"NPCs": [{"Role": "Dummy", "Count": 3000000}, {"Role": "Bell", "Count": 3000000}]`, "the limit of 5,000,000 NPCs"},
		{`"NPCs": [{"Role": "Dummy"}], "Players": [{"Name": "dummy"}]`, `two entries are called "dummy"`},
		{`"Players": [{"Name": "a#1"}]`, "a Name cannot have #"},
		{`"Players": [{"Name": ""}]`, "Name must not be empty"},
		{`"NPCs": [{"Name": "x"}]`, `needs "Role"`},
		{`"NPCs": [{"Role": "Dummy", "Flock": "Duo"}]`, `"Duo"`},
		{`"NPCs": [{"Role": "Dummy", "At": [1e99, 0, 0]}]`, "a place must be within"},
		{`"Map": "Atlantis"`, `"Atlantis"`},
		{`"DayLength": 0`, "DayLength must be above 0"},
		{script + `"Do": "Hti"}]`, `a step cannot "Hti"`},
		{script + `"Do": "Hit"}]`, `Hit needs "Target"`},
		{script + `"Do": "Hit", "Target": "npc#4"}]`, `nobody in the scenario is called "npc#4"`},
		{script + `"Do": "Hit", "Target": "npc", "Speed": 1}]`, "Hit takes no Speed"},
		{script + `"Do": "Move", "Who": "npc", "To": [1, 0, 0]}]`, "only a player can Move"},
		{script + `"Do": "Drop", "Item": "Ring"}]`, `Drop needs "Who" or "At"`},
		{script + `"Do": "Drop", "Item": "Ring", "Who": ""}]`, `nobody in the scenario is called ""`},
		{script + `"Do": "SetTime", "To": "25:00"}]`, "is not a time of day"},
	} {
		t.Run(tt[1], func(t *testing.T) { wantRefused(t, "{"+tt[0]+"}", tt[1]) })
	}
}
