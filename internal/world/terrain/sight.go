package terrain

import (
	"math"

	"github.com/throng/throng/internal/geom"
)

func (b *blockType) opaque() bool { return b.Solid && !b.Clear }

// Sees reports whether no opaque block lies between two places. The blocks
// that hold them do not count.
func (t *Terrain) Sees(from, to geom.Vec3) bool {
	if from.Y >= 0 && to.Y >= 0 && t.isFlat(from, to, 0) {
		return true
	}
	// A line through an edge passes one of two blocks: the same one from either end.
	if from.X > to.X || from.X == to.X && from.Z > to.Z {
		from, to = to, from
	}
	first, last, line := from.Cell(), to.Cell(), to.Sub(from)
	// Along each axis: the cell, its step, the steps left, and the fractions
	// of the line to the next border and between borders.
	type axis struct {
		cell, step, left int32
		next, pitch      float64
	}
	along := func(cell, last int32, start, length float64) axis {
		switch {
		case last > cell:
			return axis{cell, 1, last - cell, (float64(cell+1) - start) / length, 1 / length}
		case last < cell:
			return axis{cell, -1, cell - last, (float64(cell) - start) / length, -1 / length}
		}
		return axis{cell: cell, next: math.Inf(1)}
	}
	x, y, z := along(first.X, last.X, from.X, line.X), along(first.Y, last.Y, from.Y, line.Y), along(first.Z, last.Z, from.Z, line.Z)
	for range x.left + y.left + z.left - 1 {
		a := &x
		if y.next < a.next {
			a = &y
		}
		if z.next < a.next {
			a = &z
		}
		a.cell, a.next = a.cell+a.step, a.next+a.pitch
		if a.left--; a.left == 0 {
			a.next = math.Inf(1)
		}
		if t.at(x.cell, y.cell, z.cell).opaque() {
			return false
		}
	}
	return true
}

// UnderSky reports whether no opaque block lies above a cell.
func (t *Terrain) UnderSky(c geom.Cell) bool {
	for y := c.Y + 1; y < max(t.high.Y, 0); y++ {
		if t.at(c.X, y, c.Z).opaque() {
			return false
		}
	}
	return true
}

// Glow returns the light that blocks cast on a cell, from 0 to MaxLight. It
// fades by one a block, and does not go round corners.
func (t *Terrain) Glow(c geom.Cell) float64 {
	glow := 0.0
	t.scan(c, MaxLight, MaxLight, func(b *blockType) bool { return b.Light > 0 }, func(source geom.Cell, b *blockType) {
		if light := float64(b.Light) - source.Centre().Dist(c.Centre()); light > glow && t.Sees(source.Centre(), c.Centre()) {
			glow = light
		}
	})
	return glow
}
