package chronicle

import (
	"slices"
	"sort"

	"github.com/throng/throng/internal/world"
)

// entry is an event, not yet put into words.
type entry struct {
	tick, order int64
	earlier     int64 // the place of the last mark before it in the same lane, or -1
	*telling
	who, other         world.ID
	whoName, otherName string
	text, from, to     string
	amount, health     float64
}

const pageSize = 250

// log is the latest entries. Each has a place, from first up to next. None is written over, so a copy of a log can be read while that grows.
type log struct {
	pages       []*[pageSize]entry
	first, next int64
	lost        int64 // the tick of the last that was dropped
}

func (l *log) at(place int64) *entry { return &l.pages[(place-l.first)/pageSize][place%pageSize] }

func (l *log) add(e *entry, most int) {
	if l.next%pageSize == 0 {
		if len(l.pages) > 0 && len(l.pages)*pageSize >= most {
			l.lost, l.first, l.pages = l.pages[0][pageSize-1].tick, l.first+pageSize, slices.Clone(l.pages[1:])
		}
		l.pages = append(l.pages, new([pageSize]entry))
	}
	*l.at(l.next) = *e
	l.next++
}

// after returns the place of the first entry that is later than a tick.
func (l *log) after(tick int64) int64 {
	return l.first + int64(sort.Search(int(l.next-l.first), func(i int) bool { return l.at(l.first+int64(i)).tick > tick }))
}

// walk yields the entries of two logs in the order that they happened: with a step of 1 those after a tick, and with -1 the others, backwards.
func walk(logs [2]log, tick, step int64) func(func(*entry) bool) {
	return func(yield func(*entry) bool) {
		places := [2]int64{logs[0].after(tick) + min(0, step), logs[1].after(tick) + min(0, step)}
		for {
			var next *entry
			var from int
			for i, place := range places {
				if l := &logs[i]; place >= l.first && place < l.next && (next == nil || (l.at(place).order-next.order)*step < 0) {
					next, from = l.at(place), i
				}
			}
			if next == nil || !yield(next) {
				return
			}
			places[from] += step
		}
	}
}
