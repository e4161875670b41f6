package sheet

import (
	"fmt"
	"io"

	"github.com/throng/throng/internal/crowd"
)

// WriteCrowd prints a crowd's values, with where each came from, and how long its trips are.
func WriteCrowd(to io.Writer, c *crowd.Crowd, dayLength float64) error {
	span := func(format string, least, most float64) string {
		if text := fmt.Sprintf(format, least); text == fmt.Sprintf(format, most) {
			return text
		}
		return fmt.Sprintf(format+" to "+format, least, most)
	}
	w := scheduleSheet{rows: new(rows)}
	w.title("Attributes")
	w.given(1, c.Source, "Map", "HostTerrain")
	w.value(1, c.Source, "Route", c.Route)
	w.given(1, c.Source, "Width", "BothWays", "Count", "Spacing", "StartTime", "EndTime", "Days", "Seasons", "Seed")
	w.value(1, c.Source, "Speed", span("%v", c.Slowest, c.Fastest))

	blocks, seconds := c.Trip()
	from, minutes := Origin{At: c.Source.Span("Points")}, 24*60/dayLength
	w.title("A trip, with its halts")
	w.add(1, "Blocks", span("%.0f", blocks[0], blocks[1]), from)
	w.add(1, "Seconds", span("%.0f", seconds[0], seconds[1]), from)
	w.add(1, "Game minutes", span("%.0f", seconds[0]*minutes, seconds[1]*minutes), from)

	key := "Looks"
	if c.Caravan {
		key = "Caravan"
	}
	w.title(key)
	for _, l := range c.Looks {
		w.add(1, l.Name, fmt.Sprintf("%s, %v blocks; %s, %v s", l.Walk, l.Stride, l.Idle, l.IdleSeconds), Origin{At: l.At})
	}
	return writeRows(to, c.ID, "Crowd", c.Source, *w.rows)
}
