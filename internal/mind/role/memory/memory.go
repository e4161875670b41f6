// Package memory is the builders for what an NPC keeps in mind: flags, targets, places, timers and alarms.
package memory

import (
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/trace"
	"github.com/throng/throng/internal/world"
)

// Builders returns the family.
func Builders() []*schema.Builder {
	return []*schema.Builder{
		flagSensor, setFlag, setMarkedTarget, releaseTarget, readPosition, storePosition, leash, setLeashPosition,
		timerSensor, timerStart, timerRestart, timerStop, timerPause, timerContinue, timerModify, alarmSensor, setAlarm, age,
	}
}

func flagNamed(a *role.Attrs) role.Cell {
	return a.Named(role.FlagSort, a.Text("Name", "The flag. It starts false.").Naming("role flag").NonEmpty().Required(), 1)
}

var flagSensor = role.DefineSensor("Flag", "Matches if a flag is set, or if it is not.", func(a *role.Attrs) role.Sensor {
	flag, want := flagNamed(a), a.Bool("Set", "Which of the two.").Or(true)
	a.Explain(func(t *role.Telling) {
		t.Say("the flag %v is %v, %v", t.Value("Name"), *t.Word(flag) != 0, t.Is("Set"))
	})
	return func(n *role.NPC) bool { return *n.Word(flag) != 0 == want }
})

var setFlag = role.DefineAction("SetFlag", "Sets or clears a flag.", func(a *role.Attrs) *role.Action {
	flag, to := flagNamed(a), a.Bool("SetTo", "Its new value.").Or(true)
	return role.Do(func(n *role.NPC) { n.SetFlag(flag, to) })
})

var setMarkedTarget = role.DefineAction("SetMarkedTarget", "Puts whom the sensor found in a target slot.", func(a *role.Attrs) *role.Action {
	a.Needs(schema.Living)
	slot := a.Slot("TargetSlot", "The slot.").Or(role.LockedTarget)
	return role.DoIf(role.FoundLiving, func(n *role.NPC) { slot.Set(n, n.FoundID()) })
})

var releaseTarget = role.DefineAction("ReleaseTarget", "Empties a target slot.", func(a *role.Attrs) *role.Action {
	slot := a.Slot("TargetSlot", "The slot.").Or(role.LockedTarget)
	return role.Do(func(n *role.NPC) { slot.Set(n, world.Nobody) })
})

// storedPlace returns a position's cells: the place, then whether it is set.
func storedPlace(a *role.Attrs, name string) (place, isSet role.Cell) {
	place = a.Named(role.PositionSort, name, role.PlaceWords+1)
	return place, place + role.PlaceWords
}

var storePosition = role.DefineAction("StorePosition", "Remembers the position that the sensor found.", func(a *role.Attrs) *role.Action {
	place, isSet := storedPlace(a, a.Text("Slot", "The name to keep it under.").NonEmpty().Required())
	return role.DoIf(role.FoundAny, func(n *role.NPC) {
		n.SetPlace(place, n.Found.At)
		n.SetFlag(isSet, true)
	})
})

var readPosition = role.DefineSensor("ReadPosition", "Matches if a stored position is within range.", func(a *role.Attrs) role.Sensor {
	a.Provides(schema.APosition)
	name := a.Text("Slot", "The name that it is kept under.").NonEmpty().Required()
	within := role.Range{
		Low:  a.Number("MinRange", "The least distance, in blocks.").AtLeast(0).Or(0),
		High: a.Number("Range", "The greatest distance, in blocks.").Above(0).Required(),
	}
	matches := func(n *role.NPC, at geom.Vec3) bool {
		n.HandPlace(at)
		return within.HoldsSq(n, n.Pos.DistSq(at))
	}
	if a.Bool("UseMarkedTarget", "Take the position of whoever is in the target slot of that name.").Or(false) {
		slot := a.SlotNamed(name)
		return func(n *role.NPC) bool { return n.Hand(slot.Get(n)) && matches(n, n.Found.At) }
	}
	place, isSet := storedPlace(a, name)
	a.Explain(func(t *role.Telling) {
		if *t.Word(isSet) == 0 {
			t.Say("no position is stored as %v", name)
		} else {
			t.Say("%v is %v away, %v and %v", name, t.Pos.Dist(t.Place(place)), t.Is("MinRange"), t.Is("Range"))
		}
	})
	return func(n *role.NPC) bool { return *n.Word(isSet) != 0 && matches(n, n.Place(place)) }
})

var leash = role.DefineSensor("Leash", "Matches when the NPC is far from its leash point, which it hands on.", func(a *role.Attrs) role.Sensor {
	a.Provides(schema.APosition)
	reach := a.Number("Range", "How many blocks the NPC may stray.").Above(0).Required()
	a.Explain(func(t *role.Telling) {
		t.Say("it is %v from its leash point, %v", trace.Beside(t.Pos.Dist(t.Home), reach.Of(t.NPC)), t.Is("Range"))
	})
	return func(n *role.NPC) bool {
		r := reach.Of(n)
		n.HandPlace(n.Home)
		return n.Pos.DistSq(n.Home) > r*r
	}
})

var setLeashPosition = role.DefineAction("SetLeashPosition", "Moves the leash point, which starts where the NPC was spawned.", func(a *role.Attrs) *role.Action {
	a.Bool("ToCurrent", "To where the NPC is.").Fixed().Or(false)
	toTarget := a.Bool("ToTarget", "To whom the sensor found.").Fixed().Or(false)
	a.Rule(schema.AnyTrue, "ToCurrent", "ToTarget")
	a.NeedsIf("ToTarget", "true", schema.AnEntity)
	if toTarget {
		return role.DoIf(role.FoundAny, func(n *role.NPC) { n.Home = n.Found.At })
	}
	return role.Do(func(n *role.NPC) { n.Home = n.Pos })
})
