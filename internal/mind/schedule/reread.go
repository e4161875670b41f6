package schedule

import (
	"maps"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/world/terrain"
)

// Reread reads the book's packs with other times or locations in their blocks. It keeps the maps and the verdicts on roles,
// and the ways that have been measured, which are most of the work.
func (b *Book) Reread(packs []*pack.Pack, log *diag.Log) *Book {
	surveys := map[string]*Survey{}
	for _, l := range b.Locations {
		if l.Ground != nil {
			surveys[fold(l.Map)] = l.Ground
		}
	}
	next := Read(Sources{Packs: packs, Calendar: b.Calendar,
		Map: func(id jsondoc.Name) (*terrain.Terrain, bool) {
			if s := surveys[fold(id.Text)]; s != nil {
				return s.terrain, true
			}
			return nil, false
		},
		Role: func(s *Schedule) bool { return b.Schedule(s.ID) != nil && !b.Schedule(s.ID).Broken },
	}, log)
	for _, l := range next.Locations {
		if old := surveys[fold(l.Map)]; old != nil && l.Ground != nil {
			old.mutex.RLock()
			maps.Copy(l.Ground.routes, old.routes)
			old.mutex.RUnlock()
			delete(surveys, fold(l.Map))
		}
	}
	return next
}
