package throng

import (
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/geom"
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
	return public(w.StartSpawning(spawn.Natural{Most: s.MaxNPCs, MostNear: s.MaxNearPlayer, MinDistance: s.MinDistance, MaxDistance: s.MaxDistance}, s.Environment))
}

// SetEnvironment names the environment of every cell between two corners, both
// included. It matters only with [Config.Spawning]. Nothing spawns in one that no spawn file lists.
type SetEnvironment struct {
	Environment string
	From, To    Cell
}

func (in SetEnvironment) feed(w *engine.World) error {
	return public(w.Feed(engine.SetEnvironment{Environment: in.Environment, From: geom.Cell(in.From), To: geom.Cell(in.To)}))
}

// SetMoonPhase sets the phase of the moon, from 0 to 4. It starts as 0, and advances at each midnight.
type SetMoonPhase struct{ Phase int }

func (in SetMoonPhase) feed(w *engine.World) error { return w.Feed(engine.SetMoonPhase(in)) }

// AddBeacon places a spawn beacon, which spawns NPCs near the players who come close.
type AddBeacon struct {
	Beacon string // the id of its file
	At     Vec3
	Manual bool // it waits for a role's TriggerSpawnBeacon
}

func (in AddBeacon) feed(w *engine.World) error {
	return public(w.Feed(engine.AddBeacon{Beacon: in.Beacon, At: geom.Vec3(in.At), Manual: in.Manual}))
}

// AddMarker places a spawn marker, which spawns an NPC there, and another some time after each dies.
type AddMarker struct {
	Marker string // the id of its file
	At     Vec3
}

func (in AddMarker) feed(w *engine.World) error {
	return public(w.Feed(engine.AddMarker{Marker: in.Marker, At: geom.Vec3(in.At)}))
}

// AddSuppressor keeps NPCs from spawning near a place.
type AddSuppressor struct {
	Suppression string // the id of its file
	At          Vec3
}

func (in AddSuppressor) feed(w *engine.World) error {
	return public(w.Feed(engine.AddSuppressor{Suppression: in.Suppression, At: geom.Vec3(in.At)}))
}

// RemoveSpawners takes away the beacons, markers and suppressors at a place, or within a radius of it. Their NPCs stay.
type RemoveSpawners struct {
	At     Vec3
	Radius float64
}

func (in RemoveSpawners) feed(w *engine.World) error {
	return w.Feed(engine.RemoveSpawners{At: geom.Vec3(in.At), Radius: in.Radius})
}
