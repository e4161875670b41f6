// Package social is the builders for messages between NPCs, and for flocks.
package social

import (
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/world"
)

// Builders returns the family.
func Builders() []*schema.Builder {
	return []*schema.Builder{
		beaconSensor, beacon, notify, flockBeacon,
		flockFilter, flockLeader, flockCombatDamage, joinFlock, leaveFlock, flockState, flockTarget,
	}
}

func messageName(a *role.Attrs) string {
	return a.Text("Message", "The message's name.").NonEmpty().Required()
}

var beaconSensor = role.DefineSensor("Beacon", "Matches while a message is waiting, and hands on the body that it is about.", func(a *role.Attrs) role.Sensor {
	a.Provides(schema.AnEntity)
	mailbox := a.Mailbox(messageName(a))
	reach := a.Number("Range", "The greatest distance to that body, not to the sender, in blocks.").Above(0).Or(64)
	slot := a.Slot("TargetSlot", "A slot to put it in.").Fixed().Optional()
	consumes := a.Bool("ConsumeMessage", "Reading removes the message, even if the body is out of range.").Fixed().Or(true)
	a.Explain(func(t *role.Telling) {
		if about := mailbox.Read(t.NPC, false); about == nil {
			t.Say("no message %v is waiting", t.Value("Message"))
		} else {
			t.Say("a message %v is waiting", t.Value("Message"))
			t.Away(about, t.Pos.Dist(about.Pos), "Range", reach.Of(t.NPC))
		}
	})
	return func(n *role.NPC) bool {
		about := mailbox.Read(n, consumes)
		if about == nil || n.Pos.Dist(about.Pos) > reach.Of(n) {
			return false
		}
		slot.Set(n, about.ID)
		return n.Hand(about)
	}
})

// letter is what the actions that send a message have in common.
type letter struct {
	world.Message
	about role.Slot // without one, it is about the sender
}

const aboutDoc = "The slot of whom it is about. Without one, it is about the sender."

func declareLetter(a *role.Attrs, about role.Slot) *letter {
	return &letter{world.Message{Topic: world.Signal, Name: messageName(a),
		Lasts: a.Float("ExpirationTime", "Seconds for which it waits, or -1 for ever.").Fixed().AtLeast(0).OrMinusOne().Or(1)}, about}
}

func (l *letter) ready(n *role.NPC) bool { return l.about == 0 || l.about.Get(n) != nil }

func (l *letter) send(n *role.NPC, to world.ID) {
	m := l.Message
	m.About = n.ID
	if about := l.about.Get(n); about != nil {
		m.About = about.ID
	}
	n.Send(to, m)
}

var beacon = role.DefineAction("Beacon", "Sends a message to the NPCs of some groups nearby.", func(a *role.Attrs) *role.Action {
	l := declareLetter(a, a.Slot("SendTargetSlot", aboutDoc).Optional())
	reach := a.Float("Range", "How many blocks it reaches.").Fixed().Above(0).Or(64)
	groups := a.Groups("TargetGroups", "Who gets it.").Required()
	most := a.Int("SendCount", "How many of them, picked at random, or -1 for all.").Fixed().Above(0).OrMinusOne().Or(-1)
	return role.DoIf(l.ready, func(n *role.NPC) {
		hears := func(other world.Neighbour) bool {
			return other.DistSq <= reach*reach && groups.Has(n.Kind, other.Kind())
		}
		others, left, wanted := n.Near(world.NPC, reach), 0, most
		for _, other := range others {
			if hears(other) {
				left++
			}
		}
		for _, other := range others {
			if !hears(other) {
				continue
			}
			if most < 0 || n.Dice.Intn(left) < wanted {
				l.send(n, n.ViewAt(other.Slot).ID)
				wanted--
			}
			left--
		}
	})
})

var notify = role.DefineAction("Notify", "Sends a message about the sender to the NPC that the sensor found.", func(a *role.Attrs) *role.Action {
	l, slot := declareLetter(a, 0), a.Slot("UseTargetSlot", "Send it to this slot's occupant instead.").Fixed().Optional()
	a.NeedsIf("UseTargetSlot", schema.IsUnset, schema.AnNPC)
	if slot == 0 {
		return role.DoIf(role.FoundLiving, func(n *role.NPC) { l.send(n, n.FoundID()) })
	}
	return role.DoIf(func(n *role.NPC) bool { return slot.Get(n) != nil }, func(n *role.NPC) { l.send(n, n.Entity(role.Cell(slot))) })
})

var flockBeacon = role.DefineAction("FlockBeacon", "Sends a message to the NPC's flock, at any distance.", func(a *role.Attrs) *role.Action {
	l := declareLetter(a, a.Slot("SendTargetSlot", aboutDoc).Fixed().Optional())
	toSelf := a.Bool("SendToSelf", "The sender gets it too.").Fixed().Or(true)
	toLeader := a.Bool("SendToLeaderOnly", "Only the leader gets it.").Fixed().Or(false)
	return role.DoIf(func(n *role.NPC) bool { return inFlock(n) && l.ready(n) }, func(n *role.NPC) {
		flock := flockOf(n)
		for member := range n.World().Members(flock) {
			if (toSelf || member.ID != n.ID) && (!toLeader || member.ID == flock.Leader) {
				l.send(n, member.ID)
			}
		}
	})
})
