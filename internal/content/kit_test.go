package content_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/testkit"
)

type files = testkit.Files

// mark stands in a file's text where a diagnostic must point.
const mark = "»"

// rule is a pack, and all that a check says of it, in the order of files and
// places: a line for each mark, with the severity, the code and part of the wording.
type rule struct {
	name string
	pack files
	want string
}

func checkRules(t *testing.T, rules []rule) {
	for _, r := range rules {
		t.Run(r.name, func(t *testing.T) {
			pack, places := unmark("pack", r.pack)
			c := testkit.Open(t, pack)
			tally := c.Check()
			expect(t, c.Diagnostics(), places, r.want)
			if len(tally.Failed) > 0 && !strings.Contains(r.want, "error ") {
				t.Errorf("%v failed without an error", tally.Failed)
			}
			if _, alone := pack["R"]; alone && len(pack) == 1 && len(tally.Roles) > 0 && strings.Contains(r.want, "error ") {
				t.Error("the role compiled in spite of its error")
			}
		})
	}
}

// unmark returns a pack without its marks, and where they were.
func unmark(place string, marked files) (pack files, places []string) {
	pack = files{}
	for name, text := range marked {
		if !strings.ContainsAny(name, "/.") {
			name = "Server/NPC/Roles/" + name + ".json"
		}
		pack[name] = text
	}
	for _, name := range slices.Sorted(maps.Keys(pack)) {
		parts, offset := strings.Split(pack[name], mark), 0
		for _, part := range parts[:len(parts)-1] {
			offset += len(part)
			places = append(places, fmt.Sprintf("%s/%s@%d", place, name, offset))
		}
	}
	pack = files{}
	for name, text := range marked {
		pack[name] = strings.ReplaceAll(text, mark, "")
	}
	return pack, places
}

func expect(t *testing.T, got []diag.Diagnostic, places []string, want string) {
	t.Helper()
	lines := strings.FieldsFunc(want, func(r rune) bool { return r == '\n' })
	if len(got) != len(lines) || len(got) != len(places) {
		t.Fatalf("got %d diagnostics for %d marks:\n%v\nwant:\n%s", len(got), len(places), diag.Failure(got), want)
	}
	for i, d := range got {
		kind, words, _ := strings.Cut(strings.TrimSpace(lines[i]), ": ")
		place := fmt.Sprintf("%s@%d", filepath.ToSlash(d.Span.Path()), d.Span.Start)
		if kind != fmt.Sprint(d.Severity, " ", d.Code) || !strings.Contains(d.WholeMessage(), words) || place != places[i] {
			t.Errorf("got, at %s:\n%v\nwant, at %s:\n%s", place, diag.Failure{d}, places[i], lines[i])
		}
	}
}

func source(place string, pack files) content.Source {
	return content.Source{Place: place, Files: pack.FS()}
}

func open(t *testing.T, o content.Options) *content.Content {
	t.Helper()
	c, err := content.Open(o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := c.Close(); err != nil {
			t.Error(err)
		}
	})
	return c
}

func template(members string) string {
	return strings.Replace(testkit.Role(members), "Generic", "Abstract", 1)
}

func variant(of, modify string) string {
	return `{"Type": "Variant", "Reference": "` + of + `", "Modify": {` + modify + `}}`
}

func component(class, members string) string {
	return `{"Type": "Component", "Class": "` + class + `", ` + members + `}`
}

func list(instructions string) string { return `"Instructions": [` + instructions + `]` }

// one is a pack of one role. Those after it fill in more and more of that role.
func one(members string) files        { return files{"R": testkit.Role(members)} }
func doing(instructions string) files { return one(list(instructions)) }
func acting(actions string) files     { return doing(`{"Actions": [` + actions + `]}`) }
func sensing(sensor string) files     { return doing(`{"Sensor": ` + sensor + `, "Actions": []}`) }
func filtering(filters string) files {
	return sensing(`{"Type": "Mob", "Range": 9, "Filters": [` + filters + `]}`)
}

// with adds files, as name and text, to a pack.
func with(pack files, more ...string) files {
	pack = maps.Clone(pack)
	for i := 0; i < len(more); i += 2 {
		pack[more[i]] = more[i+1]
	}
	return pack
}

// in is an instruction that sets a state while the NPC is in another.
func in(state, next string) string {
	return `{"Sensor": {"Type": "State", "State": ` + state + `}, "Actions": [{"Type": "State", "State": ` + next + `}]}`
}

// twoStates is members of a role that goes back and forth between Idle and Run.
var twoStates = `"StartState": "Idle", ` + list(in(`"Idle"`, `"Run"`)+","+in(`"Run"`, `"Idle"`))

func notesOf(d diag.Diagnostic) (notes []string) {
	for _, n := range d.Notes {
		notes = append(notes, filepath.Base(n.Span.Path())+": "+n.Message)
	}
	return notes
}
