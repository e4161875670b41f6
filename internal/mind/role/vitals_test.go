package role_test

import (
	"testing"

	"github.com/throng/throng/internal/testkit"
)

func charmOf(members string) testkit.Files {
	return testkit.Files{"Server/Entity/Effects/Charm.json": `{` + members + `}`}
}

const (
	charmSelf = `{Type: ApplyEntityEffect, EntityEffect: Charm, UseTarget: false}`
	poison    = `Duration: 1, DamageCalculatorCooldown: 0.4, DamageCalculator: {BaseDamage: {Poison: 3}}`
)

func endsWith(health string) string { return `{Event: final, Who: me, Health: ` + health + `}` }

func halvedAt(second string) string {
	return `{Second: ` + second + `, Do: Hit, Target: me, Damage: 50},`
}

func manaOf(interval string) testkit.Files {
	return testkit.Files{"Server/Entity/Stats/Mana.json": `{InitialValue: 0, Min: 0, Max: 10, Regenerating: [{Amount: 1, Interval: ` + interval + `}]}`}
}

var fullOfMana = logIfMe(`{Type: Stat, Stat: Mana, StatTarget: Value, RelativeTo: Mana, RelativeToTarget: Max, ValueRange: [0.99, 1]}`, "full")

func TestBreathAndHealing(t *testing.T) {
	health := testkit.Files{"Server/Entity/Stats/Health.json": `{InitialValue: 100, Min: 0, Max: 100, Regenerating: [
		{Amount: 1, Interval: 1, RegenType: Percentage, Conditions: [{Id: Player}]},
		{Amount: 0.05, Interval: 0.5, RegenType: Percentage, Conditions: [{Id: Alive}, {Id: NoDamageTaken, Delay: 2}]}]}`}
	const drain = `{Type: SetStat, Stat: Mana, Value: -5}`
	playAll(t, []play{
		{rule: "a walker drowns", scene: onMap, files: yardOf(pond), seconds: 30, expect: `{Event: damage, Within: 16, Never: true}, {Event: death}`},
		{rule: "unless it breathes there", role: `BreathesInWater: true`, scene: onMap, files: yardOf(pond), seconds: 20, expect: endsWith("100")},
		{rule: "a gulp of air restores it", scene: onMap, files: yardOf(pond), seconds: 25, script: `{Second: 12, Who: me, Do: Teleport, To: [0, 5, 0]}`, expect: endsWith("100")},
		{rule: "health comes back after a delay", files: health, script: halvedAt("0"), seconds: 4, expect: endsWith("[70, 75]")},
		{rule: "and not without a rule for it", script: halvedAt("0"), seconds: 4, expect: endsWith("50")},
		{rule: "another stat regains from where it was set", files: manaOf("0.05"), seconds: 1.2, do: onceAt(18, drain) + fullOfMana, want: "full@15-17,33-35"},
		{rule: "at any rate", files: manaOf("1e-320"), do: onceAt(2, drain) + fullOfMana + logIfMe(`{Type: Stat, Stat: Mana, StatTarget: Value, RelativeTo: Mana, RelativeToTarget: Max, ValueRange: [0, 0]}`, "none"),
			want: "none@0,2 full@1,3-5"},
	})
}

func TestEffects(t *testing.T) {
	const all = "effect effect-end damage"
	playAll(t, []play{
		{rule: "poison pulses, and ends", files: charmOf(poison), show: all, seconds: 2, do: doFirst(charmSelf) + logIfMe(`{Type: EntityEffect, EffectId: Charm}`, "ill"),
			want: "effect(Charm,me)@0 ill@1-30 damage(3)@12,24 effect-end(Charm)@30"},
		{rule: "renewing keeps its rhythm", files: charmOf(poison), show: all, seconds: 2, do: doIf(sensorYes, charmSelf), want: "effect(Charm,me)@0 damage(3)@12,24,36,48"},
		{rule: "it can be put on another", files: charmOf(poison), ada: nearAda, show: "damage", seconds: 0.5, do: doIf(seesAda, `{Type: ApplyEntityEffect, EntityEffect: Charm}`), want: "ada:damage(3)"},
		{rule: "or come with a hit", files: merged(charmOf(poison), biteOf(stabWith(woundOf(7, `Next: {Type: ApplyEffect, EffectId: Charm, Entity: Target}`)))), npcs: closeRock,
			show: "damage", seconds: 0.5, do: doFirst(biteAction("")), want: "Rock:damage(7) Rock:damage(3)"},
		{rule: "death ends it", files: charmOf(poison), me: `Health: 3`, show: "death effect-end", seconds: 1, do: doFirst(charmSelf), want: "death()@12 effect-end(Charm)@12"},
		{rule: "one without a cooldown heals once", files: charmOf(`Duration: 1, ValueType: Percent, StatModifiers: {Health: 20}`), script: halvedAt("0"), do: doFirst(charmSelf), expect: endsWith("70")},
		{rule: "one slows", files: charmOf(`Duration: 9, ApplicationEffects: {HorizontalSpeedMultiplier: 0.25}`), ada: farAda, seconds: 2, do: doFirst(charmSelf) + moveByAda(seekClose), expect: endsAt(origin, 1.9, 2.1)},
		{rule: "one shields from the spawn on", files: charmOf(`Infinite: true, Invulnerable: true`), role: `CombatConfig: {EntityEffect: Charm}`, script: halvedAt("0") + halvedAt("2"), seconds: 3, expect: endsWith("100")},
	})
}
