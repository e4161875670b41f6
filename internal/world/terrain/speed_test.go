package terrain

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/throng/throng/internal/geom"
)

// onHills times a lookup at places all over 512 by 512 blocks of hills, each with a heading.
func onHills(b *testing.B, lookUp func(land *Terrain, at geom.Vec3, heading geom.Vec2)) {
	land, dice := New(Grass), rand.New(rand.NewPCG(1, 1))
	for i := range 512 * 512 {
		x, z := i%512, i/512
		if err := land.Fill(cell(x, 0, z), cell(x, int(12+6*math.Sin(float64(x)/17)+6*math.Sin(float64(z)/23)), z), Grass); err != nil {
			b.Fatal(err)
		}
	}
	var places [1 << 13]geom.Vec3
	var headings [len(places)]geom.Vec2
	for i := range places {
		places[i], headings[i] = land.Lift(vec(16+480*dice.Float64(), 0, 16+480*dice.Float64()), person), geom.North.Turn(360*dice.Float64())
	}
	for i := 0; b.Loop(); i = (i + 1) % len(places) {
		lookUp(land, places[i], headings[i])
	}
}

func BenchmarkFits(b *testing.B) {
	onHills(b, func(land *Terrain, at geom.Vec3, _ geom.Vec2) { land.Fits(at, person) })
}

func BenchmarkFloorBelow(b *testing.B) {
	onHills(b, func(land *Terrain, at geom.Vec3, _ geom.Vec2) { land.FloorBelow(at.Up(1), person, 3) })
}

func BenchmarkStep(b *testing.B) {
	onHills(b, func(land *Terrain, at geom.Vec3, heading geom.Vec2) { land.Step(at, heading.Scale(0.15), person) })
}

func BenchmarkStride(b *testing.B) {
	onHills(b, func(land *Terrain, at geom.Vec3, heading geom.Vec2) { land.Stride(at, heading.Scale(10), person) })
}

func BenchmarkSees(b *testing.B) {
	onHills(b, func(land *Terrain, at geom.Vec3, heading geom.Vec2) {
		land.Sees(at.Up(1.6), at.Up(3).Shift(heading.Scale(15)))
	})
}
