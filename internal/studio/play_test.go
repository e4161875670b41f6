package studio_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/lab/avatar"
	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/studio"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/world"
)

// playClick clicks what a method of the map's `shown` finds, once the camera is at rest. A busy machine may draw nothing for long, so it counts frames.
func (p *page) playClick(method string) {
	p.Helper()
	where := `(await import('/map/map.js')).shown.` + method
	p.wait(`await (async (at) => (window.pixel = at) && (await new Promise((go) => setTimeout(() => requestAnimationFrame(() => requestAnimationFrame(go)), 30)), Math.hypot(...(%s ?? [0, 0]).map((x, i) => x - at[i])) < 0.5))(%[1]s)`, where)
	at := eval[[2]float64](p, "window.pixel")
	p.clickAt(at[0], at[1])
}

// playRuns checks the pack as it is on disk, and returns the events of one of its scenarios.
func (d *desk) playRuns(name string, bases ...content.Source) (events []world.Event) {
	d.Helper()
	c, err := content.Open(content.Options{Packs: []content.Source{{Place: d.folder}}, Bases: bases})
	d.must(err)
	c.Check()
	for _, entry := range c.Scenarios() {
		if entry.ID == name {
			s, err := scenario.Load(c, entry)
			d.must(err)
			_, err = s.Run(d.Context(), scenario.Options{OnEvent: func(e *world.Event) error {
				events = append(events, *e)
				return nil
			}})
			d.must(err)
		}
	}
	d.must(c.Err())
	return events
}

func TestAConversationIsPlayedAndItsHTMLStaysText(t *testing.T) {
	files := testkit.Hamlet(`{"quests": [{"id": "hunt", "title": "A <i>Boar</i>", "giver": "npc.ann", "steps": [{"kill": "boar", "count": 2}], "rewards": {"xp": 30, "items": "Pie"},
		"offer": ["Mind the <img src=x onerror=alert(1)> step, {player}. It is a long way down, and I should know.", "Will you help?",
			{"choices": ["No.", {"text": "<b>Yes</b> &amp; gladly", "then": [{"accept": true}, {"give": "Spear"}, "Bless you."]}]}]}],
		"speakers": [{"npc": "npc.ann", "name": "<u>Ann</u>", "greeting": "Hello."}]}`)
	files["Scenarios/Demo.json"] = `{"Time": "09:00", "NPCs": [{"Schedule": "*"}], "Players": [{"Name": "<s>ada", "At": [0, 0, 5]}]}`
	p := sit(t, files.FS(), nil).open()
	p.click("#play-as", "")
	p.click(".play-players button", "<s>ada")
	p.see(".play-name", "<s>ada")
	p.playClick(`place('ann')`)
	p.see(".play-notes", "Press Space")
	p.fill("[aria-label=Speed]", "4")
	p.wait(`(await import('/store.js')).store.status.speed === 4`)
	p.press(" ")
	p.see(".play-speaker", "<u>Ann</u>")
	p.see(".play-said", "Mind the <img src=x onerror=alert(1)> step, <s>ada. It is a long way down, and I should know.")
	p.see("#play-skip", "Go on") // the letters run a little ahead of the world
	p.press(" ")                 // the rest is played while it is paused
	p.see("[aria-label^=Play]", "")
	p.press(kb.Enter)
	p.see(".play-unsaid", "you help?")
	p.click("#play-skip", "Skip")
	p.see(".play-choices button", "<b>Yes</b> &amp; gladly")
	p.wait(`document.querySelector('img.play-portrait').naturalWidth > 0`)
	p.shoot("play-menu")
	if eval[bool](p, `Boolean(document.querySelector('.play-layer :is(u, s, .play-words b, .play-words img, .play-quest i)'))`) {
		t.Error("a pack's text has become markup")
	}
	p.press("2")
	p.see(".play-notes", "Quest accepted: A <i>Boar</i>")
	p.see(".play-quest", "0/2")
	p.see(".play-quest", "Gives 30 XP, 1 Pie")
	p.see(".play-carried", "Spear")
	p.shoot("play-accepted")
	p.press(kb.Escape)
	p.wait(`!document.querySelector('.play-dialogue')`)

	p.press(",")
	p.see(".play-dialogue", "can only be read")
	p.click("#to-live", "")
	p.wait(`!document.querySelector('.play-dialogue')`)
	p.click("#play-sky", "")
	p.click(".play-sky button", "Midnight")
	p.see("#game-time", "00:00")
	p.press(kb.Escape)
	p.wait(`!document.querySelector('.play-sky')`)
	p.see(".play-target", "ann")
	p.press("e")
	p.see(".play-notes .bad", "ann refuses: asleep")
}

