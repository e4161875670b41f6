package throng

import (
	"fmt"

	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/terrain"
)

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
