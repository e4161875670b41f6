package world

import (
	"github.com/throng/throng/internal/rng"
	"github.com/throng/throng/internal/world/nav"
	"github.com/throng/throng/internal/world/terrain"
)

// state is all that a world's future depends on.
type state struct {
	plain
	terrain *terrain.Terrain
	species []*Species
	commons map[string]Commons
	events  buffer[Event]
}

// plain is the part of it that is stored as it is. The names of its fields, and of theirs, are part of the format of saves.
type plain struct {
	settings      settings
	bodies        []Body // by slot, like the next three
	names         []string
	generations   []uint32
	lags          []lag
	freeSlots     []int32
	residents     []resident
	residentNames []string
	freeResidents []int32
	memory        []uint32  // every body's block, one after another
	freeMemory    [][]int32 // by species
	words         []string  // by symbol
	flocks        pool[Flock]
	paths         pool[nav.Path]
	victims       pool[victims]
	inventories   pool[Inventory]
	extras        pool[extras]
	overrides     pool[overrides]
	rules         []*FlockRule
	statuses      pool[statuses]
	statusKinds   []*Status
	projectiles   []projectile
	telegraphs    []Telegraph
	happenings    []Happening
	patrols       []*Patrol
	searches      []ID // wait for a path, in turn
	searching     searching
	offers        []offer // in order
}

type settings struct {
	Seed                     uint64
	Rate, DayLength          float64
	WakeRadius, DetailRadius float64
	Tick                     int64
	Spawned                  uint64
	ClockBase                float64 // the game time at ClockTick
	ClockTick                int64
	Jumped                   float64 // the game seconds of all jumps of the clock
	Stirs                    uint32
	Marked                   uint32
	Happened                 uint32
	Weather                  Symbol
	Dice                     rng.Stream
	HostDamage               bool
}

// copyFrom reuses the room that s has.
func (s *state) copyFrom(other *state) {
	if s.plain.copyFrom(&other.plain); !s.terrain.IsCopyOf(other.terrain) {
		s.terrain = other.terrain.Clone()
	}
	s.species = append(s.species[:0], other.species...)
	s.commons = map[string]Commons{}
	for name, c := range other.commons {
		s.commons[name] = c.Clone()
	}
	s.events.list = append(s.events.list[:0], other.events.list...)
}

func (s *plain) copyFrom(other *plain) {
	s.settings, s.searching = other.settings, other.searching
	s.bodies = append(s.bodies[:0], other.bodies...)
	s.names = append(s.names[:0], other.names...)
	s.generations = append(s.generations[:0], other.generations...)
	s.lags = append(s.lags[:0], other.lags...)
	s.freeSlots = append(s.freeSlots[:0], other.freeSlots...)
	s.residents = append(s.residents[:0], other.residents...)
	s.residentNames = append(s.residentNames[:0], other.residentNames...)
	s.freeResidents = append(s.freeResidents[:0], other.freeResidents...)
	s.memory = append(s.memory[:0], other.memory...)
	s.words = append(s.words[:0], other.words...)
	s.rules = append(s.rules[:0], other.rules...)
	s.searches = append(s.searches[:0], other.searches...)
	s.offers = append(s.offers[:0], other.offers...)
	lists := make([][]int32, len(other.freeMemory))
	copy(lists, s.freeMemory)
	for i, list := range other.freeMemory {
		lists[i] = append(lists[i][:0], list...)
	}
	s.freeMemory = lists
	s.statusKinds = append(s.statusKinds[:0], other.statusKinds...)
	s.projectiles = append(s.projectiles[:0], other.projectiles...)
	s.telegraphs = append(s.telegraphs[:0], other.telegraphs...)
	s.happenings = append(s.happenings[:0], other.happenings...)
	s.patrols = append(s.patrols[:0], other.patrols...)
	s.statuses.copyFrom(&other.statuses)
	s.flocks.copyFrom(&other.flocks)
	s.paths.copyFrom(&other.paths)
	s.victims.copyFrom(&other.victims)
	s.extras.copyFrom(&other.extras)
	s.overrides.copyFrom(&other.overrides)
	s.inventories.copyFrom(&other.inventories)
}
