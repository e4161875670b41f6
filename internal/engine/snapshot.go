package engine

import (
	"github.com/throng/throng/internal/archive"
	"github.com/throng/throng/internal/spawn"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/terrain"
)

// Snapshot is a world and its spawning as they were between two ticks. It never changes.
type Snapshot struct {
	world    *world.Snapshot
	spawning spawn.State
	origin   *terrain.Terrain
}

// Snapshot copies the world.
func (w *World) Snapshot() *Snapshot {
	return &Snapshot{w.World.Snapshot(), w.Spawner.Clone(), w.origin}
}

// Restore makes the world what a snapshot holds, settings included. Only its workers stay.
func (w *World) Restore(s *Snapshot) {
	w.World.Restore(s.world)
	w.Spawner.State, w.origin = s.spawning.Clone(), s.origin
}

// Hash returns a digest of the whole world. Equal worlds have equal digests on every machine.
func (w *World) Hash() string { return archive.Digest(new(w.World.Hash()), w.Spawner.Saved()) }
