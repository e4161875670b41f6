// Package schema describes the builders of the role format: their attributes,
// what those accept, and where a builder may stand.
//
// Nobody writes these descriptions by hand. Package role derives each from the
// one declaration that also builds its behaviour.
package schema

import (
	"maps"
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
)

// Kind is the sort of place that a builder fills. Names are unique only within a kind.
type Kind string

// The kinds.
const (
	Role           Kind = "Role"
	Controller     Kind = "MotionController"
	Instruction    Kind = "Instruction"
	Sensor         Kind = "Sensor"
	Filter         Kind = "Filter"
	Prioritiser    Kind = "Prioritiser"
	Collector      Kind = "Collector"
	ActionList     Kind = "ActionList"
	Action         Kind = "Action"
	WeightedAction Kind = "WeightedAction"
	BodyMotion     Kind = "BodyMotion"
	HeadMotion     Kind = "HeadMotion"
	Transition     Kind = "StateTransition"
	Edges          Kind = "StateTransitionEdges"
	Path           Kind = "Path"
	Waypoint       Kind = "RelativeWaypointDefinition"
	ValueMapping   Kind = "ValueToParameterMapping"
)

// Classes are the kinds that a component can be.
var Classes = []Kind{Instruction, Sensor, Action, ActionList, BodyMotion, HeadMotion, Path, Role}

// Pluggable are the kinds that a plug-in can add types to.
var Pluggable = []Kind{Sensor, Filter, Action, BodyMotion, HeadMotion, Controller, Prioritiser, Collector}

// Target is a set of things that a sensor can hand to its instruction.
type Target uint8

// The targets.
const (
	APlayer Target = 1 << iota
	AnNPC
	ADrop
	APosition
	APath

	Living     = APlayer | AnNPC
	AnEntity   = Living | ADrop
	AnyPlace   = AnEntity | APosition
	Everything = AnyPlace | APath
)

func (t Target) String() string {
	return diag.Either(flagNames(uint8(t), "a player", "an NPC", "a dropped item", "a position", "a path"))
}

// Section is a set of the parts of a role that hold behaviour.
type Section uint8

// The sections.
const (
	InInstructions Section = 1 << iota
	InInteraction
	InDeath
	InTransitions
)

var sectionKeys = []string{"Instructions", "InteractionInstruction", "DeathInstruction", "StateTransitions"}

// SectionOf returns the section that a role's attribute holds, or 0.
func SectionOf(attribute string) Section {
	if i := slices.Index(sectionKeys, attribute); i >= 0 {
		return 1 << i
	}
	return 0
}

func (s Section) String() string { return diag.Either(flagNames(uint8(s), sectionKeys...)) }

func flagNames(flags uint8, names ...string) (set []string) {
	for i, name := range names {
		if flags>>i&1 != 0 {
			set = append(set, name)
		}
	}
	return set
}

// Builder is one thing that a Type can select.
type Builder struct {
	Kind      Kind
	Name, Doc string
	Attrs     []*Attr
	Rules     []Rule

	Provides, Requires Target
	Only               Section // 0: anywhere
	NotInSelf          bool    // barred from a Self sensor
	ComponentOnly      bool
	// Open marks a plug-in's type that no code declares, which takes any attributes.
	Open bool
	// Hosted says that it is for the host to carry out, or to answer.
	Hosted bool
	// Approximation says how its behaviour falls short, or is "".
	Approximation string

	// Switch is the attribute that removes a node when false, or nil.
	Switch *Attr
	// Build is package role's function that makes the behaviour.
	Build any
	// Extension is package role's function that adds the evaluators to a role, or nil.
	Extension any
}

// Attr returns the attribute with a name, or nil.
func (b *Builder) Attr(name string) *Attr {
	for _, a := range b.Attrs {
		if a.Name == name {
			return a
		}
	}
	return nil
}

// AttrNames lists the attributes.
func (b *Builder) AttrNames() []string {
	names := make([]string, len(b.Attrs))
	for i, a := range b.Attrs {
		names[i] = a.Name
	}
	return names
}

// Title names the builder in a message, such as "the Leash sensor".
func (b *Builder) Title() string {
	if b.Name == string(b.Kind) || b.Kind == Role {
		return "the " + b.Kind.Noun()
	}
	return "the " + b.Name + " " + b.Kind.Noun()
}

// Noun names the kind in a message, such as "body motion".
func (k Kind) Noun() string {
	var words strings.Builder
	for i, r := range k {
		if i > 0 && r <= 'Z' {
			words.WriteByte(' ')
		}
		words.WriteRune(r | 0x20)
	}
	return words.String()
}

// Catalog is the builders that one loader knows.
type Catalog struct {
	// StandIn makes the builder for a plug-in's type that no code defines.
	StandIn func(kind Kind, name string) *Builder

	builders map[Kind]map[string]*Builder
}

// Add makes a builder known by a name, in place of any that had it.
func (c *Catalog) Add(name string, b *Builder) {
	if c.builders == nil {
		c.builders = map[Kind]map[string]*Builder{}
	}
	if c.builders[b.Kind] == nil {
		c.builders[b.Kind] = map[string]*Builder{}
	}
	c.builders[b.Kind][name] = b
}

// Find returns a builder, or nil. One that is named after its kind needs no Type.
func (c *Catalog) Find(kind Kind, name string) *Builder { return c.builders[kind][name] }

// Names lists the types of a kind, in order.
func (c *Catalog) Names(kind Kind) []string { return slices.Sorted(maps.Keys(c.builders[kind])) }

// Kinds lists the kinds that have builders, in order.
func (c *Catalog) Kinds() []Kind { return slices.Sorted(maps.Keys(c.builders)) }
