package clip

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/lab/drill"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/mind/monster/brain"
	"github.com/throng/throng/internal/world"
)

const (
	playerName   = "player"
	playerHealth = 1e30
	walkSpeed    = 6   // blocks a second
	melee        = 0.7 // blocks from edge to edge, at which the player stands to strike
	// The seconds that are played before the player moves, and after the death. The clip takes what it has room for.
	leadIn, leadOut = 4, 4
)

// shares is the part of the health left that a hit of each weight takes.
var shares = [...]float64{world.Light: 0.08, world.Heavy: 0.2, world.Launching: 0.3}

// script is one try at bringing all the beats about.
type script struct {
	content *content.Content
	m       *monster.Monster
	seed    uint64
	place   monster.Place
	stance  drill.Stance
	roams   bool // the player keeps changing the distance
}

// beat is a moment of the fight. Its ticks are those of the first picture that can show it.
type beat struct {
	name, caption string
	tick, ends    int64
}

// take is a script being played. The player does only what a host can have one do: walk, turn and hit.
type take struct {
	*script
	ctx           context.Context
	see           watcher
	w             *engine.World
	beast, player world.ID

	events   []world.Event // of the last step
	lastHit  int64
	beats    []beat
	phase    *monster.Phase // a boss's
	phasedAt int64          // the tick at which that began, or the fight
	provoked bool
	err      error
}

// Missed is the error of a beat that could not be brought about.
type Missed struct{ Beat, Why string }

func (m *Missed) Error() string { return fmt.Sprintf("the beat %q cannot be shown: %s", m.Beat, m.Why) }

func (s *script) play(ctx context.Context, see watcher) *take {
	t := &take{script: s, ctx: ctx, see: see}
	for _, part := range []func(){t.enter, t.idle, t.aggro, t.telegraph, t.hits, t.kill} {
		if t.err == nil {
			part()
		}
	}
	return t
}

func (t *take) miss(beat, format string, args ...any) {
	t.check(&Missed{beat, fmt.Sprintf(format, args...)})
}

func (t *take) check(err error) { t.err = cmp.Or(t.err, err) }

func (t *take) mark(name, format string, args ...any) {
	t.beats = append(t.beats, beat{name, fmt.Sprintf(format, args...), t.w.Tick(), t.w.Tick()})
}

func (t *take) enter() {
	// The monster must be awake while the player is still out of its sight.
	config := world.Config{Seed: t.seed, Workers: 1, Terrain: t.place.Terrain, WakeRadius: 4 * geom.MaxCoordinate, DetailRadius: world.FullDetail}
	if t.w, t.err = engine.New(t.content, config); t.err != nil {
		return
	}
	away, from := t.touching()+5, xy(-1, 0)
	if !t.m.Neutral {
		away = max(away, t.m.Tree.Sight+2.5)
	}
	if boss := t.m.Boss; boss != nil && boss.Arena != nil && boss.Arena.Entrance != nil {
		from = boss.Arena.At.Toward(*boss.Arena.Entrance).Unit(from)
	}
	home := t.w.Terrain().Settle(t.place.At)
	var err error
	t.beast, t.err = t.w.SpawnMonster(t.m, world.Arrival{At: home, Facing: from.Turn(50)})
	t.player, err = t.w.World.Spawn(world.Players, world.Arrival{Name: playerName, At: t.w.Terrain().Settle(home.Shift(from.Scale(away))), Facing: from.Scale(-1), Health: playerHealth})
	if t.check(err); t.err == nil {
		t.check(t.see(t.w, t.w.Flush()))
	}
}

func (t *take) step() {
	t.events = t.w.Step()
	for i := range t.events {
		switch e := &t.events[i]; {
		case e.Kind == world.FaultEvent:
			t.check(fmt.Errorf("%s faulted: %s", e.WhoName, e.Text))
		case e.Kind == brain.PhaseEvent && e.Who == t.beast:
			t.phase, t.phasedAt = &t.m.Boss.Phases[slices.Index(t.m.Boss.PhaseIDs(), e.To)], t.w.Tick()
		}
	}
	t.check(cmp.Or(t.ctx.Err(), t.see(t.w, t.events)))
}

