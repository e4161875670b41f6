package studio_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// inspect selects someone in the cast, and waits until the inspector shows them at the tick that is shown.
func (p *page) inspect(name string) {
	p.Helper()
	p.click(".insp-fact button", name)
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
	p.see(".insp-fact", "Wolf")
	p.shoot("nobody")
	p.inspect("wolf#1")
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

	p.click("[aria-label='Select nobody']", "")
	p.inspect("boar")
	p.click("#insp-tab-mind", "")
	p.shoot("boar")
	p.click("[aria-label='Select nobody']", "")
	p.inspect("shepherd")
	p.shoot("player")
	p.click("[aria-label='Select nobody']", "")
	p.click(".insp-fact:has(.insp-grow .faint:empty) button", "")
	p.see(".insp-row.ran", "block.")
	p.shoot("day")
}
