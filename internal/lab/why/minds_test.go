package why

import (
	"testing"

	"github.com/throng/throng/internal/testkit"
)

func TestMonsters(t *testing.T) {
	record(t, nil, `{"Duration": 24, "NPCs": [{"Name": "camel", "Monster": "kharuun", "At": [0, 0, 0]},
		{"Name": "hare", "Monster": "dewhorn_hare", "At": [20, 0, 40]}, {"Name": "boar", "Monster": "orchard_boar", "At": [500, 0, 0]}],
		"Players": [{"Name": "ada", "At": [20, 0, 0], "Health": 9000}],
		"Script": [{"Second": 4, "Who": "ada", "Do": "Teleport", "To": [10, 0, 0]}, {"Second": 3, "Who": "ada", "Do": "Hit", "Target": "hare", "Damage": 5},
			{"Second": 15, "Who": "ada", "Do": "Hit", "Target": "camel", "Damage": 25000}, {"Second": 22, "Who": "ada", "Do": "Teleport", "To": [0, 0, 900]}]}`, valley).answers(t,
		question{"out of range", "camel", 2, "Combat", "no Aggro(14): ada is 20 away, aggroRadius is 14 (kharuun.json:4) aggroRadius = 14 (bosses.json:35)"},
		question{"an ability behind a condition", "camel", 2, "kneel", "UseAbility(kneel) (kharuun.json:9) A node before it in its Sequence was tested, and failed: no Aggro(14)"},
		question{"the fight began with the turn before", "camel", 6, "", "to Combat.… at 4… does Aggro(14): ada is 10 away"},
		question{"an attack is not cut short", "camel", 5.6, "bitter_cud", "the tree does not cut an attack short: does BasicAttack: it began 0.2 s ago… Had it been tested, it would have failed: no UseAbility(bitter_cud): … ready in"},
		question{"a phase", "camel", 6, "sandstorm", "its health is 100%, hp is 65 (bosses.json:49)"},
		question{"an ability of another phase", "camel", 6, "kneel", "it is not for the phase long_march … phases = sandstorm, last_thirst (bosses.json:43)"},
		question{"the leash", "camel", 6, "Return", "the leash … radius is 22; its last progress was … noProgressS is"},
		question{"a change of phase stops the tree", "camel", 16, "", "to Combat.Transition at 15 s: ada had just hit it for 25000 … Its tree did not run: it is in Combat.Transition for"},
		question{"giving up", "camel", 22, "", "to Return.Home at 22 s yes the leash: its last target has left"},
		question{"a neutral one", "hare", 1, "Combat", "it is neutral, and nobody has hit it"},
		question{"its health", "hare", 4, "Flee", "Flee(30%): its health is 91.7%"},
		question{"a sleeper", "boar", 2, "", "it is asleep: the nearest player, ada, is 480 away, WakeRadius is 60"},
		question{"a sub-state without its main state", "hare", 1, "Chase", `error: … did you mean "Combat.Chase"?`},
	)
}

func TestTownsfolk(t *testing.T) {
	record(t, testkit.Files{
		"Locations/All.json": `{"Locations": [{"LocationId": "location.shop", "At": [0, 0, 0]}, {"LocationId": "location.inn", "At": [30, 0, 0]}]}`,
		"Schedules/Bea.json": testkit.Day("bea", `"Role": "Template", "Fallback": {"BlockId": "block.rest", "Activity": "Idle", "LocationId": "location.inn"},
			"Blocks": [<work 8:00-17:00 @shop Idle>, <sweep 11:00-13:00 @shop Idle>,
				<lunch 12:00-13:00 @inn Idle | "Priority": 5>, <stroll 12:00-14:00 @inn Idle>],
			"WeatherRules": [{"RuleId": "weather.rain", "Weather": "Rain", "Blocks": [<shelter 12:00-14:00 @inn Idle>]},
				{"RuleId": "weather.clear", "Weather": "Clear", "Suppress": "block.stroll"}]`),
		"Schedules/Cy.json": testkit.Day("cy", `"Blocks": [<work 0:00-24:00 @shop Idle>]`),
		"Template":          guards["Template"],
	}, `{"Duration": 20, "Time": "12:10", "WakeRadius": 20, "NPCs": [{"Name": "bea", "Schedule": "schedule.bea"}, {"Name": "cy", "Schedule": "schedule.cy"}],
		"Players": [{"Name": "ada", "At": [40, 0, 0]}],
		"Script": [{"Second": 5, "Do": "SetWeather", "To": "Rain"}, {"Second": 10, "Who": "ada", "Do": "Teleport", "To": [33, 0, 0]}]}`).answers(t,
		question{"both minds", "bea", 2, "", `It is 12:12 … does block.lunch: 12:00 to 13:00 … no block.work: it loses, since Priority 5 is above 0 (Bea.json:2) …
			no weather.rain: Weather: needs Rain; it is Clear… Its instructions yes in Idle`},
		question{"a block that lost", "bea", 2, "sweep", "It loses to block.lunch, since Priority 5 is above 0"},
		question{"a rule that failed", "bea", 2, "block.shelter", "weather.rain (Bea.json:4) Its condition was tested, and failed: no weather.rain: Weather: needs Rain; it is Clear"},
		question{"a block that was taken out", "bea", 2, "stroll", "A rule takes it out of the day: yes weather.clear: suppresses block.stroll"},
		question{"the fallback", "bea", 2, "rest", "A block covers this minute: does block.lunch"},
		question{"an input counts in its own tick", "bea", 5, "", "block.shelter since 5 s … does block.shelter: … added by weather.rain"},
		question{"a state of its role", "bea", 2, "Alert", "ada is 10 away, Range is 4"},
		question{"the role has the body", "bea", 11, "", "Its role has the body: the schedule has it only in Idle"},
		question{"a distant one still has its day", "cy", 2, "", "it is distant… ada, is … away, WakeRadius is 20 … does block.work"},
		question{"a slip in a block", "bea", 2, "lunhc", `error: … did you mean "block.lunch"?`},
	)
}
