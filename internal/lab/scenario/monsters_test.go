package scenario_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/testkit"
)

const beast = `"level": 3, "nature": "hostile", "xp": 30, "bodyFamily": "quadruped", "reactionSet": "beast", "hitMaterial": "hide",
	"basicAttack": {"damage": 1}, "abilities": [
	{"id": "stomp", "shape": "circle", "radius": 4, "telegraphS": 1.5, "damage": 5, "cooldownS": 4},
	{"id": "charge", "shape": "line", "length": 8, "width": 2, "telegraphS": 1.5, "damage": 5, "cooldownS": 6}]`

var wilds = testkit.Files{
	"Dummy":          files["Dummy"],
	"Maps/Cave.json": `{}`,
	"Monsters/bestiary.json": `{"monsters": [{"id": "boar", "hp": 50, "size": "medium", "weightClass": "medium", ` + beast + `},
		{"id": "king", "hp": 1000, "size": "boss", "weightClass": "massive", ` + beast + `, "boss": {
			"phases": [{"id": "calm"}, {"id": "wrath", "hp": 50, "summons": [{"monster": "boar", "count": 2}]}],
			"break": {"pressure": 60}, "arena": {"map": "Cave", "at": [100, 0, 0], "radius": 20}}}]}`,
}

func TestARaid(t *testing.T) {
	_, r := testkit.Run(t, wilds, `{"Duration": 40, "Map": "Cave", "NPCs": [{"Monster": "king"}],
		"Players": [{"Name": "raider", "At": [108, 0, 0], "Count": 5, "Spread": 2, "Bot": {"Do": "Fight", "Weight": ["light", "heavy"]}}],
		"Expect": [
			{"Event": "spawn", "Monster": "king", "Level": 3, "Elite": false, "Near": [100, 0, 0], "Distance": 0},
			{"Event": "telegraph", "Ability": "stomp", "Shape": "circle", "Radius": 4},
			{"Event": "telegraph", "Ability": "stomp", "Radius": 5, "Never": true},
			{"Event": "cast-end", "Outcome": "finished", "Cooldown": [4, 6]},
			{"Event": "reaction", "By": "raider#5", "Hit": "heavy", "Reaction": "flinch", "CombatState": "broken", "Material": "hide"},
			{"Event": "phase", "From": "calm", "To": "wrath", "Count": 1},
			{"Event": "state", "Who": "king", "To": "Combat.Broken"},
			{"Event": "xp", "Who": "raider", "Monster": "king", "Count": 5}]}`, scenario.Options{})
	text := summary(t, r)
	if !r.Passed() {
		t.Fatal(text)
	}
	wantIn(t, text, "king enters the phase wrath", "king is broken for 6 s", "king casts charge at raider#", "king wrath 1 -", "Player XP Telegraphs dodged Not dodged raider")
}

func TestStepsForBotsAndThreat(t *testing.T) {
	testkit.Expect(t, wilds, `{"Duration": 12, "NPCs": [{"Role": "Dummy"}, {"Monster": "boar", "At": [300, 0, 0], "Elite": true}],
		"Players": [{"Name": "ada", "At": [4, 0, 0]}, {"Name": "bo", "At": [320, 0, 0]}],
		"Script": [{"Second": 2, "Who": "ada", "Do": "SetBot", "To": {"Do": "Fight", "Target": "dummy", "Range": 9}},
			{"Second": 5, "Who": "ada", "Do": "SetBot", "To": "Stop"},
			{"Second": 3, "Who": "bo", "Do": "AddThreat", "Target": "boar", "Amount": 5}, {"Second": 5, "Who": "bo", "Do": "Remove"}],
		"Expect": [{"Event": "damage", "Who": "dummy", "By": "ada", "Count": 3}, {"Event": "spawn", "Elite": true, "Count": 1},
			{"Event": "target", "Who": "boar", "Target": "bo", "After": 3, "Within": 3.5}, {"Event": "leash", "Cause": "gone"}]}`, 1)
}

func TestWhatCannotBeInAFight(t *testing.T) {
	const cast = `"Map": "Cave", "NPCs": [{"Monster": "boar", "Name": "pig"}, {"Monster": "king"}, {"Role": "Dummy"}], "Players": [{"Name": "ada", "Count": 2}], `
	expect := func(keys string) string { return cast + `"Expect": [{` + keys + `}]` }
	plays := func(bot string) string { return `"Players": [{"Name": "ada", "Bot": ` + bot + `}]` }
	for _, tt := range [][2]string{
		{expect(`"Event": "state", "Who": "pig", "To": "Fight"`), `pig has no state "Fight"`},
		{expect(`"Event": "cast", "Ability": "stamp"`), `has no ability "stamp"`},
		{expect(`"Event": "damage", "By": "dummy", "Ability": "stomp"`), `dummy has no ability`},
		{expect(`"Event": "telegraph", "Ability": "stomp", "Shape": "line"`), `no stomp telegraph of the shape "line"`},
		{expect(`"Event": "phase", "To": "fury"`), `has no phase "fury"`},
		{expect(`"Event": "phase", "Who": "pig"`), "needs a boss with phases"},
		{expect(`"Event": "leash", "Who": "dummy"`), "needs a monster"},
		{expect(`"Event": "leash", "Cause": "bored"`), `no cause "bored"`},
		{expect(`"Event": "cast-end", "Outcome": "hit"`), `no outcome "hit"`},
		{expect(`"Event": "reaction", "Reaction": "wince"`), `no reaction "wince"`},
		{expect(`"Event": "spawn", "Who": "pig", "Elite": true`), "Elite is not true of pig"},
		{expect(`"Event": "xp", "Who": "pig"`), "the player who earns it"},
		{expect(`"Event": "death", "Cause": "wipe"`), "has no cause"},
		{expect(`"Event": "death", "Who": "ada#3"`), "nobody in the scenario"},
		{cast + `"Script": [{"Second": 1, "Who": "ada", "Do": "AddThreat", "Target": "dummy", "Amount": 1}]`, "only a monster keeps threat"},
		{cast + `"Script": [{"Second": 1, "Who": "pig", "Do": "SetBot", "To": "Kite"}]`, "only a player"},
		{`"NPCs": [{"Monster": "king"}]`, "is on the map Cave"},
		{plays(`"Fihgt"`), `a bot cannot "Fihgt"`},
		{plays(`3`), "a bot is the name of a tactic"},
		{plays(`{"Do": "Dodge", "Damage": 1}`), "Dodge takes no Damage"},
		{plays(`{"Do": "Fight", "Target": "elk"}`), "nobody in the scenario"},
		{plays(`{"Do": "Fight", "Weight": ["light", 2]}`), "a weight is"},
		{plays(`{"Do": "Hide", "Teleport": true}`), `Teleport needs "To"`},
	} {
		pack := testkit.Files{"Scenarios/Test.json": "{" + tt[0] + "}"}
		maps.Copy(pack, wilds)
		c := testkit.Open(t, pack)
		if _, err := scenario.Load(c, c.Scenarios()[0]); err == nil || !strings.Contains(err.Error(), tt[1]) {
			t.Errorf("%s\ngives %v, want %q", tt[0], err, tt[1])
		}
	}
}

func TestMonstersWithoutAPlayerAreWarnedOf(t *testing.T) {
	_, r := testkit.Run(t, wilds, `{"Duration": 1, "NPCs": [{"Monster": "boar"}]}`, scenario.Options{})
	if warnings := r.Scenario.Warnings(); len(warnings) != 1 || !strings.Contains(warnings[0].Message, "sleep") {
		t.Errorf("the warnings are %v", warnings)
	}
}
