package town

import (
	"cmp"
	"slices"

	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/world"
)

// The steps that an NPC shows while it cannot do its own.
const (
	WaitForSeat    = "WaitForSeat"
	WaitForCompany = "WaitForCompany"
)

// companyRange is how many blocks, beyond the spread of the spots, company may stand off.
const companyRange = 3

// act runs the activity of an NPC that is at its place.
func (p *person) act() {
	m := p.memory
	switch {
	case !p.is(due):
	case !p.is(begun):
		if p.seated() {
			d := p.duty()
			p.set(begun, true)
			p.startStep(&d, firstStep(d.block))
		}
	case m[stepEndsWord] != 0 && p.Age >= m[stepEndsWord]:
		d := p.duty()
		p.startStep(&d, int(m[stepWord])+1)
	case p.is(social) && p.glances():
		if d := p.duty(); p.hasCompany(&d) == p.is(waiting) {
			p.showStep(&d)
		}
	}
}

func firstStep(b *schedule.Block) int {
	if b.Reserves() {
		return 1
	}
	return 0
}

// seated reports whether the NPC holds the seat that it needs, and else asks for it. The world answers by the next tick.
func (p *person) seated() bool {
	switch {
	case !p.is(reserves):
		return true
	case !p.is(forSeat):
		if !p.is(waiting) {
			p.set(waiting, true)
			d := p.duty()
			p.tell(ActivityEvent, d.block, d.location, world.Event{From: WaitForSeat})
		}
		return false
	}
	seat := p.spot().At.Cell()
	if p.Reserver(seat) != p.ID {
		p.Reserve(seat)
		return false
	}
	return true
}

// stepOf also copes with a rule that has changed the steps under the NPC.
func stepOf(b *schedule.Block, index int) int {
	if index >= len(b.Steps) || index < firstStep(b) {
		return firstStep(b)
	}
	return index
}

func (p *person) startStep(d *duty, index int) {
	index = stepOf(d.block, index)
	step := &d.block.Steps[index]
	if p.memory[stepWord], p.memory[stepEndsWord] = uint32(index), 0; step.Minutes > 0 {
		p.memory[stepEndsWord] = p.Age + uint32(max(1, p.World().GameTicks(step.Minutes*60)))
	}
	p.set(social, step.Do == schedule.Socialise)
	p.set(waiting, false)
	p.showStep(d)
}

func (p *person) showStep(d *duty) {
	p.set(waiting, p.is(social) && !p.hasCompany(d))
	step, animation := p.step(d)
	p.tell(ActivityEvent, d.block, d.location, world.Event{From: step, Sort: animation})
	if d.block.SuppressCommands && !p.is(waiting) {
		p.suppress(staged, true)
	}
}

// step returns what the NPC shows, or "" if it has not begun.
func (p *person) step(d *duty) (step, animation string) {
	switch {
	case p.is(waiting) && p.is(begun):
		return WaitForCompany, ""
	case p.is(waiting):
		return WaitForSeat, ""
	case !p.is(begun):
		return "", ""
	}
	s := &d.block.Steps[stepOf(d.block, int(p.memory[stepWord]))]
	return string(s.Do), cmp.Or(d.stop().Animation, s.Animation, p.Schedule.Animation(d.block, &p.circumstances))
}

// hasCompany reports whether someone is really there to socialise with: under a social rule, one of its participants.
func (p *person) hasCompany(d *duty) bool {
	reach := float64(companyRange)
	if d.location != nil {
		reach += float64(2 * p.town.ground.layout(d.location).Reach)
	}
	var participants []string
	if laid := d.Active.Laid; d.pause == nil && laid != nil && laid.AddedBy != nil {
		participants = laid.AddedBy.Participants
	}
	_, own := p.Schedule.Keys()
	for _, near := range p.Near(world.NPC, reach) {
		other := p.ViewAt(near.Slot)
		s := ScheduleOf(p.World().SpeciesOf(other))
		if s == nil || near.DistSq > reach*reach || other.Gait != world.Idle || !p.Sees(other) {
			continue
		}
		if _, npc := s.Keys(); participants == nil || npc != own && slices.Contains(participants, npc) {
			return true
		}
	}
	return participants == nil && slices.ContainsFunc(p.Near(world.Player, reach), func(near world.Neighbour) bool { return near.DistSq <= reach*reach })
}

func (p *person) stopSteps() {
	p.set(begun|waiting|social, false)
	p.memory[stepWord], p.memory[stepEndsWord] = 0, 0
	p.suppress(staged, false)
}

// suppress sets or clears one of the two reasons to leave the NPC alone.
func (p *person) suppress(reason flag, on bool) {
	before := p.is(suppressed | staged)
	if p.set(reason, on); before && !p.is(suppressed|staged) {
		p.Emit(world.Event{Kind: UnsuppressEvent})
	} else if !before && on {
		p.Emit(world.Event{Kind: SuppressEvent})
	}
}
