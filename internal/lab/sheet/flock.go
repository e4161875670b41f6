package sheet

import (
	"fmt"
	"io"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/world"
)

// WriteFlock prints the odds of each size that a flock file can draw.
func WriteFlock(to io.Writer, f *world.FlockRule) error {
	const listed = 30 // a wider range is one row
	var text strings.Builder
	fmt.Fprintf(&text, "%s  Flock\n\nSize, with the leader\n", diag.Printable(f.Name))
	weights, total, sum := f.Weights, 0.0, 0.0
	if sizes := f.MaxSize - f.MinSize + 1; weights == nil && sizes > listed {
		fmt.Fprintf(&text, "  %d to %d, each 1 in %d\n", f.MinSize, f.MaxSize, sizes)
		total, sum = 2, float64(f.MinSize+f.MaxSize)
	} else if weights == nil {
		for range sizes {
			weights = append(weights, 1)
		}
	}
	for i, w := range weights {
		total, sum = total+w, sum+float64(w*float64(f.MinSize+i))
	}
	for i, w := range weights {
		row := fmt.Sprintf("%5d  %5.1f%%  %s", f.MinSize+i, 100*w/total, strings.Repeat("#", int(40*w/total)))
		fmt.Fprintln(&text, strings.TrimRight(row, " "))
	}
	fmt.Fprintf(&text, "\nOn average %.2f.\n", sum/total)
	if f.MaxGrowSize <= f.MinSize {
		fmt.Fprintf(&text, "Its MaxGrowSize of %d leaves no room for more.\n", f.MaxGrowSize)
	} else if f.Grows {
		fmt.Fprintf(&text, "It takes joiners up to %d, and breeds up to that where flocks grow.\n", f.MaxGrowSize)
	} else {
		fmt.Fprintf(&text, "It takes joiners up to %d, and does not breed.\n", f.MaxGrowSize)
	}
	_, err := io.WriteString(to, text.String())
	return err
}
