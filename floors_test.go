package throng_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/throng/throng"

// floors gives each package, and those below its path, its floor. docs/architecture.md explains them.
var floors = map[string]int{
	"internal/archive": 1, "internal/cache": 1, "internal/clock": 1, "internal/diag": 1, "internal/expr": 1, "internal/geom": 1, "internal/jsondoc": 1, "internal/pack": 1, "internal/rng": 1,
	"packs": 1, "internal/prose": 1, "internal/form": 1, "internal/trace": 1, "internal/gltf": 1, "internal/watch": 1,
	"internal/world": 2,
	"internal/mind":  3, "internal/assets": 3, "internal/spawn": 3, "internal/art": 3, "internal/crowd": 3, "internal/quest": 3,
	"internal/content": 4, "internal/engine": 4,
	"": 5, "internal/lab": 5,
	"internal/cli": 6, "internal/lsp": 6, "internal/server": 6, "internal/cluster": 6, "api": 6, "internal/studio": 6, "cmd": 6, "internal/release": 6, "examples": 6,
	"internal/testkit": 7, // only tests may import it
}

func floorOf(name string) (floor int, known bool) {
	for ; name != "."; name = path.Dir(name) {
		if floor, known = floors[name]; known {
			break
		}
	}
	return floor, known
}

// imports returns what each of the module's packages imports, on any system, tests aside.
func imports(t *testing.T) map[string][]string {
	all := map[string][]string{}
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (name == "bench" || name == "tools" || name != "." && strings.HasPrefix(entry.Name(), ".")):
			return fs.SkipDir
		case !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		folder := strings.TrimPrefix(path.Dir(name), ".")
		all[folder] = slices.Grow(all[folder], len(file.Imports)) // so that one without imports is listed too
		for _, spec := range file.Imports {
			all[folder] = append(all[folder], strings.Trim(spec.Path.Value, `"`))
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func TestNoPackageImportsFromAbove(t *testing.T) {
	mindOf := func(name string) string {
		mind, isMind := strings.CutPrefix(name, "internal/mind/")
		if mind, _, _ = strings.Cut(mind, "/"); !isMind {
			return ""
		}
		return mind
	}
	for name, list := range imports(t) {
		floor, known := floorOf(name)
		if !known {
			t.Errorf("%s has no floor", name)
		}
		for _, imported := range list {
			other, ours := strings.CutPrefix(imported, module)
			other = strings.TrimPrefix(other, "/")
			if above, _ := floorOf(other); ours && above > floor {
				t.Errorf("%s, on floor %d, imports %s from floor %d", name, floor, imported, above)
			}
			if ours && mindOf(name) != "" && mindOf(other) != "" && mindOf(name) != mindOf(other) {
				t.Errorf("the mind %s imports the mind %s", name, other)
			}
		}
	}
}

func TestTheSimulationHasNoClockAndNoChance(t *testing.T) {
	for name, list := range imports(t) {
		if floor, _ := floorOf(name); floor < 2 || floor > 4 {
			continue
		}
		for _, banned := range []string{"time", "math/rand", "math/rand/v2", "crypto/rand", "os", "unsafe"} {
			// A monster's brain lays structs of whole words over its block, which a test of its own holds it to.
			if slices.Contains(list, banned) && (banned != "unsafe" || name != "internal/mind/monster/brain") {
				t.Errorf("%s imports %s", name, banned)
			}
		}
	}
}

func TestTheLibraryPullsInNoFace(t *testing.T) {
	all, seen := imports(t), map[string]bool{}
	var visit func(name string)
	visit = func(name string) {
		for _, imported := range all[name] {
			if other, ours := strings.CutPrefix(imported, module+"/"); !seen[imported] {
				if seen[imported] = true; ours {
					visit(other)
				}
			}
		}
	}
	visit("")
	allowed := []string{module, "github.com/tailscale/hujson", "github.com/agnivade/levenshtein", "github.com/sosodev/duration", "golang.org/x/text",
		"github.com/klauspost/compress"}
	for imported := range seen {
		first, _, _ := strings.Cut(imported, "/")
		if strings.Contains(first, ".") && !slices.ContainsFunc(allowed, func(prefix string) bool { return strings.HasPrefix(imported, prefix) }) {
			t.Errorf("importing throng pulls in %s", imported)
		}
	}
}
