package main

import (
	"cmp"
	"math"
	"math/rand/v2"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world/terrain"
)

const (
	landSide = 512
	landLot  = 64 // roads run round each lot
	gorgeAt  = 8  // where in a lot a gorge begins
)

var (
	stone  = terrain.Block{Name: "Rock_Stone", Solid: true}
	paving = terrain.Block{Name: "Soil_Pathway", Solid: true, Road: true}
)

// landscape builds the map of the hills.
type landscape struct {
	*terrain.Terrain
	dice    *rand.Rand
	heights [landSide][landSide]int32 // of the ground, by x and z
	err     error
}

// newLandscape also returns a place on a road, from which the rest is reached.
func newLandscape() (*terrain.Terrain, geom.Cell, error) {
	l := &landscape{Terrain: terrain.New(terrain.Grass), dice: rand.New(rand.NewPCG(6, 512))}
	l.raiseHills()
	for x := int32(0); x < landSide; x += landLot {
		for z := int32(0); z < landSide; z += landLot {
			l.raiseCliff(x+6+l.dice.Int32N(8), z+36+l.dice.Int32N(6))
		}
	}
	l.layGround()
	l.digGorge(2*landLot + gorgeAt)
	l.digGorge(5*landLot + gorgeAt)
	for x := int32(0); x < landSide; x += landLot {
		for z := int32(0); z < landSide; z += landLot {
			l.buildHouse(x+36+l.dice.Int32N(10), z+8+l.dice.Int32N(36), 1+l.dice.Int32N(2))
		}
	}
	const last, fence = landSide - 1, 31
	l.box(0, 0, 0, last, fence, 0, stone)
	l.box(0, 0, last, last, fence, last, stone)
	l.box(0, 0, 0, 0, fence, last, stone)
	l.box(last, 0, 0, last, fence, last, stone)
	return l.Terrain, geom.Cell{X: landLot, Y: l.heights[landLot][landLot], Z: landLot}, l.err
}

func (l *landscape) box(x0, y0, z0, x1, y1, z1 int32, block terrain.Block) {
	l.err = cmp.Or(l.err, l.Fill(geom.Cell{X: x0, Y: y0, Z: z0}, geom.Cell{X: x1, Y: y1, Z: z1}, block))
}

// raiseHills adds up waves that are too gentle to make a step of two blocks.
func (l *landscape) raiseHills() {
	var waves [6]struct{ x, z, phase float64 }
	for i := range waves {
		sin, cos := math.Sincos(l.dice.Float64() * 2 * math.Pi)
		pace := 0.03 + 0.02*float64(i)
		waves[i].x, waves[i].z, waves[i].phase = pace*cos, pace*sin, l.dice.Float64()*2*math.Pi
	}
	for x := range l.heights {
		for z := range l.heights[x] {
			height := 13.0
			for _, w := range waves {
				height += 1.4 * math.Sin(w.x*float64(x)+w.z*float64(z)+w.phase)
			}
			l.heights[x][z] = int32(height)
		}
	}
}

// raiseCliff makes a shelf that is climbed from the north, and only dropped from elsewhere.
func (l *landscape) raiseCliff(x0, z0 int32) {
	width, depth, rise := 10+l.dice.Int32N(8), 12+l.dice.Int32N(8), 2+l.dice.Int32N(2)
	for x := x0; x < x0+width; x++ {
		for z := z0; z < z0+depth; z++ {
			l.heights[x][z] += min(rise, (z-z0)/2)
		}
	}
}

func isRoad(along int32) bool { return along >= landLot && along%landLot < 3 }

func (l *landscape) layGround() {
	for x := range int32(landSide) {
		for z := range int32(landSide) {
			top := l.heights[x][z] - 1
			l.box(x, 0, z, x, top, z, terrain.Grass)
			if isRoad(x) || isRoad(z) {
				l.box(x, top, z, x, top, z, paving)
			}
		}
	}
}

// digGorge cuts the map from north to south. Roads stay as bridges, and a stair in each lot leads down under them.
func (l *landscape) digGorge(x0 int32) {
	const width = 6
	for z := range int32(landSide) {
		for x := x0; x < x0+width; x++ {
			top := l.heights[x][z] - 1
			if isRoad(z) {
				top--
			}
			l.box(x, 0, z, x, top, z, terrain.Block{})
		}
		if z%landLot == 20 || z%landLot == 21 {
			for step := int32(0); step < l.heights[x0+width+step][z]; step++ {
				l.box(x0+width+step, step, z, x0+width+step, l.heights[x0+width+step][z], z, terrain.Block{})
			}
		}
	}
}

// buildHouse makes storeys with a door and inner stairs, under a flat roof that can be walked on.
func (l *landscape) buildHouse(x0, z0, storeys int32) {
	const storey = 4
	x1, z1 := x0+10+l.dice.Int32N(6), z0+9+l.dice.Int32N(6)
	floor := l.heights[x0-1][z0+4]
	l.box(x0, 0, z0, x1, floor+storeys*storey-1, z1, stone)
	for level := range storeys {
		y := floor + level*storey
		l.box(x0+1, y, z0+1, x1-1, y+storey-2, z1-1, terrain.Block{})
	}
	for level := range storeys {
		y, z := floor+level*storey, z0+1+level*6
		l.box(x0+3, y+storey-1, z, x0+6, y+storey-1, z+1, terrain.Block{})
		for step := range int32(storey) {
			l.box(x0+4+step, y, z, x0+4+step, y+step, z+1, stone)
		}
	}
	l.box(x0, floor, z0+4, x0, floor+2, z0+5, terrain.Block{})
}
