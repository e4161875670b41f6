package pack

import (
	"bytes"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// With returns the pack as it would be if some files, by their [Entry.Path], held other bytes. It needs no closing.
func (p *Pack) With(files map[string][]byte) *Pack {
	other := *p
	other.files = overlay{p.files, p.Place, files}
	if p.archive != nil {
		other.archive = io.NopCloser(nil)
	}
	return &other
}

type overlay struct {
	under fs.FS
	place string
	files map[string][]byte
}

// Open implements [fs.FS].
func (o overlay) Open(name string) (fs.File, error) {
	if data, found := o.files[filepath.Join(o.place, filepath.FromSlash(name))]; found {
		return unsaved{bytes.NewReader(data), path.Base(name)}, nil
	}
	return o.under.Open(name)
}

// Stat implements [fs.StatFS]. It opens nothing, since opening a pipe would wait for ever.
func (o overlay) Stat(name string) (fs.FileInfo, error) {
	if data, found := o.files[filepath.Join(o.place, filepath.FromSlash(name))]; found {
		return unsaved{bytes.NewReader(data), path.Base(name)}, nil
	}
	return fs.Stat(o.under, name)
}

// ReadDir implements [fs.ReadDirFS]. It also lists the files that were never saved.
func (o overlay) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(o.under, name)
	folder := filepath.Join(o.place, filepath.FromSlash(name))
	for file, data := range o.files {
		if filepath.Dir(file) != folder {
			continue
		}
		base := filepath.Base(file)
		if i, saved := slices.BinarySearchFunc(entries, base, func(e fs.DirEntry, name string) int { return strings.Compare(e.Name(), name) }); !saved {
			entries = slices.Insert(entries, i, fs.FileInfoToDirEntry(unsaved{bytes.NewReader(data), base}))
		}
	}
	return entries, err
}

// unsaved is an open file of an overlay, and its own [fs.FileInfo].
type unsaved struct {
	*bytes.Reader
	name string
}

func (u unsaved) Stat() (fs.FileInfo, error) { return u, nil }
func (u unsaved) Name() string               { return u.name }
func (unsaved) Close() error                 { return nil }
func (unsaved) Mode() fs.FileMode            { return 0o444 }
func (unsaved) ModTime() time.Time           { return time.Time{} }
func (unsaved) IsDir() bool                  { return false }
func (unsaved) Sys() any                     { return nil }
