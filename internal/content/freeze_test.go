package content_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/packs"
)

func TestFrozenContentIsTheSameContent(t *testing.T) {
	valley := content.Source{Place: "valley", Files: packs.Valley()}
	for name, o := range map[string]content.Options{
		"the demo":                 {Packs: []content.Source{valley}},
		"only scenarios on a base": {Packs: []content.Source{{Place: "tests", Files: testkit.Files{"Scenarios/A.json": "{}"}.FS()}}, Bases: []content.Source{valley}},
		"a mod with no base":       {Packs: []content.Source{{Place: "mod", Files: testkit.Files{"manifest.json": "{}", "Rat": testkit.Role("")}.FS()}}},
	} {
		t.Run(name, func(t *testing.T) {
			c, err := content.Open(o)
			if err != nil {
				t.Fatal(err)
			}
			layers, err := c.Freeze()
			if err != nil {
				t.Fatal(err)
			}
			thawed, err := content.Thaw(layers, false)
			if err != nil {
				t.Fatal(err)
			}
			if changes := c.Fingerprint().Changes(thawed.Fingerprint()); len(changes) > 0 {
				t.Errorf("these differ: %v", changes)
			}
			if want, got := c.Check(), thawed.Check(); !slices.Equal(got.Roles, want.Roles) || !slices.Equal(got.Crowds, want.Crowds) || thawed.Err() != nil {
				t.Errorf("it has the roles %v and the crowds %v: %v", got.Roles, got.Crowds, thawed.Err())
			}
			if again, _ := c.Freeze(); !slices.EqualFunc(again, layers, func(a, b content.Frozen) bool { return bytes.Equal(a.Zip, b.Zip) }) {
				t.Error("the same files give other bytes")
			}
		})
	}
}
