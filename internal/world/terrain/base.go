package terrain

import (
	"fmt"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/jsondoc"
)

// Base is land from a file that is not JSON. A map draws its rows over it.
type Base interface {
	// Blocks returns how many it puts at most, so that a limit can be tested first.
	Blocks(origin geom.Cell, scale int) float64
	// Draw puts it with its first cell at origin, each cell scale blocks a side.
	Draw(t *Terrain, origin geom.Cell, scale int) error
}

// Files gives a map the files that it names.
type Files interface {
	Read(name string) ([]byte, error)
	MovingAI(data []byte) (Base, error)
}

var errTooManyBlocks = fmt.Errorf("the map passes the limit of %d blocks", MaxMapBlocks)

// FromBase returns grass with nothing but a base on it.
func FromBase(b Base) (*Terrain, error) {
	if b.Blocks(geom.Cell{}, 1) > MaxMapBlocks {
		return nil, errTooManyBlocks
	}
	t := New(Grass)
	if err := b.Draw(t, geom.Cell{}, 1); err != nil {
		return nil, err
	}
	return t.Clone(), nil
}

// base reads the file that the map names, if any, and returns where it is named.
func (r *mapReader) base(files Files) (Base, diag.Span) {
	for _, key := range []string{"MaxHeight", "WaterLevel"} {
		if r.Has(key) && !r.Has("Heights") {
			r.log.Error(diag.BadValue, r.Span(key), "%s needs Heights, the name of a PNG file", key)
		}
	}
	switch {
	case r.Has("Heights") && r.Has("MovingAI"):
		r.log.Error(diag.BadValue, r.Span("MovingAI"), "a map has Heights or MovingAI, not both")
	case files == nil && (r.Has("Heights") || r.Has("MovingAI")):
		r.log.Error(diag.BadValue, r.Span(""), "only a map in a file can have Heights or MovingAI")
	case r.Has("Heights"):
		return r.parse(files, r.Heights, func(data []byte) (Base, error) { return ParseHeights(data, r.MaxHeight, r.WaterLevel) })
	case r.Has("MovingAI"):
		return r.parse(files, r.MovingAI, files.MovingAI)
	}
	return nil, diag.Span{}
}

func (r *mapReader) parse(files Files, name jsondoc.Name, parse func([]byte) (Base, error)) (Base, diag.Span) {
	data, err := files.Read(name.Text)
	if err != nil {
		r.log.Error(diag.Unreadable, name.Span, "cannot read %q: %v", name.Text, err)
		return nil, name.Span
	}
	b, err := parse(data)
	if err != nil {
		r.log.Error(diag.BadValue, name.Span, "%s: %v", name.Text, err)
		return nil, name.Span
	}
	return b, name.Span
}
