package world

import (
	"math"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world/nav"
	"github.com/throng/throng/internal/world/terrain"
)

// NavState is how a body's way to its goal stands.
type NavState uint8

// The states of a way.
const (
	NavInit        NavState = iota // it has no goal
	NavProgressing                 // it is on its way, or waits for a search
	NavAtGoal
	NavBlocked // a search found no way
	NavAborted
	NavDefer // searches keep finding none, so it waits before the next
)

const (
	lookAhead        = 24  // blocks of straight way that are tested at once
	lookEvery        = 0.5 // seconds
	plannedLookEvery = 4   // seconds
	stuckAfter       = 0.5 // seconds blocked before the way is planned anew
	quickRetries     = 3   // failed searches before the body defers
	cutsWithin       = 3   // blocks from a corner
	bargeFor         = 0.7 // seconds
	deferFor         = 4   // seconds
)

// route is a body's way to its goal.
type route struct {
	state    NavState
	waiting  bool // for a search
	straight bool
	jostled  bool // a crowd has moved it since its way was planned
	failures uint8
	stuck    uint16 // ticks
	path     handle
	planned  geom.Vec3 // where the goal was then
	driftSq  float64   // the square of how far it has moved since
	lookAt   uint32    // the age at which to test the straight way again
	bargesTo uint32    // the age up to which it lets no crowd push it
	retryAt  uint32
	failing  uint32 // the age since which searches fail
}

// Navigation returns how the actor's way stands, for how many seconds it has
// found none, and how far the goal has moved since it was planned.
func (a *Actor) Navigation() (state NavState, failing, drift float64) {
	r := &a.route
	if r.failures > 0 {
		failing = a.Seconds(a.Age - r.failing)
	}
	return r.state, failing, math.Sqrt(r.driftSq)
}

// Replan makes the actor forget its way, but not its goal.
func (a *Actor) Replan() {
	r := &a.route
	r.lookAt, r.stuck = 0, 0
	if r.path != 0 {
		a.world.paths.at(r.path).Drop()
	}
}

// ForgetWay has the actor start afresh, with none of its failed searches held against it.
func (a *Actor) ForgetWay() { a.rest(NavInit) }

// rest ends the actor's way.
func (a *Actor) rest(state NavState) {
	if r := &a.route; r.state != state {
		a.Replan()
		r.state, r.failures, r.retryAt, r.driftSq = state, 0, 0, 0
	}
}

// travel returns the offset to the point that the actor should walk at, which is zero if it should wait.
func (a *Actor) travel() geom.Vec3 {
	r, goal := &a.route, &a.Intent.Goal
	toGoal := goal.At.Sub(a.Pos)
	if r.failures == 0 {
		r.state = NavProgressing
	}
	if a.Intent.Way == Direct || a.HostMoved {
		if a.Blocked {
			r.state = NavBlocked
		}
		return toGoal
	}
	// A body that is blocked in every other tick is stuck too, so a free one takes off only half of what a blocked one adds.
	if a.Blocked {
		r.stuck += 2 * uint16(a.stride)
	} else if r.stuck > 0 {
		r.stuck -= min(r.stuck, uint16(a.stride))
	}
	stuck := r.stuck > 0 && int64(r.stuck) > 2*a.world.Ticks(stuckAfter)
	if r.driftSq = r.planned.DistSq(goal.At); stuck || r.driftSq > 1 && a.goalHasMoved() {
		a.Replan()
	}
	if corner, ok := a.nextCorner(); ok {
		return a.backToLine(corner).Sub(a.Pos)
	}
	switch {
	case stuck:
		r.planned, r.lookAt, r.straight = goal.At, a.After(lookEvery), false
	case !a.wantsLook():
	case a.world.mayLook(a.ID):
		r.planned, r.lookAt, r.straight = goal.At, a.After(lookEvery), !a.inHarm() && a.canGoStraight(goal)
		if r.jostled = false; r.straight && a.Intent.Way == Planned {
			r.lookAt = a.After(plannedLookEvery)
		}
	case r.lookAt == 0: // it knows nothing of this way yet
		return geom.Vec3{}
	}
	if r.straight {
		r.state, r.failures = NavProgressing, 0
		return toGoal
	}
	if !r.waiting && a.Age >= r.retryAt {
		r.waiting, a.lost = true, append(a.lost, a.ID)
	}
	return geom.Vec3{}
}

