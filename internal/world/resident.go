package world

import (
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/rng"
	"github.com/throng/throng/internal/world/terrain"
)

// firstResident is the Slot in the id of the first resident. Those below it are the slots of bodies.
const firstResident = 1 << 31

// resident is an NPC whose first mind is a [Routine]. Far from every player it
// has no body, and this is all that there is of it. Its id outlasts its bodies.
type resident struct {
	Pos                      geom.Vec3 // where it was last known to be
	Health, MaxHealth, Speed float64
	Dice                     rng.Stream
	Born                     int64
	Alarm                    int64  // the tick at which Pos may go stale, or before that once the world is stirred
	Polled                   uint32 // the tick at which it was last looked at, plus 1
	Stirs                    uint32
	Generation               uint32
	Slot                     int32 // of its body, or one of the three below
	Species, Memory          int32
	Inventory, Statuses      handle
	Hand, OffHand            Symbol
	Stray                    [2]int32 // the cell in which it can be found, beside its haunts
	Strays, Watched          bool
	HostMoved                bool
	Medium                   terrain.Medium
}

const (
	distant  int32 = -1
	vacant   int32 = -2
	setAside int32 = -3
)

func (id ID) isResident() bool { return id.Slot >= firstResident }

func (w *World) residentID(index int32) ID {
	return ID{firstResident + uint32(index), w.residents[index].Generation}
}

// resident returns the index of a resident, or -1.
func (w *World) resident(id ID) int32 {
	if i := int(id.Slot - firstResident); id.isResident() && i < len(w.residents) && w.residents[i].Generation == id.Generation && w.residents[i].Slot >= distant {
		return int32(i)
	}
	return -1
}

// SlotOf returns where the body with an id lies or lay. It is below 0 for a resident that has none.
func (w *World) SlotOf(id ID) int32 {
	if !id.isResident() {
		return int32(id.Slot)
	}
	return w.residentSlot(id)
}

func (w *World) residentSlot(id ID) int32 {
	if i := w.resident(id); i >= 0 {
		return w.residents[i].Slot
	}
	return vacant
}

// settle gives a new body a resident's id.
func (w *World) settle(b *Body, name string) {
	index, reused := pop(&w.freeResidents)
	if !reused {
		index = int32(len(w.residents))
		w.residents, w.residentNames, w.haunts.at = extend(w.residents, 1), extend(w.residentNames, 1), extend(w.haunts.at, 1)
	}
	r := &w.residents[index]
	*r, w.residentNames[index] = resident{Generation: r.Generation + 1, Slot: int32(b.ID.Slot)}, name
	b.ID = w.residentID(index)
}

// evict forgets the resident whose body is being removed.
func (w *World) evict(id ID) {
	index := w.resident(id)
	w.watch(index, false)
	w.residents[index], w.residentNames[index] = resident{Generation: id.Generation, Slot: vacant}, ""
	w.freeResidents = append(w.freeResidents, index)
}

// fold takes a resident's body away.
func (w *World) fold(b *Body, where *Whereabouts) {
	w.leaveFlock(b)
	w.release(b)
	w.leaveDoor(b)
	index := w.resident(b.ID)
	r := &w.residents[index]
	slot := r.Slot
	*r = resident{Pos: b.Pos, Health: b.Health, MaxHealth: b.MaxHealth, Speed: b.Speed, Dice: b.Dice, Born: b.born, Generation: r.Generation,
		Slot: distant, Species: b.species, Memory: b.memory, Inventory: b.inventory, Statuses: b.statuses, Hand: b.Hand, OffHand: b.OffHand,
		Watched: r.Watched, HostMoved: b.HostMoved, Medium: b.Medium}
	w.haunts.add(index, r)
	w.noteStray(index, where)
	w.vacate(slot)
}

// unfold fills a body from what is kept of a resident.
func (w *World) unfold(index int32, b *Body) {
	r := &w.residents[index]
	*b = Body{
		View: View{Pos: r.Pos, ID: w.residentID(index), Kind: w.species[r.Species].Kind, species: r.Species, Alive: true, Head: geom.North,
			Health: r.Health, MaxHealth: r.MaxHealth, Hand: r.Hand, OffHand: r.OffHand},
		Heading: geom.North, Home: r.Pos, Dice: r.Dice, Speed: r.Speed, born: r.Born, memory: r.Memory,
		HostMoved: r.HostMoved, Asleep: true, Medium: r.Medium, statuses: r.Statuses, inventory: r.Inventory,
	}
}

// picture fills a body with how a distant resident is now, and changes nothing.
func (w *World) picture(index int32, b *Body) Whereabouts {
	w.unfold(index, b)
	routine, memory := w.routine(b)
	where := routine.Locate(memory)
	if !w.followed(&w.residents[index]) || !w.inSight(where.At, sleepMargin) { // else it is about to walk there
		b.Pos, b.Home = where.At, where.At
	}
	b.face(where.Facing.Unit(geom.North))
	return where
}

// embody gives a distant resident a body: where it should be by now or, if it has to walk there, where it last was.
// Pointers to other bodies do not outlive it.
func (w *World) embody(index int32, walks bool) {
	slot := w.takeSlot()
	b, r := &w.bodies[slot], &w.residents[index]
	listed := b.listed
	if walks {
		w.unfold(index, b)
	} else {
		w.picture(index, b)
	}
	w.haunts.remove(index, r)
	*r = resident{Generation: r.Generation, Slot: slot, Watched: r.Watched}
	if b.Asleep, b.listed = false, listed; !b.HostMoved {
		b.Pos = w.terrain.Lift(b.Pos, &w.species[b.species].walker)
	}
	b.lastPos, w.names[slot] = b.Pos.Flat(), w.residentNames[index]
	w.findFooting(b)
	w.views[slot] = b.View
	w.enlist(b)
	w.emit(b.ID, Event{Kind: AppearEvent, At: b.Pos})
}

// summon gives a body to whoever has an id and none. Pointers to bodies do not outlive it.
func (w *World) summon(id ID) {
	if index := w.resident(id); index >= 0 && w.residents[index].Slot == distant {
		w.embody(index, false)
	}
}

// Has reports whether anyone has an id.
func (w *World) Has(id ID) bool { return w.body(id) != nil || w.resident(id) >= 0 }

// Residents yields the ids of those whose first mind is a routine.
func (w *World) Residents(yield func(ID) bool) {
	for i := range int32(len(w.residents)) {
		if w.residents[i].Slot >= distant && !yield(w.residentID(i)) {
			return
		}
	}
}
