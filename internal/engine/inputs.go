package engine

import (
	"github.com/throng/throng/internal/mind/schedule/town"
	"github.com/throng/throng/internal/world"
)

// Input is a change that takes more than the world itself, as plain data, so that it can be recorded as a [world.Input] can.
type Input interface{ feed(*World) error }

// Feed takes an input, ahead of the next step.
func (w *World) Feed(in Input) error {
	defer w.note(in)()
	return in.feed(w)
}

// note puts an input in the journal, and keeps out those that follow from it until it is done.
func (w *World) note(in any) (done func()) {
	if w.journal == nil {
		return func() {}
	}
	w.journal(in)
	return w.unjournalled()
}

// Journal has a function told of each [Input] and [world.Input] from now on or, with nil, of none.
func (w *World) Journal(note func(input any)) {
	if w.journal, w.OnInput = note, nil; note != nil {
		w.OnInput = func(in world.Input) { note(in) }
	}
}

// unjournalled keeps out of the journal the inputs that follow from a step or from another input.
func (w *World) unjournalled() (resume func()) {
	hook := w.OnInput
	w.OnInput = nil
	return func() { w.OnInput = hook }
}

// Tell is [world.Tell], but that it refuses a message about a body that is gone.
func (w *World) Tell(who world.ID, m world.Message) error {
	if m.About != world.Nobody && !w.Has(m.About) {
		return world.ErrGone
	}
	return w.Apply(world.Tell{Who: who, Message: m})
}

// SetFact says whether a fact holds, for schedules' rules.
type SetFact struct {
	Fact string
	On   bool
}

func (in SetFact) feed(w *World) error { return town.SetFact(w.World, in.Fact, in.On) }

// SetFriendship says how good friends two NPCs are.
type SetFriendship struct {
	A, B  string
	Level float64
}

func (in SetFriendship) feed(w *World) error {
	return town.SetFriendship(w.World, w.Content.Book(), in.A, in.B, in.Level)
}

// Interrupt has a townsperson do something else for a while.
type Interrupt struct {
	Who   world.ID
	Order town.Order
}

func (in Interrupt) feed(w *World) error { return town.Interrupt(w.World, in.Who, in.Order) }

// EndInterruption ends that.
type EndInterruption struct {
	Who          world.ID
	Interruption string
}

func (in EndInterruption) feed(w *World) error {
	return town.EndInterruption(w.World, in.Who, in.Interruption)
}

// SuppressCommands has a schedule leave its NPC alone, or no longer.
type SuppressCommands struct {
	Who world.ID
	On  bool
}

func (in SuppressCommands) feed(w *World) error { return town.Suppress(w.World, in.Who, in.On) }

// DryRun has a townsperson go through its day without moving, or move again.
type DryRun struct {
	Who world.ID
	On  bool
}

func (in DryRun) feed(w *World) error { return town.DryRun(w.World, in.Who, in.On) }
