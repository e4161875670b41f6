package why

import (
	"testing"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/testkit"
)

// The lines of these files are in what the tests want.
var guards = testkit.Files{
	"Template": testkit.Role(`"Parameters": {"Sight": {"Value": 4},
		"Hearing": {"Value": 3}},
		"StartState": "Idle", "Instructions": [
		{"Sensor": {"Type": "State", "State": "Idle"}, "Instructions": [
			{"Sensor": {"Type": "Player", "Range": {"Compute": "Sight"}}, "Actions": [{"Type": "State", "State": "Alert"}]},
			{"Sensor": {"Type": "Mob", "Range": {"Compute": "Hearing * 2"}, "Filters": [{"Type": "Attitude", "Attitudes": ["Hostile"]}]}, "Actions": [{"Type": "State", "State": "Flee"}]},
			{"Sensor": {"Type": "OnGround"}, "Actions": [{"Type": "Nothing"}]},
			{"Sensor": {"Type": "Leash", "Range": {"Compute": "Hearing"}}, "Actions": [{"Type": "State", "State": "Home"}]}]},
		{"Sensor": {"Type": "State", "State": "Alert"}, "ActionsBlocking": true, "Actions": [{"Type": "Timeout", "Delay": [2, 2]}, {"Type": "State", "State": "Warn"}]},
		{"Sensor": {"Type": "State", "State": "Warn"}, "Instructions": [{"Sensor": {"Type": "Damage"}, "Actions": [{"Type": "State", "State": "Combat"}]}]},
		{"Sensor": {"Type": "State", "State": "Combat"}, "Instructions": [{"Sensor": {"Type": "Damage"}, "Actions": [{"Type": "State", "State": "Idle"}]}]},
		{"Sensor": {"Type": "State", "State": "Flee"}, "Actions": [{"Type": "State", "State": "Idle"}]},
		{"Sensor": {"Type": "State", "State": "Home"}, "Actions": [{"Type": "State", "State": "Idle"}]}],
		"StateTransitions": [{"States": [{"From": ["Warn"], "To": ["Combat"]}], "Actions": [{"Type": "Timeout", "Delay": [1, 1]}]}]`),
	"Guard": `{"Type": "Variant", "Reference": "Template",
		"Modify": {"Sight": 10}}`,
	"Post": testkit.Role(`"SpawnLockTime": 1, "DeathAnimationTime": 2, "Instructions": [
		{"Continue": true, "Sensor": {"Type": "Any", "Once": true}, "Actions": [{"Type": "Nothing"}]},
		{"Sensor": {"Type": "Leash", "Range": {"Compute": "randomInRange(100, 200)"}}, "Actions": [{"Type": "Nothing"}]}]`),
}

