package assets

import (
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/prose"
	"github.com/throng/throng/internal/world"
)

// Kind returns the number of a role. The numbers follow
// from the names of the files alone, so they do not depend on what was read.
func (l *Library) Kind(id string) (world.Kind, bool) {
	if l.kinds == nil {
		l.kinds = map[string]world.Kind{}
		for i, id := range l.Index(Role).IDs() {
			l.kinds[strings.ToLower(id)] = world.FirstKind + world.Kind(i)
		}
	}
	kind, ok := l.kinds[strings.ToLower(id)]
	return kind, ok
}

type groupFile struct {
	IncludeGroups []jsondoc.Name `refers:"group" doc:"Groups whose members belong to it."`
	ExcludeGroups []jsondoc.Name `refers:"group" doc:"Groups whose members are taken out of those."`
	IncludeRoles  []jsondoc.Name `refers:"role" doc:"Roles that belong to it, $player or $self. * stands for any text."`
	ExcludeRoles  []jsondoc.Name `refers:"role" doc:"Roles that never do. * stands for any text."`
	Tags          *jsondoc.Value `doc:"For the game."`
}

// Group returns the members of a group.
func (l *Library) Group(ref jsondoc.Name) (world.Group, Status) {
	return load(l, &l.groups, Group, ref, func(doc *pack.Document) (world.Group, Status) {
		var file groupFile
		jsondoc.Decode(doc.Root, &file, l.Log, diag.Warning)
		included, first := l.groupsNamed(file.IncludeGroups)
		excluded, second := l.groupsNamed(file.ExcludeGroups)
		members := included.Minus(excluded).Union(l.rolesMatching(file.IncludeRoles))
		return members.Minus(l.rolesMatching(file.ExcludeRoles)), max(first, second)
	})
}

// groupsNamed joins the groups that a group file lists. There the game only warns of an unknown name.
func (l *Library) groupsNamed(refs []jsondoc.Name) (members world.Group, status Status) {
	for _, ref := range refs {
		if index := l.Index(Group); !index.Has(ref.Text) {
			l.Log.Warn(diag.MatchesNothing, ref.Span, "there is no group %q", ref.Text).Suggest(ref.Text, index.IDs())
			continue
		}
		group, s := l.Group(ref)
		members, status = members.Union(group), max(status, s)
	}
	return members, status
}

func (l *Library) rolesMatching(patterns []jsondoc.Name) (members world.Group) {
	ids := l.Index(Role).IDs()
	for _, p := range patterns {
		kind, matched := map[string]world.Kind{"$player": world.PlayerKind, "$self": world.SelfKind}[p.Text]
		if !matched && !strings.ContainsAny(p.Text, "*?") {
			kind, matched = l.Kind(p.Text)
			matched = matched && ids[kind-world.FirstKind] == p.Text
		}
		if matched {
			members = members.With(kind)
			continue
		}
		for i, id := range ids {
			if pack.Match(p.Text, id) {
				members, matched = members.With(world.FirstKind+world.Kind(i)), true
			}
		}
		if !matched {
			l.Log.Warn(diag.MatchesNothing, p.Span, "no role is called %q", p.Text).Suggest(p.Text, append([]string{"$player", "$self"}, ids...))
		}
	}
	return members
}

type attitudesFile struct {
	Groups *jsondoc.Value `as:"groups by attitude" doc:"For each attitude, the groups that it is held toward."`
	Tags   *jsondoc.Value `doc:"For the game."`
}

// Attitudes returns an attitude file as a table by kind.
func (l *Library) Attitudes(ref jsondoc.Name) ([]world.Attitude, Status) {
	return load(l, &l.attitudes, Attitudes, ref, func(doc *pack.Document) ([]world.Attitude, Status) {
		table, status := make([]world.Attitude, int(world.FirstKind)+len(l.Index(Role).IDs())), Found
		var file attitudesFile
		jsondoc.Decode(doc.Root, &file, l.Log, diag.Warning)
		for i, refs := range l.namesByLabel(file.Groups, world.AttitudeNames) {
			for _, ref := range refs {
				group, s := l.Group(ref)
				status = max(status, s)
				for kind := range table {
					if group.Lists(world.Kind(kind)) {
						table[kind] = world.Ignore + world.Attitude(i)
					}
				}
			}
		}
		return table, status
	})
}

// ItemAttitudeNames lists how an NPC can feel about an item. Where several apply, the later one wins.
var ItemAttitudeNames = []string{"Ignore", "Dislike", "Neutral", "Like", "Love"}

type itemAttitudesFile struct {
	Attitudes *jsondoc.Value `as:"tags by attitude" doc:"For each attitude, the tags of the items that it is held toward."`
	Tags      *jsondoc.Value `doc:"For the game."`
}

// ItemAttitudes returns, for each of [ItemAttitudeNames], the items that it is
// for. An item counts as having the tags that are words of its id.
func (l *Library) ItemAttitudes(ref jsondoc.Name) ([]pack.Patterns, Status) {
	return load(l, &l.itemAttitudes, ItemAttitudes, ref, func(doc *pack.Document) ([]pack.Patterns, Status) {
		var file itemAttitudesFile
		jsondoc.Decode(doc.Root, &file, l.Log, diag.Warning)
		var table []pack.Patterns
		for _, tags := range l.namesByLabel(file.Attitudes, ItemAttitudeNames) {
			var patterns []string
			for _, tag := range tags {
				patterns = append(patterns, tag.Text, tag.Text+"_*", "*_"+tag.Text, "*_"+tag.Text+"_*")
			}
			table = append(table, pack.NewPatterns(patterns))
		}
		return table, Found
	})
}

// namesByLabel reads an object whose keys are labels and whose values are lists of names.
func (l *Library) namesByLabel(v *jsondoc.Value, labels []string) [][]jsondoc.Name {
	lists := make([][]jsondoc.Name, len(labels))
	if v == nil || !l.isObject(v, v.Key) {
		return lists
	}
	for i := range v.Items {
		member := &v.Items[i]
		if at := prose.Index(labels, member.Key); at >= 0 {
			jsondoc.Decode(member, &lists[at], l.Log, diag.Warning)
		} else if !jsondoc.IsRemark(member.Key) {
			l.Log.Error(diag.BadValue, member.KeySpan(), "%q is not an attitude: use %s", member.Key, diag.Either(labels)).Suggest(member.Key, labels)
		}
	}
	return lists
}
