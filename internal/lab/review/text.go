package review

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/prose"
)

const (
	textWidth   = 100
	mostPrinted = 20 // reasons of one line
	indent      = "                 "
)

// WriteJSON prints the report as it is.
func (report *Report) WriteJSON(to io.Writer) error {
	encoder := json.NewEncoder(to)
	encoder.SetIndent("", "  ")
	return encoder.Encode(report)
}

// WriteText prints the ten lines, for all of the report's schedules together.
func (report *Report) WriteText(to io.Writer) error {
	var text strings.Builder
	// flow sets some pieces on as few lines as they fit.
	flow := func(head, next string, pieces []string) {
		line := head
		for i, piece := range pieces {
			if i > 0 && len(line)+len(piece) > textWidth {
				text.WriteString(diag.Printable(strings.TrimRight(line, " ")) + "\n")
				line = next
			}
			line += piece
		}
		text.WriteString(diag.Printable(line) + "\n")
	}
	words := func(s string) []string { return strings.SplitAfter(s, " ") }
	reasons := func(list []Reason) {
		for _, r := range list[:min(len(list), mostPrinted)] {
			flow(indent, indent+"  ", words(fmt.Sprintf("%s:%d: %s: %s [%s]", r.File, r.Line, r.Severity, r.Message, r.Code)))
		}
		if len(list) > mostPrinted {
			fmt.Fprintf(&text, "%sand %d more, which --format json lists\n", indent, len(list)-mostPrinted)
		}
	}
	subject := fmt.Sprint(len(report.Schedules), " schedules")
	if len(report.Schedules) == 1 {
		subject = fmt.Sprintf("%s (%s)", report.Schedules[0].Schedule, report.Schedules[0].NPC)
	}
	flow("", "", words("Review of "+subject))
	flow("", "", words(fmt.Sprintf("The files are checked on the whole calendar. The day that is run is %s: %s, seed %d.", report.Date, report.Weather, report.Seed)))
	tally := map[string]int{}
	for i, line := range report.Lines {
		tally[line.Verdict]++
		fmt.Fprintf(&text, "\n%2d  %-11s  %s\n", i+1, map[string]string{Passed: "passed", Failed: "FAILED", NotChecked: "not checked"}[line.Verdict], line.Title)
		if line.Evidence != "" {
			flow(indent, indent, strings.SplitAfter(line.Evidence, "; "))
		}
		reasons(line.Reasons)
		for _, part := range line.Unchecked {
			flow(indent, indent+"  ", words("not checked: "+part))
		}
	}
	if len(report.Other) > 0 {
		text.WriteString("\nOther faults\n")
		reasons(report.Other)
	}
	var failing []string
	for _, r := range report.Schedules {
		if !r.Passed {
			failing = append(failing, r.Schedule)
		}
	}
	verdict := "The review passes."
	if len(report.Schedules) > 1 && failing != nil {
		verdict = "The review fails for " + prose.Few(failing, mostNamed) + "."
	} else if !report.Passed {
		verdict = "The review fails."
	}
	text.WriteString("\n")
	flow("", "", words(fmt.Sprintf("%d passed, %d failed, %d not checked. %s", tally[Passed], tally[Failed], tally[NotChecked], verdict)))
	_, err := io.WriteString(to, text.String())
	return err
}
