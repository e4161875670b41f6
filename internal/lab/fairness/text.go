package fairness

import (
	"fmt"
	"io"
	"math"
	"strings"
	"text/tabwriter"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/prose"
)

// milliseconds never shows a margin below 0 as 0.
func milliseconds(margin Number) string {
	switch {
	case !margin.finite():
		return "no way out"
	case margin < 0:
		return fmt.Sprintf("%.0f ms", min(-1, math.Round(float64(margin))))
	}
	return fmt.Sprintf("%+.0f ms", margin)
}

func (p Point) String() string {
	return strings.ReplaceAll(fmt.Sprintf("(%.1f, %.0f, %.1f)", p[0], p[1], p[2]), "-0.0", "0.0")
}

func (o *Options) String() string {
	return fmt.Sprintf("round trip %v, reaction %v, speed %v blocks a second", o.RoundTrip, o.Reaction, o.Speed)
}

// where says where the player starts.
func (c *Case) where() string {
	if !c.trial.ground.open() {
		return fmt.Sprintf("at %v, with the mark at %v", c.Start, c.Mark)
	}
	switch out := c.scene.start.Flat().Len(); {
	case out < 0.05:
		return "at the centre"
	case c.With == "" && c.trial.ability.Figure.Inner == 0:
		return fmt.Sprintf("%.1f blocks ahead", out)
	default:
		return fmt.Sprintf("%.1f blocks out", out)
	}
}

func (c *Case) story() string {
	text := c.where()
	if c.Distance.finite() {
		text += fmt.Sprintf(", %.1f to run", c.Distance)
	}
	if c.WaitMs >= 1 {
		text += fmt.Sprintf(" and %.0f ms to wait", c.WaitMs)
	}
	if c.With != "" {
		text += "; " + c.With
	}
	return text
}

func verdict(ok bool, bad string) string {
	if ok {
		return "ok"
	}
	return bad
}

// WriteText prints a table of all abilities, then the checks of each boss, then the totals.
func WriteText(w io.Writer, reports []*Report, o Options) error {
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	row := func(cells ...string) {
		for i := range cells {
			cells[i] = diag.Printable(cells[i])
		}
		_, _ = io.WriteString(table, strings.Join(cells, "\t")+"\n") // it writes to memory
	}
	row("Escape margins at " + o.String())
	row()
	row("", "monster", "ability", "shape", "telegraphS", "fair from", "alone", "walls", "overlaps", "worst start")
	abilities, unfair, failed := 0, 0, 0
	for _, r := range reports {
		for _, a := range r.Abilities {
			cells := []string{verdict(a.Fair, "UNFAIR"), r.Monster, a.ID, a.Shape, fmt.Sprint(a.TelegraphS), "never", "-", "-", "-", a.Worst().story()}
			if a.FairTelegraphS.finite() {
				cells[5] = fmt.Sprint(a.FairTelegraphS)
			}
			for i, c := range []*Case{a.Alone, a.Walls, a.Overlaps} {
				if c != nil {
					cells[6+i] = milliseconds(c.MarginMs)
				}
			}
			row(cells...)
			if abilities++; !a.Fair {
				unfair++
			}
		}
	}
	for _, r := range reports {
		for i, checks := range [][]Check{r.Layout, r.Readability} {
			if len(checks) > 0 {
				row()
				row(r.Monster + [...]string{": arena layout", ": readability"}[i])
			}
			for _, c := range checks {
				if c.At != nil {
					c.Text += ", at " + c.At.String()
				}
				if row(verdict(c.OK, "FAILED"), c.ID, c.Text); !c.OK {
					failed++
				}
			}
		}
	}
	total := fmt.Sprintf("%d of %d abilities are fair", abilities-unfair, abilities)
	if failed > 0 {
		total += "; " + prose.Count(failed, "check") + " failed"
	}
	row()
	row(total + ".")
	_ = table.Flush() // likewise
	_, err := io.WriteString(w, out.String())
	return err
}
