package main

import (
	"fmt"
	"math"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world/nav"
	"github.com/throng/throng/internal/world/terrain"
)

// trip is a query, with the least that its way can cost.
type trip struct {
	from, to geom.Cell
	goal     nav.Goal
	best     float64
}

func newTrip(from, to geom.Cell, best float64) trip {
	return trip{from, to, nav.Goal{At: to.Floor(), Below: -0.5, Above: 0.5}, best}
}

func (t *trip) expect(who string, cost float64) error {
	if math.Abs(cost-t.best) <= 0.01 {
		return nil
	}
	return fmt.Errorf("from %v to %v, %s finds %.3f, but the best is %.3f", t.from, t.to, who, cost, t.best)
}

func (t *trip) found(r nav.Result) error {
	if r.Found {
		return nil
	}
	return fmt.Errorf("from %v to %v, Throng finds no way", t.from, t.to)
}

// timeTrips returns the milliseconds a trip.
func timeTrips(trips []trip, search func(*trip) error) (float64, error) {
	total, err := millis(func() error {
		for i := range trips {
			if err := search(&trips[i]); err != nil {
				return err
			}
		}
		return nil
	})
	return total / float64(len(trips)), err
}

// course is a map with its queries, and Throng's chart of it.
type course struct {
	land   *terrain.Terrain
	walker terrain.Walker
	trips  []trip
	chart  *nav.Chart
}

// prepare charts the map anew, and returns the milliseconds.
func (c *course) prepare() float64 {
	took, _ := millis(func() error {
		c.chart = nav.NewChart(c.land, &c.walker)
		c.chart.Prepare()
		return nil
	})
	return took
}

func (c *course) measure(t *trip) nav.Result { return c.chart.Measure(t.from.Floor(), &t.goal) }

func (c *course) smooth(t *trip) error {
	_, r := c.chart.Way(t.from.Floor(), &t.goal)
	return t.found(r)
}

// race is the milliseconds of Throng and of a peer in each repeat.
type race struct{ ours, theirs []float64 }

func (r *race) add(ours, theirs float64) {
	r.ours, r.theirs = append(r.ours, ours), append(r.theirs, theirs)
}

// speedup is how many times faster Throng is.
func (r *race) speedup() float64 {
	ratios := make([]float64, len(r.ours))
	for i := range ratios {
		ratios[i] = r.theirs[i] / r.ours[i]
	}
	return median(ratios)
}

func (r *race) row(work, peer string, least float64) row {
	return row{work, duration(median(r.ours)), peer + ", " + duration(median(r.theirs)), r.speedup(), -least, "×"}
}

func duration(millis float64) string {
	if millis < 1 {
		return fmt.Sprintf("%.1f µs", millis*1000)
	}
	return fmt.Sprintf("%.1f ms", millis)
}
