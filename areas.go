package throng

import "github.com/throng/throng/internal/engine"

// Areas lists the ids of the packs' areas, and of their bosses that have an arena.
func (c *Content) Areas() []string { return c.content.SiteIDs() }

// OpenAreas fills areas and arenas with their monsters, which from then on respawn as the bestiary says.
// It passes over an area that is open, and an arena whose boss is alive or on its way back.
type OpenAreas struct {
	// Areas are ids, as [Content.Areas] lists them, or patterns. "*" is all those of the world's map.
	Areas []string
}

func (in OpenAreas) feed(w *engine.World) error { return public(w.Feed(engine.OpenAreas(in))) }
