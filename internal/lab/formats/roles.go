package formats

import (
	"slices"

	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/form"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/lab/reference"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/mind/role/source"
)

// The sorts of name that only role files have.
const (
	Expression = "expression" // its words name parameters
	Parameter  = "parameter"  // of the same file
	Setting    = "setting"    // a parameter of the file that a Modify is for
	Passed     = "passed"     // a parameter's value, which is whatever the attributes that read it take
	State      = "state"
	Local      = "local"  // an instruction that a Local reference can name
	Class      = "class " // and a kind: a file that a reference in the place of that kind can name
)

var (
	text  = form.Plain(jsondoc.String)
	truth = form.Plain(jsondoc.Bool)
)

func refers(sorts ...string) form.Link { return form.Link{Refers: sorts} }

// object is the form of one in a role, where letter case matters.
func object(keys ...form.Key) *form.Form {
	return &form.Form{Kind: jsondoc.Object, Exact: true, Keys: keys}
}

func tagged(tag form.Key, cases map[string]*form.Form) *form.Form {
	f := object(tag)
	f.Tag, f.Cases = tag.Name, cases
	return f
}

func exactly(words ...form.Word) *form.Form {
	return &form.Form{Kind: jsondoc.String, Exact: true, Words: words}
}

type roles struct {
	*form.Book
	catalog *schema.Catalog
}

func roleForms(b *form.Book, catalog *schema.Catalog) {
	r := roles{b, catalog}
	r.values()
	for _, kind := range catalog.Kinds() {
		if kind != schema.Role {
			r.Define(string(kind), r.kind(kind))
		}
	}
	fileType := form.Key{Name: "Type", Required: true, Doc: "What the file is.", Form: exactly(
		form.Word{Text: source.Generic, Doc: "A role that is written out, and can be spawned."},
		form.Word{Text: source.Abstract, Doc: "A template, which only its variants can spawn."},
		form.Word{Text: source.Variant, Doc: "A template with some of its parameters set."},
		form.Word{Text: source.Component, Doc: "A part that roles use by a Reference."})}
	common := []form.Key{fileType, r.parametersKey(),
		{Name: "TestType", Form: &form.Form{}, Doc: "Marks a test's file, which loads only with --with-tests."},
		{Name: "FailReason", Form: &form.Form{}, Doc: "Why a test's file should fail."}}
	whole := r.Define("whole role", object(slices.Concat(common, r.attributes(catalog.Find(schema.Role, source.Generic)))...))
	r.Define(string(schema.Role), form.Either(r.reference(schema.Role), object(slices.Concat([]form.Key{{Name: "Type", Form: text, Doc: "It is not read here."}}, whole.Keys[1:])...)))
	r.Define(assets.Role.Noun, tagged(fileType, map[string]*form.Form{source.Generic: whole, source.Abstract: whole, source.Component: r.component(common),
		source.Variant: object(append(slices.Clip(common), r.modifyKey(),
			form.Key{Name: "Reference", Required: true, Form: form.ID(Class + string(schema.Role)), Doc: "The template."})...)}))
}

// values defines what parameters are given and set with.
func (r roles) values() {
	compute := r.Define("compute", object(form.Key{Name: "Compute", Required: true, Form: form.ID(Expression), Doc: "An expression over the file's parameters."}))
	compute.Marks = []string{"Compute"}
	one := form.Either(form.ID(Passed), form.Plain(jsondoc.Number), truth)
	value := r.Define("value", form.Either(compute, one, form.List(one)))

	entry := object(
		form.Key{Name: "Value", Required: true, Form: value, Doc: "Its default."},
		form.Key{Name: "Description", Form: &form.Form{}, Doc: "For whoever sets it."},
		form.Key{Name: "Private", Form: truth, Doc: "No Modify may set it."},
		form.Key{Name: "TypeHint", Form: form.OneOf("String", "Number", "Boolean"), Doc: "What an empty list would hold."},
		form.Key{Name: "Validate", Form: &form.Form{}, Doc: "For the game's editor."},
		form.Key{Name: "Confine", Form: &form.Form{}, Doc: "For the game's editor."})
	entry.Rest = &form.Key{Form: &form.Form{}, Doc: "It does nothing."}
	parameters := r.Define("parameters", object(form.Key{Name: "_ImportStates", Form: form.List(text), Link: form.Link{Defines: State},
		Doc: "Of a component: its names for the states that each user passes in _ExportStates."}))
	parameters.Rest = &form.Key{Form: entry, Names: form.Link{Defines: Parameter}, Doc: "A parameter."}

	setting := form.Key{Form: value, Names: refers(Setting), Doc: "A parameter of the file that is referred to."}
	r.Define("modify", object(
		form.Key{Name: "_ExportStates", Form: form.List(form.ID(State)), Doc: "A state for each of the component's _ImportStates."},
		form.Key{Name: "_InterfaceParameters", Form: form.Map(form.Key{Form: form.Map(setting)}), Doc: "Parameters that are set only for a component of one Interface."},
		form.Key{Name: "_InteractionVars", Form: form.Plain(jsondoc.Object), Doc: "Of a variant: in place of the role's InteractionVars."},
		form.Key{Name: "_CombatConfig", Form: r.Named("CombatConfig"), Doc: "Of a variant: in place of the role's CombatConfig."})).Rest = &setting
}

func (r roles) parametersKey() form.Key {
	return form.Key{Name: "Parameters", Form: r.Named("parameters"), Doc: "Values that a Compute can read, and a Modify can set."}
}

func (r roles) modifyKey() form.Key {
	return form.Key{Name: "Modify", Form: r.Named("modify"), Doc: "Sets parameters of the file that is referred to."}
}

