package studio_test

import (
	"bytes"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/throng/throng/internal/lab/replay"
	"github.com/throng/throng/internal/studio"
)

// onLane returns where a second is, in the first lane. The playhead gives the scale.
func (p *page) onLane(second float64) (x, y float64) {
	p.Helper()
	now := eval[[4]float64](p, `((c, head) => [c.getBoundingClientRect().x, c.getBoundingClientRect().y, head.getBoundingClientRect().x, c.ariaValueNow / 30])(
		document.querySelector('.tl-canvas'), document.querySelector('.tl-head'))`)
	zero := now[0] + float64(eval[float64](p, `document.querySelector('.tl-canvas').clientWidth`)/102)
	return zero + (now[2]-zero)*second/now[3], now[1] + 30
}

func (p *page) hoverAt(x, y float64) {
	p.Helper()
	p.must(chromedp.Do(p.ctx, chromedp.MouseEvent("mouseMoved", x, y)))
}

func TestTheTimelineScrubsBack(t *testing.T) {
	d := sit(t, nil, nil)
	d.call("step", `{}`, nil)
	d.advance(42)
	p := d.open()
	p.fill("[aria-label='Filter the events']", "WOLF#1 hit shepherd for 20")
	p.click(".tl-event", "wolf#1 is hit by shepherd for 20, and has 40 left")
	p.see("#run-time", "0:38.0")
	p.see(".tl-names button:nth-child(2)[aria-current=true]", "wolf#1")
	p.hoverAt(p.onLane(38.2))
	p.see(".tl-tip", "wolf#1: Fight")
	p.see(".tl-tip", "is hit by shepherd")
	p.fill("[aria-label='Filter the events']", "")
	p.shoot("timeline")

	x, y := p.onLane(35)
	toX, _ := p.onLane(15.5)
	p.drag(x, y, toX, y)
	p.see("#run-time", "0:15.")
	p.hoverAt(toX+1, y)
	p.see(".tl-tip", "wolf#1: Stalk")
	p.see(".inspector-pane", "Stalk")
	p.see("#to-live", "")

	p.fill("[aria-label='Sort of event']", "death")
	p.wait(`document.querySelectorAll('.tl-event').length === 1`)
	p.click("[aria-label^='Next event']", "")
	p.see("#run-time", "0:26.5")
	p.see(".tl-event[aria-current=true]", "sheep#5 dies, killed by wolf#2")
}

// download returns the session as a recording.
func (d *desk) download() []byte {
	d.Helper()
	response, err := http.Get(d.url + "/api/recording")
	d.must(err)
	defer func() { _ = response.Body.Close() }()
	data, err := io.ReadAll(response.Body)
	d.must(err)
	return data
}

func (d *desk) keep(name string, data []byte) string {
	d.Helper()
	path := filepath.Join(d.TempDir(), name)
	d.must(os.WriteFile(path, data, 0o666))
	return path
}

func TestTheTimelineOpensRecordings(t *testing.T) {
	d := sit(t, nil, nil)
	d.advance(10)
	data := d.download()
	if r, err := replay.Read(bytes.NewReader(data), int64(len(data))); err != nil || r.Flaw != nil || r.Check() != nil || r.Last < 300 {
		t.Fatalf("the download is no whole recording of 10 s: %+v, %v", r, err)
	}
	p := d.open()
	pick := func(name string, data []byte) {
		p.must(chromedp.Do(p.ctx, chromedp.SetUploadFiles("#tl-picker", []string{d.keep(name, data)})))
	}
	pick("notes.txt", []byte("no recording at all"))
	p.see(".toast.bad", "Cannot open notes.txt: it is not a Throng recording")
	pick("cut.rec", data[:len(data)-5])
	p.see("[aria-label=Scenario]", "cut.rec")
	p.see(".tl-doubts", "The recording was never closed (it is cut short")
	p.click(".tl-event", "wolf#1 logs “catches a scent”")
	p.see("#run-time", "0:07.2")
	p.shoot("timeline-recording")
}

func TestARecordingWithOtherContentSaysSo(t *testing.T) {
	first := sit(t, nil, nil)
	first.advance(10)
	path := first.keep("demo.rec", first.download())
	for _, changed := range []bool{false, true} {
		d := sit(t, nil, func(o *studio.Options) {
			if o.Recording = path; changed {
				(&desk{T: t, folder: o.Folders[0]}).edit("Server/NPC/Roles/Templates/Template_Pack_Hunter.json", "catches a scent", "sniffs")
			}
		})
		for now := (struct{ Known, Last int }{0, 1}); now.Known < now.Last; {
			d.call("pace", `{"speed": 1}`, &now)
		}
		var view struct{ Doubts []string }
		d.call("lanes", `{}`, &view)
		text := strings.Join(view.Doubts, " ")
		if changed && (!strings.Contains(text, "content differs") || !strings.Contains(text, "parts from the recording between 7")) || !changed && text != "" {
			t.Errorf("changed: %v, and the doubts are %q", changed, text)
		}
	}
}
