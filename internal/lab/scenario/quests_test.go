package scenario_test

import (
	"testing"

	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/testkit"
)

const errands = `{"quests": [
	{"id": "hide", "giver": "npc.ann", "offer": {"choices": ["No", {"text": "Yes", "then": {"accept": true}}]}, "steps": [{"collect": "Hide"},
		{"id": "dusk", "talk": "npc.bo", "dialogue": {"if": {"hours": ["13:00", "20:00"], "has": {"item": "Hide", "count": 3}}, "advance": true, "else": "Later, and with three."}}]},
	{"id": "sly", "giver": "npc.bo", "if": "overheard", "offer": "Psst.", "steps": [{"reach": [30, 0, 30]}]}],
	"speakers": [{"npc": "npc.ann", "greeting": [{"set": "overheard"}, "Oh, I did not see you.", {"clear": "overheard"}]}]}`

const errandCast = `"NPCs": [{"Schedule": "*"}], "Areas": "*", "Time": "11:00", `

func TestABotWaitsFetchesAndWalksAwayAsItMust(t *testing.T) {
	testkit.Expect(t, testkit.Hamlet(errands), `{`+errandCast+`"Duration": 150, "Players": [{"Name": "ada", "Bot": "Quest"}], "Expect": [
		{"Event": "talk-end", "Who": "ann", "Reason": "left"}, {"Event": "quest-end", "Quest": "sly"},
		{"Event": "quest-end", "Quest": "hide", "After": 120}, {"Event": "say", "Text": "Later*", "Never": true}]}`, 3)
	testkit.Expect(t, testkit.Hamlet(errands), `{`+errandCast+`"Players": [{"Name": "ada", "Bot": {"Do": "Quest", "Quests": "s*"}}], "Expect": [
		{"Event": "quest-end", "Quest": "sly"}, {"Event": "quest-start", "Quest": "hide", "Never": true}]}`, 1)
}

func TestAScriptTalks(t *testing.T) {
	testkit.Expect(t, testkit.Hamlet(errands), `{`+errandCast+`"Duration": 9, "Players": [{"Name": "ada", "At": [1, 0, 0]}], "Script": [
		{"Second": 1, "Who": "ada", "Do": "Interact", "Target": "ann"}, {"Second": 2, "Who": "ada", "Do": "Choose", "To": "hide"}, {"Second": 2, "Who": "ada", "Do": "Choose", "To": 2},
		{"Second": 3, "Do": "Drop", "Item": "Hide", "At": [2, 0, 0]}, {"Second": 4, "Who": "ada", "Do": "PickUp"},
		{"Second": 5, "Who": "ada", "Do": "SetQuest", "Quest": "hide", "To": "done"}, {"Second": 6, "Who": "ada", "Do": "SetQuestFlag", "Flag": "overheard"},
		{"Second": 7, "Who": "ada", "Do": "Interact", "Target": "ann"}, {"Second": 7, "Who": "ada", "Do": "Listen"}],
		"Expect": [{"InOrder": [{"Event": "menu", "Choices": ["Hide", "Something*", "Goodbye"]}, {"Event": "quest-step", "Step": "dusk"},
			{"Event": "marker", "Npc": "npc.bo", "Marker": "?"}, {"Event": "marker", "Marker": ""}, {"Event": "marker", "Marker": "!", "Quest": "sly"},
			{"Event": "reveal"}, {"Event": "talk-end", "Reason": "finished"}]}]}`, 1)
}

func TestWhatNoQuestCanBringAboutIsRefused(t *testing.T) {
	for members, want := range map[string]string{
		`"Expect": [{"Event": "quest-end", "Quest": "hid", "Never": true}]`:                             `there is no quest "hid"; did you mean "hide"`,
		`"Expect": [{"Event": "quest-step", "Quest": "sly", "Step": "dusk"}]`:                           `sly has no step "dusk"`,
		`"Expect": [{"Event": "say", "Text": "*dragon*", "Never": true}]`:                               `no line, choice or step has the text`,
		`"Expect": [{"Event": "marker", "Colour": "green"}]`:                                            `colour`,
		`"Script": [{"Second": 1, "Who": "ada", "Do": "SetQuest", "Quest": "hide", "To": "x"}]`:         `hide has no step "x"`,
		`"Script": [{"Second": 1, "Who": "ada", "Do": "Choose", "To": 0}]`:                              `its number from 1`,
		`"Script": [{"Second": 1, "Who": "ada", "Do": "SetBot", "To": {"Do": "Quest", "Quests": "z"}}]`: `there is no quest "z"`,
	} {
		c := testkit.Open(t, testkit.Hamlet(errands))
		_, _ = scenario.Parse(c, "test", `{`+errandCast+`"Players": [{"Name": "ada"}], `+members+`}`) // its faults are in the log
		testkit.Faults(t, c.Diagnostics(), want)
	}
}
