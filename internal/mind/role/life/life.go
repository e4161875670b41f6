// Package life is the builders that bring NPCs into the world and take them out.
package life

import (
	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/schema"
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
	a.Float("Time", "By how many seconds.").Fixed().Above(0).Required()
	a.Bool("Shorten", "It may also bring the test forward.").Fixed().Or(false)
	return role.Inert[*role.Action](a)
})

var changeRole = role.DefineAction("Role", "Gives the NPC another role.", func(a *role.Attrs) *role.Action {
	a.MayLeaveState()
	a.RoleID(a.Asset("Role", "The role.", assets.Role).Required())
	a.Bool("ChangeAppearance", "It takes that role's model too.").Or(true)
	a.OthersState("State", "The state to start in, as Main or Main.Sub.").Optional()
	return role.Inert[*role.Action](a)
})

var spawn = role.DefineAction("Spawn", "Makes NPCs around this one.", func(a *role.Attrs) *role.Action {
	a.LooseRole("Kind", "Their role.")
	a.Flock("Flock", "A flock that each of them brings.").Optional()
	a.Counts("CountRange", "How many.").Above(0).AtMost(100).Or(5, 5)
	a.Range("DelayRange", "Seconds between two of them.").AtLeast(0).Or(0.25, 0.25)
	a.Range("DistanceRange", "How many blocks away.").Above(0).AtMost(128).Or(1, 1)
	a.Number("SpawnDirection", "The middle of their sector, in degrees from straight ahead.").Between(-180, 180).Or(0)
	a.Number("SpawnAngle", "The full angle of that sector.").Between(0, 360).Or(360)
	a.Bool("FanOut", "Space them evenly over it.").Or(false)
	a.Bool("LaunchAtTarget", "Throw them at what the sensor found.").Or(false)
	a.Bool("PitchHigh", "They take the higher of the two arcs.").Or(true)
	a.Number("LaunchSpread", "By how many blocks a throw may miss.").AtLeast(0).Or(0)
	a.Bool("JoinFlock", "They join this NPC's flock.").Or(false)
	a.Text("SpawnState", "The state that they start in.").NonEmpty().Optional()
	a.Text("SpawnSubState", "The sub-state that they start in.").NonEmpty().Optional()
	a.NeedsIf("LaunchAtTarget", "true", schema.AnyPlace)
	return role.Inert[*role.Action](a)
})

var triggerSpawnBeacon = role.DefineAction("TriggerSpawnBeacon", "Has the nearest spawn beacon of a type spawn.", func(a *role.Attrs) *role.Action {
	a.Asset("BeaconSpawn", "The type.", assets.SpawnBeacon).Required()
	a.Int("Range", "The greatest distance, in blocks.").Above(0).Required()
	a.Slot("TargetSlot", "The slot of whom the new NPCs go for.").Fixed().Optional()
	return role.Inert[*role.Action](a)
})

var triggerSpawners = role.DefineAction("TriggerSpawners", "Has the manual spawn markers nearby spawn.", func(a *role.Attrs) *role.Action {
	a.Asset("SpawnMarker", "Only markers of this type.", assets.SpawnMarker).Optional()
	a.Number("Range", "The greatest distance, in blocks.").Above(0).Required()
	a.Int("Count", "How many of them, or 0 for all.").AtLeast(0).Or(0)
	return role.Inert[*role.Action](a)
})
