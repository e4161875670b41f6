package desk

import (
	"cmp"
	"slices"
	"strings"

	"github.com/throng/throng/internal/form"
	"github.com/throng/throng/internal/lsp/draft"
	"github.com/throng/throng/internal/pack"
)

// What takes knowing scenarios, beyond their forms.

// castRoles returns the files in which the roles of a scenario's NPCs have their states.
func (s *shelf) castRoles(scenario *file) (list []*file) {
	for _, npc := range scenario.root().Fold("NPCs").List() {
		for f := s.role(npc.Fold("Role").Str()); f != nil && !slices.Contains(list, f); f = s.role(f.root().Get("Reference").Str()) {
			list = append(list, f)
		}
	}
	return list
}

// narrowed keeps, of the sorts that an expectation's From or To may be, that of its Event.
func narrowed(sorts []string, n *draft.Node) []string {
	if len(sorts) < 2 || !slices.Contains(sorts, castState) {
		return sorts
	} else if event := strings.ToLower(n.Parent.Fold("Event").Str()); slices.Contains(sorts, event) {
		return []string{event}
	}
	return []string{castState}
}

// unnamedCast returns the names that a scenario's NPCs get for want of a Name.
func (s *shelf) unnamedCast(scenario *file) (list []definition) {
	for _, npc := range scenario.root().Fold("NPCs").List() {
		by := cmp.Or(npc.Fold("Schedule"), npc.Fold("Monster"), npc.Fold("Role"))
		if npc.Fold("Name") != nil || by.Str() == "" {
			continue
		}
		names := []string{by.Text}
		if by == npc.Fold("Schedule") {
			names = s.townsfolk(strings.ToLower(by.Text))
		}
		for _, name := range names {
			start, end := by.Inside()
			list = append(list, definition{scenario, mention{form.Link{Defines: cast}, name, start, end, by}})
		}
	}
	return list
}

// townsfolk returns the short names of those whose schedule or NpcId fits a pattern.
func (s *shelf) townsfolk(pattern string) (names []string) {
	for _, d := range s.definitions(realm{sort: "npc"}, mention{}) {
		schedule := cmp.Or(d.node.Parent.Fold("ScheduleId").Str(), "schedule."+strings.TrimPrefix(d.text, "npc."))
		if pack.Match(pattern, strings.ToLower(schedule)) || pack.Match(pattern, strings.ToLower(d.text)) {
			names = append(names, d.text[strings.LastIndex(d.text, ".")+1:])
		}
	}
	return names
}
