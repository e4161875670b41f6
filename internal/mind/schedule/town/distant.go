package town

import (
	"cmp"

	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/world"
)

// Locate implements [world.Routine]. A distant NPC is at the place that it is bound for, from when it would set off.
func (p *person) Locate(block []uint32) world.Whereabouts {
	p.take(block)
	d := p.duty()
	where := world.Whereabouts{At: p.Pos, Lasts: p.ticks(&d)}
	switch {
	case p.is(suppressed | dryRun):
		where.Strays, where.Stray = true, p.Pos
		return where
	case d.location == nil:
		where.At = d.pause.at
	default:
		spot := p.town.ownSpot(p.Schedule, d.block, d.place(), p.memory[copyWord])
		where.At, where.Facing = spot.At, cmp.Or(d.stop().Facing, spot.Facing)
	}
	if !p.is(paused) {
		return where
	}
	// The host may send it to any location, and a block may outrank that for a while.
	if last := p.town.pauses[p.ID]; last != nil && lived(p.World()) < last.ends {
		if where.Strays, where.Stray = true, last.at; last.Location != nil {
			where.Stray = last.Location.At
		}
		if d.pause != nil && d.stroll.Stop != nil {
			where.Stray = d.place().At
		}
	}
	return where
}

// ownSpot returns the spot that an NPC takes at a location, if nobody else has.
func (t *Town) ownSpot(s *schedule.Schedule, b *schedule.Block, l *schedule.Location, copy uint32) *schedule.Spot {
	return spotIn(t.ground.layout(l), b.Reserves(), s.Turn(l, copy))
}

// Report implements [world.Routine].
func (p *person) Report(block []uint32) {
	p.take(block)
	if d := p.review(); d.location != nil && !p.is(suppressed|dryRun) {
		p.tellOnce(arriveTold, ArriveEvent)
	}
}

// Recede implements [world.Routine]. A role's business and a conversation are finished in the flesh.
func (p *person) Recede(block []uint32) bool {
	if p.take(block); p.memory[roleEndsWord] != 0 || p.partner() != world.Nobody {
		return false
	}
	p.stopSteps()
	p.set(there, false)
	// It comes back to its own spot, whichever it had.
	if place := p.memory[placeWord]; place != 0 {
		p.set(forSeat, p.is(reserves))
		p.memory[spotWord] = uint32(p.Schedule.Turn(p.Schedule.Book.Locations[place-1], p.memory[copyWord]))
	}
	p.memory[alarmWord] = 0
	return true
}