func (r roles) component(common []form.Key) *form.Form {
	class, cases := form.Key{Name: "Class", Required: true, Form: exactly(), Doc: "The kind of place that it can fill."}, map[string]*form.Form{}
	for _, kind := range schema.Classes {
		class.Form.Words = append(class.Form.Words, form.Word{Text: string(kind)})
		cases[string(kind)] = object(append(slices.Clip(common), class,
			form.Key{Name: "Content", Required: true, Form: r.Named(string(kind)), Doc: "What stands in the place of a Reference to it."},
			form.Key{Name: "Interface", Form: text, Doc: "A computed Reference may choose it if that lists this among its Interfaces."},
			form.Key{Name: "DefaultState", Form: form.ID(State), Doc: "The first of its own states, such as .Default."},
			form.Key{Name: "ResetOnStateChange", Form: truth, Doc: "It goes back to DefaultState when the role's state changes."})...)
	}
	return tagged(class, cases)
}

func (r roles) reference(kind schema.Kind) *form.Form {
	f := object(
		form.Key{Name: "Reference", Required: true, Form: form.Either(r.Named("compute"), text), Link: refers(Class + string(kind)),
			Doc: "The component to use here."},
		r.modifyKey(),
		form.Key{Name: "Interfaces", Form: form.List(text), Doc: "Those of the components that a computed Reference may choose."},
		form.Key{Name: "Nullable", Form: truth, Doc: "An empty id leaves the place empty."},
		form.Key{Name: "Local", Form: truth, Doc: "It names an instruction of Type Reference in this file."}).Marked("Reference")
	if kind == schema.Instruction { // the game's own files have it
		f.Keys = append(f.Keys, form.Key{Name: "Continue", Form: truth, Idle: true, Doc: "It does nothing beside a Reference."})
	}
	return r.Define(string(kind)+" reference", f)
}

// kind is the form of a place that any builder of a kind can fill.
func (r roles) kind(kind schema.Kind) *form.Form {
	if kind == schema.ActionList {
		return form.Either(r.reference(kind), form.List(r.Named(string(schema.Action))))
	}
	tag, cases := form.Key{Name: "Type", Form: exactly(), Doc: "Which " + kind.Noun() + " it is."}, map[string]*form.Form{}
	for _, name := range r.catalog.Names(kind) {
		tag.Form.Words = append(tag.Form.Words, form.Word{Text: name, Doc: reference.Summary(r.catalog.Find(kind, name))})
	}
	tag.Form = r.Define(string(kind)+" type", tag.Form)
	for _, name := range r.catalog.Names(kind) {
		b := r.catalog.Find(kind, name)
		f := object(append([]form.Key{tag}, r.attributes(b)...)...)
		if b.Open {
			f.Rest = &form.Key{Form: form.Either(r.Named("compute"), &form.Form{}), Doc: "For the plug-in."}
		}
		if kind == schema.Instruction && name == "Reference" {
			f.Keys, f.Key("Name").Defines = append(f.Keys, r.parametersKey()), Local
		}
		if cases[name] = r.Define(string(kind)+"."+name, f); name == string(kind) {
			cases[""] = cases[name]
		}
	}
	if !slices.Contains(schema.Classes, kind) {
		return tagged(tag, cases)
	}
	return form.Either(r.reference(kind), tagged(tag, cases))
}

func (r roles) attributes(b *schema.Builder) (keys []form.Key) {
	for _, a := range b.Attrs {
		k := form.Key{Name: a.Name, Required: a.Required, Form: r.single(a), Doc: a.Doc + "\n\nTakes " + reference.Accepts(a) + "."}
		if a.List {
			k.Form = &form.Form{Kind: jsondoc.Array, Entry: k.Form, MinItems: a.MinItems, MaxItems: a.MaxItems}
			if a.NonEmpty {
				k.Form.MinItems = max(1, a.MinItems)
			}
		}
		if a.Computable && a.Type != schema.Object && a.Type != schema.Embedded {
			k.Form = form.Either(r.Named("compute"), k.Form)
		}
		switch {
		case a.Asset != nil && a.Type == schema.Asset:
			k.Link = refers(a.Asset.Noun)
		case slices.Contains(schema.Cells, a.Names):
			k.Defines = a.Names
		case a.Names != "":
			k.Link = refers(a.Names)
		case a.State == schema.SensesState:
			k.Defines = State
		case a.State != schema.NoState && a.State != schema.OthersState, b.Kind == schema.Role && a.Name == "StartState":
			k.Link = refers(State)
		}
		keys = append(keys, k)
	}
	return keys
}

// single is the form of an attribute's value or, for a list, of an entry.
func (r roles) single(a *schema.Attr) *form.Form {
	switch a.Type {
	case schema.Object:
		return r.Named(string(a.Kind))
	case schema.Embedded:
		if a.Name == "CombatConfig" || a.Name == "StateEvaluator" {
			return r.Named(a.Name)
		}
		return form.Plain(jsondoc.Object)
	case schema.Boolean:
		return truth
	case schema.Enum:
		return form.OneOf(a.Enum...)
	case schema.Integer, schema.Double:
		f := &form.Form{Kind: jsondoc.Number, Whole: a.Type == schema.Integer && !a.Computable, Min: bound(a.Min), Max: bound(a.Max)}
		if a.MinusOne {
			return form.Either(f, &form.Form{Kind: jsondoc.Number, Min: &form.Bound{Value: -1}, Max: &form.Bound{Value: -1}})
		}
		return f
	}
	return text
}

func bound(b *schema.Bound) *form.Bound {
	if b == nil || b.Value >= schema.Unbounded || b.Value <= -schema.Unbounded {
		return nil
	}
	return (*form.Bound)(b)
}
