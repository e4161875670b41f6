// Package life is the builders that bring NPCs into the world and take them out.
package life

import (
	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/world"
)

// Builders returns the family.
func Builders() []*schema.Builder {
	return []*schema.Builder{die, despawn, remove, delayDespawn, changeRole, spawn, triggerSpawnBeacon, triggerSpawners}
}

var die = role.DefineAction("Die", "Kills the NPC.", func(a *role.Attrs) *role.Action {
	a.MayLeaveState()
	return role.Do(func(n *role.NPC) { n.Kill(n.ID) })
})

var despawn = role.DefineAction("Despawn", "Takes the NPC out of the world.", func(a *role.Attrs) *role.Action {
	a.MayLeaveState()
	if !a.Bool("Force", "Skip the animation.").Fixed().Or(false) {
		a.Approximate("does not wait for an animation")
	}
	return role.Do(func(n *role.NPC) { n.Remove(n.ID) })
})

var remove = role.DefineAction("Remove", "Takes an NPC out of the world at once. Players stay.", func(a *role.Attrs) *role.Action {
	onTarget := a.Bool("UseTarget", "Whom the sensor found, and not the NPC itself.").Or(true)
	a.NeedsIf("UseTarget", "true", schema.Living)
	if onTarget {
		return role.DoIf(role.FoundLiving, func(n *role.NPC) { n.Remove(n.FoundID()) })
	}
	a.MayLeaveState()
	return role.Do(func(n *role.NPC) { n.Remove(n.ID) })
})

var delayDespawn = role.DefineAction("DelayDespawn", "Puts off the next test of whether the NPC should despawn.", func(a *role.Attrs) *role.Action {
	return ask(world.Request{Errand: world.DelayDespawn,
		Seconds: a.Float("Time", "To how many seconds from now.").Fixed().Above(0).Required(),
		Shorten: a.Bool("Shorten", "It may also bring the test forward.").Fixed().Or(false)})
})

func ask(r world.Request) *role.Action { return role.Do(func(n *role.NPC) { n.Ask(r) }) }

var changeRole = role.DefineAction("Role", "Gives the NPC another role by the next tick. It keeps its place, its flock and its share of health.", func(a *role.Attrs) *role.Action {
	a.MayLeaveState()
	id := a.RoleID(a.Asset("Role", "The role.", assets.Role).Required())
	if !a.Bool("ChangeAppearance", "It takes that role's model too.").Or(true) {
		a.Approximate("always gives the new role's hit box")
	}
	return ask(world.Request{Errand: world.Recast, Name: id, State: a.OthersState("State", "The state to start in, as Main or Main.Sub.").Optional()})
})

var triggerSpawnBeacon = role.DefineAction("TriggerSpawnBeacon", "Has the nearest spawn beacon of a type spawn.", func(a *role.Attrs) *role.Action {
	request := world.Request{Errand: world.TriggerBeacon, Name: a.Asset("BeaconSpawn", "The type.", assets.SpawnBeacon).Required().Text,
		Range: float64(a.Int("Range", "The greatest distance, in blocks.").Above(0).Required())}
	slot := a.Slot("TargetSlot", "The slot of whom the new NPCs go for.").Fixed().Optional()
	return role.DoIf(func(n *role.NPC) bool { return slot == 0 || slot.Get(n) != nil }, func(n *role.NPC) {
		r := request
		if r.At = n.Pos; slot != 0 {
			r.Target = slot.Get(n).ID
		}
		n.Ask(r)
	})
})

var triggerSpawners = role.DefineAction("TriggerSpawners", "Has the manual spawn markers nearby spawn.", func(a *role.Attrs) *role.Action {
	return ask(world.Request{Errand: world.TriggerMarkers,
		Name:  a.Asset("SpawnMarker", "Only markers of this type.", assets.SpawnMarker).Optional().Text,
		Range: a.Float("Range", "The greatest distance, in blocks.").Above(0).Required(),
		Count: a.Int("Count", "How many of them, or 0 for all.").AtLeast(0).Or(0)})
})
