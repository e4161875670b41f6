package content

import (
	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/schema"
)

// Survey compiles every role and template of the packs, and if asked of their bases, so that
// a [role.Coverage] learns of those that no run has met. It keeps neither them nor their faults.
func (c *Content) Survey(bases bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	files, index := c.files.Fork(c.assets.Fork(new(diag.Log))), c.assets.Index(assets.Role)
	ids := index.Own()
	if bases {
		ids = index.IDs()
	}
	for _, id := range ids {
		if file := files.File(id); file != nil && file.Body != nil && file.Class == schema.Role {
			role.Compile(files, file, role.Options{})
		}
	}
}
