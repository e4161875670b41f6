package role_test

import (
	"testing"

	"github.com/throng/throng/internal/testkit"
)

// bowOf makes Bite a shot of the projectile Arrow, which deals 9.
func bowOf(arrow string) testkit.Files {
	return testkit.Files{
		"Server/Item/RootInteractions/Bite.json": `{Tags: {Attack: [Ranged]}, Interactions: [{Type: LaunchProjectile, ProjectileId: Arrow}]}`,
		"Server/Projectiles/Arrow.json":          `{Damage: 9, ` + arrow + `}`,
	}
}

func shootAt(sensor, aim string) string {
	return `{Sensor: ` + sensor + `, HeadMotion: {Type: Aim, ` + aim + `}, Actions: [` + biteAction("Once: true") + `]}`
}

func TestShooting(t *testing.T) {
	const (
		lob, fast = `MuzzleVelocity: 15, Gravity: 10`, `MuzzleVelocity: 200, Gravity: 0`
		sure      = `HitProbability: 1`
		hit, miss = `{Event: damage, Who: Rock, By: me, Amount: 9, Count: 1}`, `{Event: shoot, Count: 1}, {Event: damage, Never: true}`
	)
	wall := func(x, top, block string) testkit.Files {
		return yardOf(`{From: [` + x + `, 0, -4], To: [` + x + `, ` + top + `, 4], Block: ` + block + `}`)
	}
	plays := []play{
		{rule: "an arrow takes its time", files: bowOf(`MuzzleVelocity: 20, Gravity: 0`), show: "shoot damage", want: "shoot(Rock)@1 Rock:damage(9)@30"},
		{rule: "it arcs over a wall", files: merged(bowOf(lob), wall("10", "2", "Rock_Stone")), scene: onMap, expect: hit},
		{rule: "which stops a flat shot", files: merged(bowOf(fast), wall("10", "2", "Rock_Stone")), scene: onMap, expect: miss},
		{rule: "so does glass", files: merged(bowOf(fast), wall("10", "2", "Glass")), scene: onMap, expect: miss},
		{rule: "even if the target leans on it", npcs: `{Role: Rock, At: [-4.4, 0, 0]}`, files: merged(bowOf(fast), wall("-4", "2", "Rock_Stone")), scene: onMap, expect: miss},
		{rule: "a wall behind the target saves nobody", files: merged(bowOf(fast), wall("21", "2", "Rock_Stone")), scene: onMap, expect: hit},
		{rule: "out of range it falls short", files: bowOf(`MuzzleVelocity: 10, Gravity: 10`), expect: miss},
		{rule: "it lasts no longer than TimeToLive", files: bowOf(lob + `, TimeToLive: 0.5`), expect: miss},
		{rule: "it can be dodged", files: bowOf(lob), script: `{Second: 0.5, Who: Rock, Do: Teleport, To: [20, 0, 3]}`, expect: miss},
		{rule: "the first in its way takes it", files: bowOf(fast), ada: `At: [18, 0, 0]`, expect: `{Event: damage, Who: ada}, {Event: damage, Who: Rock, Never: true}`},
		{rule: "it outlives the archer", files: bowOf(lob), script: `{Second: 0.5, Who: me, Do: Remove}`, expect: `{Event: damage, Who: Rock}`},
		{rule: "a slight gravity does not spoil the aim", npcs: `{Role: Rock, At: [4, 0, 0]}`, script: startAt("0, 9, 0"), role: flier(""), files: bowOf(`MuzzleVelocity: 30, Gravity: 1e-300`), expect: hit},
		{rule: "nor does a speed beyond the limit", files: bowOf(`MuzzleVelocity: 1e308, Gravity: 10`), expect: hit},
		{rule: "one that is not aimed true may miss", files: bowOf(fast), do: `{Sensor: ` + seesMob + `, HeadMotion: {Type: Aim, HitProbability: 0, Spread: 1}, Actions: [` +
			biteAction(`AttackPauseRange: [0.05, 0.05]`) + `]}`, npcs: `{Role: Rock, At: [20, 0, 0], Health: 1000}`, expect: `{Event: shoot, Count: [28, 45]}, {Event: damage, Count: [3, 25]}`},
		{rule: "a shot at a place flies there", npcs: `{Role: Rock, At: [12.5, 0, 8.5]}`, scene: onMap, files: merged(bowOf(lob), yardOf(`{From: [12, 0, 8], To: [12, 0, 8], Block: Hay}`)),
			do: shootAt(`{Type: Block, Range: 20, Blocks: Fodder}`, sure), expect: hit},
		{rule: "without an aim it flies straight ahead", files: bowOf(fast), do: doFirst(biteAction("")), expect: hit},
	}
	for i := range plays {
		p := &plays[i]
		if p.seconds = 3; p.npcs == "" {
			p.npcs = `{Role: Rock, At: [20, 0, 0]}`
		}
		if p.do == "" {
			p.do = shootAt(seesMob, sure)
		}
	}
	playAll(t, plays)
}
