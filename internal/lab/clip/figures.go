package clip

import (
	"cmp"
	"hash/crc32"
	"image"
	"image/color"
	"slices"
	"strings"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/lab/scene"
	"github.com/throng/throng/internal/world"
)

// manyBodies is how many are drawn in full. With more in view, each is a dot.
const manyBodies = 300

// longestTie is the most blocks over which a line joins a flock's member to its leader.
const longestTie = 16

// pose is where a body is drawn, in pixels. Its shapes are given in radii, ahead and to the left.
type pose struct {
	centre, ahead geom.Vec2
}

func (o pose) point(ahead, left float64) geom.Vec2 {
	return o.centre.Add(o.ahead.Scale(ahead)).Add(o.ahead.Left().Scale(left))
}

// radius returns that of a body in the picture. A small one is drawn larger than it is, so that it can be made out.
func (p *painter) radius(b *scene.Body) float64 {
	least := geom.Clamp(float64(p.view.scale*0.45), p.px(5), p.px(11))
	return max(b.Size()*p.view.scale/2, least)
}

// pose lifts a body that is in the air up the picture, off its shadow, and nearer to the eye.
func (p *painter) pose(b *scene.Body) pose {
	height := min(b.Altitude, 3)
	lift := float64(height * geom.Clamp(p.view.scale, p.px(6), p.px(40)))
	return pose{p.at(b.At).Sub(xy(0, lift)), b.Facing.Unit(geom.North).Scale(p.radius(b) * (1 + float64(height*0.2)))}
}

func (p *painter) dot(at geom.Vec2, c color.RGBA) {
	side := int(geom.Clamp(p.view.scale*0.7, 2, p.px(6)))
	r := image.Rect(0, 0, side, side).Add(image.Pt(int(at.X)-side/2, int(at.Z)-side/2))
	p.box(r.Inset(-1), ink)
	p.box(r, c)
}

// crowd draws those who have no mind: in drab coats, with no edge and no name.
func (p *painter) crowd() {
	for i := range p.scene.Crowd {
		m := &p.scene.Crowd[i]
		coat := crowdCoats[crc32.ChecksumIEEE([]byte(m.Look))%uint32(len(crowdCoats))]
		if len(p.scene.Crowd) > manyBodies {
			p.dot(p.at(m.At), coat)
			continue
		}
		o := pose{p.at(m.At), m.Facing.Unit(geom.North).Scale(max(p.view.scale*0.38, p.px(3.5)))}
		if m.Crowd.Caravan {
			p.part(o, 0, 0, 1.6, 1.1)
		} else {
			p.part(o, 0, 0, 0.75, 1.1)
		}
		p.fill(coat)
		p.part(o, 0.35, 0, 0.5, 0.5)
		p.fill(track)
	}
}

func (p *painter) figures() {
	var full []*scene.Body
	for i := range p.scene.Bodies {
		if b := &p.scene.Bodies[i]; len(p.scene.Bodies) <= manyBodies || len(full) < manyBodies && (b.Kind == scene.Player || b.Boss) {
			full = append(full, b)
		} else if b.Alive {
			p.dot(p.at(b.At), p.coat(b))
		}
	}
	for _, b := range full {
		if leader := p.bodies[b.Leader]; leader != nil && leader != b && b.Alive && b.At.Dist(leader.At) < longestTie {
			p.trace(p.at(b.At), p.at(leader.At))
			p.stroke(faint(ink, shadowCover), p.px(1.2))
		}
		if b.Elite && b.Alive {
			p.star(p.at(b.At), p.radius(b)*1.7, p.radius(b)*1.15, 14) // with rays, so that it is not taken for a telegraph
			p.fill(faint(gold, 70))
		}
		if b.Altitude > 0.1 {
			p.circle(p.at(b.At), p.radius(b))
			p.fill(faint(ink, shadowCover))
			p.trace(p.at(b.At), p.pose(b).centre)
			p.stroke(faint(ink, 60), p.px(1))
		}
	}
	// Corpses lie lowest, and the large do not hide the small.
	layer := func(b *scene.Body) float64 {
		if !b.Alive {
			return -1e9
		}
		return float64(100*b.Altitude) - b.Width
	}
	slices.SortStableFunc(full, func(a, b *scene.Body) int { return cmp.Compare(layer(a), layer(b)) })
	for _, b := range full {
		p.figure(b)
	}
}

