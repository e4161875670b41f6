package memory

import (
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/schema"
)

// alarmNamed returns the cell of the game time at which an alarm passes, or of 0 if it is unset.
func alarmNamed(a *role.Attrs) role.Cell {
	return a.HoldsTime(a.Named(alarmSort, a.Text("Name", "The alarm.").Naming("alarm").NonEmpty().Required(), role.FloatWords))
}

var alarmSensor = role.DefineSensor("Alarm", "Matches if an alarm is unset, is still to come, or has passed.", func(a *role.Attrs) role.Sensor {
	const unset, set, passed = 0, 1, 2
	alarm := alarmNamed(a)
	want := a.Enum("State", "Which of the three.", "Unset", "Set", "Passed").Required()
	clears := a.Bool("Clear", "Unset it on finding that it has passed.").Or(false)
	a.Explain(func(t *role.Telling) {
		switch at, now := t.Float(alarm), t.World().Clock(); {
		case at == 0:
			t.Say("the alarm %v is unset, %v", t.Value("Name"), t.Is("State"))
		case now < at:
			t.Say("the alarm %v is set for %v game minutes from now, %v", t.Value("Name"), (at-now)/60, t.Is("State"))
		default:
			t.Say("the alarm %v has passed, %v", t.Value("Name"), t.Is("State"))
		}
	})
	return func(n *role.NPC) bool {
		switch at := n.Float(alarm); {
		case at == 0:
			return want == unset
		case n.World().Clock() < at:
			return want == set
		case want == passed && clears:
			n.SetFloat(alarm, 0)
		}
		return want == passed
	}
})

var setAlarm = role.DefineAction("SetAlarm", "Sets an alarm, in game time.", func(a *role.Attrs) *role.Action {
	alarm := alarmNamed(a)
	wait := a.Durations("DurationRange", "How long from now. Two durations of zero unset it.").Required()
	return role.Do(func(n *role.NPC) {
		if n.SetFloat(alarm, 0); wait.High.Of(n) > 0 {
			n.SetFloat(alarm, n.World().Clock()+wait.Draw(n))
		}
	})
})

var age = role.DefineSensor("Age", "Matches if the game time since the NPC was spawned is in a range.", func(a *role.Attrs) role.Sensor {
	ages := a.Durations("AgeRange", "The least and the greatest age.").Ordered(schema.StrictlyAscending).Required()
	born := a.HoldsTime(a.Named("time", "born", role.FloatWords))
	a.OnSpawn(func(n *role.NPC) { n.SetFloat(born, n.World().Clock()) })
	return func(n *role.NPC) bool { return ages.Holds(n, max(0, n.World().Clock()-n.Float(born))) }
})
