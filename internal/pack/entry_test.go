package pack

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/throng/throng/internal/diag"
)

func TestEncodingsAndLineEnds(t *testing.T) {
	const text = "// c\n{\n\"a\": \"é\"}"
	wide := func(order binary.AppendByteOrder) string {
		var data []byte
		for _, unit := range utf16.Encode([]rune("\uFEFF" + text)) {
			data = order.AppendUint16(data, unit)
		}
		return string(data)
	}
	for name, data := range map[string]string{
		"UTF-8": text, "a byte-order mark": "\uFEFF" + text,
		"UTF-16 LE": wide(binary.LittleEndian), "UTF-16 BE": wide(binary.BigEndian),
		"CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "lone CR": strings.ReplaceAll(text, "\n", "\r"),
		"Latin-1 in a comment": "//\xe9" + text, "the same after a mark": "\uFEFF//\xe9" + text,
	} {
		var log diag.Log
		a := Loose(saved(t, "a.json", []byte(data))).Read(&log).Get("a")
		if a.Text() != "é" || !strings.HasSuffix(a.Span.String(), "a.json:3:6") {
			t.Errorf("%s: got %+v, %v", name, a, log.Err())
		}
	}
}

func TestUnreadableFiles(t *testing.T) {
	const tooLarge = "the file is larger than the limit of 16 MiB [limit]"
	spaces := strings.Repeat(" ", MaxFileSize-1)
	bomb := zipped(t, "Maps/a.json={}"+spaces)
	inZip := func(data []byte) Entry { return open(t, saved(t, "p.zip", data)).List("Maps")[0] }
	// forged changes a field of the entry's header in the central directory.
	forged := func(data []byte, offset int, value uint32) Entry {
		data = slices.Clone(data)
		binary.LittleEndian.PutUint32(data[bytes.LastIndex(data, []byte("PK\x01\x02"))+offset:], value)
		return inZip(data)
	}
	for _, tt := range []struct {
		rule  string
		entry Entry
		want  string
	}{
		{"one byte too many on disk", Loose(saved(t, "a.json", []byte("{}"+spaces))), tooLarge},
		{"or after unpacking", inZip(bomb), tooLarge},
		{"a bomb that understates its size", forged(bomb, 24, 2), "not a valid zip file"},
		{"a wrong checksum", forged(zipped(t, "Maps/a.json"), 16, 1), "checksum error"},
		{"a missing file", Loose(filepath.Join(t.TempDir(), "a.json")), "[unreadable]"},
		{"a folder", Loose(t.TempDir()), "it is a folder"},
	} {
		var log diag.Log
		if tt.entry.Read(&log) != nil || !strings.Contains(log.Err().Error(), tt.want) {
			t.Errorf("%s: got %v, want %q", tt.rule, log.Err(), tt.want)
		}
	}
	var log diag.Log
	if Loose(saved(t, "a.json", []byte("1"+spaces))).Read(&log) == nil {
		t.Errorf("exactly the limit: %v", log.Err())
	}
}

type unlistable struct{ fs.FS }

func (u unlistable) ReadDir(name string) ([]fs.DirEntry, error) {
	if name == "Maps" {
		return nil, fs.ErrPermission
	}
	return fs.ReadDir(u.FS, name)
}

func TestAFolderThatCannotBeListedIsReported(t *testing.T) {
	p, err := FromFS("p", unlistable{memory("Maps/a.json")})
	must(t, err)
	var log diag.Log
	for _, e := range p.List("Maps") {
		e.Read(&log)
	}
	if err := log.Err(); err == nil || !strings.Contains(err.Error(), "permission denied") {
		t.Errorf("got %v", err)
	}
}

func TestOnlyTheEntriesAskedForAreOpened(t *testing.T) {
	data := zipped(t, "Maps/a.json", "Maps/b.json", "Art/huge.png")
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	must(t, err)
	opened := map[string]bool{}
	p, err := FromFS("p.zip", opener(func(name string) (fs.File, error) {
		file, err := archive.Open(name)
		if err == nil && len(filepath.Ext(name)) > 1 {
			opened[name] = true
		}
		return file, err
	}))
	must(t, err)
	Layer([]*Pack{p}, "Maps").Get("b", new(diag.Log))
	if len(opened) != 1 || !opened["Maps/b.json"] {
		t.Errorf("opened %v", opened)
	}
}
