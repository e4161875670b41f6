package world

import "github.com/throng/throng/internal/geom"

// Projectiles yields the place and the velocity of each that is in flight.
func (w *World) Projectiles(yield func(at, velocity geom.Vec3) bool) {
	for i := range w.projectiles {
		if p := &w.projectiles[i]; !yield(p.pos, p.velocity) {
			return
		}
	}
}
