package clip

import (
	"image"
	"strings"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/lab/scene"
)

// outline returns the edge of a figure that is partly full, as offsets from its origin, and that of its hole if it has one.
func outline(f geom.Figure, toward geom.Vec2, full float64) [][]geom.Vec2 {
	arc := func(radius, degrees float64) (points []geom.Vec2) {
		steps := int(degrees/6) + 1
		for i := range steps + 1 {
			points = append(points, toward.Turn(float64(degrees*(float64(i)/float64(steps)-0.5))).Scale(radius))
		}
		return points
	}
	switch f.Outline {
	case geom.Line:
		side, end := toward.Left().Scale(f.Width/2), toward.Scale(f.Length*full)
		return [][]geom.Vec2{{side, end.Add(side), end.Sub(side), side.Scale(-1)}}
	case geom.Cone:
		return [][]geom.Vec2{append(arc(f.Radius*full, f.Angle), geom.Vec2{})}
	case geom.Ring:
		return [][]geom.Vec2{arc(geom.Lerp(f.Inner, f.Radius, full), 360), arc(f.Inner, 360)}
	}
	return [][]geom.Vec2{arc(f.Radius*full, 360)}
}

func (p *painter) traceMark(t *scene.Telegraph, full float64) {
	for _, edge := range outline(t.Figure, t.Toward, full) {
		for i := range edge {
			edge[i] = p.at(t.At.Shift(edge[i]))
		}
		p.polygon(edge...)
	}
}

// telegraphs draws all that is marked on the ground.
func (p *painter) telegraphs() {
	if b := p.bodies[p.subject]; b != nil && p.aggroRadius > 0 && p.frame < p.chapter("aggro").first+6 {
		radius := p.aggroRadius * p.view.scale
		for angle := 0.0; angle < 360; angle += 6 {
			p.trace(p.at(b.At).Add(geom.North.Turn(angle).Scale(radius)), p.at(b.At).Add(geom.North.Turn(angle+3).Scale(radius)))
		}
		p.stroke(faint(ink, 60), p.px(1.5))
	}
	p.pen.SetFillRuleEvenOdd()
	for _, e := range p.effects {
		if age := p.frame - e.since; e.Kind == scene.Land && age < 5 {
			p.traceMark(&e.Telegraph, 1)
			if age < 3 {
				p.pen.SetColor(faint(white, []int{flashCover, flashCover, 50}[age]))
				p.pen.FillPreserve()
			}
			p.stroke(gold, p.px(float64(5-age)))
		}
	}
	for i := range p.scene.Telegraphs {
		t := &p.scene.Telegraphs[i]
		p.traceMark(t, 1)
		p.fill(faint(danger, markCover))
		p.traceMark(t, t.Full)
		p.fill(faint(danger, fillCover))
		p.traceMark(t, 1)
		p.stroke(danger, p.px(2))
	}
	p.pen.SetFillRuleWinding()
}

// things draws the items and the projectiles.
func (p *painter) things() {
	piled := map[geom.Vec3]float64{} // what a death drops lies in one place
	for _, item := range p.scene.Items[:min(len(p.scene.Items), manyBodies)] {
		aside := geom.North.Turn(150 + float64(40*piled[item.At])).Scale(geom.Clamp(p.view.scale*0.6, p.px(5), p.px(20)))
		piled[item.At]++
		p.star(p.at(item.At).Add(aside), p.px(5), p.px(3.4), 4)
		p.solid(gold)
	}
	for _, shot := range p.scene.Projectiles {
		tip, back := p.at(shot.At), shot.Velocity.Flat().Unit(geom.North).Scale(-p.px(12))
		p.polygon(tip, tip.Add(back).Add(back.Left().Scale(0.16)), tip.Add(back).Sub(back.Left().Scale(0.16)))
		p.solid(white)
	}
}

// rain marks a wet weather with streaks. They stand still, since moving ones would change the whole picture.
func (p *painter) rain() {
	weather := strings.ToLower(p.scene.Weather)
	snows := strings.Contains(weather, "snow")
	if !snows && !strings.Contains(weather, "rain") && !strings.Contains(weather, "storm") {
		return
	}
	for i := range 90 {
		at := image.Pt(i*i*37%101*p.stage.Dx()/101, p.stage.Min.Y+i*p.stage.Dy()/90)
		for step := range int(p.px(9)) {
			if snows {
				p.picture.SetRGBA(at.X+step%3, at.Y+step/3, white)
			} else {
				p.picture.SetRGBA(at.X-step/3, at.Y+step, pale)
			}
		}
	}
}
