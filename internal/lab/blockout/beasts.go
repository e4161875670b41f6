package blockout

import (
	"slices"
	"strings"

	"github.com/throng/throng/internal/geom"
)

// looks is what sets a monster apart from the rest of its family.
type looks struct {
	palette
	words []string // of its id, its name and its family
	bulk  float64  // from 0 for the lightest weight class to 1
}

// is reports whether the monster is called one of some things.
func (l looks) is(things string) bool {
	return slices.ContainsFunc(strings.Fields(things), func(thing string) bool { return slices.Contains(l.words, thing) })
}

// beast is the build of a quadruped.
type beast struct {
	called            string
	leg, trunk        float64 // the height of the belly, and the radius of the trunk
	neck              vec     // from the shoulders to the head
	head, snout, nose float64 // the head's scale, and the snout's length and radius at its tip
	ear               vec     // from its root to its tip
	tail, brush       float64 // the tail's length and radius
	has               string
}

// A quadruped that is called none of these is one of the first three, by its id.
var beasts = []beast{
	{"boar hog pig swine sow", 0.3, 0.34, xyz(0, 0, 0.24), 1.25, 0.36, 0.085, xyz(0.08, 0.15, -0.03), 0.25, 0.025, "tusks bristles"},
	{"fox wolf jackal dog hound coyote hyena cat lynx", 0.45, 0.21, xyz(0, 0.26, 0.24), 0.95, 0.36, 0.035, xyz(0.05, 0.23, 0), 0.7, 0.11, "bib"},
	{"ram goat sheep bull ox cow yak bison", 0.42, 0.32, xyz(0, 0.26, 0.24), 1, 0.3, 0.07, xyz(0.14, 0, -0.02), 0.2, 0.06, "horns"},
	{"hare rabbit", 0.2, 0.32, xyz(0, 0.28, 0.12), 1.25, 0.18, 0.07, xyz(0.06, 0.48, -0.1), 0.12, 0.11, "bib"},
	{"stag deer elk moose", 0.75, 0.26, xyz(0, 0.48, 0.24), 0.85, 0.36, 0.055, xyz(0.17, 0.1, -0.04), 0.16, 0.05, "antlers bib"},
	{"camel llama", 0.85, 0.3, xyz(0, 0.55, 0.55), 0.85, 0.38, 0.09, xyz(0.06, 0.09, -0.04), 0.45, 0.035, "hump"},
	{"horse pony mare donkey", 0.75, 0.28, xyz(0, 0.45, 0.3), 0.9, 0.44, 0.08, xyz(0.02, 0.15, 0), 0.6, 0.07, ""},
	{"bear badger", 0.36, 0.38, xyz(0, 0.08, 0.3), 1.2, 0.24, 0.07, xyz(0.04, 0.07, 0), 0.1, 0.06, ""},
}

