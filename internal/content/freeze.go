package content

import (
	"archive/zip"
	"bytes"
	"cmp"
	"slices"

	"github.com/throng/throng/internal/pack"
)

// Frozen is one pack or base as a zip of all that a world can depend on, which later edits on the disk do not reach.
type Frozen struct {
	Place string
	Base  bool
	Zip   []byte
}

// Freeze returns the bases and the packs. The same files give the same bytes. The starter library is left out, since [Thaw] finds it by itself.
func (c *Content) Freeze() (layers []Frozen, err error) {
	for _, p := range c.packs {
		if p.Spare {
			continue
		}
		var data bytes.Buffer
		archive := zip.NewWriter(&data)
		_, err := archive.Create("Scenarios/") // so that it is a pack even with no file
		for _, entry := range frozenFiles(p) {
			content, unreadable := entry.Bytes()
			if unreadable != nil { // whatever needs it fails, as it did before
				continue
			}
			file, failure := archive.Create(entry.UnderRoot())
			if failure == nil {
				_, failure = file.Write(content)
			}
			err = cmp.Or(err, failure)
		}
		if err = cmp.Or(err, archive.Close()); err != nil {
			return nil, err
		}
		layers = append(layers, Frozen{p.Place, p.Base, data.Bytes()})
	}
	return layers, nil
}

func frozenFiles(p *pack.Pack) (files []pack.Entry) {
	for _, name := range [...]string{pack.SettingsFile, "manifest.json"} {
		if entry, has := p.File(name); has {
			files = append(files, entry)
		}
	}
	for _, folder := range slices.Concat(fingerprinted, []string{"Crowds"}) {
		if folder != pack.SettingsFile {
			files = append(files, p.Files(folder, pack.Endings...)...)
		}
	}
	for _, entry := range mapBases(p) {
		if !slices.Contains(files, entry) {
			files = append(files, entry)
		}
	}
	return files
}

// Thaw opens what [Content.Freeze] has returned. The content needs no closing.
func Thaw(layers []Frozen, withTests bool) (*Content, error) {
	o := Options{WithTests: withTests}
	for _, l := range layers {
		files, err := zip.NewReader(bytes.NewReader(l.Zip), int64(len(l.Zip)))
		if err != nil {
			return nil, err
		} else if l.Base {
			o.Bases = append(o.Bases, Source{l.Place, files})
		} else {
			o.Packs = append(o.Packs, Source{l.Place, files})
		}
	}
	return Open(o)
}
