package scenario

import (
	"fmt"
	"strings"

	"github.com/throng/throng/internal/clock"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/world"
)

// patrol is one entry of Paths.
type patrol struct {
	jsondoc.Source
	Name   string  `doc:"What roles know it by."`
	Points []point `check:"required" doc:"Its places, in order."`
}

type point struct{ stop }

type stop struct {
	At     place         `check:"required" doc:"The place."`
	Pause  clock.Seconds `doc:"How long to wait there."`
	LookAt *place        `doc:"Where to look meanwhile."`
}

// DecodeJSON also takes the place alone.
func (p *point) DecodeJSON(v *jsondoc.Value, log *diag.Log) {
	entry := *v
	if entry.Key = "an entry of Points"; v.Kind == jsondoc.Array {
		p.At.DecodeJSON(&entry, log)
	} else {
		jsondoc.Decode(&entry, &p.stop, log, diag.Error)
	}
}

func (s *Scenario) checkPaths(log *diag.Log) {
	taken := map[string]diag.Span{}
	for _, p := range s.Paths {
		if p.Has("Points") && len(p.Points) == 0 {
			log.Error(diag.BadValue, p.Span("Points"), "a path needs a point")
		}
		if first, twice := taken[strings.ToLower(p.Name)]; twice && p.Name != "" {
			log.Error(diag.DuplicateID, p.Span("Name"), "two paths are called %q", p.Name).Note(first, "here is the other")
		}
		taken[strings.ToLower(p.Name)] = p.Span("Name")
	}
}

func (s *Scenario) layPaths(w *engine.World) error {
	for _, p := range s.Paths {
		in := world.Patrol{Name: p.Name}
		for _, point := range p.Points {
			at := point.At.vector()
			in.Stops = append(in.Stops, world.Stop{At: at, Pause: float64(point.Pause), Facing: facing(at, point.LookAt)})
		}
		if err := w.Apply(in); err != nil {
			return fmt.Errorf("%s: %w", p.Span("Points"), err)
		}
	}
	return nil
}
