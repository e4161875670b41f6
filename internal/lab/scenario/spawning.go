package scenario

import (
	"cmp"
	"strconv"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/prose"
	"github.com/throng/throng/internal/spawn"
)

// spawning is what brings NPCs that the scenario does not list.
type spawning struct {
	jsondoc.Source
	Environment jsondoc.Name `doc:"That of every place outside the areas."`
	Areas       []struct {
		Environment jsondoc.Name `check:"required" doc:"An empty one is barren."`
		From        place        `check:"required" doc:"One corner."`
		To          place        `check:"required" doc:"The other."`
	} `doc:"Boxes with an environment of their own. Later ones win."`
	MoonPhase     int     `check:"min=0,max=4" doc:"From 0 to 4."`
	MaxNPCs       int     `check:"min=1,max=5000000" doc:"The most that world rules keep alive. Default: 500."`
	MaxNearPlayer int     `check:"min=1,max=5000000" doc:"And near one player. Default: 20."`
	MinDistance   float64 `check:"above=0,max=100000" doc:"The nearest to a player that they appear. Default: 24."`
	MaxDistance   float64 `check:"above=0,max=100000" doc:"The farthest. Default: 64."`
	Beacons       []struct {
		Beacon jsondoc.Name `check:"required" refers:"spawn beacon" doc:"Its file."`
		At     place        `doc:"Its place."`
		Manual bool         `doc:"It waits for a trigger."`
	} `doc:"Beacons that stand from the start."`
	Markers []struct {
		Marker jsondoc.Name `check:"required" refers:"spawn marker" doc:"Its file."`
		At     place        `doc:"Its place."`
	} `doc:"Markers that stand from the start."`
	Suppressors []struct {
		Suppression jsondoc.Name `check:"required" refers:"spawn suppression" doc:"Its file."`
		At          place        `doc:"Its place."`
	} `doc:"Places near which spawning is held back."`

	steps []func(*spawn.Spawner) error // that set a run up
}

// link looks up the files that the keys name, and reports whether they all load.
func (g *spawning) link(c *content.Content) bool {
	var failure error
	add := func(err error, step func(*spawn.Spawner) error) {
		failure, g.steps = cmp.Or(failure, err), append(g.steps, step)
	}
	environment := func(name jsondoc.Name, corners [2]geom.Cell) {
		e, err := c.Environment(name.Text)
		add(err, func(s *spawn.Spawner) error { s.SetEnvironment(e, corners); return nil })
	}
	if g.Has("Environment") {
		environment(g.Environment, spawn.Everywhere)
	}
	for _, a := range g.Areas {
		environment(a.Environment, [2]geom.Cell{a.From.vector().Cell(), a.To.vector().Cell()})
	}
	for _, p := range g.Beacons {
		b, err := c.Beacon(p.Beacon)
		add(err, func(s *spawn.Spawner) error { return s.AddBeacon(b, p.At.vector(), p.Manual) })
	}
	for _, p := range g.Markers {
		m, err := c.Marker(p.Marker)
		add(err, func(s *spawn.Spawner) error { return s.AddMarker(m, p.At.vector()) })
	}
	for _, p := range g.Suppressors {
		file, err := c.Suppression(p.Suppression)
		add(err, func(s *spawn.Spawner) error { return s.AddSuppressor(file, p.At.vector()) })
	}
	var known []string
	if g.isNatural() {
		known = c.Environments()
		add(nil, func(s *spawn.Spawner) error { return s.Start(g.natural()) })
	}
	return c.Report(func(log *diag.Log) { g.check(known, log) }) && failure == nil
}

func (g *spawning) isNatural() bool { return g.Has("Environment") || len(g.Areas) > 0 }

func (g *spawning) natural() spawn.Natural {
	return spawn.Natural{Most: g.MaxNPCs, MostNear: g.MaxNearPlayer, MinDistance: g.MinDistance, MaxDistance: g.MaxDistance}
}

func (g *spawning) check(environments []string, log *diag.Log) {
	names := []jsondoc.Name{g.Environment}
	for _, a := range g.Areas {
		names = append(names, a.Environment)
	}
	for _, name := range names {
		if name.Text != "" && !prose.Has(environments, name.Text) {
			log.Error(diag.BadValue, name.Span, "no world rule or beacon lists the environment %q", name.Text).Suggest(name.Text, environments)
		}
	}
	if _, err := g.natural().Complete(); err != nil {
		log.Error(diag.BadValue, g.Span("MinDistance"), "MinDistance must be below MaxDistance")
	}
	for _, key := range []string{"MaxNPCs", "MaxNearPlayer", "MinDistance", "MaxDistance"} {
		if g.Has(key) && !g.isNatural() {
			log.Warn(diag.IgnoredKey, g.Span(key), "%s does nothing without an Environment or Areas", key)
		}
	}
}

func (s *Scenario) startSpawning(w *engine.World) error {
	w.Spawner.Growth = *cmp.Or(s.FlockGrowth, &w.Spawner.Growth)
	err := w.Spawner.SetMoonPhase(s.Spawning.MoonPhase)
	for _, step := range s.Spawning.steps {
		err = cmp.Or(err, step(w.Spawner))
	}
	return err
}

var spawnVerbs = []*verb{{name: "SetMoonPhase", needs: "To", to: func(s *step) any { return &s.phase },
	check: func(_ *Scenario, st *step, log *diag.Log) {
		if st.phase < 0 || st.phase >= spawn.MoonPhases {
			log.Error(diag.BadValue, st.Span("To"), "a phase of the moon is from 0 to %d", spawn.MoonPhases-1)
		}
	},
	act:   func(s *step, w *engine.World) error { return w.Feed(engine.SetMoonPhase{Phase: s.phase}) },
	words: func(s *step) string { return "the moon turns to phase " + strconv.Itoa(s.phase) }}}
