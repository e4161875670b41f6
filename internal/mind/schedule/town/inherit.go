package town

import (
	"fmt"
	"hash/fnv"

	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/world"
)

// Sort is the word for a schedule in events and in saves.
const Sort = "schedule"

// layoutOf takes in all that a block holds by number: locations, blocks and the steps of activities.
func layoutOf(s *schedule.Schedule) *world.Layout {
	h := fnv.New64a()
	_, _ = fmt.Fprintln(h, len(s.Book.Locations)) // a hash takes any bytes
	for _, l := range s.Locations {
		_, _ = fmt.Fprintln(h, l.ID, l.Number, l.Capacity)
	}
	for b := range s.EachBlock {
		_, _ = fmt.Fprintln(h, digest(b, b.Location), len(b.Steps))
	}
	return &world.Layout{Sort: Sort, Fingerprint: h.Sum64(), Words: words}
}

// Inherit implements [world.Heir]. What is due follows from the clock, so the NPC only has to look again.
// If blocks or locations have come or gone, it also sets off afresh for its place.
func (p *person) Inherit(block, old []uint32, was *world.Layout) {
	copy(block, old)
	if p.take(block); p.town.pauses[p.ID] == nil {
		p.set(paused|pauseTold, false)
	}
	if p.memory[alarmWord] = 0; was.Fingerprint == p.described.Fingerprint || !p.Alive {
		return
	}
	p.leaveOff()
	p.set(cued, false)
	p.memory[boundWord], p.memory[placeWord], p.memory[nextWord] = 0, 0, 0
}
