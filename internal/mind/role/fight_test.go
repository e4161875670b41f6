package role_test

import (
	"fmt"
	"maps"
	"testing"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/world"
)

const closeRock = `{Role: Rock, At: [2, 0, 0]}`

// biteOf returns the root interaction Bite.
func biteOf(interactions string) testkit.Files {
	return testkit.Files{"Server/Item/RootInteractions/Bite.json": `{Tags: {Attack: [Melee]}, Interactions: [` + interactions + `]}`}
}

func woundOf(amount int, members string) string {
	return fmt.Sprintf(`{Type: DamageEntity, DamageCalculator: {BaseDamage: {Physical: %d}}, %s}`, amount, members)
}

func stabWith(wound string) string {
	return `{Type: Selector, Selector: {Id: Stab, StartDistance: 0, EndDistance: 3}, HitEntity: {Interactions: [` + wound + `]}}`
}

func stabOf(amount int) string { return stabWith(woundOf(amount, "")) }

func biteAction(members string) string { return `{Type: Attack, Attack: Bite, ` + members + `}` }

func TestAttacking(t *testing.T) {
	const pause, slow = `AttackPauseRange: [0.4, 0.4],`, `{Type: Simple, RunTime: 0.25}`
	const replace = `{Type: Replace, Var: Jaw, DefaultOk: true, DefaultValue: {Interactions: [%s]}}`
	vars := func(name string, amount int) string {
		return `InteractionVars: {` + name + `: {Interactions: [` + stabOf(amount) + `]}}`
	}
	chain := func(allowance string) testkit.Files {
		return biteOf(`{Type: Chaining, ChainingAllowance: ` + allowance + `, Next: [` + stabOf(1) + `, ` + stabOf(2) + `]}`)
	}
	aimed := func(members string) string {
		return `{Sensor: ` + seesMob + `, HeadMotion: {Type: Aim}, Actions: [` + biteAction("Once: true, "+members) + `]}`
	}
	const behind = `{Role: Rock, At: [-2, 0, 0]}`
	spared := biteOf(stabOf(7))
	maps.Copy(spared, testkit.Files{"Rock": shortRole(logIf(`{Type: Damage, Friendly: true}`, "betrayed"), `DisableDamageGroups: [All]`)})
	walled := biteOf(stabOf(7))
	maps.Copy(walled, walledYard)
	plays := []play{
		{rule: "a hit lands after the wind-up, and the pause runs from the launch", files: biteOf(slow + `, ` + stabOf(7)), show: "attack damage",
			do: doIf(seesMob, biteAction(pause)), want: "attack(Bite,Rock)@0,12,24 Rock:damage(7)@7,19"},
		{rule: "a longer chain spaces them instead", files: biteOf(slow), show: "attack", do: doIf(seesMob, biteAction(`AttackPauseRange: [0.1, 0.1]`)), want: "attack(Bite,Rock)@0,8,16,24"},
		{rule: "it checks no range", npcs: `{Role: Rock, At: [20, 0, 0]}`, files: biteOf(stabOf(7)), show: "attack damage", do: doIf(seesMob, biteAction(pause)), want: "attack(Bite,Rock)"},
		{rule: "a corpse may strike a last time", files: biteOf(stabOf(7)), do: doFirst(`{Type: Die}`),
			role: `DeathInstruction: {Instructions: [` + doIf(seesMob, biteAction(`AttackPauseRange: [9, 9], SkipAiming: true, LineOfSight: false, AvoidFriendlyFire: false`)) + `]}`, want: "Rock:damage(7)@1"},
		{rule: "one pause holds back every attack", files: biteOf(stabOf(7)), do: doIf(seesMob, biteAction(pause)+`, `+biteAction(vars("Jaw", 9))), want: "Rock:damage(7)@0,12,24"},
		{rule: "in a blocking list it finishes at launch", files: biteOf(slow), do: `{ActionsBlocking: true, Actions: [` + biteAction(pause) + `, <next>]}`, want: "next@1,13,25"},
		{rule: "a sweep hits each body once", files: biteOf(`{Type: Selector, RunTime: 0.3, Selector: {Id: Horizontal, Length: 90, YawStartOffset: -45, EndDistance: 3}, HitEntity: {Interactions: [` + woundOf(7, "") + `]}}`),
			npcs: closeRock + `, {Name: back, Role: Rock, At: [-2, 0, 0]}`, do: doFirst(biteAction("")), expect: `{Event: damage, Who: Rock, Count: 1}, {Event: damage, Who: back, Never: true}`},
		{rule: "Chaining takes turns, and wraps", files: chain("1"), do: doIf(seesMob, biteAction(pause)), want: "Rock:damage(1)@0,24 Rock:damage(2)@12"},
		{rule: "it starts over after its allowance", files: chain("0.2"), do: doIf(seesMob, biteAction(pause)), want: "Rock:damage(1)@0,12,24"},
		{rule: "Replace reads the role's variables", files: biteOf(fmt.Sprintf(replace, stabOf(1))), role: vars("Jaw", 2), do: doFirst(biteAction("")), want: "Rock:damage(2)"},
		{rule: "or the action's", files: biteOf(fmt.Sprintf(replace, stabOf(1))), role: vars("Jaw", 2), do: doFirst(biteAction(vars("Jaw", 3))), want: "Rock:damage(3)"},
		{rule: "which are not merged", files: biteOf(fmt.Sprintf(replace, stabOf(1))), role: vars("Jaw", 2), do: doFirst(biteAction(vars("Claw", 3))), want: "Rock:damage(1)"},
		{rule: "Aim takes a tick to prepare, which does not spend Once", files: biteOf(slow), show: "attack", do: aimed(""), want: "attack(Bite,Rock)@1"},
		{rule: "it waits to be lined up", npcs: behind, files: biteOf(slow), show: "attack", do: aimed(`AimingTimeRange: [5, 5]`), want: "attack(Bite,Rock)@14"},
		{rule: "then fires regardless", npcs: behind, files: biteOf(slow), show: "attack", do: aimed(`AimingTimeRange: [0.2, 0.2]`), want: "attack(Bite,Rock)@6"},
		{rule: "out of sight it finishes without attacking", npcs: `{Role: Rock, At: [3, 0, 0]}`, scene: onMap, files: walled, show: "attack",
			do: `{Sensor: ` + seesMob + `, ActionsBlocking: true, Actions: [` + biteAction("LineOfSight: true") + `, <next>]}`, want: "next"},
		{rule: "so does a shot with one of its own in the way", npcs: `{Role: Rock, At: [8, 0, 0]}, {Name: twin, Role: Me, At: [4, 0, 0]}`, show: "attack",
			files: testkit.Files{"Server/Item/RootInteractions/Bite.json": `{Tags: {Attack: [Ranged]}, Interactions: [` + slow + `]}`},
			do:    doIf(`{Type: Mob, Range: 9, Once: true}`, biteAction("")), want: "twin:attack(Bite,Rock)"},
		{rule: "a victim's DisableDamageGroups spare it, except from DamageFriendlies", files: spared,
			do: doFirst(biteAction("")) + onceAt(9, biteAction("DamageFriendlies: true")), want: "Rock:damage(7)@9 Rock:betrayed@10"},
		{rule: "the attacker feels its hit and its kill", npcs: `{Role: Rock, At: [2, 0, 0], Health: 10}`, files: biteOf(stabOf(7)), show: "none",
			do: doIf(seesMob, biteAction(pause)) + logIf(`{Type: InflictedDamage}`, "hit") + logIf(`{Type: Kill}`, "kill"), want: "hit@1 kill@13"},
		{rule: "a flock feels what its leader deals", me: `Flock: Trio`, files: biteOf(stabOf(7)), show: "none",
			do: doIf(`{Type: Self, Once: true, Filters: [{Type: Flock, FlockStatus: Leader}]}`, biteAction("")) +
				logIf(`{Type: InflictedDamage, Target: FlockLeader}`, "hit"), want: "me#1:hit@1 me#2:hit@1 me#3:hit@1"},
		{rule: "an attack can be seen while it runs", files: biteOf(slow), do: doFirst(biteAction("")) + logIf(`{Type: Self, Filters: [{Type: Combat, Mode: Melee}]}`, "melee") +
			logIf(`{Type: Self, Filters: [{Type: Combat, Mode: Ranged}]}`, "ranged"), want: "melee@0-7"},
	}
	for i := range plays {
		p := &plays[i]
		if p.seconds = 1; p.npcs == "" {
			p.npcs = closeRock
		}
		if p.show == "" {
			p.show = "damage"
		}
	}
	playAll(t, plays)
}

