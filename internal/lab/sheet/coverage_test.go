package sheet_test

import (
	"strings"
	"testing"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/packs"
)

func TestCoverageChangesNoRun(t *testing.T) {
	hashes := func(builders []*schema.Builder) (list []string) {
		c, err := content.Open(content.Options{Packs: []content.Source{{Place: "valley", Files: packs.Valley()}}, Plugins: builders})
		if err != nil {
			t.Fatal(err)
		}
		for _, entry := range c.Scenarios() {
			s, err := scenario.Load(c, entry)
			if err != nil {
				t.Fatal(err)
			}
			r, err := s.Run(t.Context(), scenario.Options{Duration: new(20.0), Workers: 2})
			if err != nil {
				t.Fatal(err)
			}
			list = append(list, r.Hash)
		}
		return list
	}
	var coverage role.Coverage
	if plain, marked := strings.Join(hashes(nil), " "), strings.Join(hashes(coverage.Builders()), " "); plain != marked || len(coverage.Spots()) == 0 {
		t.Errorf("with %d spots the hashes are\n%s\nand without\n%s", len(coverage.Spots()), marked, plain)
	}
}
