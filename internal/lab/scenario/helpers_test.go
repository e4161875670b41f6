package scenario_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/world"
)

// says returns a role that logs "yes" on every tick on which a sensor matches.
func says(sensor string) string {
	return testkit.Role(`"Instructions": [{"Sensor": ` + sensor + `, "Actions": [{"Type": "Log", "Message": "yes"}]}]`)
}

func seesPlayer(filter string) string {
	return says(`{"Type": "Player", "Range": 20, "Filters": [` + filter + `]}`)
}

// files has roles that stand still, so that every time and place in a test follows from its script.
var files = testkit.Files{
	// Each hit moves it on: Calm, Angry, Angry.Very, Calm.
	"Dummy": testkit.Role(`"StartState": "Calm", "Instructions": [{"Sensor": {"Type": "Damage"}, "Instructions": [
		{"Sensor": {"Type": "State", "State": "Calm"}, "Actions": [{"Type": "Log", "Message": "Ouch"}, {"Type": "State", "State": "Angry"}]},
		{"Sensor": {"Type": "State", "State": "Angry.Very"}, "Actions": [{"Type": "State", "State": "Calm"}]},
		{"Sensor": {"Type": "State", "State": "Angry"}, "Actions": [{"Type": "State", "State": "Angry.Very"}]}]}]`),
	"Bell":   testkit.Role(`"Instructions": [{"Actions": [{"Type": "PlaySound", "SoundEventId": "Ding", "Once": true}]}]`),
	"Owl":    says(`{"Type": "Time", "Period": [22, 4]}`),
	"Frog":   says(`{"Type": "Weather", "Weathers": ["Rain"]}`),
	"Magpie": says(`{"Type": "DroppedItem", "Range": 3}`),
	"Rabbit": seesPlayer(`{"Type": "ItemInHand", "Items": ["Carrot"]}`),
	"Cat":    seesPlayer(`{"Type": "MovementState", "State": "Crouching"}`),
	"Guard":  seesPlayer(`{"Type": "ViewSector", "ViewSector": 90}`),

	"Server/NPC/Flocks/Trio.json": `{"Size": [3, 3]}`,
	"Server/NPC/Flocks/Some.json": `{"Size": [1, 2]}`,
}

func load(t *testing.T, text string) (*scenario.Scenario, error) {
	t.Helper()
	pack := maps.Clone(files)
	pack["Scenarios/Test.json"] = text
	c := testkit.Open(t, pack)
	return scenario.Load(c, c.Scenarios()[0])
}

func mustLoad(t *testing.T, text string) *scenario.Scenario {
	t.Helper()
	s, err := load(t, text)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func stream(events []world.Event) string {
	var lines []byte
	for i := range events {
		lines = engine.AppendJSON(lines, &events[i])
	}
	return string(lines)
}

// squeeze turns every run of spaces and line ends into one space.
func squeeze(text string) string { return strings.Join(strings.Fields(text), " ") }

func summary(t *testing.T, r *scenario.Result) string {
	t.Helper()
	var text strings.Builder
	if err := r.WriteSummary(&text); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func wantIn(t *testing.T, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(squeeze(text), want) {
			t.Errorf("%q is not in:\n%s", want, text)
		}
	}
}
