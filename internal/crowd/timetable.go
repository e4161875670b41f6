package crowd

import (
	"cmp"
	"math"
	"sort"

	"github.com/throng/throng/internal/rng"
)

const (
	// jitter is the part of the even gap between two members by which one may be late.
	jitter = 0.7
	// turnRate is the degrees a second at which a member turns to what it halts for, and back.
	turnRate = 360
)

// timetable is when those of one pace set off, as of one time. Its times are real seconds.
//
// A member is out for whole trips only, so it comes and goes at the ends of the route. With hours, each day's trips count from
// their start. That needs a trip to fit in a day; otherwise trips follow each other for ever, and those that begin within the hours are made.
type timetable struct {
	crowd *Crowd
	lane  *lane
	pace  *pace

	now, day float64
	period   float64 // from the start of one trip to that of the next
	stagger  float64 // within which all have set off
	daily    bool
	joined   bool    // a caravan's leader begins a lap before its tail has ended the last
	tail     float64 // by which the end of a caravan follows its leader
}

func (c *Crowd) timetable(l *lane, p *pace, t Time) timetable {
	table := timetable{crowd: c, lane: l, pace: p, now: t.seconds(), day: t.DayLength, period: l.seconds(p.speed), tail: c.tail() / p.speed}
	table.daily = c.hours != nil && table.period+table.tail <= table.day
	if table.joined = l.closed && (table.daily || c.hours == nil); !table.joined {
		table.period, table.tail = table.period+table.tail, 0
	}
	if table.stagger = table.period; table.daily {
		table.stagger = min(table.period, table.open())
	}
	return table
}

// open returns for how long members set off each day.
func (t *timetable) open() float64 { return float64(t.crowd.hours.lasts * t.day) }

// split returns the day whose hours began last before a time, and how long before.
func (t *timetable) split(time float64) (day, since float64) {
	time -= float64(t.crowd.hours.opens * t.day)
	day = math.Floor(time / t.day)
	return day, max(0, time-float64(day*t.day))
}

// walker is how far a member has got.
type walker struct {
	index  int
	dice   rng.Stream
	day    float64 // on which it set off, if the timetable is daily
	lap    float64
	along  float64
	halt   *halt // nil while it walks
	halted float64
}

// walker returns a member of the pace, if it is out.
func (t *timetable) walker(index int) (w walker, out bool) {
	c := t.crowd
	w.index, w.dice = index, rng.New(c.seed, uint64(index))
	delay, behind := 0.0, 0.0
	if c.Caravan {
		behind = c.Looks[index].behind
	} else {
		delay = float64((float64(index) + float64(jitter*w.dice.Float())) / float64(c.Count) * t.stagger)
	}
	since, follows := t.now-delay, t.joined
	if t.daily {
		if w.day, since = t.split(since); !c.hours.has(w.day) {
			return w, false
		}
		// The last trip must be over before the next day's first.
		trips := max(1, min(math.Ceil((t.open()-delay)/t.period), math.Floor((t.day-t.tail)/t.period)))
		w.lap = min(math.Floor(since/t.period), trips-1)
		follows = follows && w.lap > 0
	} else if w.lap = math.Floor(since / t.period); c.hours != nil {
		if day, late := t.split(delay + float64(w.lap*t.period)); !c.hours.has(day) || late >= t.open() {
			return w, false
		}
	}
	t.walk(&w, max(0, since-float64(w.lap*t.period)))
	length := t.lane.length()
	if w.along -= behind; w.along < 0 && follows {
		w.along, w.lap = w.along+length, w.lap-1
	}
	if t.joined && !t.daily { // it is always out, whatever the rounding
		w.along = min(w.along, math.Nextafter(length, 0))
	}
	return w, w.along >= 0 && w.along < length
}

// walk takes a member some seconds into a trip, or beyond its end.
func (t *timetable) walk(w *walker, seconds float64) {
	halts, speed := t.lane.halts, t.pace.speed
	drift, end := w.dice.Between(-t.crowd.drift, t.crowd.drift), math.Nextafter(t.lane.length(), 0)
	stop := func(i int) float64 { return min(max(halts[i].along+drift, 0), end) }
	arrival := func(i int) float64 { return stop(i)/speed + halts[i].before }
	last := sort.Search(len(halts), func(i int) bool { return arrival(i) > seconds }) - 1
	if last < 0 {
		w.along = float64(seconds * speed)
		return
	}
	if w.along, w.halted = stop(last), seconds-arrival(last); w.halted < halts[last].seconds {
		w.halt = &halts[last]
	} else {
		w.along += float64((w.halted - halts[last].seconds) * speed)
	}
}

func (t *timetable) show(w *walker) Member {
	c := t.crowd
	which := w.index
	if !c.Caravan {
		drawn := float64(w.dice.Float() * c.Looks[len(c.Looks)-1].weights)
		which = sort.Search(len(c.Looks)-1, func(i int) bool { return c.Looks[i].weights > drawn })
	}
	look := &c.Looks[which]
	m := Member{Crowd: c, Index: w.index, Look: look.Name}
	m.At, m.Facing = t.lane.place(w.along)
	if h := w.halt; h == nil {
		// The phase follows the ground that is covered, so feet do not slide.
		m.Speed, m.Clip, m.Rate = t.pace.speed, look.Walk, t.pace.speed/look.Stride
		m.Phase = w.dice.Float() + (float64(w.lap*t.lane.length())+w.along)/look.Stride
	} else {
		m.Clip, m.Rate, m.Phase = cmp.Or(h.clip, look.Idle), 1/look.IdleSeconds, w.dice.Float()+w.halted/look.IdleSeconds
		m.Facing = m.Facing.TurnToward(cmp.Or(h.facing, m.Facing), turnRate*min(w.halted, h.seconds-w.halted))
	}
	m.Phase = min(m.Phase-math.Floor(m.Phase), math.Nextafter(1, 0))
	return m
}
