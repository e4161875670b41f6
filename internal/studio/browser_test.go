package studio_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/studio"
	"github.com/throng/throng/packs"
)

// patience is how long a test waits for the page. It is no measure of speed.
const patience = 40 * time.Second

// desk is a paused studio on a copy of a pack.
type desk struct {
	*testing.T
	folder, url string
}

// sit opens one. With no files it is the demo. Edit may change the options.
func sit(t *testing.T, files fs.FS, edit func(*studio.Options), bases ...content.Source) *desk {
	t.Helper()
	d := &desk{T: t, folder: filepath.Join(t.TempDir(), "valley")}
	if files == nil {
		files = packs.Valley()
	}
	d.must(os.CopyFS(d.folder, files))
	o := studio.Options{Folders: []string{d.folder}, Paused: true, Open: func() (*content.Content, error) {
		return content.Open(content.Options{Packs: []content.Source{{Place: d.folder}}, Bases: bases})
	}}
	if edit != nil {
		edit(&o)
	}
	s, err := studio.New(t.Context(), o)
	d.must(err)
	server := httptest.NewServer(s)
	d.url = server.URL
	t.Cleanup(func() {
		server.Close()
		d.must(s.Close())
	})
	return d
}

func (d *desk) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

// try makes a call as the page does. The result may be nil.
func (d *desk) try(name, data string, result any) error {
	d.Helper()
	response, err := http.Post(d.url+"/api/"+name, "application/json", strings.NewReader(data))
	d.must(err)
	defer func() { _ = response.Body.Close() }()
	answer := struct {
		Result any
		Error  string
	}{Result: result}
	if d.must(json.NewDecoder(response.Body).Decode(&answer)); answer.Error != "" {
		return errors.New(answer.Error)
	}
	return nil
}

func (d *desk) call(name, data string, result any) {
	d.Helper()
	d.must(d.try(name, data, result))
}

// advance runs the world for at least some seconds, and pauses it.
func (d *desk) advance(seconds float64) {
	d.Helper()
	var now struct{ Tick, Rate float64 }
	d.call("step", `{}`, &now)
	for end := now.Tick + float64(seconds*now.Rate); now.Tick < end-60; time.Sleep(5 * time.Millisecond) {
		d.call("pace", `{"playing": true, "speed": 64}`, &now)
	}
	for range 61 {
		d.call("step", `{}`, nil)
	}
	d.call("pace", `{"speed": 1}`, nil)
}

func (d *desk) read(name string) string {
	d.Helper()
	data, err := os.ReadFile(filepath.Join(d.folder, name))
	d.must(err)
	return string(data)
}

// edit replaces a text in a file of the pack, as an editor would.
func (d *desk) edit(name, old, replacement string) {
	d.Helper()
	text := d.read(name)
	if !strings.Contains(text, old) {
		d.Fatalf("%s has no %s", name, old)
	}
	d.must(os.WriteFile(filepath.Join(d.folder, name), []byte(strings.Replace(text, old, replacement, 1)), 0o666))
}

var quitBrowser = func() {}

// browser is one for all tests, each of which has its own tab.
var browser = sync.OnceValues(func() (context.Context, error) {
	path, err := exec.LookPath("chromium")
	if err != nil {
		return nil, err
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	allocator, free := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, _ := chromedp.NewContext(allocator)
	quitBrowser = free
	return ctx, chromedp.Do(ctx)
})

func TestMain(m *testing.M) {
	status := m.Run()
	quitBrowser()
	os.Exit(status)
}

// page is a tab. Its test fails on any error or warning in the console.
type page struct {
	*desk
	ctx context.Context
}

// open shows the studio.
func (d *desk) open() *page {
	d.Helper()
	p := d.visit(d.url)
	p.wait(`document.querySelector('#run-time')`)
	return p
}

func (d *desk) visit(url string) *page {
	d.Helper()
	parent, err := browser()
	if errors.Is(err, exec.ErrNotFound) {
		d.Skip("no chromium is on the PATH, so the browser tests are skipped")
	}
	d.must(err)
	ctx, closeTab := chromedp.NewContext(parent)
	messages := chromedp.Console(ctx)
	var listening sync.WaitGroup
	listening.Go(func() {
		for m, err := range messages {
			if err == nil && (m.IsException() || m.Type == "error" || m.Type == "warning") {
				d.Errorf("the console says: %s (%s:%d)", m.Text, m.URL, m.Line+1)
			}
		}
	})
	d.Cleanup(func() {
		closeTab()
		listening.Wait()
	})
	d.must(chromedp.Do(ctx, chromedp.EmulateViewport(1440, 860), chromedp.Navigate(url)))
	return &page{d, ctx}
}

// eval returns the value of some JavaScript, which may be a promise.
func eval[T any](p *page, script string) T {
	p.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	p.must(err)
	return value
}

// wait returns once some JavaScript, which may use await, is truthy.
func (p *page) wait(format string, args ...any) {
	p.Helper()
	script := fmt.Sprintf(format, args...)
	for end := time.Now().Add(patience); !eval[bool](p, "(async () => Boolean("+script+"))()"); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(end) || p.Failed() {
			p.shoot("failed-" + p.Name())
			p.Fatalf("this never came true: %s\nThe page says:\n%.3000s", script, eval[string](p, `document.body.innerText`))
		}
	}
}