func TestSpawningWalkingAndHittingAreSavedAsAScenario(t *testing.T) {
	d := sit(t, nil, func(o *studio.Options) { o.Scenario = "A_Word_With_Maud" })
	p := d.open()
	p.click("#play-spawn", "")
	p.see("#play-things", "orchard_boar")
	p.shoot("play-palette")
	p.press("shee")
	p.fill("#play-count", "2")
	p.press(kb.Enter)
	p.see(".map-hint", "2 × Sheep")
	p.playClick(`point(27, 82)`)
	p.wait(`(await import('/store.js')).store.selected?.name === 'sheep#1'`)

	p.click("#play-sky", "")
	p.click(".play-sky button", "Rain")
	p.click(".play-sky button", "Next day")
	p.see("#game-time", "Spring 2, 10:00, Rain")
	p.shoot("play-sky")

	p.click("#play-as", "")
	p.see(".play-players button", "ada")
	p.press("ada" + kb.Enter)
	p.see(".map-hint", "place ada")
	p.playClick(`point(27.5, 82)`)
	p.see(".play-name", "ada_2")
	for _, kind := range []input.DispatchKeyEventType{"keyDown", "keyDown", "keyUp"} {
		_, err := chromedp.Call(p.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: kind, Key: "d", Code: "KeyD"})
		p.must(err)
		p.press("..")
	}
	p.click(".play-card summary", "")
	p.fill("#play-damage", "7")
	p.fill("[aria-label=Weight]", "heavy")
	p.fill("#play-hold", "Carrot")
	p.see(".play-carried", "Carrot")
	p.see(".play-target", "sheep#1")
	p.press("f")
	p.playClick(`point(39, 82)`)
	p.wait(`(await (await import('/backend.js')).backend.call('play-view', {player: (await import('/store.js')).store.player.id})).walking`)

	p.click("#play-save", "")
	p.wait(`document.querySelector('.play-saving input')?.value === 'A_Word_With_Maud_2'`)
	p.press("demo" + kb.Enter)
	p.see(".play-problem", "there is a scenario called demo already")
	p.shoot("play-save")
	p.press(" two" + kb.Enter)
	p.see(".toast", "Saved Scenarios/demo two.json")
	text := d.read("Scenarios/demo two.json")
	if moves := strings.Count(text, `"Who": "ada_2", "Do": "Move"`); moves != 3 || !strings.Contains(text, `"Damage": 7, "Weight": "heavy"`) {
		t.Errorf("want a step to start, one to stop, one for the click, and a heavy hit:\n%s", text)
	}
	hits := 0
	for _, e := range d.playRuns("demo two") {
		if e.Kind == world.DamageEvent && e.WhoName == "sheep#1" && e.OtherName == "ada_2" && e.Amount == 7 {
			hits++
		}
	}
	if hits != 1 {
		t.Errorf("the scenario has %d such hits:\n%s", hits, text)
	}
}

func TestAScenarioIsSavedOnlyUnderANewAndPlainName(t *testing.T) {
	d := sit(t, testkit.Files{"scenarios/Deep/Old.json": `{}`}.FS(), nil)
	for _, name := range []string{"", " ", "../Out", "a/b", `a\\b`, ".hidden", "!off", "nul", "OLD", "old.JSON", strings.Repeat("a", 61)} {
		if d.try("play-save", `{"name": "`+name+`"}`, nil) == nil {
			t.Errorf("%q was taken", name)
		}
	}
	d.call("play-save", `{"name": " Größe 2.json "}`, nil)
	if saved, _ := filepath.Glob(filepath.Join(d.folder, "*", "*.json")); len(saved) != 1 || !strings.Contains(d.read("scenarios/Größe 2.json"), "Duration") {
		t.Errorf("the pack has %q", saved)
	}

	d = sit(t, testkit.Files{}.FS(), func(o *studio.Options) { o.Folders = nil })
	var file struct{ Name, Text string }
	d.call("play-save", `{"name": "Mine", "download": true}`, &file)
	refusal := d.try("play-save", `{"name": "Mine"}`, nil)
	if _, err := os.Stat(filepath.Join(d.folder, "Scenarios")); err == nil || refusal == nil || file.Name != "Mine.json" || !strings.Contains(file.Text, "Duration") {
		t.Errorf("a pack that is not to be written to gave %+v and %v", file, refusal)
	}
}

func TestAnAreaOpensInANewWorld(t *testing.T) {
	d := sit(t, testkit.Hamlet(`{}`).FS(), nil)
	d.call("start", `{"area": "sty"}`, nil)
	d.call("play-step", `{"Do": "Hit", "Target": "boar#2"}`, nil)
}

func TestTheGamesWolfIsSpawnedAndSaved(t *testing.T) {
	base := testkit.Base(t)
	d := sit(t, testkit.Files{}.FS(), nil, base)
	var palette avatar.Palette
	d.call("play-palette", `{}`, &palette)
	offered := map[string]bool{}
	for _, thing := range palette.Things {
		offered[thing.ID] = thing.Base && thing.Sort == avatar.Role
	}
	if !offered["Wolf_Black"] || offered["Template_Predator"] || len(palette.Flocks) == 0 {
		t.Fatalf("the palette has %d things and %d flocks", len(palette.Things), len(palette.Flocks))
	}
	var wolf struct{ ID, Name string }
	d.call("play-spawn", `{"sort": "role", "id": "Wolf_Black", "flock": "`+palette.Flocks[0]+`"}`, &wolf)
	d.call("play-save", `{"name": "Wolf"}`, nil)
	if events := d.playRuns("Wolf", base); wolf.ID == "" || events[0].WhoName != wolf.Name || wolf.Name != "wolf_black#1" {
		t.Errorf("%+v was spawned, and the scenario begins with %+v", wolf, events[0])
	}
}
