// Package builtin gathers the families of builders that the role format has.
package builtin

import (
	"slices"

	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/combat"
	"github.com/throng/throng/internal/mind/role/environment"
	"github.com/throng/throng/internal/mind/role/evaluator"
	"github.com/throng/throng/internal/mind/role/host"
	"github.com/throng/throng/internal/mind/role/interaction"
	"github.com/throng/throng/internal/mind/role/items"
	"github.com/throng/throng/internal/mind/role/life"
	"github.com/throng/throng/internal/mind/role/logic"
	"github.com/throng/throng/internal/mind/role/memory"
	"github.com/throng/throng/internal/mind/role/motion"
	"github.com/throng/throng/internal/mind/role/perception"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/mind/role/social"
)

// Catalog returns a new catalog of them all, to which plug-ins may add.
func Catalog() *schema.Catalog {
	c := &schema.Catalog{StandIn: role.StandIn}
	for _, b := range slices.Concat(role.Extend(role.Core(), evaluator.Attach), evaluator.Builders(),
		logic.Builders(), memory.Builders(), perception.Builders(), environment.Builders(),
		social.Builders(), combat.Builders(), items.Builders(), interaction.Builders(), host.Builders(), life.Builders(), motion.Builders()) {
		c.Add(b.Name, b)
	}
	return c
}
