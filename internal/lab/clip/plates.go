package clip

import (
	"cmp"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/lab/scene"
	"github.com/throng/throng/internal/mind/schedule/town"
	"github.com/throng/throng/internal/quest"
)

const (
	mostNames  = 24 // that are written at once
	fewPlayers = 8  // the names of more would hide their raid
)

func square(centre geom.Vec2, reach float64) image.Rectangle {
	return image.Rect(0, 0, 1, 1).Inset(-int(reach)).Add(image.Pt(int(centre.X), int(centre.Z)))
}

// claim takes room on the stage for a text, and reports whether it was free.
func (p *painter) claim(r image.Rectangle) bool {
	if slices.ContainsFunc(p.taken, r.Inset(1).Overlaps) {
		return false
	}
	p.taken = append(p.taken, r)
	return true
}

// onStage moves a rectangle until all of it can be seen.
func (p *painter) onStage(r image.Rectangle) image.Rectangle {
	s := p.stage
	return r.Add(image.Pt(max(s.Min.X-r.Min.X, 0)+min(s.Max.X-r.Max.X, 0), max(s.Min.Y-r.Min.Y, 0)+min(s.Max.Y-r.Max.Y, 0)))
}

// rank orders those who want their name written. It changes seldom, so that names do not flicker.
func (p *painter) rank(b *scene.Body) int {
	switch {
	case b.ID == p.subject || b.Boss || strings.EqualFold(b.Name, p.follow):
		return 0
	case !b.Alive:
		return 5
	case b.Kind == scene.Monster:
		return 1
	case b.Kind == scene.Player:
		return 2
	case b.Health < b.MaxHealth || b.Leader == b.ID || b.Marker.Quest != nil:
		return 3
	}
	return 4
}

// plates writes over and under the bodies: health, name and state, and then what is happening to them.
func (p *painter) plates() {
	var bodies []*scene.Body
	players := 0
	for i := range p.scene.Bodies {
		b := &p.scene.Bodies[i]
		if b.Kind == scene.Player {
			players++
		}
		if (len(p.scene.Bodies) <= manyBodies || p.rank(b) == 0 || b.Kind == scene.Player) && p.view.area(p.stage).Near(b.At, 0) {
			bodies = append(bodies, b)
		}
	}
	slices.SortStableFunc(bodies, func(a, b *scene.Body) int { return cmp.Compare(p.rank(a), p.rank(b)) })
	bodies = bodies[:min(len(bodies), manyBodies)]
	for _, b := range bodies {
		if b.Alive && (b.Health < b.MaxHealth || b.Kind == scene.Monster) {
			p.healthBar(b)
		}
	}
	for _, b := range bodies {
		if b.Marker.Quest != nil {
			p.marker(b)
		}
	}
	// Whatever comes later takes the room that is left.
	for _, b := range bodies {
		if p.rank(b) == 0 {
			p.plate(b)
		}
	}
	for _, b := range bodies {
		for i := range p.effects {
			if p.effects[i].Who == b.ID {
				p.callOut(&p.effects[i], b)
			}
		}
	}
	for _, b := range bodies {
		if b.Kind == scene.Player && players <= fewPlayers { // no name is to hide one
			p.taken = append(p.taken, square(p.at(b.At), p.radius(b)*0.7))
		}
	}
	named := 0
	for _, b := range bodies {
		if named < mostNames && p.rank(b) > 0 && (b.Kind != scene.Player || players <= fewPlayers) && p.plate(b) {
			named++
		}
	}
	for i := range p.effects {
		if e := &p.effects[i]; e.Kind == scene.Say && p.bodies[e.Who] != nil {
			p.bubble(e, p.bodies[e.Who])
		}
	}
}

// above returns the place over a body, and below the one under it.
func (p *painter) above(b *scene.Body) geom.Vec2 {
	o := p.pose(b)
	return o.centre.Sub(xy(0, float64(o.ahead.Len()*1.4)+p.px(6)))
}

func (p *painter) below(b *scene.Body) geom.Vec2 {
	return p.at(b.At).Add(xy(0, float64(p.radius(b)*1.4)+p.px(1)))
}

