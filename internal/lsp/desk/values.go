package desk

import (
	"maps"
	"slices"

	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/lsp/draft"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/mind/role/source"
)

// observations is what the values in each file come to, by its path.
type observations map[string][]outcome

// outcome is what something that is written on a line comes to in some roles.
type outcome struct {
	line int
	role.Setting
	roles []string
}

func isJSON(text string) bool { return jsondoc.Parse(&diag.File{Text: text}, new(diag.Log)) != nil }

// mended returns the typed texts, with each that is no JSON yet replaced by what is whole of it. That keeps the lines, and not the offsets.
func (d *Desk) mended() map[string]string {
	texts := maps.Clone(d.typed)
	for path, text := range texts {
		if d.sound[path] != text || text == "" {
			texts[path] = draft.Mend(draft.Parse(text))
		}
	}
	return texts
}

// observe compiles a file, if it is a role, and then the packs' own roles that may use it.
func (d *Desk) observe(f *file) []outcome {
	path := f.Path()
	if list, done := d.values[path]; done || f.format.Noun != assets.Role.Noun {
		return list
	}
	library := d.openSomehow(d.mended()).RoleFiles(new(diag.Log))
	type key struct {
		line              int
		name, value, from string
	}
	var list []outcome
	index, this, known := map[key]int{}, library.File(f.ID), map[*source.File]*source.File{}
	if this == nil {
		return nil
	}
	for i, id := range slices.Insert(library.Assets().Index(assets.Role).Own(), 0, f.ID) {
		user := library.File(id)
		switch {
		case user == nil || user.Body == nil || user.Class != schema.Role || i > 0 && (user == this || !user.Spawnable()):
			continue
		case this.Type != source.Component && user.FirstUsed(func(f *source.File) bool { return f == this }, known) == nil:
			continue // a component may also be chosen by a computed reference
		}
		role.Compile(library, user, role.Options{Observer: func(written diag.Span, s role.Setting) {
			if written.Path() != path {
				return
			}
			line, _ := written.Position()
			k := key{line, s.Name, s.Value, s.At.String()}
			if _, seen := index[k]; !seen {
				index[k], list = len(list), append(list, outcome{line: line, Setting: s})
			}
			if o := &list[index[k]]; len(o.roles) == 0 || o.roles[len(o.roles)-1] != user.ID {
				o.roles = append(o.roles, user.ID)
			}
		}})
	}
	d.values[path] = list
	return list
}
