package atlas

import (
	"image"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world/terrain"
)

const (
	longestSide = 1600 // pixels
	closestZoom = 16
	margin      = 3  // blocks
	stackSide   = 16 // blocks
)

// frame is the columns that a picture shows.
type frame struct {
	area   image.Rectangle // in blocks, with z for y
	stride int             // blocks from one column drawn to the next
	zoom   int             // pixels for each column drawn
}

func frameOf(t *terrain.Terrain, routes []Route) frame {
	var area image.Rectangle
	include := func(c geom.Cell, side int) {
		area = area.Union(image.Rect(0, 0, side, side).Add(image.Pt(int(c.X), int(c.Z))))
	}
	for corner := range t.Built {
		include(corner, stackSide)
	}
	for _, r := range routes {
		include(r.From.Cell(), 1)
		include(r.To.Cell(), 1)
		for _, corner := range r.Corners {
			include(corner.Cell(), 1)
		}
	}
	area = area.Inset(-margin)
	side := max(area.Dx(), area.Dy())
	return frame{area, (side-1)/longestSide + 1, min(max(longestSide/side, 1), closestZoom)}
}

// size returns how many columns are drawn, across and down.
func (f frame) size() (int, int) { return (f.area.Dx()-1)/f.stride + 1, (f.area.Dy()-1)/f.stride + 1 }

func (f frame) pixel(p geom.Vec3) (x, y float64) {
	k := float64(f.zoom) / float64(f.stride)
	return float64((p.X - float64(f.area.Min.X)) * k), float64((p.Z - float64(f.area.Min.Y)) * k)
}

// column returns where one of those that are drawn lies, counting along the rows.
func (f frame) column(i int) (x, z int32) {
	across, _ := f.size()
	return int32(f.area.Min.X + i%across*f.stride), int32(f.area.Min.Y + i/across*f.stride)
}
