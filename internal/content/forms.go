package content

import (
	"maps"
	"slices"

	"github.com/throng/throng/internal/art"
	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/clock"
	"github.com/throng/throng/internal/crowd"
	"github.com/throng/throng/internal/form"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/mind/monster/tree"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/quest"
	"github.com/throng/throng/internal/world/terrain"
)

// Catalog returns the builders that the packs' roles can use.
func (c *Content) Catalog() *schema.Catalog { return c.files.Catalog() }

// Forms describes the files of packs other than roles and scenarios, with these packs' plug-ins and calendar.
func (c *Content) Forms(b *form.Book) {
	art.Forms(b)
	assets.Forms(b)
	crowd.Forms(b)
	monster.Forms(b)
	quest.Forms(b)
	schedule.Forms(b, c.calendar)
	terrain.Forms(b)
	tree.Forms(b, slices.Sorted(maps.Keys(c.declaredNodes)))

	text, number := form.Plain(jsondoc.String), form.Plain(jsondoc.Number)
	form.Set[clock.Hour](b, form.Either(text, number))
	form.Set[clock.Seconds](b, form.Either(&form.Form{Kind: jsondoc.Number, Min: &form.Bound{}}, text))

	b.Define("settings", form.Of[settingsFile](b))
	b.Define("plug-in kind", form.OneOf(slices.Concat(schema.Pluggable, []schema.Kind{nodeKind})...))
	form.Set[plugin](b, form.Either(text, form.Of[declaration](b)))

	b.Define(worldRuleSort.Noun, form.Of[ruleFile](b))
	b.Define(beaconSort.Noun, form.Of[ruleFile](b))
	b.Define(markerSort.Noun, form.Of[markerFile](b))
	b.Define(suppressionSort.Noun, form.Of[suppressionFile](b))
	form.Set[duration](b, text)
}
