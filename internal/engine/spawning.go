package engine

import (
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/spawn"
)

// StartSpawning has the packs' world rules spawn NPCs around players. The environment, which may be empty, is that of every place.
func (w *World) StartSpawning(settings spawn.Natural, environment string) error {
	if err := w.Spawner.Start(settings); err != nil {
		return err
	}
	return SetEnvironment{environment, spawn.Everywhere[0], spawn.Everywhere[1]}.feed(w)
}

// SetEnvironment names the environment of every cell between two corners.
type SetEnvironment struct {
	Environment string
	From, To    geom.Cell
}

func (in SetEnvironment) feed(w *World) error {
	e, err := w.Content.Environment(in.Environment)
	if err == nil {
		w.Spawner.SetEnvironment(e, [2]geom.Cell{in.From, in.To})
	}
	return err
}

// SetMoonPhase changes the phase of the moon.
type SetMoonPhase struct{ Phase int }

func (in SetMoonPhase) feed(w *World) error { return w.Spawner.SetMoonPhase(in.Phase) }

// AddBeacon places a spawn beacon.
type AddBeacon struct {
	Beacon string
	At     geom.Vec3
	Manual bool
}

func (in AddBeacon) feed(w *World) error {
	b, err := w.Content.Beacon(jsondoc.Name{Text: in.Beacon})
	if err != nil {
		return err
	}
	return w.Spawner.AddBeacon(b, in.At, in.Manual)
}

// AddMarker places a spawn marker.
type AddMarker struct {
	Marker string
	At     geom.Vec3
}

func (in AddMarker) feed(w *World) error {
	m, err := w.Content.Marker(jsondoc.Name{Text: in.Marker})
	if err != nil {
		return err
	}
	return w.Spawner.AddMarker(m, in.At)
}

// AddSuppressor keeps NPCs from spawning near a place.
type AddSuppressor struct {
	Suppression string
	At          geom.Vec3
}

func (in AddSuppressor) feed(w *World) error {
	s, err := w.Content.Suppression(jsondoc.Name{Text: in.Suppression})
	if err != nil {
		return err
	}
	return w.Spawner.AddSuppressor(s, in.At)
}

// RemoveSpawners takes away the beacons, markers and suppressors within a radius of a place.
type RemoveSpawners struct {
	At     geom.Vec3
	Radius float64
}

func (in RemoveSpawners) feed(w *World) error { return w.Spawner.Remove(in.At, in.Radius) }
