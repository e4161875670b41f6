package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/throng/throng/internal/world/terrain"
	"github.com/throng/throng/internal/world/terrain/movingai"
)

// npmEvery thins the queries for the slow peer. They are ordered by length, so the sample is even.
const npmEvery = 40

// flatMap is a Moving AI map with what was measured on it.
type flatMap struct {
	course
	name                         string
	walls                        [][]bool
	star, npm, smoothed, editing race
}

func readFlatMap(file string) (*flatMap, error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	scenario, err := os.ReadFile(file + ".scen")
	if err != nil {
		return nil, err
	}
	m := &flatMap{name: strings.TrimSuffix(filepath.Base(file), ".map")}
	m.walker = terrain.Walker{Radius: 0.4, Height: 1.8}
	if m.land, err = movingai.ReadMap(string(text)); err != nil {
		return nil, err
	}
	queries, err := movingai.ReadQueries(string(scenario))
	if err != nil || len(queries) == 0 {
		return nil, cmp.Or(err, errors.New("it has no queries"))
	}
	for _, q := range queries {
		m.trips = append(m.trips, newTrip(q.From.Cell(), q.To.Cell(), q.Optimal))
	}
	// The peers read the rows themselves, so that they share no mistake with Throng.
	const headerWords = 7
	for _, line := range strings.Fields(string(text))[headerWords:] {
		walls := make([]bool, len(line))
		for x := range walls {
			walls[x] = line[x] != '.' && line[x] != 'G'
		}
		m.walls = append(m.walls, walls)
	}
	return m, nil
}

func (m *flatMap) shortest(t *trip) error {
	r := m.measure(t)
	return cmp.Or(t.found(r), t.expect("Throng", r.Length))
}

func (m *flatMap) run(npmFolder string, repeats int) error {
	peer := newGridStar(m.walls)
	var sample []trip
	for i := min(npmEvery, len(m.trips)) / 2; i < len(m.trips); i += npmEvery {
		sample = append(sample, m.trips[i])
	}
	for range repeats {
		preparing := m.prepare()
		ours, oursErr := timeTrips(m.trips, m.shortest)
		if oursErr != nil {
			return oursErr
		}
		star, starErr := timeTrips(m.trips, func(t *trip) error { return t.expect("A*", peer.search(t.from, t.to)) })
		smoothed, smoothErr := timeTrips(m.trips, m.smooth)
		sampled, sampleErr := timeTrips(sample, m.shortest)
		npm, npmErr := timePathfinding(npmFolder, m.walls, sample)
		editing, editErr := m.timeEdits()
		if err := cmp.Or(starErr, smoothErr, sampleErr, npmErr, editErr); err != nil {
			return err
		}
		m.star.add(ours, star)
		m.smoothed.add(smoothed, star)
		m.npm.add(sampled, npm)
		m.editing.add(editing, preparing)
	}
	return nil
}

// measurePaths times every query of the Moving AI maps, and fails unless each way is the shortest.
func measurePaths(folder string, repeats int) (rows []row, err error) {
	files, err := filepath.Glob(filepath.Join(folder, "*.map"))
	if err != nil || len(files) == 0 {
		return nil, cmp.Or(err, errors.New("name the Moving AI maps with -maps, or set THRONG_SHARED"))
	}
	npmFolder, err := installPackage("pathfinding@0.4.18")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(npmFolder)) }()
	var all []*flatMap
	for _, file := range files {
		m, err := readFlatMap(file)
		if err == nil {
			err = m.run(npmFolder, repeats)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		m.land, m.chart = nil, nil // so as not to weigh on the next map's collections
		all = append(all, m)
	}
	return pathRows(all), nil
}

func pathRows(all []*flatMap) (rows []row) {
	var star, npm, smoothed []*race
	for _, m := range all {
		rows = append(rows, m.star.row(fmt.Sprintf("A path on %s, %d queries", m.name, len(m.trips)), "A*", 1))
		star, npm, smoothed = append(star, &m.star), append(npm, &m.npm), append(smoothed, &m.smoothed)
	}
	slowest := slices.MinFunc(all, func(a, b *flatMap) int { return cmp.Compare(a.npm.speedup(), b.npm.speedup()) })
	rows = append(rows,
		geometricMean(star).row("A path, geometric mean of the maps", "A*", 30),
		geometricMean(smoothed).row("The same with smoothing", "A* without", 0),
		geometricMean(npm).row(fmt.Sprintf("Every %dth query, geometric mean", npmEvery), "pathfinding", 100),
		slowest.npm.row("The same on the worst map, "+slowest.name, "pathfinding", 1))
	for _, m := range all {
		rows = append(rows, preparationRow(m.name, &m.editing, &m.star))
	}
	worst := slices.MinFunc(all, func(a, b *flatMap) int { return cmp.Compare(a.editing.speedup(), b.editing.speedup()) })
	return append(rows, editRow("An edit and a path on the worst map, "+worst.name, &worst.editing))
}

// preparationRow counts the preparation in queries of the peer.
func preparationRow(name string, editing, star *race) row {
	preparing, query := median(editing.theirs), median(star.theirs)
	return row{"Preparing " + name, duration(preparing), "one query of A*, " + duration(query), preparing / query, 0, " queries"}
}

// geometricMean joins races repeat by repeat.
func geometricMean(races []*race) *race {
	mean, root := new(race), 1/float64(len(races))
	for i := range races[0].ours {
		ours, theirs := 1.0, 1.0
		for _, r := range races {
			ours, theirs = ours*r.ours[i], theirs*r.theirs[i]
		}
		mean.add(math.Pow(ours, root), math.Pow(theirs, root))
	}
	return mean
}
