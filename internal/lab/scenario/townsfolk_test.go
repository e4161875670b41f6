package scenario_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/testkit"
)

var village = testkit.Files{
	"Locations/All.json": `{"Locations": [{"LocationId": "location.home", "At": [0, 0, 0]}, {"LocationId": "location.shop", "At": [12, 0, 4]},
		{"LocationId": "location.loft", "At": [0, 0, 0], "Map": "Barn"}]}`,
	"Maps/Rock.json": `{"Fill": [{"From": [11, 0, 3], "To": [13, 3, 5], "Block": "Stone"}]}`,
	"Maps/Barn.json": `{}`,
	"Schedules/Asha.json": `{"ScheduleId": "schedule.asha", "NpcId": "npc.merchant.asha", "Fallback": {"LocationId": "location.home"},
		"Blocks": [{"BlockId": "block.work", "Activity": "Work", "LocationId": "location.shop", "StartTime": "08:00", "EndTime": "17:00"}],
		"DayPatterns": [{"RuleId": "pattern.ill", "Facts": "ill", "Suppress": "*"}, {"RuleId": "pattern.rest", "Days": "Sunday", "Suppress": "*"}],
		"SocialRules": [{"RuleId": "social.tea", "Participants": "npc.bo", "MinFriendship": 5, "LocationId": "location.home", "StartTime": "noon", "EndTime": "2 pm"}],
		"Interruptions": [{"InterruptionId": "interruption.bell", "Activity": "Custom", "Animation": "Cheer", "Minutes": 3}]}`,
	"Schedules/Bo.json": `{"ScheduleId": "schedule.bo", "NpcId": "npc.bo",
		"Blocks": [{"BlockId": "block.rest", "Activity": "Idle", "LocationId": "location.home", "StartTime": "00:00", "EndTime": "24:00"}]}`,
	"Schedules/Cat.json": `{"ScheduleId": "schedule.pets.cat", "NpcId": "npc.cat",
		"Blocks": [{"BlockId": "block.nap", "Activity": "Sleep", "LocationId": "location.loft", "StartTime": "00:00", "EndTime": "24:00"}]}`,
	"Dummy": files["Dummy"],
}

const asha = `"NPCs": [{"Schedule": "schedule.asha"}, {"Schedule": "npc.bo"}]`

func TestScenariosDriveTownsfolk(t *testing.T) {
	for name, text := range map[string]string{
		"the start": asha + `, "Date": "Spring 2", "Friendships": [{"Between": ["asha", "npc.bo"], "Level": 5}], "Expect": [
			{"Event": "spawn", "Who": "asha", "Schedule": "schedule.asha", "Near": [0, 0, 0], "Distance": 1},
			{"Event": "block", "Block": "block.social.tea", "Within": 0, "Count": 2}]`,
		"a date and facts": asha + `, "Date": "Sunday", "Facts": "ill", "Script": [{"Second": 5, "Do": "SetDate", "To": "Monday"},
			{"Second": 10, "Do": "SetFact", "Fact": "Ill", "To": false}], "Expect": [
			{"Event": "block", "Block": "block.work", "After": 10, "Within": 10}, {"Event": "block", "Block": "block.work", "Count": 1},
			{"Event": "final", "Who": "asha", "Block": "block.work", "Location": "location.shop"}]`,
		"friendship": asha + `, "Script": [{"Second": 5, "Do": "SetFriendship", "Between": ["bo", "asha"], "To": 5}],
			"Expect": [{"Event": "activity", "Who": "bo", "Step": "Socialise", "After": 8}]`,
		"interruptions": asha + `, "Script": [{"Second": 1, "Who": "*", "Do": "Interrupt", "Interruption": "interruption.bell"},
			{"Second": 9, "Who": "bo", "Do": "EndInterruption"}], "Players": [{"Name": "ada"}], "Expect": [
			{"Event": "activity", "Who": "asha", "Animation": "Cheer"}, {"Event": "resume", "Who": "asha", "After": 4, "Within": 4},
			{"Event": "resume", "Who": "bo", "Interruption": "interruption.bell", "After": 9, "Within": 9}]`,
		"distance": `"Time": "07:30", "WakeRadius": 20, "NPCs": [{"Name": "a", "Schedule": "schedule.asha", "Count": 3}, {"Name": "b", "Schedule": "schedule.asha", "Watched": true}],
			"Expect": [{"Event": "block", "Who": "a", "After": 1, "Never": true}, {"Event": "block", "Who": "b", "Block": "block.work"},
			{"Event": "final", "Block": "block.work", "Near": [12, 0, 4], "Distance": 2, "Count": 4}]`,
		"holding still": `"Time": "07:30", "NPCs": [{"Name": "a", "Schedule": "schedule.asha", "At": [-5, 0, 0], "DryRun": true}, {"Name": "b", "Schedule": "schedule.asha"}],
			"Script": [{"Second": 0, "Who": "b", "Do": "SuppressCommands"}], "Expect": [{"Event": "depart", "Never": true}, {"Event": "suppress", "Who": "b"}]`,
		"a role from the scenario": `"NPCs": [{"Schedule": "schedule.asha", "Role": "Dummy"}], "Script": [{"Second": 1, "Do": "Hit", "Target": "asha", "Who": "ada"}],
			"Players": [{"Name": "ada"}], "Expect": [{"Event": "spawn", "Role": "Dummy", "Schedule": "schedule.asha"},
			{"Event": "interrupt", "Interruption": "interruption.role", "Block": "block.work"}, {"Event": "final", "State": "Angry", "Block": "block.work"}]`,
		"a pattern": `"Map": "Barn", "NPCs": [{"Schedule": "*"}, {"Name": "tom", "Schedule": "schedule.pets.cat"}],
			"Expect": [{"Event": "spawn", "Count": 3}, {"Event": "spawn", "Who": "bo"}, {"Event": "spawn", "Who": "tom"}]`,
	} {
		t.Run(name, func(t *testing.T) { testkit.Expect(t, village, "{"+text+"}", 1) })
	}
}

