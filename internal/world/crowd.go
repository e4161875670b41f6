package world

import (
	"math"

	"github.com/throng/throng/internal/geom"
)

const (
	// crowdLimit is how many neighbours a body makes room for.
	crowdLimit = 12
	// crowdEvery is the ticks between two looks of a walking body at its neighbours.
	crowdEvery = 2
	// A standing body shuffles out of another's hit box, by a small step every few ticks.
	shuffleEvery = 4
	shuffleStep  = 0.08
)

// keepApart bends a heading away from the crowd, the less the nearer the actor is to where it is going.
func (a *Actor) keepApart(direction geom.Vec2, left float64) geom.Vec2 {
	const most = 0.9 // below 1, so that a crowd never reverses it
	apart := &a.Species.Separation
	if apart.Distance == 0 {
		return direction
	}
	if (a.Age+a.ID.Slot)%crowdEvery == 0 || a.pace == 0 {
		push := a.crowding(a.room(apart)).Scale(min(apart.Weight, 1e6))
		if strength := push.LenSq(); strength > most*most {
			push = push.Scale(most / math.Sqrt(strength))
		}
		a.crowd = [2]float32{float32(push.X), float32(push.Z)}
	}
	push := geom.Vec2{X: float64(a.crowd[0]), Z: float64(a.crowd[1])}
	if left < most && push.LenSq() > left*left {
		push = push.Scale(left / push.Len())
	}
	return direction.Add(push).Unit(direction)
}

// room returns the distance that the actor keeps from others now.
func (a *Actor) room(s *Separation) float64 {
	target := a.ViewOf(a.Intent.Target)
	if target == nil || s.Far <= s.Near {
		return s.Distance
	}
	away := a.Pos.Toward(target.Pos).Len()
	return geom.Lerp(s.TargetDistance, s.Distance, geom.Clamp((away-s.Near)/(s.Far-s.Near), 0, 1))
}

// crowding returns the push of the NPCs within a distance: 1 from each that is on the same spot, 0 at that distance.
func (a *Actor) crowding(distance float64) (push geom.Vec2) {
	w, at, height := a.world, a.Pos, a.Species.Shape.Height
	self, target, count := w.SlotOf(a.ID), int32(-1), 0
	if a.ViewOf(a.Intent.Target) != nil {
		target = w.SlotOf(a.Intent.Target)
	}
	var near [16]geom.Vec2
gather:
	for run := range w.census[NPC].grid(distance).runs(at, distance) {
		// Each is written, and kept or not by the count, as in [grid.around].
		for i := range run {
			other := &run[i]
			away := other.pos.Toward(at)
			near[count&15] = away
			count += oneIf(away.LenSq() < distance*distance) & oneIf(other.slot != self) & oneIf(other.slot != target) & oneIf(math.Abs(other.pos.Y-at.Y) <= height)
			if count == crowdLimit {
				break gather
			}
		}
	}
	fade := 1 / distance
	for _, away := range near[:count] {
		if apartSq := away.LenSq(); apartSq > 1e-18 {
			push = push.Add(away.Scale(1/math.Sqrt(apartSq) - fade))
		} else {
			// Bodies on one spot part along headings that their slots decide.
			const goldenAngle = 137.5
			push = push.Add(geom.North.Turn(float64(float64(self) * goldenAngle)))
		}
	}
	return push
}
