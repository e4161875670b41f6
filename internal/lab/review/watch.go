package review

import (
	"fmt"
	"math"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/lab/timeline"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/mind/schedule/town"
	"github.com/throng/throng/internal/world"
)

// leeway is how many blocks beyond a location's farthest spot still count as there.
const leeway = 2

type arrival struct {
	location string
	at       float64 // minutes of the plan
}

// distance returns how far a place is from a location's middle, and whether that is at the location.
func (a *actor) distance(at geom.Vec3, location string) (blocks float64, there bool) {
	l := a.schedule.Book.Location(location)
	if l == nil {
		return 0, false
	}
	if l.OnHostTerrain { // the ground here is not the game's, so the height means nothing
		at.Y = l.At.Y
	}
	return at.Dist(l.At), at.Dist(l.At) <= l.Ground.Reach(l)+leeway
}

// seeNear judges by where the body is, and not by what its mind says.
func (r *rehearsal) seeNear(a *actor, e *world.Event) {
	minute, body := r.minute(r.near), r.near.Body(e.Who)
	switch {
	case body == nil || minute >= schedule.DayMinutes:
	case e.Kind == town.ArriveEvent:
		if _, there := a.distance(body.Pos, e.To); there {
			a.arrivals = append(a.arrivals, arrival{e.To, r.now(r.near)})
		}
	case e.Kind == town.StuckEvent && !a.schedule.Locations[0].OnHostTerrain:
		a.fail(paths, "stuck", minute, "finds no way to %s at %s", e.To, r.clock(minute))
	case e.Kind == world.FaultEvent:
		a.fail(views, "fault", minute, "faults at %s: %s", r.clock(minute), e.Text)
	case e.Kind == town.ActivityEvent:
		line, due := &a.Lines[activities], a.segmentAt(minute)
		blocks, there := a.distance(body.Pos, due.Location)
		line.count("events", 1)
		line.count("mostDistance", int(math.Ceil(blocks)))
		if e.From == town.WaitForSeat {
			line.count("seatWaits", 1)
		}
		if there && e.Text == due.Block {
			line.count("atPlace", 1)
		} else {
			a.fail(activities, "elsewhere", minute, "begins %s for %s at %s, %.0f blocks from %s, where %s is due", e.From, e.Text, r.clock(minute), blocks, due.Location, due.Block)
		}
	}
}

func (r *rehearsal) seeFar(a *actor, e *world.Event) {
	if minute := r.minute(r.far); e.Kind == town.ActivityEvent || e.Kind == town.DepartEvent {
		a.Lines[detail].count("bodilyEvents", 1)
		a.fail(detail, "bodily", minute, "emits %s at %s, though no player is near", e.Kind, r.clock(minute))
	}
}

// judgeWalks holds the arrivals against the walks that lie within the day.
func (r *rehearsal) judgeWalks(a *actor) {
	if a.schedule.Locations[0].OnHostTerrain {
		return
	}
	line, arrivals := &a.Lines[paths], a.arrivals
	tick := shortestDay / r.query.DayLength // in minutes
	for i, w := range a.day.Walks {
		if w.Leave.Minute < 0 || max(w.Due.Minute, w.ArriveBy.Minute) >= schedule.DayMinutes && w.Late == 0 {
			continue
		}
		until := float64(schedule.DayMinutes)
		if i+1 < len(a.day.Walks) {
			until = float64(a.day.Walks[i+1].Leave.Minute) + tick
		}
		for len(arrivals) > 0 && arrivals[0].at <= until && (arrivals[0].at < float64(w.Leave.Minute) || arrivals[0].location != w.To) {
			arrivals = arrivals[1:]
		}
		line.count("walks", 1)
		line.count("blocksLong", int(math.Round(w.Length)))
		if len(arrivals) == 0 || arrivals[0].at > until {
			a.fail(paths, "absent", w.Due.Minute, "is to set off for %s at %s, and has not got there by %s", w.To, w.Leave.Clock, r.clock(int(until)))
			continue
		}
		line.count("arrived", 1)
		early := float64(w.Due.Minute) - arrivals[0].at
		line.count("mostWait", int(math.Ceil(max(early, 0))))
		if w.Punctual && -early > tick+tick {
			line.count("late", 1)
			a.fail(paths, "late", w.Due.Minute, "gets to %s %s late for %s at %s, after a walk of %.0f blocks",
				w.To, schedule.FormatMinutes(int(math.Ceil(-early))), w.Block, w.Due.Clock, w.Length)
		}
	}
}

// compare holds the near NPC against the timeline, and the far one against the near one.
func (r *rehearsal) compare(i int, a *actor, minute int) {
	near, nearErr := town.StatusOf(r.near.World.World, r.near.ids[i])
	far, farErr := town.StatusOf(r.far.World.World, r.far.ids[i])
	differ := func(line int, kind, format string, args ...any) {
		a.Lines[line].count("differences", 1)
		a.fail(line, kind, minute, "at %s %s", r.clock(minute), fmt.Sprintf(format, args...))
	}
	if nearErr != nil || farErr != nil {
		differ(views, "gone", "is no longer in the world")
		a.Lines[detail].leaveOpen("the rest of the day, once the NPC was gone")
		return
	}
	a.Lines[views].count("minutes", 1)
	if shown := a.segmentAt(minute); near.Block.ID != shown.Block || near.Location != shown.Location {
		differ(views, "block", "is in %s at %s, and the timeline shows %s at %s", near.Block.ID, near.Location, shown.Block, shown.Location)
	} else if a.moments[minute] {
		a.Lines[views].count("moments", 1)
		day := r.describe(a.schedule, minute)
		next := timeline.Next{Minutes: near.MinutesLeft}
		if day.Next != nil {
			next = *day.Next
		}
		if day.Current.Block != near.Block.ID || next.Block != near.Next || next.Minutes != near.MinutesLeft || day.Current.Bound.Location != near.Destination {
			differ(views, "next", "is bound for %s with %q next in %d min, and the timeline shows %s with %q in %d min",
				near.Destination, near.Next, near.MinutesLeft, day.Current.Bound.Location, next.Block, next.Minutes)
		}
	}
	if blocks, there := a.distance(r.near.Body(r.near.ids[i]).Pos, near.Location); near.Step != "" && !there {
		a.fail(activities, "strayed", minute, "shows %s at %s, %.0f blocks from %s", near.Step, r.clock(minute), blocks, near.Location)
	}

	at := r.far.Body(r.far.ids[i]).Pos
	blocks, there := a.distance(at, far.Destination)
	a.Lines[detail].count("minutes", 1)
	switch {
	case far.Block.ID != near.Block.ID || far.Destination != near.Destination:
		differ(detail, "target", "is in %s and bound for %s when far, but in %s and bound for %s when near", far.Block.ID, far.Destination, near.Block.ID, near.Destination)
	case !far.Distant || far.Step != "":
		differ(detail, "body", "keeps its body, though no player is near")
	case !there:
		differ(detail, "place", "is %.0f blocks from %s when far, and not placed there", blocks, far.Destination)
	}
	if _, stayed := a.distance(a.farAt, far.Destination); minute > 0 && !stayed && there {
		a.Lines[detail].count("jumps", 1)
	}
	a.farAt = at
}
