package world

import (
	"cmp"
	"math"
	"slices"

	"github.com/throng/throng/internal/geom"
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
	if w.settings.WakeRadius == 0 && !w.drowsy {
		return
	}
	radius := w.wakeRadius()
	for _, player := range w.players {
		at := w.bodies[player].Pos
		centre := w.sleepCell(at)
		for i := range int32(9) {
			cell := geom.Cell{X: centre.X + i%3 - 1, Z: centre.Z + i/3 - 1}
			w.unshelve(cell, func(b *Body) bool { return b.Pos.DistSq(at) <= radius*radius })
		}
	}
	if w.settings.WakeRadius > 0 {
		w.meetResidents()
	}
	for _, slot := range w.awake {
		b, margin := &w.bodies[slot], 1.0
		if b.born != w.settings.Tick {
			if (w.settings.Tick+int64(slot))%sleepEvery != 0 {
				continue
			}
			margin = sleepMargin
		}
		switch {
		case b.Class != NPC || !b.Alive || b.Asleep || b.attack.running:
		case w.settings.WakeRadius == 0 && !w.species[b.species].Sleeps || w.inSight(b.Pos, margin) || w.species[b.species].Sleeps && w.Busy(b):
		case b.ID.isResident() && !b.Faulted:
			if id := b.ID; w.recede(b, sleepMargin) {
				w.residents[w.resident(id)].Polled = uint32(w.settings.Tick + 1)
				w.emit(id, Event{Kind: VanishEvent})
			}
		default:
			b.Asleep, b.Intent, b.Gait, b.pace, w.unsorted = true, Intent{}, Idle, 0, true
			w.views[slot] = b.View
			w.shelve(b)
		}
	}
}

func (w *World) sleepCell(at geom.Vec3) geom.Cell {
	side := max(w.wakeRadius(), 1)
	return geom.Cell{X: int32(math.Floor(at.X / side)), Z: int32(math.Floor(at.Z / side))}
}

func (w *World) shelve(b *Body) {
	cell := w.sleepCell(b.Pos)
	w.sleepers[cell] = append(w.sleepers[cell], w.SlotOf(b.ID))
}

// unshelve wakes some of a cell's sleepers.
func (w *World) unshelve(cell geom.Cell, wakes func(*Body) bool) {
	if sleepers, any := w.sleepers[cell]; any {
		w.sleepers[cell] = slices.DeleteFunc(sleepers, func(slot int32) bool {
			b := &w.bodies[slot]
			if !wakes(b) {
				return false
			}
			b.Asleep = false
			w.enlist(b)
			return true
		})
	}
}

// wake must come before any change to a sleeper's view.
func (w *World) wake(b *Body) {
	if b.Asleep {
		w.unshelve(w.sleepCell(b.Pos), func(other *Body) bool { return other == b })
	}
}

func (w *World) enlist(b *Body) {
	if !b.listed {
		b.listed, w.awake, w.unsorted = true, append(w.awake, w.SlotOf(b.ID)), true
	}
}
