package archive

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"
	"sync"
)

// shape says how a value is laid out in a file, so that a later release can read it into a type that has changed.
type shape struct {
	Name string   `json:"name,omitempty"` // as a field
	Kind string   `json:"kind"`
	Len  int      `json:"len,omitempty"` // of an array
	Of   []*shape `json:"of,omitempty"`  // the fields of a record, or what an array, a list or an option holds

	// Of the Go type that it was made from.
	goType reflect.Type
	offset uintptr
}

// The kinds that are no number.
const (
	kindBool   = "bool"
	kindText   = "text"
	kindRecord = "record"
	kindArray  = "array"
	kindList   = "list"
	kindOption = "option"
)

// widths has the bytes of each kind of number.
var widths = map[string]int{"i8": 1, "i16": 2, "i32": 4, "i64": 8, "u8": 1, "u16": 2, "u32": 4, "u64": 8, "f32": 4, "f64": 8}

var shapes sync.Map // by type

// shapeOf returns that of a type. Fields count whether or not they are exported, under their name in lower case or
// that of their archive tag. The tag "-" leaves one out. It panics for a type that is not plain data.
func shapeOf(t reflect.Type) *shape {
	if known, ok := shapes.Load(t); ok {
		return known.(*shape)
	}
	s := &shape{goType: t}
	switch kind := t.Kind(); {
	case kind == reflect.Bool:
		s.Kind = kindBool
	case kind == reflect.String:
		s.Kind = kindText
	case kind >= reflect.Int && kind <= reflect.Int64:
		s.Kind = fmt.Sprint("i", t.Bits())
	case kind >= reflect.Uint && kind <= reflect.Uint64:
		s.Kind = fmt.Sprint("u", t.Bits())
	case kind == reflect.Float32 || kind == reflect.Float64:
		s.Kind = fmt.Sprint("f", t.Bits())
	case kind == reflect.Array:
		s.Kind, s.Len, s.Of = kindArray, t.Len(), []*shape{shapeOf(t.Elem())}
	case kind == reflect.Slice:
		s.Kind, s.Of = kindList, []*shape{shapeOf(t.Elem())}
	case kind == reflect.Pointer:
		s.Kind, s.Of = kindOption, []*shape{shapeOf(t.Elem())}
	case kind == reflect.Struct:
		s.Kind = kindRecord
		for f := range t.Fields() {
			if name := cmp.Or(f.Tag.Get("archive"), strings.ToLower(f.Name)); name != "-" {
				field := *shapeOf(f.Type)
				field.Name, field.offset = name, f.Offset
				s.Of = append(s.Of, &field)
			}
		}
	default:
		panic("archive: " + t.String() + " is not plain data")
	}
	shapes.Store(t, s)
	return s
}

func (s *shape) isNumber() bool { return widths[s.Kind] > 0 }
