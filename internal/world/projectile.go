package world

import (
	"math"

	"github.com/throng/throng/internal/geom"
)

// Missile is what a strike of the form Shot launches.
type Missile struct {
	Speed, Gravity float64
	Seconds        float64 // that it flies at most
}

// projectile is a missile in flight.
type projectile struct {
	pos, velocity geom.Vec3
	by            ID
	endsAt        int64
	species       int32
	attack, swing int16
	strike        int32
	friendlies    bool
}

// gravity is bounded, and with it the work of a tick.
func (m *Missile) gravity() float64 { return min(m.Gravity, 100*maxSpeed) }

// launch returns the velocity that carries a missile along an offset: on the flatter of the two arcs or, out of range, the longest.
func (m *Missile) launch(line geom.Vec3) geom.Vec3 {
	speed, g := min(m.Speed, maxSpeed), m.gravity()
	if far, vv := line.Flat().Len(), float64(speed*speed); far > 0 && vv > 0 {
		// In this form a slight gravity loses no digits.
		need := float64(g*far*far) + float64(2*line.Y*vv)
		if room := float64(vv*vv) - float64(g*need); room >= 0 {
			line.Y = need / (vv + math.Sqrt(room))
		} else {
			line.Y += line.Dist(geom.Vec3{})
		}
	}
	return line.Scale(speed / max(line.Dist(geom.Vec3{}), 1e-9))
}

// shoot launches a missile at the attack's target, else at the place that the attacker looks at, else straight ahead.
func (w *World) shoot(b *Body, index int32, m *Missile) {
	from, miss := w.Eyes(&b.View), b.Head.Left().Scale(float64(b.fight.miss))
	velocity := geom.Vec3{}.Shift(b.Head.Scale(min(m.Speed, maxSpeed)))
	if target := w.body(b.fight.target); target != nil {
		box := w.Box(&target.View)
		velocity = m.launch(box.Min.Add(box.Max).Scale(0.5).Shift(miss).Sub(from))
	} else if b.Intent.Look {
		velocity = m.launch(b.Intent.LookAt.Shift(miss).Sub(from))
	}
	w.projectiles = append(w.projectiles, projectile{from, velocity, b.ID, w.settings.Tick + w.Ticks(m.Seconds),
		b.species, b.attack.index, b.fight.swing, index, b.fight.friendlies})
	w.emit(b.ID, Event{Kind: ShootEvent, Other: b.fight.target, At: from, Push: velocity})
}

func (w *World) advanceProjectiles() {
	kept := w.projectiles[:0]
	for _, p := range w.projectiles {
		if w.fly(&p) {
			kept = append(kept, p)
		}
	}
	w.projectiles = kept
}

// fly moves a projectile for one tick, and reports whether it is still flying.
func (w *World) fly(p *projectile) bool {
	s, dt := &w.species[p.species].Attacks[p.attack].Swings[p.swing].Strikes[p.strike], 1/w.settings.Rate
	fall := float64(s.Missile.gravity() * dt)
	to := p.pos.Add(p.velocity.Up(-float64(fall / 2)).Scale(dt))
	if !to.Valid() {
		return false
	}
	to, free := w.terrain.Trace(p.pos, to)
	w.nearby(p.pos, p.pos.Dist(to), -1)
	var first *Body
	for _, n := range w.touched {
		other := &w.bodies[n.Slot]
		if other.Alive && other.ID != p.by && other.Class != Item && w.Box(&other.View).Crosses(p.pos, to) &&
			(first == nil || p.pos.DistSq(other.Pos) < p.pos.DistSq(first.Pos)) {
			first = other
		}
	}
	if first != nil {
		w.land(p.by, first.ID, s.Wounds, p.velocity.Flat().Unit(geom.North), p.friendlies)
		return false
	}
	p.pos, p.velocity.Y = to, max(p.velocity.Y-fall, -maxSpeed)
	return free && w.settings.Tick < p.endsAt
}