func TestRoles(t *testing.T) {
	record(t, guards, `{"Duration": 70, "NPCs": [{"Name": "guard", "Role": "Guard", "At": [0, 0, 0]}, {"Name": "mate", "Role": "Guard", "At": [-2, 0, 0]},
		{"Name": "post", "Role": "Post", "At": [-5, 0, 0]}], "Players": [{"Name": "ada", "At": [11.3, 0, 0]}],
		"Script": [{"Second": 3, "Who": "ada", "Do": "Teleport", "To": [10.04, 0, 0]}, {"Second": 5, "Who": "ada", "Do": "Teleport", "To": [9, 0, 0]},
			{"Second": 9, "Who": "ada", "Do": "Hit", "Target": "guard"}, {"Second": 12, "Who": "ada", "Do": "Hit", "Target": "post", "Damage": 500}]}`).answers(t,
		question{"a variant's Modify is where a value was set", "guard", 2, "", "no on Player: nobody passes, and ada comes nearest; ada is 11.3 away, Range is 10 (Template.json:6) Range = 10, by Modify of Sight (Guard.json:2)"},
		question{"a near miss is not rounded away", "guard", 4, "", "ada is 10.04 away, Range is 10"},
		question{"a Compute shows what it reads", "guard", 2, "", "Range = 6, by Compute Hearing * 2 (Template.json:7) Hearing = 3, the default of its parameter (Template.json:3)"},
		question{"a search names who came nearest to passing, and not who is nearest", "guard", 2, "Flee",
			"tested, and failed: no Mob: nobody passes, and post comes nearest; post is 5 away, Range is 6 … no Attitude: the attitude to post is Neutral, Attitudes is [Hostile]"},
		question{"what an earlier match hides is not said to have failed", "guard", 2, "home",
			"never tested, because an earlier instruction matched: yes on OnGround (Template.json:8) Had it been tested, it would have failed: no Leash: it is 0 from its leash point, Range is 3"},
		question{"the chain of states is followed", "guard", 2, "Combat", `Why not Combat? Under the state Warn, which it is not in: State Combat, on Damage (Template.json:11)
			And what would lead to Warn? Under the state Alert, … And what would lead to Alert? State Alert, on Player (Template.json:6) … ada is 11.3 away`},
		question{"a blocking list is on its way", "guard", 6, "Warn", "another action has the turn: wait Timeout: 1 s are left, Delay is [2, 2]"},
		question{"the entry has the numbers of its own tick", "guard", 6, "", "It went from Idle.Default to Alert.Default at 5 s … ada is 9 away, Range is 10 … does State Alert"},
		question{"the entry names the wait", "guard", 8, "", "to Warn.Default at 7… does Timeout: its time was up; Delay is [2, 2]"},
		question{"a transition takes the place of the instructions", "guard", 9.5, "", "ada has hurt it … It is in a transition … yes StateTransition … wait Timeout"},
		question{"and is why nothing was tested", "guard", 9.5, "Idle", "never tested, because a transition runs"},
		question{"an old entry is not searched for", "guard", 65, "", "It has been in Combat since before 30 s"},
		question{"the state that it is in", "guard", 2, "Idle", "Why not Idle? That is just what it is at."},
		question{"a spawn lock gives way to the first turn", "post", 0.5, "", "no turn in this tick: … SpawnLockTime is 1. What follows is about its nearest turn, at 1 s … yes always"},
		question{"Once is told from a failed test", "post", 2, "", "no always, and goes on: its sensor has Once"},
		question{"a draw is the NPC's own", "post", 2, "", "Range = 1….…, by Compute randomInRange(100, 200), drawn for this NPC"},
		question{"a corpse", "post", 13, "", "It is dead: ada killed it at 12 s"},
		question{"one that has gone", "post", 16, "", "it left the world at 14… s: ada killed it"},
		question{"a slip in a name", "guarb", 2, "", `error: no NPC is called "guarb" at 2 s; did you mean "guard"?`},
		question{"a slip in a state", "guard", 2, "Combta", `error: … did you mean "Combat"?`},
		question{"a player", "ada", 2, "", "error: … is a player"},
		question{"past the end", "guard", 71, "", "error: the recording runs from 0 s to 70 s"},
		question{"the very end is its last tick", "guard", 70, "", "(tick 2099)"},
	)
}

func TestFarFromPlayers(t *testing.T) {
	r := record(t, guards, `{"Duration": 3, "WakeRadius": 200, "DetailRadius": 20, "Players": [{"Name": "ada", "At": [0, 0, 0]}],
		"NPCs": [{"Name": "far", "Role": "Guard", "At": [90, 0, 0]}, {"Name": "lost", "Role": "Guard", "At": [300, 0, 0]}]}`)
	r.answers(t, question{"asleep", "lost", 2, "Alert", "it is asleep: the nearest player, ada, is 300 away, WakeRadius is 200. Why not Alert? … had no turn"})
	turns := map[int64]int{}
	for tick := int64(60); tick < 68; tick++ {
		a, err := Ask(r.Recording, r.content, Question{Who: "far", Tick: tick}, 1)
		if err != nil || len(a.Minds) != 1 || a.Turn.Tick > tick || (a.Absence == nil) != (a.Turn.Tick == tick) {
			t.Fatalf("tick %d: %+v, %v", tick, a, err)
		}
		if a.Absence != nil && a.Absence.Says != "it takes one turn in 8 ticks: the nearest player, ada, is 90 away, DetailRadius is 20" {
			t.Error(a.Absence.Says)
		}
		turns[a.Turn.Tick]++
	}
	if len(turns) > 2 {
		t.Errorf("the nearest turns are %v", turns)
	}
}

