package why

import (
	"slices"

	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/mind/monster/brain"
	"github.com/throng/throng/internal/mind/schedule/town"
	"github.com/throng/throng/internal/trace"
	"github.com/throng/throng/internal/world"
)

// longestLag is the most ticks between two turns of an NPC that is awake.
const longestLag = 8

// tracer takes the turns of a role or a monster.
type tracer interface {
	Think(a *world.Actor, memory []uint32, all bool, not string) (*trace.Turn, []*trace.Goal)
	// Goals lists what can be named as not.
	Goals() []string
}

// follower watches one NPC up to the tick of a question, and gathers the answer.
type follower struct {
	Question
	world   *engine.World
	id      world.ID
	pinned  bool // to that id, whoever else has the name
	tracers map[world.Mind]tracer
	history history
	answer  Answer
	mistake error

	// Of the tick under way.
	all     bool   // every part is worded, and not only what changes the state
	goal    string // Not, as the role or the monster spells it
	thought bool
	change  change

	// Of the last turn that was traced in full.
	turn   *trace.Turn
	goals  []*trace.Goal
	turnAt int64
}

func follow(w *engine.World, q Question) *follower {
	f := &follower{Question: q, world: w, tracers: map[world.Mind]tracer{}}
	f.answer = Answer{Who: q.Who, Time: f.time(q.Tick), Watched: f.time(w.Tick()), Turn: f.time(q.Tick), Minds: []*trace.Turn{}}
	w.Follow(f)
	return f
}

func (f *follower) time(tick int64) Time { return Time{tick, float64(tick) / f.world.TickRate()} }

// tracerOf returns that of a species' role or tree, or nil if it has only a schedule.
func (f *follower) tracerOf(s *world.Species) tracer {
	if len(s.Minds) == 0 {
		return nil
	}
	mind := s.Minds[len(s.Minds)-1]
	if _, known := f.tracers[mind]; known {
		return f.tracers[mind]
	}
	f.tracers[mind] = nil
	if monster, is := mind.(*brain.Mind); is {
		f.tracers[mind] = monster.Tracer()
	} else if twin := f.world.Content.Tracer(mind); twin != nil {
		f.tracers[mind] = twin
	}
	return f.tracers[mind]
}

// Begin implements [world.Follower].
func (f *follower) Begin() world.ID {
	w, now := f.world, f.world.Tick()
	f.thought, f.change = false, change{}
	if !f.pinned && w.Name(f.id) == "" {
		if id := w.Called(f.Who); id != world.Nobody {
			f.id, f.history, f.turn = id, history{}, nil
		}
	}
	if w.SlotOf(f.id) < 0 && now != f.Tick {
		return world.Nobody
	}
	b := w.Body(f.id)
	if now == f.Tick {
		f.mistake = f.situate(b)
	}
	if b == nil {
		return world.Nobody
	}
	_, detail := w.Radii(b)
	f.all = now >= f.Tick || detail > 0 && now > f.Tick-longestLag
	if t := f.tracerOf(w.SpeciesOf(&b.View)); t != nil && f.all {
		f.goal = spelled(f.Not, t.Goals())
	}
	return f.id
}

// Think implements [world.Follower].
func (f *follower) Think(a *world.Actor, mind world.Mind, own world.Thinker, memory []uint32) {
	t := f.tracers[mind]
	if f.thought = true; t == nil {
		own.Think(memory)
		return
	}
	before := own.State(memory)
	turn, goals := t.Think(a, memory, f.all, f.goal)
	if after := own.State(memory); after != before && turn != nil {
		f.change = change{before, after, turn.Cause}
	}
	if f.all {
		f.turn, f.goals, f.turnAt = turn, goals, f.world.Tick()
	}
}

// see takes the events of each step.
func (f *follower) see(events []world.Event) {
	w, a := f.world, &f.answer
	tick := w.Tick() - 1
	if tick > f.Tick {
		return
	}
	for i := range events {
		e := &events[i]
		if e.Kind == world.SpawnEvent && !f.pinned && e.WhoName == f.Who && e.Who != f.id && w.Name(f.id) == "" {
			f.id, f.history = e.Who, history{} // the engine spawns after minds have decided
		}
		if e.Who == f.id && f.id != world.Nobody {
			f.history.see(e, f.time(tick), &f.change)
		}
	}
	if b := w.Body(f.id); tick == f.Tick && f.mistake == nil && b != nil {
		a.State = w.StateOf(b)
		if b.Faulted {
			a.Absence = f.faulted()
		} else if f.thought && !f.pinned && a.Absence != nil && a.Absence.Reason == fewerTurns {
			a.Absence = nil
		}
		if a.Schedule != "" && len(a.Minds) > 0 {
			f.noteStatus(a.Minds[0], b)
		}
	}
}

// done reports whether there is nothing more to wait for.
func (f *follower) done() bool {
	a := &f.answer
	return f.world.Tick() > f.Tick && (f.mistake != nil || f.turn != nil || a.Role == "" && a.Monster == "" ||
		a.Absence == nil || a.Absence.Reason != fewerTurns && a.Absence.Reason != spawnLock)
}

func (f *follower) finish() *Answer {
	a := &f.answer
	a.Entries = f.history.entries()
	if f.turn != nil && (a.Absence == nil || slices.Contains([]string{fewerTurns, spawnLock, dead}, a.Absence.Reason)) {
		a.Turn, a.Minds, a.Goals = f.time(f.turnAt), append(a.Minds, f.turn), append(a.Goals, f.goals...)
	}
	if f.Not != "" && a.Goals == nil && a.Absence != nil {
		name := f.Not
		if f.goal != "" {
			name = f.goal
		}
		a.Goals = []*trace.Goal{{Name: name, Reached: within(a.State, name),
			Routes: []*trace.Route{{By: "any route", Obstacle: trace.Preempted, Says: "it was never tested, because the NPC had no turn"}}}}
	}
	return a
}

// situate says who the NPC is, and how it stands as the tick of the question begins.
func (f *follower) situate(b *world.Body) error {
	w, a := f.world, &f.answer
	switch {
	case b == nil && f.history.gone != nil:
		a.Absence = f.gone()
		f.history = history{gone: f.history.gone, death: f.history.death}
		return nil
	case b == nil && f.pinned:
		a.Absence = &Absence{"gone", "it was not in the world when minds decided"}
		return nil
	case b == nil:
		return f.unknownName()
	case b.Class != world.NPC:
		return Mistake(quoted(f.Who) + " is a player, and has no mind to explain")
	}
	species := w.SpeciesOf(&b.View)
	var goals []string
	if t := f.tracerOf(species); t != nil {
		goals = t.Goals()
	}
	if s := town.ScheduleOf(species); s != nil {
		a.Schedule, a.Role = s.ID, species.Role
		goals = append(goals, f.describeDay(s, spelled(f.Not, goals) == "")...)
	} else if species.Sort == brain.Sort {
		a.Monster = species.Name
	} else {
		a.Role = species.Name
	}
	if a.Absence = f.absence(b); f.Not != "" && spelled(f.Not, goals) == "" {
		return f.unknownGoal(goals)
	}
	return nil
}
