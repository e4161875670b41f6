// Package chronicle keeps what everyone was doing, and what happened to them, for a timeline to show.
//
// Its memory is bounded, however long the run: old events are dropped, and old stretches are merged.
// A tick here is the first before which the world shows the thing, so one more than that of its event.
// One goroutine feeds a Chronicle. Any others may read it meanwhile, and hold that one up only for a copy.
package chronicle

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/mind/monster/brain"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/mind/schedule/town"
	"github.com/throng/throng/internal/world"
)

// Limits is how much a chronicle keeps.
type Limits struct {
	Events    int // the latest of those that have a mark, and as many of the others
	Stretches int // of all lanes together
	Gone      int // lanes of those who have left the world
}

// Usual are limits that come to about 70 MB, by the sizes of their records.
var Usual = Limits{Events: 100_000, Stretches: 500_000, Gone: 10_000}

// Chronicle is the past of one world.
type Chronicle struct {
	mutex           sync.Mutex
	limits          Limits
	begun           bool
	byID            map[world.ID]*lane
	lanes           []*lane // in the order that they came
	gone, stretches int
	marked, routine log // apart, so that a crowd's comings and goings push out no death
	told            int64
	reloads         []int64
	forgotten       int // lanes
}

// lane is one body's past. What its stretches hold is never written over, so a copy of it can be read without the lock.
type lane struct {
	id        world.ID
	name      string
	stretches []stretch
	lastMark  int64 // its place in the log, or -1
	weight    int   // how much has happened to it

	townsperson bool
}

// New returns an empty one.
func New(limits Limits) *Chronicle {
	return &Chronicle{limits: limits, byID: map[world.ID]*lane{}}
}

// Jump takes in everyone as they are: at the start, and after that for a reload.
func (c *Chronicle) Jump(w *engine.World) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.begun {
		c.reloads = append(c.reloads, w.Tick())
		c.note(nil, &world.Event{Tick: w.Tick() - 1, Kind: reloadEvent})
	}
	c.begun = true
	for _, l := range c.lanes {
		if !w.Has(l.id) {
			c.end(l, w.Tick())
		}
	}
	for b := range w.Bodies {
		c.survey(w, b)
	}
	c.trim()
}

// survey asks the world what a body is doing. It returns nil for one that has no lane.
func (c *Chronicle) survey(w *engine.World, b *world.Body) *lane {
	if b == nil || b.Class == world.Item {
		return nil
	}
	l := c.byID[b.ID]
	if l == nil {
		l = &lane{id: b.ID, name: w.Name(b.ID), lastMark: -1}
		c.byID[l.id], c.lanes = l, append(c.lanes, l)
	}
	now := inState(w.StateOf(b))
	if !b.Alive {
		now = doing{manner: dead}
	} else if s, err := town.StatusOf(w.World, l.id); err == nil {
		l.townsperson = true
		if now = (doing{main: short(s.Block.ID), sub: s.Step}); s.Interruption != "" {
			now.main, now.manner = short(s.Interruption), interrupted
		}
		if !s.Arrived && s.Destination != "" {
			now.sub, now.walking = short(s.Destination), true
		}
	}
	c.enter(l, w.Tick(), now)
	return l
}

func inState(state string) doing {
	main, sub, _ := strings.Cut(state, ".")
	if sub == "Default" {
		sub = ""
	}
	return doing{main: main, sub: sub}
}

// short leaves out what every id of a schedule's blocks, or of its locations, begins with.
func short(id string) string {
	return strings.TrimPrefix(strings.TrimPrefix(id, schedule.BlockPrefix), "location.")
}

