package world

import (
	"math"

	"github.com/throng/throng/internal/geom"
)

// audience is where the players, dead ones too, stood when the tick began.
type audience struct {
	players []located
	grid    grid
	fresh   bool // no player has moved since
}

// gather notes the players, for searches of about some radius.
func (au *audience) gather(w *World, radius float64) {
	au.players = au.players[:0]
	within := noBounds
	for _, slot := range w.players {
		au.players = append(au.players, located{pos: w.bodies[slot].Pos, slot: slot})
		within.include(&w.bodies[slot].Pos)
	}
	per := 1 / max(radius, 1)
	au.grid.build(au.players, within, geom.Vec2{X: per, Z: per})
}

// nearestSq returns the square of the distance to the nearest player. Beyond a radius it is only known to be farther.
func (au *audience) nearestSq(at geom.Vec3, radius float64) float64 {
	nearest := math.Inf(1)
	for run := range au.grid.runs(at, radius) {
		for i := range run {
			if away := run[i].pos.DistSq(at); away < nearest {
				nearest = away
			}
		}
	}
	return nearest
}
