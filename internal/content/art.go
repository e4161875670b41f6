package content

import (
	"slices"

	"github.com/throng/throng/internal/art"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/pack"
)

// Art lists the packs' art anew. Its faults go to the caller's log, since no world depends on it.
func (c *Content) Art(log *diag.Log) *art.Catalog {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.readArt(log)
}

func (c *Content) readArt(log *diag.Log) *art.Catalog {
	return art.Read(art.Sources{Packs: c.packs, Monsters: c.readBestiary().IDs(), Townsfolk: c.readBook().NpcIDs()}, log)
}

// checkArt reads art.json and the sign-offs. The models are for the gates to judge.
func (c *Content) checkArt(t *Tally) {
	if slices.ContainsFunc(c.packs, func(p *pack.Pack) bool { return !p.Base && len(p.List(art.Folder)) > 0 }) {
		t.Files += c.readArt(c.log).Files
	}
}
