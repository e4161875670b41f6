package role

import (
	"fmt"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/expr"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/mind/role/source"
	"github.com/throng/throng/internal/world"
)

// Attrs is what a builder's function asks for its attributes. It holds only while that function runs.
type Attrs struct {
	c       *compiler
	builder *schema.Builder
	node    *source.Node // nil while describing
	values  []value      // of the node's fields
	next    int
	absent  value // room for a default
	spoiled bool  // some value is

	sensed  *stateRef
	costly  bool
	sieve   world.Sieve
	scratch Cell
	filters []seenFilter // in the list that the node's filters form
}

// Describing reports whether this is the run without values.
func (a *Attrs) Describing() bool { return a.node == nil }

// Attr is an attribute being declared. Its methods narrow what it accepts, and
// one of Required, Optional and Or ends the declaration and returns its value.
// An attribute can be computed unless it is Fixed.
type Attr[T any] struct {
	a    *Attrs
	spec *schema.Attr
	read func(*Attrs, *schema.Attr, *value) T
}

func declare[T any](a *Attrs, name, doc string, t schema.Type, list bool, read func(*Attrs, *schema.Attr, *value) T) Attr[T] {
	return Attr[T]{a, a.attr(name, doc, t, list), read}
}

func (a *Attrs) attr(name, doc string, t schema.Type, list bool) *schema.Attr {
	b := a.builder
	if a.Describing() {
		if b.Attr(name) != nil {
			panic(fmt.Sprintf("%s declares the attribute %s twice", b.Title(), name))
		}
		b.Attrs = append(b.Attrs, &schema.Attr{Index: len(b.Attrs), Name: name, Doc: doc, Type: t, List: list,
			Computable: t != schema.Object && t != schema.Embedded})
	}
	if a.next >= len(b.Attrs) || b.Attrs[a.next].Name != name {
		panic(fmt.Sprintf("%s asks for %s, but did not when it was declared", b.Title(), name))
	}
	a.next++
	return b.Attrs[a.next-1]
}

func (x Attr[T]) with(change func(*schema.Attr)) Attr[T] {
	if x.a.Describing() {
		change(x.spec)
	}
	return x
}

// Fixed says that the attribute cannot be computed.
func (x Attr[T]) Fixed() Attr[T] { return x.with(func(s *schema.Attr) { s.Computable = false }) }

// Above sets a lower bound that is not accepted itself.
func (x Attr[T]) Above(bound float64) Attr[T] {
	return x.with(func(s *schema.Attr) { s.Min = &schema.Bound{Value: bound, Excluded: true} })
}

// AtLeast sets a lower bound.
func (x Attr[T]) AtLeast(bound float64) Attr[T] {
	return x.with(func(s *schema.Attr) { s.Min = &schema.Bound{Value: bound} })
}

// Below sets an upper bound that is not accepted itself.
func (x Attr[T]) Below(bound float64) Attr[T] {
	return x.with(func(s *schema.Attr) { s.Max = &schema.Bound{Value: bound, Excluded: true} })
}

// AtMost sets an upper bound.
func (x Attr[T]) AtMost(bound float64) Attr[T] {
	return x.with(func(s *schema.Attr) { s.Max = &schema.Bound{Value: bound} })
}

// Between sets both bounds.
func (x Attr[T]) Between(low, high float64) Attr[T] { return x.AtLeast(low).AtMost(high) }

// OrMinusOne also accepts -1, which stands for no limit.
func (x Attr[T]) OrMinusOne() Attr[T] { return x.with(func(s *schema.Attr) { s.MinusOne = true }) }

// NonEmpty refuses an empty text or list.
func (x Attr[T]) NonEmpty() Attr[T] { return x.with(func(s *schema.Attr) { s.NonEmpty = true }) }

// EntriesNonEmpty refuses an empty text in a list.
func (x Attr[T]) EntriesNonEmpty() Attr[T] {
	return x.with(func(s *schema.Attr) { s.EntriesNonEmpty = true })
}

// Naming says what a text is the name of: see [schema.Attr].
func (x Attr[T]) Naming(sort string) Attr[T] { return x.with(func(s *schema.Attr) { s.Names = sort }) }

