package source

import (
	"maps"
	"slices"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/expr"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/role/schema"
)

var referenceKeys = []string{"Reference", "Modify", "Interfaces", "Nullable", "Local"}

// reference reads an object that has a Reference. It returns nil if that is unusable.
func (r *reader) reference(v *jsondoc.Value, class schema.Kind, c context) *Node {
	r.nodes++
	ref := &Ref{ID: r.term(v.Get("Reference"), c.scope), Class: class, owner: c.owner}
	ref.ExportsAt = ref.ID.At
	if v != r.file.Root {
		r.referenceOptions(v, ref, c)
	}
	if modify := v.Get("Modify"); modify != nil && r.expect(modify, jsondoc.Object) {
		r.modify(modify, ref, c)
	} else if modify != nil {
		ref.Garbled, r.unsure, r.states.unsure = true, true, true
	}
	switch t := ref.ID.Type(); {
	case t == expr.Invalid:
	case t != expr.String:
		r.log.Error(diag.WrongType, ref.ID.At, "Reference must be text, not %s", t)
	case ref.ID.Expr != nil && (class == schema.Role || ref.local):
		r.log.Error(diag.NotComputable, ref.ID.At, "a variant's Reference, or a Local one, cannot be computed")
	case ref.ID.Expr != nil && len(ref.Interfaces) == 0:
		r.log.Error(diag.BadReference, ref.ID.At, "a computed Reference needs Interfaces").
			Help("list the Interface of each component that may be chosen")
	default:
		r.file.refs = append(r.file.refs, ref)
		return &Node{Ref: ref, JSON: v, Span: ref.ID.At}
	}
	return nil
}

func (r *reader) referenceOptions(v *jsondoc.Value, ref *Ref, c context) {
	flag := func(key string) bool {
		m := v.Get(key)
		return m != nil && (!r.expect(m, jsondoc.Bool) || m.Bool) // who writes one at all means true
	}
	ref.Nullable, ref.local = flag("Nullable"), flag("Local")
	if m := v.Get("Interfaces"); m != nil {
		jsondoc.Decode(m, &ref.Interfaces, r.log, diag.Warning)
	}
	r.strayKeys(v, referenceKeys, func(m *jsondoc.Value) *diag.Diagnostic {
		r.skim(m, c.scope)
		return r.log.Warn(diag.IgnoredKey, m.KeySpan(), "%s does nothing beside a Reference", m.Key).
			Help("put the reference inside an instruction that has it, or pass a parameter under Modify")
	})
}

func (r *reader) modify(v *jsondoc.Value, ref *Ref, c context) {
	var forInterfaces []Setting
	for i := range v.Items {
		switch m := &v.Items[i]; m.Key {
		case "_ExportStates":
			ref.Exports, ref.ExportsAt = r.exports(m, c), m.KeySpan()
			ref.Garbled = m.Kind != jsondoc.Array
		case "_InterfaceParameters":
			forInterfaces = r.interfaceSettings(m, c)
		case "_InteractionVars", "_CombatConfig":
			switch {
			case ref.Class != schema.Role:
				r.log.Warn(diag.IgnoredKey, m.KeySpan(), "%s does something only in a variant", m.Key)
			case m.Key == "_CombatConfig":
				ref.CombatConfig = m
			case r.expect(m, jsondoc.Object):
				ref.InteractionVars = m
			}
			r.skim(m, c.scope)
		default:
			ref.Modify = r.setting(ref.Modify, m, "", c)
		}
	}
	ref.Modify = append(ref.Modify, forInterfaces...)
}

func (r *reader) interfaceSettings(v *jsondoc.Value, c context) (settings []Setting) {
	if !r.expect(v, jsondoc.Object) {
		return nil
	}
	for i := range v.Items {
		if group := &v.Items[i]; r.expect(group, jsondoc.Object) {
			for j := range group.Items {
				settings = r.setting(settings, &group.Items[j], group.Key, c)
			}
		}
	}
	return settings
}

func (r *reader) setting(list []Setting, v *jsondoc.Value, forInterface string, c context) []Setting {
	if v.Kind == jsondoc.Null || v.Kind == jsondoc.Object && !isCompute(v) || v.Kind == jsondoc.Array && len(v.Items) > 0 && v.Items[0].Get("Type") != nil {
		r.log.Error(diag.WrongType, v.KeySpan(), "Modify cannot set %s to %s", v.Key, v.Describe()).
			Help("it sets only parameters, to a value or a Compute")
	} else if t := r.term(v, c.scope); t.Type() != expr.Invalid {
		return append(list, Setting{t, forInterface})
	}
	r.unsure = true
	return append(list, Setting{termAt(v), forInterface})
}

// define records an instruction that Local references can name.
func (r *reader) define(n *Node) {
	name := n.Field("Name")
	if name == nil {
		return
	}
	if earlier := r.locals[name.Value.Str]; earlier != nil {
		r.log.Error(diag.BadReference, name.At, "the file defines %s twice", name.Value.Str).Note(earlier.Span, "the other is here")
	}
	r.locals[name.Value.Str] = n
}

// linkLocals binds the Local references, except those that would never end.
func (r *reader) linkLocals() {
	uses, names := map[*Node][]*Ref{}, slices.Sorted(maps.Keys(r.locals))
	for _, ref := range r.file.refs {
		if !ref.local {
			continue
		}
		name := ref.ID.Value.Str
		switch ref.Local = r.locals[name]; {
		case ref.Local == nil:
			r.log.Error(diag.BadReference, ref.ID.At, `the file has no instruction of Type "Reference" named %q`, name).
				Suggest(name, names)
		case ref.Class != schema.Instruction:
			r.log.Error(diag.BadReference, ref.ID.At, "%s is an instruction, and cannot stand for the %s", name, ref.Class.Noun())
			ref.Local = nil
		default:
			uses[ref.owner] = append(uses[ref.owner], ref)
		}
	}
	open := map[*Node]bool{} // true while being visited, then false
	var visit func(definition *Node)
	visit = func(definition *Node) {
		if _, seen := open[definition]; seen {
			return
		}
		open[definition] = true
		for _, ref := range uses[definition] {
			if open[ref.Local] {
				r.log.Error(diag.Cycle, ref.ID.At, "%s refers back to itself", ref.ID.Value.Str)
				ref.Local = nil
			} else {
				visit(ref.Local)
			}
		}
		open[definition] = false
	}
	for _, name := range names {
		visit(r.locals[name])
	}
}
