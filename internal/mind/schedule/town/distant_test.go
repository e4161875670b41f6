package town_test

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/throng/throng"
	"github.com/throng/throng/internal/testkit"
)

var commute = []string{"work Work far 08:00 17:00", "sleep Sleep bed 17:00 08:00"}

func distantAsha(t *testing.T, time string, playerX float64, blocks ...string) (v *village, asha, ada throng.ID) {
	v = open(t, load(t, testkit.Files{"asha": day("asha", "", blocks...)}), throng.Config{WakeRadius: 60}, time)
	return v, v.settle("asha")[0], v.player(playerX)
}

func TestFeatureLOD(t *testing.T) {
	v, asha, _ := distantAsha(t, "07:00", 5000, workday...)
	v.step()
	v.told()
	v.until("07:46")
	want(t, "before she would set off", v.at(asha), bed)
	v.until("07:49")
	want(t, "she is placed, and does not walk", v.at(asha), shop)
	v.until("18:00")
	if r := v.routine(asha); !r.Distant || r.Block != "block.ale" || r.Spot != inn || !r.Arrived || r.Step != "" {
		t.Errorf("she has %+v", r)
	}
	want(t, "events while nobody watches", len(v.events), 0)

	v.feed(throng.WatchTownsperson{Who: asha, On: true})
	v.until("22:30")
	want(t, "events while she is watched", v.told(throng.BlockEvent, throng.DepartEvent, throng.ArriveEvent, throng.ActivityEvent),
		"block ale; arrive ale; arrive sleep; block sleep")
}

func TestAskingChangesNothing(t *testing.T) {
	v, asha, _ := distantAsha(t, "07:00", 5000, workday...)
	v.until("09:00")
	before := v.Hash()
	v.routine(asha)
	v.at(asha)
	want(t, "bodies", len(slices.Collect(v.Bodies())), 2)
	if err := v.SaveSchedules(io.Discard); err != nil {
		t.Fatal(err)
	}
	want(t, "the hash", v.Hash(), before)
}

// watchFor fails if an NPC jumps while in sight of a player who has not jumped.
func watchFor(v *village, npc, player throng.ID) func() {
	before := v.at(npc)
	return func() {
		at, eyes := v.at(npc), v.at(player)
		if min(distance(at, eyes), distance(before, eyes)) <= 60 && distance(at, before) > 0.2 {
			v.t.Fatalf("%s: she jumped from %v to %v, with the player at %v", v.now(), before, at, eyes)
		}
		before = at
	}
}

func TestNobodyJumpsInSightOfAPlayer(t *testing.T) {
	v, asha, ada := distantAsha(t, "05:00", 290, commute...)
	check := watchFor(v, asha, ada)
	v.until("08:00", check)
	want(t, "she has walked in, on time", v.routine(asha).Step, "Work")
	v.until("16:00", check)
	want(t, "she has walked out of sight, and is placed", v.at(asha), bed)
	want(t, "events", v.told(throng.AppearEvent, throng.VanishEvent), "appear; vanish")

	for name, in := range map[string]throng.Input{
		"a jump of the clock": throng.SetTime{Hour: 9},
		"an interruption":     throng.Interrupt{Who: asha, Interruption: "interruption.call", Location: "location.far", Minutes: 300},
	} {
		v, asha, ada := distantAsha(t, "01:00", 290, commute...)
		check := watchFor(v, asha, ada)
		v.until("01:01")
		v.feed(in)
		for range 110 * 30 {
			v.step()
			check()
		}
		want(t, "after "+name, v.at(asha).X, 300)
	}
}

func TestOneWhoIsSentWhereSheNeverGoesWalksIntoSight(t *testing.T) {
	v, asha, ada := distantAsha(t, "09:00", 290, workday...)
	v.until("09:01")
	check := watchFor(v, asha, ada)
	v.feed(throng.Interrupt{Who: asha, Interruption: "interruption.call", Location: "location.far", Minutes: 300})
	v.until("10:40", check)
	want(t, "her place", v.at(asha).X, 300)
}

func TestAPlayerWhoComesFindsHerThere(t *testing.T) {
	v, asha, ada := distantAsha(t, "07:00", 5000, workday...)
	v.feed(throng.Hit{Who: asha, Damage: 30})
	v.until("09:00")
	v.told()
	v.feed(throng.Place{Who: ada, At: throng.Vec3{X: 40}, Teleport: true})
	v.until("09:01")
	want(t, "events", v.told(throng.AppearEvent, throng.BlockEvent, throng.DepartEvent, throng.ActivityEvent), "appear; block work; activity Work work")
	if b, _ := v.Body(asha); b.At != shop || b.Health != 70 || b.Name != "asha" || b.Asleep {
		t.Errorf("she is %+v", b)
	}
}

