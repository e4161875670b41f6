// Package source reads role and component files into trees, and finds the
// faults that show in a file alone or in its references.
//
// A tree is made once for each file, however many roles use it. What depends
// on a role's values is left to package role.
package source

import (
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/expr"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/pack"
)

// MaxNodes is how many builders a role may have once every reference is expanded.
const MaxNodes = 200_000

// MaxValues is how many parameters and entries of lists such a role may have,
// each counted at every use. Few nodes can otherwise stand for endless work.
const MaxValues = 2_000_000

// ReportLimit reports that a file expands to too many of something.
func ReportLimit(log *diag.Log, f *File, limit int, of string) {
	log.Error(diag.Limit, f.Root.Get("Type").Span, "with its references expanded, %s passes the limit of %d %s", f.ID, limit, of)
}

// The types of file.
const (
	Generic   = "Generic"
	Abstract  = "Abstract"
	Variant   = "Variant"
	Component = "Component"
)

// File is a role or a component.
type File struct {
	*pack.Document
	Type   string      // "" if the file could not be read that far
	Class  schema.Kind // what a reference to it yields
	Params *Params
	Body   *Node // nil if unusable; of a variant, a reference
	// Broken says that it, or a file that it names, has an error. Its tree is
	// then as whole as could be, so that further faults can still be found.
	Broken bool

	Interface          string
	Imports            []string
	DefaultState       string // a component's, without the dot
	ResetOnStateChange bool

	refs  []*Ref
	lists [][]*Node // of instructions that are walked in order
	link  linkage
}

// Spawnable reports whether NPCs can be made from the file.
func (f *File) Spawnable() bool { return f.Type == Generic || f.Type == Variant }

// Node is one builder in a file, or a reference to one.
type Node struct {
	Builder *schema.Builder // nil for a reference
	Ref     *Ref
	JSON    *jsondoc.Value
	Span    diag.Span // of its Type, else of its start
	Fields  []Field   // those given, in the builder's order
	// Bad says that it has an error, so its own values deserve no more checks.
	Bad      bool
	Computed bool // some field is

	// Of an instruction:
	Params   *Params       // its own, if it is a local definition
	Supplies schema.Target // what its sensor hands on, references aside
	Guard    []State       // the NPC is in one of these when it matches; nil if that is not known
}

// Field returns what a node gives for an attribute, or nil.
func (n *Node) Field(name string) *Field {
	for i := range n.Fields {
		if n.Fields[i].Attr.Name == name {
			return &n.Fields[i]
		}
	}
	return nil
}

// Is reports whether n is a builder of the given name.
func (n *Node) Is(name string) bool { return n != nil && n.Builder != nil && n.Builder.Name == name }

// Field is one attribute as a file gives it.
type Field struct {
	Attr *schema.Attr
	Term
	Children []*Node // of an Object; nil where one is unusable
	States   []State // that it names
}

// Term is a literal or an expression.
type Term struct {
	JSON  *jsondoc.Value
	At    diag.Span // where it is written
	Value expr.Value
	Expr  *expr.Expr // nil for a literal
}

// Type returns the term's type, which is Invalid if it has an error.
func (t *Term) Type() expr.Type {
	if t.Expr != nil {
		return t.Expr.Type
	}
	return t.Value.Type
}

// Ref is a use of another file, or of a local definition.
type Ref struct {
	ID         Term
	Class      schema.Kind
	File       *File // once linked; nil if computed, local or unusable
	Local      *Node
	Interfaces []string
	Nullable   bool

	Modify []Setting // those for one interface last, so that they win
	// Garbled says that Modify or its Exports could not be read, and that this was reported.
	Garbled bool
	Exports []State
	// ExportsAt is where Exports are, or else the reference.
	ExportsAt diag.Span
	// What a variant puts in place of the role's own.
	InteractionVars, CombatConfig *jsondoc.Value

	local bool
	named *File // what a literal id stands for, even if that is of no use here
	owner *Node // the local definition that it stands in, if any
}

// Setting is an entry of Modify. If it has an error, its type is Invalid.
type Setting struct {
	Term
	Interface string // "" if it is for any
}

// State is a state as a file means it.
type State struct {
	Main, Sub string // Sub is "" if not given. A component's own states have no Main
	Span      diag.Span
}

func (s State) String() string {
	if s.Sub == "" {
		return s.Main
	}
	return s.Main + "." + s.Sub
}
