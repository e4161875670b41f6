package pack

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"strings"
)

// Files returns those in and below a folder of the pack that have one of some endings, in lower case. They are ordered by path.
func (p *Pack) Files(folder string, endings ...string) (list []Entry) {
	if found, ok := p.find(p.root, folder); ok {
		for _, name := range p.below(found, endings...) {
			list = append(list, p.entry(name))
		}
	}
	return list
}

// Relative returns the file at a path, in any letter case, that starts from this one's folder and stays in the pack.
func (e Entry) Relative(name string) (Entry, error) {
	name = strings.ReplaceAll(name, `\`, "/")
	joined := path.Join(path.Dir(e.UnderRoot()), name)
	if path.IsAbs(name) || strings.Contains(name, ":") || !fs.ValidPath(joined) {
		return Entry{}, errors.New("it lies outside " + e.Pack.Folder())
	}
	found, ok := e.Pack.find(e.Pack.root, joined)
	if !ok {
		return Entry{}, errors.New("there is no such file")
	}
	return e.Pack.entry(found), nil
}

// Fenced returns the entry as one that no link can lead out of its pack.
func (e Entry) Fenced() Entry {
	p := *e.Pack
	own, errOwn := fs.Stat(p.files, ".")
	placed, errPlaced := os.Stat(p.Place)
	if errOwn == nil && errPlaced == nil && os.SameFile(own, placed) { // an archive has no links
		p.Place, p.files, p.root = p.Folder(), fence(p.Folder()), "."
		e.name, e.Pack = e.UnderRoot(), &p
	}
	return e
}

// fence is a folder on disk, as [os.Root] guards it, with nothing to close.
type fence string

func (f fence) Open(name string) (fs.File, error) {
	return os.OpenInRoot(string(f), name)
}

// Stat opens nothing, since opening a pipe would wait for ever.
func (f fence) Stat(name string) (fs.FileInfo, error) {
	root, err := os.OpenRoot(string(f))
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }() // it was only read
	info, err := root.Stat(name)
	if err != nil && strings.HasSuffix(err.Error(), "path escapes from parent") { // package os exports no such error
		err = errors.New("a link to it is absolute, or leads out of " + string(f))
	}
	return info, err
}

// ReadDir lists only folders, for the same reason.
func (f fence) ReadDir(name string) ([]fs.DirEntry, error) {
	if info, err := f.Stat(name); err != nil || !info.IsDir() {
		return nil, &fs.PathError{Op: "readdir", Path: name, Err: fs.ErrInvalid}
	}
	return fs.ReadDir(struct{ fs.FS }{f}, name)
}
