package drill

import (
	"fmt"
	"math"
	"slices"

	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/mind/monster/brain"
	"github.com/throng/throng/internal/mind/monster/tree"
	"github.com/throng/throng/internal/world"
)

const (
	// offstage is how far away the dummy waits: beyond any monster's notice, and within the world's wake radius.
	offstage = 3000
	// A wait of more than fullRateFor seconds is run at a lower tick rate, down to lowestRate.
	fullRateFor, lowestRate = 600, 2
	// pluginLimit is the seconds after which a plug-in's leaf counts as never ending.
	pluginLimit = 120
	dummyHealth = 1e30
)

var home geom.Vec3

// bout is a monster on flat ground, with a dummy: a player who cannot die, and goes where it is put.
type bout struct {
	*drill
	w            *engine.World
	m            *monster.Monster // the drill's, or its elite
	beast, dummy world.ID
	doing        string        // for messages
	events       []world.Event // of the last step or input

	gap          float64 // if not negative, each step begins with the two this far apart, from edge to edge
	prolongs     bool    // the fight's lack of progress does not end it
	keepsSummons bool
	watches      bool // for a leaf that does not end
	audit        audit
}

// begin starts a bout whose longest wait is some seconds.
func (d *drill) begin(m *monster.Monster, longest float64, doing string) *bout {
	rate := geom.Clamp(world.DefaultTickRate*fullRateFor/max(longest, 1), lowestRate, world.DefaultTickRate)
	b := &bout{drill: d, m: m, doing: doing, gap: -1}
	b.w = d.world(world.Config{Seed: d.seed, TickRate: int(rate), WakeRadius: 2 * offstage})
	var err error
	b.beast, err = b.w.SpawnMonster(m, world.Arrival{At: home})
	d.check(err)
	b.addDummy()
	b.step()
	return b
}

func (d *drill) world(config world.Config) *engine.World {
	config.Workers = 1
	config.DetailRadius = world.FullDetail
	w, err := engine.New(d.content, config)
	if err != nil {
		panic(err) // the settings are ours
	}
	return w
}

func (b *bout) addDummy() {
	var err error
	b.dummy, err = b.w.World.Spawn(world.Players, world.Arrival{Name: "the player", At: geom.Vec3{X: offstage}, Health: dummyHealth, HostMoved: true})
	b.check(err)
}

// fail says what the test was doing.
func (b *bout) fail(format string, args ...any) {
	b.drill.fail("%s, %s", b.doing, fmt.Sprintf(format, args...))
}

// moment is a bout as it once was.
type moment struct {
	bout  bout
	world *engine.Snapshot
}

func (b *bout) save() *moment {
	m := &moment{*b, b.w.Snapshot()}
	m.bout.events = nil
	return m
}

// resume goes on from a moment, in the world that it was saved from.
func (m *moment) resume(doing string) *bout {
	b := m.bout
	b.w.Restore(m.world)
	b.doing = doing
	return &b
}

// body returns the monster's, or a blank if it is gone.
func (b *bout) body() *world.Body {
	if body := b.w.Body(b.beast); body != nil {
		return body
	}
	b.fail("it vanished")
	return new(world.Body)
}

func (b *bout) status() brain.Status {
	s, _ := brain.StatusOf(b.w.World, b.beast)
	return s
}

func (b *bout) leaf() (*tree.Bound, float64) {
	if body := b.w.Body(b.beast); body != nil {
		return brain.RunningLeaf(b.w.World, body)
	}
	return nil, 0
}

func (b *bout) away() float64 { return home.Toward(b.body().Pos).Len() }

func (b *bout) seconds(ticks int64) float64 { return float64(ticks) / b.w.TickRate() }

func (b *bout) put(who world.ID, at geom.Vec3) {
	b.check(b.w.Apply(world.Place{Who: who, At: at, Teleport: true}))
}

// touching returns the distance between their middles at which the two touch.
func (b *bout) touching() float64 { return float64((b.m.Shape.Width + world.DefaultShape.Width) / 2) }

// holdApart keeps them at the gap. A boss stands back from its centre, if that keeps the dummy in its arena.
func (b *bout) holdApart() {
	apart, back := b.touching()+b.gap, 0.0
	if room := max(0, b.leashRadius()-1.1); b.m.Boss != nil {
		back = geom.Clamp(apart-room, 0, room)
	}
	if at := (geom.Vec3{X: -back}); b.body().Pos != at {
		b.put(b.beast, at)
	}
	b.put(b.dummy, geom.Vec3{X: apart - back})
}

