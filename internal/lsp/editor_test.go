package lsp_test

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/textproto"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/lsp"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type object = map[string]any

type position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

type stretch struct {
	Start position `json:"start"`
	End   position `json:"end"`
}

type edit struct {
	Range   stretch
	NewText string
}

type location struct {
	URI   string
	Range stretch
}

type diagnostic struct {
	Range              stretch
	Severity           int
	Code, Message      string
	RelatedInformation []struct{ Location location }
}

type message struct {
	ID             int
	Method         string
	Params, Result json.RawMessage
	Error          *struct{ Code int }
}

// editor is a client that shares no code with the server, nor with its library.
type editor struct {
	t        *testing.T
	folder   string
	conn     net.Conn
	inbox    chan message
	ended    chan error
	lastID   int
	texts    map[string]string // of the open files, by address
	versions map[string]int
	shown    map[string][]diagnostic
	shownFor map[string]int
}

// connect starts a server on a folder with some files.
func connect(t *testing.T, files map[string]string, bases ...string) *editor {
	ours, theirs := net.Pipe()
	e := &editor{t: t, folder: filepath.Join(t.TempDir(), "Mÿ Mod #1"), conn: ours, inbox: make(chan message, 10_000), ended: make(chan error, 1),
		texts: map[string]string{}, versions: map[string]int{}, shown: map[string][]diagnostic{}, shownFor: map[string]int{}}
	for name, text := range files {
		e.save(name, text)
	}
	var log strings.Builder
	o := lsp.Options{Log: &log}
	for _, base := range bases {
		o.Content.Bases = append(o.Content.Bases, content.Source{Place: base})
	}
	done := make(chan struct{})
	go func() { e.ended <- lsp.Serve(t.Context(), theirs, o); close(done) }()
	go func() {
		for r := textproto.NewReader(bufio.NewReader(ours)); ; {
			header, err := r.ReadMIMEHeader()
			if err != nil {
				return
			}
			var m message
			must(0, json.Unmarshal(must(io.ReadAll(io.LimitReader(r.R, int64(must(strconv.Atoi(header.Get("Content-Length"))))))), &m))
			e.inbox <- m
		}
	}()
	t.Cleanup(func() {
		if <-done; log.Len() > 0 {
			t.Error(log.String())
		}
	})
	return e
}

func start(t *testing.T, files map[string]string, bases ...string) *editor {
	e := connect(t, files, bases...)
	e.call("initialize", object{"capabilities": object{"textDocument": object{"completion": object{"completionItem": object{"snippetSupport": true}}}}}, new(any))
	e.send(object{"method": "initialized", "params": object{}})
	return e
}

func (e *editor) save(name, text string) {
	path := filepath.Join(e.folder, name)
	must(0, os.MkdirAll(filepath.Dir(path), 0o777))
	must(0, os.WriteFile(path, []byte(text), 0o666))
}

func (e *editor) address(name string) string {
	if strings.HasPrefix(name, "file:") {
		return name
	}
	return (&url.URL{Scheme: "file", Path: filepath.ToSlash(filepath.Join(e.folder, name))}).String()
}

func pathOf(address string) string { return must(url.Parse(address)).Path }

func (e *editor) send(m object) {
	m["jsonrpc"] = "2.0"
	body := must(json.Marshal(m))
	must(fmt.Fprintf(e.conn, "Content-Length: %d\r\n\r\n%s", len(body), body))
}

func (e *editor) receive() message {
	e.t.Helper()
	select {
	case m := <-e.inbox:
		if m.Method == "textDocument/publishDiagnostics" {
			var p struct {
				URI         string
				Version     int
				Diagnostics []diagnostic
			}
			must(0, json.Unmarshal(m.Params, &p))
			e.shown[pathOf(p.URI)], e.shownFor[pathOf(p.URI)] = p.Diagnostics, p.Version
		}
		return m
	case <-time.After(time.Minute):
		e.t.Fatalf("the server is silent; it has shown %+v", e.shown)
		return message{}
	}
}

// call returns the code of an error, or 0.
func (e *editor) call(method string, params, result any) int {
	e.t.Helper()
	e.lastID++
	e.send(object{"id": e.lastID, "method": method, "params": params})
	for {
		if m := e.receive(); m.Error != nil {
			return m.Error.Code
		} else if m.ID == e.lastID {
			must(0, json.Unmarshal(m.Result, result))
			return 0
		}
	}
}

// write opens or changes a file without saving it, and returns the parameters of a request at its ‸.
func (e *editor) write(name, text string) object {
	before, after, _ := strings.Cut(text, "‸")
	address, path := e.address(name), pathOf(e.address(name))
	e.versions[path]++
	document := object{"uri": address, "version": e.versions[path], "languageId": "json", "text": before + after}
	if _, open := e.texts[path]; open {
		e.send(object{"method": "textDocument/didChange", "params": object{"textDocument": document, "contentChanges": []object{{"text": before + after}}}})
	} else {
		e.send(object{"method": "textDocument/didOpen", "params": object{"textDocument": document}})
	}
	e.texts[path] = before + after
	lines := strings.Split(before, "\n")
	return object{"textDocument": object{"uri": address}, "position": position{len(lines) - 1, len(utf16.Encode([]rune(lines[len(lines)-1])))},
		"context": object{"includeDeclaration": false, "triggerKind": 1}}
}

func (e *editor) close(name string) {
	delete(e.texts, pathOf(e.address(name)))
	e.send(object{"method": "textDocument/didClose", "params": object{"textDocument": object{"uri": e.address(name)}}})
}

func offset(text string, p position) int {
	lines := strings.SplitAfter(text, "\n")
	return len(strings.Join(lines[:p.Line], "")) + len(string(utf16.Decode(utf16.Encode([]rune(lines[p.Line]))[:p.Character])))
}

func apply(text string, edits ...edit) string {
	slices.SortFunc(edits, func(a, b edit) int { return offset(text, b.Range.Start) - offset(text, a.Range.Start) })
	for _, e := range edits {
		text = text[:offset(text, e.Range.Start)] + e.NewText + text[offset(text, e.Range.End):]
	}
	return text
}

// marked returns the text that a range covers in a file.
func (e *editor) marked(address string, r stretch) string {
	text, open := e.texts[pathOf(address)]
	if !open {
		text = string(must(os.ReadFile(pathOf(address))))
	}
	return text[offset(text, r.Start):offset(text, r.End)]
}

// expect waits until a file's faults, as "code marked-text", are some, and are those of its latest text.
func (e *editor) expect(name string, want ...string) []diagnostic {
	e.t.Helper()
	for path := pathOf(e.address(name)); ; e.receive() {
		list, shown := e.shown[path]
		if _, open := e.texts[path]; !shown || open && e.shownFor[path] != e.versions[path] {
			continue
		}
		var got []string
		for _, d := range list {
			got = append(got, d.Code+" "+e.marked(e.address(name), d.Range))
		}
		if slices.Equal(got, want) {
			return list
		}
	}
}

// places asks for locations, and words each as "File.json:line text".
func (e *editor) places(method string, at object) string {
	var list []location
	var words []string
	e.call("textDocument/"+method, at, &list)
	for _, l := range list {
		words = append(words, strings.TrimSpace(fmt.Sprintf("%s:%d %s", filepath.Base(pathOf(l.URI)), l.Range.Start.Line+1, e.marked(l.URI, l.Range))))
	}
	return cmp.Or(strings.Join(words, ", "), "nowhere")
}
