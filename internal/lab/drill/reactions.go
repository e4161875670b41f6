package drill

import (
	"fmt"
	"math"
	"slices"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/mind/monster/brain"
	"github.com/throng/throng/internal/world"
)

// reactions lands each weight of hit in each combat state that the monster, and its elite, can be brought into.
func (d *drill) reactions() {
	for _, m := range []*monster.Monster{d.m, d.m.AsElite} {
		if m == nil {
			continue
		}
		s := d.reach(m)
		for i := 0; i < len(s.order); i++ { // a hit may lead to a state that is new
			for weight := range world.Weight(len(world.Weights)) {
				s.moments[i].resume(fmt.Sprintf("when a %s hit found %s %s", weight, whom(m), s.order[i])).react(s, s.order[i], weight)
			}
		}
		for weight := range world.Weight(len(world.Weights)) {
			d.begin(m, phaseTime(m), fmt.Sprintf("when %s hits were to kill %s", weight, whom(m))).die(weight)
		}
	}
}

func whom(m *monster.Monster) string {
	if m.Elite {
		return "its elite"
	}
	return "it"
}

// states is a moment for each combat state that has been reached.
type states struct {
	order   []monster.State
	moments []*moment
}

// note keeps the bout's moment if its state is new. In a transition or on the way home, no hit lands.
func (s *states) note(b *bout) monster.State {
	status := b.status()
	evades := status.State == brain.States[brain.Changing] || status.State == brain.States[brain.Returning]
	if !evades && !b.over() && !slices.Contains(s.order, status.CombatState) {
		s.order, s.moments = append(s.order, status.CombatState), append(s.moments, b.save())
	}
	return status.CombatState
}

func (d *drill) reach(m *monster.Monster) *states {
	s, b := new(states), d.begin(m, round(m), "in a fight")
	b.put(b.dummy, geom.Vec3{X: b.touching() + m.Basic.Range + 3})
	s.note(b)
	idle := b.save()

	b.prolongs = true
	b.engage()
	b.until(round(m), func() bool { return s.note(b) == monster.Moving })
	b.gap = 0.1
	b.until(round(m), func() bool { return s.note(b) == monster.Attacking })
	for _, a := range m.Abilities {
		// What goes wrong with a cast is for the test of cooldowns to tell.
		if cast := d.findCast(m, a).cast; cast != nil {
			b := cast.resume("in a fight")
			b.audit = audit{}
			s.note(b)
			b.until(a.Track+a.Cast+b.seconds(2), func() bool { return s.note(b) == monster.Attacking })
		}
	}
	if b = idle.resume("under a hail of hits"); b.breakDown() {
		s.note(b)
	}
	// One stun upon another makes it unstoppable.
	b = idle.resume("under a hail of hits")
	b.gap, b.prolongs = 0.1, true
	b.until(m.Bestiary.Combat.MaxStun+1, func() bool {
		return s.note(b) == monster.Unstoppable || b.stunByHit() == 0
	})
	return s
}

func detail(e *world.Event, key string) any {
	for _, d := range e.Details {
		if d.Key == key {
			return d.Value
		}
	}
	return nil
}

func (b *bout) react(s *states, state monster.State, weight world.Weight) {
	want, clip := b.m.Reaction(weight, state)
	before := b.status()
	b.hit(weight, 0)
	switch e := b.saw(brain.ReactionEvent); {
	case e == nil:
		b.fail("there was no reaction")
	case e.From != state.String() || e.Text != want.ID || e.To != clip || e.Amount != want.Stun:
		b.fail("the reaction was %s from %s, with the clip %s and a stun of %s s. The data says %s, with %s and %s s",
			e.Text, e.From, e.To, number(e.Amount), want.ID, clip, number(want.Stun))
	default:
		b.showsMaterial(e, weight)
	}
	if s.note(b); b.saw(brain.BreakEvent) != nil {
		return // that outdoes any stun
	}
	shown, began := b.status().State, b.w.Tick()
	if want.Stun == 0 {
		if shown != before.State {
			b.fail("%s has no stun, but took it from %s to %s", want.ID, before.State, shown)
		}
		return
	}
	// It is held in place, so that no knockback takes it over its leash.
	b.gap, b.prolongs = 0.1, true
	acted, stun := false, max(want.Stun, before.StunLeft)
	b.until(stun, func() bool {
		leaf, _ := b.leaf()
		acted = leaf != nil || b.status().State != shown
		return acted
	})
	stunned := shown == brain.States[brain.Staggered] && want.Lift == 0 || shown == brain.States[brain.Airborne] && want.Lift > 0
	if took := b.w.Tick() - began; b.saw(brain.LeashEvent) == nil && (!stunned || !acted || took < b.w.Ticks(stun)-1) {
		b.fail("it was in %s for %s s, and the stun of %s is %s s", shown, number(b.seconds(took)), want.ID, number(want.Stun))
	}
}

func (b *bout) showsMaterial(e *world.Event, weight world.Weight) {
	if want := b.m.HitMaterial; detail(e, "material") != want.ID || detail(e, "impact") != want.Impacts[weight] {
		b.fail("the hit showed %v on %v, and the data says %s on %s", detail(e, "impact"), detail(e, "material"), want.Impacts[weight], want.ID)
	}
}

// die hits with all its health in every tick, which only a boss's phases can outlast.
func (b *bout) die(weight world.Weight) {
	b.gap, b.prolongs = 0.1, true
	seconds := phaseTime(b.m) + b.seconds(int64(4*len(phasesOf(b.m))))
	died := b.until(seconds, func() bool {
		b.hit(weight, min(float64(100*b.m.HP), math.MaxFloat32))
		return b.saw(world.DeathEvent) != nil
	})
	switch e, style := b.saw(brain.ReactionEvent), b.m.ReactionSet.Deaths[weight]; {
	case !died:
		b.fail("it was still alive after %s s, in the phase %q: it gives up before its phases let it die", number(seconds), b.status().Phase)
	case e == nil || e.Text != brain.Death:
		b.fail("it died with no death style")
	case e.To != style:
		b.fail("its death style was %s, and the data says %s", e.To, style)
	default:
		b.showsMaterial(e, weight)
	}
}