func TestFaultsAboutTownsfolkAreRefused(t *testing.T) {
	for words, text := range map[string]string{
		`did you mean "schedule.asha"`:      `"NPCs": [{"Schedule": "schedule.ahsa"}]`,
		`no schedule fits "x*"`:             `"NPCs": [{"Schedule": "x*"}]`,
		`needs "Role", "Schedule" or`:       `"NPCs": [{"Name": "a"}]`,
		`add "Map": "Barn"`:                 `"NPCs": [{"Schedule": "npc.cat"}]`,
		"nobody can stand at location.shop": asha + `, "Map": "Rock"`,
		"Spring has 28 days":                asha + `, "Date": "Spring 29"`,
		`"cy" is not one NPC`:               asha + `, "Friendships": [{"Between": ["asha", "cy"], "Level": 1}]`,
		"is for NPCs with a schedule":       `"NPCs": [{"Role": "Dummy"}], "Script": [{"Second": 1, "Who": "Dummy", "Do": "DryRun"}]`,
		`there is no location "location.x`:  asha + `, "Script": [{"Second": 1, "Who": "bo", "Do": "Interrupt", "Interruption": "interruption.a", "Location": "location.x"}]`,
		`bo has no block "block.work"`:      asha + `, "Expect": [{"Event": "block", "Who": "bo", "Block": "block.work", "Never": true}]`,
		`never goes to "location.loft"`:     asha + `, "Expect": [{"Event": "arrive", "Location": "location.loft", "Never": true}]`,
		"the script sends no interruption":  asha + `, "Expect": [{"Event": "resume", "Interruption": "interruption.bell", "Never": true}]`,
		`there is no step "Works"`:          asha + `, "Expect": [{"Event": "activity", "Step": "Works", "Never": true}]`,
	} {
		pack := maps.Clone(village)
		pack["Scenarios/Test.json"] = "{" + text + "}"
		c := testkit.Open(t, pack)
		if _, err := scenario.Load(c, c.Scenarios()[0]); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%s: %v", words, err)
		}
	}
}

func TestASummaryTellsTheDay(t *testing.T) {
	_, result := testkit.Run(t, village, `{"Time": "07:30", `+asha+`,
		"Script": [{"Second": 54, "Who": "asha", "Do": "Interrupt", "Interruption": "interruption.bell", "Minutes": 30}]}`, scenario.Options{})
	wantIn(t, summary(t, result), "from 07:30 on Monday, Spring 1, Clear", "30.0 s asha block.work is due at location.shop (08:00)",
		"asha leaves block.work for interruption.bell", "idle 50%, work 40%, interruption.bell 10%")
}

func TestAScenarioIsWarnedOfWhatItChanges(t *testing.T) {
	for words, text := range map[string]string{
		"asha is late for block.work": asha + `, "DayLength": 5`,
		`Spread needs "At"`:           `"NPCs": [{"Schedule": "npc.bo", "Count": 2, "Spread": 3}]`,
	} {
		_, result := testkit.Run(t, village, `{"Duration": 1, `+text+`}`, scenario.Options{})
		if warnings := result.Scenario.Warnings(); len(warnings) != 1 || !strings.Contains(warnings[0].Message, words) {
			t.Errorf("%s: %+v", words, warnings)
		}
	}
}
