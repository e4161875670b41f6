package assets

import (
	"cmp"

	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/world"
)

// What stands in for a projectile that the packs lack.
const (
	fallbackSpeed   = 30
	fallbackGravity = 10
	fallbackFlight  = 5
)

// shot adds the strike of an interaction that launches a projectile, in either of the game's two ways.
func (c *chain) shot(v *jsondoc.Value, now float64) {
	if c.hit != nil {
		c.attack.note("a projectile that is launched by a hit is left out")
		return
	}
	sort, id := Projectile, v.Get("ProjectileId")
	if id == nil {
		sort, id = ProjectileConfig, v.Get("Config")
	}
	var file *jsondoc.Value
	if id != nil {
		found := c.inherit(sort, id, 0)
		file, c.attack.Broken = found.fields, c.attack.Broken || found.broken
	}
	number := func(fallback float64, given ...*jsondoc.Value) float64 {
		return max(0, c.number(cmp.Or(given...), fallback))
	}
	c.hit = &world.Strike{Start: now, End: now, Volume: world.Volume{Form: world.Shot}, Missile: world.Missile{
		Speed:   number(fallbackSpeed, file.Get("MuzzleVelocity"), file.Get("LaunchForce")),
		Gravity: number(fallbackGravity, file.Get("Gravity"), file.Get("Physics").Get("Gravity")),
		Seconds: min(cmp.Or(number(0, file.Get("TimeToLive")), fallbackFlight), 60),
	}}
	if damage := file.Get("Damage"); damage != nil {
		c.hit.Wounds = []world.Wound{{Amount: number(0, damage)}}
	}
	c.root(file.Get("Interactions").Get("ProjectileHit"), now)
	if file == nil {
		c.hit.Wounds = c.fallbackWounds()
		c.attack.note("the projectile %s is missing: it flies at %d blocks a second, and deals %s",
			id.Text(), fallbackSpeed, jsondoc.FormatNumber(c.hit.Wounds[0].Amount))
	}
	c.swing.Strikes, c.hit = append(c.swing.Strikes, *c.hit), nil
}

// applyEffect adds the effect of an interaction: on whoever is hit if it asks for its target, else on the attacker.
func (c *chain) applyEffect(v *jsondoc.Value, now float64) {
	id := v.Get("EffectId")
	if id.Text() == "" {
		c.attack.note("an effect that is written out in an interaction is left out")
		return
	}
	effect := c.Effect(nameOf(id))
	if c.attack.Broken = c.attack.Broken || effect.Broken; effect.Approximation != "" {
		c.attack.note("%s", effect.Approximation)
	}
	switch wound := (world.Wound{Status: &effect.Status}); {
	case v.Get("Entity").Text() != "Target":
		if c.hit == nil {
			c.swing.Strikes = append(c.swing.Strikes, world.Strike{Start: now, End: now, Volume: world.Volume{Form: world.Self}, Wounds: []world.Wound{wound}})
		}
	case c.hit != nil:
		c.hit.Wounds = append(c.hit.Wounds, wound)
	}
}
