package scenario

import (
	"slices"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/monster/brain"
	"github.com/throng/throng/internal/prose"
	"github.com/throng/throng/internal/world"
)

func inCombat(w *world.World, b *world.Body) bool {
	return w.SpeciesOf(&b.View).Sort == brain.Sort && world.MainState(w.StateOf(b)) == "Combat"
}

// hurts reports whether an event is the NPC's doing harm to another.
func (s *suspect) hurts(e *world.Event) bool {
	return e.Other == s.id && e.Who != s.id && (e.Kind == world.DamageEvent || e.Kind == world.EffectEvent)
}

// siege finds a monster that stays in a fight in which it hurts nobody.
type siege struct {
	*suspect
	spent float64
}

func (s *siege) see(e *world.Event) {
	if s.hurts(e) || e.Kind == brain.LeashEvent {
		s.spent = 0
	}
}

func (s *siege) watch(b *world.Body) {
	if !inCombat(s.world(), b) {
		return
	}
	if s.spent += s.step(); s.spent >= s.seconds {
		s.report(Flaw{}, "fights on for %s without hurting anyone, and does not give up", formatSeconds(s.seconds))
	}
}

// yoYo finds a monster that keeps giving up on someone who has not moved, and starting over.
type yoYo struct {
	*suspect
	target world.ID
	at     geom.Vec3
	gaveUp float64
}

func (y *yoYo) see(e *world.Event) {
	if e.Who == y.id && e.Kind == brain.TargetEvent {
		y.target = e.Other
	}
	foe := y.world().Body(y.target)
	if e.Who != y.id || e.Kind != brain.LeashEvent || foe == nil {
		return
	}
	if foe.Pos.Dist(y.at) > 1 {
		y.at, y.gaveUp = foe.Pos, 0
	}
	if y.gaveUp++; y.gaveUp > y.count {
		y.report(Flaw{}, "goes for a player who stands still and gives up (%s), %s in a row", e.Text, times(prose.Round(y.gaveUp, 1)))
	}
}

// standoff finds an NPC that goes for a player at length, and launches nothing in the whole run.
type standoff struct {
	*suspect
	spent    float64
	flaw     Flaw
	gap      float64
	attacked bool
}

func (s *standoff) see(e *world.Event) {
	s.attacked = s.attacked || e.Who == s.id && (e.Kind == world.AttackEvent || e.Kind == brain.CastEvent)
}

func (s *standoff) watch(b *world.Body) {
	w := s.world()
	foe := pursued(w, b)
	if s.attacked || s.spent >= s.seconds || foe == nil && !inCombat(w, b) || !s.minds(w.StateOf(b)) {
		return
	}
	if s.spent += s.step(); foe != nil {
		s.gap = b.Pos.Dist(foe.Pos)
	}
	s.flaw = Flaw{State: world.MainState(w.StateOf(b)), Second: s.now()}
}

// pursued returns the player whom a body is making for or has got to, or nil.
// It goes by the goal, since one who has arrived, or heads for where it last saw someone, has no target.
func pursued(w *world.World, b *world.Body) *world.Body {
	for p := range w.Players {
		if in := &b.Intent; p.Alive && (in.Move == world.Travel || in.Move == world.Arrived) && in.Goal.At.Dist(p.Pos) < 0.5 {
			return p
		}
	}
	return nil
}

func (s *standoff) end() {
	if s.attacked || s.spent < s.seconds {
		return
	}
	where := ""
	if s.gap > 0 {
		where = ", " + prose.Round(s.gap, 1) + " blocks from it at the last"
	}
	s.report(s.flaw, "goes for a player for %s in %s%s, and never attacks", formatSeconds(s.seconds), s.flaw.State, where)
}

// misses finds an attack or an ability that is used on a target at rest again and again, and lands not once in the whole run.
type misses struct {
	*suspect
	tallies []*tally
	latest  *tally
	target  world.ID
	at      geom.Vec3 // of the target, at the latest use
}

type tally struct {
	Flaw
	missed, gap, usedAt float64
	shoots, landed      bool
}

