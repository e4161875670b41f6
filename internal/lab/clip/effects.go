package clip

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"
	"strings"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/lab/scene"
	"github.com/throng/throng/internal/world"
)

// effect is a cue that is being shown. It ages by frames, so that it can be read at any speed.
type effect struct {
	scene.Cue
	since int
}

// lasts is the frames for which each kind of cue shows.
var lasts = map[scene.CueKind]int{
	scene.Hit: 13, scene.Evade: 8, scene.Attack: 4, scene.Aggro: 12, scene.Land: 5, scene.Death: 6,
	scene.Phase: 20, scene.Break: 20, scene.Leash: 20, scene.Log: 20, scene.Say: 5 * FrameRate,
}

const (
	mostEffects  = 200
	captionLasts = 3 * FrameRate
)

// effect returns the one of a kind that is on someone, or nil.
func (p *painter) effect(kind scene.CueKind, who world.ID) *effect {
	for i := range p.effects {
		if e := &p.effects[i]; e.Kind == kind && e.Who == who {
			return e
		}
	}
	return nil
}

func (p *painter) takeCues() {
	p.effects = slices.DeleteFunc(p.effects, func(e effect) bool {
		// In a fast clip a line does not trail after someone who has long since walked on.
		age, stale := p.frame-e.since, p.scene.Tick-e.Tick > 10*tickRate
		return age >= lasts[e.Kind] || age >= FrameRate && stale
	})
	if p.bodies[p.caption.Who] == nil || p.frame-p.caption.since > max(captionLasts, lasts[p.caption.Kind]) {
		p.caption = effect{}
	}
	for _, cue := range p.scene.Cues {
		// A caption stays long enough to be read, unless something greater happens.
		age := p.frame - p.caption.since
		if (draws[cue.Kind] > draws[p.caption.Kind] || cue.Kind == scene.Say || age >= FrameRate && draws[cue.Kind]*2 > draws[p.caption.Kind]) && sentence(&cue) != "" {
			p.caption = effect{cue, p.frame}
		}
		if cue.Kind == scene.Say { // one speaks at a time
			p.effects = slices.DeleteFunc(p.effects, func(e effect) bool { return e.Kind == scene.Say && (e.Who == cue.Other || e.Other == cue.Other) })
		}
		switch old := p.effect(cue.Kind, cue.Who); {
		case lasts[cue.Kind] == 0:
		case old != nil && cue.Kind == scene.Hit && p.frame-old.since < 4 && cue.Reaction != "death":
			old.Amount += cue.Amount // a hail of hits is shown as its sum
			if old.Weight != cue.Weight {
				old.Weight, old.Reaction = "", ""
			}
		case old != nil && cue.Kind != scene.Land:
			*old = effect{cue, p.frame}
		case len(p.effects) < mostEffects:
			p.effects = append(p.effects, effect{cue, p.frame})
		}
	}
}

// sentence puts a cue into words, if it is worth any.
func sentence(c *scene.Cue) string {
	switch c.Kind {
	case scene.Hit:
		if c.OtherName == "" {
			return fmt.Sprintf("%s takes %s damage", c.WhoName, number(c.Amount))
		} else if c.Text != "" {
			return fmt.Sprintf("%s hits %s with %s for %s", c.OtherName, c.WhoName, words(c.Text), number(c.Amount))
		}
		return fmt.Sprintf("%s hits %s for %s", c.OtherName, c.WhoName, number(c.Amount))
	case scene.Death:
		if c.OtherName == "" {
			return c.WhoName + " dies"
		}
		return c.OtherName + " kills " + c.WhoName
	case scene.Aggro:
		return c.WhoName + " turns on " + c.OtherName
	case scene.Cast:
		return c.WhoName + " casts " + words(c.Text)
	case scene.Phase:
		return c.WhoName + " enters the phase " + words(c.Text)
	case scene.Break:
		return fmt.Sprintf("%s is broken for %s s", c.WhoName, number(c.Amount))
	case scene.Leash:
		return fmt.Sprintf("%s gives up (%s)", c.WhoName, c.Text)
	case scene.State:
		return c.WhoName + " → " + strings.TrimSuffix(c.Text, ".Default")
	case scene.Block:
		return c.WhoName + " → " + blockWords(c.Text)
	case scene.Log, scene.Say:
		return c.WhoName + ": " + c.Text
	}
	return ""
}

func (p *painter) hitInk(e *effect) color.RGBA {
	if b := p.bodies[e.Who]; b != nil && b.Kind == scene.Player {
		return hurt
	}
	return cmp.Or(weightInks[e.Weight], white)
}

// impacts draws swings, and bursts that are the larger the heavier the hit.
func (p *painter) impacts() {
	for i := range p.effects {
		e, age := &p.effects[i], float64(p.frame-p.effects[i].since)
		b, other := p.bodies[e.Who], p.bodies[e.Other]
		if b == nil {
			continue
		}
		o := p.pose(b)
		radius := o.ahead.Len()
		switch {
		case e.Kind == scene.Attack:
			p.swing(o, white)
		case e.Kind == scene.Aggro && other != nil && age < 8:
			p.pen.SetDash(p.px(5), p.px(5))
			p.trace(o.centre, p.at(other.At))
			p.stroke(danger, p.px(2))
			p.pen.SetDash()
		case e.Kind == scene.Death:
			p.circle(o.centre, radius+p.px(float64(6*age)+6))
			p.stroke(white, p.px(4-float64(age*0.6)))
		case e.Kind == scene.Hit && age < 4:
			at, size := o.centre, cmp.Or(map[string]float64{"light": 11, "heavy": 19, "launch": 22}[e.Weight], 9)
			if other != nil {
				from := p.at(other.At).Sub(o.centre).Unit(geom.North)
				if at = at.Add(from.Scale(radius)); other.Kind == scene.Player && age < 3 {
					p.swing(pose{p.at(other.At), from.Scale(-p.radius(other))}, p.hitInk(e))
				}
			}
			size = p.px(size) * geom.Clamp(p.view.scale/p.px(25), 0.55, 1) * []float64{0.85, 1, 0.8, 0.5}[int(age)]
			p.star(at, size, size*0.45, 8)
			p.solid(p.hitInk(e))
		}
	}
}

// swing is a crescent in front of someone.
func (p *painter) swing(o pose, c color.RGBA) {
	var outer, inner []geom.Vec2
	for angle := -60.0; angle <= 60; angle += 15 {
		_, cos := geom.SinCos(angle * 1.5)
		reach := o.ahead.Turn(angle)
		outer = append(outer, o.centre.Add(reach.Scale(1.7)).Add(reach.Unit(geom.North).Scale(cos*p.px(5))))
		inner = append(inner, o.centre.Add(o.ahead.Turn(-angle).Scale(1.7)))
	}
	p.polygon(append(outer, inner...)...)
	p.fill(c)
}
