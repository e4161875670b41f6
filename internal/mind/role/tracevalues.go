package role

import (
	"cmp"
	"slices"
	"strings"

	"github.com/throng/throng/internal/expr"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/mind/role/source"
	"github.com/throng/throng/internal/trace"
)

// cited returns the attributes that a part's words went by. For one without words, that is all that its file gives.
func (t *Tracer) cited(p *part) []trace.Value {
	names := p.cited
	if p.words == nil && p.sets == nil {
		for _, f := range p.node.Fields {
			if f.Attr.Type != schema.Object && f.Attr.Type != schema.Embedded && f.Attr != p.node.Builder.Switch {
				names = append(names, f.Attr.Name)
			}
		}
	}
	return t.values(p, names...)
}

func (t *Tracer) values(p *part, names ...string) (list []trace.Value) {
	for _, name := range names {
		owner, i := p.field(name)
		v := trace.Value{Set: trace.Default}
		if i >= 0 {
			v = originOf(&owner.node.Fields[i].Term, owner.scope, trace.Written, 0)
			v.Drawn = owner.values[i].draw != 0
		}
		if v.Name, v.Value = name, t.plain(p, name); v.Parameter == name {
			v.Parameter = ""
		}
		list = append(list, v)
	}
	return list
}

// field finds an attribute that a part gives, or its Prioritiser does. The index is -1 if neither does.
func (p *part) field(name string) (owner *part, index int) {
	for _, inner := range p.parts {
		if inner.kind() == schema.Prioritiser && inner.node.Field(name) != nil {
			p = inner
		}
	}
	return p, slices.IndexFunc(p.node.Fields, func(f source.Field) bool { return f.Attr.Name == name })
}

// plain writes an attribute's value as the NPC has it.
func (t *Tracer) plain(p *part, name string) string {
	p, i := p.field(name)
	if i < 0 {
		return plainly(&p.node.Builder.Attr(name).Default)
	}
	v := p.values[i]
	own := *v.Value
	own.Items = slices.Clone(own.Items)
	for _, d := range t.twin.drawn {
		if d.draw == v.draw-1 && d.spec == p.node.Fields[i].Attr && d.item < 0 {
			own.Num = t.npc.Float(d.cell)
		} else if d.draw == v.draw-1 && d.spec == p.node.Fields[i].Attr {
			itemOf(&own, d.item).Num = t.npc.Float(d.cell)
		}
	}
	return plainly(&own)
}

func plainly(v *expr.Value) string {
	switch v.Type {
	case expr.Invalid:
		return "none"
	case expr.String:
		return cmp.Or(v.Str, "none")
	case expr.Number:
		if v.Num >= schema.Unbounded || v.Num <= -schema.Unbounded {
			return "unlimited"
		}
		return trace.Setting(v.Num)
	case expr.Bool:
		return v.Format()
	}
	items := make([]string, len(v.Items))
	for i := range items {
		items[i] = plainly(&v.Items[i])
	}
	return "[" + strings.Join(items, ", ") + "]"
}

// originOf follows a term back to where its value was set, past the parameters that only pass it on.
func originOf(term *source.Term, s *scope, way trace.Way, depth int) trace.Value {
	const deepest = 3 // formulas within formulas
	switch {
	case term.Expr == nil:
		return trace.Value{Set: way, Source: trace.At(term.At)}
	case term.Expr.Variable() >= 0:
		return s.originOf(term.Expr.Variable(), depth)
	}
	v := trace.Value{Set: trace.Computed, Formula: term.Expr.Source, Source: trace.At(term.At)}
	for _, i := range slices.Compact(slices.Sorted(slices.Values(term.Expr.Reads))) {
		if depth < deepest {
			read := s.originOf(i, depth+1)
			if read.Name, read.Value = s.params.List[i].Name, plainly(&s.values[i]); read.Parameter == read.Name {
				read.Parameter = ""
			}
			if read.Drawn = s.origins[i].draw != 0; read.Drawn {
				read.Value = "about " + read.Value
			}
			v.From = append(v.From, read)
		}
	}
	return v
}

func (s *scope) originOf(parameter, depth int) trace.Value {
	if parameter < s.params.Outer {
		s = s.home
	}
	p := s.params.List[parameter]
	term, in, way := &p.Term, s, trace.Parameter
	for i := 0; s.via != nil && i < len(s.via.Modify); i++ {
		if setting := &s.via.Modify[i]; setting.JSON.Key == p.Name && (setting.Interface == "" || setting.Interface == s.file.Interface) {
			term, in, way = &setting.Term, s.caller, trace.Modified
		}
	}
	v := originOf(term, in, way, depth)
	v.Parameter = cmp.Or(v.Parameter, p.Name)
	return v
}
