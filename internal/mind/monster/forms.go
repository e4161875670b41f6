package monster

import (
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/form"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/jsondoc"
)

// Forms describes a bestiary and the combat states.
func Forms(b *form.Book) {
	b.Define("bestiary", form.Of[bestiaryFile](b))
	b.Define("monster", form.Of[monsterFile](b))
	b.Define("area", form.Of[areaFile](b))
	b.Define("tree or id", form.Either(form.ID("tree"), b.Named("node object")))
	b.Define("nature", form.OneOf(natures...))
	b.Define("size", form.OneOf(sizes...))
	b.Define("body family", form.Suchlike(BodyFamilies...))
	b.Define("progress", form.OneOf(Refreshes...))
	b.Define("outline", form.OneOf(geom.Outlines...))
	b.Define("origin", form.OneOf(origins...))
	b.Define("aim lock", form.OneOf(aimLocks...))

	b.Define("combat states", form.Of[combatFile](b))
	b.Define("combat state", form.OneOf(States...))
	form.Set[materialFile](b, form.Either(&form.Form{Kind: jsondoc.String, Link: form.Link{Defines: "hit material"}}, form.Of[materialKeys](b)))
	form.Set[pairs](b, form.Map(form.Key{Form: form.Plain(jsondoc.String), Names: form.Link{Refers: []string{"reaction"}}}))
	usual := jsondoc.Parse(&diag.File{Text: usualCombat}, new(diag.Log))
	for name, key := range map[string]string{"weight class": "weightClasses", "reaction set": "reactionSets", "hit material": "hitMaterials"} {
		var ids []string
		for _, entry := range usual.Get(key).List() {
			ids = append(ids, entry.Str+entry.Get("id").Text())
		}
		b.Define(name, form.Suchlike(ids...))
	}
}
