package source

import (
	"slices"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/expr"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/role/schema"
)

// node reads what stands in a place of some kind. It returns nil if that is unusable.
func (r *reader) node(v *jsondoc.Value, kind schema.Kind, c context) *Node {
	var n *Node
	switch {
	case v.Get("Reference") != nil:
		n = r.reference(v, kind, c)
	case v.Kind == jsondoc.String:
		r.log.Error(diag.WrongType, v.Span, "the %s cannot be given by its id alone", kind.Noun()).Help(`write {"Reference": %q}`, v.Str)
	case kind == schema.ActionList && v.Kind == jsondoc.Array:
		// The bare list is the one attribute of its builder.
		b, list := r.catalog.Find(kind, string(kind)), *v
		list.Key = b.Attrs[0].Name
		n = r.builder(&jsondoc.Value{Kind: jsondoc.Object, Span: v.Span, Items: []jsondoc.Value{list}}, b, c)
	case kind == schema.ActionList:
		r.log.Error(diag.WrongType, startOf(v), "actions must be a list or a reference, not %s", v.Describe()).Help("put [ ] around them")
	case v.Kind != jsondoc.Object:
		r.log.Error(diag.WrongType, v.Span, "the %s must be an object, not %s", kind.Noun(), v.Describe())
	default:
		v = r.leniently(v, kind)
		if b := r.typeOf(v, kind); b != nil {
			n = r.builder(v, b, c)
		}
	}
	if n == nil {
		r.unsure = true
		r.states.mentionAll(v)
	}
	return n
}

// leniently rewrites the one form that a community page teaches and the game lacks.
func (r *reader) leniently(v *jsondoc.Value, kind schema.Kind) *jsondoc.Value {
	name := v.Get("Type")
	if kind != schema.Sensor || name.Text() != "LineOfSight" || r.catalog.Find(kind, name.Str) != nil {
		return v
	}
	r.log.Warn(diag.GameRefuses, name.Span, "the game has LineOfSight only as a filter, and would refuse this file").
		Help(`write {"Type": "Target", "Filters": [{"Type": "LineOfSight"}]}, as Throng reads it`)
	filter := jsondoc.Value{Kind: jsondoc.Object, Span: v.Span, Items: []jsondoc.Value{*name}}
	target := *v
	target.Items = append(slices.Clone(v.Items), jsondoc.Value{Key: "Filters", Kind: jsondoc.Array, Span: v.Span, Items: []jsondoc.Value{filter}})
	target.Get("Type").Str = "Target"
	return &target
}

// typoEdits is how close to a known type an unknown one must be to count as a slip.
const typoEdits = 2

func (r *reader) typeOf(v *jsondoc.Value, kind schema.Kind) *schema.Builder {
	name := v.Get("Type")
	if name == nil {
		b := r.catalog.Find(kind, string(kind))
		if b == nil {
			r.log.Error(diag.MissingAttribute, startOf(v), "the %s needs a Type or a Reference", kind.Noun()).Hint = caseHint(v, "Type")
		}
		return b
	}
	if !r.expect(name, jsondoc.String) {
		return nil
	}
	if b := r.catalog.Find(kind, name.Str); b != nil {
		return b
	}
	known := r.catalog.Names(kind)
	closest := diag.Within(name.Str, known, typoEdits)
	if !slices.Contains(schema.Pluggable, kind) || name.Str == "" || closest != "" && !allForeign(v, r.catalog.Find(kind, closest)) {
		r.log.Error(diag.UnknownType, name.Span, "there is no %s of type %q", kind.Noun(), name.Str).Suggest(name.Str, known)
		return nil
	}
	d := r.log.Warn(diag.PluginType, name.Span, "the %s type %q is unknown: it may come from a plug-in or a newer game", kind.Noun(), name.Str).
		Help("declare it under Plugins in throng.json")
	for _, other := range schema.Pluggable {
		if r.catalog.Find(other, name.Str) != nil {
			d.Help("%s is a type of %s; is it in the right place?", name.Str, other.Noun())
		}
	}
	return r.catalog.StandIn(kind, name.Str)
}

// allForeign reports whether an object has attributes of its own, and none of them is the builder's.
func allForeign(v *jsondoc.Value, b *schema.Builder) (foreign bool) {
	for _, m := range v.Items {
		if m.Key != "Type" && m.Key != "Enabled" && m.Key != "Once" && !jsondoc.IsRemark(m.Key) {
			if b.Attr(m.Key) != nil {
				return false
			}
			foreign = true
		}
	}
	return foreign
}

// builder reads an object as a node of the given builder.
func (r *reader) builder(v *jsondoc.Value, b *schema.Builder, c context) *Node {
	r.nodes++
	n := &Node{Builder: b, JSON: v, Span: startOf(v), Fields: make([]Field, 0, len(v.Items))}
	if name := v.Get("Type"); name != nil {
		n.Span = name.Span
	}
	if b.Kind == schema.Instruction {
		c.Supplied = 0
		if n.Is("Reference") {
			n.Params = r.localParameters(v.Get("Parameters"))
			c.scope, c.owner, c.Section = n.Params, n, 0
		}
	}
	place := c.Place
	c.InSelf = c.InSelf || b.Kind == schema.Sensor && b.Name == "Self"
	for _, attr := range b.Attrs {
		if b.Kind == schema.Role {
			c.Section = schema.SectionOf(attr.Name)
		}
		if given := r.given(n, attr); given != nil {
			r.field(n, attr, given, c)
		}
		if b.Kind == schema.Instruction && attr.Kind == schema.Sensor {
			r.enterInstruction(n, &c)
		}
	}
	r.otherKeys(n, c)
	r.notice(n, c)
	if !n.Bad {
		b.Breaches(place, n.literals, func(breach schema.Breach) {
			r.log.Error(breach.Code, n.Span, "%s", breach.Message).Hint = breach.Hint
			n.Bad = true
		})
	}
	return n
}

