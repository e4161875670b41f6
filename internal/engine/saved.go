package engine

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/throng/throng/internal/archive"
	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/mind/monster/lair"
	"github.com/throng/throng/internal/mind/schedule/town"
	"github.com/throng/throng/internal/quest/journal"
	"github.com/throng/throng/internal/spawn"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/terrain"
)

// The parts of a save. A recording has them too.
const (
	ContentPart archive.Name = "cont" // a [content.Fingerprint]
	WorldPart   archive.Name = "wrld" // a [Saved]
)

// Saved is a whole world as plain data. It names what comes from the content, and holds none of it.
type Saved struct {
	world    *world.Saved
	mapID    string `archive:"map"`
	terrain  savedTerrain
	town     *town.State
	surveyed *savedTerrain // that the town's travel times go by
	lairs    *lair.Saved
	spawning *spawn.Saved
	quests   *journal.Saved
}

// savedTerrain is the world's map as the content has it, or the world's own terrain, or else one that is written out.
type savedTerrain struct {
	isMap, isOwn bool
	whole        *terrain.Saved

	live *terrain.Terrain `archive:"-"` // in place of whole, for a reload
}

// Saved returns what holds until the world next changes.
func (w *World) Saved() *Saved {
	s := w.savedLive()
	for _, t := range [...]*savedTerrain{&s.terrain, s.surveyed} {
		if t != nil && t.live != nil {
			t.whole, t.live = t.live.Saved(), nil
		}
	}
	return s
}

func (w *World) savedLive() *Saved {
	s := &Saved{world: w.World.Saved(), mapID: w.Content.MapID(w.origin), lairs: lair.SavedOf(w.World), spawning: w.Spawner.Saved(),
		quests: journal.SavedOf(w.World)}
	keep := func(t *terrain.Terrain) savedTerrain {
		if s.mapID != "" && t.IsCopyOf(w.origin) {
			return savedTerrain{isMap: true}
		}
		return savedTerrain{live: t}
	}
	var surveyed *terrain.Terrain
	s.terrain = keep(w.Terrain())
	if s.town, surveyed = town.StateOf(w.World); surveyed.IsCopyOf(w.Terrain()) {
		s.surveyed = &savedTerrain{isOwn: true}
	} else if surveyed != nil {
		s.surveyed = new(keep(surveyed))
	}
	return s
}

// Save writes the world as a save. More, which may be nil, adds the parts of whoever runs the world.
func (w *World) Save(to io.Writer, more func(*archive.Writer) error) error {
	file := archive.NewWriter(to, archive.Save)
	err := cmp.Or(file.Write(ContentPart, 0, new(w.Content.Fingerprint())), file.Write(WorldPart, w.Tick(), w.Saved()))
	if err == nil && more != nil {
		err = more(file)
	}
	return cmp.Or(err, file.Close())
}

// OpenSave refuses a file that is not a whole save.
func OpenSave(from io.ReaderAt, size int64) (*archive.Reader, error) {
	file, err := archive.Open(from, size, archive.Save)
	if err != nil {
		return nil, err
	}
	for _, p := range file.Parts {
		err = cmp.Or(err, file.Check(p))
	}
	return file, cmp.Or(file.Flaw, err)
}

// LoadSave is [Load] for a file.
func LoadSave(c *content.Content, file *archive.Reader, workers int) (*World, *Changes, error) {
	var was content.Fingerprint
	var saved Saved
	hasContent, contentErr := file.Find(ContentPart, &was)
	hasWorld, worldErr := file.Find(WorldPart, &saved)
	if err := cmp.Or(contentErr, worldErr); err != nil {
		return nil, nil, err
	} else if !hasContent || !hasWorld {
		return nil, nil, damaged(errors.New("it has no world in it"))
	}
	return Load(c, &saved, was, workers)
}

func damaged(cause error) error { return fmt.Errorf("%w: %w", archive.ErrDamaged, cause) }
