package sheet_test

import (
	"strings"
	"testing"

	"github.com/throng/throng/internal/lab/sheet"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/testkit"
)

func TestMermaid(t *testing.T) {
	for _, tt := range []struct {
		rule string
		d    role.Description
		want string
	}{
		{"an arrow has each cause once, and sub-states are left out", role.Description{
			Start: "Idle.Default", States: []string{"Idle.Default", "Lost.Default"},
			Changes: []role.Change{
				{From: "Idle", To: "Flee.Default", When: "Damage"}, {From: "Idle.Nap", To: "Flee.Far", When: "Damage"},
				{From: "Idle", To: "Flee.Default", When: "Mob"}, {From: "Idle", To: "Idle.Nap", When: "Time"}, {To: "Idle.Default"},
			}}, `stateDiagram-v2
    state "Idle" as s0
    state "Flee" as s1
    state "(any state)" as s2
    state "Lost" as s3
    [*] --> s0
    s0 --> s1: Damage<br>Mob
    s2 --> s0
`},
		{"names stay text", role.Description{
			Start: "a\" as b\n", Changes: []role.Change{{From: "end", To: "Öl-->", When: "<b>;%%"}},
		}, `stateDiagram-v2
    state "a#34; as b#10;" as s0
    state "end" as s1
    state "Öl#45;#45;#62;" as s2
    [*] --> s0
    s1 --> s2: #60;b#62;#59;#37;#37;
`},
	} {
		t.Run(tt.rule, func(t *testing.T) {
			var got strings.Builder
			if err := sheet.WriteMermaid(&got, &tt.d); err != nil || got.String() != tt.want {
				t.Errorf("got %v and\n%s\nwant\n%s", err, &got, tt.want)
			}
		})
	}
}

func TestTextSaysWhereEachValueWasSet(t *testing.T) {
	r, err := testkit.Open(t, testkit.Files{
		"Base": testkit.Role(`"Parameters": {"Health": {"Value": 5}, "Motto": {"Value": "` + strings.Repeat("la", 200) + `"}},
			"MaxHealth": {"Compute": "Health"}, "StartState": "Idle", "Instructions": [
			{"Sensor": {"Type": "State", "State": "Idle"}, "Instructions": [{"Sensor": {"Type": "Damage"}, "Actions": [{"Type": "State", "State": "Hurt"}]}]},
			{"Sensor": {"Type": "State", "State": "Hurt"}, "Actions": [{"Type": "State", "State": "Idle"}]}]`),
		"Cub": "{\"Type\": \"Variant\", \"Reference\": \"Base\",\n\"Modify\": {\"Health\": 7}}",
	}).Describe("Cub")
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	if err := sheet.WriteText(&text, r); err != nil {
		t.Fatal(err)
	}
	got := strings.Join(strings.Fields(text.String()), " ")
	for _, want := range []string{
		"from Base Generic", "MaxHealth 7 Cub.json:2", "Parameters of Base Health 7 Cub.json:2", "lal... Base.json:2",
		"Idle -> Hurt.Default Damage Base.json:4", "Approximated in a run no model gives a hit box",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not in:\n%s", want, &text)
		}
	}
}