func (b *body) quadruped(l looks) {
	kind := beasts[b.dice.Intn(3)]
	if i := slices.IndexFunc(beasts, func(k beast) bool { return l.is(k.called) }); i >= 0 {
		kind = beasts[i]
	}
	r := mul(kind.trunk, geom.Lerp(0.95, 1.12, l.bulk))
	y, thigh, shin := kind.leg+r, mul(r, 0.46), geom.Lerp(0.035, 0.17, mul(r, 0.7))
	b.girth = 1.05
	b.pin("hips", xyz(0, y, -0.42))
	b.pin("spine", xyz(0, y, -0.14))
	b.pin("chest", xyz(0, y, 0.16))
	back := b.tube(l.coat, trunkSides, []knot{
		oval(0, y, -0.42, mul(r, 0.85), mul(r, 0.9)).on("hips"), oval(0, y, -0.14, mul(r, 0.92), r).on("hips spine"),
		oval(0, y+0.01, 0.14, mul(r, 0.95), mul(r, 1.1)).on("spine chest"), oval(0, y+0.02, 0.38, mul(r, 0.85), r).on("chest"),
	})
	b.both(func() {
		x, knee := mul(r, 0.62), mul(y, 0.48)
		b.leg(l, "front", 0, round(x, y-0.04, 0.34, mul(thigh, 0.9)), round(x, knee, 0.26, mul(shin, 1.15)), round(x, 0.07, 0.34, mul(shin, 0.85)))
		b.leg(l, "hind", 0.5, oval(x, y-0.03, -0.42, thigh, mul(thigh, 1.35)), round(x, knee, -0.33, mul(shin, 1.25)), round(x, 0.07, -0.46, mul(shin, 0.85)))
	})
	b.around(xyz(0, y+mul(r, 0.45), -0.4-mul(r, 0.65)), 1, func() {
		b.tube(l.coat, trimSides, b.chain("tail_1 tail_2", round(0, 0, 0, mul(kind.brush, 0.6)),
			round(0, mul(kind.tail, -0.12), mul(kind.tail, -0.5), kind.brush), round(0, mul(kind.tail, -0.42), mul(kind.tail, -0.9), mul(kind.brush, 0.65))))
	})
	shoulders := xyz(0, y+0.05, 0.4)
	head := shoulders.Add(kind.neck)
	throat := min(mul(r, 0.75), mul(kind.head, 0.2))
	b.pin("neck", shoulders)
	b.tube(l.coat, limbSides, []knot{
		{shoulders, throat, mul(throat, 1.15), "neck"},
		{shoulders.Add(stretched(kind.neck, xyz(1, 0.4, 0.62))), mul(throat, 0.8), mul(throat, 0.9), "neck"}, {head, mul(throat, 0.7), mul(throat, 0.7), "neck"},
	})
	b.around(head, kind.head, func() { b.beastHead(l, kind) })
	for _, part := range strings.Fields(kind.has) {
		switch part {
		case "bristles":
			for _, ring := range back {
				b.around(ring.at.Up(ring.v.Len()), 1, func() {
					b.trim(l.dark, "spine", oval(0, -0.04, 0.02, 0.04, 0.1), oval(0, 0.1, -0.05, 0.01, 0.02))
				})
				b.bindLast(ring.weights)
			}
		case "bib":
			b.ball(l.pale, limbSides, "chest", xyz(0, y-0.02, 0.4+mul(r, 0.3)), xyz(0.62, 0.8, 0.62).Scale(r))
		case "hump":
			b.ball(l.coat, trunkSides, "spine", xyz(0, y+mul(r, 0.8), -0.03), xyz(0.68, 1.1, 1).Scale(r))
		}
	}
}

// bindLast gives the last solid the weights of the skin that it grows from.
func (b *body) bindLast(weights []float64) {
	vertices := b.solids[len(b.solids)-1].vertices
	for i := range vertices {
		vertices[i].weights = weights
	}
}

