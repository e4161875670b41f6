package main

import "math"

// bareCrowd is the least that seek and separation can be: flat arrays, and a uniform grid that is sorted anew in each tick.
type bareCrowd struct {
	agents, before []bareAgent
	sorted         [][2]float64
	cells, starts  []int32
	side           int32 // cells, with an empty border
}

type bareAgent struct{ x, z, goalX, goalZ float64 }

func newBareCrowd(agents []bareAgent, side float64) *bareCrowd {
	cells := int32(side/seekRange) + 5
	return &bareCrowd{agents: append([]bareAgent(nil), agents...), before: agents, sorted: make([][2]float64, len(agents)),
		cells: make([]int32, len(agents)), starts: make([]int32, cells*cells+2), side: cells}
}

func (c *bareCrowd) rewind() { copy(c.agents, c.before) }

func (c *bareCrowd) tick() {
	clear(c.starts)
	for i := range c.agents {
		a := &c.agents[i]
		c.cells[i] = int32(a.z/seekRange+2)*c.side + int32(a.x/seekRange+2)
		c.starts[c.cells[i]+2]++
	}
	for i := 2; i < len(c.starts); i++ {
		c.starts[i] += c.starts[i-1]
	}
	for i, cell := range c.cells {
		c.sorted[c.starts[cell+1]] = [2]float64{c.agents[i].x, c.agents[i].z}
		c.starts[cell+1]++
	}
	for i, cell := range c.cells {
		a := &c.agents[i]
		x, z := a.goalX-a.x, a.goalZ-a.z
		left := math.Sqrt(x*x + z*z)
		if left < seekStop {
			continue
		}
		x, z = x/left, z/left
		for row := cell - c.side; row <= cell+c.side; row += c.side {
			for _, other := range c.sorted[c.starts[row-1]:c.starts[row+2]] {
				awayX, awayZ := a.x-other[0], a.z-other[1]
				if apart := awayX*awayX + awayZ*awayZ; apart < seekRange*seekRange && apart > 0 {
					push := 1/math.Sqrt(apart) - 1.0/seekRange
					x, z = x+awayX*push, z+awayZ*push
				}
			}
		}
		stride := seekSpeed / ticksASecond / math.Sqrt(x*x+z*z+1e-9)
		a.x, a.z = a.x+x*stride, a.z+z*stride
	}
}
