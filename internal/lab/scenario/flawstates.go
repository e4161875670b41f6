package scenario

import (
	"cmp"
	"slices"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/schedule/town"
	"github.com/throng/throng/internal/prose"
	"github.com/throng/throng/internal/world"
)

// flicker finds more changes of state in a few seconds than anyone could mean.
type flicker struct {
	*suspect
	recent []change
}

type change struct {
	tick     int64
	from, to string
}

func (f *flicker) see(e *world.Event) {
	if e.Kind != world.StateEvent || e.Who != f.id || !f.minds(e.From) && !f.minds(e.To) {
		return
	}
	f.recent = append(f.recent, change{e.Tick, e.From, e.To})
	for first := e.Tick - f.world().Ticks(f.seconds); f.recent[0].tick < first; {
		f.recent = f.recent[1:]
	}
	if float64(len(f.recent)) <= f.count {
		return
	}
	// The loop is named by its first change in the alphabet, so that it has one name wherever it was entered.
	// Changes that came only once or twice led into it.
	counts, most := map[change]int{}, 0
	for _, c := range f.recent {
		c.tick = 0
		counts[c]++
		most = max(most, counts[c])
	}
	loop := slices.DeleteFunc(f.recent, func(c change) bool { return 2*counts[change{0, c.from, c.to}] <= most })
	c := slices.MinFunc(loop, func(a, b change) int { return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to)) })
	f.report(Flaw{State: c.from, Next: c.to}, "changes state over %s in %s, from %s to %s again and again",
		times(prose.Round(f.count, 1)), formatSeconds(f.seconds), c.from, c.to)
	f.recent = nil
}

// outOfMind is how far from an NPC every player must be for it to be alone.
const outOfMind = 128

func alone(w *world.World, b *world.Body) bool {
	for p := range w.Players {
		if p.Alive && p.Pos.Dist(b.Pos) < outOfMind {
			return false
		}
	}
	return true
}

// deadEnd finds a main state that the NPC has entered, kept though it was long alone, and is still in at the end.
type deadEnd struct {
	*suspect
	first, state  string
	lonely, plain float64 // seconds alone in it; when they were enough
}

func (d *deadEnd) see(e *world.Event) {
	switch {
	case e.Who != d.id:
	case e.Kind == world.StateEvent && world.MainState(e.From) != world.MainState(e.To):
		d.first, d.state, d.lonely, d.plain = cmp.Or(d.first, world.MainState(e.From)), e.To, 0, 0
	case e.Kind == world.DeathEvent, e.Kind == world.DespawnEvent, e.Kind == world.RoleEvent:
		*d = deadEnd{suspect: d.suspect}
	}
}

func (d *deadEnd) watch(b *world.Body) {
	if d.state == "" || d.plain > 0 || !alone(d.world(), b) {
		return
	}
	if d.lonely += d.step(); d.lonely >= d.seconds {
		d.plain = d.now()
	}
}

func (d *deadEnd) end() {
	b, main := d.world().Body(d.id), world.MainState(d.state)
	if d.plain > 0 && b != nil && d.minds(d.world().StateOf(b)) && (main != d.first || d.judge.State.Text != "") {
		d.report(Flaw{State: main, Second: d.plain}, "never leaves %s, though it is alone for %s", main, formatSeconds(d.seconds))
	}
}

// stuck finds an NPC that is bound for a place and gets nowhere. One that waits below a target out of reach is not stuck.
type stuck struct {
	*suspect
	at    geom.Vec3
	spent float64
}

