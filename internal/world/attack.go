package world

import (
	"math"
	"slices"

	"github.com/throng/throng/internal/geom"
)

// Style is the sort of an attack, which others can see.
type Style uint8

// The styles.
const (
	Unstyled Style = iota
	Melee
	Ranged
	Blocking
)

// Attack is a chain of interactions, laid out in time.
type Attack struct {
	Name  string
	Style Style
	// Swings are taken in turn, back from the first once more than Allowance
	// seconds, if positive, have passed since the last.
	Swings    []Swing
	Allowance float64
}

// Swing is one use of an attack.
type Swing struct {
	Seconds float64
	Strikes []Strike
}

// Strike is a volume that hurts each body once, if it touches it between two times.
type Strike struct {
	Start, End float64 // seconds after the launch
	Volume     Volume
	Missile    Missile // of a Shot
	Wounds     []Wound
}

// Form is the shape of a volume.
type Form uint8

// The forms.
const (
	Reach  Form = iota // the target alone, within Far of the attacker's middle or, if Height is set, of any height up to that
	Arc                // sweeps from FromYaw to ToYaw, rolled about the gaze
	Thrust             // grows along the gaze
	Ring               // all around a point; a sphere, or a cylinder if Height is set
	Shot               // launches a missile
	Self               // the attacker, for an effect
)

// Volume is the space that a strike covers, in blocks and degrees, from the attacker's eyes.
type Volume struct {
	Form           Form
	Near, Far      float64
	FromYaw, ToYaw float64 // to the left
	Roll           float64
	Up, Down, Side float64 // its thickness
	Height         float64
	Offset         geom.Vec3 // of a ring from the attacker's feet, with -Z ahead
	NeedsSight     bool
}

// Wound is damage with its knockback.
type Wound struct {
	Amount float64
	Spread float64 // the fraction by which it varies either way
	Knock  Knock
	Status *Status // it is an effect, and no damage
}

// Knock is the velocity that a wound gives its victim.
type Knock struct {
	Away     float64   // from the attacker
	Relative geom.Vec3 // in the attacker's frame, with -Z ahead
}

// attackView is what others see of a body's attack.
type attackView struct {
	started int64
	index   int16 // among its species' attacks, or -1 for a player's hit
	style   Style
	running bool
}

// fight is a body's own side of its attacks.
type fight struct {
	target     ID
	readyAt    int64
	hold       float64 // seconds that the attack lasts at least
	miss       float32
	swing      int16
	friendlies bool
	victims    handle
}

// MaxVictims is how many hits one use of an attack can land.
const MaxVictims = 32

type victims struct {
	started int64 // of the attack that they belong to
	count   int32
	hit     [MaxVictims]victim
}

type victim struct {
	id     ID
	strike int32
}

// Launch is a mind's order to attack.
type Launch struct {
	Attack, Swing int // indexes into the species' attacks, and into its swings
	Target        ID
	Pause         float64 // seconds from now before the next
	Hold          float64
	Miss          float64 // blocks to the left of the target that a missile is aimed
	Friendlies    bool    // it also hurts those who would be spared
}

// CanAttack reports whether the actor is neither attacking nor pausing. A corpse can, as a last act.
func (a *Actor) CanAttack() bool {
	return !a.attack.running && a.world.settings.Tick >= a.fight.readyAt
}

// Attack launches an attack.
func (a *Actor) Attack(l Launch) {
	attack, f, now := a.Species.Attacks[l.Attack], &a.fight, a.world.settings.Tick
	a.attack = attackView{started: now, index: int16(l.Attack), style: attack.Style, running: true}
	f.target, f.readyAt, f.hold, f.swing, f.friendlies = l.Target, now+a.world.Ticks(l.Pause), l.Hold, int16(l.Swing), l.Friendlies
	f.miss = float32(l.Miss)
	a.Emit(Event{Kind: AttackEvent, Text: attack.Name, Other: l.Target})
}

// Blows returns the last hit that the actor dealt, and the last that killed.
func (a *Actor) Blows() (dealt, killed *Blow) {
	e := a.world.extrasOf(a.Body)
	return &e.dealt, &e.killed
}

// Attacking describes a body's running attack. A player's has no name.
func (w *World) Attacking(v *View) (name string, style Style, seconds float64, running bool) {
	if !v.attack.running {
		return "", Unstyled, 0, false
	}
	if v.attack.index >= 0 {
		name = w.species[v.species].Attacks[v.attack.index].Name
	}
	return name, v.attack.style, float64(w.settings.Tick-v.attack.started) / w.settings.Rate, true
}

