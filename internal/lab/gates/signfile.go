package gates

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"

	"github.com/throng/throng/internal/art"
	"github.com/throng/throng/internal/pack"
)

// WriteSignoff adds one to a pack that is a folder, as a new file, and returns its path.
func WriteSignoff(s *art.Signoff, p *pack.Pack) (string, error) {
	folder := art.Folder
	if e, ok := p.File(art.Folder); ok { // in its own letter case
		folder = e.UnderRoot()
	}
	folder = path.Join(folder, "Signoffs")
	root, err := os.OpenRoot(p.Folder())
	if err != nil {
		return "", err
	}
	defer func() { _ = root.Close() }() // it holds nothing back
	text, err := json.MarshalIndent(s, "", "  ")
	if err = cmp.Or(err, root.MkdirAll(folder, 0o777)); err != nil {
		return "", err
	}
	for count, again := 2, ""; ; count, again = count+1, fmt.Sprint("_", count) {
		name := path.Join(folder, s.Subject+"."+s.What+"."+strings.NewReplacer("-", "", ":", "", "T", "-", "Z", "").Replace(s.At)+again+art.SignoffEnding)
		file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if errors.Is(err, fs.ErrExist) {
			continue
		} else if err != nil {
			return "", err
		}
		_, err = file.Write(append(text, '\n'))
		if err = errors.Join(err, file.Close()); err != nil {
			return "", errors.Join(err, root.Remove(name))
		}
		written, _ := p.File(name)
		return written.Path(), nil
	}
}
