package throng

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/throng/throng/internal/archive"
	"github.com/throng/throng/internal/engine"
)

// The causes for which a save is refused, for [errors.Is].
var (
	ErrNotASave    = archive.ErrForeign
	ErrNewerSave   = archive.ErrNewer // a later release wrote it
	ErrSaveCut     = archive.ErrCut   // its end is missing
	ErrSaveDamaged = archive.ErrDamaged
)

// Save writes the whole world, compressed and checksummed. Every later release can load it.
func (w *World) Save(to io.Writer) error { return w.world.Save(to, nil) }

// SaveFile is [World.Save] to a path. Whatever happens meanwhile, the path holds the earlier file or the new one, and that whole.
func (w *World) SaveFile(path string) error { return archive.Replace(path, w.Save) }

// LoadOptions is what a save does not hold. The zero LoadOptions works.
type LoadOptions struct {
	Workers int // as in [Config]
}

// LoadWorld returns the world of a save, which goes on as if it had never stopped. The content may have been edited since.
// If a file that the world needs has errors, the error is a [*ContentError].
func (c *Content) LoadWorld(from io.Reader, o LoadOptions) (*World, Changes, error) {
	data, err := io.ReadAll(from)
	if err != nil {
		return nil, Changes{}, err
	}
	var w *engine.World
	var changes *engine.Changes
	file, err := engine.OpenSave(bytes.NewReader(data), int64(len(data)))
	if err == nil {
		w, changes, err = engine.LoadSave(c.content, file, o.Workers)
	}
	if err != nil {
		return nil, Changes{}, fmt.Errorf("cannot load the save: %w", public(err))
	}
	return &World{world: w}, changesOf(changes), nil
}

// LoadWorldFile is [Content.LoadWorld] from a path.
func (c *Content) LoadWorldFile(path string, o LoadOptions) (*World, Changes, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, Changes{}, err
	}
	defer func() { _ = file.Close() }() // it was only read
	return c.LoadWorld(file, o)
}

// Reload has the world go on with edited content, as if it were saved and loaded. Every id stays valid.
// If it fails, the world goes on with the content that it had. Snapshots from before it can no longer be restored into it.
func (w *World) Reload(c *Content) (Changes, error) {
	if c == nil {
		return Changes{}, errors.New("there is no content to reload")
	}
	changes, err := w.world.Reload(c.content)
	if err != nil {
		return Changes{}, public(err)
	}
	return changesOf(changes), nil
}

// Changes is how the content differs from that which a world ran with.
type Changes struct {
	Files   []string // under the packs' roots; a base counts as one
	Missing []Missing
}

// Missing is something that a world names, and that the content has lost.
type Missing struct {
	Kind, ID string // such as "role" and "Wolf"
	Aside    int    // how many NPCs are kept aside for it
}

// String says so in a sentence.
func (m Missing) String() string {
	return engine.Missing{Sort: m.Kind, ID: m.ID, Aside: m.Aside}.String()
}

func changesOf(inner *engine.Changes) Changes {
	changes := Changes{Files: inner.Files}
	for _, m := range inner.Missing {
		changes.Missing = append(changes.Missing, Missing{m.Sort, m.ID, m.Aside})
	}
	return changes
}

// Aside lists the NPCs whose role, monster or schedule the content has lost. Of each it gives the ID, the Name, and what it is.
// They come back when the content has that again. Until then no input but [Remove] can name them.
func (w *World) Aside() (list []Body) {
	for _, a := range w.world.Aside() {
		b := Body{ID: idOf(a.ID), Name: a.Name, Role: a.Of.Role, Alive: true, Asleep: true}
		switch a.Of.Sort {
		case "schedule":
			b.Schedule = a.Of.Name
		case "monster":
			b.Monster = a.Of.Name
		default:
			b.Role = a.Of.Name
		}
		list = append(list, b)
	}
	return list
}
