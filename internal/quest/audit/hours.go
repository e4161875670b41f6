package audit

import (
	"slices"
	"strings"

	"github.com/throng/throng/internal/mind/schedule"
	days "github.com/throng/throng/internal/mind/schedule/audit"
	"github.com/throng/throng/internal/quest"
)

// hours is the minutes after midnight at which something can be heard, on one day or another.
type hours [schedule.DayMinutes]bool

// ears is when a speaker listens: at all, and with each greeting.
type ears struct {
	awake     hours
	greetings map[*quest.Scene]*hours
}

func listens(b *schedule.Block) bool { return !b.Sleeps() && !b.SuppressCommands }

// hoursOf returns those of a scene that has a speaker. It returns nil if a schedule is broken.
func (x *Explorer) hoursOf(s *quest.Scene) *hours {
	sp := s.Speaker
	if _, known := x.ears[sp]; !known {
		x.ears[sp] = earsOf(sp, x.book.Schedules.OfNpc(sp.NpcID))
	}
	switch e := x.ears[sp]; {
	case e == nil:
		return nil
	case s.Kind != quest.GreetingScene:
		return &e.awake
	case e.greetings[s] != nil:
		return e.greetings[s]
	}
	return new(hours)
}

func earsOf(sp *quest.Speaker, schedules []*schedule.Schedule) *ears {
	e := &ears{greetings: map[*quest.Scene]*hours{}}
	for _, s := range schedules {
		if s.Broken {
			return nil
		}
		days.FindDay(s, nil, func(p *schedule.Plan) bool {
			for _, segment := range p.Segments {
				greeting := sp.AtWork[strings.ToLower(segment.Block.Dialogue)]
				if greeting == nil {
					greeting = sp.Greeting
				}
				if e.greetings[greeting] == nil {
					e.greetings[greeting] = new(hours)
				}
				for minute := segment.Start; minute < segment.End && listens(segment.Block); minute++ {
					at := (minute + s.Book.Calendar.DayStart) % schedule.DayMinutes
					e.awake[at], e.greetings[greeting][at] = true, true
				}
			}
			return false
		})
	}
	return e
}

// keepHours has a scene tried only at times when its speaker would play it. A quest's scene
// whose speaker never would is left as it is: that is a fault of its own.
func (x *Explorer) keepHours(d *scene) {
	i := slices.IndexFunc(d.outer, func(v quest.Var) bool { return x.book.Variables[v].Kind == quest.MinuteVar })
	if d.Speaker == nil || d.Plain || i < 0 && d.Kind != quest.GreetingScene {
		return
	}
	heard := x.hoursOf(d.Scene)
	if heard == nil || *heard == (hours{}) {
		d.mute = heard != nil && d.Kind == quest.GreetingScene
		return
	} else if i < 0 {
		return
	}
	var minutes []int32
	for _, from := range d.tried[i] { // each stands for the minutes up to the next
		for minute := from; minute < schedule.DayMinutes && (minute == from || !slices.Contains(d.tried[i], minute)); minute++ {
			if heard[minute] {
				minutes = append(minutes, minute)
				break
			}
		}
	}
	d.tried[i], d.curtailed = minutes, len(minutes) < len(d.tried[i])
}
