// Package expr is the expression language of role files: statically typed,
// without conversions, over numbers, strings, booleans and lists of each.
//
// [Compile] checks an expression against the names in scope, once;
// [Expr.Eval] then cannot fail, and allocates only to build a list.
package expr

import (
	"strconv"
	"strings"

	"github.com/throng/throng/internal/jsondoc"
)

// Type is the static type of a value.
type Type uint8

// The types. Each list type follows its element type at the same distance.
const (
	Invalid Type = iota
	Number
	String
	Bool
	EmptyList // fits any list
	Numbers
	Strings
	Bools
)

// String names the type for a message, such as "a list of numbers".
func (t Type) String() string {
	return [...]string{"nothing", "a number", "text", "true or false", "an empty list",
		"a list of numbers", "a list of texts", "a list of true or false"}[t]
}

// IsList reports whether t is a list type.
func (t Type) IsList() bool { return t >= EmptyList }

// List returns the type of a list of t, which must be no list itself.
func (t Type) List() Type { return t + EmptyList }

// Accepts reports whether a value of the other type may stand where t is wanted.
func (t Type) Accepts(other Type) bool {
	return t == other || t.IsList() && other.IsList() && (t == EmptyList || other == EmptyList)
}

// Value is a value of any type.
type Value struct {
	Type  Type
	Num   float64 // for a Bool, 1 or 0
	Str   string
	Items []Value
}

// NumberOf returns x as a value.
func NumberOf(x float64) Value { return Value{Type: Number, Num: x} }

// StringOf returns s as a value.
func StringOf(s string) Value { return Value{Type: String, Str: s} }

// BoolOf returns b as a value.
func BoolOf(b bool) Value {
	if b {
		return Value{Type: Bool, Num: 1}
	}
	return Value{Type: Bool}
}

// ListOf returns a list of the items, which must be of one type.
func ListOf(items ...Value) Value {
	if len(items) == 0 {
		return Value{Type: EmptyList}
	}
	return Value{Type: items[0].Type.List(), Items: items}
}

// True reports whether a Bool is true.
func (v *Value) True() bool { return v.Num != 0 }

// Texts returns the strings of a list.
func (v *Value) Texts() []string {
	texts := make([]string, len(v.Items))
	for i := range v.Items {
		texts[i] = v.Items[i].Str
	}
	return texts
}

// Format writes v as it would stand in a file.
func (v *Value) Format() string {
	switch v.Type {
	case Invalid:
		return "null"
	case Number:
		return jsondoc.FormatNumber(v.Num)
	case String:
		return strconv.Quote(v.Str)
	case Bool:
		return strconv.FormatBool(v.True())
	default:
		items := make([]string, len(v.Items))
		for i := range v.Items {
			items[i] = v.Items[i].Format()
		}
		return "[" + strings.Join(items, ", ") + "]"
	}
}
