// Package bot plays players: they fight, dodge, kite, hide, burst and go on quests.
//
// A bot acts through the world's inputs alone, and knows what a client would,
// as late as it would. The same seed and orders give the same inputs.
//
//	crew := bot.NewCrew(w.World)
//	err := crew.Order(player, bot.Usual(bot.Fight))
//	for err == nil && w.Tick() < end {
//		err = crew.Act()
//		crew.See(w.Step())
//	}
//
// Time is counted in ticks, and the time n is the end of tick n. So an event
// of tick T leaves at T, and the inputs before step n cover n-1 to n.
package bot

import (
	"errors"
	"slices"

	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/quest"
	"github.com/throng/throng/internal/quest/audit"
	"github.com/throng/throng/internal/rng"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/nav"
	"github.com/throng/throng/internal/world/terrain"
)

// Crew is the bots of one world.
type Crew struct {
	world   *world.World
	bots    []*bot // in the order that they joined
	byID    map[world.ID]*bot
	marks   map[uint32]*mark // that are filling, by serial
	chart   *nav.Chart       // its own, so that bots leave the world's searches alone
	charted *terrain.Terrain

	guide    *engine.World // nil unless its bots may go on quests
	explorer *audit.Explorer
	explored *quest.Book
}

// Tally is how a bot has fared with the telegraphs that landed.
type Tally struct {
	Dodged int // it stood in them when they showed or when it learnt of them, and got out
	Caught int
}

// NewCrew returns a crew with nobody in it.
func NewCrew(w *world.World) *Crew {
	return &Crew{world: w, byID: map[world.ID]*bot{}, marks: map[uint32]*mark{}}
}

// Order makes a player a bot, or gives a bot new orders, which it starts on afresh.
func (c *Crew) Order(player world.ID, o Orders) error {
	body := c.world.Body(player)
	if body == nil || body.Class != world.Player {
		return errors.New("only a player can be a bot")
	}
	if err := o.check(); err != nil {
		return err
	} else if o.Do == Quest && c.guide == nil {
		return errNoGuide
	}
	b := c.byID[player]
	if b == nil {
		const ownStreams = 1 << 62 // far from the numbers of the bodies' streams
		b = &bot{crew: c, id: player, alive: body.Alive, dice: rng.New(c.world.Seed(), ownStreams+uint64(len(c.bots)))}
		c.bots, c.byID[player] = append(c.bots, b), b
		for _, t := range c.world.Telegraphs() {
			if c.marks[t.Serial] == nil {
				c.marks[t.Serial] = &mark{Blast: c.world.BlastOf(&t), at: t.At, toward: t.Toward, hits: t.Hits}
			}
			b.show(c.marks[t.Serial], t.Begins, body)
		}
	}
	b.Orders, b.errand, b.rethink = o, errand{}, true
	return nil
}

// Tally returns that of a bot.
func (c *Crew) Tally(player world.ID) Tally {
	if b := c.byID[player]; b != nil {
		return b.tally
	}
	return Tally{}
}

// See takes the events of a step, before any further input. Each reaches a bot when its delays have passed.
func (c *Crew) See(events []world.Event) {
	if len(c.bots) == 0 {
		return
	}
	for i := range events {
		switch e := &events[i]; e.Kind {
		case world.TelegraphEvent:
			m := &mark{Blast: world.BlastIn(e), at: e.At, toward: e.Push.Flat(), hits: int64(e.Health)}
			c.marks[uint32(e.Amount)] = m
			for _, b := range c.bots {
				b.show(m, e.Tick, c.world.Body(b.id))
			}
		case world.TelegraphEndEvent:
			c.end(e)
		case world.DamageEvent:
			if b := c.byID[e.Who]; b != nil {
				b.news = append(b.news, news{tick: e.Tick, by: e.Other, blast: e.Text != ""})
				if push := e.Push.Flat(); push.LenSq() > 0 {
					b.shoves = append(b.shoves, shove{e.Tick, push})
				}
			}
		case world.DeathEvent:
			if b := c.byID[e.Who]; b != nil {
				b.alive = false
			}
		}
	}
}

func (c *Crew) end(e *world.Event) {
	m := c.marks[uint32(e.Amount)]
	if m == nil {
		return
	}
	delete(c.marks, uint32(e.Amount))
	for _, b := range c.bots {
		switch body := c.world.Body(b.id); {
		case e.To == world.TelegraphCancelled:
			b.news = append(b.news, news{tick: e.Tick, mark: m, cancelled: true})
		case body == nil || !b.alive || b.Do == Stop:
		case m.covers(body.Pos):
			b.tally.Caught++
		case slices.Contains(m.threatened, b):
			b.tally.Dodged++
		}
	}
}

// Act feeds the world every bot's inputs for the coming step. Call it once before each.
func (c *Crew) Act() error {
	for _, b := range c.bots {
		if err := b.act(); err != nil {
			return err
		}
	}
	return nil
}
