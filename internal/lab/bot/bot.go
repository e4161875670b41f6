package bot

import (
	"slices"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/rng"
	"github.com/throng/throng/internal/world"
)

// bot is one player, and what it knows.
type bot struct {
	Orders
	errand
	crew  *Crew `archive:"-"`
	id    world.ID
	dice  rng.Stream
	tally Tally
	alive bool

	at   geom.Vec3
	push geom.Vec2 // blocks a second

	news   []news  // on their way to it, oldest first
	shoves []shove // likewise
	marks  []*mark `archive:"-"` // that it knows of, the first to hit first

	escape  []geom.Vec3 // the corners that are left of its way out
	rethink bool        // that way may no longer be the best
}

// news is a telegraph, the cancelling of one, or else a hit on the bot.
type news struct {
	tick      int64
	mark      *mark `archive:"-"`
	cancelled bool
	by        world.ID
	blast     bool
}

type shove struct {
	tick     int64
	velocity geom.Vec2
}

func (b *bot) show(m *mark, tick int64, body *world.Body) {
	b.news = append(b.news, news{tick: tick, mark: m})
	if body != nil && m.covers(body.Pos) {
		m.threatened = append(m.threatened, b)
	}
}

func (b *bot) ticks(seconds float64) float64 { return float64(seconds * b.crew.world.TickRate()) }

// stride returns the blocks that it walks in a tick.
func (b *bot) stride() float64 { return b.Speed / b.crew.world.TickRate() }

func (b *bot) act() error {
	w := b.crew.world
	body, now := w.Body(b.id), float64(w.Tick())
	b.alive = body != nil && body.Alive
	b.forget(func(m *mark) bool { return m.hits < w.Tick() })
	if !b.alive || b.Do == Stop {
		b.errand, b.escape, b.shoves, b.push, b.rethink = errand{}, nil, nil, geom.Vec2{}, true
		b.learn(now - b.ticks(b.RoundTrip+b.Reaction))
		return nil
	}
	start := body.Pos
	if start != b.at || w.Tick() == 0 { // somebody else has put it there
		b.putAt(start)
	}
	if err := b.think(); err != nil {
		return err
	}
	b.watch()
	b.slide()
	jumped := b.jump()

	// News may come in the middle of the tick, and counts from that moment.
	delay := b.ticks(b.RoundTrip + b.Reaction)
	for time := now - 1; time < now; {
		until := now
		if len(b.news) > 0 {
			until = geom.Clamp(float64(b.news[0].tick)+delay, time, now)
		}
		if until > time {
			b.move(time, until)
		}
		if time = until; time < now {
			b.learn(float64(b.news[0].tick))
		}
	}

	if b.at != start {
		if err := w.Apply(world.Place{Who: b.id, At: b.at, Teleport: jumped}); err != nil {
			return err
		}
	}
	return b.strike()
}

// putAt stands it on the ground at or under a place.
func (b *bot) putAt(at geom.Vec3) {
	const longestFall = 1024
	t := b.crew.world.Terrain()
	b.at, b.rethink, b.route = t.Lift(at, walker), true, route{}
	if y, ok := t.FloorBelow(b.at, walker, longestFall); ok {
		b.at.Y = y
	}
}

// learn takes in the news that left by some time.
func (b *bot) learn(left float64) {
	for ; len(b.news) > 0 && float64(b.news[0].tick) <= left; b.news = b.news[1:] {
		switch n := b.news[0]; {
		case n.mark == nil:
			b.feel(n.by, n.blast)
		case n.cancelled:
			b.forget(func(m *mark) bool { return m == n.mark })
		case n.mark.hits >= b.crew.world.Tick():
			i := len(b.marks)
			for i > 0 && b.marks[i-1].hits > n.mark.hits {
				i--
			}
			b.marks, b.rethink = slices.Insert(b.marks, i, n.mark), true
			if n.mark.covers(b.at) && !slices.Contains(n.mark.threatened, b) {
				n.mark.threatened = append(n.mark.threatened, b)
			}
		}
	}
}

func (b *bot) forget(gone func(*mark) bool) {
	known := len(b.marks)
	b.marks = slices.DeleteFunc(b.marks, gone)
	b.rethink = b.rethink || len(b.marks) < known
}

// endangered reports whether a place is in a mark that it means to keep out of.
func (b *bot) endangered(at geom.Vec3) bool {
	return b.Dodge && slices.ContainsFunc(b.marks, func(m *mark) bool { return m.covers(at) })
}

// move walks from one time to another, within a tick.
func (b *bot) move(from, until float64) {
	reach := float64((until - from) * b.stride())
	if !b.endangered(b.at) {
		b.escape, b.rethink = nil, true
		b.pursue(reach)
		return
	}
	if b.rethink {
		b.escape, b.rethink, b.route = b.wayOut(from), false, route{}
	}
	for len(b.escape) > 0 && reach > 0 {
		to, walked, whole := b.toward(b.escape[0], reach)
		if b.at, b.rethink = to, !whole; !whole || walked == reach {
			return
		}
		reach, b.escape = reach-walked, b.escape[1:]
	}
}

// slide carries out knockback. It needs no reaction, but the server sees it only after the round trip.
func (b *bot) slide() {
	const damping, spent = 5, 0.01 // as for an NPC
	w := b.crew.world
	for ; len(b.shoves) > 0 && b.shoves[0].tick+w.Ticks(b.RoundTrip) < w.Tick(); b.shoves = b.shoves[1:] {
		b.push = b.shoves[0].velocity
	}
	if b.push.LenSq() < spent {
		return
	}
	b.at, _ = w.Terrain().Wade(b.at, b.push.Scale(1/w.TickRate()), walker)
	b.push, b.rethink = b.push.Scale(max(0, 1-damping/w.TickRate())), true
}
