// Package tree reads behaviour trees, and compiles them to programs of tests and jumps.
//
// A tree runs one leaf at a time. So all that a monster remembers is which, and
// its cooldowns. [Compile] writes a program for each leaf that can be running,
// in which sequences and selectors have become jumps, and [Tree.Decide] runs it.
package tree

import (
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
)

// Kind is the type of a node.
type Kind uint8

// The kinds.
const (
	Sequence Kind = iota
	Selector
	Random
	Cooldown
	Not
	Subtree

	// Conditions take no time.
	Aggro
	HealthBelow
	TargetWithin
	InPhase

	// Actions may go on for many ticks.
	Idle
	Wander
	Chase
	BasicAttack
	UseAbility
	Leash
	Flee
	Plugin
)

// spec says what a kind takes in a file.
type spec struct {
	name     string
	argument string // the key of what stands in its brackets
	required bool
	more     string // its other keys
}

var specs = [...]spec{
	Sequence: {"Sequence", "", false, "children"}, Selector: {"Selector", "", false, "children"}, Random: {"Random", "seconds", false, "children"},
	Cooldown: {"Cooldown", "seconds", true, "scope child"}, Not: {"Not", "", false, "child"}, Subtree: {"Subtree", "id", true, ""},
	Aggro: {"Aggro", "radius", false, ""}, HealthBelow: {"HealthBelow", "hp", true, ""}, TargetWithin: {"TargetWithin", "radius", true, ""},
	InPhase: {"InPhase", "id", true, ""}, Idle: {"Idle", "seconds", false, ""}, Wander: {"Wander", "radius", false, ""},
	Chase: {"Chase", "radius", false, ""}, BasicAttack: {"BasicAttack", "", false, ""}, UseAbility: {"UseAbility", "id", true, ""},
	Leash: {"Leash", "radius", false, ""}, Flee: {"Flee", "hp", true, "seconds"}, Plugin: {name: "Plugin"},
}

func (k Kind) String() string { return specs[k].name }

func (k Kind) keys() []string { return strings.Fields(specs[k].argument + " " + specs[k].more) }

// Scope says when a cooldown is forgotten. A reset forgets all.
type Scope uint8

// The scopes.
const (
	Fight  Scope = iota // only then
	Phase               // also when a boss changes its phase
	Branch              // also when a leaf starts outside the list that the node is in
)

var scopes = []string{"fight", "phase", "branch"}

func (s Scope) String() string { return scopes[s] }

// Node is a node as a file gives it. A number that it leaves out is 0, and the monster's own is taken.
type Node struct {
	Kind     Kind
	Children []*Node
	Radius   float64
	HP       float64 // percent
	Seconds  float64
	ID       string // of an ability, a phase or a tree; the type of a plug-in's node
	Scope    Scope
	Weight   float64        // under a Random; 0 counts as 1
	Params   map[string]any // of a plug-in's node, by key in lower case
	At       diag.Span
}

// String returns the node in the short form that a file can use.
func (n *Node) String() string {
	argument := map[string]string{"id": n.ID, "hp": jsondoc.FormatNumber(n.HP) + "%",
		"radius": jsondoc.FormatNumber(n.Radius), "seconds": jsondoc.FormatNumber(n.Seconds)}[specs[n.Kind].argument]
	switch {
	case n.Kind == Plugin:
		return n.ID
	case argument == "" || argument == "0":
		return n.Kind.String()
	}
	return n.Kind.String() + "(" + argument + ")"
}
