package world

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/rng"
)

// MaxNPCs is the most NPCs that a world holds.
const MaxNPCs = 5_000_000

// ErrFull says that a world cannot take more NPCs.
var ErrFull = errors.New("a world holds at most 5,000,000 NPCs")

// Arrival describes a new body.
type Arrival struct {
	Name      string
	At        geom.Vec3 // lifted out of the terrain, unless the host moves the body
	Facing    geom.Vec2 // default: north
	Health    float64   // overrides the maximum, if above 0
	HostMoved bool
}

// Room returns how many more NPCs the world can take.
func (w *World) Room() int { return MaxNPCs - w.npcs }

// Spawned returns how many bodies the world has had.
func (w *World) Spawned() uint64 { return w.settings.Spawned }

// Spawn adds a body.
func (w *World) Spawn(s *Species, arrival Arrival) (ID, error) {
	switch {
	case s.Class == NPC && w.Room() == 0 || len(w.memory) > math.MaxInt32-s.words():
		return Nobody, ErrFull
	case !(arrival.Health >= 0 && arrival.Health <= math.MaxFloat32):
		return Nobody, fmt.Errorf("health must be a finite number above 0, not %v", arrival.Health)
	}
	if err := checkPlaces(arrival.At, geom.Vec3{}.Shift(arrival.Facing)); err != nil {
		return Nobody, err
	}
	if !arrival.HostMoved {
		arrival.At = w.terrain.Lift(arrival.At, &s.walker)
	}
	b := w.add(s, arrival)
	if s.Haunts != nil {
		w.settle(b, arrival.Name)
	}
	w.equip(b, &s.Gear)
	pending := len(w.events.list)
	w.serially(b, Thinker.Start)
	w.findFooting(b)
	if arrival.Health > 0 {
		b.MaxHealth = arrival.Health
	}
	b.Health = b.MaxHealth
	w.views[w.SlotOf(b.ID)] = b.View
	spawn := Event{Kind: SpawnEvent, Sort: s.Sort, Text: s.Name, From: s.Role, Health: b.Health, At: b.Pos, Details: s.Details}
	w.stamp(b.ID, &spawn)
	w.events.list = slices.Insert(w.events.list, pending, spawn)
	w.afflict(b, s.StartsUnder, Nobody)
	return b.ID, nil
}

func checkPlaces(places ...geom.Vec3) error {
	for _, p := range places {
		if !p.Valid() {
			return fmt.Errorf("a place must be finite and within %d blocks of the origin, not [%v, %v, %v]", geom.MaxCoordinate, p.X, p.Y, p.Z)
		}
	}
	return nil
}

func (s *Species) words() (total int) {
	for _, m := range s.Minds {
		total += m.Words()
	}
	return total
}

// add makes a body. Pointers to other bodies do not outlive it.
func (w *World) add(s *Species, arrival Arrival) *Body {
	index, slot := w.register(s), w.takeSlot()
	w.settings.Spawned++
	b, facing := &w.bodies[slot], arrival.Facing.Unit(geom.North)
	*b = Body{
		View: View{Pos: arrival.At, ID: ID{uint32(slot), w.generations[slot]}, Kind: s.Kind, species: index, Class: s.Class,
			Alive: true, Head: facing, Health: s.MaxHealth, MaxHealth: s.MaxHealth},
		Heading: facing, Home: arrival.At, lastPos: arrival.At.Flat(), Dice: rng.New(w.settings.Seed, w.settings.Spawned),
		Speed: s.Legs.Speed, born: w.settings.Tick, memory: w.allot(index), HostMoved: arrival.HostMoved, listed: b.listed,
	}
	w.names[slot] = arrival.Name
	w.enlist(b)
	w.enrol(b)
	return b
}

func (w *World) takeSlot() int32 {
	slot, reused := pop(&w.freeSlots)
	if !reused {
		slot = int32(len(w.bodies))
		w.bodies, w.views, w.names = extend(w.bodies, 1), extend(w.views, 1), extend(w.names, 1)
		w.generations, w.lags, w.glanced = extend(w.generations, 1), extend(w.lags, 1), extend(w.glanced, 1)
	}
	w.generations[slot], w.lags[slot] = w.generations[slot]+1, 0
	return slot
}

