package town

import (
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/world"
)

// Status is how an NPC's day stands.
type Status struct {
	Schedule *schedule.Schedule
	// Block is the active one, held at Location. An interruption does not change that.
	Block    schedule.Block
	Location string
	Fallback bool // no block covers this minute
	// Next follows in MinutesLeft. It is "" if the block lasts through tomorrow.
	Next        string
	MinutesLeft int

	// Destination is the location that the NPC is at or on its way to, or "" if it stays where it is. Spot is where it will stand there.
	Destination string
	Spot        geom.Vec3
	Arrived     bool
	Seated      bool
	// Step is that of its activity, or what it waits for, or "" if there is none.
	Step, Animation string

	Interruption, Interrupted string // the id of the one in force, and of the block that it began in
	Suppressed, DryRun        bool
	Distant, Watched          bool
	DaySeed                   uint64
}

// StatusOf works out an NPC's status, and changes nothing.
func StatusOf(w *world.World, id world.ID) (s Status, err error) {
	err = consult(w, id, func(p *person) { s = p.status() })
	return s, err
}

// consult fails for a corpse too.
func consult(w *world.World, id world.ID, run func(*person)) error {
	alive := false
	err := w.Consult(id, func(r world.Routine, block []uint32) {
		p := r.(*person)
		if p.take(block); p.Alive {
			alive = true
			run(p)
		}
	})
	if err == nil && !alive {
		return world.ErrGone
	}
	return err
}

func (p *person) status() Status {
	w, d := p.World(), p.duty()
	s := Status{Schedule: p.Schedule, Block: *d.Active.Block, Location: d.Active.Location.ID, Fallback: d.Active.Laid == nil,
		MinutesLeft: d.Ends - minute(w), Spot: p.Pos, Suppressed: p.is(suppressed | staged), DryRun: p.is(dryRun),
		Distant: w.SlotOf(p.ID) < 0, Watched: w.Watched(p.ID), DaySeed: schedule.DaySeed(p.town.seed, d.Day)}
	if d.Next != nil {
		s.Next = d.Next.Block.ID
	}
	if d.pause != nil {
		s.Interruption, s.Interrupted = d.pause.ID, d.pause.interrupted
	}
	if p.partner() != world.Nobody {
		s.Interruption, s.Interrupted = TalkInterruption, s.Block.ID
	}
	if p.memory[roleEndsWord] != 0 {
		s.Interruption = RoleInterruption
		for b := range p.Schedule.EachBlock {
			if digest(&schedule.Block{ID: b.ID}, nil) == p.memory[roleBlockWord] {
				s.Interrupted = b.ID
			}
		}
	}
	// What it remembers is about another block, if the clock has moved on since it last thought.
	current := p.memory[boundWord] == digest(d.block, d.location) && !s.Distant &&
		(d.stroll.Stop == nil || p.memory[placeWord] == uint32(d.place().Number)+1)
	if current {
		s.Step, s.Animation = p.step(&d)
	}
	if s.Arrived = d.location == nil; s.Arrived {
		return s
	}
	s.Destination, s.Spot = d.location.ID, p.town.ownSpot(p.Schedule, d.block, d.place(), p.memory[copyWord]).At
	if s.Arrived = s.Distant && p.Pos == s.Spot; current {
		s.Spot = p.spot().At
		s.Arrived, s.Seated = p.is(there) || p.is(strolling) && p.is(arriveTold), p.is(forSeat) && p.Reserver(s.Spot.Cell()) == p.ID
	}
	return s
}
