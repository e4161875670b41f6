package chronicle

import "slices"

type manner uint8

const (
	plain manner = iota
	interrupted
	dead
	gone
)

// doing is a state and its sub-state or, of a townsperson, a block and what it does in that.
type doing struct {
	main, sub string
	manner    manner
	walking   bool // to the location sub
}

// stretch lasts until the next.
type stretch struct {
	tick int64
	doing
	blur blur
}

// blur says why a stretch stands for several, and is only the longest of them.
type blur uint8

const (
	small   blur = 1 << iota // they are too short to be drawn
	dropped                  // they are no longer kept
)

// coarsen returns a new list, in which each run of stretches that are shorter than a grain is merged into ones of about that length.
// The last, which has no end, stays as it is.
func coarsen(list []stretch, grain int64, why blur) []stretch {
	var out []stretch
	var longest int64 // within the last of out, while more may join it
	for i, s := range list[:len(list)-1] {
		length := list[i+1].tick - s.tick
		if length == 0 {
			continue
		} else if longest == 0 || length >= grain || s.tick-out[len(out)-1].tick >= grain {
			out, longest = append(out, s), length
			continue
		}
		last := &out[len(out)-1]
		if last.blur |= why | s.blur; length > longest {
			last.doing, longest = s.doing, length
		}
	}
	return append(out, list[len(list)-1])
}

// shrink returns at most some stretches, of which the latest half are as they were.
func shrink(list []stretch, most int) []stretch {
	if len(list) <= most {
		return list
	}
	cut := len(list) - most/2
	old := list[:cut+1]
	for grain := max(1, (list[cut].tick-list[0].tick)/int64(most)); len(old) > most/2; grain *= 2 {
		old = coarsen(old, grain, dropped)
	}
	return slices.Concat(old, list[cut+1:])
}
