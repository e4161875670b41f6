package quest

import (
	"math"
	"strings"

	"github.com/throng/throng/internal/prose"
)

// State is all that dialogue can test, with a value for each of a book's variables. The zero values are a new player's.
type State []int32

// NewState returns that of a new player.
func (b *Book) NewState() State { return make(State, len(b.Variables)) }

// Var is the number of a variable.
type Var int32

// Variable is what a value of a state stands for.
type Variable struct {
	Kind VarKind
	Name string
}

// VarKind is a sort of variable. The first two are the quest state. The rest are looked up in the world.
type VarKind uint8

// The kinds.
const (
	QuestVar VarKind = iota
	FlagVar
	ItemVar // how many the player carries
	FactVar
	WeatherVar
	MinuteVar // after midnight
)

// Lookup returns the variable with a name, if the book has it.
func (b *Book) Lookup(kind VarKind, name string) (Var, bool) {
	v, found := b.variables[Variable{kind, strings.ToLower(name)}]
	return v, found
}

// Names lists the variables of one kind.
func (b *Book) Names(kind VarKind) (names []string) {
	for _, v := range b.Variables {
		if v.Kind == kind {
			names = append(names, v.Name)
		}
	}
	return names
}

// WeatherValue returns what the weather's variable holds for a name.
func (b *Book) WeatherValue(name string) int32 {
	return int32(1 + prose.Index(b.Weathers, name))
}

// Test holds if a variable lies between two values, both included.
type Test struct {
	Var         Var
	Least, Most int32
}

// Admits reports whether a value passes.
func (t *Test) Admits(value int32) bool { return value >= t.Least && value <= t.Most }

// Condition is a test, or all or any of some others. The zero Condition holds.
type Condition struct {
	Test     *Test
	Parts    []Condition
	Any, Not bool
}

func between(v Var, least, most int32) Condition { return Condition{Test: &Test{v, least, most}} }

func atLeast(v Var, least int32) Condition { return between(v, least, math.MaxInt32) }

// Holds judges a condition.
func (c *Condition) Holds(s State) bool {
	if c.Test != nil {
		return c.Test.Admits(s[c.Test.Var]) != c.Not
	}
	for i := range c.Parts {
		if c.Parts[i].Holds(s) == c.Any {
			return c.Any != c.Not
		}
	}
	return c.Any == c.Not
}

// Tests appends every test of a condition.
func (c *Condition) Tests(list []Test) []Test {
	if c.Test != nil {
		return append(list, *c.Test)
	}
	for i := range c.Parts {
		list = c.Parts[i].Tests(list)
	}
	return list
}
