package timeline

import (
	"fmt"

	"github.com/throng/throng/internal/trace"
)

// Plan returns the whole day, block by block. All but the one that is due are untested.
func (m *Moment) Plan() (steps []*trace.Step) {
	for _, s := range m.day.Segments {
		steps = append(steps, &trace.Step{Kind: trace.Block, Name: s.Block, Outcome: trace.Untested, Source: s.Why.Source.traced(),
			Says: fmt.Sprintf("%s to %s at %s", s.Start.Clock, s.End.Clock, s.Location)})
	}
	steps[m.day.Current.Segment] = m.Due()
	return steps
}
