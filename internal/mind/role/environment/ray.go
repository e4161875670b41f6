package environment

import (
	"slices"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/world/terrain"
)

// rayCells is a ray's last result: when it may be cast again, whether it hit, where, and from where.
const (
	rayRetryAt = iota
	rayHit
	rayPlace
	rayFrom    = rayPlace + role.PlaceWords
	rayHeading = rayFrom + role.PlaceWords
	rayWords   = rayHeading + role.HeadingWords
)

// rays is the cells of a role's rays, by name.
type rays []struct {
	name string
	cell role.Cell
}

var searchRay = role.DefineSensor("SearchRay", "Matches if a ray from the NPC's eyes ends on a block of a set. It keeps to that block until it is reset.", func(a *role.Attrs) role.Sensor {
	a.Provides(schema.APosition)
	all, c := role.Shared[rays](a), a.Remember(rayWords)
	*all = append(*all, rays{{a.Text("Name", "What ResetSearchRays knows it by.").NonEmpty().Required(), c}}...)
	angle := a.Number("Angle", "How many degrees the ray points down.").Between(-90, 90).Required()
	length := a.Number("Range", "Its length, in blocks.").Above(0).AtMost(96).Required()
	set := a.BlockSet("Blocks", "The set.").Required()
	turned := geom.SectorOf(2 * a.Float("MinRetestAngle", "Degrees to turn before it is cast again.").Between(0, 360).Or(5))
	moved := a.Number("MinRetestMove", "Blocks to move before it is cast again.").Above(0).Or(1)
	throttle := a.Number("ThrottleTime", "Seconds after which it is cast again anyway.").Above(0).Or(0.5)
	return func(n *role.NPC) bool {
		kept := *n.Word(c + rayHit) != 0 && n.Terrain().In(n.Place(c+rayPlace).Cell(), set)
		stale := n.Age >= *n.Word(c + rayRetryAt) || n.Pos.Dist(n.Place(c+rayFrom)) >= moved.Of(n) || !turned.Holds(n.Direction(c+rayHeading), n.Head)
		if !kept && stale {
			var block geom.Cell
			block, kept = cast(n, angle.Of(n), length.Of(n), set)
			*n.Word(c + rayRetryAt) = n.After(throttle.Of(n))
			n.SetPlace(c+rayPlace, block.Centre())
			n.SetPlace(c+rayFrom, n.Pos)
			n.SetDirection(c+rayHeading, n.Head)
		}
		n.SetFlag(c+rayHit, kept)
		n.HandPlace(n.Place(c + rayPlace))
		return kept
	}
})

// cast returns the first block along a ray that is solid or in the set, and whether it is in the set.
func cast(n *role.NPC, degreesDown, length float64, set *terrain.Set) (geom.Cell, bool) {
	const step = 0.2
	sin, cos := geom.SinCos(degreesDown)
	eyes, ray := n.World().Eyes(&n.View), geom.Vec3{Y: -sin}.Shift(n.Head.Scale(cos))
	for far := step; far <= length; far += step {
		c := eyes.Add(ray.Scale(far)).Cell()
		if block := n.Terrain().At(c); block != (terrain.Block{}) && (block.Solid || n.Terrain().In(c, set)) {
			return c, n.Terrain().In(c, set)
		}
	}
	return geom.Cell{}, false
}

var resetSearchRays = role.DefineAction("ResetSearchRays", "Has SearchRay sensors forget what they found.", func(a *role.Attrs) *role.Action {
	names, all := a.Texts("Names", "Which. Without any, all do.").EntriesNonEmpty().Optional(), role.Shared[rays](a)
	return role.Do(func(n *role.NPC) {
		for _, ray := range *all {
			if len(names) == 0 || slices.Contains(names, ray.name) {
				*n.Word(ray.cell + rayHit), *n.Word(ray.cell + rayRetryAt) = 0, 0
			}
		}
	})
})
