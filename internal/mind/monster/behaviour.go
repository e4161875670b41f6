package monster

import (
	"slices"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/monster/tree"
)

// standardTree is the behaviour of a monster that names none: it leashes, flees if it is that sort,
// fights with whichever ability is ready, and otherwise idles and wanders.
func standardTree(m *Monster, fleeHP float64) *tree.Node {
	at := m.Source.Span("id")
	node := func(kind tree.Kind, children ...*tree.Node) *tree.Node {
		return &tree.Node{Kind: kind, Children: children, At: at}
	}
	fight := node(tree.Selector)
	if fleeHP > 0 {
		fight.Children = append(fight.Children, &tree.Node{Kind: tree.Flee, HP: fleeHP, At: m.Source.Span("fleeHp")})
	}
	// In a fixed order, abilities with short cooldowns would keep the later ones from ever being used.
	abilities := node(tree.Random)
	for _, a := range m.Abilities {
		abilities.Children = append(abilities.Children, &tree.Node{Kind: tree.UseAbility, ID: a.ID, At: a.Source.Span("id")})
	}
	if len(m.Abilities) > 0 {
		fight.Children = append(fight.Children, abilities)
	}
	fight.Children = append(fight.Children, node(tree.BasicAttack), node(tree.Chase))
	return node(tree.Selector, node(tree.Leash), node(tree.Sequence, node(tree.Aggro), fight), node(tree.Sequence, node(tree.Idle), node(tree.Wander)))
}

// tree returns the root of a tree's file, which it reads once.
func (r *reader) tree(id jsondoc.Name) *tree.Node {
	doc := r.treeFiles.Get(id.Text, r.log)
	if doc == nil {
		r.log.Error(diag.MissingReference, id.Span, "there is no tree %q", id.Text).Help("trees lie in %s", TreesFolder).Suggest(id.Text, r.treeFiles.IDs())
		return nil
	}
	root, read := r.trees[doc]
	if !read && doc.Root != nil {
		root = r.treeReader.Read(doc.Root)
	}
	r.trees[doc] = root
	return root
}

func (r *reader) compileTree(f *monsterFile, m *Monster) {
	root := standardTree(m, f.FleeHp)
	if f.Tree != nil && f.Has("fleeHp") {
		r.log.Error(diag.IgnoredKey, f.Span("fleeHp"), "fleeHp is for the standard tree").Help(`put "Flee(%v%%)" in this monster's own`, f.FleeHp)
	} else if f.FleeHp > 0 && f.FleeHp < 1 {
		r.log.Warn(diag.BadValue, f.Span("fleeHp"), "fleeHp is in percent, so this is less than 1%%").Help("write %s for that fraction", jsondoc.FormatNumber(f.FleeHp*100))
	}
	if f.Tree != nil && f.Tree.Kind == jsondoc.String {
		m.TreeID, root = f.Tree.Str, r.tree(jsondoc.Name{Text: f.Tree.Str, Span: f.Tree.Span})
	} else if f.Tree != nil {
		m.TreeID, root = m.ID, r.treeReader.Read(f.Tree)
	}
	owner := &tree.Owner{ID: m.ID, AggroRadius: m.AggroRadius, LeashRadius: m.LeashRadius, WanderRadius: m.WanderRadius, Reach: m.Basic.Range, Subtree: r.tree}
	for _, a := range m.Abilities {
		owner.Abilities = append(owner.Abilities, tree.Ability{ID: a.ID, MinRange: a.MinRange, Range: a.Range, Phases: a.Phases})
	}
	if m.Boss != nil {
		owner.Phases = m.Boss.PhaseIDs()
	}
	lostAbilities := slices.ContainsFunc(m.Abilities, func(a *Ability) bool { return a.ID == "" }) || m.Abilities == nil && !r.soundKeys(f.Source, "abilities")
	if root != nil && !lostAbilities && !r.lostPhases(m) {
		m.Tree = tree.Compile(root, owner, r.log)
	}
	if r.unsound = r.unsound || m.Tree == nil; m.Tree != nil && f.Tree != nil && r.sound(f.Span("")) {
		r.doubtTree(m, f.Tree.Span)
	}
}

// doubtTree warns of what a monster's data gives and its tree never uses.
func (r *reader) doubtTree(m *Monster, at diag.Span) {
	for i, a := range m.Abilities {
		if !slices.ContainsFunc(m.Tree.Leaves, func(l *tree.Bound) bool { return l.Kind == tree.UseAbility && l.Index == i }) {
			r.log.Warn(diag.NeverApplies, a.Source.Span("id"), "the tree of %s never uses this ability", m.ID).Note(at, "it is named here")
		}
	}
	if !m.Neutral && m.Tree.Sight == 0 {
		r.log.Warn(diag.NeverApplies, at, "%s is hostile, but its tree has no Aggro, so it never starts a fight", m.ID)
	}
	leash := m.LeashRadius
	for _, l := range m.Tree.Leaves {
		if l.Kind == tree.Leash && slices.Contains(m.Tree.Root.Children, l) { // one deeper down may hold only in a fight
			leash = min(leash, l.Radius)
		}
	}
	for _, l := range m.Tree.Leaves {
		if l.Kind == tree.Leash && l.Radius > m.LeashRadius {
			r.log.Warn(diag.NeverApplies, l.At, "%s leashes at %v blocks whatever its tree says", m.ID, m.LeashRadius)
		} else if l.Kind == tree.Wander && l.Radius >= leash {
			r.log.Error(diag.BrokenRule, l.At, "%s would wander past its leash radius of %v", m.ID, leash)
		}
	}
}
