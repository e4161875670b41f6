package sheet

import (
	"fmt"
	"io"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/mind/role"
)

// WriteCoverage prints the states and the instructions that were not reached, and totals.
func WriteCoverage(to io.Writer, spots []role.Spot) error {
	var text strings.Builder
	var totals []string
	for _, noun := range [...]string{"States", "Instructions"} {
		all, missed := 0, 0
		for _, s := range spots {
			if s.State != (noun == "States") {
				continue
			}
			if all++; s.Reached {
				continue
			}
			if missed++; missed == 1 {
				fmt.Fprintf(&text, "\n%s that no scenario reached\n", noun)
			}
			line, _ := s.At.Position()
			if s.State {
				s.Name += " of " + s.Of
			}
			fmt.Fprintf(&text, "  %s:%d: %s\n", diag.Printable(s.At.Path()), line, diag.Printable(brief(s.Name)))
		}
		total := fmt.Sprintf("%d of %d %s", all-missed, all, strings.ToLower(noun))
		if all > 0 {
			total += fmt.Sprintf(" (%d%%)", 100*(all-missed)/all)
		}
		totals = append(totals, total)
	}
	_, err := fmt.Fprintf(to, "%s\nreached %s\n", &text, strings.Join(totals, " and "))
	return err
}
