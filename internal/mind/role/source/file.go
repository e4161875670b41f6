package source

import (
	"slices"
	"strings"

	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/pack"
)

// reader reads one file.
type reader struct {
	catalog *schema.Catalog
	assets  *assets.Library
	log     *diag.Log
	file    *File
	states  stateBook
	locals  map[string]*Node
	nodes   int
	values  int // parameters that the local definitions have copied
	// unsure says that part of the file could not be understood, so a parameter
	// that seems unused may not be.
	unsure       bool
	hasEvaluator bool
	abandoned    bool // at a limit, after which parameters are not read
}

// context is what a node inherits from those around it.
type context struct {
	schema.Place
	scope *Params
	main  string // the state that .Sub belongs to
	owner *Node  // the local definition around it
	// mainLost says that a sensor around it, which may have named that state, has an error.
	mainLost bool
}

var (
	remarks = []string{"Comment", "$Comment", "$Title", "$Author", "$TODO", "$Position", "$Groups", "$WorkspaceID",
		"$NodeId", "$NodeEditorMetadata", "$FloatingFunctionNodes", "$Label"}
	fileKeys      = []string{"Type", "Parameters", "TestType", "FailReason"}
	componentKeys = slices.Concat(fileKeys, []string{"Class", "Content", "Interface", "DefaultState", "ResetOnStateChange"})
	variantKeys   = slices.Concat(fileKeys, []string{"Reference", "Modify"})
	fileTypes     = []string{Generic, Abstract, Variant, Component}
)

func (l *Library) read(doc *pack.Document) *File {
	f := &File{Document: doc, Params: &Params{}, Broken: true}
	r := &reader{catalog: l.catalog, assets: l.assets, log: l.assets.Log, file: f, locals: map[string]*Node{}}
	before, root := r.log.Raised(), doc.Root
	if root == nil || !r.expect(root, jsondoc.Object) {
		return f
	}
	switch kind := root.Get("Type"); {
	case kind == nil:
		r.log.Error(diag.MissingAttribute, startOf(root), "the file needs a Type: %s", diag.Either(fileTypes)).Hint = caseHint(root, "Type")
		return f
	case !slices.Contains(fileTypes, kind.Str):
		r.log.Error(diag.UnknownType, kind.Span, "a file's Type must be %s, not %s", diag.Either(fileTypes), kind.Describe()).Suggest(kind.Str, fileTypes)
		return f
	default:
		f.Type, f.Class = kind.Str, schema.Role
	}
	f.Params = r.parameters(root.Get("Parameters"), &Params{})
	switch f.Type {
	case Variant:
		r.variant(root)
	case Component:
		r.component(root)
	default:
		f.Body = r.role(root, r.catalog.Find(schema.Role, f.Type))
	}
	if r.abandoned {
		f.Body, f.refs, f.lists = nil, nil, nil
		return f
	}
	r.linkLocals()
	r.checkStates()
	f.Broken, f.link.nodes, f.link.unsure = r.log.Raised() > before, r.nodes, r.unsure
	return f
}

func (r *reader) role(v *jsondoc.Value, b *schema.Builder) *Node {
	r.startStates(v)
	return r.builder(v, b, context{scope: r.file.Params})
}

func (r *reader) variant(root *jsondoc.Value) {
	if root.Get("Reference") == nil {
		r.log.Error(diag.MissingAttribute, root.Get("Type").Span, "a variant needs a Reference to its template").Hint = caseHint(root, "Reference")
		return
	}
	r.file.Body = r.reference(root, schema.Role, context{scope: r.file.Params})
	r.strayKeys(root, variantKeys, func(m *jsondoc.Value) *diag.Diagnostic {
		return r.log.Warn(diag.IgnoredKey, m.KeySpan(), "%q does nothing in a variant", m.Key).
			Help("a variant sets its template's parameters, under Modify")
	})
	for _, p := range r.file.Params.List {
		if !p.Read && !r.unsure {
			r.log.Warn(diag.UnusedParameter, p.NameAt, "nothing reads the parameter %s", p.Name).
				Help(`it reaches the template only if Modify has %q: {"Compute": %[1]q}`, p.Name)
		}
	}
}

func (r *reader) component(root *jsondoc.Value) {
	f, class, content := r.file, root.Get("Class"), root.Get("Content")
	r.strayKeys(root, componentKeys, func(m *jsondoc.Value) *diag.Diagnostic {
		return r.log.Warn(diag.UnknownAttribute, m.KeySpan(), "a component has no attribute %q", m.Key)
	})
	f.Class = schema.Kind(class.Text())
	if v := root.Get("Interface"); v != nil && r.expect(v, jsondoc.String) {
		f.Interface = v.Str
	}
	if v := root.Get("ResetOnStateChange"); v != nil && r.expect(v, jsondoc.Bool) {
		f.ResetOnStateChange = v.Bool
	}
	if v := root.Get("DefaultState"); v != nil && r.expect(v, jsondoc.String) {
		r.defaultState(v)
	} else if v != nil {
		f.DefaultState, r.states.unsure = DefaultSubState, true
	}
	var classes []string
	for _, c := range schema.Classes {
		classes = append(classes, string(c))
	}
	switch {
	case class == nil || content == nil:
		r.log.Error(diag.MissingAttribute, root.Get("Type").Span, "a component needs a Class and a Content")
		f.Class, r.unsure, r.states.unsure = "", true, true
	case !slices.Contains(schema.Classes, f.Class):
		r.log.Error(diag.UnknownType, class.Span, "Class must be %s, not %s", diag.Either(classes), class.Describe()).Suggest(class.Str, classes)
		f.Class, r.unsure, r.states.unsure = "", true, true
	case f.Class == schema.Role && content.Kind == jsondoc.Object && content.Get("Reference") == nil:
		f.Body = r.role(content, r.catalog.Find(schema.Role, Generic))
	default:
		// Only an instruction brings its own sensor. Anything else gets its user's.
		f.Body = r.node(content, f.Class, context{scope: f.Params, Place: schema.Place{InComponent: true, Supplied: schema.Everything}})
	}
}

// strayKeys reports each member of an object that is neither known nor a remark.
func (r *reader) strayKeys(v *jsondoc.Value, known []string, report func(*jsondoc.Value) *diag.Diagnostic) {
	for i := range v.Items {
		if m := &v.Items[i]; !slices.Contains(known, m.Key) && !slices.Contains(remarks, m.Key) {
			report(m).Suggest(m.Key, known)
		}
	}
}

func (r *reader) expect(v *jsondoc.Value, kind jsondoc.Kind) bool {
	if v.Kind != kind {
		name := v.Key
		if name == "" {
			name = "this"
		}
		r.log.Error(diag.WrongType, v.Span, "%s must be %s, not %s", name, kind, v.Describe())
	}
	return v.Kind == kind
}

// startOf points at an object's opening brace.
func startOf(v *jsondoc.Value) diag.Span {
	return diag.Span{File: v.Span.File, Start: v.Span.Start, End: v.Span.Start + 1}
}

// caseHint explains a key that seems missing because it is written in other letters.
func caseHint(v *jsondoc.Value, key string) string {
	for _, m := range v.Items {
		if m.Key != key && strings.EqualFold(m.Key, key) {
			return `the game minds letter case: write "` + key + `", not "` + m.Key + `"`
		}
	}
	return ""
}
