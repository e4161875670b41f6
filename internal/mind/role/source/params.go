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
	index map[string]int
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
	if i, ok := p.index[name]; ok {
		return i, p.List[i].Typed
	}
	return 0, expr.Invalid
}

// Names implements [expr.Scope].
func (p *Params) Names() []string {
	names := make([]string, len(p.List))
	for i, param := range p.List {
		names[i] = param.Name
	}
	return names
}

// Find returns the index of a parameter that Modify may name, or -1.
func (p *Params) Find(name string) int {
	if i, ok := p.index[name]; ok && i >= p.Outer {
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
func (r *reader) parameters(v *jsondoc.Value, outer []*Param) *Params {
	p := &Params{List: slices.Clone(outer), Outer: len(outer), index: make(map[string]int, len(outer)+len(v.List()))}
	for i, param := range outer {
		p.index[param.Name] = i
	}
	if v == nil || !r.expect(v, jsondoc.Object) {
		return p
	}
	for i := range v.Items {
		entry := &v.Items[i]
		if entry.Key == "_ImportStates" {
			r.imports(entry)
			continue
		}
		if shadowed, ok := p.index[entry.Key]; ok {
			r.log.Error(diag.BadParameter, entry.KeySpan(), "a local definition may not have a parameter %q, since the file has one", entry.Key).
				Note(p.List[shadowed].NameAt, "the file's is here")
			continue
		}
		p.index[entry.Key], p.List = len(p.List), append(p.List, r.parameter(entry))
	}
	return p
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
	if i, declared := scope.index[v.Str[err.Start:err.End]]; !declared || scope.List[i].Typed != expr.Invalid {
		ReportExpression(r.log, v, err)
	}
	return nil
}

// ReportExpression reports the fault of the expression that a JSON string holds.
func ReportExpression(log *diag.Log, v *jsondoc.Value, err *expr.Error) {
	at := v.Span
	if int(at.End-at.Start) == len(v.Str)+2 && err.End > err.Start { // without escapes, offsets carry over
		at.Start, at.End = at.Start+1+int32(err.Start), at.Start+1+int32(err.End)
	}
	log.Error(diag.Expression, at, "%s", err.Message).Hint = err.Hint
}
