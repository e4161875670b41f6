package bot

import (
	"math"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/monster/brain"
	"github.com/throng/throng/internal/mind/schedule/town"
	"github.com/throng/throng/internal/world"
)

const (
	view       = world.UsualWakeRadius // blocks within which a bot without a target finds a monster
	looksEvery = 0.5                   // seconds, while it has found nobody
	grudge     = 5                     // seconds for which it stays on a foe that has struck it
)

// sighting is a foe as it stood at the end of a tick.
type sighting struct {
	tick     int64
	id       world.ID // Nobody if there was none alive
	at, home geom.Vec3
	shape    world.Shape
	arena    float64 // its radius, or 0
}

// watch sends the bot a sighting of its foe, and hands it the one that has made the round trip.
// So it aims at where the foe was, and goes on hitting one that has just died.
func (b *bot) watch() {
	w := b.crew.world
	if b.Do == Dodge {
		return
	}
	if !b.lives(b.watched) {
		if b.watched != world.Nobody || w.Tick() >= b.looksAt {
			b.watched, b.looksAt, b.engagedUntil = b.choose(), w.Tick()+w.Ticks(looksEvery), 0
		}
	}
	s := sighting{tick: w.Tick() - 1}
	if body := w.Body(b.watched); body != nil {
		species := w.SpeciesOf(&body.View)
		s.id, s.at, s.home, s.shape = body.ID, body.Pos, body.Home, species.Shape
		if m := brain.MonsterOf(species); m != nil && m.Boss != nil && m.Boss.Arena != nil {
			s.arena = m.Boss.Arena.Radius
		}
	}
	b.sightings = append(b.sightings, s)
	for ; len(b.sightings) > 0 && b.sightings[0].tick+w.Ticks(b.RoundTrip) < w.Tick(); b.sightings = b.sightings[1:] {
		last := b.foe.id
		if b.foe = b.sightings[0]; b.foe.id != last && b.foe.id != world.Nobody {
			b.meet()
		}
	}
}

func (b *bot) lives(id world.ID) bool {
	body := b.crew.world.Body(id)
	return body != nil && body.Alive
}

func (b *bot) choose() (nearest world.ID) {
	w, least := b.crew.world, math.Inf(1)
	if b.Target != world.Nobody {
		if b.lives(b.Target) {
			return b.Target
		}
		return world.Nobody
	}
	wanted := b.Wanted
	if b.Do == Quest {
		wanted = b.preysOn
	} else if wanted == nil {
		least, wanted = view*view, func(body *world.Body) bool { return w.SpeciesOf(&body.View).Sort == brain.Sort }
	}
	for body := range w.Bodies {
		if d := body.Pos.DistSq(b.at); d < least && body.Alive && body.Class != world.Item && body.ID != b.id && wanted(body) {
			nearest, least = body.ID, d
		}
	}
	return nearest
}

// feel turns a fighter on an NPC that has hurt it, unless its hands are full. A blast may have been meant for another.
func (b *bot) feel(by world.ID, blast bool) {
	w := b.crew.world
	if b.Do != Fight && b.Do != Quest || !b.lives(by) || w.Body(by).Class != world.NPC {
		return
	} else if b.Do == Quest && town.ScheduleOf(w.SpeciesOf(&w.Body(by).View)) != nil {
		return // it may need a word with that one
	}
	if b.watched == world.Nobody || !blast && (by == b.watched || w.Tick() >= b.engagedUntil) {
		b.watched, b.engagedUntil = by, w.Tick()+w.Ticks(grudge)
	}
}

// edges returns the blocks between the bot's middle and its foe's when they touch.
func (b *bot) edges() float64 {
	return float64((b.foe.shape.Width + world.Players.Shape.Width) / 2)
}

// gap returns the blocks from the bot's edge to its foe's.
func (b *bot) gap() float64 {
	rise := max(0, b.at.Y-b.foe.at.Y-b.foe.shape.Height, b.foe.at.Y-b.at.Y-world.Players.Shape.Height)
	return geom.Vec2{X: max(0, b.at.Toward(b.foe.at).Len()-b.edges()), Z: rise}.Len()
}

// sees reports whether a player at a place and the foe have each other in sight.
func (b *bot) sees(from geom.Vec3) bool {
	return b.crew.world.Terrain().Sees(from.Up(world.Players.Shape.EyeHeight), b.foe.at.Up(b.foe.shape.EyeHeight))
}

func (b *bot) canHit() bool { return b.gap() <= b.Range+clearance && b.sees(b.at) }

// inArena reports whether a place is well inside the foe's arena, if that has one.
func (b *bot) inArena(at geom.Vec3) bool {
	home := b.foe.home
	return b.foe.arena == 0 || home.Toward(at).Len() <= max(b.foe.arena-1, home.Toward(b.foe.at).Len())
}
