package cli

import (
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/world/terrain/movingai"
)

func TestBenchmarkPathsAreOptimal(t *testing.T) {
	files, _ := filepath.Glob(filepath.Join(testkit.Shared(t, "maps"), "*.map"))
	total := 0
	for _, file := range files {
		text, err := os.ReadFile(file + ".scen")
		if err != nil {
			t.Fatal(err)
		}
		queries, err := movingai.ReadQueries(string(text))
		if err != nil {
			t.Fatal(err)
		}
		var out, notes strings.Builder
		status := execute(t.Context(), []string{"path", "--map", file, "--queries", file + ".scen"}, &out, &notes)
		lines := strings.Fields(out.String())
		if status != fine || len(lines) != len(queries) {
			t.Fatalf("%s: status %d, %d lines for %d queries: %s", file, status, len(lines), len(queries), &notes)
		}
		for i, q := range queries {
			if got, err := strconv.ParseFloat(lines[i], 64); err != nil || math.Abs(got-q.Optimal) > 0.01 {
				t.Fatalf("%s: %v gives %s", file, q, lines[i])
			}
		}
		total += len(queries)
	}
	if total != 10657 {
		t.Errorf("%d queries were asked, want 10657", total)
	}
}

func TestPathMindsDoorsAndHazardsAndSaysWhenItGivesUp(t *testing.T) {
	const vast = `"Fill": [{"From": [0, 0, 0], "To": [2600, 2, 0], "Block": "Rock"}, {"From": [0, 0, 2600], "To": [2600, 2, 2600], "Block": "Rock"},
		{"From": [0, 0, 0], "To": [0, 2, 2600], "Block": "Rock"}, {"From": [2600, 0, 0], "To": [2600, 2, 2600], "Block": "Rock"}]`
	for _, tt := range []struct{ land, flag, want string }{
		{`"Rows": ["###", "+.#", "###"]`, "--smooth", "unreachable"},
		{`"Rows": ["###", "+.#", "###"]`, "--opens-doors", "2.000000"},
		{`"Rows": ["###", "^.#", "###"]`, "--opens-doors", "unreachable"},
		{`"Rows": ["###", "^.#", "###"]`, "--reckless", "2.000000"},
		{vast, "--smooth", "gave-up"},
	} {
		file := filepath.Join(t.TempDir(), "land.json")
		if err := os.WriteFile(file, []byte("{"+tt.land+"}"), 0o600); err != nil {
			t.Fatal(err)
		}
		var out, notes strings.Builder
		if execute(t.Context(), []string{"path", "--map", file, "--from=-1,1", "--to=1,1", tt.flag}, &out, &notes); out.String() != tt.want+"\n" {
			t.Errorf("%s with %s: got %q and %q, want %s", tt.land, tt.flag, &out, &notes, tt.want)
		}
	}
}