// leashRadius returns the least at which the monster or its tree gives up.
func (b *bout) leashRadius() float64 {
	radius := b.m.LeashRadius
	for _, leaf := range b.m.Tree.Leaves {
		if leaf.Kind == tree.Leash {
			radius = min(radius, leaf.Radius)
		}
	}
	return radius
}

// engage starts a fight without a hit, which might stun.
func (b *bout) engage() { b.check(b.w.Apply(brain.AddThreat(b.beast, b.dummy, 1))) }

func (b *bout) hit(weight world.Weight, damage float64) {
	b.check(b.w.Apply(world.Hit{Who: b.beast, By: b.dummy, Damage: damage, Weight: weight}))
	b.take(b.w.Flush())
}

func (b *bout) setHealth(percent float64) {
	b.check(b.w.Apply(world.SetHealth{Who: b.beast, Health: b.m.HP * percent / 100}))
}

func (b *bout) step() {
	if b.events = nil; b.over() {
		return
	}
	if b.gap >= 0 {
		b.holdApart()
	}
	if b.prolongs && b.m.Leash.Refresh != 0 {
		b.check(b.w.Apply(brain.Prolong(b.beast)))
	}
	b.audit.before(b)
	if b.take(b.w.Step()); b.watches {
		b.watchLeaf()
	}
}

func (b *bout) take(events []world.Event) {
	if b.events = events; len(events) > 0 {
		b.events = slices.Clone(events) // an input writes over them
	}
	if b.spoil != nil {
		b.spoil(b.w, b.events)
	}
	b.audit.after(b)
	for i := range b.events {
		switch e := &b.events[i]; {
		case e.Kind == world.FaultEvent || e.Kind == world.LogEvent && e.Who == world.Nobody:
			b.fail("%s faulted: %s", e.WhoName, e.Text)
		case e.Kind == world.SpawnEvent && e.Sort == brain.Sort && e.Who != b.beast && !b.keepsSummons:
			b.check(b.w.Apply(world.Remove{Who: e.Who}))
		}
	}
}

// saw returns the monster's event of a kind from the last step, or nil.
func (b *bout) saw(kind world.EventKind) *world.Event {
	for i := range b.events {
		if e := &b.events[i]; e.Kind == kind && e.Who == b.beast {
			return e
		}
	}
	return nil
}

// until steps until something holds, for some seconds and two ticks at most.
func (b *bout) until(seconds float64, holds func() bool) bool {
	for end := b.w.Tick() + b.w.Ticks(seconds) + 2; b.w.Tick() < end && !b.over(); {
		if b.step(); holds() {
			return !b.over()
		}
	}
	return false
}

func (b *bout) wait(seconds float64) { b.until(seconds, func() bool { return false }) }

// await steps until the monster has an event of a kind, and returns it, or nil.
func (b *bout) await(seconds float64, kind world.EventKind) *world.Event {
	b.until(seconds, func() bool { return b.saw(kind) != nil })
	return b.saw(kind)
}

// lasts returns the most seconds that a leaf runs for. A chase has no end of its own.
func lasts(m *monster.Monster, leaf *tree.Bound) float64 {
	switch leaf.Kind {
	case tree.Idle:
		return float64(1.25 * leaf.Seconds)
	case tree.Wander:
		return 10
	case tree.Flee:
		return leaf.Seconds
	case tree.BasicAttack:
		return m.Basic.Windup
	case tree.UseAbility:
		a := m.Abilities[leaf.Index]
		return a.Track + a.Cast + a.Recovery
	case tree.Plugin:
		return pluginLimit
	case tree.Chase:
		return math.Inf(1)
	}
	return 0
}

func (b *bout) watchLeaf() {
	const rounding = 8 // ticks: each stage of a cast is rounded up
	if leaf, seconds := b.leaf(); leaf != nil && seconds > lasts(b.m, leaf)+b.seconds(rounding) {
		b.fail("it is stuck in the node %s (%s), which has not ended after %s s", &leaf.Node, leaf.At, number(lasts(b.m, leaf)))
	}
}
