package world

import (
	"math"

	"github.com/throng/throng/internal/geom"
)

// How a walker minds those in its lane. Distances are in widths of its body.
const (
	laneAhead = 2.5
	queueGap  = 2.0 // it starts to slow this far behind one who goes its way
	// slowestQueue is the least fraction of its speed that it keeps, so that no crowd ever jams for good.
	slowestQueue = 0.1
	// It passes on the right, as does whoever comes the other way, unless it is this far to the left already.
	keepsLeftBeyond = 0.3
	hardestSwerve   = 0.7
	hardestShove    = 0.7
	// sameWay is the cosine of how far two headings may part for one body to follow the other.
	sameWay = 0.5
)

// giveWay is separation with avoidance. The actor also queues behind those who go its way, and steps round the others.
// Only one who queues is ever pushed back, so the first in every queue gets through, if need be by squeezing past.
func (a *Actor) giveWay(direction geom.Vec2, room, weight float64) {
	width := max(a.Species.Shape.Width, 0.1)
	perWidth, perRoom := 1/width, 1/room
	var push, shove geom.Vec2
	var swerve, holdsUp float64
	for _, other := range a.jostlers(max(room, laneAhead*width)) {
		closeness := 1 / other.away.Len()
		push = push.Add(other.away.Scale(geom.AtLeastZero(closeness - perRoom)))
		shove = shove.Add(other.away.Scale(geom.AtLeastZero(closeness - perWidth)))
		ahead, left := float64(-other.away.Dot(direction)*perWidth), float64(other.away.Dot(direction.Left())*perWidth)
		if oneIf(ahead > 0)&oneIf(ahead < laneAhead)&oneIf(math.Abs(left) < 1) == 0 {
			continue
		}
		switch v := &a.world.views[other.slot]; {
		case v.Gait == Idle || v.Head.Dot(direction) < sameWay:
			swerve += math.Copysign(1, left-keepsLeftBeyond) - left
		case other.away.Dot(v.Head.Add(a.Head)) < 0: // of two who converge, just one finds that
			holdsUp = max(holdsUp, min(1, queueGap-ahead)*min(1, 2*(1-math.Abs(left))))
		}
	}
	push, shove = push.Scale(weight).AtMost(hardestPush), shove.AtMost(hardestShove)
	if holdsUp == 0 {
		push = push.Add(direction.Scale(geom.AtLeastZero(-push.Dot(direction))))
		shove = shove.Add(direction.Scale(geom.AtLeastZero(-shove.Dot(direction))))
	}
	push = push.Add(direction.Left().Scale(geom.Clamp(swerve, -hardestSwerve, hardestSwerve)))
	a.route.jostled = a.route.jostled || push != (geom.Vec2{})
	a.crowd = crowd{forceOf(push), forceOf(shove), float32(min(holdsUp, 1-slowestQueue))}
}

// jostled returns a step of the actor's with what the crowd adds to it. Near its goal that fades, so that it arrives exactly.
func (a *Actor) jostled(step geom.Vec2, speed, dt float64) geom.Vec2 {
	fade := 1.0
	if a.Intent.Move == Travel {
		fade = geom.Clamp(a.Pos.Toward(a.Intent.Goal.At).Len()-a.Species.Shape.Width, 0, 1)
	}
	// One who has nothing to spare must stand exactly on each corner too.
	if corner, onPath := a.corner(); onPath && a.spare() < 0.05 {
		fade = min(fade, geom.Clamp(a.Pos.Toward(corner).Len()-a.Species.Shape.Width, 0, 1))
	}
	return step.Add(a.crowd.shove.vec().Scale(speed * fade * dt))
}

// balks reports whether the actor would step off a ledge that it could not climb again, only because of a crowd. It then goes its own way for a while.
func (a *Actor) balks(drop float64) bool {
	r := &a.route
	switch pushed := a.pace == 0 || a.crowd.push != (force{}) || a.crowd.shove != (force{}); {
	case a.rise != 0 || drop <= a.Species.walker.Climb:
		return false
	case pushed:
		r.lookAt = 0
	case a.Intent.Move != Travel || !r.jostled || a.hasWayAhead():
		return false
	default:
		a.Replan()
	}
	r.bargesTo = a.After(bargeFor)
	return true
}

// hasWayAhead reports whether a straight line from where the actor is now leads to where it is heading.
func (a *Actor) hasWayAhead() bool {
	corner, onPath := a.corner()
	if !onPath {
		return a.canGoStraight(&a.Intent.Goal)
	}
	end, whole := a.world.terrain.Wade(a.Pos, a.Pos.Toward(corner), a.world.walkerOf(a.Body))
	return whole && end.Y == corner.Y
}
