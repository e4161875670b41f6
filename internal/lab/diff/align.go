package diff

import "slices"

// pairing is an entry of a list on either side, or on both.
type pairing struct {
	old, new *node
	moved    bool
}

// maxCells bounds the table of an alignment. Beyond it, entries are paired by their positions.
const maxCells = 1 << 18

// align pairs the entries of two lists, so that an insertion leaves all others as they were.
// A library's sequence diff would not do: it pairs only what is equal, and an edited instruction is merely alike.
func align(old, next []*node) []pairing {
	pairs := make([]pairing, 0, len(next))
	for len(old) > 0 && len(next) > 0 && old[0].digest() == next[0].digest() {
		pairs, old, next = append(pairs, pairing{old: old[0], new: next[0]}), old[1:], next[1:]
	}
	a, b := len(old), len(next)
	for a > 0 && b > 0 && old[a-1].digest() == next[b-1].digest() {
		a, b = a-1, b-1
	}
	if a+b > 0 {
		pairs = append(pairs, findMoves(alignAlike(old[:a], next[:b]))...)
	}
	for i := range old[a:] {
		pairs = append(pairs, pairing{old: old[a+i], new: next[b+i]})
	}
	return pairs
}

// alignAlike finds the pairs, in order, with the most likeness in all.
func alignAlike(old, next []*node) (pairs []pairing) {
	i, j := 0, 0
	if len(old)*len(next) <= maxCells {
		// One that the other side has unchanged has at most moved, and is no edit of a third.
		inOld, inNext := digests(old), digests(next)
		score := func(i, j int) int {
			if a, b := old[i].digest(), next[j].digest(); a == b {
				return identical
			} else if inNext[a] >= inOld[a] || inOld[b] >= inNext[b] {
				return 0
			}
			return likeness(old[i], next[j])
		}
		width := len(next) + 1
		best := make([]int, (len(old)+1)*width)
		for i := range slices.Backward(old) {
			for j := range slices.Backward(next) {
				at := i*width + j
				best[at] = max(best[at+width], best[at+1], best[at+width+1]+score(i, j))
			}
		}
		for i < len(old) && j < len(next) {
			switch at, alike := i*width+j, score(i, j); {
			case alike > 0 && best[at] == best[at+width+1]+alike:
				pairs, i, j = append(pairs, pairing{old: old[i], new: next[j]}), i+1, j+1
			case best[at] == best[at+width]:
				pairs, i = append(pairs, pairing{old: old[i]}), i+1
			default:
				pairs, j = append(pairs, pairing{new: next[j]}), j+1
			}
		}
	}
	for ; i < len(old) && j < len(next); i, j = i+1, j+1 {
		pairs = append(pairs, pairing{old: old[i], new: next[j]})
	}
	for _, n := range old[i:] {
		pairs = append(pairs, pairing{old: n})
	}
	for _, n := range next[j:] {
		pairs = append(pairs, pairing{new: n})
	}
	return pairs
}

func digests(list []*node) map[uint64]int {
	counts := map[uint64]int{}
	for _, n := range list {
		counts[n.digest()]++
	}
	return counts
}

// Likeness is in percent of shared values, and a name in common counts as much as is needed.
const (
	alikeEnough = 50
	identical   = 200
)

// likeness returns 0 for entries that are better read as a removal and an insertion.
func likeness(a, b *node) int {
	switch {
	case a.id != b.id || a.shape == object && b.shape == object && a.value != b.value:
		return 0
	case a.id != "":
		return identical
	case a.off != nil || b.off != nil:
		if a.name() == b.name() || len(a.uses) > 0 && len(b.uses) > 0 {
			return alikeEnough
		}
		return 0
	case a.shape != b.shape:
		return 0
	case a.shape == leaf:
		return alikeEnough
	}
	x, y := a.contents(), b.contents()
	shared, all := 0, max(1, len(x)+len(y))
	for len(x) > 0 && len(y) > 0 {
		switch {
		case x[0] == y[0]:
			shared, x, y = shared+2, x[1:], y[1:]
		case x[0] < y[0]:
			x = x[1:]
		default:
			y = y[1:]
		}
	}
	score := 100 * shared / all
	if a.name() == b.name() || len(a.uses) > 0 && len(b.uses) > 0 {
		score += alikeEnough
	}
	if score < alikeEnough {
		return 0
	}
	return score
}

// findMoves joins a removal and an insertion of the same entry.
func findMoves(pairs []pairing) []pairing {
	type identity struct {
		id     string
		digest uint64
	}
	of := func(n *node) identity {
		if n.id != "" {
			return identity{id: n.id}
		}
		return identity{digest: n.digest()}
	}
	removed := map[identity][]int{}
	for i, p := range pairs {
		if p.new == nil {
			removed[of(p.old)] = append(removed[of(p.old)], i)
		}
	}
	for i, p := range pairs {
		if p.old != nil || p.new == nil {
			continue
		}
		if from := removed[of(p.new)]; len(from) > 0 {
			pairs[i].old, pairs[i].moved = pairs[from[0]].old, true
			pairs[from[0]].old, removed[of(p.new)] = nil, from[1:]
		}
	}
	return slices.DeleteFunc(pairs, func(p pairing) bool { return p.old == nil && p.new == nil })
}
