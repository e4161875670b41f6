package terrain

import (
	"math"

	"github.com/throng/throng/internal/geom"
)

// Sees reports whether no opaque block lies between two places. The blocks
// that hold them do not count, but nothing unknown sees or is seen.
func (t *Terrain) Sees(from, to geom.Vec3) bool {
	if from.Y >= 0 && to.Y >= 0 && t.isFlat(from, to, 0) {
		return true
	}
	// A line through an edge passes one of two blocks: the same one from either end.
	if from.X > to.X || from.X == to.X && from.Z > to.Z {
		from, to = to, from
	}
	_, met := t.meet(opaque, from, to, 1)
	return !met && t.Known(from) && t.Known(to)
}

// Trace follows a line up to the first solid block, clear or not. It returns where that ends, and whether it went the whole way.
func (t *Terrain) Trace(from, to geom.Vec3) (geom.Vec3, bool) {
	if from.Y >= 0 && to.Y >= 0 && t.isFlat(from, to, 0) {
		return to, true
	}
	if part, met := t.meet(solid, from, to, 0); met {
		return from.Add(to.Sub(from).Scale(part)), false
	}
	return to, true
}

// meet returns at which fraction a line enters the first block with a trait. It leaves out some cells at the end.
func (t *Terrain) meet(of trait, from, to geom.Vec3, spare int32) (part float64, met bool) {
	first, last, line := from.Cell(), to.Cell(), to.Sub(from)
	x, y, z := along(first.X, last.X, from.X, line.X), along(first.Y, last.Y, from.Y, line.Y), along(first.Z, last.Z, from.Z, line.Z)
	in, columns := first, &t.chunkAt(first.X, first.Y, first.Z).layers[of]
	for range x.left + y.left + z.left - spare {
		switch {
		case z.next < x.next && z.next < y.next:
			part = z.cross()
		case y.next < x.next:
			part = y.cross()
		default:
			part = x.cross()
		}
		if ((x.cell^in.X)|(y.cell^in.Y)|(z.cell^in.Z))>>chunkBits != 0 {
			in, columns = geom.Cell{X: x.cell, Y: y.cell, Z: z.cell}, &t.chunkAt(x.cell, y.cell, z.cell).layers[of]
		}
		if columns[columnIndex(x.cell, z.cell)]>>(y.cell&chunkMask)&1 != 0 {
			return part, true
		}
	}
	return 0, false
}

// axis is a line's progress along one axis: the cell, its step, the steps
// left, and the fractions of the line to the next border and between borders.
type axis struct {
	cell, step, left int32
	next, pitch      float64
}

func along(cell, last int32, start, length float64) axis {
	switch {
	case last > cell:
		return axis{cell, 1, last - cell, (float64(cell+1) - start) / length, 1 / length}
	case last < cell:
		return axis{cell, -1, cell - last, (float64(cell) - start) / length, -1 / length}
	}
	return axis{cell: cell, next: math.Inf(1)}
}

// cross enters the next cell, and returns at which fraction of the line.
func (a *axis) cross() float64 {
	part := a.next
	a.cell, a.next = a.cell+a.step, part+a.pitch
	if a.left--; a.left == 0 {
		a.next = math.Inf(1)
	}
	return part
}

// UnderSky reports whether no opaque block lies above a cell.
func (t *Terrain) UnderSky(c geom.Cell) bool {
	for y := c.Y + 1; y < max(t.high.Y, 0); y++ {
		if t.at(c.X, y, c.Z).traits.has(opaque) {
			return false
		}
	}
	return t.Known(c.Centre())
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
