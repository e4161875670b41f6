package diff

import (
	"slices"
	"strings"

	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/expr"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/mind/role/source"
)

// roles returns those that NPCs can be made from, in the bases too. The starter library only fills gaps, so its own do not count.
func (s *side) roles() map[string]*subject {
	found := map[string]*subject{}
	for _, id := range s.RoleIDs() {
		f := s.library.Peek(id)
		if f == nil || f.Pack.Spare || f.Type != "" && !f.Spawnable() {
			continue
		}
		found[fold(id)] = &subject{id: f.ID, path: f.Path(), unsure: f.Type == "",
			resolve: func() *node { return s.role(id) }, fault: func() diag.Diagnostic { return s.roleFault(id) }}
	}
	return found
}

func (s *side) role(id string) *node {
	f := s.library.File(id)
	if f.Body == nil {
		return nil
	}
	outline := role.Outline(s.library, f)
	if outline == nil {
		return nil
	}
	n := s.fromPiece(outline)
	n.value, n.heading = "", "" // a template and a role of its own are comparable
	n.links = linksTo(assets.Stat, "Health")
	return n
}

// roleFault returns a broken role's first error.
func (s *side) roleFault(id string) (first diag.Diagnostic) {
	// The errors of reading are in the log, in the files that the role names.
	if f := s.library.File(id); f.Broken {
		errors := errorsOf(s.log.Sorted())
		if f.FirstUsed(func(used *source.File) bool {
			i := slices.IndexFunc(errors, func(d diag.Diagnostic) bool { return d.Span.Path() == used.Path() })
			if i >= 0 {
				first = errors[i]
			}
			return i >= 0 && used.Broken
		}, map[*source.File]*source.File{}) != nil {
			return first
		}
	}
	// Only a log of its own tells this role's errors from those of others.
	log := new(diag.Log)
	files := s.RoleFiles(log)
	if f := files.File(id); f.Body != nil {
		role.Compile(files, f, role.Options{})
	}
	return firstOf(errorsOf(log.Sorted()))
}

func (s *side) fromPiece(p *role.Piece) *node {
	n := &node{shape: object, value: p.Type(), at: p.At, uses: p.Uses, title: p.Title}
	if p.Node == nil {
		id := p.Uses[len(p.Uses)-1].ID
		n.off = newLeaf(id.Name, "none", id.At)
		return n
	}
	b := p.Node.Builder
	if b.Kind == schema.Instruction && b.Name != "Random" {
		n.value = ""
	}
	members := usesOf(n)
	for _, e := range p.Values {
		member := s.fromValue(e)
		if members = append(members, member); e.Attr == b.Switch && !e.Value.True() {
			n.off = member
			return n
		}
	}
	lists := map[*schema.Attr]*node{}
	for _, inner := range p.Pieces {
		kid, under := s.fromPiece(inner), inner.Under
		if !under.List {
			kid.key, kid.match, members = under.Name, under.Name, append(members, kid)
			if b.Kind == schema.Instruction && under.Kind == schema.Sensor && kid.off != nil {
				n.off = kid.off // an instruction goes with its sensor
				return n
			}
			continue
		}
		if lists[under] == nil {
			lists[under] = newGroup(list, under.Name, p.Node.Field(under.Name).At)
			members = append(members, lists[under])
		}
		lists[under].with(kid)
	}
	if n.with(members...); b.Kind == schema.ActionList && (len(members) == 0 || len(members) == 1 && members[0].shape == list) {
		n.shape, n.value, n.kids = list, "", nil // a file writes just the list
		for _, actions := range members {
			n.kids = actions.kids
		}
	}
	return n
}

// usesOf names a node after the component that it comes from, and returns what that adds to its content.
func usesOf(n *node) (members []*node) {
	for _, use := range n.uses {
		if use.Exports.Value != "" {
			members = append(members, newLeaf(use.Exports.Name, use.Exports.Value, use.Exports.At))
		}
		f := use.File
		if f == nil || f.Type != source.Component {
			continue
		}
		if n.heading = f.ID; f.Root.Get("DefaultState") != nil {
			members = append(members, newLeaf("DefaultState", f.DefaultState, f.Root.Get("DefaultState").Span))
		}
		if reset := f.Root.Get("ResetOnStateChange"); reset != nil {
			members = append(members, newLeaf("ResetOnStateChange of the component", reset.Describe(), reset.Span))
		}
		if imports := f.Root.Get("Parameters").Get("_ImportStates"); imports != nil {
			members = append(members, newLeaf("_ImportStates", strings.Join(f.Imports, ", "), imports.Span))
		}
	}
	return members
}

func (s *side) fromValue(e role.Effective) *node {
	attr := e.Attr
	if e.JSON != nil {
		m := meaning{sort: attr.Asset}
		if attr.Name == varsKey {
			m = meaning{sort: assets.RootInteraction, many: true}
		}
		n := s.fromJSON(e.JSON, m)
		n.key, n.match = attr.Name, attr.Name
		return n
	}
	n := newLeaf(attr.Name, e.Value.Format(), e.At)
	if n.inputs = e.Inputs; attr.Default.Type != expr.Invalid {
		n.usual = attr.Default.Format()
	}
	if e.Drawn { // two draws may have one middle
		var words []string
		for _, in := range e.Inputs {
			words = append(words, strings.TrimPrefix(in.Name+" = "+in.Value, " = "))
		}
		n.value = "drawn by " + strings.Join(words, ", ")
	}
	if attr.Asset != nil {
		for _, id := range append(e.Value.Texts(), e.Value.Str) {
			n.links = append(n.links, linksTo(attr.Asset, id)...)
		}
	}
	return n
}
