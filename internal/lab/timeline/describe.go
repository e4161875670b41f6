package timeline

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/schedule"
)

// Query is a moment, and all that decides the rules then.
type Query struct {
	// Circumstances has the day of the calendar, which begins at midnight.
	schedule.Circumstances
	Minute    int     // after that midnight
	DayLength float64 // seconds
}

func (q *Query) time() int { return q.Day*schedule.DayMinutes + q.Minute }

// Describe returns the day of a schedule that is not broken.
func Describe(s *schedule.Schedule, q Query) *Sheet {
	d := describe(s, &q)
	sheet := &Sheet{occasion(s.Book.Calendar, &q), d, survey(s, d)}
	sheet.Notes = append(sheet.Notes, unsettled(s, d, &q)...)
	return sheet
}

// DescribeAll returns the day of some schedules that are not broken.
func DescribeAll(calendar *schedule.Calendar, list []*schedule.Schedule, q Query) *Town {
	town, said := &Town{occasion(calendar, &q), []*Day{}}, map[string]bool{}
	for _, s := range list {
		d := describe(s, &q)
		town.NPCs = append(town.NPCs, d)
		for _, note := range unsettled(s, d, &q) {
			if !said[note] {
				said[note], town.Notes = true, append(town.Notes, note)
			}
		}
	}
	return town
}

func occasion(calendar *schedule.Calendar, q *Query) Occasion {
	day, minute := calendar.Split(q.time())
	date := q.time() / schedule.DayMinutes // 24:00 is the next date's midnight
	o := Occasion{Date: calendar.Date(date).String(), Time: Time{calendar.Clock(minute), minute}, PlanDate: calendar.Date(day).String(),
		DayStart: calendar.Clock(0), Occasions: calendar.Occasions(day), Weather: q.Weather, Seed: q.Seed, DayLength: q.DayLength,
		Facts: slices.Sorted(maps.Keys(q.Facts)), dayStart: calendar.DayStart}
	if day != date {
		o.Notes = append(o.Notes, fmt.Sprintf("A day's plan runs from %[1]s to %[1]s, so %[2]s on %[3]s is in the plan of %[4]s, which is shown.",
			o.DayStart, o.Time.Clock, o.Date, o.PlanDate))
	}
	return o
}

// describer makes one [Day].
type describer struct {
	*Day
	schedule      *schedule.Schedule
	calendar      *schedule.Calendar
	circumstances schedule.Circumstances // with the day of the plan
	roads         schedule.Roads
	plan          schedule.Plan
	first, now    int // the plan's start and the query, in minutes since day 0
	listed        map[*schedule.Location]bool
}

func describe(s *schedule.Schedule, q *Query) *Day {
	d := describer{schedule: s, calendar: s.Book.Calendar, circumstances: q.Circumstances, now: q.time(),
		roads: schedule.Roads{Ground: s.Ground(), DayLength: q.DayLength}, listed: map[*schedule.Location]bool{},
		Day: &Day{Schedule: s.ID, NPC: s.NpcID, Source: SourceOf(s.Source.Span("ScheduleId")), Walks: []Walk{}, Suppressed: []Suppressed{}, Rules: []Rule{}}}
	d.circumstances.Day, _ = d.calendar.Split(d.now)
	d.first = d.calendar.Time(d.circumstances.Day, 0)
	s.Lay(&d.plan, s.Choose(nil, &d.circumstances), "")
	changes := d.changes()
	for i := range d.plan.Segments {
		d.addSegment(&d.plan.Segments[i], changes)
	}
	d.addRules(changes)
	d.addCurrent()
	d.addWalks()
	return d.Day
}

func (d *describer) at(time int) Time { return Time{d.calendar.Clock(time - d.first), time - d.first} }

func point(v geom.Vec3) Point { return Point{rounded(v.X), rounded(v.Y), rounded(v.Z)} }

func rounded(x float64) float64 { return math.Round(x*100)/100 + 0 } // the sum turns -0 into 0

