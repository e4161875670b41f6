package environment

import (
	"math"

	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/perception"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/world"
)

// blocksToPlace is the blocks that a role's SetBlockToPlace actions name.
type blocksToPlace []string

// chosenBlock returns the cell that holds which of those is chosen, plus 1.
func chosenBlock(a *role.Attrs) role.Cell { return a.Named("block", "to place", 1) }

func allowsLoose(a *role.Attrs) bool {
	return a.Bool("AllowEmptyMaterials", "A block that is not solid may be replaced.").Or(false)
}

var setBlockToPlace = role.DefineAction("SetBlockToPlace", "Chooses the block that PlaceBlock puts.", func(a *role.Attrs) *role.Action {
	names, chosen := role.Shared[blocksToPlace](a), chosenBlock(a)
	*names = append(*names, a.Asset("Block", "The block's item.", assets.Item).Required().Text)
	number := uint32(len(*names))
	return role.Do(func(n *role.NPC) { *n.Word(chosen) = number })
})

var canPlaceBlock = role.DefineSensor("CanPlaceBlock", "Matches if a block is chosen, and fits beside the NPC.", func(a *role.Attrs) role.Sensor {
	a.Provides(schema.APosition)
	turn := float64(90 * a.Enum("Direction", "On which side.", "Forward", "Left", "Backward", "Right").Or("Forward"))
	rise := int32(a.Enum("Offset", "At which height: under its feet, at them, or above.", "FootPosition", "BodyPosition", "HeadPosition").Or("BodyPosition") - 1)
	delay, loose := a.Number("RetryDelay", "Seconds before it tries again where none fitted.").Above(0).Or(5), allowsLoose(a)
	chosen, retryAt := chosenBlock(a), a.Remember(1)
	return func(n *role.NPC) bool {
		if *n.Word(chosen) == 0 || n.Age < *n.Word(retryAt) {
			return false
		}
		// The first cell that way which its own hit box cannot touch.
		side := n.Heading.Turn(turn)
		c := n.Pos.Up(0.01).Shift(side.Scale((n.Species.Walker().Radius + 1) / max(math.Abs(side.X), math.Abs(side.Z)))).Cell()
		if c.Y += rise; !n.World().CanBuild(c, loose) {
			*n.Word(retryAt) = n.After(delay.Of(n))
			return false
		}
		n.HandPlace(c.Centre())
		return true
	}
})

var placeBlock = role.DefineAction("PlaceBlock", "Puts the chosen block at the position that the sensor found.", func(a *role.Attrs) *role.Action {
	a.Needs(schema.APosition)
	a.Approximate("makes every block a plain solid cube")
	reach, loose := a.Number("Range", "The greatest distance, in blocks.").Above(0).Or(3), allowsLoose(a)
	names, chosen := role.Shared[blocksToPlace](a), chosenBlock(a)
	return role.DoIf(func(n *role.NPC) bool {
		return n.Found.Some && *n.Word(chosen) != 0 && n.Pos.Dist(n.Found.At) <= reach.Of(n)+n.Species.Shape.Width && n.World().CanBuild(n.Found.At.Cell(), loose)
	}, func(n *role.NPC) { n.Build(n.Found.At.Cell(), (*names)[*n.Word(chosen)-1], loose) })
})

var blockChange = role.DefineSensor("BlockChange", "Matches once when someone nearby does something to a block of a set, and hands them on.", func(a *role.Attrs) role.Sensor {
	witness, set := perception.DeclareWitness(a), a.BlockSet("BlockSet", "The set.").Required()
	deed := world.Deed(a.Enum("EventType", "What is done.", "Damage", "Destruction", "Interaction").Or("Damage"))
	return witness(func(n *role.NPC, h *world.Happening) bool {
		return h.Deed == deed && h.Block != 0 && set.Has(n.World().Lower(h.Block))
	})
})
