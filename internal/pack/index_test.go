package pack

import (
	"fmt"
	"strings"
	"testing"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
)

func layered(t *testing.T, spare, base, own string) *Index {
	t.Helper()
	var packs []*Pack
	for i, files := range []string{spare, base, own} {
		p, err := FromFS(fmt.Sprint("pack", i), memory(strings.Fields(SettingsFile+" "+files)...))
		must(t, err)
		p.Spare, p.Base = i == 0, i < 2
		packs = append(packs, p)
	}
	return Layer(packs, "Maps")
}

func TestLayering(t *testing.T) {
	for _, tt := range []struct {
		rule, spare, base, own string
		want                   float64
		codes                  string
	}{
		{"a base fills what is open", "", "Maps/a.json=1", "", 1, ""},
		{"a later id wins, in any case and folder", "", "Maps/a.json=1", "Maps/x/A.json=2", 2, "replaced-id"},
		{"a spare file gives way in silence", "Maps/a.json=1", "", "Maps/a.json=2", 2, ""},
		{"within a pack the later path wins", "", "", "Maps/y/a.json=2 Maps/x/a.json=1", 2, "duplicate-id"},
		{"a broken replacement leaves the earlier file standing", "", "Maps/a.json=1", "Maps/a.json={", 1, "syntax"},
		{"a hidden file is not read", "", "Maps/a.json={", "Maps/a.json=2", 2, "replaced-id"},
		{"a skipped file is absent", "", "Maps/a.json=1", "Maps/a.json=true", 1, ""},
		{"a broken file alone has no root", "", "", "Maps/a.json={", 0, "syntax"},
	} {
		for _, ahead := range [][]string{nil, {"a", "absent"}} {
			x := layered(t, tt.spare, tt.base, tt.own)
			x.Skip = (*jsondoc.Value).IsTrue
			var log diag.Log
			wait := x.ReadAhead(ahead)
			doc := x.Get("a", &log)
			wait()
			if x.Get("A", &log) != doc {
				t.Errorf("%s: the file was read twice", tt.rule)
			}
			codes := ""
			for _, d := range log.Sorted() {
				codes += string(d.Code)
			}
			if got := doc.Root.NumberOr(0); got != tt.want || codes != tt.codes || doc.Replaces != (codes == "replaced-id") {
				t.Errorf("%s: got %v and %q, want %v and %q", tt.rule, got, codes, tt.want, tt.codes)
			}
		}
	}
}

func TestIndexListsIDs(t *testing.T) {
	x := layered(t, "Maps/s.json Maps/unused.json", "Maps/b.json Maps/c.json", "Maps/C.json Maps/a.json Maps/!off.json")
	x.Get("s", new(diag.Log))
	if got, want := fmt.Sprint(x.IDs(), x.Own(), x.SpareUsed()), "[a b C s unused] [a C] [s]"; got != want {
		t.Errorf("all, own and spare ids are %s, want %s", got, want)
	}
	if !x.Has("B") || x.Has("!off") || x.Get("off", new(diag.Log)) != nil {
		t.Error("ids must ignore letter case, and ! must switch a file off")
	}
	if !x.Held() || layered(t, "Maps/s.json", "", "").Held() {
		t.Error("only packs other than spare ones hold a kind")
	}
}
