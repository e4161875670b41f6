package drill

import (
	"slices"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/mind/monster/brain"
	"github.com/throng/throng/internal/world"
)

// audit holds each cast of a bout against the bestiary. It is plain values, so that a moment keeps it.
type audit struct {
	on       bool
	fighting bool
	phase    int
	gap      float64 // as the tick began
	accounts [monster.MaxAbilities]account
	marks    []mark // filling. The list is replaced, and never changed
	// steps has the dummy step into each mark of this ability as it hits, until one has landed.
	steps *monster.Ability
}

// account is what an ability has to wait for.
type account struct {
	since   int64
	seconds float64
	after   string // the outcome of the last cast, or "" for the start of the fight
	landed  bool
}

type mark struct {
	ability int
	serial  float64
	hits    int64
	at      geom.Vec3
	toward  geom.Vec2
}

func (a *audit) before(b *bout) {
	if !a.on {
		return
	}
	for _, k := range a.marks {
		if ability := b.m.Abilities[k.ability]; ability == a.steps && k.hits == b.w.Tick() && !a.accounts[k.ability].landed {
			f := &ability.Figure
			b.put(b.dummy, k.at.Shift(k.toward.Scale(f.Inner+min(0.1, float64((max(f.Radius, f.Length)-f.Inner)/2)))))
		}
	}
	if dummy := b.w.Body(b.dummy); dummy != nil {
		a.gap = max(0, b.body().Pos.Toward(dummy.Pos).Len()-b.touching())
	}
}

func (a *audit) after(b *bout) {
	for i := 0; a.on && i < len(b.events); i++ {
		e := &b.events[i]
		index := slices.IndexFunc(b.m.Abilities, func(ability *monster.Ability) bool { return ability.ID == e.Text })
		switch {
		case e.Who != b.beast:
			if e.Kind == world.DamageEvent && e.Other == b.beast && index >= 0 && !slices.ContainsFunc(b.events, landing(e.Text)) {
				b.fail("%s hurt the player in tick %d, in which none of its telegraphs ends", e.Text, e.Tick)
			}
		case e.Kind == brain.TargetEvent && !a.fighting:
			a.fighting = true
			for i, ability := range b.m.Abilities { // the fight may have begun in the tick before
				a.accounts[i].since, a.accounts[i].seconds, a.accounts[i].after = e.Tick-2, ability.Opening, ""
			}
		case e.Kind == brain.LeashEvent:
			a.fighting, a.phase = false, 0
		case e.Kind == brain.PhaseEvent:
			a.phase = slices.Index(b.m.Boss.PhaseIDs(), e.To)
		case index < 0:
		case e.Kind == brain.CastEvent:
			a.cast(b, e, index)
		case e.Kind == brain.CastEndEvent:
			a.castEnd(b, e, index)
		case e.Kind == world.TelegraphEvent:
			if fill := b.m.Abilities[index].Fill; int64(e.Health) != e.Tick+b.w.Ticks(fill) {
				b.fail("the telegraph of %s gives %s s, and telegraphS is %s", e.Text, number(b.seconds(int64(e.Health)-e.Tick)), number(fill))
			}
			a.marks = append(slices.Clip(a.marks), mark{index, e.Amount, int64(e.Health), e.At, e.Push.Flat()})
		case e.Kind == world.TelegraphEndEvent:
			a.markEnd(b, e)
		}
	}
	for _, k := range a.marks {
		if k.hits < b.w.Tick() {
			b.fail("the telegraph of %s did not end in tick %d, as it said", b.m.Abilities[k.ability].ID, k.hits)
		}
	}
}

func landing(ability string) func(world.Event) bool {
	return func(e world.Event) bool {
		return e.Kind == world.TelegraphEndEvent && e.Text == ability && e.To == world.TelegraphHit
	}
}

func (a *audit) cast(b *bout, e *world.Event, index int) {
	const slack = 0.01 // blocks: the tree measures with less precision
	ability, due := b.m.Abilities[index], &a.accounts[index]
	switch early := e.Tick < due.since+b.w.Ticks(due.seconds); {
	case early && due.after == "":
		b.fail("it used %s %s s into the fight, before its opening of %s s", e.Text, number(b.seconds(e.Tick-due.since)), number(due.seconds))
	case early:
		b.fail("it used %s again %s s after a cast that was %s, whose cooldown is %s s", e.Text, number(b.seconds(e.Tick-due.since)), due.after, number(due.seconds))
	case ability.Phases>>a.phase&1 == 0:
		b.fail("it used %s in the phase %s, which is not one of that ability's", e.Text, b.m.Boss.Phases[a.phase].ID)
	case a.gap > ability.Range+slack || a.gap < ability.MinRange-slack:
		b.fail("it used %s at %s blocks, outside its range of %s to %s", e.Text, number(a.gap), number(ability.MinRange), number(ability.Range))
	}
}

func (a *audit) castEnd(b *bout, e *world.Event, index int) {
	ability, due := b.m.Abilities[index], &a.accounts[index]
	due.since, due.after, due.seconds = e.Tick, e.To, ability.Cooldown
	switch e.To {
	case brain.Interrupted:
		due.seconds = ability.InterruptedCooldown
	case brain.Failed:
		due.seconds = ability.FailedCooldown
	}
	if e.Amount != due.seconds {
		b.fail("a cast of %s that was %s got a cooldown of %s s, and should get %s", e.Text, e.To, number(e.Amount), number(due.seconds))
	}
}

func (a *audit) markEnd(b *bout, e *world.Event) {
	i := slices.IndexFunc(a.marks, func(k mark) bool { return k.serial == e.Amount })
	if i < 0 {
		b.fail("a telegraph of %s ended that never began", e.Text)
		return
	}
	k := a.marks[i]
	if a.marks = slices.Delete(slices.Clone(a.marks), i, i+1); e.To != world.TelegraphHit {
		return
	}
	ability, dummy := b.m.Abilities[k.ability], b.w.Body(b.dummy)
	hurt := slices.ContainsFunc(b.events, func(d world.Event) bool {
		return d.Kind == world.DamageEvent && d.Who == b.dummy && d.Text == ability.ID && d.Amount == ability.Damage
	})
	switch inside := dummy != nil && dummy.Alive && ability.Covers(k.at, k.toward, dummy.Pos); {
	case e.Tick != k.hits:
		b.fail("%s hit in tick %d, and its telegraph said %d", e.Text, e.Tick, k.hits)
	case inside && !hurt:
		b.fail("%s did not do its %s damage to a player in its mark in tick %d", e.Text, number(ability.Damage), k.hits)
	case inside:
		a.accounts[k.ability].landed = true
	}
}
