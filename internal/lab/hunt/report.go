package hunt

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/prose"
)

// listed is how many variants the text names.
const listed = 12

func more(count int) string {
	if count <= 0 {
		return ""
	}
	return fmt.Sprintf(" and %d more, which --format json lists", count)
}

// WriteText lists the findings for people. Paths has where the scenario of each was written.
func (r *Report) WriteText(to io.Writer, paths []string) error {
	var text strings.Builder
	line := func(format string, args ...any) {
		text.WriteString(diag.Printable(fmt.Sprintf(format, args...)) + "\n")
	}
	for i, f := range r.Findings {
		line("%s: %s", f.Kind, f.Sentence())
		line("  see       %s: %s", f.At, f.Clue)
		if len(f.Also) > 0 {
			line("  also in   %s", strings.Join(f.Also[:min(len(f.Also), listed)], ", ")+more(len(f.Also)-listed))
		}
		line("  scenario  %s", paths[i])
		line("")
	}
	var hunted []string
	for _, sort := range []string{Role, Monster, Schedule} {
		if n := r.count(sort); n > 0 {
			hunted = append(hunted, prose.Count(n, sort))
		}
	}
	summary := prose.Count(len(r.Findings), "finding") + " in " + prose.Count(r.Trials, "trial")
	if hunted != nil {
		summary += " of " + strings.Join(hunted, ", ")
	}
	if r.Interrupted {
		summary += ", interrupted"
	}
	line("%s", summary)
	_, err := io.WriteString(to, text.String())
	return err
}

func (r *Report) count(sort string) (n int) {
	for _, s := range r.Hunted {
		if s.Sort == sort {
			n++
		}
	}
	return n
}

// WriteJSON is [Report.WriteText] for programs.
func (r *Report) WriteJSON(to io.Writer, paths []string) error {
	type finding struct {
		Flaw     string   `json:"flaw"`
		Sort     string   `json:"sort"`
		ID       string   `json:"id"`
		Also     []string `json:"also"`
		Message  string   `json:"message"`
		State    string   `json:"state,omitempty"`
		Attack   string   `json:"attack,omitempty"`
		Ability  string   `json:"ability,omitempty"`
		Block    string   `json:"block,omitempty"`
		File     string   `json:"file"`
		Line     int      `json:"line"`
		Column   int      `json:"column"`
		Clue     string   `json:"clue"`
		Scenario string   `json:"scenario"`
	}
	findings := []finding{}
	for i, f := range r.Findings {
		line, column := f.At.Position()
		findings = append(findings, finding{string(f.Kind), f.Sort, f.ID, append([]string{}, f.Also...), f.Sentence(),
			f.State, f.Attack, f.Ability, f.Block, f.At.Path(), line, column, f.Clue, paths[i]})
	}
	e := json.NewEncoder(to)
	e.SetIndent("", "  ")
	return e.Encode(struct {
		Roles       int       `json:"roles"`
		Monsters    int       `json:"monsters"`
		Schedules   int       `json:"schedules"`
		Trials      int       `json:"trials"`
		Interrupted bool      `json:"interrupted"`
		Findings    []finding `json:"findings"`
	}{r.count(Role), r.count(Monster), r.count(Schedule), r.Trials, r.Interrupted, findings})
}
