package town_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/throng/throng"
	"github.com/throng/throng/internal/testkit"
)

const bell = `"Interruptions": [{"InterruptionId": "interruption.bell", "Priority": 20, "Minutes": 60, "LocationId": "location.green", "Activity": "Sit"}],`

var interruptions = []throng.EventKind{throng.InterruptEvent, throng.ResumeEvent, throng.RefuseEvent}

func TestFeatureInterruption(t *testing.T) {
	v, asha := alone(t, "09:00", bell, workday...)
	v.feed(throng.Interrupt{Who: asha, Interruption: "interruption.bell"})
	v.until("09:30")
	r := v.routine(asha)
	want(t, "during it", fmt.Sprint(r.Interruption, r.InterruptedBlock, r.Block, r.Destination, r.Step), "interruption.bellblock.workblock.worklocation.greenSit")

	v.feed(throng.Interrupt{Who: asha, Interruption: "interruption.chat", Priority: new(19)})
	v.until("10:30")
	want(t, "a lower one is refused, and the first ends by itself", v.told(interruptions...),
		"interrupt interruption.bell work; refuse interruption.bell has priority 20, and interruption.chat only 19; resume interruption.bell work")
	want(t, "she is back", v.at(asha), shop)

	v.feed(throng.Interrupt{Who: asha, Interruption: "interruption.bell"})
	v.until("10:35")
	v.feed(throng.Interrupt{Who: asha, Interruption: "interruption.chat", Resume: new(false)}, throng.EndInterruption{Who: asha, Interruption: "interruption.bell"})
	stopped := v.at(asha)
	v.until("10:50")
	want(t, "one without a location keeps her where she is", v.at(asha), stopped)
	v.feed(throng.EndInterruption{Who: asha})
	v.until("16:00")
	want(t, "a higher one replaces it, and does not resume", v.told(interruptions...),
		"interrupt interruption.bell work; resume interruption.bell work; interrupt interruption.chat work; resume interruption.chat idle")
	want(t, "the rest of the block is dropped", v.routine(asha).Fallback, true)
	v.until("08:00")
	want(t, "and only that", v.told(throng.BlockEvent), "block ale; block sleep; block work")
}

func TestBadOrdersChangeNothing(t *testing.T) {
	v, asha := alone(t, "09:00", "", workday...)
	ada := v.player(0)
	before := v.Hash()
	for words, in := range map[string]throng.Input{
		`must start with "interruption."`: throng.Interrupt{Who: asha, Interruption: "bell"},
		`did you mean "location.green"`:   throng.Interrupt{Who: asha, Interruption: "interruption.a", Location: "location.gren"},
		"no activity":                     throng.Interrupt{Who: asha, Interruption: "interruption.a", Activity: "Fly"},
		"more than 0 minutes":             throng.Interrupt{Who: asha, Interruption: "interruption.a", Minutes: math.NaN()},
		"a priority is from":              throng.Interrupt{Who: asha, Interruption: "interruption.a", Priority: new(-1)},
		"follows no schedule":             throng.Interrupt{Who: ada, Interruption: "interruption.a"},
		"no such body":                    throng.WatchTownsperson{Who: asha + 1},
		`did you mean "npc.asha"`:         throng.SetFriendship{A: "npc.ashe", B: "player"},
		"finite":                          throng.SetFriendship{A: "npc.asha", B: "player", Level: math.Inf(1)},
		"needs a name":                    throng.SetFact{},
		"from day 0":                      throng.SetDay{Day: -1},
	} {
		if err := v.Feed(in); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%+v: %v", in, err)
		}
	}
	want(t, "the hash", v.Hash(), before)
}

func TestGuarantee10ABoundaryNeverEndsAHigherInterruption(t *testing.T) {
	// It does give way to a higher block, in time for the walk there.
	for priority, ends := range map[int]string{19: "17:30", 20: "17:30", 21: "16:47"} {
		v, asha := alone(t, "16:30", bell, "work Work shop 08:00 17:00", fmt.Sprintf(`ale Sit inn 17:00 08:00 "Priority": %d`, priority))
		v.feed(throng.Interrupt{Who: asha, Interruption: "interruption.bell"})
		for v.routine(asha).Interruption != "" {
			v.step()
			if r := v.routine(asha); r.Interruption != "" && r.Destination != "location.green" {
				t.Fatalf("at %s she is bound for %s", v.now(), r.Destination)
			}
		}
		want(t, fmt.Sprint("its end, before a block of priority ", priority), v.now(), ends)
	}
}

func TestGuarantee11EveryInterruptionEndsInTheDueBlock(t *testing.T) {
	for name, pass := range map[string]func(*village){
		"by playing":        func(v *village) { v.until("18:00") },
		"by a jump forward": func(v *village) { v.jump("18:00") },
		"by a jump back":    func(v *village) { v.jump("02:00") },
	} {
		v, asha := alone(t, "16:30", "", workday...)
		v.feed(throng.Interrupt{Who: asha, Interruption: "interruption.scene", SuppressCommands: true})
		v.until("16:31")
		want(t, "suppressed", v.routine(asha).Suppressed, true)
		pass(v)
		want(t, name, v.routine(asha).Interruption, "")
		v.jump("18:00")
		v.until("18:30")
		if r := v.routine(asha); r.Interruption != "" || r.Block != "block.ale" || r.Step != "Sit" || r.Suppressed {
			t.Errorf("%s: she has %+v", name, r)
		}
	}
}

