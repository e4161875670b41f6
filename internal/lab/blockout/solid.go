package blockout

import (
	"strings"

	"github.com/throng/throng/internal/geom"
)

// solid is a closed surface of one colour. Those of a body overlap, and share no vertex.
type solid struct {
	mesh      string
	paint     paint
	vertices  []vertex
	triangles [][3]uint32
	bears     bool // the body can rest on it, as it cannot on an ear
}

type vertex struct {
	at      vec
	weights []float64 // by joint
}

// knot is where a tube passes, with its radii from side to side and the other way, and the joints that move it equally.
type knot struct {
	at         vec
	wide, deep float64
	joints     string
}

func oval(x, y, z, wide, deep float64) knot { return knot{at: xyz(x, y, z), wide: wide, deep: deep} }
func round(x, y, z, radius float64) knot    { return oval(x, y, z, radius, radius) }

func (k knot) on(joints string) knot {
	k.joints = joints
	return k
}

func rigid(joint string, knots ...knot) []knot {
	for i := range knots {
		knots[i].joints = joint
	}
	return knots
}

// ring is an ellipse around a vertex. Its axes u and v and the way to the next ring are a right-handed set.
type ring struct {
	vertex
	u, v vec
}

func (b *body) weights(joints string) []float64 {
	weights, names := make([]float64, len(b.joints)), strings.Fields(joints)
	for _, name := range names {
		weights[b.find(name)] = 1 / float64(len(names))
	}
	return weights
}

// rings returns one for each knot and one between each two, along a curve.
func (b *body) rings(knots []knot) []ring {
	var rings []ring
	var radii []vec
	for i, k := range knots {
		if i > 0 {
			before, from, after := knots[max(i-2, 0)], knots[i-1], knots[min(i+1, len(knots)-1)]
			middle := between(between(from.at, k.at, 0.5), between(before.at, after.at, 0.5), -0.125)
			weights := b.weights(from.joints)
			for j, w := range b.weights(k.joints) {
				weights[j] = mul(weights[j]+w, 0.5)
			}
			rings = append(rings, ring{vertex: vertex{b.point(middle), weights}})
			radii = append(radii, xyz(from.wide+k.wide, from.deep+k.deep, 0).Scale(0.5))
		}
		rings, radii = append(rings, ring{vertex: vertex{b.point(k.at), b.weights(k.joints)}}), append(radii, xyz(k.wide, k.deep, 0))
	}
	across := left
	for i := range rings {
		along := unit(rings[min(i+1, len(rings)-1)].at.Sub(rings[max(i-1, 0)].at))
		if i == 0 && mul(along.X, along.X) > 0.8 {
			across = ahead
		}
		across = squareTo(across, along)
		rings[i].u, rings[i].v = across.Scale(mul(radii[i].X, b.scale)), along.Cross(across).Scale(mul(radii[i].Y, b.scale))
	}
	return rings
}

// shrunk returns a smaller ring farther along, and with no size the pole of a dome.
func (r ring) shrunk(size, along float64) ring {
	r.at = r.at.Add(unit(r.u.Cross(r.v)).Scale(mul(along, min(r.u.Len(), r.v.Len()))))
	r.u, r.v = r.u.Scale(size), r.v.Scale(size)
	return r
}

// loft joins rings, of which the first and the last are only points.
func (b *body) loft(p paint, sides int, rings []ring) {
	s := solid{mesh: b.mesh, paint: p, bears: sides >= limbSides, vertices: []vertex{rings[0].vertex, rings[len(rings)-1].vertex}}
	rings = rings[1 : len(rings)-1]
	for i, r := range rings {
		for j := range sides {
			sin, cos := geom.SinCos(360 * float64(j) / float64(sides))
			s.vertices = append(s.vertices, vertex{r.at.Add(r.u.Scale(cos)).Add(r.v.Scale(sin)), r.weights})
			this, next, step := uint32(2+i*sides+j), uint32(2+i*sides+(j+1)%sides), uint32(sides)
			if i == 0 {
				s.triangles = append(s.triangles, [3]uint32{0, next, this})
			}
			if i == len(rings)-1 {
				s.triangles = append(s.triangles, [3]uint32{1, this, next})
			} else {
				s.triangles = append(s.triangles, [3]uint32{this, next, next + step}, [3]uint32{this, next + step, this + step})
			}
		}
	}
	b.solids = append(b.solids, s)
}

