package world

import (
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/rng"
)

// itemLife is the seconds that a dropped item lies about.
const itemLife = 300

// Drops is a list of items with their odds. The nil Drops gives nothing.
type Drops struct {
	Item     string
	Min, Max int32
	// Of Parts one is picked by weight if OneOf is set. Otherwise each is rolled, its weight being its chance in 100.
	Parts []DropPart
	OneOf bool
}

// DropPart is a part of a drop list.
type DropPart struct {
	Drops  *Drops
	Weight float64
}

func (d *Drops) roll(dice *rng.Stream, give func(item string, count int32)) {
	switch {
	case d == nil:
	case d.Item != "":
		if count := d.Min + int32(dice.Intn(int(d.Max-d.Min)+1)); count > 0 {
			give(d.Item, count)
		}
	case d.OneOf:
		if i := dice.Pick(len(d.Parts), func(i int) float64 { return d.Parts[i].Weight }); i >= 0 {
			d.Parts[i].Drops.roll(dice, give)
		}
	default:
		for _, part := range d.Parts {
			if dice.Float()*100 < part.Weight {
				part.Drops.roll(dice, give)
			}
		}
	}
}

// Toss rolls a drop list, and lays what comes of it on the ground at a place.
func (a *Actor) Toss(drops *Drops, at geom.Vec3) {
	a.queue(effect{drops: drops, at: at, apply: func(w *World, e *effect) { w.toss(e.from, e.drops, e.at) }})
}

func (w *World) toss(by ID, drops *Drops, at geom.Vec3) {
	drops.roll(w.Dice(), func(item string, count int32) { w.layDown(by, item, count, at) })
}

// layDown puts an item on the ground under a place.
func (w *World) layDown(by ID, item string, count int32, at geom.Vec3) {
	at = w.terrain.Lift(at, &items.walker)
	at.Y, _ = w.terrain.FloorBelow(at, &items.walker, 2*geom.MaxCoordinate)
	b := w.add(items, Arrival{Name: item, At: at})
	b.Hand, b.stack, b.endsAt = w.intern(item), count, w.settings.Tick+w.Ticks(itemLife)
	w.emit(by, Event{Kind: DropEvent, Text: item, Amount: float64(count), At: at})
}

// PickUp claims a dropped item for a section of the actor's inventory. The
// first claim in a tick that has room for it wins.
func (a *Actor) PickUp(item ID, into Section) {
	a.queue(effect{to: item, change: ItemChange{Section: into}, apply: func(w *World, e *effect) {
		if b, item := w.body(e.from), w.body(e.to); b != nil && item != nil && item.Class == Item {
			w.pickUp(b, item, e.change.Section)
		}
	}})
}

func (w *World) pickUp(b, item *Body, into Section) (hadRoom bool) {
	if hadRoom = into == Nowhere || w.stow(b, Stack{item.Hand, item.stack}, into); hadRoom {
		w.emit(b.ID, Event{Kind: PickUpEvent, Text: w.Word(item.Hand), Amount: float64(item.stack)})
		w.remove(item)
	}
	return hadRoom
}
