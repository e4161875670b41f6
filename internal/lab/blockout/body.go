package blockout

import (
	"hash/fnv"
	"slices"
	"strings"

	"github.com/throng/throng/internal/art"
	"github.com/throng/throng/internal/rng"
)

// body is a blockout in the making. At rest no joint is turned.
type body struct {
	joints []joint // each after its parent. The second carries the whole body
	solids []solid
	drives []drive
	legs   []leg
	dice   rng.Stream

	girth   float64 // the width of the hit box that suits it as it is drawn
	height  float64
	sprawls bool // its legs stick out, so it falls on its belly and not on its side

	// The pen: where coordinates count from, their scale, which side a * means, and the mesh that is drawn.
	origin vec
	scale  float64
	side   float64
	mesh   string
}

type joint struct {
	name   string
	parent int
	at     vec
}

func newBody(rig *art.Rig, id string) *body {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(strings.ToLower(id))) // it has no way to fail
	b := &body{dice: rng.New(0, hash.Sum64()), scale: 1, side: 1, mesh: "body"}
	for _, j := range rig.Joints {
		b.joints = append(b.joints, joint{name: j.Name, parent: b.find(j.Parent)})
	}
	return b
}

// find returns the index of a joint, or -1.
func (b *body) find(name string) int {
	side := "l"
	if b.side < 0 {
		side = "r"
	}
	name = strings.Replace(name, "*", side, 1)
	return slices.IndexFunc(b.joints, func(j joint) bool { return j.name == name })
}

// both draws something on the left, and its mirror image on the right.
func (b *body) both(draw func()) {
	draw()
	b.side = -1
	draw()
	b.side = 1
}

// around draws in coordinates that start at a point, and have a scale of their own.
func (b *body) around(origin vec, scale float64, draw func()) {
	outerOrigin, outerScale := b.origin, b.scale
	b.origin, b.scale = b.origin.Add(origin.Scale(b.scale)), mul(b.scale, scale)
	draw()
	b.origin, b.scale = outerOrigin, outerScale
}

func (b *body) point(at vec) vec {
	return stretched(b.origin.Add(at.Scale(b.scale)), xyz(b.side, 1, 1))
}

// pin says where a joint is.
func (b *body) pin(name string, at vec) { b.joints[b.find(name)].at = b.point(at) }

// chain pins a joint at each knot but the last, and binds the knots so that a tube through them bends there.
// The first does not bend: it turns in whatever it sticks out of.
func (b *body) chain(joints string, knots ...knot) []knot {
	names := strings.Fields(joints)
	for i := range knots {
		if i < len(names) {
			b.pin(names[i], knots[i].at)
		}
		knots[i].joints = strings.Join(names[min(max(i-1, 0), len(names)-1):min(i+1, len(names))], " ")
	}
	return knots
}

// fit scales the body as far as a hit box lets it, and out of its proportions by no more than a quarter.
func (b *body) fit(width, height float64) {
	for _, s := range b.solids {
		for _, v := range s.vertices {
			b.height = max(b.height, v.at.Y)
		}
	}
	wide, tall := width/b.girth, height/b.height
	wide, tall = min(wide, mul(tall, 1.2)), min(tall, mul(wide, 1.25))
	by := xyz(wide, tall, wide)
	b.height = mul(b.height, tall)
	for i := range b.joints {
		b.joints[i].at = stretched(b.joints[i].at, by)
	}
	for _, s := range b.solids {
		for i := range s.vertices {
			s.vertices[i].at = stretched(s.vertices[i].at, by)
		}
	}
}
