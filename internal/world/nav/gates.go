package nav

import "slices"

// gateWidth is the most moves side by side that one gate stands for.
const gateWidth = 6

// gate is a move out of a tile, which stands for those like it on either side.
type gate struct {
	place int32
	move  int
}

// entry is a neighbour's gate, seen from the tile that it leads into.
type entry struct {
	from        *tile
	gate, place int32
	cost        int32
	x, z        int32 // of the gate
}

// findGates cuts each border into stretches along which one can walk both ways on both sides, so no way is lost.
func (d *drafter) findGates(l *layout) {
	for move := range 4 {
		along, column, pitch := south, int32(0), int32(tileSize)
		if move >= south {
			along, pitch = east, 1
		}
		if move == east || move == south {
			column = tileMask * (tileSize + 1 - pitch)
		}
		joined := func(a, b int32) bool {
			return a >= 0 && b >= 0 && d.rooms[a].to[along] == b && d.rooms[b].to[opposite[along]] == a && d.rooms[a].ground == d.rooms[b].ground
		}
		alike := func(a, b int32) bool { return joined(a, b) && joined(d.rooms[a].to[move], d.rooms[b].to[move]) }
		for at := range int32(tileSize) {
			for first, end := d.roomsOf(column + at*pitch); first < end; first++ {
				if d.rooms[first].to[move] < 0 || at > 0 && alike(d.rooms[first].to[opposite[along]], first) {
					continue
				}
				stretch := append(d.pending[:0], first)
				for last := first; at+int32(len(stretch)) < tileSize && alike(last, d.rooms[last].to[along]); {
					last = d.rooms[last].to[along]
					stretch = append(stretch, last)
				}
				length := int32(len(stretch))
				for i, count := int32(0), (length+gateWidth-1)/gateWidth; i < count; i++ {
					middle := (2*i + 1) * length / (2 * count)
					l.gates = append(l.gates, gate{int32(l.first[column+(at+middle)*pitch]) + int32(d.rooms[stretch[middle]].layer), move})
				}
				d.pending = stretch
			}
		}
	}
}

func (c *Chart) entriesOf(t *tile) []entry {
	for move := 0; move < 4 && !t.entered; move++ {
		from := c.beside(t, moveX[move]*tileSize, moveZ[move]*tileSize)
		for i, g := range from.gates {
			if g.move == opposite[move] {
				start := spot{from, g.place}
				end, at := c.step(start, g.move), start.cell()
				t.entries = append(t.entries, entry{from, int32(i), end.index, moveCost(start.place(), end.place(), g.move), at.X, at.Z})
			}
		}
	}
	t.entered = true
	return t.entries
}

func (c *Chart) costsOf(l *layout) []int32 {
	if l.costs == nil {
		l.costs = make([]int32, 0, len(l.gates)*len(l.places))
		for _, g := range l.gates {
			l.costs = c.appendCosts(l.costs, l, g.place)
		}
	}
	return l.costs
}

// costsToGate returns what it costs to walk to a gate from each place, inside the tile.
func (c *Chart) costsToGate(l *layout, gate int32) []int32 {
	return c.costsOf(l)[int(gate)*len(l.places):][:len(l.places)]
}

// appendCosts appends what it costs to walk to one place from each, inside the tile.
func (c *Chart) appendCosts(all []int32, l *layout, goal int32) []int32 {
	all = slices.Grow(all, len(l.places))[:len(all)+len(l.places)]
	costs := all[len(all)-len(l.places):]
	for i := range costs {
		costs[i] = never
	}
	costs[goal] = 0
	for c.scratch.push(0, goal); len(c.scratch) > 0; {
		cost := c.scratch.least()
		index := c.scratch.pop()
		if cost != costs[index] {
			continue
		}
		to := &l.places[index]
		layer := uint8(index - int32(l.first[to.column]))
		for move := range 8 {
			x, z := to.x()-moveX[move], to.z()-moveZ[move]
			if (x|z)&^tileMask != 0 {
				continue
			}
			for i, end := l.first[columnOf(x, z)], l.first[columnOf(x, z)+1]; i < end; i++ {
				if from := &l.places[i]; costs[i] > cost && from.to[move] == layer {
					if total := cost + moveCost(from, to, move); total < costs[i] {
						costs[i] = total
						c.scratch.push(total, int32(i))
					}
				}
			}
		}
	}
	return all
}
