package lsp

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/throng/throng/internal/diag"
)

// copies are the files of archives and of the starter library that the editor has been led to. It can open only what is on a disk.
type copies struct {
	folder string
	byPath map[string]string
	byCopy map[string]original
}

type original struct {
	path    string
	project *project
}

// locator turns one project's spans into locations.
type locator struct {
	*server
	project *project
	texts   map[*diag.File]*text
}

func (s *server) locator(p *project) locator { return locator{s, p, map[*diag.File]*text{}} }

func (l locator) text(f *diag.File) *text {
	if l.texts[f] == nil {
		l.texts[f] = newText(f.Text)
	}
	return l.texts[f]
}

func (l locator) locate(at diag.Span) protocol.Location {
	return protocol.Location{URI: l.address(at.File), Range: l.text(at.File).stretch(int(at.Start), int(at.End))}
}

func (l locator) address(f *diag.File) uri.URI {
	for address, d := range l.documents { // as the editor spells it
		if d.path == f.Path {
			return address
		}
	}
	if _, err := os.Stat(f.Path); filepath.IsAbs(f.Path) && (err == nil || !f.Base && errors.Is(err, fs.ErrNotExist)) { // the latter has just been deleted
		return uri.File(f.Path)
	}
	path, err := l.copies.of(f, l.project)
	if err != nil {
		_, _ = fmt.Fprintln(l.Log, "throng:", err) // there is nowhere else to say so
	}
	return uri.File(path)
}

func (c *copies) of(f *diag.File, p *project) (path string, err error) {
	if path = c.byPath[f.Path]; path != "" {
		return path, nil
	} else if c.folder == "" {
		if c.folder, err = os.MkdirTemp("", "throng-bases-"); err != nil {
			return f.Path, err
		}
		c.byPath, c.byCopy = map[string]string{}, map[string]original{}
	}
	path = Path(filepath.Join(c.folder, fmt.Sprint(len(c.byPath)), filepath.Base(f.Path)))
	c.byPath[f.Path], c.byCopy[path] = path, original{f.Path, p}
	if err := os.Mkdir(filepath.Dir(path), 0o700); err != nil {
		return path, err
	}
	return path, os.WriteFile(path, []byte(f.Text), 0o400)
}
