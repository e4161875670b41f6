package studio

import "testing"

func TestALongReelIsThinnedEvenly(t *testing.T) {
	const most, last = 5000, 3001
	r := &Reel{every: 3}
	for tick := range int64(last + 1) {
		if tick%r.every == 0 || tick == last {
			r.frames, r.bytes = append(r.frames, reelFrame{Tick: tick, Size: 100}), r.bytes+100
			r.thin(most)
		}
	}
	if count := len(r.frames); count*100 > most || count*100 < most/2 || r.frames[0].Tick != 0 || r.frames[count-1].Tick != last {
		t.Fatalf("the frames are %v", r.frames)
	}
	for i := 1; i < len(r.frames); i++ {
		if gap := r.frames[i].Tick - r.frames[i-1].Tick; gap > r.every {
			t.Errorf("there are %d ticks before frame %d, and it owns up to %d", gap, i, r.every)
		}
	}
}
