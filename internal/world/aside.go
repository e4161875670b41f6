package world

// An NPC whose species the content has lost is set aside. It is in no list, and its id names nobody, but
// it is saved with all that it has. It carries on in the first world whose content has its species again.

// standIn returns a species that only holds the blocks of such NPCs.
func standIn(was *SavedSpecies) *Species {
	s := &Species{Name: was.Name, Sort: "aside", Kind: itemKind, Shape: DefaultShape, standsFor: was}
	for _, l := range was.minds {
		s.Minds = append(s.Minds, keptMind{l})
	}
	return s.Finish()
}

// keptMind never has a turn.
type keptMind struct{ layout *Layout }

func (m keptMind) Words() int        { return m.layout.Words }
func (m keptMind) Layout() *Layout   { return m.layout }
func (keptMind) Bind(*Actor) Thinker { return nil }

// sortAside sets aside those whose species is a stand-in, and brings back the others.
func (w *World) sortAside() {
	lost := func(species int32) bool { return w.species[species].standsFor != nil }
	for slot := range w.bodies {
		switch b := &w.bodies[slot]; {
		case b.ID == Nobody || b.aside == lost(b.species):
		case b.aside:
			b.aside, b.Asleep, w.views[slot] = false, false, b.View
			w.enlist(b)
			w.emit(b.ID, Event{Kind: AppearEvent, At: b.Pos})
		default:
			w.putAside(b)
		}
	}
	for i := range int32(len(w.residents)) {
		switch r := &w.residents[i]; {
		case r.Slot == distant && lost(r.Species):
			w.haunts.remove(i, r)
			r.Slot = setAside
		case r.Slot == setAside && !lost(r.Species):
			r.Slot = distant
			w.haunts.add(i, r)
		}
	}
}

func (w *World) putAside(b *Body) {
	w.wake(b)
	w.emit(b.ID, Event{Kind: VanishEvent})
	if b.ID.isResident() && b.Alive {
		w.fold(b, &Whereabouts{})
		return
	}
	if b.ID.isResident() || !b.Alive {
		b.Alive = false
		w.remove(b) // a corpse is not worth keeping
		return
	}
	w.leaveFlock(b)
	w.release(b)
	w.leaveDoor(b)
	b.aside, b.Asleep, b.Intent, w.views[b.ID.Slot], w.unsorted = true, true, Intent{}, View{}, true
}

// Aside is an NPC that is set aside.
type Aside struct {
	ID   ID
	Name string
	Of   *SavedSpecies
}

// Aside lists them.
func (w *World) Aside() (list []Aside) {
	for slot := range w.bodies {
		if b := &w.bodies[slot]; b.aside {
			list = append(list, Aside{b.ID, w.names[slot], w.species[b.species].standsFor})
		}
	}
	for i := range int32(len(w.residents)) {
		if r := &w.residents[i]; r.Slot == setAside {
			list = append(list, Aside{w.residentID(i), w.residentNames[i], w.species[r.Species].standsFor})
		}
	}
	return list
}

// discard removes an NPC if it is aside, and reports whether it was.
func (w *World) discard(id ID) bool {
	if i := int(id.Slot - firstResident); id.isResident() && i < len(w.residents) && w.residents[i].Slot == setAside && w.residentID(int32(i)) == id {
		slot := w.takeSlot()
		b := &w.bodies[slot]
		listed := b.listed
		w.unfold(int32(i), b)
		w.residents[i].Slot, w.names[slot], b.listed = slot, w.residentNames[i], listed
	} else if id.isResident() || int(id.Slot) >= len(w.bodies) || w.bodies[id.Slot].ID != id || !w.bodies[id.Slot].aside {
		return false
	}
	b := &w.bodies[w.SlotOf(id)]
	b.aside, b.Asleep, b.Alive = false, false, false // so that no routine is told
	w.enlist(b)
	w.remove(b)
	return true
}
