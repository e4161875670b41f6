package diff

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/jsondoc"
)

// link names an asset.
type link struct {
	sort *assets.Sort
	id   string // in lower case
}

const varsKey = "InteractionVars"

var (
	inheriting = []*assets.Sort{assets.Model, assets.RootInteraction, assets.Interaction, assets.Projectile, assets.ProjectileConfig,
		assets.Effect, assets.Balancing, assets.DecisionCondition}
	// unordered assets have lists that are sets.
	unordered = []*assets.Sort{assets.Group, assets.Attitudes, assets.ItemAttitudes, assets.BlockSet}
	// followed are those whose content, and not only whose name, bears on an NPC.
	followed = slices.Concat(inheriting, unordered, []*assets.Sort{assets.Flock, assets.DropList, assets.Stat, assets.ResponseCurve})
)

// meaning is how to read some JSON.
type meaning struct {
	sort      *assets.Sort // of which it is one, by id or written out
	many      bool         // it is a table or a list of those
	asWritten bool         // no file is followed
	anyCase   bool         // of its keys
	unordered bool
	isRole    bool
}

var sortsByKey = map[string]*assets.Sort{
	"Next": assets.Interaction, "Failed": assets.Interaction, "Blocked": assets.Interaction, "Interactions": assets.Interaction,
	"DefaultValue": assets.RootInteraction, "ForkInteractions": assets.RootInteraction, "HitEntity": assets.RootInteraction,
	"HitBlock": assets.RootInteraction, "Ability": assets.RootInteraction,
	"ProjectileId": assets.Projectile, "Config": assets.ProjectileConfig, "EffectId": assets.Effect, "EntityEffect": assets.Effect,
	"DroplistId": assets.DropList, "IncludeGroups": assets.Group, "ExcludeGroups": assets.Group, "NPCGroup": assets.Group,
	"Conditions": assets.DecisionCondition, "RunConditions": assets.DecisionCondition,
	"Curve": assets.ResponseCurve, "ResponseCurve": assets.ResponseCurve, "Stat": assets.Stat,
}

// of returns the meaning of a member or an entry.
func (m meaning) of(whole *jsondoc.Value, key string) meaning {
	outer, many, kind := m.sort, m.many, whole.Get("Type").Text()
	switch m.many = false; {
	case m.asWritten || many:
	case whole.Kind == jsondoc.Array && outer == assets.RootInteraction:
		m.sort = assets.Interaction
	case whole.Kind == jsondoc.Array:
	case key == varsKey, key == "Attacks", key == "Interactions" && (kind == "Parallel" || outer == assets.ProjectileConfig):
		m.sort, m.many = assets.RootInteraction, true
	case key == "Next" && kind == "Charging":
		m.sort, m.many = assets.Interaction, true
	case outer == assets.Attitudes && strings.EqualFold(key, "Groups"):
		m.sort, m.many = assets.Group, true
	case outer == assets.BlockSet && key == "Parent":
	default:
		m.sort = sortsByKey[key]
	}
	return m
}

// asset returns an asset with what it inherits, or nil if the packs lack it.
func (s *side) asset(l link) *node {
	n, known := s.assets[l]
	if !known {
		if doc := s.library.Assets().Index(l.sort).Get(l.id, s.log); doc != nil && doc.Root != nil {
			set := slices.Contains(unordered, l.sort)
			n = s.fromJSON(doc.Root, meaning{sort: l.sort, unordered: set, anyCase: set || l.sort == assets.Flock})
			n.heading = l.sort.Noun + " " + doc.ID
		}
		s.assets[l] = n
	}
	return n
}

func linksTo(sort *assets.Sort, id string) []link {
	if drops, ok := strings.CutPrefix(id, assets.DropListPrefix); ok && sort == assets.Item {
		sort, id = assets.DropList, drops
	}
	if id == "" || !slices.Contains(followed, sort) {
		return nil
	}
	return []link{{sort, fold(id)}}
}

func (s *side) fromJSON(v *jsondoc.Value, m meaning) *node {
	n := &node{at: v.Span}
	switch v.Kind {
	case jsondoc.String:
		n.value, n.links = strconv.Quote(v.Str), linksTo(m.sort, v.Str)
	case jsondoc.Number:
		n.value = jsondoc.FormatNumber(v.Num)
	case jsondoc.Array:
		s.fromArray(n, v, m)
	case jsondoc.Object:
		s.fromObject(n, v, m)
	default:
		n.value = v.Describe()
	}
	return n
}

func (s *side) fromArray(n *node, v *jsondoc.Value, m meaning) {
	n.shape = list
	for i := range v.Items {
		entry := s.fromJSON(&v.Items[i], m.of(v, ""))
		if n.kids = append(n.kids, entry); m.unordered {
			entry.id = entry.value
		}
	}
	if m.unordered {
		slices.SortStableFunc(n.kids, func(a, b *node) int { return cmp.Compare(a.value, b.value) })
	}
	// A place or a range is one value.
	if len(v.Items) > 0 && !slices.ContainsFunc(v.Items, func(item jsondoc.Value) bool { return item.Kind != jsondoc.Number }) {
		*n = node{value: n.String(), at: n.at}
	}
}

func (s *side) fromObject(n *node, v *jsondoc.Value, m meaning) {
	if n.shape = object; !m.many && slices.Contains(inheriting, m.sort) {
		v = s.library.Assets().WithParents(m.sort, v)
	}
	var members []*node
	name := ""
	for i := range v.Items {
		item := &v.Items[i]
		if jsondoc.IsRemark(item.Key) || m.anyCase && strings.EqualFold(item.Key, "Comment") || m.isRole && item.Key == "Description" {
			continue
		}
		member := s.fromJSON(item, m.of(v, item.Key))
		if member.key, member.match = item.Key, item.Key; m.anyCase {
			member.match = fold(item.Key)
		}
		if item.Key == "DefaultValue" && !m.asWritten {
			member.unless = v.Get("Var").Text()
		}
		if key := fold(item.Key); key == "id" || key == "name" || name == "" && (key == "type" || strings.HasSuffix(key, "id")) {
			name = cmp.Or(item.Str, name)
		}
		members = append(members, member)
	}
	n.with(members...).title = func() string { return name }
}
