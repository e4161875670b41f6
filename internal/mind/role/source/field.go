package source

import (
	"math"
	"slices"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/expr"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/role/schema"
)

// stateKeys are the attributes that name no state, yet bear on which ones are set.
var stateKeys = []string{"StartState", "DefaultSubState", "StateEvaluator", "IgnoreMissingSetState"}

// field reads one attribute into a node. One with an error is left out, and marks the node.
func (r *reader) field(n *Node, attr *schema.Attr, v *jsondoc.Value, c context) {
	var ok bool
	f := Field{Attr: attr, Term: termAt(v)}
	switch attr.Type {
	case schema.Object:
		ok = r.children(&f, c)
	case schema.Embedded:
		ok = attr.Asset != nil && v.Kind == jsondoc.String || r.expect(v, jsondoc.Object)
		f.Value = expr.BoolOf(true)
		r.skim(v, c.scope)
	default:
		ok = r.value(&f, c) && r.namedStates(n, &f, c)
	}
	if attr.Deprecated {
		r.log.Warn(diag.Deprecated, n.Span, "%s is deprecated", n.Builder.Title())
	}
	if ok {
		n.Fields, n.Computed = append(n.Fields, f), n.Computed || f.Expr != nil
	} else {
		n.Bad, r.unsure = true, true
		r.states.mentionAll(v)
		r.states.unsure = r.states.unsure || attr.State != schema.NoState || slices.Contains(stateKeys, attr.Name)
	}
}

func (r *reader) children(f *Field, c context) bool {
	attr, v := f.Attr, f.JSON
	f.Value = expr.BoolOf(!attr.List || len(v.Items) > 0)
	if !attr.List {
		f.Children = []*Node{r.node(v, attr.Kind, c)}
		return true
	}
	if !r.expect(v, jsondoc.Array) {
		return false
	}
	if attr.NonEmpty && len(v.Items) == 0 {
		r.log.Error(diag.BadValue, v.Span, "%s must not be empty", attr.Name)
		return false
	}
	f.Children = make([]*Node, len(v.Items))
	for i := range v.Items {
		f.Children[i] = r.node(&v.Items[i], attr.Kind, c)
	}
	return true
}

func (r *reader) value(f *Field, c context) bool {
	attr, v, want := f.Attr, f.JSON, f.Attr.ValueType()
	switch {
	case isCompute(v) && !attr.Computable:
		r.log.Error(diag.NotComputable, f.At, "%s cannot be computed", attr.Name).Help("write its value here")
		return false
	case v.Kind == jsondoc.String && attr.Name == "Enabled" && attr.Computable:
		if f.Expr = r.expression(v, c.scope); f.Expr != nil {
			r.log.Warn(diag.GameRefuses, v.Span, "Enabled is text, and the game would refuse this file").
				Help(`write {"Compute": %q}, as Throng reads it`, v.Str)
		}
	case v.Kind == jsondoc.String && want == expr.Strings && !attr.Computable:
		r.log.Warn(diag.WrongType, v.Span, "%s should be a list", attr.Name).Help("write [%q]", v.Str)
		f.Value = expr.ListOf(expr.StringOf(v.Str))
	case v.Kind == jsondoc.Object && !isCompute(v):
		r.log.Error(diag.WrongType, startOf(v), "%s must be %s, not an object", attr.Name, want).Hint = caseHint(v, "Compute")
		return false
	default:
		f.Term = r.term(v, c.scope)
	}
	switch got := f.Type(); {
	case got == expr.Invalid:
		return false
	case !want.Accepts(got):
		d := r.log.Error(diag.WrongType, f.At, "%s must be %s, not %s", attr.Name, want, got)
		if _, t := c.scope.Lookup(v.Str); t == want && attr.Computable {
			d.Help(`to read the parameter, write {"Compute": %q}`, v.Str)
		}
		return false
	case f.Expr != nil:
		return true
	case attr.Type == schema.Integer && !attr.Computable && (isFraction(f.Value) || slices.ContainsFunc(f.Value.Items, isFraction)):
		r.log.Error(diag.WrongType, v.Span, "%s must be a whole number", attr.Name)
		return false
	}
	if p := attr.Check(&f.Value); p.Message != "" {
		r.log.Error(diag.BadValue, v.Span, "%s", p.Message).Hint = p.Hint
		return false
	}
	ok := true
	for _, name := range Names(attr, &f.Value, v.Span, v) {
		if d := r.assets.Need(attr.Asset, name); d != nil && d.Severity == diag.Error {
			ok = false
		}
	}
	return ok
}

func isFraction(v expr.Value) bool { return v.Num != math.Floor(v.Num) }

// Names returns the ids that an Asset attribute holds. Each points at its own
// entry if the value was written as a list, and otherwise at the given place.
func Names(attr *schema.Attr, v *expr.Value, at diag.Span, written *jsondoc.Value) []jsondoc.Name {
	if attr.Type != schema.Asset {
		return nil
	}
	if !attr.List {
		return []jsondoc.Name{{Text: v.Str, Span: at}}
	}
	names := make([]jsondoc.Name, len(v.Items))
	for i := range names {
		if names[i] = (jsondoc.Name{Text: v.Items[i].Str, Span: at}); written != nil && written.Kind == jsondoc.Array && len(written.Items) == len(names) {
			names[i].Span = written.Items[i].Span
		}
	}
	return names
}

// foreignField keeps an attribute of a plug-in's type, for the event that reports it.
func (r *reader) foreignField(n *Node, v *jsondoc.Value, c context) {
	f := Field{Attr: &schema.Attr{Index: len(n.Builder.Attrs) + len(n.Fields), Name: v.Key, Type: schema.Embedded}, Term: termAt(v)}
	if isCompute(v) {
		if f.Term = r.term(v, c.scope); f.Expr == nil {
			return
		}
		n.Computed = true
	} else {
		r.skim(v, c.scope)
	}
	n.Fields = append(n.Fields, f)
	r.states.mentionAll(v)
}

// skim notes the parameters that JSON of unknown meaning reads, so that they do not pass for unused.
func (r *reader) skim(v *jsondoc.Value, scope *Params) {
	if v.Key == "Compute" {
		if e, err := expr.Compile(v.Str, scope); err == nil {
			scope.markRead(e)
		}
	}
	for i := range v.Items {
		r.skim(&v.Items[i], scope)
	}
}
