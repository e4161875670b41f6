package rng

import (
	"math"
	"testing"
)

func TestStreamIsSplitMix64(t *testing.T) {
	var s Stream
	for i, want := range []uint64{0xe220a8397b1dcdaf, 0x6e789e6aa1b965f4, 0x06c45d188009454f} {
		if got := s.Uint64(); got != want {
			t.Errorf("draw %d = %#x, want %#x", i, got, want)
		}
	}
}

func TestEachSeedAndNumberHasItsOwnStream(t *testing.T) {
	seen := map[Stream]bool{}
	for i := range uint64(10000) {
		seen[New(i/100, i%100)] = true
	}
	if len(seen) != 10000 {
		t.Errorf("got %d streams, want 10000", len(seen))
	}
}

func TestDrawsFollowTheirOdds(t *testing.T) {
	s, weights := New(1, 0), []float64{1, 0, 3, -2, math.NaN()}
	for _, tt := range []struct {
		rule string
		draw func() int
		want []float64
	}{
		{"Float is even", func() int { return int(s.Float() * 2) }, []float64{0.5, 0.5}},
		{"Between is even", func() int { return int(s.Between(1, 3)) }, []float64{0, 0.5, 0.5}},
		{"Intn is even", func() int { return s.Intn(4) }, []float64{0.25, 0.25, 0.25, 0.25}},
		{"Sign is never 0", func() int { return int(s.Sign()) + 1 }, []float64{0.5, 0, 0.5}},
		{"Heading goes all round", func() int { return int(s.Heading().X + 1) }, []float64{0.5, 0.5}},
		{"Pick follows the positive weights", func() int { return s.Pick(5, func(i int) float64 { return weights[i] }) }, []float64{0.25, 0, 0.75, 0, 0}},
	} {
		const draws = 20000
		counts := make([]float64, len(tt.want))
		for range draws {
			counts[tt.draw()]++
		}
		for i, want := range tt.want {
			if got := counts[i] / draws; math.Abs(got-want) > want/20 {
				t.Errorf("%s: %d has the share %v, want %v", tt.rule, i, got, want)
			}
		}
	}
}

func TestNoChoiceDrawsNothing(t *testing.T) {
	s := New(1, 0)
	same, none := s.Between(2, 2), s.Pick(3, func(int) float64 { return 0 })
	if same != 2 || none != -1 || s != New(1, 0) {
		t.Errorf("Between = %v, Pick = %d, stream moved: %v", same, none, s != New(1, 0))
	}
}
