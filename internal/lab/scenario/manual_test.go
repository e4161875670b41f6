package scenario_test

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/packs"
)

func manual(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("..", "..", "..", "docs", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestTheManualsExamplePasses(t *testing.T) {
	_, example, _ := strings.Cut(manual(t, "scenarios.md"), "```jsonc")
	example, _, _ = strings.Cut(example, "```")
	testkit.Expect(t, nil, example, 5, content.Source{Place: "valley", Files: packs.Valley()})
}

func TestTheManualListsEveryEventAndField(t *testing.T) {
	got, want := map[string]string{}, map[string]string{}
	for _, row := range regexp.MustCompile("(?m)^\\| `([\\w-]+)` \\|([^|]*)\\|").FindAllStringSubmatch(manual(t, "events.md"), -1)[1:] {
		got[row[1]] = strings.TrimSpace(row[2])
	}
	for kind, fields := range engine.Fields {
		var keys []string
		for _, f := range fields {
			keys = append(keys, "`"+f.Key+"`")
		}
		want[string(kind)] = strings.Join(keys, ", ")
	}
	if !maps.Equal(got, want) {
		t.Errorf("docs/events.md has\n%q\nand the stream has\n%q", got, want)
	}
}