// given returns what a node has for an attribute, or nil.
func (r *reader) given(n *Node, attr *schema.Attr) *jsondoc.Value {
	if v := n.JSON.Get(attr.Name); v != nil && v.Kind != jsondoc.Null {
		return v
	}
	if !attr.Required {
		return nil
	}
	if v := n.JSON.Get(attr.Fallback); v != nil && attr.Fallback != "" {
		r.log.Warn(diag.GameRefuses, n.Span, "%s has no %s, and the game would refuse this file", n.Builder.Title(), attr.Name).
			Help("Throng takes %s in its place", attr.Fallback)
		return v
	}
	r.log.Error(diag.MissingAttribute, n.Span, "%s needs %s", n.Builder.Title(), attr.Name).Hint = caseHint(n.JSON, attr.Name)
	n.Bad, r.states.unsure = true, r.states.unsure || attr.State != schema.NoState
	if attr.Type == schema.Object { // they may stand under a misspelt key
		r.states.mentionAll(n.JSON)
	}
	return nil
}

// literals implements [schema.Values] for what is known without a role.
func (n *Node) literals(attr *schema.Attr) *expr.Value {
	switch f := n.Field(attr.Name); {
	case f == nil:
		return &attr.Default
	case f.Expr == nil:
		return &f.Value
	}
	return nil
}

// enterInstruction lets the rest of an instruction see what its sensor tells.
func (r *reader) enterInstruction(n *Node, c *context) {
	field := n.Field("Sensor")
	if field == nil {
		return
	}
	var visit func(s *Node, negated bool)
	visit = func(s *Node, negated bool) {
		if s == nil || s.Bad && (s.Is("State") || s.Is("And") || s.Is("Or") || s.Is("Not")) {
			n.Supplies, c.mainLost = schema.Everything, true // so that no second error follows from the first
		}
		if s == nil || s.Builder == nil {
			c.Supplied = schema.Everything // to be seen once it is resolved
			return
		}
		n.Supplies |= s.Builder.Provides
		if s.Is("Not") && s.Field("UseTargetSlot") != nil {
			n.Supplies |= schema.AnEntity
		}
		for _, f := range s.Fields {
			if f.Attr.State == schema.SensesState && len(f.States) > 0 && (!negated || c.main == "") {
				c.main, c.mainLost = f.States[0].Main, false
			}
			if f.Attr.Kind == schema.Sensor {
				for _, child := range f.Children {
					visit(child, negated != s.Is("Not"))
				}
			}
		}
	}
	visit(field.Children[0], false)
	c.Supplied |= n.Supplies
	n.Guard = guard(field.Children[0])
}

// guard returns the states of which one holds whenever a sensor matches, or nil.
func guard(sensor *Node) (states []State) {
	switch {
	case sensor.Is("State") && sensor.Field("State") != nil:
		return sensor.Field("State").States
	case (sensor.Is("And") || sensor.Is("Or")) && sensor.Field("Sensors") != nil:
		for _, member := range sensor.Field("Sensors").Children {
			inner := guard(member)
			if inner == nil && sensor.Is("Or") {
				return nil
			}
			if sensor.Is("Or") || states == nil {
				states = append(states, inner...)
			}
		}
	}
	return states
}

// otherKeys deals with the members that are no attribute of the builder.
func (r *reader) otherKeys(n *Node, c context) {
	b := n.Builder
	for i := range n.JSON.Items {
		m := &n.JSON.Items[i]
		switch {
		case m.Key == "Type" || b.Attr(m.Key) != nil || slices.Contains(remarks, m.Key):
		case b.Kind == schema.Role && slices.Contains(fileKeys, m.Key), n.Params != nil && m.Key == "Parameters":
		case b.Open:
			r.foreignField(n, m, c)
		case b.Kind != schema.Role && b.Kind != schema.Instruction && r.catalog.Find(schema.Instruction, "Instruction").Attr(m.Key) != nil && m.Kind >= jsondoc.Array:
			r.log.Warn(diag.IgnoredKey, m.KeySpan(), "%s does nothing inside %s", m.Key, b.Title()).
				Help("move it out to the instruction; is a closing brace misplaced?").Suggest(m.Key, b.AttrNames())
			r.skim(m, c.scope)
		default:
			d := r.log.Warn(diag.UnknownAttribute, m.KeySpan(), "%s has no attribute %q, so it is ignored", b.Title(), m.Key)
			if b.Kind == schema.Role {
				d.Help("if it is a template's parameter, it belongs under Parameters, or under a variant's Modify")
			}
			d.Suggest(m.Key, b.AttrNames())
			r.skim(m, c.scope)
		}
	}
}