func (p *painter) healthBar(b *scene.Body) {
	at, width := p.above(b), int(geom.Clamp(p.radius(b)*3.4, p.px(14), p.px(90)))
	r := image.Rect(0, 0, width, int(geom.Clamp(p.radius(b)*0.4, 2, p.px(5)))).Add(image.Pt(int(math.Round(at.X))-width/2, int(math.Round(at.Z))))
	upTo := func(health float64) image.Rectangle {
		return image.Rect(r.Min.X, r.Min.Y, r.Min.X+int(math.Ceil(float64(width)*min(1, health/b.MaxHealth))), r.Max.Y)
	}
	p.box(r.Inset(-1), ink)
	if e := p.effect(scene.Hit, b.ID); e != nil && p.frame-e.since < 8 {
		p.box(upTo(b.Health+e.Amount), white)
	}
	if b.Kind == scene.Monster {
		p.box(upTo(b.Health), hurt)
	} else {
		p.box(upTo(b.Health), healthy)
	}
}

const markerRadius = 8

// marker draws a quest's ! or ? over a head.
func (p *painter) marker(b *scene.Body) {
	at, colour := p.above(b).Sub(xy(0, p.px(markerRadius+1))), gold
	if b.Marker.Colour() == quest.Jade {
		colour = jade
	}
	p.circle(at, p.px(markerRadius))
	p.solid(colour)
	p.write(b.Marker.Symbol, large, at, 0.5, ink)
	p.claim(square(at, p.px(markerRadius)))
}

// doing returns a body's state or block in a word or two.
func (p *painter) doing(b *scene.Body) string {
	switch main, sub, _ := strings.Cut(b.State, "."); {
	case !b.Alive:
		return "dead"
	case b.Block != "" && (b.Block != town.RoleInterruption || b.State == ""):
		return blockWords(b.Block)
	case b.Kind == scene.Monster && sub == "Cast":
		for _, t := range slices.Backward(p.scene.Telegraphs) {
			if t.By == b.ID {
				return "casts " + words(t.Ability)
			}
		}
		return "takes aim"
	case b.Kind == scene.Monster && main == "Combat":
		return strings.ToLower(sub)
	case b.Kind == scene.Monster:
		return strings.ToLower(main)
	}
	return strings.TrimSuffix(b.State, ".Default")
}

// plate writes a name and a state under a body, or over it, and reports whether there was room.
func (p *painter) plate(b *scene.Body) bool {
	size, colour := small, white
	if p.rank(b) == 0 {
		size = plain
	}
	if b.Elite {
		colour = gold
	}
	text := b.Name
	if b.Kind == scene.Monster && (b.Boss || b.Elite || b.ID == p.subject) {
		text = b.Title
	}
	name, state := p.label(p.clipped(text, size, p.px(170)), size), p.label(p.clipped(p.doing(b), size, p.px(170)), size)
	line := xy(0, name.size().Z-p.px(2))
	at := p.below(b)
	over := p.above(b).Sub(line).Sub(xy(0, p.px(3)))
	// A monster's name is over its health, as in a game. That leaves the room under it to those whom it fights.
	spots := [][2]geom.Vec2{{at, at.Add(line)}}
	if b.Kind == scene.Monster {
		spots = [][2]geom.Vec2{{over.Sub(line), over}, spots[0]}
	}
	// Failing all else, the name stands alone.
	for i, spot := range append(spots, spots[0]) {
		first, second := name.place(spot[0], 0.5), state.place(spot[1], 0.5)
		alone := i == len(spots) || p.doing(b) == ""
		if alone {
			second = first
		}
		both := first.Union(second)
		shift := p.onStage(both).Min.Sub(both.Min)
		if first, second = first.Add(shift), second.Add(shift); !p.claim(both.Add(shift)) {
			continue
		}
		if p.stamp(name, first, colour); !alone {
			p.stamp(state, second, weightInks["light"])
		}
		if b.Elite {
			p.star(xy(float64(first.Min.X)-p.px(7), middle(first).Z), p.px(6), p.px(2.6), 5)
			p.solid(gold)
		}
		return true
	}
	return false
}

