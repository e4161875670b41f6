package studio_test

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/coder/websocket"

	"github.com/throng/throng/internal/studio"
)

// mapShown is JavaScript for the map that is on the page.
const mapShown = `(await import('/map/map.js')).shown`

// mapDesk opens the demo's pack on a scenario.
func mapDesk(t *testing.T, scenario string) *desk {
	t.Helper()
	return sit(t, nil, func(o *studio.Options) {
		o.Loose = filepath.Join(t.TempDir(), "Seen.json")
		if err := os.WriteFile(o.Loose, []byte(scenario), 0o666); err != nil {
			t.Fatal(err)
		}
	})
}

// onMap returns a pixel that the map gives, once it gives one.
func (p *page) onMap(format string, args ...any) (x, y float64) {
	p.Helper()
	script := mapShown + "." + fmt.Sprintf(format, args...)
	p.wait("%s.viewer?.count && (window.pixel = %s)", mapShown, script) // kept, since it may be gone when it is asked for again
	at := eval[[2]float64](p, "window.pixel")
	return at[0], at[1]
}

func TestTheMapIsClickedDraggedAndZoomed(t *testing.T) {
	const name = `<b>boar</b>`
	d := mapDesk(t, `{"Map": "Valley", "NPCs": [{"Name": "`+name+`", "Monster": "orchard_boar", "At": [20, 0, 28]}, {"Name": "far", "Role": "Sheep", "At": [67, 0, 150]}],
		"Players": [{"Name": "ada", "At": [26, 0, 28]}],
		"Script": [{"Second": 0.1, "Do": "PutBlocks", "At": [24, 0, 22], "To": [24, 4, 22], "Block": "Rock_Stone"}]}`)
	p := d.open()
	p.clickAt(p.onMap("place(%q)", name))
	p.see(".map-key", "aggro")
	p.see(".map-tip", name)
	p.see(".cast-row[aria-selected=true]", name)

	x, y := p.onMap("point(24.5, 22.5)")
	p.drag(x, y, x+40, y+30)
	p.must(chromedp.Do(p.ctx, chromedp.MouseEvent("mouseWheel", x+40, y+30, func(e *input.DispatchMouseEventParams) { e.DeltaX, e.DeltaY = 1, 200 })))
	p.wait(`%s.viewer.camera.scale < 20`, mapShown)
	if nowX, nowY := p.onMap("point(24.5, 22.5)"); math.Hypot(nowX-x-40, nowY-y-30) > 2 {
		t.Errorf("the ground under the pointer went from %v, %v to %v, %v", x+40, y+30, nowX, nowY)
	}

	// A tool gets the height of the ground as it is now.
	p.wait(`!(await import('/store.js')).update({tool: {hint: 'Click the ground', click: (at) => Boolean(window.clicked = at.map(Math.floor).join())}})`)
	p.see(".map-hint", "Click the ground")
	p.clickAt(x+40, y+30)
	p.wait(`window.clicked === '24,0,22'`)
	p.press("......")
	p.wait(`%s.viewer.stage.frame.head.tick === 6`, mapShown)
	p.clickAt(x+40, y+30)
	p.wait(`window.clicked === '24,5,22'`)
	d.advance(2)
	p.see(".map-key", "target")

	p.press("/")
	p.wait(`document.activeElement.matches('.cast input')`)
	p.fill(".cast input", "SHEEP")
	p.wait(`document.querySelectorAll('.cast [data-name]').length === 1`)
	p.press(kb.Enter)
	p.see(".cast-row[aria-selected=true]", "far")
	p.onMap("place('far')") // the map goes there
	p.press(kb.Escape + "g")
	p.see(".map-key", "Following far")
}

func TestTheMapAndTheCastHoldTenThousand(t *testing.T) {
	p := mapDesk(t, `{"NPCs": [{"Name": "sheep", "Role": "Sheep", "Count": 10000, "Spread": 500}]}`).open()
	p.wait(`%s.viewer?.count === 10000`, mapShown)
	p.see(".cast-group", "10,000")
	p.wait(`document.querySelectorAll('.cast-row').length < 200`)
	p.fill(".cast input", "sheep#9876")
	p.click(`.cast-pane [data-name="sheep#9876"]`, "")
	p.wait(`%s.viewer.stage.frame.head.outlooks.length === 1`, mapShown)
}

func TestASlowPageIsSentOnlyTheLatestFrameOfItsArea(t *testing.T) {
	d := sit(t, nil, nil)
	socket, _, err := websocket.Dial(t.Context(), d.url+"/api/map", nil) //nolint:bodyclose // Dial closes it
	d.must(err)
	defer func() { _ = socket.CloseNow() }()
	socket.SetReadLimit(-1)
	ask := func(wish string) (head struct{ Tick, Count int }) {
		d.must(socket.Write(t.Context(), websocket.MessageText, []byte(wish)))
		_, frame, err := socket.Read(t.Context())
		d.must(err)
		d.must(json.Unmarshal(frame[4:][:binary.LittleEndian.Uint32(frame)], &head))
		return head
	}
	everyone := ask(`{}`)
	for range 20 {
		d.call("step", `{}`, nil)
	}
	if den := ask(`{"area": [0, 0, 25, 25]}`); everyone.Count < 30 || den.Count != 3 || den.Tick != 20 {
		t.Errorf("it was sent %+v, and then %+v of the wolves' den", everyone, den)
	}
	for _, call := range []string{`{"stride": 0}`, `{"stride": 1, "x": 999999999}`, `{"stride": 1, "map": "Nowhere"}`} {
		if d.try("tile", call, nil) == nil {
			t.Errorf("there is a tile for %s", call)
		}
	}
}
