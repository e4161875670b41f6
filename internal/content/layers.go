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