// element is JavaScript for the first that a selector finds, and that has some text in it.
func element(selector, text string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%q)].find((e) => e.textContent.includes(%q))`, selector, text)
}

// see waits for such an element.
func (p *page) see(selector, text string) {
	p.Helper()
	p.wait("%s", element(selector, text))
}

// middle returns where such an element is, once it is in view.
func (p *page) middle(selector, text string) (x, y float64) {
	p.Helper()
	p.wait(`((e) => e && (e.scrollIntoView({block: 'nearest'}), window.box = e.getBoundingClientRect()))(%s)`, element(selector, text))
	at := eval[[2]float64](p, `[box.x + box.width / 2, box.y + box.height / 2]`)
	return at[0], at[1]
}

// click clicks such an element with the mouse. If that has moved or is disabled by then, the page hears nothing, and it tries again.
func (p *page) click(selector, text string) {
	p.Helper()
	for end := time.Now().Add(patience); time.Now().Before(end); {
		x, y := p.middle(selector, text)
		eval[bool](p, `(() => {
			const aim = (window.aim = Object.assign(new AbortController(), {hit: false}));
			for (const name of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click']) addEventListener(name, (event) => {
				if (aim.hit) return;
				if (`+element(selector, text)+`?.contains(event.target)) aim.hit = name === 'click';
				else event.preventDefault(), event.stopImmediatePropagation();
			}, {capture: true, signal: aim.signal});
			return true;
		})()`)
		p.clickAt(x, y)
		if eval[bool](p, `(window.aim.abort(), window.aim.hit)`) {
			return
		}
	}
	p.Fatalf("no click reached %s", element(selector, text))
}

func (p *page) clickAt(x, y float64) {
	p.Helper()
	p.must(chromedp.Do(p.ctx, chromedp.MouseEvent("mouseMoved", x, y), chromedp.MouseClickXY(x, y)))
}

func (p *page) drag(x, y, toX, toY float64) {
	p.Helper()
	held := func(e *input.DispatchMouseEventParams) { e.Button, e.Buttons = "left", 1 }
	p.must(chromedp.Do(p.ctx, chromedp.MouseEvent("mouseMoved", x, y), chromedp.MouseEvent("mousePressed", x, y, held, chromedp.ClickCount(1)),
		chromedp.MouseEvent("mouseMoved", float64((x+toX)/2), float64((y+toY)/2), held), chromedp.MouseEvent("mouseMoved", toX, toY, held),
		chromedp.MouseEvent("mouseReleased", toX, toY, chromedp.ButtonLeft, chromedp.ClickCount(1))))
}

// press types keys. Package kb names those without a letter.
func (p *page) press(keys string, options ...chromedp.KeyOption) {
	p.Helper()
	p.must(chromedp.Do(p.ctx, chromedp.KeyEvent(keys, options...)))
}

// fill gives a field a value, or a list once it has that option.
func (p *page) fill(selector, value string) {
	p.Helper()
	p.wait(`((e) => e && (!e.options || [...e.options].some((o) => o.value === %q)))(%s)`, value, element(selector, ""))
	eval[bool](p, fmt.Sprintf(`((e) => { e.value = %q; return ['input', 'change'].every((name) => e.dispatchEvent(new Event(name, {bubbles: true}))); })(%s)`, value, element(selector, "")))
}

// shoot leaves a screenshot in the folder that THRONG_SHOTS names, if any.
func (p *page) shoot(name string) {
	p.Helper()
	if folder := os.Getenv("THRONG_SHOTS"); folder != "" {
		time.Sleep(300 * time.Millisecond)
		picture, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
		p.must(errors.Join(err, os.MkdirAll(folder, 0o777), os.WriteFile(filepath.Join(folder, filepath.Base(name)+".png"), picture, 0o666)))
	}
}
