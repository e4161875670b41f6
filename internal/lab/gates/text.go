package gates

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/prose"
)

var (
	words   = map[Status]string{Passed: "passed", Awaiting: "sign-off", Missing: "missing", Failed: "FAILED"}
	colours = map[Status]string{Passed: "32", Awaiting: "33", Missing: "90", Failed: "31"}
)

// detailed is the most rows for which every check is listed.
const detailed = 3

// WriteText prints the tables, and then why cells have failed. For a few rows it lists every check.
func WriteText(w io.Writer, r *Report, colour bool) error {
	var out strings.Builder
	// Escapes of one length in every cell of a column keep it straight.
	paint := func(code, text string) string {
		if colour {
			return "\x1b[" + code + "m" + text + "\x1b[0m"
		}
		return text
	}
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	say := func(format string, args ...any) { _, _ = fmt.Fprintf(table, format, args...) } // a Builder cannot fail
	for i, rows := range [][]Row{r.Monsters, r.Townsfolk} {
		if len(rows) == 0 {
			continue
		}
		say("%s", []string{"monster", "townsperson"}[i])
		for _, cell := range rows[0].Cells {
			say("\t%s", paint("01", cell.Stage))
		}
		for _, row := range rows {
			say("\n%s", diag.Printable(row.ID))
			for _, cell := range row.Cells {
				word := words[cell.Status]
				if cell.Blockout {
					word += " (blockout)"
				}
				say("\t%s", paint(colours[cell.Status], word))
			}
		}
		say("\n\n")
	}
	all := slices.Concat(r.Monsters, r.Townsfolk)
	for _, row := range all {
		heading := diag.Printable(row.ID) + "\n"
		for _, cell := range row.Cells {
			stage := cell.Stage
			for _, c := range cell.Checks {
				if len(all) <= detailed || c.Status == Failed {
					say("%s  %s\t%s\t%s\n", heading, stage, paint(colours[c.Status], words[c.Status]), diag.Printable(c.Text))
					heading, stage = "", ""
				}
			}
		}
		if heading == "" {
			say("\n")
		}
	}
	if len(r.Faults) > 0 {
		say("The packs have %s, which may hide rows; 'throng check' shows them. The first:\n  %s\n\n", prose.Count(len(r.Faults), "error"), diag.Printable(r.Faults[0]))
	}
	say("%s.\n", r.headline())
	if len(all) > detailed && r.Totals.Missing+r.Totals.Awaiting > 0 {
		say("Name a monster or a townsperson to see what is missing, and what to sign.\n")
	}
	_ = table.Flush()
	_, err := io.WriteString(w, out.String())
	return err
}

func (r *Report) headline() string {
	all := slices.Concat(r.Monsters, r.Townsfolk)
	placeholders := ""
	if n := r.Blockouts(); n > 0 {
		placeholders = fmt.Sprintf(", and %d still with a blockout", n)
	}
	return fmt.Sprintf("%d of %d ready to ship%s. Stages: %v", ready(all), len(all), placeholders, r.Totals)
}

func ready(rows []Row) (sum int) {
	for _, row := range rows {
		if row.Status == Passed {
			sum++
		}
	}
	return sum
}

// WriteMeasures prints those of one model.
func WriteMeasures(w io.Writer, m Measures) error {
	text := fmt.Sprintf("triangles           %d\nopen edges          %d\nnon-manifold edges  %d\njoints              %d\nclips               %d\n",
		m.Triangles, m.OpenEdges, m.NonManifoldEdges, m.Joints, len(m.Clips))
	var clips strings.Builder
	for _, name := range slices.Sorted(maps.Keys(m.Clips)) {
		fmt.Fprintf(&clips, "  %7.3f s  %s\n", m.Clips[name], diag.Printable(name))
	}
	_, err := io.WriteString(w, text+clips.String())
	return err
}
