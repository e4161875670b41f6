package town

import (
	"maps"

	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/world"
)

// CircumstancesOf returns a copy of all that decides an NPC's rules now, with the calendar's day, and the minute after its midnight.
func CircumstancesOf(w *world.World, id world.ID) (c schedule.Circumstances, sinceMidnight int, err error) {
	err = consult(w, id, func(p *person) { c = p.town.circumstances(w, p.memory[copyWord]) })
	c.Facts, c.Friendships, c.Present = maps.Clone(c.Facts), maps.Clone(c.Friendships), maps.Clone(c.Present)
	c.Day = minute(w) / schedule.DayMinutes
	return c, minute(w) % schedule.DayMinutes, err
}

// YieldStates returns the states of the NPC's role in which the schedule has the body.
func (m *Mind) YieldStates() []string { return m.yields }
