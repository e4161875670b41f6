package form

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/throng/throng/internal/jsondoc"
)

type object = map[string]any

// Schema returns a form as a JSON Schema, ready for encoding/json. It is of draft 7, which every editor knows.
func Schema(title string, f *Form) map[string]any {
	w := writer{object{}}
	root := object{"$schema": "http://json-schema.org/draft-07/schema#", "title": title, "allOf": []any{w.use(f)},
		"allowComments": true, "allowTrailingCommas": true} // for VS Code
	root["definitions"] = w.definitions
	return root
}

type writer struct{ definitions object }

func (w writer) use(f *Form) object {
	if f.Name == "" {
		return w.write(f)
	}
	name := strings.ReplaceAll(f.Name, " ", "-")
	if w.definitions[name] == nil {
		w.definitions[name] = true // meanwhile, since it may lead back to itself
		w.definitions[name] = w.write(f)
	}
	return object{"$ref": "#/definitions/" + name}
}

func (w writer) write(f *Form) object {
	switch {
	case f.Any != nil:
		return w.either(f.Any)
	case f.Kind == jsondoc.Bool:
		return object{"type": "boolean"}
	case f.Kind == jsondoc.Number:
		return numberSchema(f)
	case f.Kind == jsondoc.String:
		return textSchema(f)
	case f.Kind == jsondoc.Array:
		s := object{"type": "array", "items": w.use(f.Entry)}
		for key, count := range map[string]int{"minItems": f.MinItems, "maxItems": f.MaxItems} {
			if count > 0 {
				s[key] = count
			}
		}
		return s
	case f.Tag != "":
		return w.tagged(f)
	case f.Kind == jsondoc.Object:
		return w.object(f)
	}
	return object{}
}

// either tests the marks first, so that a validator reports the faults of the one that was meant.
func (w writer) either(forms []*Form) object {
	if i := slices.IndexFunc(forms, func(f *Form) bool { return f.Marks != nil }); i >= 0 && len(forms) > 1 {
		var marks []any
		for _, mark := range forms[i].Marks {
			marks = append(marks, has(forms[i], mark))
		}
		marked := w.use(forms[i])
		// The hints have an editor offer the marks before any is there.
		return object{"properties": markHints(forms[i]), "if": object{"type": "object", "anyOf": marks}, "then": marked,
			"else": w.either(slices.Delete(slices.Clone(forms), i, i+1))}
	} else if len(forms) == 1 {
		return w.use(forms[0])
	}
	var all []any
	for _, f := range forms {
		all = append(all, w.use(f))
	}
	return object{"anyOf": all}
}

func markHints(f *Form) object {
	hints := object{}
	for _, mark := range f.Marks {
		hints[mark] = object{"description": f.Key(mark).Doc}
	}
	return hints
}

func numberSchema(f *Form) object {
	s := object{"type": map[bool]string{false: "number", true: "integer"}[f.Whole]}
	if f.Min != nil {
		s[map[bool]string{false: "minimum", true: "exclusiveMinimum"}[f.Min.Excluded]] = f.Min.Value
	}
	if f.Max != nil {
		s[map[bool]string{false: "maximum", true: "exclusiveMaximum"}[f.Max.Excluded]] = f.Max.Value
	}
	return s
}

func textSchema(f *Form) object {
	var words []string
	for _, word := range f.Words {
		words = append(words, word.Text)
	}
	switch {
	case words == nil:
		return object{"type": "string"}
	case f.Open:
		return object{"type": "string", "examples": words}
	case f.Exact:
		return object{"enum": words}
	}
	return object{"type": "string", "anyOf": []any{object{"enum": words}, object{"pattern": anyCase(words...)}}}
}

// anyCase returns a pattern for some words. JSON Schema's patterns have no flag for it.
func anyCase(words ...string) string {
	var all []string
	for _, word := range words {
		var pattern strings.Builder
		for _, r := range word {
			if upper, lower := unicode.ToUpper(r), unicode.ToLower(r); upper != lower {
				pattern.WriteString("[" + string(upper) + string(lower) + "]")
			} else {
				pattern.WriteString(regexp.QuoteMeta(string(r)))
			}
		}
		all = append(all, pattern.String())
	}
	return "^(" + strings.Join(all, "|") + ")$"
}

// has is the schema of an object that has a key.
func has(f *Form, key string) object {
	s := object{"required": []string{key}}
	if f.Exact {
		return s
	}
	return object{"anyOf": []any{s, object{"not": object{"propertyNames": object{"not": object{"pattern": anyCase(key)}}}}}}
}

func (w writer) object(f *Form) object {
	properties, patterns := object{}, object{`^\$|` + anyCase("Comment"): true}
	s := object{"type": "object", "properties": properties, "patternProperties": patterns, "additionalProperties": false}
	var required []any
	for _, k := range f.Keys {
		value := w.use(k.Form)
		if properties[k.Name] = described(value, k.Doc); !f.Exact {
			patterns[anyCase(k.Name)] = value
		}
		if k.Idle {
			properties[k.Name].(object)["doNotSuggest"] = true
		}
		if k.Required {
			required = append(required, has(f, k.Name))
		}
	}
	if required != nil {
		s["allOf"] = required
	}
	if f.Rest != nil {
		s["additionalProperties"] = described(w.use(f.Rest.Form), f.Rest.Doc)
	}
	return s
}

func described(s object, doc string) object {
	if doc == "" {
		return s
	} else if s["$ref"] != nil { // in draft 7 it hides whatever stands beside it
		s = object{"allOf": []any{s}}
	}
	s = maps.Clone(s)
	s["description"] = doc
	return s
}

func (w writer) tagged(f *Form) object {
	tag := f.Key(f.Tag)
	member := func(value object) object {
		if f.Exact {
			return object{"properties": object{f.Tag: value}}
		}
		return object{"properties": object{f.Tag: value}, "patternProperties": object{anyCase(f.Tag): value}}
	}
	all := []any{member(described(w.use(tag.Form), tag.Doc))}
	if f.Cases[""] == nil {
		all = append(all, has(f, f.Tag))
	}
	for _, word := range slices.Sorted(maps.Keys(f.Cases)) {
		test := object{"not": has(f, f.Tag)}
		if word != "" {
			is := OneOf(word)
			is.Exact = f.Exact
			test = object{"allOf": []any{has(f, f.Tag), member(textSchema(is))}}
		}
		all = append(all, object{"if": test, "then": w.use(f.Cases[word])})
	}
	return object{"type": "object", "allOf": all}
}
