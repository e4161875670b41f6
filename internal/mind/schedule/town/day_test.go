package town_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/throng/throng"
	"github.com/throng/throng/internal/testkit"
)

func TestFeatureExecution(t *testing.T) {
	v, asha := alone(t, "00:00", "", "work Work shop 08:00 17:00", `lunch Eat inn 12:00 13:00 "Priority": 5`, "sleep Sleep bed 22:00 06:00")
	for _, tt := range []struct {
		rule, at, block, location, next string
		left                            int
	}{
		{"a block owns its first minute", "08:00", "work", "shop", "lunch", 240},
		{"priority settles an overlap", "12:59", "lunch", "inn", "work", 1},
		{"its end belongs to the next", "13:00", "work", "shop", "idle", 240},
		{"the fallback fills a gap, where the NPC was", "17:00", "idle", "shop", "sleep", 300},
		{"an overnight block runs through midnight and the start of the day", "23:30", "sleep", "bed", "idle", 390},
		{"a time that no float holds", "08:20", "work", "shop", "lunch", 220},
		{"the small hours", "03:59", "sleep", "bed", "idle", 121},
	} {
		v.jump(tt.at)
		r := v.routine(asha)
		want(t, tt.rule, fmt.Sprint(r.Block, r.Location, r.NextBlock, r.MinutesLeft, r.Fallback),
			fmt.Sprint("block."+tt.block, "location."+tt.location, "block."+tt.next, tt.left, tt.block == "idle"))
	}
	v, _ = alone(t, "07:00", "", workday...)
	v.until("06:59")
	want(t, "a day's events", v.told(throng.BlockEvent), "block sleep; block work; block ale; block sleep")
}

func TestFeaturePathfinding(t *testing.T) {
	// leaves returns the minutes before 08:00 at which she sets off, and at which she arrives.
	leaves := func(config throng.Config, inputs ...throng.Input) (depart, arrive float64) {
		v := open(t, load(t, testkit.Files{"asha": day("asha", "", workday...)}), config, "02:00")
		v.feed(inputs...)
		asha := v.settle("asha")[0]
		for v.Hour() < 8 {
			for _, e := range v.step() {
				switch early := (8 - v.Hour()) * 60; {
				case e.Kind == throng.DepartEvent:
					depart = early
				case e.Kind == throng.ArriveEvent:
					arrive = early
				case e.Kind == throng.ActivityEvent && e.Text == "block.work":
					t.Error("she works before it is time")
				}
			}
		}
		want(t, "her place at 08:00", v.at(asha), shop)
		return depart, arrive
	}
	straight, waits := leaves(throng.Config{})
	if straight < 10 || straight > 15 || waits <= 0 || waits > 5 {
		t.Errorf("for 10 minutes' walk she leaves %.1f minutes early, and waits for %.1f", straight, waits)
	}
	// An ordinary search gives up long before the end of this wall.
	if around, waits := leaves(throng.Config{}, wall(150)); around < 100 || waits <= 0 || waits > 10 {
		t.Errorf("around a wall she leaves %.1f minutes early, and waits for %.1f", around, waits)
	}
	if hurried, _ := leaves(throng.Config{DayLength: 144}); hurried < 100 {
		t.Errorf("with a day of 144 s she leaves only %.1f minutes early", hurried)
	}
}

func TestADryRunHoldsStill(t *testing.T) {
	v, asha := alone(t, "07:30", "", workday...)
	v.feed(throng.DryRun{Who: asha, On: true})
	v.until("09:00")
	want(t, "her place", v.at(asha), bed)
	want(t, "her destination", v.routine(asha).Destination, "location.shop")
	want(t, "events", v.told(throng.BlockEvent, throng.DepartEvent, throng.ActivityEvent), "block sleep; activity Sleep sleep; block work")
	v.feed(throng.DryRun{Who: asha})
	v.until("09:20")
	want(t, "her place afterwards", v.at(asha), shop)
}

