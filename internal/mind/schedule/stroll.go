package schedule

import (
	"math"
	"slices"
	"sort"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/jsondoc"
)

// Stroll is the spots that whoever is at a location goes round.
type Stroll struct {
	Stops []Stop
	Speed float64 // blocks a second
}

// Stop is one spot of a stroll.
type Stop struct {
	Location  *Location
	Pause     float64   // real seconds; 0 to walk on
	Facing    geom.Vec2 // zero for that of its spot there
	Animation string    // "" for the block's
	Source    jsondoc.Source
}

// Stops returns the places at which someone who is sent to a location can be: itself, or those of its stroll.
func (l *Location) Stops() []Stop {
	if l.Stroll == nil {
		return []Stop{{Location: l, Pause: math.Inf(1)}}
	}
	return l.Stroll.Stops
}

const (
	// hurry is the part of its time that a leg to a mere corner gets. So the walker is always a little behind, and never has to stop there.
	hurry = 0.99
	// settleSeconds is what it takes to set off, and to stop.
	settleSeconds = 0.3
	// apart is the part of a lap between one NPC and the next: the golden ratio, which spreads any number well.
	apart = 0.6180339887498949
)

// lap is a stroll laid out in real seconds. It begins as the walker comes to the first stop.
type lap struct {
	roads   Roads
	of      *Location
	speed   float64
	seconds float64
	legs    []leg // from each stop to the next
}

type leg struct {
	route         *Route
	leave, arrive float64
}

// lapOf keeps the last one.
func (a *Agenda) lapOf(l *Location, roads Roads) *lap {
	p, stops := &a.lap, l.Stroll.Stops
	if p.of == l && p.roads == roads {
		return p
	}
	*p = lap{roads: roads, of: l, speed: min(l.Stroll.Speed, a.Schedule.WalkSpeed), legs: p.legs[:0]}
	var walks, pauses, behind float64
	for i, stop := range stops {
		next := stops[(i+1)%len(stops)]
		route := roads.Ground.Route(stop.Location, next.Location)
		takes := route.Length / p.speed
		if next.Pause > 0 {
			takes, behind = float64(takes*detours)+behind+settleSeconds, 0
		} else {
			takes, behind = float64(takes*hurry), behind+float64(takes*(1-hurry))
		}
		takes = max(takes, 0.01)
		walks, pauses, p.legs = walks+takes, pauses+stop.Pause, append(p.legs, leg{route: route, arrive: takes})
	}
	// A day is a whole number of laps, so that one day is like the next. The pauses take up the rest or, without any, the pace does.
	spare := 0.0
	if laps := math.Floor(roads.DayLength / (walks + pauses)); laps >= 1 {
		spare = roads.DayLength/laps - walks - pauses
	}
	slower, longer := 1+spare/walks, 1.0
	if pauses > 0 {
		slower, longer = 1, 1+spare/pauses
	}
	for i := range p.legs {
		g := &p.legs[i]
		g.leave = p.seconds + float64(stops[i].Pause*longer)
		g.arrive = g.leave + float64(g.arrive*slower)
		p.seconds = g.arrive
	}
	p.speed /= slower
	return p
}

// Strolling is how far round its stroll an NPC should be.
type Strolling struct {
	*Stop         // that it is at, or on its way to
	Way   *Route  // there, from the stop before
	Gone  float64 // the part of that which lies behind it
	Speed float64
	Lasts float64 // game seconds until it is bound for the next
}

// Stroll returns that for a block that is held at a location with a stroll. The clock is in game seconds.
// Like all that is due, it does not depend on what the NPC has done.
func (a *Agenda) Stroll(b *Block, l *Location, copy uint32, clock float64, roads Roads) Strolling {
	p, stops, scale := a.lapOf(l, roads), l.Stroll.Stops, roads.DayLength/(DayMinutes*60)
	// The slack keeps a tick that falls on the end of a pause on the same side of it every day.
	laps := (float64((clock-float64(b.Start*60))*scale) + 1e-4) / p.seconds
	if !slices.ContainsFunc(b.Steps, func(s Step) bool { return s.Do == Socialise }) { // else they go together
		laps += float64(apart * float64(a.Schedule.Turn(l, copy)))
	}
	now := float64((laps - math.Floor(laps)) * p.seconds)
	next := sort.Search(len(p.legs), func(i int) bool { return p.legs[i].leave > now })
	way, left := p.legs[(next+len(stops)-1)%len(stops)], p.seconds+p.legs[0].leave-now
	if next < len(stops) {
		left = p.legs[next].leave - now
	}
	s := Strolling{&stops[next%len(stops)], way.route, 1, p.speed, left / scale}
	if next > 0 {
		s.Gone = min(1, (now-way.leave)/(way.arrive-way.leave))
	}
	return s
}

// Reach returns the longest walk between a location's own place and a spot of it, or of its stroll.
func (s *Survey) Reach(l *Location) float64 {
	farthest := s.Layout(l).Reach
	if l.Stroll == nil {
		return farthest
	}
	for _, stop := range l.Stroll.Stops {
		farthest = max(farthest, s.Route(l, stop.Location).Length+s.Layout(stop.Location).Reach)
	}
	return farthest
}