// vacate frees a slot, with what only a body needs.
func (w *World) vacate(slot int32) {
	b := &w.bodies[slot]
	w.paths.free(b.route.path)
	w.victims.free(b.fight.victims)
	w.overrides.free(b.overrides)
	w.extras.free(b.extras)
	w.freeSlots = append(w.freeSlots, slot)
	*b, w.views[slot], w.names[slot], w.unsorted = Body{listed: true}, View{}, "", true
}

// allot returns where a zeroed block for one of a species starts.
func (w *World) allot(species int32) int32 {
	at, reused := pop(&w.freeMemory[species])
	if !reused {
		room := cap(w.memory)
		at, w.memory = int32(len(w.memory)), extend(w.memory, w.species[species].words())
		// A thinker that has long had no turn still points into the old list, and would keep it from being freed.
		if large := 1 << 16; room != cap(w.memory) && room > large {
			for i := range w.species {
				w.bindThinkers(i)
			}
		}
	}
	return at
}

// forget frees a body's block.
func (w *World) forget(b *Body) {
	clear(w.memory[b.memory:][:w.species[b.species].words()])
	w.freeMemory[b.species] = append(w.freeMemory[b.species], b.memory)
}

// enrol counts a body among those of its class.
func (w *World) enrol(b *Body) {
	switch b.Class {
	case NPC:
		w.npcs++
	case Player:
		at, _ := slices.BinarySearch(w.players, int32(b.ID.Slot)) // in order, as after a restore
		w.players = slices.Insert(w.players, at, int32(b.ID.Slot))
	}
}

func (w *World) register(s *Species) int32 {
	index, known := w.kinds[s]
	if !known {
		index = int32(len(w.species))
		w.species, w.freeMemory = append(w.species, s), append(w.freeMemory, nil)
		w.bind(s)
	}
	return index
}

// bind readies every worker for the next species.
func (w *World) bind(s *Species) {
	w.kinds[s], w.spawnLocks = int32(len(w.spawnLocks)), append(w.spawnLocks, w.Ticks(s.SpawnLock))
	w.widest, w.listening = max(w.widest, s.Shape.Width), w.listening || s.Listens
	w.wordsOf = append(w.wordsOf[:w.kinds[s]], int32(s.words()))
	w.addHaunts(s)
	w.census[s.Class].expect(s.Kind)
	// The grids of a world that is restored keep their room.
	if i := int(w.kinds[s]); i == len(w.sifted) {
		w.sifted, w.awakeOf = append(w.sifted, make([]sifted, len(s.sifts))), append(w.awakeOf, 0)
	} else if len(w.sifted[i]) < len(s.sifts) {
		w.sifted[i] = make([]sifted, len(s.sifts))
	}
	w.drowsy = w.drowsy || s.Sleeps
	for _, a := range w.actors {
		a.thinkers = append(a.thinkers, make([]binding, len(s.Minds)))
	}
	w.bindThinkers(int(w.kinds[s]))
}

func (w *World) bindThinkers(species int) {
	for _, a := range w.actors {
		for i, m := range w.species[species].Minds {
			a.thinkers[species][i] = binding{m.Bind(a), int32(m.Words())}
		}
	}
}

func (w *World) remove(b *Body) {
	slot := w.SlotOf(b.ID)
	w.wake(b)
	w.endRoutine(b)
	w.cancelTelegraphs(b.ID, AnyBlast, 0)
	w.leaveFlock(b)
	w.release(b)
	w.leaveDoor(b)
	if b.Class != Item {
		w.emit(b.ID, Event{Kind: DespawnEvent})
	}
	switch b.Class {
	case NPC:
		w.npcs--
	case Player:
		w.players = slices.DeleteFunc(w.players, func(s int32) bool { return s == slot })
	}
	w.inventories.free(b.inventory)
	w.statuses.free(b.statuses)
	if w.forget(b); b.ID.isResident() {
		w.evict(b.ID)
	}
	w.vacate(slot)
}

func pop(list *[]int32) (last int32, ok bool) {
	if len(*list) == 0 {
		return 0, false
	}
	last, *list = (*list)[len(*list)-1], (*list)[:len(*list)-1]
	return last, true
}
