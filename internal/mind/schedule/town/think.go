package town

import (
	"slices"
	"strings"

	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/nav"
)

// RoleInterruption is the id of the interruption that a role's own business is.
const RoleInterruption = schedule.InterruptionPrefix + "role"

// How near its spot, in blocks, an NPC must be.
const (
	exactly  = 0.02
	closely  = 0.5 // if the host moves it
	nearly   = 1.5 // if it can get no nearer; and it walks back only once it is pushed farther
	tallStep = 1.2 // up or down
)

// Think implements [world.Thinker].
func (p *person) Think(block []uint32) {
	if p.take(block); !p.Alive {
		return
	}
	if p.Age >= p.memory[alarmWord] || p.memory[stirsWord] != p.World().Stirs() {
		if p.waitsItsTurn() {
			p.Intent.Move = world.Arrived
			return
		}
		p.review()
	}
	if (p.yields != nil || p.memory[roleEndsWord] != 0) && !p.roleYields() || p.is(suppressed|staged) {
		return
	}
	p.Home, p.Intent.Move = p.Pos, world.Stand
	if !p.attends() && (p.memory[placeWord] == 0 || p.getThere()) {
		p.act()
	}
}

// roleYields reports whether the role leaves the body to the schedule, and calls back one that has had it for too long.
func (p *person) roleYields() bool {
	ends := &p.memory[roleEndsWord]
	// An edit may have taken away a role that had the body.
	yields := p.yields == nil || slices.ContainsFunc(p.yields, func(y string) bool {
		rest, ok := strings.CutPrefix(p.FellowState(), y)
		return ok && (rest == "" || rest[0] == '.')
	})
	if yields == (*ends != 0) {
		d, kind := p.duty(), ResumeEvent
		if !yields {
			kind, p.memory[roleBlockWord] = InterruptEvent, digest(&schedule.Block{ID: d.Active.Block.ID}, nil)
			p.leaveOff()
			p.set(departTold|arriveTold|stuckTold, false)
		}
		p.tell(kind, d.Active.Block, d.Active.Location, world.Event{From: RoleInterruption, Amount: schedule.MaxPriority})
		p.Replan()
	}
	switch {
	case yields:
		*ends = 0
	case *ends != 0 && p.Age >= *ends:
		p.Tell(p.ID, world.Message{Topic: world.SetState, Name: p.yields[0]})
	case *ends == 0:
		*ends = p.Age + uint32(p.World().GameTicks(p.Schedule.RoleMinutes*60))
	}
	return yields
}

func (p *person) layout() *schedule.Layout {
	return p.town.ground.layout(p.Schedule.Book.Locations[p.memory[placeWord]-1])
}

func spotIn(layout *schedule.Layout, seat bool, turn int) *schedule.Spot {
	if seat && len(layout.Seats) > 0 {
		return &layout.Seats[turn%len(layout.Seats)]
	}
	return &layout.Standing[turn%len(layout.Standing)]
}

func (p *person) spot() *schedule.Spot {
	return spotIn(p.layout(), p.is(forSeat), int(p.memory[spotWord]))
}

// findSeat turns to the first free seat from the NPC's own on, or else to a spot to wait on.
func (p *person) findSeat() {
	layout, before := p.layout(), p.spot()
	turn := p.Schedule.Turn(p.Schedule.Book.Locations[p.memory[placeWord]-1], p.memory[copyWord])
	p.set(forSeat, false)
	p.memory[spotWord] = uint32(turn)
	for i := range layout.Seats {
		if holder := p.Reserver(spotIn(layout, true, turn+i).At.Cell()); holder == world.Nobody || holder == p.ID {
			p.set(forSeat, true)
			p.memory[spotWord] = uint32(turn + i)
			break
		}
	}
	if p.spot() != before {
		p.set(there, false)
	}
}

// glances reports whether this is one of the ticks, two a second, at which the NPC looks around.
func (p *person) glances() bool { return p.Every(uint32(p.World().Ticks(0.5))) }

// getThere walks to the spot, and reports whether the NPC stands on it.
func (p *person) getThere() bool {
	if p.is(reserves) && !p.is(begun) {
		if holder := p.Reserver(p.spot().At.Cell()); p.is(forSeat) && holder != world.Nobody && holder != p.ID || !p.is(forSeat) && p.glances() {
			p.findSeat()
		}
	}
	spot := p.spot()
	goal := nav.Goal{At: spot.At, Within: exactly, Below: -tallStep, Above: tallStep}
	if p.HostMoved {
		goal.Within = closely
	}
	state, _, _ := p.Navigation()
	lost := state == world.NavBlocked || state == world.NavDefer
	if p.is(there) && !goal.Reached(p.Pos, nearly) {
		p.leaveOff()
		p.set(departTold|arriveTold, false)
	}
	if !p.is(there) && !goal.Reached(p.Pos, 0) && !(lost && goal.Reached(p.Pos, nearly)) {
		if p.walk(&goal, state); p.is(passing) && goal.Reached(p.Pos, astray) {
			p.tellOnce(arriveTold, ArriveEvent)
		}
		return false
	}
	if !p.is(there) && !p.HostMoved && goal.Reached(p.Pos, 0) && p.Pos.Y == spot.At.Y && p.Terrain().Fits(spot.At, p.Species.Walker()) {
		p.Pos = spot.At // to the last bit, so that nothing drifts from day to day
	}
	p.set(there, true)
	p.Intent.Move, p.Intent.Face = world.Arrived, p.facing(spot)
	p.tellOnce(arriveTold, ArriveEvent)
	return true
}

func (p *person) walk(goal *nav.Goal, state world.NavState) {
	if p.is(dryRun) {
		return
	}
	if !p.is(arriveTold) {
		p.tellOnce(departTold, DepartEvent)
	}
	if state == world.NavDefer {
		p.tellOnce(stuckTold, StuckEvent)
	}
	in := &p.Intent
	in.Move, in.Way, in.Goal, in.Speed = world.Travel, world.Planned, *goal, p.pace(goal.At)/max(p.Speed, 1e-9)
}

// tellOnce emits an event about the block that the NPC is bound for, unless it has.
func (p *person) tellOnce(told flag, kind world.EventKind) {
	if !p.is(told) {
		p.set(told, true)
		d := p.duty()
		p.tell(kind, d.block, d.location, world.Event{})
	}
}
