package spawn

import (
	"math"
	"strings"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/terrain"
)

// spot is a place on the ground, or on the bed of some water.
type spot struct {
	at       geom.Vec3
	light    [lights]float64
	measured bool
}

// probe is the smallest of bodies, for finding ground before it is known who will stand there.
var probe = terrain.Walker{Radius: terrain.MinRadius, Height: 0.5}

// ground returns the first ground above a place in the terrain, or at most some way below one in the open.
func (s *Spawner) ground(from geom.Vec3, drop float64) (spot, bool) {
	if !from.Valid() {
		return spot{}, false
	}
	t := s.world.Terrain()
	at := t.Lift(from.Cell().Floor(), &probe)
	y, found := t.FloorBelow(at, &probe, drop)
	at.Y = y
	return spot{at: at}, found && at.Valid()
}

// choose draws one of the choices that may spawn at a spot now, or nil if none may. A site is exempt from its own suppression.
func (s *Spawner) choose(choices []*Choice, p *spot, site int64) *Choice {
	hour, phase := s.world.Hour(), s.MoonPhase()
	i := s.world.Dice().Pick(len(choices), func(i int) float64 {
		c := choices[i]
		if c.Party == nil || !c.Rule.When.holds(hour, phase) || !s.suits(p, c) || s.suppressed(p.at, c.Party, site) || !s.lit(p, c.Rule) {
			return 0
		}
		if phase < len(c.Rule.MoonWeights) {
			return float64(c.Weight * c.Rule.MoonWeights[phase])
		}
		return c.Weight
	})
	if i < 0 {
		return nil
	}
	return choices[i]
}

func (s *Spawner) suits(p *spot, c *Choice) bool {
	t := s.world.Terrain()
	return inFluid(t.At(p.at.Cell()), c.Fluid) && (c.Blocks == nil || t.In(p.at.Up(-0.5).Cell(), c.Blocks)) && t.Fits(p.at, c.Party.leader().Walker())
}

// inFluid goes by names, since blocks have no tags. Whatever bodies swim in counts as water.
func inFluid(b terrain.Block, tag string) bool {
	switch {
	case tag == "":
		return !b.Water
	case begins(tag, "Water"):
		return b.Water
	}
	family, _, _ := strings.Cut(tag, "_")
	return begins(b.Name, family) || begins(strings.TrimPrefix(b.Name, "Fluid_"), family)
}

func begins(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}

// lit measures light as a role's Light sensor does.
func (s *Spawner) lit(p *spot, r *Rule) bool {
	if len(r.Light) > 0 && !p.measured {
		t, cell, l := s.world.Terrain(), p.at.Cell(), &p.light
		if p.measured = true; t.UnderSky(cell) {
			l[Sky] = 100
		}
		l[Sun] = l[Sky] * geom.Clamp((7-math.Abs(s.world.Hour()-12))/2, 0, 1)
		l[Glow] = t.Glow(cell) * 100 / terrain.MaxLight
		l[Brightest] = max(l[Sun], l[Glow])
	}
	for _, want := range r.Light {
		if level := p.light[want.Of]; level < want.Low || level > want.High {
			return false
		}
	}
	return true
}

// arrival puts a choice on a spot, or halfway up the water over it.
func (s *Spawner) arrival(p *spot, c *Choice) world.Arrival {
	const deepest = 32
	at := p.at
	if c.Fluid != "" {
		depth, _ := s.world.Terrain().Soundings(at, deepest)
		at = at.Up(float64(max(0, depth-c.Party.leader().Shape.Height) / 2))
	}
	return world.Arrival{At: at, Facing: s.world.Dice().Heading()}
}
