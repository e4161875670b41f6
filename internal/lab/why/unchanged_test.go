package why

import (
	"fmt"
	"strings"
	"testing"

	"github.com/throng/throng/internal/testkit"
)

// traceThroughout replays with every turn of each NPC traced in full, and then with only its changes of state worded.
func (r tape) traceThroughout(t *testing.T, goals map[string]string) {
	t.Helper()
	for who, not := range goals {
		for _, tick := range []int64{r.First, r.Last - 1} {
			p, err := r.Seek(r.content, r.First, 2)
			if err != nil {
				t.Fatal(err)
			}
			f := follow(p.World, Question{who, tick, not})
			for p.World.Tick() < r.Last {
				events, err := p.Step()
				if err != nil {
					t.Fatal(err)
				}
				f.see(events)
			}
			if f.mistake != nil || tick == r.First && (f.turn == nil || f.goals == nil) {
				t.Errorf("%s was not traced: %v", who, f.mistake)
			}
			if p.Parted != nil || p.Hashes == 0 {
				t.Errorf("tracing %s from tick %d: the replay parts at %+v, after %d hashes", who, tick, p.Parted, p.Hashes)
			}
		}
	}
}

func TestTracingChangesNoEventAndNoHash(t *testing.T) {
	record(t, nil, `{"Duration": 25, "Map": "Valley", "Time": "17:50", "NPCs": [
		{"Name": "wolf", "Role": "Wolf", "Flock": "Pack", "At": [46, 0, 28]},
		{"Name": "sheep", "Role": "Sheep", "At": [56, 0, 31], "Count": 70, "Spread": 6},
		{"Name": "boar", "Monster": "orchard_boar", "At": [104, 0, 143]}, {"Name": "sable", "Schedule": "schedule.sable"}],
		"Players": [{"Name": "ada", "At": [100, 0, 143], "Health": 900}],
		"Script": [{"Second": 9, "Who": "ada", "Do": "Hit", "Target": "wolf#1", "Damage": 20}, {"Second": 9, "Who": "ada", "Do": "Hit", "Target": "sable"}]}`,
		valley).traceThroughout(t, map[string]string{"wolf#1": "Feed", "sheep#60": "Sleep", "boar": "Combat.Cast", "sable": "Fight"})
}

func TestTracingChangesNothingInTheGamesRoles(t *testing.T) {
	var cast []string
	goals := map[string]string{}
	for i, id := range []string{"Wolf_Black", "Sheep", "Trork_Warrior", "Skeleton_Archer", "Skeleton_Burnt_Praetorian"} {
		cast, goals[id] = append(cast, fmt.Sprintf(`{"Name": %q, "Role": %[1]q, "At": [%d, 0, 5]}`, id, 3*i)), "Idle"
	}
	record(t, nil, `{"Duration": 12, "NPCs": [`+strings.Join(cast, ",")+`], "Players": [{"Name": "ada", "At": [8, 0, 0], "Health": 5000}]}`,
		testkit.Base(t)).traceThroughout(t, goals)
}

func TestARoleWithVersionsIsTracedAsTheVersionThatItIs(t *testing.T) {
	r := record(t, testkit.Files{"Coin": testkit.Role(`"StartState": "Idle", "Instructions": [
		{"Enabled": {"Compute": "random() < 0.5"}, "Sensor": {"Type": "State", "State": "Idle"}, "Actions": [{"Type": "Log", "Message": "heads"}]},
		{"Sensor": {"Type": "State", "State": "Idle"}, "Actions": [{"Type": "Log", "Message": "tails"}]}]`)},
		`{"Duration": 2, "NPCs": [{"Name": "coin", "Role": "Coin", "Count": 8, "Spread": 5}]}`)
	goals := map[string]string{}
	for i := range 8 {
		goals[fmt.Sprint("coin#", i+1)] = "Idle"
	}
	r.traceThroughout(t, goals)
}
