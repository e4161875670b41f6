package main

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/throng/throng"
	"github.com/throng/throng/internal/geom"
)

const (
	askers     = 5_000
	longWay    = 200 // blocks, as the crow flies
	piled      = 2_000
	burstTicks = 10 * ticksASecond
)

func measureBursts(base string, repeats int) ([]row, error) {
	rush, err := measureRush(repeats)
	if err != nil {
		return nil, err
	}
	pile, err := measurePile(base, repeats)
	return append(rush, pile...), err
}

// burst plays the same ticks some times over, from a snapshot: a calm second, a change, and what follows. Each tick
// counts with its median time, so that a pause of the machine is not taken for a slow tick. It returns those in order.
func burst(w *throng.World, repeats int, change func() error) ([]float64, error) {
	start, times := w.Snapshot(), make([][]float64, ticksASecond+burstTicks)
	for range repeats {
		err := w.Restore(start)
		for i := range times {
			if i == ticksASecond {
				err = cmp.Or(err, change())
			}
			took, _, problem := step(w)
			if err := cmp.Or(err, problem); err != nil {
				return nil, err
			}
			times[i] = append(times[i], took)
		}
	}
	medians := make([]float64, len(times))
	for i := range times {
		medians[i] = median(times[i])
	}
	return medians, nil
}

func burstRows(what string, times []float64) []row {
	worst, calm := []float64{slices.Max(times)}, times[:ticksASecond]
	return []row{
		{what + ": the worst tick", inMillis("", worst), inMillis("the median tick, ", times), worst[0] / median(times), 3, "×"},
		{"The same", inMillis("", worst), inMillis("the median of the second before, ", calm), worst[0] / median(calm), 0, "×"},
	}
}

// measureRush has seekers on the hills, who stroll to places nearby, all sent far off in one tick.
func measureRush(repeats int) ([]row, error) {
	content, err := seekerContent()
	if err != nil {
		return nil, err
	}
	w, err := content.NewWorld(throng.Config{Seed: 1, Workers: 1})
	if err != nil {
		return nil, err
	}
	land, err := putHills(w, 1)
	dice := rand.New(rand.NewPCG(3, 3))
	place := func(x, z float64) throng.Vec3 {
		return throng.Vec3(land.Top(geom.Vec3{X: math.Floor(x) + 0.5, Z: math.Floor(z) + 0.5}))
	}
	anywhere := func() throng.Vec3 { return place(12+dice.Float64()*(landSide-24), 12+dice.Float64()*(landSide-24)) }
	var far []throng.Input
	for range askers {
		at, goal := anywhere(), anywhere()
		for math.Hypot(goal.X-at.X, goal.Z-at.Z) < longWay {
			goal = anywhere()
		}
		id, problem := w.SpawnCreature(throng.Creature{Role: "Seeker", At: at})
		sin, cos := math.Sincos(dice.Float64() * 2 * math.Pi)
		err = cmp.Or(err, problem, send(w, id, place(at.X+10*cos, at.Z+10*sin)))
		far = append(far, throng.StorePosition{Who: id, Slot: "Goal", At: goal})
	}
	w.PrepareNavigation()
	if _, problem := ticks(w, 2*ticksASecond)(); cmp.Or(err, problem) != nil {
		return nil, cmp.Or(err, problem)
	}
	times, err := burst(w, repeats, func() error { return w.Feed(far...) })
	before, walking := slices.Collect(w.Bodies()), 0
	if _, problem := ticks(w, ticksASecond)(); cmp.Or(err, problem) != nil {
		return nil, cmp.Or(err, problem)
	}
	for i, b := range slices.Collect(w.Bodies()) {
		if geom.Vec3(b.At).Dist(geom.Vec3(before[i].At)) > seekSpeed/4 {
			walking++
		}
	}
	fmt.Printf("The rush: after %d seconds, %d of %d walk\n", burstTicks/ticksASecond, walking, askers)
	return burstRows("5,000 ask for a long path at once", times), nil
}

// measurePile has a part of the herd put on one spot.
func measurePile(base string, repeats int) ([]row, error) {
	content, err := (&throng.Loader{Bases: []string{base}}).Load()
	if err != nil {
		return nil, err
	}
	w, err := newHerd(content, throng.Config{Workers: 1}, herdSize)
	if err != nil {
		return nil, err
	}
	var moves []throng.Input
	for _, b := range slices.Collect(w.Bodies())[:piled] {
		moves = append(moves, throng.Place{Who: b.ID, At: throng.Vec3{X: herdSide(herdSize) / 2, Z: herdSide(herdSize) / 2}})
	}
	times, err := burst(w, repeats, func() error { return w.Feed(moves...) })
	if err != nil {
		return nil, err
	}
	return burstRows("2,000 of the herd stand on one spot", times), nil
}
