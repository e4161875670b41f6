package world

import "slices"

// Follower watches the turns of one NPC.
type Follower interface {
	// Begin is called in every step, just before minds decide, and returns whom to follow in it. It may read the world.
	Begin() ID
	// Think is called in place of the Think of each of that NPC's minds, and must have the same effect.
	Think(a *Actor, mind Mind, own Thinker, memory []uint32)
}

// Follow sets the world's follower, or with nil takes it away.
func (w *World) Follow(f Follower) { w.follower = f }

// deciding returns the phase in which minds decide. It is chosen once a tick, so that no turn pays for a follower that is not there.
func (w *World) deciding() func(*Actor) {
	if w.follower == nil {
		return (*Actor).decide
	}
	b := w.body(w.follower.Begin())
	if b == nil {
		return (*Actor).decide
	}
	slot := w.SlotOf(b.ID)
	return func(a *Actor) {
		all := a.slots
		if i := slices.Index(all, slot); i >= 0 {
			a.slots = all[:i]
			a.decide()
			a.slots = all[i : i+1]
			a.decideFollowed(b.species)
			a.slots = all[i+1:]
		}
		a.decide()
	}
}

func (a *Actor) decideFollowed(species int32) {
	own := a.thinkers[species]
	a.thinkers[species] = slices.Clone(own)
	for i, m := range own {
		a.thinkers[species][i].thinker = followed{m.thinker, a, a.world.species[species].Minds[i]}
	}
	a.decide()
	a.thinkers[species] = own
}

type followed struct {
	Thinker
	actor *Actor
	mind  Mind
}

func (f followed) Think(memory []uint32) {
	f.actor.world.follower.Think(f.actor, f.mind, f.Thinker, memory)
}

// Rehearse asks something during a turn, and then takes back what the asking did to the body, to a mind's block and to the queues.
// It is for sensors: it does not take back what actions and motions do to the world's pools. A panic ends only the rehearsal.
func (a *Actor) Rehearse(memory []uint32, ask func()) {
	body, words, sift := *a.Body, slices.Clone(memory), a.sift
	// A wider search would reorder these lists, and with that the winner of a tie.
	near, sifted := a.nearby, a.sifted
	a.nearby, a.sifted, a.sift = [classCount]nearby{}, nearby{}, -1
	for i := range a.nearby {
		a.nearby[i].radius = -1
	}
	events := &a.events
	if a.share == a.world.shares[0] {
		events = &a.world.events
	}
	told, effects, requests := len(events.list), len(a.effects.list), len(a.requests)
	defer func() {
		_ = recover() // the turn itself will meet the fault, if it is the mind's
		*a.Body, a.nearby, a.sifted, a.sift = body, near, sifted, sift
		events.list, a.effects.list, a.requests = events.list[:told], a.effects.list[:effects], a.requests[:requests]
		copy(memory, words)
	}()
	ask()
}

// Called returns a body with a name, a living one if there is any, or else Nobody.
func (w *World) Called(name string) (id ID) {
	for slot, known := range w.names {
		if b := &w.bodies[slot]; known == name && b.ID != Nobody && b.Class != Item {
			if id = b.ID; b.Alive {
				return id
			}
		}
	}
	for i, known := range w.residentNames {
		if known == name && w.residents[i].Slot != vacant {
			var b Body
			w.picture(int32(i), &b)
			return b.ID
		}
	}
	return id
}

// FirstTurn returns the tick at which a body's spawn lock ends.
func (w *World) FirstTurn(b *Body) int64 { return b.born + w.spawnLocks[b.species] }

// TurnsEvery returns the ticks from one turn of an awake body to its next.
func (w *World) TurnsEvery(b *Body) int { return int(w.lags[w.SlotOf(b.ID)]) + 1 }

// Radii returns how far from every player an NPC sleeps, and how far it takes fewer turns. That is 0 if it never does.
func (w *World) Radii(b *Body) (wake, detail float64) {
	if !w.isSleepless(b) {
		wake = w.wakeRadius()
	}
	return wake, w.settings.DetailRadius
}
