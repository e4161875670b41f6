package throng

import (
	"errors"
	"fmt"

	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/terrain"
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

// Walk has the world move a player to a place, as a scenario does.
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
	Environment
	Drowning
)

func (in Hit) feed(w *engine.World) error {
	hit := world.Hit{Who: in.Who.inner(), By: in.By.inner(), Damage: in.Damage, Weight: world.Weight(in.Weight)}
	switch in.Cause {
	case Environment:
		hit.Cause = world.ByEnvironment
	case Drowning:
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

// Cell is one block of the terrain, named by its lowest corner.
type Cell struct{ X, Y, Z int32 }

// Block is a type of block. The zero Block is air.
type Block struct {
	Name  string // what block sets know it by
	Solid bool   // bodies stand on it, and cannot enter it
	Clear bool   // solid, but sight and daylight pass
	Water bool
	Road  bool  // path search prefers to walk on it
	Light uint8 // how far it shines, up to 15 blocks
	// Door makes it a closed door, which is solid to all but players, townsfolk and monsters that open doors.
	Door  bool
	Avoid bool    // a way crosses it only if the detour is long
	Harm  float64 // hit points a second, to a body that stands on it or is in it
}

// FillBlocks puts one block in every cell between two corners, both included.
type FillBlocks struct {
	From, To Cell
	Block    Block
}

func (in FillBlocks) feed(w *engine.World) error {
	return w.Apply(world.FillBlocks{From: geom.Cell(in.From), To: geom.Cell(in.To), Block: terrain.Block(in.Block)})
}

// PutBlocks writes a box of blocks of any size, such as one of the game's chunks.
type PutBlocks struct {
	At      Cell   // its lowest corner
	Size    [3]int // along x, y and z
	Palette []Block
	Cells   []uint16 // indexes into the palette; x changes fastest, then z, then y
}

func (in PutBlocks) feed(w *engine.World) error {
	palette := make([]terrain.Block, len(in.Palette))
	for i, b := range in.Palette {
		palette[i] = terrain.Block(b)
	}
	return w.Apply(world.PutBlocks{At: geom.Cell(in.At), Size: in.Size, Palette: palette, Cells: in.Cells})
}

// DropBlocks frees every stack of chunks, 16 by 16 blocks and of any height, that a box touches.
// Nothing walks, flies or sees into such a stack until blocks are put in it again.
type DropBlocks struct{ From, To Cell }

func (in DropBlocks) feed(w *engine.World) error {
	return w.Apply(world.DropBlocks{From: geom.Cell(in.From), To: geom.Cell(in.To)})
}

// TouchBlock has a body do something to a block, which NPCs nearby can notice.
type TouchBlock struct {
	By    ID
	At    Cell
	Touch Touch
}

// Touch is something that is done to a block.
type Touch uint8

// The touches.
const (
	UseBlock Touch = iota
	DamageBlock
	DestroyBlock // it becomes air
)

func (in TouchBlock) feed(w *engine.World) error {
	deeds := [...]world.Deed{UseBlock: world.Used, DamageBlock: world.Damaged, DestroyBlock: world.Destroyed}
	if int(in.Touch) >= len(deeds) {
		return fmt.Errorf("there is no touch %d", in.Touch)
	}
	return w.Apply(world.TouchBlock{By: in.By.inner(), At: geom.Cell(in.At), Deed: deeds[in.Touch]})
}

// AddPath lays a patrol path, for roles to find and walk.
type AddPath struct {
	Name  string
	Stops []PathStop
}

// PathStop is a point of a patrol path.
type PathStop struct {
	At     Vec3
	Pause  float64 // seconds
	Facing Vec3    // where to look meanwhile; default: no way in particular
}

func (in AddPath) feed(w *engine.World) error {
	stops := make([]world.Stop, len(in.Stops))
	for i, s := range in.Stops {
		stops[i] = world.Stop{At: geom.Vec3(s.At), Pause: s.Pause, Facing: geom.Vec3(s.Facing).Flat()}
	}
	return w.Apply(world.Patrol{Name: in.Name, Stops: stops})
}
