package world

import (
	"cmp"
	"math"

	"github.com/throng/throng/internal/geom"
)

// Cause is a set of sources of damage.
type Cause uint8

// The causes.
const (
	ByCombat Cause = 1 << iota
	ByFriend       // combat, by one of those who normally cannot hurt the victim
	ByDrowning
	ByEnvironment
	ByOther
)

func (c Cause) String() string {
	switch {
	case c&ByCombat != 0:
		return "combat"
	case c&ByDrowning != 0:
		return "drowning"
	case c&ByEnvironment != 0:
		return "environment"
	}
	return "other"
}

// Hurt is the damage that a body took since its minds last ran.
type Hurt struct {
	Causes Cause
	By     ID // the attacker who did the most

	// The sums of the two who did the most. Three who each hit twice in a tick are too rare to keep a list for.
	next       ID
	most, rest float32
}

func (h *Hurt) add(by ID, amount float32) {
	switch {
	case h.By == Nobody || h.By == by:
		h.By, h.most = by, h.most+amount
	case h.next == by:
		h.rest += amount
	case h.next == Nobody || amount > h.rest:
		h.next, h.rest = by, amount
	}
	if h.rest > h.most {
		h.By, h.most, h.next, h.rest = h.next, h.rest, h.By, h.most
	}
}

// Blow is the worst hit of some sort in one tick.
type Blow struct {
	Other    ID
	Friendly bool
	Blast    bool // it came from a telegraph
	amount   float32
	readable uint32 // the tick in which minds can read it, plus 1; it wraps after years
}

// Felt reports whether a blow fell since the actor's minds last ran, and lately.
func (a *Actor) Felt(b *Blow) bool {
	return b.readable != 0 && uint32(a.world.settings.Tick+1)-b.readable < min(a.Elapsed, maxLag+1)
}

// hit is damage on its way to a victim.
type hit struct {
	by         ID
	cause      Cause
	amount     float64
	push       geom.Vec3
	weight     Weight
	ability    string // the blast that it came from, if any
	friendlies bool   // it hurts those who would be spared
	inTick     bool   // minds have run in this tick already
}

// spares reports whether a victim is safe from an attacker's ordinary hits.
func (w *World) spares(attacker, victim *View) (byGroup, byFlock bool) {
	s := w.species[victim.species]
	return s.Spared.Has(victim.Kind, attacker.Kind), s.SparedByFlock && victim.flock != 0 && victim.flock == attacker.flock
}

func (w *World) hurt(victim *Body, h hit) (landed bool) {
	species, attacker := w.species[victim.species], w.body(h.by)
	if !victim.Alive || species.Invulnerable {
		return false
	}
	for s := range w.Statuses(&victim.View) {
		if s.Shields {
			return false
		}
	}
	if attacker != nil {
		byGroup, byFlock := w.spares(&attacker.View, &victim.View)
		if byFlock || byGroup && !h.friendlies {
			return false
		}
		if byGroup {
			h.cause |= ByFriend
		}
	}
	if h.inTick && w.settings.HostDamage {
		w.emit(victim.ID, Event{Kind: StrikeEvent, Other: h.by, Text: h.ability, To: h.cause.String(), Amount: h.amount, Push: h.push.Scale(species.KnockbackScale)})
		return true
	}
	w.wake(victim)
	mind, memory := w.victim(victim)
	if mind != nil {
		w.impact = Impact{By: h.by, Away: victim.Heading.Scale(-1), Amount: h.amount, Weight: h.weight, Push: h.push}
		if attacker != nil {
			w.impact.Away = attacker.Pos.Toward(victim.Pos).Unit(w.impact.Away)
		}
		if !mind.Brace(memory, &w.impact) {
			return false
		}
		h.amount, h.push = w.impact.Amount, w.impact.Push
	}
	if attacker != nil {
		w.noteBlow(attacker, victim, h)
	}
	victim.Health = max(0, victim.Health-h.amount)
	victim.Hurt.Causes, victim.hurtAt = victim.Hurt.Causes|h.cause, uint32(w.settings.Tick-victim.born)+1
	w.happenTo(victim, Damaged, h.by)
	if attacker != nil {
		victim.Hurt.add(h.by, float32(min(h.amount, math.MaxFloat32)))
	}
	push := h.push.Scale(species.KnockbackScale)
	if length := push.Dist(geom.Vec3{}); length > maxSpeed {
		push = push.Scale(maxSpeed / length)
	}
	if victim.Class == NPC && !victim.HostMoved && push != (geom.Vec3{}) {
		victim.push, victim.rise, victim.settledOn = push.Flat(), push.Y, 0
	}
	w.emit(victim.ID, Event{Kind: DamageEvent, Other: h.by, Text: h.ability, Amount: h.amount, Health: victim.Health, Push: push})
	if mind != nil {
		mind.Feel(memory, &w.impact)
	}
	if victim.Health == 0 {
		w.die(victim, h.by)
	}
	return true
}

// noteBlow tells the attacker, and the flocks on both sides.
func (w *World) noteBlow(attacker, victim *Body, h hit) {
	blow := Blow{Friendly: h.cause&ByFriend != 0, Blast: h.ability != "", amount: float32(min(h.amount, math.MaxFloat32)), readable: uint32(w.settings.Tick + 1)}
	if h.inTick {
		blow.readable++
	}
	note := func(record *Blow, other *Body) {
		if blow.Other = other.ID; record.readable != blow.readable || blow.amount > record.amount {
			*record = blow
		}
	}
	own := w.extras.need(&attacker.extras)
	note(&own.dealt, victim)
	if h.amount >= victim.Health {
		note(&own.killed, victim)
	}
	if f := w.FlockOf(&victim.View); f != nil {
		if note(&f.Took, attacker); f.Leader == victim.ID {
			note(&f.LeaderTook, attacker)
		}
	}
	if f := w.FlockOf(&attacker.View); f != nil {
		if note(&f.Dealt, victim); f.Leader == attacker.ID {
			note(&f.LeaderDealt, victim)
		}
	}
}

// die leaves a corpse. It may add items, so pointers to bodies do not outlive it.
func (w *World) die(b *Body, by ID) {
	species := w.species[b.species]
	w.wake(b)
	w.endRoutine(b)
	b.settledOn = 0 // a flier falls
	b.Alive, b.Health, b.Intent, b.attack.running = false, 0, Intent{}, false
	w.emit(b.ID, Event{Kind: DeathEvent, Other: by, Sort: cmp.Or(species.Role, species.Name)})
	w.cancelTelegraphs(b.ID, AnyBlast, 0)
	w.happenTo(b, Destroyed, by)
	w.release(b)
	if !species.Flocking.CorpseStays {
		w.leaveFlock(b)
	}
	if b.Class == NPC {
		b.endsAt = w.settings.Tick + 1 + w.Ticks(species.DeathTime)
		id, at := b.ID, b.Pos
		for _, section := range [...]Section{Hotbar, Storage} {
			for _, stack := range w.Slots(&w.body(id).View, section) {
				if species.DropsCarried && stack.Item != 0 && (section == Storage || !species.Gear.startsWith(w.Word(stack.Item))) {
					w.layDown(id, w.Word(stack.Item), stack.Count, at)
				}
			}
		}
		w.toss(id, species.Drops, at)
	}
}
