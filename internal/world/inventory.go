package world

import (
	"math"
	"slices"
)

// The most slots that each section of an inventory has.
const (
	maxHotbar  = 9
	maxOffHand = 4
	maxStorage = 36
)

// Gear is the size of a species' inventory, and what it starts with.
type Gear struct {
	HotbarSize, OffHandSize, StorageSize int
	Hotbar, OffHand                      []*Drops // by slot
	Storage                              *Drops
	OffHandSlot                          int // the one in use, or -1
}

func (g *Gear) startsWith(item string) bool {
	return slices.ContainsFunc(g.Hotbar, func(d *Drops) bool { return d != nil && d.Item == item })
}

// Stack is some of one item.
type Stack struct {
	Item  Symbol
	Count int32
}

// Inventory is what a body carries.
type Inventory struct {
	hotbar        [maxHotbar]Stack
	offHand       [maxOffHand]Stack
	storage       [maxStorage]Stack
	held, offHeld int8 // slots, or -1
}

// Section is a part of an inventory.
type Section uint8

// The sections.
const (
	Hotbar Section = iota
	OffHand
	Storage
	Nowhere // what is put there is gone
)

var emptyInventory Inventory

// Slots returns a section of a body's inventory, for reading.
func (w *World) Slots(v *View, s Section) []Stack {
	inventory, gear := &emptyInventory, &w.species[v.species].Gear
	if h := w.bodies[w.SlotOf(v.ID)].inventory; h != 0 {
		inventory = w.inventories.at(h)
	}
	switch s {
	case Hotbar:
		return inventory.hotbar[:min(gear.HotbarSize, maxHotbar)]
	case OffHand:
		return inventory.offHand[:min(gear.OffHandSize, maxOffHand)]
	default:
		return inventory.storage[:min(gear.StorageSize, maxStorage)]
	}
}

// editSlots returns a section for changing. updateHands must follow.
func (w *World) editSlots(b *Body, s Section) []Stack {
	if b.inventory == 0 {
		w.inventories.need(&b.inventory).offHeld = int8(w.species[b.species].Gear.OffHandSlot)
	}
	return w.Slots(&b.View, s)
}

func (w *World) updateHands(b *Body) {
	in := func(slots []Stack, slot int8) Symbol {
		if slot < 0 || int(slot) >= len(slots) {
			return 0
		}
		return slots[slot].Item
	}
	hotbar, offHand, inventory := w.editSlots(b, Hotbar), w.editSlots(b, OffHand), w.inventories.at(b.inventory)
	w.wake(b)
	b.Hand, b.OffHand = in(hotbar, inventory.held), in(offHand, inventory.offHeld)
}

func (w *World) equip(b *Body, gear *Gear) {
	for section, lists := range [...][]*Drops{Hotbar: gear.Hotbar, OffHand: gear.OffHand} {
		for slot, drops := range lists {
			drops.roll(&b.Dice, func(item string, count int32) { w.setSlot(b, Section(section), slot, Stack{w.intern(item), count}) })
		}
	}
	gear.Storage.roll(&b.Dice, func(item string, count int32) { w.stow(b, Stack{w.intern(item), count}, Storage) })
}

func (w *World) setSlot(b *Body, s Section, slot int, stack Stack) {
	if slots := w.editSlots(b, s); slot >= 0 && slot < len(slots) {
		slots[slot] = stack
		w.updateHands(b)
	}
}

// stow adds a stack to one of the same item or to a free slot, trying the given section first.
func (w *World) stow(b *Body, stack Stack, first Section) bool {
	for _, want := range [...]Symbol{stack.Item, 0} {
		for _, section := range [...]Section{first, Hotbar + Storage - first} {
			slots := w.editSlots(b, section)
			if i := slices.IndexFunc(slots, func(s Stack) bool { return s.Item == want }); i >= 0 {
				w.setSlot(b, section, i, Stack{stack.Item, int32(min(int64(slots[i].Count)+int64(stack.Count), math.MaxInt32))})
				return true
			}
		}
	}
	return false
}

// take removes up to count of an item from a slot, and returns how many that was.
func (w *World) take(b *Body, slot *Stack, item Symbol, count int32) int32 {
	if slot.Item != item {
		return 0
	}
	count = min(count, slot.Count)
	if slot.Count -= count; slot.Count == 0 {
		slot.Item = 0
	}
	w.updateHands(b)
	return count
}

// ItemOperation is a way to change an inventory.
type ItemOperation uint8

// The operations.
const (
	AddItem    ItemOperation = iota
	RemoveItem               // from wherever it is
	RemoveHeld
	PutInSlot // of the section
	UseSlot   // hold it, after putting the item there if one is named
	EquipItem // hold it, from the hotbar if it is there
)

// ItemChange is a change to an inventory.
type ItemChange struct {
	Operation ItemOperation
	Section   Section
	Slot      int8
	Count     int32
	Item      string
}

// ChangeItems changes a body's inventory.
func (a *Actor) ChangeItems(of ID, change ItemChange) {
	a.queue(effect{to: of, change: change, apply: func(w *World, e *effect) {
		if b := w.body(e.to); b != nil && b.Class != Item {
			w.changeItems(b, e.change, e.from)
		}
	}})
}

func (w *World) changeItems(b *Body, c ItemChange, by ID) {
	stack, gained := Stack{w.intern(c.Item), c.Count}, int32(0)
	if c.Item == "" {
		stack.Count = 0
	}
	hotbar := w.editSlots(b, Hotbar)
	inventory := w.inventories.at(b.inventory)
	switch c.Operation {
	case AddItem:
		if gained = stack.Count; gained > 0 && !w.stow(b, stack, Hotbar) {
			w.layDown(b.ID, c.Item, c.Count, b.Pos)
			return
		}
	case RemoveItem:
		for _, section := range [...]Section{Hotbar, Storage} {
			for slots, i := w.editSlots(b, section), 0; i < len(slots); i++ {
				gained -= w.take(b, &slots[i], stack.Item, stack.Count+gained)
			}
		}
	case RemoveHeld:
		if stack.Item = b.Hand; b.Hand != 0 {
			gained = -w.take(b, &hotbar[inventory.held], b.Hand, c.Count)
		}
	case PutInSlot:
		w.setSlot(b, c.Section, int(c.Slot), stack)
	case UseSlot:
		if c.Item != "" {
			w.setSlot(b, c.Section, int(c.Slot), stack)
		}
		if c.Section == OffHand {
			inventory.offHeld = c.Slot
		} else {
			inventory.held = c.Slot
		}
	case EquipItem:
		slot := slices.IndexFunc(hotbar, func(s Stack) bool { return s.Item == stack.Item })
		if slot < 0 {
			slot = max(0, int(inventory.held), slices.Index(hotbar, Stack{}))
			w.setSlot(b, Hotbar, slot, stack)
		}
		inventory.held = int8(slot)
	}
	w.updateHands(b)
	if gained != 0 {
		w.emit(b.ID, Event{Kind: InventoryEvent, Text: w.Word(stack.Item), Amount: float64(gained), Other: by})
	}
}