func TestSuppressedCommandsIssueNothing(t *testing.T) {
	v, asha := alone(t, "16:00", "", workday...)
	v.until("16:01")
	v.told()
	v.feed(throng.SuppressCommands{Who: asha, On: true}, throng.Place{Who: asha, At: throng.Vec3{X: 9}})
	v.until("18:00", func() { want(t, "her intent", v.Intent(asha), throng.Intent{}) })
	want(t, "her place", v.at(asha), throng.Vec3{X: 9})
	kinds := []throng.EventKind{throng.SuppressEvent, throng.UnsuppressEvent, throng.BlockEvent, throng.DepartEvent, throng.ActivityEvent}
	want(t, "events", v.told(kinds...), "suppress; block ale")
	v.feed(throng.SuppressCommands{Who: asha})
	v.until("18:30")
	want(t, "events afterwards", v.told(kinds...), "unsuppress; depart ale; activity Sit ale")
}

// guard chases whoever hits it, until that one is dead.
var guard = testkit.Role(`"StartState": "Calm", "Instructions": [
	{"Sensor": {"Type": "Damage", "TargetSlot": "LockedTarget"}, "Actions": [{"Type": "State", "State": "Chase"}]},
	{"Sensor": {"Type": "State", "State": "Calm"}, "BodyMotion": {"Type": "Wander"}},
	{"Sensor": {"Type": "State", "State": "Chase"}, "Instructions": [
		{"Sensor": {"Type": "Leash", "Range": 25}, "Actions": [{"Type": "Log", "Message": "leashed"}]},
		{"Sensor": {"Type": "Target"}, "BodyMotion": {"Type": "Seek", "StopDistance": 1, "SlowDownDistance": 2}},
		{"Actions": [{"Type": "State", "State": "Calm"}]}]}]`)

func TestARoleInterruptsAndTheNPCReturnsToWhatIsDue(t *testing.T) {
	c := load(t, testkit.Files{"Guard": guard, "asha": day("asha", `"Role": "Guard", "RoleMinutes": 90,`, workday...)})
	for name, end := range map[string]func(*village, throng.ID){
		"the foe dies":           func(v *village, ada throng.ID) { v.feed(throng.Hit{Who: ada, Damage: 1000}) },
		"the role is called off": func(v *village, _ throng.ID) { v.until("18:01") },
	} {
		v := open(t, c, throng.Config{}, "07:00")
		asha, ada := v.settle("asha")[0], v.player(45)
		v.until("08:00")
		want(t, "the schedule has the body, though the role would wander", v.at(asha), shop)
		v.jump("16:30")
		v.feed(throng.Hit{Who: asha, By: ada, Damage: 1})
		v.until("17:20")
		if r := v.routine(asha); r.Interruption != "interruption.role" || r.InterruptedBlock != "block.work" || r.Seated || distance(v.at(asha), v.at(ada)) > 2 {
			t.Fatalf("she is at %v, with %+v", v.at(asha), r)
		}
		v.feed(throng.Interrupt{Who: asha, Interruption: "interruption.chat"}) // which is refused
		end(v, ada)
		v.until("18:30")
		// The bed, where she was spawned, is beyond the leash.
		want(t, name, v.told(throng.InterruptEvent, throng.ResumeEvent, throng.LogEvent), "interrupt interruption.role work; resume interruption.role ale")
		want(t, name, v.at(asha), inn)
	}
}

func TestAChangeOfRoleKeepsTheSchedule(t *testing.T) {
	c := load(t, testkit.Files{"Guard": guard, "asha": day("asha", `"Role": "Recruit",`, workday...),
		"Recruit": testkit.Role(`"Instructions": [{"Sensor": {"Type": "Damage", "Other": true}, "Actions": [{"Type": "Role", "Role": "Guard"}]}]`)})
	v := open(t, c, throng.Config{}, "16:00")
	asha := v.settle("asha")[0]
	v.until("16:02")
	v.feed(throng.Hit{Who: asha, Damage: 1})
	v.until("17:05")
	if b, _ := v.Body(asha); b.Role != "Guard" || b.Schedule != "schedule.asha" || b.At != inn {
		t.Errorf("she is %+v", b)
	}
	want(t, "events", v.told(throng.BlockEvent, throng.InterruptEvent), "block work; block ale")
}

func TestAnInterruptionCanBeDeclaredForEveryone(t *testing.T) {
	c := load(t, testkit.Files{"asha": day("asha", bell, workday...), "bo": day("bo", "", workday...), "Maps/Isle.json": "{}",
		"Locations/Isle.json":    `{"Locations": [{"LocationId": "location.isle", "Map": "Isle", "At": [0, 0, 0]}]}`,
		"cy":                     day("cy", "", "rest Idle isle 00:00 24:00"), // who could not get there, and loads all the same
		"Interruptions/All.json": `{"Interruptions": [{"InterruptionId": "interruption.bell", "LocationId": "location.inn"}]}`})
	v := open(t, c, throng.Config{}, "09:00")
	for i, id := range v.settle("asha", "bo") {
		v.feed(throng.Interrupt{Who: id, Interruption: "interruption.bell"})
		want(t, "the destination", v.routine(id).Destination, []string{"location.green", "location.inn"}[i])
	}
}

func TestEachBlockThatIsNotResumedStaysDropped(t *testing.T) {
	v, asha := alone(t, "11:00", "", "work Work shop 08:00 18:00", `lunch Eat inn 12:00 13:00 "Priority": 5`, "sleep Sleep bed 18:00 08:00")
	stop := throng.Interrupt{Who: asha, Interruption: "interruption.a", Minutes: 5, Resume: new(false)}
	v.feed(stop)
	v.until("12:10")
	v.feed(stop)
	asha = v.load(v.save())[0]
	v.told()
	v.until("14:00")
	want(t, "blocks", v.told(throng.BlockEvent), "block lunch; block idle")
	v.jump("13:30")
	want(t, "after the clock is set back", v.routine(asha).Block, "block.work")
}
