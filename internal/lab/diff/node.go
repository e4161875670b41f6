package diff

import (
	"hash/maphash"
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/mind/role"
)

type shape uint8

const (
	leaf shape = iota
	object
	list
)

// node is an effective value, or a group of them.
type node struct {
	shape shape
	key   string  // of a member, as it is shown
	match string  // and as it is paired with the other side's
	value string  // of a leaf; the type of an object, if no other type is comparable to it
	kids  []*node // the members are in the order of match
	at    diag.Span

	usual   string         // what a member amounts to where it is not given
	inputs  []role.Setting // what a value was worked out from
	id      string         // an entry of a list is paired only with one of the same
	title   func() string  // of an entry of a list
	heading string         // the file that begins here, from which paths start anew
	uses    []role.Use
	off     *node  // the value that switches it off
	links   []link // the assets that it names
	unless  string // the interaction variable that takes its place

	inUse  bool // of an asset: its files have been noted
	sum    uint64
	leaves []uint64
}

func newLeaf(key, value string, at diag.Span) *node {
	return &node{key: key, match: key, value: value, at: at}
}

func newGroup(shape shape, key string, at diag.Span, kids ...*node) *node {
	return (&node{shape: shape, key: key, match: key, at: at}).with(kids...)
}

// with adds members or entries.
func (n *node) with(kids ...*node) *node {
	if n.kids = append(n.kids, kids...); n.shape == object {
		slices.SortStableFunc(n.kids, func(a, b *node) int { return strings.Compare(a.match, b.match) })
	}
	return n
}

func (n *node) member(match string) *node {
	if n == nil || n.shape != object {
		return nil
	}
	if i, found := slices.BinarySearchFunc(n.kids, match, func(kid *node, m string) int { return strings.Compare(kid.match, m) }); found {
		return n.kids[i]
	}
	return nil
}

// idle reports whether a member or an entry might as well be absent.
func (n *node) idle() bool {
	return n.off != nil || n.shape == leaf && n.usual != "" && n.value == n.usual
}

var seed = maphash.MakeSeed()

// digest is equal for nodes that say the same.
func (n *node) digest() uint64 {
	if n.sum == 0 {
		n.sum = maphash.String(seed, n.value) + uint64(n.shape)
		if n.off != nil {
			n.sum = maphash.String(seed, n.name())
		}
		for _, kid := range n.kids {
			if !kid.idle() {
				n.sum = maphash.Comparable(seed, [3]uint64{n.sum, maphash.String(seed, kid.match), kid.digest()})
			}
		}
	}
	return n.sum
}

// contents returns a digest of each value in a node, however deep, in order.
func (n *node) contents() []uint64 {
	if n.leaves == nil {
		var walk func(*node)
		walk = func(part *node) {
			if part.value != "" && !part.idle() {
				n.leaves = append(n.leaves, maphash.Comparable(seed, [2]string{part.match, part.value}))
			}
			for _, kid := range part.kids {
				walk(kid)
			}
		}
		walk(n)
		slices.Sort(n.leaves)
	}
	return n.leaves
}

// name tells an entry of a list from the others.
func (n *node) name() string {
	if n.title != nil {
		return n.title()
	}
	return n.value
}

// String writes a node whole on one line, but for what it takes from a component.
func (n *node) String() string {
	if len(n.uses) > 0 {
		return n.uses[0].ID.Value
	}
	var parts []string
	for _, kid := range n.kids {
		switch {
		case kid.off != nil || kid.at.File == nil && kid.shape == leaf && n.at.File != nil: // defaults would drown the rest
		case n.shape == object:
			parts = append(parts, kid.key+": "+kid.String())
		default:
			parts = append(parts, kid.String())
		}
	}
	switch {
	case n.shape == leaf || n.value != "" && parts == nil:
		return n.value
	case n.shape == list:
		return strings.TrimSpace(n.value + " [" + strings.Join(parts, ", ") + "]")
	}
	return strings.TrimSpace(n.value + " {" + strings.Join(parts, ", ") + "}")
}
