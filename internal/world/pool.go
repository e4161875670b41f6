package world

// handle names an entry of a pool. The zero handle is none.
type handle int32

// pool holds plain values that only some bodies need. Entries are made and
// freed between the parallel phases; during them, each body may use its own.
type pool[T any] struct {
	entries []T
	unused  []int32
}

func (p *pool[T]) at(h handle) *T { return &p.entries[h-1] }

// need returns the entry of a handle, first making one if it is none.
func (p *pool[T]) need(h *handle) *T {
	if *h == 0 {
		index, reused := pop(&p.unused)
		if !reused {
			index, p.entries = int32(len(p.entries)), extend(p.entries, 1)
		}
		*h = handle(index + 1)
	}
	return p.at(*h)
}

func (p *pool[T]) free(h handle) {
	if h != 0 {
		var zero T
		*p.at(h), p.unused = zero, append(p.unused, int32(h-1))
	}
}

func (p *pool[T]) copyFrom(other *pool[T]) {
	p.entries, p.unused = append(p.entries[:0], other.entries...), append(p.unused[:0], other.unused...)
}
