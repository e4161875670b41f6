package assets

import (
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/world/terrain"
	"github.com/throng/throng/internal/world/terrain/movingai"
)

// Map returns the terrain that a map draws. Worlds take copies of it.
func (l *Library) Map(ref jsondoc.Name) (*terrain.Terrain, Status) {
	return load(l, &l.maps, Map, ref, func(doc *pack.Document) (*terrain.Terrain, Status) {
		return ReadMap(doc.Entry, doc.Root, l.Log), Found
	})
}

// ReadMap builds the terrain of a map file, in a pack or not. If it cannot, it reports why and returns nil.
func ReadMap(file pack.Entry, root *jsondoc.Value, log *diag.Log) *terrain.Terrain {
	return terrain.ReadMapWith(root, beside{file}, log)
}

// beside is the files in a map's folder.
type beside struct{ file pack.Entry }

func (b beside) Read(name string) ([]byte, error) {
	other, err := b.file.Beside(name)
	if err != nil {
		return nil, err
	}
	return other.Bytes()
}

func (beside) MovingAI(data []byte) (terrain.Base, error) { return movingai.Parse(string(data)) }

// MapID returns the id, in lower case, of the map that a terrain was read from, or "".
func (l *Library) MapID(t *terrain.Terrain) string {
	for id, known := range l.maps {
		if known.value == t && t != nil {
			return id
		}
	}
	return ""
}
