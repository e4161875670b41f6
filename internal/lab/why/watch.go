package why

import (
	"cmp"
	"context"
	"math"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/lab/replay"
	"github.com/throng/throng/internal/mind/monster/brain"
	"github.com/throng/throng/internal/trace"
	"github.com/throng/throng/internal/world"
)

// never is the tick of a question that nobody has asked.
const never = math.MaxInt64

// Watch follows one NPC in a world that someone else steps. It notes its changes of state, and explains a tick when it is asked to.
// That changes no event and no hash. Its answers have a schedule's whole day, and never look ahead.
type Watch struct {
	*follower
	watched Time
}

// NewWatch takes the place of the world's follower. [Watch.See] must be given the events of every step.
func NewWatch(w *engine.World, id world.ID) *Watch {
	x := &Watch{follower: follow(w, Question{Tick: never})}
	x.id, x.pinned, x.watched = id, true, x.answer.Watched
	w.Follow(x)
	return x
}

// Stop takes it out of the world.
func (x *Watch) Stop() { x.world.Follow(nil) }

// Ask has it explain the coming tick or, of an NPC that takes fewer turns, the first by which it has had one.
func (x *Watch) Ask(not string) {
	w := x.world
	tick := w.Tick()
	if b := w.Body(x.id); b != nil && w.SlotOf(x.id) >= 0 && w.TurnsEvery(b) > 1 {
		tick += longestLag - 1
	}
	if x.Tick == never || not != x.Not {
		x.AskAt(tick, not)
	}
}

// AskAt has it explain a tick to come. It must be asked a few ticks ahead to see the last turn of an NPC that takes fewer.
func (x *Watch) AskAt(tick int64, not string) {
	x.Question, x.mistake, x.turn, x.goals = Question{x.world.Name(x.id), tick, not}, nil, nil, nil
	x.answer = Answer{Who: x.Who, Time: x.time(tick), Watched: x.watched, Turn: x.time(tick), Minds: []*trace.Turn{}}
}

// Begin implements [world.Follower].
func (x *Watch) Begin() world.ID {
	defer func() {
		if recover() != nil { // the world goes on, with nobody followed
			x.Tick = never
		}
	}()
	if x.world.Tick() > x.Tick { // it was stepped past the question, unseen
		x.Tick = never
	}
	if b := x.world.Body(x.id); b != nil {
		x.history.monster = x.world.SpeciesOf(&b.View).Sort == brain.Sort
	}
	return x.follower.Begin()
}

// See takes the events of a step. If that was the one asked about, it returns the answer.
func (x *Watch) See(events []world.Event) (*Answer, error) {
	if x.see(events); x.world.Tick() <= x.Tick {
		return nil, nil
	}
	a := *x.finish()
	if a.history, x.Tick = x.history, never; x.mistake != nil {
		return nil, x.mistake
	}
	return &a, nil
}

// Retell gives the answer that a [Watch] would have given, had it begun at the last snapshot before a tick.
func Retell(ctx context.Context, r *replay.Recording, c *content.Content, id world.ID, tick int64, not string) (*Answer, error) {
	p, err := r.Seek(c, r.SnapshotBefore(tick-longestLag), 1)
	if err != nil {
		return nil, err
	}
	x := NewWatch(p.World, id)
	for x.AskAt(tick, not); ctx.Err() == nil; {
		events, err := p.Step()
		if err != nil {
			return nil, err
		} else if a, err := x.See(events); err != nil {
			return nil, err
		} else if a != nil {
			a.Parted = p.Parted != nil
			return a, nil
		}
	}
	return nil, ctx.Err()
}

// After returns the answer of a [Watch] with the entries that it lacks taken from another, which is about the tick before it began.
func (a *Answer) After(older *Answer) *Answer {
	joined, old := *a, &older.history
	h := &joined.history
	if h.main == nil {
		h.main, h.sub = old.main, cmp.Or(h.sub, old.sub)
	}
	h.block, h.born = cmp.Or(h.block, old.block), h.born || old.born
	joined.Entries, joined.Watched = h.entries(), older.Watched
	if a.Absence != nil && older.Absence != nil && a.Absence.Reason == older.Absence.Reason && h.death == nil && h.fault == nil && h.gone == nil &&
		cmp.Or(old.death, old.fault, old.gone) != nil {
		joined.Absence, h.death, h.fault, h.gone = older.Absence, old.death, old.fault, old.gone // that one saw it happen
	}
	return &joined
}

// Born reports whether the answer of a [Watch] looks back as far as the NPC's spawn.
func (a *Answer) Born() bool { return a.history.born }

// Complete reports whether the answer of a [Watch] has all that an earlier one could add.
func (a *Answer) Complete() bool {
	h := &a.history
	return h.born || (a.Role == "" && a.Monster == "" || h.main != nil) && (a.Schedule == "" || h.block != nil) &&
		(a.Absence == nil || a.Absence.Reason != dead && a.Absence.Reason != "gone" || cmp.Or(h.death, h.gone) != nil)
}

// Goals returns what can be asked about, given the states and the rest that a mind names: each main state comes before its sub-states.
func Goals(names []string) []string { return withMains(names) }