// Unique refuses a list that has an entry twice.
func (x Attr[T]) Unique() Attr[T] { return x.with(func(s *schema.Attr) { s.Unique = true }) }

// Ordered says how the entries of a list must follow each other.
func (x Attr[T]) Ordered(order schema.Order) Attr[T] {
	return x.with(func(s *schema.Attr) { s.Order = order })
}

// Length bounds the length of a list. 0 is no bound.
func (x Attr[T]) Length(least, most int) Attr[T] {
	return x.with(func(s *schema.Attr) { s.MinItems, s.MaxItems = least, most })
}

// Deprecated warns whoever gives the attribute.
func (x Attr[T]) Deprecated() Attr[T] { return x.with(func(s *schema.Attr) { s.Deprecated = true }) }

// FallingBackOn lets Throng, though not the game, take another attribute's value for a required one.
func (x Attr[T]) FallingBackOn(name string) Attr[T] {
	return x.with(func(s *schema.Attr) { s.Fallback = name })
}

// Required returns the value of an attribute that must be given.
func (x Attr[T]) Required() T { return x.with(func(s *schema.Attr) { s.Required = true }).Optional() }

// Or returns the attribute's value, or else the given default: one value, or the entries of a list.
func (x Attr[T]) Or(fallback ...any) T {
	if x.a.Describing() {
		x.spec.Default = defaultOf(x.spec, fallback)
	}
	return x.Optional()
}

// Optional returns the attribute's value, or the zero value if it is absent.
func (x Attr[T]) Optional() (zero T) {
	if x.a.Describing() {
		return zero
	}
	return x.read(x.a, x.spec, x.a.valueOf(x.spec))
}

func defaultOf(spec *schema.Attr, given []any) expr.Value {
	items := make([]expr.Value, len(given))
	for i, item := range given {
		switch item := item.(type) {
		case bool:
			items[i] = expr.BoolOf(item)
		case int:
			items[i] = expr.NumberOf(float64(item))
		case float64:
			items[i] = expr.NumberOf(item)
		case string:
			items[i] = expr.StringOf(item)
		}
	}
	if spec.List {
		return expr.ListOf(items...)
	}
	return items[0]
}

func (a *Attrs) fieldOf(spec *schema.Attr) int {
	for i := range a.values {
		if a.node.Fields[i].Attr == spec {
			return i
		}
	}
	return -1
}

func (a *Attrs) valueOf(spec *schema.Attr) *value {
	if i := a.fieldOf(spec); i >= 0 {
		return &a.values[i]
	}
	a.absent.Value = &spec.Default
	return &a.absent
}

// Given reports whether the file gives an attribute.
func (a *Attrs) Given(name string) bool { return !a.Describing() && a.node.Field(name) != nil }

// lost reports whether the file gives an attribute that was left out for its error.
func (a *Attrs) lost(name string) bool {
	return !a.Describing() && a.node.Bad && !a.Given(name) && a.node.JSON.Get(name) != nil
}

// Switch declares Enabled, which removes the node when it is false.
func (a *Attrs) Switch() {
	a.Bool("Enabled", "If false, it is removed when the NPC is made.").Or(true)
	if a.Describing() {
		a.builder.Switch = a.builder.Attrs[a.next-1]
	}
}

// Require makes attributes that were declared with a default required after all.
func (a *Attrs) Require(names ...string) {
	a.trait(func(b *schema.Builder) {
		for _, name := range names {
			if b.Attr(name) == nil {
				panic(fmt.Sprintf("%s requires %s, which it has not declared", b.Title(), name))
			}
			b.Attr(name).Required = true
		}
	})
}

// Provides says what a sensor hands to its instruction.
func (a *Attrs) Provides(t schema.Target) {
	if a.c.place.Supplied |= t; a.Describing() {
		a.builder.Provides = t
	}
}

// Needs says that the instruction's sensor must hand on one of some things.
func (a *Attrs) Needs(t schema.Target) { a.trait(func(b *schema.Builder) { b.Requires = t }) }

// Only limits the builder to some sections of a role.
func (a *Attrs) Only(s schema.Section) { a.trait(func(b *schema.Builder) { b.Only = s }) }

