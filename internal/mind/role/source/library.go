package source

import (
	"slices"
	"strings"

	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/expr"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/pack"
)

// Library is the role files of some packs, each read and linked when it is first needed.
type Library struct {
	catalog *schema.Catalog
	assets  *assets.Library
	index   *pack.Index
	files   map[*pack.Document]*File
	chain   []*Ref // the references on the way to the file being linked
}

// linkage is what following a file's literal references has found.
type linkage struct {
	started, done bool
	unsure        bool // see [reader]
	nodes         int  // with those references expanded
	huge          bool // it, or one of them, has passed MaxNodes
	depth         int  // of the longest chain of them
}

// NewLibrary returns the role files among some assets. Those with a TestType count only if asked for.
func NewLibrary(a *assets.Library, catalog *schema.Catalog, withTests bool) *Library {
	l := &Library{catalog: catalog, assets: a, index: a.Index(assets.Role), files: map[*pack.Document]*File{}}
	if !withTests {
		l.index.Skip = func(root *jsondoc.Value) bool { return root.Get("TestType") != nil }
	}
	return l
}

// Fork returns a library of the same files that reads them anew from other assets.
func (l *Library) Fork(a *assets.Library) *Library {
	return NewLibrary(a, l.catalog, l.index.Skip == nil)
}

// Assets returns the library that the files lie in.
func (l *Library) Assets() *assets.Library { return l.assets }

// Catalog returns the builders that the files can use.
func (l *Library) Catalog() *schema.Catalog { return l.catalog }

// Peek returns a file without following its references, or nil if there is none.
func (l *Library) Peek(id string) *File {
	doc := l.index.Get(id, l.assets.Log)
	if doc != nil && l.files[doc] == nil {
		l.files[doc] = l.read(doc)
	}
	return l.files[doc]
}

// File returns a file with its literal references linked, or nil if there is none.
func (l *Library) File(id string) *File {
	log := l.assets.Log
	known := log.Len()
	f := l.Peek(id)
	if f == nil || f.link.started {
		return f
	}
	if f.Pack.Base { // nothing else tells the user what this file has to do with them
		for _, d := range log.Since(known) {
			l.explain(d, len(l.chain))
		}
	}
	f.link.started = true
	for _, ref := range f.refs {
		if !ref.local && ref.ID.Expr == nil {
			l.follow(f, ref)
		}
	}
	if f.link.nodes > MaxNodes && !f.link.huge {
		ReportLimit(log, f, MaxNodes, "nodes")
		f.link.huge = true
	}
	if f.link.huge {
		f.Broken, f.Body, f.lists, f.link.nodes = true, nil, nil, 0
	}
	f.link.done = true
	if !f.Pack.Base {
		warnUnreachable(f, log)
	}
	return f
}

func (l *Library) follow(from *File, ref *Ref) {
	log, at := l.assets.Log, ref.ID.At
	tooDeep := func() {
		log.Error(diag.Limit, at, "references go deeper than the limit of %d", assets.MaxReferences)
	}
	if len(l.chain) >= 2*assets.MaxReferences { // well past it, wherever the chain began
		tooDeep()
		from.Broken = true
		return
	}
	l.chain = append(l.chain, ref)
	defer func() { l.chain = l.chain[:len(l.chain)-1] }()

	target, d := l.Resolve(jsondoc.Name{Text: ref.ID.Value.Str, Span: at}, ref.Class)
	if ref.named = target; target == nil {
		ref.named = l.Peek(ref.ID.Value.Str)
	}
	switch {
	case d != nil:
		l.explain(d, len(l.chain)-1)
	case !target.link.done:
		l.explain(log.Error(diag.Cycle, at, "%s refers to %s, which leads back to it", from.ID, target.ID), len(l.chain)-1)
	case target.link.depth >= assets.MaxReferences:
		tooDeep()
	default:
		ref.File, from.link.huge = target, from.link.huge || target.link.huge
		from.link.nodes, from.link.depth = from.link.nodes+target.link.nodes, max(from.link.depth, target.link.depth+1)
		warnOfSettings(ref, log)
	}
	from.Broken = from.Broken || ref.File == nil || target.Broken
}

// explain adds the first references of the chain to a diagnostic, the nearest first.
func (l *Library) explain(d *diag.Diagnostic, count int) {
	for _, ref := range slices.Backward(l.chain[:count]) {
		d.Note(ref.ID.At, "%s is used here", ref.ID.Value.Str)
	}
}

// Resolve returns the linked file that a reference to a class names, or else the error that it reported.
func (l *Library) Resolve(name jsondoc.Name, class schema.Kind) (*File, *diag.Diagnostic) {
	log, f := l.assets.Log, l.File(name.Text)
	switch {
	case f == nil:
		return nil, l.Missing(name, class)
	case f.Class != class && f.Class != "":
		d := log.Error(diag.BadReference, name.Span, "%s is of class %s, but this place takes %s", f.ID, f.Class, class)
		if class == schema.Action && f.Class == schema.ActionList {
			d.Help(`use it in place of the list: "Actions": {"Reference": %q}`, f.ID)
		} else if class == schema.ActionList && f.Class == schema.Action {
			d.Help("put [ ] around the reference")
		}
		return nil, d
	}
	return f, nil
}

// Missing reports that no role or component has a name.
func (l *Library) Missing(name jsondoc.Name, class schema.Kind) *diag.Diagnostic {
	noun := "component"
	if class == schema.Role {
		noun = "role"
	}
	d := l.assets.Log.Error(diag.MissingReference, name.Span, "there is no %s %q", noun, name.Text)
	if l.index.Has(name.Text) {
		return d.Help("its file has a TestType, so it loads only with --with-tests")
	}
	return d.Suggest(name.Text, l.index.IDs())
}

// warnOfSettings looks at a Modify whether or not any role reaches it. Where
// one does, the error at the same place outranks the warning.
func warnOfSettings(ref *Ref, log *diag.Log) {
	target := ref.File
	if target.Body == nil {
		return
	}
	for _, s := range ref.Modify {
		key := s.JSON.Key
		switch i := target.Params.Find(key); {
		case s.Type() == expr.Invalid, s.Interface != "" && s.Interface != target.Interface:
		case i < 0:
			log.Warn(diag.UnknownParameter, s.JSON.KeySpan(), "%s has no parameter %q, which is an error for any role that gets here", target.ID, key).
				Suggest(key, target.Params.Names())
		case ref.Class == schema.Role && !target.Params.List[i].Read && !target.link.unsure && !target.Params.List[i].warned && !s.JSON.Span.File.Base:
			target.Params.List[i].warned = true
			log.Warn(diag.UnusedParameter, s.JSON.KeySpan(), "setting %s does nothing, here or in any other variant: %s never reads it", key, target.ID).
				Note(target.Params.List[i].NameAt, "it is declared here")
		}
	}
}

// FirstUsed returns the first of some files that a linked file is or names
// outright, however indirectly, or nil. Known keeps the answers between calls.
func (f *File) FirstUsed(among func(*File) bool, known map[*File]*File) *File {
	first, seen := known[f]
	if seen {
		return first
	}
	if among(f) {
		first = f
	}
	known[f] = first // a cycle ends here
	for _, ref := range f.refs {
		if first == nil && ref.named != nil {
			first = ref.named.FirstUsed(among, known)
		}
	}
	known[f] = first
	return first
}

// IsNull reports whether a computed id stands for no component.
func IsNull(id string) bool { return id == "" || strings.EqualFold(id, "$Null") }
