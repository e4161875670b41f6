// Package problems checks some packs, and lays their faults out by file, as plain data.
package problems

import (
	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/lab/scenario"
)

// Check reads all that the packs have, their scenarios too. The faults are then in their log.
func Check(c *content.Content) content.Tally {
	tally := c.Check()
	for _, entry := range c.Scenarios() {
		_, _ = scenario.Load(c, entry) // its faults are in the log
		tally.Files++
	}
	if layers := c.Layers(); len(layers) > 0 && layers[len(layers)-1].Base { // bases alone are opened to be looked at
		return tally
	}
	if tally.Files == 0 || tally.Overlooked != "" {
		c.Report(func(log *diag.Log) {
			problem := "the packs have nothing to check"
			if tally.Files > 0 {
				problem = "the packs have no role to check: " + tally.Overlooked + " was passed over"
			}
			log.Error(diag.NothingToCheck, diag.Span{}, "%s", problem).
				Help("roles lie under %s, and those with a TestType need --with-tests", assets.Role.Folder)
		})
	}
	return tally
}

// File is the faults of one file or, without a path, of the packs as a whole.
type File struct {
	Path     string    `json:"path"`
	Base     bool      `json:"base,omitempty"`
	Problems []Problem `json:"problems"`
}

// Problem is one fault.
type Problem struct {
	Place
	Severity string    `json:"severity"`
	Code     diag.Code `json:"code"`
	Hint     string    `json:"hint,omitempty"`
	Notes    []Place   `json:"notes,omitempty"`
}

// Place is what is said of a span.
type Place struct {
	Message string `json:"message"`
	Path    string `json:"path,omitempty"` // of a note
	Line    int    `json:"line,omitempty"` // 0 for a whole file
	Column  int    `json:"column,omitempty"`
	// Excerpt is what precedes the span on its line, the span, and what follows.
	Excerpt []string `json:"excerpt,omitempty"`
}

func placeOf(at diag.Span, message string) Place {
	p := Place{Message: message}
	if before, marked, after := at.Excerpt(); marked != "" {
		p.Line, p.Column = at.Position()
		p.Excerpt = []string{before, marked, after}
	}
	return p
}

// ByFile groups diagnostics that are sorted, and keeps their order.
func ByFile(list []diag.Diagnostic) []File {
	files := []File{}
	for _, d := range list {
		if len(files) == 0 || files[len(files)-1].Path != d.Span.Path() {
			files = append(files, File{Path: d.Span.Path(), Base: d.Span.File != nil && d.Span.File.Base})
		}
		p := Problem{Place: placeOf(d.Span, d.Message), Severity: d.Severity.String(), Code: d.Code, Hint: d.Hint}
		for _, n := range d.Notes {
			note := placeOf(n.Span, n.Message)
			note.Path = n.Span.Path()
			p.Notes = append(p.Notes, note)
		}
		last := &files[len(files)-1]
		last.Problems = append(last.Problems, p)
	}
	return files
}
