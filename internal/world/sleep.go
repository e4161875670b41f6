package world

import "cmp"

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
	w.audience.fresh = true
	defer func() { w.audience.fresh = false }()
	w.wakeNearPlayers()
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
		switch known := w.terrain.Known(b.Pos); {
		case b.Class != NPC || !b.Alive || b.Asleep || b.attack.running:
		case !known && !b.ID.isResident():
			w.putToSleep(b)
		case w.isSleepless(b) || known && w.audience.nearestSq(b.Pos, reach) <= reach*reach || w.species[b.species].Sleeps && w.Busy(b):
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

// wake must come before any change to a sleeper's view. It also gives a body its next turn at once.
func (w *World) wake(b *Body) {
	if w.prompt(b); !b.Asleep {
		return
	}
	w.unshelve(b)
	b.Asleep = false
	w.enlist(b)
	// What comes next may be a hit, which must find it as it would be by now.
	w.regain(b, float64(uint32(w.settings.Tick-b.born)-b.turnAt)/w.settings.Rate)
	w.lapseStatuses(b)
}

func (w *World) enlist(b *Body) {
	if w.unsorted = true; !b.listed {
		b.listed, w.awake = true, append(w.awake, w.SlotOf(b.ID))
	}
}
