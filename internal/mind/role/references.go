package role

import (
	"slices"

	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/expr"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/role/source"
)

// follow builds what a reference stands for, as a fresh copy.
func (c *compiler) follow(ref *source.Ref) any {
	var s *scope
	body := ref.Local
	if body != nil {
		s = c.open(c.scope.file, body.Params, c.scope.home)
		c.outlineUse(ref, nil)
	} else if file, null := c.resolve(ref); null {
		c.outlineUse(ref, nil)
		return nil
	} else if file == nil || file.Body == nil {
		return c.node(nil)
	} else {
		s, body = c.open(file, file.Params, nil), file.Body
		c.failed = c.failed || file.Broken
		c.outlineUse(ref, file)
	}
	s.caller, s.via, s.depth = c.scope, ref, c.scope.depth+1
	if s.depth > assets.MaxReferences {
		c.log.Error(diag.Limit, ref.ID.At, "references go deeper than the limit of %d", assets.MaxReferences)
		panic(abandon{})
	}
	if len(s.values) > s.params.Outer {
		c.countValues(len(s.values))
	}
	c.modify(s, ref)
	if ref.Local == nil && !ref.Garbled {
		c.export(s, ref)
	}
	c.traits.inherit(ref)

	inComponent := c.place.InComponent
	c.scope, c.place.InComponent = s, s.file.Type == source.Component
	built := c.build(body)
	c.scope, c.place.InComponent = s.caller, inComponent
	return built
}

// resolve returns the file that a reference names for this role, or says that it may name none.
func (c *compiler) resolve(ref *source.Ref) (file *source.File, null bool) {
	if ref.ID.Expr == nil {
		return ref.File, false
	}
	id, at := c.evaluate(&ref.ID, c.scope), ref.ID.At
	if id.spoiled {
		return nil, false
	}
	if source.IsNull(id.Str) {
		if !ref.Nullable {
			c.report(c.log.Error(diag.BadReference, id.at, `this names no component, and the reference is not "Nullable"`).Note(at, "the reference is here"))
		}
		return nil, ref.Nullable
	}
	file, d := c.files.Resolve(jsondoc.Name{Text: id.Str, Span: id.at}, ref.Class)
	if d == nil && file.Body != nil && !slices.Contains(ref.Interfaces, file.Interface) {
		d = c.log.Error(diag.BadReference, id.at, "%s has the Interface %q, but the reference takes %s", file.ID, file.Interface, diag.Either(ref.Interfaces))
	}
	// A component may use itself with other values, so only the same values are a cycle.
	for s := c.scope; d == nil && s != nil; s = s.caller {
		if s.via == ref && s.file == file && slices.EqualFunc(s.caller.values, c.scope.values, func(a, b expr.Value) bool { return a.Format() == b.Format() }) {
			d = c.log.Error(diag.Cycle, id.at, "%s refers to %s, which leads back to it", c.scope.file.ID, file.ID)
		}
	}
	if d != nil {
		c.report(d.Note(at, "the reference is here"))
		return nil, false
	}
	return file, false
}
