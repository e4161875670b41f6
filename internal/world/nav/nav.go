// Package nav finds ways over a terrain.
//
// A [Chart] is a terrain as one kind of walker meets it. It is drawn in tiles, as searches come
// to them, and an edit costs only the tiles around it. What a chart has drawn so far changes how
// fast it answers, and never the answer or its count of nodes: so it is no part of a world's state.
//
// A search is bounded by a count of nodes, never by time.
package nav

import (
	"math"

	"github.com/throng/throng/internal/geom"
)

// offGrid is the farthest that a goal can lie from a place of the grid. It is
// rounded up, since a goal in whole numbers lies exactly that far.
const offGrid = math.Sqrt2/2 + 1e-6

// Goal is where a walker wants to be.
type Goal struct {
	At     geom.Vec3
	Within float64 // horizontal distance that counts as there
	// Below and Above bound how much higher than the walker At may then be.
	Below, Above float64
}

// Reached reports whether a place counts as there, given some slack to the side.
func (g *Goal) Reached(at geom.Vec3, slack float64) bool {
	rise, within := g.At.Y-at.Y, g.Within+slack
	return at.Toward(g.At).LenSq() <= within*within && rise >= g.Below && rise <= g.Above
}

// holds is Reached for a place of the grid, which cannot lie just anywhere.
func (g *Goal) holds(at geom.Vec3) bool { return g.Reached(at, max(0, offGrid-g.Within)) }

// Result is how a search ended.
type Result struct {
	Found  bool    // else the path leads to the closest place seen
	GaveUp bool    // it found none within its limits, but there may be a way
	Gain   float64 // how much closer to the goal that end is than the start
	Nodes  int
	// Length and Cost are those of a walker's way before smoothing. The length is seen from above.
	// A plain block costs 1.
	Length, Cost float64
}

// The moves between places. The first four are straight.
const (
	east = iota
	west
	south
	north
	southEast
	northEast
	southWest
	northWest
)

var (
	moveX    = [8]int32{1, -1, 0, 0, 1, 1, -1, -1}
	moveZ    = [8]int32{0, 0, 1, -1, 1, -1, 1, -1}
	opposite = [4]int{west, east, north, south}
)

// partsOf returns the two straight moves that make a diagonal one.
func partsOf(move int) (across, down int) { return move >> 1 & 1, south + move&1 }

func diagonalOf(across, down int) int { return southEast + across<<1 + down&1 }

// ground is what a place has underfoot.
type ground uint8

const (
	plain ground = iota
	road
	shallows // or avoided blocks
	depths   // can be left, but not entered
	harm     // likewise. It is added to one of the others
)

// admits reports whether a walker goes onto one ground from another.
func (g ground) admits(from ground) bool {
	return (g&^harm != depths || from&^harm == depths) && g&harm <= from&harm
}

// Costs are whole numbers, so that equal ways tie exactly. 577/408 is within two millionths of √2.
const (
	straightCost = 408
	diagonalCost = 577
	climbCost    = straightCost / 2 // more, for each block up or down
	never        = math.MaxInt32
)

// rates is the cost of a straight and of a diagonal move onto each ground.
var rates = [2 * harm][2]int32{
	plain:    {straightCost, diagonalCost},
	road:     {straightCost * 4 / 5, diagonalCost * 4 / 5},
	shallows: {4 * straightCost, 4 * diagonalCost},
	depths:   {4 * straightCost, 4 * diagonalCost},

	harm + plain: harmRates, harm + road: harmRates, harm + shallows: harmRates, harm + depths: harmRates,
}

// harmRates are so high that a way leaves harm by the nearest edge.
var harmRates = [2]int32{32 * straightCost, 32 * diagonalCost}

func moveCost(from, to *place, move int) int32 {
	return rates[to.ground&7][move>>2&1] + climbCost*abs(to.y-from.y)
}

// leastCost is that of crossing some blocks of one ground with nothing in the way.
func leastCost(g ground, dx, dz int32) int32 {
	dx, dz = abs(dx), abs(dz)
	return rates[g][0]*max(dx, dz) + (rates[g][1]-rates[g][0])*min(dx, dz)
}

func abs(n int32) int32 { return max(n, -n) }
