package world

import "sync/atomic"

// Usage is what the bodies of one species have cost.
type Usage struct {
	Species *Species
	Awake   int
	Time    int64 // in which they decided and moved, summed over the workers, in the units of the clock
}

type meter struct {
	clock func() int64
	times []atomic.Int64 // by species
}

// Meter has the next step time each species by a clock, which the workers read at once. That changes no event.
// What it returns is to be called after the step.
func (w *World) Meter(clock func() int64) (read func() []Usage) {
	m := &meter{clock, make([]atomic.Int64, len(w.species))}
	w.meter = m
	return func() (list []Usage) {
		w.meter = nil
		for i := range m.times {
			list = append(list, Usage{w.species[i], int(w.awakeOf[i]), m.times[i].Load()})
		}
		return list
	}
}

// metered runs a phase on each run of one species by itself.
func (w *World) metered(phase func(*Actor)) func(*Actor) {
	m := w.meter
	return func(a *Actor) {
		for rest, began := a.slots, m.clock(); len(rest) > 0; {
			species, count := w.views[rest[0]].species, 1
			for count < len(rest) && w.views[rest[count]].species == species {
				count++
			}
			a.slots, rest = rest[:count], rest[count:]
			phase(a)
			now := m.clock()
			if int(species) < len(m.times) {
				m.times[species].Add(now - began)
			}
			began = now
		}
	}
}
