package world

import (
	"errors"
	"math"
	"slices"
)

// Luggage is what an NPC takes along to another world. It holds no id, place or tick of the one that it leaves.
type Luggage struct {
	Species   SavedSpecies
	Name      string
	HostMoved bool

	health, maxHealth float64
	packed            bool // it has an inventory
	items             []packedStack
	held, offHeld     int8
	effects           []packedStatus
	memory            []uint32
	age               uint32
	clock             float64
}

type packedStack struct {
	section Section
	slot    int
	item    string
	count   int32
}

type packedStatus struct {
	status Status
	left   float64 // seconds; below 0: for ever
}

// Traveller is a thinker that has something to remember in another world.
type Traveller interface {
	// Unpack adds to a block that has been started. The NPC was that much older, and the clock that much further on, when the old block was its own.
	Unpack(memory, old []uint32, was *Layout, older uint32, later float64)
}

// Pack returns a living NPC's luggage, and changes nothing.
func (w *World) Pack(id ID) (*Luggage, error) {
	b := w.Body(id)
	if b == nil {
		return nil, ErrGone
	} else if b.Class != NPC || !b.Alive {
		return nil, errors.New("only a living NPC can go to another world")
	}
	species := w.species[b.species]
	l := &Luggage{Species: species.saved(), Name: w.Name(id), HostMoved: b.HostMoved, health: b.Health, maxHealth: b.MaxHealth, packed: b.inventory != 0,
		memory: slices.Clone(w.memory[b.memory:][:species.words()]), age: uint32(w.settings.Tick-b.born) + 1, clock: w.Clock()}
	if l.packed {
		inventory := w.inventories.at(b.inventory)
		l.held, l.offHeld = inventory.held, inventory.offHeld
		for section, slots := range [...][]Stack{Hotbar: inventory.hotbar[:], OffHand: inventory.offHand[:], Storage: inventory.storage[:]} {
			for slot, stack := range slots {
				if stack.Item != 0 {
					l.items = append(l.items, packedStack{Section(section), slot, w.Word(stack.Item), stack.Count})
				}
			}
		}
	}
	for i := 0; b.statuses != 0 && i < MaxStatuses; i++ {
		if entry := w.statuses.at(b.statuses)[i]; entry.kind != 0 && entry.until == math.MaxInt64 {
			l.effects = append(l.effects, packedStatus{*w.statusKinds[entry.kind-1], -1})
		} else if entry.kind != 0 && entry.until > w.settings.Tick {
			l.effects = append(l.effects, packedStatus{*w.statusKinds[entry.kind-1], float64(entry.until-w.settings.Tick) / w.settings.Rate})
		}
	}
	return l, nil
}

// Unpack gives an NPC that has just been spawned what it had in another world.
func (w *World) Unpack(id ID, l *Luggage) error {
	return w.with(id, func(b *Body) {
		b.Health, b.MaxHealth = l.health, l.maxHealth
		for i := len(w.events.list) - 1; i >= 0; i-- {
			if e := &w.events.list[i]; e.Kind == SpawnEvent && e.Who == id {
				e.Health = b.Health
				break
			}
		}
		w.unpackItems(b, l)
		w.unpackEffects(b, l)
		a, minds := w.actors[0], w.species[b.species].Minds
		for thinker, memory := range a.minds(b) {
			old, was := l.Species.blockOf(minds[0].Layout().Sort, l.memory)
			if traveller, travels := thinker.(Traveller); travels && was != nil {
				traveller.Unpack(memory, old, was, l.age-a.Age, l.clock-w.Clock())
			}
			minds = minds[1:]
		}
		w.views[w.SlotOf(id)] = b.View
		w.applyEffects()
	})
}

func (w *World) unpackItems(b *Body, l *Luggage) {
	w.inventories.free(b.inventory)
	if b.inventory, b.Hand, b.OffHand = 0, 0, 0; !l.packed {
		return
	}
	for _, s := range l.items {
		w.setSlot(b, s.section, s.slot, Stack{w.intern(s.item), s.count})
	}
	inventory := w.inventories.need(&b.inventory)
	inventory.held, inventory.offHeld = l.held, l.offHeld
	w.updateHands(b)
}

func (w *World) unpackEffects(b *Body, l *Luggage) {
	for i := 0; b.statuses != 0 && i < MaxStatuses; i++ { // what its kind starts under may long have ended
		if kind := w.statuses.at(b.statuses)[i].kind; kind != 0 && !slices.ContainsFunc(l.effects, func(p packedStatus) bool { return p.status == *w.statusKinds[kind-1] }) {
			w.endStatus(b, i)
		}
	}
	for _, p := range l.effects {
		w.afflict(b, &p.status, Nobody)
		for i := range MaxStatuses {
			if entry := &w.statuses.at(b.statuses)[i]; entry.kind != 0 && *w.statusKinds[entry.kind-1] == p.status {
				if p.left >= 0 {
					entry.until = w.settings.Tick + w.Ticks(p.left)
				}
				if p.status.Every == 0 {
					entry.pulseAt = math.MaxInt64 // it has had its one pulse
				}
			}
		}
	}
}