func (b *body) beastHead(l looks, kind beast) {
	b.pin("head", vec{})
	b.pin("jaw", xyz(0, -0.08, 0.04))
	tip := kind.snout + 0.04
	b.tube(l.coat, trunkSides, rigid("head", oval(0, 0.02, 0.02, 0.16, 0.17), round(0, -0.02, mul(tip, 0.55), kind.nose+0.04), round(0, -0.045, tip, kind.nose)))
	b.trim(l.pale, "jaw", oval(0, -0.1, 0.04, 0.1, 0.06), oval(0, -0.06-kind.nose, tip-0.02, mul(kind.nose, 0.8), 0.03))
	b.ball(l.dark, limbSides, "head", xyz(0, -0.035, tip+mul(kind.nose, 0.7)), xyz(0.85, 0.75, 0.5).Scale(kind.nose))
	b.both(func() {
		b.eye(xyz(0.112, 0.075, 0.1), 0.032)
		b.around(xyz(0.09, 0.13, -0.02), 1, func() {
			b.trim(l.dark, "head", oval(0, 0, 0, 0.045, 0.03), knot{at: kind.ear.Scale(0.45), wide: 0.062, deep: 0.03}, knot{at: kind.ear, wide: 0.015, deep: 0.012})
		})
		switch strings.SplitN(kind.has, " ", 2)[0] {
		case "tusks":
			b.trim(ivory, "head", round(0.08, -0.1, 0.27, 0.028), round(0.16, -0.06, 0.34, 0.024), round(0.17, 0.08, 0.35, 0.006))
		case "horns":
			b.trim(ivory, "head", round(0.07, 0.14, 0.05, 0.06), round(0.15, 0.26, -0.07, 0.06), round(0.21, 0.13, -0.2, 0.05),
				round(0.24, -0.04, -0.11, 0.04), round(0.27, -0.02, 0.07, 0.012))
		case "antlers":
			b.trim(ivory, "head", round(0.06, 0.15, 0.02, 0.028), round(0.2, 0.4, -0.1, 0.024), round(0.3, 0.62, -0.12, 0.02), round(0.26, 0.85, -0.04, 0.007))
			b.trim(ivory, "head", round(0.13, 0.28, -0.05, 0.02), round(0.15, 0.42, 0.18, 0.007))
			b.trim(ivory, "head", round(0.24, 0.48, -0.11, 0.02), round(0.22, 0.66, 0.12, 0.007))
			b.trim(ivory, "head", round(0.28, 0.56, -0.12, 0.02), round(0.45, 0.74, -0.24, 0.007))
		}
	})
}

// leg draws one with a foot. Its beat is where in a stride it is when the left foreleg begins one.
func (b *body) leg(l looks, name string, beat float64, hip, knee, ankle knot) {
	b.tube(l.coat, limbSides, b.limb(name, beat, hip, knee, ankle))
	r := ankle.wide
	b.ball(l.dark, limbSides, name+"_foot_*", xyz(ankle.at.X, mul(ankle.at.Y, 0.75), ankle.at.Z+mul(r, 0.35)), xyz(mul(r, 1.3), mul(ankle.at.Y, 0.75), mul(r, 1.65)))
}

func (b *body) reptile(l looks) {
	b.girth, b.sprawls = 0.95, true
	r := geom.Lerp(0.15, 0.2, l.bulk)
	b.pin("hips", xyz(0, 0.3, -0.3))
	b.pin("spine", xyz(0, 0.32, -0.06))
	b.pin("chest", xyz(0, 0.34, 0.18))
	back := b.tube(l.coat, trunkSides, []knot{
		oval(0, 0.3, -0.3, r, mul(r, 0.85)).on("hips"), oval(0, 0.32, -0.06, mul(r, 1.25), r).on("hips spine"),
		oval(0, 0.34, 0.18, mul(r, 1.15), r).on("spine chest"), oval(0, 0.37, 0.36, mul(r, 0.85), mul(r, 0.8)).on("chest"),
	})
	tail := b.tube(l.coat, limbSides, b.chain("tail_1 tail_2 tail_3 tail_4 tail_5", round(0, 0.3, -0.36, mul(r, 0.8)), round(0, 0.26, -0.58, mul(r, 0.62)),
		round(0.03, 0.2, -0.79, mul(r, 0.46)), round(0.1, 0.15, -0.98, mul(r, 0.32)), round(0.22, 0.12, -1.13, mul(r, 0.2)), round(0.38, 0.12, -1.2, 0.01)))
	for _, ring := range slices.Concat(back, tail[2:7]) {
		b.around(ring.at.Up(ring.v.Len()), ring.v.Len(), func() {
			b.trim(l.dark, "spine", oval(0, -0.2, 0, 0.15, 0.4), oval(0, 0.5, -0.2, 0.03, 0.06))
		})
		b.bindLast(ring.weights)
	}
	b.tube(l.coat, limbSides, b.chain("neck", round(0, 0.37, 0.38, mul(r, 0.75)), round(0, 0.5, 0.58, 0.095)))
	b.around(xyz(0, 0.52, 0.6), 1, func() { b.scalyHead(l, 0.28) })
	b.both(func() {
		b.leg(l, "front", 0, round(0.12, 0.31, 0.28, 0.07), round(0.35, 0.28, 0.2, 0.052), round(0.38, 0.04, 0.32, 0.038))
		b.leg(l, "hind", 0.5, round(0.12, 0.29, -0.3, 0.085), round(0.38, 0.28, -0.18, 0.06), round(0.42, 0.04, -0.34, 0.04))
		for _, toe := range []vec{xyz(-0.04, 0, 0.14), xyz(0.05, 0, 0.14), xyz(0.12, 0, 0.08)} {
			b.trim(l.dark, "front_foot_*", round(0.38, 0.025, 0.33, 0.022), round(0.38+toe.X, 0.012, 0.33+toe.Z, 0.01))
			b.trim(l.dark, "hind_foot_*", round(0.42, 0.025, -0.33, 0.022), round(0.42+toe.X, 0.012, toe.Z-0.33, 0.01))
		}
	})
}

