// Package sheet writes what a role resolves to, for people.
package sheet

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/prose"
	"github.com/throng/throng/internal/world"
)

// WriteText prints a described role's values, with where each was set, and its changes of state.
func WriteText(to io.Writer, r *role.Role) error {
	d, species := r.Description, r.Species[0]
	table := tabwriter.NewWriter(to, 0, 0, 2, ' ', 0)
	row := func(cells ...string) {
		for i := range cells {
			cells[i] = diag.Printable(cells[i])
		}
		_, _ = fmt.Fprintln(table, strings.Join(cells, "\t")) // Flush returns the error
	}
	for i, file := range d.Chain {
		row([]string{"", "from "}[min(i, 1)]+file.ID, file.Type, file.Path())
	}
	for _, r := range RoleRows(d) {
		if r.Depth == 0 {
			row()
			row(r.Key)
		} else {
			row("  "+r.Key, brief(r.Value), place(r.At))
		}
	}

	row()
	row(fmt.Sprintf("Body: %s wide, %s tall, eyes at %s", jsondoc.FormatNumber(species.Shape.Width),
		jsondoc.FormatNumber(species.Shape.Height), jsondoc.FormatNumber(species.Shape.EyeHeight)))
	row()
	row("States, starting in " + d.Start)
	for _, c := range byOrigin(d) {
		row("  "+cmp.Or(c.From, "(any)"), "-> "+c.To, brief(c.When), place(c.At))
	}
	if len(species.Approximations) > 0 {
		row()
		row("Approximated in a run")
	}
	for _, text := range species.Approximations {
		row("  " + text)
	}
	return table.Flush()
}

// place names a file by its id alone, which is unique among the roles.
func place(s diag.Span) string {
	line, _ := s.Position()
	return fmt.Sprintf("%s:%d", filepath.Base(s.Path()), line)
}

func brief(text string) string { return prose.Shorten(text, 200) }

// byOrigin returns the changes, each once, with those from one main state together.
func byOrigin(d *role.Description) (list []role.Change) {
	first, seen := map[string]int{}, map[role.Change]bool{}
	for i, c := range d.Changes {
		if _, known := first[world.MainState(c.From)]; !known {
			first[world.MainState(c.From)] = i
		}
		if !seen[c] {
			seen[c], list = true, append(list, c)
		}
	}
	slices.SortStableFunc(list, func(a, b role.Change) int {
		return cmp.Compare(first[world.MainState(a.From)], first[world.MainState(b.From)])
	})
	return list
}

// WriteMermaid prints the changes between a role's main states as a Mermaid state diagram.
func WriteMermaid(to io.Writer, d *role.Description) error {
	var text strings.Builder
	text.WriteString("stateDiagram-v2\n")
	ids := map[string]string{}
	id := func(state string) string {
		main := world.MainState(state)
		if ids[main] == "" {
			ids[main] = fmt.Sprint("s", len(ids))
			fmt.Fprintf(&text, "    state \"%s\" as %s\n", escape(cmp.Or(main, "(any state)")), ids[main])
		}
		return ids[main]
	}
	arrows, causes := []string{"[*] --> " + id(d.Start)}, map[string][]string{}
	for _, c := range byOrigin(d) {
		arrow := id(c.From) + " --> " + id(c.To)
		if world.MainState(c.From) == world.MainState(c.To) {
			continue
		}
		if causes[arrow] == nil {
			arrows, causes[arrow] = append(arrows, arrow), []string{}
		}
		if when := escape(c.When); when != "" && !slices.Contains(causes[arrow], when) {
			causes[arrow] = append(causes[arrow], when)
		}
	}
	for _, state := range d.States {
		id(state)
	}
	for _, arrow := range arrows {
		fmt.Fprintf(&text, "    %s\n", strings.TrimSuffix(arrow+": "+strings.Join(causes[arrow], "<br>"), ": "))
	}
	_, err := io.WriteString(to, text.String())
	return err
}

// escape writes all but plain characters as Mermaid's entity codes, so that a name stays text.
func escape(name string) string {
	var text strings.Builder
	for _, r := range name {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" _()", r) {
			text.WriteRune(r)
		} else {
			fmt.Fprintf(&text, "#%d;", r)
		}
	}
	return text.String()
}
