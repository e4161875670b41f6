package world

import (
	"math"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world/terrain"
)

// Drive is how a body flies or swims. Speeds are in blocks or degrees a second.
type Drive struct {
	Acceleration, TurnRate float64
	RiseSpeed, SinkSpeed   float64
	// A flier that is only given a heading keeps between two heights above the
	// ground. A swimmer keeps Low from the bottom, and High from the surface.
	Low, High float64
}

// loftiest is the most height, in blocks, that a body's wishes about it reach.
const loftiest = 128

// Enter has the actor move in another medium from now on, with some top speed.
func (a *Actor) Enter(m terrain.Medium, speed float64) {
	a.Medium, a.Speed, a.settledOn, a.rise = m, speed, 0, 0
	a.Replan()
}

// Afloat reports whether the actor is flying or swimming. One that is dead, or out of its element, is not.
func (a *Actor) Afloat() bool {
	return a.Medium != terrain.OnFoot && a.Alive && (a.Medium == terrain.InAir || a.world.terrain.Floats(a.Pos, &a.Species.walker, a.Medium))
}

// float moves a flier or a swimmer toward an offset that it will not overshoot.
func (a *Actor) float(way geom.Vec3, speed, dt float64) {
	drive, t, face := &a.Species.Drives[a.Medium], a.world.terrain, a.Intent.Face
	if a.settledOn != t.Version()+1 {
		a.Pos, a.settledOn = t.Lift(a.Pos, &a.Species.walker), t.Version()+1
	}
	if !t.Floats(a.Pos, &a.Species.walker, a.Medium) {
		a.surface(dt)
		return
	}
	var velocity geom.Vec3
	if length := way.Dist(geom.Vec3{}); length > 0 && speed > 0 {
		flat := a.keepApart(way.Flat().Unit(a.Heading), length)
		if face == (geom.Vec2{}) {
			face = flat
			speed *= geom.Clamp(a.Heading.Dot(flat), 0.2, 1) // it slows for a turn
		}
		a.pace = min(speed, a.pace+float64(drive.Acceleration*dt))
		velocity = geom.Vec3{Y: way.Y}.Shift(flat.Scale(way.Flat().Len())).Scale(min(a.pace, length/dt) / length)
		// Slowing as a whole keeps it on the line that was found free.
		if most := [...]float64{drive.SinkSpeed, drive.RiseSpeed}[oneIf(velocity.Y > 0)]; math.Abs(velocity.Y) > most {
			velocity = velocity.Scale(most / math.Abs(velocity.Y))
		}
	} else {
		a.pace = 0
	}
	if a.Intent.Move != Travel && a.Intent.Move != Arrived {
		velocity.Y = a.keepHeight(drive, velocity.Y)
	}
	if face != (geom.Vec2{}) {
		a.Heading = a.Heading.TurnToward(face, drive.TurnRate*dt)
	}
	from, step := a.Pos, velocity.Shift(a.push).Scale(dt)
	a.drift(step)
	if a.Intent.Move != Travel {
		step.Y = 0 // a low ceiling does not stop one that only has a heading
	}
	a.Blocked = a.pace > 0 && a.Pos.Sub(from).Dot(step) < 0.25*step.Dot(step)
	a.rise, a.climbing, a.backing = 0, false, false
	a.dampPush(dt)
	a.Pos = geom.Box{}.Grow(geom.Vec3{X: edge, Y: edge, Z: edge}).Nearest(a.Pos)
}

// surface has a flier that is under water struggle upward.
func (a *Actor) surface(dt float64) {
	const speed = 3
	if up := a.Pos.Up(min(speed*dt, terrain.MaxStep)); a.world.terrain.Fits(up, &a.Species.walker) {
		a.Pos = up
	}
	a.pace, a.rise, a.push, a.Blocked = 0, 0, geom.Vec2{}, false
}

// keepHeight returns the vertical speed that brings the actor back to where it likes to be, or else the given one.
func (a *Actor) keepHeight(drive *Drive, rising float64) float64 {
	t, low, high := a.world.terrain, min(drive.Low, loftiest), min(drive.High, loftiest)
	var tooLow, tooHigh float64
	if a.Medium == terrain.InWater {
		above, below := t.Soundings(a.Pos, loftiest)
		tooLow, tooHigh = low-below, high-(above-min(a.Species.Shape.Height, 1))
		if excess := tooLow + tooHigh; excess > 0 { // the water is too shallow for both
			tooLow, tooHigh = tooLow-float64(excess/2), tooHigh-float64(excess/2)
		}
	} else {
		if a.Intent.HasBand {
			low, high = min(float64(a.Intent.Band[0]), loftiest), min(float64(a.Intent.Band[1]), loftiest)
		}
		high = max(high, low)
		altitude := t.Altitude(a.Pos, high+1)
		tooLow, tooHigh = low-altitude, altitude-high
	}
	// It eases into the band, but never creeps.
	const eagerness, least = 3, 0.3
	switch {
	case tooLow > 0.01:
		return min(max(tooLow*eagerness, least, rising), drive.RiseSpeed, maxSpeed)
	case tooHigh > 0.01:
		return -min(max(tooHigh*eagerness, least, -rising), drive.SinkSpeed, maxSpeed)
	case tooLow > -0.1 && rising < 0 || tooHigh > -0.1 && rising > 0:
		return 0
	}
	return rising
}

// drift makes a move through the actor's medium, sliding along what it meets.
func (a *Actor) drift(step geom.Vec3) {
	t, walker := a.world.terrain, a.world.walkerOf(a.Body)
	if step == (geom.Vec3{}) {
		return
	}
	if end, whole := t.Float(a.Pos, step, walker, a.Medium); whole && t.Floats(end, walker, a.Medium) {
		a.Pos = end
		return
	}
	for _, part := range [...]geom.Vec3{{Y: step.Y}, {X: step.X}, {Z: step.Z}} {
		a.Pos, _ = t.Float(a.Pos, part, walker, a.Medium)
	}
}
