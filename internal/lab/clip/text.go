package clip

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/prose"
)

var typeface = sync.OnceValue(func() *opentype.Font {
	f, err := opentype.Parse(gobold.TTF)
	if err != nil {
		panic(err) // it is built in
	}
	return f
})

// The sizes of text, in pixels of a picture of the default size.
const small, plain, large = 10, 12, 15

// label is a line of text, ready to be stamped. Its halo keeps it legible on any ground.
type label struct{ letters, halo *image.Alpha }

func (l *label) size() geom.Vec2 { return xy(float64(l.halo.Rect.Dx()), float64(l.halo.Rect.Dy())) }

type labelKey struct {
	text string
	size int
}

func (p *painter) face(size int) font.Face {
	if p.faces[size] == nil {
		p.faces[size], _ = opentype.NewFace(typeface(), &opentype.FaceOptions{Size: max(9, math.Round(float64(size)*p.unit)), DPI: 72, Hinting: font.HintingFull}) // it cannot fail
	}
	return p.faces[size]
}

// clipped returns as much of a text as fits in some pixels.
func (p *painter) clipped(text string, size int, room float64) string {
	width := fixed.I(0)
	for i, r := range text {
		advance, _ := p.face(size).GlyphAdvance(r)
		if width += advance; float64(width.Ceil()) > room-float64(float64(size)*p.unit) && float64(font.MeasureString(p.face(size), text).Ceil()) > room {
			return text[:i] + "…"
		}
	}
	return text
}

func (p *painter) label(text string, size int) *label {
	key := labelKey{text, size}
	if l := p.labels[key]; l != nil {
		return l
	}
	if len(p.labels) > 1024 {
		clear(p.labels)
	}
	face, edge := p.face(size), int(p.unit+0.7)
	text = p.clipped(diag.Printable(text), size, float64(p.stage.Dx()))
	ascent := face.Metrics().Ascent.Ceil()
	box := image.Rect(0, 0, font.MeasureString(face, text).Ceil()+2*edge, ascent+face.Metrics().Descent.Ceil()+edge)
	l := &label{image.NewAlpha(box), image.NewAlpha(box)}
	(&font.Drawer{Dst: l.letters, Src: image.Opaque, Face: face, Dot: fixed.P(edge, ascent)}).DrawString(text)
	for i := range (2*edge + 1) * (2*edge + 1) {
		draw.Draw(l.halo, box.Add(image.Pt(i%(2*edge+1)-edge, i/(2*edge+1)-edge)), l.letters, image.Point{}, draw.Over)
	}
	// Few shades make a small file.
	for i, a := range l.halo.Pix {
		l.halo.Pix[i], l.letters.Pix[i] = a/128*255, uint8((int(l.letters.Pix[i])+32)/64*255/4)
	}
	p.labels[key] = l
	return l
}

// place returns the pixels that a label takes. It hangs from the place, with a part of its width to the left.
func (l *label) place(at geom.Vec2, left float64) image.Rectangle {
	return l.halo.Rect.Add(image.Pt(int(math.Round(at.X-float64(l.size().X*left))), int(math.Round(at.Z))))
}

// stamp draws a label with its halo.
func (p *painter) stamp(l *label, r image.Rectangle, c color.RGBA) {
	draw.DrawMask(p.picture, r, image.NewUniform(ink), image.Point{}, l.halo, image.Point{}, draw.Over)
	p.print(l, r, c)
}

func (p *painter) print(l *label, r image.Rectangle, c color.RGBA) {
	draw.DrawMask(p.picture, r, image.NewUniform(c), image.Point{}, l.letters, image.Point{}, draw.Over)
}

// write draws a text on a panel, with its middle at a height, and returns its width.
func (p *painter) write(text string, size int, at geom.Vec2, left float64, c color.RGBA) float64 {
	l := p.label(text, size)
	p.print(l, l.place(at.Sub(xy(0, l.size().Z).Scale(0.5)), left), c)
	return l.size().X
}

// number writes one as a designer would: to a tenth, or a hundredth if it is small.
func number(x float64) string {
	switch {
	case x >= 1e9 || x > 0 && x < 0.01:
		return strconv.FormatFloat(x, 'g', 2, 64)
	case x < 3:
		return prose.Round(x, 2)
	}
	return prose.Round(x, 1)
}

func blockWords(id string) string {
	return words(strings.TrimPrefix(strings.TrimPrefix(id, "block."), "interruption."))
}

// words makes an id easy to read.
func words(id string) string { return strings.NewReplacer("_", " ", ".", " ").Replace(id) }
