package role_test

import (
	"flag"
	"fmt"
	"os"
	"sync"
	"testing"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/builtin"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/testkit"
)

// played holds the packs that the tests have made, by their text.
var played sync.Map

func notePlayed(pack testkit.Files) { played.Store(fmt.Sprint(pack), pack) }

// TestMain fails a run of all the tests in which some builder had no part.
func TestMain(m *testing.M) {
	status := m.Run()
	for _, narrows := range []string{"test.run", "test.skip", "test.list", "test.fuzz"} {
		if flag.Lookup(narrows).Value.String() != "" {
			os.Exit(status)
		}
	}
	var packs []testkit.Files
	for _, pack := range played.Range {
		packs = append(packs, pack.(testkit.Files))
	}
	for _, b := range unusedBuilders(packs...) {
		fmt.Printf("--- FAIL: %s has no behaviour test\n", b)
		status = 1
	}
	os.Exit(status)
}

// unusedBuilders lists the builders that no role of some packs is built from. A disabled use does not count.
func unusedBuilders(packs ...testkit.Files) (unused []string) {
	catalog, used := builtin.Catalog(), map[*schema.Builder]bool{}
	var spies []*schema.Builder
	for _, kind := range catalog.Kinds() {
		for _, name := range catalog.Names(kind) {
			b := catalog.Find(kind, name)
			spy := *b
			spy.Build = func(a *role.Attrs) any {
				used[&spy] = true
				return b.Build.(func(*role.Attrs) any)(a)
			}
			spies = append(spies, &spy)
		}
	}
	for _, pack := range packs {
		c, err := content.Open(content.Options{Packs: []content.Source{{Place: "pack", Files: pack.FS()}}, Plugins: spies})
		if err != nil {
			panic(err)
		}
		c.Check()
	}
	for _, b := range spies {
		if !used[b] {
			unused = append(unused, string(b.Kind)+" "+b.Name)
		}
	}
	return unused
}