// flight is the seconds after its launch in which a projectile may be what has hit.
const flight = 6

func (m *misses) see(e *world.Event) {
	switch {
	case m.hurts(e):
		for _, t := range m.tallies {
			if e.Kind == world.DamageEvent && e.Text != "" {
				t.landed = t.landed || t.Ability == e.Text
			} else {
				t.landed = t.landed || t == m.latest || t.shoots && m.now()-t.usedAt < flight
			}
		}
	case e.Who != m.id:
	case e.Kind == world.AttackEvent:
		m.use(Flaw{Attack: e.Text}, e.Other)
	case e.Kind == brain.CastEvent:
		m.use(Flaw{Ability: e.Text}, e.Other)
	case e.Kind == world.TelegraphEndEvent && e.To == world.TelegraphCancelled, e.Kind == brain.CastEndEvent && e.To != brain.Finished:
		m.latest = nil // it had no chance
	}
}

// use begins one use. Only now is the one before known to be over, so only now does that count.
func (m *misses) use(what Flaw, target world.ID) {
	w := m.world()
	if foe, t := w.Body(m.target), m.latest; t != nil && foe != nil && foe.Alive && foe.Pos.Dist(m.at) < 0.1 {
		if t.missed++; t.missed > m.count && t.Second == 0 {
			t.Second = m.now()
		}
	}
	b, foe := w.Body(m.id), w.Body(target)
	if m.latest = nil; b == nil {
		return
	}
	if foe == nil {
		foe = w.Body(b.Intent.Target)
	}
	harms, shoots := harmOf(w.SpeciesOf(&b.View), what)
	if !harms {
		return
	}
	i := slices.IndexFunc(m.tallies, func(t *tally) bool { return t.Same(what) })
	if i < 0 {
		i, m.tallies = len(m.tallies), append(m.tallies, &tally{Flaw: what, shoots: shoots})
	}
	m.latest, m.target = m.tallies[i], world.Nobody
	if m.latest.usedAt = m.now(); foe != nil && !m.inHole(b, foe, what.Ability) {
		m.target, m.at, m.latest.gap = foe.ID, foe.Pos, b.Pos.Dist(foe.Pos)
	}
}

// inHole reports whether an ability is a ring that may have the target in its hole. To stand there is to dodge it.
func (m *misses) inHole(b, foe *world.Body, ability string) bool {
	monsters, _ := m.judge.run.Scenario.monstersOf(m.name)
	for _, kind := range monsters {
		for _, a := range kind.Abilities {
			if a.ID == ability && a.Figure.Outline == geom.Ring && (a.OnTarget || b.Pos.Dist(foe.Pos) <= a.Figure.Inner) {
				return true
			}
		}
	}
	return false
}

func (m *misses) end() {
	for _, t := range m.tallies {
		if t.Second > 0 && !t.landed {
			m.report(t.Flaw, "uses %s %s on a target that stands still, last from %s blocks, and it never lands",
				t.Attack+t.Ability, times(prose.Round(t.missed, 1)), prose.Round(t.gap, 1))
		}
	}
}

// harmOf reports whether an attack or an ability is meant to harm another, and whether by a projectile.
func harmOf(s *world.Species, what Flaw) (harms, shoots bool) {
	if what.Ability != "" {
		return slices.ContainsFunc(s.Blasts, func(b *world.Blast) bool { return b.Name == what.Ability && b.Damage > 0 }), false
	}
	for _, a := range s.Attacks {
		if a.Name == what.Attack {
			h, sh := Harms(a)
			harms, shoots = harms || h, shoots || sh
		}
	}
	return harms, shoots
}

// Harms reports whether an attack can do damage to another, and whether by a projectile.
func Harms(a *world.Attack) (harms, shoots bool) {
	damages := func(w world.Wound) bool { return w.Amount > 0 }
	for _, swing := range a.Swings {
		for _, s := range swing.Strikes {
			if s.Volume.Form != world.Self && slices.ContainsFunc(s.Wounds, damages) {
				harms, shoots = true, shoots || s.Volume.Form == world.Shot
			}
		}
	}
	return harms, shoots
}
