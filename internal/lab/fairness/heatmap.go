package fairness

import (
	"fmt"
	"image"
	"image/color"
	"math"

	"github.com/fogleman/gg"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world/terrain"
)

// The layout of a heat map, in pixels.
const (
	mapLeft, mapTop, mapSize = 24, 104, 640
	legendLeft               = mapLeft + mapSize + 28
	pictureWidth             = legendLeft + 208
	pictureHeight            = mapTop + mapSize + 56
	sampleSize               = 4
)

// Blue against orange can be told apart with any common colour blindness, and unfair ground is hatched as well.
var (
	fairShades   = [2]color.RGBA{{224, 238, 248, 255}, {33, 102, 172, 255}}
	unfairShades = [2]color.RGBA{{253, 184, 99, 255}, {166, 68, 4, 255}}

	ink       = color.RGBA{20, 20, 20, 255}
	paper     = color.RGBA{255, 255, 255, 255}
	safeShade = color.RGBA{246, 244, 238, 255}
	stepShade = color.RGBA{226, 220, 200, 255}
	edgeShade = color.RGBA{196, 196, 196, 255}
	poolShade = color.RGBA{128, 150, 146, 255}
	wallShade = color.RGBA{78, 78, 78, 255}
)

// chart is a heat map being drawn.
type chart struct {
	pen *gg.Context
	*Case
	trial     trial
	marks     []mark
	corner    geom.Vec3 // of the map, at the top left
	perBlock  float64   // pixels
	low, high float64   // the margins at the legend's ends
	available float64   // seconds
	face      func(points float64) font.Face
}

// HeatMap draws the margin at each starting point, for the ability's worst case. North is up.
func (a *Ability) HeatMap() (image.Image, error) {
	regular, err := opentype.Parse(goregular.TTF)
	if err != nil {
		return nil, err
	}
	c := &chart{pen: gg.NewContext(pictureWidth, pictureHeight), Case: a.Worst(), available: seconds(ticks(a.TelegraphS))}
	c.face = func(points float64) font.Face {
		face, _ := opentype.NewFace(regular, &opentype.FaceOptions{Size: points, DPI: 72}) // it has no way to fail
		return face
	}
	c.trial = *c.Case.trial
	c.trial.marks = nil
	c.marks = c.trial.layAll(&c.scene)
	c.high = max(100, float64(margin(c.available, c.trial.lag())))
	if c.low = float64(-c.high / 4); c.MarginMs.finite() {
		c.low = min(c.low, float64(c.MarginMs))
	}
	c.pen.SetColor(paper)
	c.pen.Clear()
	c.frame()
	c.paint()
	c.drawMarks()
	c.drawEscape()
	c.drawScale()
	c.drawLegend()
	c.drawTitle(a)
	return c.pen.Image(), nil
}

// outline returns the closed lines around a mark.
func (m *mark) outline() (loops [][]geom.Vec3) {
	at := func(v geom.Vec2) geom.Vec3 { return m.at.Shift(m.global(v)) }
	arc := func(radius, degrees float64) (points []geom.Vec3) {
		for i := range 121 {
			points = append(points, at(axes[0].Turn(degrees*float64(i-60)/120).Scale(radius)))
		}
		return points
	}
	switch half := m.Width / 2; {
	case m.Outline == geom.Line:
		return append(loops, []geom.Vec3{at(geom.Vec2{Z: half}), at(geom.Vec2{X: m.Length, Z: half}), at(geom.Vec2{X: m.Length, Z: -half}), at(geom.Vec2{Z: -half})})
	case m.sided():
		return append(loops, append(arc(m.Radius, m.Angle), m.at))
	case m.Inner > 0:
		loops = append(loops, arc(m.Inner, 360))
	}
	return append(loops, arc(m.Radius, 360))
}

// frame fits the map around the marks under test.
func (c *chart) frame() {
	low, high := c.scene.start.Flat(), c.scene.start.Flat()
	hold := func(x, z float64) {
		low, high = geom.Vec2{X: min(low.X, x), Z: min(low.Z, z)}, geom.Vec2{X: max(high.X, x), Z: max(high.Z, z)}
	}
	for _, m := range c.marks[:c.trial.count] {
		for _, loop := range m.outline() {
			for _, p := range loop {
				hold(p.X, p.Z)
			}
		}
	}
	for _, p := range c.Escape {
		hold(float64(p[0]), float64(p[2]))
	}
	side := float64(max(high.X-low.X, high.Z-low.Z)*1.15) + 2
	c.corner, c.perBlock = c.scene.start.Shift(low.Add(high).Sub(geom.Vec2{X: side, Z: side}).Scale(0.5).Sub(c.scene.start.Flat())), mapSize/side
}

func (c *chart) pixel(p geom.Vec3) (x, y float64) {
	v := c.corner.Toward(p).Scale(c.perBlock)
	return mapLeft + v.X, mapTop + v.Z
}

func (c *chart) place(x, y int) geom.Vec3 {
	return c.corner.Shift(geom.Vec2{X: float64(x) + 0.5, Z: float64(y) + 0.5}.Scale(1 / c.perBlock))
}

