package source

import (
	"cmp"
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/expr"
	"github.com/throng/throng/internal/jsondoc"
)

// Params is the parameters of a file or of a local definition.
type Params struct {
	List  []*Param // those of the file first
	Outer int      // how many of them are the file's, in a local definition

	index, outerIndex map[string]int
	names             []string
}

func (p *Params) indexOf(name string) (int, bool) {
	i, ok := p.index[name]
	if !ok {
		i, ok = p.outerIndex[name]
	}
	return i, ok
}

// Param is one parameter, with its default.
type Param struct {
	Term
	Name    string
	NameAt  diag.Span
	Typed   expr.Type // Invalid if its entry has an error
	Private bool
	Read    bool // by some expression of its file

	warned bool // that a variant sets it in vain
}

// Lookup implements [expr.Scope].
func (p *Params) Lookup(name string) (int, expr.Type) {
	if i, ok := p.indexOf(name); ok {
		return i, p.List[i].Typed
	}
	return 0, expr.Invalid
}

// Names implements [expr.Scope].
func (p *Params) Names() []string {
	for _, param := range p.List[len(p.names):] {
		p.names = append(p.names, param.Name)
	}
	return slices.Clip(p.names)
}

// Find returns the index of a parameter that Modify may name, or -1.
func (p *Params) Find(name string) int {
	if i, ok := p.index[name]; ok {
		return i
	}
	return -1
}

func (p *Params) markRead(e *expr.Expr) {
	for _, i := range e.Reads {
		p.List[i].Read = true
	}
}

// parameters reads a Parameters object, which may be nil, on top of the outer ones.
func (r *reader) parameters(v *jsondoc.Value, outer *Params) *Params {
	// Clipped, the outer list is shared until an entry is added.
	p := &Params{List: slices.Clip(outer.List), Outer: len(outer.List), index: make(map[string]int, len(v.List())), outerIndex: outer.index}
	if v == nil || !r.expect(v, jsondoc.Object) {
		return p
	}
	for i := range v.Items {
		entry := &v.Items[i]
		if entry.Key == "_ImportStates" {
			r.imports(entry)
			continue
		}
		if shadowed, ok := p.outerIndex[entry.Key]; ok {
			r.log.Error(diag.BadParameter, entry.KeySpan(), "a local definition may not have a parameter %q, since the file has one", entry.Key).
				Note(p.List[shadowed].NameAt, "the file's is here")
			continue
		}
		p.index[entry.Key], p.List = len(p.List), append(p.List, r.parameter(entry))
	}
	return p
}

// localParameters reads those of a local definition, each of which sees all of the file's.
func (r *reader) localParameters(v *jsondoc.Value) *Params {
	if len(v.List()) > 0 {
		r.values += len(r.file.Params.List)
	}
	if r.values > MaxValues {
		ReportLimit(r.log, r.file, MaxValues, "values")
		r.abandoned, v = true, nil
	}
	return r.parameters(v, r.file.Params)
}

func (r *reader) parameter(entry *jsondoc.Value) *Param {
	p := &Param{Name: entry.Key, NameAt: entry.KeySpan(), Private: entry.Get("Private").IsTrue()}
	value := entry.Get("Value")
	switch {
	case value == nil && jsondoc.IsRemark(entry.Key):
		r.log.Error(diag.BadParameter, p.NameAt, "the game takes %q for a parameter here", entry.Key).Help("move it into one of the entries")
		p.Read = true
	case value == nil:
		r.log.Error(diag.BadParameter, p.NameAt, "the parameter %s needs a Value", p.Name).Help(`write it as %q: {"Value": ...}`, p.Name)
	case entry.Get("Validate") != nil && entry.Get("Confine") != nil:
		r.log.Error(diag.BadParameter, entry.Get("Confine").KeySpan(), "the parameter %s may have Validate or Confine but not both", p.Name)
	default:
		p.Term = r.term(value, &Params{})
		p.Typed = p.Type()
	}
	hint := entry.Get("TypeHint")
	if p.Typed != expr.EmptyList || hint == nil && p.Expr != nil {
		return p
	}
	p.Typed = map[string]expr.Type{"string": expr.Strings, "number": expr.Numbers, "boolean": expr.Bools}[strings.ToLower(hint.Text())]
	if p.Typed == expr.Invalid {
		r.log.Error(diag.BadParameter, value.Span, "the empty list of the parameter %s needs a TypeHint of String, Number or Boolean", p.Name)
	}
	return p
}

func isCompute(v *jsondoc.Value) bool { return v.Get("Compute") != nil }

func termAt(v *jsondoc.Value) Term { return Term{JSON: v, At: cmp.Or(v.Get("Compute"), v).Span} }

// term reads a literal or a Compute. If it has an error, its type is Invalid.
func (r *reader) term(v *jsondoc.Value, scope *Params) Term {
	t := termAt(v)
	if compute := v.Get("Compute"); compute == nil {
		t.Value = r.literal(v)
	} else if r.expect(compute, jsondoc.String) {
		t.Expr = r.expression(compute, scope)
	}
	return t
}

func (r *reader) literal(v *jsondoc.Value) expr.Value {
	switch v.Kind {
	case jsondoc.Bool:
		return expr.BoolOf(v.Bool)
	case jsondoc.Number:
		return expr.NumberOf(v.Num)
	case jsondoc.String:
		return expr.StringOf(v.Str)
	case jsondoc.Array:
		items := make([]expr.Value, len(v.Items))
		for i := range v.Items {
			item := &v.Items[i]
			if isCompute(item) {
				r.log.Error(diag.WrongType, item.Span, "a list cannot hold a Compute").Help(`compute the whole list: {"Compute": "[A, B]"}`)
				return expr.Value{}
			}
			if item.Kind != v.Items[0].Kind || item.Kind == jsondoc.Null || item.Kind >= jsondoc.Array {
				r.log.Error(diag.WrongType, item.Span, "a list holds only numbers, only texts or only true and false")
				return expr.Value{}
			}
			items[i] = r.literal(item)
		}
		return expr.ListOf(items...)
	}
	r.log.Error(diag.WrongType, v.Span, "%s must be a value or a Compute, not %s", v.Key, v.Describe())
	return expr.Value{}
}

// expression compiles a JSON string, or returns nil.
func (r *reader) expression(v *jsondoc.Value, scope *Params) *expr.Expr {
	e, err := expr.Compile(v.Str, scope)
	if err == nil {
		scope.markRead(e)
		return e
	}
	r.unsure = true
	// A parameter with an error looks unknown, and was reported where it stands.
	if i, declared := scope.indexOf(v.Str[err.Start:err.End]); !r.abandoned && (!declared || scope.List[i].Typed != expr.Invalid) {
		ReportExpression(r.log, v, err)
	}
	return nil
}

// ReportExpression reports the fault of the expression that a JSON string holds.
func ReportExpression(log *diag.Log, v *jsondoc.Value, err *expr.Error) *diag.Diagnostic {
	at := v.Span
	if int(at.End-at.Start) == len(v.Str)+2 && err.End > err.Start { // without escapes, offsets carry over
		at.Start, at.End = at.Start+1+int32(err.Start), at.Start+1+int32(err.End)
	}
	d := log.Error(diag.Expression, at, "%s", err.Message)
	d.Hint = err.Hint
	return d
}
