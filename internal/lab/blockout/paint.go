package blockout

import (
	"math"
	"strings"

	"github.com/throng/throng/internal/geom"
)

// paint is a material: a hue in degrees, and how vivid and how bright it is, from 0 to 1.
type paint struct {
	name               string
	hue, vivid, bright float64
}

var (
	white   = paint{"white", 45, 0.04, 0.97}
	black   = paint{"black", 20, 0.2, 0.1}
	ivory   = paint{"ivory", 45, 0.2, 0.93}
	red     = paint{"red", 355, 0.6, 0.7}
	yellow  = paint{"yellow", 38, 0.75, 0.92}
	leather = paint{"leather", 24, 0.55, 0.33}
)

// coats are the colours of hit materials, with how many degrees the hue may stray.
var coats = map[string]struct{ hue, stray, vivid, bright float64 }{
	"flesh": {10, 10, 0.35, 0.85}, "fur": {27, 11, 0.55, 0.76}, "hide": {26, 10, 0.48, 0.58}, "scale": {115, 75, 0.52, 0.6},
	"chitin": {290, 110, 0.5, 0.55}, "shell": {60, 35, 0.52, 0.56}, "feather": {110, 115, 0.36, 0.74}, "wood": {30, 6, 0.55, 0.5},
	"stone": {200, 40, 0.1, 0.6}, "metal": {210, 15, 0.16, 0.72}, "bronze": {34, 6, 0.68, 0.68}, "gold": {46, 4, 0.72, 0.88},
	"moss": {85, 15, 0.48, 0.52}, "glass": {180, 15, 0.34, 0.84}, "ice": {200, 10, 0.24, 0.94}, "bone": {45, 8, 0.16, 0.88},
}

// palette is the colours of a monster.
type palette struct{ coat, pale, dark paint }

func (b *body) palette(material string) palette {
	c, known := coats[strings.ToLower(material)]
	if !known {
		c.hue, c.stray, c.vivid, c.bright = 180, 180, 0.4, 0.68
	}
	coat := paint{"coat", c.hue + b.dice.Between(-c.stray, c.stray), mul(c.vivid, b.dice.Between(0.8, 1.25)), mul(c.bright, b.dice.Between(0.9, 1.06))}
	return palette{coat, coat.shade("pale", 0.55, 1.35), coat.shade("dark", 1.1, 0.55)}
}

func (p paint) shade(name string, vivid, bright float64) paint {
	return paint{name, p.hue, min(1, mul(p.vivid, vivid)), min(0.96, mul(p.bright, bright))}
}

// linear returns the colour as glTF has it.
func (p paint) linear() [4]float64 {
	colour := [4]float64{3: 1}
	for i, offset := range []float64{11, 9, 7} {
		sector := math.Mod(offset+p.hue/60, 6)
		shown := mul(p.bright, 1-mul(p.vivid, geom.Clamp(min(sector, 4-sector), 0, 1)))
		colour[i] = math.Round(geom.Pow(shown, 2.2)*1e4) / 1e4
	}
	return colour
}
