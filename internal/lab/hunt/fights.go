package hunt

import (
	"math"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/rng"
)

const (
	opening  = 3   // seconds before the first hit, by when most are past their SpawnLockTime
	solitude = 130 // seconds for which a role is left alone
	immortal = 1e6 // a player's health
)

// faraway is where a player is out of every NPC's mind.
var faraway = &place{-2000, 0, 0}

// bout is a trial of a creature under way.
type bout struct {
	*trial
	prey *prey
	dice *rng.Stream
}

// play is what a player does to a creature.
type play struct {
	script   func(*bout) (seconds float64)
	anywhere bool // on any ground, and not only in the open
	inWater  bool // it needs no walking
}

var plays = []play{
	{(*bout).stand, false, true}, {(*bout).brawl, true, false}, {(*bout).kite, true, false}, {(*bout).lure, true, false},
	{(*bout).hide, true, false}, {(*bout).perch, false, false}, {(*bout).burst, true, true}, {(*bout).loiter, false, true},
}

// fights returns a creature's trials for one seed.
func (p *prey) fights(seed uint64) (list []*trial) {
	if p.role != nil {
		b := p.bout(seed, len(plays))
		b.calm, b.Players = true, nil
		b.wait(solitude)
		list = append(list, b.trial)
	}
	for i, play := range plays {
		if p.swims && !play.inWater {
			continue
		}
		b := p.bout(seed, i)
		if play.anywhere && !p.swims {
			b.add(grounds[(seed+uint64(i))%uint64(len(grounds))](b.dice)...)
		}
		if b.Duration = play.script(b); !b.still {
			b.leave(seed + uint64(i))
		}
		list = append(list, b.trial)
	}
	return list
}

func (p *prey) bout(seed uint64, number int) *bout {
	b := &bout{&trial{Seed: seed, minute: noon}, p, new(rng.New(seed, uint64(number)))}
	if (seed+uint64(number))%3 == 0 {
		b.minute = 0
	}
	start := &place{whole(b.dice, 4, 9), 0, 0}
	npc := member{Name: quarry, At: &place{}, LookAt: start}
	if p.monster != nil {
		npc.Monster = p.ID
	} else if npc.Role = p.ID; p.content.Settings.WakeRadius > 0 {
		b.WakeRadius = 10_000 // asleep, it would show nothing
	}
	if p.swims {
		b.add(pool())
	}
	b.NPCs, b.Players = []member{npc}, []member{{Name: player, At: start, Health: immortal}}
	if b.expect(scenario.Flicker); !p.swims { // the edge of the pool is a trap
		b.expect(scenario.Stuck)
	}
	for _, l := range p.leashes() {
		b.Expect = append(b.Expect, expectation{Who: quarry, FreeOf: scenario.Straying, State: l.From, Distance: l.blocks})
	}
	return b
}

// scratch is the damage of a hit that provokes, and of which many do not kill.
func (p *prey) scratch() float64 { return max(0.01, math.Round(p.health/4)/100) }

func (b *bout) hit(second float64) {
	b.add(step{Second: second, Who: player, Do: "Hit", Target: quarry, Damage: b.prey.scratch()})
}

func (b *bout) bot(o orders) {
	o.Target, o.Damage = quarry, b.prey.scratch()
	b.add(step{Second: opening, Who: player, Do: "SetBot", To: o})
}

// stand offers the easiest of targets: on open ground, at rest, and provoking.
func (b *bout) stand() float64 {
	const seconds = 120
	b.still = true
	for second := float64(opening); second < seconds; second += 12 {
		b.hit(second)
	}
	if b.expect(scenario.Misses); b.prey.armed && !b.prey.swims {
		b.expect(scenario.Standoff)
	}
	return seconds
}

