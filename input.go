package throng

import (
	"errors"
	"fmt"

	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world"
)

// Input is something from the game that changes a world.
type Input interface{ feed(*engine.World) error }

var errNil = errors.New("it is nil")

// Feed applies inputs in order, ahead of the next step. One that fails changes
// nothing, and does not keep the others from being applied.
func (w *World) Feed(inputs ...Input) (err error) {
	for i, in := range inputs {
		problem := errNil
		if in != nil {
			problem = in.feed(w.world)
		}
		if problem != nil {
			err = errors.Join(err, fmt.Errorf("input %d, %T: %w", i, in, problem))
		}
	}
	return err
}

// Place says where a player, or an NPC that the game moves, is now. NPCs tell
// walking from sprinting by how far a body went since the last step. For any
// other NPC it is a teleport.
type Place struct {
	Who      ID
	At       Vec3
	Facing   Vec3 // default: the way that it went
	Teleport bool // it did not walk there
	Blocked  bool // the game could not move the NPC as it wished
}

func (in Place) feed(w *engine.World) error {
	return w.Apply(world.Place{Who: in.Who.inner(), At: geom.Vec3(in.At), Facing: geom.Vec3(in.Facing).Flat(), Teleport: in.Teleport, Blocked: in.Blocked})
}

// Walk has the world move a player to a place, as a scenario's Move does. It is for tests and bots.
type Walk struct {
	Who   ID
	To    Vec3
	Speed float64 // blocks a second
}

func (in Walk) feed(w *engine.World) error {
	return w.Apply(world.Walk{Who: in.Who.inner(), To: geom.Vec3(in.To), Speed: in.Speed})
}

// Hit hurts a body, from any distance.
type Hit struct {
	Who    ID
	By     ID // if 0, it is not combat
	Damage float64
	Weight Weight
	Cause  Cause // of damage that is not combat
}

// Cause is a source of damage other than combat, as a Damage sensor tells them apart.
type Cause uint8

// The causes.
const (
	OtherCause Cause = iota
	EnvironmentCause
	DrowningCause
)

func (in Hit) feed(w *engine.World) error {
	hit := world.Hit{Who: in.Who.inner(), By: in.By.inner(), Damage: in.Damage, Weight: world.Weight(in.Weight)}
	switch in.Cause {
	case EnvironmentCause:
		hit.Cause = world.ByEnvironment
	case DrowningCause:
		hit.Cause = world.ByDrowning
	}
	return w.Apply(hit)
}

// SetHealth sets a body's health, within its maximum. It brings a dead player back.
type SetHealth struct {
	Who    ID
	Health float64
}

func (in SetHealth) feed(w *engine.World) error {
	return w.Apply(world.SetHealth{Who: in.Who.inner(), Health: in.Health})
}

// Interact has a player use an NPC that is within 10 blocks. The plain use of a townsperson who has something to say begins a [Conversation].
type Interact struct {
	Who, By ID
	Context string // such as "Shear"; "" is the plain use
}

func (in Interact) feed(w *engine.World) error {
	return public(w.Apply(world.Interact{Who: in.Who.inner(), By: in.By.inner(), Context: in.Context}))
}

// Hold puts an item in a body's hand, or with "" empties it.
type Hold struct {
	Who  ID
	Item string
}

func (in Hold) feed(w *engine.World) error {
	return w.Apply(world.Hold{Who: in.Who.inner(), Item: in.Item})
}

// Crouch has a body crouch, or stand up.
type Crouch struct {
	Who       ID
	Crouching bool
}

func (in Crouch) feed(w *engine.World) error {
	return w.Apply(world.Crouch{Who: in.Who.inner(), Crouching: in.Crouching})
}

// Drop lays an item on the ground.
type Drop struct {
	Item  string
	Count int // default: 1
	At    Vec3
}

func (in Drop) feed(w *engine.World) error {
	return w.Apply(world.Drop{Item: in.Item, Count: in.Count, At: geom.Vec3(in.At)})
}

// Remove takes a body out of the world.
type Remove struct{ Who ID }

func (in Remove) feed(w *engine.World) error { return w.Apply(world.Remove{Who: in.Who.inner()}) }

// SetTime moves the clock, either way, to an hour of the current day.
type SetTime struct{ Hour float64 }

func (in SetTime) feed(w *engine.World) error { return w.Apply(world.SetTime(in)) }

// SetWeather changes the weather, which starts as "Clear".
type SetWeather struct{ Weather string }

func (in SetWeather) feed(w *engine.World) error { return w.Apply(world.SetWeather(in)) }
