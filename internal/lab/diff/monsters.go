package diff

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/lab/sheet"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/mind/monster/tree"
)

func (s *side) monsters() map[string]*subject {
	found, all, combat := map[string]*subject{}, s.Bestiary().Monsters, s.combatStates()
	for _, m := range all {
		found[fold(m.ID)] = &subject{id: m.ID, path: m.Source.Span("").Path(),
			resolve: func() *node { return fromMonster(m, combat) }, fault: func() diag.Diagnostic { return s.monsterFault(m) }}
	}
	return found
}

// monsterFault returns the first error in a monster's entry, else in its tree, else in what all monsters share.
func (s *side) monsterFault(m *monster.Monster) diag.Diagnostic {
	errors := errorsOf(s.Diagnostics())
	inside := func(at diag.Span, m *monster.Monster) bool {
		whole := m.Source.Span("")
		return at.File == whole.File && at.Start >= whole.Start && at.Start < whole.End
	}
	return firstOf(errors,
		func(d diag.Diagnostic) bool { return inside(d.Span, m) },
		func(d diag.Diagnostic) bool {
			return strings.HasSuffix(fold(s.name(d.Span.Path())), fold("/"+m.TreeID+".json"))
		},
		func(d diag.Diagnostic) bool {
			return strings.Contains(fold(s.name(d.Span.Path())), fold(monster.Folder+"/")) &&
				!slices.ContainsFunc(m.Bestiary.Monsters, func(other *monster.Monster) bool { return inside(d.Span, other) })
		})
}

func fromMonster(m *monster.Monster, combat combatStates) *node {
	if m.Broken {
		return nil
	}
	at := m.Source.Span("id")
	abilities, phases := newGroup(list, "abilities", at), newGroup(list, "phases", at)
	n := newGroup(object, "", at, abilities, phases, newGroup(list, "tree", at, fromTree(m.Tree.Root, false)))
	for _, s := range sections(sheet.MonsterRows(m)) {
		switch kind, _, _ := strings.Cut(s.Key, " "); kind {
		case "Attributes":
			n.with(fromRows(s.rows)...)
		case "Ability":
			abilities.with(entryOf(s.rows[0], s.rows[1:]))
		case "Phase":
			phases.with(entryOf(s.rows[0], s.rows[1:]))
		default:
			n.with(newGroup(object, fold(s.Key), s.rows[0].At, fromRows(s.rows)...))
		}
	}
	return n.with(combat.of(m)...)
}

func fromTree(b *tree.Bound, drawn bool) *node {
	text := b.String()
	switch b.Kind {
	case tree.Cooldown:
		text += ", scope " + b.Scope.String()
	case tree.Flee:
		text += ", seconds " + jsondoc.FormatNumber(b.Seconds)
	case tree.Plugin:
		params, _ := json.Marshal(b.Params) // it was JSON a moment ago
		text += " " + string(params)
	}
	if drawn {
		text = fmt.Sprint(text, ", weight ", jsondoc.FormatNumber(b.Weight))
	}
	n := &node{shape: list, value: text, at: b.At, title: b.Kind.String}
	if b.Kind == tree.Subtree {
		n.heading = "tree " + b.ID
	}
	for _, child := range b.Children {
		n.with(fromTree(child, b.Kind == tree.Random))
	}
	return n
}