func (c *chart) shade(ms float64, x, y int) color.RGBA {
	ends, part := fairShades, ms/c.high
	if ms < 0 {
		if ends, part = unfairShades, ms/c.low; (x+y)%9 == 0 {
			return color.RGBA{90, 36, 0, 255}
		}
	}
	mix := func(a, b uint8) uint8 { return uint8(geom.Lerp(float64(a), float64(b), min(part, 1))) }
	return color.RGBA{mix(ends[0].R, ends[1].R), mix(ends[0].G, ends[1].G), mix(ends[0].B, ends[1].B), 255}
}

// footing returns where a player stands at a place and the colour of the ground there, or false if none can.
func (c *chart) footing(p geom.Vec3) (geom.Vec3, color.RGBA, bool) {
	g := c.trial.ground
	if g.open() {
		return p, safeShade, true
	}
	cell, ok := g.cells.near(p)
	switch {
	case !ok && (g.Terrain.WaterAt(p.Up(-1)) != terrain.Dry || g.Terrain.WaterAt(p) != terrain.Dry):
		return p, poolShade, false
	case !ok && g.Terrain.At(p.Cell()).Solid:
		return p, wallShade, false
	case !ok:
		return p, edgeShade, false
	}
	line := cell.Toward(p)
	at, whole := g.walk(cell, line.Unit(axes[0]), line.Len())
	if !whole {
		return p, edgeShade, false
	} else if cell.Y != c.scene.start.Y {
		return at, stepShade, true
	}
	return at, safeShade, true
}

// paint fills the map. The margin is worked out once for each small square, at the first of its pixels that is a start.
func (c *chart) paint() {
	t, pixels := &c.trial, c.pen.Image().(*image.RGBA)
	const across = mapSize / sampleSize
	for square := range across * across {
		left, top, ms := square%across*sampleSize, square/across*sampleSize, math.NaN()
		at, ground, stands := c.footing(c.place(left+sampleSize/2, top+sampleSize/2))
		for i := range sampleSize * sampleSize {
			x, y, shade := left+i%sampleSize, top+i/sampleSize, ground
			if p := at.Shift(at.Toward(c.place(x, y))); stands && t.ground.inside(p) && t.possible(c.marks, p) {
				if math.IsNaN(ms) {
					if t.possible(c.marks, at) {
						p = at
					}
					ms = float64(margin(c.available, t.ground.dodge(t.Options, p, c.marks, t.count, 0).end().time))
				}
				shade = c.shade(ms, x, y)
			}
			pixels.SetRGBA(mapLeft+x, mapTop+y, shade)
		}
	}
}

// strokeClear strokes the path in ink with a pale rim, so that it shows on any ground.
func (c *chart) strokeClear(width float64) {
	c.pen.SetColor(paper)
	c.pen.SetLineWidth(width + 2.5)
	c.pen.StrokePreserve()
	c.pen.SetColor(ink)
	c.pen.SetLineWidth(width)
	c.pen.Stroke()
}

func (c *chart) drawMarks() {
	c.pen.DrawRectangle(mapLeft, mapTop, mapSize, mapSize)
	c.pen.Clip()
	if g := c.trial.ground; !g.open() {
		x, y := c.pixel(g.At)
		c.pen.DrawCircle(x, y, g.Radius*c.perBlock)
		c.pen.SetDash(1, 6)
		c.strokeClear(2)
	}
	for i := len(c.marks) - 1; i >= 0; i-- {
		if c.pen.SetDash(); i >= c.trial.count {
			c.pen.SetDash(9, 7)
		}
		for _, loop := range c.marks[i].outline() {
			c.pen.NewSubPath()
			for _, p := range loop {
				c.pen.LineTo(c.pixel(p))
			}
			c.pen.ClosePath()
		}
		c.strokeClear(1.5)
	}
	c.pen.ResetClip()
	c.drawOrigin(c.pixel(c.scene.origin))
	c.pen.DrawRectangle(mapLeft, mapTop, mapSize, mapSize)
	c.pen.SetLineWidth(1)
	c.pen.Stroke()
}

func (c *chart) drawOrigin(x, y float64) {
	c.pen.DrawLine(x-7, y, x+7, y)
	c.pen.DrawLine(x, y-7, x, y+7)
	c.strokeClear(2)
}

// drawArrow draws a dot at the first of some pixels, and an arrow through the rest.
func (c *chart) drawArrow(points ...geom.Vec2) {
	for _, p := range points {
		c.pen.LineTo(p.X, p.Z)
	}
	if last := len(points) - 1; last > 0 {
		tip := points[last]
		for _, turn := range [...]float64{25, -25} {
			barb := tip.Add(points[last-1].Sub(tip).Unit(axes[0]).Turn(turn).Scale(12))
			c.pen.DrawLine(tip.X, tip.Z, barb.X, barb.Z)
		}
	}
	c.strokeClear(3)
	c.pen.DrawCircle(points[0].X, points[0].Z, 3.5)
	c.strokeClear(7)
}

