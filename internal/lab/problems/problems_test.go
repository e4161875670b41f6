package problems_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/lab/problems"
	"github.com/throng/throng/internal/testkit"
)

func TestFaultsAreGroupedByFileWithTheirSpans(t *testing.T) {
	c := testkit.Open(t, testkit.Files{
		"Sound":              testkit.Role(`"Instructions": []`),
		"Scenarios/One.json": "{\n\"Duraton\": 3,\n\"Wether\": \"Rain\"}",
		"Scenarios/Two.json": `{"NPCs": [{"Role": "Suond"}]}`,
	})
	if tally := problems.Check(c); tally.Files != 3 || !slices.Equal(tally.Roles, []string{"Sound"}) {
		t.Errorf("it went through %+v", tally)
	}
	files := problems.ByFile(c.Diagnostics())
	if len(files) != 2 || len(files[0].Problems) != 2 || len(files[1].Problems) != 1 || !strings.HasSuffix(files[1].Path, "Two.json") {
		t.Fatalf("got %+v", files)
	}
	p := files[0].Problems[0]
	if p.Severity != "error" || p.Line != 2 || p.Column != 1 || !slices.Equal(p.Excerpt, []string{"", `"Duraton"`, ": 3,"}) || !strings.Contains(p.Hint, "Duration") {
		t.Errorf("got %+v", p)
	}
}

func TestAnEmptyPackIsAFaultButABaseAloneIsNot(t *testing.T) {
	c := testkit.Open(t, testkit.Files{})
	problems.Check(c)
	if files := problems.ByFile(c.Diagnostics()); len(files) != 1 || files[0].Path != "" || files[0].Problems[0].Code != diag.NothingToCheck || files[0].Problems[0].Line != 0 {
		t.Errorf("an empty pack gave %+v", files)
	}
	c, err := content.Open(content.Options{Bases: []content.Source{{Place: "base", Files: testkit.Files{"Broken": `{`}.FS()}}})
	if err != nil {
		t.Fatal(err)
	}
	if tally := problems.Check(c); tally.Files != 0 || len(c.Diagnostics()) != 0 {
		t.Errorf("a base alone gave %+v and %v", tally, c.Diagnostics())
	}
}
