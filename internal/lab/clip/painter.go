package clip

import (
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"slices"

	"github.com/fogleman/gg"
	"golang.org/x/image/font"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/lab/scene"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/terrain"
)

// painter draws the frames of a clip, in order.
type painter struct {
	*Clip
	picture  *image.RGBA
	pen      *gg.Context
	stage    image.Rectangle
	unit     float64 // pixels for each of a picture of the default size
	faces    map[int]font.Face
	labels   map[labelKey]*label
	backdrop backdrop
	spare    []color.RGBA

	frame   int
	view    view
	scene   *scene.Scene
	bodies  map[world.ID]*scene.Body
	effects []effect
	caption effect
	taken   []image.Rectangle // by text
}

func newPainter(c *Clip, size image.Point) *painter {
	whole := image.Rectangle{Max: size}
	p := &painter{Clip: c, spare: c.spareCoats(), picture: image.NewRGBA(whole), faces: map[int]font.Face{}, labels: map[labelKey]*label{}, bodies: map[world.ID]*scene.Body{},
		unit: max(0.75, min(float64(size.X)/float64(DefaultSize.X), float64(size.Y)/float64(DefaultSize.Y)))}
	p.pen, p.backdrop.picture = gg.NewContextForRGBA(p.picture), image.NewRGBA(whole)
	p.stage = image.Rect(0, int(p.px(30)), size.X, size.Y-int(p.px(56)))
	return p
}

func (p *painter) paint(frame int, v view, s *scene.Scene, t *terrain.Terrain) {
	p.frame, p.view, p.scene, p.taken = frame, v, s, p.taken[:0]
	clear(p.bodies)
	for i := range s.Bodies {
		p.bodies[s.Bodies[i].ID] = &s.Bodies[i]
	}
	p.takeCues()
	p.land(t, p.frames[frame].light)
	p.telegraphs()
	p.crowd()
	p.figures()
	p.things()
	p.impacts()
	p.rain()
	p.badges()
	p.plates()
	p.header()
	p.footer()
}

// px returns a length that is given for a picture of the default size.
func (p *painter) px(length float64) float64 { return float64(length * p.unit) }

func (p *painter) at(place geom.Vec3) geom.Vec2 { return p.view.pixel(p.stage, place.Flat()) }

func (p *painter) coat(b *scene.Body) color.RGBA {
	if b.Kind == scene.Player {
		return playerBlue
	}
	if i := slices.IndexFunc(p.species, func(s species) bool { return s.id == b.Species }); i >= 0 {
		return p.species[i].coat
	}
	// Any other has one of those that the key does not explain.
	return p.spare[crc32.ChecksumIEEE([]byte(b.Species))%uint32(len(p.spare))]
}

func (p *painter) trace(points ...geom.Vec2) {
	p.pen.NewSubPath()
	for _, point := range points {
		p.pen.LineTo(point.X, point.Z)
	}
}

func (p *painter) polygon(points ...geom.Vec2) {
	p.trace(points...)
	p.pen.ClosePath()
}

// oval traces one whose two radii are offsets from its centre.
func (p *painter) oval(centre, along, across geom.Vec2) {
	sides := int(geom.Clamp(max(along.Len(), across.Len()), 10, 60))
	p.pen.NewSubPath()
	for i := range sides {
		sin, cos := geom.SinCos(360 * float64(i) / float64(sides))
		point := centre.Add(along.Scale(cos)).Add(across.Scale(sin))
		p.pen.LineTo(point.X, point.Z)
	}
	p.pen.ClosePath()
}

func (p *painter) circle(centre geom.Vec2, radius float64) {
	p.oval(centre, xy(radius, 0), xy(0, radius))
}

func (p *painter) star(centre geom.Vec2, outer, inner float64, points int) {
	var corners []geom.Vec2
	for i := range points {
		tip := geom.North.Turn(360 * float64(i) / float64(points))
		corners = append(corners, centre.Add(tip.Scale(outer)), centre.Add(tip.Turn(180/float64(points)).Scale(inner)))
	}
	p.polygon(corners...)
}

func (p *painter) fill(c color.Color) {
	p.pen.SetColor(c)
	p.pen.Fill()
}

func (p *painter) stroke(c color.Color, width float64) {
	p.pen.SetColor(c)
	p.pen.SetLineWidth(width)
	p.pen.Stroke()
}

// solid fills what has been traced, with a dark edge.
func (p *painter) solid(c color.Color) {
	p.pen.SetColor(ink)
	p.pen.SetLineWidth(p.px(2.2))
	p.pen.StrokePreserve()
	p.fill(c)
}

func (p *painter) box(r image.Rectangle, c color.RGBA) {
	draw.Draw(p.picture, r, image.NewUniform(c), image.Point{}, draw.Src)
}
