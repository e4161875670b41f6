// Package testkit lets tests write a small pack in place, then check it or run it.
package testkit

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/world"
)

// Files is a pack, by path. A path without a slash or a dot is the id of a role or a component.
type Files map[string]string

// FS returns the pack as a file system.
func (f Files) FS() fs.FS {
	files := fstest.MapFS{"Server/NPC": {Mode: fs.ModeDir}}
	for name, text := range f {
		if !strings.ContainsAny(name, "/.") {
			name = "Server/NPC/Roles/" + name + ".json"
		}
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return files
}

// Role returns a Generic role that has what every role needs, and then the given
// members. It has 100 health, walks at 4 blocks a second, and starts at once.
func Role(members string) string {
	text := `{"Type": "Generic",`
	for _, m := range [][2]string{
		{"Appearance", `"Thing"`}, {"NameTranslationKey", `"thing"`}, {"MaxHealth", "100"}, {"SpawnLockTime", "0"},
		{"MotionControllerList", `[{"Type": "Walk", "MaxWalkSpeed": 4, "Acceleration": 100}]`},
	} {
		if !regexp.MustCompile(`"` + m[0] + `": *([^{ ]|\{ *"Compute)`).MatchString(members) {
			text += fmt.Sprintf(" %q: %s,", m[0], m[1])
		}
	}
	return text + "\n" + members + "\n}"
}

// Open opens a pack, called "pack", over some bases.
func Open(t testing.TB, pack Files, bases ...content.Source) *content.Content {
	t.Helper()
	c, err := content.Open(content.Options{Packs: []content.Source{{Place: "pack", Files: pack.FS()}}, Bases: bases})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// Check returns the faults of a pack.
func Check(t testing.TB, pack Files, bases ...content.Source) []diag.Diagnostic {
	t.Helper()
	c := Open(t, pack, bases...)
	c.Check()
	return c.Diagnostics()
}

// Run runs a scenario on a pack, and returns its events and its result.
func Run(t testing.TB, files Files, text string, o scenario.Options, bases ...content.Source) ([]world.Event, *scenario.Result) {
	t.Helper()
	files = maps.Clone(files)
	if files == nil {
		files = Files{}
	}
	files["Scenarios/Test.json"] = text
	c := Open(t, files, bases...)
	s, err := scenario.Load(c, c.Scenarios()[0])
	if err != nil {
		t.Fatal(err)
	}
	var events []world.Event
	o.OnEvent = func(e *world.Event) error {
		events = append(events, *e)
		return nil
	}
	result, err := s.Run(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	return events, result
}

// Expect runs a scenario with some seeds, and fails unless each meets all of its Expect.
func Expect(t testing.TB, files Files, text string, seeds int, bases ...content.Source) {
	t.Helper()
	for seed := range uint64(seeds) {
		_, result := Run(t, files, text, scenario.Options{Seed: new(seed + 1), Workers: 1}, bases...)
		if len(result.Verdicts) == 0 {
			t.Fatal("the scenario expects nothing")
		}
		if !result.Passed() {
			t.Fatalf("seed %d:\n%s", seed+1, (&scenario.Trial{First: result}).Details())
		}
	}
}

// Shared returns a path under the folder that THRONG_SHARED names. Without that, it skips the test.
func Shared(t testing.TB, path string) string {
	t.Helper()
	folder := os.Getenv("THRONG_SHARED")
	if folder == "" {
		t.Skip("THRONG_SHARED is not set")
	}
	return filepath.Join(folder, filepath.FromSlash(path))
}

// Base returns the base game's files. Without them, it skips the test.
func Base(t testing.TB) content.Source { return content.Source{Place: Shared(t, "corpus/base")} }
