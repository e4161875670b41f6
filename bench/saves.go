package main

import (
	"bytes"
	"fmt"
	"runtime"
	"time"

	"github.com/throng/throng"
)

// linear is how many times the cost may grow with ten times the NPCs. The small world fits the processor's cache, and the large one does not.
const linear = 13

func measureSaves(base string, repeats int) ([]row, error) {
	content, err := (&throng.Loader{Bases: []string{base}}).Load()
	if err != nil {
		return nil, err
	}
	var works []work
	var files [2]bytes.Buffer
	for i, size := range []int{herdSize, largeHerd} {
		w, err := newHerd(content, throng.Config{}, size)
		if err != nil {
			return nil, err
		}
		works = append(works, timed(func() error { files[i].Reset(); return w.Save(&files[i]) }), timed(func() error {
			_, _, err := content.LoadWorld(bytes.NewReader(files[i].Bytes()), throng.LoadOptions{})
			return err
		}))
	}
	times, err := inTurns(repeats, works...)
	if err != nil {
		return nil, err
	}
	small, large := float64(files[0].Len())/1e6, float64(files[1].Len())/1e6
	return []row{
		{"Saving a herd of 100,000", inMillis("", times[2]), inMillis("of 10,000, ", times[0]), ratio(times[2], times[0]), linear, "×"},
		{"The size of that save", fmt.Sprintf("%.1f MB", large), fmt.Sprintf("of 10,000, %.2f MB", small), large / small, 10.5, "×"},
		{"Loading it", inMillis("", times[3]), inMillis("of 10,000, ", times[1]), ratio(times[3], times[1]), 0, "×"},
	}, nil
}

// timed is the work of one call, which inherits no garbage.
func timed(do func() error) work {
	return func() (float64, error) {
		runtime.GC()
		start := time.Now()
		err := do()
		return micros(time.Since(start)), err
	}
}
