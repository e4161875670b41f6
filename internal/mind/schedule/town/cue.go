package town

import (
	"math"
	"slices"

	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/world"
)

// On the hour a whole town's blocks change in one tick. Each NPC knows beforehand which is next, so in that
// tick it only tells the host. It works out what follows from that in one of the next few, each in its turn.

// staggerTicks is how many. It also keeps them from moving as one.
const staggerTicks = 8

// cue packs a segment's block and location into a word that is not 0, or returns 0 if they do not fit.
func (p *person) cue(s *schedule.Segment) uint32 {
	block, _ := slices.BinarySearch(p.blockIDs, s.Block.ID)
	place := slices.Index(p.Schedule.Locations, s.Location)
	if block >= math.MaxUint16 || place > math.MaxUint16 {
		return 0
	}
	return uint32(block+1)<<16 | uint32(place)
}

// prepareCue notes the next block, if that is what the alarm is set for, and it lasts beyond everyone's turn.
func (p *person) prepareCue(d *duty) {
	w := p.World()
	p.set(cued, false)
	p.memory[nextWord] = 0
	if d.Next != nil && d.Until == d.Ends && d.stroll.Stop == nil && !p.is(paused) && int64(p.memory[alarmWord]-p.Age) == w.GameTicks(d.lasts) &&
		w.GameTicks(float64(60*(d.Next.End-d.Next.Start))) > 2*staggerTicks {
		p.memory[nextWord] = p.cue(d.Next)
	}
}

// waitsItsTurn tells the host of a block that has fallen due, and reports whether the rest can wait.
func (p *person) waitsItsTurn() bool {
	m := p.memory
	if m[nextWord] == 0 || m[stirsWord] != p.World().Stirs() || !p.is(there) || p.is(suppressed|staged) || p.yields != nil || p.partner() != world.Nobody {
		return false
	}
	if p.Age == m[alarmWord] {
		p.set(cued, true)
		m[blockWord] = 0
		p.Emit(world.Event{Kind: BlockEvent, Text: p.blockIDs[m[nextWord]>>16-1], To: p.Schedule.Locations[m[nextWord]&math.MaxUint16].ID})
	}
	return p.is(cued) && p.Age-m[alarmWord] <= p.ID.Slot%staggerTicks
}
