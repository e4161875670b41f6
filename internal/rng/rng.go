// Package rng gives random streams that are one plain word each, so that every
// NPC can own one and a snapshot can copy it.
package rng

import (
	"math/bits"

	"github.com/throng/throng/internal/geom"
)

// Stream is a SplitMix64 generator.
type Stream uint64

// New returns the stream with the given number under a seed.
func New(seed, number uint64) Stream {
	s := Stream(seed)
	s = Stream(s.Uint64() ^ number)
	return Stream(s.Uint64())
}

// Uint64 draws 64 bits.
func (s *Stream) Uint64() uint64 {
	*s += 0x9e3779b97f4a7c15
	z := uint64(*s)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Float draws from [0, 1).
func (s *Stream) Float() float64 { return float64(float64(s.Uint64()>>11) / (1 << 53)) }

// Between draws uniformly from low to high.
func (s *Stream) Between(low, high float64) float64 {
	if low == high {
		return low
	}
	return geom.Lerp(low, high, s.Float())
}

// Intn draws from [0, n).
func (s *Stream) Intn(n int) int {
	high, _ := bits.Mul64(s.Uint64(), uint64(n))
	return int(high)
}

// Sign draws 1 or -1.
func (s *Stream) Sign() float64 { return float64(s.Intn(2)*2 - 1) }

// Heading draws a horizontal direction.
func (s *Stream) Heading() geom.Vec2 { return geom.North.Turn(s.Between(0, 360)) }

// Pick draws an index below n with a chance that follows its weight, or -1 if
// no weight is positive. It asks for each weight once.
func (s *Stream) Pick(n int, weight func(i int) float64) int {
	picked, total := -1, 0.0
	for i := range n {
		if w := weight(i); w > 0 {
			total += w
			if picked < 0 || s.Float()*total < w {
				picked = i
			}
		}
	}
	return picked
}
