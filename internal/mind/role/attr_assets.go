package role

import (
	"slices"

	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/mind/role/source"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/prose"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/terrain"
)

func declareAsset[T any](a *Attrs, name, doc string, sort *assets.Sort, list bool, read func(*Attrs, *schema.Attr, *value) T) Attr[T] {
	return declare(a, name, doc, schema.Asset, list, read).with(func(s *schema.Attr) { s.Asset = sort })
}

func (v *value) name() jsondoc.Name {
	if v.spoiled {
		return jsondoc.Name{}
	}
	return jsondoc.Name{Text: v.Str, Span: v.at}
}

func (v *value) names(spec *schema.Attr) []jsondoc.Name {
	if v.spoiled {
		return nil
	}
	return source.Names(spec, v.Value, v.at, v.written)
}

// fetch reads an asset. A broken one spoils the role, and a missing one is an approximation.
func fetch[T any](a *Attrs, read func(*assets.Library, jsondoc.Name) (T, assets.Status), name jsondoc.Name, sort *assets.Sort) (asset T) {
	if name.Text == "" {
		return asset
	}
	asset, status := read(a.c.files.Assets(), name)
	a.c.failed = a.c.failed || status == assets.Broken
	if status == assets.Missing && name.Span.File != nil && sort != assets.Model {
		a.Note("the " + sort.Noun + " " + name.Text + " is missing: it counts as empty")
	}
	return asset
}

// Asset declares the id of an asset that the role only names.
func (a *Attrs) Asset(name, doc string, sort *assets.Sort) Attr[jsondoc.Name] {
	return declareAsset(a, name, doc, sort, false, func(_ *Attrs, _ *schema.Attr, v *value) jsondoc.Name { return v.name() })
}

// Patterns declares a list of ids, in which * stands for any text.
func (a *Attrs) Patterns(name, doc string, sort *assets.Sort) Attr[pack.Patterns] {
	return declareAsset(a, name, doc, sort, true, func(_ *Attrs, _ *schema.Attr, v *value) pack.Patterns { return pack.NewPatterns(v.Texts()) })
}

// Groups declares a list of groups. It is read as their members, or as nil if it is empty.
func (a *Attrs) Groups(name, doc string) Attr[world.Group] {
	return declareAsset(a, name, doc, assets.Group, true, func(a *Attrs, s *schema.Attr, v *value) (members world.Group) {
		for _, name := range v.names(s) {
			if group := fetch(a, (*assets.Library).Group, name, s.Asset); members == nil {
				members = append(world.Group{}, group...)
			} else {
				members = members.Union(group)
			}
		}
		return members
	})
}

// Group declares one group.
func (a *Attrs) Group(name, doc string) Attr[world.Group] {
	return declareAsset(a, name, doc, assets.Group, false, func(a *Attrs, s *schema.Attr, v *value) world.Group {
		return fetch(a, (*assets.Library).Group, v.name(), s.Asset)
	})
}

// BlockSet declares a set of blocks.
func (a *Attrs) BlockSet(name, doc string) Attr[*terrain.Set] {
	return declareAsset(a, name, doc, assets.BlockSet, false, func(a *Attrs, s *schema.Attr, v *value) *terrain.Set {
		return fetch(a, (*assets.Library).BlockSet, v.name(), s.Asset)
	})
}

// Drops declares a drop list.
func (a *Attrs) Drops(name, doc string) Attr[*world.Drops] {
	return declareAsset(a, name, doc, assets.DropList, false, func(a *Attrs, s *schema.Attr, v *value) *world.Drops {
		return fetch(a, (*assets.Library).Drops, v.name(), s.Asset)
	})
}

// gear declares items by slot, each of which may be a drop list.
func (a *Attrs) gear(name, doc string) Attr[[]*world.Drops] {
	return declareAsset(a, name, doc, assets.Item, true, func(a *Attrs, s *schema.Attr, v *value) (slots []*world.Drops) {
		for _, name := range v.names(s) {
			slots = append(slots, fetch(a, (*assets.Library).ItemOrDrops, name, assets.DropList))
		}
		return slots
	})
}

