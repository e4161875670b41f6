package world

import (
	"strings"

	"github.com/throng/throng/internal/geom"
)

// Snapshot is a world as it was between two ticks. It never changes.
type Snapshot struct{ state state }

// Snapshot copies the world.
func (w *World) Snapshot() *Snapshot {
	s := new(Snapshot)
	s.state.copyFrom(&w.state)
	return s
}

// Restore makes the world what a snapshot holds, settings included. Only its workers stay.
func (w *World) Restore(s *Snapshot) {
	if !w.terrain.IsCopyOf(s.state.terrain) {
		clear(w.charts)
	}
	w.copyFrom(&s.state)
	w.derive()
}

// Become is [World.Restore] without the copy. The other world must not be used again.
func (w *World) Become(other *World) {
	if w.terrain.IsCopyOf(other.terrain) {
		other.terrain = w.terrain // which the charts read
	} else {
		clear(w.charts)
	}
	w.state = other.state
	w.derive()
}

// derive rebuilds what follows from the state.
func (w *World) derive() {
	w.kinds, w.spawnLocks, w.widest, w.listening, w.requests = map[*Species]int32{}, nil, 0, false, w.requests[:0]
	w.drowsy, w.tickSeconds = false, 1/w.settings.Rate
	for _, a := range w.actors {
		a.thinkers = nil
	}
	w.haunts = haunts{places: map[[2]int32][]haunt{}, strays: map[[2]int32][]int32{}, at: make([]int32, len(w.residents))}
	for _, s := range w.species {
		w.bind(s)
	}
	w.symbols, w.lowerWords = map[string]Symbol{}, nil
	for i, word := range w.words {
		w.lowerWords = append(w.lowerWords, strings.ToLower(word))
		w.symbols[word], w.symbols[w.lowerWords[i]] = Symbol(i), Symbol(i)
	}
	w.shelves.lists, w.shelves.searched, w.reserved = map[geom.Cell][]located{}, w.shelves.searched[:0], map[geom.Cell]ID{}
	w.views, w.awake, w.players, w.npcs, w.unsorted = w.views[:0], w.awake[:0], w.players[:0], 0, true
	w.glanced, w.dozed = extend(w.glanced[:0], len(w.bodies)), w.dozed[:0]
	for i := range w.bodies {
		b := &w.bodies[i]
		w.views = append(w.views, b.View)
		if b.listed {
			w.awake = append(w.awake, int32(i))
		}
		if b.ID == Nobody {
			continue
		}
		if w.enrol(b); b.aside {
			w.views[i] = View{}
		} else if b.Asleep {
			w.shelve(b)
		}
		if b.hasSeat {
			w.reserved[w.extrasOf(b).seat] = b.ID
		}
	}
	for i := range int32(len(w.residents)) {
		r := &w.residents[i]
		if w.npcs += oneIf(r.Slot == distant || r.Slot == setAside); r.Slot == distant {
			w.haunts.add(i, r)
		}
		if r.Watched {
			w.haunts.watched = append(w.haunts.watched, i)
		}
	}
}
