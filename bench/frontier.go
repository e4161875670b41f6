package main

// openList is the peers' binary heap. A node that is reached again is pushed
// again, which is cheaper than keeping its position.
type openList []openNode

type openNode struct {
	key  uint64 // f, then the complement of g, so that ties go to the larger g
	node int32
}

func (o *openList) push(node int32, g, h uint32) {
	fresh := openNode{uint64(g+h)<<32 | uint64(^g), node}
	*o = append(*o, fresh)
	heap, i := *o, len(*o)-1
	for ; i > 0 && heap[(i-1)/2].key > fresh.key; i = (i - 1) / 2 {
		heap[i] = heap[(i-1)/2]
	}
	heap[i] = fresh
}

func (o *openList) pop() (node int32, g uint32) {
	heap, n := *o, len(*o)-1
	top, last, i := heap[0], heap[n], 0
	for child := 1; child < n; child = 2*i + 1 {
		right := 0 // added, so that the choice compiles without a branch
		if heap[child+1].key < heap[child].key {
			right = 1
		}
		if child += right; heap[child].key >= last.key {
			break
		}
		heap[i], i = heap[child], child
	}
	heap[i], *o = last, heap[:n]
	return top.node, ^uint32(top.key)
}

// frontier is the state of a peer's search, kept from one query to the next.
type frontier struct {
	open       openList
	marks      []mark
	generation uint32
	path       []int32 // from the goal back to the start
}

type mark struct {
	generation, g uint32
	parent        int32
}

func (f *frontier) begin(start int32) {
	f.generation++
	f.open = f.open[:0]
	f.improve(start, -1, 0)
	f.open.push(start, 0, 0)
}

// improve notes a way to a node, unless one as cheap is known.
func (f *frontier) improve(node, parent int32, g uint32) bool {
	m := &f.marks[node]
	if m.generation == f.generation && m.g <= g {
		return false
	}
	*m = mark{f.generation, g, parent}
	return true
}

func (f *frontier) trace(goal int32) {
	f.path = f.path[:0]
	for node := goal; node >= 0; node = f.marks[node].parent {
		f.path = append(f.path, node)
	}
}

func octile(dx, dz int32, straight, diagonal uint32) uint32 {
	a, b := uint32(max(dx, -dx)), uint32(max(dz, -dz))
	return max(a, b)*straight + min(a, b)*(diagonal-straight)
}
