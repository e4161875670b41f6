package clip

import (
	"image"
	"image/color"
	"math"

	"github.com/throng/throng/internal/lab/atlas"
	"github.com/throng/throng/internal/world/terrain"
)

// fullLight is that of day. Dusk comes in so many steps, since each changes every pixel.
const fullLight = 4

func lit(c color.RGBA, light int) color.RGBA {
	return atlas.Mix(c, nightfall, (fullLight-light)*56/fullLight)
}

func gridded(c color.RGBA) color.RGBA { return atlas.Mix(c, ink, 7) }

// columns returns the land under a view, with the block of its first pixel and the blocks from one to the next.
func columns(t *terrain.Terrain, v view, stage image.Rectangle) (land *image.RGBA, corner image.Point, stride int) {
	a, stride := v.area(stage), int(math.Ceil(2/v.scale))
	snap := func(x float64) int { return int(math.Floor(x/float64(stride))) * stride }
	area := image.Rect(snap(a.Min.X), snap(a.Min.Z), snap(a.Max.X)+stride, snap(a.Max.Z)+stride)
	return atlas.Land(t, area, stride), area.Min, stride
}

// backdrop is the land as it was last drawn.
type backdrop struct {
	picture *image.RGBA
	view    view
	light   int
	version uint32
}

// rule returns the blocks between two lines of the grid, which is also the length of the scale bar.
func (p *painter) rule() int {
	for power := 1; ; power *= 10 {
		for _, blocks := range []int{power, 2 * power, 5 * power} {
			if float64(blocks)*p.view.scale >= 45*p.unit {
				return blocks
			}
		}
	}
}

func (p *painter) land(t *terrain.Terrain, light int) {
	now := backdrop{p.backdrop.picture, p.view, light, t.Version()}
	if now != p.backdrop {
		p.backdrop = now
		land, corner, stride := columns(t, p.view, p.stage)
		origin, rule := p.view.area(p.stage).Min, float64(p.rule())
		// Each pixel across or down has its column of land, and may lie on a line of the grid.
		axis := func(pixels int, from float64, corner, most int) (column []int, line []bool) {
			for i := range pixels {
				at, before := from+(float64(i)+0.5)/p.view.scale, from+(float64(i)-0.5)/p.view.scale
				column = append(column, min((int(math.Floor(at))-corner)/stride, most-1))
				line = append(line, math.Floor(at/rule) != math.Floor(before/rule))
			}
			return column, line
		}
		xs, xLines := axis(p.stage.Dx(), origin.X, corner.X, land.Rect.Dx())
		ys, yLines := axis(p.stage.Dy(), origin.Z, corner.Y, land.Rect.Dy())
		for y := range ys {
			var c color.RGBA
			for x := range xs {
				if x == 0 || xs[x] != xs[x-1] {
					c = lit(land.RGBAAt(xs[x], ys[y]), light)
				}
				if xLines[x] || yLines[y] {
					now.picture.SetRGBA(x, p.stage.Min.Y+y, gridded(c))
				} else {
					now.picture.SetRGBA(x, p.stage.Min.Y+y, c)
				}
			}
		}
	}
	copy(p.picture.Pix, now.picture.Pix)
}
