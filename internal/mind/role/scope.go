package role

import (
	"slices"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/expr"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/role/source"
)

// value is what a term comes to for one role, and where it came from.
type value struct {
	*expr.Value
	origin
}

type origin struct {
	at      diag.Span      // of the literal or the formula, past any parameters that only pass it on
	written *jsondoc.Value // there
	draw    int32          // the program's draw that gives each NPC its own, plus 1
	// spoiled says that the value stands in for one with an error, so nothing is to be concluded from it.
	spoiled bool
}

// scope is one use of a file, or of a local definition, with its parameters' values.
type scope struct {
	file    *source.File
	params  *source.Params
	values  []expr.Value
	origins []origin

	caller *scope
	via    *source.Ref // how the caller got here
	depth  int
	home   *scope // the use of the whole file: itself, unless it is a local definition

	exports   []stateRef // what the component's imported states are bound to
	ownState  Cell       // a component's private state, once it has one
	ownStates []string
}

func (c *compiler) evaluate(t *source.Term, s *scope) value {
	e := t.Expr
	if e == nil {
		return value{&t.Value, origin{at: t.At, written: t.JSON}}
	}
	if i := e.Variable(); i >= 0 {
		return c.observed(t.At, e.Source, value{&s.values[i], s.origins[i]})
	}
	v := value{new(e.Eval(s.values, c.dice)), origin{at: t.At, written: t.JSON}}
	v.spoiled = slices.ContainsFunc(e.Reads, func(i int) bool { return s.origins[i].spoiled })
	if c.perNPC && (e.Random || slices.ContainsFunc(e.Reads, func(i int) bool { return s.origins[i].draw != 0 })) {
		c.program.draws = append(c.program.draws, draw{e, s})
		v.draw = int32(len(c.program.draws))
	}
	return c.observed(t.At, e.Source, v)
}

func (c *compiler) observed(at diag.Span, name string, v value) value {
	if c.observer != nil && !v.spoiled && v.Type != expr.Invalid {
		c.observer(at, v.setting(name))
	}
	return v
}

func (c *compiler) observeParameters(s *scope) {
	for i := s.params.Outer; c.observer != nil && i < len(s.values); i++ {
		c.observed(s.params.List[i].NameAt, s.params.List[i].Name, value{&s.values[i], s.origins[i]})
	}
}

// open makes a scope with the parameters' defaults. For a local definition, home is the file's.
func (c *compiler) open(file *source.File, params *source.Params, home *scope) *scope {
	count := len(params.List)
	if home != nil && count == params.Outer { // with none of its own, nothing can be set
		return &scope{file: file, params: params, values: home.values, origins: home.origins, home: home}
	}
	s := &scope{file: file, params: params, values: make([]expr.Value, count), origins: make([]origin, count), home: home}
	if home == nil {
		s.home = s
	} else {
		copy(s.values, home.values)
		copy(s.origins, home.origins)
	}
	for i, p := range params.List[params.Outer:] {
		if p.Typed != expr.Invalid {
			s.set(params.Outer+i, c.evaluate(&p.Term, s))
		}
	}
	return s
}

func (s *scope) set(i int, v value) { s.values[i], s.origins[i] = *v.Value, v.origin }

// modify sets a new scope's parameters as a reference in the current one says.
func (c *compiler) modify(s *scope, ref *source.Ref) {
	name := ref.ID.Value.Str
	if ref.Local == nil {
		name = s.file.ID
	}
	for i := s.params.Outer; ref.Garbled && i < len(s.origins); i++ {
		s.origins[i].spoiled = true
	}
	c.countValues(len(ref.Modify))
	for k := range ref.Modify {
		setting := &ref.Modify[k]
		if setting.Interface != "" && setting.Interface != s.file.Interface {
			continue
		}
		key := setting.JSON.Key
		i := s.params.Find(key)
		if i < 0 {
			if setting.Type() != expr.Invalid {
				c.report(c.unknownParameter(s, name, setting.JSON))
			}
			continue
		}
		s.origins[i].spoiled = true // unless it is set below
		switch p := s.params.List[i]; {
		case p.Typed == expr.Invalid, setting.Type() == expr.Invalid:
		case p.Private:
			c.report(c.log.Error(diag.PrivateParameter, setting.JSON.KeySpan(), "the parameter %s of %s is private", key, name).Note(p.NameAt, "it is declared here"))
		case !p.Typed.Accepts(setting.Type()):
			c.report(c.log.Error(diag.WrongType, setting.At, "the parameter %s of %s is %s, not %s", key, name, p.Typed, setting.Type()).
				Note(p.NameAt, "it is declared here"))
		default:
			s.set(i, c.observed(setting.JSON.KeySpan(), key, c.evaluate(&setting.Term, c.scope)))
		}
	}
	c.observeParameters(s)
}

func (c *compiler) unknownParameter(s *scope, name string, setting *jsondoc.Value) *diag.Diagnostic {
	key := setting.Key
	d := c.log.Error(diag.UnknownParameter, setting.KeySpan(), "%s has no parameter %q", name, key)
	body := s.file.Body
	switch {
	case jsondoc.IsRemark(key):
		return d.Help("the game takes a comment under Modify for a parameter; move it out")
	case s.via.Local != nil:
	case body.Builder != nil && body.Builder.Attr(key) != nil:
		return d.Help("Modify sets only parameters, and %s does not take its %s from one of that name", name, key)
	case s.file.Type == source.Variant && body.Ref.File != nil && body.Ref.File.Params.Find(key) >= 0:
		return d.Help("%s has it, but %s must declare it too and pass it on", body.Ref.File.ID, name)
	}
	names := s.params.Names()[s.params.Outer:]
	if c.slips++; c.slips > diag.MaxPerFile { // the search for what was meant is slow
		return d
	}
	if meant := s.params.Find(diag.Closest(key, names)); meant >= 0 {
		s.origins[meant].spoiled = true
	}
	return d.Suggest(key, names)
}