func (p *painter) figure(b *scene.Body) {
	o, coat := p.pose(b), p.coat(b)
	radius := o.ahead.Len()
	if !b.Alive {
		coat = corpse
	} else if e := p.effect(scene.Hit, b.ID); e != nil && p.frame == e.since && b.Kind != scene.Player {
		coat = white
	}
	if b.Kind == scene.Player || b.Kind == scene.Townsperson || b.Kind == scene.Creature && b.Height >= 2*b.Width {
		p.person(o, coat)
	} else {
		p.beast(o, b.Family, coat)
	}
	switch {
	case !b.Alive:
		arm := max(radius*0.55, p.px(3))
		for i, c := range []color.RGBA{ink, white} {
			p.trace(o.centre.Add(xy(-arm, -arm)), o.centre.Add(xy(arm, arm)))
			p.trace(o.centre.Add(xy(-arm, arm)), o.centre.Add(xy(arm, -arm)))
			p.stroke(c, float64(arm*0.35)+p.px(float64(2-2*i)))
		}
	case b.Kind == scene.Monster && (strings.HasSuffix(b.State, ".Staggered") || strings.HasSuffix(b.State, ".Broken")):
		for i := range 3 {
			p.star(o.point(0.8, 0).Add(geom.North.Turn(float64(120*i+25*p.frame)).Scale(radius*0.8)), p.px(4.5), p.px(2), 5)
			p.solid(gold)
		}
	case b.Kind == scene.Monster && strings.HasSuffix(b.State, ".Transition"):
		p.circle(o.centre, radius*1.6)
		p.stroke(white, p.px(3))
	case b.Leader == b.ID && b.ID != world.Nobody:
		p.star(o.centre, max(radius*0.45, p.px(2.5)), max(radius*0.3, p.px(1.6)), 4)
		p.fill(gold)
	}
}

func (p *painter) part(o pose, ahead, left, length, width float64) {
	p.oval(o.point(ahead, left), o.ahead.Scale(length), o.ahead.Left().Scale(width))
}

// person is a pair of shoulders and a head, with a point where it faces.
func (p *painter) person(o pose, coat color.RGBA) {
	p.polygon(o.point(1.45, 0), o.point(0.3, 0.6), o.point(0.3, -0.6))
	p.solid(white)
	p.part(o, 0, 0, 0.78, 1.08)
	p.solid(coat)
	if p.part(o, 0.1, 0, 0.45, 0.45); coat == corpse {
		p.fill(corpse)
	} else {
		p.fill(skin)
	}
}

// limb is an oval, in radii. One that lies to the left has its twin on the right.
type limb struct{ ahead, left, length, width float64 }

// build is a body family from above: what lies under its trunk, the trunk, and the head.
type build struct {
	under, trunk []limb
	head         limb
}

var (
	fourLegs = build{[]limb{{0.5, 0.62, 0.28, 0.2}, {-0.7, 0.62, 0.28, 0.2}, {-1.25, 0, 0.35, 0.13}, {0.8, 0.45, 0.16, 0.24}}, []limb{{-0.15, 0, 1, 0.68}}, limb{0.95, 0, 0.5, 0.42}}
	builds   = map[string]build{
		"insectoid": {[]limb{{0.4, 0.7, 0.09, 0.5}, {-0.1, 0.8, 0.09, 0.5}, {-0.6, 0.7, 0.09, 0.5}, {1.3, 0.25, 0.3, 0.09}}, []limb{{-0.5, 0, 0.75, 0.62}, {0.3, 0, 0.4, 0.48}}, limb{0.85, 0, 0.35, 0.38}},
		"reptile":   {[]limb{{0.4, 0.62, 0.15, 0.36}, {-0.5, 0.62, 0.15, 0.36}, {-1.25, 0, 0.8, 0.19}}, []limb{{-0.05, 0, 0.9, 0.5}}, limb{1, 0, 0.52, 0.35}},
		"serpent":   {nil, coils(), limb{0.95, 0, 0.5, 0.42}},
		"bird":      {[]limb{{-0.05, 0.72, 0.36, 0.62}, {-0.95, 0, 0.42, 0.3}, {1.2, 0, 0.32, 0.1}}, []limb{{-0.05, 0, 0.78, 0.48}}, limb{0.75, 0, 0.35, 0.33}},
		"shelled":   {[]limb{{0.58, 0.72, 0.24, 0.24}, {-0.62, 0.7, 0.24, 0.24}, {-1.05, 0, 0.22, 0.1}}, []limb{{-0.05, 0, 0.98, 0.88}}, limb{1.08, 0, 0.35, 0.3}},
	}
)

func coils() (list []limb) {
	for i := range 14 {
		sway, _ := geom.SinCos(float64(35 * i))
		girth := 0.36 - float64(0.016*float64(i))
		list = append(list, limb{0.6 - float64(0.17*float64(i)), sway * 0.45, girth, girth})
	}
	return list
}

func (p *painter) beast(o pose, family string, coat color.RGBA) {
	b, known := builds[family]
	if !known {
		b = fourLegs
	}
	fine := o.ahead.Len() >= p.px(7)
	if fine {
		for _, l := range b.under {
			if p.part(o, l.ahead, l.left, l.length, l.width); l.left > 0 {
				p.part(o, l.ahead, -l.left, l.length, l.width)
			}
		}
		p.solid(darker(coat))
	}
	for _, l := range b.trunk {
		p.part(o, l.ahead, l.left, l.length, l.width)
	}
	if p.solid(coat); family == "shelled" && fine {
		p.part(o, -0.05, 0, 0.6, 0.52)
		p.stroke(darker(coat), p.px(2))
	}
	p.part(o, b.head.ahead, 0, b.head.length, b.head.width)
	if !fine {
		p.solid(darker(coat))
		return
	}
	if p.solid(coat); coat != corpse {
		for _, side := range []float64{-0.5, 0.5} {
			p.part(o, b.head.ahead+0.12, side*b.head.width, 0.1, 0.1)
		}
		if p.pen.SetColor(white); coat.G > 200 {
			p.pen.SetColor(ink)
		}
		p.pen.Fill()
	}
}
