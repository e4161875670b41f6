package gates

import (
	_ "embed" // the page
	"html/template"
	"io"
	"sync"
)

//go:embed page.html
var pageText string

var page = sync.OnceValue(func() *template.Template {
	labels := map[Status]string{Passed: "passed", Awaiting: "sign-off", Missing: "missing", Failed: "failed"}
	marks := map[Status]string{Passed: "✓", Awaiting: "✎", Missing: "–", Failed: "✕"}
	return template.Must(template.New("").Funcs(template.FuncMap{
		"label": func(s Status) string { return labels[s] }, "mark": func(s Status) string { return marks[s] }, "ready": ready,
	}).Parse(pageText))
})

// WriteHTML writes a page that needs no other file, and no script.
func WriteHTML(w io.Writer, r *Report) error {
	type section struct {
		Title string
		Rows  []Row
	}
	return page().Execute(w, struct {
		*Report
		Done, All int
		Sections  []section
	}{r, ready(r.Monsters) + ready(r.Townsfolk), len(r.Monsters) + len(r.Townsfolk), []section{{"Monsters", r.Monsters}, {"Townsfolk", r.Townsfolk}}})
}