// callOut writes what a cue has to say, beside the body that it is about.
func (p *painter) callOut(e *effect, b *scene.Body) {
	var lines []string
	size, colour := plain, white
	switch e.Kind {
	case scene.Hit:
		if lines, colour = []string{"−" + number(e.Amount)}, p.hitInk(e); e.Weight != "" && p.rank(b) <= 1 && e.Reaction != "" {
			lines, size = []string{strings.ToUpper(e.Weight) + " " + lines[0], words(cmp.Or(map[string]string{"none": "no reaction", "launch": "launched"}[e.Reaction], e.Reaction))}, large
		}
	case scene.Evade:
		lines, colour = []string{"evades"}, pale
	case scene.Aggro:
		if p.chapters == nil || b.ID == p.subject {
			lines, size, colour = []string{"AGGRO!"}, large, hurt
		}
	case scene.Phase:
		lines, size, colour = []string{"PHASE " + words(e.Text)}, large, gold
	case scene.Break:
		lines, size, colour = []string{"BROKEN"}, large, gold
	case scene.Leash:
		lines = []string{"gives up"}
	case scene.Log:
		lines, colour = []string{p.clipped(e.Text, size, p.px(200))}, pale
	}
	if lines == nil {
		return
	}
	// It lies on the side away from the other party, and off any name.
	side := 1.0
	if other := p.bodies[e.Other]; other != nil && other.At.X > b.At.X {
		side = -1
	}
	o, first, last := p.pose(b), p.label(lines[0], size), p.label(lines[len(lines)-1], plain)
	at := o.centre.Add(xy(float64(side*(float64(o.ahead.Len()*1.5)+p.px(5))), -p.px(float64(12+min(p.frame-e.since, 4)))))
	for try := range 4 {
		from, left := at.Add(xy(0, p.px(float64(16*try)))), float64((1-side)/2)
		top := first.place(from, left)
		under := top
		if len(lines) > 1 {
			under = last.place(from.Add(xy(0, first.size().Z-p.px(3))), left)
		}
		both := top.Union(under)
		if shift := p.onStage(both).Min.Sub(both.Min); p.claim(both.Add(shift)) {
			if p.stamp(first, top.Add(shift), colour); len(lines) > 1 {
				p.stamp(last, under.Add(shift), white)
			}
			return
		}
	}
}

// bubble shows a spoken line over the speaker.
func (p *painter) bubble(e *effect, b *scene.Body) {
	const mostLines = 4
	room := p.px(230)
	var lines []string
	for word := range strings.FieldsSeq(e.Text) {
		if n := len(lines); n == 0 || n < mostLines && p.label(lines[n-1]+" "+word, plain).size().X > room {
			lines = append(lines, word)
		} else if lines[n-1] += " " + word; len(lines[n-1]) > 200 {
			break
		}
	}
	var labels []*label
	var size image.Point
	for _, line := range lines {
		l := p.label(p.clipped(line, plain, room), plain)
		labels, size = append(labels, l), image.Pt(max(size.X, l.halo.Rect.Dx()), size.Y+l.halo.Rect.Dy())
	}
	tip, pad := p.above(b).Sub(xy(0, p.px(2))), int(p.px(4))
	if b.Marker.Quest != nil {
		tip.Z -= p.px(2 * markerRadius)
	}
	r := p.onStage(image.Rectangle{Max: size}.Add(image.Pt(int(tip.X)-size.X/2, int(tip.Z-p.px(16))-size.Y)).Inset(-pad - 1)).Inset(1)
	p.polygon(tip, xy(tip.X-p.px(6), float64(r.Max.Y)), xy(tip.X+p.px(6), float64(r.Max.Y)))
	p.box(r.Inset(-1), ink)
	p.solid(white)
	p.box(r, white)
	at := r.Min.Add(image.Pt(pad, pad))
	for _, l := range labels {
		p.print(l, l.halo.Rect.Add(at), ink)
		at.Y += l.halo.Rect.Dy()
	}
}