// advanceAttack lands what falls in this tick.
func (w *World) advanceAttack(b *Body) {
	if !b.attack.running {
		return // it died earlier in this phase
	}
	id, ticks := b.ID, float64(w.settings.Tick-b.attack.started)
	// The slack puts a time that falls exactly between two ticks in the later one.
	from, to := (ticks-1e-6)/w.settings.Rate, (ticks+1-1e-6)/w.settings.Rate
	var swing Swing
	if b.attack.index >= 0 {
		swing = w.species[b.species].Attacks[b.attack.index].Swings[b.fight.swing]
	}
	// It lasts until a strike on a branch of its chain has landed too.
	b.attack.running = int64(ticks)+1 < w.Ticks(max(swing.Seconds, b.fight.hold)) ||
		slices.ContainsFunc(swing.Strikes, func(s Strike) bool { return s.End >= to })
	for i, slot := 0, uint32(w.SlotOf(b.ID)); i < len(swing.Strikes); i++ {
		if s := &swing.Strikes[i]; s.Start < to && s.End >= from {
			done := [2]float64{0, 1}
			if length := s.End - s.Start; length > 0 {
				done = [2]float64{max(0, (from-s.Start)/length), min(1, (to-s.Start)/length)}
			}
			switch attacker := &w.bodies[slot]; {
			case s.Volume.Form < Shot:
				w.strike(slot, int32(i), s, done)
			case s.Start < from: // the other forms happen once
			case s.Volume.Form == Shot:
				w.shoot(attacker, int32(i), &s.Missile)
			default:
				w.land(attacker.ID, attacker.ID, s.Wounds, attacker.Head, true)
			}
		}
	}
	if attacker := w.body(id); attacker != nil && !attacker.attack.running {
		w.victims.free(attacker.fight.victims)
		attacker.fight.victims = 0
	}
}

// strike hurts whom the given part of a strike touches. It names bodies by
// slot, since a victim's drops may move them all.
func (w *World) strike(slot uint32, index int32, s *Strike, part [2]float64) {
	w.nearby(w.bodies[slot].Pos, s.Volume.Far+s.Volume.Side+s.Volume.Offset.Flat().Len(), int32(slot))
	if s.Volume.Form == Reach && len(w.touched) > 0 {
		aim := w.aimedAt(&w.bodies[slot])
		w.touched = slices.DeleteFunc(w.touched, func(n Neighbour) bool { return n.Slot != aim })
	}
	for _, n := range w.touched {
		attacker, other := &w.bodies[slot], &w.bodies[n.Slot]
		if !other.Alive || other.Class == Item || !w.touches(attacker, &s.Volume, part, other) || !w.firstHit(attacker, victim{other.ID, index}) {
			continue
		}
		w.land(attacker.ID, other.ID, s.Wounds, attacker.Head, attacker.fight.friendlies)
	}
}

// nearby lists in touched the bodies whose hit box may be within a radius of a place.
func (w *World) nearby(at geom.Vec3, radius float64, except int32) {
	w.touched = w.touched[:0]
	radius += w.widest + gridSlack
	for _, class := range [...]Class{Player, NPC} {
		w.touched = w.census[class].grid(radius).around(at, radius, except, w.touched)
	}
}

// aimedAt returns the slot of an attack's target or, if it was given none, of
// the nearest body ahead that it could hurt.
func (w *World) aimedAt(attacker *Body) int32 {
	if target := w.body(attacker.fight.target); target != nil {
		return w.SlotOf(target.ID)
	}
	best := Neighbour{DistSq: math.Inf(1), Slot: -1}
	for _, n := range w.touched {
		other := &w.bodies[n.Slot]
		byGroup, byFlock := w.spares(&attacker.View, &other.View)
		if n.DistSq < best.DistSq && !byGroup && !byFlock && attacker.Head.Dot(attacker.Pos.Toward(other.Pos)) >= 0 {
			best = n
		}
	}
	return best.Slot
}

func (w *World) firstHit(attacker *Body, v victim) bool {
	list := w.victims.need(&attacker.fight.victims)
	if list.started != attacker.attack.started {
		*list = victims{started: attacker.attack.started}
	}
	if list.count == MaxVictims || slices.Contains(list.hit[:list.count], v) {
		return false
	}
	list.hit[list.count] = v
	list.count++
	return true
}

// land gives a body some wounds, from an attacker who may be gone by now. Effects come only with damage that lands.
func (w *World) land(by, on ID, wounds []Wound, ahead geom.Vec2, friendlies bool) {
	for i, landed := 0, true; i < len(wounds) && landed; i++ {
		wound, other, away := &wounds[i], w.body(on), ahead
		if wound.Status != nil {
			w.afflict(other, wound.Status, by)
			continue
		}
		if attacker := w.body(by); attacker != nil {
			away = attacker.Pos.Toward(other.Pos).Unit(ahead)
		}
		landed = w.hurt(other, hit{
			by: by, cause: ByCombat, friendlies: friendlies, inTick: true,
			amount: max(0, wound.Amount*other.Dice.Between(1-wound.Spread, 1+wound.Spread)),
			push:   inFrame(wound.Knock.Relative, ahead).Shift(away.Scale(wound.Knock.Away)),
		})
	}
}

// inFrame turns an offset with -Z ahead and X to the right into the world's axes.
func inFrame(offset geom.Vec3, ahead geom.Vec2) geom.Vec3 {
	return geom.Vec3{Y: offset.Y}.Shift(ahead.Scale(-offset.Z).Sub(ahead.Left().Scale(offset.X)))
}