// Flock declares a flock file.
func (a *Attrs) Flock(name, doc string) Attr[*world.FlockRule] {
	return declareAsset(a, name, doc, assets.Flock, false, func(a *Attrs, s *schema.Attr, v *value) *world.FlockRule {
		return fetch(a, (*assets.Library).Flock, v.name(), s.Asset)
	})
}

// RoleID returns the id of a role that NPCs can be made from, as its file spells it. It reports any other.
func (a *Attrs) RoleID(name jsondoc.Name) string {
	if a.Describing() || name.Text == "" {
		return ""
	}
	switch f := a.c.files.Peek(name.Text); {
	case f == nil:
		a.c.report(a.c.files.Missing(name, schema.Role))
	case f.Type != "" && !f.Spawnable():
		a.c.report(a.c.log.Error(diag.BadReference, name.Span, "%s is of type %s, and no NPC can be made from it", f.ID, f.Type))
	default:
		return f.ID
	}
	return ""
}

// LooseRole declares a role that the game looks up only when it is needed, so that a missing one is a warning.
func (a *Attrs) LooseRole(name, doc string) string {
	id := a.Text(name, doc).Naming(assets.Role.Noun).NonEmpty().Required()
	if id != "" && a.c.files.Peek(id) == nil {
		a.c.report(a.c.log.Warn(diag.MatchesNothing, a.Span(name), "there is no role %q, so nothing will come of this", id).
			Suggest(id, a.c.files.Assets().Index(assets.Role).IDs()))
	}
	return id
}

// roles declares a list of roles. The game reads it as plain text, so exact says whether letter case counts.
func (a *Attrs) roles(name, doc string, exact bool) (ids []string) {
	a.Texts(name, doc).Naming(assets.Role.Noun).EntriesNonEmpty().Optional()
	if !a.Given(name) {
		return nil
	}
	for _, written := range a.valueOf(a.builder.Attr(name)).names(&schema.Attr{Type: schema.Asset, List: true}) {
		id := a.RoleID(written)
		if id != "" && exact && id != written.Text {
			a.c.report(a.c.log.Error(diag.MissingReference, written.Span, "%s minds letter case, and there is no role %q", name, written.Text).
				Help("did you mean %q?", id))
		}
		ids = append(ids, id)
	}
	return ids
}

// Attack returns an attack's index among the species' attacks. Without vars it reads the role's.
func (a *Attrs) Attack(root jsondoc.Name, vars *jsondoc.Value) int {
	if a.Describing() {
		return 0
	}
	if vars == nil {
		vars = a.c.traits.interactionVars
	}
	attack := a.c.files.Assets().Attack(root, vars)
	if attack.Problem != "" {
		a.c.report(a.c.log.Error(diag.BadAttack, root.Span, "the root interaction %s %s", root.Text, attack.Problem))
	}
	return a.arm(attack)
}

// arm gives the species an attack, once, and returns its index.
func (a *Attrs) arm(attack *assets.Attack) int {
	s := a.c.species
	if a.Adopt(attack.Reading); !slices.Contains(s.Attacks, &attack.Attack) {
		s.Attacks = append(s.Attacks, &attack.Attack)
	}
	return slices.Index(s.Attacks, &attack.Attack)
}

// CheckAnimation warns if the role's model lacks the animation that an attribute names.
func (a *Attrs) CheckAnimation(attribute, animation string) {
	m := a.c.traits.model
	if m != nil && m.Whole && animation != "" && !prose.Has(m.Animations, animation) {
		a.c.report(a.c.log.Warn(diag.MissingAsset, a.Span(attribute), "the model %s has no animation %q", m.ID, animation).Suggest(animation, m.Animations))
	}
}
