package studio_test

import (
	"bytes"
	"image"
	"image/png"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/lab/cards"
	"github.com/throng/throng/internal/studio"
	"github.com/throng/throng/internal/testkit"
)

func TestPortraitsAreOnlyEverImages(t *testing.T) {
	var own bytes.Buffer
	d := sit(t, nil, nil)
	d.must(png.Encode(&own, image.NewGray(image.Rect(0, 0, 7, 7))))
	d.must(os.Mkdir(filepath.Join(d.folder, "Art"), 0o777))
	for name, data := range map[string][]byte{"asha.portrait.png": own.Bytes(), "reed_fox.portrait.png": []byte("<html><b>a page</b>"), "orchard_boar.glb": []byte("glTF")} {
		d.must(os.WriteFile(filepath.Join(d.folder, "Art", name), data, 0o666))
	}
	for query, want := range map[string]int{"portrait?id=npc.Asha": 7, "portrait?id=reed_fox": 320, "portrait?id=orchard_boar": 320, "portrait?id=maud": 320, "portrait?id=../throng.json": 0,
		"heat-map?id=reed_fox&ability=none&rttMs=0": 0, "heat-map?id=dewhorn_hare&ability=thump&rttMs=99999": 0, "heat-map?id=dewhorn_hare&ability=thump&rttMs=0": 900} {
		response, err := http.Get(d.url + "/api/" + query)
		d.must(err)
		data, _ := io.ReadAll(response.Body)
		d.must(response.Body.Close())
		if got, _ := png.DecodeConfig(bytes.NewReader(data)); got.Width != want || (response.Header.Get("Content-Type") == "image/png") != (want > 0) {
			t.Errorf("%s: %s, %d wide, want %d", query, response.Status, got.Width, want)
		}
	}
	var regent cards.Page
	if d.call("monster", `{"id": "bellbound_regent"}`, &regent); !regent.Boss || len(regent.Phases) != 2 || regent.Phases[1].HP != 50 || regent.Homes[0].Kind != "arena" {
		t.Errorf("got %+v and %+v", regent.Phases, regent.Homes)
	}
}

func TestTheBestiaryIsSearchedAndAMonsterIsJudged(t *testing.T) {
	const name = "<img src=x>Hare"
	d := sit(t, nil, nil)
	p := d.open()
	p.click("#tab-bestiary", "")
	p.see(".beast-card", "Dewhorn Hare")
	d.edit("Monsters/bestiary.json", "Dewhorn Hare", name)
	p.see(".beast-card b", name)
	p.shoot("cards")
	p.click("[type=search]", "")
	p.press("hare_pelt")
	p.see("[role=status]", "1 of ")
	p.click(".beast-card", name)
	p.see(".beast-head h2", name)
	p.see(".beast-ability .badge.good", "to spare")
	p.see(".beast-stage", "no Art/dewhorn_hare.glb")
	p.wait(`document.querySelector('.beast-heat img').naturalWidth`)
	p.shoot("monster")
	p.fill("[type=range]", "1000")
	p.see(".beast-ability .badge.bad", "short")
	p.click("button", "Back to the bestiary")
	p.click(".tabs button", "Gates")
	p.click(`[aria-label^="reed_fox, Mesh"]`, "")
	p.see(".beast-reason", "no Art/reed_fox.glb")
	p.shoot("gates")
	p.click(".beast-gates button", "reed_fox")
	p.click("button", "Spawn in the world")
	p.wait(`(await import('/store.js')).store.tool && document.querySelector('.map-pane')`)
}

func TestABaseAloneIsEmptyAndNotCalledSound(t *testing.T) {
	p := sit(t, testkit.Files{"Broken": `{"Type": "Nothing"}`}.FS(), func(o *studio.Options) {
		base := content.Source{Place: o.Folders[0]}
		o.Folders, o.Open = nil, func() (*content.Content, error) { return content.Open(content.Options{Bases: []content.Source{base}}) }
	}).open()
	p.see(".insp-nobody", "The world is empty")
	p.see(".tl-names", "0 lanes")
	p.click("#tab-problems", "")
	p.see("main h2", "Nothing is checked")
}

func TestASavedRoleIsReloadedBrokenAndMended(t *testing.T) {
	const wolf = "Server/NPC/Roles/Wolf.json"
	d := sit(t, nil, nil)
	p := d.open()
	p.click(`.cast-pane [data-name="wolf#1"]`, "")
	d.edit(wolf, `"MaxHealth": 60`, `"MaxHealth": 437`)
	p.see(".toast", "Reloaded "+wolf)
	p.see(".inspector-pane", "437")
	p.click("#insp-tab-memory", "")
	p.fill(".cast input", "wolf")
	p.fill("[aria-label='Filter the events']", "reload")

	p.click("#tab-problems", "")
	p.see(".problems-clean", "24 schedules")
	d.edit(wolf, `"Speed"`, `"<b>Sped</b>": 1, "Sped"`)
	p.see(".toast.bad", "keeps the last files that worked")
	p.see(".problem mark", "<b>Sped</b>")
	p.see(".problem p", "<b>Sped</b>")
	p.see(".problem-hint", `"Speed"`)
	p.shoot("problems")
	p.click("#tab-world", "")
	p.see(".inspector-pane", "437")
	p.see("#insp-tab-memory[aria-current=true]", "") // all is as it was left
	p.wait(`[...document.querySelectorAll('.world [type=search]')].map((e) => e.value).join() === 'wolf,reload'`)
	p.click("#tab-problems", "")
	p.fill("[aria-label=Severity]", "warning")
	p.see(".empty", "No problem fits")
	d.edit(wolf, `"<b>Sped</b>": 1, "Sped"`, `"Speed"`)
	p.see(".problems-clean", "No problems")

	var many strings.Builder
	for i := range 250 {
		many.WriteString(`"Key` + strings.Repeat("s", i) + `": 1,` + "\n")
	}
	d.edit(wolf, `"Speed"`, many.String()+`"Speed"`)
	p.fill("[aria-label=Severity]", "")
	p.click("button", "Show more of the other")
	p.wait(`document.querySelectorAll('.problem').length === 200`)
}
