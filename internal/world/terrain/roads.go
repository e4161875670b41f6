package terrain

import (
	"cmp"
	"math"
	"slices"

	"github.com/throng/throng/internal/geom"
)

// Roads is where some road blocks lie, seen from above.
type Roads struct {
	runs       []roadRun // by z, and then by x
	everywhere bool
}

// roadRun is the columns from x to before end in one row.
type roadRun struct{ z, x, end int32 }

// Roads finds at least those that are within some blocks of a place, at any height.
func (t *Terrain) Roads(centre geom.Vec3, reach float64) *Roads {
	r := &Roads{everywhere: t.types[ground].Road}
	if r.everywhere {
		return r
	}
	corner := geom.Vec2{X: reach + 1, Z: reach + 1}
	low, high := centre.Shift(corner.Scale(-1)).Cell(), centre.Shift(corner).Cell()
	var columns []roadRun
	for s := range t.stacks.all {
		x, z := s.x<<chunkBits, s.z<<chunkBits
		if x+chunkMask < low.X || x > high.X || z+chunkMask < low.Z || z > high.Z {
			continue
		}
		var listed [chunkColumns]bool
		for _, tier := range s.tiers {
			for i := 0; i < chunkCells && tier.chunk.traits.has(paved); i++ {
				if column := int32(i % chunkColumns); t.types[tier.chunk.blocks[i]].Road && !listed[column] {
					listed[column] = true
					columns = append(columns, roadRun{z + column>>chunkBits, x + column&chunkMask, x + column&chunkMask + 1})
				}
			}
		}
	}
	slices.SortFunc(columns, compareRuns)
	for _, c := range columns {
		if last := len(r.runs) - 1; last >= 0 && r.runs[last].z == c.z && r.runs[last].end >= c.x {
			r.runs[last].end = c.end
		} else {
			r.runs = append(r.runs, c)
		}
	}
	return r
}

func compareRuns(a, b roadRun) int { return cmp.Or(cmp.Compare(a.z, b.z), cmp.Compare(a.x, b.x)) }

// Gap returns the level distance from a place to the edge of the nearest road block, but no more than most.
func (r *Roads) Gap(at geom.Vec3, most float64) float64 {
	if r.everywhere {
		return 0
	}
	best := float64(most * most)
	nearer := func(run roadRun) bool {
		offset := geom.Vec2{X: max(0, float64(run.x)-at.X, at.X-float64(run.end)), Z: max(0, float64(run.z)-at.Z, at.Z-float64(run.z+1))}
		best = min(best, offset.LenSq())
		return float64(offset.Z*offset.Z) < best
	}
	// It goes through the rows outward, until they are farther than the best.
	own, _ := slices.BinarySearchFunc(r.runs, roadRun{z: floor(at.Z), x: math.MinInt32}, compareRuns)
	for i := own; i < len(r.runs) && nearer(r.runs[i]); {
		i++
	}
	for i := own - 1; i >= 0 && nearer(r.runs[i]); {
		i--
	}
	if best == float64(most*most) {
		return most
	}
	return math.Sqrt(best)
}

// MayHaveRoads reports whether a block of road was ever put.
func (t *Terrain) MayHaveRoads() bool { return t.traits.has(paved) }
