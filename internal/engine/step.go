package engine

import (
	"errors"
	"fmt"

	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/monster/lair"
	"github.com/throng/throng/internal/mind/schedule/town"
	"github.com/throng/throng/internal/quest/journal"
	"github.com/throng/throng/internal/spawn"
	"github.com/throng/throng/internal/world"
)

// Step advances the world by one tick, serves what its minds asked for, and spawns what is due.
// It returns what happened, in a list that holds until the world next changes.
func (w *World) Step() []world.Event {
	if w.journal != nil {
		defer w.unjournalled()()
	}
	town.Step(w.World)
	events := w.World.Step()
	w.notice(events)
	if len(w.Requests()) == 0 && !w.Spawner.Due() && !lair.Due(w.World) && !journal.Due(w.World) {
		return events
	}
	// The world writes its next events over these.
	if room := cap(events); cap(w.told) < room || cap(w.told) > 2*room+256 {
		w.told = make([]world.Event, 0, room)
	}
	w.told = append(w.told[:0], events...)
	for i := range w.Requests() {
		r := &w.Requests()[i]
		if err := w.serve(r); err != nil {
			w.told = append(append(w.told, w.Flush()...),
				world.Event{Tick: w.Tick(), Kind: world.LogEvent, Who: r.From, WhoName: w.Name(r.From), Text: err.Error()})
		}
	}
	if w.Spawner.Due() {
		w.Spawner.Step()
	}
	w.respawn()
	journal.Step(w.World)
	w.told = append(w.told, w.Flush()...)
	return w.told
}

func (w *World) serve(r *world.Request) error {
	switch r.Errand {
	case world.Summon:
		return w.summon(r)
	case world.Recast:
		return w.recast(r)
	case world.TriggerBeacon:
		w.Spawner.TriggerBeacon(r)
	case world.TriggerMarkers:
		w.Spawner.TriggerMarkers(r)
	case world.Call:
		return w.call(r)
	case world.DelayDespawn:
		w.Spawner.DelayDespawn(r)
	}
	return nil
}

// party returns nil if a role or the flock does not load. Why not stays out of
// the events, since that depends on what else has been read from the packs.
func (w *World) party(role, flock string) *Party {
	p, known := w.parties[[2]string{role, flock}]
	if !known {
		p, _ = Gather(w.Content, jsondoc.Name{Text: role}, jsondoc.Name{Text: flock})
		w.parties[[2]string{role, flock}] = p
	}
	return p
}

func (w *World) summon(r *world.Request) error {
	p := w.party(r.Name, r.Flock)
	switch {
	case p == nil && r.Flock != "":
		return fmt.Errorf("cannot spawn %s with the flock %s: a role or the flock is missing or has errors", r.Name, r.Flock)
	case p == nil:
		return fmt.Errorf("cannot spawn %s: the role is missing or has errors", r.Name)
	}
	call := spawn.Call{Arrival: world.Arrival{At: r.At, Facing: r.Facing}, State: r.State}
	if r.Join {
		call.Join = r.From
	}
	if _, err := w.Spawner.Spawn(p, call); err != nil {
		return fmt.Errorf("cannot spawn %s: %w", r.Name, err)
	}
	return nil
}

func (w *World) recast(r *world.Request) error {
	p := w.party(r.Name, "")
	if p == nil {
		return fmt.Errorf("cannot become %s: the role is missing or has errors", r.Name)
	}
	species := spawn.SpeciesOf(p.Role, w.Dice())
	if b := w.Body(r.From); b != nil {
		if s := town.ScheduleOf(w.SpeciesOf(&b.View)); s != nil {
			species = w.Content.Townsperson(s, p.Role, species)
		}
	}
	err := w.Recast(r.From, species)
	if err == nil && r.State != "" {
		err = w.Apply(world.Tell{Who: r.From, Message: world.Message{Topic: world.SetState, Name: r.State}})
	}
	if errors.Is(err, world.ErrGone) { // it left in the tick in which it asked
		return nil
	}
	return err
}

// Finals yields the event that ends a run for everyone who is alive.
func (w *World) Finals(yield func(world.Event) bool) {
	for b := range w.Bodies {
		if !b.Alive || b.Class == world.Item {
			continue
		}
		final := world.Event{Tick: w.Tick(), Kind: FinalEvent, Who: b.ID, WhoName: w.Name(b.ID), At: b.Pos, Health: b.Health, To: w.StateOf(b)}
		if status, err := town.StatusOf(w.World, b.ID); err == nil {
			final.Text, final.From = status.Block.ID, status.Destination
		}
		if !yield(final) {
			return
		}
	}
}
