package main

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"testing/fstest"
	"time"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/lab/replay"
	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/packs"
)

const (
	// recordedSeconds are as many as lie between two snapshots, twice.
	recordedSeconds = 60
	herdScenario    = `{"NPCs": [
		{"Name": "wolf", "Role": "Wolf_Black", "At": [0, 0, 0], "Count": 1000, "Spread": 564, "Health": 1000000},
		{"Name": "sheep", "Role": "Sheep", "At": [0, 0, 0], "Count": 9000, "Spread": 564, "Health": 1000000}]}`
)

var theDemo = content.Options{Packs: []content.Source{{Place: "demo", Files: packs.Valley()}}}

// recordRun records a scenario into a file. It returns the microseconds of a tick, and what recording adds to each.
func recordRun(o content.Options, name string, seconds float64, path string) (tick, recording float64, err error) {
	c, err := content.Open(o)
	if err != nil {
		return 0, 0, err
	}
	list := c.Scenarios()
	s, err := scenario.Load(c, list[slices.IndexFunc(list, func(e pack.Entry) bool { return e.ID == name })])
	if err != nil {
		return 0, 0, err
	}
	file, err := os.Create(path)
	if err != nil {
		return 0, 0, err
	}
	var recorder *replay.Recorder
	var last time.Time
	count := seconds * ticksASecond
	_, err = s.Run(context.Background(), scenario.Options{Workers: 1, Duration: &seconds, OnStart: func(w *engine.World) (_ func([]world.Event) error, err error) {
		recorder, err = replay.Record(w, file, replay.Origin{Scenario: name})
		last = time.Now()
		return func(events []world.Event) error {
			start := time.Now()
			tick += micros(start.Sub(last)) / count
			err := recorder.See(events)
			last = time.Now()
			recording += micros(last.Sub(start)) / count
			return err
		}, err
	}})
	if err == nil {
		err = recorder.Close()
	}
	return tick, recording, cmp.Or(err, file.Close())
}

func measureRecording(base string, repeats int) (rows []row, err error) {
	folder, err := os.MkdirTemp("", "throng-bench")
	if err != nil {
		return nil, err
	}
	defer func() { err = cmp.Or(err, os.RemoveAll(folder)) }()
	herd := content.Options{Bases: []content.Source{{Place: base}},
		Packs: []content.Source{{Place: "herd", Files: fstest.MapFS{"Scenarios/Herd.json": {Data: []byte(herdScenario)}}}}}
	for _, run := range []struct {
		what, scenario string
		content        content.Options
		seconds        float64
	}{{"the herd", "Herd", herd, recordedSeconds}, {"the demo", "Demo", theDemo, 10 * recordedSeconds}} {
		ticks, costs := make([]float64, repeats), make([]float64, repeats)
		for i := range repeats {
			if ticks[i], costs[i], err = recordRun(run.content, run.scenario, run.seconds, filepath.Join(folder, "run.rec")); err != nil {
				return nil, err
			}
		}
		rows = append(rows, row{"Recording " + run.what + ", for each tick", each("", costs), each("the tick, ", ticks), 100 * ratio(costs, ticks), 5, "%"})
	}
	return rows, nil
}
