package role

import "github.com/throng/throng/internal/world"

// Uses wait in the NPC's block for its next tick: who, and the digest of the context.
const (
	maxUses  = 4
	useWords = EntityWords + 1
)

// Offers says that the role chooses whom it lets interact. Others are then refused.
func (a *Attrs) Offers() { a.c.program.offers = true }

// greetGuests runs the interaction instruction for each player nearby.
func (n *NPC) greetGuests() {
	// The instruction's own sensors may search wider, and so reorder the list.
	for slot := int32(-1); ; {
		next := int32(-1)
		for _, p := range n.Near(world.Player, world.UseRange) {
			if p.DistSq <= world.UseRange*world.UseRange && p.Slot > slot && (next < 0 || p.Slot < next) {
				next = p.Slot
			}
		}
		if slot = next; slot < 0 {
			break
		}
		n.Guest = n.ViewAt(slot)
		n.runSection(n.program.interaction)
	}
	n.Guest = nil
	if uses := n.program.uses; n.Entity(uses) != world.Nobody {
		n.clear(stretch{uses, uses + maxUses*useWords})
	}
}

func (n *NPC) noteUse(m *world.Message) {
	p, reason := n.program, "busy"
	switch {
	case p.interaction == nil || p.offers && !n.Offers(m.About):
		reason = "not offered"
	case !n.busy():
		for use := p.uses; use < p.uses+maxUses*useWords; use += useWords {
			if n.Entity(use) == world.Nobody {
				n.SetEntity(use, m.About)
				*n.Word(use + EntityWords) = Digest(m.Name)
				n.Emit(world.Event{Kind: world.InteractEvent, Other: m.About, Text: m.Name})
				return
			}
		}
	}
	n.Emit(world.Event{Kind: world.RefuseEvent, Other: m.About, Text: reason})
}

// TakeUse reports, once, that the guest has used the NPC in the context with the given [Digest].
func (n *NPC) TakeUse(context uint32) bool {
	const taken = 2 // no digest is even
	for use := n.program.uses; use < n.program.uses+maxUses*useWords; use += useWords {
		if digest := n.Word(use + EntityWords); n.Entity(use) == n.Guest.ID && *digest == context {
			*digest = taken
			return true
		}
	}
	return false
}
