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
		return unsaved{bytes.NewReader(data), path.Base(name), 0o444}, nil
	}
	return o.under.Open(name)
}

// Stat implements [fs.StatFS]. It opens nothing, since opening a pipe would wait for ever.
func (o overlay) Stat(name string) (fs.FileInfo, error) {
	if data, found := o.files[filepath.Join(o.place, filepath.FromSlash(name))]; found {
		return unsaved{bytes.NewReader(data), path.Base(name), 0o444}, nil
	}
	info, err := fs.Stat(o.under, name)
	if err != nil && len(o.within(name)) > 0 {
		return unsavedFolder(path.Base(name)), nil
	}
	return info, err
}

// within returns what the unsaved files put in a folder: themselves, or folders that lead to them.
func (o overlay) within(name string) (infos []fs.FileInfo) {
	folder := filepath.Join(o.place, filepath.FromSlash(name)) + string(filepath.Separator)
	for file, data := range o.files {
		if rest, inside := strings.CutPrefix(file, folder); !inside {
			continue
		} else if first, _, deeper := strings.Cut(rest, string(filepath.Separator)); deeper {
			infos = append(infos, unsavedFolder(first))
		} else {
			infos = append(infos, unsaved{bytes.NewReader(data), first, 0o444})
		}
	}
	return infos
}

func unsavedFolder(name string) unsaved {
	return unsaved{bytes.NewReader(nil), name, fs.ModeDir | 0o555}
}

// ReadDir implements [fs.ReadDirFS]. It also lists the files that were never saved.
func (o overlay) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(o.under, name)
	for _, info := range o.within(name) {
		if i, saved := slices.BinarySearchFunc(entries, info.Name(), func(e fs.DirEntry, name string) int { return strings.Compare(e.Name(), name) }); !saved {
			entries, err = slices.Insert(entries, i, fs.FileInfoToDirEntry(info)), nil
		}
	}
	return entries, err
}

// unsaved is an open file of an overlay, and its own [fs.FileInfo].
type unsaved struct {
	*bytes.Reader
	name string
	mode fs.FileMode
}

func (u unsaved) Stat() (fs.FileInfo, error) { return u, nil }
func (u unsaved) Name() string               { return u.name }
func (unsaved) Close() error                 { return nil }
func (u unsaved) Mode() fs.FileMode          { return u.mode }
func (unsaved) ModTime() time.Time           { return time.Time{} }
func (u unsaved) IsDir() bool                { return u.mode.IsDir() }
func (unsaved) Sys() any                     { return nil }
