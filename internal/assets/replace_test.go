package assets_test

import (
	"fmt"
	"testing"

	"github.com/throng/throng/internal/testkit"
)

func TestAReplaceWithNothingToRunEndsItsBranch(t *testing.T) {
	const hit = `{"Type": "Selector", "Selector": {"Id": "AOECircle", "Range": 3}, "HitEntity": {"Interactions": [
		{"Type": "DamageEntity", "DamageCalculator": {"BaseDamage": {"Physical": %d}}}]}}`
	testkit.Expect(t, testkit.Files{
		"Server/Item/RootInteractions/Swat.json": fmt.Sprintf(`{"Tags": {"Attack": ["Melee"]}, "Interactions": [`+
			hit+`, {"Type": "Replace", "Var": "Absent"}, `+hit+`]}`, 1, 2),
		"Cat": testkit.Role(`"Instructions": [{"Actions": [{"Type": "Attack", "Attack": "Swat", "Once": true}]}]`),
	}, `{"Duration": 1, "NPCs": [{"Role": "Cat"}], "Players": [{"Name": "ada", "At": [1, 0, 0]}],
		"Expect": [{"Event": "damage", "Amount": 1}, {"Event": "damage", "Amount": 2, "Never": true}]}`, 1)
}
