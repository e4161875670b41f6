package throng_test

import (
	"bytes"
	"io/fs"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/throng/throng"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/packs"
)

func loadPack(t *testing.T, files fs.FS) *throng.Content {
	t.Helper()
	c, err := (&throng.Loader{Packs: []string{"pack"}, Files: map[string]fs.FS{"pack": files}}).Load()
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func ok[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// valley is the demo's map with all three kinds of mind, none of whom can die, and a player who leaps about.
type valley struct {
	*throng.World
	ada throng.ID
}

func newValley(c *throng.Content, config throng.Config) valley {
	config.Map, config.DayLength = "Valley", 600
	w := ok(c.NewWorld(config))
	var folk []throng.Townsperson
	for _, id := range c.Schedules() {
		folk = append(folk, throng.Townsperson{Schedule: id, Health: 1e9})
	}
	ok(w.SpawnTownsfolk(folk...))
	for i := range 80 {
		ok(w.SpawnCreature(throng.Creature{Role: []string{"Sheep", "Wolf"}[i%8/7], At: throng.Vec3{X: 30 + float64(i%10*3), Z: 15 + float64(i/10*3)}, Health: 1e9}))
	}
	for i := range 6 {
		ok(w.SpawnMonster(throng.Monster{Monster: "orchard_boar", At: throng.Vec3{X: 70 + float64(i*8), Z: 143}, Health: 1e9}))
	}
	return valley{w, ok(w.AddPlayer(throng.Player{Name: "ada", Health: 1e9}))}
}

// play has the player's leaps follow from the tick, so that a restored world gets the same.
func (v valley) play(t *testing.T, ticks int) (kinds map[throng.EventKind]int) {
	t.Helper()
	kinds = map[throng.EventKind]int{}
	for range ticks {
		if v.Tick()%90 == 0 {
			dice := rand.New(rand.NewPCG(uint64(v.Tick()), 4))
			to := []throng.Vec3{{X: 45, Z: 25}, {X: 70, Z: 85}, {X: 90, Z: 140}, {X: 900}}[dice.IntN(4)]
			if err := v.Feed(throng.Place{Who: v.ada, At: to, Teleport: true}); err != nil {
				t.Fatal(err)
			}
		}
		for _, e := range v.Step() {
			kinds[e.Kind]++
		}
	}
	if kinds[throng.FaultEvent] > 0 {
		t.Fatal("a mind failed")
	}
	return kinds
}

var coarse = throng.Config{Seed: 1, WakeRadius: 60, DetailRadius: 12}

// The hash is the same on every machine. A change of behaviour changes the hash: pin the new one.
func TestThePinnedHashOfTheValley(t *testing.T) {
	const want = "92bf91cec3fe6ea5"
	c := loadPack(t, packs.Valley())
	for _, workers := range []int{1, 3} {
		config := coarse
		config.Workers = workers
		v := newValley(c, config)
		kinds := v.play(t, 1800)
		for _, kind := range []throng.EventKind{throng.DamageEvent, throng.TelegraphEvent, throng.DoorEvent, throng.ArriveEvent, throng.VanishEvent} {
			if kinds[kind] == 0 {
				t.Errorf("the run has no %s event, so it proves too little", kind)
			}
		}
		if v.Hash() != want {
			t.Errorf("the hash is %s, want %s", v.Hash(), want)
		}
	}
}

func TestASnapshotKeepsEveryNPCsRate(t *testing.T) {
	c := loadPack(t, packs.Valley())
	v, restored := newValley(c, coarse), newValley(c, throng.Config{Workers: 3})
	restored.ada = v.ada
	for _, ticks := range []int{0, 93, 101, 170, 55} {
		v.play(t, ticks)
		if err := restored.Restore(v.Snapshot()); err != nil {
			t.Fatal(err)
		}
		v.play(t, 120)
		if restored.play(t, 120); restored.Hash() != v.Hash() {
			t.Fatalf("a world restored at tick %d went another way", v.Tick()-120)
		}
	}
}

func TestGuarantee4ThePopulationIsConserved(t *testing.T) {
	c := loadPack(t, packs.Valley())
	v := newValley(c, coarse)
	census := func() (names map[throng.ID]string, asleep int) {
		names = map[throng.ID]string{}
		for b := range v.Bodies() {
			if _, twice := names[b.ID]; twice {
				t.Fatalf("tick %d: two have the id of %s", v.Tick(), b.Name)
			}
			if names[b.ID] = b.Name; b.Asleep {
				asleep++
			}
		}
		return names, asleep
	}
	want, _ := census()
	sleepers := map[int]bool{}
	for round := range 60 {
		if kinds := v.play(t, 37); round > 0 && kinds[throng.SpawnEvent]+kinds[throng.DespawnEvent] > 0 {
			t.Fatalf("tick %d: someone came or went", v.Tick())
		}
		if round%5 == 0 {
			snapshot := v.Snapshot()
			v.World = ok(c.NewWorld(throng.Config{}))
			for range 2 {
				ok(0, v.Restore(snapshot))
			}
		}
		got, asleep := census()
		if sleepers[asleep] = true; !maps.Equal(got, want) {
			t.Fatalf("tick %d: there are %d, and there were %d", v.Tick(), len(got), len(want))
		}
	}
	if len(sleepers) < 4 {
		t.Errorf("too few fell asleep and woke: %v", sleepers)
	}
	var saved bytes.Buffer
	ok(0, v.SaveSchedules(&saved))
	for range 2 {
		ok(v.LoadSchedules(bytes.NewReader(saved.Bytes())))
	}
	if got, _ := census(); !slices.Equal(slices.Sorted(maps.Values(got)), slices.Sorted(maps.Values(want))) {
		t.Errorf("loading the townsfolk twice leaves %d, and there were %d", len(got), len(want))
	}
}

func TestTimersAreCaughtUpOnWaking(t *testing.T) {
	logs := func(sensor, message string) string {
		return `{"Continue": true, "Sensor": ` + sensor + `, "Actions": [{"Type": "Log", "Once": true, "Message": "` + message + `"}]},`
	}
	c := loadPack(t, testkit.Files{"Napper": testkit.Role(`"Instructions": [
		{"Continue": true, "Sensor": {"Type": "Any", "Once": true}, "Actions": [
			{"Type": "TimerStart", "Name": "T", "StartValueRange": [20, 20]}, {"Type": "SetAlarm", "Name": "A", "DurationRange": ["PT20M", "PT20M"]}]},` +
		logs(`{"Type": "Timer", "Name": "T", "State": "Stopped"}`, "timer") + logs(`{"Type": "Alarm", "Name": "A", "State": "Passed"}`, "alarm") + `
		{"Continue": true, "ActionsBlocking": true, "Actions": [{"Type": "Timeout", "Delay": [20, 20], "Action": {"Type": "Log", "Message": "timeout"}}]},
		{"BodyMotion": {"Type": "Sequence", "Looped": false, "Motions": [
			{"Type": "Timer", "Time": [20, 20], "Motion": {"Type": "Nothing"}}, {"Type": "Wander"}]}}]`)}.FS())
	for _, tt := range []struct {
		rule   string
		config throng.Config
		rings  int64 // the tick, to within a turn
	}{
		{"at full rate they ring on time", throng.Config{}, 600},
		{"and with few turns too", throng.Config{DetailRadius: 5}, 600},
		{"a sleeper hears them as it wakes", throng.Config{WakeRadius: 30}, 900},
	} {
		w := ok(c.NewWorld(tt.config))
		ada, npc := ok(w.AddPlayer(throng.Player{})), ok(w.SpawnCreature(throng.Creature{Role: "Napper"}))
		rang := map[string]int64{}
		for tick := range int64(960) {
			if x, leaps := map[int64]float64{30: 500, 900: 0}[tick]; leaps {
				ok(0, w.Feed(throng.Place{Who: ada, At: throng.Vec3{X: x}}))
			}
			for _, e := range w.Step() {
				if e.Kind == throng.LogEvent {
					rang[e.Text] = tick
				}
			}
			if b, _ := w.Body(npc); b.Facing.Z != -1 && rang["motion"] == 0 {
				rang["motion"] = tick
			}
		}
		for _, what := range []string{"timer", "alarm", "timeout", "motion"} {
			if late := rang[what] - tt.rings; late < -1 || late > 16 {
				t.Errorf("%s: the %s ran out in tick %d", tt.rule, what, rang[what])
			}
		}
	}
}