func TestWithoutLeaveEarlyTheWalkBeginsWithTheBlock(t *testing.T) {
	v, asha := alone(t, "07:30", "", `work Work shop 08:00 17:00 "LeaveEarly": false`, "sleep Sleep bed 17:00 08:00")
	v.until("07:59")
	want(t, "her place", v.at(asha), bed)
	v.told()
	v.until("08:15")
	want(t, "events", v.told(throng.BlockEvent, throng.DepartEvent, throng.ArriveEvent, throng.ActivityEvent), "block work; depart work; arrive work; activity Work work")
}

func TestOneWhoIsSpawnedOnTheWayIsStillOnTime(t *testing.T) {
	v, asha := alone(t, "07:54", "", workday...)
	if x := v.at(asha).X; x < 10 || x > 25 {
		t.Errorf("she starts at x = %v", x)
	}
	v.until("07:59")
	want(t, "her place", v.at(asha), shop)
}

func TestAWallThatIsBuiltLaterIsAllowedFor(t *testing.T) {
	v, asha := alone(t, "06:00", "", workday...)
	v.until("06:10")
	v.feed(wall(40))
	v.until("07:59")
	want(t, "her place", v.at(asha), shop)
}

func TestOneWhoIsShutInSaysSoAndKeepsTheGoal(t *testing.T) {
	v, asha := alone(t, "07:30", "", workday...)
	cage := throng.FillBlocks{From: throng.Cell{X: -3, Z: -3}, To: throng.Cell{X: 3, Y: 3, Z: 3}, Block: stone}
	v.feed(cage, throng.FillBlocks{From: throng.Cell{X: -2, Z: -2}, To: throng.Cell{X: 2, Y: 3, Z: 2}})
	v.until("08:30")
	want(t, "events", v.told(throng.StuckEvent), "stuck work")
	cage.Block = throng.Block{}
	v.feed(cage)
	v.until("09:00")
	want(t, "her place", v.at(asha), shop)
}

func TestTheHostCanDoTheWalking(t *testing.T) {
	v := open(t, load(t, testkit.Files{"asha": day("asha", "", workday...)}), throng.Config{}, "07:30")
	asha := v.spawn(throng.Townsperson{Schedule: "schedule.asha", HostMoved: true})[0]
	v.until("07:55")
	if in := v.Intent(asha); v.at(asha) != bed || !in.HasGoal || in.Goal != shop || in.Velocity != (throng.Vec3{X: 3}) {
		t.Fatalf("she is at %v and wants %+v", v.at(asha), in)
	}
	v.feed(throng.Place{Who: asha, At: throng.Vec3{X: 29.7}})
	v.until("08:00")
	want(t, "her step", v.routine(asha).Step, "Work")
}

func TestFeatureActivityBehavior(t *testing.T) {
	c := load(t, testkit.Files{
		"Activities/All.json": `{"Activities": [{"Name": "Bake", "ActivityType": "Work", "Steps": [{"Do": "Reserve"},
			{"Do": "Work", "Animation": "Knead", "Minutes": 20}, {"Do": "Idle", "Minutes": 5}]}]}`,
		"asha": day("asha", "", "bake Bake shop 08:00 09:05", "ale Sit inn 09:05 10:00", `juggle Custom green 10:00 11:00 "Animation": "Juggle"`,
			"chat Socialise inn 11:00 12:00", "rest Idle green 12:00 13:00", "sleep Sleep bed 13:00 08:00")})
	v := open(t, c, throng.Config{}, "07:40")
	asha := v.settle("asha")[0]
	v.until("13:05", func() {
		if r := v.routine(asha); r.Step != "" && v.at(asha) != r.Spot {
			t.Fatalf("%s: the step %s runs at %v, away from %v", v.now(), r.Step, v.at(asha), r.Spot)
		}
		if b, _ := v.Body(asha); v.now() == "08:30" && (b.Facing.X < 0.99 || !v.routine(asha).Seated) {
			t.Fatalf("at her station she faces %v, and has %+v", b.Facing, v.routine(asha))
		}
	})
	want(t, "steps", v.told(throng.ActivityEvent), "activity Sleep sleep; activity Work Knead bake; activity Idle bake; activity Work Knead bake; "+
		"activity Idle bake; activity Work Knead bake; activity Sit ale; activity Animate Juggle juggle; activity WaitForCompany chat; activity Idle rest; activity Sleep sleep")
}

