package hunt

import (
	"math"

	"github.com/throng/throng/internal/rng"
)

const stone = "Rock_Stone"

func blocks(block string, from, to place) step {
	return step{Do: "PutBlocks", Block: block, At: &from, To: &to}
}

// grounds build terrain around the origin. None has a trap: wherever a walker gets to, a way leads back,
// so one that is stuck has only itself to blame. Each leaves the origin and the way along +x free.
var grounds = []func(*rng.Stream) []step{walls, pillars, terraces, ponds, open}

func open(*rng.Stream) []step { return nil }

func whole(dice *rng.Stream, low, high float64) float64 { return math.Floor(dice.Between(low, high)) }

// walls stand to both sides, far enough apart that none closes a corner.
func walls(dice *rng.Stream) (steps []step) {
	for _, z := range []float64{-whole(dice, 4, 8), whole(dice, 4, 8)} {
		x := whole(dice, -10, 2)
		steps = append(steps, blocks(stone, place{x, 0, z}, place{x + whole(dice, 8, 16), 3, z}))
	}
	return steps
}

// scatter puts one thing in each of eight plots.
func scatter(dice *rng.Stream, put func(x, z float64) step) (steps []step) {
	for _, x := range []float64{-20, -8, 4, 16} {
		for _, z := range []float64{-12, 5} {
			steps = append(steps, put(x+whole(dice, 0, 4), z+whole(dice, 0, 4)))
		}
	}
	return steps
}

func pillars(dice *rng.Stream) []step {
	return scatter(dice, func(x, z float64) step { return blocks(stone, place{x, 0, z}, place{x + 1, 4, z + 1}) })
}

func terraces(dice *rng.Stream) []step {
	return scatter(dice, func(x, z float64) step { return blocks(stone, place{x, 0, z}, place{x + 3, 0, z + 3}) })
}

func ponds(dice *rng.Stream) []step {
	return scatter(dice, func(x, z float64) step { return blocks("Water", place{x, 0, z}, place{x + 3, 0, z + 3}) })
}

// pool is a swimmer's whole world. Water does not flow, so it can stand on the ground.
func pool() step {
	s := blocks("Water", place{-24, 0, -24}, place{24, 7, 24})
	s.vital = true
	return s
}
