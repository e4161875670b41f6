package scenario

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/prose"
)

// WriteSummary prints, for people, who did what in a run.
func (r *Result) WriteSummary(to io.Writer) error {
	var text strings.Builder
	s, end := r.Scenario, ""
	if r.Interrupted {
		end = ", interrupted"
	}
	if r.began.tick > 0 {
		end = ", resumed at " + formatSeconds(r.run.seconds(r.began.tick)) + end
	}
	fmt.Fprintf(&text, "%s: %s from %s, seed %d%s\n", s.Name, formatSeconds(r.Seconds), r.began.words, r.Seed, end)
	if s.Description != "" {
		fmt.Fprintln(&text, s.Description)
	}
	section(&text, "What happened, the first time of each", r.story.timeline())
	section(&text, "", r.story.table())
	section(&text, "", r.story.monsters())
	section(&text, "", r.story.players())
	section(&text, "", r.story.days())
	section(&text, "Quests", r.quests)
	section(&text, "Faults", r.Faults[:min(len(r.Faults), storyLines)])
	section(&text, "Skipped", r.Skipped)
	var verdicts []string
	for _, v := range r.Verdicts {
		steps := strings.ReplaceAll(v.Expected, then, "\n  \tthen ")
		verdicts = append(verdicts, map[bool]string{true: "met", false: "NOT MET"}[v.Met]+"\t"+steps)
	}
	section(&text, "Expected", verdicts)
	section(&text, "Approximated", r.approximations())
	fmt.Fprintf(&text, "\nWorld hash %s\n", r.Hash)
	return writeLines(to, text.String())
}

func (r *Result) approximations() (approximations []string) {
	for _, a := range r.Approximations {
		approximations = append(approximations, fmt.Sprintf("%s (%s)", a.Text, prose.First(a.Roles, 4)))
	}
	return approximations
}

// Caveats returns what a reader of the events alone should know too.
func (r *Result) Caveats() []string { return slices.Concat(r.Skipped, r.approximations()) }

// section adds rows, whose cells are parted by tabs, under a title.
func section(text *strings.Builder, title string, rows []string) {
	if len(rows) == 0 {
		return
	}
	indent := ""
	if fmt.Fprintln(text); title != "" {
		fmt.Fprintln(text, title)
		indent = "  "
	}
	table := tabwriter.NewWriter(text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		fmt.Fprintln(table, indent+row)
	}
	_ = table.Flush() // a Builder cannot fail
}

// writeLines keeps names and messages from commanding the terminal.
func writeLines(to io.Writer, text string) error {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = diag.Printable(strings.TrimRight(line, " "))
	}
	_, err := io.WriteString(to, strings.Join(lines, "\n"))
	return err
}

func (s *story) timeline() (rows []string) {
	for _, m := range s.moments {
		if m.bodies > 1 {
			m.what += fmt.Sprintf(", with %d more", m.bodies-1)
		}
		rows = append(rows, fmt.Sprintf("%s\t%s\t%s", formatTick(float64(m.tick)/s.rate), m.who, m.what))
	}
	if s.untold > 0 {
		rows = append(rows, fmt.Sprintf("and %d more: --events gives every event", s.untold))
	}
	return rows
}

func (s *story) table() []string {
	rows := []string{"Who\tRole\tAlive\tHits dealt\tHits taken\tTime in each state"}
	for _, p := range s.parts {
		if p.day == nil || p.roles != nil || p.taken.count > 0 {
			rows = append(rows, fmt.Sprintf("%s\t%s\t%d of %d\t%s\t%s\t%s",
				p.name, strings.Join(p.roles, ", "), p.alive, p.size, p.dealt, p.taken, shares(p.ticks, len(p.ticks))))
		}
	}
	if len(rows) == 1 {
		return nil
	}
	return rows
}

func (b blows) String() string {
	if b.count == 0 {
		return "-"
	}
	return fmt.Sprintf("%d for %s", b.count, prose.Round(b.damage, 1))
}

// shares words how some time was spent, the longest first.
func shares(spent map[string]int64, most int) string {
	var total int64
	for _, ticks := range spent {
		total += ticks
	}
	if total == 0 {
		return ""
	}
	states := slices.SortedFunc(maps.Keys(spent), func(a, b string) int { return cmp.Or(cmp.Compare(spent[b], spent[a]), cmp.Compare(a, b)) })
	for i, state := range states {
		if share := 100 * float64(spent[state]) / float64(total); share < 1 {
			states[i] += " <1%"
		} else {
			states[i] += fmt.Sprintf(" %.0f%%", share)
		}
	}
	return strings.Join(prose.Cut(states, most), ", ")
}
