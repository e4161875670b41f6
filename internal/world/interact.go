package world

import (
	"cmp"
	"errors"
	"slices"
)

// UseRange is how near, in blocks, a player must be to interact with an NPC.
const UseRange = 10

// offer is an NPC's standing invitation to one player to use it.
type offer struct{ npc, player ID }

func (w *World) findOffer(o offer) (int, bool) {
	return slices.BinarySearchFunc(w.offers, o, func(a, b offer) int {
		return cmp.Or(cmp.Compare(a.npc.Slot, b.npc.Slot), cmp.Compare(a.player.Slot, b.player.Slot))
	})
}

// Offers reports whether the actor invites a player to use it.
func (a *Actor) Offers(player ID) bool {
	i, found := a.world.findOffer(offer{a.ID, player})
	return found && a.world.offers[i] == offer{a.ID, player}
}

// Offer makes or withdraws that invitation. It lapses when the player leaves.
func (a *Actor) Offer(player ID, open bool, hint string) {
	switch {
	case a.Offers(player) == open:
	case open:
		a.queue(effect{to: player, message: Message{Name: hint}, apply: func(w *World, e *effect) {
			if i, found := w.findOffer(offer{e.from, e.to}); !found {
				w.offers = slices.Insert(w.offers, i, offer{e.from, e.to})
				w.emit(e.from, Event{Kind: PromptEvent, Other: e.to, Text: e.message.Name})
			}
		}})
	default:
		a.queue(effect{to: player, apply: func(w *World, e *effect) {
			if i, found := w.findOffer(offer{e.from, e.to}); found {
				w.offers = slices.Delete(w.offers, i, i+1)
				w.emit(e.from, Event{Kind: UnpromptEvent, Other: e.to})
			}
		}})
	}
}

func (w *World) lapseOffers() {
	w.offers = slices.DeleteFunc(w.offers, func(o offer) bool {
		npc, player := w.body(o.npc), w.body(o.player)
		if npc != nil && player != nil && npc.Alive && player.Alive && npc.Pos.Dist(player.Pos) <= UseRange {
			return false
		}
		w.emit(o.npc, Event{Kind: UnpromptEvent, Other: o.player})
		return true
	})
}

// Interact has a player use an NPC, whose minds may refuse.
type Interact struct {
	Who, By ID
	Context string // such as "Shear"; "" is the plain use
}

func (in Interact) apply(w *World) error {
	if by := w.body(in.By); by == nil || by.Class != Player {
		return errors.New("only a player can interact")
	}
	return w.with(in.Who, func(b *Body) {
		if b.Pos.Dist(w.body(in.By).Pos) > UseRange {
			w.emit(b.ID, Event{Kind: RefuseEvent, Other: in.By, Text: "too far"})
			return
		}
		w.happenTo(b, Used, in.By)
		w.tell(b, &Message{Topic: Use, Name: in.Context, About: in.By})
	})
}
