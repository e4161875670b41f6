package world

import (
	"math"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world/terrain"
)

const (
	// crowdLimit is how many neighbours a body makes room for.
	crowdLimit = 12
	// crowdEvery is the ticks between two looks of a walking body at its neighbours. It is twice that for one who only keeps
	// apart, and strolls: goes no more than some blocks in that time.
	crowdEvery = 2
	strolls    = 0.25
	// hardestPush is below 1, so that a crowd never reverses a body.
	hardestPush = 0.9
	// A standing body shuffles out of another's hit box, by a small step every few ticks.
	shuffleEvery = 4
	shuffleStep  = 0.08
)

// crowd is how its neighbours bore on a body when it last looked.
type crowd struct {
	push    force   // bends its heading
	shove   force   // moves it whichever way it faces, as a fraction of its speed
	holdsUp float32 // the fraction of its speed that it gives up
}

type force struct{ X, Z float32 }

func forceOf(v geom.Vec2) force { return force{float32(v.X), float32(v.Z)} }

func (f force) vec() geom.Vec2 { return geom.Vec2{X: float64(f.X), Z: float64(f.Z)} }

// jostler is an NPC near the actor.
type jostler struct {
	away geom.Vec2 // from it to the actor
	slot int32
}

// keepApart bends a heading away from the crowd, the less the nearer the actor is to where it is going.
func (a *Actor) keepApart(direction geom.Vec2, left float64) geom.Vec2 {
	apart := &a.Species.Separation
	if apart.Distance == 0 {
		return direction
	}
	if starts := a.pace == 0; starts || a.Every(crowdEvery) {
		weight := min(apart.Weight, 1e6)
		if _, onPath := a.corner(); (apart.Avoids || onPath) && a.Medium == terrain.OnFoot {
			a.giveWay(direction, a.room(apart), weight)
		} else if starts || a.Every(2*crowdEvery) || a.pace*a.world.tickSeconds > strolls/(2*crowdEvery) {
			a.crowd = crowd{push: forceOf(a.repulsion(a.room(apart)).Scale(weight).AtMost(hardestPush))}
			a.route.jostled = a.route.jostled || a.crowd.push != (force{})
		}
	}
	if a.Age < a.route.bargesTo {
		a.crowd.push, a.crowd.shove = force{}, force{}
	}
	return direction.Add(a.crowd.push.vec().AtMost(left)).Unit(direction)
}

// shuffle returns the step of a standing actor out of the hit boxes of others.
func (a *Actor) shuffle() geom.Vec2 {
	if apart := &a.Species.Separation; apart.Distance == 0 || apart.StandsFirm || !a.Alive || !a.Every(shuffleEvery) {
		return geom.Vec2{}
	}
	return a.repulsion(a.Species.Shape.Width).Unit(geom.Vec2{}).Scale(shuffleStep)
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

// repulsion returns the push of the NPCs within a distance: 1 from each that is on the same spot, 0 at that distance.
func (a *Actor) repulsion(distance float64) (push geom.Vec2) {
	fade := 1 / distance
	for _, other := range a.jostlers(distance) {
		push = push.Add(other.away.Scale(1/other.away.Len() - fade))
	}
	return push
}

// jostlers returns the NPCs within a distance, but for the actor's target. In a crush it returns the nearer ones.
func (a *Actor) jostlers(distance float64) []jostler {
	w, at, height, near := a.world, a.Pos, a.Species.Shape.Height, &a.jostling
	self, target, count := w.SlotOf(a.ID), int32(-1), 0
	if a.ViewOf(a.Intent.Target) != nil {
		target = w.SlotOf(a.Intent.Target)
	}
gather:
	for run := range w.census[NPC].grid(distance).runs(at, distance) {
		// Each is written, and kept or not by the count, as in [grid.around].
		for i := range run {
			other := &run[i]
			away := other.pos.Toward(at)
			near[count].away, near[count].slot = away, other.slot
			count += oneIf(away.LenSq() < distance*distance) & oneIf(other.slot != self) & oneIf(other.slot != target) & oneIf(math.Abs(other.pos.Y-at.Y) <= height)
			if count == crowdLimit {
				break gather
			}
		}
	}
	if least := max(a.Species.Shape.Width, 0.1); count == crowdLimit && distance > least {
		return a.jostlers(max(distance/2, least))
	}
	for i := range near[:count] {
		if near[i].away.LenSq() < 1e-18 {
			// Bodies on one spot part along headings that their slots decide.
			const goldenAngle = 137.5
			near[i].away = geom.North.Turn(float64(float64(self) * goldenAngle)).Scale(1e-9)
		}
	}
	return near[:count]
}
