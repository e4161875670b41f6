package nav

// queue is a binary heap of nodes by estimated cost, and among equals the newest node first.
// container/heap would allocate for each entry.
type queue []uint64

func (q *queue) push(estimate, node int32) {
	entry := uint64(uint32(estimate))<<32 | uint64(^uint32(node))
	*q = append(*q, entry)
	q.raise(len(*q)-1, entry)
}

func (q queue) raise(i int, entry uint64) {
	for ; i > 0 && entry < q[(i-1)/2]; i = (i - 1) / 2 {
		q[i] = q[(i-1)/2]
	}
	q[i] = entry
}

// least returns the lowest estimate, or never.
func (q queue) least() int32 {
	if len(q) == 0 {
		return never
	}
	return int32(q[0] >> 32)
}

func (q *queue) pop() int32 {
	h, last := *q, len(*q)-1
	top, hole := h[0], 0
	// The hole sinks all the way and the last entry rises from there, which leaves few branches to guess.
	for child := 1; child < last; hole, child = child, 2*child+1 {
		child += int((h[child+1] - h[child]) >> 63)
		h[hole] = h[child]
	}
	h.raise(hole, h[last])
	*q = h[:last]
	return int32(^uint32(top))
}
