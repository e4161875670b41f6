package main

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/throng/throng/internal/world/terrain"
)

const hillTrips = 300

// measureHills times queries on a map with heights, floors, one-way drops and roads.
func measureHills(_ string, repeats int) ([]row, error) {
	land, start, err := newLandscape()
	if err != nil {
		return nil, err
	}
	c := &course{land: land, walker: terrain.Walker{Radius: 0.4, Height: 1.8, Climb: 1, Drop: 3}}
	c.prepare()
	peer := newGraphStar(c.chart, start)
	c.trips = drawTrips(peer)
	rows, err := costRows(c)
	if err != nil {
		return nil, err
	}
	var star, smoothed, editing race
	for range repeats {
		preparing := c.prepare()
		ours, oursErr := timeTrips(c.trips, func(t *trip) error { return t.found(c.measure(t)) })
		theirs, starErr := timeTrips(c.trips, func(t *trip) error { return t.expect("A*", peer.search(t.from, t.to, roadCost)) })
		smooth, smoothErr := timeTrips(c.trips, c.smooth)
		edit, editErr := c.timeEdits()
		if err := cmp.Or(oursErr, starErr, smoothErr, editErr); err != nil {
			return nil, err
		}
		star.add(ours, theirs)
		smoothed.add(smooth, theirs)
		editing.add(edit, preparing)
	}
	return append(rows,
		star.row(fmt.Sprintf("A path on the hills, %d queries among %d places", hillTrips, len(peer.cells)), "A*", 5),
		smoothed.row("The same with smoothing", "A* without", 0),
		preparationRow("the hills", &editing, &star),
		editRow("An edit and a path on the hills", &editing)), nil
}

func drawTrips(peer *graphStar) (trips []trip) {
	dice := rand.New(rand.NewPCG(6, 2))
	for len(trips) < hillTrips {
		from, to := peer.cells[dice.IntN(len(peer.cells))], peer.cells[dice.IntN(len(peer.cells))]
		if best := peer.search(from, to, 0); from != to && !math.IsInf(best, 1) {
			trips = append(trips, newTrip(from, to, best))
		}
	}
	return trips
}

// costRows compares what Throng's ways cost with Dijkstra's.
func costRows(c *course) ([]row, error) {
	var ours, best, ratios, worstOurs, worstBest, worst float64
	for i := range c.trips {
		t := &c.trips[i]
		r := c.measure(t)
		if err := t.found(r); err != nil {
			return nil, err
		}
		// A way cheaper than the best would mean that the two differ on the moves.
		if err := t.expect("Throng", min(r.Cost, t.best)); err != nil {
			return nil, err
		}
		ours, best, ratios = ours+r.Cost, best+t.best, ratios+r.Cost/t.best
		if r.Cost/t.best > worst {
			worstOurs, worstBest, worst = r.Cost, t.best, r.Cost/t.best
		}
	}
	costRow := func(work string, ours, best, ratio float64) row {
		return row{work, fmt.Sprintf("%.2f", ours), fmt.Sprintf("Dijkstra, %.2f", best), ratio, 1.05, "×"}
	}
	return []row{
		costRow("A way's cost on the hills, mean", ours/hillTrips, best/hillTrips, ratios/hillTrips),
		costRow("The same, worst", worstOurs, worstBest, worst),
	}, nil
}
