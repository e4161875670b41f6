package town_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng"
	"github.com/throng/throng/internal/testkit"
)

const idlers = `{"Npcs": [
	{"NpcId": "npc.beggar", "Spots": [{"At": [4, 0, 20], "Pause": 20, "Facing": "East", "Animation": "Beg"}, {"LocationId": "location.green", "Facing": "West"}]},
	{"NpcId": "npc.watchman", "Loop": [[0, 0, 0], [12, 0, 0], [12, 0, 12], [0, 0, 12]]}]}`

func idle(t *testing.T, config throng.Config, time string) (v *village, beggar, watchman throng.ID) {
	v = open(t, load(t, testkit.Files{"Schedules/Idlers.json": idlers}), config, time)
	ids := v.settle("beggar", "watchman")
	return v, ids[0], ids[1]
}

func (v *village) play(ticks int) {
	for range ticks {
		v.step()
	}
}

func TestAnIdlerPausesAtEachSpotInTurn(t *testing.T) {
	v, beggar, _ := idle(t, throng.Config{}, "00:00")
	ticks := map[string]int{}
	for range 30 * 1440 / 10 {
		v.step()
		if b, _ := v.Body(beggar); v.routine(beggar).Step != "" && math.Abs(b.Facing.X) > 0.99 {
			ticks[fmt.Sprintf("%v %+.0f %s", b.At, b.Facing.X, v.routine(beggar).Animation)]++
		}
	}
	// In 144 s it goes round three times, and a little.
	if begs, rests := ticks["{4 0 20} +1 Beg"]/30, ticks["{0 0 30} -1 "]/30; len(ticks) != 2 || begs < 60 || begs > 66 || rests < 29 || rests > 33 {
		t.Errorf("it stood for these ticks: %v", ticks)
	}
	v.events = slices.DeleteFunc(v.events, func(e throng.Event) bool { return e.Who != beggar })
	want(t, "events", v.told("block", "depart", "arrive", "activity"),
		"block stroll; arrive stroll"+strings.Repeat("; activity Idle Beg stroll; activity Idle stroll", 3)+"; activity Idle Beg stroll")
}

func TestALoopIsWalkedAtAnyDayLength(t *testing.T) {
	for _, dayLength := range []float64{1, 30, 50, 120, 1440, 86400} {
		v, _, watchman := idle(t, throng.Config{DayLength: dayLength}, "23:50")
		v.play(30)
		corners, nearest := []throng.Vec3{{}, {X: 12}, {X: 12, Z: 12}, {Z: 12}}, []float64{9, 9, 9, 9}
		was, slowest, fastest := v.at(watchman), math.Inf(1), 0.0
		for range 30 * 130 / 10 {
			v.play(10)
			at := v.at(watchman)
			for i, corner := range corners {
				nearest[i] = min(nearest[i], distance(at, corner))
			}
			if slowest, fastest = min(slowest, 3*distance(at, was)), max(fastest, 3*distance(at, was)); min(at.X, at.Z, 12-at.X, 12-at.Z) > 0.6 {
				t.Fatalf("with a day of %v s it cuts across, at %v", dayLength, at)
			}
			was = at
		}
		if slices.Max(nearest) > 0.6 || slowest < 0.55*fastest || fastest > 1.41 || fastest < 0.7 || !v.routine(watchman).Arrived {
			t.Errorf("with a day of %v s it misses the corners by %.2f, at %.2f to %.2f blocks a second", dayLength, nearest, slowest, fastest)
		}
	}
}

func TestAStrollIsTheSameEveryDayAndAfterAJump(t *testing.T) {
	config := throng.Config{DayLength: 200}
	v, beggar, watchman := idle(t, config, "10:00")
	v.play(30 * 200)
	first := [2]throng.Vec3{v.at(beggar), v.at(watchman)}
	v.play(30 * 200)
	if distance(first[0], v.at(beggar)) > 0.01 || distance(first[1], v.at(watchman)) > 0.01 {
		t.Errorf("they drift from %v to %v and %v", first, v.at(beggar), v.at(watchman))
	}
	v.jump("03:17")
	fresh, _, other := idle(t, config, "03:17")
	v.play(30 * 40)
	if fresh.play(30 * 40); distance(v.at(watchman), fresh.at(other)) > 0.3 {
		t.Errorf("after a jump it is at %v, and not at %v", v.at(watchman), fresh.at(other))
	}
}

func TestNearFarAndLoadedStrollersAgree(t *testing.T) {
	near, beggar, watchman := idle(t, throng.Config{}, "09:00")
	far, _, _ := idle(t, throng.Config{WakeRadius: 30}, "09:00")
	far.player(5000)
	near.play(317)
	far.play(317)
	var save strings.Builder
	if err := near.Save(&save); err != nil {
		t.Fatal(err)
	}
	loaded, _, err := load(t, testkit.Files{"Schedules/Idlers.json": idlers}).LoadWorld(strings.NewReader(save.String()), throng.LoadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	spots := map[throng.Vec3]bool{}
	for range 30 * 60 {
		near.step()
		far.step()
		loaded.Step()
		for _, id := range []throng.ID{beggar, watchman} {
			a, b := near.routine(id), far.routine(id)
			if spots[a.Spot] = true; a.Destination != b.Destination || a.Spot != b.Spot || !b.Distant || far.at(id) != b.Spot {
				t.Fatalf("near: %+v\nfar:  %+v", a, b)
			}
		}
	}
	want(t, "spots", len(spots), 6)
	want(t, "the hash after a load", loaded.Hash(), near.Hash())
}

func TestAStrollGoesOnAfterAnInterruption(t *testing.T) {
	v, _, watchman := idle(t, throng.Config{}, "09:00")
	undisturbed, _, _ := idle(t, throng.Config{}, "09:00")
	v.feed(throng.Interrupt{Who: watchman, Interruption: "interruption.chat", Minutes: 15})
	v.play(30)
	stood := v.at(watchman)
	v.play(30 * 13)
	want(t, "where it stands meanwhile", v.at(watchman), stood)
	v.play(30 * 46)
	if undisturbed.play(30 * 60); distance(v.at(watchman), undisturbed.at(watchman)) > 0.3 {
		t.Errorf("it is at %v, and not at %v", v.at(watchman), undisturbed.at(watchman))
	}
}

func TestABlockStrollsAndLeavesInTime(t *testing.T) {
	for _, end := range []string{"09:00", "09:20", "09:40", "10:00"} {
		v := open(t, load(t, testkit.Files{
			"Locations/Park.json": `{"Locations": [{"LocationId": "location.park", "Loop": [[-5, 0, 0], {"At": [-45, 0, 0], "Pause": 2, "Animation": "Sniff"}, [-45, 0, 9]]}]}`,
			"asha":                day("asha", "", "walk Idle park 07:00 "+end, "work Work shop "+end+" 17:00", "sleep Sleep bed 17:00 07:00"),
		}), throng.Config{}, "06:30")
		asha := v.settle("asha")[0]
		v.until("07:00")
		v.events = nil
		v.until(end)
		if told := v.told("depart", "arrive", "activity"); !strings.HasPrefix(told, "activity Idle Sniff walk; ") || !strings.HasSuffix(told, "depart work; arrive work; activity Work work") {
			t.Errorf("until %s: %s", end, told)
		}
		want(t, "where it is at "+end, v.at(asha), shop)
	}
}