func (b *body) scalyHead(l looks, snout float64) {
	b.pin("head", vec{})
	b.pin("jaw", xyz(0, -0.04, 0.02))
	b.tube(l.coat, trunkSides, rigid("head", oval(0, 0.01, 0.02, 0.125, 0.095), oval(0, 0.01, mul(snout, 0.55), 0.105, 0.07), oval(0, 0, snout, 0.06, 0.04)))
	b.trim(l.pale, "jaw", oval(0, -0.055, 0.02, 0.11, 0.05), oval(0, -0.05, mul(snout, 0.55), 0.095, 0.035), oval(0, -0.04, snout, 0.05, 0.02))
	b.both(func() { b.eye(xyz(0.082, 0.055, 0.1), 0.032) })
}

func (b *body) serpent(l looks) {
	b.girth = 0.95
	r := geom.Lerp(0.085, 0.125, l.bulk)
	knots := []knot{round(0, 0.9, 0.52, mul(r, 0.75)).on("neck_3"), round(0, 0.7, 0.42, mul(r, 0.82)).on("neck_3 neck_2"),
		round(0, 0.42, 0.48, mul(r, 0.92)).on("neck_2 neck_1"), round(0, r+0.04, 0.36, r).on("neck_1 spine_1")}
	for i, name := range []string{"neck_3", "neck_2", "neck_1"} {
		b.pin(name, knots[i+1].at)
	}
	var coils []knot
	for i, at := range [][2]float64{{0, 0.12}, {0.16, -0.06}, {0.36, -0.2}, {0.32, -0.42}, {0.06, -0.48}, {-0.22, -0.5}, {-0.4, -0.66}, {-0.3, -0.87}, {-0.05, -0.93}, {0.18, -0.98}, {0.32, -1.14}} {
		thick := mul(r, min(1, mul(float64(11-i), 0.17)-0.05))
		coils = append(coils, round(at[0], thick, at[1], thick))
	}
	rings := b.tube(l.coat, trunkSides, append(knots, b.chain("spine_1 spine_2 spine_3 spine_4 spine_5 spine_6 spine_7 spine_8 spine_9 spine_10", coils...)...))
	b.spots(l.dark, rings[7:len(rings)-2])
	b.around(xyz(0, 0.92, 0.53), geom.Lerp(0.95, 1.2, l.bulk), func() {
		b.scalyHead(l, 0.22)
		b.trim(red, "jaw", oval(0, -0.03, 0.2, 0.012, 0.006), oval(0, -0.04, 0.35, 0.01, 0.006))
		b.both(func() {
			b.trim(red, "jaw", round(0.002, -0.04, 0.34, 0.008), round(0.03, -0.03, 0.41, 0.004))
			b.trim(ivory, "head", round(0.05, -0.02, 0.2, 0.012), round(0.052, -0.09, 0.2, 0.004))
		})
	})
}

