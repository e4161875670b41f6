package clip

import (
	"cmp"
	"fmt"
	"math"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/mind/monster/brain"
	"github.com/throng/throng/internal/world"
)

// The beats of an evidence clip, in their order.

func (t *take) idle() {
	if t.m.Neutral {
		t.mark("idle", "It is neutral, and ignores the player")
	} else {
		t.mark("idle", "The player is outside its aggro radius of %s m", number(t.m.Tree.Sight))
	}
	early := t.until(leadIn, func() {
		if sight := t.m.Tree.Sight; !t.m.Neutral && t.line().Len() < sight+1.5 { // it strolls this way
			away := t.line().Unit(geom.North).Scale(sight + 2.5)
			t.check(t.w.Apply(world.Walk{Who: t.player, To: t.w.Terrain().Settle(t.w.Body(t.beast).Pos.Shift(away)), Speed: t.runSpeed()}))
		}
	}, func() bool { return t.saw(brain.TargetEvent) != nil })
	if t.beats[0].ends = t.w.Tick(); early {
		t.miss("idle", "it attacks a player who is outside its aggro radius")
	}
}

func (t *take) aggro() {
	turned := func() bool { return t.saw(brain.TargetEvent) != nil }
	// A tree may look for players only between long actions.
	if !t.m.Neutral && t.m.Tree.Sight > 0 && t.until(t.stance.Patience+t.m.Tree.Sight, func() { t.keep(0.1, walkSpeed) }, turned) {
		t.mark("aggro", "The player walks in, and it attacks from %s m", number(t.line().Len()))
		return
	}
	t.until(60, t.closeIn, t.canBeHit)
	if t.provoked = true; !t.canBeHit() || !t.until(1, t.poke, turned) {
		t.miss("aggro", "it turns on the player neither on sight nor when it is hit")
		return
	}
	t.mark("aggro", "The player provokes it with a hit")
}

func (t *take) telegraph() {
	var ability *monster.Ability
	var began int64
	var serial float64
	health := t.m.HP * t.stance.Health / 100
	act := func() {
		gap := t.stance.Gap
		if t.roams { // by the golden ratio, which comes near every distance soonest
			gap *= math.Mod(float64(float64(t.w.Tick()/(2*tickRate))*0.618), 1)
		}
		over := t.w.Body(t.beast).Health - health
		switch {
		case ability != nil || t.is(brain.Casting):
			// A telegraph may outlast its patience, so it is poked if that does not end the cast.
			if !t.bored() {
				t.stand()
			} else if reaction, _ := t.m.Reaction(world.Light, t.status().CombatState); reaction.Stun > 0 {
				t.stand()
			} else if t.closeIn(); t.canBeHit() {
				t.poke()
			}
		case over > max(health/1000, min(2, t.m.HP/100)) && t.sinceHit() >= 1, t.bored():
			// It is worn down to the stance's health, and kept from giving up.
			if t.closeIn(); t.canBeHit() && over > 0 {
				t.hit(world.Light, over)
			} else if t.canBeHit() {
				t.poke()
			}
		case gap == 0 && t.m.Speed > 0:
			t.stand()
		default:
			t.keep(gap, t.runSpeed())
		}
	}
	if t.lastHit, t.phasedAt = t.w.Tick(), t.w.Tick(); t.m.Boss != nil {
		t.phase = cmp.Or(t.phase, &t.m.Boss.Phases[0])
	}
	lands := func() bool {
		for i := range t.events {
			switch e := &t.events[i]; {
			case e.Who != t.beast:
			case e.Kind == world.TelegraphEvent && ability == nil:
				for _, a := range t.m.Abilities {
					if a.ID == e.Text {
						ability, began, serial = a, t.w.Tick(), e.Amount
					}
				}
			case e.Kind == world.TelegraphEndEvent && e.Amount == serial:
				if e.To == world.TelegraphHit {
					return true
				}
				ability = nil
			}
		}
		return false
	}
	lands() // it may have begun in the tick of the aggro
	if !t.until(t.stance.Patience, act, lands) {
		why := "it uses no ability, at any distance or health"
		if began > 0 {
			why = "each of its telegraphs is cancelled before it lands"
		}
		t.miss("telegraph", "%s", why)
		return
	}
	t.mark("telegraph", "%s: a %s fills for %s s, and hits for %s", ability.Name, ability.Figure.Outline, number(ability.Fill), number(ability.Damage))
	t.beats[len(t.beats)-1].tick = began
	t.until(0.4, t.stand, never)
}

