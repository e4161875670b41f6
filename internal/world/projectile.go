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

// shoot launches a missile on the arc that meets the attack's target, or else along the attacker's gaze.
func (w *World) shoot(b *Body, index int32, m *Missile) {
	from := w.Eyes(&b.View)
	aim := geom.Vec3{Y: b.Pitch}.Shift(b.Head)
	if target := w.Body(b.fight.target); target != nil {
		box := w.Box(&target.View)
		line := box.Min.Add(box.Max).Scale(0.5).Shift(b.Head.Left().Scale(float64(b.fight.miss))).Sub(from)
		aim = line
		// Of the two arcs, the flat one; out of range, the longest.
		if far, vv := line.Flat().Len(), float64(m.Speed*m.Speed); m.Gravity > 0 && far > 0 {
			room := float64(vv*vv) - float64(m.Gravity*(float64(m.Gravity*far*far)+float64(2*line.Y*vv)))
			if aim.Y = far; room >= 0 {
				aim.Y = (vv - math.Sqrt(room)) / m.Gravity
			}
		}
	}
	velocity := aim.Scale(min(m.Speed, maxSpeed) / max(aim.Dist(geom.Vec3{}), 1e-9))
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
	fall := float64(s.Missile.Gravity * dt)
	to := p.pos.Add(p.velocity.Up(-float64(fall / 2)).Scale(dt))
	if !to.Valid() {
		return false
	}
	w.nearby(p.pos, p.pos.Dist(to), -1)
	var first *Body
	for _, n := range w.touched {
		other := &w.bodies[n.Slot]
		if other.Alive && other.ID != p.by && other.Class != Item && w.Box(&other.View).Crosses(p.pos, to) &&
			(first == nil || p.pos.DistSq(other.Pos) < p.pos.DistSq(first.Pos)) {
			first = other
		}
	}
	if first != nil && w.terrain.Sees(p.pos, w.Box(&first.View).Nearest(p.pos)) {
		w.land(p.by, first.ID, s.Wounds, p.velocity.Flat().Unit(geom.North), p.friendlies)
		return false
	}
	stopped := !w.terrain.Sees(p.pos, to) || w.terrain.At(to.Cell()).Solid
	p.pos, p.velocity.Y = to, max(p.velocity.Y-fall, -maxSpeed)
	return !stopped && w.settings.Tick < p.endsAt
}