func (b *body) insectoid(l looks) {
	b.girth, b.sprawls = 1.05, true
	stings, r := l.is("scorpion"), geom.Lerp(0.22, 0.38, l.bulk)
	b.pin("thorax", xyz(0, 0.4, 0.18))
	b.pin("abdomen", xyz(0, 0.42, 0.04))
	b.pin("head", xyz(0, 0.4, 0.38))
	b.ball(l.dark, trunkSides, "thorax", xyz(0, 0.43, 0.2), xyz(mul(r, 0.5)+0.09, mul(r, 0.4)+0.08, 0.22))
	b.ball(l.dark, limbSides, "head", xyz(0, 0.4, 0.47), xyz(0.15, 0.12, 0.14))
	b.ball(l.dark, limbSides, "abdomen", xyz(0, 0.38, -0.26), xyz(mul(r, 0.92), 0.16, 0.42))
	tail := []knot{round(0, 0.38, -0.5, 0.1), round(0, 0.37, -0.62, 0.08), round(0, 0.38, -0.72, 0.05), round(0, 0.41, -0.8, 0.015)}
	if stings {
		r, tail = 0.22, []knot{round(0, 0.42, -0.58, 0.1), round(0, 0.66, -0.84, 0.085), round(0, 1, -0.78, 0.07), round(0, 1.14, -0.48, 0.06)}
		b.ball(l.coat, limbSides, "tail_3", xyz(0, 1.13, -0.42), xyz(0.085, 0.085, 0.11))
		b.trim(black, "tail_3", round(0, 1.12, -0.35, 0.04), round(0, 1.08, -0.24, 0.025), round(0, 0.98, -0.19, 0.005))
	} else if l.bulk > 0.5 {
		b.trim(l.coat, "head", round(0, 0.46, 0.52, 0.06), round(0, 0.6, 0.68, 0.042), round(0, 0.82, 0.68, 0.01))
	}
	b.tube(l.dark, limbSides, b.chain("tail_1 tail_2 tail_3", tail...))
	b.both(func() {
		b.ball(l.coat, trunkSides, "abdomen", xyz(mul(r, 0.3), 0.48, -0.27), xyz(mul(r, 0.75), mul(r, 0.78), 0.43)) // a wing case
		b.eye(xyz(0.105, 0.45, 0.53), 0.038)
		if stings {
			b.tube(l.coat, trimSides, b.chain("pincer_* pincer_tip_*", round(0.1, 0.36, 0.48, 0.045), round(0.34, 0.38, 0.62, 0.045), round(0.32, 0.38, 0.78, 0.085)))
			b.trim(l.coat, "pincer_tip_*", round(0.35, 0.38, 0.8, 0.055), round(0.36, 0.38, 0.93, 0.04), round(0.28, 0.38, 1.04, 0.008))
			b.trim(l.coat, "pincer_tip_*", round(0.28, 0.38, 0.8, 0.045), round(0.21, 0.38, 0.9, 0.03), round(0.22, 0.38, 0.99, 0.008))
		} else {
			b.tube(l.pale, trimSides, b.chain("pincer_* pincer_tip_*", round(0.07, 0.35, 0.55, 0.036), round(0.15, 0.33, 0.69, 0.03), round(0.04, 0.32, 0.82, 0.008)))
			b.trim(black, "head", round(0.06, 0.49, 0.54, 0.012), round(0.17, 0.66, 0.64, 0.01), round(0.33, 0.69, 0.78, 0.012))
		}
		for i, name := range []string{"front", "middle", "hind"} {
			z, fan := 0.28-mul(float64(i), 0.14), 0.2-mul(float64(i), 0.27)
			b.tube(l.dark, limbSides, b.limb(name, mul(float64(i%2), 0.5), round(0.13, 0.33, z, 0.045), round(0.46, 0.42, z+fan, 0.036), round(0.58, 0.03, z+mul(fan, 1.6), 0.02)))
			b.trim(black, name+"_foot_*", round(0.58, 0.025, z+mul(fan, 1.6), 0.024), round(0.67, 0.012, z+mul(fan, 1.9), 0.012))
		}
	})
}

