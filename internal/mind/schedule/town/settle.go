package town

import (
	"cmp"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/world"
)

// Settler describes a new NPC with a schedule.
type Settler struct {
	world.Arrival
	Placed  bool // it starts At, and not where its schedule has it
	DryRun  bool
	Watched bool

	saved *savedNPC
}

// Settle adds an NPC of a species that follows a schedule. Its name defaults to the NpcId.
func Settle(w *world.World, species *world.Species, settler Settler) (world.ID, error) {
	t, s := townOf(w), ScheduleOf(species)
	if err := t.survey(w, s); err != nil {
		return world.Nobody, err
	}
	key, _ := s.Keys()
	copy, arrival := uint32(t.present[key]-t.expected[key]), settler.Arrival
	if t.count(w, s, 1); settler.saved != nil {
		copy = settler.saved.Copy
	}
	if arrival.Name = cmp.Or(arrival.Name, s.NpcID); !settler.Placed {
		spot := t.start(w, s, copy)
		arrival.At, arrival.Facing = spot.At, cmp.Or(arrival.Facing, spot.Facing)
	}
	id, err := w.Spawn(species, arrival)
	if err != nil {
		t.count(w, s, -1)
		return world.Nobody, err
	}
	err = instruct(w, id, func(p *person) {
		p.memory[copyWord] = copy
		if p.set(dryRun, settler.DryRun); settler.saved != nil {
			p.restore(settler.saved)
		} else {
			p.review()
		}
	})
	if settler.Watched {
		err = cmp.Or(err, w.Apply(world.Watch{Who: id, On: true}))
	}
	if !settler.Placed {
		w.Recede(id)
	}
	return id, err
}

// Expect counts some NPCs as present until done is called, by when they have been settled.
// Else the first would not start at a meeting with the last.
func Expect(w *world.World, schedules []*schedule.Schedule) (done func()) {
	t := townOf(w)
	change := func(by int) {
		for _, s := range schedules {
			key, _ := s.Keys()
			t.expected[key] += by
			t.count(w, s, by)
		}
	}
	t.expected = map[string]int{}
	change(1)
	return func() {
		change(-1)
		t.expected = nil
	}
}

// start returns where a schedule has a new NPC: at its place, or as far along the way as it would have come.
func (t *Town) start(w *world.World, s *schedule.Schedule, copy uint32) schedule.Spot {
	if t.starting.Schedule != s {
		t.starting = schedule.Agenda{Schedule: s}
	}
	c := t.circumstances(w, copy)
	m := t.starting.At(minute(w), &c, "", t.roads(w))
	d := duty{block: m.Bound.Block, location: m.Bound.Location, due: m.Bound == m.Active}
	d.follow(&t.starting, copy, w.Clock(), t.roads(w))
	spot := t.dutySpot(s, &d, copy)
	if d.due {
		return spot
	}
	route, minutes := t.ground.Route(m.Trip.From, m.Bound.Location), w.Clock()/60-float64(m.Trip.Leave)
	switch walked := minutes * w.DayLength() / schedule.DayMinutes * s.WalkSpeed; {
	case walked <= 0:
		return *t.ownSpot(s, m.Active.Block, m.Active.Location, copy)
	case walked < route.Length:
		spot.At = t.ground.Along(route, walked/route.Length)
		spot.Facing = spot.At.Toward(m.Bound.Location.At).Unit(geom.Vec2{})
	}
	return spot
}

func instruct(w *world.World, id world.ID, run func(*person)) error {
	return w.Instruct(id, func(r world.Routine, block []uint32) {
		p := r.(*person)
		if p.take(block); p.Alive {
			run(p)
		}
	})
}

// Suppress has the schedule issue no movement or activity for an NPC, or do so again.
func Suppress(w *world.World, id world.ID, on bool) error {
	return instruct(w, id, func(p *person) {
		if p.suppress(suppressed, on); on && !p.is(staged) {
			p.stopSteps()
			p.Intent = world.Intent{}
		}
	})
}

// DryRun has an NPC go through its day without moving, or move again.
func DryRun(w *world.World, id world.ID, on bool) error {
	return instruct(w, id, func(p *person) { p.set(dryRun, on) })
}
