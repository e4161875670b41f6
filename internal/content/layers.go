package content

import (
	"slices"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/mind/role/source"
	"github.com/throng/throng/internal/pack"
)

// Layers returns the bases and then the packs.
func (c *Content) Layers() []*pack.Pack { return slices.Clone(c.packs) }

// RoleFiles returns a library of the caller's own, which reads the roles and assets anew and reports to another log.
func (c *Content) RoleFiles(log *diag.Log) *source.Library {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.files.Fork(c.assets.Fork(log))
}

// Places returns where the packs and their bases lie, for one who watches them. The game's own files do not change.
func (c *Content) Places() (places []string) {
	game, _ := pack.FindGame() // without one there is nothing to leave out
	for _, p := range c.packs {
		if !p.Spare && p.Place != game {
			places = append(places, p.Place)
		}
	}
	return places
}
