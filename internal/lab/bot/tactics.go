package bot

import (
	"errors"
	"math"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/nav"
)

const (
	comfort     = 0.75  // the part of its range at which a bot likes to stand
	goldenAngle = 137.5 // spaces any number of bots about evenly
	spreadsFor  = 3     // seconds, once it is in range
	coverView   = 24    // blocks within which it looks for cover
)

// errand is how far a bot has got with its orders.
type errand struct {
	watched      world.ID // whose sightings are on their way
	sightings    []sighting
	foe          sighting // the last that arrived
	looksAt      int64
	engagedUntil int64

	struck  int
	readyAt float64

	route     route
	side      geom.Vec2 // of its foe, on which it fights
	settlesAt int64     // when it stops making for that side; 0 until it is in range
	centre    geom.Vec3 // of its circle
	turn      float64   // 1 or -1: the way round
	cover     *geom.Vec3
	coverAt   int64 // when it may look for another
	jumped    bool
	mission   mission
}

// meet begins on a new foe. The first to do so comes straight at it, and the others fan out.
func (b *bot) meet() {
	rank := 0
	for _, other := range b.crew.bots {
		if other != b && other.foe.id == b.foe.id {
			rank++
		}
	}
	angle := math.Mod(float64(float64(rank)*goldenAngle)+180, 360) - 180
	if b.Range > float64(2*b.edges())+2 {
		angle /= 2 // it would have to run through the fight
	}
	b.side = b.foe.at.Toward(b.at).Unit(b.dice.Heading()).Turn(angle)
	b.centre, b.turn, b.route, b.settlesAt = b.foe.at, b.dice.Sign(), route{}, 0
	if rank == 0 {
		b.settlesAt = -1
	}
}

func (b *bot) hiding() bool { return b.Do == Hide && b.struck >= b.Hits }

// spent reports whether it has no more hits to deal.
func (b *bot) spent() bool {
	return b.hiding() && !b.Shoot || b.Do == Burst && b.Every == 0 && b.struck > 0
}

// pursue walks some blocks as its tactic says.
func (b *bot) pursue(reach float64) {
	switch {
	case reach == 0:
	case b.hiding():
		b.hide(reach)
	case b.foe.id == world.Nobody && b.Do == Quest:
		b.journey(reach)
	case b.foe.id == world.Nobody || b.spent():
	case b.Do == Fight || b.Do == Quest:
		b.closeIn(reach)
	case !b.canHit():
		b.travel(b.foe.at, b.edges(), reach)
	case b.Do == Kite && b.gap() < comfort*b.Range:
		b.backOff(reach)
	}
}

func (b *bot) closeIn(reach float64) {
	w := b.crew.world
	placed := b.canHit() && b.inArena(b.at)
	if placed && b.settlesAt == 0 {
		b.settlesAt = w.Tick() + w.Ticks(spreadsFor)
	}
	// One that the foe is after stands its ground, or the two would dance.
	if placed && (w.Tick() >= b.settlesAt || w.Tick() < b.engagedUntil) {
		return
	}
	distance := b.edges() + float64(comfort*b.Range)
	station, open := w.Terrain().Wade(b.foe.at, b.side.Scale(distance), walker)
	switch {
	case b.settlesAt >= 0 && open && b.inArena(station) && b.sees(station) && math.Abs(station.Y-b.foe.at.Y) <= 1:
		if b.travel(station, 0, reach); placed && b.at.Toward(station).Len() < 0.5 {
			b.settlesAt = w.Tick()
		}
	case !placed:
		b.travel(b.foe.at, b.edges(), reach)
	}
}

func (b *bot) backOff(reach float64) {
	away := b.foe.at.Toward(b.at).Unit(b.side)
	if b.Circle == 0 {
		b.run(away, reach)
		return
	}
	offset := b.centre.Toward(b.at)
	out := offset.Unit(away)
	if out.Left().Scale(b.turn).Dot(away) < -0.5 { // the foe is ahead
		b.turn = -b.turn
	}
	heading := out.Left().Scale(b.turn).Add(out.Scale(geom.Clamp(b.Circle-offset.Len(), -2, 2)))
	if !b.run(heading.Unit(away), reach) {
		b.turn = -b.turn
	}
}

// jump teleports a bot to its hiding place when that is due.
func (b *bot) jump() bool {
	if !b.hiding() || !b.Teleport || b.jumped {
		return false
	}
	b.putAt(*b.To)
	b.jumped = true
	return true
}

func (b *bot) hide(reach float64) {
	w := b.crew.world
	if b.To != nil {
		if !b.Teleport && b.at.Toward(*b.To).Len() > clearance {
			b.travel(w.Terrain().Lift(*b.To, walker), 0, reach)
		}
		return
	}
	if b.foe.id == world.Nobody {
		return
	}
	seen := b.gap() <= view && b.sees(b.at)
	if seen && w.Tick() >= b.coverAt && (b.cover == nil || b.sees(*b.cover)) {
		b.cover, b.coverAt, b.route = b.findCover(), w.Tick()+w.Ticks(keepsPath), route{}
	}
	if b.cover != nil {
		b.travel(*b.cover, 0, reach)
	} else if seen {
		b.run(b.foe.at.Toward(b.at).Unit(b.side), reach)
	}
}

// findCover returns a near place that it can walk to, and that the foe does not see, or nil.
func (b *bot) findCover() *geom.Vec3 {
	t, searches := b.crew.world.Terrain(), 3
	for distance := 2.0; distance <= coverView; distance += 2 {
		for _, heading := range compass {
			at := b.at.Shift(heading.Scale(distance)).Cell().Floor()
			footing, stands := t.Step(at, geom.Vec2{}, walker)
			if at.Y = footing.Y; !stands || b.sees(at) {
				continue
			}
			if b.crew.ways().Measure(b.at, &nav.Goal{At: at, Below: -1, Above: 1}).Found {
				return &at
			}
			if searches--; searches == 0 {
				return nil
			}
		}
	}
	return nil
}

// strike hits the foe, if it is time to and the bot can.
func (b *bot) strike() error {
	const slack = 1e-6 // 0.1 s is 3 ticks, though 0.1*30 is a little over 3
	w := b.crew.world
	now := float64(w.Tick())
	if b.foe.id == world.Nobody || b.spent() || now+slack < b.readyAt || !b.canHit() {
		return nil
	}
	if now-b.readyAt >= 1 { // it has waited; else the part of a tick carries over
		b.readyAt = now
	}
	b.readyAt += b.ticks(b.Every)
	hits := 1
	if b.Do == Burst {
		hits = b.Hits
	}
	for range hits {
		hit := world.Hit{Who: b.foe.id, By: b.id, Damage: b.Damage}
		if len(b.Weights) > 0 {
			hit.Weight = b.Weights[b.struck%len(b.Weights)]
		}
		b.struck++
		if err := w.Apply(hit); err != nil && !errors.Is(err, world.ErrGone) {
			return err
		}
	}
	return nil
}
