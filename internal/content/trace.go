package content

import (
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/world"
)

// Tracer returns a new twin of a role's mind, or nil if the mind is of no role that this content has given out.
func (c *Content) Tracer(mind world.Mind) *role.Tracer {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for file, r := range c.roles {
		if r == nil {
			continue
		}
		if t := r.Tracer(c.files, file, mind); t != nil {
			return t
		}
	}
	return nil
}
