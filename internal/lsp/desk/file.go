package desk

import (
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/form"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/lab/formats"
	"github.com/throng/throng/internal/lsp/draft"
	"github.com/throng/throng/internal/pack"
)

// file is one of the packs, and what has been worked out from its text.
type file struct {
	pack.Entry
	format formats.Format
	form   *form.Form // nil if it has no format

	text     *diag.File
	tree     *draft.Node
	mentions []mention
}

func (f *file) set(text string) {
	f.text, f.tree, f.mentions = &diag.File{Path: f.Path(), Text: text, Base: f.Pack.Base}, nil, nil
}

func (f *file) source() *diag.File {
	if f.text == nil {
		text, _ := f.Text() // a check reports one that cannot be read
		f.set(text)
	}
	return f.text
}

func (f *file) root() *draft.Node {
	if f.tree == nil {
		f.tree = draft.Parse(f.source().Text)
	}
	return f.tree
}

func (f *file) span(start, end int) diag.Span {
	return diag.Span{File: f.source(), Start: int32(start), End: int32(end)}
}

// place is what may stand somewhere.
type place struct {
	form *form.Form // nil if that is not known
	key  *form.Key  // that it stands under, perhaps in a list
}

func (f *file) placeOf(n *draft.Node) place {
	if n.Parent == nil {
		return place{form: f.form}
	}
	around := f.placeOf(n.Parent)
	return around.inner(around.fit(n.Parent), n)
}

// inner returns the place of a member or an entry, in an object or a list that has some form.
func (p place) inner(container *form.Form, n *draft.Node) place {
	if container == nil {
		return place{}
	} else if container.Kind == jsondoc.Array {
		return place{container.Entry, p.key}
	} else if k := container.Key(n.Name()); k != nil {
		return place{k.Form, k}
	}
	return place{}
}

func (p place) choices(kind jsondoc.Kind) []*form.Form {
	if p.form == nil {
		return nil
	}
	return slices.DeleteFunc(p.form.Choices(), func(f *form.Form) bool { return f.Kind != kind })
}

func member(n *draft.Node, f *form.Form, key string) *draft.Node {
	if f.Exact {
		return n.Get(key)
	}
	return n.Fold(key)
}

// fit returns the one of the place's forms that a value is meant to be, or nil.
func (p place) fit(n *draft.Node) (best *form.Form) {
	choices, most := p.choices(n.Kind), -1
	for _, f := range choices {
		if slices.ContainsFunc(f.Marks, func(key string) bool { return member(n, f, key) != nil }) {
			best = f
			break
		}
		score := 0
		if f.Marks == nil {
			score = 1 + likeness(n, f, len(choices))
		}
		if score > most {
			best, most = f, score
		}
	}
	for best != nil && best.Tag != "" {
		chosen := best.Case(member(n, best, best.Tag).Str())
		if chosen == nil {
			break
		}
		best = chosen
	}
	return best
}

// likeness counts the keys and words of an object that a form has.
func likeness(n *draft.Node, f *form.Form, rivals int) (count int) {
	for _, m := range n.Items {
		if rivals < 2 || m.Key == nil {
			break
		} else if k := f.Key(m.Name()); k != nil && k.Form.Word(m.Str()) != nil {
			count += 2
		} else if k != nil {
			count++
		}
	}
	return count
}

// link returns what a text in the place is the id of.
func (p place) link() form.Link {
	for _, f := range p.choices(jsondoc.String) {
		if f.Refers != nil || f.Defines != "" {
			return f.Link
		}
	}
	if p.key == nil {
		return form.Link{}
	}
	return p.key.Link
}

// mention is a name in a file's text.
type mention struct {
	form.Link
	text       string
	start, end int
	node       *draft.Node
}

func (f *file) allMentions() []mention {
	if f.mentions == nil && f.form != nil {
		f.mentions = []mention{}
		f.gather(f.root(), place{form: f.form})
	}
	return f.mentions
}

func (f *file) gather(n *draft.Node, p place) {
	if p.form == nil {
		return
	} else if n.Kind == jsondoc.String {
		f.mentions = append(f.mentions, mentionsIn(f.source().Text, n, p.link())...)
		return
	}
	container := p.fit(n)
	for _, item := range n.Items {
		inner := p.inner(container, item)
		if item.Key != nil && inner.key != nil {
			f.mentions = append(f.mentions, mentionsIn(f.source().Text, item.Key, inner.key.Names)...)
		}
		f.gather(item, inner)
	}
}

// mentionAt returns the name that an offset is in, or right after.
func (f *file) mentionAt(offset int) (mention, bool) {
	all := f.allMentions()
	if i := slices.IndexFunc(all, func(m mention) bool { return m.start <= offset && offset <= m.end }); i >= 0 {
		return all[i], true
	}
	return mention{}, false
}

// mayMention spares parsing the many files that cannot name something.
func (f *file) mayMention(id string) bool {
	return f.mentions != nil || strings.Contains(strings.ToLower(f.source().Text), strings.ToLower(id))
}
