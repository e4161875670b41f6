package diff

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/world"
)

// combatStates is the layers' files of that name, the last first. A bestiary keeps their values, but not where they stand.
type combatStates []*node

func (s *side) combatStates() (files combatStates) {
	for _, p := range slices.Backward(s.Layers()) {
		if entry, ok := p.File(monster.CombatFile); ok {
			if root := entry.Read(s.log); root != nil {
				files = append(files, s.fromJSON(root, meaning{asWritten: true, anyCase: true}))
			}
		}
	}
	return files
}

// names reports whether a text, or a list of them, has a name.
func (n *node) names(name string) bool {
	return n != nil && (strings.EqualFold(n.value, strconv.Quote(name)) || slices.ContainsFunc(n.kids, func(kid *node) bool { return kid.names(name) }))
}

// find returns where a value stands in the first entry of a list that fits, or nowhere if it is built in.
func (c combatStates) find(listKey string, fits func(*node) bool, path ...string) diag.Span {
	for _, file := range c {
		if list := file.member(listKey); list != nil {
			if i := slices.IndexFunc(list.kids, fits); i >= 0 {
				return list.kids[i].placeOf(path...)
			}
		}
	}
	return diag.Span{}
}

func (n *node) placeOf(path ...string) diag.Span {
	for _, key := range path {
		n = n.member(fold(key))
	}
	if n == nil {
		return diag.Span{}
	}
	return n.at
}

func withID(id string) func(*node) bool {
	return func(n *node) bool { return n.member("id").names(id) }
}

func (c combatStates) number(key string, value float64) *node {
	n := newLeaf(key, jsondoc.FormatNumber(value), diag.Span{})
	for _, file := range c {
		if n.at = file.placeOf(key); n.at.File != nil {
			break
		}
	}
	return n
}

// of returns how a monster and its elite react to hits.
func (c combatStates) of(m *monster.Monster) []*node {
	combat, set := m.Bestiary.Combat, withID(m.ReactionSet.ID)
	members := []*node{c.number("maxStunS", combat.MaxStun), c.number("poiseS", combat.Poise), c.matrix("reactions", m)}
	if m.AsElite != nil {
		members = append(members, c.matrix("the elite's reactions", m.AsElite))
	}
	for i, weight := range world.Weights {
		members = append(members,
			chosenBy(m, "hitMaterial", m.HitMaterial.ID,
				newLeaf("impact of a "+weight+" hit", m.HitMaterial.Impacts[i], c.find("hitmaterials", withID(m.HitMaterial.ID), "impacts", weight))),
			chosenBy(m, "reactionSet", m.ReactionSet.ID,
				newLeaf("death by a "+weight+" hit", m.ReactionSet.Deaths[i], c.find("reactionsets", set, "deaths", weight))))
	}
	return members
}

func (c combatStates) matrix(key string, m *monster.Monster) *node {
	class, set := m.Bestiary.Combat.WeightClasses[m.WeightClass], withID(m.ReactionSet.ID)
	var cells []*node
	for state, name := range monster.States {
		for hit, weight := range world.Weights {
			r, clip := m.Reaction(world.Weight(hit), monster.State(state))
			at := c.find("matrix", func(row *node) bool {
				fits := func(key, name string) bool { return row.member(key) == nil || row.member(key).names(name) }
				return fits("weightclass", class) && fits("state", name) && row.member(weight) != nil
			}, weight)
			for _, from := range m.Bestiary.Combat.Reactions {
				if m.ReactionSet.Instead[from] == r {
					at = cmp.Or(at, c.find("reactionsets", set, "instead", from.ID))
				}
			}
			number := func(key string, value float64) *node {
				return newLeaf(key, jsondoc.FormatNumber(value), c.find("reactions", withID(r.ID), key))
			}
			cell := newGroup(object, weight+" hit while "+name, at, number("stunS", r.Stun), number("knockback", r.Knockback), number("lift", r.Lift),
				chosenBy(m, "reactionSet", m.ReactionSet.ID, newLeaf("clip", clip, c.find("reactionsets", set, "clips", r.ID))))
			cell.value = r.ID
			cells = append(cells, chosenBy(m, "weightClass", class, chosenBy(m, "reactionSet", m.ReactionSet.ID, cell)))
		}
	}
	return newGroup(object, key, diag.Span{}, cells...)
}

// chosenBy notes a key of a monster's that a value depends on, which is then the source if that is what changed.
func chosenBy(m *monster.Monster, key, value string, n *node) *node {
	n.inputs = append(n.inputs, role.Setting{Name: key, Value: value, At: m.Source.Span(key)})
	return n
}
