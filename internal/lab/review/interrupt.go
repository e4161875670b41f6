package review

import (
	"bytes"
	"cmp"
	"fmt"

	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/mind/schedule/town"
	"github.com/throng/throng/internal/world"
)

// The trials of a day, in game minutes. They fall off the hour, so that some last through a change of block and meet NPCs on their way.
const (
	trialEvery   = 120
	firstTrial   = 54
	trials       = schedule.DayMinutes / trialEvery
	trialMinutes = 8
	ownID        = schedule.InterruptionPrefix + "review"
)

// interrupt copies the near world, interrupts each actor there, saves halfway, loads that into a new world, and runs both to the end.
// An actor gets each interruption that it declares in turn, cut short, and one that outranks every block.
func (r *rehearsal) interrupt(minute int) error {
	played, err := r.newStage(false)
	if err != nil {
		return err
	}
	played.Restore(r.near.Snapshot())
	played.name(r.near.ids)
	orders := make([]*schedule.Interruption, len(r.actors)) // nil where none took hold
	for i, a := range r.actors {
		orders[i] = r.order(played, i, a, minute)
	}
	ignore := func(*actor, *world.Event) {}
	r.advance(played, minute+trialMinutes/2, ignore)
	loaded, err := r.reload(played)
	if err != nil {
		for _, a := range r.actors {
			a.fail(interruptions, "load", minute, "is saved at %s, and that does not load: %v", r.clock(minute+trialMinutes/2), err)
		}
		return nil
	}
	for i, a := range r.actors {
		a.Lines[interruptions].count("loads", 1)
		if before, after := stateOf(played, i), stateOf(loaded, i); before == after {
			a.Lines[interruptions].count("loadedAlike", 1)
		} else {
			a.fail(interruptions, "alike", minute, "is saved at %s %s, and loads %s", r.clock(r.minute(played)), before, after)
		}
	}
	end := minute + trialMinutes + 1
	r.advance(played, end, ignore)
	r.advance(loaded, end, ignore)
	for i, a := range r.actors {
		if orders[i] != nil {
			r.judgeReturn(played, loaded, i, a, orders[i], minute)
		}
	}
	return nil
}

// order interrupts an actor, and returns how, or nil if that did not take hold.
func (r *rehearsal) order(s *stage, i int, a *actor, minute int) *schedule.Interruption {
	o, declared := town.Order{ID: ownID, Priority: new(schedule.MaxPriority), Minutes: trialMinutes}, a.schedule.Interruptions
	if turn := minute / trialEvery % (len(declared) + 1); turn > 0 {
		o = town.Order{ID: declared[turn-1].ID, Minutes: min(declared[turn-1].Minutes, trialMinutes)}
	}
	in, err := o.Resolve(a.schedule)
	err = cmp.Or(err, town.Interrupt(s.World.World, s.ids[i], o))
	status, gone := town.StatusOf(s.World.World, s.ids[i])
	switch line, due := &a.Lines[interruptions], a.segmentAt(minute); {
	case cmp.Or(err, gone) != nil:
		a.fail(interruptions, "refused", minute, "cannot take %s: %v", o.ID, cmp.Or(err, gone))
	case status.Interruption == town.RoleInterruption:
		line.skip("the times at which its role had the body")
	case status.Interruption == "" && r.priorityAt(a, minute) > in.Priority:
		line.count("gaveWay", 1)
	case status.Interruption != in.ID || status.Interrupted != due.Block:
		a.fail(interruptions, "hold", minute, "gets %s in %s at %s, and reports %q in %q", in.ID, due.Block, r.clock(minute), status.Interruption, status.Interrupted)
	default:
		line.count("interruptions", 1)
		return &in
	}
	return nil
}

// priorityAt returns the higher of those of the active block and of the one that an actor is on its way to.
func (r *rehearsal) priorityAt(a *actor, minute int) int {
	for _, w := range a.day.Walks {
		if w.Leave.Minute <= minute && minute < w.Due.Minute {
			next := r.describe(a.schedule, w.Due.Minute) // which may be tomorrow
			return max(a.segmentAt(minute).Priority, next.Segments[next.Current.Segment].Priority)
		}
	}
	return a.segmentAt(minute).Priority
}

func (r *rehearsal) reload(from *stage) (*stage, error) {
	var save bytes.Buffer
	to, err := r.newStage(false)
	if err = cmp.Or(err, town.Save(from.World.World, &save)); err != nil {
		return nil, err
	}
	ids, err := to.LoadSchedules(&save)
	if err == nil && len(ids) != len(from.ids) {
		err = fmt.Errorf("it has %d of %d NPCs", len(ids), len(from.ids))
	}
	if err != nil {
		return nil, err
	}
	to.name(ids)
	r.loaded(to)
	return to, nil
}

// stateOf words all that a save must keep of an NPC.
func stateOf(s *stage, i int) string {
	status, err := town.StatusOf(s.World.World, s.ids[i])
	if err != nil {
		return "as gone"
	}
	if status.Interruption == town.RoleInterruption { // a role starts afresh
		status.Interruption, status.Interrupted = "", ""
	}
	at := s.Body(s.ids[i]).Pos
	return fmt.Sprintf("in %s at [%.1f, %.1f, %.1f], bound for %q, under %q since %q, suppressed: %v, in %s with the day seed %d", status.Block.ID, at.X, at.Y, at.Z,
		status.Destination, status.Interruption, status.Interrupted, status.Suppressed, s.Word(s.Weather()), status.DaySeed)
}

// judgeReturn wants both NPCs in what the timeline has due. After an interruption that does not resume, it wants them alike and out of that block.
func (r *rehearsal) judgeReturn(played, loaded *stage, i int, a *actor, in *schedule.Interruption, since int) {
	minute, interrupted := r.minute(played), a.segmentAt(since)
	due := r.describe(a.schedule, minute).Current
	block, destination := due.Block, due.Bound.Location
	for n, s := range []*stage{played, loaded} {
		status, err := town.StatusOf(s.World.World, s.ids[i])
		if dropped := !in.Resume && interrupted.Why.Stage != "fallback"; dropped && n == 0 && (status.Block.ID != interrupted.Block || minute >= interrupted.End.Minute) {
			block, destination = status.Block.ID, status.Destination
		} else if dropped && n == 0 {
			block = "another block"
		}
		if err != nil || status.Interruption == in.ID || status.Block.ID != block || status.Destination != destination {
			a.fail(interruptions, "return", since, "is in %s and bound for %q at %s, after %s%s, and should be in %s and bound for %q",
				status.Block.ID, status.Destination, r.clock(minute), in.ID, []string{"", " and a load"}[n], block, destination)
			return
		}
	}
	a.Lines[interruptions].count("returns", 1)
}
