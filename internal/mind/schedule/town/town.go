// Package town runs schedules in a world.
//
// A [Town] is what the townsfolk of one world share: friendships, facts,
// interruptions, and the ways between their places. What one of them should do
// follows from that and the clock alone, so near and distant ones always agree.
// A [Mind] only carries it out, and remembers what it has told the host.
package town

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"strings"
	"sync/atomic"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/terrain"
)

// The events of townsfolk. Each has a block in Text, and its location in To.
const (
	BlockEvent      world.EventKind = "block"      // it is due
	DepartEvent     world.EventKind = "depart"     // Who sets off for it
	ArriveEvent     world.EventKind = "arrive"     // Who has reached its place
	StuckEvent      world.EventKind = "stuck"      // Who finds no way there, and keeps trying
	ActivityEvent   world.EventKind = "activity"   // Who begins the step From, with the animation Sort
	InterruptEvent  world.EventKind = "interrupt"  // the interruption From, with the priority Amount, takes its place
	ResumeEvent     world.EventKind = "resume"     // the interruption From is over, and the block is what is due
	SuppressEvent   world.EventKind = "suppress"   // the schedule leaves Who alone
	UnsuppressEvent world.EventKind = "unsuppress" // it no longer does
)

const (
	commonsName = "town"
	// surveyEvery is the least seconds between two surveys of a terrain that keeps changing.
	surveyEvery = 30
)

// Town is the state that a world's townsfolk share.
type Town struct {
	seed        uint64
	facts       map[string]bool
	friendships map[schedule.Pair]float64
	present     map[string]int
	pauses      map[world.ID]*pause // the last of each NPC

	origin     *terrain.Terrain // the map that the world began with, or nil for flat ground
	ground     *ground          // nil until someone has settled
	nextSurvey int64

	// Room to work in.
	starting schedule.Agenda
	expected map[string]int
}

// ground is the world's terrain as it was when last surveyed. Travel times must
// not follow every edit: they are needed for NPCs whom nobody simulates.
type ground struct {
	*schedule.Survey
	version uint32
	layouts []atomic.Pointer[schedule.Layout] // by location; spares a lock in every tick
}

func (g *ground) layout(l *schedule.Location) *schedule.Layout {
	layout := g.layouts[l.Number].Load()
	if layout == nil {
		layout = g.Layout(l)
		g.layouts[l.Number].Store(layout)
	}
	return layout
}

// Found gives a new world its town. The origin is the terrain of its map, or nil.
func Found(w *world.World, origin *terrain.Terrain) { w.Share(commonsName, newTown(w.Seed(), origin)) }

func newTown(seed uint64, origin *terrain.Terrain) *Town {
	return &Town{seed: seed, origin: origin, facts: map[string]bool{},
		friendships: map[schedule.Pair]float64{}, present: map[string]int{}, pauses: map[world.ID]*pause{}}
}

func townOf(w *world.World) *Town { return w.Commons(commonsName).(*Town) }

// Clone implements [world.Commons].
func (t *Town) Clone() world.Commons {
	c := *t
	c.facts, c.friendships, c.present, c.pauses = maps.Clone(t.facts), maps.Clone(t.friendships), maps.Clone(t.present), maps.Clone(t.pauses)
	c.starting = schedule.Agenda{}
	return &c
}

// Step surveys the terrain again, if that has changed. It comes before the world's own step.
func Step(w *world.World) {
	if t := townOf(w); t.ground != nil && t.ground.version != w.Terrain().Version() && w.Tick() >= t.nextSurvey {
		t.ground, t.nextSurvey = newGround(w, nil, len(t.ground.layouts)), w.Tick()+w.Ticks(surveyEvery)
	}
}

func newGround(w *world.World, known *schedule.Survey, locations int) *ground {
	if known == nil {
		known = schedule.NewSurvey(w.Terrain().Clone())
	}
	return groundOf(known, w.Terrain().Version(), locations)
}

func groundOf(s *schedule.Survey, version uint32, locations int) *ground {
	return &ground{s, version, make([]atomic.Pointer[schedule.Layout], locations)}
}

func (t *Town) checkMap(s *schedule.Schedule) error {
	if home := s.Locations[0]; home.Map != "" && s.Ground().Terrain() != t.origin {
		return fmt.Errorf("the locations of %s lie on the map %s, which is not this world's", s.ID, home.Map)
	}
	return nil
}

// survey readies the ground for a schedule. A map that nobody has edited has been surveyed once for all worlds.
func (t *Town) survey(w *world.World, s *schedule.Schedule) error {
	if err := t.checkMap(s); err != nil {
		return err
	}
	switch version := w.Terrain().Version(); {
	case t.ground != nil && t.ground.version == version:
	case s.Ground().Terrain() == t.origin && version == t.origin.Version():
		t.ground = newGround(w, s.Ground(), len(s.Book.Locations))
	default:
		t.ground = newGround(w, nil, len(s.Book.Locations))
	}
	return nil
}

// count notes that an NPC has come, or gone.
func (t *Town) count(w *world.World, s *schedule.Schedule, change int) {
	id, npc := s.Keys()
	for _, key := range [...]string{id, npc} {
		if t.present[key] += change; t.present[key] == 0 {
			delete(t.present, key)
		}
	}
	if social := len(s.Rules) > 0 && s.Rules[len(s.Rules)-1].Stage == schedule.SocialRule; social && t.present[id] <= 1 {
		w.Stir()
	}
}

// SetFact makes a fact that rules can test hold, or no longer hold.
func SetFact(w *world.World, name string, holds bool) error {
	if name == "" {
		return errors.New("a fact needs a name")
	}
	if t, key := townOf(w), strings.ToLower(name); t.facts[key] != holds {
		if t.facts[key] = true; !holds {
			delete(t.facts, key)
		}
		w.Stir()
	}
	return nil
}

// Fact reports whether one holds.
func Fact(w *world.World, name string) bool { return townOf(w).facts[strings.ToLower(name)] }

// Population returns how many living NPCs have an NpcId.
func Population(w *world.World, npcID string) int { return townOf(w).present[strings.ToLower(npcID)] }

// MinuteOfDay returns the minutes after midnight, as schedules count them.
func MinuteOfDay(w *world.World) int { return minute(w) % schedule.DayMinutes }

// SetFriendship says how good friends two NPCs are, or an NPC and the player.
func SetFriendship(w *world.World, book *schedule.Book, a, b string, level float64) error {
	if err := checkFriendship(book, a, b, level); err != nil {
		return err
	}
	t, pair := townOf(w), schedule.PairOf(a, b)
	if old, set := t.friendships[pair]; !set || old != level {
		t.friendships[pair] = level
		w.Stir()
	}
	return nil
}

func checkFriendship(book *schedule.Book, a, b string, level float64) error {
	for _, id := range []string{a, b} {
		if book.OfNpc(id) == nil && !strings.EqualFold(id, schedule.Player) {
			return fmt.Errorf("no schedule has the NpcId %q%s", id, diag.Afterthought(id, append(book.NpcIDs(), schedule.Player)))
		}
	}
	if math.IsNaN(level) || math.IsInf(level, 0) {
		return errors.New("a friendship must be a finite number")
	}
	return nil
}
