package pack

import (
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
)

// ReportClash reports an id that stands within files, and is defined again. The later one wins.
func ReportClash(log *diag.Log, noun string, first, later jsondoc.Name, samePack bool) {
	switch {
	case first.Span.File == later.Span.File:
		log.Error(diag.DuplicateID, later.Span, "the file has the %s %s twice", noun, later.Text).Note(first.Span, "here is the other")
	case samePack:
		log.Warn(diag.DuplicateID, later.Span, "the pack has the %s %s twice; this one wins", noun, later.Text).Note(first.Span, "here is the other")
	default:
		log.Warn(diag.ReplacedID, later.Span, "this replaces the %s %s of an earlier pack", noun, later.Text).Note(first.Span, "here it is")
	}
}
