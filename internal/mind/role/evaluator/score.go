package evaluator

import (
	"math"
	"slices"
	"strings"

	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/world"
)

// measure gives a number about an NPC and a target, which only some need.
type measure func(n *role.NPC, target *world.View) float64

// option is conditions that are scored together.
type option struct {
	scores []measure
	weight float64
	usedAt role.Cell // the age at its last use, or 0
}

// utility returns the option's worth, which is 0 if it falls below a minimum before it is weighted.
func (o *option) utility(n *role.NPC, target *world.View, minimum float64) float64 {
	// Each score is lifted, so that an option is not the worse for having many conditions.
	product, lift := 1.0, 1-1/float64(len(o.scores))
	for _, score := range o.scores {
		s := score(n, target)
		if product *= s + float64(s*(1-s)*lift); product < minimum {
			return 0
		}
	}
	return product * o.weight
}

func (o *option) use(n *role.NPC) { *n.Word(o.usedAt) = n.Age }

// scorer builds the conditions of one evaluator, and keeps the sums of damage that they read.
type scorer struct {
	known                 *fighter  // who remembers targets; may be nil
	health, recent, total role.Cell // 0 if no condition asks
}

// tally adds the damage of the last tick.
func (s *scorer) tally(n *role.NPC) {
	if s.health == 0 {
		return
	}
	if lost := n.Float(s.health) - n.Health; lost > 0 && n.Hurt.Causes != 0 {
		n.SetFloat(s.recent, n.Float(s.recent)+lost)
		n.SetFloat(s.total, n.Float(s.total)+lost)
	}
	n.SetFloat(s.health, n.Health)
}

func forget(n *role.NPC, sum role.Cell) {
	if sum != 0 {
		n.SetFloat(sum, 0)
	}
}

func (s *scorer) option(a *role.Attrs, conditions []assets.Condition, weight float64) option {
	o := option{weight: weight, usedAt: a.Remember(1)}
	for i := range conditions {
		c := &conditions[i]
		score := s.score(a, c, o.usedAt)
		if ofTarget := score; strings.HasPrefix(c.Type, "Target") {
			score = func(n *role.NPC, target *world.View) float64 {
				if target == nil {
					return 0
				}
				return ofTarget(n, target)
			}
		}
		o.scores = append(o.scores, score)
	}
	return o
}

func (s *scorer) score(a *role.Attrs, c *assets.Condition, usedAt role.Cell) measure {
	either := func(holds bool) float64 {
		if holds {
			return c.True
		}
		return c.False
	}
	switch c.Type {
	case "":
		return func(*role.NPC, *world.View) float64 { return 0 }
	case "Randomiser":
		return func(n *role.NPC, _ *world.View) float64 { return geom.Clamp(n.Dice.Between(c.False, c.True), 0, 1) }
	case "HasTarget":
		slot := a.SlotNamed(c.Slot)
		return func(n *role.NPC, _ *world.View) float64 { return either(slot.Get(n) != nil) }
	case "IsInState":
		return func(n *role.NPC, _ *world.View) float64 {
			main, sub := n.StateParts()
			return either(main == c.State && (c.SubState == "" || sub == c.SubState))
		}
	case "TargetMovementState":
		gait := world.Gait(slices.Index(assets.MovementStates, c.State))
		return func(_ *role.NPC, target *world.View) float64 {
			return either(c.State == "Any" || c.State == "Crouching" && target.Crouching || target.Gait == gait)
		}
	}
	quantity := s.quantity(a, c, usedAt)
	return func(n *role.NPC, target *world.View) float64 { return c.Curve.At(quantity(n, target)) }
}

// quantity returns what a condition puts through its curve.
func (s *scorer) quantity(a *role.Attrs, c *assets.Condition, usedAt role.Cell) measure {
	switch c.Type {
	case "TimeOfDay":
		return func(n *role.NPC, _ *world.View) float64 { return n.World().Hour() }
	case "TargetDistance":
		return func(n *role.NPC, target *world.View) float64 { return n.Pos.Dist(target.Pos) }
	case "TimeSinceLastUsed":
		return func(n *role.NPC, _ *world.View) float64 {
			if *n.Word(usedAt) == 0 {
				return math.Inf(1)
			}
			return n.Seconds(n.Age - *n.Word(usedAt))
		}
	case "NearbyCount":
		return func(n *role.NPC, _ *world.View) float64 { return nearby(n, c) }
	case "KnownTargetCount":
		return func(n *role.NPC, _ *world.View) (count float64) {
			if s.known != nil && c.Enemies {
				count += float64(s.known.enemies.count(n))
			}
			if s.known != nil && c.Allies {
				count += float64(s.known.allies.count(n))
			}
			return count
		}
	case "RecentSustainedDamage", "TotalSustainedDamage":
		return s.damage(a, c.Type == "TotalSustainedDamage")
	}
	stat, own, fraction := a.Stat(c.Stat), strings.HasPrefix(c.Type, "Own"), strings.HasSuffix(c.Type, "Percent")
	return func(n *role.NPC, whose *world.View) float64 {
		if own {
			whose = &n.View
		}
		value, least, most := stat.Read(n, whose)
		if !fraction {
			return value
		}
		if most <= least {
			return 0
		}
		return (value - least) / (most - least)
	}
}

func (s *scorer) damage(a *role.Attrs, total bool) measure {
	a.Note("sustained damage is the health lost in the ticks of being hurt: healing in the same tick hides some")
	if s.health == 0 {
		s.health, s.recent, s.total = a.Remember(role.FloatWords), a.Remember(role.FloatWords), a.Remember(role.FloatWords)
	}
	sum := s.recent
	if total {
		sum = s.total
	}
	return func(n *role.NPC, _ *world.View) float64 { return n.Float(sum) }
}

func nearby(n *role.NPC, c *assets.Condition) (count float64) {
	for _, class := range [...]world.Class{world.Player, world.NPC} {
		for _, other := range n.Near(class, c.Range) {
			if other.DistSq <= c.Range*c.Range && c.Group.Has(n.Kind, other.Kind()) {
				count++
			}
		}
	}
	return count
}
