package schema

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sosodev/duration"

	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/expr"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/prose"
)

// Type is what an attribute, or each entry of a list, holds.
type Type string

// The types.
const (
	Boolean  Type = "Boolean"
	Integer  Type = "Integer"
	Double   Type = "Double"
	String   Type = "String"
	Enum     Type = "Enum"
	Asset    Type = "Asset"
	Duration Type = "Duration"
	Object   Type = "Object"   // a builder of some kind
	Embedded Type = "Embedded" // JSON in another of the game's formats
)

// Order is how the entries of a list must follow each other.
type Order uint8

// The orders.
const (
	AnyOrder Order = iota
	Ascending
	StrictlyAscending
)

// StateUse is what an attribute does with the state that it names.
type StateUse uint8

// The uses.
const (
	NoState     StateUse = iota
	SensesState          // Main, Main.Sub or .Sub
	SetsState            // likewise
	SetsAlias            // one of a component's _ImportStates
	NamesState           // one that this role must sense
	OthersState          // of another NPC, or another role
)

// Cells are the sorts of thing that an NPC has by naming them.
var Cells = []string{"slot", "role flag", "timer", "alarm"}

// Unbounded is the format's number for "no limit".
const Unbounded = 1e308

// Bound is one end of the numbers that an attribute accepts.
type Bound struct {
	Value    float64
	Excluded bool
}

// Attr is one attribute of a builder.
type Attr struct {
	Index     int // among its builder's
	Name, Doc string
	Type      Type
	List      bool
	Kind      Kind         // of an Object
	Asset     *assets.Sort // of an Asset
	Enum      []string
	State     StateUse
	Names     string // what a String is the name of, for editors: "role", or one of [Cells]

	Required   bool
	Computable bool
	Default    expr.Value // of type Invalid if it has none
	// Fallback names the attribute whose value Throng takes if this required one is absent.
	Fallback string

	Min, Max           *Bound
	MinusOne           bool // -1 is accepted too, for "no limit"
	Order              Order
	MinItems, MaxItems int // 0: any
	NonEmpty           bool
	EntriesNonEmpty    bool
	Unique             bool
	Deprecated         bool
}

// ValueType returns the type of expression that the attribute takes.
func (a *Attr) ValueType() expr.Type {
	t := expr.String
	switch a.Type {
	case Boolean:
		t = expr.Bool
	case Integer, Double:
		t = expr.Number
	}
	if a.List {
		return t.List()
	}
	return t
}

// Problem is why a value is refused. The zero Problem is none.
type Problem struct{ Message, Hint string }

func (a *Attr) problem(format string, args ...any) Problem {
	return Problem{Message: a.Name + " " + fmt.Sprintf(format, args...)}
}

// Check tests a value, of the right type, against the attribute's bounds.
func (a *Attr) Check(v *expr.Value) Problem {
	if !a.List {
		return a.checkOne(v, a.NonEmpty || a.Required && a.Type == Asset)
	}
	switch n := len(v.Items); {
	case n == 0 && a.NonEmpty:
		return a.problem("must not be empty")
	case a.MinItems > 0 && a.MinItems == a.MaxItems && n != a.MinItems:
		return a.problem("must have %d entries, not %d", a.MinItems, n)
	case a.MaxItems > 0 && n > a.MaxItems:
		return a.problem("may have at most %d entries, not %d", a.MaxItems, n)
	}
	for i := range v.Items {
		if p := a.checkOne(&v.Items[i], a.EntriesNonEmpty); p.Message != "" {
			return p
		}
		if a.Unique && slices.ContainsFunc(v.Items[:i], func(e expr.Value) bool { return strings.EqualFold(e.Str, v.Items[i].Str) }) {
			return a.problem("lists %s twice", v.Items[i].Format())
		}
		if i > 0 && a.Order != AnyOrder {
			if before, this := a.magnitude(&v.Items[i-1]), a.magnitude(&v.Items[i]); before > this || before == this && a.Order == StrictlyAscending {
				return a.problem("must go from the smaller to the larger, and %s does not", v.Format())
			}
		}
	}
	return Problem{}
}

func (a *Attr) magnitude(v *expr.Value) float64 {
	if a.Type == Duration {
		seconds, _ := ParseDuration(v.Str)
		return seconds
	}
	return v.Num
}

func (a *Attr) checkOne(v *expr.Value, nonEmpty bool) Problem {
	switch a.Type {
	case Integer:
		return a.checkNumber(math.Floor(v.Num))
	case Double:
		return a.checkNumber(v.Num)
	case Enum:
		if a.Choice(v.Str) < 0 {
			p := a.problem("must be %s, not %q", diag.Either(a.Enum), v.Str)
			p.Hint = diag.Suggestion(v.Str, a.Enum)
			return p
		}
	case Duration:
		if _, ok := ParseDuration(v.Str); !ok {
			return Problem{fmt.Sprintf("%s has %q, which is not a duration", a.Name, v.Str), `write it as in "PT90S", "PT11H" or "P1D"`}
		}
	case String, Asset:
		if nonEmpty && v.Str == "" {
			return a.problem("must not be empty")
		}
	}
	return Problem{}
}

func (a *Attr) checkNumber(x float64) Problem {
	refuse := func(words string, bound float64) Problem {
		return a.problem("must be %s %s, not %s", words, jsondoc.FormatNumber(bound), jsondoc.FormatNumber(x))
	}
	switch {
	case math.IsNaN(x) || math.IsInf(x, 0):
		return Problem{fmt.Sprintf("%s must be a number, and comes out as %v", a.Name, x), "is something divided by 0?"}
	case a.Type == Integer && math.Abs(x) > math.MaxInt32:
		return refuse("no larger than", math.MaxInt32)
	case a.MinusOne && x == -1:
	case a.Min != nil && a.Min.Excluded && x <= a.Min.Value:
		return refuse("above", a.Min.Value)
	case a.Min != nil && x < a.Min.Value:
		return refuse("at least", a.Min.Value)
	case a.Max != nil && a.Max.Excluded && x >= a.Max.Value:
		return refuse("below", a.Max.Value)
	case a.Max != nil && x > a.Max.Value:
		return refuse("at most", a.Max.Value)
	}
	return Problem{}
}

// Choice returns which of an Enum's values a text is, in any letter case, or -1.
func (a *Attr) Choice(text string) int {
	return prose.Index(a.Enum, text)
}

// ParseDuration reads an ISO 8601 duration, whose leading P may be left out, into seconds.
func ParseDuration(text string) (seconds float64, ok bool) {
	text = "P" + strings.TrimPrefix(strings.ToUpper(text), "P")
	d, err := duration.Parse(text)
	if err != nil || !strings.ContainsAny(text, "0123456789") {
		return 0, false
	}
	const day = 24 * 3600
	for _, part := range [...][2]float64{{d.Years, 365 * day}, {d.Months, 30 * day}, {d.Weeks, 7 * day}, {d.Days, day},
		{d.Hours, 3600}, {d.Minutes, 60}, {d.Seconds, 1}} {
		seconds += float64(part[0] * part[1])
	}
	return seconds, !math.IsInf(seconds, 0)
}
