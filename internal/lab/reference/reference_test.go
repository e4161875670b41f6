package reference_test

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/throng/throng/internal/lab/reference"
	"github.com/throng/throng/internal/mind/role/builtin"
)

var update = flag.Bool("update", false, "rewrite docs/builders")

func TestPagesAreFresh(t *testing.T) {
	folder, pages := filepath.Join("..", "..", "..", "docs", "builders"), reference.Pages(builtin.Catalog())
	for name, want := range pages {
		path := filepath.Join(folder, name)
		if *update {
			if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		// Git may have given it other line ends.
		if got, err := os.ReadFile(path); err != nil || strings.ReplaceAll(string(got), "\r\n", "\n") != want {
			t.Errorf("docs/builders/%s is stale: run go test ./internal/lab/reference -update", name)
		}
	}
	paths, _ := filepath.Glob(filepath.Join(folder, "*.md"))
	for _, path := range paths {
		if pages[filepath.Base(path)] == "" {
			t.Errorf("%s is the page of no kind: delete it", path)
		}
	}
}
