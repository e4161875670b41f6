package environment

import (
	"math"
	"strings"

	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/terrain"
)

// searchEvery is the seconds between two searches that find nothing, unless the terrain changes.
const searchEvery = 0.5

// blockSearch is one Block sensor. It keeps to the block that it found while that is there and in range.
type blockSearch struct {
	reach, height   role.Number
	set             *terrain.Set
	random, reserve bool

	found           role.Cell // x, y, z, then whether there is one
	retryAt, looked role.Cell // the age of the next search, and the terrain's version at the last
	resets, seen    [2]role.Cell
}

// resetCounter returns the cell that counts the resets of a block set's sensors or, given "", of all.
func resetCounter(a *role.Attrs, set string) role.Cell {
	return a.Named("block resets", strings.ToLower(set), 1)
}

var block = role.DefineSensor("Block", "Finds a block of a set nearby, and hands on its middle.", func(a *role.Attrs) role.Sensor {
	a.Provides(schema.APosition)
	s := &blockSearch{
		reach:   a.Number("Range", "The greatest distance along the ground, in blocks.").Above(0).Required(),
		height:  a.Number("MaxHeight", "How many blocks above or below.").Above(0).Or(4),
		set:     a.BlockSet("Blocks", "The set.").Required(),
		random:  a.Bool("Random", "Pick any, and not the nearest.").Or(false),
		reserve: a.Bool("Reserve", "Keep it from other NPCs. It matches a tick later, once the claim is granted.").Or(false),
		found:   a.Remember(4), retryAt: a.Remember(1), looked: a.Remember(1),
		resets: [2]role.Cell{resetCounter(a, ""), resetCounter(a, a.TextOf("Blocks"))},
		seen:   [2]role.Cell{a.Remember(1), a.Remember(1)},
	}
	if s.reach.Typical() > terrain.MaxReach {
		a.Approximate("looks no farther than 128 blocks")
	}
	a.Explain(func(t *role.Telling) {
		if t.Cite("Blocks"); s.match(t.NPC) {
			t.Say("a block of %v is %v away, %v", t.Value("Blocks"), t.Pos.Toward(t.Found.At).Len(), t.Is("Range"))
		} else {
			t.Say("it has found no free block of %v, %v and %v", t.Value("Blocks"), t.Is("Range"), t.Is("MaxHeight"))
		}
	})
	return s.match
})

func (s *blockSearch) match(n *role.NPC) bool {
	has := n.Word(s.found + 3)
	for i, counter := range s.resets {
		if *n.Word(s.seen[i]) != *n.Word(counter) {
			*n.Word(s.seen[i]), *has, *n.Word(s.retryAt) = *n.Word(counter), 0, 0
		}
	}
	c := geom.Cell{X: int32(*n.Word(s.found)), Y: int32(*n.Word(s.found + 1)), Z: int32(*n.Word(s.found + 2))}
	if *has == 0 || !n.Terrain().In(c, s.set) || !s.usable(n, c) {
		if *has == 0 && n.Age < *n.Word(s.retryAt) && *n.Word(s.looked) == n.Terrain().Version() {
			return false
		}
		var ok bool
		c, ok = s.search(n)
		*n.Word(s.found), *n.Word(s.found + 1), *n.Word(s.found + 2) = uint32(c.X), uint32(c.Y), uint32(c.Z)
		*n.Word(s.retryAt), *n.Word(s.looked) = n.After(searchEvery), n.Terrain().Version()
		if n.SetFlag(s.found+3, ok); !ok {
			return false
		}
	}
	if s.reserve && n.Reserver(c) != n.ID {
		n.Reserve(c)
		return false
	}
	n.HandPlace(c.Centre())
	return true
}

// usable reports whether a block is in range and, if that matters, not another's.
func (s *blockSearch) usable(n *role.NPC, c geom.Cell) bool {
	nearest := geom.Box{Min: c.Centre(), Max: c.Centre()}.Grow(geom.Vec3{X: 0.5, Y: 0.5, Z: 0.5}).Nearest(n.Pos)
	return n.Pos.Toward(nearest).Len() <= s.reach.Of(n) && math.Abs(float64(c.Y)-math.Floor(n.Pos.Y)) <= s.height.Of(n) &&
		(!s.reserve || n.Reserver(c) == world.Nobody || n.Reserver(c) == n.ID)
}

func (s *blockSearch) search(n *role.NPC) (best geom.Cell, ok bool) {
	cells := func(x role.Number) int32 { return int32(min(x.Of(n), terrain.MaxReach)) + 1 }
	count := 0
	n.Terrain().Find(s.set, n.Pos.Cell(), cells(s.reach), cells(s.height), func(c geom.Cell) {
		if !s.usable(n, c) {
			return
		}
		if count++; count == 1 || s.random && n.Dice.Intn(count) == 0 || !s.random && n.Pos.DistSq(c.Centre()) < n.Pos.DistSq(best.Centre()) {
			best = c
		}
	})
	return best, count > 0
}

var resetBlockSensors = role.DefineAction("ResetBlockSensors", "Has Block sensors forget what they found, and gives up a reserved block.", func(a *role.Attrs) *role.Action {
	sets := a.Patterns("BlockSets", "The sets whose sensors to reset. Without any, all are.", assets.BlockSet).Optional()
	if len(sets) == 0 {
		sets = []string{""}
	}
	counters := make([]role.Cell, len(sets))
	for i, set := range sets {
		counters[i] = resetCounter(a, set)
	}
	return role.Do(func(n *role.NPC) {
		for _, counter := range counters {
			*n.Word(counter)++
		}
		n.Release()
	})
})

var blockType = role.DefineSensor("BlockType", "Matches if the block at the position that its sensor finds is in a set.", func(a *role.Attrs) role.Sensor {
	inner, set := a.Sensor("Sensor", "The sensor that finds the position.").Required(), a.BlockSet("BlockSet", "The set.").Required()
	if inner == nil {
		return nil
	}
	return func(n *role.NPC) bool { return inner(n) && n.Found.Some && n.Terrain().In(n.Found.At.Cell(), set) }
})

// blockFilter declares a filter on the block that lies some height above a body's feet.
func blockFilter(name, doc string, height float64) *schema.Builder {
	return role.DefineFilter(name, doc, func(a *role.Attrs) role.Filter {
		set := a.BlockSet("BlockSet", "The set.").Required()
		return func(n *role.NPC, other *world.View) bool { return n.Terrain().In(other.Pos.Up(height).Cell(), set) }
	})
}

var (
	standingOnBlock = blockFilter("StandingOnBlock", "Passes those who stand on a block of a set.", -0.1)
	insideBlock     = blockFilter("InsideBlock", "Passes those whose feet are in a block of a set.", 0.1)
)
