package assets

import (
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/world"
)

// selector adds the strike of a Selector interaction that runs between two times.
func (c *chain) selector(v *jsondoc.Value, start, end float64) {
	if c.hit != nil {
		c.attack.note("a Selector that runs on a hit finds nobody")
		return
	}
	c.hit = &world.Strike{Start: start, End: end, Volume: c.volume(v.Get("Selector"))}
	c.root(v.Get("HitEntity"), start)
	if len(c.hit.Wounds) > 0 {
		c.swing.Strikes = append(c.swing.Strikes, *c.hit)
	}
	c.hit, c.failed = nil, false
}

func (c *chain) volume(v *jsondoc.Value) world.Volume {
	get := func(key string, fallback float64) float64 { return c.number(v.Get(key), fallback) }
	volume := world.Volume{Near: get("StartDistance", 0), Far: get("EndDistance", 0),
		Up: get("ExtendTop", 1), Down: get("ExtendBottom", 1), NeedsSight: v.Get("TestLineOfSight").IsTrue()}
	switch id := v.Get("Id").Text(); id {
	case "Horizontal":
		volume.Form, volume.Roll = world.Arc, get("RollOffset", 0)
		volume.FromYaw, volume.ToYaw = get("YawStartOffset", 0), get("YawStartOffset", 0)+get("Length", 0)
		if v.Get("Direction").Text() == "ToRight" {
			volume.FromYaw, volume.ToYaw = -volume.FromYaw, -volume.ToYaw
		}
	case "Stab":
		volume.Form, volume.Side = world.Thrust, (get("ExtendLeft", 1)+get("ExtendRight", 1))/2
	case "Raycast":
		volume = world.Volume{Form: world.Thrust, Far: get("Distance", 30), NeedsSight: true}
	case "AOECircle", "AOECylinder":
		volume = world.Volume{Form: world.Ring, Far: get("Range", 0), Height: get("Height", 0), Offset: c.vector(v.Get("Offset"))}
	default:
		c.attack.note("the selector %q hits the target within %v blocks", id, fallbackReach)
		volume = world.Volume{Form: world.Reach, Far: fallbackReach}
	}
	return volume
}

// wound reads an interaction that has a DamageCalculator.
func (c *chain) wound(v *jsondoc.Value) world.Wound {
	calculator := v.Get("DamageCalculator")
	wound := world.Wound{Spread: c.number(calculator.Get("RandomPercentageModifier"), 0), Knock: c.knock(v.Get("DamageEffects").Get("Knockback"))}
	wound.Amount = c.baseDamage(calculator)
	if calculator.Get("Type").Text() == "Dps" {
		wound.Amount *= c.number(v.Get("RunTime"), 0)
	}
	return wound
}

func (c *chain) knock(v *jsondoc.Value) world.Knock {
	get := func(key string) float64 { return c.number(v.Get(key), 0) }
	force, lift := get("Force"), get("VelocityY")
	switch v.Get("Type").Text() {
	case "Point":
		return world.Knock{Away: force, Relative: geom.Vec3{Y: lift}}
	case "Force":
		direction := c.vector(v.Get("Direction"))
		return world.Knock{Relative: direction.Scale(force / max(direction.Dist(geom.Vec3{}), 1e-9))}
	}
	// The default type starts from the way toward the attacker.
	return world.Knock{Away: -force, Relative: geom.Vec3{X: get("RelativeX"), Z: get("RelativeZ")}.Scale(force).Up(lift)}
}
