package clip

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/throng/throng/internal/clock"
	"github.com/throng/throng/internal/lab/scene"
)

// header names the clip, and tells the time.
func (p *painter) header() {
	width, y := float64(p.stage.Dx()), float64(p.stage.Min.Y/2)
	p.box(image.Rect(0, 0, p.stage.Max.X, p.stage.Min.Y), panel)
	seconds := float64(p.scene.Tick) / tickRate
	now := fmt.Sprintf("%s · %s · %.0f s", clock.FormatHour(p.scene.Hour), p.clipped(p.scene.Weather, plain, width/5), math.Floor(seconds))
	if p.chapters != nil {
		now = fmt.Sprintf("%.1f s of %.1f", seconds-float64(p.frames[0].tick)/tickRate, p.Simulated())
	} else if p.scene.Day > 0 {
		now = fmt.Sprintf("day %d · %s", p.scene.Day+1, now)
	}
	left, right := p.px(8), width-p.px(8)
	// By whole steps, so that the title does not change with each digit.
	right -= p.px(40 * math.Ceil(p.write(now, plain, xy(right, y), 1, pale)/p.px(40)+0.2))
	left += p.write(p.clipped(p.title, large, right-left), large, xy(left, y), 0, white) + p.px(8)
	if right-left > p.px(40) {
		p.write(p.clipped(p.subtitle, plain, right-left), plain, xy(left, y+p.px(1)), 0, dim)
	}
}

// badges draws the scale bar, the speed unless it is the real one, and the key to the colours.
func (p *painter) badges() {
	margin, thick := int(p.px(10)), int(p.px(3))
	bar := image.Rect(0, -thick, int(float64(p.rule())*p.view.scale), 0).Add(image.Pt(margin, p.stage.Max.Y-margin))
	p.box(bar.Inset(-1), ink)
	p.box(bar, white)
	l := p.label(fmt.Sprint(p.rule(), " m"), small)
	r := l.place(xy(float64(bar.Min.X), float64(bar.Min.Y-2)-l.size().Z), 0)
	p.stamp(l, r, white)
	p.claim(r.Union(bar))

	if speed := p.frames[p.frame].speed; speed != 1 {
		text := "►► ×" + number(math.Round(speed*10)/10)
		if speed < 1 {
			text = "slow ×" + number(speed)
		}
		l, colour := p.label(text, plain), pale
		if p.frames[p.frame].hurried {
			l, colour = p.label(text+" sped up", large), gold
		}
		r := l.place(xy(float64(p.stage.Max.X-margin), float64(p.stage.Min.Y+margin)), 1)
		p.box(r.Inset(-thick), panel)
		p.print(l, r, colour)
		p.claim(r.Inset(-thick))
	}
	if p.chapters != nil {
		return
	}
	at := xy(float64(p.stage.Max.X-margin), float64(p.stage.Max.Y)-p.px(22))
	for _, species := range p.species {
		if slices.ContainsFunc(p.scene.Bodies, func(b scene.Body) bool { return b.Species == species.id }) {
			l := p.label(p.clipped(words(species.id), small, p.px(120)), small)
			r := l.place(at.Sub(xy(p.px(13), 0)), 1)
			p.stamp(l, r, white)
			p.circle(xy(at.X-p.px(5), middle(r).Z), p.px(4))
			p.solid(species.coat)
			p.claim(r)
			at.Z -= l.size().Z
		}
	}
}

// footer has the caption and the time bar.
func (p *painter) footer() {
	whole := p.picture.Rect
	p.box(image.Rect(0, p.stage.Max.Y, whole.Max.X, whole.Max.Y), panel)
	at, margin := xy(p.px(8), float64(p.stage.Max.Y)+p.px(14)), int(p.px(8))
	bar := image.Rect(margin, whole.Max.Y-int(p.px(28)), whole.Max.X-margin, whole.Max.Y-int(p.px(22)))
	// span returns the part of the bar between two frames.
	span := func(from, to int) image.Rectangle {
		return image.Rect(bar.Min.X+from*bar.Dx()/len(p.frames), bar.Min.Y, bar.Min.X+to*bar.Dx()/len(p.frames), bar.Max.Y)
	}
	p.box(bar, track)
	p.box(span(0, p.frame+1), dim)
	caption := sentence(&p.caption.Cue)
	for i, c := range p.chapters {
		ends := len(p.frames)
		if i+1 < len(p.chapters) {
			ends = p.chapters[i+1].first
		}
		r, colour := span(c.first, ends), dim
		if p.frame >= c.first && p.frame < ends {
			colour = chapterInk(c.name)
			p.box(span(c.first, p.frame+1), colour)
			at.X += p.write(strings.ToUpper(c.name), large, at, 0, colour) + p.px(8)
			caption = c.caption
		}
		p.box(image.Rect(r.Max.X-2, r.Min.Y, r.Max.X, r.Max.Y), panel)
		p.write(p.clipped(c.name, small, float64(r.Dx())), small, xy(float64(r.Min.X), float64(bar.Max.Y)+p.px(10)), 0, colour)
	}
	for i, f := range p.frames {
		r := span(i, i+1)
		for x := r.Min.X; f.hurried && x < r.Max.X; x++ {
			for y := r.Min.Y; y < r.Max.Y; y++ {
				p.picture.SetRGBA(x, y, []color.RGBA{panel, gold}[(x+y)/2%2])
			}
		}
	}
	if p.chapters == nil {
		p.beats(bar, span)
	}
	p.write(p.clipped(caption, plain, float64(bar.Max.X)-at.X), plain, at.Add(xy(0, p.px(1))), 0, white)
}

func chapterInk(name string) color.RGBA {
	if c, ok := weightInks[name]; ok {
		return c
	}
	return map[string]color.RGBA{"idle": healthy, "aggro": hurt, "telegraph": hurt, "phase": gold, "death": white}[name]
}

// beatInks are those of the cues that a scenario's time bar marks, the greatest last.
var beatInks = []struct {
	kind scene.CueKind
	ink  color.RGBA
}{{scene.Hit, weightInks["heavy"]}, {scene.Cast, danger}, {scene.Say, jade}, {scene.Phase, gold}, {scene.Death, white}}

// beats marks them on the bar, with their key under it.
func (p *painter) beats(bar image.Rectangle, span func(from, to int) image.Rectangle) {
	at := xy(float64(bar.Min.X), float64(bar.Max.Y)+p.px(11))
	for _, b := range beatInks {
		marked := false
		for i, f := range p.frames {
			if r := span(i, i); f.beat == b.kind {
				p.box(image.Rect(r.Min.X, r.Min.Y-int(p.px(4)), r.Min.X+2, r.Min.Y+r.Dy()/3), b.ink)
				marked = true
			}
		}
		if marked {
			p.box(image.Rect(int(at.X), int(at.Z-p.px(4)), int(at.X)+2, int(at.Z+p.px(4))), b.ink)
			at.X += p.write(string(b.kind), small, at.Add(xy(p.px(4), 0)), 0, dim) + p.px(14)
		}
	}
	from := float64(p.frames[0].tick) / tickRate
	p.write(fmt.Sprintf("%s to %s s", number(from), number(math.Round(from+p.Simulated()))), small, xy(float64(bar.Max.X), at.Z), 1, dim)
}
