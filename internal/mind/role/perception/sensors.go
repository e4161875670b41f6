// Package perception is the builders that notice other bodies and tell them apart.
package perception

import (
	"math"
	"slices"

	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/world"
)

// Builders returns the family.
func Builders() []*schema.Builder {
	return []*schema.Builder{
		mob, player, byAttitude, target, self, count, entityEvent, overrideAttitude,
		attitude, group, lineOfSight, viewSector, spotsMe, heightDifference, altitude, movementState,
	}
}

// search is how Mob and Player choose a body.
type search struct {
	distance            role.Range
	flat                bool
	classes             []world.Class
	otherRoles          bool
	sift                int
	ranking             *role.Ranking
	filters             role.Filters
	collect             role.Collector
	slot, ignored       role.Slot
	locks, only, unlock bool
}

func declareSearch(a *role.Attrs) *search {
	a.Provides(schema.Living)
	s := &search{
		distance: role.Range{
			Low:  a.Number("MinRange", "The least distance, in blocks.").AtLeast(0).Or(0),
			High: a.Number("Range", "The greatest distance, in blocks.").Above(0).Required(),
		},
		flat:    a.Bool("UseProjectedDistance", "Measure along the ground, whatever the height.").Or(false),
		locks:   a.Bool("LockOnTarget", "Put whom it finds in the slot, and keep to them while they pass.").Or(false),
		only:    a.Bool("OnlyLockedTarget", "Consider only the slot's occupant.").Or(false),
		unlock:  a.Bool("AutoUnlockTarget", "Empty the slot when its occupant does not pass.").Or(false),
		slot:    a.Slot("LockedTargetSlot", "That slot.").Or(role.LockedTarget),
		ignored: a.Slot("IgnoredTargetSlot", "A slot whose occupant it passes over.").Optional(),
		ranking: a.Prioritiser("Prioritiser", "Whom it prefers. Without one, the nearest."),
		filters: a.Filters("Filters", "What a body must pass.").Optional(),
	}
	s.collect = role.One[role.Collector](a, "Collector", "What else learns of those that it finds.", schema.Collector).Optional()
	a.Explain(s.explain)
	a.Rule(schema.NotAbove, "MinRange", "Range")
	return s
}

var mob = role.DefineSensor("Mob", "Finds the nearest living body that passes the filters.", func(a *role.Attrs) role.Sensor {
	s := declareSearch(a)
	if a.Bool("GetPlayers", "Consider players.").Or(false) {
		s.classes = append(s.classes, world.Player)
	}
	if a.Bool("GetNPCs", "Consider NPCs.").Or(true) {
		s.classes = append(s.classes, world.NPC)
	}
	s.otherRoles = a.Bool("ExcludeOwnType", "Pass over NPCs of its own role.").Or(true)
	a.Rule(schema.AnyTrue, "GetPlayers", "GetNPCs")
	sift := world.Sift{Sieve: s.filters.Sieve, OtherKinds: s.otherRoles}
	for attitude := range sift.Disregards {
		sift.Disregards[attitude] = s.ranking != nil && s.ranking[attitude] == 0
	}
	s.sift = a.AddSift(sift)
	return s.match
})

var player = role.DefineSensor("Player", "Finds the nearest living player who passes the filters.", func(a *role.Attrs) role.Sensor {
	s := declareSearch(a)
	s.classes = []world.Class{world.Player}
	return s.match
})

var byAttitude = role.Define(schema.Prioritiser, "Attitude", "Prefers bodies by the NPC's attitude to them, and passes over those with any other.",
	func(a *role.Attrs) any {
		ranking := a.Attitudes("AttitudesByPriority", "The attitudes, the most pressing first.").Unique().Required()
		return &ranking
	})

// gather tells the collector of everybody who passes.
func (s *search) gather(n *role.NPC) {
	for _, class := range s.classes {
		others := n.NearSifted(class, s.distance.High.Of(n), s.sift)
		for i := range others {
			if body := s.best(n, others[i:i+1], new(candidate)); body != nil && (!s.only || body == s.slot.Get(n)) {
				s.collect(n, body)
			}
		}
	}
}

func (s *search) match(n *role.NPC) bool {
	if s.collect != nil {
		s.gather(n)
	}
	if s.locks || s.only {
		if occupant := s.slot.Get(n); occupant != nil {
			other := n.Neighbour(occupant)
			if slices.Contains(s.classes, occupant.Class) && occupant.ID != n.ID && n.Hand(s.best(n, []world.Neighbour{other}, new(candidate))) {
				return true
			}
			if s.unlock {
				s.slot.Set(n, world.Nobody)
			}
		}
		if s.only {
			return false
		}
	}
	var found candidate
	for _, class := range s.classes {
		if others := n.NearSifted(class, s.distance.High.Of(n), s.sift); len(others) > 0 {
			s.best(n, others, &found)
		}
	}
	if found.body != nil && s.locks {
		s.slot.Set(n, found.body.ID)
	}
	return n.Hand(found.body)
}