func (c *chart) drawEscape() {
	var points []geom.Vec2
	for _, p := range c.Escape {
		x, y := c.pixel(geom.Vec3{X: float64(p[0]), Z: float64(p[2])})
		points = append(points, geom.Vec2{X: x, Z: y})
	}
	c.drawArrow(points...)
}

// round returns the largest of 1, 2 or 5 times a power of ten that is at most a number.
func round(most float64) float64 {
	step := 0.1
	for i := 0; ; i++ {
		next := step * [...]float64{2, 2.5, 2}[i%3]
		if next > most {
			return step
		}
		step = next
	}
}

func (c *chart) drawScale() {
	const y = mapTop + mapSize + 26
	blocks := round(200 / c.perBlock)
	end := mapLeft + float64(blocks*c.perBlock)
	c.pen.DrawLine(mapLeft, y, end, y)
	c.pen.DrawLine(mapLeft, y-5, mapLeft, y+5)
	c.pen.DrawLine(end, y-5, end, y+5)
	c.pen.SetLineWidth(2)
	c.pen.Stroke()
	c.pen.SetFontFace(c.face(14))
	label := fmt.Sprint(blocks, " blocks")
	if blocks == 1 {
		label = "1 block"
	}
	c.pen.DrawString(label, end+10, y+5)
	c.pen.DrawStringAnchored(c.trial.String(), mapLeft+mapSize, y+5, 1, 0)
}

func (c *chart) drawLegend() {
	const top, height, width = mapTop + 30, 330, 26
	pixels := c.pen.Image().(*image.RGBA)
	for y := range height {
		for x := range width {
			pixels.SetRGBA(legendLeft+x, top+y, c.shade(geom.Lerp(c.high, c.low, float64(float64(y)/height)), x, y))
		}
	}
	c.pen.DrawString("Margin, in ms", legendLeft, mapTop+12)
	level := func(ms float64) float64 { return top + (c.high-ms)*height/(c.high-c.low) }
	step := round((c.high - c.low) / 4)
	for i := math.Ceil(c.low / step); i*step <= c.high; i++ {
		label, y, thickness := fmt.Sprintf("%+.0f", i*step), level(float64(i*step)), 1.0
		from := float64(legendLeft + width)
		if i == 0 {
			label, from, thickness = "0: unfair below", legendLeft, 3
		}
		c.pen.DrawLine(from, y, legendLeft+width+6, y)
		c.pen.SetLineWidth(thickness)
		c.pen.Stroke()
		c.pen.DrawString(label, legendLeft+width+11, y+5)
	}
	c.drawArrow(geom.Vec2{X: legendLeft + width/2, Z: level(max(c.low, float64(c.MarginMs)))})
	c.drawKey(top + height + 34)
}

func (c *chart) drawKey(y float64) {
	entry := func(text string) {
		c.pen.SetColor(ink)
		c.pen.DrawString(text, legendLeft+42, y+5)
		y += 24
	}
	line := func(text string, dashes ...float64) {
		c.pen.SetDash(dashes...)
		c.pen.DrawLine(legendLeft, y, legendLeft+32, y)
		c.strokeClear(1.5)
		c.pen.SetDash()
		entry(text)
	}
	swatch := func(text string, shade color.RGBA) {
		c.pen.DrawRectangle(legendLeft, y-8, 32, 16)
		c.pen.SetColor(shade)
		c.pen.Fill()
		entry(text)
	}
	c.drawArrow(geom.Vec2{X: legendLeft + 5, Z: y}, geom.Vec2{X: legendLeft + 32, Z: y})
	entry("worst start, escape")
	c.drawOrigin(legendLeft+16, y)
	entry("origin")
	if line("this attack"); c.trial.first != nil {
		line("the earlier attack", 9, 7)
	}
	if swatch("safe, or no start", safeShade); !c.trial.ground.open() {
		line("the arena's radius", 1, 6)
		swatch("wall", wallShade)
		swatch("no room to stand", edgeShade)
		swatch("deep water", poolShade)
		swatch("another height", stepShade)
	}
}

func (c *chart) drawTitle(a *Ability) {
	line := func(y, points float64, text string) {
		text = diag.Printable(text)
		c.pen.SetFontFace(c.face(points))
		if width, _ := c.pen.MeasureString(text); width > pictureWidth-2*mapLeft {
			c.pen.SetFontFace(c.face(points * (pictureWidth - 2*mapLeft) / width))
		}
		c.pen.DrawString(text, mapLeft, y)
	}
	word, smallest := "unfair", "no telegraphS is fair"
	if a.Fair {
		word = "fair"
	}
	if a.FairTelegraphS.finite() {
		smallest = fmt.Sprint("fair from ", a.FairTelegraphS)
	}
	c.pen.SetColor(ink)
	line(38, 24, fmt.Sprintf("%s, %s: %s, %s", c.trial.monster.Name, c.trial.ability.Name, word, milliseconds(a.MarginMs)))
	line(64, 15, fmt.Sprintf("A %s with telegraphS %v; %s", a.Shape, a.TelegraphS, smallest))
	line(86, 15, "The worst start is "+c.story())
}
