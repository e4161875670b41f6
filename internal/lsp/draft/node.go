// Package draft reads JSON that somebody is still typing.
//
// It never fails and reports nothing: whatever is missing, be it a quote, a comma, a value or a bracket,
// the tree is what the author most likely has in mind. Faults are for package jsondoc to find.
package draft

import (
	"strings"

	"github.com/throng/throng/internal/jsondoc"
)

// Node is a value, or the key of a member. Its methods take nil for one that is absent.
type Node struct {
	Kind       jsondoc.Kind // Null too for a word that is no value, and for a value that is missing
	Start, End int          // in bytes
	Text       string       // of a text or a word
	Whole      bool         // it is closed, or is a word that JSON has
	Items      []*Node      // an array's entries, or an object's members
	Parent     *Node        // of a key, its member
	Key        *Node        // of a member
	Colon      bool         // one follows the member's key
	LacksComma int          // where one is missing before it, or 0
	Line       int          // where it starts, from 0
}

// IsKey reports whether n is the key of its parent.
func (n *Node) IsKey() bool { return n.Parent != nil && n.Parent.Key == n }

// Name returns a member's key, or "".
func (n *Node) Name() string {
	if n == nil || n.Key == nil {
		return ""
	}
	return n.Key.Text
}

// Str returns n's text if it is in quotes, or "".
func (n *Node) Str() string {
	if n == nil || n.Kind != jsondoc.String {
		return ""
	}
	return n.Text
}

// IsTrue reports whether n is there and true.
func (n *Node) IsTrue() bool { return n != nil && n.Kind == jsondoc.Bool && n.Text == "true" }

// List returns n's entries or members.
func (n *Node) List() []*Node {
	if n == nil {
		return nil
	}
	return n.Items
}

// Get returns the last member that has a key and its colon, or nil.
func (n *Node) Get(key string) (found *Node) {
	for _, m := range n.List() {
		if m.Colon && m.Key.Text == key {
			found = m
		}
	}
	return found
}

// Fold is [Node.Get] in any letter case.
func (n *Node) Fold(key string) (found *Node) {
	for _, m := range n.List() {
		if m.Colon && strings.EqualFold(m.Key.Text, key) {
			found = m
		}
	}
	return found
}

// Inside returns where n starts and ends, without its quotes.
func (n *Node) Inside() (start, end int) {
	switch {
	case n.Kind != jsondoc.String:
		return n.Start, n.End
	case n.Whole:
		return n.Start + 1, n.End - 1
	}
	return n.Start + 1, n.End
}

// holds reports whether typing at an offset changes n.
func (n *Node) holds(offset int) bool {
	start, end := n.Inside()
	return start <= offset && offset <= end
}

func (n *Node) within(kind jsondoc.Kind) bool {
	for n = n.Parent; n != nil && n.Kind != kind; n = n.Parent {
	}
	return n != nil
}

// At returns the key, text or word that an offset is in or right after, or nil.
func (n *Node) At(offset int) *Node {
	for _, item := range n.Items {
		if item.Key != nil && item.Key.Start <= offset && offset <= item.Key.End {
			return item.Key
		} else if item.Start <= offset && offset <= item.End {
			return item.At(offset)
		}
	}
	if n.Kind >= jsondoc.Array || offset < n.Start || offset > n.End {
		return nil
	}
	return n
}
