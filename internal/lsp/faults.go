package lsp

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/throng/throng/internal/diag"
)

// fault is a diagnostic as the editor has it, and the edit that mends it, if one does.
type fault struct {
	protocol.Diagnostic
	fix *protocol.TextEdit
}

func isOwn(at diag.Span) bool { return at.File != nil && !at.File.Base && filepath.IsAbs(at.Path()) }

func (s *server) faults(p *project, list []diag.Diagnostic) map[uri.URI][]fault {
	byFile, l := map[uri.URI][]fault{}, s.locator(p)
	for _, d := range list {
		// A base's fault is shown where the pack leads to it.
		if i := slices.IndexFunc(d.Notes, func(n diag.Note) bool { return isOwn(n.Span) }); !isOwn(d.Span) && i >= 0 {
			d.Notes = slices.Clone(d.Notes)
			d.Message, d.Fix = fmt.Sprintf("in %s: %s", filepath.Base(d.Span.Path()), d.Message), diag.Fix{}
			d.Span, d.Notes[i] = d.Notes[i].Span, diag.Note{Span: d.Span, Message: "it is here"}
		}
		f := fault{Diagnostic: protocol.Diagnostic{Severity: protocol.DiagnosticSeverityWarning, Code: protocol.String(d.Code),
			Source: protocol.NewOptional("throng"), Message: protocol.String(d.WholeMessage())}}
		if d.Severity == diag.Error {
			f.Severity = protocol.DiagnosticSeverityError
		}
		for _, n := range d.Notes {
			if n.Span.File != nil {
				f.RelatedInformation = append(f.RelatedInformation, protocol.DiagnosticRelatedInformation{Location: l.locate(n.Span), Message: n.Message})
			}
		}
		if d.Span.File == nil { // it is about the packs as a whole
			for address, open := range s.documents {
				if open.project == p {
					byFile[address] = append(byFile[address], f)
				}
			}
			continue
		}
		at := l.locate(d.Span)
		f.Range, f.fix = at.Range, l.fix(d)
		byFile[at.URI] = append(byFile[at.URI], f)
	}
	return byFile
}

func (l locator) fix(d diag.Diagnostic) *protocol.TextEdit {
	t := l.text(d.Span.File)
	marked := t.whole[min(int(d.Span.Start), len(t.whole)):min(int(d.Span.End), len(t.whole))]
	if d.Fix.Written == "" || strings.Count(marked, d.Fix.Written) != 1 || strings.ContainsAny(d.Fix.Meant, `"\`) {
		return nil
	}
	start := int(d.Span.Start) + strings.Index(marked, d.Fix.Written)
	return &protocol.TextEdit{Range: t.stretch(start, start+len(d.Fix.Written)), NewText: d.Fix.Meant}
}

func (s *server) fixes(p *protocol.CodeActionParams) any {
	actions, d := []protocol.CodeAction{}, s.documents[p.TextDocument.URI]
	if d == nil || slices.ContainsFunc(s.projects, func(o *project) bool { return o.shown[p.TextDocument.URI] != nil && o.checked != o.edits }) { // or the edit would land in other text
		return actions
	}
	for _, f := range s.shownIn(p.TextDocument.URI) {
		if f.fix != nil && d.offset(f.Range.Start) <= d.offset(p.Range.End) && d.offset(p.Range.Start) <= d.offset(f.Range.End) {
			actions = append(actions, protocol.CodeAction{Title: "Change to " + f.fix.NewText, Kind: new(protocol.CodeActionKindQuickFix), IsPreferred: new(true),
				Diagnostics: []protocol.Diagnostic{f.Diagnostic}, Edit: &protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{p.TextDocument.URI: {*f.fix}}}})
		}
	}
	return actions
}
