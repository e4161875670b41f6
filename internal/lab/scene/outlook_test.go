package scene_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/lab/scene"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/packs"
)

// outlooks returns what "it" has in mind after each step, and its senses in words, each time that they change.
func outlooks(t *testing.T, pack testkit.Files, text string, bases ...content.Source) (all []scene.Outlook, senses []string) {
	t.Helper()
	var s scene.Scene
	_, result := testkit.Run(t, pack, text, scenario.Options{OnStart: func(w *engine.World) (func([]world.Event) error, error) {
		return func([]world.Event) error {
			s.Focus = []world.ID{world.Nobody, w.Called("it")}
			s.Take(w, scene.Area{})
			var words []string
			for _, sense := range s.Senses(&s.Outlooks[0]) {
				words = append(words, fmt.Sprintf("%s %v/%v%s", sense.Kind, sense.Range, sense.Angle, map[bool]string{true: " idle"}[sense.Idle]))
			}
			slices.Sort(words)
			all, senses = append(all, s.Outlooks[0]), append(senses, strings.Join(words, ", "))
			s.AppendFrame(nil)
			return nil
		}, nil
	}}, bases...)
	if _, unwatched := testkit.Run(t, pack, text, scenario.Options{}, bases...); unwatched.Hash != result.Hash {
		t.Error("looking changed the world")
	}
	return all, slices.Compact(senses)
}

func TestSensesAreThoseOfTheRolesSensorsInItsState(t *testing.T) {
	pack := testkit.Files{"Server/NPC/Roles/Watcher.json": testkit.Role(`"StartState": "Idle", "Instructions": [
		{"Sensor": {"Type": "State", "State": "Idle"}, "Instructions": [
			{"Sensor": {"Type": "Damage"}, "Instructions": [{"Sensor": {"Type": "Player", "Range": 60, "Filters": [{"Type": "LineOfSight"}]}}]},
			{"Sensor": {"Type": "Player", "Range": 50, "Enabled": false}},
			{"Sensor": {"Type": "Not", "Sensor": {"Type": "Player", "Range": 40}}},
			{"Sensor": {"Type": "Player", "Range": 7, "Filters": [{"Type": "Not", "Filter": {"Type": "MovementState", "State": "Crouching"}}]}, "Continue": true},
			{"Sensor": {"Type": "Player", "Range": {"Compute": "6 * 2"}, "LockOnTarget": true, "Filters": [{"Type": "ViewSector", "ViewSector": 100}]}, "Actions": [{"Type": "State", "State": "Alert"}]}]},
		{"Sensor": {"Type": "State", "State": "Alert"}, "Instructions": [
			{"Sensor": {"Type": "Leash", "Range": 25}, "Actions": [{"Type": "State", "State": "Idle"}]},
			{"Sensor": {"Type": "Player", "Range": 9, "Filters": [{"Type": "LineOfSight"}]}}]}]`)}
	all, senses := outlooks(t, pack, `{"Duration": 3, "NPCs": [{"Name": "it", "Role": "Watcher", "LookAt": [9, 0, 0]}], "Players": [{"Name": "ada", "At": [9, 0, 0], "Second": 2}]}`)
	if want := []string{"hearing 7/360, leash 25/360 idle, sight 12/100", "hearing 7/360 idle, leash 25/360, sight 9/360"}; !slices.Equal(senses, want) {
		t.Errorf("its senses are %q, want %q", senses, want)
	}
	if first, last := all[0], all[len(all)-1]; first.Target != world.Nobody || last.Target == world.Nobody || last.TargetAt.X != 9 {
		t.Errorf("its outlook goes from %+v to %+v", first, last)
	}
}

func TestTheSensesOfTheGamesWolf(t *testing.T) {
	_, senses := outlooks(t, nil, `{"Duration": 25, "NPCs": [{"Name": "it", "Role": "Wolf_Black", "LookAt": [6, 0, 0]}], "Players": [{"Name": "ada", "At": [6, 0, 0], "Second": 3, "Health": 10000}]}`, testkit.Base(t))
	// Its wider sight after a hit, and its search for a flock, are not what it has at rest.
	if first, last := senses[0], senses[len(senses)-1]; !strings.Contains(first, "hearing 12/360, ") || !strings.HasSuffix(first, "senses 2/360, sight 10/120") || !strings.Contains(last, "leash 30/360, leash 80/360, ") {
		t.Errorf("its senses are %q", senses)
	}
}

func TestAMonstersRadiiAndTarget(t *testing.T) {
	all, senses := outlooks(t, nil, `{"Duration": 2, "NPCs": [{"Name": "it", "Monster": "orchard_boar"}], "Players": [{"Name": "ada", "At": [6, 0, 0]}]}`, content.Source{Place: "valley", Files: packs.Valley()})
	if !slices.Equal(senses, []string{"aggro 9/360, leash 24/360"}) || all[len(all)-1].Target == world.Nobody {
		t.Errorf("its senses are %q, and its outlook is %+v", senses, all[len(all)-1])
	}
}

func TestATownspersonWalksTheWayThatIsShown(t *testing.T) {
	all, _ := outlooks(t, nil, `{"Map": "Valley", "Time": "17:10", "Duration": 60, "NPCs": [{"Name": "it", "Schedule": "npc.rowan"}], "Players": [{"Name": "ada", "At": [67, 0, 60]}]}`,
		content.Source{Place: "valley", Files: packs.Valley()})
	i := slices.IndexFunc(all, func(o scene.Outlook) bool { return len(o.Way) > 2 && o.Sure })
	if i < 0 || all[i].Destination == "" {
		t.Fatal("it never has a way with corners to a location")
	}
	for _, corner := range all[i].Way {
		if !slices.ContainsFunc(all[i:], func(o scene.Outlook) bool { return o.At.Dist(corner) < 1 }) {
			t.Errorf("it never comes to %v", corner)
		}
	}
}