type candidate struct {
	body   *world.View
	rank   int32
	distSq float64
}

// best improves on a candidate. Only a body that would beat it is put through the filters.
func (s *search) best(n *role.NPC, others []world.Neighbour, best *candidate) *world.View {
	low, high, ignored := s.distance.Low.Of(n), s.distance.High.Of(n), s.ignored.Get(n)
	for i := range others {
		other, c := &others[i], candidate{distSq: others[i].DistSq}
		if s.flat {
			c.distSq = other.FlatDistSq
		}
		if s.otherRoles && other.Kind() == n.Kind || !s.filters.Sieve.Passes(n.Kind, other.Mark) || c.distSq > high*high || c.distSq < low*low {
			continue
		}
		if s.ranking != nil {
			if c.rank = s.ranking[n.AttitudeTo(other.Slot, other.Kind())]; c.rank == 0 {
				continue
			}
		}
		if best.body != nil && (c.rank > best.rank || c.rank == best.rank && c.distSq >= best.distSq) {
			continue
		}
		if c.body = n.ViewAt(other.Slot); c.body != ignored && s.filters.Pass(n, c.body) {
			*best = c
		}
	}
	return best.body
}

var target = role.DefineSensor("Target", "Matches if a target slot's occupant is in range and passes the filters.", func(a *role.Attrs) role.Sensor {
	a.Provides(schema.Living)
	slot := a.Slot("TargetSlot", "The slot.").Or(role.LockedTarget)
	reach := a.Number("Range", "The greatest distance, in blocks.").Above(0).Or(schema.Unbounded)
	unlocks := a.Bool("AutoUnlockTarget", "Empty the slot when it does not match.").Or(false)
	filters := a.Filters("Filters", "What the occupant must pass.").Optional()
	a.Explain(func(t *role.Telling) { explainTarget(t, slot, reach, filters) })
	return func(n *role.NPC) bool {
		if occupant, r := slot.Get(n), reach.Of(n); occupant != nil && n.Pos.DistSq(occupant.Pos) <= r*r && filters.Pass(n, occupant) {
			return n.Hand(occupant)
		}
		if unlocks {
			slot.Set(n, world.Nobody)
		}
		return false
	}
})

var self = role.DefineSensor("Self", "Matches if the NPC itself passes the filters.", func(a *role.Attrs) role.Sensor {
	a.Provides(schema.APosition)
	filters := a.SelfFilters("Filters", "What it must pass.")
	a.Explain(func(t *role.Telling) { t.Try(filters, &t.View) })
	return func(n *role.NPC) bool {
		n.HandPlace(n.Pos)
		return filters.Pass(n, &n.View)
	}
})

func declareGroups(a *role.Attrs, fixed bool) world.Sieve {
	groups := func(name, doc string) world.Group {
		attr := a.Groups(name, doc)
		if fixed {
			attr = attr.Fixed()
		}
		return attr.Optional()
	}
	return world.Sieve{
		Include: groups("IncludeGroups", "A body must be in one of these, if any are given."),
		Exclude: groups("ExcludeGroups", "It must be in none of these."),
	}
}

var count = role.DefineSensor("Count", "Matches if the number of other bodies nearby is in a range.", func(a *role.Attrs) role.Sensor {
	counts := a.Counts("Count", "The least and the most.").Between(0, math.MaxInt32).Required()
	distance := a.Range("Range", "The least and the greatest distance, in blocks.").AtLeast(0).Required()
	groups := declareGroups(a, true)
	tally := func(n *role.NPC) (total int) {
		for _, class := range [...]world.Class{world.Player, world.NPC} {
			for _, other := range n.Near(class, distance.High.Of(n)) {
				if distance.HoldsSq(n, other.DistSq) && groups.Passes(n.Kind, other.Mark) {
					total++
				}
			}
		}
		return total
	}
	a.Explain(func(t *role.Telling) {
		t.Say("it counts %v where %v, and %v", tally(t.NPC), t.Is("Range"), t.Is("Count"))
	})
	return func(n *role.NPC) bool { return counts.Hold(tally(n)) }
})

var overrideAttitude = role.DefineAction("OverrideAttitude", "Changes the NPC's attitude to whom the sensor found, for a time.", func(a *role.Attrs) *role.Action {
	a.Needs(schema.Living)
	to, lasts := a.Attitude("Attitude", "The attitude.").Required(), a.Number("Duration", "For how many seconds.").Above(0).Or(10)
	return role.DoIf(role.FoundLiving, func(n *role.NPC) { n.OverrideAttitude(n.FoundID(), to, lasts.Of(n)) })
})
