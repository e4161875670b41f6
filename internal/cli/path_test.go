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
