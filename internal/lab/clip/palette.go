package clip

import (
	"cmp"
	"image"
	"image/color"
	"maps"
	"slices"

	"github.com/throng/throng/internal/lab/atlas"
	"github.com/throng/throng/internal/world"
)

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}

var (
	ink, panel, track, dim, pale, white = rgb(0x14181f), rgb(0x1d232d), rgb(0x3a4352), rgb(0x8d98a9), rgb(0xd3dae4), rgb(0xffffff)

	playerBlue = rgb(0x2f7df6)
	danger     = rgb(0xe5261f)
	healthy    = rgb(0x45d162)
	hurt       = rgb(0xff6e64)
	gold       = rgb(0xffc629)
	jade       = rgb(0x2fd6a3)
	skin       = rgb(0xf2c9a0)
	corpse     = rgb(0x80838a)
	nightfall  = rgb(0x101c48)
	crowdCoats = []color.RGBA{rgb(0x6e6259), rgb(0x5f6b7a), rgb(0x7a5f6e), rgb(0x5d6e5c)}

	// weightInks are those of a light, a heavy and a launch hit.
	weightInks = map[string]color.RGBA{"light": rgb(0xfff27a), "heavy": rgb(0xff9430), "launch": rgb(0x5fe3ff)}
	// coats tell species apart, from dark to pale. None is the player's blue, or the red of a telegraph.
	coats = []color.RGBA{rgb(0x8f4a28), rgb(0x7d3fc4), rgb(0x1f6b2e), rgb(0xa3215c), rgb(0x12907f), rgb(0x6f7d16),
		rgb(0xe38a1b), rgb(0xf08ab8), rgb(0xc3b1f5), rgb(0xf2dc6b), rgb(0xf6f1e4)}
)

// species is an entry of the key to the colours.
type species struct {
	id   string
	coat color.RGBA
}

func (c *Clip) spareCoats() []color.RGBA {
	return slices.DeleteFunc(slices.Clone(coats), func(coat color.RGBA) bool {
		return slices.ContainsFunc(c.species, func(s species) bool { return s.coat == coat })
	})
}

// dress gives a species a coat of its own: a dark one if it can attack, and else a pale one.
func (c *Clip) dress(s *world.Species) {
	const mostInKey = 7
	if len(c.species) == mostInKey || slices.ContainsFunc(c.species, func(known species) bool { return known.id == s.Name }) {
		return
	}
	spare := c.spareCoats()
	if len(s.Attacks) == 0 {
		slices.Reverse(spare)
	}
	c.species = append(c.species, species{s.Name, spare[0]})
}

// faint returns a colour through which the ground shows.
func faint(c color.RGBA, percent int) color.NRGBA {
	return color.NRGBA{c.R, c.G, c.B, uint8(percent * 255 / 100)}
}

// How much of the ground these cover, in percent.
const markCover, fillCover, shadowCover, flashCover = 22, 55, 28, 85

// palette returns the clip's one set of colours: the inks, its commonest ground with what falls on that, and a cube for the rest.
func (c *Clip) palette(views []view, stage image.Rectangle) (list color.Palette) {
	add := func(colours ...color.RGBA) {
		for _, next := range colours {
			if len(list) < unchanged && !slices.Contains(list, color.Color(next)) {
				list = append(list, next)
			}
		}
	}
	add(ink, panel, track, dim, pale, white, playerBlue, danger, hurt, healthy, gold, jade, skin, corpse, weightInks["light"], weightInks["heavy"], weightInks["launch"])
	add(crowdCoats...)
	for _, coat := range coats {
		add(coat, darker(coat))
	}
	for i := 1; i < 8; i++ {
		add(atlas.Mix(ink, white, i*100/8))
	}
	for i := range uint8(64) {
		add(color.RGBA{30 + i&3*70, 30 + i>>2&3*70, 30 + i>>4*70, 255})
	}
	counts := map[color.RGBA]int{}
	for i, v := range views {
		// Once for each shot and light.
		if i+1 < len(views) && v != views[i+1] || i > 1 && v == views[i-2] && c.frames[i].light == c.frames[i-1].light {
			continue
		}
		land, _, _ := columns(c.ground, v, stage)
		for j := range land.Rect.Dx() * land.Rect.Dy() {
			counts[lit(land.RGBAAt(j%land.Rect.Dx(), j/land.Rect.Dx()), c.frames[i].light)]++
		}
	}
	ground := slices.SortedFunc(maps.Keys(counts), func(a, b color.RGBA) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), slices.Compare([]uint8{a.R, a.G, a.B}, []uint8{b.R, b.G, b.B}))
	})
	for i, g := range ground {
		if add(g); i < 8 {
			marked := atlas.Mix(g, danger, markCover)
			add(gridded(g), marked, atlas.Mix(marked, danger, fillCover), atlas.Mix(g, ink, shadowCover), atlas.Mix(g, ink, 60), atlas.Mix(g, white, 50))
		}
	}
	return list
}

func darker(c color.RGBA) color.RGBA { return atlas.Mix(c, ink, 35) }
