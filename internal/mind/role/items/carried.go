package items

import (
	"cmp"
	"math"

	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/world"
)

var operations = []struct {
	name string
	world.ItemChange
}{
	{"Add", world.ItemChange{Operation: world.AddItem}},
	{"Remove", world.ItemChange{Operation: world.RemoveItem}},
	{"Equip", world.ItemChange{Operation: world.EquipItem}},
	{"ClearHeldItem", world.ItemChange{Operation: world.RemoveHeld, Count: math.MaxInt32}},
	{"RemoveHeldItem", world.ItemChange{Operation: world.RemoveHeld}},
	{"SetHotbar", world.ItemChange{Operation: world.PutInSlot}},
	{"EquipHotbar", world.ItemChange{Operation: world.UseSlot}},
	{"SetOffHand", world.ItemChange{Operation: world.PutInSlot, Section: world.OffHand}},
	{"EquipOffHand", world.ItemChange{Operation: world.UseSlot, Section: world.OffHand}},
}

var operationNames = func() (names []string) {
	for _, o := range operations {
		names = append(names, o.name)
	}
	return names
}()

var inventoryAction = role.DefineAction("Inventory", "Changes what a body carries or holds.", func(a *role.Attrs) *role.Action {
	change := operations[a.Enum("Operation", "The change.", operationNames...).Or("Add")].ItemChange
	change.Count = cmp.Or(change.Count, int32(a.Int("Count", "How many of the item.").Above(0).Or(1)))
	change.Item = a.Asset("Item", "The item.", assets.Item).Or("").Text
	onTarget := a.Bool("UseTarget", "Whom the sensor found, and not the NPC itself.").Or(true)
	slot := a.Int("Slot", "The slot, from 0. Using -1 empties the hand.").Or(0)
	change.Slot = int8(max(-1, min(slot, math.MaxInt8)))
	a.NeedsIf("UseTarget", "true", schema.Living)
	if onTarget {
		return role.DoIf(role.FoundLiving, func(n *role.NPC) { n.ChangeItems(n.FoundID(), change) })
	}
	size, attribute := a.Species().Gear.HotbarSize, "HotbarSize"
	if change.Section == world.OffHand {
		size, attribute = a.Species().Gear.OffHandSize, "OffHandSlots"
	}
	if (change.Operation == world.PutInSlot || change.Operation == world.UseSlot) && slot >= size {
		a.Refuse(diag.BadValue, "Slot", "there is no slot %d: the role's %s is %d, and slots count from 0", slot, attribute, size)
	}
	return role.Do(func(n *role.NPC) { n.ChangeItems(n.ID, change) })
})

var inventoryFilter = role.DefineFilter("Inventory", "Passes bodies by what they carry.", func(a *role.Attrs) role.Filter {
	listed := a.Patterns("Items", patternsDoc, assets.Item).Or("*")
	counts := a.Counts("CountRange", "How many of those they have in all.").Between(0, math.MaxInt32).Or(1, math.MaxInt32)
	room := a.Counts("FreeSlotRange", "How many slots they have free.").Between(0, math.MaxInt32).Or(0, math.MaxInt32)
	tally := func(n *role.NPC, other *world.View) (count, free int) {
		for _, section := range [...]world.Section{world.Hotbar, world.Storage} {
			for _, stack := range n.World().Slots(other, section) {
				if stack.Item == 0 {
					free++
				} else if matches(n, listed, stack.Item) {
					count += int(stack.Count)
				}
			}
		}
		return count, free
	}
	a.Explain(func(t *role.Telling) {
		count, free := tally(t.NPC, t.Other)
		t.Say("%v carries %v of %v, and has %v slots free", t.Other, count, t.Value("Items"), free)
		t.Cite("Items", "CountRange", "FreeSlotRange")
	})
	return func(n *role.NPC, other *world.View) bool {
		count, free := tally(n, other)
		return counts.Hold(min(count, math.MaxInt32)) && room.Hold(free)
	}
})

var itemInHand = role.DefineFilter("ItemInHand", "Passes those who hold one of some items.", func(a *role.Attrs) role.Filter {
	const main, offHand = 1, 2
	listed, hand := a.Patterns("Items", patternsDoc, assets.Item).Required(), a.Enum("Hand", "In which hand.", "Both", "Main", "OffHand").Or("Both")
	a.Explain(func(t *role.Telling) {
		held := t.Other.Hand
		if hand == offHand || hand != main && (held == 0 || matches(t.NPC, listed, t.Other.OffHand)) {
			held = t.Other.OffHand
		}
		t.Say("%v holds %v, %v", t.Other, cmp.Or(t.World().Word(held), "nothing"), t.Is("Items"))
	})
	return func(n *role.NPC, other *world.View) bool {
		return hand != offHand && matches(n, listed, other.Hand) || hand != main && matches(n, listed, other.OffHand)
	}
})
