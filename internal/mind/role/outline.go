package role

import (
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/expr"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/mind/role/source"
)

// Piece is one builder of a role, with its references followed and its values worked out.
type Piece struct {
	Node   *source.Node // nil where a reference names no component
	Under  *schema.Attr // of the piece around it
	At     diag.Span    // where it, or the reference to it, stands
	Uses   []Use        // the references that led to it, the outermost first
	Values []Effective
	Pieces []*Piece
}

// Use is a reference that a role follows.
type Use struct {
	ID      Setting
	File    *source.File // nil for a local definition
	Exports Setting
}

// Effective is what an attribute that a file gives comes to.
type Effective struct {
	Attr  *schema.Attr
	Value *expr.Value
	JSON  *jsondoc.Value // in place of Value, if it is in another of the game's formats
	At    diag.Span
	// Inputs are the formula, if it has one, and all that goes into that.
	Inputs []Setting
	Drawn  bool // each NPC has its own, so Value is only typical
}

// Outline returns all that a linked role resolves to. If that has an error, which is then in the library's log, it returns nil.
func Outline(files *source.Library, file *source.File) *Piece {
	c, top := newCompiler(files, Options{}), &Piece{}
	c.outline = &outliner{piece: top, under: map[*source.Node]*schema.Attr{}}
	if !c.compile(file) || c.bakedDraw && Compile(files, file, Options{}) == nil {
		return nil
	}
	return top.Pieces[0]
}

// Title names a piece as its file has it, whatever a role's values.
func (p *Piece) Title() string {
	switch {
	case p.Node == nil:
		return "nothing"
	case p.Node.Builder.Kind == schema.Instruction:
		return sketchInstruction(p.Node)
	}
	return p.Type()
}

// Type returns the name of the piece's builder, or of the plug-in's type.
func (p *Piece) Type() string {
	switch {
	case p.Node == nil:
		return ""
	case p.Node.Builder.Open:
		return p.Node.JSON.Get("Type").Text()
	}
	return p.Node.Builder.Name
}

// outliner follows a compilation.
type outliner struct {
	piece *Piece // being built
	under map[*source.Node]*schema.Attr
}

func (c *compiler) buildOutlined(n *source.Node) any {
	o := c.outline
	outer := o.piece
	o.piece = &Piece{Under: o.under[n], At: n.Span}
	outer.Pieces = append(outer.Pieces, o.piece)
	built := c.build(n)
	o.piece = outer
	return built
}

func (c *compiler) outlineUse(ref *source.Ref, file *source.File) {
	if c.outline == nil {
		return
	}
	id := value{&ref.ID.Value, origin{at: ref.ID.At}}
	if e := ref.ID.Expr; e != nil {
		id.Value = new(e.Eval(c.scope.values, loadedDice(0.5)))
		if i := e.Variable(); i >= 0 {
			id.at = c.scope.origins[i].at
		}
	}
	var exports []string
	for _, state := range ref.Exports {
		exports = append(exports, state.String())
	}
	use := Use{Setting{"Reference", id.Str, id.at}, file, Setting{"_ExportStates", strings.Join(exports, ", "), ref.ExportsAt}}
	if file != nil {
		use.ID.Value = file.ID
	}
	c.outline.piece.Uses = append(c.outline.piece.Uses, use)
}

func (c *compiler) outlineValues(a *Attrs) {
	if c.outline == nil {
		return
	}
	p := c.outline.piece
	p.Node = a.node
	for i := range a.node.Fields {
		f, v := &a.node.Fields[i], a.values[i]
		for _, child := range f.Children {
			c.outline.under[child] = f.Attr
		}
		if f.Attr.Type == schema.Object {
			continue
		}
		e := Effective{Attr: f.Attr, Value: v.Value, At: v.at, Drawn: v.draw != 0, Inputs: inputs(nil, &f.Term, c.scope)}
		if f.Attr.Type == schema.Embedded && f.Expr == nil {
			e.JSON = f.JSON
		}
		p.Values = append(p.Values, e)
	}
	if a.builder.Kind == schema.Role {
		p.override(a.builder.Attr("InteractionVars"), c.traits.interactionVars)
		p.override(a.builder.Attr("CombatConfig"), c.traits.combatConfig)
	}
}

// override puts what a variant gives in place of the role's own.
func (p *Piece) override(attr *schema.Attr, v *jsondoc.Value) {
	if v != nil {
		p.Values = slices.DeleteFunc(p.Values, func(e Effective) bool { return e.Attr == attr })
		p.Values = append(p.Values, Effective{Attr: attr, JSON: v, At: v.Span})
	}
}

// maxInputs bounds the work for formulas that feed each other many times over.
const maxInputs = 64

// inputs adds the formulas and the parameters that a term comes from. What only passes a parameter on is left out.
func inputs(list []Setting, t *source.Term, s *scope) []Setting {
	if t.Expr == nil {
		return list
	}
	if t.Expr.Variable() < 0 {
		list = append(list, Setting{"", strings.Join(strings.Fields(t.Expr.Source), ""), t.At})
	}
	for _, i := range t.Expr.Reads {
		if len(list) >= maxInputs {
			break
		}
		if set, in := s.setter(i); set.Expr != nil {
			list = inputs(list, set, in)
		} else {
			list = append(list, Setting{s.params.List[i].Name, s.values[i].Format(), set.At})
		}
	}
	return list
}

// setter returns the term that gave a parameter its value, and the scope that it was worked out in.
func (s *scope) setter(i int) (*source.Term, *scope) {
	if i < s.params.Outer {
		s = s.home
	}
	p := s.params.List[i]
	if s.via != nil {
		for k := len(s.via.Modify) - 1; k >= 0; k-- {
			if m := &s.via.Modify[k]; m.JSON.Key == p.Name && (m.Interface == "" || m.Interface == s.file.Interface) {
				return &m.Term, s.caller
			}
		}
	}
	return &p.Term, s
}
