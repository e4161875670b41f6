package content

import (
	"cmp"
	"slices"
	"strings"

	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/mind/monster/brain"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/world"
)

// Bestiary returns every monster and area, broken ones too.
func (c *Content) Bestiary() *monster.Bestiary {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.readBestiary()
}

func (c *Content) readBestiary() *monster.Bestiary {
	if c.bestiary == nil {
		c.bestiary = monster.Read(monster.Sources{Packs: c.packs, Map: c.terrain,
			Item: func(id jsondoc.Name) { c.assets.Need(assets.Item, id) },
			Declared: func(name string) bool {
				return c.nodes[strings.ToLower(name)] != nil || c.declaredNodes[strings.ToLower(name)]
			}}, c.log)
	}
	return c.bestiary
}

// Monster returns the monster with an id.
func (c *Content) Monster(id jsondoc.Name) (*monster.Monster, error) {
	var absent error
	found, err := fetch(c, func() (*monster.Monster, bool) {
		b := c.readBestiary()
		if m := b.Monster(id.Text); m != nil {
			return m, !m.Broken
		}
		if id.Span.File != nil {
			c.log.Error(diag.MissingReference, id.Span, "there is no monster %q", id.Text).Suggest(id.Text, b.IDs())
			return nil, false
		}
		absent = diag.NotFound("monster", id.Text, b.IDs())
		return nil, true
	})
	if err = cmp.Or(absent, err); err != nil {
		return nil, err
	}
	return found, nil
}

// MonsterSpecies returns a monster's species. It is made once, so that all worlds and their snapshots agree on it.
func (c *Content) MonsterSpecies(m *monster.Monster) *world.Species {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.monsterSpecies(m)
}

func (c *Content) monsterSpecies(m *monster.Monster) *world.Species {
	if c.monsters[m] == nil {
		put(&c.monsters, m, brain.Species(m, c.nodes))
	}
	return c.monsters[m]
}

func (c *Content) checkMonsters(t *Tally) {
	if !slices.ContainsFunc(c.packs, func(p *pack.Pack) bool { return !p.Base && p.Has(monster.Folder) }) {
		return
	}
	b := c.readBestiary()
	t.Files += b.Files
	c.checkSites()
	for _, m := range b.Monsters {
		if m.Own && !m.Broken {
			t.Monsters = append(t.Monsters, m.ID)
		}
	}
}