// settle waits until a hit would show what its weight does: the monster is over the last one, and nothing makes it unstoppable.
func (t *take) settle() bool {
	t.until(8, t.closeIn, func() bool {
		state := t.status().CombatState
		steady := state != monster.Unstoppable || t.unmoved()
		return t.sinceHit() >= 0.9 && t.canBeHit() && steady && state != monster.Staggered && state != monster.Airborne
	})
	return t.w.Has(t.beast) && (t.canBeHit() || t.until(t.stance.Patience+t.m.Leash.Return+60, t.closeIn, t.canBeHit))
}

// unmoved reports whether it takes every hit as it would while it is unstoppable.
func (t *take) unmoved() bool {
	for weight := range world.Weight(len(world.Weights)) {
		usual, _ := t.m.Reaction(weight, monster.Idle)
		if firm, _ := t.m.Reaction(weight, monster.Unstoppable); firm != usual {
			return false
		}
	}
	return true
}

func (t *take) hits() {
	for weight := range world.Weight(len(world.Weights)) {
		if !t.settle() {
			t.miss(weight.String(), "the player cannot get a hit in")
			return
		}
		// The three leave it alive, and a boss in its phase, even if it is broken.
		room, health := t.w.Body(t.beast).Health, t.w.Body(t.beast).Health
		if boss := t.m.Boss; boss != nil {
			for _, p := range boss.Phases {
				if begins := t.m.HP * p.HP / 100; begins < health {
					room = min(room, health-begins)
				}
			}
			room /= max(1, boss.Break.DamageTaken)
		}
		t.hit(weight, room*shares[weight])
		t.step()
		e := t.saw(brain.ReactionEvent)
		if e == nil || e.Text == brain.Death {
			t.miss(weight.String(), "the hit brings no reaction")
			return
		}
		reaction := e.Text
		if e.Amount > 0 {
			reaction += fmt.Sprintf(", stunned for %s s", number(e.Amount))
		} else if reaction == "none" {
			reaction = "no reaction"
		}
		t.mark(weight.String(), "Hit while %s: %s", e.From, reaction)
	}
}

func (t *take) kill() {
	patience := 30.0
	if t.m.Boss != nil {
		for _, p := range t.m.Boss.Phases {
			patience += p.Transition + p.Least + 2
		}
	}
	t.settle()
	// A mandatory phase stops a hit at its start, and must then be waited out.
	before := t.phase
	died := t.until(patience, func() {
		held := t.phase != nil && t.w.Tick() <= t.phasedAt+t.w.Ticks(t.phase.Transition)+t.w.Ticks(t.phase.Least)
		switch t.closeIn(); {
		case !t.canBeHit():
		case held && t.bored():
			t.poke()
		case !held && t.sinceHit() >= 0.9:
			damage := math.Ceil(t.w.Body(t.beast).Health)
			if t.is(brain.Broken) {
				damage = math.Ceil(damage / t.m.Boss.Break.DamageTaken)
			}
			t.hit(world.Heavy, damage)
		}
	}, func() bool {
		dead := t.saw(world.DeathEvent) != nil
		if t.phase != before && before != nil && !dead {
			t.mark("phase", "At %s%% it enters the phase %s", number(t.phase.HP), words(t.phase.ID))
			before = nil // the first is enough
		}
		return dead
	})
	e := t.saw(brain.ReactionEvent)
	if !died || e == nil {
		t.miss("death", "it is still alive after %s s of hits for all its health", number(patience))
		return
	}
	if xp := t.m.XP; xp > 0 {
		t.mark("death", "It dies (%s), for %s XP", e.To, number(xp))
	} else {
		t.mark("death", "It dies (%s)", e.To)
	}
	for range leadOut * tickRate {
		t.step()
	}
}
