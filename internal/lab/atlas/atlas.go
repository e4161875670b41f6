// Package atlas draws a terrain from above, north up, and routes over it.
package atlas

import (
	"image"
	"image/color"

	"github.com/fogleman/gg"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world/terrain"
)

// Route is a way to draw. Without corners, only its ends are drawn.
type Route struct {
	From, To geom.Vec3
	Corners  []geom.Vec3 // after From
}

var (
	routeInk = color.NRGBA{232, 84, 24, 255}
	startInk = color.NRGBA{24, 92, 224, 255}
	goalInk  = color.NRGBA{200, 16, 48, 255}
)

// Draw shows all that is built, and the routes from a blue disc to a red square.
func Draw(t *terrain.Terrain, routes []Route) image.Image {
	f := frameOf(t, routes)
	pen := gg.NewContextForRGBA(paintLand(t, f))
	// A crowd of routes is drawn faint, so that the busy ways stand out.
	ink, width, mark := routeInk, 3.0, 6.0
	if len(routes) > 20 {
		ink.A, width, mark = 70, 1.2, 1.5
	}
	pen.SetColor(ink)
	pen.SetLineWidth(width)
	for _, r := range routes {
		pen.MoveTo(f.pixel(r.From))
		for _, corner := range r.Corners {
			pen.LineTo(f.pixel(corner))
		}
		pen.Stroke()
	}
	pen.SetLineWidth(mark / 3)
	finish := func(c color.Color) {
		pen.SetColor(c)
		pen.FillPreserve()
		pen.SetColor(color.White)
		pen.Stroke()
	}
	for _, r := range routes {
		x, y := f.pixel(r.To)
		pen.DrawRegularPolygon(4, x, y, float64(mark*1.3), 0)
		finish(goalInk)
		x, y = f.pixel(r.From)
		pen.DrawCircle(x, y, mark)
		finish(startInk)
	}
	return pen.Image()
}
