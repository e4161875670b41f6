package studio

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/lab/session"
	"github.com/throng/throng/internal/pack"
)

// yard is a studio on a pack of one sheep, which replaces the starter library's.
type yard struct {
	*testing.T
	*Studio
	folder string
}

const yardSheep = "Server/NPC/Roles/Sheep.json"

func sheepWith(health int) string {
	return fmt.Sprintf(`{"Type": "Generic", "Appearance": "Sheep", "MaxHealth": %d, "NameTranslationKey": "a", "MotionControllerList": [{"Type": "Walk"}], "Instructions": [{}]}`, health)
}

func newYard(t *testing.T, files ...string) *yard {
	y := &yard{T: t, folder: filepath.Join(t.TempDir(), "yard")}
	for files = append(files, yardSheep, sheepWith(10), "Scenarios/Demo.json", `{"NPCs": [{"Role": "Sheep"}]}`); len(files) > 0; files = files[2:] {
		y.save(files[0], files[1])
	}
	var err error
	y.Studio, err = New(t.Context(), Options{Folders: []string{y.folder}, Paused: true, Open: func() (*content.Content, error) {
		return content.Open(content.Options{Packs: []content.Source{{Place: y.folder}}})
	}})
	y.must(err)
	t.Cleanup(func() { y.must(y.Close()) })
	return y
}

func (y *yard) must(err error) {
	if y.Helper(); err != nil {
		y.Fatal(err)
	}
}

func (y *yard) path(name string) string { return filepath.Join(y.folder, name) }

func (y *yard) save(name, text string) {
	y.must(errors.Join(os.MkdirAll(filepath.Dir(y.path(name)), 0o777), os.WriteFile(y.path(name), []byte(text), 0o666)))
}

func TestOnlyItsOwnPageIsAnswered(t *testing.T) {
	y := newYard(t)
	for _, tt := range []struct {
		host, header, value string
		want                int
	}{
		{"127.0.0.1:7460", "Origin", "http://127.0.0.1:7460", 200},
		{"LocalHost:7460", "Sec-Fetch-Site", "same-origin", 200},
		{"[::1]:7460", "", "", 200},
		{"192.0.2.1:7460", "", "", 200}, // where it listens
		{"192.0.2.2:7460", "", "", 403},
		{"other.example", "Origin", "http://other.example", 403},
		{"localhost.other.example", "", "", 403},
		{"", "", "", 403},
		{"localhost:7460", "Origin", "http://other.example", 403},
		{"localhost:7460", "Origin", "http://localhost:8000", 403},
		{"localhost:7460", "Origin", "null", 403},
		{"localhost:7460", "Sec-Fetch-Site", "cross-site", 403},
	} {
		ctx := context.WithValue(t.Context(), http.LocalAddrContextKey, &net.TCPAddr{IP: net.IPv4(192, 0, 2, 1)})
		r, w := httptest.NewRequestWithContext(ctx, "GET", "/main.js", nil), httptest.NewRecorder()
		r.Host, r.Header[tt.header] = tt.host, []string{tt.value}
		if y.ServeHTTP(w, r); w.Code != tt.want {
			t.Errorf("%+v: got %d", tt, w.Code)
		}
	}
	server := httptest.NewServer(y)
	defer server.Close()
	for _, tt := range []struct {
		host, origin string
		want         int
	}{{"", server.URL, 101}, {"", "http://other.example", 403}, {"other.example", "http://other.example", 403}} {
		socket, response, err := websocket.Dial(t.Context(), server.URL+"/api/status", &websocket.DialOptions{Host: tt.host, HTTPHeader: http.Header{"Origin": {tt.origin}}}) //nolint:bodyclose // Dial does
		if err == nil {
			y.must(socket.CloseNow())
		}
		if response == nil || response.StatusCode != tt.want {
			t.Errorf("a websocket, %+v: %v", tt, err)
		}
	}
}

func TestBadCallsAreRefused(t *testing.T) {
	y := newYard(t)
	answer(y.Studio, "fault", func(context.Context, nothing) (nothing, error) { panic("a slip") })
	for _, tt := range []struct {
		name, kind, body string
		want             int
		says             string
	}{
		{"step", "text/plain", `{}`, 415, "JSON"},
		{"step", "application/json", `{`, 400, ""},
		{"step", "application/json", `{} and more`, 400, ""},
		{"seek", "application/json", `{"tick": "soon"}`, 400, ""},
		{"step", "application/json", `{}` + strings.Repeat(" ", pack.MaxFileSize), 413, ""},
		{"fault", "Application/JSON; charset=utf-8", `{}`, 200, `"error":"this is a fault in Throng: a slip"`},
	} {
		r, w := httptest.NewRequest("POST", "http://localhost/api/"+tt.name, strings.NewReader(tt.body)), httptest.NewRecorder()
		r.Header.Set("Content-Type", tt.kind)
		if y.ServeHTTP(w, r); w.Code != tt.want || !strings.Contains(w.Body.String(), tt.says) || y.status().Tick != 0 {
			t.Errorf("%s %.20s: got %d %s", tt.name, tt.body, w.Code, w.Body)
		}
	}
}

