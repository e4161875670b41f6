package role

import (
	"math"

	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/world"
)

const mailboxSort = "message"

// LockedTarget is the usual target slot.
const LockedTarget = "LockedTarget"

// Slot holds one body by name. The zero Slot is none, and stays empty.
type Slot Cell

// Slot declares the name of a target slot.
func (a *Attrs) Slot(name, doc string) Attr[Slot] {
	return declare(a, name, doc, schema.String, false, func(a *Attrs, _ *schema.Attr, v *value) Slot { return a.SlotNamed(v.Str) }).Naming("slot").NonEmpty()
}

// SlotNamed returns the target slot with a name.
func (a *Attrs) SlotNamed(name string) Slot {
	if name == "" {
		return 0
	}
	return Slot(a.Named(TargetSort, name, EntityWords))
}

// Get returns the slot's occupant, or nil. One that has died or gone is forgotten.
func (s Slot) Get(n *NPC) *world.View {
	if s == 0 {
		return nil
	}
	occupant := n.Find(n.Entity(Cell(s)))
	if occupant == nil {
		s.Set(n, world.Nobody)
	}
	return occupant
}

// Set puts a body in the slot, or with Nobody empties it.
func (s Slot) Set(n *NPC, id world.ID) {
	if s != 0 {
		n.SetEntity(Cell(s), id)
	}
}

// Mailbox holds the last message of one name: the body that it is about, and when it lapses.
type Mailbox Cell

// Mailbox returns the mailbox for a name. Messages reach only roles that have asked for theirs.
func (a *Attrs) Mailbox(name string) Mailbox {
	return Mailbox(a.Named(mailboxSort, name, EntityWords+1))
}

func (b Mailbox) put(n *NPC, m *world.Message) {
	n.SetEntity(Cell(b), m.About)
	// It may arrive after its sensor was tested, so the next tick always counts.
	if *b.until(n) = max(n.After(m.Lasts), n.Age+1); m.Lasts < 0 {
		*b.until(n) = math.MaxUint32
	}
}

func (b Mailbox) until(n *NPC) *uint32 { return n.Word(Cell(b) + EntityWords) }

// Read returns the body that a waiting message is about, or nil. It may be a corpse, or a dying cry would go unheard.
func (b Mailbox) Read(n *NPC, consume bool) *world.View {
	if n.Age > *b.until(n) {
		return nil
	}
	if consume {
		*b.until(n) = 0
	}
	return n.ViewOf(n.Entity(Cell(b)))
}
