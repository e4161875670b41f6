package perception

import (
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/world"
)

// DeclareWitness declares what the sensors of nearby happenings have in common.
// It returns what makes such a sensor, given the happenings that count.
func DeclareWitness(a *role.Attrs) func(counts func(*role.NPC, *world.Happening) bool) role.Sensor {
	a.Provides(schema.Living)
	a.Species().Listens = true
	reach := a.Number("Range", "The greatest distance, in blocks.").Above(0).Required()
	doers := [...][]world.Class{{world.Player}, {world.NPC}, {world.Player, world.NPC}, {world.NPC, world.Player}}[a.Enum("SearchType", "Whose doing counts, and whose first.", "PlayerOnly", "NpcOnly", "PlayerFirst", "NpcFirst").Or("PlayerOnly")]
	slot, noticed := a.Slot("TargetSlot", "A slot for whoever did it.").Optional(), a.Remember(1)
	return func(counts func(*role.NPC, *world.Happening) bool) role.Sensor {
		return func(n *role.NPC) bool {
			list, last := n.World().Happenings(), *n.Word(noticed)
			if len(list) == 0 || list[len(list)-1].Serial == last {
				return false
			}
			*n.Word(noticed) = list[len(list)-1].Serial
			for _, class := range doers {
				for i := len(list) - 1; i >= 0 && list[i].Serial > last; i-- {
					h := &list[i]
					if doer := n.Find(h.By); doer != nil && doer.Class == class && h.By != n.ID && n.Pos.Dist(h.At) <= reach.Of(n) && counts(n, h) {
						slot.Set(n, h.By)
						return n.Hand(doer)
					}
				}
			}
			return false
		}
	}
}

var entityEvent = role.DefineSensor("EntityEvent", "Matches once when someone does something to a nearby member of a group, and hands them on.", func(a *role.Attrs) role.Sensor {
	witness, members := DeclareWitness(a), a.Group("NPCGroup", "The group.").Required()
	deed := world.Deed(a.Enum("EventType", "What is done.", "Damage", "Death", "Interaction").Or("Damage"))
	matesOnly := a.Bool("FlockOnly", "Only to members of its own flock.").Or(false)
	return witness(func(n *role.NPC, h *world.Happening) bool {
		return h.Deed == deed && h.Whom != world.Nobody && h.Whom != n.ID && members.Has(n.Kind, h.Kind) && (!matesOnly || h.ToFlockOf(&n.View))
	})
})
