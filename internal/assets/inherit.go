package assets

import (
	"slices"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
)

// inheritance is an interaction or a root with the fields of its parents.
type inheritance struct {
	fields *jsondoc.Value // nil if it is missing or broken
	broken bool
	absent string // the id of the file, it or a parent, that the packs lack
	open   bool
}

// inherit resolves what stands for an interaction or a root: an id, or an object.
func (l *Library) inherit(s *Sort, v *jsondoc.Value, depth int) inheritance {
	if v.Kind == jsondoc.String {
		doc := l.Index(s).Get(v.Str, l.Log)
		switch {
		case doc == nil:
			l.Need(s, nameOf(v))
			return inheritance{absent: v.Str}
		case doc.Root == nil || !l.isObject(doc.Root, "the file"):
			return inheritance{broken: true}
		case l.inherited[doc.Root].open:
			l.Log.Error(diag.Cycle, v.Span, "the %s %s is its own parent", s.Noun, v.Str)
			return inheritance{broken: true}
		case depth > MaxReferences:
			l.tooDeep(nameOf(v))
			return inheritance{broken: true}
		}
		v = doc.Root
	}
	if v.Kind != jsondoc.Object {
		l.Log.Error(diag.WrongType, v.Span, "expected the id of the %s, or an object, not %s", s.Noun, v.Describe())
		return inheritance{broken: true}
	}
	result, known := l.inherited[v]
	if known {
		return result
	}
	result = inheritance{fields: v}
	if name := v.Get("Parent"); name.Text() != "" {
		l.inherited[v] = inheritance{open: true}
		parent := l.inherit(s, name, depth+1)
		result = inheritance{fields: merge(parent.fields, v), broken: parent.broken, absent: parent.absent}
	}
	l.inherited[v] = result
	return result
}

// WithParents returns an object of some sort with the fields that it inherits.
func (l *Library) WithParents(s *Sort, object *jsondoc.Value) *jsondoc.Value {
	if found := l.inherit(s, object, 0); found.fields != nil {
		return found.fields
	}
	return object
}

// wholeKeys hold an object that is replaced, and not merged: a table, or another interaction.
var wholeKeys = []string{"BaseDamage", "Next", "Failed", "Blocked", "DefaultValue", "HitEntity"}

// merge returns child with the members of parent that it does not give, merging objects member by member.
func merge(parent, child *jsondoc.Value) *jsondoc.Value {
	if parent == nil || parent.Kind != jsondoc.Object || child.Kind != jsondoc.Object {
		return child
	}
	merged := *child
	merged.Items = slices.Clone(child.Items)
	given := make(map[string]int, len(child.Items))
	for i := range child.Items {
		given[child.Items[i].Key] = i
	}
	for i := range parent.Items {
		key := parent.Items[i].Key
		if at, ok := given[key]; !ok {
			merged.Items = append(merged.Items, parent.Items[i])
		} else if !slices.Contains(wholeKeys, key) {
			merged.Items[at] = *merge(&parent.Items[i], &child.Items[at])
		}
	}
	return &merged
}