func TestOneWhoIsKeptAwayFromHerPlacesIsFoundThere(t *testing.T) {
	aside := throng.Vec3{X: -900}
	for name, keep := range map[string]func(throng.ID) []throng.Input{
		"suppressed": func(id throng.ID) []throng.Input {
			return []throng.Input{throng.Place{Who: id, At: aside}, throng.SuppressCommands{Who: id, On: true}}
		},
		"interrupted on the spot": func(id throng.ID) []throng.Input {
			return []throng.Input{throng.Place{Who: id, At: aside}, throng.Interrupt{Who: id, Interruption: "interruption.a"}}
		},
		"sent to a location of another's": func(id throng.ID) []throng.Input {
			return []throng.Input{throng.Interrupt{Who: id, Interruption: "interruption.a", Location: "location.far"}}
		},
	} {
		v, asha, ada := distantAsha(t, "09:00", 5000, workday...)
		v.feed(keep(asha)...)
		v.until("09:10")
		there := v.at(asha)
		want(t, name+": distant, and away", v.routine(asha).Distant && distance(there, shop) > 200, true)
		if err := v.Restore(v.Snapshot()); err != nil {
			t.Fatal(err)
		}
		v.feed(throng.Place{Who: ada, At: there, Teleport: true})
		v.until("09:11")
		want(t, name+": found", !v.routine(asha).Distant && v.at(asha) == there, true)
	}
}

func TestDistantTownsfolkCanBeRemovedAndKilled(t *testing.T) {
	v, asha, _ := distantAsha(t, "09:00", 5000, workday...)
	others := v.settle("asha", "asha")
	v.feed(throng.Remove{Who: asha}, throng.Hit{Who: others[0], By: others[1], Damage: 1000})
	v.until("09:10")
	next := v.settle("asha")[0]
	for id, there := range map[throng.ID]bool{asha: false, others[0]: false, others[1]: true, next: true} {
		_, found := v.Body(id)
		want(t, fmt.Sprint("finding ", id), found, there)
	}
	want(t, "bodies", len(slices.Collect(v.Bodies())), 3)
}

// A player roams among townsfolk and guards, who keep coming and going.
func TestWorkersAndSnapshotsChangeNothing(t *testing.T) {
	c := load(t, testkit.Files{"Guard": guard, "asha": day("asha", `"WalkSpeed": 8,`, workday...), "bo": day("bo", `"Role": "Guard", "WalkSpeed": 20,`, commute...)})
	run := func(workers, restoreEvery int) string {
		config := throng.Config{Workers: workers, WakeRadius: 25, DayLength: 100}
		v := open(t, c, config, "06:00")
		folk, ada, dice := v.settle(slices.Repeat([]string{"asha", "asha", "bo"}, 40)...), v.player(0), rand.New(rand.NewPCG(1, 2))
		story := sha256.New()
		for tick := range 3000 {
			switch who := folk[dice.IntN(len(folk))]; dice.IntN(100) {
			case 0:
				v.feed(throng.Place{Who: ada, At: []throng.Vec3{bed, shop, inn, {X: 290}, {X: 900}}[dice.IntN(5)], Teleport: true})
			case 1, 2:
				v.feed(throng.Hit{Who: who, By: ada, Damage: 1})
			case 3, 4, 5:
				v.feed(throng.Interrupt{Who: who, Interruption: "interruption.a", Resume: new(false)}, throng.WatchTownsperson{Who: who, On: tick%2 == 0})
			}
			if restoreEvery > 0 && tick%restoreEvery == 0 {
				snapshot := v.Snapshot()
				if v = open(t, c, config, "00:00"); v.Restore(snapshot) != nil {
					t.Fatal("cannot restore")
				}
			}
			if err := json.NewEncoder(story).Encode(append([]throng.Event{}, v.Step()...)); err != nil {
				t.Fatal(err)
			}
		}
		want(t, "the population", len(slices.Collect(v.Bodies())), len(folk)+1)
		return fmt.Sprintf("%x %s", story.Sum(nil), v.Hash())
	}
	plain := run(1, 0)
	want(t, "with four workers", run(4, 0), plain)
	want(t, "moved from world to world", run(1, 37), plain)
}

func TestOneWhoLivesOnGroundThatIsNotLoadedStillComesToTown(t *testing.T) {
	c := load(t, testkit.Files{"asha": day("asha", `"WalkSpeed": 9,`, "work Work shop 08:00 17:00", "sleep Sleep far 17:00 08:00")})
	v := open(t, c, throng.Config{WakeRadius: 60, Streamed: true}, "06:00")
	v.feed(throng.FillBlocks{From: throng.Cell{X: -96, Z: -96}, To: throng.Cell{X: 95, Z: 95}})
	if _, err := v.AddPlayer(throng.Player{}); err != nil {
		t.Fatal(err)
	}
	asha := v.settle("asha")[0]
	v.until("08:30")
	want(t, "her place", v.at(asha), throng.Vec3{X: 30})
	want(t, "distant", v.routine(asha).Distant, false)
}
