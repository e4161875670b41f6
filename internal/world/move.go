package world

import (
	"github.com/throng/throng/internal/cache"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world/terrain"
)

const (
	// maxSpeed bounds walking and knockback, in blocks a second, and with them the work of a tick.
	maxSpeed = 1000
	// neckTurn is the cosine of how far the head turns before a standing body follows.
	neckTurn = 0.7
	// edge keeps bodies a little inside the coordinates that are valid.
	edge = geom.MaxCoordinate - 4096
)

func (a *Actor) moveAll() {
	w, vitalTicks := a.world, uint32(a.world.Ticks(vitalsEvery))
	for i, slot := range a.slots {
		if ahead := i + fetchAhead; ahead < len(a.slots) {
			cache.Fetch(&w.bodies[a.slots[ahead]], movedBytes)
		}
		b := &w.bodies[slot]
		if b.ID == Nobody {
			continue // removed earlier in this tick
		}
		if b.endsAt != 0 && w.settings.Tick >= b.endsAt {
			a.ending = append(a.ending, b.ID)
		}
		if b.attack.running {
			a.fighting = append(a.fighting, b.ID)
		}
		if b.statuses != 0 {
			a.afflicted = append(a.afflicted, b.ID)
		}
		if b.Class == Item {
			continue
		}
		a.become(b)
		a.takeTurn()
		if b.Alive && a.Every(vitalTicks) {
			a.live()
		}
		if b.turnAt = a.Age; w.settings.DetailRadius > 0 {
			a.chooseLag(slot)
		}
	}
}

// move carries out the actor's intent for dt seconds.
func (a *Actor) move(dt float64) {
	way, speed := a.wish()
	switch {
	case a.Intent.Move == Glide:
		a.glide(dt)
	case a.HostMoved:
		a.pace = a.Pos.Flat().Sub(a.lastPos).Len() / dt
	case a.Afloat():
		a.float(way, speed, dt)
	case a.Medium != terrain.OnFoot:
		a.walk(geom.Vec2{}, 0, dt) // it can only fall
	default:
		a.walk(way.Flat(), speed, dt)
	}
	if a.Class == Player || a.HostMoved {
		a.lastPos = a.Pos.Flat()
	}
	if a.Class == Player && a.Intent.Move >= Travel && a.Intent.Goal.Reached(a.Pos, 0) {
		a.Intent = Intent{}
	}
	a.turnHead(dt)
	a.Gait = a.gait()
	a.watchDoors()
}

// wish returns where the actor wants to go, as an offset that it will not overshoot, and how fast.
func (a *Actor) wish() (way geom.Vec3, speed float64) {
	speed = min(a.Intent.Speed*a.Speed, maxSpeed)
	if a.statuses != 0 {
		for s := range a.world.Statuses(&a.View) {
			speed = min(speed*s.Pace, maxSpeed)
		}
	}
	switch a.Intent.Move {
	case Travel:
		return a.travel(), speed
	case Arrived:
		a.rest(NavAtGoal)
	case GaveUp:
		a.rest(NavAborted)
	case Steer:
		a.rest(NavInit)
		return geom.Vec3{Y: float64(a.Intent.Slope)}.Shift(a.Intent.Direction).Scale(maxSpeed), speed
	default:
		a.rest(NavInit)
	}
	return geom.Vec3{}, 0
}

func (a *Actor) glide(dt float64) {
	line := a.Intent.Goal.At.Sub(a.Pos)
	a.pace, a.Heading = a.Intent.Speed*a.Speed, line.Flat().Unit(a.Heading)
	if left := line.Dist(geom.Vec3{}); left > a.pace*dt {
		a.Pos = a.Pos.Add(line.Scale(a.pace * dt / left))
	} else {
		a.Pos = a.Intent.Goal.At
	}
}

func (a *Actor) walk(way geom.Vec2, speed, dt float64) {
	legs, face := &a.Species.Legs, a.Intent.Face
	var step, direction geom.Vec2
	if length := way.Len(); length > 0 && speed > 0 {
		top := speed
		direction = a.keepApart(way.Scale(1/length), length)
		if face == (geom.Vec2{}) {
			// It slows for a turn, and stands for one past a right angle.
			a.Heading = a.Heading.TurnToward(direction, legs.TurnRate*dt)
			speed *= geom.Clamp(a.Heading.Dot(direction), 0, 1)
		}
		a.pace = min(speed*(1-float64(a.crowd.holdsUp)), a.pace+float64(legs.Acceleration*dt))
		if step = direction.Scale(min(a.pace*dt, length)); a.crowd.shove != (force{}) {
			step = a.jostled(step, top, dt)
		}
	} else {
		a.pace = 0
		if face == (geom.Vec2{}) && a.Intent.Look && a.Heading.Dot(a.Head) < neckTurn {
			face = a.Head
		}
		step = a.shuffle()
	}
	if face != (geom.Vec2{}) {
		a.Heading = a.Heading.TurnToward(face, legs.TurnRate*dt)
	}
	a.backing = a.pace > 0 && direction.Dot(a.Heading) < -0.5
	a.advance(step, dt)
}

func (a *Actor) turnHead(dt float64) {
	want, rate := a.Heading, a.Species.Legs.HeadTurnRate
	a.Pitch = 0
	if a.Intent.Look {
		const steepest = 10
		gaze := a.Intent.LookAt.Sub(a.Pos.Up(a.Species.Shape.EyeHeight))
		want, rate = gaze.Flat().Unit(a.Head), rate*a.Intent.LookRate
		a.Pitch = geom.Clamp(gaze.Y/max(gaze.Flat().Len(), 0.01), -steepest, steepest)
	}
	a.Head = a.Head.TurnToward(want, rate*dt)
}

func (a *Actor) gait() Gait {
	const slack = 1e-6
	switch {
	case a.Medium == terrain.InAir && a.Alive:
		return Flying
	case a.Medium == terrain.InWater && a.pace > 0:
		return Swimming
	case a.climbing:
		return Climbing
	case a.rise > 0:
		return Jumping
	case a.rise < 0:
		return Falling
	case a.pace < 0.01:
		return Idle
	case a.Class == Player && a.pace+slack >= playerSprints:
		return Sprinting
	case a.pace+slack >= a.Species.Legs.RunsAbove*a.Speed:
		return Running
	}
	return Walking
}

// BackingAway reports whether the actor's last move went against the way that it faces.
func (a *Actor) BackingAway() bool { return a.backing }
