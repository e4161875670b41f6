package atlas

import (
	"image"
	"image/color"
	"slices"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world/terrain"
)

var (
	lowland  = color.RGBA{176, 204, 150, 255}
	highland = color.RGBA{236, 224, 190, 255}
	shallows = color.RGBA{150, 200, 232, 255}
	depths   = color.RGBA{70, 130, 196, 255}
	road     = color.RGBA{222, 196, 140, 255}
	flooring = color.RGBA{190, 160, 124, 255}
	wall     = color.RGBA{84, 86, 96, 255}
	door     = color.RGBA{150, 60, 190, 255}
	hazard   = color.RGBA{255, 214, 0, 255}
	avoided  = color.RGBA{96, 150, 60, 255}
	shadow   = color.RGBA{30, 40, 50, 255}
	sunlight = color.RGBA{255, 255, 240, 255}
)

// inks colour all but bare ground, which is tinted by its height.
var inks = map[Use]color.RGBA{Unknown: shadow, Door: door, Hazard: hazard, Avoided: avoided, Deep: depths, Shallow: shallows, Road: road, Wall: wall, Floor: flooring}

// Use is what a column is to a walker.
type Use string

// The uses.
const (
	Ground  Use = "ground"
	Floor   Use = "floor"
	Wall    Use = "wall"
	Road    Use = "road"
	Shallow Use = "shallow"
	Deep    Use = "deep"
	Avoided Use = "avoided"
	Hazard  Use = "hazard"
	Door    Use = "door"
	Unknown Use = "unknown"
)

// top is what a column shows from above.
type top struct {
	height int32
	sill   int32 // where one stands in it, which in a door is below the lintel
	use    Use
}

func survey(t *terrain.Terrain, f frame) []top {
	across, down := f.size()
	tops := make([]top, across*down)
	var stack terrain.Stack
	var gaps, opened []terrain.Gap
	soil := t.Ground()
	for i := range tops {
		x, z := f.column(i)
		stack.Read(t, x, z)
		gaps, opened = stack.Gaps(x, z, false, gaps[:0]), stack.Gaps(x, z, true, opened[:0])
		if len(gaps) == 0 {
			tops[i].use = Unknown
			continue
		}
		y := gaps[len(gaps)-1].Floor
		tops[i] = top{y, y, Floor}
		switch footing := stack.Footing(x, y, z); {
		// Doors and hazards show through lintels and roofs.
		case !slices.Equal(gaps, opened):
			tops[i].use = Door
			if j := slices.IndexFunc(opened, func(gap terrain.Gap) bool { return !slices.Contains(gaps, gap) }); j >= 0 {
				tops[i].sill = opened[j].Floor
			}
		case slices.ContainsFunc(gaps, func(gap terrain.Gap) bool { return stack.Harm(x, z, gap, false) != terrain.Sky }):
			tops[i].use = Hazard
		case footing.Avoided:
			tops[i].use = Avoided
		case footing.Water == terrain.Deep:
			tops[i].use = Deep
		case footing.Water == terrain.Shallow:
			tops[i].use = Shallow
		case footing.Road:
			tops[i].use = Road
		case t.At(geom.Cell{X: x, Y: y - 1, Z: z}) == soil:
			tops[i].use = Ground
		case y > 0:
			tops[i].use = Wall
		}
	}
	return tops
}

// Land shows an area, with z for y, as one pixel for each stride of blocks. A column has the same colour in any area.
func Land(t *terrain.Terrain, area image.Rectangle, stride int) *image.RGBA {
	const summit = 16
	f := frame{area.Inset(-stride), stride, 1} // the relief of a column depends on its neighbour
	picture := tint(survey(t, f), f, 0, summit)
	picture = picture.SubImage(picture.Rect.Inset(1)).(*image.RGBA)
	picture.Rect = picture.Rect.Sub(picture.Rect.Min)
	return picture
}

func paintLand(t *terrain.Terrain, f frame) *image.RGBA {
	tops := survey(t, f)
	low, high := int32(0), int32(8) // so that a molehill is no summit
	for _, top := range tops {
		low, high = min(low, top.height), max(high, top.height)
	}
	return tint(tops, f, low, high)
}

func tint(tops []top, f frame, low, high int32) *image.RGBA {
	across, down := f.size()
	picture := image.NewRGBA(image.Rect(0, 0, across*f.zoom, down*f.zoom))
	for i, top := range tops {
		x, y, c := i%across, i/across, inks[top.use]
		if c.A == 0 {
			c = Mix(lowland, highland, int((min(max(top.height, low), high)-low)*100/(high-low)))
			// The sun stands in the north-west. Walls cast no shadow, which would hide narrow ways.
			if other := tops[max(y-1, 0)*across+max(x-1, 0)]; other.height < top.height {
				c = Mix(c, sunlight, int(min(top.height-other.height, 3))*18)
			} else if other.use != Wall {
				c = Mix(c, shadow, int(min(other.height-top.height, 3))*14)
			}
		}
		for p := range f.zoom * f.zoom {
			picture.SetRGBA(x*f.zoom+p%f.zoom, y*f.zoom+p/f.zoom, c)
		}
	}
	return picture
}

// Mix returns the colour some percent of the way from a to b.
func Mix(a, b color.RGBA, percent int) color.RGBA {
	part := func(a, b uint8) uint8 { return uint8((int(a)*(100-percent) + int(b)*percent) / 100) }
	return color.RGBA{part(a.R, b.R), part(a.G, b.G), part(a.B, b.B), 255}
}
