package town

import (
	"cmp"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/schedule"
)

// astray is by how many blocks an NPC may be off its stroll, and still count as on it. From farther away it comes at its WalkSpeed.
const astray = 3

// follow points a duty at the stop that is due, if its location has a stroll. Until the block begins, and for a scene, that is the first.
func (d *duty) follow(a *schedule.Agenda, copy uint32, clock float64, roads schedule.Roads) {
	if d.location == nil || d.location.Stroll == nil {
		return
	}
	if stops := d.location.Stroll.Stops; !d.due || d.block.SuppressCommands {
		d.stroll.Stop = &stops[0]
	} else {
		d.stroll = a.Stroll(d.block, d.location, copy, clock, roads)
		d.lasts = min(d.lasts, d.stroll.Lasts)
	}
}

// place returns the location whose spot the NPC is bound for: the block's, or a stop of its stroll.
func (d *duty) place() *schedule.Location { return cmp.Or(d.stop().Location, d.location) }

// passes reports whether the NPC is bound for a mere corner of its stroll.
func (d *duty) passes() bool { return d.stroll.Way != nil && d.stroll.Pause == 0 }

// stop returns the NPC's stop, or one with nothing to say.
func (d *duty) stop() schedule.Stop {
	if d.stroll.Stop == nil {
		return schedule.Stop{}
	}
	return *d.stroll.Stop
}

// pace returns the speed at which the NPC goes to a place.
func (p *person) pace(to geom.Vec3) float64 {
	if p.is(strolling) {
		if s := p.duty().stroll; s.Way != nil && p.Pos.Dist(to) <= s.Way.Length+astray {
			return s.Speed
		}
	}
	return p.Schedule.WalkSpeed
}

// facing returns where the NPC looks from its spot.
func (p *person) facing(spot *schedule.Spot) geom.Vec2 {
	if !p.is(strolling) {
		return spot.Facing
	}
	d := p.duty()
	if d.passes() {
		return p.Heading
	}
	return cmp.Or(d.stop().Facing, spot.Facing)
}

// dutySpot returns where a duty has an NPC: on its spot, or between two stops.
func (t *Town) dutySpot(s *schedule.Schedule, d *duty, copy uint32) schedule.Spot {
	spot := *t.ownSpot(s, d.block, d.place(), copy)
	if spot.Facing = cmp.Or(d.stop().Facing, spot.Facing); d.stroll.Way != nil && d.stroll.Gone < 1 {
		at := t.ground.Along(d.stroll.Way, d.stroll.Gone)
		spot = schedule.Spot{At: at, Facing: at.Toward(spot.At).Unit(spot.Facing)}
	}
	return spot
}
