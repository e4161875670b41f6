package form

import (
	"maps"
	"path"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/jsondoc"
)

// Book holds forms by their name, so that they can refer to each other in any order. The zero Book is empty.
type Book struct {
	forms   map[string]*Form
	defined map[string]bool
}

// Named returns the form that has a name, or that will have.
func (b *Book) Named(name string) *Form {
	if b.forms == nil {
		b.forms, b.defined = map[string]*Form{}, map[string]bool{}
	}
	if b.forms[name] == nil {
		b.forms[name] = &Form{Name: name}
	}
	return b.forms[name]
}

// Define says what a name stands for.
func (b *Book) Define(name string, f *Form) *Form {
	named := b.Named(name)
	*named = *f
	named.Name, b.defined[name] = name, true
	return named
}

// Undefined lists the names that are used, and stand for nothing.
func (b *Book) Undefined() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(b.forms)), func(name string) bool { return b.defined[name] })
}

// Set gives the form of a type that decodes itself.
func Set[T any](b *Book, f *Form) { b.Define(nameOf(reflect.TypeFor[T]()), f) }

// Of returns the form of what [jsondoc.Decode] reads into a T. Beside the tags that Decode goes by, it reads these:
//
//	doc:"…"      what the key means
//	as:"…"       the name of the form of a field that is read further by hand, or of each of its entries
//	refers:"a,b" its texts are ids of these sorts
//	defines:"a"  its texts give ids of this sort
func Of[T any](b *Book) *Form { return b.of(reflect.TypeFor[T](), "", nil) }

func nameOf(t reflect.Type) string {
	return path.Base(t.PkgPath()) + " " + strings.TrimSuffix(strings.TrimSuffix(t.Name(), "File"), "Keys")
}

func (b *Book) of(t reflect.Type, as string, checks []string) *Form {
	switch leaf := t == reflect.TypeFor[*jsondoc.Value]() || t == reflect.TypeFor[jsondoc.Name]() || t.Kind() == reflect.String; {
	case leaf && as != "":
		return b.Named(as)
	case t == reflect.TypeFor[*jsondoc.Value]():
		return &Form{}
	case leaf:
		return Plain(jsondoc.String)
	case strings.HasPrefix(t.Name(), "OneOrMore["):
		one := b.of(t.Elem(), as, nil)
		return Either(one, List(one))
	case reflect.PointerTo(t).Implements(reflect.TypeFor[jsondoc.Decoder]()):
		return b.Named(nameOf(t))
	}
	switch t.Kind() {
	case reflect.Bool:
		return Plain(jsondoc.Bool)
	case reflect.Pointer:
		return b.of(t.Elem(), as, checks)
	case reflect.Slice:
		return List(b.of(t.Elem(), as, checks))
	case reflect.Array:
		return &Form{Kind: jsondoc.Array, Entry: b.of(t.Elem(), as, checks), MinItems: t.Len(), MaxItems: t.Len()}
	case reflect.Struct:
		return b.object(t)
	}
	return number(t.Kind() != reflect.Float64, checks)
}

func number(whole bool, checks []string) *Form {
	f := &Form{Kind: jsondoc.Number, Whole: whole}
	for _, check := range checks {
		rule, text, _ := strings.Cut(check, "=")
		switch bound, _ := strconv.ParseFloat(text, 64); rule {
		case "min", "above":
			f.Min = &Bound{bound, rule == "above"}
		case "max":
			f.Max = &Bound{Value: bound}
		}
	}
	return f
}

func (b *Book) object(t reflect.Type) *Form {
	f := &Form{Kind: jsondoc.Object}
	if t.Name() != "" {
		name := nameOf(t) + " keys"
		if b.defined[name] {
			return b.Named(name)
		}
		f = b.Define(name, f) // ahead of its keys, which may lead back to it
	}
	f.Keys = b.keys(t)
	return f
}

func (b *Book) keys(t reflect.Type) (keys []Key) {
	_, camel := t.FieldByName("CamelCase")
	for field := range t.Fields() {
		if field.Anonymous && field.Type.Kind() == reflect.Struct {
			keys = append(keys, b.keys(field.Type)...)
		} else if field.IsExported() {
			checks := strings.Split(field.Tag.Get("check"), ",")
			keys = append(keys, Key{Name: jsondoc.KeyOf(field, camel), Doc: field.Tag.Get("doc"), Required: slices.Contains(checks, "required"),
				Form: b.of(field.Type, field.Tag.Get("as"), checks),
				Link: Link{strings.FieldsFunc(field.Tag.Get("refers"), func(r rune) bool { return r == ',' }), field.Tag.Get("defines")}})
		}
	}
	return keys
}
