// Package crowd is people and beasts with no mind and no body, who follow a curve.
//
// All about a member is a pure function of its crowd's file and the [Time],
// with the same bits on every processor. Nothing is kept for a member, and
// nothing here runs in a tick.
//
// [Read] makes a [Crowd] of a file. A [Set] of them says who is near a place.
package crowd

import (
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/world/terrain"
)

// Folder is where a pack keeps its crowds, one to a file.
const Folder = "Crowds"

// Route is what members do at the last point.
type Route string

// The routes.
const (
	Loop         Route = "Loop"
	ThereAndBack Route = "ThereAndBack"
	OneWay       Route = "OneWay"
)

// Crowd is some members on one route. It never changes.
type Crowd struct {
	ID     string
	Ground *terrain.Terrain // its map, or nil
	Route  Route
	Count  int
	// Looks are drawn by their weights. A caravan has one for each member, in order.
	Looks            []Look
	Caravan          bool
	Slowest, Fastest float64 // blocks a second
	Source           jsondoc.Source

	seed  uint64
	hours *hours // nil if it is always out
	lanes []*lane
	paces int     // in all lanes together
	drift float64 // the most blocks by which a member misses the point of a halt
}

// Look is what a host draws for a member.
type Look struct {
	Name        string
	Walk, Idle  string  // clips
	Stride      float64 // blocks that one cycle of Walk covers
	IdleSeconds float64 // that one cycle of a halt's clip takes
	At          diag.Span

	weights float64 // its own, and those before it
	behind  float64 // blocks from a caravan's leader
}

// Member is one of a crowd, at one time.
type Member struct {
	Crowd      *Crowd
	Index      int // below the crowd's Count
	At         geom.Vec3
	Facing     geom.Vec2
	Speed      float64 // blocks a second, seen from above; 0 at a halt
	Look, Clip string
	Phase      float64 // of the clip's cycle, from 0 to below 1
	Rate       float64 // cycles a second
}

// Time is a reading of a world's clock.
type Time struct {
	Clock     float64 // game seconds since the midnight that begins day 0
	DayLength float64 // real seconds that a game day takes
}

const secondsPerDay = schedule.DayMinutes * 60

// seconds returns the real seconds that the clock takes to get there.
func (t Time) seconds() float64 { return float64(t.Clock * (t.DayLength / secondsPerDay)) }

// Member returns one of the crowd, if it is out.
func (c *Crowd) Member(index int, t Time) (Member, bool) {
	if index < 0 || index >= c.Count {
		return Member{}, false
	}
	which := index % c.paces
	l := c.lanes[which%len(c.lanes)]
	table := c.timetable(l, &l.paces[which/len(c.lanes)], t)
	w, out := table.walker(index)
	if !out {
		return Member{}, false
	}
	return table.show(&w), true
}

// Trip returns the blocks and the real seconds of a trip, each the least and the most that a member has.
func (c *Crowd) Trip() (blocks, seconds [2]float64) {
	widen := func(span *[2]float64, x float64) {
		if span[1] = max(span[1], x); span[0] == 0 || x < span[0] {
			span[0] = x
		}
	}
	for _, l := range c.lanes {
		widen(&blocks, l.length())
		for _, p := range l.paces {
			widen(&seconds, l.seconds(p.speed))
		}
	}
	return blocks, seconds
}