func (s *stuck) watch(b *world.Body) {
	w := s.world()
	tooFar := b.Intent.Move == world.GaveUp && b.Intent.Goal.At == b.Home
	bound := (tooFar || b.Intent.Move == world.Travel && b.Intent.Target == world.Nobody && pursued(w, b) == nil) && !b.HostMoved
	if !bound || b.Pos.Dist(s.at) > 1 || !s.minds(w.StateOf(b)) {
		s.at, s.spent = b.Pos, 0
		return
	}
	if s.spent += s.step(); s.spent < s.seconds {
		return
	}
	f, goal := Flaw{State: world.MainState(w.StateOf(b))}, formatPlace(b.Intent.Goal.At)
	doing := "in " + f.State
	if status, err := town.StatusOf(w, s.id); err == nil && status.Interruption != town.RoleInterruption {
		f, goal = Flaw{Block: blockAhead(&status)}, status.Destination
		doing = "for " + cmp.Or(status.Interruption, f.Block)
	}
	if tooFar {
		doing += ": its leash point is beyond the AbortDistance of its motion"
	}
	s.report(f, "is stuck at %s for %s, on its way to %s %s", formatPlace(b.Pos), formatSeconds(s.seconds), goal, doing)
	s.spent = 0
}

// blockAhead returns the block that an NPC is bound for: it sets off before that is due.
func blockAhead(s *town.Status) string {
	if s.Destination != s.Location && s.Interruption == "" && s.Next != "" {
		return s.Next
	}
	return s.Block.ID
}

// overrun is the blocks that an NPC may go on beyond its leash, since it takes a moment to turn.
const overrun = 10

// straying finds an NPC that keeps going away from its leash point when it is too far already.
type straying struct {
	*suspect
	away, gained float64
}

func (s *straying) watch(b *world.Body) {
	away, state := b.Pos.Dist(b.Home), s.world().StateOf(b)
	if away <= s.distance {
		s.gained = 0
	} else if s.away > s.distance && s.minds(state) {
		s.gained = max(0, s.gained+away-s.away)
	}
	if s.away = away; s.gained > overrun {
		s.report(Flaw{State: world.MainState(state)}, "is %.0f blocks from its leash point in %s, and still going", away, world.MainState(state))
		s.gained = 0
	}
}

// noShow finds a block that comes and goes without the NPC getting to its place.
type noShow struct {
	*suspect
	last    town.Status
	due     string // the block whose place it is bound for, once that has begun
	excused bool   // it has been there, or something got in its way
	clock   float64
	weather world.Symbol
}

func (n *noShow) watch(b *world.Body) {
	w := n.world()
	now, err := town.StatusOf(w, n.id)
	if err != nil {
		return
	}
	// A jump or a change of weather can end an errand early, or begin one too late. So can the start, and waking.
	passed := w.GameTicks(w.Clock() - n.clock)
	upset := n.last.Schedule == nil || w.Clock() < n.clock || passed > glance+1 || w.Weather() != n.weather || now.Suppressed || now.DryRun ||
		now.Interruption != "" && (now.Interruption != town.RoleInterruption || !n.unprovoked(b))
	if now.Destination != n.last.Destination {
		if n.due != "" && !n.excused && !upset {
			n.report(Flaw{Block: n.due}, "never gets to %s for %s: it is %.0f blocks away when it must go on", n.last.Destination, n.due, b.Pos.Dist(n.last.Spot))
		}
		n.due, n.excused = "", n.last.Suppressed || n.last.Interruption != "" && n.last.Interruption != town.RoleInterruption
	}
	if now.Destination == now.Location && !fits(now.Block.Type, "Travel") {
		n.due = cmp.Or(n.due, now.Block.ID)
	}
	n.excused = n.excused || upset || now.Arrived || b.Pos.Dist(now.Spot) < 2
	n.last, n.clock, n.weather = now, w.Clock(), w.Weather()
}

// unprovoked reports whether nobody is near who could have given the NPC's role something to do.
func (n *noShow) unprovoked(b *world.Body) bool {
	const near = 32
	for other := range n.world().Bodies {
		if other != b && other.Alive && other.Class != world.Item && other.Pos.Dist(b.Pos) < near {
			return false
		}
	}
	return true
}
