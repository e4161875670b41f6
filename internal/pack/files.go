package pack

import (
	"io/fs"
	"path"
	"strings"
)

// Everything returns all the files under the pack's root, JSON or not, folder by folder.
func (p *Pack) Everything() (list []Entry) {
	var walk func(folder string, linked bool)
	walk = func(folder string, linked bool) {
		entries, err := fs.ReadDir(p.files, folder)
		if err != nil {
			list = append(list, p.entry(folder)) // reading it reports why
		}
		for _, e := range entries {
			switch name := path.Join(folder, e.Name()); {
			case strings.HasPrefix(e.Name(), "."):
			case e.IsDir():
				walk(name, linked)
			case e.Type()&fs.ModeSymlink == 0 || !p.hasFolder(name):
				list = append(list, p.entry(name))
			case !linked: // one link deep, so never in a circle
				walk(name, true)
			}
		}
	}
	walk(p.root, false)
	return list
}

// UnderRoot returns the file's path from the pack's root, with forward slashes.
func (e Entry) UnderRoot() string { return strings.TrimPrefix(e.name, e.Pack.root+"/") }

// Stream opens a regular file of any size.
func (e Entry) Stream() (fs.File, error) {
	if info, err := fs.Stat(e.Pack.files, e.name); err != nil || !info.Mode().IsRegular() {
		return nil, &fs.PathError{Op: "open", Path: e.name, Err: fs.ErrInvalid}
	}
	return e.Pack.files.Open(e.name)
}
