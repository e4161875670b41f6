// Package jsondoc reads JSON as people write it, with comments and trailing
// commas, into values that remember where they stand in the file.
//
// [Parse] gives the tree; [Decode] fills a struct from it.
package jsondoc

import (
	"math"
	"strconv"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/prose"
)

// Kind is the JSON type of a value.
type Kind uint8

// The kinds.
const (
	Null Kind = iota
	Bool
	Number
	String
	Array
	Object
)

// String names the kind for a message, such as "a list".
func (k Kind) String() string {
	return [...]string{"null", "true or false", "a number", "text", "a list", "an object"}[k]
}

// Value is one JSON value.
type Value struct {
	Span  diag.Span
	Items []Value // an array's elements, or an object's members, each key once
	Key   string  // of a member
	Str   string
	Num   float64
	Kind  Kind
	Bool  bool

	keyStart, keyEnd int32
}

// Get returns the member with the given key. It returns nil if there is none,
// or if v is nil or no object.
func (v *Value) Get(key string) *Value {
	if v != nil && v.Kind == Object {
		for i := range v.Items {
			if v.Items[i].Key == key {
				return &v.Items[i]
			}
		}
	}
	return nil
}

// Text returns v's string, or "" if v is nil or something else.
func (v *Value) Text() string {
	if v == nil {
		return ""
	}
	return v.Str
}

// NumberOr returns v's number, or fallback if v is nil or something else.
func (v *Value) NumberOr(fallback float64) float64 {
	if v == nil || v.Kind != Number {
		return fallback
	}
	return v.Num
}

// IsTrue reports whether v is there and true.
func (v *Value) IsTrue() bool { return v != nil && v.Bool }

// List returns v's elements or members, or nothing if v is nil.
func (v *Value) List() []Value {
	if v == nil {
		return nil
	}
	return v.Items
}

// KeySpan returns where a member's key stands, or else where v does.
func (v *Value) KeySpan() diag.Span {
	if v.keyEnd == 0 {
		return v.Span
	}
	return diag.Span{File: v.Span.File, Start: v.keyStart, End: v.keyEnd}
}

// Describe words v for a message, such as `the text "ten"`.
func (v *Value) Describe() string {
	switch v.Kind {
	case Bool:
		return strconv.FormatBool(v.Bool)
	case Number:
		return "the number " + FormatNumber(v.Num)
	case String:
		return "the text " + strconv.Quote(shorten(v.Str))
	default:
		return v.Kind.String()
	}
}

// Plain returns v as encoding/json would decode it into an any.
func (v *Value) Plain() any {
	switch v.Kind {
	case Number:
		return v.Num
	case String:
		return v.Str
	case Bool:
		return v.Bool
	case Array:
		list := make([]any, len(v.Items))
		for i := range list {
			list[i] = v.Items[i].Plain()
		}
		return list
	case Object:
		object := map[string]any{}
		for i := range v.Items {
			object[v.Items[i].Key] = v.Items[i].Plain()
		}
		return object
	default:
		return nil
	}
}

// FormatNumber writes x as a person would, without the noise of binary fractions.
func FormatNumber(x float64) string {
	if x == 0 {
		return "0" // never "-0"
	}
	if x == math.Floor(x) && math.Abs(x) < 1e15 {
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return strconv.FormatFloat(x, 'g', 12, 64)
}

func shorten(text string) string { return prose.Shorten(text, 60) }
