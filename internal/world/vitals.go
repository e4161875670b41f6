package world

import (
	"math"
	"slices"

	"github.com/throng/throng/internal/world/terrain"
)

// Vitals is what a species needs to stay alive, and how it heals.
type Vitals struct {
	Drowns     bool // with its head under water
	Suffocates bool // with its head in the air
	// It regains a fraction of its health each second, once it has been unhurt for some seconds.
	Regain, RegainAfter float64
}

const (
	vitalsEvery  = 0.5  // seconds
	breathLasts  = 16.5 // seconds
	breathDamage = 5    // each time after that
)

// live lets the actor heal, be hurt by blocks, or run out of breath.
func (a *Actor) live() {
	v, w := &a.Species.Vitals, a.world
	if w.terrain.Harm(a.Pos, &a.Species.walker) > 0 {
		a.queue(effect{apply: (*World).harm})
	}
	a.lapseOverrides()
	if a.Class != NPC || !w.terrain.Known(a.Pos) { // a fish's pond may only have been dropped
		return
	}
	w.regain(a.Body, vitalsEvery)
	under := w.terrain.WaterAt(a.Pos.Up(a.Species.Shape.EyeHeight)) != terrain.Dry || a.Medium == terrain.InWater && a.Afloat()
	switch {
	case under && !v.Drowns || !under && !v.Suffocates:
		a.breathless = 0
	case float64(a.breathless) < breathLasts/vitalsEvery:
		a.breathless++
	default:
		a.queue(effect{apply: func(w *World, e *effect) {
			if b := w.body(e.from); b != nil {
				w.hurt(b, hit{cause: ByDrowning, amount: breathDamage, inTick: true})
			}
		}})
	}
}

// regain heals a body for some seconds that have passed, unless it has been hurt too lately.
func (w *World) regain(b *Body, seconds float64) {
	v := &w.species[b.species].Vitals
	if v.Regain == 0 || !b.Alive || b.Health >= b.MaxHealth {
		return
	}
	if healing := float64(uint32(w.settings.Tick-b.born)+1-b.hurtAt)/w.settings.Rate - v.RegainAfter; healing >= 0 {
		b.Health = min(b.MaxHealth, b.Health+float64(b.MaxHealth*v.Regain*min(seconds, healing+vitalsEvery)))
	}
}

// Status is an effect that a body can be under, such as poison.
type Status struct {
	Name    string
	Seconds float64 // below 0: for ever
	// Every some seconds, or once if that is 0, it hurts, and heals by points and by a fraction.
	Every                      float64
	Damage, Heal, HealFraction float64
	Pace                       float64 // what the top speed is multiplied by
	Shields                    bool    // nothing hurts the body
}

// MaxStatuses is how many effects a body can be under. One more replaces the one that would end first.
const MaxStatuses = 6

type statuses [MaxStatuses]struct {
	kind           int32 // index, plus 1
	until, pulseAt int64
	by             ID
}

// Afflict puts a body under an effect, or renews it.
func (a *Actor) Afflict(id ID, s *Status) {
	a.queue(effect{to: id, status: s, apply: func(w *World, e *effect) { w.afflict(w.body(e.to), e.status, e.from) }})
}

// Afflict is the input that puts a body under an effect.
type Afflict struct {
	Who    ID
	Status *Status
}

func (in Afflict) apply(w *World) error {
	return w.with(in.Who, func(b *Body) { w.afflict(b, in.Status, Nobody) })
}

func (w *World) afflict(b *Body, s *Status, by ID) {
	if b == nil || !b.Alive || b.Class == Item || s == nil {
		return
	}
	w.wake(b)
	kind := int32(slices.IndexFunc(w.statusKinds, func(known *Status) bool { return *known == *s })) + 1
	if kind == 0 {
		w.statusKinds = append(w.statusKinds, s)
		kind = int32(len(w.statusKinds))
	}
	list, i := w.statuses.need(&b.statuses), 0
	for j := range list {
		if list[i].kind != kind && (list[j].kind == kind || list[j].until < list[i].until) {
			i = j
		}
	}
	if entry := &list[i]; entry.kind != kind {
		w.endStatus(b, i)
		entry.kind, entry.pulseAt = kind, w.settings.Tick+w.Ticks(s.Every)
		w.emit(b.ID, Event{Kind: EffectEvent, Text: s.Name, Other: by})
	}
	if list[i].until, list[i].by = w.settings.Tick+w.Ticks(s.Seconds)+1, by; s.Seconds < 0 {
		list[i].until = math.MaxInt64
	}
}

func (w *World) endStatus(b *Body, i int) {
	if entry := &w.statuses.at(b.statuses)[i]; entry.kind != 0 {
		w.emit(b.ID, Event{Kind: EffectEndEvent, Text: w.statusKinds[entry.kind-1].Name})
		entry.kind, entry.until = 0, 0
	}
}

// lapseStatuses ends the effects that have run out while a body slept.
func (w *World) lapseStatuses(b *Body) {
	for i := 0; b.statuses != 0 && i < MaxStatuses; i++ {
		if w.settings.Tick >= w.statuses.at(b.statuses)[i].until {
			w.endStatus(b, i)
		}
	}
}

// Statuses yields the effects that a body is under.
func (w *World) Statuses(v *View) func(func(*Status) bool) {
	return func(yield func(*Status) bool) {
		if slot := w.SlotOf(v.ID); slot >= 0 && w.bodies[slot].statuses != 0 {
			for _, entry := range w.statuses.at(w.bodies[slot].statuses) {
				if entry.kind != 0 && !yield(w.statusKinds[entry.kind-1]) {
					return
				}
			}
		}
	}
}

// advanceStatuses lets a body's effects work, and end.
func (w *World) advanceStatuses(b *Body) {
	id, h, left := b.ID, b.statuses, false
	for i := range MaxStatuses {
		entry := &w.statuses.at(h)[i]
		if entry.kind != 0 && b.Alive && w.settings.Tick >= entry.pulseAt {
			s := w.statusKinds[entry.kind-1]
			if entry.pulseAt = w.settings.Tick + max(1, w.Ticks(s.Every)); s.Every == 0 {
				entry.pulseAt = math.MaxInt64
			}
			healing := s.Heal + float64(s.HealFraction*b.MaxHealth)
			b.Health = min(b.MaxHealth, b.Health+max(0, healing))
			if damage := s.Damage - min(0, healing); damage > 0 {
				w.hurt(b, hit{cause: ByOther, amount: damage, inTick: true})
				b = w.body(id) // a death's drops may have moved it
			}
		}
		if !b.Alive || w.settings.Tick+1 >= entry.until {
			w.endStatus(b, i)
		}
		left = left || entry.kind != 0
	}
	if !left {
		w.statuses.free(h)
		b.statuses = 0
	}
}
