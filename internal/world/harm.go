package world

import "github.com/throng/throng/internal/world/terrain"

// walkerOf returns how a body meets the terrain when it moves of its own will.
func (w *World) walkerOf(b *Body) *terrain.Walker {
	// Where nothing hurts, the reckless need no chart of their own.
	if b.Intent.Reckless && w.terrain.MayHarm() {
		return &w.species[b.species].reckless
	}
	return &w.species[b.species].walker
}

// inHarm reports whether blocks hurt the actor where it is, and it minds that.
func (a *Actor) inHarm() bool { return a.world.terrain.Shuns(a.Pos, a.world.walkerOf(a.Body)) }

// harm deals what blocks have done to a body since its vitals were last looked at.
func (w *World) harm(e *effect) {
	if b := w.body(e.from); b != nil {
		seconds := float64(w.Ticks(vitalsEvery)) / w.settings.Rate
		if rate := w.terrain.Harm(b.Pos, &w.species[b.species].walker); rate > 0 {
			w.hurt(b, hit{cause: ByEnvironment, amount: float64(rate * seconds), inTick: true})
		}
	}
}
