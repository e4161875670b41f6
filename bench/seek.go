package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"math"
	"math/rand/v2"
	"testing/fstest"
	"time"

	"github.com/throng/throng"
)

// The crowd is that of peer/crowd.cpp.
const (
	seekers     = 10_000
	seekDensity = 0.25
	seekRange   = 2
	seekSpeed   = 1.5
	seekStop    = 0.5
	seekWarmUp  = 30
	seekTicks   = 150
)

// seekerContent has one role, which walks to a stored place and keeps apart from others.
func seekerContent() (*throng.Content, error) {
	role := fmt.Appendf(nil, `{"Type": "Generic", "Appearance": "Seeker", "NameTranslationKey": "seeker", "MaxHealth": 100, "SpawnLockTime": 0,
		"MotionControllerList": [{"Type": "Walk", "MaxWalkSpeed": %v, "Acceleration": 8}], "ApplySeparation": true, "SeparationDistance": %v,
		"Instructions": [{"Sensor": {"Type": "ReadPosition", "Slot": "Goal", "Range": 10000},
			"BodyMotion": {"Type": "Seek", "StopDistance": %v, "SlowDownDistance": 1, "AbortDistance": 10000}}]}`, seekSpeed, seekRange, seekStop)
	files := fstest.MapFS{"Server/NPC/Roles/Seeker.json": {Data: role}}
	return (&throng.Loader{Packs: []string{"seekers"}, Files: map[string]fs.FS{"seekers": files}}).Load()
}

func send(w *throng.World, who throng.ID, to throng.Vec3) error {
	return w.Feed(throng.StorePosition{Who: who, Slot: "Goal", At: to})
}

// addSeekers scatters seekers over a square at the crowd's density, each with a goal in it.
func addSeekers(w *throng.World, count int, corner throng.Vec3) (agents []bareAgent, side float64, err error) {
	dice, side := rand.New(rand.NewPCG(1, 1)), math.Sqrt(float64(count)/seekDensity)
	for range count {
		anywhere := func() float64 { return 1 + dice.Float64()*(side-2) }
		a := bareAgent{corner.X + anywhere(), corner.Z + anywhere(), corner.X + anywhere(), corner.Z + anywhere()}
		id, problem := w.SpawnCreature(throng.Creature{Role: "Seeker", At: throng.Vec3{X: a.x, Z: a.z}})
		agents, err = append(agents, a), cmp.Or(err, problem, send(w, id, throng.Vec3{X: a.goalX, Z: a.goalZ}))
	}
	return agents, side, err
}

func measureSeek(_ string, repeats int) ([]row, error) {
	detour, remove, err := buildCrowd()
	if err != nil {
		return nil, err
	}
	defer remove()
	content, err := seekerContent()
	if err != nil {
		return nil, err
	}
	w, err := content.NewWorld(throng.Config{Seed: 1, Workers: 1})
	if err != nil {
		return nil, err
	}
	agents, side, err := addSeekers(w, seekers, throng.Vec3{})
	if err != nil {
		return nil, err
	}
	bare, start := newBareCrowd(agents, side), w.Snapshot()
	times, err := inTurns(repeats, detour, func() (float64, error) {
		err := w.Restore(start)
		_, warming := ticks(w, seekWarmUp)()
		took, timing := ticks(w, seekTicks)()
		return took / seekers, cmp.Or(err, warming, timing, checkProgress(w, agents))
	}, func() (float64, error) {
		bare.rewind()
		for range seekWarmUp {
			bare.tick()
		}
		start := time.Now()
		for range seekTicks {
			bare.tick()
		}
		return micros(time.Since(start)) / seekTicks / seekers, nil
	})
	if err != nil {
		return nil, err
	}
	return []row{
		{"Seek and separation: a whole tick, for each NPC", each("", times[1]), each("DetourCrowd, ", times[0]), ratio(times[0], times[1]), -5, "× faster"},
		{"The same", each("", times[1]), each("a bare loop, ", times[2]), ratio(times[1], times[2]), 3, "×"},
	}, nil
}

// checkProgress fails unless nine in ten have come half as far toward their goals as their speed allows.
func checkProgress(w *throng.World, agents []bareAgent) error {
	const half = seekSpeed * (seekWarmUp + seekTicks) / ticksASecond / 2
	i, moving := 0, 0
	for b := range w.Bodies() {
		a := agents[i]
		if i++; math.Hypot(a.goalX-a.x, a.goalZ-a.z)-math.Hypot(a.goalX-b.At.X, a.goalZ-b.At.Z) > half {
			moving++
		}
	}
	if moving < len(agents)*9/10 {
		return fmt.Errorf("only %d of %d seekers got on", moving, len(agents))
	}
	return nil
}
