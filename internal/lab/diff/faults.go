package diff

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
)

func errorsOf(list []diag.Diagnostic) []diag.Diagnostic {
	return slices.DeleteFunc(list, func(d diag.Diagnostic) bool { return d.Severity != diag.Error })
}

func (s *side) check() []diag.Diagnostic {
	s.Check()
	return errorsOf(s.Diagnostics())
}

// firstOf returns the first error to pass the earliest test that any passes, or else the very first.
func firstOf(errors []diag.Diagnostic, tests ...func(diag.Diagnostic) bool) diag.Diagnostic {
	for _, test := range tests {
		if i := slices.IndexFunc(errors, test); i >= 0 {
			return errors[i]
		}
	}
	if len(errors) == 0 {
		return diag.Diagnostic{Message: "something that it needs has an error, which 'throng check' shows"}
	}
	return errors[0]
}

func (s *side) fault(d diag.Diagnostic) *Fault {
	return &Fault{Error: d.WholeMessage(), At: s.place(d.Span)}
}

// gist is an error without what changes when lines or files move.
func (s *side) gist(d diag.Diagnostic) string {
	layers := s.Layers()
	message := strings.ReplaceAll(d.Message, filepath.Clean(layers[len(layers)-1].Place)+string(filepath.Separator), "")
	return fold(path.Base(s.name(d.Span.Path()))) + " " + message
}

func addFault(list *[]*Fault, f *Fault, who Subject) {
	i := slices.IndexFunc(*list, func(known *Fault) bool { return known.At == f.At && known.Error == f.Error })
	if i < 0 {
		i, *list = len(*list), append(*list, f)
	}
	(*list)[i].Subjects = append((*list)[i].Subjects, who)
}

// lost stands in for a subject that one side lacks because its file cannot be read there. It is nil for one that is really absent.
func (c *comparison) lost(s *subject, has, lacks *side) *subject {
	there := has.pairs[s.path].on(c, lacks)
	if there == nil {
		return nil
	}
	i := slices.IndexFunc(lacks.errors, func(d diag.Diagnostic) bool { return d.Span.Path() == there.Path() })
	if i < 0 || lacks.asWritten(there) != nil && !lacks.Bestiary().Partial {
		return nil
	}
	return &subject{id: s.id, path: there.Path(), resolve: func() *node { return nil }, fault: func() diag.Diagnostic { return lacks.errors[i] }}
}

// compareErrors adds the files with errors that no role, monster or schedule stands for, such as maps and spawn rules.
func (c *comparison) compareErrors() {
	c.errorsOnlyOf(c.new, c.old, &c.Broken)
	c.errorsOnlyOf(c.old, c.new, &c.Mended)
}

func (c *comparison) errorsOnlyOf(s, other *side, list *[]*Fault) {
	known, done := map[string]bool{}, map[string]bool{}
	for _, d := range other.errors {
		known[other.gist(d)] = true
		if s == c.old { // a file with another error is not mended
			done[other.name(d.Span.Path())] = true
		}
	}
	for _, f := range slices.Concat(*list, c.StillBroken) {
		if i := strings.LastIndex(f.At, ":"); i >= 0 {
			done[f.At[:i]] = true
		}
		done[f.At] = true
	}
	for _, d := range s.errors {
		name, pair := s.name(d.Span.Path()), s.pairs[d.Span.Path()]
		if !known[s.gist(d)] && !done[name] && (pair == nil || pair.new != nil) {
			done[name] = true
			addFault(list, s.fault(d), Subject{"file", name})
		}
	}
}
