package audit

import (
	"fmt"
	"iter"
	"slices"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/schedule"
)

// These count steps from a block to one beside it.
const (
	longDetour     = 12 // more than so many is a long one
	longestPassage = 32 // that is followed to its end
	farthestRound  = 64 // for which a way round is looked
	nook           = 6  // fewer blocks than that are no room
)

// floor is a map as townsfolk walk it, and who stands on it.
type floor struct {
	*schedule.Survey
	standers map[geom.Cell][]*stander
	known    map[geom.Cell][]geom.Cell
}

func newFloor(s *schedule.Survey) *floor {
	return &floor{s, map[geom.Cell][]*stander{}, map[geom.Cell][]geom.Cell{}}
}

func (f *floor) moves(from geom.Cell) []geom.Cell {
	list, known := f.known[from]
	if !known {
		list = f.Moves(from)
		f.known[from] = list
	}
	return list
}

// shut is blocks that someone fills.
type shut []geom.Cell

func (s shut) has(c geom.Cell) bool {
	return slices.ContainsFunc(s, func(o geom.Cell) bool { return o.X == c.X && o.Z == c.Z && o.Y-c.Y < 2 && c.Y-o.Y < 2 })
}

func aslant(a, b geom.Cell) bool { return a.X != b.X && a.Z != b.Z }

// flood yields the blocks within some steps of one, the nearest first.
func (f *floor) flood(from geom.Cell, without shut, most int) iter.Seq2[geom.Cell, int] {
	return func(yield func(geom.Cell, int) bool) {
		steps := map[geom.Cell]int{from: 0}
		for queue := []geom.Cell{from}; len(queue) > 0 && yield(queue[0], steps[queue[0]]); queue = queue[1:] {
			for _, next := range f.moves(queue[0]) {
				if _, seen := steps[next]; !seen && steps[queue[0]] < most && !aslant(queue[0], next) && !without.has(next) {
					steps[next], queue = steps[queue[0]]+1, append(queue, next)
				}
			}
		}
	}
}

// steps returns how far one block is from another, or -1 if that is more than most. Closed says that more would not help.
func (f *floor) steps(from, to geom.Cell, without shut, most int) (count int, closed bool) {
	closed = true
	for c, steps := range f.flood(from, without, most) {
		if closed = steps < most; c == to {
			return steps, false
		}
	}
	return -1, closed
}

func (f *floor) isDoor(c geom.Cell) bool { return f.Terrain().At(c).Door }

// isRoomy reports whether a block is one of a square of four. A move aslant cuts no corner, so it tells.
func (f *floor) isRoomy(c geom.Cell, without shut) bool {
	return slices.ContainsFunc(f.moves(c), func(to geom.Cell) bool {
		return aslant(c, to) && !without.has(to) && !without.has(geom.Cell{X: c.X, Y: c.Y, Z: to.Z}) && !without.has(geom.Cell{X: to.X, Y: c.Y, Z: c.Z})
	})
}

// mouth follows a passage away from some who stand in it, to where it leads: a room, a door, or another's place. A dead end has no mouth.
func (f *floor) mouth(from geom.Cell, who []*stander, without shut) (mouth geom.Cell, found bool) {
	isGoal := func(c geom.Cell) bool {
		return f.isDoor(c) || slices.ContainsFunc(f.standers[c], func(other *stander) bool {
			return !slices.ContainsFunc(who, func(st *stander) bool { return st.NpcID == other.NpcID || st.location == other.location })
		})
	}
	blocks := 0
	for c, steps := range f.flood(from, without, longestPassage) {
		if !found && (f.isRoomy(c, without) || isGoal(c) || steps == longestPassage) {
			mouth, found = c, true
		}
		if blocks++; found && (blocks >= nook || isGoal(c)) {
			return mouth, true
		}
	}
	return mouth, false
}

// jam is a way that someone is in.
type jam struct {
	doorway string
	without shut
	a, b    geom.Cell // its mouths
	direct  int       // steps between them
}

// jam returns what some NPCs block together, or nil. It compares the ways between the mouths on all sides of them, with them and without.
func (f *floor) jam(who ...*stander) *jam {
	var without shut
	for _, st := range who {
		without = append(without, st.fills...)
	}
	var mouths []geom.Cell
	for _, c := range without {
		for _, side := range f.moves(c) {
			if !aslant(c, side) && !without.has(side) {
				if mouth, found := f.mouth(side, who, without); found && !slices.Contains(mouths, mouth) {
					mouths = append(mouths, mouth)
				}
			}
		}
	}
	for i := 1; i < len(mouths); i++ {
		a, b := mouths[i-1], mouths[i]
		if near, _ := f.steps(a, b, without, longDetour); near >= 0 {
			continue
		}
		direct, _ := f.steps(a, b, nil, 2*longestPassage+2*len(without))
		if near, _ := f.steps(a, b, without, direct+longDetour); near >= 0 || direct < 0 {
			continue
		}
		return &jam{f.doorway(slices.Concat(without, mouths), who[0].at.Cell()), without, a, b, direct}
	}
	return nil
}

// effect words what a jam does to those who want to get through. One side is often a small room, so a short search from each comes first.
func (f *floor) effect(j *jam) string {
	for _, most := range [...]int{longDetour, farthestRound} {
		for _, ends := range [...][2]geom.Cell{{j.a, j.b}, {j.b, j.a}} {
			if round, closed := f.steps(ends[0], ends[1], j.without, j.direct+most); round >= 0 {
				return fmt.Sprintf("and the way round is %d blocks longer", round-j.direct)
			} else if closed {
				return "and there is no other way"
			}
		}
	}
	return fmt.Sprintf("and any way round is over %d blocks longer", farthestRound)
}

// doorway names the first door among some blocks, or else a gap.
func (f *floor) doorway(blocks []geom.Cell, gap geom.Cell) string {
	kind := "gap"
	if i := slices.IndexFunc(blocks, f.isDoor); i >= 0 {
		kind, gap = "door", blocks[i]
	}
	return fmt.Sprintf("the %s at [%d, %d, %d]", kind, gap.X, gap.Y, gap.Z)
}
