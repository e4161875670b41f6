package throng

import (
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/spawn"
)

// Spawning is the settings by which the packs' world rules spawn NPCs around players. The zero Spawning works.
type Spawning struct {
	// Environment is that of every place that [SetEnvironment] has not named. Default: none, where nothing spawns.
	Environment string
	// MaxNPCs caps the NPCs of world rules, and MaxNearPlayer those within MaxDistance of one player. Defaults: 500 and 20.
	MaxNPCs, MaxNearPlayer int
	// NPCs appear between these distances from a player. Defaults: 24 and 64 blocks.
	MinDistance, MaxDistance float64
}

func (s *Spawning) start(w *engine.World) error {
	if err := w.Spawner.Start(spawn.Natural{Most: s.MaxNPCs, MostNear: s.MaxNearPlayer, MinDistance: s.MinDistance, MaxDistance: s.MaxDistance}); err != nil {
		return err
	}
	return SetEnvironment{s.Environment, Cell(spawn.Everywhere[0]), Cell(spawn.Everywhere[1])}.feed(w)
}

// SetEnvironment names the environment of every cell between two corners, both
// included. It matters only with [Config.Spawning]. Nothing spawns in one that no spawn file lists.
type SetEnvironment struct {
	Environment string
	From, To    Cell
}

func (in SetEnvironment) feed(w *engine.World) error {
	e, err := w.Content.Environment(in.Environment)
	if err == nil {
		w.Spawner.SetEnvironment(e, [2]geom.Cell{geom.Cell(in.From), geom.Cell(in.To)})
	}
	return public(err)
}

// SetMoonPhase sets the phase of the moon, from 0 to 4. It starts as 0, and advances at each midnight.
type SetMoonPhase struct{ Phase int }

func (in SetMoonPhase) feed(w *engine.World) error { return w.Spawner.SetMoonPhase(in.Phase) }

// AddBeacon places a spawn beacon, which spawns NPCs near the players who come close.
type AddBeacon struct {
	Beacon string // the id of its file
	At     Vec3
	Manual bool // it waits for a role's TriggerSpawnBeacon
}

func (in AddBeacon) feed(w *engine.World) error {
	b, err := w.Content.Beacon(jsondoc.Name{Text: in.Beacon})
	if err != nil {
		return public(err)
	}
	return w.Spawner.AddBeacon(b, geom.Vec3(in.At), in.Manual)
}

// AddMarker places a spawn marker, which spawns an NPC there, and another some time after each dies.
type AddMarker struct {
	Marker string // the id of its file
	At     Vec3
}

func (in AddMarker) feed(w *engine.World) error {
	m, err := w.Content.Marker(jsondoc.Name{Text: in.Marker})
	if err != nil {
		return public(err)
	}
	return w.Spawner.AddMarker(m, geom.Vec3(in.At))
}

// AddSuppressor keeps NPCs from spawning near a place.
type AddSuppressor struct {
	Suppression string // the id of its file
	At          Vec3
}

func (in AddSuppressor) feed(w *engine.World) error {
	s, err := w.Content.Suppression(jsondoc.Name{Text: in.Suppression})
	if err != nil {
		return public(err)
	}
	return w.Spawner.AddSuppressor(s, geom.Vec3(in.At))
}

// RemoveSpawners takes away the beacons, markers and suppressors at a place, or within a radius of it. Their NPCs stay.
type RemoveSpawners struct {
	At     Vec3
	Radius float64
}

func (in RemoveSpawners) feed(w *engine.World) error {
	return w.Spawner.Remove(geom.Vec3(in.At), in.Radius)
}