// loiter stands at the edge of what the creature notices, and does nothing.
func (b *bout) loiter() float64 {
	if m := b.prey.monster; m != nil {
		b.Players[0].At = &place{max(1, math.Floor(m.AggroRadius)-1), 0, 0}
		b.expect(scenario.YoYo)
		return 90
	}
	b.Players[0].At = &place{whole(b.dice, 2, 20), 0, 0}
	return 30
}

func (b *bout) brawl() float64 {
	b.bot(orders{Do: "Fight", Weight: []string{"light", "heavy", "light", "launch"}})
	return 25
}

func (b *bout) kite() float64 {
	b.bot(orders{Do: "Kite", Circle: whole(b.dice, 8, 16), Every: 2})
	return 25
}

func (b *bout) hide() float64 {
	b.bot(orders{Do: "Hide", Hits: 2})
	return 25
}

// lure walks away, just slowly enough to be followed, until any leash should have held.
func (b *bout) lure() float64 {
	distance, speed := 40.0, min(max(math.Floor(b.prey.speed*6)/10, 1), 8)
	for _, l := range b.prey.leashes() {
		distance = max(distance, math.Ceil(l.blocks)+40)
	}
	if m := b.prey.monster; m != nil {
		distance = min(math.Ceil(m.LeashRadius), longestLeash) + 20
	}
	b.hit(opening)
	b.add(step{Second: opening + 1, Who: player, Do: "Move", To: &place{distance, 0, 0}, Speed: speed})
	return opening + math.Ceil(distance/speed) + 5
}

// perch shoots from the top of a pillar.
func (b *bout) perch() float64 {
	const height = 8
	x := b.Players[0].At[0]
	b.add(blocks(stone, place{x, 0, 0}, place{x, height - 1, 0}), step{Who: player, Do: "Teleport", To: &place{x + 0.5, height, 0.5}})
	if b.prey.monster == nil {
		b.bot(orders{Do: "Burst", Every: 3})
		return 25
	}
	b.hit(opening)
	b.expect(scenario.Siege)
	return 75
}

// burst takes most of the creature's health at once, which has it flee or pass through its phases.
func (b *bout) burst() float64 {
	b.add(step{Second: opening, Who: player, Do: "Hit", Target: quarry, Damage: max(0.01, math.Floor(b.prey.health*whole(b.dice, 70, 96))/100)})
	return 20
}

// leave has the player log out, go far away or die, and then waits for the creature to settle.
func (b *bout) leave(way uint64) {
	b.add(step{Second: b.Duration, Who: player, Do: "SetBot", To: "Stop"})
	b.add([]step{
		{Second: b.Duration, Who: player, Do: "Remove"},
		{Second: b.Duration, Who: player, Do: "Teleport", To: faraway},
		{Second: b.Duration, Who: player, Do: "SetHealth", Health: new(0)},
	}[way%3])
	if b.prey.monster != nil {
		b.Duration += 30
		return
	}
	b.wait(solitude)
	b.expect(scenario.DeadEnd)
	// A state that a newcomer can end is one of rest, such as the Idle of something that was woken.
	b.Players = append(b.Players, member{Name: visitor, At: faraway, Health: immortal})
	b.add(step{Second: b.Duration, Who: visitor, Do: "Teleport", To: at(geom.Vec3{X: 2})},
		step{Second: b.Duration + 3, Who: visitor, Do: "Hit", Target: quarry, Damage: b.prey.scratch()})
	if !b.prey.swims {
		b.add(step{Second: b.Duration, Who: visitor, Do: "SetBot", To: orders{Do: "Fight", Target: quarry, Damage: b.prey.scratch(), Every: 3, Speed: 30}})
	}
	b.Duration += 12
}

// wait lets some seconds pass, in which the clock jumps round the day, so that no state is kept for the hour's sake.
func (b *bout) wait(seconds float64) {
	for i := 1; i <= 3; i++ {
		b.add(step{Second: b.Duration + math.Floor(seconds*float64(i)/4), Do: "SetTime", To: timeOfDay(b.minute + i*dayMinutes/4 + 120)})
	}
	b.Duration += seconds
}
