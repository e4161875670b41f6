package world

// trimEvery is the turns between two looks at whether a buffer is too large.
const trimEvery = 256

// buffer is a list that is emptied every tick. It keeps its room, so that a
// steady tick allocates nothing, but not all the room that a burst once took.
type buffer[T any] struct {
	list        []T
	peak, turns int
}

func (b *buffer[T]) add(item T) { b.list = append(b.list, item) }

// empty starts the next turn. Room for a burst that is expected is not given back.
func (b *buffer[T]) empty(expected int) {
	const small = 512
	b.peak, b.list = max(b.peak, len(b.list)), b.list[:0]
	if b.turns++; b.turns == trimEvery {
		if room := max(2*b.peak, small, expected); cap(b.list) > 2*room {
			b.list = make([]T, 0, room)
		}
		b.peak, b.turns = 0, 0
	}
}

// extend adds zero entries to a list. It grows the room by a sixteenth, and not
// by append's quarter: these lists are most of a world's memory, and seldom grow.
func extend[T any](list []T, count int) []T {
	length := len(list) + count
	if length > cap(list) {
		list = append(make([]T, 0, length+length/16+64), list...)
	}
	list = list[:length]
	clear(list[length-count:])
	return list
}