func TestAFaultIsTheSameWhenTraced(t *testing.T) {
	fuse := role.DefineSensor("Fuse", "Fails.", func(*role.Attrs) role.Sensor {
		return func(n *role.NPC) bool {
			if n.Age > 30 {
				panic("it blew")
			}
			return false
		}
	})
	files := testkit.Files{"Scenarios/Test.json": `{"Duration": 3, "NPCs": [{"Name": "bomb", "Role": "Bomb"}]}`,
		"Bomb": testkit.Role(`"StartState": "Idle", "Instructions": [{"Sensor": {"Type": "State", "State": "Idle"}, "Instructions": [
			{"Sensor": {"Type": "Fuse"}, "Actions": [{"Type": "State", "State": "Idle"}]}]}]`)}
	c, err := content.Open(content.Options{Packs: []content.Source{{Place: "pack", Files: files.FS()}}, Plugins: []*schema.Builder{fuse}})
	if err != nil {
		t.Fatal(err)
	}
	recordOn(t, c).answers(t,
		question{"a builder without words", "bomb", 0.5, "", "no on Fuse (Bomb.json:3)"},
		question{"in its tick", "bomb", 1, "", "stood down after a fault at 1 s: it blew"},
		question{"later", "bomb", 2.5, "", "stood down after a fault at 1 s: it blew"})
}

func TestAStateEvaluatorShowsItsScores(t *testing.T) {
	record(t, testkit.Files{"Moody": testkit.Role(`"StartState": "Idle", "StateEvaluator": {"Options": [
		{"State": "Idle", "Conditions": [{"Type": "Randomiser", "MinValue": 0.2, "MaxValue": 0.2}]},
		{"State": "Nap", "Conditions": [{"Type": "Randomiser", "MinValue": 0.7, "MaxValue": 0.7}]}]},
		"Instructions": [{"Sensor": {"Type": "State", "State": "Idle"}, "Actions": [{"Type": "Nothing"}]}, {"Sensor": {"Type": "State", "State": "Nap"}, "Actions": [{"Type": "Nothing"}]}]`)},
		`{"Duration": 3, "NPCs": [{"Name": "cat", "Role": "Moody"}]}`).answers(t,
		question{"as a route and as a cause", "cat", 2, "Idle", "Why not Idle? StateEvaluator … Idle scores 0.2; Nap scores 0.7 … to Nap.Default at 0 s does StateEvaluator"})
}

func TestTheGamesRoles(t *testing.T) {
	record(t, nil, `{"Duration": 8, "NPCs": [{"Name": "wolf", "Role": "Wolf_Black", "At": [0, 0, 90]}, {"Name": "knight", "Role": "Skeleton_Burnt_Praetorian", "At": [0, 0, 0]}],
		"Players": [{"Name": "ada", "At": [3, 0, 0], "Health": 5000}, {"Name": "bo", "At": [30, 0, 90]}]}`, testkit.Base(t)).answers(t,
		question{"a value comes through a component and a template", "wolf", 2, "Combat", "And what would lead to Alerted? … bo comes nearest … by Modify of ViewRange (Wolf_Black.json:"},
		question{"a combat evaluator out of a fight", "knight", 1.5, "", "does CombatActionEvaluator: it works only in Combat"})
}
