package world

import (
	"fmt"
	"slices"

	"github.com/throng/throng/internal/cache"
)

// Step advances the world by one tick. It returns what happened since the last
// step, inputs included, in a list that holds until the world next changes.
func (w *World) Step() []Event {
	w.wakeAndSleep()
	w.index()
	w.dealTurns()
	w.noteStrides()

	w.requests = w.requests[:0]
	for _, s := range w.inParallel(w.deciding()) {
		w.collectEvents(s)
		w.requests, s.requests = append(w.requests, s.requests...), s.requests[:0]
	}
	w.lapseHappenings()
	w.applyEffects()
	w.lapseOffers()

	w.searchPaths()
	w.rationLooks()
	busy := w.inParallel((*Actor).moveAll)
	for _, s := range busy {
		w.searches, s.lost = append(w.searches, s.lost...), s.lost[:0]
	}
	for _, s := range busy {
		w.each(&s.fighting, w.advanceAttack)
	}
	w.advanceProjectiles()
	w.advanceTelegraphs()
	for _, s := range busy {
		w.each(&s.afflicted, w.advanceStatuses)
	}
	w.applyEffects()
	for _, s := range busy {
		w.each(&s.ending, w.remove)
	}

	w.settings.Tick++
	return w.Flush()
}

// Flush returns the events that no step has returned yet.
func (w *World) Flush() []Event {
	events := w.events.list
	w.events.empty(w.burst())
	return events
}

// each empties a list of bodies, doing something to those that are still there.
func (w *World) each(list *[]ID, do func(*Body)) {
	for _, id := range *list {
		if b := w.body(id); b != nil {
			do(b)
		}
	}
	*list = (*list)[:0]
}

// index publishes the awake bodies, for all to read during the tick.
func (w *World) index() {
	if w.dozed = w.dozed[:0]; w.unsorted {
		w.awake = slices.DeleteFunc(w.awake, func(slot int32) bool {
			b := &w.bodies[slot]
			if b.listed = b.ID != Nobody && !b.Asleep; !b.listed {
				w.dozed = append(w.dozed, slot)
			}
			return !b.listed
		})
		slices.Sort(w.awake)
		w.unsorted = false
	}
	for i := range w.census {
		w.census[i].begin()
	}
	clear(w.awakeOf)
	w.census[NPC].reserve(len(w.awake))
	for i, slot := range w.awake {
		if ahead := i + 4*fetchAhead; ahead < len(w.awake) {
			cache.Fetch(&w.bodies[w.awake[ahead]], viewedBytes)
		}
		v := &w.bodies[slot].View
		if w.views[slot] = *v; v.Alive {
			w.census[v.Class].add(v, slot)
			w.awakeOf[v.species]++
		}
	}
}

func (a *Actor) decide() {
	for len(a.slots) > 0 {
		a.decideUntilFault()
	}
}

func (a *Actor) decideUntilFault() {
	defer a.survive()
	w := a.world
	rough := !w.terrain.IsBare()
	for len(a.slots) > 0 {
		slot := a.slots[0]
		b := &w.bodies[slot]
		if a.slots = a.slots[1:]; len(a.slots) > fetchAhead {
			a.fetchForMinds()
		}
		if b.prompted = false; b.Class != NPC || b.Faulted || w.settings.Tick-b.born < w.spawnLocks[b.species] {
			continue
		}
		// Roles spend their first tick setting up, so a hit from before it waits for the second.
		var held Hurt
		if age := w.settings.Tick - b.born; age > 0 && age == w.spawnLocks[b.species] {
			held, b.Hurt = b.Hurt, held
		}
		b.Intent, a.glanced = Intent{}, slot
		for thinker, memory := range a.minds(b) {
			thinker.Think(memory)
		}
		if b.Hurt, w.glanced[slot] = held, a.glanced; b.Intent.Move == Travel && rough {
			a.looking += a.lookLength()
		}
	}
}

// survive turns a mind's panic into an event, so that one NPC never stops a tick.
func (a *Actor) survive() {
	if fault := recover(); fault != nil {
		a.Faulted, a.Intent = true, Intent{}
		a.Emit(Event{Kind: FaultEvent, Text: fmt.Sprint(fault)})
	}
}

func (w *World) applyEffects() {
	for _, s := range w.shares {
		for i := range s.effects.list {
			e := &s.effects.list[i]
			e.apply(w, e)
		}
		s.effects.empty(w.burst() / len(w.shares))
	}
}