// How many sides a solid has.
const (
	trunkSides = 12
	limbSides  = 8
	trimSides  = 6
)

// tube draws a sausage through some knots, and returns its rings.
func (b *body) tube(p paint, sides int, knots []knot) []ring {
	rings := b.rings(knots)
	first, last := rings[0], rings[len(rings)-1]
	all := append([]ring{first.shrunk(0, -0.9), first.shrunk(0.68, -0.62)}, rings...)
	b.loft(p, sides, append(all, last.shrunk(0.68, 0.62), last.shrunk(0, 0.9)))
	return rings
}

// trim draws a horn, an ear or the like, which one joint carries.
func (b *body) trim(p paint, joint string, knots ...knot) {
	rings := b.rings(rigid(joint, knots...))
	b.loft(p, trimSides, append(append([]ring{rings[0].shrunk(0, -0.6)}, rings...), rings[len(rings)-1].shrunk(0, 1)))
}

// cover draws a sleeve over some rings of a tube. It has their weights, so what is under it stays there.
func (b *body) cover(p paint, under []ring, gap float64) {
	rings := []ring{{}}
	for _, r := range under {
		r.u, r.v = r.u.Add(unit(r.u).Scale(gap)), r.v.Add(unit(r.v).Scale(gap))
		rings = append(rings, r)
	}
	rings[0] = rings[1].shrunk(0, -0.1)
	b.loft(p, limbSides, append(rings, rings[len(rings)-1].shrunk(0, 0.1)))
}

// ball draws an ellipsoid.
func (b *body) ball(p paint, sides int, joint string, at, radii vec) {
	b.egg(p, sides, ring{vertex{b.point(at), b.weights(joint)}, ahead.Scale(mul(radii.Z, b.scale)), left.Scale(mul(radii.X, b.scale))}, mul(radii.Y, b.scale))
}

func (b *body) egg(p paint, sides int, waist ring, height float64) {
	var rings []ring
	steps, axis := sides/2+1, unit(waist.u.Cross(waist.v)).Scale(height)
	for i := range steps + 1 {
		sin, cos := geom.SinCos(180 * float64(i) / float64(steps))
		rings = append(rings, ring{vertex{waist.at.Sub(axis.Scale(cos)), waist.weights}, waist.u.Scale(sin), waist.v.Scale(sin)})
	}
	b.loft(p, sides, rings)
}

// patch draws a low bump, such as a plate or a spot, that faces some way.
func (b *body) patch(p paint, at vertex, facing vec, radius, height float64) {
	facing = unit(facing)
	u := squareTo(ahead, facing)
	r := ring{at, u.Scale(radius), facing.Cross(u).Scale(radius)}
	rise := height / radius
	b.loft(p, trimSides, []ring{r.shrunk(0, mul(-3, rise)), r.shrunk(1.05, mul(-2, rise)), r.shrunk(0.85, mul(0.5, rise)), r.shrunk(0, mul(1.4, rise))})
}

// spots draws a patch on top of each of some rings.
func (b *body) spots(p paint, rings []ring) {
	for _, r := range rings {
		top := r.v
		if top.Y < 0 {
			top = top.Scale(-1)
		}
		b.patch(p, vertex{r.at.Add(top.Scale(0.9)), r.weights}, top, mul(r.u.Len(), 0.62), mul(top.Len(), 0.14))
	}
}

// eye draws one on the side of a head.
func (b *body) eye(at vec, radius float64) {
	b.ball(white, trimSides, "head", at, xyz(radius, radius, radius))
	b.ball(black, trimSides, "head", at.Add(xyz(0.42, 0.1, 0.3).Scale(radius)), xyz(0.72, 0.72, 0.72).Scale(radius))
}
