package world

import (
	"errors"
	"math"
	"strings"
)

// PickUpRange is how near, in blocks, a body must be to take an item by an input.
const PickUpRange = 3

// Carried returns how many of an item a body has in its hotbar and storage.
func (w *World) Carried(v *View, item string) int32 {
	total := int64(0)
	for _, section := range [...]Section{Hotbar, Storage} {
		for _, stack := range w.Slots(v, section) {
			if stack.Item != 0 && strings.EqualFold(w.Word(stack.Item), item) {
				total += int64(stack.Count)
			}
		}
	}
	return int32(min(total, math.MaxInt32))
}

// Give adds to what a body carries or, with a count below 0, takes from it. What it has no room for falls to the ground.
type Give struct {
	Who   ID
	Item  string
	Count int // default 1
	By    ID  // may be Nobody
}

func (in Give) apply(w *World) error {
	if in.Item == "" || in.Count > math.MaxInt32 || in.Count < -math.MaxInt32 {
		return errors.New("a gift needs an item, and a count of at most 2,147,483,647")
	} else if b := w.body(in.Who); b != nil && b.Class == Item {
		return errors.New("an item carries nothing")
	}
	change := ItemChange{Operation: AddItem, Item: in.Item, Count: int32(max(in.Count, 1))}
	if in.Count < 0 {
		change.Operation, change.Count = RemoveItem, int32(-in.Count)
	}
	return w.with(in.Who, func(b *Body) { w.changeItems(b, change, in.By) })
}

// PickUp has a living body take an item that lies within [PickUpRange].
type PickUp struct{ Who, Item ID }

func (in PickUp) apply(w *World) error {
	b, item := w.body(in.Who), w.body(in.Item)
	switch {
	case b == nil || item == nil:
		return ErrGone
	case item.Class != Item || b.Class == Item || !b.Alive:
		return errors.New("only the living can pick up, and only a dropped item")
	case b.Pos.Dist(item.Pos) > PickUpRange:
		return errors.New("the item is more than 3 blocks away")
	case !w.pickUp(b, item, Storage):
		return errors.New("there is no room for the item")
	}
	return nil
}