// See takes in the events of a step.
func (c *Chronicle) See(w *engine.World, events []world.Event) {
	if len(events) == 0 {
		return
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for i := range events {
		e := &events[i]
		l := c.byID[e.Who]
		if e.Kind == world.SpawnEvent {
			if l != nil {
				continue // it was there from the start
			}
			l = c.survey(w, w.Body(e.Who))
		}
		if l != nil {
			c.follow(w, l, e)
			c.note(l, e)
		}
	}
	c.trim()
}

// follow begins the stretch that an event leads to, if any.
func (c *Chronicle) follow(w *engine.World, l *lane, e *world.Event) {
	now := l.stretches[len(l.stretches)-1].doing
	switch e.Kind {
	case world.DespawnEvent:
		c.end(l, w.Tick())
		return
	case world.DeathEvent:
		now = doing{manner: dead}
	case world.RoleEvent, brain.ResetEvent, town.InterruptEvent, town.ResumeEvent, world.AppearEvent:
		c.survey(w, w.Body(l.id))
		return
	case world.StateEvent:
		if now.manner == dead {
			return
		} else if state := inState(e.To); l.townsperson {
			now.sub, now.walking = state.main, false
		} else {
			now = state
		}
	case town.BlockEvent:
		if now.manner == plain {
			now.main = short(e.Text)
		}
	case town.DepartEvent:
		now.sub, now.walking = short(e.To), true
	case town.ArriveEvent:
		now.sub, now.walking = "", false
	case town.ActivityEvent:
		now.sub, now.walking = e.From, false
	default:
		return
	}
	c.enter(l, w.Tick(), now)
}

func (c *Chronicle) enter(l *lane, tick int64, now doing) {
	if count := len(l.stretches); count > 0 {
		if last := l.stretches[count-1].doing; last == now {
			return
		} else if last.main != now.main {
			l.weight++
		}
		if l.isGone() {
			c.gone-- // a reload has brought it back
		}
	}
	l.stretches = append(l.stretches, stretch{tick: tick, doing: now})
	c.stretches++
}

func (c *Chronicle) end(l *lane, tick int64) {
	if !l.isGone() {
		c.enter(l, tick, doing{manner: gone})
		c.gone++
	}
}

func (l *lane) isGone() bool { return l.stretches[len(l.stretches)-1].manner == gone }

// note puts an event in one of the logs.
func (c *Chronicle) note(l *lane, e *world.Event) {
	const markWeight = 3 // in changes of state
	t := tellingOf(e.Kind)
	if t.words == "" || e.Tick == 0 && (t.sort == Schedule || e.Kind == world.JoinEvent) { // that only sets the scene
		return
	}
	c.told++
	en := entry{tick: e.Tick + 1, order: c.told, earlier: -1, telling: t, who: e.Who, other: e.Other, whoName: e.WhoName, otherName: e.OtherName,
		text: e.Text, from: e.From, to: e.To, amount: e.Amount, health: e.Health}
	if !t.sort.marked() {
		c.routine.add(&en, c.limits.Events)
		return
	}
	if l != nil {
		en.earlier, l.lastMark = l.lastMark, c.marked.next
		l.weight += markWeight
	}
	c.marked.add(&en, c.limits.Events)
}

// trim goes well below a limit that has been passed, so that it is seldom at work.
func (c *Chronicle) trim() {
	if c.gone > c.limits.Gone {
		c.forget()
	}
	const fewest = 8 // stretches of a lane, however many lanes there are
	if c.stretches <= max(c.limits.Stretches, 2*fewest*len(c.lanes)) {
		return
	}
	share := max(fewest, c.limits.Stretches/2/len(c.lanes))
	for _, l := range c.lanes {
		c.stretches -= len(l.stretches)
		l.stretches = shrink(l.stretches, share)
		c.stretches += len(l.stretches)
	}
}

// forget drops the lanes of those who left first.
func (c *Chronicle) forget() {
	left := slices.DeleteFunc(slices.Clone(c.lanes), func(l *lane) bool { return !l.isGone() })
	slices.SortStableFunc(left, func(a, b *lane) int {
		return cmp.Compare(a.stretches[len(a.stretches)-1].tick, b.stretches[len(b.stretches)-1].tick)
	})
	c.gone = min(len(left), c.limits.Gone*3/4)
	for _, l := range left[:len(left)-c.gone] {
		delete(c.byID, l.id)
		c.stretches -= len(l.stretches)
		c.forgotten++
	}
	c.lanes = slices.DeleteFunc(c.lanes, func(l *lane) bool { return c.byID[l.id] == nil })
}
