package jsondoc

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/diag"
)

// Source, embedded in a struct, receives the object that the struct was decoded from.
type Source struct{ object *Value }

// Has reports whether the object gave the key.
func (s Source) Has(key string) bool { return s.member(key) != nil }

// Keys returns how many keys the object gave, remarks aside.
func (s Source) Keys() (count int) {
	for _, m := range s.object.List() {
		if !isOwnRemark(m.Key) {
			count++
		}
	}
	return count
}

// Span returns where the key's value stands or, if it is absent, where the object does.
func (s Source) Span(key string) diag.Span {
	switch member := s.member(key); {
	case member != nil:
		return member.Span
	case s.object != nil:
		return s.object.Span
	}
	return diag.Span{}
}

// Within returns the object under a key. If the key is absent, that has no keys.
func (s Source) Within(key string) Source { return Source{s.member(key)} }

func (s Source) member(key string) *Value {
	for i, m := range s.object.List() {
		if strings.EqualFold(m.Key, key) && m.Kind != Null {
			return &s.object.Items[i]
		}
	}
	return nil
}

// isOwnRemark is [IsRemark] for Throng's own formats, whose keys ignore letter case.
func isOwnRemark(key string) bool { return IsRemark(key) || strings.EqualFold(key, "Comment") }

// CamelCase, embedded in a struct, has messages spell its keys with a small first letter.
type CamelCase struct{}

// Name is a text that may need pointing at later, such as the id of another file.
type Name struct {
	Text string
	Span diag.Span
}

// OneOrMore is a list, of which a single entry may be written without the brackets.
type OneOrMore[T any] []T

// DecodeJSON implements [Decoder].
func (list *OneOrMore[T]) DecodeJSON(v *Value, log *diag.Log) {
	if v.Kind == Array {
		Decode(v, (*[]T)(list), log, diag.Error)
		return
	}
	*list = make([]T, 1)
	Decode(v, &(*list)[0], log, diag.Error)
}

// Decoder is a type that reads itself.
type Decoder interface {
	DecodeJSON(v *Value, log *diag.Log)
}

// Decode fills the struct that target points to, and reports whether it could.
// Keys are the names of its fields, in any letter case; fields whose key is
// absent or null keep their value. A key that is no field is reported with the
// given severity.
//
// A field's tag `check:"required,min=0,max=9,above=0"` states what it accepts.
// A *Value field takes anything. A tag `key:"…"` spells a key that Go cannot export.
// The fields of an embedded struct are keys too. Package form reads further tags.
func Decode(v *Value, target any, log *diag.Log, unknownKeys diag.Severity) bool {
	before := log.Raised()
	name := v.Key
	if name == "" {
		name = "the file"
	}
	decoder{log, unknownKeys}.decode(v, reflect.ValueOf(target).Elem(), name, nil)
	return log.Raised() == before
}

type decoder struct {
	log         *diag.Log
	unknownKeys diag.Severity
}

func (d decoder) is(v *Value, kind Kind, name string) bool {
	if v.Kind != kind {
		d.log.Error(diag.WrongType, v.Span, "%s must be %s, not %s", name, kind, v.Describe())
	}
	return v.Kind == kind
}

func (d decoder) decode(v *Value, to reflect.Value, name string, checks []string) {
	switch target := to.Addr().Interface().(type) {
	case Decoder:
		target.DecodeJSON(v, d.log)
		return
	case **Value:
		*target = v
		return
	case *Name:
		if d.is(v, String, name) {
			*target = Name{v.Str, v.Span}
		}
		return
	}
	switch to.Kind() {
	case reflect.String:
		if d.is(v, String, name) {
			to.SetString(v.Str)
		}
	case reflect.Bool:
		if d.is(v, Bool, name) {
			to.SetBool(v.Bool)
		}
	case reflect.Float64, reflect.Int, reflect.Int64:
		if d.is(v, Number, name) {
			d.number(v, to, name, checks)
		}
	case reflect.Pointer:
		to.Set(reflect.New(to.Type().Elem()))
		d.decode(v, to.Elem(), name, checks)
	case reflect.Slice, reflect.Array:
		d.list(v, to, name, checks)
	case reflect.Struct:
		if d.is(v, Object, name) {
			d.object(v, to, name)
		}
	default:
		panic("jsondoc: cannot decode into " + to.Type().String())
	}
}

