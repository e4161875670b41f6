package crowd

import (
	"math"
	"slices"

	"github.com/throng/throng/internal/geom"
)

// drawing is a lane, with the points of the file that its nodes come from.
type drawing struct {
	*lane
	knots []knot // in the order in which they are passed
}

// knot is where a lane passes a point.
type knot struct {
	*point
	at      geom.Vec3
	heading geom.Vec2
	node    int
}

// draw makes the lane that keeps to one side of a route, which goes from -1 on the left to 1 on the right.
func draw(points []point, route Route, side float64, backward bool) drawing {
	d := drawing{lane: &lane{closed: route != OneWay}}
	knots := knotsOf(points, route == Loop, side)
	if route == Loop {
		knots = append(knots, knots[0])
	}
	if backward {
		reverse(knots)
	}
	d.curve(knots, route == Loop)
	if route == ThereAndBack {
		back := knotsOf(points, false, -side)
		reverse(back)
		d.turn(knots[len(knots)-1], back[0])
		d.curve(back, false)
		d.turn(back[len(back)-1], knots[0])
	}
	d.addHalts()
	return d
}

func reverse(knots []knot) {
	slices.Reverse(knots)
	for i := range knots {
		knots[i].heading = knots[i].heading.Scale(-1)
	}
}

// knotsOf moves the points aside, and not the finished curve, which would tie itself in a knot on the inside of a tight bend.
func knotsOf(points []point, closed bool, side float64) (knots []knot) {
	count := len(points)
	for i := range points {
		p := &points[i]
		in, out := p.flat().Sub(points[(i+count-1)%count].flat()).Unit(geom.North), points[(i+1)%count].flat().Sub(p.flat()).Unit(geom.North)
		if !closed && i == 0 {
			in = out
		} else if !closed && i == count-1 {
			out = in
		}
		heading := in.Add(out).Unit(in.Left())
		y, _ := p.height()
		aside := heading.Left().Scale(-side * sideRoom(p.Width))
		knots = append(knots, knot{point: p, at: geom.Vec3{X: p.flat().X, Y: y, Z: p.flat().Z}.Shift(aside), heading: heading})
	}
	return knots
}

// curve joins knots with cubic curves. The shorter leg at a knot sets how wide its bend is, so that a long street stays straight.
func (d *drawing) curve(knots []knot, closed bool) {
	legs := len(knots) - 1
	leg := func(i int) float64 {
		if closed {
			i = (i + legs) % legs
		}
		i = min(max(i, 0), legs-1)
		return knots[i].at.Toward(knots[i+1].at).Len()
	}
	d.pass(knots[0])
	for i := range legs {
		a, b := knots[i], knots[i+1]
		p0, p3 := a.at.Flat(), b.at.Flat()
		p1, p2 := p0.Add(a.heading.Scale(min(leg(i-1), leg(i))/3)), p3.Sub(b.heading.Scale(min(leg(i), leg(i+1))/3))
		steps := max(4, math.Ceil(leg(i)/nodeBlocks))
		for step := 1.0; step < steps; step++ {
			t := step / steps
			mix := func(a, b geom.Vec2) geom.Vec2 { return a.Add(b.Sub(a).Scale(t)) }
			from, to := mix(mix(p0, p1), mix(p1, p2)), mix(mix(p1, p2), mix(p2, p3))
			at := mix(from, to)
			// The height follows the distance, which the curve's own parameter does not.
			gone, left := at.Sub(p0).Len(), p3.Sub(at).Len()
			d.add(geom.Vec3{X: at.X, Y: geom.Lerp(a.at.Y, b.at.Y, gone/max(gone+left, 1e-9)), Z: at.Z}, to.Sub(from).Unit(a.heading))
		}
		d.pass(b)
	}
}

// turn goes round the end of a route to the left, in half a circle.
func (d *drawing) turn(from, to knot) {
	radius := from.at.Toward(to.at).Scale(0.5)
	for step := 1; step < turnNodes; step++ {
		degrees := float64(step * (180 / turnNodes))
		d.add(from.at.Shift(radius).Shift(radius.Turn(degrees).Scale(-1)), from.heading.Turn(degrees))
	}
	d.pass(to)
}

func (d *drawing) add(at geom.Vec3, heading geom.Vec2) {
	along := 0.0
	if len(d.nodes) > 0 {
		last := &d.nodes[len(d.nodes)-1]
		along = last.along + last.at.Toward(at).Len()
	}
	d.nodes = append(d.nodes, node{at, heading, along})
}

func (d *drawing) pass(k knot) {
	d.add(k.at, k.heading)
	k.node = len(d.nodes) - 1
	d.knots = append(d.knots, k)
}

// addHalts has one for each time that the lane comes to a point which asks for it. Turning round there does not count as coming again.
func (d *drawing) addHalts() {
	before := 0.0
	for i, k := range d.knots {
		if k.Halt > 0 && (i == 0 || k.point != d.knots[i-1].point && k.point != d.knots[0].point) {
			d.halts = append(d.halts, halt{d.nodes[k.node].along, float64(k.Halt), before, k.Clip, geom.Vec2(k.Facing)})
			before += float64(k.Halt)
		}
	}
}