// location lists a location, and returns its id.
func (d *describer) location(l *schedule.Location) string {
	if !d.listed[l] {
		var stops []Stop
		for _, stop := range cmp.Or(l.Stroll, new(schedule.Stroll)).Stops {
			stops = append(stops, Stop{point(stop.Location.At), stop.Pause, stop.Animation})
		}
		d.listed[l], d.Locations = true, append(d.Locations, Location{l.ID, point(l.At), l.Capacity, SourceOf(l.Source.Span("LocationId")), stops})
	}
	return l.ID
}

func (d *describer) target(s *schedule.Segment) Target {
	return Target{s.Block.ID, d.location(s.Location)}
}

func (d *describer) addSegment(s *schedule.Segment, changes map[*schedule.Laid]*history) {
	b := s.Block
	d.Segments = append(d.Segments, Segment{Start: d.at(d.first + s.Start), End: d.at(d.first + s.End), Target: d.target(s),
		Activity: cmp.Or(b.Name, b.Type), ActivityType: b.Type, ActivityTag: b.ActivityTag, BehaviorTag: b.BehaviorTag, InteractionTag: b.InteractionTag,
		Animation: d.schedule.Animation(b, &d.circumstances), Dialogue: b.Dialogue, Priority: b.Priority,
		Seat: b.Reserves() && s.Location.Capacity > 0, SuppressCommands: b.SuppressCommands, Why: d.why(s, changes)})
}

func (d *describer) addCurrent() {
	agenda, c := schedule.Agenda{Schedule: d.schedule}, d.circumstances
	m := agenda.At(d.now, &c, "", d.roads)
	d.Current = Current{d.plan.At(d.now - d.first), m.Active.Block.ID, m.Active.Location.ID, There, d.target(m.Bound), point(m.Bound.Location.At)}
	if m.Bound != m.Active {
		d.Current.State = Waiting
	}
	if m.Next != nil {
		d.Next = &Next{d.target(m.Next), d.at(m.Ends), m.Ends - d.now}
	}
	if trip := m.Trip; trip.To != nil {
		d.Path = new(d.path(trip.From, trip.To.Location, trip.To.Block.ID, max(trip.Leave, d.first+m.Active.Start)))
	}
}

func (d *describer) path(from, to *schedule.Location, block string, leave int) Path {
	route := d.roads.Ground.Route(from, to)
	p := Path{d.location(from), d.location(to), block, d.at(leave), rounded(route.Length), route.Found, nil}
	for _, corner := range route.Corners {
		p.Corners = append(p.Corners, point(corner))
	}
	return p
}

// addWalks lists those that touch the day, and puts the NPC on the one that is under way.
func (d *describer) addWalks() {
	agenda, yesterday := schedule.Agenda{Schedule: d.schedule}, d.circumstances
	yesterday.Day--
	before := agenda.Walks(yesterday, d.roads) // of which only the last can still be under way
	for _, w := range slices.Concat(before[max(0, len(before)-1):], agenda.Walks(d.circumstances, d.roads)) {
		if w.Leave < d.first && w.Arrive <= d.first {
			continue
		}
		route, allowed := d.roads.Ground.Route(w.From, w.To), d.roads.Minutes(d.schedule, w.From, w.To)
		arrive := w.Arrive - allowed + int(min(math.Ceil(route.Length/d.schedule.WalkSpeed*schedule.DayMinutes/d.roads.DayLength), float64(allowed)))
		walk := Walk{d.path(w.From, w.To, w.Block.ID, w.Leave), d.at(arrive), d.at(w.Arrive), d.at(w.Due),
			w.Punctual, max(0, w.Due-arrive), w.Late(), arrive >= w.BlockEnds}
		if walk.Late > 0 {
			walk.Wait = 0
		}
		d.Walks = append(d.Walks, walk)
		if w.Leave <= d.now && d.now < arrive && w.To.ID == d.Current.Bound.Location {
			d.Path, d.Current.State = &walk.Path, Walking
			d.Current.At = point(d.roads.Ground.Along(route, float64(d.now-w.Leave)/float64(arrive-w.Leave)))
		}
	}
}
