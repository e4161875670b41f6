package social

import (
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/world"
)

func flockOf(n *role.NPC) *world.Flock { return n.World().FlockOf(&n.View) }

func inFlock(n *role.NPC) bool { return flockOf(n) != nil }

func explainFlock(t *role.Telling, body *world.View) {
	switch flock := t.World().FlockOf(body); {
	case flock == nil:
		t.Say("%v is in no flock", body)
	case flock.Leader == body.ID:
		t.Say("%v leads a flock of %v", body, flock.Size)
	default:
		t.Say("%v follows %v in a flock of %v", body, t.World().Name(flock.Leader), flock.Size)
	}
}

var flockFilter = role.DefineFilter("Flock", "Passes bodies by their place in a flock.", func(a *role.Attrs) role.Filter {
	const anyone, member, notMember, leader, follower = 0, 1, 2, 3, 4
	status := a.Enum("FlockStatus", "Its place. NotMember means in no flock at all.", "Any", "Member", "NotMember", "Leader", "Follower").Fixed().Or("Any")
	players := a.Enum("FlockPlayerStatus", "Whether a player is in its flock.", "Any", "Member", "NotMember").Fixed().Or("Any")
	size, bySize := a.Counts("Size", "The least and the most members that its flock has.").Fixed().Ordered(schema.AnyOrder).Optional(), a.Given("Size")
	joinable := a.Bool("CheckCanJoin", "Its flock has room for the NPC, and allows its role.").Fixed().Or(false)
	a.Explain(func(t *role.Telling) {
		explainFlock(t, t.Other)
		for _, name := range [...]string{"FlockStatus", "FlockPlayerStatus", "Size", "CheckCanJoin"} {
			if t.Gives(name) {
				t.Say("%v", t.Is(name))
			}
		}
	})
	a.Sift(world.Sieve{Loners: status == notMember})
	return func(n *role.NPC, other *world.View) bool {
		flock := n.World().FlockOf(other)
		if flock == nil {
			return (status == anyone || status == notMember) && players != member && !bySize
		}
		leads := flock.Leader == other.ID
		return (status == anyone || status == member || status == leader && leads || status == follower && !leads) &&
			(players == anyone || flock.HasPlayer == (players == member)) &&
			(!bySize || size.Hold(int(flock.Size))) && (!joinable || n.World().MayJoin(flock, n.Kind))
	}
})

var flockLeader = role.DefineSensor("FlockLeader", "Matches if the NPC is in a flock, and hands on its leader.", func(a *role.Attrs) role.Sensor {
	a.Provides(schema.Living)
	a.Explain(func(t *role.Telling) { explainFlock(t, &t.View) })
	return func(n *role.NPC) bool {
		flock := flockOf(n)
		return flock != nil && n.Hand(n.Find(flock.Leader))
	}
})

var flockCombatDamage = role.DefineSensor("FlockCombatDamage", "Matches for one tick after the flock is hit, and hands on the attacker.", func(a *role.Attrs) role.Sensor {
	a.Provides(schema.Living)
	leaderOnly := a.Bool("LeaderOnly", "Only hits on the leader count.").Fixed().Or(true)
	return func(n *role.NPC) bool {
		flock := flockOf(n)
		if flock == nil {
			return false
		}
		blow := &flock.Took
		if leaderOnly {
			blow = &flock.LeaderTook
		}
		return n.Felt(blow) && n.Hand(n.Find(blow.Other))
	}
})

var joinFlock = role.DefineAction("JoinFlock", "Puts the NPC and whom the sensor found in one flock, unless both have one.", func(a *role.Attrs) *role.Action {
	a.Needs(schema.Living)
	a.Bool("ForceJoin", "Has no effect: joining never tests a flock's limits.").Fixed().Or(false)
	return role.DoIf(role.FoundLiving, func(n *role.NPC) { n.JoinFlock(n.FoundID()) })
})

var leaveFlock = role.DefineAction("LeaveFlock", "Takes the NPC out of its flock.", func(*role.Attrs) *role.Action {
	return role.DoIf(inFlock, func(n *role.NPC) { n.LeaveFlock() })
})

// tellMates sends a message to the other members of the NPC's flock.
func tellMates(n *role.NPC, m world.Message) {
	for member := range n.World().Members(flockOf(n)) {
		if member.ID != n.ID {
			n.Tell(member.ID, m)
		}
	}
}

var flockState = role.DefineAction("FlockState", "Sets the state of the flock's other members.", func(a *role.Attrs) *role.Action {
	a.Only(role.NotInTransitions)
	a.MayLeaveAnyState()
	state := a.OthersState("State", "Main or Main.Sub. A member without that state ignores it.").Required()
	return role.DoIf(inFlock, func(n *role.NPC) { tellMates(n, world.Message{Topic: world.SetState, Name: state}) })
})

var flockTarget = role.DefineAction("FlockTarget", "Puts whom the sensor found in a target slot of every member of the flock.", func(a *role.Attrs) *role.Action {
	a.Needs(schema.Living)
	clears := a.Bool("Clear", "Empty the slot instead.").Fixed().Or(false)
	slot, name := a.Slot("TargetSlot", "The slot.").Or(role.LockedTarget), a.TextOf("TargetSlot")
	return role.DoIf(func(n *role.NPC) bool { return inFlock(n) && (clears || role.FoundLiving(n)) }, func(n *role.NPC) {
		m := world.Message{Topic: world.SetTarget, Name: name}
		if !clears {
			m.About = n.FoundID()
		}
		slot.Set(n, m.About)
		tellMates(n, m)
	})
})