func TestNothingIsWrittenOutsideThePack(t *testing.T) {
	y := newYard(t, "throng.json", `{"Bases": ["vendor"]}`, "vendor/Maps/a.txt", "old", "../beside/a.txt", "old", "inner.zip", "old", "own.txt", "old")
	if err := errors.Join(os.Symlink("../beside", y.path("out")), os.Symlink("../beside/a.txt", y.path("link.txt")), os.Symlink("vendor", y.path("to-base"))); err != nil {
		t.Skip(err)
	}
	for _, path := range []string{y.folder + "/../beside/a.txt", y.path("../yard2/a.txt"), y.path("out/a.txt"), y.path("out/new/b.txt"), y.path("link.txt"),
		y.path("vendor/Maps/a.txt"), y.path("vendor/new/b.txt"), y.path("to-base/Maps/a.txt"), y.path("inner.zip/a.txt"), y.folder} {
		for _, held := range [][]byte{nil, []byte("old")} {
			if y.write(path, held, []byte("new")) == nil {
				t.Errorf("%s was written", path)
			}
		}
	}
	own := y.path("own.txt")
	if err := y.write(own, nil, nil); !errors.Is(err, errExists) {
		t.Errorf("a new file over an old one: %v", err)
	} else if err := y.write(own, []byte("older"), nil); !errors.Is(err, errChanged) {
		t.Errorf("a file that has changed: %v", err)
	}
	y.must(errors.Join(os.Chmod(own, 0o666), y.write(own, []byte("old"), []byte("new"))))
	data, _ := os.ReadFile(own)
	drafts, _ := filepath.Glob(y.path(".*"))
	beside, _ := os.ReadDir(y.path("../beside"))
	if info, _ := os.Stat(own); string(data) != "new" || info.Mode().Perm() != 0o666 || len(drafts) > 0 || len(beside) != 1 {
		t.Errorf("it holds %q, with the mode %v. There are also %v and %v", data, info.Mode(), drafts, beside)
	}
}

func TestEveryWayOfSavingIsReloaded(t *testing.T) {
	t.Parallel()
	y := newYard(t)
	for _, tt := range []struct {
		rule   string
		save   func()
		says   string
		health float64
	}{
		{"in place", func() { y.save(yardSheep, sheepWith(20)) }, "Reloaded " + yardSheep + ".", 20},
		{"emptied", func() { y.save(yardSheep, "") }, "keeps the last files that worked. Sheep.json", 20},
		{"half written", func() { y.save(yardSheep, sheepWith(30)[:70]) }, "keeps the last files that worked. Sheep.json:1:", 20},
		{"mended by a rename", func() { y.save("draft~", sheepWith(30)); y.must(os.Rename(y.path("draft~"), y.path(yardSheep))) }, "Reloaded " + yardSheep + ".", 30},
		{"a new folder", func() { y.save("Server/NPC/Roles/A/B/Ram.json", sheepWith(1)) }, "Reloaded Server/NPC/Roles/A/B/Ram.json.", 30},
		{"a fault that the world does not meet", func() { y.save("Server/NPC/Roles/A/B/Ram.json", "{}") }, "see Problems", 30},
		{"a deleted folder", func() { y.must(os.RemoveAll(y.path("Server/NPC/Roles/A"))) }, "Ram.json.", 30},
		{"the scenario", func() { y.save("Scenarios/Demo.json", "{}") }, "Start again", 30},
	} {
		before := y.status().Notice.Number
		tt.save()
		for end := time.Now().Add(20 * time.Second); y.status().Notice.Number == before || !strings.Contains(y.status().Notice.Text, tt.says); time.Sleep(5 * time.Millisecond) {
			if time.Now().After(end) {
				t.Fatalf("%s: it says %q, want %q", tt.rule, y.status().Notice.Text, tt.says)
			}
		}
		y.world().Look(func(w *engine.World) {
			if got := w.Content.Diagnostics(); len(got) > 0 && strings.HasSuffix(got[0].Span.Path(), "Sheep.json") {
				t.Errorf("%s: the world runs with %v", tt.rule, got[0].Message)
			}
			for b := range w.Bodies {
				if got := w.SpeciesOf(&b.View).MaxHealth; got != tt.health {
					t.Errorf("%s: the sheep's health is %v, want %v", tt.rule, got, tt.health)
				}
				return
			}
			t.Errorf("%s: the sheep is gone", tt.rule)
		})
	}
}

func TestOldContentsAreLetGo(t *testing.T) {
	y := newYard(t)
	saves := 0
	kept := func(times int, steps bool) int {
		for range times {
			if saves++; steps {
				y.must(y.world().Step())
			}
			y.save(yardSheep, sheepWith(10)+strings.Repeat(" ", saves))
			y.reload()
		}
		y.changing.Lock()
		defer y.changing.Unlock()
		return len(y.opened)
	}
	first := y.packs()
	if got := kept(3, false); got != 1 || first.ctx.Err() == nil {
		t.Errorf("without a past, %d are kept, and work on the first has %v", got, first.ctx.Err())
	}
	if got := kept(session.MaxReloads+2, true); got != session.MaxReloads+1 || y.status().First != 2 {
		t.Errorf("with one, %d are kept, from tick %d", got, y.status().First)
	}
	y.must(errors.Join(y.world().Show(0), y.world().Step(), y.start(choice{})))
	if got := kept(0, false); got != 1 {
		t.Errorf("in a new world, %d are kept", got)
	}
	if y.must(y.Close()); !errors.Is(y.start(choice{}), errClosed) || y.packs().ctx.Err() == nil {
		t.Error("it works on after it has closed")
	}
}
