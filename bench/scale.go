package main

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/throng/throng"
)

const (
	largeHerd    = 100_000
	detailRadius = 64
	sleepers     = 1_000_000
	// Worlds take turns of this many ticks: enough for the small one to have the processor's cache to itself.
	turnTicks   = 15
	turnsARound = 4
)

func measureScale(base string, repeats int) ([]row, error) {
	content, err := (&throng.Loader{Bases: []string{base}}).Load()
	if err != nil {
		return nil, err
	}
	// A first herd has the roles compiled, so that neither heap holds them.
	if _, err := newHerd(content, throng.Config{}, 10); err != nil {
		return nil, err
	}
	var works []work
	var heaps []float64
	for _, size := range []int{herdSize, largeHerd} {
		before := liveHeap()
		w, err := newHerd(content, throng.Config{Workers: 1}, size)
		if err != nil {
			return nil, err
		}
		works, heaps = append(works, ticks(w, turnTicks)), append(heaps, (liveHeap()-before)/1e6)
	}
	times, err := inTurns(repeats*turnsARound, works...)
	if err != nil {
		return nil, err
	}
	return []row{
		{"A herd of 100,000: a tick", inMillis("", times[1]), inMillis("of 10,000, ", times[0]), ratio(times[1], times[0]), 13, "×"},
		{"A herd of 100,000: live heap", fmt.Sprintf("%.1f MB", heaps[1]), fmt.Sprintf("of 10,000, %.1f MB", heaps[0]), heaps[1] / heaps[0], 10, "×"},
	}, nil
}

func measureWorkers(base string, repeats int) ([]row, error) {
	content, err := (&throng.Loader{Bases: []string{base}}).Load()
	if err != nil {
		return nil, err
	}
	one, errOne := newHerd(content, throng.Config{Workers: 1}, herdSize)
	two, errTwo := newHerd(content, throng.Config{Workers: 2}, herdSize)
	if err := cmp.Or(errOne, errTwo); err != nil {
		return nil, err
	}
	times, err := inTurns(2*repeats*turnsARound, ticks(one, turnTicks), ticks(two, turnTicks))
	if err != nil {
		return nil, err
	}
	if one.Hash() != two.Hash() {
		return nil, errors.New("two workers gave another hash than one")
	}
	return []row{{"The herd on two workers, to the same hash", inMillis("", times[1]), inMillis("on one, ", times[0]), ratio(times[0], times[1]), -1.6, "× faster"}}, nil
}

// newWatchedHerd returns a herd with a player in its middle, who keeps all of it awake, and some more who are beyond the wake radius.
func newWatchedHerd(content *throng.Content, config throng.Config, beyond int) (*throng.World, error) {
	side := herdSide(herdSize)
	config.Seed, config.Workers, config.WakeRadius = 1, 1, side
	w, err := content.NewWorld(config)
	if err != nil {
		return nil, err
	}
	_, err = w.AddPlayer(throng.Player{Name: "ada", At: throng.Vec3{X: side / 2, Z: side / 2}, Health: 1e9})
	if err := cmp.Or(err, addHerd(w, herdSize, throng.Vec3{}), addHerd(w, beyond, throng.Vec3{X: 1.6 * side, Z: -herdSide(beyond) / 2})); err != nil {
		return nil, err
	}
	if _, err := ticks(w, firstSecond*ticksASecond)(); err != nil {
		return nil, err
	}
	asleep := 0
	for b := range w.Bodies() {
		if b.Asleep {
			asleep++
		}
	}
	if asleep != beyond {
		return nil, fmt.Errorf("%d sleep, and not %d", asleep, beyond)
	}
	return w, nil
}

func measureSleep(base string, repeats int) ([]row, error) {
	content, err := (&throng.Loader{Bases: []string{base}}).Load()
	if err != nil {
		return nil, err
	}
	alone, errAlone := newWatchedHerd(content, throng.Config{}, 0)
	crowded, errCrowded := newWatchedHerd(content, throng.Config{}, sleepers)
	coarse, errCoarse := newWatchedHerd(content, throng.Config{DetailRadius: detailRadius}, 0)
	if err := cmp.Or(errAlone, errCrowded, errCoarse); err != nil {
		return nil, err
	}
	times, err := inTurns(repeats*turnsARound, ticks(alone, turnTicks), ticks(crowded, turnTicks), ticks(coarse, turnTicks))
	if err != nil {
		return nil, err
	}
	return []row{
		{"The herd beside a million asleep: a tick", inMillis("", times[1]), inMillis("alone, ", times[0]), ratio(times[1], times[0]), 1.2, "×"},
		{"The herd with a detail radius of 64: a tick", inMillis("", times[2]), inMillis("without, ", times[0]), ratio(times[0], times[2]), 0, "× faster"},
	}, nil
}
