// Package combat is the builders for attacks, damage and stats.
package combat

import (
	"slices"
	"strings"

	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/world"
)

// Builders returns the family.
func Builders() []*schema.Builder {
	return []*schema.Builder{
		attackAction, combatFilter, damage, inflictedDamage, kill, statFilter, setStat, effectFilter, applyEffect,
	}
}

// attack is one Attack action.
type attack struct {
	index, swings int
	allowance     float64
	pause, aiming role.Range
	hold          role.Number
	cone          geom.Sector
	aim           role.Aim
	aims          bool
	needsSight    bool
	mindsFriends  bool
	friendlies    bool

	aimUntil       role.Cell // the age at which it stops lining up, or 0 before it starts to
	swing, swungAt role.Cell
}

var attackAction = role.DefineAction("Attack", "Launches an attack, at any range. It is not ready while one is running or pausing.", func(a *role.Attrs) *role.Action {
	root := a.Asset("Attack", "The root interaction. Without one, that of the item in hand.", assets.RootInteraction).Optional()
	a.Enum("AttackType", "Which of that item's attacks.", "Primary", "Secondary", "Ability1", "Ability2", "Ability3").Or("Primary")
	t := &attack{
		index:        a.Attack(root, a.Embedded("InteractionVars", "Variables to use in place of the role's.").Optional()),
		pause:        a.Range("AttackPauseRange", "Seconds from the launch until the next attack.").AtLeast(0).Or(0, 0),
		aiming:       a.Range("AimingTimeRange", "The most seconds that it waits to be lined up, if the instruction has an Aim.").AtLeast(0).Or(0, 0),
		hold:         a.Number("ChargeFor", "Seconds for which the attack is held.").AtLeast(0).Or(0),
		cone:         geom.SectorOf(a.Float("MeleeConeAngle", "The full angle, in degrees, that counts as lined up.").Fixed().Above(0).AtMost(360).Or(30)),
		aims:         !a.Bool("SkipAiming", "Launch at once.").Fixed().Or(false) && a.Aimed(),
		needsSight:   a.Bool("LineOfSight", "Give up if the target is out of sight.").Fixed().Or(false),
		mindsFriends: a.Bool("AvoidFriendlyFire", "Give up a ranged attack if a friend is in the way.").Fixed().Or(true),
		friendlies:   a.Bool("DamageFriendlies", "Hurt even those whose DisableDamageGroups has the NPC.").Fixed().Or(false),
		aimUntil:     a.UntilReset(1),
	}
	a.Enum("BallisticMode", "Which arc a projectile takes.", "Short", "Long", "Alternate", "Random").Fixed().Or("Short")
	a.Number("ChargeDistance", "How many blocks a charge covers.").AtLeast(0).Or(0)
	a.RuleIf("SkipAiming", "true", schema.AllFalse, "LineOfSight", "AvoidFriendlyFire")
	if a.Describing() {
		return nil
	}
	chain := a.Species().Attacks[t.index]
	t.swings, t.allowance, t.mindsFriends = len(chain.Swings), chain.Allowance, t.mindsFriends && chain.Style == world.Ranged
	if chain.Style == world.Ranged {
		t.aim = a.Aim()
	}
	if t.swings > 1 {
		t.swing = a.Named("chain", strings.ToLower(root.Text), 2)
		t.swungAt = t.swing + 1
	}
	a.Explain(func(to *role.Telling) {
		if to.Cite("Attack"); !to.CanAttack() {
			to.Say("the last attack, or the pause after it, is not over, %v", to.Is("AttackPauseRange"))
		}
	})
	return &role.Action{Ready: func(n *role.NPC) bool { return n.CanAttack() }, Run: t.run, Prepares: true}
})

func (t *attack) run(n *role.NPC) (done bool) {
	if t.aims && n.Found.Some {
		until := n.Word(t.aimUntil)
		if *until == 0 {
			*until = n.After(t.aiming.Draw(n))
			return false
		}
		if n.Age < *until && !t.cone.Holds(n.Head, n.Pos.Toward(n.Found.At)) {
			return false
		}
		*until = 0
	}
	if target := n.Found.Body; !n.CanAttack() || target != nil && (t.needsSight && !n.Sees(target) || t.mindsFriends && friendInTheWay(n, target)) {
		return true
	}
	launch := world.Launch{Attack: t.index, Target: n.FoundID(), Pause: t.pause.Draw(n), Hold: t.hold.Of(n), Friendlies: t.friendlies,
		Miss: t.aim.Miss(n)}
	if t.swings > 1 {
		if t.allowance <= 0 || n.Seconds(n.Age-*n.Word(t.swungAt)) <= t.allowance {
			launch.Swing = int(*n.Word(t.swing)) % t.swings
		}
		*n.Word(t.swing), *n.Word(t.swungAt) = uint32(launch.Swing+1), n.Age
	}
	n.Attack(launch)
	return true
}

func friendInTheWay(n *role.NPC, target *world.View) bool {
	w := n.World()
	return slices.ContainsFunc(n.Near(world.NPC, n.Pos.Dist(target.Pos)), func(near world.Neighbour) bool {
		other := n.ViewAt(near.Slot)
		return other != target && (near.Kind() == n.Kind || n.AttitudeTo(near.Slot, near.Kind()) >= world.Friendly) &&
			w.Box(other).Crosses(w.Eyes(&n.View), w.Eyes(target))
	})
}

var combatFilter = role.DefineFilter("Combat", "Passes bodies by the attack that they are making. A player's hit counts as half a second of melee.", func(a *role.Attrs) role.Filter {
	modes := []string{"Attacking", "Any", "None", "Melee", "Ranged", "Blocking", "Charging", "Sequence"}
	sequence := a.Asset("Sequence", "The root interaction, for the mode Sequence.", assets.RootInteraction).Optional().Text
	elapsed := a.Range("TimeElapsedRange", "Seconds since the attack began.").AtLeast(0).Or(0, schema.Unbounded)
	mode := modes[a.Enum("Mode", "The sort of attack.", modes...).Or("Attacking")]
	a.RuleIf("Mode", "Sequence", schema.Present, "Sequence")
	if mode == "Charging" {
		a.Approximate("never sees an attack being charged")
	}
	return func(n *role.NPC, other *world.View) bool {
		name, style, seconds, running := n.World().Attacking(other)
		if !running {
			return mode == "None" || mode == "Any"
		}
		return elapsed.Holds(n, seconds) && (mode == "Any" || mode == "Attacking" && style != world.Blocking ||
			mode == "Melee" && style == world.Melee || mode == "Ranged" && style == world.Ranged ||
			mode == "Blocking" && style == world.Blocking || mode == "Sequence" && strings.EqualFold(name, sequence))
	}
})
