package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"time"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world/terrain"
)

const edits = 100

// timeEdits returns the mean milliseconds to put a block beside a route and find the route again.
func (c *course) timeEdits() (float64, error) {
	dice := rand.New(rand.NewPCG(6, 3))
	var total time.Duration
	for done, tries := 0, 0; done < edits; tries++ {
		if tries > 100*edits {
			return 0, errors.New("there is no room for a block beside the routes")
		}
		t := &c.trips[dice.IntN(len(c.trips))]
		cell, ok := c.beside(t, dice)
		if !ok {
			continue
		}
		before := c.measure(t)
		start := time.Now()
		err := c.put(cell, stone)
		c.measure(t)
		total += time.Since(start)
		if err := cmp.Or(err, c.put(cell, terrain.Block{})); err != nil {
			return 0, err
		}
		// This also keeps the repair after the undoing out of the next edit's time.
		if after := c.measure(t); !after.Found || math.Abs(after.Cost-before.Cost) > 0.01 {
			return 0, fmt.Errorf("from %v to %v costs %.3f, but %.3f after a block at %v came and went", t.from, t.to, before.Cost, after.Cost, cell)
		}
		done++
	}
	return total.Seconds() * 1000 / edits, nil
}

func (c *course) put(cell geom.Cell, block terrain.Block) error {
	err := c.land.Fill(cell, cell, block)
	c.chart.Forget(cell, cell)
	return err
}

// beside draws a cell next to a trip's route, and reports whether it is free ground.
func (c *course) beside(t *trip, dice *rand.Rand) (geom.Cell, bool) {
	corners, _ := c.chart.Way(t.from.Floor(), &t.goal)
	if len(corners) == 0 {
		return geom.Cell{}, false
	}
	leg, from := dice.IntN(len(corners)), t.from.Floor()
	if leg > 0 {
		from = corners[leg-1]
	}
	along := corners[leg].Sub(from)
	cell, side := from.Add(along.Scale(dice.Float64())).Up(0.5).Cell(), 2*dice.Int32N(2)-1
	if math.Abs(along.X) > math.Abs(along.Z) {
		cell.Z += side
	} else {
		cell.X += side
	}
	under := geom.Cell{X: cell.X, Y: cell.Y - 1, Z: cell.Z}
	return cell, cell != t.from && cell != t.to && c.land.At(cell) == terrain.Block{} && c.land.At(under).Solid
}

// editRow is for a race of edits against preparing anew.
func editRow(work string, r *race) row {
	share := r.row(work, "preparing anew", 0)
	share.value, share.most, share.unit = 100/share.value, 5, "%"
	return share
}
