package schedule

import (
	"math"
	"slices"
)

// What a walk takes beyond its length at full speed.
const (
	detours      = 1.04 // a factor
	startSeconds = 1.0
	turnSeconds  = 0.2 // at each corner
	queueSeconds = 0.4 // behind each of the others who may come there too
	longestQueue = 8
)

// Roads turns ways into game time.
type Roads struct {
	Ground    *Survey
	DayLength float64 // seconds that a game day takes
}

// Minutes returns the game minutes to allow for the walk from any spot of one location to any of another.
func (r Roads) Minutes(s *Schedule, from, to *Location) int {
	if from == to {
		return 0
	}
	route := r.Ground.Route(from, to)
	length := float64(route.Length*detours) + r.Ground.Reach(from) + r.Ground.Layout(to).Reach
	seconds := length/s.WalkSpeed + startSeconds + float64(turnSeconds*float64(len(route.Corners)))
	seconds += float64(queueSeconds * float64(min(max(to.users-1, 0), longestQueue)))
	return int(-math.Floor(-min(seconds*DayMinutes/r.DayLength, MaxDay)))
}

// Agenda tells what one schedule has due. It keeps the last plans that it laid, so one goroutine owns it.
type Agenda struct {
	Schedule *Schedule

	plans  [2]Plan // of an even and an odd day
	chosen []*Rule
	lap    lap
	walk   struct { // the last that was measured
		roads    Roads
		from, to *Location
		minutes  int
	}
}

func (a *Agenda) minutes(roads Roads, from, to *Location) int {
	if w := &a.walk; w.roads != roads || w.from != from || w.to != to {
		w.roads, w.from, w.to, w.minutes = roads, from, to, roads.Minutes(a.Schedule, from, to)
	}
	return a.walk.minutes
}

// Plan returns that of the day, without some blocks. It holds until that of another even, or odd, day is asked for.
func (a *Agenda) Plan(c *Circumstances, without string) *Plan {
	p := &a.plans[c.Day&1]
	if a.chosen = a.Schedule.Choose(a.chosen[:0], c); p.Schedule == nil || p.Without != without || !slices.Equal(p.Rules, a.chosen) {
		a.Schedule.Lay(p, a.chosen, without)
	}
	return p
}

// Moment is what is due at one time. Its times are minutes since the midnight that begins day 0.
type Moment struct {
	Day    int      // whose plan it is in
	Active *Segment // its own minutes are those of the plan
	// Next takes over at Ends. It is nil if Active's block goes on through tomorrow, and Ends is then the end of that.
	Next *Segment
	Ends int
	// Bound is the segment whose place the NPC should be at or walk to: Active, or a later one once it is time to set off.
	Bound *Segment
	Trip  Trip // the next, or the one to Bound; its To is nil if there is none before tomorrow ends
	// Until is when any of this next changes, if the circumstances stay.
	Until int
}

// Trip is a walk from one location to another.
type Trip struct {
	From    *Location
	To      *Segment
	Leave   int // when the NPC must set off; that may be before it is at From
	Minutes int
	Due     int // when To starts
	// Excused says that To only goes on after a scene with suppressed commands, which is meant to run to its end.
	Excused bool
}

// At returns what is due at a time. It sets the day of the circumstances. The result holds until the next call.
func (a *Agenda) At(time int, c *Circumstances, without string, roads Roads) (m Moment) {
	calendar := a.Schedule.Book.Calendar
	day, minute := calendar.Split(time)
	c.Day = day
	plan := a.Plan(c, without)
	index := plan.At(minute)
	m.Day, m.Active = day, &plan.Segments[index]
	m.Bound, m.Until, m.Ends = m.Active, calendar.Time(day, m.Active.End), calendar.Time(day+2, 0)
	pinned := math.MinInt // until when a block with suppressed commands keeps it
	for ; m.Trip.To == nil; index++ {
		if index == len(plan.Segments) {
			if c.Day > day {
				break
			}
			c.Day++
			plan, index = a.Plan(c, without), 0
		}
		segment := &plan.Segments[index]
		start := calendar.Time(c.Day, segment.Start)
		if m.Next == nil && (segment.Block.ID != m.Active.Block.ID || segment.Location != m.Active.Location) {
			m.Next, m.Ends = segment, start
		}
		if segment.Location != m.Active.Location {
			m.Trip = Trip{m.Active.Location, segment, start, a.minutes(roads, m.Active.Location, segment.Location), start,
				pinned == start && segment.Laid != nil && segment.Start != plan.Minute(segment.Laid.Start)}
			if segment.Block.LeaveEarly {
				m.Trip.Leave = max(start-m.Trip.Minutes, pinned)
			}
		} else if segment.Block.SuppressCommands {
			pinned = calendar.Time(c.Day, segment.End)
		}
	}
	if c.Day = day; m.Trip.To != nil && time >= m.Trip.Leave {
		m.Bound = m.Trip.To
	} else if m.Trip.To != nil {
		m.Until = min(m.Until, m.Trip.Leave)
	}
	return m
}

// Walk is a trip as it turns out, for an NPC that is not disturbed.
type Walk struct {
	From, To       *Location
	Block          Block // that it is for
	Leave, Arrive  int   // Arrive allows for the farthest spots, and is the latest that it gets there
	Due, BlockEnds int
	Punctual       bool // the NPC should be there when the block is due
}

// Late returns by how many minutes the NPC misses the start of a block that it should be on time for, or 0.
func (w *Walk) Late() int {
	if !w.Punctual {
		return 0
	}
	return max(0, w.Arrive-w.Due)
}

// Walks lists those that set off on the day of the circumstances.
func (a *Agenda) Walks(c Circumstances, roads Roads) (walks []Walk) {
	calendar := a.Schedule.Book.Calendar
	first, end := calendar.Time(c.Day, 0), calendar.Time(c.Day+1, 0)
	// The day before tells where the NPC is, and since when.
	for time, there := first-DayMinutes, first-DayMinutes; time < end; {
		m := a.At(time, &c, "", roads)
		trip := m.Trip
		if trip.To == nil {
			time = m.Until
			continue
		}
		w := Walk{From: trip.From, To: trip.To.Location, Block: *trip.To.Block, Leave: max(trip.Leave, time), Due: trip.Due,
			Punctual: trip.To.Block.LeaveEarly && !trip.Excused, BlockEnds: trip.Due + trip.To.End - trip.To.Start}
		// One who is still on the way turns round on the spot. Counting from the arrival is the safe guess, but it must not pile up.
		w.Arrive = max(w.Leave, min(there, trip.Due)) + trip.Minutes
		if w.Leave >= first && w.Leave < end {
			walks = append(walks, w)
		}
		time, there = trip.Due, w.Arrive
	}
	return walks
}
