package throng

import (
	"cmp"

	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/world"
)

// SetState puts an NPC in a state, given as Main or Main.Sub. It ignores one that its role does not have.
type SetState struct {
	Who   ID
	State string
}

func (in SetState) feed(w *engine.World) error {
	return w.Tell(in.Who.inner(), world.Message{Topic: world.SetState, Name: in.State})
}

// SetFlag sets or clears one of an NPC's flags. It ignores one that its role does not have.
type SetFlag struct {
	Who  ID
	Flag string
	On   bool
}

func (in SetFlag) feed(w *engine.World) error {
	return w.Tell(in.Who.inner(), world.Message{Topic: world.SetFlag, Name: in.Flag, On: in.On})
}

// SetTarget puts a body in one of an NPC's target slots. It ignores a slot that its role does not have.
type SetTarget struct {
	Who    ID
	Slot   string // default: "LockedTarget"
	Target ID     // 0 empties the slot
}

func (in SetTarget) feed(w *engine.World) error {
	return w.Tell(in.Who.inner(), world.Message{Topic: world.SetTarget, Name: cmp.Or(in.Slot, role.LockedTarget), About: in.Target.inner()})
}

// StorePosition gives an NPC a place for its ReadPosition sensors. It ignores a slot that its role does not have.
type StorePosition struct {
	Who  ID
	Slot string
	At   Vec3
}

func (in StorePosition) feed(w *engine.World) error {
	return w.Tell(in.Who.inner(), world.Message{Topic: world.StorePosition, Name: in.Slot, At: geom.Vec3(in.At), HasAt: true, On: true})
}

// Answer says whether an NPC's sensors of a type that only the game can judge
// match, until the next Answer. Those are host sensors, and plug-in ones that no Go code defines.
type Answer struct {
	Who     ID
	Sensor  string // the type
	Matches bool
	// A match may hand a body or a place on to the motions and actions.
	Target ID
	At     *Vec3
}

func (in Answer) feed(w *engine.World) error {
	m := world.Message{Topic: world.Answer, Name: in.Sensor, On: in.Matches, About: in.Target.inner(), HasAt: in.At != nil}
	if m.HasAt {
		m.At = geom.Vec3(*in.At)
	}
	return w.Tell(in.Who.inner(), m)
}
