package scenario_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/throng/throng/internal/testkit"
)

// A room around [12, 0, 4], whose only way in is to the west.
func room(entrance string) string {
	return `{"Origin": [9, 0, 2], "Blocks": [{"Name": "Door", "Door": true, "Clear": true}],
		"Rows": ["######", "#....#", "` + entrance + `....#", "#....#", "######"]}`
}

func TestTownsfolkOpenDoors(t *testing.T) {
	pack := testkit.Files{"Maps/Shop.json": room("+"), "Schedules/Asha.json": village["Schedules/Asha.json"], "Schedules/Bo.json": village["Schedules/Bo.json"],
		"Locations/All.json": `{"Locations": [{"LocationId": "location.home", "At": [0, 0, 0], "Map": "Shop"}, {"LocationId": "location.shop", "At": [12, 0, 4], "Map": "Shop"}]}`}
	testkit.Expect(t, pack, `{"Map": "Shop", "Time": "07:30", "NPCs": [{"Schedule": "schedule.asha"}], "Expect": [
		{"InOrder": [{"Event": "door", "Open": true}, {"Event": "door", "Open": false}, {"Event": "arrive", "Block": "block.work"}]}]}`, 1)
	for entrance, cutOff := range map[string]bool{"+": false, "^": true} {
		pack["Maps/Shop.json"] = room(entrance)
		faults := fmt.Sprint(testkit.Check(t, pack))
		if strings.Contains(faults, "no way") != cutOff {
			t.Errorf("with %s as the entrance, the check finds %s", entrance, faults)
		}
	}
}

func TestAMonsterOpensDoorsIfItsEntrySays(t *testing.T) {
	for _, opens := range []bool{false, true} {
		pack := testkit.Files{"Maps/Shop.json": room("+"), "Monsters/bestiary.json": fmt.Sprintf(
			`{"monsters": [{"id": "imp", "hp": 50, "size": "small", "weightClass": "medium", "opensDoors": %v, %s}]}`, opens, beast)}
		testkit.Expect(t, pack, fmt.Sprintf(`{"Map": "Shop", "Duration": 15, "NPCs": [{"Monster": "imp", "At": [5, 0, 4.5]}],
			"Players": [{"Name": "ada", "At": [13.5, 0, 4.5]}], "Script": [{"Second": 0, "Who": "ada", "Do": "Hit", "Target": "imp"}],
			"Expect": [{"Event": "door", "Who": "imp", "Never": %v}]}`, !opens), 1)
	}
}

func TestAMotionMayDisregardHarm(t *testing.T) {
	for _, motion := range []string{`"Seek", "StopDistance": 1`, `"Flee", "StopDistance": 50`, `"Wander"`, `"Leave", "Distance": 30`, `"TestProbe"`} {
		for _, avoids := range []bool{false, true} {
			pack := testkit.Files{
				"Maps/Island.json": `{"Fill": [{"From": [-30, 0, -30], "To": [30, 0, 30], "Block": "Fire"}, {"From": [-1, 0, -1], "To": [1, 0, 1], "Block": "Air"}]}`,
				"Moth": testkit.Role(fmt.Sprintf(`"Instructions": [{"Sensor": {"Type": "Player", "Range": 50},
					"BodyMotion": {"Type": %s, "AvoidBlockDamage": %v}}]`, motion, avoids)),
			}
			testkit.Expect(t, pack, fmt.Sprintf(`{"Map": "Island", "Duration": 20, "NPCs": [{"Role": "Moth"}], "Players": [{"Name": "ada", "At": [35, 0, 0]}],
				"Expect": [{"Event": "damage", "Who": "Moth", "Never": %v}]}`, avoids), 1)
		}
	}
}

func TestNoTeleportEndsInHarmOrInWhatIsDropped(t *testing.T) {
	pack := testkit.Files{"Imp": testkit.Role(`"Instructions": [{"Sensor": {"Type": "Player", "Range": 50}, "BodyMotion": {"Type": "Teleport"}}]`)}
	for step, end := range map[string]int{`"PutBlocks", "Block": "Hay"`: 20, `"PutBlocks", "Block": "Fire"`: 0, `"DropBlocks"`: 0} {
		testkit.Expect(t, pack, fmt.Sprintf(`{"Duration": 3, "NPCs": [{"Role": "Imp"}], "Players": [{"Name": "ada", "At": [20, 0, 0]}],
			"Script": [{"Second": 0, "Do": %s, "At": [20, 0, 0]}], "Expect": [{"Event": "final", "Who": "Imp", "Near": [%d, 0, 0], "Distance": 1}]}`, step, end), 1)
	}
}
