package cards

import (
	"bytes"
	"cmp"
	"image"
	"image/png"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/throng/throng/internal/art"
	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/gltf"
	"github.com/throng/throng/internal/lab/blockout"
	"github.com/throng/throng/internal/lab/render"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/pack"
)

// portraitPixels is the side of a portrait that is drawn.
const portraitPixels = 320

// Picture is a file of a pack, or one that was drawn.
type Picture struct {
	Type string // image/png, image/jpeg or image/webp, by what it holds

	file  pack.Entry
	drawn []byte
}

// Open returns the picture's bytes. Those of a file are never held whole.
func (p *Picture) Open() (io.ReadCloser, error) {
	if p.drawn != nil {
		return io.NopCloser(bytes.NewReader(p.drawn)), nil
	}
	return p.file.Stream()
}

// Drawn returns an image as a picture.
func Drawn(picture image.Image) (*Picture, error) {
	var data bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&data, picture)
	return &Picture{Type: "image/png", drawn: data.Bytes()}, err
}

// Portrait returns that of a monster, or of an NpcId with or without its prefix: the packs' own, or else one drawn from
// the model, or else from the blockout. It is blank while an error hides what the subject looks like.
func Portrait(c *content.Content, catalog *art.Catalog, id string) (*Picture, error) {
	m := c.Bestiary().Monster(id)
	if m != nil {
		id = m.ID
	} else if i := slices.IndexFunc(c.Book().NpcIDs(), func(npc string) bool {
		return strings.EqualFold(npc, id) || strings.EqualFold(npc, schedule.NpcPrefix+id)
	}); i >= 0 {
		id = catalog.Subject(c.Book().NpcIDs()[i])
	} else if speaks := schedule.CheckID(id, schedule.NpcPrefix) == nil; !speaks && c.Bestiary().Partial { // a speaker needs no schedule
		return blank()
	} else if !speaks {
		return nil, diag.NotFound("monster or townsperson", id, slices.Concat(c.Bestiary().IDs(), c.Book().NpcIDs()))
	}
	file, found := catalog.File(id, art.Portrait)
	if m != nil && m.Portrait != "" {
		file, found = catalog.Picture(m.Portrait)
	}
	if found {
		if kind := pictureType(file.Fenced()); kind != "" {
			return &Picture{Type: kind, file: file.Fenced()}, nil
		}
	}
	if model := modelOf(catalog, id, m); model != nil {
		return Drawn(render.Portrait(model, portraitPixels))
	}
	return blank()
}

func blank() (*Picture, error) { return Drawn(image.NewRGBA(image.Rect(0, 0, 1, 1))) }

// pictureType is "" for a file that is no picture, whatever its name says.
func pictureType(e pack.Entry) string {
	file, err := e.Stream()
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }() // it was only read
	head, _ := io.ReadAll(io.LimitReader(file, 512))
	info, err := file.Stat()
	if kind := http.DetectContentType(head); err == nil && info.Size() <= art.MaxMediaSize && slices.Contains([]string{"image/png", "image/jpeg", "image/webp"}, kind) {
		return kind
	}
	return ""
}

// modelOf passes over a damaged model, which is for the gates to report.
func modelOf(catalog *art.Catalog, id string, m *monster.Monster) *gltf.Model {
	if file, found := catalog.File(id, art.Model); found {
		if model, _, err := gltf.Load(file.Fenced()); err == nil {
			return model
		}
	}
	switch {
	case m == nil:
		return blockout.Townsperson(id, cmp.Or(catalog.Notes(id).Outfit, art.Outfits[0]))
	case m.Broken:
		return nil
	}
	return blockout.Monster(m)
}
