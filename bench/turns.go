package main

import (
	"fmt"
	"runtime"
	"time"

	"github.com/throng/throng"
)

const ticksASecond = 30

func micros(d time.Duration) float64 { return float64(d.Nanoseconds()) / 1000 }

func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// work does some of what is measured, and returns the microseconds of one piece of it.
type work func() (float64, error)

// inTurns runs each work once in every round, so that all meet the same noise. It returns the times by work.
func inTurns(rounds int, works ...work) ([][]float64, error) {
	times := make([][]float64, len(works))
	for range rounds {
		for i, work := range works {
			took, err := work()
			if err != nil {
				return nil, err
			}
			times[i] = append(times[i], took)
		}
	}
	return times, nil
}

// ratio returns the median, over the rounds, of one time divided by another.
func ratio(a, b []float64) float64 {
	ratios := make([]float64, len(a))
	for i := range a {
		ratios[i] = a[i] / b[i]
	}
	return median(ratios)
}

// step times one tick. A fault or a death would change the work, and fails it.
func step(w *throng.World) (float64, []throng.Event, error) {
	start := time.Now()
	events := w.Step()
	took := micros(time.Since(start))
	for i := range events {
		if e := &events[i]; e.Kind == throng.FaultEvent || e.Kind == throng.DeathEvent {
			return 0, nil, fmt.Errorf("there was a %s: %s", e.Kind, e.Text)
		}
	}
	return took, events, nil
}

// ticks is the work of some ticks, of which it gives the mean.
func ticks(w *throng.World, count int) work {
	return func() (mean float64, err error) {
		for range count {
			took, _, err := step(w)
			if err != nil {
				return 0, err
			}
			mean += took / float64(count)
		}
		return mean, nil
	}
}

func each(what string, times []float64) string {
	return fmt.Sprintf("%s%.3f µs", what, median(times))
}

func inMillis(what string, times []float64) string {
	return fmt.Sprintf("%s%.1f ms", what, median(times)/1000)
}
