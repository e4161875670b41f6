package pack

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
)

// MaxFileSize is the most bytes that a file may have, after unpacking.
const MaxFileSize = 16 << 20

// Entry is a file of a pack, not yet read.
type Entry struct {
	ID   string // its name without folder or extension
	Pack *Pack
	name string
}

func (p *Pack) entry(name string) Entry {
	return Entry{strings.TrimSuffix(path.Base(name), path.Ext(name)), p, name}
}

// Loose returns the entry for a file on disk, whether or not it lies in a pack.
func Loose(file string) Entry {
	folder := filepath.Dir(file)
	return (&Pack{Place: folder, files: os.DirFS(folder)}).entry(filepath.Base(file))
}

// Path returns where the file is, as shown to the user.
func (e Entry) Path() string { return filepath.Join(e.Pack.Place, filepath.FromSlash(e.name)) }

// Span points at the file as a whole, without reading it.
func (e Entry) Span() diag.Span {
	return diag.Span{File: &diag.File{Path: e.Path(), Base: e.Pack.Base}}
}

var errTooLarge = fmt.Errorf("the file is larger than the limit of %d MiB", MaxFileSize>>20)

// Read parses the file. If it cannot, it reports why and returns nil.
func (e Entry) Read(log *diag.Log) *jsondoc.Value {
	whole := e.Span()
	text, err := e.Text()
	if errors.Is(err, errTooLarge) {
		log.Error(diag.Limit, whole, "%v", err)
		return nil
	} else if err != nil {
		log.Error(diag.Unreadable, whole, "cannot read the file: %v", err)
		return nil
	}
	whole.File.Text = text
	return jsondoc.Parse(whole.File, log)
}

// lineEnds turns a lone CR into LF, and keeps every offset.
var lineEnds = strings.NewReplacer("\r\n", "\r\n", "\r", "\n")

// Beside returns the file with a name, in any letter case, in the same folder.
func (e Entry) Beside(name string) (Entry, error) {
	if name == "" || name == "." || name == ".." || strings.ContainsAny(name, `/\`) {
		return Entry{}, errors.New("it must be a file's name, without a folder")
	}
	found, ok := e.Pack.find(path.Dir(e.name), name)
	if !ok {
		return Entry{}, fmt.Errorf("there is no such file beside %s", path.Base(e.name))
	}
	return e.Pack.entry(found), nil
}

// Bytes returns what is in a file that is not JSON. Its errors leave out the path.
func (e Entry) Bytes() ([]byte, error) {
	data, err := e.data()
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return data, err
}

func (e Entry) data() ([]byte, error) {
	info, err := fs.Stat(e.Pack.files, e.name)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		_, err := fs.ReadDir(e.Pack.files, e.name)
		return nil, cmp.Or(err, errors.New("it is a folder"))
	case !info.Mode().IsRegular():
		return nil, errors.New("it is a device or a pipe")
	case info.Size() > MaxFileSize || info.Size() < 0:
		return nil, errTooLarge
	}
	file, err := e.Pack.files.Open(e.name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	data := make([]byte, info.Size())
	if _, err := io.ReadFull(file, data); err != nil {
		return nil, err
	}
	// An archive tests its checksum only at the end of the entry.
	if _, err := file.Read(make([]byte, 1)); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	return data, nil
}

// Text returns the text that the spans of [Entry.Read] point into.
func (e Entry) Text() (string, error) {
	data, err := e.Bytes()
	if err != nil {
		return "", err
	}
	data, _, err = transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	// After a UTF-8 mark the decoder lets bad bytes through.
	text := strings.ToValidUTF8(string(data), "\uFFFD")
	if strings.Contains(text, "\r") {
		text = lineEnds.Replace(text)
	}
	return text, err
}