func (b *body) bird(l looks) {
	leg, neck, beak := 0.26, 0.2, 0.14
	if b.girth = 0.75; l.is("heron crane stork egret ibis strider ostrich emu") {
		leg, neck, beak = 0.8, 0.62, 0.32
	}
	r := geom.Lerp(0.24, 0.3, l.bulk)
	b.around(xyz(0, leg+0.2, 0), 1, func() {
		b.pin("hips", xyz(0, 0, -0.1))
		b.pin("chest", xyz(0, 0.05, 0.06))
		b.tube(l.coat, trunkSides, []knot{round(0, -0.01, -0.36, mul(r, 0.5)).on("hips"), round(0, 0, -0.12, mul(r, 0.92)).on("hips"), round(0, 0.08, 0.12, r).on("hips chest")})
		b.ball(l.pale, limbSides, "hips chest", xyz(0, 0.03, 0.17), xyz(0.78, 0.85, 0.82).Scale(r))
		b.pin("tail_1", xyz(0, 0.02, -0.38))
		for _, x := range []float64{-0.13, 0, 0.13} {
			b.trim(l.dark, "tail_1", oval(mul(x, 0.3), 0.02, -0.36, 0.05, 0.03), oval(mul(x, 0.8), 0.07, -0.6, 0.07, 0.018), oval(x, 0.11, -0.74, 0.04, 0.012))
		}
		b.both(func() {
			b.tube(l.dark, limbSides, b.chain("wing_upper_* wing_lower_* wing_tip_*", oval(r-0.02, 0.14, 0.14, 0.04, 0.09), oval(r+0.01, 0.08, -0.08, 0.04, 0.17),
				oval(r-0.02, 0.06, -0.32, 0.03, 0.13), oval(r-0.09, 0.08, -0.58, 0.012, 0.03)))
		})
		b.tube(l.coat, limbSides, b.chain("neck_1 neck_2", round(0, 0.16, 0.2, 0.125), round(0, 0.2+mul(neck, 0.5), 0.3, 0.085), round(0, 0.22+neck, 0.3, 0.075)))
		b.around(xyz(0, 0.24+neck, 0.31), 1, func() {
			b.pin("head", vec{})
			b.pin("jaw", xyz(0, -0.01, 0.09))
			b.ball(l.coat, trunkSides, "head", xyz(0, 0.02, 0.02), xyz(0.115, 0.12, 0.135))
			b.trim(yellow, "head", oval(0, 0.02, 0.12, 0.05, 0.038), round(0, -0.01, 0.13+beak, 0.006))
			b.trim(yellow, "jaw", oval(0, -0.02, 0.11, 0.042, 0.022), round(0, -0.024, 0.11+beak, 0.005))
			b.trim(red, "head", oval(0, 0.11, 0.05, 0.015, 0.04), oval(0, 0.2, -0.02, 0.015, 0.04), round(0, 0.22, -0.14, 0.008))
			b.both(func() { b.eye(xyz(0.085, 0.05, 0.07), 0.03) })
		})
	})
	b.both(func() {
		b.tube(yellow, limbSides, b.limb("leg", 0, round(0.11, leg+0.12, -0.04, 0.045), round(0.11, mul(leg, 0.56), -0.14, 0.027), round(0.11, 0.025, -0.02, 0.022)))
		for _, toe := range []vec{xyz(-0.08, 0, 0.13), xyz(0, 0, 0.17), xyz(0.09, 0, 0.13), xyz(0, 0, -0.1)} {
			b.trim(yellow, "leg_foot_*", round(0.11, 0.02, mul(toe.Z, 0.05)-0.02, 0.02), round(0.11+toe.X, 0.012, toe.Z-0.02, 0.01))
		}
	})
}

