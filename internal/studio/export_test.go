package studio_test

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/lab/replay"
	"github.com/throng/throng/internal/studio"
	"github.com/throng/throng/internal/testkit"
)

// export returns a page of the session so far.
func (d *desk) export() (page []byte, notes string) {
	d.Helper()
	data := d.download()
	r, err := replay.Read(bytes.NewReader(data), int64(len(data)))
	d.must(err)
	c, err := content.Open(content.Options{Packs: []content.Source{{Place: d.folder}}})
	d.must(err)
	defer func() { d.must(c.Close()) }()
	player, err := r.Seek(c, r.First, 0)
	d.must(err)
	reel, err := studio.Export{Recording: r, Player: player, To: r.Last, Version: "v1.2.3", Folders: []string{d.folder}}.Film(d.Context())
	d.must(err)
	d.must(player.Verdict())
	var out bytes.Buffer
	d.must(reel.WriteHTML(&out))
	return out.Bytes(), strings.Join(reel.Notes, " ")
}

func TestAnExportedPageNamesNoFolder(t *testing.T) {
	files := testkit.Hamlet(`{"quests": [{"id": "hunt", "title": "Title HERE", "giver": "npc.ann", "steps": [{"kill": "boar"}], "offer": ["Line HERE", {"accept": true}]}]}`)
	files["Scenarios/Demo.json"] = `{"Time": "09:00", "NPCs": [{"Schedule": "*"}], "Players": [{"Name": "Name HERE", "At": [0, 0, 1]}],
		"Script": [{"Second": 0.1, "Do": "Drop", "Item": "Item HERE", "At": [5, 0, 5]}, {"Second": 0.5, "Who": "Name HERE", "Do": "Interact", "Target": "ann"}]}`
	d := sit(t, files.FS(), func(o *studio.Options) {
		d := &desk{T: t, folder: o.Folders[0]}
		for _, name := range []string{"Quests/quests.json", "Scenarios/Demo.json"} {
			d.must(os.WriteFile(filepath.Join(d.folder, name), []byte(strings.ReplaceAll(files[name], "HERE", filepath.ToSlash(d.folder))), 0o666))
		}
	})
	d.advance(1)
	page, _ := d.export()
	_, packed, _ := bytes.Cut(page, []byte(`id="reel">`))
	packed, _, _ = bytes.Cut(packed, []byte("<"))
	unpacked, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, bytes.NewReader(packed)))
	d.must(err)
	reel, err := io.ReadAll(unpacked)
	d.must(err)
	for _, what := range []string{"Title", "Line", "Name", "Item"} {
		if !bytes.Contains(reel, []byte(what+" valley")) || bytes.Contains(reel, []byte(what+" "+filepath.ToSlash(d.folder))) {
			t.Errorf("the text that begins with %s is missing, or has its folder", what)
		}
	}
}

func TestAnExportedPageStandsAlone(t *testing.T) {
	const name, line = `</script><img src=x onerror=alert(1)>`, `<!-- </script><img src=y onerror=alert(2)>`
	d := sit(t, nil, func(o *studio.Options) {
		d := &desk{T: t, folder: o.Folders[0]}
		d.must(os.WriteFile(filepath.Join(d.folder, "Scenarios", "A&lt;.json"), []byte(strings.ReplaceAll(d.read("Scenarios/A_Word_With_Maud.json"), `"ada"`, `"`+name+`"`)), 0o666))
		d.edit("Quests/side.json", "cabbages", line+" "+filepath.ToSlash(d.folder)+" cabbages")
		o.Scenario = "A&lt;"
	})
	d.advance(14)
	page, notes := d.export()
	if notes != "" {
		t.Errorf("a short run has notes: %s", notes)
	}
	p := d.visit("file://" + filepath.ToSlash(d.keep("bug.html", page)))
	p.see("#origin", "seed 1, Throng v1.2.3")
	p.see("h1", "A&lt;")
	p.see(".cast-pane [data-name]", name)
	p.see(".tl-names button", name)
	p.click("[aria-label^=Play]", "")
	p.see("#game-time", "10:01")
	p.click(".tl-event", line+" valley")
	p.see("[aria-label^=Play]", "")
	p.see(".tl-chosen h2", "maud")
	p.see(".tl-chosen dd", line)
	p.shoot("export")

	x, y := p.onLane(4)
	toX, _ := p.onLane(0.5)
	p.drag(x, y, toX, y)
	p.see("#run-time", "0:00.")
	p.wait(`!document.querySelector('.tl-chosen').textContent.includes('says')`)
	p.wait(`(await import('throng/map/map.js')).shown.place('maud')`)
	if asked := eval[[]string](p, `performance.getEntriesByType('resource').map((e) => e.name).filter((name) => !name.startsWith('data:'))`); len(asked) > 0 {
		t.Errorf("the page asked for %q", asked)
	}
	if eval[bool](p, `!!document.querySelector('img[onerror]') || !document.title.startsWith('A&lt;')`) {
		t.Error("text has become markup")
	}
}
