package tree

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/prose"
)

// The limits of a tree, with its subtrees in place.
const (
	MaxNodes     = 512
	MaxAggro     = 60 // blocks
	MaxCooldowns = 31 // so that a monster's tree takes at most 128 bytes
	maxRandoms   = 32
	maxChoices   = 32 // children of a Random
)

// What a node does unless it says, in seconds.
const (
	defaultRedraw = 1
	defaultFlee   = 4
	defaultIdle   = 3
)

// Owner is what a tree needs to know of the monster that it is compiled for.
type Owner struct {
	ID                                     string
	AggroRadius, LeashRadius, WanderRadius float64
	Reach                                  float64 // of its basic attack
	Abilities                              []Ability
	Phases                                 []string
	// Subtree returns another tree's root. If there is none, or it has an error, that has been reported and it returns nil.
	Subtree func(id jsondoc.Name) *Node
}

// Ability is what decides whether one can begin.
type Ability struct {
	ID              string
	MinRange, Range float64
	Phases          uint32 // a bit for each in which it may be used
}

// Bound is a node of one monster's tree, with that monster's values filled in and subtrees in place.
type Bound struct {
	Node
	Children []*Bound
	Index    int // of its ability or phase, its cooldown, or its Random
	Leaf     int // its number, if it is an action; else -1
	// OwnRadius says that the file gives the radius, which else is the monster's.
	OwnRadius bool

	parent     *Bound
	first, end int // the numbers of the leaves at or below it
}

func (b *Bound) has(leaf int) bool { return leaf >= b.first && leaf < b.end }

type binder struct {
	*Owner
	tree    *Tree
	log     *diag.Log
	nodes   int
	randoms int
	within  []string // the subtrees being put in place
	broken  bool
}

func (c *binder) fail(code diag.Code, at diag.Span, format string, args ...any) *diag.Diagnostic {
	c.broken = true
	return c.log.Error(code, at, format, args...)
}

func (c *binder) bind(n *Node, parent *Bound) *Bound {
	b := &Bound{Node: *n, Leaf: -1, OwnRadius: n.Radius != 0, parent: parent, first: len(c.tree.Leaves)}
	b.Weight = cmp.Or(b.Weight, 1)
	if c.nodes++; c.nodes == MaxNodes+1 {
		c.fail(diag.Limit, n.At, "the tree of %s passes the limit of %d nodes", c.ID, MaxNodes)
	}
	if c.nodes > MaxNodes {
		return b
	}
	children := n.Children
	if n.Kind == Subtree {
		children, c.within = c.subtree(n), append(c.within, strings.ToLower(n.ID))
		defer func() { c.within = c.within[:len(c.within)-1] }()
	}
	c.fill(b)
	if n.Kind >= Idle {
		b.Leaf, c.tree.Leaves = len(c.tree.Leaves), append(c.tree.Leaves, b)
	}
	for _, child := range children {
		b.Children = append(b.Children, c.bind(child, b))
	}
	b.end = len(c.tree.Leaves)
	if n.Kind == Not && b.end > b.first && slices.ContainsFunc(c.tree.Leaves[b.first:], func(l *Bound) bool { return l.Kind != Plugin }) {
		c.fail(diag.BadValue, n.At, "Not takes conditions, and no actions")
	}
	return b
}

func (c *binder) subtree(n *Node) []*Node {
	if slices.Contains(c.within, strings.ToLower(n.ID)) {
		c.fail(diag.Cycle, n.At, "the tree %s contains itself", n.ID)
	} else if root := c.Subtree(jsondoc.Name{Text: n.ID, Span: n.At}); root != nil {
		return []*Node{root}
	}
	c.broken = true
	return nil
}

func (c *binder) fill(b *Bound) {
	switch b.Kind {
	case Aggro:
		b.Radius = cmp.Or(b.Radius, c.AggroRadius)
		c.tree.Sight = max(c.tree.Sight, b.Radius)
	case Leash:
		b.Radius = cmp.Or(b.Radius, c.LeashRadius)
	case Wander:
		b.Radius = cmp.Or(b.Radius, c.WanderRadius)
	case Chase:
		b.Radius = cmp.Or(b.Radius, c.Reach)
	case BasicAttack:
		b.Radius = c.Reach
	case Idle:
		b.Seconds = cmp.Or(b.Seconds, defaultIdle)
	case Flee:
		b.Seconds = cmp.Or(b.Seconds, defaultFlee)
	case Random:
		b.Seconds, b.Index = cmp.Or(b.Seconds, defaultRedraw), c.randoms
		if c.randoms++; c.randoms == maxRandoms+1 || len(b.Node.Children) > maxChoices {
			c.fail(diag.Limit, b.At, "a tree has at most %d Random nodes, of up to %d children", maxRandoms, maxChoices)
		}
	case Cooldown:
		if b.Index, c.tree.cooldowns = len(c.tree.cooldowns), append(c.tree.cooldowns, b); b.Index == MaxCooldowns {
			c.fail(diag.Limit, b.At, "a tree has at most %d Cooldown nodes", MaxCooldowns)
		}
	case InPhase:
		b.Index = c.find(b, "phase", c.Phases)
	case UseAbility:
		var ids []string
		for _, a := range c.Abilities {
			ids = append(ids, a.ID)
		}
		b.Index = c.find(b, "ability", ids)
	}
}

// find also takes a number, counted from 1, so that monsters can share a tree.
func (c *binder) find(b *Bound, noun string, ids []string) int {
	i := prose.Index(ids, b.ID)
	if number, err := strconv.Atoi(b.ID); i < 0 && err == nil && number >= 1 && number <= len(ids) {
		i = number - 1
	}
	if i < 0 {
		c.fail(diag.MissingReference, b.At, "%s has no %s %q", c.ID, noun, b.ID).Help("it has %s", cmp.Or(strings.Join(ids, ", "), "none")).Suggest(b.ID, ids)
		return 0
	}
	b.ID = ids[i]
	return i
}