func TestTwoNeverHoldOneSeat(t *testing.T) {
	for _, workers := range []int{1, 4} {
		v := open(t, load(t, testkit.Files{"asha": day("asha", "", "ale Sit inn 08:00 17:00", "rest Idle green 17:00 08:00")}), throng.Config{Workers: workers}, "07:30")
		folk := v.settle(slices.Repeat([]string{"asha"}, 130)...)
		seated := func() (ids []throng.ID) {
			seats := map[throng.Vec3]bool{}
			for _, id := range folk {
				if r, ok := v.Routine(id); ok && (r.Seated || r.Step == "Sit") {
					if ids = append(ids, id); seats[r.Spot] || !r.Seated {
						t.Fatalf("%s: two are on the seat at %v", v.now(), r.Spot)
					}
					seats[r.Spot] = true
				}
			}
			return ids
		}
		v.until("08:05", func() { seated() })
		first := seated()
		want(t, "seats taken", len(first), 2)
		want(t, "the step of one without", v.routine(folk[129]).Step, "WaitForSeat")
		v.feed(throng.Hit{Who: first[0], Damage: 1000}, throng.Remove{Who: first[1]})
		v.until("08:12", func() { seated() })
		want(t, "seats taken once those two are gone", len(seated()), 2)
	}
}

func TestGuarantee12IdenticalDaysGiveIdenticalPlacements(t *testing.T) {
	c := load(t, testkit.Files{"asha": day("asha", `"WalkSpeed": 9.7,`, "work Work green 08:00 17:00", "ale Sit inn 17:00 22:00", "sleep Sleep green 22:00 08:00")})
	v := open(t, c, throng.Config{DayLength: 144}, "12:00")
	folk := v.settle("asha", "asha")
	v.feed(throng.Place{Who: folk[0], At: throng.Vec3{X: 7.3, Z: 1.9}}) // so the first day is another
	v.until("03:00")
	var days [4][]throng.Vec3
	for i := range days {
		for range 144 * 30 {
			v.step()
			days[i] = append(days[i], v.at(folk[0]), v.at(folk[1]))
		}
		if !slices.Equal(days[i], days[0]) {
			t.Fatalf("day %d differs from the first", i+1)
		}
	}
	want(t, "distinct places in a day", len(slices.Compact(days[0])) > 1000, true)
}

func TestGuarantee13AfterAJumpTheDueBlockIsActive(t *testing.T) {
	for _, tt := range []struct {
		to, block string
		place     throng.Vec3
	}{{"02:00", "block.sleep", bed}, {"18:00", "block.ale", inn}} {
		v, asha := alone(t, "06:00", "", workday...)
		v.feed(wall(12))
		for v.at(asha).X < 17 { // she is on a path, just behind the wall
			v.step()
		}
		v.jump(tt.to)
		want(t, "the block at once", v.routine(asha).Block, tt.block)
		v.step()
		want(t, "her goal in the next tick", v.Intent(asha).Goal, tt.place)
		for range 30 * 30 {
			before := v.at(asha)
			v.step()
			if at := v.at(asha); distance(before, at) > 0.11 || at.X > 14.7 && at.X < 16.3 && at.Z > -12.3 && at.Z < 13.3 || distance(at, shop) < 5 {
				t.Fatalf("after the jump to %s she went from %v to %v", tt.to, before, at)
			}
		}
		want(t, "her place", v.at(asha), tt.place)
	}
}

func TestAJumpBackWithinTheWalkEndsTheActivity(t *testing.T) {
	v, asha := alone(t, "08:00", "", workday...)
	v.until("08:01")
	v.jump("07:58")
	v.until("07:58")
	if r := v.routine(asha); r.Block != "block.sleep" || r.Step != "" || r.Seated || !r.Arrived {
		t.Errorf("she has %+v", r)
	}
}

func TestASteadyDayAllocatesNothing(t *testing.T) {
	v := open(t, load(t, testkit.Files{"asha": day("asha", "", workday...)}), throng.Config{DayLength: 144, WakeRadius: 100}, "12:00")
	v.player(0)
	v.settle("asha", "asha", "asha")
	aDay := func() {
		for range 144 * 30 {
			v.Step()
		}
	}
	aDay()
	want(t, "allocations", testing.AllocsPerRun(2, aDay), 0)
}