// until acts and steps until something holds, for some seconds at most.
func (t *take) until(seconds float64, act func(), holds func() bool) bool {
	for end := t.w.Tick() + t.w.Ticks(seconds); t.w.Tick() < end && t.err == nil && t.w.Has(t.beast); {
		act()
		if t.step(); t.w.Has(t.beast) && holds() {
			return t.err == nil
		}
	}
	return false
}

func never() bool { return false }

// saw returns the monster's event of a kind from the last step, or nil.
func (t *take) saw(kind world.EventKind) *world.Event {
	for i := range t.events {
		if e := &t.events[i]; e.Kind == kind && e.Who == t.beast {
			return e
		}
	}
	return nil
}

func (t *take) status() brain.Status {
	s, _ := brain.StatusOf(t.w.World, t.beast)
	return s
}

func (t *take) is(state brain.State) bool {
	return t.w.StateOf(t.w.Body(t.beast)) == brain.States[state]
}

func (t *take) touching() float64 { return float64((t.m.Shape.Width + world.DefaultShape.Width) / 2) }

// line returns the offset from the monster to the player.
func (t *take) line() geom.Vec2 { return t.w.Body(t.beast).Pos.Toward(t.w.Body(t.player).Pos) }

func (t *take) stand() {
	t.check(t.w.Apply(world.Place{Who: t.player, At: t.w.Body(t.player).Pos, Facing: t.line().Scale(-1)}))
}

// keep walks the player to a gap from the monster. It circles rather than draw the monster toward its leash.
func (t *take) keep(gap, speed float64) {
	beast, line := t.w.Body(t.beast), t.line()
	heading, apart := line.Unit(beast.Heading), t.touching()+gap
	to := beast.Pos.Shift(heading.Scale(apart))
	if math.Abs(line.Len()-apart) < 0.15 {
		t.stand()
		return
	}
	for turn := 15.0; line.Len() < apart && turn <= 180 && beast.Home.Toward(to).Len() > 0.6*t.m.LeashRadius; turn += 15 {
		to = beast.Pos.Shift(heading.Turn(turn).Scale(apart))
	}
	to.Y = t.w.Body(t.player).Pos.Y
	t.check(t.w.Apply(world.Walk{Who: t.player, To: t.w.Terrain().Settle(to), Speed: speed}))
}

// runSpeed is enough to catch the monster, or to get away from it.
func (t *take) runSpeed() float64 { return max(walkSpeed, 1.6*t.m.Speed) }

func (t *take) inReach() bool { return t.line().Len() <= t.touching()+melee+0.5 }

func (t *take) closeIn() {
	switch {
	case !t.inReach():
		t.keep(melee, t.runSpeed())
	case t.bored() && t.is(brain.Changing): // a hit that it evades still keeps it from giving up
		t.poke()
	default:
		t.stand()
	}
}

func (t *take) canBeHit() bool { return t.inReach() && !t.is(brain.Changing) && !t.is(brain.Returning) }

func (t *take) hit(weight world.Weight, damage float64) {
	if damage >= 2 {
		damage = math.Floor(damage)
	}
	t.stand()
	t.check(t.w.Apply(world.Hit{Who: t.beast, By: t.player, Damage: damage, Weight: weight}))
	t.lastHit = t.w.Tick()
}

// poke is a hit that only asks for attention.
func (t *take) poke() { t.hit(world.Light, min(1, t.w.Body(t.beast).Health/200)) }

func (t *take) sinceHit() float64 { return float64(t.w.Tick()-t.lastHit) / tickRate }

// bored reports whether the monster may soon give up a fight in which it is not hit.
func (t *take) bored() bool { return t.sinceHit() > max(1, t.m.Leash.NoProgress/2) }