func TestKnockbackInPlay(t *testing.T) {
	for _, tt := range []struct {
		rule, knockback string
		want            geom.Vec3 // the attacker faces +X, and the victim's scale is 2
	}{
		{"Directional starts toward the attacker", `Force: 1, VelocityY: 3`, geom.Vec3{X: -2, Y: 6}},
		{"its -Z is the attacker's forward", `Force: 2, RelativeZ: -3`, geom.Vec3{X: 8}},
		{"Point pushes straight away", `Type: Point, Force: 3, VelocityY: 1`, geom.Vec3{X: 6, Y: 2}},
		{"Force is in the attacker's frame", `Type: Force, Force: 3, Direction: {X: 1, Y: 0, Z: 0}`, geom.Vec3{Z: 6}},
	} {
		t.Run(tt.rule, func(t *testing.T) {
			p := play{npcs: closeRock, do: doFirst(biteAction("")), files: biteOf(stabWith(woundOf(1, `DamageEffects: {Knockback: {`+tt.knockback+`}}`)))}
			p.files["Rock"] = shortRole("", `KnockbackScale: 2`)
			var got geom.Vec3
			for _, e := range p.events(t) {
				if e.Kind == world.DamageEvent {
					got = e.Push
				}
			}
			if got.Dist(tt.want) > 1e-9 {
				t.Errorf("the push is %v, want %v", got, tt.want)
			}
		})
	}
}

func TestBeingHurt(t *testing.T) {
	const half = `{Type: Self, Filters: [{Type: Stat, Stat: Health, StatTarget: Value, RelativeTo: Health, RelativeToTarget: Max, ValueRange: [0, 0.5]}]}`
	playAll(t, []play{
		{rule: "Damage matches for a tick, and keeps the worst attacker", ada: nearAda, npcs: closeRock, show: "action",
			script: `{Second: 0.1, Who: ada, Do: Hit, Target: me, Damage: 9}, {Second: 0.1, Who: Rock, Do: Hit, Target: me, Damage: 2}`,
			do:     logIf(`{Type: Damage, TargetSlot: LockedTarget}`, "ouch") + logIf(`{Type: Damage, Friendly: true}`, "friend") + tellWhom(hasTarget), want: "ouch@3 " + toldAda + "@3-5"},
		{rule: "a stat's range includes its end", do: onceAt(2, `{Type: SetStat, Stat: Health, Value: 50}`) + onceAt(4, `{Type: SetStat, Stat: Health, Value: 1, Add: true}`) + logIf(half, "half"), want: "half@2-3"},
	})
}
