package world

import (
	"cmp"
	"math"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world/terrain"
)

const (
	// sleepMargin is how much farther than the wake radius an NPC falls asleep, so that it does not flicker.
	sleepMargin = 1.1
	// sleepEvery is the ticks between two looks at who may sleep.
	sleepEvery = 15
)

// UsualWakeRadius is that of a species that Sleeps, in a world that has none.
const UsualWakeRadius = 60

func (w *World) wakeRadius() float64 { return cmp.Or(w.settings.WakeRadius, UsualWakeRadius) }

// wakeAndSleep looks only at the awake, and at sleepers near a player.
func (w *World) wakeAndSleep() {
	radius, sleeps := w.wakeRadius(), w.settings.WakeRadius > 0 || w.drowsy || !w.terrain.AllKnown()
	if sleeps || w.settings.DetailRadius > 0 {
		w.audience.gather(w, max(radius, w.settings.DetailRadius))
	}
	if !sleeps {
		return
	}
	for _, player := range w.players {
		at := w.bodies[player].Pos
		centre := w.sleepCell(at)
		for i := range int32(9) {
			cell := geom.Cell{X: centre.X + i%3 - 1, Z: centre.Z + i/3 - 1}
			w.unshelve(cell, func(sleeper *located) bool {
				return sleeper.pos.DistSq(at) <= radius*radius && w.terrain.Known(sleeper.pos)
			})
		}
	}
	if w.settings.WakeRadius > 0 {
		w.meetResidents()
	}
	// A newcomer is looked at at once. Only a list that has changed can hold one, which spares most ticks a look at every body.
	newcomers, turn := w.unsorted, int32(w.settings.Tick%sleepEvery)
	for _, slot := range w.awake {
		b, reach := &w.bodies[slot], radius
		if !newcomers || b.born != w.settings.Tick {
			if (turn+slot)%sleepEvery != 0 {
				continue
			}
			reach *= sleepMargin
		}
		switch {
		case b.Class != NPC || !b.Alive || b.Asleep || b.attack.running:
		case !b.ID.isResident() && !w.terrain.Known(b.Pos):
			w.putToSleep(b)
		case w.isSleepless(b) || w.audience.nearestSq(b.Pos, reach) <= reach*reach || w.species[b.species].Sleeps && w.Busy(b):
		case b.ID.isResident() && !b.Faulted:
			if id := b.ID; w.recede(b, sleepMargin) {
				w.residents[w.resident(id)].Polled = uint32(w.settings.Tick + 1)
				w.emit(id, Event{Kind: VanishEvent})
			}
		default:
			w.putToSleep(b)
		}
	}
}

// isSleepless reports whether a body stays awake however far the players are.
func (w *World) isSleepless(b *Body) bool {
	return w.settings.WakeRadius == 0 && !w.species[b.species].Sleeps
}

func (w *World) putToSleep(b *Body) {
	b.Asleep, b.Intent, b.Gait, b.pace, w.unsorted = true, Intent{}, Idle, 0, true
	w.views[w.SlotOf(b.ID)] = b.View
	w.shelve(b)
}

// wakeLoaded wakes those who slept only because their ground was unknown, after an edit between two corners. Players wake the others.
func (w *World) wakeLoaded(a, b geom.Cell) {
	if !w.terrain.ChangedWholeStacks() || w.settings.WakeRadius > 0 || !w.terrain.Known(a.Floor()) {
		return
	}
	box := geom.Box{Min: geom.Cell{X: min(a.X, b.X), Z: min(a.Z, b.Z)}.Floor(), Max: geom.Cell{X: max(a.X, b.X), Z: max(a.Z, b.Z)}.Floor()}.
		Grow(geom.Vec3{X: terrain.StackSide, Z: terrain.StackSide})
	low, high := w.sleepCell(box.Min), w.sleepCell(box.Max)
	for z := low.Z; z <= high.Z; z++ {
		for x := low.X; x <= high.X; x++ {
			w.unshelve(geom.Cell{X: x, Z: z}, func(s *located) bool { return w.isSleepless(&w.bodies[s.slot]) && w.terrain.Known(s.pos) })
		}
	}
}

func (w *World) sleepCell(at geom.Vec3) geom.Cell {
	side := max(w.wakeRadius(), 1)
	return geom.Cell{X: int32(math.Floor(at.X / side)), Z: int32(math.Floor(at.Z / side))}
}

func (w *World) shelve(b *Body) {
	cell := w.sleepCell(b.Pos)
	w.sleepers[cell] = append(w.sleepers[cell], located{pos: b.Pos, slot: w.SlotOf(b.ID)})
}

// unshelve wakes some of a cell's sleepers.
func (w *World) unshelve(cell geom.Cell, wakes func(*located) bool) {
	sleepers := w.sleepers[cell]
	for i := len(sleepers) - 1; i >= 0; i-- {
		if !wakes(&sleepers[i]) {
			continue
		}
		b, last := &w.bodies[sleepers[i].slot], len(sleepers)-1
		b.Asleep, sleepers[i], sleepers = false, sleepers[last], sleepers[:last]
		w.sleepers[cell] = sleepers
		w.enlist(b)
		w.prompt(b)
	}
}

// wake must come before any change to a sleeper's view. It also gives a body its next turn at once, unless the host moves it in every tick.
func (w *World) wake(b *Body) {
	if slot := w.SlotOf(b.ID); b.Asleep {
		w.unshelve(w.sleepCell(b.Pos), func(sleeper *located) bool { return sleeper.slot == slot })
	} else if !b.HostMoved {
		w.prompt(b)
	}
}

func (w *World) enlist(b *Body) {
	if w.unsorted = true; !b.listed {
		b.listed, w.awake = true, append(w.awake, w.SlotOf(b.ID))
	}
}