func (a *Actor) goalHasMoved() bool {
	driftSq := a.route.planned.DistSq(a.Intent.Goal.At)
	return driftSq > 1 && driftSq > a.Pos.Toward(a.Intent.Goal.At).LenSq()/16
}

// wantsLook reports whether it is time to test the straight way. One who waits for a search has done that.
func (a *Actor) wantsLook() bool {
	r := &a.route
	return r.lookAt == 0 || a.Age >= r.lookAt && (r.straight || !r.waiting)
}

// corner returns the one of its path that the actor is heading for.
func (a *Actor) corner() (geom.Vec3, bool) {
	if a.route.path == 0 {
		return geom.Vec3{}, false
	}
	return a.world.paths.at(a.route.path).Next()
}

func (a *Actor) nextCorner() (geom.Vec3, bool) {
	if a.route.path == 0 {
		return geom.Vec3{}, false
	}
	path := a.world.paths.at(a.route.path)
	corner, ok := path.Next()
	// A corner is passed only when on it: cutting it could mean a wall.
	spare := a.spare()
	if ok && a.Pos.Toward(corner).LenSq() < spare*spare && (a.Medium == terrain.OnFoot || math.Abs(corner.Y-a.Pos.Y) < 0.01) || ok && a.cutsCorner(path, corner) {
		path.Advance()
		a.route.lookAt = 0
		corner, ok = path.Next()
	}
	return corner, ok
}

// spare returns how far the actor can be off its path. A body as wide as its blocks has nothing to spare.
func (a *Actor) spare() float64 {
	radius := a.Species.walker.Radius
	return geom.Clamp(float64(-math.Floor(-2*radius)/2)-radius+1e-9, 1e-7, 0.1)
}

// backToLine returns a corner, unless a crowd has pushed the actor off the way there and against something, such as a door post.
// It then barges back to the nearest place on that way.
func (a *Actor) backToLine(corner geom.Vec3) geom.Vec3 {
	r := &a.route
	if a.Blocked && a.crowd.push != (force{}) && a.Medium == terrain.OnFoot {
		r.bargesTo = a.After(bargeFor)
	}
	if a.Age >= r.bargesTo {
		return corner
	}
	last, ok := a.world.paths.at(r.path).Last()
	along := last.Toward(corner).Unit(geom.Vec2{})
	nearest := last.Shift(along.Scale(geom.Clamp(last.Toward(a.Pos).Dot(along), 0, last.Toward(corner).Len())))
	if spare := a.spare(); !ok || a.Pos.Toward(nearest).LenSq() < spare*spare {
		return corner
	}
	return nearest
}

// cutsCorner reports whether a crowd has pushed the actor to where it has the way to the next corner free. Else all would squeeze through one point.
func (a *Actor) cutsCorner(path *nav.Path, corner geom.Vec3) bool {
	if a.crowd.push == (force{}) || a.Medium != terrain.OnFoot || a.Pos.DistSq(corner) > cutsWithin*cutsWithin || !a.Every(crowdEvery) {
		return false
	}
	next, ok := path.AfterNext()
	if !ok {
		return a.canGoStraight(&a.Intent.Goal)
	}
	end, whole := a.Probe(next.Sub(a.Pos))
	return whole && end.Y == next.Y
}

func (a *Actor) canGoStraight(goal *nav.Goal) bool {
	way := goal.At.Sub(a.Pos)
	if a.Medium == terrain.OnFoot {
		way.Y = 0
	}
	length := way.Dist(geom.Vec3{})
	far := length > lookAhead && a.Intent.Way != Planned
	if far {
		way = way.Scale(lookAhead / length)
	}
	end, whole := a.Probe(way)
	return far && whole || goal.Reached(end, 1e-6)
}

// Probe returns how far the actor would get along a straight line, and whether that is all of it. A walker follows the ground.
func (a *Actor) Probe(line geom.Vec3) (geom.Vec3, bool) {
	if a.Medium == terrain.OnFoot {
		return a.world.terrain.Stride(a.Pos, line.Flat(), a.world.walkerOf(a.Body))
	}
	return a.world.terrain.Float(a.Pos, line, a.world.walkerOf(a.Body), a.Medium)
}