// NotInSelf bars a filter from a Self sensor.
func (a *Attrs) NotInSelf() { a.trait(func(b *schema.Builder) { b.NotInSelf = true }) }

// Costly has a filter tested after the others of its list.
func (a *Attrs) Costly() { a.costly = true }

func (a *Attrs) trait(set func(*schema.Builder)) {
	if a.Describing() {
		set(a.builder)
	}
}

// Rule ties together attributes that were declared before it.
func (a *Attrs) Rule(test schema.Test, names ...string) { a.RuleIf("", "", test, names...) }

// RuleIf is a rule that applies only while an attribute is as said: a value, [schema.IsSet] or [schema.IsUnset].
func (a *Attrs) RuleIf(attribute, is string, test schema.Test, names ...string) {
	if a.Describing() {
		rule := schema.Rule{Test: test, If: a.builder.Attr(attribute), Is: is}
		for _, name := range names {
			rule.Attrs = append(rule.Attrs, a.builder.Attr(name))
		}
		a.builder.Rules = append(a.builder.Rules, rule)
	}
}

// NeedsIf is [Attrs.Needs] under the condition of [Attrs.RuleIf].
func (a *Attrs) NeedsIf(attribute, is string, t schema.Target) {
	a.RuleIf(attribute, is, schema.Requires)
	a.trait(func(b *schema.Builder) { b.Rules[len(b.Rules)-1].Targets = t })
}

// Refuse reports an error in an attribute's value or, given "", in the node.
func (a *Attrs) Refuse(code diag.Code, attribute, format string, args ...any) {
	if !a.Describing() && !a.node.Bad && !a.spoiled && (code != diag.NeedsController || !a.c.traits.lostController) {
		a.c.report(a.c.log.Error(code, a.Span(attribute), format, args...))
	}
}

// Span returns where an attribute's value came from, or else where the node is.
func (a *Attrs) Span(attribute string) diag.Span {
	if a.Describing() {
		return diag.Span{}
	}
	if i := a.fieldOf(a.builder.Attr(attribute)); i >= 0 {
		return a.values[i].at
	}
	return a.node.Span
}

// Approximate says how the builder's behaviour falls short, in words that
// follow its name. A run that meets it lists that.
func (a *Attrs) Approximate(how string) {
	a.trait(func(b *schema.Builder) { b.Approximation = how })
	if !a.Describing() && !a.c.noted[[2]string{a.builder.Name, how}] {
		a.c.noted[[2]string{a.builder.Name, how}] = true
		a.Note(a.builder.Title() + " " + how)
	}
}

// Note adds to what a run of the role lists as approximated.
func (a *Attrs) Note(text string) {
	if s, key := a.c.species, [2]string{1: text}; !a.c.noted[key] {
		a.c.noted[key] = true
		s.Approximations = append(s.Approximations, text)
	}
}

// Species returns the species being compiled, with what the role has set so far.
func (a *Attrs) Species() *world.Species { return a.c.species }

// Role returns what else the role has said of itself.
func (a *Attrs) Role() *Traits { return &a.c.traits }

// OnSpawn adds to what happens when an NPC of the role is made.
func (a *Attrs) OnSpawn(start func(*NPC)) { a.c.program.onSpawn = append(a.c.program.onSpawn, start) }

// TextOf returns the text or id that an attribute, declared earlier, has.
func (a *Attrs) TextOf(attribute string) string {
	if a.Describing() {
		return ""
	}
	return a.valueOf(a.builder.Attr(attribute)).Str
}

// AfterEachTick adds work that goes on whether or not any instruction matches, in a corpse too.
func (a *Attrs) AfterEachTick(goOn func(*NPC)) {
	a.c.program.afterTick = append(a.c.program.afterTick, goOn)
}

// Shared returns the one value of a type that the builders of a role share. They may add to it until the role is compiled.
func Shared[T any](a *Attrs) *T {
	for _, known := range a.c.shared {
		if value, ok := known.(*T); ok {
			return value
		}
	}
	a.c.shared = append(a.c.shared, new(T))
	return Shared[T](a)
}
