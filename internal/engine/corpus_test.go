package engine_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/world"
)

const seeds = 10

func TestTheBaseGamesWolfHunts(t *testing.T) {
	const text = `{
		"Duration": 30,
		"NPCs": [{"Name": "wolf", "Role": "Wolf_Black", "LookAt": [5, 0, 0]}],
		"Players": [{"Name": "ada", "At": [5, 0, 0], "Health": 1000}],
		"Expect": [
			{"Event": "spawn", "Who": "wolf", "Health": 103},
			{"InOrder": [
				{"Event": "state", "Who": "wolf", "From": "Idle", "To": "Alerted", "Within": 2},
				{"Event": "state", "Who": "wolf", "From": "Alerted", "To": "Combat"},
				{"Event": "damage", "Who": "ada", "By": "wolf", "Within": 5},
			]},
			{"Event": "damage", "Who": "ada", "Count": [3, 15]},
		]}`
	testkit.Expect(t, nil, text, seeds, testkit.Base(t))
	events, _ := testkit.Run(t, nil, text, scenario.Options{}, testkit.Base(t))
	for _, e := range events {
		if e.Kind == world.DamageEvent && (e.Amount < 24.3 || e.Amount > 29.7) {
			t.Errorf("a bite took %v, want 24.3 to 29.7", e.Amount)
		}
	}
}

func TestALoneWolfGoesHome(t *testing.T) {
	testkit.Expect(t, nil, `{
		"Duration": 90,
		"NPCs": [{"Name": "wolf", "Role": "Wolf_Black", "LookAt": [5, 0, 0]}],
		"Players": [{"Name": "ada", "At": [5, 0, 0], "Health": 1000}],
		"Script": [{"Second": 6, "Who": "ada", "Do": "Move", "To": [155, 0, 0], "Speed": 7}],
		"Expect": [{"InOrder": [
			{"Who": "wolf", "Near": [0, 0, 0], "Distance": [30, 100]},
			{"Event": "state", "Who": "wolf", "To": "ReturnHome"},
			{"Who": "wolf", "Near": [0, 0, 0], "Distance": 9},
		]}]}`, seeds, testkit.Base(t))
}

// The player crouches just out of an idle wolf's sight, so only the one that is hit notices.
func TestAHitReachesThePackByItsMessage(t *testing.T) {
	base := testkit.Base(t)
	roused := func(files testkit.Files) (count int) {
		files["Server/NPC/Flocks/Five.json"] = `{"Size": [5, 5]}`
		events, _ := testkit.Run(t, files, `{
			"Duration": 1.8,
			"NPCs": [{"Name": "pack", "Role": "Wolf_Black", "Flock": "Five", "LookAt": [11, 0, 0]}],
			"Players": [{"Name": "ada", "At": [11.1, 0, 0], "Crouching": true}],
			"Script": [{"Second": 1.5, "Who": "ada", "Do": "Hit", "Target": "pack#1"}]}`, scenario.Options{}, base)
		for _, e := range events {
			if e.Kind == world.StateEvent && e.From == "Idle.Default" && strings.HasPrefix(e.To, "Combat.") {
				count++
			}
		}
		return count
	}
	if got := roused(testkit.Files{}); got != 5 {
		t.Errorf("%d wolves of 5 went into combat", got)
	}
	template, err := os.ReadFile(filepath.Join(base.Place, "Server/NPC/Roles/_Core/Templates/Template_Predator.json"))
	if err != nil {
		t.Fatal(err)
	}
	mute := strings.ReplaceAll(string(template), `"FlockBeacon"`, `"Nothing"`)
	if got := roused(testkit.Files{"Template_Predator": mute}); got != 1 {
		t.Errorf("without FlockBeacon %d wolves went into combat, want only the one that was hit", got)
	}
}

func TestASheepThatIsHitFlees(t *testing.T) {
	for _, second := range []string{"0", "1.5", "2"} {
		testkit.Expect(t, nil, `{
			"Duration": 10,
			"NPCs": [{"Name": "sheep", "Role": "Sheep"}],
			"Players": [{"Name": "ada", "At": [10, 0, 0]}],
			"Script": [{"Second": `+second+`, "Who": "ada", "Do": "Hit", "Target": "sheep"}],
			"Expect": [
				{"Event": "state", "Who": "sheep", "To": "Flee", "Within": 3},
				{"Event": "final", "Who": "sheep", "Near": "ada", "Distance": [18, 30]},
			]}`, seeds, testkit.Base(t))
	}
}

func TestAZombieHitsByTheFallbackAttack(t *testing.T) {
	testkit.Expect(t, nil, `{
		"Duration": 20,
		"NPCs": [{"Name": "zombie", "Role": "Zombie", "LookAt": [10, 0, 0]}],
		"Players": [{"Name": "ada", "At": [10, 0, 0], "Health": 1000}],
		"Expect": [
			{"InOrder": [
				{"Who": "zombie", "Near": "ada", "Distance": 1.5},
				{"Event": "damage", "Who": "ada", "By": "zombie", "Amount": 18},
			]},
			{"Event": "damage", "Amount": [0, 17.99], "Never": true},
			{"Event": "damage", "Amount": [18.01, 1000], "Never": true},
		]}`, seeds, testkit.Base(t))
}

func TestASheepIsShornOnceADay(t *testing.T) {
	testkit.Expect(t, nil, `{
		"Duration": 8,
		"NPCs": [{"Name": "sheep", "Role": "Sheep"}],
		"Players": [{"Name": "ada", "At": [0, 0, 5], "Crouching": true}],
		"Script": [
			{"Second": 2, "Who": "ada", "Do": "Interact", "Target": "sheep", "Context": "Shear"},
			{"Second": 3, "Who": "ada", "Do": "Interact", "Target": "sheep", "Context": "Shear"},
		],
		"Expect": [
			{"Event": "drop", "Who": "sheep", "Item": "*Wool", "Within": 2.5},
			{"Event": "drop", "Who": "sheep", "After": 2.5, "Never": true},
			{"Event": "refuse", "Who": "sheep", "After": 3},
		]}`, seeds, testkit.Base(t))
}
