package studio_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/throng/throng/internal/testkit"
)

// inspect selects someone in the cast, and waits until the inspector shows them at the tick that is shown.
func (p *page) inspect(name string) {
	p.Helper()
	p.click(fmt.Sprintf(".cast-pane [data-name=%q]", name), "")
	p.see(".insp h2", name)
	p.inspectorSettles()
}

func (p *page) inspectorSettles() {
	p.Helper()
	var now struct{ Tick int64 }
	p.call("pace", `{"speed": 1}`, &now)
	p.see(fmt.Sprintf(`.insp[data-tick="%d"]`, now.Tick), "")
}

// litIn waits until a main state is lit in the tree, and then in the graph as the only one.
func (p *page) litIn(state string) {
	p.Helper()
	p.click("#insp-tab-mind", "")
	p.see(".insp-row.lit .insp-name", "in "+state)
	p.shoot("tree-" + state)
	p.click("#insp-tab-states", "")
	p.wait(`[...document.querySelectorAll('.insp-state.lit')].map((e) => e.textContent).join() === %q`, state)
	p.shoot("graph-" + state)
}

func TestTheInspectorLightsTheWolfsStateNowAndInThePast(t *testing.T) {
	d := sit(t, nil, nil)
	d.advance(39)
	d.call("seek", `{"tick": 1170}`, nil)
	p := d.open()
	p.click(".insp-fact button", "wolf#1")
	p.litIn("Fight")
	p.see(`.insp-edge.lit[data-to=Fight]`, "")
	p.click("#insp-tab-why", "")
	p.see(".insp-entry", "shepherd")
	p.shoot("why")
	p.click("#insp-tab-memory", "")
	p.see("[aria-label=Slots]", "shepherd")
	p.shoot("memory")
	p.click("#insp-tab-values", "")
	p.click(".insp-search input", "")
	p.press("pounce")
	p.click(".insp-setting .insp-source", "")
	p.see(".insp-lines .here", `"PounceRange"`)
	p.shoot("values")

	d.call("seek", `{"tick": 450}`, nil)
	p.litIn("Stalk")
	p.click(".insp-state", "Feed")
	p.click(".insp-subs button", "Why not Feed?")
	p.see(".insp-goal .insp-says", "Range is 14")
	p.shoot("why-not")
	p.click(".insp-entry .insp-moment", "")
	p.wait(`(await import('/store.js')).store.status.tick < 450`)
	p.click(".insp-head button", "Wide")
	p.see(".insp-beside .insp-row.ran", "State Stalk")
	p.click(".insp-name", "in Hunt")
	p.press(kb.ArrowRight)
	p.see(".insp-row.untested", "on Target")
	p.click("#insp-tab-states", "")
	p.shoot("wide")
	p.click(".insp-head button", "Wide")

	p.inspect("boar")
	p.click("#insp-tab-mind", "")
	p.click(".insp-row .insp-name", "UseAbility(tusk_charge)")
	p.click(".insp-row:focus-within .insp-ask", "")
	p.see(".insp-goal .insp-says", "aggroRadius is 9")
	p.inspect("ansel")
	p.click("#insp-tab-mind", "")
	p.see(".insp-row.ran", "block.walk")
	p.shoot("day")
	p.click(".insp-what button", "schedule.ansel")
	p.see("#tab-schedules[aria-current=true]", "")
}

// inspectWolf has the selected Wolf_Black, which is near the player <i>ada</i>, come to Combat, and asks why and why not.
func (p *page) inspectWolf() {
	p.Helper()
	p.see(".insp-what", "Wolf_Black")
	p.call("pace", `{"playing": true, "speed": 8}`, nil)
	p.wait(`document.querySelector('.insp').dataset.tick >= 210`)
	p.call("step", `{}`, nil)
	p.call("seek", `{"tick": 210}`, nil)
	p.inspectorSettles()
	p.litIn("Combat")
	p.click("#insp-tab-why", "")
	p.see(".insp-entry .insp-says", "<i>ada</i> ")
	p.fill("[aria-label='Why not']", "ReturnHome")
	p.see(".insp-goal h3", "Why not ReturnHome?")
	p.see(".insp-goal .insp-says", "from its leash point")
	p.click(".insp-goal .insp-source", "")
	p.see(".insp-lines .here", "")
	p.shoot("wolf-why")
	p.wait(`!document.querySelector('.insp i:not([class])')`)
}

func TestTheInspectorLightsCombatInTheStarterLibrarysWolf(t *testing.T) {
	files := testkit.Files{"Scenarios/Demo.json": `{"NPCs": [{"Name": "wolf", "Role": "Wolf_Black", "At": [0, 0, 0]}],
		"Players": [{"Name": "<i>ada</i>", "At": [0, 0, -5], "Health": 100000}], "Script": [{"Second": 2, "Who": "<i>ada</i>", "Do": "Hit", "Target": "wolf"}]}`}
	p := sit(t, files.FS(), nil).open()
	p.inspect("wolf")
	p.see(".insp-absence", "No turn yet")
	p.inspectWolf()
}

func TestTheGamesWolfIsSpawnedInspectedAndAskedWhy(t *testing.T) {
	files := testkit.Files{"Scenarios/Demo.json": `{"Players": [{"Name": "<i>ada</i>", "At": [0, 0, 0], "Health": 100000}]}`}
	p := sit(t, files.FS(), nil, testkit.Base(t)).open()
	p.click("#play-spawn", "")
	p.click("[aria-label='Search what to spawn']", "")
	p.press("Wolf_Black")
	p.see("#play-things [aria-selected=true]", "Wolf_Black")
	p.press(kb.Enter)
	p.see(".map-hint", "Wolf_Black")
	p.playClick(`point(0.5, 4.5)`)
	p.see(".insp-absence", "Spawn lock")
	p.inspectWolf()
}
