package terrain

import (
	"math"

	"github.com/throng/throng/internal/geom"
)

// Stride walks a straight line without getting into deeper water than it is
// in, or from other blocks onto avoided ones. It returns where that ends, and whether it went the whole way.
func (t *Terrain) Stride(from geom.Vec3, move geom.Vec2, w *Walker) (geom.Vec3, bool) {
	return t.sweep(from, move, w, Dry)
}

// Wade is [Terrain.Stride] for a walker that is willing to enter shallow water and avoided blocks.
func (t *Terrain) Wade(from geom.Vec3, move geom.Vec2, w *Walker) (geom.Vec3, bool) {
	return t.sweep(from, move, w, Shallow)
}

// sweep takes one step for each set of columns that the walker's outline covers
// on the way. Steps of a fixed length would pass over corners, pits and gaps
// that stop a body which really walks there.
func (t *Terrain) sweep(from geom.Vec3, move geom.Vec2, w *Walker, willing Depth) (geom.Vec3, bool) {
	if to := from.Shift(move); t.isFlat(from, to, w.Radius) {
		return geom.Vec3{X: to.X, Z: to.Z}, true
	}
	length := move.Len()
	if !(length <= 4*geom.MaxCoordinate) {
		return from, false
	}
	r := w.Radius - skin
	sides := [...]crossing{
		crossingOf(from.X-r, move.X), crossingOf(from.X+r, move.X),
		crossingOf(from.Z-r, move.Z), crossingOf(from.Z+r, move.Z),
	}
	together := skin / 10 / length // crossings that only rounding tells apart
	start := from.Up(skin).Cell()
	at, last := from, t.footingIn(t.stackAt(start.X, start.Z), start.X, start.Y, start.Z)
	for passed := 0.0; passed < 1; {
		next := 1.0
		for i := range sides {
			side := &sides[i]
			for side.next <= passed+together && side.next < 1 {
				side.next += side.pitch
			}
			next = min(next, side.next)
		}
		to := from.Shift(move)
		if next < 1 {
			to = from.Shift(move.Scale((passed + next) / 2))
		}
		footing, ok := t.Step(at, at.Toward(to), w)
		if !ok || footing.Water > max(last.Water, willing) || footing.Avoided && !last.Avoided && willing == Dry {
			return at, false
		}
		to.Y = footing.Y
		at, last, passed = to, footing, next
	}
	return at, true
}

// crossing is when one side of an outline meets the borders between blocks, in fractions of a move.
type crossing struct{ next, pitch float64 }

func crossingOf(start, move float64) crossing {
	switch {
	case move > 0:
		return crossing{(math.Floor(start) + 1 - start) / move, 1 / move}
	case move < 0:
		return crossing{(math.Floor(start) - start) / move, -1 / move}
	}
	return crossing{next: math.Inf(1)}
}
