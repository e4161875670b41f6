package world

import (
	"math"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world/terrain"
)

// pushDamping is the fraction of its knockback that a body loses each second, applied by the tick.
const pushDamping = 5

const beginsToFall = -math.SmallestNonzeroFloat32

// OnGround reports whether a body stands on something.
func (b *Body) OnGround() bool {
	return b.rise == 0 && !b.climbing && (b.Medium == terrain.OnFoot || !b.Alive)
}

// advance moves the actor over the terrain: its own step, its knockback, and gravity.
func (a *Actor) advance(step geom.Vec2, dt float64) {
	t, still := a.world.terrain, geom.Vec2{}
	a.Blocked, a.climbing = false, false
	if a.settledOn == t.Version()+1 && step == still && a.push == still {
		return
	}
	if a.settledOn != t.Version()+1 {
		a.Pos = t.Lift(a.Pos, &a.Species.walker) // blocks may have been put where it is
	}
	if step != still {
		from := a.Pos
		// Most steps are short, and keep to one level. The body then needs no falling.
		if a.settledOn == t.Version()+1 && a.push == still && step.LenSq() <= terrain.MaxStep*terrain.MaxStep && math.Abs(from.X)+math.Abs(from.Z) < edge-1 {
			if footing, ok := t.Step(from, step, a.world.walkerOf(a.Body)); ok && footing.Y == from.Y && footing.Water != terrain.Deep {
				a.Pos.X, a.Pos.Z = from.X+step.X, from.Z+step.Z
				return
			}
		}
		a.inSteps(step, dt, (*Actor).stepTo)
		// Sliding along a wall at a shallow angle still gets somewhere.
		a.Blocked = a.pace > 0 && !a.climbing && from.Toward(a.Pos).Dot(step) < 0.25*step.LenSq()
	}
	if a.push != still {
		a.inSteps(a.push.Scale(dt), dt, (*Actor).slideTo)
		a.dampPush(dt)
	}
	a.Pos.X, a.Pos.Z = geom.Clamp(a.Pos.X, -edge, edge), geom.Clamp(a.Pos.Z, -edge, edge)
	if a.climbing {
		a.rise, a.settledOn = 0, 0
		return
	}
	a.fall(dt)
}

func (a *Actor) dampPush(dt float64) {
	if a.push = a.push.Scale(max(0, 1-float64(pushDamping*dt))); a.push.LenSq() < 0.01 {
		a.push = geom.Vec2{}
	}
}

// inSteps makes a move in pieces too short to pass a wall, sliding along what it meets.
func (a *Actor) inSteps(move geom.Vec2, dt float64, try func(a *Actor, step geom.Vec2, dt float64) bool) {
	pieces := 1.0
	if move.LenSq() > terrain.MaxStep*terrain.MaxStep {
		pieces = math.Floor(move.Len()/terrain.MaxStep) + 1
		move = move.Scale(1 / pieces)
	}
	major, minor := geom.Vec2{X: move.X}, geom.Vec2{Z: move.Z}
	if math.Abs(move.Z) > math.Abs(move.X) {
		major, minor = minor, major
	}
	for range int(pieces) {
		if !try(a, move, dt) && !try(a, major, dt) && !try(a, minor, dt) || a.climbing {
			return
		}
	}
}

// stepTo takes a step of the actor's own will: up what it can climb, and never off a cliff, into deep water or into harm.
func (a *Actor) stepTo(step geom.Vec2, dt float64) bool {
	t, walker := a.world.terrain, a.world.walkerOf(a.Body)
	if a.rise != 0 {
		if _, near := t.FloorBelow(a.Pos, walker, walker.Drop); !near {
			// It is too high up to choose its footing.
			return (!t.Shuns(a.Pos.Shift(step), walker) || a.inHarm()) && a.slideTo(step, dt)
		}
	}
	footing, ok := t.Step(a.Pos, step, walker)
	if !ok || footing.Water == terrain.Deep && t.WaterAt(a.Pos) != terrain.Deep || a.balks(a.Pos.Y-footing.Y) {
		return false
	}
	if footing.Y > a.Pos.Y {
		a.Pos.Y = min(footing.Y, a.Pos.Y+float64(a.Species.Legs.ClimbSpeed*dt))
		if a.climbing = a.Pos.Y < footing.Y; a.climbing {
			return true
		}
	}
	a.Pos = a.Pos.Shift(step)
	return true
}

// slideTo moves the actor wherever there is room.
func (a *Actor) slideTo(step geom.Vec2, _ float64) bool {
	fits := a.world.terrain.Fits(a.Pos.Shift(step), &a.Species.walker)
	if fits {
		a.Pos = a.Pos.Shift(step)
	}
	return fits
}

func (a *Actor) fall(dt float64) {
	t, legs := a.world.terrain, &a.Species.Legs
	fastest := legs.FallSpeed
	if t.WaterAt(a.Pos) != terrain.Dry {
		fastest = legs.SinkSpeed
	}
	a.rise, a.settledOn = max(a.rise-float64(legs.Gravity*dt), -min(fastest, maxSpeed)), 0
	lift := float64(a.rise * dt)
	if lift <= 0 {
		if y, lands := t.FloorBelow(a.Pos, &a.Species.walker, -lift); lands {
			a.Pos.Y, a.rise, a.settledOn = y, 0, t.Version()+1
		} else {
			a.Pos.Y += lift
		}
		return
	}
	for ; lift > 0; lift -= terrain.MaxStep {
		higher := a.Pos.Up(min(lift, terrain.MaxStep))
		if !t.Fits(higher, &a.Species.walker) || higher.Y > edge {
			a.rise = beginsToFall // it hit its head
			return
		}
		a.Pos = higher
	}
}

// Teleport puts the actor somewhere else, at once.
func (a *Actor) Teleport(to geom.Vec3) {
	a.Pos, a.rise, a.settledOn = to, 0, 0
	a.world.findFooting(a.Body)
	a.Replan()
}

// findFooting starts the fall of a body that was put in the air.
func (w *World) findFooting(b *Body) {
	if _, stands := w.terrain.FloorBelow(b.Pos, &w.species[b.species].walker, 0); !stands && !b.HostMoved && b.Medium == terrain.OnFoot {
		b.rise = beginsToFall
	}
}
