package scenario

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/prose"
	"github.com/throng/throng/internal/world"
)

const (
	storyLines = 40 // how many moments of a run a summary tells; at most the bits of [member.moments]
	together   = 3  // seconds within which others of an entry count as changing state with the first
)

// story is what a summary says: the first time that each thing happened, and totals for each entry of the cast.
type story struct {
	world     *engine.World
	rate      float64
	parts     []*part
	members   map[world.ID]*member
	moments   []moment
	untold    int
	townsfolk int // entries with a schedule
	told      map[[3]string]telling
}

// telling is how often something has happened to an entry, and the moment that told of it first.
type telling struct{ times, moment int }

// part is one entry of the cast.
type part struct {
	name         string
	roles        []string
	size, alive  int
	dealt, taken blows
	ticks        map[string]int64 // in each main state
	fights       fights
	day          *day // nil without a schedule
}

type blows struct {
	count  int
	damage float64
}

type member struct {
	*part
	state   string
	since   int64
	late    bool // it was spawned during the run
	doing   doing
	moments uint64 // a bit for each that it has a part in
}

type moment struct {
	tick      int64
	who, what string
	bodies    int // of the entry, that did so together
}

func newStory(w *engine.World, c *cast) *story {
	s := &story{world: w, rate: w.TickRate(), members: map[world.ID]*member{}, told: map[[3]string]telling{}}
	for _, name := range c.names {
		p := &part{name: name, size: len(c.ids[name]), ticks: map[string]int64{}}
		s.parts = append(s.parts, p)
		for _, id := range c.ids[name] {
			if !w.Has(id) {
				continue // it left before the run was saved
			}
			s.members[id] = &member{part: p, state: s.stateOf(id), since: w.Tick()}
			species := w.SpeciesOf(&w.Body(id).View)
			switch {
			case species.Haunts == nil:
				p.play(species.Name)
			case p.day == nil:
				p.day = &day{ticks: map[string]int64{}}
				s.townsfolk++
			}
			if species.Role != "" {
				p.play(species.Role)
			}
		}
	}
	return s
}

func (s *story) stateOf(id world.ID) string {
	if b := s.world.Body(id); b != nil {
		return world.MainState(s.world.StateOf(b))
	}
	return ""
}

func (p *part) play(role string) {
	if !slices.Contains(p.roles, role) {
		p.roles = append(p.roles, role)
	}
}

// welcome takes in an NPC that was spawned during the run.
func (s *story) welcome(e *world.Event) {
	m := s.admit(e.Who, e.WhoName, e.Text, e.Tick)
	s.join(s.tellFirst(1, e, "", "is spawned at %s", formatPlace(e.At)), m, e.Tick)
}

func (s *story) admit(id world.ID, name, role string, tick int64) *member {
	name = entryOf(name)
	i := slices.IndexFunc(s.parts, func(p *part) bool { return p.name == name })
	if i < 0 {
		i, s.parts = len(s.parts), append(s.parts, &part{name: name, ticks: map[string]int64{}})
	}
	m := &member{part: s.parts[i], state: s.stateOf(id), since: tick, late: true}
	s.members[id] = m
	m.size++
	m.play(role)
	return m
}

func (s *story) tell(tick int64, who, format string, args ...any) {
	if len(s.moments) < storyLines {
		s.moments = append(s.moments, moment{tick: tick, who: who, what: fmt.Sprintf(format, args...)})
	} else {
		s.untold++
	}
}

// tellFirst tells an event only the first few times that its like happens to an entry.
// It returns the index of the first such moment, which the summary may have had no room for.
func (s *story) tellFirst(times int, e *world.Event, like, format string, args ...any) int {
	key := [3]string{entryOf(e.WhoName), string(e.Kind), like}
	t, known := s.told[key]
	if !known {
		t.moment = len(s.moments)
	}
	if t.times < times {
		t.times++
		s.told[key] = t
		s.tell(e.Tick, e.WhoName, format, args...)
	}
	return t.moment
}

// join counts a member in on a moment that has only just been, so that a herd which bolts reads as a herd.
func (s *story) join(i int, m *member, tick int64) {
	if i < len(s.moments) && m.moments&(1<<i) == 0 && float64(tick-s.moments[i].tick) <= together*s.rate {
		m.moments |= 1 << i
		s.moments[i].bodies++
	}
}

func (m *member) enter(state string, tick int64) {
	if m.state != "" {
		m.ticks[m.state] += tick - m.since
	}
	m.state, m.since = state, tick
}

func (s *story) see(e *world.Event) {
	m := s.members[e.Who]
	if m == nil {
		return
	}
	if m.day != nil {
		s.seeDay(m, e)
	}
	s.seeFight(m, e)
	s.seeQuest(e)
	by := ""
	if e.OtherName != "" {
		by = " by " + e.OtherName
	}
	switch e.Kind {
	case world.StateEvent:
		if from, to := world.MainState(e.From), world.MainState(e.To); from != to && m.state != "" {
			m.enter(to, e.Tick)
			s.join(s.tellFirst(1, e, from+"."+to, "%s -> %s", from, to), m, e.Tick)
		}
	case world.DamageEvent:
		m.taken = blows{m.taken.count + 1, m.taken.damage + e.Amount}
		if attacker := s.members[e.Other]; attacker != nil {
			attacker.dealt = blows{attacker.dealt.count + 1, attacker.dealt.damage + e.Amount}
		}
		if e.Text != "" {
			by += " with " + e.Text
		}
		s.tellFirst(1, e, entryOf(e.OtherName)+"#"+e.Text, "is hit%s for %s", by, prose.Round(e.Amount, 1))
	case world.DeathEvent:
		m.enter("", e.Tick)
		s.tellFirst(3, e, "", "is killed%s", by)
	case world.DespawnEvent:
		if m.state != "" {
			s.tellFirst(1, e, "", "is removed")
		}
		m.enter("", e.Tick)
	case world.LogEvent:
		s.tellFirst(1, e, e.Text, "logs %q", e.Text)
	case world.PickUpEvent:
		s.tellFirst(1, e, e.Text, "picks up %s", e.Text)
	case world.DropEvent:
		s.tellFirst(1, e, e.Text, "drops %s", e.Text)
	case world.RefuseEvent:
		s.tellFirst(1, e, e.Text, "refuses %s: %s", cmp.Or(e.OtherName, "an interruption"), e.Text)
	case world.RoleEvent:
		m.play(e.To)
		m.enter(s.stateOf(e.Who), e.Tick)
		s.join(s.tellFirst(1, e, e.To, "changes its role to %s", e.To), m, e.Tick)
	case world.EffectEvent:
		s.tellFirst(1, e, e.Text, "comes under %s", e.Text)
	case world.EffectEndEvent:
		if b := s.world.Body(e.Who); b != nil && b.Alive { // death ends them all
			s.tellFirst(1, e, e.Text, "is no longer under %s", e.Text)
		}
	case world.ShootEvent:
		s.tellFirst(1, e, entryOf(e.OtherName), "shoots at %s", cmp.Or(e.OtherName, "nobody"))
	case world.BuildEvent:
		s.tellFirst(1, e, e.Text, "puts %s at %s", e.Text, formatPlace(e.At))
	case engine.FinalEvent:
		m.enter("", e.Tick)
		m.alive++
	}
}

// close lets go of what only the run needed.
func (s *story) close() { s.world, s.members, s.told = nil, nil, nil }