func (d decoder) number(v *Value, to reflect.Value, name string, checks []string) {
	for _, check := range checks {
		rule, text, _ := strings.Cut(check, "=")
		bound, _ := strconv.ParseFloat(text, 64) // rules without a bound match nothing below
		if rule == "min" && v.Num < bound || rule == "max" && v.Num > bound || rule == "above" && v.Num <= bound {
			words := map[string]string{"min": "at least", "max": "at most", "above": "above"}[rule]
			d.log.Error(diag.BadValue, v.Span, "%s must be %s %s, not %s", name, words, text, FormatNumber(v.Num))
			return
		}
	}
	switch {
	case to.Kind() == reflect.Float64:
		to.SetFloat(v.Num)
	case v.Num != math.Floor(v.Num) || math.Abs(v.Num) > 1<<53:
		d.log.Error(diag.WrongType, v.Span, "%s must be a whole number of up to 15 digits, not %s", name, FormatNumber(v.Num))
	default:
		to.SetInt(int64(v.Num))
	}
}

func (d decoder) list(v *Value, to reflect.Value, name string, checks []string) {
	if !d.is(v, Array, name) {
		return
	}
	if to.Kind() == reflect.Slice {
		to.Set(reflect.MakeSlice(to.Type(), len(v.Items), len(v.Items)))
	} else if to.Len() != len(v.Items) {
		d.log.Error(diag.BadValue, v.Span, "%s must have %d entries, not %d", name, to.Len(), len(v.Items))
		return
	}
	entry := "an entry of " + name
	for i := range v.Items {
		d.decode(&v.Items[i], to.Index(i), entry, checks)
	}
}

// KeyOf returns the key that a field of a struct is read from, as messages spell it.
func KeyOf(field reflect.StructField, camel bool) string {
	key := cmp.Or(field.Tag.Get("key"), field.Name)
	if camel {
		key = strings.ToLower(key[:1]) + key[1:]
	}
	return key
}

// fields fills a struct, and those embedded in it, and returns their keys.
func (d decoder) fields(v *Value, to reflect.Value, name string) (known []string) {
	source := Source{v}
	_, camel := to.Type().FieldByName("CamelCase")
	for field, value := range to.Fields() {
		switch {
		case field.Type == reflect.TypeFor[Source]():
			value.Set(reflect.ValueOf(source))
		case field.Anonymous && field.Type.Kind() == reflect.Struct:
			known = append(known, d.fields(v, value, name)...)
		case field.IsExported():
			key := KeyOf(field, camel)
			known = append(known, key)
			checks := strings.Split(field.Tag.Get("check"), ",")
			if member := source.member(key); member != nil {
				d.decode(member, value, key, checks)
			} else if slices.Contains(checks, "required") {
				d.log.Error(diag.MissingAttribute, v.Span, "%s needs %q", name, key)
			}
		}
	}
	return known
}

func (d decoder) object(v *Value, to reflect.Value, name string) {
	source, known := Source{v}, d.fields(v, to, name)
	for i := range v.Items {
		m := &v.Items[i]
		switch {
		case isOwnRemark(m.Key):
		case !slices.ContainsFunc(known, func(k string) bool { return strings.EqualFold(k, m.Key) }):
			d.log.Report(d.unknownKeys, diag.UnknownAttribute, m.KeySpan(), "%s has no key %q", name, m.Key).
				Help("its keys are %s", strings.Join(known, ", ")).Suggest(m.Key, known)
		case m.Kind != Null && source.member(m.Key) != m:
			d.log.Error(diag.DuplicateKey, m.KeySpan(), "%q is given twice, in different letter case", m.Key)
		}
	}
}