func (b *body) shelled(l looks) {
	b.girth, b.sprawls = 1, true
	skin := l
	skin.coat = paint{"skin", geom.Lerp(l.coat.hue, 70, 0.6), 0.34, 0.68}
	b.pin("shell", xyz(0, 0.35, 0))
	b.ball(l.pale, trunkSides, "shell", xyz(0, 0.27, 0), xyz(0.53, 0.11, 0.65))
	if l.is("snail") {
		b.whorl(l)
	} else {
		b.carapace(l)
	}
	b.tube(skin.coat, limbSides, b.chain("neck", round(0, 0.3, 0.42, 0.12), round(0, 0.36, 0.64, 0.1), round(0, 0.47, 0.76, 0.09)))
	b.around(xyz(0, 0.5, 0.77), 1.05, func() {
		b.scalyHead(skin, 0.16)
		if l.is("snail") {
			b.both(func() { b.trim(skin.coat, "head", round(0.05, 0.06, 0.03, 0.022), round(0.11, 0.32, 0.1, 0.02)) })
		}
	})
	b.tube(skin.coat, trimSides, b.chain("tail_1", round(0, 0.26, -0.56, 0.06), round(0, 0.17, -0.8, 0.015)))
	b.both(func() {
		b.leg(skin, "front", 0, round(0.26, 0.27, 0.32, 0.1), round(0.43, 0.22, 0.42, 0.095), round(0.45, 0.075, 0.44, 0.08))
		b.leg(skin, "hind", 0.5, round(0.26, 0.27, -0.32, 0.1), round(0.42, 0.22, -0.4, 0.095), round(0.44, 0.075, -0.44, 0.08))
	})
}

// carapace draws a dome of plates.
func (b *body) carapace(l looks) {
	base, radii, weights := xyz(0, 0.3, 0), xyz(0.47, 0.48, 0.58), b.weights("shell")
	rings := []ring{{vertex: vertex{base.Up(-0.03), weights}}}
	for degrees := 0.0; degrees <= 90; degrees += 15 {
		sin, cos := geom.SinCos(degrees)
		rings = append(rings, ring{vertex{base.Up(mul(sin, radii.Y)), weights}, ahead.Scale(mul(cos, radii.Z)), left.Scale(mul(cos, radii.X))})
	}
	b.loft(l.dark, 16, rings)
	for _, row := range []struct{ plates, rise, radius float64 }{{1, 89, 0.17}, {6, 52, 0.155}, {11, 19, 0.135}} {
		for i := range int(row.plates) {
			high, wide := geom.SinCos(row.rise)
			x, z := geom.SinCos(360 * float64(i) / row.plates)
			way := xyz(mul(x, wide), high, mul(z, wide))
			b.patch(l.coat, vertex{base.Add(stretched(way, radii)), weights}, xyz(way.X/radii.X, way.Y/radii.Y, way.Z/radii.Z), row.radius, 0.025)
		}
	}
}

// whorl draws a snail's shell.
func (b *body) whorl(l looks) {
	b.ball(l.dark, trunkSides, "shell", xyz(0, 0.72, -0.08), xyz(0.28, 0.47, 0.47))
	b.both(func() {
		var knots []knot
		for i := range 14 {
			t := float64(i) / 14
			sin, cos := geom.SinCos(mul(t, 760))
			far := geom.Lerp(0.37, 0.02, t)
			knots = append(knots, round(geom.Lerp(0.11, 0.29, t), 0.72-mul(cos, far), -0.08-mul(sin, far), geom.Lerp(0.14, 0.05, t)))
		}
		b.tube(l.coat, limbSides, rigid("shell", knots...))
	})
}
