package town

import (
	"math"

	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/world"
)

// lookEvery is the most seconds between two looks at what is due, which a new survey may have changed.
const lookEvery = 5

// duty is what an NPC should be doing. It holds until the next is asked for.
type duty struct {
	schedule.Moment
	pause *pause // the interruption in force, or nil
	// block is that whose place the NPC is bound for, or that of the interruption. Without a location, it stays where it is.
	block    *schedule.Block
	location *schedule.Location
	stroll   schedule.Strolling // if the block's location has one
	due      bool               // the block has begun
	lasts    float64            // game seconds until any of this changes by itself
}

// minute returns the world's time in whole minutes. The slack is for times like 08:20, which no float holds exactly.
func minute(w *world.World) int { return int(math.Floor(w.Clock()/60 + 1e-6)) }

// lived is what the ends of interruptions are compared with. It has the same slack.
func lived(w *world.World) float64 { return w.Lived() + 6e-5 }

func (t *Town) circumstances(w *world.World, copy uint32) schedule.Circumstances {
	return schedule.Circumstances{Weather: w.Word(w.Weather()), Seed: t.seed, Copy: copy, Facts: t.facts, Friendships: t.friendships, Present: t.present}
}

func (t *Town) roads(w *world.World) schedule.Roads {
	return schedule.Roads{Ground: t.ground.Survey, DayLength: w.DayLength()}
}

// duty depends on the town, the clock and the weather, and on nothing that the NPC has done.
func (p *person) duty() (d duty) {
	w, now, dropped := p.World(), 0.0, drop{}
	var last *pause
	if p.is(paused) {
		last, now = p.town.pauses[p.ID], lived(w)
	}
	if drops := last.dropping(w); len(drops) > 0 && now >= last.ends {
		dropped = drops[0]
	}
	p.circumstances = p.town.circumstances(w, p.memory[copyWord])
	d.Moment = p.agenda.At(minute(w), &p.circumstances, dropped.without, p.town.roads(w))
	d.block, d.location, d.due = d.Bound.Block, d.Bound.Location, d.Bound == d.Active
	d.lasts = float64(d.Until*60) - w.Clock()
	switch {
	case dropped.without != "":
		d.lasts = min(d.lasts, dropped.ends-now)
	case last != nil && now < last.ends:
		if d.lasts = min(d.lasts, last.ends-now); last.Priority >= d.Bound.Block.Priority {
			d.pause, d.block, d.location, d.due = last, &last.Block, last.Location, true
		}
	}
	d.follow(&p.agenda, p.memory[copyWord], w.Clock(), p.town.roads(w))
	return d
}

// ticks returns for how long a duty can be relied on. Those who look at the same tick do not all look again together.
func (p *person) ticks(d *duty) int64 {
	w := p.World()
	every := w.Ticks(lookEvery)
	return max(1, min(w.GameTicks(d.lasts), every-(w.Tick()+int64(p.ID.Slot))%every))
}

// digest tells blocks apart that a host would: by id, place and activity. It is never 0.
func digest(b *schedule.Block, l *schedule.Location) uint32 {
	sum := uint32(2166136261) // FNV-1a
	if l != nil {
		sum ^= uint32(l.Number + 1)
	}
	for _, text := range [...]string{b.ID, b.Type, b.Name} {
		for i := range len(text) {
			sum = (sum ^ uint32(text[i])) * 16777619
		}
	}
	return max(sum, 1)
}

func (p *person) tell(kind world.EventKind, b *schedule.Block, l *schedule.Location, e world.Event) {
	if e.Kind, e.Text = kind, b.ID; l != nil {
		e.To = l.ID
	}
	p.Emit(e)
}

// review looks at what is due, tells the host what is new, and drops what is over.
func (p *person) review() duty {
	d, m := p.duty(), p.memory
	m[alarmWord], m[stirsWord] = p.Age+uint32(p.ticks(&d)), p.World().Stirs()
	active := d.Active
	key := digest(active.Block, active.Location)
	if key != m[blockWord] && (!p.is(cued) || m[nextWord] != p.cue(active)) {
		p.tell(BlockEvent, active.Block, active.Location, world.Event{})
	}
	m[blockWord] = key
	p.prepareCue(&d)
	switch told := p.is(pauseTold); {
	case d.pause != nil && !told:
		p.tell(InterruptEvent, active.Block, active.Location, world.Event{From: d.pause.ID, Amount: float64(d.pause.Priority)})
		m[boundWord] = 0
	case d.pause == nil && told:
		p.tell(ResumeEvent, active.Block, active.Location, world.Event{From: p.town.pauses[p.ID].ID})
	}
	if p.set(pauseTold, d.pause != nil); d.block != active.Block {
		key = digest(d.block, d.location)
	}
	if key != m[boundWord] || d.stroll.Stop != nil && uint32(d.place().Number)+1 != m[placeWord] {
		p.turnTo(&d, key)
	} else if p.is(begun) && !d.due { // the clock went back
		p.leaveOff()
	}
	p.set(strolling, d.stroll.Stop != nil)
	p.set(passing, d.passes())
	if p.set(due, d.due && !d.passes()); p.is(paused) && d.pause == nil {
		p.set(paused, !p.town.pauses[p.ID].over(p.World()))
	}
	return d
}

// turnTo makes another block, or another stop of its stroll, the one that the NPC is bound for.
func (p *person) turnTo(d *duty, key uint32) {
	m, l, place := p.memory, d.place(), uint32(0)
	if l != nil {
		place = uint32(l.Number) + 1
	}
	if key != m[boundWord] {
		p.set(departTold|arriveTold|stuckTold, false)
	}
	seated := l != nil && l.Capacity > 0 && d.block.Reserves()
	keepsSpot := place == m[placeWord] && seated == p.is(reserves) && m[boundWord] != 0
	m[boundWord], m[placeWord] = key, place
	p.set(reserves, seated)
	if keepsSpot {
		p.stopSteps()
		return
	}
	p.leaveOff()
	p.ForgetWay()
	if p.set(forSeat, seated); l != nil {
		m[spotWord] = uint32(p.Schedule.Turn(l, m[copyWord]))
	}
}

// leaveOff ends the activity, and gives up the spot.
func (p *person) leaveOff() {
	p.stopSteps()
	p.set(there, false)
	p.Release()
}
