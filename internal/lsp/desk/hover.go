package desk

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/lab/formats"
	"github.com/throng/throng/internal/lsp/draft"
	"github.com/throng/throng/internal/prose"
)

// Hover is what there is to say of some text.
type Hover struct {
	Start, End int
	Markdown   string // "" if there is nothing
}

// Hover explains what stands at an offset. Address gives a link's target for a place.
func (d *Desk) Hover(path string, offset int, address func(diag.Span) string) (h Hover) {
	s := d.files()
	f := s.byPath[path]
	if f == nil || f.form == nil {
		return h
	}
	n := f.root().At(offset)
	if n == nil || n.Parent == nil {
		return h
	}
	link := func(at diag.Span) string {
		label := filepath.Base(at.Path())
		if line, _ := at.Position(); at.End > 0 {
			label += fmt.Sprint(":", line)
		}
		return "[" + plain(label) + "](<" + address(at) + ">)"
	}
	value := n
	if h.Start, h.End = n.Start, n.End; n.IsKey() {
		value = n.Parent
	}
	parts := d.effective(f, value, link)
	if m, found := f.mentionAt(offset); found {
		h.Start, h.End = m.start, m.end
		definitions := s.define(f, m)
		for _, def := range definitions[:min(len(definitions), 3)] {
			parts = append(parts, def.describe(link))
		}
		if len(definitions) > 0 && (n.IsKey() || n.Name() == "Compute") {
			h.Markdown = strings.Join(parts, "\n\n")
			return h
		}
	}
	p := f.placeOf(value)
	if word := p.word(n); word != "" {
		parts = append(parts, "**"+plain(n.Text)+"**: "+word)
	} else if p.key != nil && p.key.Doc != "" {
		parts = append(parts, "**"+plain(p.key.Name)+"**: "+p.key.Doc)
	}
	h.Markdown = strings.ReplaceAll(strings.Join(parts, "\n\n"), "****: ", "")
	return h
}

// word returns the meaning of a text that is one of the place's words.
func (p place) word(n *draft.Node) string {
	text, _, _ := strings.Cut(n.Str(), "(")
	for _, f := range p.choices(jsondoc.String) {
		if word := f.Word(strings.TrimSpace(text)); word != nil && !n.IsKey() {
			return word.Doc
		}
	}
	return ""
}

func (d definition) describe(link func(diag.Span) string) string {
	at := link(d.file.span(d.start, d.end))
	switch {
	case d.Defines == formats.Parameter:
		entry := d.node.Parent
		return fmt.Sprintf("**%s**, by default %s in %s. %s", plain(d.text), code(d.file.written(entry.Get("Value"))), at, plain(entry.Get("Description").Str()))
	case d.node != nil:
		return fmt.Sprintf("The %s %s is in %s.", d.Defines, code(d.text), at)
	}
	root := d.file.root()
	about := root.Get("$Comment").Str()
	if about == "" {
		about = root.Fold("Comment").Str() + root.Fold("Description").Str()
	}
	return fmt.Sprintf("%s, in %s. %s", at, plain(d.file.short()), plain(prose.Shorten(about, 400)))
}

// short names the pack of a file.
func (f *file) short() string { return filepath.Base(f.Pack.Place) }

// written returns a value's text on one line.
func (f *file) written(n *draft.Node) string {
	if n == nil {
		return "nothing"
	}
	return prose.Shorten(strings.Join(strings.Fields(f.source().Text[n.Start:n.End]), " "), 80)
}

// plain keeps a file's text from being read as Markdown.
func plain(text string) string {
	var escaped strings.Builder
	for _, r := range diag.Printable(text) {
		if strings.ContainsRune("\\`*_[]<>&#|~", r) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}

func code(text string) string {
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if text = diag.Printable(text); fence != "`" {
		text = " " + text + " "
	}
	return fence + text + fence
}

// effective says what a parameter, an entry of Modify or an expression comes to in the roles that have it, and where that was set.
func (d *Desk) effective(f *file, n *draft.Node, link func(diag.Span) string) (parts []string) {
	if n.Name() == "Value" && n.Parent.Parent.Name() == "Parameters" {
		n = n.Parent
	}
	at, name := n.Key, n.Name()
	if compute := n.Get("Compute"); compute != nil {
		at, name = compute, compute.Text
	} else if name == "Compute" {
		at, name = n, n.Text
	} else if at == nil || n.Parent.Name() != "Parameters" && modifyAround(n.Parent) == nil {
		return nil
	}
	const most = 6
	outcomes := slices.DeleteFunc(slices.Clone(d.observe(f)), func(o outcome) bool { return o.line != at.Line+1 || o.Name != name })
	for _, o := range outcomes[:min(len(outcomes), most)] {
		parts = append(parts, fmt.Sprintf("%s for %s, set in %s", code(prose.Shorten(o.Value, 200)), plain(prose.Few(o.roles, 3)), link(o.At)))
	}
	if len(outcomes) > most {
		parts = append(parts, fmt.Sprintf("and %s more", prose.Count(len(outcomes)-most, "value")))
	}
	return parts
}
