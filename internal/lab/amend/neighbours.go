package amend

import (
	"fmt"
	"slices"

	"github.com/throng/throng/internal/clock"
	"github.com/throng/throng/internal/mind/schedule"
)

// stretch is some minutes from one after midnight. It may run through the next.
type stretch struct{ start, length int }

func stretchOf(b *schedule.Block) stretch { return stretch{b.Start, b.Length()} }

func (s stretch) end() int             { return schedule.WithinDay(s.start + s.length) }
func (s stretch) covers(at int) bool   { return schedule.WithinDay(at-s.start) < s.length }
func (s stretch) meets(o stretch) bool { return s.covers(o.start) || o.covers(s.start) }
func (s stretch) from(at int) stretch  { return stretch{at, schedule.WithinDay(s.end() - at)} }
func (s stretch) until(at int) stretch { return stretch{s.start, schedule.WithinDay(at - s.start)} }
func (s stretch) within(o stretch) bool {
	return schedule.WithinDay(s.start-o.start)+s.length <= o.length
}

// neighbours returns the blocks that share a block's start and its end, or nil. One that only lies under or over it is none.
func neighbours(p *schedule.Plan, b *schedule.Laid) (before, after *schedule.Laid) {
	joined := func(o *schedule.Laid, at int) bool {
		alone := func(minute int) bool { return len(slices.Collect(p.Rivals(p.Minute(minute)))) == 1 }
		return o.AddedBy == b.AddedBy || alone(at-1) && alone(at) && max(o.Stage(), b.Stage()) < schedule.SocialRule
	}
	own := stretchOf(&b.Block)
	for i := range p.Blocks {
		if o := &p.Blocks[i]; o != b && o.SuppressedBy == nil && !own.meets(stretchOf(&o.Block)) {
			if before == nil && schedule.WithinDay(o.End) == own.start && joined(o, own.start) {
				before = o
			}
			if after == nil && o.Start == own.end() && joined(o, own.end()) {
				after = o
			}
		}
	}
	return before, after
}

// giveWay adds what becomes of the other blocks when one takes a new stretch. None is removed, or cut in two.
func giveWay(p *schedule.Plan, b *schedule.Laid, stretches map[*schedule.Laid]stretch) error {
	from, to := stretchOf(&b.Block), stretches[b]
	now := func(l *schedule.Laid) stretch {
		if s, moved := stretches[l]; moved {
			return s
		}
		return stretchOf(&l.Block)
	}
	before, after := neighbours(p, b)
	moves := to.start != from.start && to.end() != from.end()
	early := from.length - to.length // by how much its start is later
	if to.end() != from.end() {
		early = schedule.WithinDay(to.start-from.start+day/2) - day/2
	}
	late := early + to.length - from.length
	switch {
	case before != nil && before == after && to.length < day:
		stretches[before] = stretch{to.end(), day - to.length}
	case !moves || (before == nil || before.Length()+early > 0) && (after == nil || after.Length()-late > 0) && (before != nil && after != nil || to.meets(from)):
		if before != nil && before.Length()+early > 0 {
			stretches[before] = now(before).until(to.start)
		}
		if after != nil && after.Length()-late > 0 {
			stretches[after] = now(after).from(to.end())
		}
	case before != nil && after != nil && early > 0: // it leaves its place, which the block that it passes takes
		stretches[after] = now(after).from(from.start)
	case before != nil && after != nil:
		stretches[before] = now(before).until(from.end())
	}
	for i := range p.Blocks {
		o := &p.Blocks[i]
		contests := o == before || o == after || o.AddedBy == b.AddedBy && (p.Schedule.FullDay || o.Priority == b.Priority)
		if o == b || o.SuppressedBy != nil || !contests || stretchOf(&o.Block).meets(from) || !now(o).meets(to) {
			continue
		}
		overlap := fmt.Sprintf("from %s to %s, %s would overlap", clock.FormatMinute(to.start), clock.FormatMinute(to.end()), b.ID)
		switch other := now(o); {
		case other.within(to):
			return fmt.Errorf("%s all of %s, and leave it no length", overlap, o.ID)
		case to.covers(other.start):
			stretches[o] = other.from(to.end())
		case to.covers(other.end() - 1):
			stretches[o] = other.until(to.start)
		default:
			return fmt.Errorf("%s the middle of %s, and cut it in two", overlap, o.ID)
		}
	}
	return nil
}
