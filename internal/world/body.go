package world

import (
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/rng"
	"github.com/throng/throng/internal/world/nav"
	"github.com/throng/throng/internal/world/terrain"
)

// ID names a body. It is never used again once the body is gone.
type ID struct{ Slot, Generation uint32 }

// Nobody is the ID of no body.
var Nobody ID

// Number returns the id as games know it. Nobody is 0.
func (id ID) Number() uint64 { return uint64(id.Generation)<<32 | uint64(id.Slot) }

// Numbered undoes [ID.Number].
func Numbered(number uint64) ID { return ID{uint32(number), uint32(number >> 32)} }

// Gait is how a body is moving.
type Gait uint8

// The gaits.
const (
	Idle Gait = iota
	Walking
	Running
	Sprinting
	Climbing
	Jumping
	Falling
	Flying
	Swimming
)

// View is what others can tell about a body.
type View struct {
	Pos           geom.Vec3 // of its feet
	ID            ID
	Kind          Kind
	flock         handle
	species       int32
	Class         Class
	Alive         bool
	Crouching     bool
	Gait          Gait
	Head          geom.Vec2 // where it looks
	Health        float64
	MaxHealth     float64
	Hand, OffHand Symbol // the items that it holds; an item's Hand is itself
	attack        attackView
}

// Body is one NPC, player or item, as plain values. What every turn reads comes first.
type Body struct {
	View
	Intent  Intent
	Heading geom.Vec2
	Pitch   float64 // how much its gaze rises for each block ahead
	Speed   float64 // its top speed, which may be its own
	born    int64
	endsAt  int64  // the tick at which it is removed, or 0
	turnAt  uint32 // its age at its last turn
	memory  int32  // where its minds' block starts

	// The terrain's version, plus 1, when it was last found standing. While that holds, gravity can be skipped.
	settledOn uint32
	statuses  handle
	overrides handle

	Blocked    bool // the terrain stopped its last move
	HostMoved  bool // the host, not the world, carries out its intents
	Asleep     bool
	Faulted    bool // a mind failed, and it has stood down
	listed     bool // among the awake slots
	climbing   bool
	backing    bool
	hasSeat    bool
	inDoor     bool
	prompted   bool // something has happened to it since its minds last ran
	Medium     terrain.Medium
	breathless uint8 // how often in a row it was found so

	pace  float64 // blocks a second that it walks at
	rise  float64 // blocks a second upward
	push  geom.Vec2
	route route
	crowd crowd
	Hurt  Hurt

	Home      geom.Vec3 // its leash point
	Dice      rng.Stream
	lastPos   geom.Vec2
	fight     fight
	hurtAt    uint32 // its age then
	nextMate  int32  // slot, plus 1, of the next in its flock
	inventory handle
	stack     int32 // how many an item is
	extras    handle
	aside     bool // the content has lost its species
}

// extras is what most bodies never have, and only the world sets.
type extras struct {
	seat          geom.Cell
	door          geom.Cell // that it is in
	dealt, killed Blow
}

// extrasOf returns a body's extras, for reading.
func (w *World) extrasOf(b *Body) *extras {
	if b.extras == 0 {
		return &noExtras
	}
	return w.extras.at(b.extras)
}

var noExtras extras

// Move is the kind of an intent to move.
type Move uint8

// The moves.
const (
	NoMove  Move = iota // nothing was asked for, so it stands
	Stand               // on purpose
	Arrived             // stand at the goal
	GaveUp              // stand, since the goal is too far
	Steer               // along Direction
	Travel              // to Goal, by path search if need be
	Glide               // to Goal in a straight line, through anything
)

// Way is how much thought a body gives to getting somewhere.
type Way uint8

// The ways.
const (
	Searched Way = iota // straight while the next stretch is clear, and else by a search
	Direct              // straight, whatever is there
	Planned             // straight only if all of it is clear
)

// Intent is what a body's minds want of it this tick.
type Intent struct {
	Move      Move
	Look      bool // turn the head to LookAt
	Way       Way  // of Travel
	HasBand   bool
	Reckless  bool       // it does not mind blocks that hurt
	Slope     float32    // of Steer in air or water: the rise for each block ahead
	Band      [2]float32 // the heights for a flier to keep between, in place of its own
	Target    ID         // whom the move is about
	Speed     float64
	Direction geom.Vec2
	Face      geom.Vec2 // where the body turns; zero means the way that it goes
	LookRate  float64   // a fraction of the head's top rate
	LookAt    geom.Vec3
	Goal      nav.Goal
}

// Eyes returns where a body sees from.
func (w *World) Eyes(v *View) geom.Vec3 { return v.Pos.Up(w.species[v.species].Shape.EyeHeight) }

// Box returns a body's hit box.
func (w *World) Box(v *View) geom.Box {
	shape := &w.species[v.species].Shape
	return geom.Box{Min: v.Pos, Max: v.Pos.Up(shape.Height)}.Grow(geom.Vec3{X: shape.Width, Z: shape.Width}.Scale(0.5))
}
