package nav

// queue is a binary heap of nodes by estimated cost. container/heap would
// allocate for each entry.
type queue []entry

type entry struct {
	estimate float64
	node     int32
}

func (q *queue) push(estimate float64, node int32) {
	*q = append(*q, entry{estimate, node})
	for h, i := *q, len(*q)-1; i > 0 && h[i].estimate < h[(i-1)/2].estimate; i = (i - 1) / 2 {
		h[i], h[(i-1)/2] = h[(i-1)/2], h[i]
	}
}

func (q *queue) pop() int32 {
	h, last := *q, len(*q)-1
	top := h[0].node
	h[0], *q = h[last], h[:last]
	for i, child := 0, 1; child < last; i, child = child, 2*child+1 {
		if child+1 < last && h[child+1].estimate < h[child].estimate {
			child++
		}
		if h[i].estimate <= h[child].estimate {
			break
		}
		h[i], h[child] = h[child], h[i]
	}
	return top
}
