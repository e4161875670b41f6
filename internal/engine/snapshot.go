package engine

import (
	"crypto/sha256"
	"encoding/hex"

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
func (w *World) Hash() string {
	digest := sha256.New()
	digest.Write([]byte(w.World.Hash()))
	if err := w.Spawner.WriteState(digest); err != nil {
		panic(err) // a digest takes any bytes, so some state is not plain values
	}
	return hex.EncodeToString(digest.Sum(nil)[:8])
}
